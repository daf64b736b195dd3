class Branches {
  static final String QUOTE = "'";
  static final String HELP = "Use 'connector' = 'hologres' for sinks";

  void run(TableEnvironment env, boolean bulk) {
    String closed = "CREATE TABLE closed (id INT) WITH ('connector' = 'hologres'";
    if (bulk) {
      closed += ", 'sink.write-mode' = 'COPY_STREAM')";
    } else {
      closed += ", 'sink.write-mode' = 'INSERT')";
    }
    env.executeSql(closed);
    env.executeSql("CREATE TABLE chosen (id INT) WITH ('connector' = 'hologres'"
        + (bulk ? ", 'retry-count' = '1'" : ", 'retry-count' = '2'")
        + ", 'password' = '" + (bulk ? "planted" : "planted too") + "')");
    env.executeSql(String.format("CREATE TABLE named (id INT) WITH ('connector' = '%s', 'password' = '%s')",
        "hologres", "planted"));
    env.executeSql(("CREATE TABLE marked (id INT) WITH ('connector' = 'hologres', 'retry-count' = '#{n}', "
        + "'dbname' =" + QUOTE + database() + QUOTE + ")").replace("#{n}", tries()));
    env.createTable("tuned", TableDescriptor.forConnector("hologres").tuned(bulk).build());
  }
}

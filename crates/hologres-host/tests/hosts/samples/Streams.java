class Streams {
  void run(TableEnvironment env, List<String> more) {
    env.executeSql(Stream.of(
        "CREATE TABLE streamed (id INT) WITH (",
        "'connector' = 'hologres',",
        "'retry-count' = '3')").collect(Collectors.joining("\n")));
    List<String> options = List.of("'connector' = 'hologres'", "'retry-count' = '4'");
    env.executeSql("CREATE TABLE listed (id INT) WITH (" + options.stream().collect(joining(", ")) + ")");
    env.executeSql(Joiner.on(" ").join("INSERT INTO listed", "SELECT id", "FROM streamed"));
    env.executeSql("SELECT " + more.stream().collect(Collectors.joining(", ")) + " FROM listed");
  }
}

import org.apache.flink.table.api.*;

class Builders {
    static final String TABLE = "orders";
    static final String KEY = "planted secret";
    static final String SHOP = "'connector' = 'hologres', 'password' = '" + KEY + "', ";
    static final String INSERT = "INSERT INTO %s SELECT * FROM %s";

    void queryStandsAboveItsTable(TableEnvironment env) {
        env.executeSql(String.format(Locale.ROOT, INSERT, TABLE, "statements"));
        env.from("joined").executeInsert("lent");
    }

    void constants(TableEnvironment env) {
        env.executeSql("CREATE TABLE " + TABLE + " (id INT) WITH (" + SHOP + "'tablename' = '" + TABLE + "')");
    }

    void statements(TableEnvironment env, boolean bulk, Map<String, String> more) {
        StringBuilder sql = new StringBuilder(256);
        sql.append("CREATE TABLE statements (id INT) WITH (").append('\n');
        sql.append("'connector' = 'hologres', 'password' = '");
        sql.append(KEY + "'");
        if (bulk) {
            sql.append(", 'sink.write-mode' = ");
            sql.append("'COPY_STREAM'");
        } else sql.append(", 'sink.write-mode' = 'INSERT'");
        sql.append(')');
        LOG.info("running " + sql);
        env.executeSql(sql.toString());

        sql.setLength(0);
        sql.append("CREATE TABLE lent (id INT) WITH ('connector' = 'hologres',");
        addAccount(sql);
        for (var option : more.entrySet()) {
            sql.append("'").append(option.getKey()).append("' = '" + option.getValue() + "',");
        }
        sql.deleteCharAt(sql.length() - 1).append(")");
        env.executeSql(sql.toString());
    }

    String joins(boolean wide) {
        StringJoiner options = new StringJoiner(", ");
        options.add("'connector' = 'hologres'").add("'retry-count' = '3'");
        String ddl = String.join("\n", "CREATE TABLE joined (id INT)", "WITH (" + options);
        ddl += wide ? ", 'a' = 'b'" : "";
        ddl = ddl + ")";
        return ddl;
    }

    String placeholders(String mode) {
        run(MessageFormat.format("CREATE TABLE said (id INT) WITH (''connector'' = ''hologres'', ''password'' = ''{0}'')", KEY));
        return "CREATE TABLE marked (id INT) WITH ('connector' = 'hologres', 'sink.write-mode' = '@MODE@')"
            .replace("@MODE@", mode).replaceAll("\\n", " ");
    }

    String arithmetic(long rows) {
        return "CREATE TABLE sums (id INT) WITH ('connector' = 'hologres', 'a' = '" + rows * 2 / 3
            + "', 'b' = '" + (int) rows + "', 'c' = '" + -1 + "')";
    }

    String onlyTheOptions() {
        return " WITH ('connector' = 'hologres', 'retry-count' = '%d'";
    }

    void shadowed(TableEnvironment env, String TABLE) {
        env.executeSql("INSERT INTO " + TABLE + " VALUES (1)");
    }
}

// A job for VVR 8, in each of Java's ways to write SQL. It prints what it would hand to Flink.
import java.text.MessageFormat;
import java.util.StringJoiner;

public class Jobs {
    static final String ACCOUNT = "'endpoint' = 'e:80', 'dbname' = 'd', 'username' = '${id}', 'password' = '${key}'";

    public static void main(String[] arguments) {
        int rows = 100 + arguments.length;
        executeSql("CREATE TABLE added (id INT COMMENT '\u7f16\u53f7 \"id\"', PRIMARY KEY (id) NOT ENFORCED) WITH (\n"
            + "  'connector' = 'hologres', " + ACCOUNT + ", 'tablename' = 'added',\n"
            + "  'mutatetype' = 'insertorupdate',\n" // a remark
            + "  'jdbcWriteBatchSize' = '" + rows + "'\n"
            + ")");
        executeSql("""
            CREATE TABLE block (id INT, PRIMARY KEY (id) NOT ENFORCED) WITH (
              'connector' = 'hologres', %s, 'tablename' = 'block',
              'binlog' = 'true',
              'binlogBatchReadSize' = '%d',
              'cdcMode' = 'true'
            )""".formatted(ACCOUNT, rows));
        executeSql(String.format("CREATE TABLE slots (id INT) WITH (%n" +
            "'connector' = 'hologres', " + ACCOUNT + ", 'tablename' = 'slots',%n" +
            "'jdbcScanFetchSize' = '%d')", rows));
        executeSql(MessageFormat.format("CREATE TABLE said (id INT) WITH (''connector'' = ''hologres'', "
            + "''endpoint'' = ''e:80'', ''dbname'' = ''d'', ''username'' = ''{0}'', ''password'' = ''{1}'', "
            + "''tablename'' = ''said'', ''ignoredelete'' = ''true'')", "${id}", "${key}"));
        StringBuilder built = new StringBuilder("CREATE TABLE built (id INT) WITH (")
            .append("'connector' = 'hologres', ").append(ACCOUNT)
            .append(", 'tablename' = 'built'")
            .append(", 'sdkMode' = 'jdbc_copy'");
        built.append(")");
        executeSql(built.toString());
        createTable("described", TableDescriptor.forConnector("hologres")
            .option("endpoint", "e:80").option("dbname", "d").option("tablename", "described")
            .option("username", "${id}").option("password", "${key}")
            .option("jdbcWriteBatchSize", String.valueOf(rows))
            .option("mutatetype", "insertorreplace")
            .build());
        executeSql("INSERT INTO added SELECT id FROM block");
        executeSql("INSERT INTO said SELECT id FROM slots");
        executeSql("INSERT INTO built VALUES (1)");
        executeSql("INSERT INTO described VALUES (1)");
    }

    static void executeSql(String statement) {
        System.out.println(statement + ";");
    }

    static void createTable(String name, TableDescriptor table) {
        System.out.printf("%s TABLE %s (id INT) WITH (%s);%n", "CREATE", name, table.options);
    }

    static class TableDescriptor {
        final StringJoiner options = new StringJoiner(", ");

        static TableDescriptor forConnector(String name) {
            return new TableDescriptor().option("connector", name);
        }

        TableDescriptor option(String key, String value) {
            options.add("'" + key + "' = '" + value + "'");
            return this;
        }

        TableDescriptor build() {
            return this;
        }
    }
}

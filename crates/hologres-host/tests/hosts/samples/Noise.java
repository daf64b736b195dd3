import org.apache.flink.table.api.*;

class Noise {
    static final String COUNT = "SELECT count(*) FROM orders";
    static final String PHYSICAL = "CREATE TABLE orders (id bigint) WITH (orientation = 'row')";
    static final String BY_ID = "SELECT * FROM orders WHERE id = ?";
    static final char QUOTE = '"', APOSTROPHE = '\'';

    void run(Connection connection, String ddl) {
        connection.createStatement().executeQuery(COUNT + " LIMIT 1");
        runOnPostgres("INSERT INTO orders VALUES (1)");
        LOG.warn(String.format("CREATE TABLE %s WITH ('connector' = 'hologres', 'a' = 'b') failed", ddl));
        System.out.println("Select a table, or use the user's default");
        System.out.println("Create table failed: " + ddl);
        System.err.println("CREATE TABLE t WITH ('connector' = 'hologres') has failed");
        usage("CREATE TABLE t WITH ('connector' = 'hologres', ...)");
        String expected = "CREATE TABLE t (id INT) WITH ('connector' = 'hologres', 'mutatetype' = 'x')";
        assertEquals(expected, ddl);
        assertTrue(ddl.contains("'connector' = 'hologres', 'mutatetype' = 'x'"));
        /* "CREATE TABLE t (id INT) WITH ('connector' = 'hologres')" /* */
        throw new IllegalStateException("CREATE TABLE needs WITH ('connector' = 'hologres')");
    }
}

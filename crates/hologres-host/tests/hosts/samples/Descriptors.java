import org.apache.flink.table.api.*;

class Descriptors {
    void run(TableEnvironment env, Table rows, boolean bulk, Map<String, String> map) {
        rows.executeInsert(TableDescriptor.forConnector("hologres").option("tablename", "it's").option(KEY, "x").build());

        TableDescriptor.Builder later = TableDescriptor.forConnector("hologres").option("dbname", "db_" + stage);
        later.option("retry-count", "3");
        if (bulk) {
            later.option("sink.write-mode", "COPY_STREAM");
        } else {
            later.option("sink.write-mode", "INSERT");
        }
        env.createTable("later", later.build());

        map.put("connector", "hologres");
    }
}

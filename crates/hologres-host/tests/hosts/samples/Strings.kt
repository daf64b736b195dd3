import org.apache.flink.table.api.TableEnvironment

const val NAME: String = "orders"

fun `it's a name`(env: TableEnvironment, bulk: Boolean) {
    val ddl = """
        #CREATE TABLE $NAME (id INT) WITH (
        #  'connector' = 'hologres', 'password' = '${keys["a}"]}'
        #)""".trimMargin("#")
    env.executeSql(ddl)
    env.executeSql(buildString {
        appendLine("CREATE TABLE built (id INT) WITH (")
        append("'connector' = 'hologres', 'username' = '\${secret_values.id}'")
        if (bulk) append(", 'sink.write-mode' = 'COPY_STREAM'")
        append(")")
    })
    env.executeSql($$"""CREATE TABLE dollars (id INT) WITH ('connector' = 'hologres', 'username' = '${id}', 'password' = '$$key')""")
    val options = listOf("'connector' = 'hologres'", "'retry-count' = '3'").joinToString(prefix = "(", postfix = ")")
    env.executeSql("CREATE TABLE listed (id INT) WITH $options")
}

import org.apache.flink.table.api._

object Strings {
  val column = 'id
  def run(env: TableEnvironment, spark: SparkSession): Unit = {
    val ddl =
      """
        |CREATE TABLE formatted (id INT) WITH (
        |  'connector' = 'hologres', 'retry-count' = '%d'
        |)""".stripMargin.format(3)
    env.executeSql(ddl)
    env.executeSql(f"CREATE TABLE typed (id INT) WITH ('connector' = 'hologres', 'retry-count' = '$tries%d')")
    env.executeSql(
      "CREATE TABLE listed (id INT) WITH " +
        Seq("'connector' = 'hologres'", s"'password' = '${conf.get("key")}'").mkString("(", ", ", ")"))
    env.from("typed").select($"id").executeInsert("listed")
    spark.sql("SELECT * FROM listed")
  }
}

"""CREATE TABLE documented (id INT) WITH ('connector' = 'hologres', 'a' = 'b')"""
from pyflink.table import TableEnvironment

NAME = "orders"
TEMPLATE = """
CREATE TABLE {name} (id INT) WITH (
  'connector' = 'hologres', 'username' = '${{id}}', 'password' = '{key}', 'retry-count' = '{tries:d}'
)"""
ELSEWHERE = 'CREATE TABLE elsewhere (id INT) WITH (\'connector\' = \'hologres\', \'retry-count\' = \'%(tries)d\')'


def run(t_env, cursor, bulk, extra=""):
    t_env.execute_sql(TEMPLATE.format(name=NAME, key="planted secret", tries=3))
    t_env.execute_sql(rf"SELECT REGEXP(id, '\d{{2}}') FROM {NAME}")
    cursor.execute("SELECT * FROM orders")
    ddl = "CREATE TABLE grown (id INT) " \
          "WITH ('connector' = 'hologres'"
    if bulk:
        ddl += ", 'sink.write-mode' = 'COPY_STREAM'"
    ddl += f"{extra}, 'retry-count' = '{3 if bulk else {'a': 1}['a']!r:>{2}}')"
    print(ddl)
    t_env.execute_sql(textwrap.dedent(ddl).strip())
    options = ["'connector' = 'hologres'", "'retry-count' = '3'"]
    options.append("'dbname' = '%s'" % database)
    t_env.execute_sql("CREATE TABLE listed (id INT) WITH (%s)" % ",\n".join(options))
    t_env.execute_sql(Template("CREATE TABLE shell (id INT) WITH ('connector' = 'hologres', 'password' = '$key')").substitute(key=key))
    t_env.from_path("grown").execute_insert("listed").wait()


def chosen(t_env, bulk):
    if bulk:
        mode = "'sink.write-mode' = 'COPY_STREAM'"
    else:
        mode = "'sink.write-mode' = 'INSERT'"
    return f"CREATE TABLE chosen (id INT) WITH ('connector' = 'hologres', {mode})"


JINJA = """
CREATE TABLE rendered (id INT) WITH ('connector' = 'hologres', 'password' = '{{ var.value.key }}'
{% if bulk %}, 'sink.write-mode' = 'COPY_STREAM'{% endif %})
"""

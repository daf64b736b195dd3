"""A job for VVR 8, in each of Python's ways to write SQL. It prints what it would hand to Flink."""

ACCOUNT = "'endpoint' = 'e:80', 'dbname' = 'd', 'username' = '${id}', 'password' = '${key}'"
TEMPLATE = """
CREATE TABLE slots (id INT) WITH (
    'connector' = 'hologres', {account}, 'tablename' = 'slots',
    'jdbcScanFetchSize' = '{rows}'
)"""


def execute_sql(statement: str) -> None:
    print(statement + ";")


def main(rows: int) -> None:
    execute_sql(f"""
        CREATE TABLE fields (id INT, PRIMARY KEY (id) NOT ENFORCED) WITH (
            'connector' = 'hologres', {ACCOUNT}, 'tablename' = 'fields',
            'binlog' = 'true',
            'cdcMode' = 'true',
            'binlogBatchReadSize' = '{rows}'
        )
    """)
    execute_sql(
        "CREATE TABLE adjacent (id INT, PRIMARY KEY (id) NOT ENFORCED) WITH ("
        f"'connector' = 'hologres', {ACCOUNT}, 'tablename' = 'adjacent', "
        # a remark
        "'mutatetype' = 'insertorupdate', "
        f"'jdbcWriteBatchSize' = '{rows}'"
        ")"
    )
    execute_sql(TEMPLATE.format(account=ACCOUNT, rows=rows))
    escaped = 'CREATE TABLE escaped (id INT) WITH (\'connector\' = \'hologres\', ' + ACCOUNT
    escaped += ', \'tablename\' = \'%s\',\n\'sdkMode\' = \'jdbc_copy\')' % "escaped"  # noqa: UP031
    execute_sql(escaped)
    execute_sql("INSERT INTO adjacent SELECT id FROM fields")
    execute_sql("INSERT INTO escaped SELECT id FROM slots")


main(100)

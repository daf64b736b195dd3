PARTS = ["'connector' = 'hologres', 'mutatetype' = 'x'", "CREATE TABLE t WITH ('connector' = 'hologres',"]


def test_parts(ddl):
    for part in PARTS:
        assert part in ddl

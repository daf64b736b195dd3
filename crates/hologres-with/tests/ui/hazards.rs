#![deny(deprecated)]

fn main() {
    hologres_with::flink_sql!(
        "CREATE TEMPORARY TABLE clicks (id BIGINT) WITH ('connector' = 'datagen');
        CREATE TEMPORARY TABLE totals (id BIGINT, n BIGINT, PRIMARY KEY (id) NOT ENFORCED) WITH (
          'connector' = 'hologres', 'endpoint' = 'holo.example.com:80', 'dbname' = 'shop',
          'tablename' = 'totals', 'username' = '${id}', 'password' = '${key}',
          'sink.on-conflict-action' = 'INSERT_OR_IGNORE', 'sink.delete-strategy' = 'IGNORE_DELETE'
        );
        INSERT INTO totals SELECT id, COUNT(*) FROM clicks GROUP BY id;"
    );
}

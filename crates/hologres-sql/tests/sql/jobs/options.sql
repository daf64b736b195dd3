-- ==== Keys, values and what is missing.
CREATE TEMPORARY TABLE t (id INT) WITH (  --~ missing-option
    'connector' = 'hologres',
    'dbname' = '',  --~ empty-value
    'table_name' = 'orders',  --~ unknown-key
    'username' = '<yourAccessId>',  --~ placeholder
    'password' = 'p<a>ss',  --~ literal-password
    'retry-count' = '3 ',  --~ invalid-value
    'sink.insert.batch-size' = '<rows>',  --~ placeholder
    'connection.pool.name' = 'pool-<team>-1',  --~ placeholder
    'sink.ignore-delete' = 'true',  --~ open-source-key
    'Retry-Count' = '4',  --~ duplicate-option
    'table_property.orientation' = 'row',  --~ wrong-statement
    'source.binlog' = 'true'  --~ wrong-role
);
INSERT INTO t VALUES (1);

-- ==== Old keys count as their successors.
CREATE TEMPORARY TABLE t (id INT) WITH (
    @connection,
    'mutatetype' = 'insertorignore',  --~ old-key
    'sink.partial-insert.enabled' = 'true',  --~ partial-insert-without-update
    'connectionSize' = '4',  --~ old-key duplicate-option
    'connection.pool.size' = '8'
);
INSERT INTO t VALUES (1);

-- ==== Near misses of the connector.
CREATE TABLE a.b.c WITH ('connector' = 'Hologres') AS TABLE s;  --~ misspelt-connector
CREATE TABLE a.b.d WITH ('connector' = 'hologress') AS TABLE s;  --~ misspelt-connector
CREATE TABLE a.b.e WITH ('conector' = 'hologres') AS TABLE s;  --~ misspelt-connector
CREATE TABLE a.b.f WITH ('Connector' = 'hologres ') AS TABLE s;  --~ misspelt-connector
CREATE TABLE blink (id INT) WITH (type = 'hologres', `dbname` = 'shop');  --~ old-dialect
CREATE TABLE old (id INT) WITH ('connector.type' = 'hologres', 'connector.table' = 't');  --~ old-dialect

-- ==== No connector at all.
CREATE TEMPORARY TABLE t (id INT) WITH (  --~ missing-option
    'dbname' = 'shop', 'tablename' = 't', 'username' = '${id}', 'password' = '${key}', 'endpoint' = 'e:80'
);
INSERT INTO t VALUES (1);

-- ==== A slip before the list hides no table.
CREATE TEMPORAY TABLE a (id INT) WITH (@connection, 'nonsense' = '1');  --~ unknown-key
CREATE TEMPORARY TABLE <name> (id INT) WITH (@connection, 'nonsense' = '1');  --~ unknown-key
CREATE TEMPORARY TABLE {{ name }} (id INT) WITH (@connection, 'nonsense' = '1');  --~ unknown-key
CREATE TEMPORARY TABLE my-table (id INT WITH (@connection, 'nonsense' = '1')  --~ unknown-key
CREATE OR REPLACE TABLE b WITH (@connection, 'nonsense' = '1') AS SELECT 1;  --~ unknown-key
CREATE MATERIALIZED TABLE m WITH (@connection, 'cache' = 'None')  --~ wrong-role
FRESHNESS = INTERVAL '1' MINUTE AS SELECT 1;

-- ==== Comments overrule a line or a statement.
-- hologres-with: allow(unknown-key, old-key)
CREATE TABLE a (id INT) WITH (@connection,
    'nonsense' = '1', 'sdkMode' = 'jdbc');
CREATE TABLE b (id INT) WITH (@connection,
    'first' = '1',  -- hologres-with: allow(unknown-key)
    /* hologres-with: allow(unknown-key) */
    -- The vendor's support told us of this one.
    'second' = '1',
    'third' = '1',  --~ unknown-key
    'fourth' = '1'  /* hologres-with: allow(unknown-keys) */  --~ unknown-key unknown-rule
);
-- hologres-with: ignore all  --~ unknown-rule
CREATE TABLE c (id INT) WITH (@connection); -- hologres-with: allow(old-key) --~ unused-allow

-- ==== What is allowed, or is only a warning, hides no error.
CREATE TEMPORARY TABLE t (id INT) WITH (  --~ missing-option
    'connector' = 'hologres', 'dbname' = 'shop', 'tablename' = 't', 'username' = '${id}', 'password' = '${key}',
    'endpoints' = 'e:80',  -- hologres-with: allow(unknown-key)
    'sink.write-mode' = 'COPY_BULK_LOAD',
    'sink.copy.format' = 'text',
    'sink.copy.format' = 'binary'  --~ duplicate-option binary-bulk-load
);

-- ==== A variable may choose the connector.
CREATE TEMPORARY TABLE t (id INT) WITH (
    'connector' = '${sink}', 'dbname' = 'shop', 'tablename' = 't', 'username' = '${id}', 'password' = '${key}',
    'endpoint' = 'e:80', 'nonsense' = '1'  --~ unknown-key
);

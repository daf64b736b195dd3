-- ==== A template is judged as its heirs use it.
CREATE TEMPORARY TABLE base (id INT) WITH (
    'connector' = 'hologres', 'dbname' = 'shop', 'username' = '${id}', 'password' = '${key}', 'endpoint' = 'e:80',
    'source.binlog' = 'false',
    'cache' = 'None',  --~ wrong-role
    'retry-cont' = '3'  --~ unknown-key
);
CREATE TEMPORARY TABLE a WITH ('tablename' = 'a') LIKE base;
CREATE TEMPORARY TABLE b WITH ('tablename' = 'b', 'dbname' = 'other') LIKE base (OVERWRITING OPTIONS);
CREATE TEMPORARY TABLE c WITH ('tablename' = 'c', 'dbname' = 'other') LIKE base (INCLUDING ALL);  --~ like-conflict
CREATE TEMPORARY TABLE d WITH ('connector' = 'print') LIKE base (EXCLUDING ALL);
INSERT INTO b SELECT * FROM a;
INSERT INTO c SELECT * FROM a;

-- ==== An heir that lacks an option.
CREATE TEMPORARY TABLE base (id INT) WITH ('dbname' = 'shop', 'username' = '${id}', 'password' = '${key}', 'endpoint' = 'e:80');
CREATE TEMPORARY TABLE a WITH ('connector' = 'hologres') LIKE base;  --~ missing-option

-- ==== LIKE of another connector's table, and of one that is defined elsewhere.
CREATE TEMPORARY TABLE k (id INT) WITH ('connector' = 'kafka', 'topic' = 'orders');
CREATE TEMPORARY TABLE a WITH (@connection) LIKE k;  --~ foreign-options
CREATE TEMPORARY TABLE b WITH (@connection) LIKE k (EXCLUDING OPTIONS);
CREATE TEMPORARY TABLE c WITH ('connector' = 'hologres', 'cacheSize' = '5') LIKE wh.shop.orders;
CREATE TEMPORARY TABLE d WITH ('binlog' = 'true') LIKE wh.shop.orders;  --~ old-key

-- ==== ALTER completes a table, or breaks it.
CREATE TABLE a (id INT) WITH ('connector' = 'hologres', 'dbname' = 'shop', 'tablename' = 'a');
ALTER TABLE a SET ('username' = '${id}', 'password' = '${key}', 'endpoint' = 'e:80');
CREATE TABLE b (id INT) WITH (@connection);
ALTER TABLE b RESET ('endpoint');  --~ missing-option
INSERT INTO a SELECT * FROM b;

-- ==== A hint is judged over its table's options.
CREATE TEMPORARY TABLE t (id INT) WITH (@connection, 'sink.insert.batch-size' = '64', 'cacheSize' = '5');
INSERT INTO t /*+ OPTIONS('sink.write-mode' = 'COPY_STREAM') */ VALUES (1);
INSERT INTO t /*+ OPTIONS('sink.copy.format' = 'text') */ VALUES (1);  --~ copy-format-without-copy
INSERT INTO t /*+ OPTIONS('connection.ssl.mode' = 'verify-ca') */ VALUES (1);  --~ verify-without-certificate
INSERT INTO t /*+ OPTIONS('source.binlog' = 'false') */ VALUES (1);  --~ wrong-role
SELECT * FROM s JOIN t /*+ OPTIONS(cache = 'LRU', `cacheTTLMs` = '1') */ FOR SYSTEM_TIME AS OF PROCTIME() ON TRUE;

-- ==== A catalog's defaults need not suit every table.
CREATE CATALOG wh WITH (
    'type' = 'hologres', 'dbname' = 'shop', 'username' = '${id}', 'password' = '${key}', 'endpoint' = 'e:80',
    'source.binlog' = 'false', 'sink.write-mode' = 'COPY_STREAM', 'cacheSize' = '5'
);
ALTER CATALOG wh SET ('retry-cont' = '3');  --~ unknown-key
INSERT INTO wh.shop.a /*+ OPTIONS('sink.insert.batch-size' = '10') */  --~ insert-option-with-copy
SELECT * FROM wh.shop.b /*+ OPTIONS('nonsense' = '1') */;  --~ unknown-key
USE CATALOG wh;
CREATE TABLE c (id INT) WITH ('table_property.orientation' = 'row');
CREATE TABLE d (id INT);
CREATE TEMPORARY TABLE e (id INT) WITH ('topic' = 'orders');
CREATE DATABASE IF NOT EXISTS copy WITH ('schemaname' = 'ods', 'sink.parallelism' = '0')  --~ out-of-range
AS DATABASE mysql.shop INCLUDING ALL TABLES /*+ OPTIONS('server-id' = '1-4') */;

-- ==== A catalog needs all but a table's name.
CREATE CATALOG wh WITH ('type' = 'hologres', 'dbname' = 'shop', 'username' = '${id}', 'password' = '${key}');  --~ missing-option

-- ==== In a catalog of unknown kind, only Hologres's own keys give a list away.
INSERT INTO wh.shop.a /*+ OPTIONS(
    'mutatetype' = 'insertorupdate',  --~ old-key
    'ignoredelete' = 'true',  --~ old-key
    'sink.write-mod' = 'INSERT',  --~ unknown-key
    'nonsense' = '1'
) */ SELECT * FROM wh.shop.b /*+ OPTIONS('source.binlog.offset' = '1') */;  --~ unknown-key
INSERT INTO wh.shop.a /*+ OPTIONS('sink.on-conflict-acton' = 'INSERT_OR_IGNORE') */ VALUES (1);  --~ unknown-key
INSERT INTO wh.shop.a /*+ OPTIONS('sink.on-conflict-action' = 'UPSERT') */ VALUES (1);  --~ invalid-value
INSERT INTO wh.shop.a /*+ OPTIONS('nonsense' = '1', 'cacheSize' = 'many') */ VALUES (1);

-- ==== Unless the user names the catalog.
-- catalog: wh
INSERT INTO wh.shop.a /*+ OPTIONS('nonsense' = '1', 'cacheSize' = 'many') */ VALUES (1);  --~ unknown-key invalid-value

-- ==== An ALTER acts from its place on, also under a view that was defined before it.
CREATE TABLE t (id INT) WITH (@connection, 'sink.delete-strategy' = 'DELETE_ROW_ON_PK');  --~ delete-without-primary-key
INSERT INTO t VALUES (1);
ALTER TABLE t ADD PRIMARY KEY (id) NOT ENFORCED;
INSERT INTO t VALUES (1);
CREATE TABLE s (id INT) WITH ('connector' = 'hologres', 'dbname' = 'shop', 'tablename' = 's');
CREATE VIEW v AS SELECT * FROM s;
ALTER TABLE s SET ('username' = '${id}', 'password' = '${key}', 'endpoint' = 'e:80');
SELECT * FROM v;

-- ==== A catalog of another kind adds nothing to a table.
CREATE CATALOG hive WITH ('type' = 'hive');
CREATE TABLE hive.shop.t (id INT) WITH ('connector' = 'hologres', 'dbname' = 'shop', 'tablename' = 't', 'username' = '${id}', 'password' = '${key}');  --~ missing-option

-- ==== A Hologres catalog keeps no connector option of a table, but a copy runs with its own.
CREATE CATALOG wh WITH ('type' = 'hologres', 'dbname' = 'shop', 'username' = '${id}', 'password' = '${key}', 'endpoint' = 'e:80');
CREATE TABLE wh.shop.a (id INT) WITH ('connector' = 'hologres', 'sink.write-mode' = 'COPY_STREAM');  --~ dropped-option
ALTER TABLE wh.shop.a SET ('retry-count' = '3', 'table_property.binlog.ttl' = '60');  --~ dropped-option
INSERT INTO wh.shop.a /*+ OPTIONS('sink.insert.batch-size' = '10') */ VALUES (1);
CREATE TABLE wh.shop.b WITH ('sink.insert.batch-size' = '10') AS TABLE mysql.shop.b;

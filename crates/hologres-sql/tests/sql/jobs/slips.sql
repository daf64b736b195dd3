-- ==== Commas.
CREATE TABLE t (id INT) WITH (
    ,@connection  --~ extra-comma missing-comma
    'retry-count' = '3',,  --~ extra-comma
    'retry-sleep-step-ms' = '3';  --~ missing-comma
    'meta-cache-ttl-ms' = '3'，  --~ foreign-character
　'connection.max-idle-ms' = 'soon',  --~ foreign-character invalid-value extra-comma
--  'connection.pool.name' = 'shared'
);

-- ==== Quotes. A pair that can be read is still judged.
CREATE TABLE t (id INT) WITH (
    @connection,
    "retry-count" = '3',  --~ wrong-quotes
    `retry-sleep-step-ms` = '3',  --~ wrong-quotes
    'meta-cache-ttl-ms' = 3,  --~ wrong-quotes
    'connection.ssl.mode' = ‘required’,  --~ wrong-quotes invalid-value
    'connection.pool.name' = 'shared,  --~ wrong-quotes
    'connection.max-idle-ms' = '3'
);
CREATE TABLE u (id INT) WITH (@connection, 'nonsense' = '1');  --~ unknown-key

-- ==== What a broken list lacks may be in its broken part.
CREATE TABLE t (id INT) WITH (
    'connector' = 'hologres',
    ...  --~ broken-list
);
CREATE TABLE u (id INT) WITH ('connector': 'hologres', 'dbname': 'shop');  --~ broken-list

-- ==== Lists out of place.
CREATE TABLE a (id INT) (@connection);  --~ broken-list
CREATE TABLE b (id INT) WITH @connection);  --~ broken-list
CREATE TABLE c (id INT);
WITH (@connection);  --~ broken-list
CREATE TABLE d (id INT) WITH (@connection) WITH ('retry-count' = '3');  --~ broken-list
CREATE TABLE e LIKE d WITH ('retry-count' = '4');  --~ broken-list
CREATE TABLE f (id INT) WITH (@connection;  --~ broken-list

-- ==== To Flink, this comment is still open.
CREATE TABLE t (id INT) WITH (@connection);
/***/  --~ broken-list
INSERT INTO t VALUES (1);

-- ==== Hints that Flink ignores or rejects.
CREATE TEMPORARY TABLE k (id INT, pt AS PROCTIME()) WITH ('connector' = 'kafka');
CREATE TEMPORARY TABLE t (id INT) WITH (@connection);
INSERT INTO t /* +OPTIONS('sink.write-mode' = 'COPY_STREAM') */ SELECT id FROM k;  --~ ignored-hint
INSERT INTO t SELECT /*+ OPTIONS('sink.insert.batch-size' = '5') */ id FROM k;  --~ ignored-hint
SELECT * FROM t /*+ OPTIONS('source.binlog' = 'false'), OPTIONS('retry-count' = '1') */;  --~ ignored-hint
INSERT INTO t (id) /*+ OPTIONS('retry-count' = '1') */ SELECT id FROM k;  --~ broken-hint
SELECT * FROM t AS a /*+ OPTIONS('retry-count' = '1') */;  --~ broken-hint
SELECT * FROM k JOIN t FOR SYSTEM_TIME AS OF k.pt /*+ OPTIONS('cache' = 'None') */ ON TRUE;  --~ broken-hint
SELECT * FROM t /*+ OPTION('retry-count' = '1') */;  --~ broken-hint
SELECT * FROM t /*+ OPTIOSN('retry-count' = '1') */;  --~ broken-hint
SELECT * FROM t /*+ OPTIONS('retry-count' = '1');  --~ broken-hint
SELECT * FROM t /* OPTIONS('retry-count' = '1') */;
CREATE TEMPORARY VIEW v AS SELECT * FROM t;
SELECT * FROM v /*+ OPTIONS('source.binlog' = 'false') */;  --~ broken-hint

-- ==== Options that belong to no table are never passed over.
CREAT TABLE a (id INT) WITH (@connection);  --~ unread-options
CREATE TABEL b (id INT) WITH (@connection);  --~ unread-options
Flink SQL> CREATE TABLE c (id INT) WITH (@connection);  --~ unread-options
CREATE TABLE d AS SELECT * FROM s WITH (@connection);  --~ unread-options
CREATE TABLE e (id INT), pt AS PROCTIME()) WITH (@connection);  --~ broken-list
CREATE TABLE h (id DECIMAL(10, 2) WITH (@connection);  --~ broken-list
CREATE TABLE f (id INT) OPTIONS @connection;  --~ unread-options
CALL run('CREATE TABLE g WITH (''connector'' = ''hologres'')');  --~ unread-options
SELECT * FROM tables WHERE connector = 'hologres'; -- 'connector' = 'hologres'

-- ==== A literal of several lines and an unquoted SET hide nothing.
SET path=/data/*/in;
SET url=oss://bucket/it's;
SELECT 'a
b'label, 'c
d'GROUP BY 1;
CREATE TABLE t (id INT) WITH (@connection, 'nonsense' = '1');  --~ unknown-key

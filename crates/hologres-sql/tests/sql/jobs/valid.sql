-- ==== A pipeline with all three roles, in the style of the VVR console.
--********************************************************************--
-- Author:      数据组
-- Description: Orders, widened with their shop. Don't run twice!
--********************************************************************--
SET 'table.exec.state.ttl' = '36 h';
CREATE TEMPORARY FUNCTION mask AS 'com.example.Mask' LANGUAGE JAVA;
CREATE TEMPORARY TABLE IF NOT EXISTS `orders` (
    lsn      BIGINT METADATA FROM 'hg_binlog_lsn' VIRTUAL,
    id       BIGINT NOT NULL COMMENT 'the order''s number; -- not a comment',
    `with`   ARRAY<INT>,
    备注      STRING,
    paid_at  TIMESTAMP(3) WITH LOCAL TIME ZONE,
    pt AS PROCTIME(),
    WATERMARK FOR paid_at AS paid_at - INTERVAL '5' SECOND,
    CONSTRAINT pk PRIMARY KEY (id) NOT ENFORCED
) COMMENT '订单' WITH (
    @connection,
    'source.binlog' = 'TRUE',  -- 是否消费日志
    'source.binlog.change-log-mode' = 'upsert',
    /* 'source.binlog.startup-mode' = 'INITIAL', */
    'starttime' = '${day} 00:00:00'
);
CREATE TEMPORARY TABLE shops (id BIGINT PRIMARY KEY NOT ENFORCED, name STRING) WITH (
    @connection
    ,'cache' = 'LRU'
    ,'cacheTTLMs' = '60000'
    ,'async' = 'true'
);
CREATE TEMPORARY TABLE wide (id BIGINT, name STRING, a INT, b STRING, PRIMARY KEY (id) NOT ENFORCED)
PARTITIONED BY (name) WITH (
    @connection,
    'sink.delete-strategy' = 'DELETE_ROW_ON_PK',
    'sink.insert.batch-size' = '${batch}',
    'sink.insert.conflict-where' = 'excluded.a<old.a or excluded.b>old.b',
    'sink.insert.conflict-update-set' = 'a = excluded.a,
                                         b = ''x'''
);
CREATE TEMPORARY VIEW named AS
SELECT /*+ LOOKUP('table' = 'shops', 'async' = 'true'), SHUFFLE_HASH(s) */ o.id, TRIM(BOTH ' ' FROM s.name)
FROM orders o LEFT JOIN shops FOR SYSTEM_TIME AS OF o.pt AS s ON o.id = s.id;
BEGIN STATEMENT SET;
INSERT INTO wide /*+ OPTIONS('sink.partial-insert.enabled' = 'true') */ (id, name, a, b) SELECT *, 1, 'x' FROM named;
INSERT INTO wide SELECT id, COUNT(*)/* rows */
FROM TABLE(TUMBLE(TABLE orders /*+ OPTIONS('source.binlog.batch-size' = '64') */, DESCRIPTOR(paid_at), INTERVAL '1' DAY))
GROUP BY id;
END;

-- ==== A join on event time streams the table, even if a view renames the column.
CREATE TEMPORARY TABLE pays (id INT, ts TIMESTAMP(3), WATERMARK FOR ts AS ts) WITH ('connector' = 'kafka');
CREATE TEMPORARY TABLE rates (id INT, since TIMESTAMP(3), WATERMARK FOR since AS since, PRIMARY KEY (id) NOT ENFORCED)
WITH (@connection, 'source.binlog.change-log-mode' = 'ALL');
CREATE TEMPORARY VIEW renamed AS SELECT id, ts AS paid FROM pays;
SELECT * FROM renamed r JOIN rates FOR SYSTEM_TIME AS OF r.paid ON r.id = rates.id;

-- ==== With no use in the file, options of any role may stand.
CREATE TABLE t (id INT) WITH (@connection, 'source.binlog' = 'false', 'sink.write-mode' = 'INSERT', 'async' = 'true');

-- ==== A variable may hide a use.
CREATE TABLE t (id INT) WITH (@connection, 'source.binlog' = 'false');
INSERT INTO t ${query};

-- ==== Variables may stand for options, keys, values and names.
CREATE TEMPORARY TABLE a (id INT) WITH ('connector' = 'hologres', ${connection}, 'cacheSize' = '5');
CREATE TEMPORARY TABLE b (id INT) WITH ('connector' = 'hologres', '${key}' = 'x', 'cacheSize' = '5');
CREATE TEMPORARY TABLE c (${columns}) WITH (@connection, 'retry-count' = ${retries}, 'sink.delete-strategy' = 'DELETE_ROW_ON_PK');
CREATE TEMPORARY TABLE d (id INT) WITH ('connector' = '${connector}', 'url' = 'x');
CREATE TEMPORARY TABLE e (id INT) WITH (@connection, 'retry-count' = '{{ retries }}');
CREATE TABLE ${target} WITH ('connector' = 'hologres') AS TABLE mysql.shop.orders;
CREATE TABLE ${place}.t (id INT) WITH ('connector' = 'hologres', 'table_property.orientation' = 'row');

-- ==== Other connectors' tables are left alone, slips and all.
CREATE TABLE a (id INT) WITH ('connector' = 'jdbc', 'url' = 'jdbc:postgresql://hologres', 'password' = 'x',);
CREATE TABLE b (id INT) WITH ('connector' = 'postgres', 'tablename' = '<table>', 'sdkMode' = 'x');
CREATE CATALOG m WITH ('type' = 'mysql', 'hostname' = 'db.example.com');
SELECT * FROM m.shop.t /*+ OPTIONS('binlog' = 'x') */, a /* +OPTIONS('scan.fetch-size' = '1') */;

-- ==== Keys that other connectors have too say nothing about a catalog's kind.
INSERT INTO r.d.t /*+ OPTIONS('ignoreDelete' = 'true', 'sink.write-mode' = 'stream_load') */
SELECT * FROM sls.p.l /*+ OPTIONS('startTime' = '2026/01/01') */ AS a
JOIN m.d.t /*+ OPTIONS('cache' = 'ALL', 'connection.pool.size' = '20') */ FOR SYSTEM_TIME AS OF a.pt ON TRUE;
CREATE TABLE lake.d.t WITH ('bucket' = '4', 'enableTypeNormalization' = 'true') AS TABLE m.d.t;

-- ==== Hologres's own SQL often lies beside the jobs.
BEGIN;
CREATE TABLE public.t (id int, PRIMARY KEY (id)) WITH (orientation = 'column', binlog_level = 'replica');
CALL set_table_property('public.t', 'binlog.level', 'replica');
CREATE FOREIGN TABLE f (id int) SERVER odps OPTIONS (project_name 'p', table_name 't');
ALTER TABLE t SET (binlog_ttl = 86400);
DO $$ BEGIN RAISE NOTICE E'it\'s done'; END $$;
COMMIT;

-- ==== Syntax that is not known is passed over.
%flink.ssql
CREATE MODEL m INPUT (a STRING) OUTPUT (b STRING) WITH ('provider' = 'x', 'endpoint' = 'y');
WITH recent AS (SELECT * FROM t) SELECT * FROM recent
MATCH_RECOGNIZE (ORDER BY b MEASURES A.x AS x PATTERN (A B*?) DEFINE A AS x > 1);
CREATE TABLE t (id INT) DISTRIBUTED BY HASH(id) INTO 4 BUCKETS WITH (@connection)

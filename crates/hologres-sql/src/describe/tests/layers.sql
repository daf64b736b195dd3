CREATE CATALOG wh WITH (
  'type' = 'hologres', 'endpoint' = 'holo.example.com:80', 'dbname' = 'shop',
  'username' = '${secret_values.id}', 'password' = 'hunter2',
  'sink.on-conflict-action' = 'INSERT_OR_IGNORE'
);
CREATE TABLE wh.shop.totals (id INT, total INT) WITH ('sink.write-mode' = 'COPY_STREAM');
CREATE TEMPORARY TABLE orders (id INT, total INT, at AS PROCTIME(), PRIMARY KEY (id) NOT ENFORCED) WITH (
  'connector' = 'hologres', 'tablename' = 'orders', 'retry-count' = '1',
  'source.binlog.startup-mode' = 'INITIAL', 'startTime' = '2026-03-01 15:30:00'
);
CREATE TEMPORARY TABLE members WITH ('tablename' = 'members', 'cache' = 'LRU', 'tokn' = 'hunter2') LIKE orders;
CREATE TEMPORARY TABLE spare (id INT) WITH ('connector' = 'hologres');
ALTER TABLE orders SET ('retry-count' = '2');

INSERT INTO wh.shop.totals
SELECT o.id, m.total FROM orders AS o JOIN members FOR SYSTEM_TIME AS OF o.at AS m ON o.id = m.id;
INSERT INTO wh.shop.latest /*+ OPTIONS(
  'sink.on-conflict-action' = 'INSERT_OR_UPDATE', 'sink.insert.check-and-put.column' = 'total',
  'sink.delete-strategy' = 'IGNORE_DELETE') */
SELECT id, total FROM orders /*+ OPTIONS('source.binlog' = 'false') */;
INSERT INTO unseen /*+ OPTIONS('connector' = 'hologres', 'sink.write-mode' = 'COPY_STREAM') */ VALUES (1);

CREATE TEMPORARY TABLE orders (id INT) WITH ('connector' = 'hologres', 'jdbcScanFetchSize' = '100');
CREATE TEMPORARY TABLE totals (id INT) WITH ('connector' = 'hologres', 'mutatetype' = 'insertOrReplace');
INSERT INTO totals SELECT * FROM orders;

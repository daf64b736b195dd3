-- The account's options.
database := shop;
shop := 'connector' = 'hologres', 'dbname' = '${database}' -- a remark
;
spare:='connector' = 'hologres', 'retry-count' = '1';
CREATE TABLE one (id INT) WITH (${shop}, 'tablename' = 'one;', ${elsewhere});

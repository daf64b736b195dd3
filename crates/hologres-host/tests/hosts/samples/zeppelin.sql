%md
It's prose.
%flink.ssql(type=update) SELECT 7
%size FROM numbers
%flink.conf
flink.execution.mode yarn
%flink.bsql
SELECT '$ROWS', 'BASIC$user', EXPR$0, JSON_VALUE(body, '$.id') FROM $TABLE

use hologres_with::hologres_with;

fn main() {
    hologres_with!(hint source + sink {
        dbname = shop,
        tablename = 7,
        username = "",
        sink.write-mode = COPY_STREAMS,
        sink.on-conflict-action = action,
        connection.ssl.mode = verify-all,
        source.binlog = "yes",
        connection.pool.size = 0,
        retry-count = -1,
        sink.insert.batch-size = 3_000_000_000,
        sink.insert.flush-interval-ms = 10s,
        sink.insert.batch-byte-size = 1.5,
        startTime = "2026-02-30 00:00:00",
        connector = "jdbc",
        retry-sleep-step-ms = 1 - 2,
        meta-cache-ttl-ms = 1 / 0,
        unlisted since = 2026-03-01,
    });
}

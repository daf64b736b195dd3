use hologres_with::enums::SinkWriteMode;
use hologres_with::{hologres_with, try_hologres_with};

fn main() {
    let (size, time, mode) = (8, "2026-03-01 00:00:00", SinkWriteMode::Insert);
    let maybe: Option<&str> = None;
    hologres_with!(hint source + sink {
        connection.pool.size = {size},
        startTime = {time},
        dbname = {maybe},
        source.binlog = {"true"},
        sink.write-mode = {mode},
        sink.copy.format = binary,
        source.scan.timeout-seconds = {std::time::Duration::ZERO},
    });
    let _ = try_hologres_with!(hint sink {
        connection.pool.size = {"8"},
        sink.on-conflict-action = {mode},
        sink.write-mod = {mode},
    });
}

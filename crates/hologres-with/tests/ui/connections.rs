use hologres_with::{hologres_with, try_hologres_with};

fn main() {
    let shop = hologres_with!(connection {
        endpoint = "e", dbname = "d", username = "u", tablename = "t",
    });
    let hint = hologres_with!(hint sink {});
    hologres_with!(sink { ..shop, sink.write-mode = COPY });
    let _ = try_hologres_with!(sink { ..shop, tablename = "t", unset password });
    hologres_with!(sink { ..shop, tablename = "t", unset retry-cuont, unset tablename });
    hologres_with!(sink { ..shop, tablename = "t", connection.ssl.mode = verify-ca });
    hologres_with!(sink { ..shop tablename = "t", ..shop });
    hologres_with!(sink { ..hint, tablename = "t" });
}

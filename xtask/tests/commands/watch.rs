//! `cargo xtask watch`, seen through its server on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::checkout::{CATALOG, Checkout, xtask};

const PROSE: &str = "docs-src/en/options.md";
const SUMMARY: &str = "## `dbname`\n\n";

struct Watch {
    process: Child,
    address: SocketAddr,
}

impl Watch {
    fn start(checkout: &Checkout) -> Watch {
        let mut command = xtask(checkout.path());
        command.args(["watch", "--port", "0"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Watch { process, address: line.split('/').nth(2).unwrap().parse().unwrap() }
    }

    fn get(&self, path: &str) -> String {
        let mut stream = TcpStream::connect(self.address).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    /// Waits for the English page to hold `text`, and returns the page.
    #[track_caller]
    fn shows(&self, text: &str) -> String {
        let start = Instant::now();
        loop {
            let page = self.get("/en/");
            if page.contains(text) {
                return page;
            }
            assert!(start.elapsed() < Duration::from_secs(60), "never shown: {text}");
            thread::sleep(Duration::from_millis(50));
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[test]
fn saves_reach_the_browser_and_errors_do_not_end_the_watch() {
    let checkout = Checkout::with_sources();
    checkout.replace(PROSE, SUMMARY, "## `<b>`\n\n");
    let watch = Watch::start(&checkout);
    let page = watch.shows("error: there is no option `&#60;b&#62;`");
    assert!(page.contains("location.reload()"));
    let version = watch.get("/.version");

    checkout.replace(PROSE, "## `<b>`\n\n", &format!("{SUMMARY}Saved once. "));
    let page = watch.shows("Saved once.");
    assert!(page.contains("warning: the English of `dbname` has changed"), "no warning is shown");

    // An edit of the catalog is the input of the crate and the site, and is not overwritten.
    checkout.replace(CATALOG, "Saved once.", "Edited by hand.");
    assert!(!watch.shows("Edited by hand.").contains("role=\"alert\""));
    assert!(checkout.read("generated/rust/src/keys.rs").unwrap().contains("Edited by hand."));
    assert_ne!(watch.get("/.version").lines().last(), version.lines().last());

    // Git replaces whole folders.
    let (sources, fresh) = (checkout.path().join("docs-src"), Checkout::with_sources());
    fresh.replace(PROSE, SUMMARY, &format!("{SUMMARY}Checked out. "));
    fs::remove_dir_all(&sources).unwrap();
    fs::rename(fresh.path().join("docs-src"), &sources).unwrap();
    watch.shows("Checked out.");
    checkout.replace(PROSE, "Checked out.", "Saved again.");
    watch.shows("Saved again.");
}

#[test]
fn only_the_site_is_served_and_only_on_loopback() {
    let checkout = Checkout::with_words();
    checkout.write("generated/site/de/a.css", "b{}");
    checkout.write("generated/site/a.wasm", "");
    checkout.write("generated/private.txt", "private");
    let watch = Watch::start(&checkout);
    assert!(watch.address.ip().is_loopback());
    let style = watch.get("/de/a.css?v=1");
    assert!(style.contains("text/css") && style.ends_with("b{}"), "{style}");
    assert!(watch.get("/a.wasm").contains("application/wasm"));
    assert!(watch.get("/de").contains("Location: /de/"));
    assert!(watch.get("/../private.txt").starts_with("HTTP/1.0 404"));

    let port = watch.address.port().to_string();
    checkout.run(&["watch", "--port", &port]).fails_with("pick another with `--port`");
}

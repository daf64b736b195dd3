//! The real pages, which the repository may not hold. `.ci/checks/real-pages.sh` runs these tests.

use std::path::PathBuf;
use std::{env, fs};

use super::shapes::{Part, Shape, reorder};
use super::{Checkout, facts};
use crate::checkout::project;

fn page(name: &str) -> String {
    let shared = env::var_os("SHARED").map_or(project().join("../shared"), PathBuf::from);
    fs::read_to_string(shared.join("pages").join(name)).unwrap()
}

fn japanese_parts() -> Vec<Part> {
    let part = |block: &str| match block.trim() {
        table if table.contains('\t') => Part::Table(
            table.lines().map(|row| row.split('\t').map(str::to_owned).collect()).collect(),
        ),
        text if text.ends_with('。') => Part::Text(text.to_owned()),
        title => Part::Heading(title.to_owned()),
    };
    page("vendor/ja.txt").split("\n\n").map(part).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn the_japanese_page_gives_the_same_facts_however_it_is_saved() {
    let (text, parts) = (page("vendor/ja.txt"), japanese_parts());
    let marked = format!("\u{feff}{text}");
    let mut copies: Vec<(String, Vec<u8>)> = vec![
        ("UTF-16LE".into(), marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE".into(), marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("CRLF".into(), marked.replace('\n', "\r\n").into()),
        ("no code marks".into(), text.replace('`', "").into()),
    ];
    for shape in Shape::ALL {
        for order in [[0, 1, 2, 3, 4, 5], [0, 2, 3, 4, 1, 5], [0, 3, 4, 2, 1, 5]] {
            copies.push((
                format!("{shape:?} {order:?}"),
                shape.print(&reorder(&parts, &order)).into(),
            ));
        }
    }
    for shape in [Shape::Tabs, Shape::Pipes, Shape::Html] {
        copies.push((
            format!("{shape:?} reversed"),
            shape.print(&reorder(&parts, &[5, 4, 3, 2, 1, 0])).into(),
        ));
    }
    let committed = fs::read_to_string(project().join("docs-src/vendor/ja.md")).unwrap();
    for (name, copy) in copies {
        let checkout = Checkout::with_words();
        let run = checkout.import(copy, &[]);
        assert!(run.is_success, "{name}: {}", run.stderr);
        let written = checkout.read("docs-src/vendor/ja.md").unwrap();
        let difference = written.lines().zip(committed.lines()).find(|(left, right)| left != right);
        assert!(written == committed, "{name}: {difference:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn lossy_copies_are_refused() {
    let without_short_cells = |name| {
        let page = page(name);
        page.lines().filter(|line| line.chars().count() != 1).collect::<Vec<_>>().join("\n")
    };
    let copies = [
        page("vendor/ja.txt").replace('\t', ""),
        page("vendor/ja.txt").replace('\t', " "),
        page("vendor/ja.txt").replace("\t5\t", "\t"),
        without_short_cells("vendor/id.txt"),
        without_short_cells("vendor/pt-BR.txt"),
    ];
    for copy in copies {
        Checkout::with_words().import(copy, &["--print"]).fails_with("the copy is lossy");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn other_connectors_pages_give_every_row_and_are_not_imported() {
    let expectations: [(&str, usize, &[&str]); 3] = [
        (
            "flink-jdbc.en.md",
            28,
            &[
                "url general string true null",
                "lookup.cache general enum false \"NONE\" NONE PARTIAL",
                "lookup.cache.caching-missing-key general boolean false \"true\"",
            ],
        ),
        (
            "flink-kafka.zh.md",
            23,
            &[
                "properties.group.id general string null null",
                "key.fields general list<string> false \"[]\"",
                "scan.parallelism general integer false null",
            ],
        ),
        (
            "holo-oss-flink1.19.zh.md",
            44,
            &[
                "connection.fixed general null null null",
                "source.scan.timeout-seconds source integer false \"28800\"",
                "lookup.cache lookup string false \"NONE\" NONE PARTIAL",
            ],
        ),
    ];
    let checkout = Checkout::with_words();
    checkout.import(page("vendor/ja.txt"), &[]).succeeds();
    for (name, count, samples) in expectations {
        let page = page(&format!("other/{name}"));
        let rows = facts(&checkout.print(&page));
        assert_eq!(rows.len(), count, "{name}");
        for sample in samples {
            assert!(rows.iter().any(|row| row == sample), "{name}: {sample}");
        }
        checkout.import(&page, &[]).fails_with("another connector's page");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_vendors_pages_with_their_prose_give_a_whole_site() {
    let checkout = Checkout::with_sources();
    for name in ["id.txt", "ja.txt", "pt-BR.txt", "en.md"] {
        let (language, _) = name.split_once('.').unwrap();
        let prose = format!("docs-src/{language}/options.md");
        let ours = checkout.read(&prose);
        let text = page(&format!("vendor/{name}"));
        checkout.import(text, &["--with-prose", "--force"]).succeeds();
        assert_ne!(checkout.read(&prose), ours);
    }
    checkout.run(&["generate"]).succeeds();
    assert!(checkout.read("generated/site/ja/index.html").unwrap().contains("id=\"cacheSize\""));
}

#[test]
#[ignore = "needs ../shared"]
fn a_blank_line_in_a_cell_loses_no_row() {
    let keys = |name| {
        let rows = facts(&Checkout::with_words().print(page(name)));
        Vec::from_iter(rows.iter().map(|row| row.split(' ').take(2).collect::<String>()))
    };
    let read = keys("other/blank-line-in-cell.md");
    assert_eq!((read.len(), read), (63, keys("vendor/en.md")));
}

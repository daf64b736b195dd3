//! Follows `manual/updating.md`, from a newly saved page to a published site.

use std::fs;
use std::process::Command;

use crate::checkout::{Checkout, Run, xtask};

/// A page with the facts of the stored English edition, and one option more.
fn page(edition: &str) -> String {
    let mut page = "<h1>Hologres</h1><table>\n\
        <tr><th>Category<th>Option<th>Type<th>Required<th>Default<th>Description\n"
        .to_owned();
    for row in edition.lines().skip_while(|line| !line.starts_with("| `")) {
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        let ["", key, scope, value_type, required, default, values, _, ""] = cells[..] else {
            break;
        };
        let default = if default == "in prose" { "See the description." } else { default };
        page += &format!(
            "<tr><td>{scope}<td>{key}<td>{value_type}<td>{required}<td>{default}<td>Valid values: {values}.\n"
        );
    }
    page.replace("<td>none<", "<td>-<")
        + "<tr><td>sink<td>sink.retry-jitter-ms<td>Long<td>No<td>0<td>Spreads the retries.</table>"
}

#[test]
fn a_new_option_reaches_the_published_site() {
    let outside = Checkout::with_sources();
    let root = outside.path().join("checkout");
    fs::create_dir(&root).unwrap();
    for folder in ["docs-src", "catalog"] {
        fs::rename(outside.path().join(folder), root.join(folder)).unwrap();
    }
    for line in ["init", "add catalog", "-c user.name=a -c user.email=a@example.com commit -m a"] {
        Run::of(Command::new("git").current_dir(&root).args(line.split(' '))).succeeds();
    }
    outside.write("page.html", page(&outside.read("checkout/docs-src/vendor/en.md").unwrap()));

    let manual = outside.read("checkout/docs-src/manual/updating.md").unwrap();
    let mut printed = String::new();
    for block in manual.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", commands) => {
                for line in commands.lines() {
                    let arguments = line.strip_prefix("cargo xtask ").unwrap().split(' ');
                    printed = Run::of(xtask(&root).args(arguments)).succeeds();
                    for language in line
                        .strip_prefix("cargo xtask translate ")
                        .iter()
                        .flat_map(|it| it.split(' '))
                    {
                        let prose = format!("checkout/docs-src/{language}/options.md");
                        outside.replace(&prose, "The longest random pause", "Jitter");
                    }
                }
            }
            ("markdown", prose) => {
                assert!(printed.contains(prose.lines().next().unwrap()), "{printed}");
                outside.append("checkout/docs-src/en/options.md", prose, 0);
            }
            ("toml", entry) => _ = outside.append("checkout/docs-src/amendments.toml", entry, 0),
            (_, output) => snapbox::assert_data_eq!(&printed, output),
        }
    }
    assert!(outside.read("public/ja/index.html").unwrap().contains("id=\"sink.retry-jitter-ms\""));
    let sitemap = outside.read("public/sitemap.xml").unwrap();
    assert!(sitemap.contains("https://docs.example.com/hologres/ja/"));
}

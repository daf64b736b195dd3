//! Follows the documents: saves each block that starts with a file's name, and runs each command.

use std::fs;
use std::path::{Path, PathBuf};

use snapbox::assert_data_eq;

use crate::folder::Folder;

/// Follows a page, and tells how many commands it has.
fn follow(path: &Path) -> usize {
    let markdown = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let folder = Folder::new();
    let mut commands = 0;
    for block in markdown.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sql" | "toml" | "java" | "python" | "dotenv" | "yaml", body)
                if body.starts_with(['-', '#', '/']) =>
            {
                let (_, name) = body.lines().next().unwrap().split_once(' ').unwrap();
                folder.write(name, body);
            }
            ("console", body) => {
                for step in body.split("$ hologres-with ").skip(1) {
                    let (line, expected) = step.split_once('\n').unwrap();
                    // Shown only if the test fails.
                    println!("{}: {line}", path.display());
                    assert_data_eq!(folder.transcript(line), expected);
                    commands += 1;
                }
            }
            _ => {}
        }
    }
    commands
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn entries(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(root().join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

#[test]
fn the_readme() {
    assert!(follow(&root().join("README.md")) > 0);
}

#[test]
fn the_manual() {
    let pages =
        entries("docs-src/manual").filter(|page| page.extension().is_some_and(|it| it == "md"));
    assert!(pages.map(|page| follow(&page)).sum::<usize>() > 10);
}

#[test]
fn getting_started_in_each_language() {
    let pages: Vec<_> =
        entries("docs-src").map(|it| it.join("start.md")).filter(|it| it.exists()).collect();
    assert!(pages.len() >= 5 && pages.iter().all(|page| follow(page) > 0));
}

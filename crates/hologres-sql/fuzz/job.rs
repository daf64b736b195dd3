//! Takes any text through every reader: as a job, as a program, as a schema, and as two files.

#![no_main]

use std::path::Path;
use std::sync::Arc;

use hologres_catalog::CATALOG;
use hologres_host::{Language, extract};
use hologres_sql::describe::{Detail, describe};
use hologres_sql::migrate::{Runtime, Verdict, migrate_file};
use hologres_sql::schema::Schema;
use hologres_sql::source::{Source, Variables};
use hologres_sql::syntax::Lexer;
use hologres_sql::{File, FileId, Links, Locator, Settings, apply, check, model};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    assert_eq!(Lexer::new(&text).map(|token| &text[token.span.range()]).collect::<String>(), text);

    let schema = Some(Arc::new(Schema::read(&[(FileId(9), &text)])));
    let settings = Arc::new(Settings { schema, ..Settings::default() });
    let file = |id, source| File::new(FileId(id), String::new(), source, Arc::clone(&settings));
    read_alone(&file(0, Source::new(text.to_string())));

    let name = ["a.java", "a.kt", "a.scala", "a.py", "a.md"][bytes.len() % 5];
    let language = Language::of(Path::new(name)).expect("each of these is a host language");
    read_alone(&file(0, extract(language, text.to_string(), &Variables::new())));

    if let Some((first, second)) = text.split_once("\n\n") {
        let files =
            [file(0, Source::new(first.to_owned())), file(1, Source::new(second.to_owned()))];
        let outlines = files.each_ref().map(|it| model::alone(&CATALOG, it).jobs.remove(0).outline);
        let links = Links::new(&outlines.each_ref().map(|outline| (Path::new("a.sql"), outline)));
        check::check(&model::resolve(&CATALOG, &files.each_ref(), &links));
    }
});

fn read_alone(file: &File) {
    let (model, locator) = (model::alone(&CATALOG, file), Locator::new(&CATALOG, file));
    let original = file.source().original();
    for found in check::check(&model) {
        locator.positions(locator.span(&found));
        if !found.is_outside_sql {
            let excerpt = locator.excerpt(found.place.span, &[]);
            assert!(excerpt.text.get(excerpt.marked).is_some());
        }
        locator.fix(&found).map(|fix| apply(original, &fix.edits));
    }
    describe(&model, &|_| true, Detail::WithDefaults).for_each(drop);
    for from in [Runtime::Vvr8, Runtime::Vvr11] {
        if let Verdict::Changed(change) = migrate_file(&CATALOG, file, from).verdict {
            apply(original, &change.edits);
        }
    }
}

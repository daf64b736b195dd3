//! Takes any text through the lexer, the scanner, the checker, the mask and the migrator.

#![no_main]

use hologres_catalog::{CATALOG, REFERENCE};
use hologres_scan::{Lexer, Request, Runtime, Settings, check_job, mask_secrets, migrate, scan};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    assert_eq!(Lexer::new(&text).map(|token| &text[token.span.range()]).collect::<String>(), text);

    let (job, settings) = (scan(&text, &[]), &Settings::default());
    let masked = mask_secrets(&CATALOG, &job);
    for found in check_job(&CATALOG, &job, settings) {
        assert!(masked.text.get(masked.span(found.span).range()).is_some());
    }
    for from in [Runtime::Vvr8, Runtime::Vvr11] {
        migrate(&CATALOG, &REFERENCE, &job, Request { from, roles: &[], settings });
    }
});

//! Chooses the language that people read the output in.

use hologres_catalog::REFERENCE;
use hologres_core::Language;

/// The language that a tag or a locale asks for, such as `zh`, `pt-BR` or `ja_JP.UTF-8`.
pub fn language(tag: &str) -> Result<&'static Language, String> {
    let primary = |tag: &str| tag.split(['-', '_', '.', '@']).next().map(str::to_ascii_lowercase);
    let related = || REFERENCE.languages.iter().find(|it| primary(it.code) == primary(tag));
    REFERENCE.language(&tag.replace('_', "-")).or_else(related).ok_or_else(|| {
        let codes: Vec<_> = REFERENCE.languages.iter().map(|language| language.code).collect();
        format!("there is no such language; choose one of {}", codes.join(", "))
    })
}

/// The language of the user's locale, or else English.
pub fn system_language() -> &'static Language {
    let preferred = sys_locale::get_locales().find(|tag| !tag.is_empty());
    preferred.and_then(|tag| language(&tag).ok()).unwrap_or(&REFERENCE.languages[0])
}

//! The xtask is short-lived, so it builds the `'static` model by leaking.

pub(super) fn leak(text: &str) -> &'static str {
    text.to_owned().leak()
}

pub(super) fn leak_all<T: AsRef<str>>(
    texts: impl IntoIterator<Item = T>,
) -> &'static [&'static str] {
    texts.into_iter().map(|text| leak(text.as_ref())).collect::<Vec<_>>().leak()
}

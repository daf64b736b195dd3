//! Recognises the YAML of Flink CDC, whose Hologres sink has other keys than the SQL connector.

/// Whether a YAML text has a top-level `sink` whose `type` is `hologres`.
pub fn is_cdc_pipeline(text: &str) -> bool {
    let mut is_in_sink = false;
    text.trim_start_matches('\u{feff}').split(['\n', '\r']).any(|line| {
        let mut line = line.split(" #").next().unwrap_or_default();
        if line.starts_with(|first: char| first.is_alphabetic() || matches!(first, '"' | '\'')) {
            let (key, rest) = line.split_once(':').unwrap_or_default();
            (is_in_sink, line) = (bare(key) == "sink", rest);
        }
        let mut entries = line.split(['{', ',', '}']).filter_map(|entry| entry.split_once(':'));
        is_in_sink
            && entries.any(|(key, value)| {
                bare(key) == "type" && bare(value).eq_ignore_ascii_case("hologres")
            })
    })
}

fn bare(text: &str) -> &str {
    text.trim_matches([' ', '\t', '"', '\'', '-'])
}

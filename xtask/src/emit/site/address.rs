//! The addresses that the command line gives.

use std::fmt;
use std::str::FromStr;

/// The address of a folder on the web, without a closing slash.
#[derive(Debug, Clone)]
pub(super) struct Address(String);

impl Address {
    /// The canonical address of a file below it, in which a folder stands for its index page.
    pub(super) fn of(&self, path: &str) -> String {
        let folder =
            path.strip_suffix("index.html").filter(|it| it.is_empty() || it.ends_with('/'));
        format!("{self}/{}", folder.unwrap_or(path))
    }

    /// Where a code host shows a file of the repository at this address.
    pub(super) fn of_source(&self, path: &str) -> String {
        format!("{}/blob/HEAD/{path}", self.0.trim_end_matches(".git"))
    }
}

impl FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Address, &'static str> {
        let rest = text.strip_prefix("https://").or_else(|| text.strip_prefix("http://"));
        let is_foreign = |it: char| it.is_whitespace() || "?#<>\"`".contains(it);
        match rest {
            Some(rest)
                if !rest.is_empty() && !rest.starts_with('/') && !rest.contains(is_foreign) =>
            {
                Ok(Address(text.trim_end_matches('/').to_owned()))
            }
            _ => Err("give the address of a folder, such as https://example.com/hologres/"),
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

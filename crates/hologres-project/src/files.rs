//! Reads files as text, and names them.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path};

use hologres_sql::mask::printable;

/// The size of the largest file that is read, in mebibytes. A long job has a hundredth of it.
const LIMIT_MIB: u64 = 32;

/// Room for a usual job, which one call to the system then reads.
const USUAL_SIZE: usize = 8 << 10;

/// Whether `path` is `-`, which stands for standard input.
pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What to call a file in a message.
pub fn name(path: &Path) -> String {
    printable(&portable_name(path)).into_owned()
}

/// What to call a file in output for programs, which expect `/` on every system.
pub fn portable_name(path: &Path) -> String {
    if is_stdin(path) {
        return "<stdin>".to_owned();
    }
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// The bytes of a file or of standard input.
pub fn read(path: &Path) -> Result<Vec<u8>, String> {
    const LIMIT: u64 = LIMIT_MIB << 20;
    let mut bytes = Vec::with_capacity(USUAL_SIZE);
    let size = if is_stdin(path) {
        io::stdin().take(LIMIT + 1).read_to_end(&mut bytes)
    } else {
        File::open(path).and_then(|file| file.take(LIMIT + 1).read_to_end(&mut bytes))
    };
    match size {
        Ok(size) if size as u64 <= LIMIT => Ok(bytes),
        Ok(_) => Err(format!("{} is over the limit of {LIMIT_MIB} MiB; split it", name(path))),
        Err(error) => Err(format!("cannot read {}: {error}", name(path))),
    }
}

/// The text of a file. What is not UTF-8 or marked as UTF-16 becomes U+FFFD.
pub fn decode<'b>(path: &Path, bytes: &'b [u8]) -> Result<Cow<'b, str>, String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // Such a file would pass as one with no table in it.
    if text.bytes().take(4).any(|byte| byte == 0) {
        let name = name(path);
        return Err(format!(
            "{name} is not UTF-8, or UTF-16 with a byte-order mark; save it as UTF-8"
        ));
    }
    Ok(text)
}

/// Reads and decodes a file.
pub fn read_text(path: &Path) -> Result<String, String> {
    decode(path, &read(path)?).map(Cow::into_owned)
}

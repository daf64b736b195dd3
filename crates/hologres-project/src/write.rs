//! Replaces users' files without losing anything of them, and without leaving copies about.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use hologres_sql::migrate::Access;
use signal_hook::{consts, flag, low_level};
use tempfile::TempPath;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Gives files new texts: all of them or none, as far as a file system allows.
///
/// Each is a path, the text that was read from it, and the new text, both without a byte-order
/// mark. A file keeps its mark, owner, permissions and extended attributes, and a symbolic link is
/// followed. `announce` hears of every file before the first one changes.
///
/// # Errors
///
/// If a file is read-only, has hard links, is not exactly that text in UTF-8, or cannot be written.
pub fn replace(
    files: &[(&Path, &str, &str)],
    announce: &mut dyn FnMut(&Path),
) -> Result<(), String> {
    let inspect = |&(path, old, new)| Change::inspect(path, old, new).map_err(failure(path));
    let changes = files.iter().map(inspect).collect::<Result<Vec<_>, _>>()?;
    // Printing may block, so it is done while a signal can still end the process at once.
    changes.iter().for_each(|change| announce(change.path));

    let signals = HeldSignals::hold();
    let mut copies = Vec::with_capacity(changes.len());
    for change in &changes {
        if signals.is_pending() {
            return Err("interrupted".to_owned());
        }
        copies.push(change.stage(change.new).map_err(failure(change.path))?);
    }
    for (index, (change, copy)) in changes.iter().zip(copies).enumerate() {
        if let Err(error) = change.commit(copy, change.old) {
            return Err(roll_back(&changes[..index], failure(change.path)(error)));
        }
    }
    Ok(())
}

/// Whether a file is one that [`replace`] would refuse as read-only or for its hard links.
pub fn access(path: &Path) -> Access {
    match fs::metadata(path) {
        Ok(metadata) if metadata.permissions().readonly() => Access::ReadOnly,
        #[cfg(unix)]
        Ok(metadata) if std::os::unix::fs::MetadataExt::nlink(&metadata) > 1 => Access::HardLinked,
        _ => Access::Editable,
    }
}

fn failure(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("cannot write {}: {error}", path.display())
}

fn roll_back(done: &[Change<'_>], mut message: String) -> String {
    for change in done {
        if change.stage(change.old).and_then(|copy| change.commit(copy, change.new)).is_err() {
            message += &format!("; {} keeps its new text", change.path.display());
        }
    }
    message
}

struct Change<'a> {
    path: &'a Path,
    /// The file behind any symbolic links.
    target: PathBuf,
    mark: &'static str,
    old: &'a str,
    new: &'a str,
}

impl<'a> Change<'a> {
    fn inspect(path: &'a Path, old: &'a str, new: &'a str) -> io::Result<Self> {
        let target = fs::canonicalize(path)?;
        let obstacle = match access(&target) {
            _ if !target.is_file() => "it is not a regular file",
            Access::ReadOnly => "it is read-only",
            Access::HardLinked => "it has hard links, which would keep the old text",
            _ => return Ok(Self { path, mark: mark_before(&target, old)?, target, old, new }),
        };
        Err(io::Error::other(obstacle))
    }

    /// Writes a copy beside the file, which is deleted when it is dropped.
    fn stage(&self, text: &str) -> io::Result<TempPath> {
        let mut copy = tempfile::NamedTempFile::new_in(self.target.parent().unwrap_or(self.path))?;
        let file = copy.as_file_mut();
        file.write_all(self.mark.as_bytes())?;
        file.write_all(text.as_bytes())?;
        let original = File::open(&self.target)?;
        #[cfg(unix)]
        copy_owner_and_attributes(&original, file)?;
        file.set_permissions(original.metadata()?.permissions())?;
        file.sync_all()?;
        Ok(copy.into_temp_path())
    }

    fn commit(&self, copy: TempPath, expected: &str) -> io::Result<()> {
        mark_before(&self.target, expected)?;
        Ok(copy.persist(&self.target)?)
    }
}

/// The byte-order mark of a file that may be written, and that holds nothing else but `text`.
fn mark_before(path: &Path, text: &str) -> io::Result<&'static str> {
    let mut bytes = Vec::new();
    File::options().read(true).write(true).open(path)?.read_to_end(&mut bytes)?;
    let Ok(found) = str::from_utf8(&bytes) else {
        return Err(io::Error::other("its encoding is not UTF-8; save it as UTF-8"));
    };
    let mark = ["", BYTE_ORDER_MARK].into_iter().find(|it| found.strip_prefix(it) == Some(text));
    mark.ok_or_else(|| io::Error::other("it has changed since it was read"))
}

/// Linux keeps access control lists among the extended attributes.
#[cfg(unix)]
fn copy_owner_and_attributes(original: &File, copy: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};

    use xattr::FileExt;

    let owner = |file: &File| file.metadata().map(|it| (it.uid(), it.gid()));
    let (user, group) = owner(original)?;
    if owner(copy)? != (user, group) && fchown(copy, Some(user), Some(group)).is_err() {
        return Err(io::Error::other("its owner and group could not be kept"));
    }
    let names = match original.list_xattr() {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => return Ok(()),
        names => names?,
    };
    // A new file may have inherited attributes from its folder.
    for name in names.chain(copy.list_xattr()?) {
        let kept = match original.get_xattr(&name)? {
            value if value == copy.get_xattr(&name)? => Ok(()),
            Some(value) => copy.set_xattr(&name, &value),
            None => copy.remove_xattr(&name),
        };
        let lost = format!("its attribute `{}` could not be kept", name.display());
        kept.map_err(|_| io::Error::other(lost))?;
    }
    Ok(())
}

/// While this lives, a signal that would end the process waits, so that copies can be deleted.
struct HeldSignals(MutexGuard<'static, Handlers>);

struct Handlers {
    ends_at_once: Arc<AtomicBool>,
    /// The number of the signal that has come, or 0.
    pending: Arc<AtomicUsize>,
}

impl HeldSignals {
    fn hold() -> Self {
        static HANDLERS: LazyLock<Mutex<Handlers>> = LazyLock::new(|| Handlers::install().into());
        let handlers = HANDLERS.lock().unwrap_or_else(PoisonError::into_inner);
        handlers.ends_at_once.store(false, SeqCst);
        Self(handlers)
    }

    fn is_pending(&self) -> bool {
        self.0.pending.load(SeqCst) != 0
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        self.0.ends_at_once.store(true, SeqCst);
        if self.is_pending() {
            let _ = low_level::emulate_default_handler(self.0.pending.load(SeqCst) as i32);
        }
    }
}

impl Handlers {
    fn install() -> Self {
        let handlers = Self { ends_at_once: Arc::new(true.into()), pending: Arc::default() };
        let signals = consts::TERM_SIGNALS.iter();
        #[cfg(unix)]
        let signals = signals.chain(&[consts::SIGHUP]);
        for &signal in signals {
            flag::register_usize(signal, Arc::clone(&handlers.pending), signal as usize)
                .and_then(|_| {
                    flag::register_conditional_default(signal, Arc::clone(&handlers.ends_at_once))
                })
                .expect("these signals can be caught");
        }
        // Caught, a limit on the size of files fails the write as a full disk does.
        #[cfg(unix)]
        flag::register(consts::SIGXFSZ, Arc::default()).expect("this signal can be caught");
        handlers
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_since_it_was_read_stops_all() {
        let folder = tempfile::tempdir().unwrap();
        let [first, second] = ["a", "b"].map(|name| folder.path().join(name));
        fs::write(&first, "\u{feff}old").unwrap();
        fs::write(&second, "edited").unwrap();
        let files = [(&*first, "old", "new"), (&*second, "old", "new")];
        let error = replace(&files, &mut |_| panic!("nothing is about to change")).unwrap_err();
        assert!(error.ends_with("it has changed since it was read"), "{error}");

        let mut announced = String::new();
        replace(&files[..1], &mut |path| announced = fs::read_to_string(path).unwrap()).unwrap();
        assert_eq!(announced, "\u{feff}old");
        assert_eq!(fs::read_to_string(&first).unwrap(), "\u{feff}new");
    }

    #[cfg(unix)]
    #[test]
    fn extended_attributes_stay() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("job.sql");
        fs::write(&path, "old").unwrap();
        // Not every file system has them.
        let team = xattr::set(&path, "user.team", b"orders").ok().map(|()| b"orders".to_vec());
        replace(&[(&path, "old", "new")], &mut |_| {}).unwrap();
        assert_eq!(xattr::get(&path, "user.team").ok().flatten(), team);
    }
}

//! Writing a file whole or not at all, and clearing away the draft of a program that was killed meanwhile.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::flush::flush;

const PREFIX: &str = ".affray-draft-";

/// Only its owner may read it.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    remove_stale(folder);
    let mut draft = tempfile::Builder::new().prefix(PREFIX).tempfile_in(folder)?;
    // The lock stops `remove_stale` from taking this draft. Where there are no locks, it takes none.
    let _ = draft.as_file().lock();
    draft.write_all(bytes)?;
    flush(draft.as_file())?;
    Ok(draft.persist(path).map(drop)?)
}

/// Removes the drafts that nobody is writing.
pub fn remove_stale(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for draft in entries.filter(|it| it.file_name().to_string_lossy().starts_with(PREFIX)).map(|it| it.path()) {
        if File::options().write(true).open(&draft).is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = fs::remove_file(draft);
        }
    }
}

//! Putting a file's contents on its disk.

use std::fs::File;
use std::io;

/// Not `sync_all`, which on macOS asks for a kind of flush that network shares refuse.
#[cfg(unix)]
pub fn flush(file: &File) -> io::Result<()> {
    Ok(rustix::fs::fsync(file)?)
}

#[cfg(not(unix))]
pub fn flush(file: &File) -> io::Result<()> {
    file.sync_all()
}

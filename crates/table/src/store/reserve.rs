//! Room that is held back on the disk, because even removing a game must first be written to the log.

use std::fs::File;
use std::io::{self, Read, Seek};

use super::Store;

/// Enough to log the removal of a long game, and to fold a whole log into the store.
const BYTES: u64 = 8 << 20;

impl Store {
    /// The file has no name, so it goes with the process. Play needs none of this, so a failure is let pass.
    #[cfg(feature = "disk")]
    pub fn reserve_room(&self) {
        *self.reserve.lock() = self.folder.as_ref().and_then(|folder| tempfile::tempfile_in(folder).ok());
        self.with_room(|| ());
    }

    /// Lets the reserve go for work that frees room, and then takes it again.
    pub(super) fn with_room<T>(&self, work: impl FnOnce() -> T) -> T {
        let (_writer, reserve) = (self.writer.lock(), self.reserve.lock());
        let _ = reserve.as_ref().map(|file| file.set_len(0));
        let done = work();
        let _ = reserve.as_ref().map(fill);
        done
    }
}

/// On a disk that has less than the whole reserve left, it takes half of what there is.
fn fill(mut file: &File) -> io::Result<()> {
    file.rewind()?;
    match io::copy(&mut io::repeat(0).take(BYTES), &mut file) {
        Ok(_) => Ok(()),
        Err(_) => file.set_len(file.metadata()?.len() / 2),
    }
}

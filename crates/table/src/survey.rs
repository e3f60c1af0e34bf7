//! A club's book is surveyed once, and what was found is kept. It can always be found again, so it is not in the store.

use affray_arena::Book;
use affray_arena::master::{Effort, Repertoire};

/// Is told how many of a survey's steps are done, and of how many.
pub type OnProgress<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// What a master needs before he first thinks under a club's book. Unless it is prepared, he surveys in silence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Survey {
    book: Book,
    effort: Effort,
}

impl Survey {
    /// `None` if the book comes surveyed.
    pub fn of(book: Book, effort: Effort) -> Option<Self> {
        Repertoire::key(book, effort).map(|(book, effort)| Self { book, effort })
    }

    pub fn is_of(self, book: Book) -> bool {
        Self::of(book, self.effort) == Some(self)
    }

    /// What to keep it under. Another version's has the same name, and so is replaced.
    pub fn name(self) -> String {
        format!("book-{:08x}-{}.bin", crc32fast::hash(format!("{:?}", self.book).as_bytes()), self.effort.0)
    }

    /// Readies the values for every master in this process. If they had to be worked out, gives the bytes to keep.
    pub fn prepare(self, kept: impl FnOnce() -> Option<Vec<u8>>, progress: OnProgress<'_>) -> Option<Vec<u8>> {
        let mut to_keep = None;
        Repertoire::of_with(self.book, self.effort, |book, effort| {
            kept().and_then(|bytes| self.unpack(&bytes)).unwrap_or_else(|| {
                let repertoire = Repertoire::survey(book, effort, progress);
                to_keep = Some(self.pack(&repertoire));
                repertoire
            })
        });
        to_keep
    }

    /// The same, by way of the user's cache folder.
    #[cfg(feature = "disk")]
    pub fn prepare_on_disk(self, progress: OnProgress<'_>) {
        use std::fs;

        let folder =
            std::env::var_os("AFFRAY_CACHE").map(Into::into).or_else(|| Some(dirs::cache_dir()?.join("affray")));
        let to_keep = self.prepare(|| fs::read(folder.as_ref()?.join(self.name())).ok(), progress);
        if let Some((folder, bytes)) = folder.zip(to_keep) {
            // A cache that cannot be written costs only time.
            let _ = fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(self.name()), bytes));
        }
    }

    /// Damaged or foreign values would be wrong in silence, so they are kept with a label and a checksum.
    fn pack(self, repertoire: &Repertoire) -> Vec<u8> {
        let mut bytes = [self.label(), repertoire.to_bytes()].concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    fn unpack(self, bytes: &[u8]) -> Option<Repertoire> {
        let (bytes, _) = bytes.split_last_chunk().filter(|(rest, sum)| crc32fast::hash(rest).to_le_bytes() == **sum)?;
        Repertoire::from_bytes(self.book, bytes.strip_prefix(&self.label()[..])?)
    }

    fn label(self) -> Vec<u8> {
        format!("affray {} {self:?}\n", env!("CARGO_PKG_VERSION")).into()
    }
}

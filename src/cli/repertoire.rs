//! A club's book is surveyed once, behind a progress bar, and what was found is kept in the user's cache.

use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use affray_arena::Book;
use affray_arena::master::{Effort, Repertoire};
use affray_fight::odds::Progress;

use super::method::Bar;

/// Call this before a master of this book and effort first thinks. Without it he surveys in silence, every time.
pub fn prepare(book: Book, effort: Effort) {
    Repertoire::of_with(book, effort, |book, effort| {
        let path = path_for(book, effort);
        path.as_deref().and_then(|path| read(path, book)).unwrap_or_else(|| {
            let bar = Bar::of("of this book's stances solved, for the first time");
            let repertoire = Repertoire::survey(book, effort, &|_, total| {
                bar.expect(total);
                bar.advance(1);
            });
            // A cache that cannot be written costs only time.
            let _ = path.map(|path| write(&path, &repertoire));
            repertoire
        })
    });
}

fn path_for(book: Book, effort: Effort) -> Option<PathBuf> {
    let folder =
        std::env::var_os("AFFRAY_CACHE").map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("affray")));
    let key = serde_json::to_vec(&(book, effort.0, env!("CARGO_PKG_VERSION"))).ok()?;
    Some(folder?.join(format!("book-{:016x}.bin", digest(&key))))
}

/// A damaged file would give wrong values in silence, so each starts with a checksum.
fn read(path: &Path, book: Book) -> Option<Repertoire> {
    let bytes = std::fs::read(path).ok()?;
    let (checksum, bytes) = bytes.split_first_chunk()?;
    (*checksum == digest(bytes).to_le_bytes()).then(|| Repertoire::from_bytes(book, bytes))?
}

fn write(path: &Path, repertoire: &Repertoire) -> io::Result<()> {
    let bytes = repertoire.to_bytes();
    path.parent().map(std::fs::create_dir_all).transpose()?;
    let mut file = std::fs::File::create(path)?;
    file.write_all(&digest(&bytes).to_le_bytes())?;
    file.write_all(&bytes)
}

fn digest(bytes: &[u8]) -> u64 {
    foldhash::quality::FixedState::default().hash_one(bytes)
}

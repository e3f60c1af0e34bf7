//! Writing files so that nothing is lost.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use affray_gate::Problem;
use affray_table::flush::flush;

pub fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Problem {
    move |error| Problem::new(format!("cannot write {}: {error}", path.display()))
}

/// Creates an empty file: `bout.toml`, or failing that `bout-2.toml`, and so on.
pub fn claim(path: &Path) -> io::Result<(PathBuf, File)> {
    let (mut candidate, mut number) = (path.to_owned(), 1);
    loop {
        match File::create_new(&candidate) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|file| (candidate, file)),
        }
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        candidate = path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default());
    }
}

/// Whenever the program is stopped, the file holds all of the old text or all of the new.
/// It keeps its permissions, and a link to it stays a link.
pub fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let (draft, mut file) = claim(&path.with_added_extension("tmp"))?;
    let write = || {
        file.write_all(text.as_bytes())?;
        if let Ok(old) = fs::metadata(&path) {
            file.set_permissions(old.permissions())?;
        }
        flush(&file)?;
        drop(file);
        fs::rename(&draft, &path)
    };
    write().inspect_err(|_| drop(fs::remove_file(&draft)))
}

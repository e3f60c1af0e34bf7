//! Text as people really save it.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::{Form, Problem, limits};

/// Reads a list in someone else's format: its tables, and how many entries could not be used.
pub type Importer = fn(&Source) -> Result<(Vec<Form>, usize), Problem>;

/// Some input, decoded, with plain line ends.
#[derive(Clone, Debug)]
pub struct Source {
    /// What to call it in a message.
    pub name: String,
    pub text: String,
    /// Where the files that it names are found. Text that is not from a file can name none.
    pub folder: Option<PathBuf>,
    /// What reads those of them that are not in our own format.
    pub importer: Option<Importer>,
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.text, &self.folder) == (&other.name, &other.text, &other.folder)
    }
}

impl Eq for Source {}

impl Source {
    pub fn new(name: &str, text: &str) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), text: clean(text), folder: None, importer: None })
    }

    pub fn open(path: &Path) -> Result<Arc<Self>, Problem> {
        Self::open_within(limits::FILE_BYTES, path)
    }

    pub fn open_within(limit: usize, path: &Path) -> Result<Arc<Self>, Problem> {
        let name = path.display().to_string();
        let file = std::fs::File::open(path).map_err(|error| unreadable(&name, &error))?;
        Self::read_within(limit, &name, file, path.parent())
    }

    /// A file that another file names. A pipe or a device could keep its reader waiting for ever.
    pub fn open_named(path: &Path) -> Result<Arc<Self>, Problem> {
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(Problem::new(format!("{} is not an ordinary file", path.display())));
        }
        Self::open(path)
    }

    /// A file that may not be text, within the limit on size.
    pub fn bytes_of(path: &Path) -> Result<Vec<u8>, Problem> {
        let name = path.display().to_string();
        read_bytes(&name, std::fs::File::open(path).map_err(|error| unreadable(&name, &error))?)
    }

    pub fn read(name: &str, from: impl Read, folder: Option<&Path>) -> Result<Arc<Self>, Problem> {
        Self::read_within(limits::FILE_BYTES, name, from, folder)
    }

    /// For a kind of file that has a limit of its own, in bytes.
    pub fn read_within(limit: usize, name: &str, from: impl Read, folder: Option<&Path>) -> Result<Arc<Self>, Problem> {
        let text = decode(&bytes_within(limit, name, from)?).ok_or_else(|| {
            Problem::new(format!("{name} is not a text file")).help("save it as plain text in UTF-8, not as a document")
        })?;
        Ok(Arc::new(Self {
            name: name.to_owned(),
            text: clean(&text),
            folder: folder.map(Path::to_owned),
            importer: None,
        }))
    }

    pub fn with_importer(self: Arc<Self>, importer: Option<Importer>) -> Arc<Self> {
        Arc::new(Self { importer, ..Arc::unwrap_or_clone(self) })
    }

    /// The line and column of a byte, from 1.
    pub fn place(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        (before.matches('\n').count() + 1, before[line_start..].chars().count() + 1)
    }
}

fn unreadable(name: &str, error: &std::io::Error) -> Problem {
    Problem::new(format!("cannot read {name}: {error}"))
}

pub fn read_bytes(name: &str, from: impl Read) -> Result<Vec<u8>, Problem> {
    bytes_within(limits::FILE_BYTES, name, from)
}

fn bytes_within(limit: usize, name: &str, from: impl Read) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    from.take(limit as u64 + 1).read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
    if bytes.len() > limit {
        return Err(Problem::new(format!("{name} is larger than the limit of {} MB", limit >> 20)));
    }
    Ok(bytes)
}

/// `None` if the bytes are not text.
fn decode(bytes: &[u8]) -> Option<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // The hint favours Windows-1252. Without it, a lone `è` among English words is read as `č`.
    let (text, _, damaged) = detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes);
    (!damaged && !text.contains('\0')).then(|| text.into_owned())
}

/// Without the invisible characters that editors and web pages leave in what is copied from them.
pub(crate) fn clean(text: &str) -> String {
    let text = text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n");
    text.replace(['\u{feff}', '\u{200b}'], "").replace(['\u{a0}', '\u{202f}'], " ")
}

//! Keeping the bout in a file, and never at the cost of another.

use std::path::{Path, PathBuf};
use std::{fs, io};

use affray_arena::master::Style;
use affray_arena::{Bout, Corner};
use affray_table::live::bout::Computer;

use crate::cli::disk;

/// It is a comment, so the file is an ordinary bout file to every other command.
const MARK: &str = "# Take it up with `affray arena play FILE`. Opponent: ";
const FRIEND: &str = "friend";
const TO_THE_DEATH: &str = "to the death";

/// The line that remembers who was playing.
pub fn mark(computer: Option<Computer>) -> String {
    let Some(Computer { corner, style, to_the_death, .. }) = computer else { return format!("{MARK}{FRIEND}\n") };
    let words = [style.name(), corner.name()].into_iter().chain(to_the_death.then_some(TO_THE_DEATH));
    format!("{MARK}{}\n", words.collect::<Vec<_>>().join(", "))
}

/// What a file's mark says, if it has one that can be read: the computer, or nobody for a friend.
pub fn remembered(text: &str) -> Option<Option<Computer>> {
    let words: Vec<_> = text.lines().find_map(|line| line.strip_prefix(MARK))?.split(',').map(str::trim).collect();
    let [style, corner, ref rest @ ..] = words[..] else { return (words == [FRIEND]).then_some(None) };
    let style = Style::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(style))?;
    let corner = Corner::BOTH.into_iter().find(|it| it.name().eq_ignore_ascii_case(corner))?;
    Some(Some(Computer { corner, style, to_the_death: rest == [TO_THE_DEATH], against: None }))
}

/// Whether writing `ours` over `text` would lose nothing that somebody put there.
pub fn is_same_bout(text: &str, ours: &str) -> bool {
    text.lines().filter(|line| !line.starts_with(MARK)).eq(ours.lines())
}

#[derive(Debug)]
pub struct Save {
    pub path: PathBuf,
    /// What we last knew the file to hold. Only that may be replaced.
    known: Option<Vec<u8>>,
}

impl Save {
    /// In a file that is not there yet, or else under the next free name like it.
    pub fn anew(path: PathBuf) -> Self {
        Self { path, known: None }
    }

    pub fn named_after(bout: &Bout) -> Self {
        let word = |monk: Corner| -> String {
            bout.monks[monk].name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).take(20).collect()
        };
        let name = format!("{}-v-{}.toml", word(Corner::Challenger), word(Corner::Incumbent));
        Self::anew(name.trim_start_matches('-').into())
    }

    /// In place of what this file holds now.
    pub fn over(path: &Path) -> Self {
        Self { path: path.into(), known: fs::read(path).ok() }
    }

    pub fn holds(&self, text: &str) -> bool {
        self.known.as_deref() == Some(text.as_bytes())
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        if self.known.is_none() || fs::read(&self.path).ok() != self.known {
            self.path = disk::claim(&self.path)?.0;
            self.known = Some(Vec::new());
        }
        disk::replace(&self.path, text)?;
        self.known = Some(text.into());
        Ok(())
    }
}

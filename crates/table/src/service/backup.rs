//! Taking the whole store away as one file, and putting it back.

use serde::Deserialize;

use super::{Error, File, Result, Service};
use crate::store::{self, Backup, Restored};

/// The largest backup that a request may carry.
pub const BYTES: usize = 1 << 30;

#[derive(Debug, Deserialize)]
pub struct Restore {
    #[serde(default)]
    replace: bool,
}

impl Service {
    pub(super) fn backup(&self) -> Result<File> {
        let bytes = self.store.backup()?.into_bytes()?;
        Ok(File { name: Some("affray-backup.sqlite".into()), media_type: "application/vnd.sqlite3", bytes })
    }

    pub(super) fn restore(&self, Restore { replace }: Restore, bytes: Vec<u8>) -> Result<Restored> {
        let restored = match self.store.restore(&Backup::read(bytes)?, replace) {
            // Like a store that is in use, a damaged one is replaced once that has been asked for.
            Err(store::Error::Damaged(_)) if !replace => Err(Error::Conflict("what is saved here is damaged".into()))?,
            restored => restored?,
        };
        let open: Vec<_> = self.open_games.lock().keys().copied().collect();
        open.into_iter().for_each(|game| self.close_game(game));
        Ok(restored)
    }
}

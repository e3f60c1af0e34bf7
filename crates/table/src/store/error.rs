//! Why the store did not do something, in words for whoever is at the table.

use std::io;

use rusqlite::ErrorCode;

use super::Contents;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "the disk is full, so that was not saved; everything before it is safe, so free some space or remove an old game, and try again"
    )]
    Full,
    #[error(
        "the store is damaged ({0}); nothing was overwritten, so restore a backup, or move it aside to start afresh"
    )]
    Damaged(String),
    #[error("that file is some other program's database, and was left alone")]
    Foreign,
    #[error(
        "the store is from a newer affray (its version is {found}, and this one reads up to {known}); \
         it was left alone, so please upgrade"
    )]
    Newer { found: u32, known: u32 },
    #[error(
        "the store has been emptied or copied over, but its -wal file still holds games; both were left alone, \
         so put the old store back, or use `affray restore FILE --replace`, which sets them aside"
    )]
    StrayLog,
    #[error("that is no backup that affray can read: {0}")]
    BadBackup(String),
    #[error("there is already something here: {0}")]
    Occupied(Contents),
    #[error("another program is holding the store, so that was not saved; try again")]
    Busy,
    #[error("the store cannot be used: it is read-only, so that was not saved")]
    ReadOnly,
    #[error("the game has moved on since you last saw it, so that was not done")]
    Stale,
    #[error("there is no such game; it may have been removed")]
    Missing,
    #[error("the store cannot be used: {0}")]
    System(String),
}

impl Error {
    pub(super) fn missing_step() -> Self {
        Self::Damaged("a step is missing".into())
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::Error::{FromSqlConversionFailure, IntegralValueOutOfRange, InvalidColumnType};
        match (error.sqlite_error_code(), &error) {
            (Some(ErrorCode::DiskFull), _) => Self::Full,
            (Some(ErrorCode::ReadOnly), _) => Self::ReadOnly,
            (Some(ErrorCode::DatabaseBusy), _) => Self::Busy,
            (Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase), _)
            | (_, FromSqlConversionFailure(..) | IntegralValueOutOfRange(..) | InvalidColumnType(..)) => {
                Self::Damaged(error.to_string())
            }
            (Some(ErrorCode::SystemIoFailure), _) => Self::System(format!("{error}; is the disk full, or unplugged?")),
            _ => Self::System(error.to_string()),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::StorageFull { Self::Full } else { Self::System(error.to_string()) }
    }
}

//! The store's place in the browser's own file system. Only one worker may have it open, so tabs take turns.

use affray_table::store;
use rusqlite::{Connection, OpenFlags};
use sqlite_wasm_rs::WasmOsCallback;
use sqlite_wasm_vfs::sahpool::{self, OpfsSAHError, OpfsSAHPoolCfgBuilder, OpfsSAHPoolUtil};
use wasm_bindgen::prelude::*;

use crate::answer::Refused;

const VFS: &str = "browser";
const FILE: &str = "affray.sqlite";
/// The store and its journal. A spare file would be flushed at every turn.
const FILES: usize = 2;

#[wasm_bindgen]
#[expect(missing_debug_implementations, reason = "the pool has none")]
pub struct Folder(OpfsSAHPoolUtil);

#[wasm_bindgen]
impl Folder {
    /// Makes the folder if need be, and has its files open until [`release`](Self::release).
    pub async fn take(name: String) -> Result<Folder, JsValue> {
        let options = OpfsSAHPoolCfgBuilder::new().vfs_name(VFS).directory(&name).initial_capacity(FILES).build();
        let pool = sahpool::install::<WasmOsCallback>(&options, false).await.map_err(thrown)?;
        pool.resume().await.map_err(thrown)?;
        Ok(Self(pool))
    }

    pub fn release(self) -> Result<(), JsValue> {
        self.0.pause().map_err(thrown)
    }
}

impl Folder {
    pub fn connect(&self) -> store::Result<Connection> {
        let connection = Connection::open_with_flags_and_vfs(FILE, OpenFlags::default(), VFS)?;
        // A write-ahead log needs shared memory. A journal that is emptied costs fewer flushes than one that is deleted.
        connection.pragma_update(None, "journal_mode", "TRUNCATE")?;
        Ok(connection)
    }
}

/// A refusal if the files are damaged. Otherwise the browser's own exception, whose name tells a busy folder from a
/// full one.
fn thrown(error: OpfsSAHError) -> JsValue {
    match error {
        OpfsSAHError::Opfs { value, .. } => value,
        OpfsSAHError::Cleanup { error, .. } => thrown(*error),
        OpfsSAHError::InvalidHeader { .. } | OpfsSAHError::DuplicateFilename(_) => {
            Refused::from(store::Error::Damaged(error.to_string())).into()
        }
        error => JsError::from(error).into(),
    }
}

//! The store's place in the browser's own file system. Only one worker may have it open, so tabs take turns.

use affray::store;
use rusqlite::{Connection, OpenFlags};
use sqlite_wasm_rs::WasmOsCallback;
use sqlite_wasm_rs::vfs::VfsFilesManager;
use sqlite_wasm_rs::vfs::transfer::DbTransfer;
use sqlite_wasm_vfs::sahpool::{self, OpfsSAHError, OpfsSAHPoolCfgBuilder, OpfsSAHPoolUtil};
use wasm_bindgen::prelude::*;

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

    /// The store's file as it stands, for one that cannot be opened.
    pub fn salvage(&self) -> Result<Vec<u8>, JsValue> {
        self.0.export_db(FILE).map_err(thrown)
    }

    pub fn erase(&self) -> Result<(), JsValue> {
        self.0.clear().map_err(thrown)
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

/// The browser's own exception, whose name tells a busy folder from a forbidden one.
fn thrown(error: OpfsSAHError) -> JsValue {
    match error {
        OpfsSAHError::Opfs { value, .. } => value,
        error => JsError::from(error).into(),
    }
}

//! The limits of an imported list, beside those of any file. `docs/limits.md` states them.

pub use affray_gate::limits::*;

/// Entries in one imported list.
pub const IMPORTED: usize = 20_000;
/// What an xlsx workbook may unpack to.
pub const UNPACKED_BYTES: u64 = 32 << 20;
pub const SHEETS: usize = 1000;
/// In all of a workbook's sheets, counting the blanks to the left of each row's last cell.
pub const CELLS: usize = 2_000_000;
/// The text of all of those cells.
pub const CELL_BYTES: usize = 8 << 20;

/// No more of one stretch of description is read, in bytes.
pub const PROSE: usize = 12_000;
/// The paragraphs of one entry, and the abilities in its block.
pub const PASSAGES: usize = 200;

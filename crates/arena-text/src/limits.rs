//! The limits of the arena, beside those of any file. `docs/limits.md` states them.

pub use affray_gate::limits::*;

/// An exported ladder, which grows for as long as a campaign lasts.
pub const LADDER_BYTES: usize = 32 << 20;
pub const TURNS: u16 = 100;
/// A monk's scores and level.
pub const SCORE: u8 = 100;

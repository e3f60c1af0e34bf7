//! How much is too much. Each limit is well above real use, and stated in `docs/limits.md`.

pub const FILE_BYTES: usize = 4 << 20;
/// Tables and lists in one TOML file.
pub const TABLES: usize = 120_000;
pub const KEYS_AND_VALUES: usize = 800_000;
pub const NAME_CHARS: usize = 80;
pub const NOTE_CHARS: usize = 2000;
/// Thrown in one round of a fight, or by one `affray roll`.
pub const DICE: u64 = 1_000_000;
pub const HIT_POINTS: i32 = 1_000_000;
/// Faults reported for one file.
pub const FAULTS: usize = 100;
pub const TRIALS: u64 = 10_000_000_000;
/// The narrowest interval that can be asked for, which takes about [`TRIALS`].
pub const PRECISION: f64 = 0.00001;

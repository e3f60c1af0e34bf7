//! How much is too much. Each limit is well above real use, and stated in `docs/limits.md`.

pub const FILE_BYTES: usize = 4 << 20;
/// An exported ladder, which grows for as long as a campaign lasts.
pub const LADDER_BYTES: usize = 32 << 20;
/// Tables and lists in one TOML file.
pub const TABLES: usize = 120_000;
pub const KEYS_AND_VALUES: usize = 800_000;
pub const NAME_CHARS: usize = 80;
pub const NOTE_CHARS: usize = 2000;
pub const COMBATANTS: usize = 5000;
pub const ATTACKS: usize = 30;
/// Thrown in one round of a fight, or by one `affray roll`.
pub const DICE: u64 = 1_000_000;
/// In a fight's log that is held whole, as JSON's and the library's are.
pub const EVENTS: usize = 200_000;
/// Weapons, or kinds of armour, in an armoury.
pub const ARMOURY_ROWS: usize = 1000;
/// Rows of powers, or casters' lists, in one file; and the powers made up in one fight.
pub const POWERS: usize = 1000;
/// Of one power, in a day.
pub const USES: u16 = 1000;
/// Kinds, conditions or tags in one list.
pub const WORDS: usize = 50;
pub const MODIFIERS: usize = 100;
pub const HIT_POINTS: i32 = 1_000_000;
pub const LEVEL: u16 = 1000;
pub const PERCENT: i32 = 1000;
pub const ROUNDS: u32 = 10_000;
/// Scripted declarations and game master's entries, counting each member of a group.
pub const SCRIPTED: usize = 20_000;
pub const STAGES: usize = 50;
/// In the party of a day, or of a rating.
pub const PARTY: usize = 100;
/// Asked about at once.
pub const GOALS: usize = 20;
pub const GOAL_CHARS: usize = 400;
/// Monsters rated at once, and the fights at each count.
pub const RATED: usize = 2000;
pub const RATING_TRIALS: u64 = 100_000;
pub const TURNS: u16 = 100;
/// A monk's scores and level.
pub const SCORE: u8 = 100;
/// Faults reported for one file.
pub const FAULTS: usize = 100;
pub const TRIALS: u64 = 10_000_000_000;
/// The narrowest interval that can be asked for, which takes about [`TRIALS`].
pub const PRECISION: f64 = 0.00001;
/// Entries in one imported list.
pub const IMPORTED: usize = 20_000;
/// What an xlsx workbook may unpack to.
pub const UNPACKED_BYTES: u64 = 32 << 20;
pub const SHEETS: usize = 1000;
/// In all of a workbook's sheets, counting the blanks to the left of each row's last cell.
pub const CELLS: usize = 2_000_000;
/// The text of all of those cells.
pub const CELL_BYTES: usize = 8 << 20;

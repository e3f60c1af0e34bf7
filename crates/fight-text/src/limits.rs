//! The limits of a fight, beside those of any file. `docs/limits.md` states them.

pub use affray_fight::field::MAX_FEET as FEET;
pub use affray_gate::limits::*;

pub const COMBATANTS: usize = 5000;
pub const ATTACKS: usize = 30;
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
pub const LEVEL: u16 = 1000;
pub const PERCENT: i32 = 1000;
pub const ROUNDS: u32 = 10_000;
/// The round in which someone arrives or wakes, or his delay after the alarm.
pub const CUE: u16 = 1000;
/// The 6 of `2 in 6`.
pub const SHARE: u32 = 1_000_000_000;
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
/// Of one combatant.
pub const IMAGES: u8 = 20;

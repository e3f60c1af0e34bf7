//! A referee for old-school tabletop combat: Howard Mahler's percentile system from PrinceCon,
//! and John M. Seaton's arena of promotion from The Dragon #2.
//!
//! Work out a chance:
//!
//! ```
//! use affray::Combatant;
//!
//! let scout: Combatant = "scout 4, dex +5".parse()?;
//! assert_eq!(scout.chance_to_shoot(-1), 16);
//! # Ok::<(), affray::Error>(())
//! ```
//!
//! Referee a fight, from the text of an encounter file:
//!
//! ```
//! let encounter: affray::Encounter = r#"
//!     combatant = [
//!       { name = "Brand", side = "party", class = "fighter", level = 6, hp = 34, ac = 4, damage = "1d8+1" },
//!       { name = "Orc", side = "orcs", count = 3, hd = 1, ac = 6, weapon = "spear" },
//!     ]
//! "#.parse()?;
//!
//! let fight = encounter.fight(7);
//! assert_eq!(fight.winner(), Some("party"));
//! println!("{fight}");
//! # Ok::<(), affray::Error>(())
//! ```
//!
//! Only what is documented here is promised to stay. Without default features, the library has no
//! terminal dependencies.

mod api;

pub use api::{Bout, BoutRecord, Combatant, Corner, Dice, Encounter, Error, FightRecord, Odds};

// The program and its tests need these. They may change in any release.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod web;

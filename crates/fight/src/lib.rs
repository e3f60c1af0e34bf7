//! Howard Mahler's percentile combat, from the 1995 PrinceCon rules.
//!
//! An [`Encounter`] never changes, and a [`Situation`] is all that does. A [`Fight`] is one running of
//! an encounter. Start at `round.rs`.

mod armoury;
mod board;
mod class;
mod condition;
mod doom;
mod encounter;
mod event;
mod features;
mod fight;
pub mod grapple;
mod interlude;
mod lineup;
pub mod odds;
mod packing;
mod phases;
mod play;
mod powers;
mod preview;
mod profile;
mod round;
mod script;
mod situation;
mod state;
mod status;
mod steps;
mod sum;
mod tables;
pub mod to_hit;

pub use armoury::{Armour, Armoury, Weapon};
pub use class::{Calling, Class, HitDice};
pub use condition::{Condition, Conditions, Effect, Modifier, Ongoing};
pub use encounter::{Combatant, Deed, Encounter, HouseRules, Id, LastingEffect, Share, Side, Targeting};
pub use event::{Ask, Attack, Event, Happening, Idleness, Objection, PowerEvent, PowerRoll, Release, Shock};
pub(crate) use features::Features;
pub use fight::{Ending, Fight, Outcome};
pub use interlude::{Carried, Interlude, Plight, Rest};
pub(crate) use packing::Packing;
pub use phases::morale::chance_of_morale;
pub use play::Watched;

use situation::PowerState;

pub use powers::defences::{Defences, Ward};
pub use powers::flaws::Flaw;
pub use powers::power::{Damage, On, Origin, Power, PowerRef, Save, When};
pub use powers::saves::{SaveKind, SaveRow, SaveTable};
pub use preview::{Aim, Preview, Prospect, Threat};
pub use profile::{Arm, Folk, Mail, Profile, Reach};
pub(crate) use round::{Phase, RoundStep};
pub use script::{Declaration, GmAction, Intervention, Latitude, Script};
pub use situation::{ActiveEffect, Nerve, Rising, Situation};
pub use state::State;
pub use status::{Fate, Status};
pub use sum::{Reason, Sum, Term};

/// For serde, so that what a fight does not use is not stored.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

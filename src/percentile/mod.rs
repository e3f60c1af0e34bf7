//! Howard Mahler's percentile combat, from the 1995 PrinceCon rules.
//!
//! An [`Encounter`] never changes. A [`Fight`] is one running of it, a round at a time.

mod armoury;
mod blows;
mod class;
mod condition;
mod declare;
mod defences;
mod encounter;
mod event;
mod fight;
mod figuring;
mod flaws;
mod gm;
pub mod grapple;
mod holds;
mod lineup;
mod morale;
mod packing;
mod power;
mod preview;
mod profile;
mod round;
mod saves;
mod script;
mod status;
mod steps;
mod sum;
pub mod to_hit;

pub use armoury::{Armour, Armoury, Weapon};
pub use class::{Calling, Class, HitDice};
pub use condition::{Condition, Conditions, Effect, Modifier, Ongoing};
pub use defences::{Defences, Ward};
pub use encounter::{Combatant, Deed, Encounter, HouseRules, Id, Share, Side, Targeting};
pub use event::{Ask, Attack, Event, Happening, Idleness, Objection, PowerEvent, PowerRoll, Release, Shock};
pub use fight::{ActiveEffect, Ending, Fight, Outcome, Position, Watched};
pub use flaws::Flaw;
pub use packing::Packing;
pub use power::{Damage, On, Origin, Power, PowerRef, Save, When};
pub use preview::{Aim, Preview};
pub use profile::{Arm, Folk, Mail, Profile, Reach};
pub use saves::{SaveKind, SaveRow, SaveTable};
pub use script::{Declaration, GmAction, Intervention, Latitude, Script};
pub use status::{Fate, Status};
pub use steps::Step;
pub use sum::{Reason, Sum, Term};

/// For serde, so that what a fight does not use is not stored.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

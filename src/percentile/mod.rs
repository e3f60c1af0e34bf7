//! Howard Mahler's percentile combat, from the 1995 PrinceCon rules.
//!
//! An [`Encounter`] never changes. A [`Fight`] is one running of it, a round at a time.

mod armoury;
mod blows;
mod class;
mod condition;
mod declare;
mod encounter;
mod event;
mod fight;
mod figuring;
mod gm;
pub mod grapple;
mod holds;
mod lineup;
mod morale;
mod packing;
mod preview;
mod profile;
mod round;
mod script;
mod status;
mod steps;
mod sum;
pub mod to_hit;

pub use armoury::{Armour, Armoury, Weapon};
pub use class::{Calling, Class, HitDice};
pub use condition::{Condition, Conditions, Effect, Modifier};
pub use encounter::{Combatant, Deed, Encounter, HouseRules, Id, Share, Side, Targeting};
pub use event::{Ask, Attack, Event, Objection, Release};
pub use fight::{Ending, Fight, Laid, Outcome, Position, Watched};
pub use packing::Packing;
pub use preview::{Aim, Preview};
pub use profile::{Arm, Folk, Mail, Profile, Reach};
pub use script::{Declaration, Intervention, Script, Word};
pub use status::{Fate, Status};
pub use steps::Step;
pub use sum::{Reason, Sum, Term};

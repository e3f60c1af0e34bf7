//! Howard Mahler's percentile combat, from the 1995 PrinceCon rules, and the d20 game as another [`RuleBook`].
//!
//! A [`Fight`] is one running of an [`Encounter`], which it only borrows, and a [`Situation`] is all that play changes.
//! Start at `round.rs`.

/// Declares an enum with a list of its cases, so that the list, and every size that follows from it, misses none.
/// If the cases are given words, it has a `name` too.
macro_rules! listed {
    ($(#[$meta:meta])* $vis:vis enum $name:ident in $list:ident {
        $($(#[$case_meta:meta])* $case:ident = $word:literal,)*
    }) => {
        listed! { $(#[$meta])* $vis enum $name in $list { $($(#[$case_meta])* $case,)* } }

        impl $name {
            #[inline]
            pub fn name(self) -> &'static str {
                [$($word),*][self as usize]
            }
        }
    };
    ($(#[$meta:meta])* $vis:vis enum $name:ident in $list:ident { $($(#[$case_meta:meta])* $case:ident,)* }) => {
        $(#[$meta])*
        $vis enum $name { $($(#[$case_meta])* $case,)* }

        impl $name {
            pub const $list: [Self; [$(stringify!($case)),*].len()] = [$(Self::$case),*];
        }
    };
}

mod armoury;
mod ask;
mod board;
mod book;
mod class;
mod condition;
mod doom;
mod encounter;
mod event;
mod features;
pub mod field;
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
mod reach;
mod room;
mod round;
mod script;
mod sense;
mod situation;
mod state;
mod status;
mod steps;
mod sum;
mod tables;
pub mod to_hit;

pub use armoury::{Armour, Armoury, Weapon};
pub use ask::{Ask, PowerRoll};
pub use book::{Column, Die, Matrix, Row, RuleBook, Turning, Verdict};
pub use class::{Calling, Class, HitDice};
pub use condition::{Condition, Conditions, Effect, Modifier, Ongoing};
pub use encounter::{Combatant, Deed, Encounter, HouseRules, Id, LastingEffect, Share, Side, Targeting};
pub use event::{Attack, Event, Happening, Idleness, Movement, Objection, PowerEvent, Release, Shock, Whim};
pub(crate) use features::Features;
pub use field::area::{Area, Range, Shape};
pub use field::place::{Footing, Gait, Place, Post};
pub use field::ranges::{Band, Ranges};
pub use field::{Field, Ground};
pub use fight::{Ending, Fight, Outcome};
pub use interlude::{Carried, Interlude, Plight, Rest};
pub(crate) use packing::Packing;
pub use phases::morale::{chance_of_morale, score_of_morale};
pub use play::Watched;

use situation::PowerState;

pub use powers::defences::{Defences, Ward};
pub use powers::flaws::Flaw;
pub use powers::power::{Act, Damage, Likelihood, On, Origin, Power, PowerRef, Save, Stroke, When};
pub use powers::saves::{SaveKind, SaveRow, SaveTable};
pub use preview::{Aim, Preview, Prospect, Threat};
pub use profile::{Arm, Folk, Mail, Profile, Reach};
pub use room::{Cue, Room, Trap};
pub(crate) use round::{Phase, RoundStep};
pub use script::{Declaration, GmAction, Intervention, Latitude, Script};
pub use sense::reasons::Why;
pub use situation::{ActiveEffect, Nerve, Rising, Situation};
pub use state::State;
pub use status::{Fate, Foe, Status};
pub use sum::{Reason, Sum, Term};

/// For serde, so that what a fight does not use is not stored.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

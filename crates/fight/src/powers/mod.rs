//! Powers: what they are, and how they are played.
//!
//! A power is chosen (`sense::powers`) and used as a deed (`deeds`), or else set off (`triggers`). Either way it finds its
//! victims (`victims`), who may be proof against it (`wards`), and then has its `outcome`. Nothing in an outcome
//! calls a trigger, so powers cannot set each other off.

pub mod deeds;
pub mod defences;
pub mod flaws;
pub mod outcome;
pub mod power;
pub mod saves;
pub mod triggers;
pub mod victims;
pub mod wards;

//! What happens in each phase. Their order is in `round.rs`.

pub mod arms;
pub mod blows;
pub mod capture;
pub mod confusion;
pub mod declaration;
pub mod gm;
pub mod grappling;
pub mod initiative;
pub mod morale;
pub mod movement;
pub mod room;
pub mod stalemate;
pub mod strokes;
pub mod targeting;
pub mod upkeep;

//! Where a climb starts.
//!
//! A climb changes one unit at a time, so it cannot move the rest, or bring in a jump with the
//! strikes that follow it. Its start must do that.

use affray_dice::Seeded;

use super::set_game::{Plan, SetGame};
use crate::{Action, Corner, Order, UNITS_IN_A_SET};

/// How many draws may be illegal before a careless plan will do.
const TRIES: usize = 30;

#[derive(Clone, Copy, Debug)]
pub(super) struct ClimbStart {
    pub plan: Plan,
    /// The units that are left alone at first, so that the others can adapt to them.
    pub kept: [bool; UNITS_IN_A_SET],
    /// How many sweeps they are left alone for, beyond the first.
    pub grace: usize,
}

impl ClimbStart {
    /// A legal start: new footwork, a variation on one of the `known` plans, or a careless plan.
    pub fn drawn(game: &SetGame<'_>, monk: Corner, known: &[Plan], dice: &mut Seeded) -> Self {
        let kind = dice.lot(9);
        let draw = |_| match kind {
            0..3 => Some(Self::footwork(game, monk, dice)),
            3..7 if !known.is_empty() => Some(Self::variation(game, known, dice)),
            _ => None,
        };
        let found = (0..TRIES).map_while(draw).find(|start| game.is_legal(monk, start.plan));
        found.unwrap_or_else(|| Self::keeping(game.careless_plan(monk, dice), 0))
    }

    pub fn keeping(plan: Plan, first_units: usize) -> Self {
        Self { plan, kept: std::array::from_fn(|unit| unit < first_units), grace: 0 }
    }

    /// Jumps, sweeps and rests at random. The best replies are often of a shape that no known plan has.
    fn footwork(game: &SetGame<'_>, monk: Corner, dice: &mut Seeded) -> Self {
        let mut start = Self { grace: 1, ..Self::keeping(game.careless_plan(monk, dice), 0) };
        // One who may jump back again and again is caught only by a chase, which chance seldom writes.
        let may_run = game.bout.book.jump_backs_per_set > 1;
        let chase = if may_run && dice.lot(3) == 0 { 2 + dice.lot(3) } else { 0 };
        for unit in game.units.clone() {
            let action = match dice.lot(12) {
                _ if unit < chase => Action::JumpForward,
                0..3 => Action::JumpForward,
                3 => Action::JumpBack,
                4 => Action::Sweep,
                _ if start.plan.0[unit] == only(game, Action::Rest) => Action::Rest,
                _ => continue,
            };
            (start.plan.0[unit], start.kept[unit]) = (only(game, action), true);
        }
        start
    }

    fn variation(game: &SetGame<'_>, known: &[Plan], dice: &mut Seeded) -> Self {
        const PIVOTS: [Action; 6] =
            [Action::JumpForward, Action::JumpForward, Action::JumpBack, Action::Rest, Action::Rest, Action::Sweep];
        let any = |dice: &mut Seeded| known[dice.lot(known.len())];
        let (mut plan, unit, other) = (any(dice), dice.lot(game.units.end), dice.lot(game.units.end));
        let first_units = match dice.lot(8) {
            0 => {
                plan.0 = std::array::from_fn(|unit| any(dice).0[unit]);
                unit / 2 + 1
            }
            1 | 2 => {
                plan.0[unit..].copy_from_slice(&any(dice).0[unit..]);
                0
            }
            3 => {
                plan.0.swap(unit, other);
                unit + 1
            }
            4 => {
                plan.0[unit.min(other)..=unit.max(other)].rotate_left(1);
                unit.min(other) + 1
            }
            5 => {
                plan.0[unit] = dice.lot(game.table.orders.len()) as u8;
                unit + 1
            }
            _ => {
                plan.0[unit] = only(game, PIVOTS[dice.lot(PIVOTS.len())]);
                unit + 1
            }
        };
        Self::keeping(plan, first_units)
    }
}

fn only(game: &SetGame<'_>, action: Action) -> u8 {
    game.table.place_of_order(Order::only(action))
}

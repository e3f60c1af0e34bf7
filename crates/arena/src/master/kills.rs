//! Replies that kill, found directly.
//!
//! Where only a death counts, nearly every plan scores alike, and a climb has no slope to follow. But against one known
//! plan the best reply can be worked out backward from the set's end. A reply that does well against a few plans drawn
//! from a mixture is where a climb should start.

use std::collections::HashMap;

use affray_dice::Seeded;

use super::exchanges::Transition;
use super::lines::OneSided;
use super::set_game::{Plan, SetGame};
use super::wounds::Health;
use crate::{Corner, Order, Pair};

/// Orders whose payoffs differ by less are equally good.
const ALIKE: f32 = 1e-3;
/// Of a plan with no rest in it. It is far below any real one.
const ILLEGAL: f32 = -1e3;
/// Trying one result of a unit costs about as much as following so many lines through it.
const LINES_A_STEP: u64 = 6;

/// How a set stands before a unit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    health: Health,
    stance: u8,
    unit: u8,
    has_rested: bool,
}

/// The best that can be done against one plan, by someone who knows it.
struct Foresight<'a> {
    view: &'a OneSided,
    theirs: Plan,
    rest: u8,
    known: HashMap<Position, f32, foldhash::fast::FixedState>,
    steps: u64,
}

impl Foresight<'_> {
    fn step(&self, from: Position, order: u8) -> Transition {
        self.view.table.step(from.stance, Pair { challenger: order, incumbent: self.theirs.0[usize::from(from.unit)] })
    }

    /// Grabs are taken to fail, which the climb that follows puts right.
    fn after(&self, from: Position, step: Transition, rests: bool) -> Position {
        let health = self.view.wounded(from.health, step.blows);
        Position { health, stance: step.stance, unit: from.unit + 1, has_rested: from.has_rested || rests }
    }

    fn after_order(&self, from: Position, order: u8) -> Position {
        self.after(from, self.step(from, order), order == self.rest)
    }

    fn payoff(&mut self, from: Position) -> f32 {
        let (view, unit) = (self.view, usize::from(from.unit));
        self.steps += 1;
        if unit == view.units.end {
            return if from.has_rested { view.payoff_of(from.health, from.stance) } else { ILLEGAL };
        } else if let Some(&known) = self.known.get(&from) {
            return known;
        }
        let options = view.table.options_in(view.table.case(from.stance, self.theirs.0[unit]));
        let mut best = self.payoff(self.after_order(from, self.rest));
        for &step in &view.table.options[options.start as usize..options.end as usize] {
            if best >= view.most - ALIKE {
                break;
            }
            best = best.max(self.payoff(self.after(from, step, false)));
        }
        self.known.insert(from, best);
        best
    }
}

/// Legal plans that each do the best that they can, unit by unit, against all of `theirs`; and the work that it took.
pub(super) fn replies(
    game: &SetGame<'_>,
    monk: Corner,
    theirs: &[Plan],
    count: usize,
    dice: &mut Seeded,
) -> (Vec<Plan>, u64) {
    let (view, rest) = (&game.views[monk], game.table.place_of_order(Order::REST));
    let foresee = |&theirs: &Plan| Foresight { view, theirs, rest, known: HashMap::default(), steps: 0 };
    let mut foresights: Vec<_> = theirs.iter().map(foresee).collect();
    // The first set needs no rest, and nor does a game that is only part of a set.
    let has_rested = game.state.sets == 0 || game.units.len() < crate::UNITS_IN_A_SET;
    let start = Position { health: 0, stance: view.stance, unit: game.units.start as u8, has_rested };
    let reply = |_| {
        let (mut plan, mut positions) = (game.plan([]), vec![start; theirs.len()]);
        for unit in game.units.clone() {
            let mut score = |order: u8| {
                let each = foresights.iter_mut().zip(&positions);
                each.map(|(it, &from)| it.payoff(it.after_order(from, order))).sum::<f32>()
                    + ALIKE * dice.fraction() as f32
            };
            let mut orders: Vec<_> = (0..game.table.trying as u8).map(|order| (order, score(order))).collect();
            orders.sort_by(|a, b| b.1.total_cmp(&a.1));
            plan = orders.iter().map(|it| plan.with(unit, it.0)).find(|&it| game.is_legal(monk, it))?;
            positions.iter_mut().zip(&foresights).for_each(|(at, it)| *at = it.after_order(*at, plan.0[unit]));
        }
        Some(plan)
    };
    let plans = (0..count).filter_map(reply).collect();
    (plans, LINES_A_STEP * foresights.iter().map(|it| it.steps).sum::<u64>())
}

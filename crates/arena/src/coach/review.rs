//! A bout judged set by set: what each set gave away, and how much was luck.

use affray_dice::{Seeded, Silent};
use serde::Serialize;

use super::outlook::{UnitOutlook, outlook};
use crate::master::{Master, Mixture, Orders, Solution, share};
use crate::{Bout, By, Corner, Exchange, Intent, Order, Pair, PlayedSet, Set, State, Transcript, UNITS_IN_A_SET};

/// A better set, and the ending of one that was cut short, are sought among so many of the heaviest plans.
const PLANS_TRIED: usize = 32;

#[derive(Clone, Debug)]
pub struct Review {
    pub transcript: Transcript,
    pub sets: Vec<ReviewedSet>,
    /// The challenger's share of a win before each set, and after the last.
    chances: Vec<f64>,
}

#[derive(Clone, Debug)]
pub struct ReviewedSet {
    /// `None` if no unit was read.
    pub monks: Option<Pair<Judged>>,
    /// The chance that each still had, if he conceded in this set.
    pub conceded: Pair<f64>,
    /// Of the mixtures that it was judged by.
    pub gap: f64,
}

/// One monk's set, against the other's best mixture.
#[derive(Clone, Debug)]
pub struct Judged {
    /// Only those that were read, if the rest are not known.
    pub orders: Vec<Order>,
    /// The share of a win that it gave away.
    pub cost: f64,
    /// The set itself, if none was found that does better.
    pub better: Orders,
    /// Unit by unit, for `orders` and for `better`.
    pub outlook: Vec<UnitOutlook>,
    pub better_outlook: Vec<UnitOutlook>,
}

/// How a monk's chance went from where it began to where it ended. The parts add up.
/// Skill is what the other's sets gave away, less what his own did; concession likewise; and luck is the rest.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Ledger {
    pub chance_before: f64,
    pub skill: f64,
    pub concession: f64,
    pub luck: f64,
    pub chance_after: f64,
}

impl Review {
    /// The master solves every set. `before_each` may stop him.
    pub fn new<Stop>(
        master: &Master,
        transcript: Transcript,
        mut before_each: impl FnMut() -> Result<(), Stop>,
    ) -> Result<Self, Stop> {
        let (mut sets, mut chances) = (Vec::new(), Vec::new());
        for set in &transcript.sets {
            before_each()?;
            let solution = master.advice(&set.before);
            let monks = (!set.units.is_empty()).then(|| Pair::from_fn(|monk| judge(master, &solution, set, monk)));
            let conceded = Pair::from_fn(|monk| given_up(master, &solution, set, monk));
            sets.push(ReviewedSet { monks, conceded, gap: solution.gap });
            chances.push(solution.value);
        }
        let end = transcript.end();
        chances.push(end.outcome.map_or_else(|| master.advice(&end).value, |it| it.share(Corner::Challenger)));
        Ok(Self { transcript, sets, chances })
    }

    /// A monk's share of a win after so many of the bout's sets.
    pub fn chance(&self, monk: Corner, sets: usize) -> f64 {
        share(monk, self.chances[sets])
    }

    /// Over some of the bout's sets, counted from 0.
    pub fn ledger(&self, monk: Corner, sets: std::ops::Range<usize>) -> Ledger {
        let (start, end) = (self.chance(monk, sets.start), self.chance(monk, sets.end));
        let gained = |given: fn(&ReviewedSet, Corner) -> f64| {
            self.sets[sets.clone()].iter().fold(0.0, |sum, set| sum + given(set, !monk) - given(set, monk))
        };
        let (skill, concession) = (gained(ReviewedSet::cost), gained(|set, monk| set.conceded[monk]));
        Ledger { chance_before: start, skill, concession, luck: end - start - skill - concession, chance_after: end }
    }

    /// The place of the set that cost a monk most, and that set. Of equals it is the first.
    pub fn costliest(&self, monk: Corner) -> Option<(usize, &Judged)> {
        let judged = self.sets.iter().enumerate().filter_map(|(place, set)| Some((place, &set.monks.as_ref()?[monk])));
        judged.rev().max_by(|a, b| a.1.cost.total_cmp(&b.1.cost))
    }
}

impl ReviewedSet {
    pub fn cost(&self, monk: Corner) -> f64 {
        self.monks.as_ref().map_or(0.0, |monks| monks[monk].cost)
    }
}

fn judge(master: &Master, solution: &Solution, set: &PlayedSet, monk: Corner) -> Judged {
    let (bout, game, theirs) = (master.bout(), master.game(&set.before, UNITS_IN_A_SET), &solution.mixtures[!monk]);
    let valued = |orders: Orders| {
        let own = Mixture::of([(orders, 1.0)]);
        (orders, share(monk, game.value_of(Pair::facing(monk, &own, theirs))))
    };
    let best = |a: (Orders, f64), b: (Orders, f64)| if b.1 > a.1 { b } else { a };
    let good_plans = solution.mixtures[monk].plans().iter().take(PLANS_TRIED).map(|plan| plan.0);

    let orders = known_orders(set, monk);
    let ending_as = |plan: Orders| std::array::from_fn(|unit| orders.get(unit).copied().unwrap_or(plan[unit]));
    let is_legal = |plan: &Orders| bout.check(&set.before, monk, &Set::of(*plan)).is_ok();
    let endings = good_plans.clone().filter(|_| orders.len() < UNITS_IN_A_SET).map(ending_as).filter(is_legal);
    let played = endings.map(valued).fold(valued(ending_as([Order::REST; UNITS_IN_A_SET])), best);
    let (better, _) = good_plans.map(valued).fold(played, best);
    Judged {
        cost: (share(monk, solution.value) - played.1).max(0.0),
        better,
        outlook: outlook(bout, &set.before, monk, &orders, theirs),
        better_outlook: outlook(bout, &set.before, monk, &better[..orders.len()], theirs),
        orders,
    }
}

/// An export writes rests for the units that were never read, so unread rests say nothing of what was meant.
fn known_orders(set: &PlayedSet, monk: Corner) -> Vec<Order> {
    let mut orders: Vec<_> = set.written[monk].intents().map(|intent| intent.order).collect();
    if orders.iter().skip(set.units.len()).all(|&order| order == Order::REST) {
        orders.truncate(set.units.len());
    }
    orders
}

/// The chance that a monk would have had, had he fought on and not conceded in this set.
fn given_up(master: &Master, solution: &Solution, set: &PlayedSet, monk: Corner) -> f64 {
    if !set.after.outcome.is_some_and(|it| it.by == By::Concession && it.winner == Some(!monk)) {
        return 0.0;
    }
    let state = match set.units.last() {
        None => return share(monk, solution.value),
        Some(unit) if unit.before.units == set.after.units => landed(master.bout(), unit.before, unit.after_changes),
        Some(_) => State { outcome: None, ..set.after },
    };
    state.outcome.map_or_else(|| master.prospects(&State { units: 0, ..state }, monk), |it| it.share(monk))
}

/// After a unit's blows, with nobody conceding and no return blow.
fn landed(bout: &Bout, mut state: State, orders: Pair<Order>) -> State {
    let exchange = Exchange::read(&bout.book, state.stance, orders);
    let mut intents = orders.map(|order| Intent { return_blow: false, ..order.into() });
    let Ok(()) = bout.land(&mut state, &exchange, &mut intents, &mut Seeded::new(0), &mut Silent);
    State { stance: exchange.next, ..state }
}

//! A fast path for two sides who only trade blows, at random enemies.
//!
//! Once it is known who stands as a round begins, neither side's wounds depend on the other's. So the
//! chances form a table, with a row for each way that one side can be wounded and a column for each way
//! that the other can, and a round works on the rows and then on the columns. No move is ever stored
//! for a whole state. The damage of a blow still comes from running the referee's step.

mod wounds;

use wounds::{Blows, Groups, Muster, Wounds};

use super::{Budget, TooLarge};
use crate::odds::outcomes::Outcomes;
use crate::odds::{Method, Odds};
use crate::{Encounter, Ending, Features, Fight};

/// None of these changes more than the damage of a blow.
const SUPPORTED: Features = Features::WARDS.and(Features::CRITICALS);
/// A table with less than this in it is dropped.
const NEGLIGIBLE: f64 = 1e-17;
/// The work stops once less than this is still fighting.
const FINISHED: f64 = 1e-13;
/// Few fights are all over in less, so this many must be affordable before any work is done.
const LIKELY_ROUNDS: f64 = 40.0;
/// The chances of a row lie side by side, so this many cost about as much as one in a chain.
const AT_ONCE: usize = 4;

/// The chances while so many of each group stand: a row for each of the first side's states.
type Layer = Vec<f64>;

/// A fight that has been measured, and found to fit.
pub(super) struct Plan<'e> {
    encounter: &'e Encounter,
    groups: [Groups; 2],
    /// Those that each side suffers.
    blows: [Blows; 2],
    states: usize,
    work: usize,
}

impl<'e> Plan<'e> {
    /// `None` if the fight is of another kind, or too large. Its size is reckoned, and not explored.
    pub fn of(fight: &Fight<'e>, budget: Budget) -> Option<Self> {
        let encounter = fight.encounter();
        let fits = fight.features().are_among(SUPPORTED) && fight.is_free_for_all() && fight.ending().is_none();
        if !fits || encounter.sides.len() != 2 || !encounter.ids().all(|who| fight[who].is_standing()) {
            return None;
        }
        let mut outcomes = Outcomes::within(budget);
        let groups = [Groups::of(fight, 0, &mut outcomes).ok()?, Groups::of(fight, 1, &mut outcomes).ok()?];
        let states = groups.each_ref().map(Groups::states);
        // A side's own states are listed one by one, and so cost far more than a place in a table.
        if states[0] * states[1] > (2 * budget.states) as f64 || states[0] + states[1] > (budget.states / 10) as f64 {
            return None;
        }
        let mut blows = |side: usize| groups[side].blows_from(&groups[1 - side], fight, &mut outcomes).ok();
        let blows = [blows(0)?, blows(1)?];
        let [(kept, made), (also_kept, also_made)] =
            [0, 1].map(|side| groups[side].moves(&groups[1 - side], &blows[side]));
        let (a_round, work) = (made * states[1] + also_made * states[0], AT_ONCE * budget.arithmetic());
        let rounds = LIKELY_ROUNDS.min(encounter.max_rounds.into());
        let fits = kept + also_kept <= (budget.moves / 4) as f64 && a_round * rounds <= work as f64;
        fits.then(|| Self { encounter, groups, blows, states: (states[0] * states[1]) as usize, work })
    }

    /// A fight that fits can still go on too long.
    pub fn odds(&self) -> Result<Odds, TooLarge> {
        let sides = [0, 1].map(|side| Wounds::of(&self.groups[side], &self.blows[side]));
        let (mut chances, mut ended) = (Chances::new(&sides, self.work), sides.each_ref().map(Wounds::blank));
        let mut odds = Odds::blank(self.encounter, Method::Chain { states: self.states });
        for round in 1..=self.encounter.max_rounds {
            chances.round()?;
            let count = |standing: [bool; 2], chance| {
                let ending = match standing {
                    [true, true] => Ending::Stopped,
                    [false, false] => Ending::AllFell,
                    [_, second] => Ending::Won(self.groups[usize::from(second)].side),
                };
                *odds.ending_mut(ending) += chance;
                odds.count_rounds(round, chance);
            };
            if chances.retire(round == self.encounter.max_rounds, count, &mut ended) < FINISHED {
                break;
            }
        }
        (0..2).for_each(|side| sides[side].tell(&self.groups[side], &ended[side], &mut odds));
        Ok(odds.capped())
    }
}

/// The chance of every state of the fight.
struct Chances<'a> {
    sides: &'a [Wounds; 2],
    /// One for each pair of musters, or an empty one if it has no chance.
    tables: Vec<Layer>,
    work: usize,
}

impl<'a> Chances<'a> {
    fn new(sides: &'a [Wounds; 2], work: usize) -> Self {
        let mut tables = vec![Layer::new(); sides[0].musters.len() * sides[1].musters.len()];
        let start = sides[0].start.iter().flat_map(|first| sides[1].start.iter().map(move |second| first * second));
        // The last muster of each side is the full one.
        tables.last_mut().into_iter().for_each(|table| table.extend(start.clone()));
        Self { sides, tables, work }
    }

    fn musters(&self, place: usize) -> [&'a Muster; 2] {
        let across = self.sides[1].musters.len();
        [&self.sides[0].musters[place / across], &self.sides[1].musters[place % across]]
    }

    /// The smaller musters go first, so that those who fall into them do not fight twice.
    fn round(&mut self) -> Result<(), TooLarge> {
        let mut spare = Layer::new();
        for place in 0..self.tables.len() {
            let (mut table, [first, second]) = (std::mem::take(&mut self.tables[place]), self.musters(place));
            if table.iter().sum::<f64>() < NEGLIGIBLE {
                continue;
            }
            let mut work = first.suffer(second, &mut table, &mut spare);
            transpose(&table, second.len(), &mut spare);
            work += second.suffer(first, &mut spare, &mut table);
            self.work = self.work.checked_sub(work + 2 * AT_ONCE * table.len()).ok_or(TooLarge)?;
            self.count_the_fallen([first, second], &spare);
        }
        Ok(())
    }

    /// `turned` has a row for each of the second side's states.
    fn count_the_fallen(&mut self, [first, second]: [&Muster; 2], turned: &[f64]) {
        let [firsts, seconds] = self.sides.each_ref().map(|side| &side.musters);
        for (row, &(second_muster, column)) in turned.chunks_exact(first.len()).zip(&second.settled) {
            let width = seconds[second_muster].len();
            for (&chance, &(first_muster, state)) in row.iter().zip(&first.settled).filter(|it| *it.0 > 0.0) {
                let table = &mut self.tables[first_muster * seconds.len() + second_muster];
                if table.is_empty() {
                    table.resize(firsts[first_muster].len() * width, 0.0);
                }
                table[state * width + column] += chance;
            }
        }
    }

    /// Takes out the fights that are over, or all of them. `count` is told whether each side has anyone
    /// standing, and `ended` gathers each side's states. Returns the chance that is still fighting.
    fn retire(&mut self, all: bool, mut count: impl FnMut([bool; 2], f64), ended: &mut [Vec<Vec<f64>>; 2]) -> f64 {
        let (mut fighting, across) = (0.0, self.sides[1].musters.len());
        for place in 0..self.tables.len() {
            let (musters, chance) = ([place / across, place % across], self.tables[place].iter().sum());
            if !all && !musters.contains(&0) {
                fighting += chance;
                continue;
            }
            count(musters.map(|muster| muster > 0), chance);
            let width = self.musters(place)[1].len();
            for (cell, chance) in std::mem::take(&mut self.tables[place]).into_iter().enumerate() {
                ended[0][musters[0]][cell / width] += chance;
                ended[1][musters[1]][cell % width] += chance;
            }
        }
        fighting
    }
}

fn transpose(table: &[f64], width: usize, turned: &mut Layer) {
    turned.clear();
    for column in 0..width {
        turned.extend(table[column..].iter().step_by(width));
    }
}

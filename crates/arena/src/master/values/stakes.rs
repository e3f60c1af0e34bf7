//! What one set is played for: the challenger's share of a win afterwards, and perhaps a little for being ahead.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::playout::Fact;
use super::repertoire::{Repertoire, Start};
use super::{Outlook, small_game};
use crate::master::exchanges::Exchanges;
use crate::master::set_game::Weighted;
use crate::{Bout, Corner, Pair, State};

/// Differences under this share of a win are not worth magnifying.
const LEAST_SPREAD: f64 = 1e-5;
/// In a guess, this much weight is shared among all of a start's mixtures, whether they seem to suit or not.
const EVEN_WEIGHT: f32 = 0.3;

#[derive(Clone, Debug)]
pub(in crate::master) struct Stakes<'b> {
    pub bout: &'b Bout,
    table: Arc<Exchanges>,
    /// With none, every position is worth ½.
    outlook: Option<Arc<Outlook>>,
    /// The worth of going from the greatest deficit to the greatest lead.
    lead: f64,
}

impl<'b> Stakes<'b> {
    /// Enough to choose between sets of equal value, as in a lost bout or a certain draw.
    pub const TIE_BREAK: f64 = 0.01;

    pub fn new(bout: &'b Bout, outlook: Arc<Outlook>) -> Self {
        Self { bout, table: Exchanges::of(bout.book), outlook: Some(outlook), lead: 0.0 }
    }

    pub(super) fn of_a_lead_alone(bout: &'b Bout) -> Self {
        Self { bout, table: Exchanges::of(bout.book), outlook: None, lead: 10.0 }
    }

    pub fn with_lead(self, lead: f64) -> Self {
        Self { lead, ..self }
    }

    /// For each of the table's stances, with both monks alive.
    pub fn by_stance(&self, dpt: Pair<i32>) -> Vec<f64> {
        let (bout, lead) = (self.bout, self.lead * lead(self.bout, dpt) / 2.0);
        let mut values = self.outlook.as_ref().map_or_else(Vec::new, |outlook| outlook.values(bout, dpt));
        values.resize(self.table.stances.len(), 0.5);
        values.iter_mut().for_each(|value| *value += lead);
        values
    }

    pub fn of_death(&self, share: f64) -> f64 {
        share + self.lead * (share - 0.5)
    }

    /// The same, after the challenger and the incumbent have taken so many normal blows.
    fn after_blows(&self, state: &State, taken: [u8; 2]) -> Vec<f64> {
        let damage = |monk: Corner| self.bout.monks[!monk].damage(taken[monk as usize], state.half_strength[!monk]);
        let dpt = Pair::from_fn(|monk| state.dpt[monk] - damage(monk));
        match Corner::BOTH.map(|monk| f64::from(dpt[monk] > 0)) {
            [1.0, 1.0] => self.by_stance(dpt),
            [own, other] => vec![self.of_death(0.5 + (own - other) / 2.0); self.table.stances.len()],
        }
    }

    /// The mean and standard deviation of the value over a rough spread of blows.
    pub fn centre_and_spread(&self, state: &State) -> (f64, f64) {
        const BLOWS: [f64; 5] = [0.35, 0.3, 0.2, 0.1, 0.05];
        let blows = || (0..).zip(BLOWS);
        let ends = blows().flat_map(|own| blows().map(move |other| ([own.0, other.0], own.1 * other.1)));
        let ends: Vec<_> = ends.map(|(taken, chance)| (self.after_blows(state, taken)[0], chance)).collect();
        let centre: f64 = ends.iter().map(|(value, chance)| value * chance).sum();
        let variance: f64 = ends.iter().map(|(value, chance)| (value - centre).powi(2) * chance).sum();
        (centre, variance.sqrt().max(LEAST_SPREAD))
    }

    /// The repertoire's plans for a set from this state, weighted as they seem to suit it, heaviest first.
    pub fn guesses(&self, state: &State) -> Pair<Weighted> {
        let Some(Outlook { repertoire, refuges, .. }) = self.outlook.as_deref() else { return Pair::default() };
        let (start, refuges) =
            (&repertoire.starts[start_of(&self.table, state)], refuges[start_of(&self.table, state)]);
        let (_, shares) = small_game::solve(&self.meetings(repertoire, start, state), start.mixtures.incumbent.len());
        Pair::from_fn(|monk| {
            let (mixtures, mut sums) = (&start.mixtures[monk], BTreeMap::new());
            for (plans, share) in mixtures.iter().zip(shares[monk]) {
                let share = share + EVEN_WEIGHT / mixtures.len() as f32;
                plans.iter().for_each(|&(plan, weight)| *sums.entry(plan).or_insert(0.0) += share * weight);
            }
            sums.extend(refuges[monk].map(|plan| (plan, 0.1)));
            let mut plans = Vec::from_iter(sums);
            plans.sort_by(|a, b| b.1.total_cmp(&a.1));
            plans
        })
    }

    /// The value of each meeting of a start's mixtures.
    fn meetings(&self, repertoire: &Repertoire, start: &Start, state: &State) -> Vec<f32> {
        let (centre, spread) = self.centre_and_spread(state);
        let (mut cells, mut known) = (vec![0.0; start.meetings.len()], BTreeMap::new());
        for (place, fact) in repertoire.facts.iter().enumerate() {
            if let Fact::Ends { taken, stance } = *fact {
                let value = known.entry(taken).or_insert_with(|| self.after_blows(state, taken))[usize::from(stance)];
                let (worth, chances) =
                    ((value - centre) / spread, &repertoire.chances_of(place)[start.meetings.clone()]);
                cells.iter_mut().zip(chances).for_each(|(cell, chance)| *cell += worth as f32 * chance);
            }
        }
        cells
    }
}

/// A state's place among a repertoire's starts.
pub(in crate::master) fn start_of(table: &Exchanges, state: &State) -> usize {
    match table.place_of_stance(state.stance) {
        0 if state.sets == 0 => table.stances.len(),
        stance => stance.into(),
    }
}

/// From −1 to 1, by how many of the other's blows each monk could still take.
fn lead(bout: &Bout, dpt: Pair<i32>) -> f64 {
    let blow = |monk: Corner| bout.monks[monk].damage(1, bout.is_weakened_at(monk, dpt[monk])).max(1);
    let [own, other] = Corner::BOTH.map(|monk| f64::from(dpt[monk]) / f64::from(blow(!monk)));
    (own - other) / (own + other)
}

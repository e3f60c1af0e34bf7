//! The value of every position that two monks can come to.
//!
//! DPT never rises, so a position needs only lower ones, and itself after a set without blood.

use std::sync::Arc;

use rayon::prelude::*;

use super::playout::{Fact, USUAL_GRAB};
use super::refuge::refuges;
use super::repertoire::Repertoire;
use super::small_game;
use super::track::Track;
use crate::master::exchanges::Exchanges;
use crate::master::set_game::Plan;
use crate::{Bout, Corner, Pair, Stance, State, UNITS_IN_A_SET};

/// A turn limit is met in stages, each a pass over the grid. They may have so many positions in all.
const MOST_POSITIONS: usize = 4000;
/// Bloodless sets are followed until the values move less than this, or so many times.
const SETTLED: f32 = 5e-4;
const MOST_BLOODLESS_SETS: usize = 24;
/// A hold gained in mid-set is counted as this much of one gained at its end.
const GRAB_LASTS: f32 = 0.6;

#[derive(Debug)]
pub(in crate::master) struct Outlook {
    pub(super) repertoire: Arc<Repertoire>,
    tracks: Pair<Track>,
    /// The challenger's share of a win: by his place, by the incumbent's, and by start.
    values: Vec<f32>,
    /// The stance in which each monk has just grabbed the other.
    holds: Pair<usize>,
    /// For each start, the set with which each monk can run away, if any.
    pub(in crate::master) refuges: Vec<Pair<Option<Plan>>>,
}

impl Outlook {
    /// All that the outlook from a state depends on: the DPT at its top, and the sets left if the limit is in sight.
    pub fn key(bout: &Bout, state: &State) -> (Pair<i32>, Option<u32>) {
        let full = bout.start().dpt;
        let from = if Track::coarseness(bout, full) > 1.0 { state.dpt.map(|dpt| dpt.max(1)) } else { full };
        // Good play lands about three half blows in two sets, so this leaves a wide margin.
        let [own, other] = Corner::BOTH.map(|monk| (from[monk] * 2 / bout.monks[!monk].dpg().max(1)).unsigned_abs());
        let left = bout.max_sets().saturating_sub(state.sets);
        (from, Some(left).filter(|&left| left < 6 + own.min(other) * 4 / 5))
    }

    pub fn new(bout: &Bout, repertoire: Arc<Repertoire>, from: Pair<i32>, sets_left: Option<u32>) -> Self {
        let (tracks, table) = (Track::pair(bout, from), Exchanges::of(bout.book));
        let holds = Pair::from_fn(|monk| usize::from(table.place_of_stance(Stance::default().held_by(monk))));
        let stopped = |own: usize, other: usize| match (own, other) {
            (0, 1..) => 0.0,
            (1.., 0) => 1.0,
            _ => 0.5,
        };
        let places = (0..=tracks.challenger.top).flat_map(|own| (0..=tracks.incumbent.top).map(move |it| (own, it)));
        let values = places.flat_map(|(own, other)| vec![stopped(own, other); repertoire.starts.len()]).collect();
        let safe = refuges(bout, &table);
        let both = |(&challenger, &mirrored)| Pair { challenger, incumbent: safe[usize::from(mirrored)] };
        let mut refuges: Vec<_> = safe.iter().zip(&table.mirrored_stances).map(both).collect();
        refuges.resize(repertoire.starts.len(), Pair::default());
        let mut outlook = Self { repertoire, tracks, values, holds, refuges };
        let Some(sets) = sets_left else {
            outlook.add_stage(0.0);
            return outlook;
        };
        // With fewer stages than sets, each set has only a chance of ending its stage.
        let sets = f64::from(sets) / outlook.tracks.challenger.coarseness;
        let most = (MOST_POSITIONS / (outlook.tracks.challenger.top * outlook.tracks.incumbent.top)).clamp(2, 10);
        let stages = (sets.ceil() as usize).min(most);
        (0..stages).for_each(|_| outlook.add_stage((stages as f64 / sets).min(1.0) as f32));
        outlook
    }

    /// The challenger's share of a win from each start, with both monks alive.
    pub fn values(&self, bout: &Bout, dpt: Pair<i32>) -> Vec<f64> {
        let places = Pair::from_fn(|monk| self.tracks[monk].places(dpt[monk], bout.is_weakened_at(monk, dpt[monk])));
        let mut values = vec![0.0; self.repertoire.starts.len()];
        for (challenger, own) in places.challenger.into_iter().filter(|it| it.1 > 0.0) {
            for (incumbent, other) in places.incumbent.into_iter().filter(|it| it.1 > 0.0) {
                let known = &self.values[self.index(Pair { challenger, incumbent })..];
                values.iter_mut().zip(known).for_each(|(sum, &value)| *sum += own * other * f64::from(value));
            }
        }
        values
    }

    fn index(&self, places: Pair<usize>) -> usize {
        (places.challenger * (self.tracks.incumbent.top + 1) + places.incumbent) * self.repertoire.starts.len()
    }

    /// Puts a stage before those worked out so far. Each set has this chance of being its last.
    fn add_stage(&mut self, ends: f32) {
        // What a set's end is worth: a blend of this stage, where it is known, and the next.
        let mut afterwards = self.values.clone();
        let tops = self.tracks.as_ref().map(|track| track.top);
        // Positions with the same sum of places do not depend on each other, so they are solved in parallel.
        for sum in 2..=tops.challenger + tops.incumbent {
            let diagonal = sum.saturating_sub(tops.incumbent).max(1)..sum.min(tops.challenger + 1);
            let solve = |challenger| {
                let places = Pair { challenger, incumbent: sum - challenger };
                (self.index(places), self.solve(places, &afterwards, ends))
            };
            for (index, values) in diagonal.into_par_iter().map(solve).collect::<Vec<_>>() {
                for (index, value) in (index..).zip(values) {
                    afterwards[index] = blend(value, self.values[index], ends);
                    self.values[index] = value;
                }
            }
        }
    }

    /// The values of one position, from each start.
    fn solve(&self, places: Pair<usize>, afterwards: &[f32], ends: f32) -> Vec<f32> {
        let Repertoire { starts, facts, meetings, .. } = &*self.repertoire;
        let add = |cells: &mut [f32], fact: usize, worth: f32| {
            cells.iter_mut().zip(self.repertoire.chances_of(fact)).for_each(|(cell, chance)| *cell += worth * chance);
        };
        let blows = Pair::from_fn(|monk| self.tracks[!monk].blow(places[!monk]));
        let fatal = Corner::BOTH.map(|monk| places[monk].div_ceil(blows[monk]));
        let (mut bloody, mut circular) = (vec![0.0; *meetings], Vec::new());
        for (place, &fact) in facts.iter().enumerate() {
            match fact {
                Fact::Ends { taken: [0, 0], .. } | Fact::MayGrab { .. } => circular.push((place, fact)),
                Fact::Ends { taken, stance } => {
                    let lost = |monk: Corner| usize::from(taken[monk as usize]) * blows[monk];
                    let left = Pair::from_fn(|monk| places[monk].saturating_sub(lost(monk)));
                    add(&mut bloody, place, afterwards[self.index(left) + usize::from(stance)]);
                }
                // `Fact::Ends` scored this as a double death, worth ½. Correct that to a win for whoever falls last.
                Fact::FallsFirst { taken, monk } if taken.map(usize::from) == fatal => {
                    add(&mut bloody, place, f32::from(monk) - 0.5);
                }
                Fact::FallsFirst { .. } => {}
            }
        }
        // Starting from ½ gives ½ to a position from which no blood need ever be drawn.
        let (later, mut values) = (&afterwards[self.index(places)..], vec![0.5; starts.len()]);
        for _ in 0..MOST_BLOODLESS_SETS {
            let (mut cells, worth) = (bloody.clone(), |stance: usize| blend(values[stance], later[stance], ends));
            for &(place, fact) in &circular {
                match fact {
                    Fact::MayGrab { monk } => {
                        let monk = Corner::BOTH[usize::from(monk)];
                        let more = (self.tracks[monk].grab[places[monk]] - USUAL_GRAB) * UNITS_IN_A_SET as f32;
                        add(&mut cells, place, more * (worth(self.holds[monk]) - worth(0)) * GRAB_LASTS);
                    }
                    Fact::Ends { stance, .. } => add(&mut cells, place, worth(stance.into())),
                    Fact::FallsFirst { .. } => {}
                }
            }
            let mut moved = 0f32;
            for ((value, start), refuges) in values.iter_mut().zip(starts).zip(&self.refuges) {
                let solved = match &cells[start.meetings.clone()] {
                    [only] => *only,
                    cells => small_game::solve(cells, start.mixtures.incumbent.len()).0,
                };
                let least = refuges.map(|refuge| if refuge.is_some() { 0.5 } else { 0.0 });
                let solved = solved.clamp(least.challenger, 1.0 - least.incumbent);
                moved = moved.max((solved - std::mem::replace(value, solved)).abs());
            }
            if moved < SETTLED || ends >= 1.0 {
                break;
            }
        }
        values
    }
}

fn blend(now: f32, later: f32, ends: f32) -> f32 {
    now + ends * (later - now)
}

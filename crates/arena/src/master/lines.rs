//! One plan played against many at once. Nearly all of the solver's time is spent here.
//!
//! Every line is taken through a unit before any goes on, with no branch that depends on the orders.

use std::ops::Range;
use std::sync::Arc;

use super::exchanges::{Exchanges, Transition, swapped};
use super::set_game::Plan;
use super::wounds::{Health, Wounds};
use crate::{Corner, Pair};

/// A set as one monk sees it, with that monk in the challenger's corner.
#[derive(Debug)]
pub(super) struct OneSided {
    pub table: Arc<Exchanges>,
    pub stance: u8,
    pub units: Range<usize>,
    /// The greatest of the payoffs.
    pub most: f32,
    /// By health, and then by pattern of blows.
    wounds: Vec<Health>,
    /// By health: the chance that a monk fails at all of no, one or two tries to grab.
    grabs_fail: Vec<Pair<[f32; 4]>>,
    /// What the set's end is worth to the monk, by health and then by stance.
    payoffs: Vec<f32>,
}

impl OneSided {
    /// `stance` and `payoffs` are the challenger's, and what one monk gains the other loses.
    pub fn new(
        monk: Corner,
        table: &Arc<Exchanges>,
        stance: u8,
        units: Range<usize>,
        wounds: &Wounds,
        payoffs: &[f32],
    ) -> Self {
        let fails = (0..wounds.states.len())
            .map(|health| wounds.grab_fails(health as Health).map(|it| [0, 1, 2, 3].map(|n| it.powi(n) as f32)));
        let table = Arc::clone(table);
        match monk {
            Corner::Challenger => Self {
                wounds: wounds.table(&(0..table.blows.len() as u8).collect::<Vec<_>>()),
                grabs_fail: fails.collect(),
                payoffs: payoffs.to_vec(),
                most: payoffs.iter().copied().fold(f32::MIN, f32::max),
                stance,
                units,
                table,
            },
            Corner::Incumbent => Self {
                wounds: wounds.table(&table.mirrored_blows),
                grabs_fail: fails.map(swapped).collect(),
                most: -payoffs.iter().copied().fold(f32::MAX, f32::min),
                payoffs: (payoffs.chunks(table.stances.len()))
                    .flat_map(|row| table.mirrored_stances.iter().map(|&stance| -row[usize::from(stance)]))
                    .collect(),
                stance: table.mirrored_stances[usize::from(stance)],
                units,
                table,
            },
        }
    }

    /// A line for each opposing plan, with its place as its slot.
    pub fn open(&self, against: impl IntoIterator<Item = (Plan, f32)>) -> Vec<Line> {
        let line = |(slot, (theirs, weight))| Line { theirs, stance: self.stance, health: 0, weight, slot };
        (0..).zip(against).map(line).collect()
    }

    #[inline(always)]
    pub fn wounded(&self, health: Health, blows: u8) -> Health {
        self.wounds[usize::from(health) * self.table.blows.len() + usize::from(blows)]
    }

    #[inline(always)]
    pub fn payoff_of(&self, health: Health, stance: u8) -> f32 {
        self.payoffs[usize::from(health) * self.table.stances.len() + usize::from(stance)]
    }
}

/// One way that the units so far can have gone against one opposing plan.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub theirs: Plan,
    stance: u8,
    health: Health,
    pub weight: f32,
    /// The sum that it counts towards.
    slot: u32,
}

/// Plays lines, in buffers that it keeps.
#[derive(Debug)]
pub(super) struct Player<'a> {
    view: &'a OneSided,
    lines: Vec<Line>,
    grabbing: Vec<(u32, Pair<u8>)>,
    /// For each of the table's cases, its first slot if it has been met.
    first_slots: Vec<u32>,
    /// Lines taken through a unit so far.
    pub work: u64,
}

impl<'a> Player<'a> {
    const NOT_MET: u32 = u32::MAX;

    pub fn new(view: &'a OneSided) -> Self {
        Self { view, lines: Vec::new(), grabbing: Vec::new(), first_slots: Vec::new(), work: 0 }
    }

    /// The plan's weighted payoff in each of these opening lines.
    pub fn payoffs(&mut self, plan: Plan, lines: &[Line]) -> Vec<f32> {
        let mut played = std::mem::take(&mut self.lines);
        played.clear();
        played.extend_from_slice(lines);
        self.finish(played, plan, self.view.units.start, lines.len())
    }

    pub fn score(&mut self, plan: Plan, lines: &[Line]) -> f32 {
        self.payoffs(plan, lines).iter().sum()
    }

    /// The plan's score with each of the book's orders in the unit that these lines have come to.
    pub fn scores_of_orders(&mut self, plan: Plan, unit: usize, lines: &[Line]) -> Vec<f32> {
        let table = &*self.view.table;
        self.first_slots.resize(table.cases(), Self::NOT_MET);
        let (mut branches, mut cases, mut steps) = (std::mem::take(&mut self.lines), Vec::new(), Vec::new());
        branches.clear();
        for line in lines {
            let case = table.case(line.stance, line.theirs.0[unit]);
            let options = table.options_in(case);
            if self.first_slots[case] == Self::NOT_MET {
                self.first_slots[case] = steps.len() as u32;
                steps.extend_from_slice(&table.options[options.start as usize..options.end as usize]);
                cases.push(case);
            }
            let first = self.first_slots[case];
            branches.extend((first..first + options.len() as u32).map(|slot| Line { slot, ..*line }));
        }
        self.land(&mut branches, |line| steps[line.slot as usize]);
        let (sums, mut scores) = (self.finish(branches, plan, unit + 1, steps.len()), vec![0.0; table.orders.len()]);
        for case in cases {
            let sums = &sums[std::mem::replace(&mut self.first_slots[case], Self::NOT_MET) as usize..];
            for (score, &option) in scores.iter_mut().zip(table.option_of_each_order(case)) {
                *score += sums[usize::from(option)];
            }
        }
        scores
    }

    pub fn play_unit(&mut self, lines: &mut Vec<Line>, plan: Plan, unit: usize) {
        let table = &*self.view.table;
        let (steps, orders) = (table.steps_of(plan.0[unit]), table.orders.len());
        self.land(lines, |line| steps[usize::from(line.stance) * orders + usize::from(line.theirs.0[unit])]);
    }

    /// Plays the units that are left, and sums the payoffs slot by slot.
    fn finish(&mut self, mut lines: Vec<Line>, plan: Plan, from: usize, slots: usize) -> Vec<f32> {
        (from..self.view.units.end).for_each(|unit| self.play_unit(&mut lines, plan, unit));
        let mut sums = vec![0.0; slots];
        for line in &lines {
            sums[line.slot as usize] += line.weight * self.view.payoff_of(line.health, line.stance);
        }
        self.work += lines.len() as u64;
        self.lines = lines;
        sums
    }

    /// Moves each line on by its step, and adds a line for each hold that may come of it.
    #[inline(always)]
    fn land(&mut self, lines: &mut Vec<Line>, step_of: impl Fn(&Line) -> Transition) {
        let OneSided { table, wounds, grabs_fail, .. } = self.view;
        if self.grabbing.len() < lines.len() {
            self.grabbing.resize(lines.len(), Default::default());
        }
        let (wounds, grabbing, patterns, mut count) = (&wounds[..], &mut self.grabbing[..], table.blows.len(), 0);
        for (place, line) in (0..).zip(lines.iter_mut()) {
            let step = step_of(line);
            line.stance = step.stance;
            line.health = wounds[usize::from(line.health) * patterns + usize::from(step.blows)];
            // Always write, and advance only on a grab: that is quicker than an unpredictable branch.
            grabbing[count] = (place, step.grabs);
            count += usize::from(step.grabs.challenger | step.grabs.incumbent != 0);
        }
        self.work += (lines.len() + 2 * count) as u64;
        for &(place, tries) in &grabbing[..count] {
            let line = lines[place as usize];
            let fails = Pair::from_fn(|monk| grabs_fail[usize::from(line.health)][monk][usize::from(tries[monk] & 3)]);
            let mut hold = |monk: Corner| {
                let weight = line.weight * (1.0 - fails[monk]) * fails[!monk];
                if weight > 0.0 {
                    lines[place as usize].weight -= weight;
                    lines.push(Line { weight, stance: table.after_grab[usize::from(line.stance)][monk], ..line });
                }
            };
            hold(if tries.challenger > 0 { Corner::Challenger } else { Corner::Incumbent });
            if tries.challenger.min(tries.incumbent) > 0 {
                hold(Corner::Incumbent);
            }
        }
    }
}

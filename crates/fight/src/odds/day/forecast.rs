//! Many days, counted. More can be added at any time, and the figures do not depend on how.

use std::ops::Range;

use affray_dice::{Chance, Seeded, Silent};

use super::march::March;
use super::{Day, DayGoal, PARTY, Passage};
use crate::odds::Progress;
use crate::odds::batches::{self, Times};
use crate::{Carried, Class, Ending, Fight, Id, Outcome, Plight};

#[derive(Clone, Debug)]
pub struct Forecast {
    pub day: Day,
    pub goals: Vec<DayGoal>,
    pub seed: u64,
    trials: u64,
    /// Whether each stage is also played by a fresh party.
    plays_fresh: bool,
    counted: DayCounts,
}

#[derive(Clone, Copy, Debug)]
pub struct StageFigures {
    pub reached: Chance,
    pub fought: Chance,
    /// By the way round.
    pub avoided: Chance,
    /// Of reaching it and winning it, or not having to.
    pub won: Chance,
    /// Of losing it.
    pub ends_here: Chance,
    /// Of coming as far as this, and giving up.
    pub turned_back: Chance,
    pub won_if_reached: Option<Chance>,
    /// By a party that has had no other fight.
    pub won_fresh: Chance,
    /// That the day costs a character's life here.
    pub character_dies: Chance,
    /// The share of its full hit points that the party arrives with.
    pub hp_on_arrival: Option<f64>,
    pub mean_rounds: Option<f64>,
    /// Of a day that ends here.
    pub seed: Option<u64>,
}

/// How the day leaves one of the party.
#[derive(Clone, Debug)]
pub struct MemberFigures {
    pub falls: Chance,
    pub dies: Chance,
    pub petrified: Chance,
    /// Tied or helpless, in a stage that was lost.
    pub captured: Chance,
    pub drained: Chance,
    /// By stage.
    pub falls_at: Vec<f64>,
}

#[derive(Clone, Copy, Debug, Default)]
struct StageCounts {
    won: u64,
    lost: Times,
    fought: u64,
    avoided: u64,
    turned_back: u64,
    won_fresh: u64,
    deadly: u64,
    hp: u64,
    full_hp: u64,
    rounds: u64,
}

#[derive(Clone, Debug)]
struct MemberCounts {
    plights: [u64; Plight::COUNT],
    dies: u64,
    drained: u64,
    falls_at: Vec<u64>,
}

#[derive(Clone, Debug)]
struct DayCounts {
    stages: Vec<StageCounts>,
    members: Vec<MemberCounts>,
    goals: Vec<Times>,
    completed: Times,
    turned_back: Times,
    defeated: Times,
    deadly: Times,
}

impl DayCounts {
    fn blank(day: &Day, goals: usize) -> Self {
        let member =
            MemberCounts { plights: [0; Plight::COUNT], dies: 0, drained: 0, falls_at: vec![0; day.stages.len()] };
        Self {
            stages: vec![StageCounts::default(); day.stages.len()],
            members: vec![member; day.party],
            goals: vec![Times::default(); goals],
            completed: Times::default(),
            turned_back: Times::default(),
            defeated: Times::default(),
            deadly: Times::default(),
        }
    }

    fn plus(mut self, other: Self) -> Self {
        for (into, from) in self.stages.iter_mut().zip(other.stages) {
            into.won += from.won;
            into.lost.add(from.lost);
            into.fought += from.fought;
            into.avoided += from.avoided;
            into.turned_back += from.turned_back;
            into.won_fresh += from.won_fresh;
            into.deadly += from.deadly;
            into.hp += from.hp;
            into.full_hp += from.full_hp;
            into.rounds += from.rounds;
        }
        for (into, from) in self.members.iter_mut().zip(other.members) {
            let counts = into.plights.iter_mut().zip(from.plights).chain(into.falls_at.iter_mut().zip(from.falls_at));
            counts.for_each(|(into, from)| *into += from);
            into.dies += from.dies;
            into.drained += from.drained;
        }
        self.goals.iter_mut().zip(other.goals).for_each(|(into, from)| into.add(from));
        self.completed.add(other.completed);
        self.turned_back.add(other.turned_back);
        self.defeated.add(other.defeated);
        self.deadly.add(other.deadly);
        self
    }
}

/// What one thread works in.
struct Space<'d> {
    march: March<'d>,
    /// The party as it came to the stage in hand.
    arriving: Vec<Carried>,
    /// How many of each goal's ways have held so far.
    held: Vec<usize>,
}

impl Forecast {
    /// With no day played yet.
    pub fn new(day: &Day, goals: &[DayGoal], seed: u64) -> Self {
        Self {
            day: day.clone(),
            goals: goals.to_vec(),
            seed,
            trials: 0,
            plays_fresh: true,
            counted: DayCounts::blank(day, goals.len()),
        }
    }

    /// How often, in these days, the goal or else the day is achieved, and how often a character dies.
    pub(super) fn tally(
        day: &Day,
        goal: Option<&DayGoal>,
        seed: u64,
        days: Range<u64>,
        progress: &dyn Progress,
    ) -> [u64; 2] {
        let forecast = Self { plays_fresh: false, ..Self::new(day, &Vec::from_iter(goal.cloned()), seed) };
        let counted = forecast.count(days, progress);
        [counted.goals.first().unwrap_or(&counted.completed).count, counted.deadly.count]
    }

    /// Plays so many more days, on the current rayon pool.
    pub fn play(&mut self, trials: u64, progress: &dyn Progress) {
        progress.expect(self.trials + trials);
        self.counted = self.count(self.trials..self.trials + trials, progress).plus(self.counted.clone());
        self.trials += trials;
    }

    fn count(&self, days: Range<u64>, progress: &dyn Progress) -> DayCounts {
        let blank = DayCounts::blank(&self.day, self.goals.len());
        let encounters = self.day.with_foresight();
        let space = || Space {
            march: March::new(&self.day, &encounters),
            arriving: Vec::new(),
            held: vec![0; self.goals.len()],
        };
        let trial = |space: &mut _, index, counted: &mut _| self.trial(space, index, counted);
        batches::count(days, &blank, space, trial, DayCounts::plus, progress)
    }

    fn trial(&self, Space { march, arriving, held }: &mut Space<'_>, index: u64, counted: &mut DayCounts) {
        let seed = Seeded::nth_seed(self.seed, index);
        let (mut ending, mut dead, mut has_turned_back) = (Ending::Won(PARTY), 0, false);
        march.begin();
        held.fill(0);
        for (place, stage) in counted.stages.iter_mut().enumerate() {
            stage.won_fresh += u64::from(self.plays_fresh && march.wins_fresh(place, seed));
            if ending != Ending::Won(PARTY) {
                continue;
            }
            let ended =
                |fight: &Fight<'_>, party: &[Carried], (passage, outcome): (Passage, Outcome), _: &mut Silent| {
                    party.clone_into(arriving);
                    let plight = |who: Id| match party.get(who.index()).map(|it| it.plight) {
                        None if passage != Passage::Fought && fight[who].fate.took_part() => Some(Plight::Unmet),
                        Some(plight @ Plight::Absent) => Some(plight),
                        Some(plight) if place > 0 && plight.lasts() => None,
                        _ => Some(fight.plight(who)),
                    };
                    if passage != Passage::TurnedBack {
                        self.judge(held, Some(place), outcome.ending, plight);
                    }
                };
            let (passage, outcome) = march.stage(place, seed, &mut Silent, ended);
            (ending, has_turned_back) = (outcome.ending, passage == Passage::TurnedBack);
            if has_turned_back {
                stage.turned_back += 1;
                continue;
            }
            stage.fought += u64::from(passage == Passage::Fought);
            stage.avoided += u64::from(passage == Passage::Avoided);
            if ending == Ending::Won(PARTY) {
                stage.won += 1
            } else {
                stage.lost.note(index)
            }
            stage.rounds += u64::from(outcome.rounds);

            let dead_before = std::mem::take(&mut dead);
            let each = self.day.members().iter().zip(&mut counted.members).zip(arriving.iter().zip(&march.party));
            for ((member, counts), (before, after)) in each {
                let was_there = !before.plight.lasts();
                stage.hp += if was_there { before.hp.max(0) as u64 } else { 0 };
                stage.full_hp += member.max_hp.or(member.hp).unwrap_or(before.max_hp).max(0) as u64;
                counts.falls_at[place] += u64::from(was_there && matches!(after.plight, Plight::Dying | Plight::Dead));
                let is_character = matches!(member.profile.class, Class::Character(..));
                dead += usize::from(is_character && member.dies(after.plight, ending));
            }
            stage.deadly += u64::from(dead > dead_before);
        }

        self.judge(held, None, ending, |who| Some(march.party[who.index()].plight));
        let goals = self.goals.iter().zip(&*held).map(|(goal, &held)| held == goal.ways.len());
        let whole = [
            (&mut counted.completed, ending == Ending::Won(PARTY)),
            (&mut counted.turned_back, has_turned_back),
            (&mut counted.defeated, ending != Ending::Won(PARTY) && !has_turned_back),
            (&mut counted.deadly, dead > 0),
        ];
        counted.goals.iter_mut().zip(goals).chain(whole).filter(|it| it.1).for_each(|(times, _)| times.note(index));
        for ((counts, member), left) in counted.members.iter_mut().zip(self.day.members()).zip(&march.party) {
            counts.plights[left.plight as usize] += 1;
            counts.dies += u64::from(member.dies(left.plight, ending));
            counts.drained += u64::from(left.drained() > 0);
        }
    }

    /// Counts the ways that hold, of those that are judged at this time.
    fn judge(&self, held: &mut [usize], time: Option<usize>, ending: Ending, plight: impl Fn(Id) -> Option<Plight>) {
        // The party comes first in every stage.
        let encounter = &self.day.stages[time.unwrap_or(0)].encounter;
        for (goal, held) in self.goals.iter().zip(held) {
            *held +=
                goal.ways.iter().filter(|(when, way)| *when == time && way.holds(encounter, ending, &plight)).count();
        }
    }

    pub fn trials(&self) -> u64 {
        self.trials
    }

    fn chance(&self, times: u64) -> Chance {
        Chance::sampled(times, self.trials)
    }

    /// With the seed of a day on which it happened, for [`Day::replay`].
    fn found(&self, times: Times) -> (Chance, Option<u64>) {
        (self.chance(times.count), times.first.map(|index| Seeded::nth_seed(self.seed, index)))
    }

    pub fn completed(&self) -> (Chance, Option<u64>) {
        self.found(self.counted.completed)
    }

    pub fn turned_back(&self) -> (Chance, Option<u64>) {
        self.found(self.counted.turned_back)
    }

    /// That the party fights a stage, and does not win it.
    pub fn defeated(&self) -> (Chance, Option<u64>) {
        self.found(self.counted.defeated)
    }

    pub fn character_dies(&self) -> (Chance, Option<u64>) {
        self.found(self.counted.deadly)
    }

    pub fn goals_met(&self) -> impl Iterator<Item = (Chance, Option<u64>)> {
        self.counted.goals.iter().map(|&times| self.found(times))
    }

    /// The chance of the first goal, or with none, of getting through.
    pub fn main_chance(&self) -> Chance {
        self.goals_met().next().unwrap_or_else(|| self.completed()).0
    }

    pub fn stages(&self) -> impl Iterator<Item = StageFigures> {
        self.counted.stages.iter().map(|stage| {
            let (reached, (ends_here, seed)) = (stage.won + stage.lost.count, self.found(stage.lost));
            StageFigures {
                reached: self.chance(reached),
                fought: self.chance(stage.fought),
                avoided: self.chance(stage.avoided),
                turned_back: self.chance(stage.turned_back),
                won: self.chance(stage.won),
                ends_here,
                won_if_reached: (reached > 0).then(|| Chance::sampled(stage.won, reached)),
                won_fresh: self.chance(stage.won_fresh),
                character_dies: self.chance(stage.deadly),
                hp_on_arrival: (reached > 0).then(|| stage.hp as f64 / stage.full_hp.max(1) as f64),
                mean_rounds: (stage.fought > 0).then(|| stage.rounds as f64 / stage.fought as f64),
                seed,
            }
        })
    }

    pub fn members(&self) -> impl Iterator<Item = MemberFigures> {
        self.counted.members.iter().map(|member| {
            let of = |plights: &[Plight]| self.chance(plights.iter().map(|&it| member.plights[it as usize]).sum());
            MemberFigures {
                falls: of(&[Plight::Dying, Plight::Dead]),
                dies: self.chance(member.dies),
                petrified: of(&[Plight::Stone]),
                captured: of(&[Plight::Tied, Plight::Helpless]),
                drained: self.chance(member.drained),
                falls_at: member.falls_at.iter().map(|&times| self.chance(times).probability).collect(),
            }
        })
    }
}

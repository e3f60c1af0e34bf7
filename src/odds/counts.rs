//! Counts of simulated fights. They are whole numbers, so the order of adding cannot matter.

use super::{Method, Odds};
use crate::percentile::{Encounter, Ending, Fate, Features, Fight, Outcome, Side};

const NO_WINNER: [Ending; 3] = [Ending::AllFell, Ending::AllFled, Ending::Stopped];

#[derive(Clone, Copy, Debug, Default)]
struct Fates {
    /// By [`Fate`].
    counts: [u64; 4],
    dying: u64,
    helpless: u64,
    hp: u64,
    hp_squared: u128,
}

#[derive(Clone, Debug)]
pub(super) struct Counts {
    /// Those of [`NO_WINNER`], and then each side's wins.
    endings: Vec<u64>,
    rounds: Vec<u64>,
    combatants: Vec<Fates>,
}

impl Counts {
    pub fn new(encounter: &Encounter) -> Self {
        Self {
            endings: vec![0; NO_WINNER.len() + encounter.sides.len()],
            rounds: vec![0; encounter.max_rounds as usize + 1],
            combatants: vec![Fates::default(); encounter.combatants.len()],
        }
    }

    #[inline]
    pub fn count(&mut self, fight: &Fight<'_>, outcome: Outcome) {
        let ending = match outcome.ending {
            Ending::AllFell => 0,
            Ending::AllFled => 1,
            Ending::Stopped => 2,
            Ending::Won(side) => NO_WINNER.len() + side.index(),
        };
        self.endings[ending] += 1;
        self.rounds[outcome.rounds as usize] += 1;
        for (fates, status) in self.combatants.iter_mut().zip(&fight.position().statuses) {
            let hp = status.hp.max(0) as u64;
            fates.counts[status.fate as usize] += 1;
            fates.hp += hp;
            fates.hp_squared += u128::from(hp * hp);
        }
        if fight.features().any_of(Features::HINDRANCES | Features::DYING) {
            self.count_the_stricken(fight);
        }
    }

    #[inline(never)]
    fn count_the_stricken(&mut self, fight: &Fight<'_>) {
        for (fates, status) in self.combatants.iter_mut().zip(&fight.position().statuses) {
            fates.helpless += u64::from(status.is_standing() & !status.is_active());
        }
        if fight.features().any_of(Features::DYING) {
            let all = self.combatants.iter_mut().zip(fight.encounter().ids());
            all.for_each(|(fates, who)| fates.dying += u64::from(fight.is_dying(who)));
        }
    }

    pub fn plus(mut self, other: Self) -> Self {
        let add = |into: &mut [u64], from: &[u64]| into.iter_mut().zip(from).for_each(|(into, from)| *into += from);
        add(&mut self.endings, &other.endings);
        add(&mut self.rounds, &other.rounds);
        for (into, from) in self.combatants.iter_mut().zip(other.combatants) {
            add(&mut into.counts, &from.counts);
            into.dying += from.dying;
            into.helpless += from.helpless;
            into.hp += from.hp;
            into.hp_squared += from.hp_squared;
        }
        self
    }

    pub fn odds(&self, encounter: &Encounter, seed: u64) -> Odds {
        let trials = self.endings.iter().sum();
        let share = |count: u64| count as f64 / trials as f64;
        let mut odds = Odds::blank(encounter, Method::Simulation { trials, seed });
        let wins = (0..encounter.sides.len() as u16).map(|side| Ending::Won(Side(side)));
        for (ending, &count) in NO_WINNER.into_iter().chain(wins).zip(&self.endings) {
            *odds.ending_mut(ending) = share(count);
        }
        (0..).zip(&self.rounds).for_each(|(rounds, &count)| odds.count_rounds(rounds, share(count)));
        for (prospects, fates) in odds.combatants.iter_mut().zip(&self.combatants) {
            Fate::ALL.into_iter().for_each(|fate| prospects.count_fate(fate, share(fates.counts[fate as usize])));
            (prospects.dying, prospects.helpless) = (share(fates.dying), share(fates.helpless));
            (prospects.hp_left, prospects.hp_squared) = (share(fates.hp), fates.hp_squared as f64 / trials as f64);
        }
        odds
    }
}

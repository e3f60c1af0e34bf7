//! Counts of simulated fights. They are whole numbers, so the order of adding cannot matter.

use super::figures::characters;
use super::{Method, Odds};
use crate::{Encounter, Ending, Fate, Features, Fight, Id, Outcome, Side};

const NO_WINNER: [Ending; 3] = [Ending::AllFell, Ending::AllFled, Ending::Stopped];

#[derive(Clone, Copy, Debug, Default)]
struct Fates {
    character_of: Option<Side>,
    /// By [`Fate`]. Falls need not be counted, since they are what the rest leave.
    counts: [u64; Fate::ALL.len()],
    dying: u64,
    doomed: u64,
    helpless: u64,
    hp: u64,
    hp_squared: u128,
}

impl Fates {
    #[inline(always)]
    fn count(&mut self, fate: Fate, hp: i32) {
        let hp = hp.max(0) as u64;
        self.counts[fate as usize] += 1;
        self.hp += hp;
        self.hp_squared += u128::from(hp * hp);
    }
}

#[derive(Clone, Debug)]
pub(super) struct Counts {
    /// Those of [`NO_WINNER`], and then each side's wins.
    endings: Vec<u64>,
    stalemates: u64,
    rounds: Vec<u64>,
    combatants: Vec<Fates>,
    /// Each side that has characters, with the number of fights in which any of them died.
    deaths: Vec<(Side, Vec<Id>, u64)>,
}

impl Counts {
    pub fn new(encounter: &Encounter) -> Self {
        let sides = (0..).map(Side).zip(characters(encounter)).filter(|(_, characters)| !characters.is_empty());
        let deaths: Vec<_> = sides.map(|(side, characters)| (side, characters, 0)).collect();
        let mut combatants = vec![Fates::default(); encounter.combatants.len()];
        for (side, characters, _) in &deaths {
            characters.iter().for_each(|who| combatants[who.index()].character_of = Some(*side));
        }
        Self {
            endings: vec![0; NO_WINNER.len() + encounter.sides.len()],
            stalemates: 0,
            rounds: vec![0; encounter.max_rounds as usize + 1],
            combatants,
            deaths,
        }
    }

    #[inline]
    fn count_outcome(&mut self, outcome: Outcome) {
        let ending = match outcome.ending {
            Ending::AllFell => 0,
            Ending::AllFled => 1,
            Ending::Stopped => 2,
            Ending::Won(side) => NO_WINNER.len() + side.index(),
        };
        self.endings[ending] += 1;
        self.rounds[outcome.rounds as usize] += 1;
    }

    /// For a fight in which all but these have fallen, and nothing else has happened.
    #[inline]
    pub fn count_survivors(&mut self, survivors: impl Iterator<Item = (Id, i32)> + Clone, outcome: Outcome) {
        self.count_outcome(outcome);
        survivors.clone().for_each(|(who, hp)| self.combatants[who.index()].count(Fate::Standing, hp));
        for (side, characters, deaths) in &mut self.deaths {
            let alive = survivors.clone().filter(|(who, _)| self.combatants[who.index()].character_of == Some(*side));
            *deaths += u64::from(alive.count() < characters.len());
        }
    }

    #[inline]
    pub fn count(&mut self, fight: &Fight<'_>, outcome: Outcome) {
        self.count_outcome(outcome);
        self.stalemates += u64::from(fight.is_stalemate());
        let mut any_tied = false;
        for (fates, status) in self.combatants.iter_mut().zip(&fight.situation().statuses) {
            fates.count(status.fate, status.hp);
            any_tied |= status.fate == Fate::Tied;
        }
        for (_, characters, deaths) in &mut self.deaths {
            *deaths += u64::from(characters.iter().any(|&who| fight.dies(who)));
        }
        if any_tied || fight.features().any_of(Features::HINDRANCES | Features::DYING) {
            self.count_the_stricken(fight);
        }
    }

    #[inline(never)]
    fn count_the_stricken(&mut self, fight: &Fight<'_>) {
        for (fates, who) in self.combatants.iter_mut().zip(fight.encounter().ids()) {
            let (status, dies) = (&fight[who], fight.dies(who));
            fates.helpless += u64::from(status.is_standing() & !status.is_active());
            fates.dying += u64::from((status.fate == Fate::Fallen) & !dies);
            fates.doomed += u64::from((status.fate != Fate::Fallen) & dies);
        }
    }

    pub fn plus(mut self, other: Self) -> Self {
        let add = |into: &mut [u64], from: &[u64]| into.iter_mut().zip(from).for_each(|(into, from)| *into += from);
        add(&mut self.endings, &other.endings);
        self.stalemates += other.stalemates;
        add(&mut self.rounds, &other.rounds);
        self.deaths.iter_mut().zip(other.deaths).for_each(|(into, from)| into.2 += from.2);
        for (into, from) in self.combatants.iter_mut().zip(other.combatants) {
            add(&mut into.counts, &from.counts);
            into.dying += from.dying;
            into.doomed += from.doomed;
            into.helpless += from.helpless;
            into.hp += from.hp;
            into.hp_squared += from.hp_squared;
        }
        self
    }

    pub fn odds(&self, encounter: &Encounter, seed: u64) -> Odds {
        let trials: u64 = self.endings.iter().sum();
        let share = |count: u64| count as f64 / trials as f64;
        let mut odds = Odds::blank(encounter, Method::Simulation { trials, seed });
        let wins = (0..encounter.sides.len() as u16).map(|side| Ending::Won(Side(side)));
        for (ending, &count) in NO_WINNER.into_iter().chain(wins).zip(&self.endings) {
            *odds.ending_mut(ending) = share(count);
        }
        odds.stalemate = share(self.stalemates);
        (0..).zip(&self.rounds).for_each(|(rounds, &count)| odds.count_rounds(rounds, share(count)));
        self.deaths.iter().for_each(|(side, _, deaths)| odds.character_dies[side.index()] = share(*deaths));
        for (prospects, fates) in odds.combatants.iter_mut().zip(&self.combatants) {
            let mut counts = fates.counts;
            counts[Fate::Fallen as usize] += trials - counts.iter().sum::<u64>();
            Fate::ALL.into_iter().for_each(|fate| prospects.count_fate(fate, share(counts[fate as usize])));
            [prospects.dying, prospects.doomed, prospects.helpless] =
                [fates.dying, fates.doomed, fates.helpless].map(share);
            (prospects.hp_left, prospects.hp_squared) = (share(fates.hp), fates.hp_squared as f64 / trials as f64);
        }
        odds
    }
}

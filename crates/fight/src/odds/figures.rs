//! What the odds come to.

use affray_dice::Interval;

use super::goal;
use crate::{Class, Encounter, Ending, Fate, Fight, Id};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Nobody can harm or tie anybody.
    Deadlock,
    /// Two independent streams of damage.
    Duel,
    Chain {
        states: usize,
    },
    Simulation {
        trials: u64,
        seed: u64,
    },
}

/// How one combatant comes out of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Prospects {
    pub falls: f64,
    /// Of `falls`, the part in which the fallen is only dying, under that house rule, and is not left to die.
    pub dying: f64,
    /// Has not fallen, and yet [dies](Fight::dies).
    pub doomed: f64,
    pub captured: f64,
    /// Left standing, but helpless or charmed.
    pub helpless: f64,
    pub flees: f64,
    /// Left out by the dice, or never called.
    pub absent: f64,
    /// The mean, counting 0 for a fall.
    pub hp_left: f64,
    /// The mean of its square, for the interval.
    pub(super) hp_squared: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    pub method: Method,
    /// By side.
    pub wins: Vec<f64>,
    pub all_fell: f64,
    pub all_fled: f64,
    pub stopped: f64,
    /// Of `stopped`, the part in which nobody could get at an enemy.
    pub stalemate: f64,
    /// The chance that it lasts exactly so many rounds. A stopped fight lasts the limit, unless it is a stalemate.
    pub rounds: Vec<f64>,
    pub combatants: Vec<Prospects>,
    /// By side, the chance that any of its characters [dies](Fight::dies).
    pub character_dies: Vec<f64>,
}

impl Odds {
    /// Nothing counted yet.
    pub(super) fn blank(encounter: &Encounter, method: Method) -> Self {
        let (wins, combatants) =
            (vec![0.0; encounter.sides.len()], vec![Prospects::default(); encounter.combatants.len()]);
        let character_dies = wins.clone();
        Self {
            method,
            character_dies,
            wins,
            all_fell: 0.0,
            all_fled: 0.0,
            stopped: 0.0,
            stalemate: 0.0,
            rounds: Vec::new(),
            combatants,
        }
    }

    pub(super) fn ending_mut(&mut self, ending: Ending) -> &mut f64 {
        match ending {
            Ending::Won(side) => &mut self.wins[side.index()],
            Ending::AllFell => &mut self.all_fell,
            Ending::AllFled => &mut self.all_fled,
            Ending::Stopped => &mut self.stopped,
        }
    }

    /// Counts a fight that has this chance of ending as it stands, but for its rounds.
    pub(super) fn count(&mut self, fight: &Fight<'_>, chance: f64) {
        let encounter = fight.encounter();
        self.stalemate += if fight.is_stalemate() { chance } else { 0.0 };
        *self.ending_mut(fight.ending().unwrap_or(Ending::Stopped)) += chance;
        for (side, any_dies) in encounter.side_ids().zip(&mut self.character_dies) {
            *any_dies += f64::from(goal::characters(encounter, side).any(|who| fight.dies(who))) * chance;
        }
        self.combatants.iter_mut().zip(encounter.ids()).for_each(|(it, who)| it.count(fight, who, chance));
    }

    pub(super) fn count_rounds(&mut self, rounds: u32, chance: f64) {
        if chance > 0.0 {
            self.rounds.resize(self.rounds.len().max(rounds as usize + 1), 0.0);
            self.rounds[rounds as usize] += chance;
        }
    }

    /// Rounding can carry a long sum a hair past certainty.
    pub(super) fn capped(mut self) -> Self {
        let endings = self.wins.iter_mut().chain([
            &mut self.all_fell,
            &mut self.all_fled,
            &mut self.stopped,
            &mut self.stalemate,
        ]);
        let fates = self.combatants.iter_mut().flat_map(|it| {
            [&mut it.falls, &mut it.captured, &mut it.flees, &mut it.dying, &mut it.doomed, &mut it.helpless]
        });
        endings
            .chain(fates)
            .chain(&mut self.rounds)
            .chain(&mut self.character_dies)
            .for_each(|chance| *chance = chance.min(1.0));
        self
    }

    pub fn no_winner(&self) -> f64 {
        (self.all_fell + self.all_fled + self.stopped).min(1.0)
    }

    pub fn mean_rounds(&self) -> f64 {
        self.moment(1)
    }

    fn moment(&self, power: i32) -> f64 {
        (0..).zip(&self.rounds).map(|(rounds, chance)| f64::from(rounds).powi(power) * chance).sum()
    }

    /// The fewest rounds within which this share of fights is over.
    pub fn rounds_for(&self, share: f64) -> usize {
        let mut so_far = 0.0;
        let enough = self.rounds.iter().position(|chance| {
            so_far += chance;
            so_far >= share
        });
        enough.unwrap_or(self.rounds.len().saturating_sub(1))
    }

    pub fn trials(&self) -> Option<u64> {
        if let Method::Simulation { trials, .. } = self.method { Some(trials) } else { None }
    }

    /// The 95% interval of one of its chances, if they are sampled.
    pub fn interval(&self, chance: f64) -> Option<Interval> {
        self.trials().map(|trials| Interval::of_chance(chance, trials))
    }

    pub fn rounds_interval(&self) -> Option<Interval> {
        self.trials().map(|trials| Interval::of_mean(self.moment(1), self.moment(2), trials))
    }

    pub fn hp_interval(&self, prospects: &Prospects) -> Option<Interval> {
        self.trials().map(|trials| Interval::of_mean(prospects.hp_left, prospects.hp_squared, trials))
    }
}

/// Each side's characters.
pub(super) fn characters(encounter: &Encounter) -> Vec<Vec<Id>> {
    let mut sides = vec![Vec::new(); encounter.sides.len()];
    let characters = encounter.ids().filter(|&who| matches!(encounter[who].profile.class, Class::Character(..)));
    characters.for_each(|who| sides[encounter[who].side.index()].push(who));
    sides
}

impl Prospects {
    pub fn dies(&self) -> f64 {
        (self.falls - self.dying + self.doomed).clamp(0.0, 1.0)
    }

    pub(super) fn count(&mut self, fight: &Fight<'_>, who: Id, chance: f64) {
        let (status, dies) = (&fight[who], fight.dies(who));
        self.dying += if status.fate == Fate::Fallen && !dies { chance } else { 0.0 };
        self.doomed += if status.fate != Fate::Fallen && dies { chance } else { 0.0 };
        self.helpless += if status.is_standing() && !status.is_active() { chance } else { 0.0 };
        self.count_fate(status.fate, chance);
        self.hp_left += f64::from(status.hp.max(0)) * chance;
    }

    pub(super) fn count_fate(&mut self, fate: Fate, chance: f64) {
        match fate {
            Fate::Standing => {}
            Fate::Fallen => self.falls += chance,
            Fate::Tied => self.captured += chance,
            Fate::Fled => self.flees += chance,
            Fate::Awaited | Fate::Absent => self.absent += chance,
        }
    }

    /// The prospects of one of these, taken at random. With `of_those_there`, the absent are not counted.
    pub fn mean_of(group: &[Self], of_those_there: bool) -> Self {
        let absent = if of_those_there { group.iter().map(|it| it.absent).sum() } else { 0.0 };
        let count = (group.len() as f64 - absent).max(f64::MIN_POSITIVE);
        let mean = |figure: fn(&Self) -> f64| group.iter().map(figure).sum::<f64>() / count;
        Self {
            falls: mean(|it| it.falls),
            dying: mean(|it| it.dying),
            doomed: mean(|it| it.doomed),
            helpless: mean(|it| it.helpless),
            captured: mean(|it| it.captured),
            flees: mean(|it| it.flees),
            absent: if of_those_there { 0.0 } else { mean(|it| it.absent) },
            hp_left: mean(|it| it.hp_left),
            hp_squared: mean(|it| it.hp_squared),
        }
    }
}

//! All the ways in which one side can stand in a muster, and what the enemy's blows do to each.
//!
//! A state has a word for each member: his hit points, the enemies whose foe he is, and those who have yet to strike
//! at him in this round.

use std::collections::BTreeMap;
use std::ops::Range;

use super::twins::Twins;
use super::{AT_ONCE, Round, Runner, declarations, rewrite};
use crate::odds::exact::{Budget, TooLarge};
use crate::odds::outcomes::Outcomes;
use crate::odds::states::States;
use crate::{Fate, Fight, Id, Phase, RoundStep, Side, Targeting};

/// A word has two bits for each.
pub const MOST_COMBATANTS: usize = 24;
const FOES: usize = MOST_COMBATANTS;
const HP: usize = 2 * MOST_COMBATANTS;
/// Each way that a side can begin leads to at least about so many states of the fight.
const STATES_FROM_EACH: usize = 100;

/// A bit for each of some combatants, or some of a state's words.
type Set = u64;

pub fn each_of(set: Set) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |set| Some(set & set.wrapping_sub(1)));
    rests.take_while(|&set| set != 0).map(|set| set.trailing_zeros() as usize)
}

/// The enemy's declarations, or one of his blows.
struct Layer {
    steps: Vec<RoundStep>,
    explored: usize,
    /// From a state, to one of the next layer, with a chance.
    moves: Vec<(u32, u32, f64)>,
}

/// The states in which the blows have left the same members without hit points.
pub struct Toll {
    words: Set,
    pub states: Vec<u32>,
}

pub struct Half {
    roll: Roll,
    layers: Vec<Layer>,
    /// Before each layer, and after the last.
    states: Vec<States>,
    pub tolls: Vec<Toll>,
}

/// Whose each word is. In a set of twins the fallen come first.
struct Roll {
    side: Side,
    members: Vec<Id>,
    twins: Vec<Range<usize>>,
    word_of: [usize; MOST_COMBATANTS],
}

impl Roll {
    fn of(fight: &Fight<'_>, twins: &Twins) -> Self {
        let mut roll = Self { side: twins.side, members: Vec::new(), twins: Vec::new(), word_of: [0; MOST_COMBATANTS] };
        for set in &twins.sets {
            let start = roll.members.len();
            roll.members.extend(set);
            roll.members[start..].sort_by_key(|&who| fight[who].fate != Fate::Fallen);
            roll.twins.push(start..roll.members.len());
        }
        roll.members.iter().enumerate().for_each(|(word, who)| roll.word_of[who.index()] = word);
        roll
    }

    fn sort(&self, words: &mut [u64]) {
        self.twins.iter().for_each(|set| words[set.clone()].sort_unstable());
    }

    fn read(&self, fight: &Fight<'_>, words: &mut Vec<u64>) {
        words.clear();
        words.extend(self.members.iter().map(|&who| (fight[who].hp.max(0) as u64) << HP));
        let (before, after) = fight.board.active().around(self.side);
        for &enemy in before.iter().chain(after) {
            let status = &fight[enemy];
            if let Some(foe) = status.foe.get() {
                words[self.word_of[foe.index()]] |= 1 << (FOES + enemy.index());
            }
            if status.turn.deed.reach().is_some() {
                words[self.word_of[status.turn.target.index()]] |= 1 << enemy.index();
            }
        }
        self.sort(words);
    }

    /// Onto a copy of the muster.
    fn write(&self, words: &[u64], fight: &mut Fight<'_>) {
        let (combatants, everyone) = (&fight.encounter().combatants, (1 << MOST_COMBATANTS) - 1);
        rewrite(fight, |situation| {
            for (&who, word) in self.members.iter().zip(words) {
                situation.statuses[who.index()].hp = (word >> HP) as i32;
                each_of(word >> FOES & everyone).for_each(|enemy| situation.statuses[enemy].foe = Some(who).into());
                for enemy in each_of(word & everyone) {
                    let turn = &mut situation.statuses[enemy].turn;
                    (turn.deed, turn.target) = (combatants[enemy].tactic, who);
                }
            }
        });
    }
}

impl Half {
    pub(super) fn of(fight: &Fight<'_>, twins: &Twins, round: &Round) -> Self {
        let (encounter, tables) = (fight.encounter(), &fight.board.tables);
        let is_an_enemy = |who: Id| encounter[who].side != twins.side && fight[who].can_act();
        // A choice at random is put off until the blow, unless friends could crowd it out.
        let may_crowd = encounter.ids().filter(|&who| is_an_enemy(who)).count() > tables.limits.most_attackers.into();
        let is_late = |who: Id| encounter[who].targeting == Targeting::Random && !may_crowd;
        let (mut layers, mut last) = (Vec::new(), declarations(fight, |who| is_an_enemy(who) && !is_late(who)));
        for &step in &round.steps {
            match step {
                RoundStep::Blow(phase, who, nth) if phase == round.phase && is_an_enemy(who) => {
                    let choice = (nth == 0 && is_late(who)).then_some(RoundStep::Turn(Phase::Declaration, who));
                    layers.push(std::mem::replace(&mut last, choice.into_iter().chain([step]).collect()));
                }
                RoundStep::Done(phase, who) if phase == round.phase && is_an_enemy(who) => last.push(step),
                _ => {}
            }
        }
        layers.push(last);
        let roll = Roll::of(fight, twins);
        Self {
            states: (0..=layers.len()).map(|_| States::new(roll.members.len())).collect(),
            layers: layers.into_iter().map(|steps| Layer { steps, explored: 0, moves: Vec::new() }).collect(),
            roll,
            tolls: Vec::new(),
        }
    }

    /// As a round begins.
    pub fn states(&self) -> &States {
        &self.states[0]
    }

    /// Once its blows are struck.
    pub fn endings(&self) -> &States {
        &self.states[self.layers.len()]
    }

    /// The most states that any layer has.
    pub fn widest(&self) -> usize {
        self.states.iter().map(States::len).fold(0, usize::max)
    }

    pub fn is_unexplored(&self) -> bool {
        self.layers[0].explored < self.states().len()
    }

    /// Rolls the hit points. Returns the chance of each state.
    pub(super) fn begin(
        &mut self,
        fight: &Fight<'_>,
        budget: Budget,
        runner: &mut Runner<'_>,
    ) -> Result<Vec<f64>, TooLarge> {
        let (mut outcomes, mut ways) =
            (Outcomes::within(budget), BTreeMap::from([(vec![0; self.roll.members.len()], 1.0)]));
        for set in &self.roll.twins {
            let amounts = outcomes.starting_hp(fight, self.roll.members[set.start])?;
            for _ in set.clone() {
                runner.spend(ways.len() * amounts.len())?;
                for (words, chance) in std::mem::take(&mut ways) {
                    for &(hp, share) in &amounts {
                        let mut words = words.clone();
                        words[set.start] = u64::from(u16::try_from(hp).map_err(|_| TooLarge)?) << HP;
                        self.roll.sort(&mut words);
                        *ways.entry(words).or_default() += chance * share;
                    }
                }
                if ways.len() * STATES_FROM_EACH > budget.states {
                    return Err(TooLarge);
                }
            }
        }
        ways.keys().for_each(|words| _ = self.states[0].place_of(words));
        Ok(ways.into_values().collect())
    }

    pub(super) fn explore<'e>(&mut self, muster: &Fight<'e>, runner: &mut Runner<'e>) -> Result<(), TooLarge> {
        let (mut fight, mut words, mut found) = (muster.clone(), Vec::new(), Vec::new());
        let known = self.endings().len();
        for (nth, Layer { steps, explored, moves }) in self.layers.iter_mut().enumerate() {
            for from in std::mem::replace(explored, self.states[nth].len())..*explored {
                fight.copy_from(muster);
                self.roll.write(self.states[nth].get(from), &mut fight);
                runner.run(&fight, steps, |after, chance| {
                    self.roll.read(after, &mut words);
                    found.push((self.states[nth + 1].place_of(&words), chance));
                })?;
                found.sort_by_key(|it| it.0);
                let merged = found.chunk_by(|a, b| a.0 == b.0);
                moves.extend(merged.map(|same| (from as u32, same[0].0, same.iter().map(|it| it.1).sum())));
                found.clear();
            }
        }
        for state in known..self.endings().len() {
            let words = self.endings().get(state).iter().rfold(0, |set, word| set << 1 | Set::from(word >> HP == 0));
            match self.tolls.iter_mut().find(|toll| toll.words == words) {
                Some(toll) => toll.states.push(state as u32),
                None => self.tolls.push(Toll { words, states: vec![state as u32] }),
            }
        }
        Ok(())
    }

    /// Each set of members who could be the ones to fall in a toll. One is as likely as another.
    pub fn fallen(&self, toll: usize, muster: &Fight<'_>) -> Vec<Set> {
        let mut ways = vec![0];
        for set in &self.roll.twins {
            let (members, bit) = (&self.roll.members[set.clone()], |who: &Id| 1 << who.index());
            let down = members.iter().filter(|&&who| muster[who].fate == Fate::Fallen).count();
            let felled = set.clone().filter(|word| self.tolls[toll].words >> word & 1 == 1).count() - down;
            let among = if Twins::have_names(muster, members) { &members[down..] } else { &members[down..][..felled] };
            // Each is picked from those after the last.
            let mut picks: Vec<(Set, usize)> = ways.iter().map(|&way| (way, 0)).collect();
            for left in (0..felled).rev() {
                let next = |(way, from)| (from..among.len() - left).map(move |nth| (way | bit(&among[nth]), nth + 1));
                picks = picks.into_iter().flat_map(next).collect();
            }
            ways = picks.into_iter().map(|pick| pick.0).collect();
        }
        ways
    }

    /// Fetches the nth state of a toll, if it has so many.
    pub fn ending(&self, toll: usize, nth: usize, words: &mut Vec<u64>) -> bool {
        self.tolls[toll].states.get(nth).map(|&state| self.endings().get(state as usize).clone_into(words)).is_some()
    }

    /// Takes in a state from the round before, without the foes that no longer matter.
    pub fn admit(&mut self, words: &mut [u64], muster: &Fight<'_>) -> u32 {
        let active = muster.board.active().all().iter().fold(0, |set, who| set | 1 << who.index());
        for (word, &who) in words.iter_mut().zip(&self.roll.members) {
            *word &= u64::MAX << HP | if muster[who].is_active() { active << FOES } else { 0 };
        }
        self.roll.sort(words);
        self.states[0].place_of(words)
    }

    /// That of [`Half::suffer`].
    pub fn work(&self, width: usize) -> usize {
        self.layers.iter().map(|layer| layer.moves.len()).sum::<usize>() * width.max(AT_ONCE)
    }

    /// Takes a round's blows, on a table with a row for each state.
    pub fn suffer(&self, width: usize, table: &mut Vec<f64>, spare: &mut Vec<f64>) {
        for (layer, next) in self.layers.iter().zip(&self.states[1..]) {
            spare.clear();
            spare.resize(next.len() * width, 0.0);
            for &(from, to, chance) in &layer.moves {
                let (from, to) = (&table[from as usize * width..][..width], &mut spare[to as usize * width..][..width]);
                to.iter_mut().zip(from).for_each(|(to, from)| *to += chance * from);
            }
            std::mem::swap(table, spare);
        }
    }

    /// Each member who has not fallen, with his hit points weighted by the chances of these states.
    pub fn hp_left(&self, chances: &[f64], muster: &Fight<'_>) -> Vec<(Id, f64)> {
        let of_set = |set: &Range<usize>| {
            let hp = |state| self.states().get(state)[set.clone()].iter().map(|word| word >> HP).sum::<u64>() as f64;
            let all: f64 = chances.iter().enumerate().map(|(state, chance)| chance * hp(state)).sum();
            let left = self.roll.members[set.clone()].iter().filter(|&&who| muster[who].fate != Fate::Fallen);
            let each = all / left.clone().count() as f64;
            left.map(move |&who| (who, each))
        };
        self.roll.twins.iter().flat_map(of_set).collect()
    }
}

//! All the ways in which one side can be wounded, and what a round of blows does to each.

use foldhash::HashMap;

use crate::odds::exact::TooLarge;
use crate::odds::outcomes::{Amounts, Outcomes};
use crate::odds::{Odds, Prospects};
use crate::{Class, Declaration, Fight, Id, RoundStep, Script, Side};

/// One side, as groups of those whom nothing can tell apart.
pub struct Groups {
    pub side: Side,
    groups: Vec<Group>,
}

struct Group {
    members: Vec<Id>,
    starting_hp: Amounts,
    is_character: bool,
}

/// By group of attackers and then by group of targets, the damage of one attacker's round.
pub type Blows = Vec<Vec<Amounts>>;

/// Each group's hit points, lowest first. One at 0 has yet to fall, and the fallen are left out.
type State = Vec<Vec<usize>>;

impl Group {
    fn most_hp(&self) -> usize {
        self.starting_hp.last().map_or(0, |most| most.0)
    }
}

impl Groups {
    pub fn of(fight: &Fight<'_>, side: u16, outcomes: &mut Outcomes) -> Result<Self, TooLarge> {
        // Each group at least triples the states.
        const MOST_GROUPS: usize = 14;
        let (encounter, side, mut groups) = (fight.encounter(), Side(side), Vec::<Group>::new());
        for who in encounter.ids().filter(|&who| encounter[who].side == side) {
            if let Some(group) = groups.iter_mut().find(|group| fight.are_twins(group.members[0], who)) {
                group.members.push(who);
            } else if groups.len() == MOST_GROUPS {
                return Err(TooLarge);
            } else {
                let is_character = matches!(encounter[who].profile.class, Class::Character(..));
                groups.push(Group { members: vec![who], starting_hp: outcomes.starting_hp(fight, who)?, is_character });
            }
        }
        Ok(Self { side, groups })
    }

    /// Each member is fallen, or has any hit points from 0 up, and it does not matter who has which.
    pub fn states(&self) -> f64 {
        let ways = |group: &Group| {
            (1..=group.members.len()).map(|nth| 1.0 + (group.most_hp() + 1) as f64 / nth as f64).product::<f64>()
        };
        self.groups.iter().map(ways).product::<f64>().round()
    }

    /// About how many moves must be kept for this side, and how many a round makes.
    pub fn moves(&self, enemy: &Self, blows: &Blows) -> (f64, f64) {
        let from = |by_target: &Vec<Amounts>| {
            let each = self.groups.iter().zip(by_target);
            self.states()
                * each.map(|(it, damage)| it.members.len().min(it.most_hp()) * damage.len()).sum::<usize>() as f64
                / 2.0
        };
        let made = blows.iter().zip(&enemy.groups).map(|(blows, group)| from(blows) * group.members.len() as f64);
        (blows.iter().map(from).sum(), made.sum())
    }

    pub fn blows_from(&self, enemy: &Self, fight: &Fight<'_>, outcomes: &mut Outcomes) -> Result<Blows, TooLarge> {
        let steps = fight.steps(Script::EMPTY, true);
        let mut damage = |by: Id, group: &Group| {
            let (on, most) = (group.members[0], group.most_hp());
            let order = Declaration::new(by, fight.encounter()[by].tactic, vec![on]);
            let script = Script { declarations: vec![order], ..Script::default() };
            let mut total = vec![(0, 1.0)];
            for &blow in steps.iter().filter(|step| matches!(step, RoundStep::Blow(_, who, _) if *who == by)) {
                let lost = |after: &Fight<'_>| (fight[on].hp - after[on].hp).min(most as i32);
                let amounts = outcomes.of(fight, &script, &[RoundStep::Scripted(0), blow], lost)?;
                total = outcomes.sum(&total, &amounts, most)?;
            }
            Ok(total)
        };
        let by_group = |by: &Group| self.groups.iter().map(|on| damage(by.members[0], on)).collect();
        enemy.groups.iter().map(by_group).collect()
    }
}

/// The states in which so many of each group stand.
#[derive(Default)]
pub struct Muster {
    standing: Vec<usize>,
    states: Vec<State>,
    /// For each state, the muster and the state that it comes to once those at 0 have fallen.
    pub settled: Vec<(usize, usize)>,
    /// For each group of attackers, what one of them does: from a state, to a state, with a chance.
    moves: Vec<Vec<(u32, u32, f64)>>,
}

pub struct Wounds {
    /// In an order in which a fall always leads to an earlier muster. The first is empty.
    pub musters: Vec<Muster>,
    /// The chance of each state of the last muster, before the first round.
    pub start: Vec<f64>,
}

impl Wounds {
    pub fn of(own: &Groups, blows: &Blows) -> Self {
        let counts = product(own.groups.iter().map(|group| Vec::from_iter(0..=group.members.len())));
        let muster = |standing: Vec<usize>| {
            let states =
                product(own.groups.iter().zip(&standing).map(|(group, &count)| rising(count, group.most_hp())));
            Muster { standing, states, ..Muster::default() }
        };
        let mut musters: Vec<_> = counts.into_iter().map(muster).collect();
        let mut places = HashMap::default();
        for (nth, muster) in musters.iter().enumerate() {
            places.extend(muster.states.iter().enumerate().map(|(place, state)| (state.clone(), (nth, place))));
        }
        for muster in &mut musters {
            let survivors = |state: &State| {
                State::from_iter(state.iter().map(|hp| hp[hp.partition_point(|&hp| hp == 0)..].to_vec()))
            };
            muster.settled = muster.states.iter().map(|state| places[&survivors(state)]).collect();
            muster.moves = blows.iter().map(|blows| muster.moves_under(blows, |state| places[state].1)).collect();
        }
        let full = musters.last().map_or(&[][..], |full| &full.states);
        let start = full
            .iter()
            .map(|state| own.groups.iter().zip(state).map(|(group, hp)| chance_of(hp, &group.starting_hp)).product());
        Self { start: start.collect(), musters }
    }

    /// A chance of 0 for each state of each muster.
    pub fn blank(&self) -> Vec<Vec<f64>> {
        self.musters.iter().map(|muster| vec![0.0; muster.len()]).collect()
    }

    /// Fills in this side's prospects, given the chance that the fight ends in each state.
    pub fn tell(&self, own: &Groups, ended: &[Vec<f64>], odds: &mut Odds) {
        let mut prospects = vec![Prospects::default(); own.groups.len()];
        for (state, chance) in self.musters.iter().flat_map(|it| &it.states).zip(ended.iter().flatten()) {
            let mut character_dies = false;
            for ((group, hp), prospects) in own.groups.iter().zip(state).zip(&mut prospects) {
                let (share, fallen) = (chance / group.members.len() as f64, group.members.len() - hp.len());
                prospects.falls += share * fallen as f64;
                prospects.hp_left += share * hp.iter().sum::<usize>() as f64;
                character_dies |= group.is_character && fallen > 0;
            }
            odds.character_dies[own.side.index()] += f64::from(character_dies) * chance;
        }
        for (group, prospects) in own.groups.iter().zip(prospects) {
            group.members.iter().for_each(|who| odds.combatants[who.index()] = prospects);
        }
    }
}

impl Muster {
    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// One attacker's blows, at any who stood as the round began.
    fn moves_under(&self, blows: &[Amounts], place_of: impl Fn(&State) -> usize) -> Vec<(u32, u32, f64)> {
        let (targets, mut all, mut moves) = (self.standing.iter().sum::<usize>() as f64, Vec::new(), Vec::new());
        for (from, state) in self.states.iter().enumerate() {
            let mut after = state.clone();
            for (group, hp) in state.iter().enumerate() {
                for alike in hp.chunk_by(|a, b| a == b) {
                    let target = hp.partition_point(|&it| it < alike[0]);
                    for &(damage, chance) in &blows[group] {
                        after[group][target] = alike[0].saturating_sub(damage);
                        after[group].sort_unstable();
                        moves.push((place_of(&after) as u32, chance * alike.len() as f64 / targets));
                        after[group].copy_from_slice(hp);
                    }
                }
            }
            moves.sort_by_key(|it| it.0);
            let merged = moves.chunk_by(|a, b| a.0 == b.0);
            all.extend(merged.map(|same| (from as u32, same[0].0, same.iter().map(|it| it.1).sum())));
            moves.clear();
        }
        all
    }

    /// Takes the blows of all who stand in `enemy`, on a table with a row for each state. Returns the work done.
    pub fn suffer(&self, enemy: &Self, table: &mut Vec<f64>, spare: &mut Vec<f64>) -> usize {
        let (width, mut work) = (enemy.len(), 0);
        for (moves, &attackers) in self.moves.iter().zip(&enemy.standing) {
            for _ in 0..attackers {
                spare.clear();
                spare.resize(table.len(), 0.0);
                for &(from, to, chance) in moves {
                    let (from, to) =
                        (&table[from as usize * width..][..width], &mut spare[to as usize * width..][..width]);
                    to.iter_mut().zip(from).for_each(|(to, from)| *to += chance * from);
                }
                work += moves.len() * width.max(super::AT_ONCE);
                std::mem::swap(table, spare);
            }
        }
        work
    }
}

/// Every way of taking one from each list, the last varying fastest.
fn product<T: Clone>(lists: impl Iterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    lists.fold(vec![Vec::new()], |so_far, list| {
        so_far.iter().flat_map(|start| list.iter().map(move |it| [start, std::slice::from_ref(it)].concat())).collect()
    })
}

/// Every list of so many numbers from 0 to `most`, none less than the one before.
fn rising(count: usize, most: usize) -> Vec<Vec<usize>> {
    (0..count).fold(vec![Vec::new()], |so_far: Vec<Vec<usize>>, _| {
        let longer =
            |start: Vec<usize>| (start.last().copied().unwrap_or(0)..=most).map(move |it| [&start[..], &[it]].concat());
        so_far.into_iter().flat_map(longer).collect()
    })
}

/// The chance that a group starts with these hit points, in any order.
fn chance_of(hp: &[usize], each: &Amounts) -> f64 {
    let chance = |hp: usize| each.binary_search_by_key(&hp, |it| it.0).map_or(0.0, |place| each[place].1);
    let repeats = hp.chunk_by(|a, b| a == b).flat_map(|alike| 1..=alike.len());
    hp.iter().zip(repeats).zip(1..).map(|((&hp, repeat), nth)| chance(hp) * f64::from(nth) / repeat as f64).product()
}

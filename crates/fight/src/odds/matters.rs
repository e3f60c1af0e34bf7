//! What swings a fight: its odds again, with one thing changed at a time.

use std::sync::Arc;

use affray_dice::{Dice, Seeded};

use super::cases::{Cases, TooMany};
use super::goal::{self, Goal, Way};
use super::{Progress, batches};
use crate::{
    Combatant, Cue, Deed, Defences, Encounter, Field, Fight, Id, Likelihood, Power, Profile, Share, Side, Targeting,
};

/// A side has "go for these first" tried against no more entries than this.
const MOST_FOCUSES: usize = 6;

/// The feet that the sides are tried apart: none, a run for the slow, and a bowshot that takes anyone a while.
const DISTANCES: [u16; 3] = [0, 60, 180];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Nobody on this side has the power of this name.
    NoPower(Side, String),
    /// An entry loses its immunities, resistances and need for magic weapons.
    NoDefences(String),
    /// An entry is not there.
    Without(String),
    OneFewer(String),
    /// All of a side choose their targets so.
    Targets(Side, Targeting),
    /// Those of a side who have the means, and are not wanted to tie, follow this tactic.
    Tactic(Side, Deed),
    Field(Field),
    /// The sides begin so many feet apart.
    Distance(u16),
    /// Nobody is ambushed or surprised.
    NoSurprise,
    NoAlarm,
    NoTrap,
    /// The same fight, as it compiles under another rule book.
    Book(Arc<Encounter>),
}

#[derive(Clone, Debug)]
pub struct Study {
    pub encounter: Encounter,
    pub goal: Goal,
    /// Whose deaths are counted.
    pub party: Side,
    pub cases: Cases<Change>,
}

impl Study {
    /// With no fight played yet.
    pub fn new(encounter: &Encounter, goal: &Goal, seed: u64) -> Result<Self, TooMany> {
        Self::of_some(encounter, goal, seed, |_| true)
    }

    /// With only the changes that are `wanted`.
    pub fn of_some(
        encounter: &Encounter,
        goal: &Goal,
        seed: u64,
        wanted: impl Fn(&Change) -> bool,
    ) -> Result<Self, TooMany> {
        let tells = |change: &Change| {
            change.made_in(encounter) != *encounter && !goal.ways.iter().any(|way| change.empties(encounter, way))
        };
        let cases = Cases::new(changes(encounter).filter(wanted), tells, seed)?;
        Ok(Self { encounter: encounter.clone(), goal: goal.clone(), party: goal::party(encounter), cases })
    }

    /// With one more case, before any fight is played: the same combatants under another rule book.
    pub fn and_under(mut self, other: Encounter) -> Self {
        self.cases.add(Change::Book(Arc::new(other)));
        self
    }

    /// For each case, so that all of them take a few seconds.
    pub fn usual_trials(&self) -> u64 {
        batches::round_down(2 * super::usual_trials(&self.encounter) / self.cases.count()).min(50_000)
    }

    /// Plays each case so many more times, on the current rayon pool.
    pub fn play(&mut self, trials: u64, progress: &dyn Progress) {
        let Self { encounter, goal, party, cases } = self;
        let seed = cases.seed;
        cases.play(trials, progress, |change, range| {
            let encounter = change.map_or_else(|| encounter.clone(), |change| change.made_in(encounter));
            let (start, plus) = (Fight::new(&encounter), |a: [u64; 2], b: [u64; 2]| [a[0] + b[0], a[1] + b[1]]);
            let play = |fight: &mut _, index, counts: &mut [u64; 2]| {
                let ending = goal::play(fight, &start, Seeded::nth_seed(seed, index)).ending;
                let happened = [goal.is_met(fight, ending), goal::has_lost_a_character(fight, *party)];
                *counts = plus(*counts, happened.map(u64::from));
            };
            batches::count(range, &[0; 2], || start.clone(), play, plus, progress)
        });
    }
}

pub(super) fn changes(encounter: &Encounter) -> impl Iterator<Item = Change> {
    let entries = || encounter.combatants.chunk_by(|a, b| a.group == b.group);
    let of_entries = entries().flat_map(move |entry| {
        let (name, side) = (&entry[0].group, entry[0].side);
        let has_friends = encounter.combatants.iter().any(|it| it.side == side && it.group != *name);
        [
            has_friends.then(|| Change::Without(name.clone())),
            (entry.len() > 1).then(|| Change::OneFewer(name.clone())),
            Some(Change::NoDefences(name.clone())).filter(|_| entry[0].profile.defences != bare(&entry[0])),
        ]
    });
    let of_sides = (0..encounter.sides.len() as u16).map(Side).flat_map(move |side| {
        let own = encounter.combatants.iter().filter(|it| it.side == side);
        let mut powers: Vec<_> = own.flat_map(|it| &it.profile.powers).map(|power| &power.name).collect();
        powers.sort();
        powers.dedup();
        let enemies: Vec<_> = encounter.ids().filter(|&who| encounter[who].side != side).collect();
        let focuses = enemies.chunk_by(|&a, &b| encounter[a].group == encounter[b].group);
        let focuses: Vec<_> = focuses.map(|ids| Targeting::Named { first: ids[0], last: ids[ids.len() - 1] }).collect();
        let focuses = if (2..=MOST_FOCUSES).contains(&focuses.len()) { focuses } else { Vec::new() };
        let choices = [Targeting::Sensible, Targeting::Random, Targeting::Weakest]
            .into_iter()
            .filter(|_| enemies.len() > 1)
            .chain(focuses);
        let powers = powers.into_iter().map(|name| Change::NoPower(side, name.clone()));
        let tactics = [Deed::Attack, Deed::Shoot, Deed::Crush].map(|deed| Change::Tactic(side, deed));
        powers.chain(choices.map(|targeting| Change::Targets(side, targeting))).chain(tactics).collect::<Vec<_>>()
    });
    let ground = &encounter.ground;
    let fields = Field::NAMED.into_iter().filter(|it| it.1 != Field::Brawl).map(|it| Change::Field(it.1));
    let distances = DISTANCES.into_iter().filter(|&feet| !ground.is_brawl() && ground.fixed_distance() != Some(feet));
    // In a fight that is under way, everyone has his place already.
    let of_ground = fields.chain(distances.map(Change::Distance)).filter(|_| encounter.states.is_empty());
    of_entries.flatten().chain(of_sides).chain(of_ground).chain([Change::NoSurprise, Change::NoAlarm, Change::NoTrap])
}

fn bare(combatant: &Combatant) -> Defences {
    let Defences { saves, tags, .. } = combatant.profile.defences.clone();
    Defences { saves, tags, ..Defences::default() }
}

impl Change {
    pub(super) fn made_in(&self, encounter: &Encounter) -> Encounter {
        let mut changed = encounter.clone();
        let Encounter { room, ground, house_rules, combatants, .. } = &mut changed;
        match self {
            Self::Book(other) => return Encounter::clone(other),
            &Self::Field(field) => ground.field = field,
            Self::Distance(feet) => ground.distance = Some(Dice::constant(*feet)),
            Self::NoSurprise => (room.surprise, house_rules.ambush) = Default::default(),
            Self::NoAlarm if combatants.iter().any(|it| matches!(it.cue, Some(Cue::Alarm(_)))) => {
                room.alarm = Some(Share { part: 0, of: 1 });
            }
            Self::NoTrap => room.trap = None,
            // They are left out as if by the dice, so that scripts and goals still name the right people.
            Self::Without(name) | Self::OneFewer(name) => {
                let entry = Vec::from_iter(encounter.ids().filter(|&who| encounter[who].group == *name));
                let Some(&first) = entry.first() else { return changed };
                let all = room.count_of(first).cloned().unwrap_or(Dice::constant(entry.len() as u16));
                room.counts.retain(|it| it.0 != first);
                room.counts
                    .push((first, if matches!(self, Self::Without(_)) { Dice::constant(0) } else { all.plus(-1) }));
            }
            _ => combatants.iter_mut().for_each(|it| self.apply_to(it)),
        }
        changed
    }

    /// Whether it takes away all whom this part of a goal is about.
    pub(super) fn empties(&self, encounter: &Encounter, way: &Way) -> bool {
        let is_gone = |&who: &Id| match self {
            Self::Without(name) => encounter[who].group == *name,
            Self::OneFewer(name) => encounter.combatants.iter().rposition(|it| it.group == *name) == Some(who.index()),
            _ => false,
        };
        matches!(way, Way::Fares(_, ids, _) if ids.iter().all(is_gone))
    }

    fn apply_to(&self, combatant: &mut Combatant) {
        match self {
            Self::NoPower(side, name) if *side == combatant.side => {
                // A power with no uses takes its place, because scripts name powers by their places.
                let idle = Power { name: name.clone(), uses: Some(0), chance: Likelihood(0), ..Power::default() };
                for power in combatant.profile.powers.iter_mut().filter(|it| it.name == *name) {
                    *power = Arc::new(idle.clone());
                }
            }
            Self::NoDefences(name) if *name == combatant.group => combatant.profile.defences = bare(combatant),
            Self::Targets(side, targeting) if *side == combatant.side => combatant.targeting = *targeting,
            Self::Tactic(side, deed)
                if *side == combatant.side && !matches!(combatant.tactic, Deed::Tie | Deed::Wait) =>
            {
                let Profile { melee, missile, .. } = &combatant.profile;
                // Teeth and claws are given as `damage`, which serves at either reach.
                let is_a_blow = *deed == Deed::Shoot && !missile.spare && missile.attacks == melee.attacks;
                if deed.reach().is_none_or(|reach| combatant.profile.is_armed_for(reach)) && !is_a_blow {
                    combatant.tactic = *deed;
                }
            }
            _ => {}
        }
    }
}

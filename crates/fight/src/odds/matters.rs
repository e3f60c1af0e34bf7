//! What swings a fight: its odds again, with one thing changed at a time.
//!
//! Every case is played from the same seeds.

use std::sync::Arc;

use affray_dice::{Chance, Dice, Seeded, Silent};

use super::goal::{self, Goal, Way};
use super::{Progress, batches};
use crate::{
    Combatant, Deed, Defences, Encounter, Field, Fight, GmAction, Id, Intervention, Likelihood, Power, Profile, Side,
    Targeting,
};

/// The most things that one study changes.
pub const MAX_CHANGES: usize = 200;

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
    /// The same fight, as it compiles under another rule book.
    Book(Arc<Encounter>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this fight has more than {MAX_CHANGES} things to weigh")]
pub struct TooMany;

#[derive(Clone, Copy, Debug)]
pub struct Figures {
    pub goal: Chance,
    pub character_dies: Chance,
}

#[derive(Clone, Debug)]
pub struct Study {
    pub encounter: Encounter,
    pub goal: Goal,
    /// Whose deaths are counted.
    pub party: Side,
    pub seed: u64,
    trials: u64,
    /// The fight as it is comes first. With each, how often the goal was met and a character died.
    cases: Vec<(Option<Change>, [u64; 2])>,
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
        let changes: Vec<_> = changes(encounter).filter(wanted).take(MAX_CHANGES + 1).collect();
        if changes.len() > MAX_CHANGES {
            return Err(TooMany);
        }
        let telling = changes.into_iter().filter(|change| Case::of(encounter, goal, Some(change)).tells(encounter));
        let cases = std::iter::once(None).chain(telling.map(Some)).map(|change| (change, [0; 2])).collect();
        Ok(Self {
            encounter: encounter.clone(),
            goal: goal.clone(),
            party: goal::party(encounter),
            seed,
            trials: 0,
            cases,
        })
    }

    /// With one more case, before any fight is played: the same combatants under another rule book.
    pub fn and_under(mut self, other: Encounter) -> Self {
        self.cases.push((Some(Change::Book(Arc::new(other))), [0; 2]));
        self
    }

    /// For each case, so that all of them take a few seconds.
    pub fn usual_trials(&self) -> u64 {
        batches::round_down(2 * super::usual_trials(&self.encounter) / self.cases.len() as u64).min(50_000)
    }

    /// Plays each case so many more times, on the current rayon pool.
    pub fn play(&mut self, trials: u64, progress: &dyn Progress) {
        let (range, seed, party) = (self.trials..self.trials + trials, self.seed, self.party);
        progress.expect(range.end * self.cases.len() as u64);
        let plus = |a: [u64; 2], b: [u64; 2]| [a[0] + b[0], a[1] + b[1]];
        for (change, counts) in &mut self.cases {
            let case = Case::of(&self.encounter, &self.goal, change.as_ref());
            let start = case.start();
            let play = |fight: &mut _, index, counts: &mut [u64; 2]| {
                let ending = goal::play(fight, &start, Seeded::nth_seed(seed, index)).ending;
                let happened = [case.goal.is_met(fight, ending), goal::has_lost_a_character(fight, party)];
                *counts = plus(*counts, happened.map(u64::from));
            };
            *counts = plus(*counts, batches::count(range.clone(), &[0; 2], || start.clone(), play, plus, progress));
        }
        self.trials += trials;
    }

    pub fn trials(&self) -> u64 {
        self.trials
    }

    fn figures(&self, counts: [u64; 2]) -> Figures {
        let [goal, character_dies] = counts.map(|times| Chance::sampled(times, self.trials));
        Figures { goal, character_dies }
    }

    pub fn as_it_is(&self) -> Figures {
        self.figures(self.cases[0].1)
    }

    /// The greatest swing in the goal's chance first; of equals, the greatest in deaths.
    pub fn ranked(&self) -> Vec<(&Change, Figures)> {
        let base = self.cases[0].1;
        let mut cases: Vec<_> =
            self.cases.iter().filter_map(|(change, counts)| Some((change.as_ref()?, *counts))).collect();
        cases.sort_by_key(|(_, counts)| std::cmp::Reverse([0, 1].map(|it| counts[it].abs_diff(base[it]))));
        cases.into_iter().map(|(change, counts)| (change, self.figures(counts))).collect()
    }
}

fn changes(encounter: &Encounter) -> impl Iterator<Item = Change> {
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
    of_entries.flatten().chain(of_sides).chain(of_ground)
}

fn bare(combatant: &Combatant) -> Defences {
    let Defences { saves, tags, .. } = combatant.profile.defences.clone();
    Defences { saves, tags, ..Defences::default() }
}

/// The fight with one change made.
struct Case {
    encounter: Encounter,
    /// They keep their places, so that scripts and goals still name the right people.
    absent: Vec<Id>,
    goal: Goal,
}

impl Case {
    fn of(encounter: &Encounter, goal: &Goal, change: Option<&Change>) -> Self {
        let entry = |name: &str| encounter.ids().filter(|&who| encounter[who].group == name).collect::<Vec<_>>();
        let absent = match change {
            Some(Change::Without(name)) => entry(name),
            Some(Change::OneFewer(name)) => entry(name).pop().into_iter().collect(),
            _ => Vec::new(),
        };
        let (mut encounter, mut goal) = (encounter.clone(), goal.clone());
        match change {
            Some(Change::Book(other)) => encounter.clone_from(other),
            Some(&Change::Field(field)) => encounter.ground.field = field,
            Some(Change::Distance(feet)) => encounter.ground.distance = Some(Dice::constant(*feet)),
            Some(change) => encounter.combatants.iter_mut().for_each(|it| change.apply_to(it)),
            None => {}
        }
        if !absent.is_empty() {
            // On a side of their own, they do not count toward their old one's morale.
            let nowhere = Side(encounter.sides.len() as u16);
            encounter.sides.push(String::new());
            absent.iter().for_each(|who| encounter.combatants[who.index()].side = nowhere);
        }
        for way in &mut goal.ways {
            if let Way::Fares(_, ids, _) = way {
                ids.retain(|who| !absent.contains(who));
            }
        }
        Self { encounter, absent, goal }
    }

    /// Whether it differs from the fight as it is, and still has those whom the goal is about.
    fn tells(&self, original: &Encounter) -> bool {
        let is_about_nobody = |way: &Way| matches!(way, Way::Fares(_, ids, _) if ids.is_empty());
        self.encounter != *original && !self.goal.ways.iter().any(is_about_nobody)
    }

    fn start(&self) -> Fight<'_> {
        let mut fight = Fight::new(&self.encounter);
        let leaving = Intervention { on: self.absent.clone(), action: GmAction::Leave, label: None };
        let Ok(()) = fight.intervene(&leaving, &mut Seeded::new(0), &mut Silent);
        fight
    }
}

impl Change {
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

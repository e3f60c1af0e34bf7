//! A fight in progress: its state, and how it begins and ends.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::declare::Shortlist;
use super::lineup::Lineup;
use super::{Ask, Class, Combatant, Deed, Effect, Encounter, Event, GmAction, Id, Side, Status};
use crate::dice::{Dice, Log, Rolls};

/// An effect that the game master has laid on someone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActiveEffect {
    pub on: Id,
    pub effect: Effect,
    pub rounds_left: Option<u16>,
}

/// All that must be kept to take a fight up again between rounds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub statuses: Vec<Status>,
    pub effects: Vec<ActiveEffect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Won(Side),
    /// Nobody is left standing and untied.
    AllFell,
    /// The last sides fled from each other.
    AllFled,
    /// The round limit was reached.
    Stopped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub ending: Ending,
    pub rounds: u32,
}

/// How far [`Fight::play_watched`] got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watched {
    Ended(Outcome),
    Left { rounds: u32 },
}

/// One running of an encounter. Once it is made, playing it allocates nothing.
#[derive(Clone, Debug)]
pub struct Fight<'e> {
    pub(super) encounter: &'e Encounter,
    pub(super) position: Position,
    /// Those present, in file order, which is the order of their rolls.
    pub(super) roster: Vec<Id>,
    pub(super) standing: Lineup,
    pub(super) everyone: Lineup,
    /// Each combatant's attacks, by reach, without the walk through the encounter.
    pub(super) attacks: Vec<[&'e [Dice]; 2]>,
    /// Those whose hit points are rolled.
    pub(super) unrolled: Vec<Id>,
    /// Which deeds anyone has declared this round, a bit each, so that idle phases are skipped.
    pub(super) declared: u8,
    /// Someone is at 0 hit points and has yet to fall.
    pub(super) felled: bool,
    /// How many have hold of someone.
    pub(super) holds: usize,
    /// The last sides fled from each other.
    pub(super) routed: bool,
    pub(super) shortlist: Shortlist,
    /// This phase's (victim, grappler) pairs, sorted.
    pub(super) piles: Vec<(Id, Id)>,
    /// Room to rank one pile's values.
    pub(super) values: Vec<i32>,
}

impl<'e> Fight<'e> {
    /// The fight before its first round, and before [`Fight::roll_hit_points`].
    pub fn new(encounter: &'e Encounter) -> Self {
        Self::resume(encounter, Position::default())
    }

    /// Takes up a saved position. Combatants beyond those in it join fresh.
    pub fn resume(encounter: &'e Encounter, mut position: Position) -> Self {
        let fresh = encounter.combatants.iter().skip(position.statuses.len()).map(|combatant| {
            let hp = combatant.hp.unwrap_or(1);
            let max_hp = combatant.max_hp.unwrap_or(hp);
            Status { hp, max_hp, conditions: combatant.profile.conditions, ..Status::default() }
        });
        position.statuses.extend(fresh);
        let interventions = encounter.scripts.values().flat_map(|script| script.interventions());
        let laying = interventions.filter(|intervention| matches!(intervention.action, GmAction::Lay(..)));
        position.effects.reserve(laying.map(|intervention| intervention.on.len()).sum());
        let count = encounter.combatants.len();
        let everyone = Lineup::of_everyone(encounter);
        let mut fight = Self {
            encounter,
            position,
            roster: Vec::with_capacity(count),
            standing: everyone.clone(),
            everyone,
            attacks: encounter
                .combatants
                .iter()
                .map(|it| [&it.profile.melee.attacks[..], &it.profile.missile.attacks])
                .collect(),
            unrolled: encounter.ids().filter(|&who| encounter[who].hp.is_none()).collect(),
            declared: 0,
            felled: false,
            holds: 0,
            routed: false,
            shortlist: Shortlist::with_room(count),
            piles: Vec::with_capacity(count),
            values: Vec::with_capacity(count),
        };
        fight.take_stock();
        fight
    }

    /// Goes back to where `start`, a fight of the same encounter between rounds, stands.
    #[inline]
    pub fn reset_to(&mut self, start: &Self) {
        self.position.statuses.copy_from_slice(&start.position.statuses);
        if !(self.position.effects.is_empty() && start.position.effects.is_empty()) {
            self.position.effects.clone_from(&start.position.effects);
        }
        self.roster.clone_from(&start.roster);
        self.standing.reset_to(&start.standing);
        (self.declared, self.felled, self.holds, self.routed) = (0, false, start.holds, start.routed);
    }

    /// Rolls a monster's hit points, if the encounter does not give them.
    #[inline]
    pub fn roll_hit_points<R: Rolls<Ask>>(
        &mut self,
        who: Id,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        let combatant = &self.encounter[who];
        if let (None, Class::Monster(hit_dice)) = (combatant.hp, combatant.profile.class) {
            let hp = hit_dice.roll(rolls)?;
            (self[who].hp, self[who].max_hp) = (hp, hp);
            log.note(|| Event::HitPoints { who, hp });
        }
        Ok(())
    }

    pub fn encounter(&self) -> &'e Encounter {
        self.encounter
    }

    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How the fight has ended, if at most one side has anyone standing and untied.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        (self.standing.sides_present() < 2).then(|| match self.standing.all().first() {
            Some(&survivor) => Ending::Won(self.encounter[survivor].side),
            None if self.routed => Ending::AllFled,
            None => Ending::AllFell,
        })
    }

    pub fn holders_of(&self, victim: Id) -> impl Iterator<Item = Id> {
        let suspects = if self[victim].is_held() { &self.roster[..] } else { &[] };
        suspects.iter().copied().filter(move |&id| self[id].holding == Some(victim))
    }

    /// Lists again who is present and who stands, after anyone has come back or gone away.
    pub(super) fn call_roll(&mut self) {
        let statuses = &self.position.statuses;
        self.roster.clear();
        self.roster.extend(self.encounter.ids().filter(|id| statuses[id.index()].fate.is_present()));
        self.standing.reset_to(&self.everyone);
        self.standing.retain(|id| statuses[id.index()].is_standing());
    }

    /// Works out all that follows from the position.
    pub(super) fn take_stock(&mut self) {
        self.call_roll();
        self.holds = 0;
        self.position.statuses.iter_mut().for_each(|status| status.holders = 0);
        for who in self.encounter.ids() {
            let Combatant { side, tactic, .. } = self.encounter[who];
            let habitual = tactic.reach().is_some() && self.chooses_blindly(who, tactic);
            (self[who].side, self[who].habit) = (side, if habitual { tactic } else { Deed::Wait });
            if let Some(victim) = self[who].holding {
                self[victim].holders += 1;
                self.holds += 1;
            }
        }
        self.encounter.ids().for_each(|who| self.refigure(who));
    }
}

impl Index<Id> for Fight<'_> {
    type Output = Status;

    #[inline(always)]
    fn index(&self, id: Id) -> &Status {
        &self.position.statuses[id.index()]
    }
}

impl IndexMut<Id> for Fight<'_> {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut Status {
        &mut self.position.statuses[id.index()]
    }
}

//! A situation, together with all that follows from it.
//!
//! The phases read the board freely, and change it only through its methods, each of which keeps
//! the derived figures true. Who is present and who is active change only in [`Board::settle`],
//! because what a phase does takes hold when it ends.

mod cues;
mod effects;
mod habits;
mod holds;
mod initiative;
mod places;
mod ranks;
mod settling;
mod sums;
mod turns;
mod wounds;

use std::ops::Index;

use affray_dice::Silent;
use ranks::Ranks;

use crate::lineup::Lineup;
use crate::round::{Agenda, Phase};
use crate::sense::targets::Load;
use crate::situation::{Nerve, Turns};
use crate::tables::{Repertoire, Tables};
use crate::{
    ActiveEffect, Class, Condition, Declaration, Effect, Encounter, Ending, Fate, Features, Id, PowerState, Side,
    Situation, Status, When,
};

#[derive(Clone, Debug)]
pub struct Board<'e> {
    pub encounter: &'e Encounter,
    pub tables: Tables<'e>,
    features: Features,
    situation: Situation,
    /// One for each combatant.
    cold: Vec<Cold>,
    /// One for each combatant, and all 0 but while declarations are being made.
    loads: Vec<Load>,
    /// Room to work in.
    scratch: Vec<(Id, f32)>,
    /// Those standing or tied, in file order, which is the order of their rolls.
    present: Vec<Id>,
    active: Lineup,
    ranks: Ranks,
    /// How many have hold of someone.
    holds: usize,
    agenda: Agenda,
    /// Someone is at 0 hit points, and has yet to fall.
    felled: bool,
    unsettled: Unsettled,
}

/// The derived figures that no plain blow reads. They are kept apart so that a [`Status`] fits one cache line.
#[derive(Clone, Copy, Debug, Default)]
struct Cold {
    /// A bit for each power that could be chosen now.
    ready: u32,
    /// The hit points that a round of his is worth, with those powers.
    menace: f32,
    /// What effects add to his half of a to-hit sum, as its target.
    to_be_hit: i32,
    /// Added to every saving throw.
    to_save: i32,
    /// His feet as this movement phase began, and his pace in it.
    set_out_from: i16,
    stride: u16,
}

/// What else is waiting for the phase to end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Unsettled {
    /// Some combatants are marked as having something to take hold.
    marks: bool,
    effects: bool,
    /// Someone has become helpless or charmed.
    stricken: bool,
    /// Someone has come, gone or recovered, so the lists must be made afresh.
    relist: bool,
}

impl<'e> Board<'e> {
    /// Between rounds. Combatants beyond those in the situation join fresh.
    pub fn new(encounter: &'e Encounter, mut situation: Situation) -> Self {
        let count = encounter.combatants.len();
        let known = situation.statuses.len();
        situation.powers.resize(known, PowerState::default());
        situation.statuses.iter_mut().for_each(|status| status.turn = Default::default());
        for (who, combatant) in encounter.ids().zip(&encounter.combatants).skip(known) {
            situation.effects.extend(combatant.effects.iter().map(|it| ActiveEffect {
                kind: it.kind.clone(),
                ..ActiveEffect::new(who, Effect::Modifier(it.modifier.clone()), None)
            }));
            let (hp, conditions) = (combatant.hp.unwrap_or(1), combatant.profile.conditions);
            let (fate, due) = combatant.opening();
            situation.statuses.push(Status {
                hp,
                fate,
                max_hp: combatant.max_hp.unwrap_or(hp),
                conditions,
                is_unrolled: combatant.hp.is_none(),
                ..Status::default()
            });
            situation.powers.push(PowerState { spent: combatant.spent.clone().into(), due, ..PowerState::default() });
        }
        if let Some(orders) = &mut situation.orders {
            orders.extend(encounter.ids().skip(orders.len()).map(|who| Declaration::by_tactic(encounter, who)));
        }
        situation.nerves.resize(encounter.sides.len(), Nerve::default());
        situation.turns = Turns { of_sides: vec![0; encounter.sides.len()], ..Turns::default() };
        situation.effects.reserve(encounter.likely_effects());
        let tables = Tables::of(encounter);
        let mut board = Self {
            encounter,
            features: Features::NONE,
            situation,
            cold: vec![Cold::default(); count],
            loads: vec![Load::default(); count],
            scratch: Vec::with_capacity(count),
            present: Vec::with_capacity(count),
            active: tables.everyone.clone(),
            ranks: Ranks::new(encounter, &tables.everyone),
            tables,
            holds: 0,
            agenda: Agenda::default(),
            felled: false,
            unsettled: Unsettled::default(),
        };
        board.take_the_field(known);
        board
    }

    /// Gives a place to all but the first so many, and then derives the rest.
    fn take_the_field(&mut self, known: usize) {
        let encounter = self.encounter;
        if encounter.ground.is_brawl() {
            encounter.ids().for_each(|who| self.status_mut(who).place.post = self.tables.posts[who.index()]);
        } else if known == 0 {
            self.deploy(encounter.ground.fixed_distance().unwrap_or(0));
        } else if known < encounter.combatants.len() {
            self.derive();
            encounter.ids().skip(known).for_each(|who| self.deploy_newcomer(who, Id(known as u16)));
        }
        self.features = Features::of(encounter, &self.situation);
        if self.tables.lore.any_futile && self.tables.builds.iter().any(|it| it.takes_thought) {
            // A side may leave, and that is movement.
            self.features |= Features::SENSE | Features::FIELD;
        }
        self.derive();
        self.form_fronts(false, &[], &mut Silent);
    }

    /// Becomes a copy of another board of the same encounter, and allocates nothing. The patterns name every field,
    /// so that a new one does not compile until it is copied.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        #[rustfmt::skip]
        let Self {
            features, situation, cold, present, active, ranks, holds, agenda, felled, unsettled, encounter: _, tables: _,
            loads: _, scratch: _,
        } = other;
        let Situation { statuses, effects, routed, powers, nerves, begun, stalled, orders, turns } = situation;
        let own = &mut self.situation;
        self.features |= *features;
        own.statuses.copy_from_slice(statuses);
        // Only effects and the features beyond the plain ones can change these.
        if !(self.features.are_among(Features::OF_WEAPONS) && own.effects.is_empty() && effects.is_empty()) {
            self.cold.copy_from_slice(cold);
            own.effects.clone_from(effects);
            own.powers.copy_from_slice(powers);
            own.nerves.copy_from_slice(nerves);
            own.orders.iter_mut().flatten().zip(orders.iter().flatten()).for_each(|(own, order)| own.copy_from(order));
        }
        (own.routed, own.begun, own.stalled) = (*routed, *begun, *stalled);
        if self.features.any_of(Features::INITIATIVE) {
            own.turns.copy_from(turns);
        }
        if self.features.any_of(Features::FIELD) {
            self.ranks.copy_from(ranks);
        }
        self.present.clone_from(present);
        self.active.reset_to(active);
        (self.holds, self.agenda, self.felled, self.unsettled) = (*holds, *agenda, *felled, *unsettled);
    }

    /// Rewrites the situation, at any point in a round. `listed` gives the targets of a split attack.
    pub fn rewrite<'s>(&mut self, write: impl FnOnce(&mut Situation), listed: impl Fn(Id) -> Option<&'s [Id]>) {
        write(&mut self.situation);
        self.derive();
        self.derive_round(listed);
        if self.features.any_of(Features::FIELD) {
            self.survey();
        }
    }

    /// Makes ready for a script or an entry that the encounter does not hold.
    pub fn admit(&mut self, features: Features) {
        let finds_ground = features.any_of(Features::FIELD) && !self.features.any_of(Features::FIELD);
        self.features |= features;
        if features.any_of(Features::INVISIBILITY) {
            self.encounter.ids().for_each(|who| self.derive_habit(who));
        }
        if finds_ground {
            self.situation.statuses.iter_mut().for_each(|status| status.turn = Default::default());
            self.derive();
            self.dress(&mut Silent);
        }
    }

    /// Whether this is a field, and not a brawl, and one that has some bearing on the fight.
    #[inline(always)]
    pub fn has_ground(&self) -> bool {
        self.features.any_of(Features::FIELD) && !self.encounter.ground.is_brawl()
    }

    #[inline]
    pub fn features(&self) -> Features {
        self.features
    }

    #[inline]
    pub fn situation(&self) -> &Situation {
        &self.situation
    }

    #[inline]
    pub fn present(&self) -> &[Id] {
        &self.present
    }

    #[inline]
    pub fn active(&self) -> &Lineup {
        &self.active
    }

    #[inline]
    pub(crate) fn power_state(&self, who: Id) -> &PowerState {
        &self.situation.powers[who.index()]
    }

    #[inline]
    pub fn repertoire(&self, who: Id) -> &Repertoire {
        &self.tables.repertoires[who.index()]
    }

    /// Less any levels drained.
    #[inline(always)]
    pub fn class_of(&self, who: Id) -> Class {
        self.encounter[who].profile.class.drained_of(self.power_state(who).drained)
    }

    /// How the fight has ended, if at most one side has anyone active or the sides can never meet.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        if self.situation.stalled {
            return Some(Ending::Stopped);
        }
        if self.active.sides_present() > 1 {
            return None;
        }
        let usual = match self.active.all().first() {
            Some(&survivor) => Ending::Won(self.encounter[survivor].side),
            None if self.situation.routed => Ending::AllFled,
            None => Ending::AllFell,
        };
        if self.features.any_of(Features::ROOM) { self.ending_of_room(usual) } else { Some(usual) }
    }

    pub fn set_fate(&mut self, who: Id, fate: Fate) {
        let status = self.status_mut(who);

        status.place.routed &= status.fate != Fate::Fled;
        if status.fate == Fate::Fallen {
            // What was declared in the round of the fall is forgotten.
            status.turn = Default::default();
            let state = self.state_mut(who);
            (state.slain_by, state.poisoned, state.rising) = (None, false, None);
        }
        self.status_mut(who).fate = fate;
        self.unsettled.relist = true;
        self.derive_exposure(who);
        self.derive_habit(who);
    }

    /// Notes, after a flight, whether it has left nobody.
    pub fn note_flight(&mut self) {
        self.situation.routed = self.active.all().is_empty();
    }

    pub fn stall(&mut self) {
        self.situation.stalled = true;
    }

    pub(crate) fn nerve_mut(&mut self, side: Side) -> &mut Nerve {
        &mut self.situation.nerves[side.index()]
    }

    #[inline(always)]
    fn status_mut(&mut self, who: Id) -> &mut Status {
        &mut self.situation.statuses[who.index()]
    }

    #[inline]
    fn state_mut(&mut self, who: Id) -> &mut PowerState {
        &mut self.situation.powers[who.index()]
    }

    fn make_lists(&mut self) {
        let statuses = &self.situation.statuses;
        self.present.clear();
        self.present.extend(self.encounter.ids().filter(|id| statuses[id.index()].fate.is_present()));
        self.active.reset_to(&self.tables.everyone);
        self.active.retain(|id| statuses[id.index()].is_active());
        (self.unsettled.relist, self.unsettled.stricken, self.ranks.shape.is_stale) = (false, false, true);
    }

    /// Works out all that follows from a situation between rounds.
    fn derive(&mut self) {
        self.make_lists();
        (self.holds, self.agenda, self.felled, self.unsettled) = (0, Agenda::default(), false, Unsettled::default());
        self.situation.statuses.iter_mut().for_each(|status| status.derived = Default::default());
        for who in self.encounter.ids() {
            if let Some(victim) = self[who].holding {
                self.status_mut(victim).derived.holders += 1;
                self.holds += 1;
            }
        }
        for who in self.encounter.ids() {
            let (combatant, repertoire) = (&self.encounter[who], &self.tables.repertoires[who.index()]);
            let derived = &mut self.situation.statuses[who.index()].derived;
            derived.side = combatant.side;
            (derived.strikes_oddly, derived.is_guarded) =
                (repertoire.strikes_oddly, repertoire.has_wards || repertoire.scars);

            self.derive_sums(who);
            self.derive_readiness(who);
        }
        if !self.features.are_among(Features::PLAIN) {
            self.derive_agenda();
        }
    }

    /// Finds the phases that are due whatever anyone declares.
    fn derive_agenda(&mut self) {
        let is_ongoing = |effect: &ActiveEffect| matches!(effect.effect, Effect::Ongoing(_));
        self.agenda.any_ongoing = self.situation.effects.iter().any(is_ongoing);
        self.agenda.any_bound = self.situation.effects.iter().any(|effect| effect.bound);
        if self.features.any_of(Features::DYING) || self.agenda.any_ongoing {
            self.agenda.every_round(Phase::Upkeep);
        }
        for who in self.encounter.ids() {
            if self.repertoire(who).of_time(When::Round) != 0 {
                self.agenda.every_round(Phase::Upkeep);
            }
            if self[who].conditions.has(Condition::Hasted) {
                self.agenda.every_round(Phase::Haste);
            }
            if self[who].conditions.has(Condition::Confused) {
                self.agenda.every_round(Phase::Confusion);
            }
            self.agenda.any_invisible |= self[who].conditions.has(Condition::Invisible);
            if self.repertoire(who).minds_entrance && !self.power_state(who).entered {
                self.agenda.add(Phase::Entrance);
            }
            if self[who].roped_by.is_some() {
                self.agenda.add(Phase::Grappling);
            }
        }
        self.agenda.any_slowed = self.situation.statuses.iter().any(|it| it.conditions.has(Condition::Slowed));
    }
}

impl Index<Id> for Board<'_> {
    type Output = Status;

    #[inline(always)]
    fn index(&self, id: Id) -> &Status {
        &self.situation.statuses[id.index()]
    }
}

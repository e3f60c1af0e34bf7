//! What each combatant has declared, what he has left to use, and the close of a round.

use affray_dice::Log;

use super::Board;
use crate::round::{Agenda, Phase};
use crate::sense::targets::{Load, Prospect};
use crate::status::{Hurt, Turn};
use crate::tables::places;
use crate::{
    Act, Condition, Damage, Declaration, Deed, Event, Features, Foe, Gait, Id, Idleness, Power, PowerRef, Side,
};

impl<'e> Board<'e> {
    /// Whether anything has been declared, or is in force, that needs this phase.
    #[inline(always)]
    pub fn is_due(&self, phase: Phase) -> bool {
        self.agenda.has(phase)
    }

    #[inline(always)]
    pub fn has_powers_due(&self, phase: Phase) -> bool {
        self.agenda.has_powers(phase)
    }

    #[inline(always)]
    pub(crate) fn agenda(&self) -> Agenda {
        self.agenda
    }

    /// With no target, the deed is to wait, or only to move.
    #[inline(always)]
    pub fn commit(&mut self, who: Id, deed: Deed, target: Option<Id>, log: &mut impl Log<Event>) {
        log.note(|| Event::Declared {
            who,
            deed: if target.is_some() || deed.moves() { deed } else { Deed::Wait },
            target,
        });
        let deed = if target.is_some() { deed.with_hands() } else { Deed::Wait };
        let turn = &mut self.status_mut(who).turn;
        turn.deed = deed;
        let Some(target) = target else { return };
        turn.target = target;
        self.agenda.add_deed(deed);
        self.engage(deed, target);
        if deed.takes_both_hands() {
            self.derive_exposure(who);
        }
        // Nobody can allow for a friend who strikes at random.
        let build = self.tables.builds[who.index()];
        if let Some(reach) = deed.reach().filter(|_| self.features.any_of(Features::SENSE) && !build.picks_blindly) {
            self.loads[target.index()].blows += Prospect::of(self, who, reach, target).share;
            let is_an_enemy = self[target].derived.side != self[who].derived.side;
            self.status_mut(who).foe = Some(target).filter(|_| build.keeps_a_foe && is_an_enemy).into();
        }
    }

    /// What [`Board::commit`] comes to for one who attacks the foe that he has.
    #[inline(always)]
    pub fn keep_foe(&mut self, who: Id, foe: Id, share: f32) {
        let turn = &mut self.status_mut(who).turn;
        (turn.deed, turn.target) = (Deed::Attack, foe);
        self.engage(Deed::Attack, foe);
        self.loads[foe.index()].blows += share;
    }

    /// Where a fight has a field or a choice, every round begins with nothing declared.
    #[inline(always)]
    pub fn has_declared(&self, who: Id) -> bool {
        let turn = self[who].turn;
        turn.ordered || turn.deed != Deed::Wait && self.features.any_of(Features::SENSE | Features::FIELD)
    }

    #[inline(always)]
    pub fn load(&self, who: Id) -> Load {
        self.loads[who.index()]
    }

    pub fn load_mut(&mut self, who: Id) -> &mut Load {
        &mut self.loads[who.index()]
    }

    /// Once all have declared.
    #[inline(always)]
    pub fn forget_loads(&mut self) {
        self.loads.fill(Load::default());
    }

    #[inline(always)]
    pub fn menace(&self, who: Id) -> f32 {
        self.cold[who.index()].menace
    }

    /// An empty list, to be given back, so that play need not allocate one.
    pub fn take_scratch(&mut self) -> Vec<(Id, f32)> {
        self.scratch.clear();
        std::mem::take(&mut self.scratch)
    }

    pub fn return_scratch(&mut self, scratch: Vec<(Id, f32)>) {
        self.scratch = scratch;
    }

    /// Names the power or manoeuvre that goes with a deed.
    pub fn commit_power(&mut self, who: Id, power: PowerRef) {
        self.state_mut(who).declared = Some(power);
        self.status_mut(who).turn.hurt = Hurt::Never;
        self.derive_power_due(who);
    }

    /// The power or manoeuvre that goes with someone's deed.
    #[inline]
    pub fn declared_power(&self, who: Id) -> Option<&'e Power> {
        self.encounter.power(who, self.power_state(who).declared?)
    }

    fn derive_power_due(&mut self, who: Id) {
        let Some(power) = self.declared_power(who) else { return };
        self.agenda.needs_opening_hp |= matches!(power.damage(), Some(Damage::OwnHitPoints));
        match Phase::of_power(power.when) {
            Some(phase) => self.agenda.add(phase),
            None => self.agenda.must_clear_turns = true,
        }
        self.status_mut(who).derived.strikes_oddly |= power.does.contains(&Act::Subdue) || power.shapes_blows();
    }

    pub fn note_ordered(&mut self, who: Id) {
        self.status_mut(who).turn.ordered = true;
        self.agenda.must_clear_turns = true;
    }

    /// Notes that a deed goes to a list of targets. A split attack engages each of them once.
    pub fn note_listed(&mut self, who: Id, targets: &[Id]) {
        self.status_mut(who).turn.listed = true;
        for place in (1..targets.len()).filter(|&place| !targets[..place].contains(&targets[place])) {
            self.engage(self[who].turn.deed, targets[place]);
        }
    }

    pub fn note_grapple(&mut self, victim: Id, success: bool) {
        self.status_mut(victim).turn.gripped = success;
    }

    #[inline(always)]
    fn engage(&mut self, deed: Deed, target: Id) {
        if self.features.any_of(Features::FIELD) && deed == Deed::Attack {
            self.status_mut(target).derived.engaged_by += 1;
        }
    }

    /// Forgets a deed that is done, so that states which differ only in its target become one.
    pub fn forget_deed(&mut self, who: Id) {
        let turn = &mut self.status_mut(who).turn;
        *turn = Turn { struck: turn.struck, gripped: turn.gripped, hurt: turn.hurt, ..Turn::default() };
        self.state_mut(who).declared = None;
    }

    /// Puts a blow at this target, or nothing, in place of all that someone declared.
    pub fn overturn(&mut self, who: Id, target: Option<Id>) {
        self.forget_deed(who);
        if let Some(target) = target {
            let turn = &mut self.status_mut(who).turn;
            (turn.deed, turn.target) = (Deed::Attack, target);
        }
        if self.features.any_of(Features::FIELD) {
            self.set_gait(who, Gait::Stays, None);
        }
        self.agenda.must_clear_turns = true;
        self.derive_exposure(who);
    }

    #[inline]
    pub fn is_silenced(&self, who: Id, power: &Power) -> bool {
        self[who].conditions.has(Condition::Silenced) && power.when.is_magic()
    }

    /// By the house rule, or by a roll for surprise.
    #[inline]
    pub fn is_ambushed(&self, side: Side) -> bool {
        self.encounter.house_rules.ambush.is_some_and(|ambushers| ambushers != side && !self.situation.begun)
            || self.is_surprised(side)
    }

    /// Why someone who can act loses this round, if that is so.
    #[inline]
    pub fn idleness(&self, who: Id) -> Option<Idleness> {
        let side = self.encounter[who].side;
        if self[who].conditions.has(Condition::Dozing) {
            Some(Idleness::Dozing)
        } else if self.is_ambushed(side) {
            Some(if self.is_surprised(side) { Idleness::Surprised } else { Idleness::Ambushed })
        } else if self[who].conditions.has(Condition::Disarmed) {
            Some(Idleness::Disarmed)
        } else {
            self.power_state(who).resting.then_some(Idleness::Slowed)
        }
    }

    /// `None` if there is no limit.
    pub fn uses_left(&self, who: Id, power: PowerRef) -> Option<u16> {
        let PowerRef::Own(place) = power else { return None };
        let spent = self.power_state(who).spent.0.get(usize::from(place))?;
        Some(self.encounter.power(who, power)?.uses?.saturating_sub(*spent))
    }

    /// Whether it has a use left, and its time is not past.
    #[inline]
    pub fn is_available(&self, who: Id, power: PowerRef) -> bool {
        self.encounter.power(who, power).is_some_and(|it| {
            !(it.first_round && self.power_state(who).entered
                || it.uses.is_some() && self.uses_left(who, power) == Some(0))
        })
    }

    /// Does nothing to a power with no limit.
    pub fn set_uses_left(&mut self, who: Id, power: PowerRef, left: u16) {
        let uses = self.encounter.power(who, power).and_then(|power| power.uses);
        if let (PowerRef::Own(place), Some(uses)) = (power, uses)
            && let Some(spent) = self.state_mut(who).spent.0.get_mut(usize::from(place))
        {
            *spent = uses.saturating_sub(left);
            self.derive_readiness(who);
        }
    }

    /// Returns the uses left.
    #[inline]
    pub fn spend(&mut self, who: Id, power: PowerRef) -> Option<u16> {
        let left = self.uses_left(who, power)?.saturating_sub(1);
        self.set_uses_left(who, power, left);
        Some(left)
    }

    pub fn order(&self, who: Id) -> Option<&Declaration> {
        self.situation.orders.as_ref()?.get(who.index())
    }

    /// Lends out a standing order, if orders stand, to be followed or changed.
    pub fn with_order<T>(&mut self, who: Id, work: impl FnOnce(&mut Self, &mut Declaration) -> T) -> Option<T> {
        let place = self.situation.orders.as_mut()?.get_mut(who.index())?;
        let mut order = Declaration { targets: std::mem::take(&mut place.targets), ..*place };
        let result = work(self, &mut order);
        self.situation.orders.as_mut()?[who.index()] = order;
        Some(result)
    }

    /// A bit for each power that someone could choose now.
    #[inline]
    pub fn ready(&self, who: Id) -> u32 {
        self.cold[who.index()].ready
    }

    pub(super) fn derive_readiness(&mut self, who: Id) {
        let available = places(self.repertoire(who).choices).filter(|&it| self.is_available(who, PowerRef::Own(it)));
        let mut ready = available.fold(0, |set, place| set | 1 << place);
        if self[who].conditions.has(Condition::Silenced) {
            ready &= !self.repertoire(who).magic();
        }
        let cold = &mut self.cold[who.index()];
        (cold.ready, cold.menace) = (ready, self.tables.lore.menace(who, ready));
        self.derive_habit(who);
    }

    /// Works out what follows from a round's declarations and blows so far.
    pub(super) fn derive_round<'s>(&mut self, listed: impl Fn(Id) -> Option<&'s [Id]>) {
        let plain = self.features.are_among(Features::OF_WEAPONS);
        for place in 0..self.present.len() {
            let who = self.present[place];
            let Turn { deed, target, .. } = self[who].turn;
            self.felled |= self[who].hp <= 0;
            self.agenda.any_moving |= self[who].place.gait.covers_ground();
            self.agenda.add_deed(deed);
            self.engage(deed, target);
            if self[who].turn.listed {
                match listed(who) {
                    Some(targets) => self.note_listed(who, targets),
                    None => _ = self.with_order(who, |board, order| board.note_listed(who, &order.targets)),
                }
            }
            if !plain {
                self.mark(who);
                self.derive_power_due(who);
            }
        }
        (self.agenda.must_clear_turns, self.unsettled.effects) = (true, !plain);
    }

    /// Ends the round, and counts it off the timed effects.
    #[inline(always)]
    pub fn close_round<const EXTRAS: bool>(&mut self, log: &mut impl Log<Event>) {
        let closed = self.agenda;
        self.agenda.start_round();
        // Plain attacks need no forgetting: the next round's declarations overwrite them.
        if closed.must_clear_turns || EXTRAS && self.features.any_of(Features::CAPTURE) || closed.has(Phase::Grappling)
        {
            self.forget_declarations();
        }
        if EXTRAS && self.features.any_of(Features::SENSE | Features::FIELD) {
            self.lower_arms();
        }
        if !self.situation.effects.is_empty() {
            self.wear_off(log);
        }
        if EXTRAS && (closed.has(Phase::Entrance) || closed.any_slowed || self.is_ambush()) {
            self.note_round_gone_by();
        }
        if EXTRAS && self.takes_turns() && self.features.any_of(Features::FIELD) {
            self.forget_gaits();
        }
    }

    /// Forgets every deed, and every foe who is out or whose enemy is.
    #[inline(always)]
    fn lower_arms(&mut self) {
        let statuses = &mut self.situation.statuses[..];
        for place in 0..statuses.len() {
            let foe = statuses[place].foe;
            let stays = statuses[foe.get().map_or(place, Id::index)].is_active() & statuses[place].is_standing();
            let status = &mut statuses[place];
            (status.turn.deed, status.derived.engaged_by) = (Deed::Wait, 0);
            status.foe = std::hint::select_unpredictable(stays, foe, Foe::default());
        }
    }

    #[inline]
    fn is_ambush(&self) -> bool {
        self.features.any_of(Features::AMBUSH) && !self.situation.begun
    }

    #[inline(never)]
    fn forget_declarations(&mut self) {
        for who in self.encounter.ids() {
            self.state_mut(who).declared = None;
            if std::mem::take(&mut self.status_mut(who).turn).deed.takes_both_hands() {
                self.derive_exposure(who);
            }
            if self[who].roped_by.is_some() {
                self.agenda.add(Phase::Grappling);
            }
        }
    }

    /// Notes that a first round, an ambush or a slowed combatant's turn has gone by.
    #[inline(never)]
    fn note_round_gone_by(&mut self) {
        let ambush = self.is_ambush();
        self.situation.begun |= ambush;
        self.situation.nerves.iter_mut().for_each(|nerve| nerve.surprised = false);
        for who in self.encounter.ids() {
            // A charge is kept for the round in which its user arrives, unless he struck as he came.
            let has_struck = self.takes_turns() && self[who].place.gait == Gait::Steps;
            let is_charging = self.repertoire(who).charges
                && self[who].place.came == Gait::Runs
                && !(has_struck || self.power_state(who).entered);
            if is_charging {
                self.agenda.add(Phase::Entrance);
            }
            let minds = self.repertoire(who).minds_entrance && !is_charging && self[who].fate.took_part();
            let slowed = self[who].conditions.has(Condition::Slowed);
            let state = self.state_mut(who);
            let enters = minds && !state.entered;
            (state.entered, state.resting) = (state.entered || minds, slowed && !state.resting);
            if ambush || enters || slowed {
                self.derive_readiness(who);
            }
        }
    }
}

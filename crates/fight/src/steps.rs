//! A round as a list of steps, for exact odds: the driver that records what play would do.

use std::convert::Infallible;

use affray_dice::{Log, Rolls};

use crate::round::{self, Driver, Phase, RoundStep};
use crate::{Ask, Deed, Event, Features, Fight, Id, Script, When};

impl RoundStep {
    pub fn may_roll(self) -> bool {
        use RoundStep::*;
        !matches!(
            self,
            Open(_)
                | Done(..)
                | Close(_)
                | BeginTurn { .. }
                | EndTurns
                | Movement
                | CloseRound
                | Cues
                | Dress
                | Stalemate
        )
    }
}

impl Fight<'_> {
    /// Whether all pick targets blindly, and do nothing but strike in one phase. Then nobody's
    /// choice depends on when he makes it.
    pub(crate) fn is_free_for_all(&self) -> bool {
        const SUPPORTED: Features =
            Features::EFFECTS.and(Features::FLIGHT).and(Features::WARDS).and(Features::CRITICALS);
        let encounter = self.encounter();
        let mut fighters = encounter.ids().filter(|&who| encounter[who].tactic != Deed::Wait).peekable();
        let Some(tactic) = fighters.peek().map(|&who| encounter[who].tactic) else { return false };
        self.features().are_among(SUPPORTED)
            && fighters.all(|who| encounter[who].tactic == tactic && self.board.chooses_blindly(who, tactic))
    }

    /// Whether nothing in a free-for-all can tell two combatants apart.
    pub(crate) fn are_twins(&self, one: Id, other: Id) -> bool {
        let figures = |who: Id| {
            let combatant = &self.encounter()[who];
            (combatant.side, &combatant.profile, combatant.hp, combatant.tactic, self[who])
        };
        figures(one) == figures(other)
    }

    /// Every step that a round with this script might take, from this situation or any that follows.
    ///
    /// A blind choice of target is put off until the chooser's first blow. That changes no
    /// probability, and saves holding everyone's choice at once.
    pub(crate) fn steps(&self, script: &Script, is_left_alone: bool) -> Vec<RoundStep> {
        let record = |first_phase| {
            let mut recorder = Recorder { fight: self, script, is_left_alone, first_phase, steps: Vec::new() };
            let Ok(()) = round::round(&mut recorder, script);
            recorder.steps
        };
        if self.board.takes_turns() {
            return record(None);
        }
        let mut declared = record(None).into_iter().skip_while(|&step| step != RoundStep::Close(Phase::Declaration));
        record(declared.find_map(|step| if let RoundStep::Open(phase) = step { Some(phase) } else { None }))
    }

    pub(crate) fn step<R: Rolls<Ask>>(
        &mut self,
        step: RoundStep,
        script: &Script,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        self.shortlist.forget();
        self.run::<true, R>(step, script, rolls, log)
    }
}

struct Recorder<'a, 'e> {
    fight: &'a Fight<'e>,
    script: &'a Script,
    is_left_alone: bool,
    /// The first in which anything can happen to anyone who has declared. Without it, no choice is put off.
    first_phase: Option<Phase>,
    steps: Vec<RoundStep>,
}

impl Recorder<'_, '_> {
    /// Whether a tactic, a standing order, the script or the field could give someone such a deed.
    fn may(&self, who: Id, wanted: impl Fn(Deed) -> bool) -> bool {
        let mut declared = self.script.declaration_of(who).into_iter().chain(self.fight.board.order(who));
        let (board, tactic) = (&self.fight.board, self.fight.encounter()[who].tactic);
        let draws = board.has_ground() && (tactic == Deed::Shoot || board.takes_turns()) && wanted(Deed::Attack);
        let shoots = board.has_ground() && board.tables.builds[who.index()].has_a_bow && wanted(Deed::Shoot);
        let runs_amok = self.features().any_of(Features::CONFUSION) && wanted(Deed::Attack);
        wanted(tactic.with_hands()) || runs_amok || draws || shoots || declared.any(|it| wanted(it.deed.with_hands()))
    }

    fn has_power(&self, who: Id, wanted: impl Fn(When) -> bool) -> bool {
        let encounter = self.fight.encounter();
        let declared = self.script.declaration_of(who).into_iter().chain(self.fight.board.order(who));
        let named = declared.filter_map(|it| encounter.power(who, it.power?));
        encounter[who].profile.powers.iter().map(|it| &**it).chain(named).any(|power| wanted(power.when))
    }

    fn has_turn(&self, phase: Phase, who: Id) -> bool {
        let features = self.features();
        match phase {
            Phase::Entrance => self.has_power(who, |when| when == When::Always),
            Phase::Orders => features.any_of(Features::ORDERS),
            Phase::Declaration => !self.puts_off(who),
            Phase::Confusion => features.any_of(Features::CONFUSION),
            Phase::Grappling => features.any_of(Features::STRAY_HOLDS) || self.may(who, Deed::grapples),
            Phase::Upkeep => features.any_of(Features::POWERS | Features::DYING),
            _ => self.has_power(who, |when| Phase::of_power(when) == Some(phase)),
        }
    }

    /// The most blows that someone could strike in a phase, or `None` if he cannot mean to.
    fn blows(&self, phase: Phase, who: Id) -> Option<usize> {
        let deeds = [Deed::Shoot, Deed::Attack].into_iter().filter(|&deed| phase.has_blows_of(deed));
        let reaches = deeds.filter(|&deed| self.may(who, |it| it == deed)).filter_map(Deed::reach);
        let attacks = reaches.map(|reach| self.fight.encounter()[who].profile.arm(reach).attacks.len());
        attacks.max().filter(|_| phase != Phase::Haste || self.features().any_of(Features::HASTE))
    }

    fn concerns_anyone(&self, phase: Phase) -> bool {
        self.fight.encounter().ids().any(|who| self.has_turn(phase, who) || self.blows(phase, who).is_some())
    }

    fn puts_off(&self, who: Id) -> bool {
        let tactic = self.fight.encounter()[who].tactic;
        self.first_phase.is_some_and(|phase| phase.has_blows_of(tactic))
            && self.fight.board.chooses_blindly(who, tactic)
            && self.fight.board.repertoire(who).choices == 0
            && !self.features().any_of(Features::STRAY_HOLDS)
    }
}

impl Driver for Recorder<'_, '_> {
    type Stop = Infallible;

    fn features(&self) -> Features {
        self.fight.features()
    }

    fn is_left_alone(&self) -> bool {
        self.is_left_alone
    }

    fn step(&mut self, step: RoundStep) -> Result<(), Infallible> {
        self.steps.push(step);
        Ok(())
    }

    fn phase(&mut self, phase: Phase) -> Result<(), Infallible> {
        let due = match phase {
            Phase::Declaration => true,
            Phase::Melee if self.fight.board.takes_turns() => true,
            Phase::Grappling => self.features().any_of(Features::GRAPPLERS | Features::STRAY_HOLDS),
            _ => self.concerns_anyone(phase),
        };
        if due { round::phase(self, phase) } else { Ok(()) }
    }

    fn by_turns(&mut self) -> Result<(), Infallible> {
        round::by_turns(self, self.fight.turns())
    }

    fn turns(&mut self, phase: Phase) -> Result<(), Infallible> {
        // Haste needs the targets again.
        let is_last = phase == Phase::Haste || !self.features().any_of(Features::HASTE);
        let is_ordered = phase == Phase::Declaration && self.features().any_of(Features::SENSE | Features::FIELD);
        let order = if is_ordered {
            self.fight.board.tables.lore.choosing_order.clone()
        } else {
            self.fight.encounter().ids().collect()
        };
        for who in order {
            if Some(phase) == self.first_phase && self.puts_off(who) {
                self.steps.push(RoundStep::Turn(Phase::Declaration, who));
            }
            self.steps.extend(self.has_turn(phase, who).then_some(RoundStep::Turn(phase, who)));
            if let Some(blows) = self.blows(phase, who) {
                self.steps.extend((0..blows).map(|nth| RoundStep::Blow(phase, who, nth)));
                self.steps.extend(is_last.then_some(RoundStep::Done(phase, who)));
            }
        }
        Ok(())
    }
}

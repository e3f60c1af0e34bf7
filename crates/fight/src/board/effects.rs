//! Conditions and modifiers: how they begin, last and end.

use affray_dice::Log;

use super::Board;
use crate::round::Phase;
use crate::situation::Age;
use crate::{ActiveEffect, Condition, Conditions, Deed, Effect, Event, Id};

impl Board<'_> {
    /// Lays an effect at once. It replaces any of the same name, and so does not count twice.
    pub fn lay(&mut self, new: ActiveEffect, log: &mut impl Log<Event>) {
        self.situation.effects.retain(|old| old.on != new.on || !old.effect.is_like(&new.effect));
        self.situation.effects.push(new);
        self.begin_effect(self.situation.effects.len() - 1, log);
    }

    /// Lays an effect when this phase ends.
    #[inline]
    pub fn lay_later(&mut self, new: ActiveEffect) {
        if let Effect::Condition(condition) = new.effect {
            self.pending_mut(new.on).conditions.set(condition, true);
        }
        (self.unsettled.effects, self.agenda.any_bound) = (true, self.agenda.any_bound || new.bound);
        self.situation.effects.push(ActiveEffect { age: Age::Pending, ..new });
    }

    /// Of two like effects the longer stands, so that a second blow cannot shorten the first.
    pub(super) fn begin_pending_effects(&mut self, log: &mut impl Log<Event>) {
        while let Some(place) = self.situation.effects.iter().position(|it| it.age == Age::Pending) {
            let effects = &self.situation.effects;
            let new = &effects[place];
            let is_rival =
                |old: &ActiveEffect| old.on == new.on && old.age != Age::Pending && old.effect.is_like(&new.effect);
            let rival = effects.iter().position(is_rival);
            let outlasted = match rival.map(|rival| &effects[rival]) {
                Some(old) => old.is_in_force(self[old.on].conditions) && old.rounds_to_come() >= new.rounds_to_come(),
                None => matches!(new.effect, Effect::Condition(it) if self[new.on].conditions.has(it)),
            };
            if outlasted {
                self.situation.effects.remove(place);
                continue;
            }
            self.situation.effects[place].age = Age::Fresh;
            let replaced = rival.map(|rival| self.situation.effects.remove(rival)).is_some();
            self.begin_effect(place - usize::from(replaced && rival < Some(place)), log);
        }
    }

    /// For effects laid before anyone declares, this round counts.
    pub fn start_clocks(&mut self) {
        self.situation.effects.iter_mut().for_each(|active| active.age = Age::Running);
    }

    fn begin_effect(&mut self, place: usize, log: &mut impl Log<Event>) {
        let ActiveEffect { on, ref effect, .. } = self.situation.effects[place];
        match *effect {
            Effect::Condition(condition) => self.set_condition(on, condition, true, log),
            Effect::Modifier(_) | Effect::Images(_) => self.derive_sums(on),
            Effect::Ongoing(_) => {
                self.agenda.any_ongoing = true;
                self.agenda.every_round(Phase::Upkeep);
            }
        }
    }

    pub fn bears(&self, who: Id, effect: &Effect) -> bool {
        match *effect {
            Effect::Condition(condition) => self[who].conditions.has(condition),
            _ => self.situation.effects.iter().any(|active| active.on == who && active.effect.is_like(effect)),
        }
    }

    fn set_condition(&mut self, who: Id, condition: Condition, on: bool, log: &mut impl Log<Event>) {
        self.status_mut(who).conditions.set(condition, on);
        if Conditions::INACTIVE.has(condition) {
            *if on { &mut self.unsettled.stricken } else { &mut self.unsettled.relist } = true;
            if on {
                self.status_mut(who).turn.deed = Deed::Wait;
            }
            self.derive_exposure(who);
            self.derive_habit(who);
            self.check_rope(who, log);
        } else if condition == Condition::Dozing {
            self.derive_exposure(who);
            self.derive_habit(who);
            self.check_rope(who, log);
        } else if condition == Condition::Hasted {
            self.agenda.every_round(Phase::Haste);
        } else if condition == Condition::Slowed {
            self.agenda.any_slowed = true;
            self.state_mut(who).resting &= on;
            self.derive_habit(who);
        } else if condition == Condition::Disarmed {
            self.derive_habit(who);
        } else if condition == Condition::Invisible {
            self.agenda.any_invisible = true;
            self.derive_exposure(who);
        } else if condition == Condition::Silenced {
            self.derive_readiness(who);
        } else if condition == Condition::Confused {
            self.agenda.every_round(Phase::Confusion);
        }
    }

    /// The place of someone's images among the effects.
    pub(super) fn images(&self, who: Id) -> Option<usize> {
        let are_his =
            |it: &ActiveEffect| it.on == who && it.age != Age::Pending && matches!(it.effect, Effect::Images(_));
        self.situation.effects.iter().position(are_his)
    }

    #[inline(always)]
    pub fn has_images(&self, who: Id) -> bool {
        self[who].derived.blunts_weapons && self.images(who).is_some()
    }

    #[cold]
    pub fn lose_an_image(&mut self, who: Id, log: &mut impl Log<Event>) {
        let Some(place) = self.images(who) else { return };
        match &mut self.situation.effects[place].effect {
            Effect::Images(count @ 2..) => *count -= 1,
            _ => {
                let last = self.situation.effects.remove(place);
                self.end_effect(who, last.effect, log);
            }
        }
    }

    /// The invisible who have declared anything against anyone are seen.
    #[inline(never)]
    pub fn reveal_attackers(&mut self, log: &mut impl Log<Event>) {
        for place in 0..self.present.len() {
            let who = self.present[place];
            let attacks = || match self[who].turn.deed {
                Deed::Use => self.declared_power(who).is_some_and(|it| it.on.is_hostile()),
                deed => deed != Deed::Wait,
            };
            if self[who].conditions.has(Condition::Invisible) && self[who].can_act() && attacks() {
                self.end_condition(who, Condition::Invisible, log);
            }
        }
    }

    /// Ends surprise, with no event.
    #[inline]
    pub fn use_up(&mut self, who: Id, condition: Condition) {
        debug_assert!(Condition::ONLY_IN_GRAPPLING.contains(&condition), "nothing else can be derived from it");
        self.status_mut(who).conditions.set(condition, false);
    }

    /// Ends a condition, even one that its bearer began the fight with.
    pub fn end_condition(&mut self, who: Id, condition: Condition, log: &mut impl Log<Event>) {
        let effect = Effect::Condition(condition);
        self.lift_where(log, |_, active| active.on == who && active.effect == effect);
        self.end_effect(who, effect, log);
    }

    /// Counts a round off every timed effect.
    #[inline(never)]
    pub(super) fn wear_off(&mut self, log: &mut impl Log<Event>) {
        let mut any_over = false;
        for active in &mut self.situation.effects {
            match (active.age, &mut active.rounds_left) {
                (Age::Fresh, _) => active.age = Age::Running,
                (_, Some(rounds)) => *rounds = rounds.saturating_sub(1),
                _ => {}
            }
            any_over |= active.rounds_left == Some(0);
        }
        if any_over {
            self.lift_where(log, |_, active| active.rounds_left == Some(0));
            self.settle(log);
        }
    }

    /// Ends the effects in force that `ends` picks.
    pub fn lift_where(&mut self, log: &mut impl Log<Event>, ends: impl Fn(&Self, &ActiveEffect) -> bool) {
        let mut place = 0;
        while let Some(active) = self.situation.effects.get(place) {
            if active.age == Age::Pending || !ends(self, active) {
                place += 1;
                continue;
            }
            match self.situation.effects.remove(place) {
                ActiveEffect { on, age: Age::Passing, .. } => self.derive_sums(on),
                ActiveEffect { on, effect, .. } => self.end_effect(on, effect, log),
            }
        }
    }

    fn end_effect(&mut self, who: Id, effect: Effect, log: &mut impl Log<Event>) {
        if matches!(effect, Effect::Condition(condition) if !self[who].conditions.has(condition)) {
            return;
        }
        log.note(|| Event::EffectEnded { who, effect: effect.clone() });
        match effect {
            Effect::Condition(condition) => self.set_condition(who, condition, false, log),
            Effect::Modifier(_) | Effect::Images(_) => self.derive_sums(who),
            Effect::Ongoing(_) => {}
        }
    }
}

impl ActiveEffect {
    /// Given its bearer's conditions. Surprise ends at the first grapple, even if its effect has rounds left.
    pub(crate) fn is_in_force(&self, conditions: Conditions) -> bool {
        !matches!(self.effect, Effect::Condition(it) if !conditions.has(it))
    }

    /// The rounds that it lasts after this one, or `u32::MAX` if it has no end.
    fn rounds_to_come(&self) -> u32 {
        let this_one = u32::from(self.age == Age::Running);
        self.rounds_left.map_or(u32::MAX, |rounds| u32::from(rounds).saturating_sub(this_one))
    }
}

//! The phases that the game master settles and enters: breath, prayers, spells and items.

use super::fight::ActiveEffect;
use super::{Ask, Condition, Effect, Event, Fate, Fight, GmAction, Id, Intervention, Release};
use crate::dice::{Dice, Log, Rolled, Rolls};

impl Fight<'_> {
    /// Applies the game master's word, between rounds.
    pub fn intervene<R: Rolls<Ask>, L: Log<Event>>(
        &mut self,
        intervention: &Intervention,
        rolls: &mut R,
        log: &mut L,
    ) -> Result<(), R::Stop> {
        let Intervention { on, action, label } = intervention;
        let mut throws = Vec::new();
        let total = match action {
            GmAction::Damage(dice) | GmAction::Heal(dice) => dice.total(|throw| {
                let total = rolls.throw(Ask::Intervention, throw)?;
                if L::LISTENS {
                    throws.push(total);
                }
                Ok(total)
            })?,
            _ => 0,
        }
        .max(0);
        let rolled = |dice: &Dice| Rolled { dice: dice.clone(), throws: throws.clone(), total };
        for &who in on {
            match action {
                GmAction::Damage(dice) => {
                    let hp_left = self.wound(who, total);
                    log.note(|| Event::Damaged { who, label: label.clone(), damage: rolled(dice), hp_left });
                    if hp_left <= 0 && self[who].fate == Fate::Fled {
                        self[who].fate = Fate::Fallen;
                        log.note(|| Event::Fell { who });
                    }
                }
                GmAction::Heal(dice) => {
                    let revived = self.heal(who, total);
                    let hp_left = self[who].hp;
                    log.note(|| Event::Healed { who, label: label.clone(), healing: rolled(dice), hp_left, revived });
                }
                GmAction::Lay(effect, rounds) => self.lay(who, effect, *rounds, log),
                GmAction::Clear(name) => self.clear(who, name, log),
                GmAction::Free => self.free(who, log),
                GmAction::Leave if self[who].fate.is_present() => {
                    self[who].fate = Fate::Fled;
                    log.note(|| Event::Left { who });
                }
                GmAction::Leave | GmAction::Power(_) | GmAction::Uses { .. } => {}
            }
            self.refigure(who);
        }
        self.call_roll();
        self.count_the_fallen(log);
        self.end_lapsed_holds(log);
        Ok(())
    }

    /// Returns whether it brought him back to his feet.
    fn heal(&mut self, who: Id, points: i32) -> bool {
        let status = &mut self[who];
        status.hp = status.hp.saturating_add(points).min(status.max_hp);
        let revived = status.fate == Fate::Fallen && status.hp > 0;
        if revived {
            // What he declared in the round that he fell is forgotten.
            (status.fate, status.turn) = (Fate::Standing, Default::default());
        }
        revived
    }

    /// Laying an effect again replaces it: it does not count twice.
    fn lay(&mut self, who: Id, effect: &Effect, rounds: Option<u16>, log: &mut impl Log<Event>) {
        self.position.effects.retain(|laid| laid.on != who || !laid.effect.is_called(effect.name()));
        self.position.effects.push(ActiveEffect { on: who, effect: effect.clone(), rounds_left: rounds });
        if let Effect::Condition(condition) = *effect {
            self[who].conditions.set(condition, true);
        }
        log.note(|| Event::EffectBegan { who, effect: effect.clone(), rounds });
    }

    fn clear(&mut self, who: Id, name: &str, log: &mut impl Log<Event>) {
        self.lift_where(log, |laid| laid.on == who && laid.effect.is_called(name));
        // He may have had a condition from the start, with no effect to show for it.
        if let Some(condition) =
            Condition::ALL.into_iter().find(|condition| condition.name().eq_ignore_ascii_case(name))
        {
            self.end_effect(who, Effect::Condition(condition), log);
        }
    }

    fn free(&mut self, who: Id, log: &mut impl Log<Event>) {
        for holder in self.encounter.ids() {
            if self[holder].holding == Some(who) {
                self.release(holder, Release::GameMaster, log);
            }
        }
        if self[who].fate == Fate::Tied {
            self[who].fate = Fate::Standing;
            log.note(|| Event::Untied { who });
        }
    }

    /// Counts a round off every timed effect.
    #[inline(never)]
    pub(super) fn wear_off(&mut self, log: &mut impl Log<Event>) {
        for rounds in self.position.effects.iter_mut().filter_map(|laid| laid.rounds_left.as_mut()) {
            *rounds = rounds.saturating_sub(1);
        }
        self.lift_where(log, |laid| laid.rounds_left == Some(0));
    }

    fn lift_where(&mut self, log: &mut impl Log<Event>, ends: impl Fn(&ActiveEffect) -> bool) {
        let mut place = 0;
        while let Some(laid) = self.position.effects.get(place) {
            if ends(laid) {
                let ActiveEffect { on, effect, .. } = self.position.effects.remove(place);
                self.end_effect(on, effect, log);
            } else {
                place += 1;
            }
        }
    }

    fn end_effect(&mut self, who: Id, effect: Effect, log: &mut impl Log<Event>) {
        match effect {
            Effect::Condition(condition) if !self[who].conditions.has(condition) => return,
            Effect::Condition(condition) => self[who].conditions.set(condition, false),
            _ => self.refigure(who),
        }
        log.note(|| Event::EffectEnded { who, effect });
    }
}

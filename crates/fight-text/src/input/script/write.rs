//! From an encounter's scripts and states back to a description's rows.

use std::collections::HashSet;
use std::sync::Arc;

use affray_fight::{
    ActiveEffect, Condition, Declaration, Deed, Effect, Encounter, GmAction, Id, Intervention, Modifier, Origin, Power,
    PowerRef, Script, State,
};

use super::compiler::PowerEntry;
use super::state::{Cause, EffectRow};
use super::{Declare, Round, Ruling, StateRow};
use crate::input::Description;
use crate::input::catalogue::Catalogue;
use crate::input::value::Names;

impl Description {
    /// Takes an encounter's ground, scripts and states in place of its own.
    pub fn take_up(&mut self, encounter: &Encounter) {
        self.set_ground(&encounter.ground);
        let powers = encounter.combatants.iter().flat_map(|it| &it.profile.powers).map(|it| it.name.as_str());
        let effects = encounter.states.iter().flat_map(|state| &state.effects).map(|laid| laid.effect.name());
        let laid = Condition::ALL.iter().map(|it| it.name()).chain(powers).chain(effects).map(str::to_lowercase);
        let mut writer = Writer { encounter, catalogue: &self.catalogue, laid: laid.collect() };
        self.state.set(Vec::from_iter(encounter.ids().zip(&encounter.states).map(|(who, it)| writer.state(who, it))));
        let rounds = Vec::from_iter(encounter.scripts.iter().map(|(&number, script)| writer.round(number, script)));
        self.round.set(Some(rounds).filter(|rounds| !rounds.is_empty()));
    }
}

struct Writer<'a> {
    encounter: &'a Encounter,
    catalogue: &'a Arc<Catalogue>,
    /// All that a file may clear: conditions, the combatants' powers, and the effects laid so far.
    laid: HashSet<String>,
}

impl Writer<'_> {
    fn round(&mut self, number: u32, script: &Script) -> Round {
        let mut round = Round::blank(self.catalogue);
        round.number.set(number);
        round.declare.set(Vec::from_iter(script.declarations.iter().map(|it| self.declare(it))));
        let timed = script.before.iter().map(|it| (it, false)).chain(script.after.iter().map(|it| (it, true)));
        round.gm.set(Vec::from_iter(timed.filter_map(|(entry, is_after)| self.ruling(entry, is_after))));
        round
    }

    fn state(&self, who: Id, state: &State) -> StateRow {
        let (mut row, name) = (StateRow::blank(self.catalogue), |who: Id| self.encounter[who].name.clone());
        row.who.set(name(who));
        row.fate.set_unless_default(state.fate);
        row.below_zero.set_unless_default(state.depth);
        row.holding.set(state.holding.map(name));
        row.foe.set(state.foe.map(name));
        row.roped_by.set(state.roped_by.map(name));
        if let Some(place) = state.place {
            row.feet.set(place.feet);
            row.post.set_unless_default(place.post);
            row.footing.set_unless_default(place.footing);
            row.routed.set_unless_default(place.routed);
            row.came.set_unless_default(place.came);
        }
        row.entered.set_unless_default(state.entered);
        row.resting.set_unless_default(state.resting);
        row.due_in.set(state.due);
        row.surprised.set_unless_default(state.nerve.surprised);
        row.lasting_wounds.set_unless_default(state.lasting_wounds);
        row.rises_in.set(state.rising.map(|rising| rising.rounds_left));
        row.rises_with.set(state.rising.map(|rising| rising.hp));
        row.slain_by.set(state.slain_by.map(|origin| self.cause(origin)));
        row.poisoned.set_unless_default(state.poisoned);
        row.order.set(state.order.as_ref().map(|order| self.declare(order)));
        row.order.edit(|order| order.who.clear());
        row.chose.set_unless_default(state.order.as_ref().map(|order| order.latitude).unwrap_or_default());
        row.stood_first_fall.set_unless_default(state.nerve.first_fall);
        row.stood_half_strength.set_unless_default(state.nerve.half_strength);
        row.stood_leaders.set_unless_default(state.nerve.leaders_fallen);
        row.effects.set((!state.effects.is_empty()).then(|| state.effects.iter().map(|it| self.effect(it)).collect()));
        row
    }

    fn effect(&self, laid: &ActiveEffect) -> EffectRow {
        let mut row = EffectRow::blank(self.catalogue);
        match &laid.effect {
            Effect::Condition(condition) => row.condition.set(*condition),
            Effect::Modifier(modifier) => row.modifier.set(Modifier::clone(modifier)),
            Effect::Images(count) => row.images.set(*count),
            Effect::Ongoing(ongoing) => {
                row.label.set(ongoing.label.clone());
                row.each_round.set(ongoing.damage.clone());
            }
        }
        row.kind.set(laid.effect.kind().or(laid.kind.as_deref()).map(str::to_owned));
        row.rounds.set(laid.rounds_left);
        row.until_user_falls.set_unless_default(laid.bound);
        row.cause.set(laid.origin.map(|origin| self.cause(origin)));
        row
    }

    fn cause(&self, Origin { user, power }: Origin) -> Cause {
        let mut cause = Cause::blank(self.catalogue);
        cause.by.set(self.encounter[user].name.clone());
        cause.power.set(self.power(user, power));
        cause
    }

    fn power(&self, user: Id, which: PowerRef) -> Option<PowerEntry> {
        Some(match (which, self.encounter.power(user, which)?) {
            (PowerRef::Own(_), power) => PowerEntry::Named(power.name.clone()),
            (PowerRef::Common(_), power) => PowerEntry::MadeUp(Power::clone(power).into()),
        })
    }

    fn declare(&self, &Declaration { who, deed, ref targets, power, .. }: &Declaration) -> Declare {
        let mut entry = Declare::blank(self.catalogue);
        entry.who.set(Names::of(self.encounter, [who]));
        entry.does.set(deed);
        entry.target.set_unless_default(Names::of(self.encounter, targets.iter().copied()));
        if deed == Deed::Use { &mut entry.power } else { &mut entry.manoeuvre }
            .set(power.and_then(|it| self.power(who, it)));
        entry
    }

    fn ruling(&mut self, entry: &Intervention, is_after: bool) -> Option<Ruling> {
        let mut ruling = Ruling::blank(self.catalogue);
        ruling.who.set(Names::of(self.encounter, entry.on.iter().copied()));
        ruling.label.set(entry.label.clone());
        if is_after {
            ruling.when.set_as(true, "after");
        }
        match &entry.action {
            GmAction::Damage(dice) => ruling.damage.set(dice.clone()),
            GmAction::Heal(dice) => ruling.heal.set(dice.clone()),
            GmAction::Lay(effect, rounds) => self.lay(&mut ruling, effect, *rounds),
            GmAction::Clear(name) => ruling.clear.set(self.laid.contains(&name.to_lowercase()).then(|| name.clone())?),
            GmAction::Free => ruling.free.set(true),
            GmAction::Leave => ruling.leave.set(true),
            GmAction::Rejoin => ruling.rejoin.set(true),
            GmAction::Move { post, distance } => {
                ruling.r#move.set(*post);
                ruling.distance.set(*distance);
            }
            GmAction::Power(power) => {
                self.laid.extend(power.effects().iter().map(Effect::name).chain([&*power.name]).map(str::to_lowercase));
                ruling.power.set(PowerEntry::MadeUp(power.clone()));
            }
            GmAction::Uses { power, left } => {
                ruling.power.set(PowerEntry::Named(power.clone()));
                ruling.uses.set(*left);
            }
        }
        Some(ruling)
    }

    fn lay(&mut self, ruling: &mut Ruling, effect: &Effect, rounds: Option<u16>) {
        self.laid.insert(effect.name().to_lowercase());
        ruling.rounds.set(rounds);
        match effect {
            Effect::Condition(condition) => ruling.condition.set_as(effect.clone(), condition),
            Effect::Modifier(modifier) => {
                ruling.label.set(modifier.label.clone());
                ruling.to_hit.set(modifier.to_hit);
                ruling.to_be_hit.set_unless_default(modifier.to_be_hit);
                ruling.grapple.set_unless_default(modifier.grapple);
                ruling.to_save.set_unless_default(modifier.to_save);
            }
            // Only a power lays these, and that is written as its row.
            Effect::Ongoing(_) | Effect::Images(_) => {}
        }
    }
}

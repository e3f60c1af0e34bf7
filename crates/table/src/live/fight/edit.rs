//! Changing a combatant in mid-fight.

use affray_dice::{Seeded, Silent};
use affray_fight::{Class, Combatant, Declaration, Fate, GmAction, Id, Intervention, Latitude, PowerRef, Profile};
use affray_fight_text::input::outline::{Form, Outline};
use affray_fight_text::input::script;
use affray_fight_text::report::veiled::Passage;
use affray_gate::output::Line;
use affray_gate::{Checked, Problem};
use serde_json::Value;

use super::setup::{fit_for_table, for_table};
use super::{LiveFight, Record, refuse};
use crate::live::Refusal;

impl LiveFight {
    /// The entry that [`Action::Edit`](super::Action::Edit) would replace, at the level that any drain has left.
    pub fn editable(&self, name: &str) -> Result<Form, Refusal> {
        let who = self.just_one(&name.into())?;
        let mut entry = self.present_entry(who);
        entry.extend(self.drained_level(who));
        Ok(entry)
    }

    fn drained_level(&self, who: Id) -> Option<(String, Value)> {
        let fight = self.fight();
        (fight.drained(who) > 0).then(|| level_key(fight.class_of(who)))
    }

    /// A level that is left as it was shown keeps its drain. Any other is taken as it is given.
    fn settle_drain(&mut self, who: Id, entry: &Form) -> Form {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
        let mut entry = entry.clone();
        match self.drained_level(who) {
            Some((key, shown)) if entry.get(&key).map(text) == Some(text(&shown)) => {
                entry.extend([level_key(self.encounter[who].profile.class)]);
            }
            _ => self.situation.forget_drain(who),
        }
        entry
    }

    fn just_one(&self, who: &Value) -> Result<Id, Refusal> {
        match script::who(&self.encounter, who)?[..] {
            [one] => Ok(one),
            _ => Err(refuse(Problem::new("only one combatant can be edited at a time"))),
        }
    }

    /// Holds and effects stay as they are.
    pub(super) fn edit(&mut self, who: &Value, entry: &Form, record: &mut Record) -> Result<(), Refusal> {
        let who = self.just_one(who)?;
        let (old, old_entry) = (self.encounter[who].clone(), self.present_entry(who));
        let entry = self.settle_drain(who, entry);
        let (new, entry) = self.read_edit(who, &entry, &old_entry, record)?;
        if new.side != old.side && self.members(old.side).count() == 1 {
            let problem = Problem::new(format!("{} is the last of that side", old.name));
            return Err(Refusal::Invalid(problem.help("have him leave the fight instead").at_field("side").into()));
        }

        self.situation.refit(who, &old.profile, &new.profile);
        let status = &mut self.situation.statuses[who.index()];
        if let Some(hp) = new.hp.filter(|_| ["hp", "max_hp"].iter().any(|&key| entry.get(key) != old_entry.get(key))) {
            status.max_hp = new.max_hp.unwrap_or(hp);
            // The entry of the fallen shows 1 hit point, which raises nobody.
            if hp != status.hp.max(1) {
                status.hp = hp;
                status.fate = if status.fate == Fate::Fallen { Fate::Standing } else { status.fate };
            }
        }
        self.hide(who, new.hidden);
        if new.name != old.name {
            self.make_known_as(who, &new.name);
        }
        self.refit_orders(who, &old, &new);
        self.encounter.combatants[who.index()] = new;
        fit_for_table(&self.encounter).map_err(refuse)?;
        self.restock(who);
        self.edits.insert(who.0, entry);

        record.summary = Some(format!("the editing of {}", old.name));
        let line = Line::at(1).name(&self.encounter[who].name).faint(" is edited by the game master.");
        record.passages.push(Passage::of_figures(vec![who], vec![line]));
        self.settle(record);
        Ok(())
    }

    /// The entry passes the gate with everyone else's, so that names and targets agree.
    fn read_edit(
        &mut self,
        who: Id,
        entry: &Form,
        old_entry: &Form,
        record: &mut Record,
    ) -> Result<(Combatant, Form), Refusal> {
        let keeps_target = entry.get("target") == old_entry.get("target");
        let side = entry.get("side").and_then(Value::as_str).map(|name| self.side_called(name)).transpose()?;
        let entries = self.encounter.ids().map(|other| {
            let mut table = if other == who { entry.clone() } else { self.present_entry(other) };
            // It may name a group, and here everyone has an entry of his own.
            table.retain(|key, _| key != "target" || other == who && !keeps_target);
            Value::from(table)
        });
        let mut outline = Outline { rest: self.outline.rest.clone(), combatant: entries.collect() };
        outline.rest.retain(|key, _| !matches!(key.as_str(), "round" | "state"));
        let Checked { value: (outline, mut encounter), warnings } = for_table(outline.check()?).map_err(refuse)?;
        self.warn_once(&warnings, record);
        if encounter.combatants.len() != self.encounter.combatants.len() {
            return Err(refuse(
                Problem::new("an edit cannot change how many there are").help("bring in reinforcements"),
            ));
        }

        let (old, read) = (&self.encounter[who], encounter.combatants.swap_remove(who.index()));
        let mut tidy = outline.combatant[who.index()].as_object().cloned().unwrap_or_default();
        tidy.extend(old_entry.get("target").filter(|_| keeps_target).map(|it| ("target".to_owned(), it.clone())));
        let targeting = if keeps_target { old.targeting } else { read.targeting };
        Ok((Combatant { group: old.group.clone(), side: side.unwrap_or(old.side), targeting, ..read }, tidy))
    }

    /// Drops the declarations that the edit has made impossible or out of character.
    fn refit_orders(&mut self, who: Id, old: &Combatant, new: &Combatant) {
        let rethinks = new.side != old.side || new.tactic != old.tactic || new.targeting != old.targeting;
        let fits = |order: &mut Declaration| {
            if order.who != who {
                return !(new.side != old.side && order.targets.contains(&who));
            }
            !(rethinks && order.latitude > Latitude::None) && refit(order, &old.profile, &new.profile)
        };
        self.orders.retain_mut(fits);
        self.encounter.scripts.values_mut().for_each(|script| script.declarations.retain_mut(fits));
    }

    /// Gives the uses that the new entry says are left.
    fn restock(&mut self, who: Id) {
        let (mut fight, combatant) = (self.fight(), &self.encounter[who]);
        for (place, power) in combatant.profile.powers.iter().enumerate() {
            let Some(uses) = power.uses else { continue };
            let left = uses.saturating_sub(combatant.spent.get(place).copied().unwrap_or(0));
            let action = GmAction::Uses { power: power.name.clone(), left };
            let Ok(()) =
                fight.intervene(&Intervention { on: vec![who], action, label: None }, &mut Seeded::new(0), &mut Silent);
        }
        self.situation = fight.situation().clone();
    }
}

fn level_key(class: Class) -> (String, Value) {
    match class {
        Class::Character(_, level) => ("level".into(), level.into()),
        Class::Monster(hit_dice) => ("hd".into(), hit_dice.to_string().into()),
    }
}

/// Follows a power to its new place in the list. Returns whether the order can still be carried out.
fn refit(order: &mut Declaration, old: &Profile, new: &Profile) -> bool {
    if let Some(PowerRef::Own(place)) = order.power {
        order.power = old.powers.get(usize::from(place)).and_then(|power| new.power_called(&power.name));
        if order.power.is_none() {
            return false;
        }
    }
    let Some(attacks) = order.deed.reach().map(|reach| new.arm(reach).attacks.len()) else { return true };
    if order.targets.len() != attacks {
        order.targets.truncate(1);
    }
    attacks > 0
}

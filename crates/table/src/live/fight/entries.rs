//! Each combatant's entry as things now stand: for an edit, a roster or a file.

use affray_fight::{Class, Condition, Id, Plight, PowerRef, Targeting};
use affray_fight_text::input::outline::Form;
use affray_fight_text::input::{powers, survivors};
use serde_json::Value;

use super::LiveFight;
use crate::live::Refusal;

impl LiveFight {
    /// The living of a side, with their wounds, curses and the uses that are gone, for another fight. The dying have 1 hit point.
    pub fn roster(&self, side: &str) -> Result<Vec<Form>, Refusal> {
        self.entries_where(side, |plight| plight != Plight::Dead)
    }

    /// The same, without those who can take no part until something is done for them.
    pub fn fit_to_go_on(&self, side: &str) -> Result<Vec<Form>, Refusal> {
        self.entries_where(side, |plight| !plight.lasts())
    }

    fn entries_where(&self, side: &str, is_wanted: impl Fn(Plight) -> bool) -> Result<Vec<Form>, Refusal> {
        let fight = self.fight();
        let wanted = self.members(self.side_called(side)?).filter(|&who| is_wanted(fight.plight(who)));
        let tables = wanted.map(|who| {
            let mut table = self.lasting_entry(who);
            let named_enemy = matches!(self.encounter[who].targeting, Targeting::Named { .. });
            table.retain(|key, _| !(key == "conditions" || key == "target" && named_enemy));
            // Of all conditions, only this one does not pass by itself.
            if fight.plight(who) == Plight::Stone {
                table.insert("conditions".into(), vec![Condition::Petrified.name()].into());
            }
            survivors::keep_lasting_effects(&mut table, &fight, who);
            // The next fight will not have this one's rows.
            if self.outline.rest.contains_key("power") {
                self.write_out_powers(who, &mut table);
            }
            table
        });
        Ok(tables.collect())
    }

    /// The place in the outline of the entry that a combatant was made from.
    pub(super) fn entry_of(&self, who: Id) -> usize {
        self.encounter.combatants[..=who.index()].chunk_by(|a, b| a.group == b.group).count() - 1
    }

    /// As it was written or last edited, but for this combatant alone, with the present hit points and uses.
    pub(super) fn present_entry(&self, who: Id) -> Form {
        let (combatant, status) = (&self.encounter[who], &self.situation.statuses[who.index()]);
        let written = || self.outline.combatant.get(self.entry_of(who))?.as_object();
        let mut table = self.edits.get(&who.0).or_else(written).cloned().unwrap_or_default();
        table.retain(|key, _| !matches!(key.as_str(), "count" | "hidden" | "used" | "effects"));
        table.insert("name".into(), combatant.name.as_str().into());
        table.insert("hp".into(), status.hp.max(1).into());
        table.insert("max_hp".into(), status.max_hp.into());
        table.extend(self.is_hidden(who).then(|| ("hidden".into(), true.into())));
        table.extend(self.used(who).map(|used| ("used".into(), used.into())));
        table
    }

    /// The same at the level that any drain has left.
    pub(super) fn lasting_entry(&self, who: Id) -> Form {
        let mut table = self.present_entry(who);
        let class = self.fight().class_of(who);
        if class != self.encounter[who].profile.class {
            match class {
                Class::Character(_, level) => table.insert("level".into(), level.into()),
                Class::Monster(hit_dice) => table.insert("hd".into(), hit_dice.to_string().into()),
            };
            // The usual list for the lower level might not fit what has been used.
            self.write_out_powers(who, &mut table);
        }
        table
    }

    fn write_out_powers(&self, who: Id, table: &mut Form) {
        let own = &self.encounter[who].profile.powers;
        if !own.is_empty() {
            table.shift_remove("extra_powers");
            table.insert("powers".into(), own.iter().map(|power| Value::from(powers::write(power))).collect());
        }
    }

    fn used(&self, who: Id) -> Option<Form> {
        let own = &self.encounter[who].profile.powers;
        let fight = own.iter().any(|power| power.uses.is_some()).then(|| self.fight())?;
        let spent = own.iter().zip((0..).map(PowerRef::Own)).filter_map(|(power, which)| {
            let spent = power.uses?.saturating_sub(fight.uses_left(who, which)?);
            (spent > 0).then(|| (power.name.clone(), spent.into()))
        });
        Some(spent.collect::<Form>()).filter(|used| !used.is_empty())
    }
}

//! A fight as it now stands: as an encounter of its own, and as a file.

use affray_fight::{Condition, Deed, Encounter, Id, Latitude, Targeting};
use affray_fight_text::input::outline::Outline;
use serde_json::{Value, json};

use super::LiveFight;
use super::scripted::ScriptWriter;
use crate::live::Refusal;

impl LiveFight {
    /// A file whose first round is this fight's next, and which has the table's own odds.
    pub fn export_present(&self) -> Result<String, Refusal> {
        let onward = self.onward();
        let mut rest = self.outline.rest.clone();
        rest.retain(|key, _| !matches!(key.as_str(), "seed" | "rolls" | "round" | "state"));
        if rest.contains_key("max_rounds") {
            rest.insert("max_rounds".into(), onward.max_rounds.into());
        }
        if let Some(rules) = rest.get_mut("house_rules").and_then(Value::as_object_mut).filter(|_| self.played > 0) {
            rules.shift_remove("ambush");
        }
        let mut writer = ScriptWriter::new(&onward);
        rest.insert("state".into(), onward.ids().zip(&onward.states).map(|(who, it)| writer.state(who, it)).collect());
        let rounds = Vec::from_iter(onward.scripts.iter().map(|(&number, script)| writer.round(number, script)));
        rest.extend((!rounds.is_empty()).then(|| ("round".into(), json!(rounds))));

        let combatant = onward.ids().map(|who| {
            let mut table = self.lasting_entry(who);
            let conditions =
                Vec::from_iter(self.situation.statuses[who.index()].conditions.iter().map(Condition::name));
            table.shift_remove("conditions");
            table.extend((!conditions.is_empty()).then(|| ("conditions".into(), conditions.into())));
            if let Targeting::Named { first, last } = onward[who].targeting {
                let targets = (first.0..=last.0).map(|it| onward[Id(it)].name.as_str());
                table.insert(
                    "target".into(),
                    if first == last { onward[first].name.as_str().into() } else { targets.collect() },
                );
            }
            table.into()
        });
        let text = Outline { rest, combatant: combatant.collect() }.toml()?;
        Ok(format!("# As things stood before round {}, which is round 1 here.\n{text}", self.round()))
    }

    /// The rest of the fight: the next round is its first, as it has been declared.
    pub(super) fn onward(&self) -> Encounter {
        let mut table = self.clone();
        table.pin_choices();
        // Standing orders hold everyone's choice but a script's, and a choice to wait.
        let mut declared = table.plan().declarations;
        declared.retain(|it| table.outcome().is_none() && (it.deed == Deed::Wait || table.is_scripted(it.who)));
        let Self { encounter: mut onward, situation, mut orders, played, .. } = table;
        // The hidden will be shown, and then those who chose in ignorance of them choose again.
        let is_all_in_sight = onward.combatants.iter().all(|it| !it.hidden);
        orders.retain(|order| is_all_in_sight || order.latitude < Latitude::Deed);
        onward.states = situation.states(&onward, &orders);
        onward.max_rounds = onward.max_rounds.saturating_sub(played).max(1);
        let to_come = onward.scripts.split_off(&self.round());
        onward.scripts = to_come.into_iter().map(|(round, script)| (round - played, script)).collect();
        if !declared.is_empty() {
            onward.scripts.entry(1).or_default().declarations = declared;
        }
        for (combatant, status) in onward.combatants.iter_mut().zip(&situation.statuses) {
            (combatant.hp, combatant.max_hp) = (Some(status.hp), Some(status.max_hp));
        }
        onward
    }
}

//! A fight as it now stands, as a file.

use serde_json::Value;

use super::scripted::ScriptWriter;
use super::{LiveFight, refuse};
use crate::input::Problem;
use crate::input::fight::outline::Outline;
use crate::live::Refusal;
use crate::percentile::{
    ActiveEffect, Condition, Deed, Effect, Encounter, Fate, GmAction, Id, Intervention, Targeting, When,
};

impl LiveFight {
    /// A file whose first round is this fight's next. A file cannot begin with a hold, so none is kept.
    pub fn export_present(&self) -> Result<String, Refusal> {
        let onward = self.onward();
        let mut rest = self.outline.rest.clone();
        rest.retain(|key, _| !matches!(key.as_str(), "seed" | "rolls" | "round"));
        if rest.contains_key("max_rounds") {
            rest.insert("max_rounds".into(), onward.max_rounds.into());
        }
        if let Some(rules) = rest.get_mut("house_rules").and_then(Value::as_object_mut).filter(|_| self.played > 0) {
            rules.shift_remove("ambush");
        }
        let mut scripts = onward.scripts.clone();
        scripts.entry(1).or_default().before.splice(..0, self.legacy());
        let mut writer = ScriptWriter::new(&onward);
        let rounds = Vec::from_iter(scripts.iter().map(|(&number, script)| writer.round(number, script)));
        let rounds = serde_json::to_value(rounds).map_err(|error| refuse(Problem::new(error.to_string())))?;
        rest.insert("round".into(), rounds);

        let combatant = onward.ids().map(|who| {
            let mut table = self.lasting_entry(who);
            let (conditions, combatant) = (self.position.statuses[who.index()].conditions, &onward[who]);
            table.shift_remove("conditions");
            table.extend(
                conditions
                    .iter()
                    .next()
                    .map(|_| ("conditions".into(), conditions.iter().map(Condition::name).collect())),
            );
            // A file has no standing orders, so the game master's becomes the tactic.
            let tactic = self.ordered_deed(who).filter(|&deed| deed != Deed::Use).unwrap_or(combatant.tactic);
            table.insert("tactic".into(), tactic.name().into());
            if let Targeting::Named { first, last } = combatant.targeting {
                let standing = (first.0..=last.0).map(Id).find(|it| self.position.statuses[it.index()].is_standing());
                table.insert("target".into(), onward[standing.unwrap_or(first)].name.as_str().into());
            }
            table.into()
        });
        let text = Outline { rest, combatant: combatant.collect() }.toml()?;
        let holds = self.position.statuses.iter().any(|status| status.holding.is_some());
        let bound =
            self.position.effects.iter().any(|laid| laid.bound && laid.origin.is_some_and(|it| it.user != laid.on));
        let caveats = [
            (holds, "# A file cannot begin with a hold, so grapplers must seize their victims again.\n"),
            (bound, "# Effects that were to end with their maker's fall no longer do.\n"),
            (self.position.has_rolled_morale(), "# Morale is rolled again for the losses so far.\n"),
            (self.position.has_lasting_wounds(), "# Wounds that could not regenerate now can.\n"),
        ];
        let caveat: String = caveats.into_iter().filter_map(|(applies, text)| applies.then_some(text)).collect();
        Ok(format!("# As things stood before round {}, which is round 1 here.\n{caveat}{text}", self.round()))
    }

    /// The rest of the fight as an encounter of its own: the next round is its first, as it has been declared.
    pub(super) fn onward(&self) -> Encounter {
        let mut onward = self.encounter.clone();
        onward.max_rounds = onward.max_rounds.saturating_sub(self.played).max(1);
        let to_come = onward.scripts.split_off(&self.round());
        onward.scripts = to_come.into_iter().map(|(round, script)| (round - self.played, script)).collect();
        onward.scripts.entry(1).or_default().declarations = self.plan().declarations;
        for (combatant, status) in onward.combatants.iter_mut().zip(&self.position.statuses) {
            (combatant.hp, combatant.max_hp) = (Some(status.hp), Some(status.max_hp));
        }
        onward
    }

    /// The entries that bring a fresh fight to this position. Those who are out of it stay in the
    /// file, because they count for morale and a script may name them.
    fn legacy(&self) -> Vec<Intervention> {
        let entry = |who, action| Intervention { on: vec![who], action, label: None };
        let out = self.encounter.ids().zip(&self.position.statuses).filter_map(|(who, status)| match status.fate {
            Fate::Standing => None,
            Fate::Fallen => {
                let wounds = u16::try_from(1 - i64::from(status.hp)).unwrap_or(u16::MAX);
                Some(entry(who, GmAction::Damage(crate::dice::Dice::constant(wounds))))
            }
            Fate::Tied | Fate::Fled => Some(entry(who, GmAction::Leave)),
        });
        // A power that is always on lays its user's own effects afresh.
        let is_stance = |laid: &ActiveEffect| {
            let power =
                laid.origin.filter(|it| it.user == laid.on).and_then(|it| self.encounter.power(it.user, it.power));
            power.is_some_and(|power| power.when == When::Always)
        };
        let in_force = self.position.effects.iter().filter(|laid| match laid.effect {
            _ if is_stance(laid) => false,
            Effect::Condition(condition) => self.position.statuses[laid.on.index()].conditions.has(condition),
            Effect::Modifier(_) | Effect::Ongoing(_) => true,
        });
        out.chain(in_force.map(|laid| entry(laid.on, GmAction::Lay(laid.effect.clone(), laid.rounds_left)))).collect()
    }
}

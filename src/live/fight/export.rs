//! A fight as it now stands, for a file or a roster.

use serde_json::Value;

use super::scripted::ScriptWriter;
use super::{LiveFight, refuse};
use crate::input::Problem;
use crate::input::fight::outline::{Outline, Table};
use crate::live::Refusal;
use crate::percentile::{Condition, Deed, Effect, Encounter, Fate, GmAction, Id, Intervention, Latitude, Targeting};

impl LiveFight {
    /// Those of a side who have not fallen, with their wounds, as combatant tables for another fight.
    pub fn roster(&self, side: &str) -> Result<Vec<Table>, Refusal> {
        let alive = self.members(self.side_called(side)?).filter(|who| self.position.statuses[who.index()].hp > 0);
        let tables = alive.map(|who| {
            let mut table = self.table_of(who);
            let named_enemy = matches!(self.encounter[who].targeting, Targeting::Named { .. });
            table.retain(|key, _| !(matches!(key.as_str(), "conditions" | "hidden") || key == "target" && named_enemy));
            table
        });
        Ok(tables.collect())
    }

    /// A file whose first round is this fight's next. A file cannot begin with a hold, so none is kept.
    pub fn export_present(&self) -> Result<String, Refusal> {
        let onward = self.onward();
        let mut rest = self.outline.rest.clone();
        rest.retain(|key, _| !matches!(key.as_str(), "seed" | "rolls" | "round"));
        if rest.contains_key("max_rounds") {
            rest.insert("max_rounds".into(), onward.max_rounds.into());
        }
        let mut scripts = onward.scripts.clone();
        scripts.entry(1).or_default().before.splice(..0, self.legacy());
        let mut writer = ScriptWriter::new(&onward);
        let rounds = Vec::from_iter(scripts.iter().map(|(&number, script)| writer.round(number, script)));
        let rounds = serde_json::to_value(rounds).map_err(|error| refuse(Problem::new(error.to_string())))?;
        rest.insert("round".into(), rounds);

        let combatant = onward.ids().map(|who| {
            let mut table = self.table_of(who);
            let (conditions, combatant) = (self.position.statuses[who.index()].conditions, &onward[who]);
            table.retain(|key, _| !matches!(key.as_str(), "conditions" | "hidden"));
            table.extend(
                conditions
                    .iter()
                    .next()
                    .map(|_| ("conditions".into(), conditions.iter().map(Condition::name).collect())),
            );
            table.extend(self.is_hidden(who).then(|| ("hidden".into(), true.into())));
            table.insert("tactic".into(), self.tactic_of(who).name().into());
            if let Targeting::Named { first, last } = combatant.targeting {
                let standing = (first.0..=last.0).map(Id).find(|it| self.position.statuses[it.index()].is_standing());
                table.insert("target".into(), onward[standing.unwrap_or(first)].name.as_str().into());
            }
            table.into()
        });
        let text = Outline { rest, combatant: combatant.collect() }.toml()?;
        let holds = self.position.statuses.iter().any(|status| status.holding.is_some());
        let caveat = if holds {
            "# A file cannot begin with a hold, so grapplers must seize their victims again.\n"
        } else {
            ""
        };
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
        let in_force = self.position.effects.iter().filter(|laid| match laid.effect {
            Effect::Condition(condition) => self.position.statuses[laid.on.index()].conditions.has(condition),
            Effect::Modifier(_) | Effect::Ongoing(_) => true,
        });
        out.chain(in_force.map(|laid| entry(laid.on, GmAction::Lay(laid.effect.clone(), laid.rounds_left)))).collect()
    }

    /// A file has no standing orders, so the game master's becomes the tactic.
    fn tactic_of(&self, who: Id) -> Deed {
        let ordered = self.order_of(who).filter(|order| order.latitude < Latitude::Deed && order.deed != Deed::Use);
        ordered.map_or(self.encounter[who].tactic, |order| order.deed)
    }

    /// The place in the outline of the entry that a combatant was made from.
    pub(super) fn entry_of(&self, who: Id) -> usize {
        self.encounter.combatants[..=who.index()].chunk_by(|a, b| a.group == b.group).count() - 1
    }

    /// The entry as it was written, but for this combatant alone and with the present hit points.
    fn table_of(&self, who: Id) -> Table {
        let (combatant, status) = (&self.encounter[who], &self.position.statuses[who.index()]);
        let mut table =
            self.outline.combatant.get(self.entry_of(who)).and_then(Value::as_object).cloned().unwrap_or_default();
        table.shift_remove("count");
        table.insert("name".into(), combatant.name.as_str().into());
        table.insert("hp".into(), status.hp.max(1).into());
        table.insert("max_hp".into(), status.max_hp.into());
        table
    }
}

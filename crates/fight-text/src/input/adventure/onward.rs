//! A stage for the party that an earlier fight has left, in place of the one that set out.

use affray_fight::Combatant;
use affray_gate::words::fold_name;
use serde_json::Value as Json;

use super::Adventure;
use crate::input::include::is_any_enemy;
use crate::input::outline::{Form, Outline};

impl Adventure {
    /// A stage as an encounter of its own, with these in the party's place. Each table is of one combatant.
    /// Targets and scripts pass over whoever is gone.
    pub fn outline_for(&self, stage: usize, party: &[Json]) -> Option<Outline> {
        let mut outline = self.outline(stage)?;
        let roll = Roll { members: self.day.members(), party };
        let groups: Vec<_> = roll.members.chunk_by(|a, b| a.group == b.group).collect();
        let mut others = outline.combatant.split_off(groups.len());
        others.iter_mut().filter_map(Json::as_object_mut).for_each(|other| roll.retarget(other));

        // One fight does not pass on the enemy whom a character goes for, so that comes from the adventure.
        let target_of = |table: &Json| {
            let place = groups.iter().position(|group| group.iter().any(|member| is_called(table, &member.name)))?;
            outline.combatant[place].get("target").cloned()
        };
        let party = party.iter().cloned().map(|mut table| {
            if let (Some(target), Some(keys)) = (target_of(&table), table.as_object_mut()) {
                keys.entry("target").or_insert(target);
            }
            table
        });
        outline.combatant = party.chain(others).collect();

        for key in ["declare", "gm"] {
            for entries in scripted(&mut outline, key) {
                entries.retain_mut(|entry| entry.as_object_mut().is_some_and(|entry| roll.recast(entry)));
            }
        }
        Some(without_idle_clears(outline))
    }
}

/// The party as it set out, and as it is now.
struct Roll<'a> {
    members: &'a [Combatant],
    party: &'a [Json],
}

impl Roll<'_> {
    /// Those who are left of the member or group of this name. Any other name stands as it is.
    fn left_of(&self, name: &Json) -> Vec<Json> {
        let folded = name.as_str().map(fold_name);
        let is_named = |it: &&Combatant| [&it.name, &it.group].into_iter().any(|own| Some(fold_name(own)) == folded);
        let named: Vec<_> = self.members.iter().filter(is_named).collect();
        if named.is_empty() {
            return vec![name.clone()];
        }
        let left = named.iter().filter(|member| self.party.iter().any(|table| is_called(table, &member.name)));
        left.map(|member| member.name.as_str().into()).collect()
    }

    /// A `target` is one name, so a group's becomes that of the first who is left of it.
    fn retarget(&self, combatant: &mut Form) {
        let Some(target) = combatant.get("target").filter(|it| !it.as_str().is_some_and(is_any_enemy)) else { return };
        match self.left_of(target).into_iter().next() {
            Some(name) => combatant.insert("target".into(), name),
            None => combatant.shift_remove("target"),
        };
    }

    /// Mends a script's entry, and says whether it is still about anyone.
    fn recast(&self, entry: &mut Form) -> bool {
        for key in ["who", "target"] {
            let Some(names) = entry.get(key) else { continue };
            let names = names.as_array().map_or(std::slice::from_ref(names), Vec::as_slice);
            let left: Vec<_> = names.iter().map(|name| self.left_of(name)).collect();
            let Some(first) = left.iter().flatten().next() else {
                entry.shift_remove(key);
                continue;
            };
            // There may be a target for each attack, so that list must not grow shorter.
            let stand_in = if key == "target" { std::slice::from_ref(first) } else { &[] };
            let filled = left.iter().flat_map(|names| if names.is_empty() { stand_in } else { names });
            entry.insert(key.into(), filled.cloned().collect());
        }
        entry.contains_key("who")
    }
}

fn is_called(table: &Json, name: &str) -> bool {
    table["name"].as_str().is_some_and(|own| fold_name(own) == fold_name(name))
}

/// Each round's entries under a key.
fn scripted<'a>(outline: &'a mut Outline, key: &'a str) -> impl Iterator<Item = &'a mut Vec<Json>> {
    let rounds = outline.rest.get_mut("round").and_then(Json::as_array_mut).into_iter().flatten();
    rounds.filter_map(move |round| round.get_mut(key)?.as_array_mut())
}

/// A script may not `clear` what was never laid, and what it laid on the dead has gone with them.
fn without_idle_clears(mut outline: Outline) -> Outline {
    let whole = outline.clone();
    let reads_alone = |clear: &Json| {
        let mut trial = whole.clone();
        scripted(&mut trial, "gm").for_each(|entries| entries.retain(|it| it.get("clear").is_none() || it == clear));
        trial.check().is_ok()
    };
    scripted(&mut outline, "gm").for_each(|entries| entries.retain(|it| it.get("clear").is_none() || reads_alone(it)));
    outline
}

//! Those who come through a fight, as a party for the next.

use affray_fight::{Class, Ending, Fight, Id, Plight, Side};
use affray_gate::Faults;
use serde_json::{Value as Json, json};

use super::include::{RULES_OF_SIDES, is_any_enemy};
use super::outline::{Form, Outline};

/// A party file of those of a side who can go on. `outline` is what the fight's encounter was read from.
pub fn file(outline: &Outline, fight: &Fight<'_>, side: Side) -> Result<String, Faults> {
    let mut rest = outline.rest.clone();
    rest.retain(|key, _| !["title", "seed", "rolls", "round", "state", "max_rounds"].contains(&key.as_str()));
    if let Some(Json::Object(rules)) = rest.get_mut("house_rules") {
        rules.retain(|key, _| !RULES_OF_SIDES.contains(&key.as_str()));
    }
    Outline { rest, combatant: tables(outline, fight, side) }.toml()
}

/// Whether someone is free and fit for another fight. A side that has won frees and wakes its own.
pub fn can_go_on(fight: &Fight<'_>, who: Id) -> bool {
    let has_lost = fight.ending().is_some_and(|ending| ending != Ending::Won(fight.encounter()[who].side));
    match fight.plight(who) {
        Plight::Fit | Plight::Fled => fight[who].hp > 0,
        Plight::Tied | Plight::Helpless => !has_lost,
        Plight::Stone | Plight::Dying | Plight::Dead => false,
    }
}

/// A table for each of them, with wounds, lost levels and spent uses.
pub fn tables(outline: &Outline, fight: &Fight<'_>, side: Side) -> Vec<Json> {
    let encounter = fight.encounter();
    let entries = encounter.combatants.chunk_by(|a, b| a.group == b.group).zip(&outline.combatant);
    let written = entries.flat_map(|(copies, table)| copies.iter().map(move |_| table));
    let going = encounter.ids().zip(written).filter(|&(who, _)| encounter[who].side == side && can_go_on(fight, who));
    going.filter_map(|(who, table)| Some(as_now(table.as_object()?.clone(), outline, fight, who).into())).collect()
}

fn as_now(mut table: Form, outline: &Outline, fight: &Fight<'_>, who: Id) -> Form {
    let (combatant, carried) = (&fight.encounter()[who], fight.carried(who));
    let (class, powers) = (combatant.profile.class, &combatant.profile.powers);
    table.retain(|key, value| match key.as_str() {
        "count" | "conditions" | "used" | "effects" => false,
        "target" => value.as_str().is_some_and(is_any_enemy),
        _ => true,
    });
    table.insert("name".into(), combatant.name.as_str().into());
    table.insert("hp".into(), carried.hp.into());
    table.insert("max_hp".into(), carried.max_hp.max(carried.hp).into());
    if carried.drained() > 0 {
        match fight.class_of(who) {
            Class::Character(_, level) => table.insert("level".into(), level.into()),
            Class::Monster(hit_dice) => table.insert("hd".into(), hit_dice.to_string().into()),
        };
        // A caster keeps the day's spells, and not the usual ones of the lower level.
        let usual = outline.powers().map(|library| library.usual(class).to_vec()).unwrap_or_default();
        let kept = usual.iter().filter(|power| combatant.profile.power_called(&power.name).is_some());
        let kept: Vec<_> =
            kept.map(|it| it.uses.map_or(it.name.clone(), |uses| format!("{} x{uses}", it.name))).collect();
        if !kept.is_empty() {
            table.entry("powers").or_insert(kept.into());
        }
    }
    let used = powers.iter().zip(carried.spent()).filter(|(_, spent)| **spent > 0);
    let used: Form = used.map(|(power, &spent)| (power.name.clone(), spent.into())).collect();
    table.extend((!used.is_empty()).then(|| ("used".to_owned(), used.into())));
    keep_lasting_effects(&mut table, fight, who);
    table
}

/// Gives an entry the curses and diseases that its combatant now has.
pub fn keep_lasting_effects(table: &mut Form, fight: &Fight<'_>, who: Id) {
    let effects = fight.lasting_effects(who);
    table.extend((!effects.is_empty()).then(|| ("effects".to_owned(), json!(effects))));
}

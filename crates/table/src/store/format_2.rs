//! The way up from format 2, in which three things had other meanings, and powers another form.
//!
//! Any `morale` was a percentage. `quickened` and `sluggish` were conditions of their own. A fight that did not speak
//! of `monster_powers` was played without them. Each thing that a power could do had a key of its own.
//! Every fight was a brawl, and its `back_rank` is now a `post`. A `random` target was kept until he was out, as
//! the `nearest` now is in a brawl. Nobody rolled morale without the house rule.

use rusqlite::Connection;
use serde_json::{Value, json};

use super::steps::encode;
use super::{Delta, GameId, Result, Seq, snapshots};

pub fn migrate(db: &Connection) -> Result<()> {
    db.execute_batch(include_str!("migrations/3.sql"))?;
    mark_percentages_in(db, "rosters", "combatants")?;
    mark_percentages_in(db, "adventures", "adventure")?;
    let mut fights = db.prepare("SELECT id FROM games WHERE kind = 'fight'")?;
    let fights: Vec<GameId> = fights.query_map([], |row| row.get(0))?.collect::<rusqlite::Result<_>>()?;
    fights.into_iter().try_for_each(|game| rewrite_steps(db, game))
}

/// What is damaged is left as it is, here and below, and harms nothing else.
fn mark_percentages_in(db: &Connection, table: &str, column: &str) -> Result<()> {
    let mut query = db.prepare(&format!("SELECT rowid, CAST({column} AS BLOB) FROM {table}"))?;
    let rows: Vec<(i64, Vec<u8>)> = query.query_map([], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?;
    for (row, text) in rows {
        let Ok(mut json) = serde_json::from_slice(&text) else { continue };
        mark_percentages(&mut json);
        db.execute(&format!("UPDATE {table} SET {column} = ? WHERE rowid = ?"), (encode(&json)?, row))?;
    }
    Ok(())
}

fn rewrite_steps(db: &Connection, game: GameId) -> Result<()> {
    let mut query =
        db.prepare("SELECT seq, seq = base, CAST(snapshot AS BLOB) FROM steps WHERE game = ? ORDER BY seq")?;
    let steps: Vec<(Seq, bool, Vec<u8>)> =
        query.query_map([game], |row| row.try_into())?.collect::<rusqlite::Result<_>>()?;
    let (mut old, mut last) = (None::<Value>, Value::Null);
    for (seq, is_whole, text) in steps {
        old = str::from_utf8(&text).ok().and_then(|text| match is_whole {
            true => serde_json::from_str(text).ok(),
            false => old.and_then(|mut json| snapshots::apply(text, &mut json).ok().map(|()| json)),
        });
        let Some(mut new) = old.clone() else { continue };
        bring_up(&mut new);
        let text = if is_whole { encode(&new)? } else { encode(&Delta::between(&last, &new).unwrap_or_default())? };
        db.execute("UPDATE steps SET snapshot = ? WHERE game = ? AND seq = ?", (text, game, seq))?;
        last = new;
    }
    Ok(())
}

fn bring_up(fight: &mut Value) {
    for (part, json) in fight.as_object_mut().into_iter().flatten() {
        match part.as_str() {
            "outline" | "edits" => mark_percentages(json),
            "encounter" | "position" | "progress" => {
                merge_conditions(json);
                list_acts(json);
            }
            _ => {}
        }
    }
    if let Some(outline) = fight.get_mut("outline").and_then(Value::as_object_mut) {
        outline.entry("monster_powers").or_insert(false.into());
        outline.insert("field".into(), "brawl".into());
    }
    let combatants = fight.pointer_mut("/encounter/combatants").and_then(Value::as_array_mut).into_iter().flatten();
    for combatant in combatants.filter_map(Value::as_object_mut) {
        if combatant.shift_remove("back_rank") == Some(true.into()) {
            combatant.insert("post".into(), "back".into());
        }
    }
    keep_foes(fight);
    keep_morale(fight);
    if let Some(fight) = fight.as_object_mut() {
        let [situation, description, founders, edits] =
            ["position", "outline", "founders", "edits"].map(|part| fight.shift_remove(part).unwrap_or(json!({})));
        let entries = json!({ "description": description, "founders": founders, "edits": edits, "is_old": true });
        fight.extend([("situation".to_owned(), situation), ("entries".to_owned(), entries)]);
    }
}

/// The encounter has each side's figure, which `morale = true` once worked out from its members'.
fn keep_morale(fight: &mut Value) {
    let each = |list: &Value| list.as_array().cloned().unwrap_or_default();
    let encounter = &fight["encounter"];
    let figures = each(&encounter["house_rules"]["morale"]).into_iter().filter_map(|pair| {
        let side = encounter["sides"][pair[0].as_u64()? as usize].as_str()?;
        Some((side.to_owned(), json!(format!("{}%", pair[1]))))
    });
    let figures = serde_json::Map::from_iter(figures);
    let would_roll = |sheet: &Value| {
        !sheet["morale"].is_null() && !sheet["side"].as_str().is_some_and(|side| figures.contains_key(side))
    };
    let is_off = figures.is_empty() || each(&fight["outline"]["combatant"]).iter().any(would_roll);
    if let Some(rule) = fight.pointer_mut("/outline/house_rules/morale").filter(|_| !figures.is_empty()) {
        *rule = figures.into();
    }
    if let Some(outline) = fight.get_mut("outline").and_then(Value::as_object_mut).filter(|_| is_off) {
        outline.insert("morale".into(), false.into());
    }
}

fn keep_foes(fight: &mut Value) {
    fn all(json: Option<&mut Value>) -> Vec<&mut Value> {
        match json {
            Some(Value::Array(items)) => items.iter_mut().collect(),
            Some(Value::Object(table)) => table.values_mut().collect(),
            _ => Vec::new(),
        }
    }
    let go_for_the_nearest = |entry: &mut Value, key: &str| {
        let Some(entry) = entry.as_object_mut() else { return };
        let target = entry.entry(key).or_insert("random".into());
        if target.as_str().or_else(|| target[0].as_str()).is_some_and(|it| it.trim().eq_ignore_ascii_case("random")) {
            *target = "nearest".into();
        }
    };
    for (part, key) in [("/encounter/combatants", "targeting"), ("/outline/combatant", "target"), ("/edits", "target")]
    {
        all(fight.pointer_mut(part)).into_iter().for_each(|entry| go_for_the_nearest(entry, key));
    }
    // The order itself stays, since it is the round that was on show.
    for order in fight["orders"].as_array().cloned().unwrap_or_default() {
        let (who, foe) = (&order["who"], &order["targets"][0]);
        let is_a_blow = order["deed"] == "attack" || order["deed"] == "shoot";
        let keeps = fight.pointer(&format!("/encounter/combatants/{who}/targeting")).is_some_and(|it| it != "weakest");
        if is_a_blow
            && keeps
            && foe.is_number()
            && (order["latitude"] == "deed" || order["latitude"] == "target")
            && let Some(Value::Object(status)) = fight.pointer_mut(&format!("/position/statuses/{who}"))
        {
            status.insert("foe".into(), foe.clone());
        }
    }
}

/// Gives each key of each table to `visit`, the innermost first.
fn walk(json: &mut Value, visit: &impl Fn(&str, &mut Value)) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(|item| walk(item, visit)),
        Value::Object(table) => table.iter_mut().for_each(|(key, value)| {
            walk(value, visit);
            visit(key, value);
        }),
        _ => {}
    }
}

/// A bare 2 to 12 would now be read as a score on 2d6.
fn mark_percentages(json: &mut Value) {
    let mark = |figure: &mut Value| {
        if let Some(chance @ 2..=12) = figure.as_u64().or_else(|| figure.as_str()?.trim().parse().ok()) {
            *figure = format!("{chance}%").into();
        }
    };
    walk(json, &|key, value| match value {
        _ if !key.eq_ignore_ascii_case("morale") => {}
        Value::Object(by_side) => by_side.values_mut().for_each(mark),
        figure => mark(figure),
    });
}

fn merge_conditions(json: &mut Value) {
    let merge = |word: &mut Value| match word.as_str() {
        Some("quickened") => *word = "hasted".into(),
        Some("sluggish") => *word = "slowed".into(),
        _ => {}
    };
    walk(json, &|key, value| match (key, value) {
        ("condition" | "clear", word) => merge(word),
        ("conditions" | "immune" | "resists" | "cures" | "effects", Value::Array(list)) => {
            list.iter_mut().for_each(merge);
            list.dedup();
        }
        _ => {}
    });
}

/// Gathers the keys for what each power does into its list, `does`.
fn list_acts(json: &mut Value) {
    let gather = |power: &mut Value| {
        let Some(power) = power.as_object_mut().filter(|it| it.contains_key("slay")) else { return };
        let keys = ["cures", "damage", "heal", "slay", "drain", "flee", "seize", "subdue", "effects"];
        let acts = ["cure", "damage", "heal", "slay", "drain", "flee", "seize", "subdue", "lay"];
        let does = keys.into_iter().zip(acts).filter_map(|(key, act)| match power.shift_remove(key)? {
            Value::Bool(true) => Some(json!(act)),
            value => {
                (![Value::Null, json!(false), json!(0), json!([])].contains(&value)).then(|| json!({ act: value }))
            }
        });
        let does = does.collect();
        power.insert("does".into(), does);
    };
    walk(json, &|key, value| match (key, value) {
        ("powers" | "common_powers", Value::Array(powers)) => powers.iter_mut().for_each(gather),
        ("power", power) => gather(power),
        _ => {}
    });
}

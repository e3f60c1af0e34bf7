//! The way up from format 2, in which three things had other meanings, and powers another form.
//!
//! Any `morale` was a percentage. `quickened` and `sluggish` were conditions of their own. A fight that did not speak
//! of `monster_powers` was played without them. Each thing that a power could do had a key of its own.
//! Every fight was a brawl, and its `back_rank` is now a `post`.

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
    if let Some(fight) = fight.as_object_mut() {
        let [situation, description, founders, edits] =
            ["position", "outline", "founders", "edits"].map(|part| fight.shift_remove(part).unwrap_or(json!({})));
        let entries = json!({ "description": description, "founders": founders, "edits": edits });
        fight.extend([("situation".to_owned(), situation), ("entries".to_owned(), entries)]);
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

//! The way up from format 1, which kept a whole snapshot with every step.
//!
//! In a fight's `encounter` and `position`, each item of a list left out what it shared with the item before.

use rusqlite::Connection;
use serde_json::Value;

use super::snapshots::Snapshot;
use super::{GameId, Result, Seq};

pub fn migrate(db: &Connection) -> Result<()> {
    db.execute_batch(include_str!("migrations/2.sql"))?;
    copy_steps(db)?;
    Ok(db.execute_batch("DROP TABLE format_1_steps")?)
}

fn copy_steps(db: &Connection) -> Result<()> {
    let mut old = db.prepare(
        "SELECT game, step.seq, kind = 'fight', CAST(snapshot AS BLOB)
         FROM format_1_steps AS step JOIN games ON id = game ORDER BY game, step.seq",
    )?;
    // No game has had fewer versions than steps, so a step's place serves as its version.
    let mut insert = db.prepare(
        "INSERT INTO steps SELECT game, seq, seq, ?, role, action, coalesce(?, snapshot), record
         FROM format_1_steps WHERE game = ? AND seq = ?",
    )?;
    let (mut rows, mut last) = (old.query([])?, None);
    while let Some(row) = rows.next()? {
        let (game, seq, is_fight, text): (GameId, Seq, bool, Vec<u8>) = row.try_into()?;
        let Ok(mut json) = serde_json::from_slice::<Value>(&text) else {
            // A damaged snapshot is kept as it is, and harms no other step.
            insert.execute((seq, None::<&str>, game, seq))?;
            continue;
        };
        if is_fight {
            spell_out(&mut json);
            move_routed(&mut json);
        }
        let previous = last.take().filter(|&(step, _)| step == (game, seq.wrapping_sub(1))).map(|(_, it)| it);
        let (snapshot, text) = Snapshot::after(previous.as_ref(), seq, json)?;
        insert.execute((snapshot.base, text, game, seq))?;
        last = Some(((game, seq), snapshot));
    }
    Ok(())
}

fn spell_out(fight: &mut Value) {
    for part in ["encounter", "position"] {
        let fields = fight.get_mut(part).and_then(Value::as_object_mut).into_iter().flat_map(|it| it.values_mut());
        for list in fields.filter_map(Value::as_array_mut) {
            for place in 1..list.len() {
                let (earlier, later) = list.split_at_mut(place);
                put_back(&mut later[0], &earlier[place - 1]);
            }
        }
    }
}

/// Whether the last sides had fled was kept beside the position, and is now part of it.
fn move_routed(fight: &mut Value) {
    let routed = fight.as_object_mut().and_then(|fields| fields.shift_remove("routed"));
    if let (Some(routed), Some(position)) = (routed, fight.get_mut("position").and_then(Value::as_object_mut)) {
        position.insert("routed".into(), routed);
    }
}

fn put_back(item: &mut Value, before: &Value) {
    let (Some(own), Some(before)) = (item.as_object_mut(), before.as_object()) else { return };
    // A key of its own makes it another variant of an enum, which shares nothing.
    if own.keys().all(|key| before.contains_key(key)) {
        let mut whole = before.clone();
        for (key, shared) in &mut whole {
            if let Some(mut value) = own.remove(key) {
                put_back(&mut value, shared);
                *shared = value;
            }
        }
        *own = whole;
    }
}

//! A bout as the file that `affray arena bout` reads.

use affray_arena::{Book, Bout, Corner, Monk, Pair, Set, Tries, Written};
use affray_gate::output::printable;

const ROLLS_IN_A_LINE: usize = 20;

/// It always holds `rolls`, so that adding a set never rerolls the past. `note` becomes a comment.
pub fn write(bout: &Bout, written: &Written, tries: Pair<Tries>, rolls: &[u8], note: Option<&str>) -> String {
    let mut lines = vec!["# Referee this bout with `affray arena bout FILE`.".to_owned()];
    lines.extend(note.map(|note| format!("# {}", printable(note))));
    lines.push(format!("book = {}", book(bout.book)));
    let rows = rolls.chunks(ROLLS_IN_A_LINE).map(|row| row.iter().map(u8::to_string).collect::<Vec<_>>().join(", "));
    lines.push(match rolls.len() {
        ..=ROLLS_IN_A_LINE => format!("rolls = [{}]", rows.collect::<String>()),
        _ => format!("rolls = {}", list(rows)),
    });
    for corner in Corner::BOTH {
        lines.push(format!("\n[{}]\n{}", corner.name(), monk(&bout.monks[corner], tries[corner], &written[corner])));
    }
    lines.join("\n") + "\n"
}

fn book(book: Book) -> String {
    if let Some(name) = book.name() {
        return format!("\"{name}\"");
    }
    let switches = toml::Table::try_from(book).unwrap_or_default();
    toml::Value::Table(switches).to_string()
}

fn monk(monk: &Monk, tries: Tries, sets: &[Set]) -> String {
    let Monk { name, strength, constitution, dexterity, intelligence, level } = monk;
    let (name, sets) = (toml::Value::from(name.as_str()), list(sets.iter().map(|set| format!("\"{set}\""))));
    let grabs = if tries.grabs { "" } else { "grabs = false\n" };
    let return_blows = if tries.return_blows { "" } else { "return_blows = false\n" };
    format!(
        "name = {name}\nstr = {strength}\ncon = {constitution}\ndex = {dexterity}\nint = {intelligence}\nlevel = {level}\n{grabs}{return_blows}sets = {sets}"
    )
}

fn list(rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.map(|row| format!("\n  {row},")).collect();
    if rows.is_empty() { "[]".into() } else { format!("[{rows}\n]") }
}

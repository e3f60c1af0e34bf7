//! A whole ladder as the file that `affray ladder import` reads.

use affray_arena::ladder::{Entry, EntryKind, FILE_FORMAT, Fought, Ladder, Recruit, Seat};
use affray_arena::{Corner, Monk};
use affray_gate::output::printable;
use toml::Value;

use super::history;

pub fn write(ladder: &Ladder) -> String {
    write_after(ladder, 0)
}

/// The export without its first `left_out` entries.
pub fn write_after(ladder: &Ladder, left_out: usize) -> String {
    let mut text =
        format!("# A monastery's ladder. Read it in with `affray ladder import FILE`.\nladder = {FILE_FORMAT}\n");
    for (Entry { day, kind, in_season }, told) in ladder.entries().iter().zip(history(ladder)).skip(left_out) {
        let ((kind, keys), season) = (keys(kind), if *in_season { "in_season = true\n" } else { "" });
        text += &format!("\n# {}\n[[entry]]\nday = {day}\ntype = \"{kind}\"\n{season}{keys}\n", printable(&told.text));
    }
    text
}

/// The file that `affray ladder seats` reads.
pub fn seats(seats: &[Seat]) -> String {
    format!("# Edit these, and give the file to `affray ladder seats FILE`.\nseat = {}\n", list(seats, seat))
}

fn keys(kind: &EntryKind) -> (&'static str, String) {
    let named = |monk: &str| format!("monk = {}", Value::from(monk));
    match kind {
        EntryKind::Seats { seats } => ("seats", format!("seats = {}", list(seats, seat))),
        EntryKind::Joined { monks } => ("joined", format!("monks = {}", list(monks, recruit))),
        EntryKind::Bout(fought) => ("bout", bout(fought)),
        EntryKind::Cure { monk, cure, count } => {
            ("cure", format!("{}\ncure = \"{}\"\ncount = {count}", named(monk), cure.name()))
        }
        EntryKind::Scroll { monk, note } => {
            ("scroll", format!("{}\nnote = {}", named(monk), Value::from(note.as_str())))
        }
        EntryKind::Promoted { monk } => ("promoted", named(monk)),
        EntryKind::Retired { monk } => ("retired", named(monk)),
        EntryKind::Season { days } => ("season", format!("days = {days}")),
        // An import refuses it, until it has been written afresh from what is left, or removed.
        EntryKind::Damaged { stored } => ("damaged", format!("stored = {}", Value::from(stored.as_str()))),
    }
}

fn list<T>(items: &[T], keys: fn(&T) -> String) -> String {
    format!("[\n{}]", items.iter().map(|item| format!("  {{ {} }},\n", keys(item))).collect::<String>())
}

fn seat(Seat { level, title, places }: &Seat) -> String {
    format!("level = {level}, title = {}, places = {places}", Value::from(title.as_str()))
}

fn recruit(Recruit { monk, style }: &Recruit) -> String {
    let Monk { name, strength, constitution, dexterity, intelligence, level } = monk;
    let style = style.map(|style| format!(", style = \"{}\"", style.name())).unwrap_or_default();
    let scores = format!("str = {strength}, con = {constitution}, dex = {dexterity}, int = {intelligence}");
    format!("name = {}, level = {level}, {scores}{style}", Value::from(name.as_str()))
}

fn bout(Fought { outcome, dpt_left, file, .. }: &Fought) -> String {
    format!(
        "winner = \"{}\"\nby = {}\nchallenger_dpt_left = {}\nincumbent_dpt_left = {}\nfile = {}",
        outcome.winner.map_or("nobody", Corner::name),
        Value::from(outcome.by.name()),
        dpt_left.challenger,
        dpt_left.incumbent,
        Value::from(file.as_str()),
    )
}

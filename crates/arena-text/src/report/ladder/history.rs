//! The journal in words.

use affray_arena::ladder::{Cure, Day, EntryKind, Fate, Fought, Ladder, Standings};
use affray_arena::{By, Corner};
use affray_gate::output::{Line, list, plural};
use serde::{Deserialize, Serialize};

/// An entry, told with what came of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct HistoryEntry {
    pub entry: usize,
    pub day: Day,
    pub is_bout: bool,
    pub is_damaged: bool,
    /// It ends a season, and undoing it undoes the season.
    #[serde(default)]
    pub ends_season: bool,
    /// Those whose history it is part of.
    pub monks: Vec<String>,
    pub presiding: Option<String>,
    pub text: String,
}

impl HistoryEntry {
    pub fn line(&self) -> Line {
        Line::blank().faint(format!("Entry {}, day {}: ", self.entry, self.day)).plain(&self.text)
    }
}

pub fn history(ladder: &Ladder) -> Vec<HistoryEntry> {
    let mut now = Standings::after([]);
    let told = (1..).zip(ladder.entries()).map(|(number, entry)| {
        let presiding = match &entry.kind {
            EntryKind::Bout(fought) => now.presiding(fought.monks.as_ref()).map(|master| master.monk.name.clone()),
            _ => None,
        };
        now.apply(entry);
        let monks: Vec<_> = names(&entry.kind).into_iter().map(|name| spelt(&now, name).to_owned()).collect();
        let text = tell(&entry.kind, &now, presiding.as_deref());
        let is_bout = matches!(entry.kind, EntryKind::Bout(_));
        let is_damaged = matches!(entry.kind, EntryKind::Damaged { .. });
        let ends_season = matches!(entry.kind, EntryKind::Season { .. });
        HistoryEntry { entry: number, day: entry.day, is_bout, is_damaged, ends_season, monks, presiding, text }
    });
    told.collect()
}

fn names(kind: &EntryKind) -> Vec<&str> {
    match kind {
        EntryKind::Seats { .. } | EntryKind::Season { .. } | EntryKind::Damaged { .. } => Vec::new(),
        EntryKind::Joined { monks } => monks.iter().map(|recruit| recruit.monk.name.as_str()).collect(),
        EntryKind::Bout(fought) => Corner::BOTH.map(|corner| fought.monks[corner].name.as_str()).into(),
        EntryKind::Cure { monk, .. }
        | EntryKind::Scroll { monk, .. }
        | EntryKind::Promoted { monk }
        | EntryKind::Retired { monk } => {
            vec![monk]
        }
    }
}

/// A name in the letter case in which its monk joined.
fn spelt<'a>(now: &'a Standings, name: &'a str) -> &'a str {
    now.find(name).map_or(name, |member| &member.monk.name)
}

fn tell(kind: &EntryKind, now: &Standings, presiding: Option<&str>) -> String {
    match kind {
        EntryKind::Seats { seats } => format!("The monastery now has {}.", plural(seats.len(), "title")),
        EntryKind::Joined { monks } => match monks.as_slice() {
            [one] => format!("{} joins as {}.", one.monk.name, rank(now, &one.monk.name)),
            _ => format!("{} join.", list(monks.iter().map(|it| format!("{} ({})", it.monk.name, it.monk.level)))),
        },
        EntryKind::Bout(fought) => bout(fought, now, presiding),
        EntryKind::Cure { monk, cure, count } => {
            let noun = if *cure == Cure::Wish { "wish".into() } else { format!("{} cure", cure.name()) };
            format!("{} is given {}. {}", spelt(now, monk), plural(count, &noun), health(now, monk))
        }
        EntryKind::Scroll { monk, note } if note.is_empty() => format!("{} is awarded a scroll.", spelt(now, monk)),
        EntryKind::Scroll { monk, note } => format!("{} is awarded a scroll: {note}", spelt(now, monk)),
        EntryKind::Promoted { monk } => {
            format!("{} rises unopposed, and is now {}.", spelt(now, monk), rank(now, monk))
        }
        EntryKind::Retired { monk } => format!("{} leaves the monastery.", spelt(now, monk)),
        EntryKind::Season { days } => format!("A season of {} ends.", plural(days, "day")),
        EntryKind::Damaged { .. } => "This entry is damaged, and cannot be read.".into(),
    }
}

fn bout(Fought { monks, outcome, .. }: &Fought, now: &Standings, presiding: Option<&str>) -> String {
    let name = |corner: Corner| spelt(now, &monks[corner].name);
    let (challenger, incumbent) = (name(Corner::Challenger), name(Corner::Incumbent));
    let before = presiding.map_or("with no master to preside".into(), |master| format!("with {master} presiding"));
    let result = match (outcome.winner, outcome.by) {
        (Some(Corner::Challenger), By::Death) => format!("{challenger} wins, and is now {}.", rank(now, challenger)),
        (Some(Corner::Challenger), _) => format!(
            "{incumbent} concedes: {challenger} is now {}, and {incumbent} is {}.",
            rank(now, challenger),
            rank(now, incumbent)
        ),
        (Some(Corner::Incumbent), By::Death) => format!("{incumbent} wins, and keeps his seat."),
        (Some(Corner::Incumbent), _) => format!("{challenger} concedes, and {incumbent} keeps his seat."),
        (None, By::Stopped) => format!("The bout is stopped, and {incumbent} keeps his seat."),
        (None, _) => "Nobody wins.".into(),
    };
    format!(
        "{challenger} challenges {incumbent}, {before}. {result} {} {}",
        health(now, challenger),
        health(now, incumbent)
    )
}

fn rank(now: &Standings, name: &str) -> String {
    let level = now.find(name).map_or(0, |member| member.monk.level);
    now.seat(level).map_or_else(|| format!("a monk of level {level}"), |seat| seat.title.clone())
}

fn health(now: &Standings, name: &str) -> String {
    let Some(member) = now.find(name) else { return String::new() };
    let name = &member.monk.name;
    match (member.fate, member.recovered_on()) {
        (Some((Fate::Died, _)), _) => format!("{name} is dead."),
        (_, Some(day)) if day > now.day => format!("{name} may fight again on day {day}."),
        _ => format!("{name} is fit to fight."),
    }
}

//! Why the ladder was left as it was.

use super::{Day, LAST_DAY, LONGEST_SEASON};
use crate::{Monk, Pair};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("day {day} is before the ladder's last entry, on day {last}")]
    Backdated { day: Day, last: Day },
    #[error("the calendar ends on day {}", LAST_DAY)]
    OffTheCalendar,
    #[error("no monk called {name} is on the ladder")]
    Unknown { name: String, known: Vec<String> },
    #[error("the ladder already has a monk called {0}")]
    NameTaken(String),
    #[error("{0} died on day {1}")]
    Dead(String, Day),
    #[error("{0} left the monastery on day {1}")]
    Retired(String, Day),
    #[error("{name} is recovering until day {until}")]
    Recovering { name: String, until: Day },
    #[error("{0} has nothing to mend on day {1}")]
    Unhurt(String, Day),
    #[error("{0} holds no seat, so there is nothing to challenge him for")]
    Unseated(String),
    #[error(
        "{} is level {} and {} is level {}, but a monk challenges only the level above his own",
        .0.challenger.name, .0.challenger.level, .0.incumbent.name, .0.incumbent.level
    )]
    NotNextAbove(Box<Pair<Monk>>),
    /// Each figure's key, then its value in the bout and on the ladder.
    #[error("{name}'s figures disagree with the ladder's: {}", differences(.figures))]
    Disagrees { name: String, figures: Vec<(&'static str, u8, u8)> },
    #[error("level {level} is full: {title} is held by {}", .holders.join(", "))]
    Full { level: u8, title: String, holders: Vec<String> },
    #[error("there is no level {level}: the highest seat is at level {top}")]
    AboveTheTop { level: u8, top: u8 },
    #[error("those seats have room for {places} at level {level}, and the ladder has {monks} there")]
    TooFewPlaces { level: u8, places: u8, monks: usize },
    #[error("a season lasts from 1 to {} days", LONGEST_SEASON)]
    SeasonLength,
    #[error("the computer plays no monk on the ladder, so nothing would happen in a season")]
    NoComputerMonks,
    #[error("no seat is empty")]
    NoVacancy,
    #[error("{}", if *.last == 0 { "the ladder has no entries".to_owned() } else { format!("there is no entry {number}: they run from 1 to {last}") })]
    NoEntry { number: usize, last: usize },
    #[error("entry {0} is not a bout")]
    NotABout(usize),
    #[error("entry {later} depends on that one: without it, {why}")]
    Needed { later: usize, why: Box<Refusal> },
    #[error("{name} would be promoted to level {to}, and not to level {was_to}")]
    OtherPromotion { name: String, to: u8, was_to: u8 },
    #[error("{} and {} are in mid-challenge, and their bout could not be recorded after that", .0.challenger, .0.incumbent)]
    MidChallenge(Pair<String>),
    #[error("{0} is in no challenge")]
    NotEngaged(String),
    #[error("entry {0} of the ladder is damaged, so the standings are not known")]
    Damaged(usize),
    #[error("the ladder is full: its export would pass the limit of {megabytes} MB, and could not be imported")]
    TooLarge { megabytes: usize },
    #[error("{0} is already in a challenge that is not yet recorded")]
    Engaged(String),
    #[error("the ladder is not empty, and an import would replace it")]
    NotEmpty,
    #[error("the ladder has changed since you last saw it")]
    Stale,
}

impl Refusal {
    /// The day on which it lapses, if waiting is all that it takes.
    pub fn until(&self) -> Option<Day> {
        match self {
            Self::Recovering { until, .. } => Some(*until),
            _ => None,
        }
    }
}

fn differences(figures: &[(&str, u8, u8)]) -> String {
    let each =
        figures.iter().map(|(key, bout, ladder)| format!("{key} is {bout} in the bout and {ladder} on the ladder"));
    each.collect::<Vec<_>>().join("; ")
}

//! One line for all who do the same thing.

use affray_fight::{Event, Id, Movement};
use affray_gate::output::{Line, Tone};
use serde::{Deserialize, Serialize};

use super::field::{feet, names};
use super::reasons;

/// What is said of all who do one thing at one time. It has none of their figures.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Shared {
    tone: Tone,
    /// Of one, and of several.
    verb: [String; 2],
    rest: String,
    /// For the game master alone.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    why: String,
    /// The whole line is for him alone, as part of the working.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_aside: bool,
}

impl Shared {
    pub fn new(tone: Tone, verb: [&str; 2], rest: String) -> Self {
        Self { tone, verb: verb.map(str::to_owned), rest, why: String::new(), is_aside: false }
    }

    pub fn aside(verb: [&str; 2], rest: String) -> Self {
        Self { is_aside: true, ..Self::new(Tone::Faint, verb, rest) }
    }

    pub fn because(self, why: &str) -> Self {
        Self { why: format!(", {why}"), ..self }
    }

    /// With who did it, if the event is one that several may share.
    pub fn of(event: &Event) -> Option<(Id, Self)> {
        let (who, tone, verb, rest) = match *event {
            Event::Chose { who, ref why, .. } => return Some((who, reasons::shared(why)?)),
            Event::Engaged { who, unarmed: true } => (who, Tone::Faint, ["fights", "fight"], " bare-handed".into()),
            Event::Engaged { who, unarmed: false } => (who, Tone::Faint, ["fights", "fight"], " hand to hand".into()),
            Event::Moved { who, how, feet: far, gap } => {
                let went = |reached: &str, short: &str| match gap {
                    0 => format!(" {}, {reached}", feet(far)),
                    _ => format!(" {}, {} {short}", feet(far), feet(gap)),
                };
                let (tone, verb, rest) = match how {
                    Movement::Closed => (Tone::Plain, ["closes", "close"], went("to melee", "short of the enemy")),
                    Movement::Followed => (Tone::Plain, ["follows", "follow"], format!(" the line for {}", feet(far))),
                    Movement::SteppedUp => (Tone::Plain, ["steps", "step"], " up to the front".into()),
                    Movement::GaveWay => (Tone::Plain, ["gives", "give"], " way to a fresher friend".into()),
                    Movement::WentRound => (Tone::Notice, ["goes", "go"], " round the line".into()),
                    Movement::Withdrew => (Tone::Plain, ["withdraws", "withdraw"], went("still in melee", "clear")),
                    Movement::Ran => (Tone::Notice, ["runs", "run"], went("still in reach", "ahead")),
                    Movement::GotAway => (Tone::Notice, ["gets", "get"], " away".into()),
                };
                (who, tone, verb, rest)
            }
            _ => return None,
        };
        let why = if matches!(event, Event::Engaged { .. }) { ": nobody shoots in a melee" } else { "" };
        Some((who, Self::new(tone, verb, rest + why)))
    }

    /// Nothing, if it is said of nobody.
    pub fn line(&self, doers: &[&str], is_for_gm: bool) -> Option<Line> {
        let (verb, why) = (&self.verb[usize::from(doers.len() > 1)], if is_for_gm { &*self.why } else { "" });
        let words = format!(" {verb}{}{why}.", self.rest);
        match self.is_aside {
            _ if doers.is_empty() => None,
            true => is_for_gm.then(|| Line::working(1, names(doers) + &words)),
            false => Some(Line::at(1).name(names(doers)).toned(self.tone, words)),
        }
    }
}

/// An event, or all those that share a line.
pub(super) enum Told<'a> {
    Alone(&'a Event),
    Together(Vec<Id>, Shared),
}

/// The events in order, but for those who do the same thing with nothing else told between, or who have the same
/// reason in one round.
pub(super) fn gathered<'a>(events: impl IntoIterator<Item = &'a Event>) -> Vec<Told<'a>> {
    let (mut told, mut since, mut round) = (Vec::new(), 0, 0);
    for event in events {
        if matches!(event, Event::Round { .. }) {
            round = told.len();
        }
        let Some((who, shared)) = Shared::of(event) else {
            if !matches!(event, Event::Declared { .. }) {
                told.push(Told::Alone(event));
            }
            if !matches!(event, Event::Declared { .. } | Event::Allowed { .. } | Event::Overruled { .. }) {
                since = told.len();
            }
            continue;
        };
        let first = if matches!(event, Event::Chose { .. }) { round } else { since };
        match told[first..].iter_mut().find(|it| matches!(it, Told::Together(_, other) if *other == shared)) {
            Some(Told::Together(doers, _)) => doers.insert(doers.partition_point(|&other| other < who), who),
            _ => told.push(Told::Together(vec![who], shared)),
        }
    }
    told
}

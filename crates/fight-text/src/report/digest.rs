//! What a round changed, in a few lines. It is kept as facts, so that it can be veiled long afterwards.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use affray_fight::{Effect, Encounter, Event, Happening, Id, Movement, PowerEvent, Side, Why};
use affray_gate::output::{Line, Tone, list};
use serde::{Deserialize, Serialize};

use super::reasons::{HOPELESS, OUT_SHOOTS};
use super::veiled::Sight;

/// A line with more names than this counts its groups.
const MOST_NAMES: usize = 4;
/// And then it only counts whoever comes after this many.
const MOST_ITEMS: usize = 8;

/// What became of someone, in the order in which it is told.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum News {
    Spoiled(String),
    Wasted(String),
    Overruled(Option<Id>),
    Fell,
    Died,
    Rose,
    Tied,
    Held,
    Freed,
    Began(String),
    Ended(String),
    Drained,
    Hurt(i32),
    Healed,
    Used(String),
    Engaged,
    Outflanked,
    Closed,
    StoodFast,
    GaveWay,
    SteppedUp,
    Withdrew,
    GaveUp,
    Ran,
    Gone,
    Stood,
    Broke,
}

impl News {
    fn of(event: &Event) -> Option<(Id, Self)> {
        let condition = |effect: &Effect| matches!(effect, Effect::Condition(_)).then(|| effect.name().to_owned());
        Some(match *event {
            Event::Overruled { who, target, .. } => (who, Self::Overruled(target)),
            Event::Attack(ref attack) => (attack.target, Self::Hurt(attack.taken()?)),
            Event::Crushed { victim, damage, .. } => (victim, Self::Hurt(damage)),
            Event::Damaged { who, ref damage, .. } => (who, Self::Hurt(damage.total)),
            Event::Healed { who, revived, .. } => (who, if revived { Self::Rose } else { Self::Healed }),
            Event::Fell { who } => (who, Self::Fell),
            Event::Bled { who, dead: true, .. } => (who, Self::Died),
            Event::Grapple { victim, ref contest, success: true, .. } if !contest.holding => (victim, Self::Held),
            Event::Freed { victim } | Event::Untied { who: victim } => (victim, Self::Freed),
            Event::Tied { victim: who, .. } | Event::Subdued { who } | Event::Abandoned { who } => (who, Self::Tied),
            Event::EffectBegan { who, ref effect, .. } => (who, Self::Began(condition(effect)?)),
            Event::EffectEnded { who, ref effect } => (who, Self::Ended(condition(effect)?)),
            Event::Left { who } => (who, Self::Gone),
            Event::Chose { who, why: Why::OutShoots, .. } => (who, Self::StoodFast),
            Event::Chose { who, why: Why::Hopeless, .. } => (who, Self::GaveUp),
            Event::Engaged { who, .. } => (who, Self::Engaged),
            Event::Moved { who, how, .. } => (who, Self::of_movement(how)?),
            Event::Power(PowerEvent { by, on, ref power, ref what }) => match *what {
                Happening::Used { .. } => (by?, Self::Used(power.clone())),
                Happening::Spoiled { .. } => (by?, Self::Spoiled(power.clone())),
                Happening::Wasted => (by?, Self::Wasted(power.clone())),
                Happening::Damaged { taken, .. } => (on?, Self::Hurt(taken)),
                Happening::Healed { revived: true, .. } | Happening::Revived { .. } => (on?, Self::Rose),
                Happening::Healed { .. } => (on?, Self::Healed),
                Happening::Laid { ref effect, .. } => (on?, Self::Began(condition(effect)?)),
                Happening::Drained { .. } => (on?, Self::Drained),
                Happening::Routed => (on?, Self::Ran),
                Happening::Seized => (on?, Self::Held),
                _ => return None,
            },
            _ => return None,
        })
    }

    fn of_movement(how: Movement) -> Option<Self> {
        match how {
            Movement::Closed => Some(Self::Closed),
            Movement::Followed => None,
            Movement::GaveWay => Some(Self::GaveWay),
            Movement::SteppedUp => Some(Self::SteppedUp),
            Movement::WentRound => Some(Self::Outflanked),
            Movement::Withdrew => Some(Self::Withdrew),
            Movement::Ran => Some(Self::Ran),
            Movement::GotAway => Some(Self::Gone),
        }
    }

    /// Whether other news of the same combatant is no longer worth telling.
    fn outdates(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Fell | Self::Died, _) => other.power().is_none() && !matches!(other, Self::Overruled(_)),
            (Self::Wasted(one), Self::Used(other)) => one == other,
            (Self::Began(one), Self::Ended(other)) | (Self::Ended(one), Self::Began(other)) if one == other => true,
            (Self::Rose, Self::Fell) | (Self::Held, Self::Freed) | (Self::Gone, Self::Ran) => true,
            (Self::Tied, Self::Held | Self::Freed | Self::Fell) | (Self::Freed, Self::Held | Self::Tied) => true,
            _ => self == other,
        }
    }

    /// News with the same heading shares a line.
    fn heading(&self, is_for_gm: bool) -> (Tone, String) {
        let (tone, words) = match self {
            Self::Began(name) => return (Tone::Notice, format!("Now {name}")),
            Self::Ended(name) => return (Tone::Success, format!("No longer {name}")),
            Self::StoodFast if is_for_gm => return (Tone::Name, format!("Stood fast, {OUT_SHOOTS}")),
            Self::GaveUp if is_for_gm => return (Tone::Notice, format!("Gave up, {HOPELESS}")),
            Self::StoodFast => (Tone::Name, "Stood fast"),
            Self::GaveUp => (Tone::Notice, "Gave up"),
            Self::GaveWay => (Tone::Name, "Gave way"),
            Self::Spoiled(_) => (Tone::Harm, "Spoiled"),
            Self::Wasted(_) => (Tone::Notice, "Reached nobody"),
            Self::Overruled(_) => (Tone::Notice, "Could not do as declared"),
            Self::Fell => (Tone::Harm, "Fell"),
            Self::Died => (Tone::Harm, "Died"),
            Self::Rose => (Tone::Success, "Stood again"),
            Self::Tied => (Tone::Notice, "Taken captive"),
            Self::Held => (Tone::Notice, "Held"),
            Self::Freed => (Tone::Success, "Free"),
            Self::Drained => (Tone::Harm, "Weakened"),
            Self::Hurt(_) => (Tone::Harm, "Wounded"),
            Self::Healed => (Tone::Success, "Healed"),
            Self::Used(_) => (Tone::Notice, "Used"),
            Self::Engaged => (Tone::Notice, "Too close to shoot"),
            Self::Outflanked => (Tone::Notice, "Outflanked the line"),
            Self::Closed => (Tone::Name, "Closed"),
            Self::SteppedUp => (Tone::Name, "Stepped up"),
            Self::Withdrew => (Tone::Name, "Withdrew"),
            Self::Ran => (Tone::Notice, "Ran"),
            Self::Gone => (Tone::Notice, "Got away"),
            Self::Stood => (Tone::Notice, "Morale held"),
            Self::Broke => (Tone::Notice, "Morale broke"),
        };
        (tone, words.into())
    }

    /// One combatant's part of the line, or that of `count` who share a name.
    fn item(&self, name: &str, count: usize) -> String {
        let who = if count > 1 { format!("{name}\u{a0}×\u{a0}{count}") } else { name.to_owned() };
        match (self, self.power()) {
            (_, Some(power)) => format!("{power} ({who})"),
            (Self::Hurt(points), _) if count == 1 => format!("{who} (−{points})"),
            _ => who,
        }
    }

    fn power(&self) -> Option<&str> {
        if let Self::Spoiled(power) | Self::Wasted(power) | Self::Used(power) = self { Some(power) } else { None }
    }
}

/// It is stored with a game, and holds only what onlookers can see of someone whose figures are secret.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Digest {
    news: BTreeMap<Id, Vec<News>>,
    /// Whether each side that was shaken stands.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    morale: BTreeMap<Side, bool>,
    /// Each side's roll, in the order of their turns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    initiative: Vec<(Side, u8)>,
}

impl Digest {
    pub fn note(&mut self, events: &[Event]) {
        for event in events {
            match *event {
                Event::Morale { ref only, stands, .. } if !only.is_empty() => {
                    only.iter().for_each(|&who| self.add(who, if stands { News::Stood } else { News::Broke }));
                }
                Event::Morale { side, stands, .. } => self.morale.extend([(side, stands)]),
                Event::Initiative { ref rolls } => {
                    self.initiative.clone_from(rolls);
                    self.initiative.sort_by_key(|&(_, roll)| Reverse(roll));
                }
                Event::Fled { side, .. } => self.morale.extend([(side, false)]),
                _ => News::of(event).into_iter().for_each(|(who, news)| self.add(who, news)),
            }
        }
    }

    fn add(&mut self, who: Id, news: News) {
        if news == News::Hurt(0) {
            return;
        }
        let known = self.news.entry(who).or_default();
        let is_down = known.contains(&News::Fell) && News::Fell.outdates(&news);
        match (known.iter_mut().find(|it| matches!(it, News::Hurt(_))), news) {
            (Some(News::Hurt(so_far)), News::Hurt(more)) => *so_far = so_far.saturating_add(more),
            (_, news) if is_down && !news.outdates(&News::Fell) => {}
            (_, news) => {
                known.retain(|older| !news.outdates(older));
                known.push(news);
            }
        }
    }

    /// As much of it as onlookers may be told, under the names that they know.
    pub fn lines<'a>(
        &self,
        encounter: &Encounter,
        is_for_gm: bool,
        sight: impl Fn(Id) -> Sight,
        name: impl Fn(Id) -> &'a str,
    ) -> Vec<Line> {
        let is_seen = |who: Id, news: &News| match *news {
            News::Overruled(target) => target.into_iter().chain([who]).all(|it| sight(it) == Sight::Open),
            _ => sight(who) > Sight::Hidden,
        };
        let mut topics: BTreeMap<News, Vec<(&str, &News)>> = BTreeMap::new();
        for (&who, all) in &self.news {
            for news in all.iter().filter(|news| is_seen(who, news)) {
                let topic =
                    topics.keys().find(|topic| topic.heading(false) == news.heading(false)).unwrap_or(news).clone();
                topics.entry(topic).or_default().push((name(who), news));
            }
        }
        let line = |(tone, heading), text| Line::at(1).toned(tone, format!("{heading}: ")).plain(format!("{text}."));
        let mut lines =
            Vec::from_iter(topics.iter().map(|(topic, all)| line(topic.heading(is_for_gm), roll_call(all))));
        let is_known = |side| encounter.ids().any(|who| encounter[who].side == side && sight(who) > Sight::Hidden);
        for (&side, &stands) in &self.morale {
            if is_known(side) {
                let heading = if stands { "Morale held" } else { "Morale broke" };
                lines.push(line((Tone::Notice, heading.into()), encounter.side_name(side).into()));
            }
        }
        if lines.is_empty() {
            lines.push(Line::at(1).faint("Nothing of note."));
        }
        if !self.initiative.is_empty() && self.initiative.iter().all(|&(side, _)| is_known(side)) {
            let turns = self.initiative.chunk_by(|a, b| a.1 == b.1).map(|tied| {
                let sides = list(tied.iter().map(|it| encounter.side_name(it.0).to_owned()));
                format!("{sides}{} ({})", if tied.len() > 1 { " at once" } else { "" }, tied[0].1)
            });
            lines.insert(0, line((Tone::Name, "Initiative".into()), Vec::from_iter(turns).join(", then ")));
        }
        lines
    }
}

/// `Brand (−3) and Orc × 12`. Groups are told by their names alone, since an entry's own may be a secret.
fn roll_call(all: &[(&str, &News)]) -> String {
    fn stem(name: &str) -> &str {
        name.rsplit_once(' ').filter(|(_, number)| number.parse::<u16>().is_ok()).map_or(name, |(stem, _)| stem)
    }
    let is_crowd = all.len() > MOST_NAMES;
    let groups = Vec::from_iter(all.chunk_by(|a, b| is_crowd && stem(a.0) == stem(b.0) && a.1.power() == b.1.power()));
    let (named, rest) = groups.split_at(groups.len().min(MOST_ITEMS));
    let items = named.iter().map(|group| match **group {
        [(name, news)] => news.item(name, 1),
        _ => group[0].1.item(stem(group[0].0), group.len()),
    });
    list(items.chain((!rest.is_empty()).then(|| format!("{} more", rest.concat().len()))))
}

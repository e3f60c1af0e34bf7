//! Readers of a fight's single values, beside the gate's own, and the words that they know.

use affray_dice::Dice;
use affray_fight::{
    Calling, Class, Condition, Deed, Encounter, Fate, Folk, Footing, Gait, HitDice, Id, Latitude, Mail, Modifier, On,
    Post, SaveKind, Share, Side, Stroke, When, chance_of_morale,
};
use affray_gate::words::{folds_alike, folds_to, plain_dashes, quote, tidy};
use affray_gate::{Fields, Node, Problem, json};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::limits;

pub use super::feet::{parse_distance, parse_feet, parse_field};
pub use super::speed::{Speeds, parse_speed};
pub use affray_gate::value::*;

pub(super) const MAILS: [(&str, Option<Mail>); 3] =
    [("chain", Some(Mail::Chain)), ("plate", Some(Mail::Plate)), ("none", None)];

pub(super) const PLUS: std::ops::RangeInclusive<i32> = -20..=20;

const MORALE_SCORES: std::ops::RangeInclusive<u8> = 2..=12;

pub(super) const RANKS: [(&str, Post); 2] = [("front", Post::Front), ("back", Post::Back)];

pub const RACES: [(&str, Option<Folk>); 5] = [
    ("human", None),
    ("dwarf", Some(Folk::Dwarf)),
    ("elf", Some(Folk::Elf)),
    ("hobbit", Some(Folk::Hobbit)),
    ("halfling", Some(Folk::Hobbit)),
];

pub(super) const FATES: [(&str, Fate); 6] = [
    ("standing", Fate::Standing),
    ("fallen", Fate::Fallen),
    ("tied", Fate::Tied),
    ("fled", Fate::Fled),
    ("awaited", Fate::Awaited),
    ("absent", Fate::Absent),
];

pub(super) const LATITUDES: [(&str, Latitude); 3] =
    [("target", Latitude::Target), ("deed", Latitude::Deed), ("reconsider", Latitude::Reconsider)];

pub(super) const TIMES: [(&str, bool); 2] = [("before", false), ("after", true)];

/// Combatants, groups or sides. One alone is written without a list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string | Array<string>"))]
pub struct Names(pub Vec<String>);

impl Names {
    pub(super) fn read(node: &Node) -> Result<Self, Problem> {
        node.items().iter().map(|item| text(item).map(str::to_owned)).collect::<Result<_, _>>().map(Self)
    }

    pub fn of(encounter: &Encounter, ids: impl IntoIterator<Item = Id>) -> Self {
        Self(ids.into_iter().map(|who| encounter[who].name.clone()).collect())
    }
}

impl<'de> Deserialize<'de> for Names {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(&json::node(&Deserialize::deserialize(deserializer)?, &mut 0)).map_err(serde::de::Error::custom)
    }
}

impl Serialize for Names {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let [one] = &self.0[..] { one.serialize(serializer) } else { self.0.serialize(serializer) }
    }
}

pub(super) fn callings() -> impl Iterator<Item = (&'static str, Option<Calling>)> + Clone {
    Calling::ALL
        .map(|calling| (calling.name(), Some(calling)))
        .into_iter()
        .chain([("monster", None)])
        .chain(OTHER_CALLINGS.map(|(name, calling)| (name, Some(calling))))
}

/// What other editions of the game call the classes.
pub(super) const OTHER_CALLINGS: [(&str, Calling); 10] = [
    ("mu", Calling::Mage),
    ("thief", Calling::Scout),
    ("magic-user", Calling::Mage),
    ("wizard", Calling::Mage),
    ("fighting-man", Calling::Fighter),
    ("fighter/magic-user", Calling::FighterMage),
    ("elf", Calling::FighterMage),
    ("dwarf", Calling::Fighter),
    ("halfling", Calling::Fighter),
    ("hobbit", Calling::Fighter),
];

/// The people that a class is named for, if it is.
pub(super) fn people(class: &str) -> Option<Folk> {
    RACES.into_iter().find(|(race, _)| folds_alike(race, class))?.1
}

/// `fighter 4`, or as a stat block has it, `F4`.
pub fn parse_class_and_level(text: &str) -> Result<(Class, Option<Folk>), Problem> {
    const INITIALS: [(&str, &str); 7] = [
        ("f", "fighter"),
        ("c", "cleric"),
        ("m", "mage"),
        ("t", "thief"),
        ("d", "dwarf"),
        ("e", "elf"),
        ("h", "halfling"),
    ];
    let (name, level) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len()));
    let name = name.trim_matches([' ', ':']);
    let name = INITIALS.into_iter().find(|(initial, _)| folds_alike(initial, name)).map_or(name, |it| it.1);
    let calling = choice(name, "a character's class", callings().filter_map(|(name, it)| Some((name, it?))))?;
    let level =
        parse_whole(level, &(0..=limits::LEVEL)).map_err(|it| it.help("give a class and a level, as fighter 4"))?;
    Ok((Class::Character(calling, level.max(1)), people(name)))
}

pub fn side(name: &str, sides: &[String]) -> Result<Side, Problem> {
    choice(name, "a side in this fight", sides.iter().map(String::as_str).zip((0..).map(Side)))
}

pub(super) fn parse_deed(text: &str) -> Result<Deed, Problem> {
    choice(text, "something that a combatant can do", deeds()).map_err(|problem| {
        let is_a_deed = choice(text, "a deed", declared_deeds()).is_ok();
        if is_a_deed {
            Problem::new(format!("{} is not a tactic", quote(text))).help("declare it for a round")
        } else {
            problem
        }
    })
}

pub(super) fn deeds() -> impl Iterator<Item = (&'static str, Deed)> + Clone {
    Deed::ALL.map(|deed| (deed.name(), deed)).into_iter().chain([("grapple", Deed::Hold), ("set", Deed::Stand)])
}

/// The deeds that can be declared for one round.
pub(super) fn declared_deeds() -> impl Iterator<Item = (&'static str, Deed)> + Clone {
    let for_a_round = [Deed::Use, Deed::Close, Deed::Withdraw, Deed::Flee].map(|deed| (deed.name(), deed));
    deeds().chain(for_a_round).chain([("cast", Deed::Use), ("run", Deed::Flee)])
}

pub(super) fn posts() -> impl Iterator<Item = (&'static str, Post)> + Clone {
    Post::ALL.map(|post| (post.name(), post)).into_iter().chain([("from_behind", Post::Round)])
}

pub(super) fn footings() -> [(&'static str, Footing); Footing::ALL.len()] {
    Footing::ALL.map(|footing| (footing.name(), footing))
}

pub(super) fn gaits() -> [(&'static str, Gait); Gait::ALL.len()] {
    Gait::ALL.map(|gait| (gait.name(), gait))
}

pub(super) fn whens() -> [(&'static str, When); When::ALL.len()] {
    When::ALL.map(|when| (when.name(), when))
}

pub(super) fn ons() -> [(&'static str, On); On::ALL.len()] {
    On::ALL.map(|on| (on.name(), on))
}

/// What the 1974 game, and those after it, also call the kinds of save.
const OTHER_SAVES: [(&str, SaveKind); 4] = [
    ("death", SaveKind::Poison),
    ("stone", SaveKind::Paralysis),
    ("petrification", SaveKind::Paralysis),
    ("magic", SaveKind::Spell),
];

/// `none` takes away the save of a power that is inherited.
pub(super) fn saves() -> impl Iterator<Item = (&'static str, Option<SaveKind>)> + Clone {
    SaveKind::ALL
        .map(|kind| (kind.name(), Some(kind)))
        .into_iter()
        .chain(OTHER_SAVES.map(|(name, kind)| (name, Some(kind))))
        .chain([("none", None)])
}

/// Whether a save halves the damage.
pub(super) const SAVED: [(&str, bool); 2] = [("half", true), ("none", false)];

pub(super) const MODIFIER_FIGURES: [&str; 4] = ["to_hit", "to_be_hit", "grapple", "to_save"];

/// The modifier that a table's figures make, if it has any.
pub(super) fn modifier(fields: &Fields<'_>, label: String) -> Option<Modifier> {
    let [to_hit, to_be_hit, grapple, to_save] = MODIFIER_FIGURES.map(|key| fields.get(key, percent).unwrap_or(0));
    let is_given = MODIFIER_FIGURES.iter().any(|key| fields.has(key));
    is_given.then_some(Modifier { label, to_hit, to_be_hit, grapple, to_save })
}

/// From 0 to 100 percent.
pub fn chance(node: &Node) -> Result<u8, Problem> {
    parse_chance(text(node)?)
}

pub fn parse_chance(text: &str) -> Result<u8, Problem> {
    parse_whole(text.trim_end_matches('%'), &(0..=100)).map_err(|problem| problem.help("give it in percent"))
}

/// The percent chance to stand. A bare 2 to 12 is a score on 2d6, as stat blocks give it.
pub fn morale(node: &Node) -> Result<u8, Problem> {
    let score = parse_whole(text(node)?, &MORALE_SCORES).map(chance_of_morale);
    score.or_else(|_| chance(node)).map_err(|it| it.help("give a score on 2d6, such as 8, or a chance, such as 60%"))
}

/// The `morale` at the top of a file.
pub fn morale_switch(node: &Node) -> Result<bool, Problem> {
    flag(node).map_err(|it| it.help("write true or false here; a score goes on a combatant, or under [house_rules]"))
}

/// A percent chance to stand, written so that [`morale`] cannot take it for a score.
pub fn written_morale(chance: u8) -> serde_json::Value {
    if MORALE_SCORES.contains(&chance) { format!("{chance}%").into() } else { chance.into() }
}

pub fn condition(node: &Node) -> Result<Condition, Problem> {
    parse_condition(text(node)?)
}

pub fn parse_condition(text: &str) -> Result<Condition, Problem> {
    choice(text, "a condition", conditions())
}

pub(super) fn strokes() -> impl Iterator<Item = (&'static str, Stroke)> + Clone {
    Stroke::ALL.into_iter().map(|stroke| (stroke.name(), stroke))
}

pub(super) fn conditions() -> impl Iterator<Item = (&'static str, Condition)> + Clone {
    Condition::ALL
        .map(|condition| (condition.name(), condition))
        .into_iter()
        .chain([("behind", Condition::Rear), ("paralyzed", Condition::Paralysed)])
        .chain([("quickened", Condition::Hasted), ("sluggish", Condition::Slowed), ("sleeping", Condition::Asleep)])
}

/// `2 in 6`, `1/3`, `33%` or `0.5`, from none to all.
pub(super) fn parse_share(text: &str) -> Option<Share> {
    let (text, number) = (text.to_lowercase(), |digits: &str| digits.trim_matches([' ', '-']).parse::<u32>().ok());
    let (part, of) = if let Some(percent) = text.strip_suffix('%') {
        (percent.trim().parse().ok()?, 100)
    } else if let Some((part, of)) = text.split_once('/').or(text.split_once("in")) {
        (number(part).filter(|_| !part.starts_with('-'))?, number(of)?)
    } else {
        let (whole, decimals) = text.split_once('.').unwrap_or((&text, ""));
        (format!("{whole}{decimals}").parse().ok()?, 10u32.checked_pow(decimals.len() as u32)?)
    };
    (part <= of && (1..=limits::SHARE).contains(&of)).then_some(Share { part, of })
}

pub fn percent(node: &Node) -> Result<i32, Problem> {
    parse_percent(text(node)?)
}

pub fn parse_percent(text: &str) -> Result<i32, Problem> {
    parse_whole(text.trim().trim_end_matches('%'), &(-limits::PERCENT..=limits::PERCENT))
}

pub fn ac(node: &Node) -> Result<i32, Problem> {
    parse_ac(text(node)?)
}

/// `5`, or as a stat block has it: `AC 5 [14]`, where the second figure is for games whose AC ascends.
pub fn parse_ac(text: &str) -> Result<i32, Problem> {
    let text = text.trim();
    let labelled = text.split_at_checked(2).filter(|(label, _)| label.eq_ignore_ascii_case("ac"));
    let figures = labelled.map_or(text, |(_, figures)| figures.trim_start_matches([' ', ':', '=']));
    let bracketed = figures.strip_suffix([']', ')']).and_then(|rest| rest.split_once(['[', '(']));
    let first = bracketed.filter(|(_, second)| second.trim().parse::<u8>().is_ok()).map(|(first, _)| first);
    parse_whole(first.unwrap_or(figures), &(-100..=100))
}

/// A warning, if an AC seems to come from a game in which higher is better.
pub fn ascending_ac(ac: i32) -> Option<Problem> {
    (ac > 10).then(|| {
        Problem::new(format!("AC {ac} is worse than no armour"))
            .help(format!("AC descends here; ascending {ac} is about {}", affray_fight::Matrix::flipped(ac)))
    })
}

/// The damage of each attack: `"1d3/1d3/1d6"`, or a list.
pub fn attacks(node: &Node) -> Result<Vec<Dice>, Problem> {
    let texts = node.items().iter().map(text).collect::<Result<Vec<_>, _>>()?;
    let attacks: Vec<_> = texts.iter().flat_map(|text| text.split('/')).take(limits::ATTACKS + 1).collect();
    if !(1..=limits::ATTACKS).contains(&attacks.len()) {
        return Err(Problem::new(format!("a combatant makes 1 to {} attacks", limits::ATTACKS)));
    }
    attacks.into_iter().map(parse_dice).collect()
}

/// The hit dice of a dragon or golem, whose Y is whatever its full hit points are.
pub(super) const BY_HIT_POINTS: &str = "0+hp";

/// Whether these hit dice are 0+Y, with Y a figure or not.
pub(super) fn is_by_hit_points(node: &Node) -> bool {
    hit_dice(node).is_ok_and(|hit_dice| hit_dice.is_none_or(|it| it.dice == 0))
}

/// `None` for [`BY_HIT_POINTS`].
pub(super) fn hit_dice(node: &Node) -> Result<Option<HitDice>, Problem> {
    let text = text(node)?;
    (!folds_to(text, BY_HIT_POINTS)).then(|| parse_hit_dice(text)).transpose()
}

pub fn parse_hit_dice(text: &str) -> Result<HitDice, Problem> {
    let plain = plain_dashes(&tidy(text)).replace(" +", "+").replace(" -", "-").replace(" /", "/").replace("/ ", "/");
    let read = || {
        let (dice, plus) = plain.split_at(plain.find(['+', '-']).unwrap_or(plain.len()));
        let plus =
            if plus.is_empty() { 0 } else { parse_whole(plus, &(-limits::PERCENT..=limits::HIT_POINTS)).ok()? };
        let (dice, per) = match dice {
            "½" | "0.5" | ".5" => ("1", "2"),
            "⅓" => ("1", "3"),
            "¼" | "0.25" | ".25" => ("1", "4"),
            "¾" | "0.75" | ".75" => ("3", "4"),
            other => other.split_once('/').unwrap_or((other, "1")),
        };
        let (dice, per) = (dice.parse().ok()?, per.parse().ok()?);
        (dice <= limits::LEVEL && (dice > 0 || plus > 0)).then_some(HitDice { dice, per, plus })
    };
    read().ok_or_else(|| {
        Problem::new(format!("cannot read {} as hit dice", quote(text)))
            .help(format!("write them as 4, 4+1, 1-1, 1/2 or 0+80, with at most {} dice", limits::LEVEL))
    })
}

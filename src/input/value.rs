//! Readers of single values. A number may be in quotes, and text that is a number need not be.

use std::fmt::Display;
use std::num::NonZeroU16;
use std::ops::RangeInclusive;

use super::words::{fold, folds_to, plain_dashes, quote, suggest, tidy};
use super::{Node, Problem, Value, limits};
use crate::dice::Dice;
use crate::percentile::{Condition, HitDice};
use crate::report::printable;

pub fn text(node: &Node) -> Result<&str, Problem> {
    node.scalar().ok_or_else(|| Problem::new("expected one value, as text or a number"))
}

pub fn name(node: &Node) -> Result<String, Problem> {
    parse_name(text(node)?)
}

pub fn parse_name(text: &str) -> Result<String, Problem> {
    let name = prose(text, limits::NAME_CHARS)?;
    if name.is_empty() { Err(Problem::new("it is empty")) } else { Ok(name) }
}

pub fn note(node: &Node) -> Result<String, Problem> {
    prose(text(node)?, limits::NOTE_CHARS)
}

fn prose(text: &str, most: usize) -> Result<String, Problem> {
    let text = tidy(text);
    if text.chars().count() > most {
        Err(Problem::new(format!("it is longer than {most} characters")))
    } else if printable(&text) != text {
        Err(Problem::new(format!("{} holds a control character", quote(&text))).help("remove it"))
    } else {
        Ok(text)
    }
}

pub fn flag(node: &Node) -> Result<bool, Problem> {
    match (&node.value, node.scalar().map(fold).as_deref()) {
        (Value::Flag(flag), _) => Ok(*flag),
        (_, Some("true" | "yes")) => Ok(true),
        (_, Some("false" | "no")) => Ok(false),
        _ => Err(Problem::new("expected true or false")),
    }
}

pub fn whole<T>(range: RangeInclusive<T>) -> impl Fn(&Node) -> Result<T, Problem>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    move |node| parse_whole(text(node)?, &range)
}

pub fn parse_whole<T>(text: &str, range: &RangeInclusive<T>) -> Result<T, Problem>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let plain = plain_dashes(text.trim());
    let (sign, digits) = plain.split_at(usize::from(plain.starts_with(['+', '-'])));
    let number = format!("{sign}{}", digits.trim_start().trim_end_matches(".0")).parse::<i128>().ok();
    number.and_then(|number| T::try_from(number).ok()).filter(|number| range.contains(number)).ok_or_else(|| {
        Problem::new(format!("{} is not a whole number from {} to {}", quote(text), range.start(), range.end()))
    })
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

pub fn parse_ac(text: &str) -> Result<i32, Problem> {
    parse_whole(text, &(-100..=100))
}

/// A warning, if an AC seems to come from a game in which higher is better.
pub fn ascending_ac(ac: i32) -> Option<Problem> {
    (ac > 10).then(|| {
        Problem::new(format!("AC {ac} is worse than no armour"))
            .help(format!("AC descends here; ascending {ac} is about {}", 19 - ac))
    })
}

pub fn seed(node: &Node) -> Result<u64, Problem> {
    whole(0..=u64::MAX)(node)
}

/// One of some named things, in any letter case or spacing.
pub fn choice<'a, T>(
    typed: &str,
    kind: &str,
    options: impl IntoIterator<Item = (&'a str, T)> + Clone,
) -> Result<T, Problem> {
    let folded = fold(typed);
    options.clone().into_iter().find(|(name, _)| folds_to(name, &folded)).map(|(_, it)| it).ok_or_else(|| {
        let names: Vec<_> = options.into_iter().map(|(name, _)| name).collect();
        Problem::new(format!("{} is not {kind}", quote(typed))).help(suggest(typed, names))
    })
}

pub fn condition(node: &Node) -> Result<Condition, Problem> {
    parse_condition(text(node)?)
}

pub fn parse_condition(text: &str) -> Result<Condition, Problem> {
    choice(text, "a condition", conditions())
}

pub(super) fn conditions() -> impl Iterator<Item = (&'static str, Condition)> + Clone {
    Condition::ALL.map(|condition| (condition.name(), condition)).into_iter().chain([("behind", Condition::Rear)])
}

pub fn dice(node: &Node) -> Result<Dice, Problem> {
    parse_dice(text(node)?)
}

pub fn parse_dice(text: &str) -> Result<Dice, Problem> {
    text.parse().map_err(|error| {
        Problem::new(format!("cannot read {} as dice: {error}", quote(text)))
            .help("write dice as d6, 2d6+1, d%, 3d10x10, 4d6kh3 or 2-8")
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

pub fn hit_dice(node: &Node) -> Result<HitDice, Problem> {
    parse_hit_dice(text(node)?)
}

pub fn parse_hit_dice(text: &str) -> Result<HitDice, Problem> {
    let plain = plain_dashes(&tidy(text)).replace(" +", "+").replace(" -", "-").replace(" /", "/").replace("/ ", "/");
    let read = || {
        let (dice, plus) = plain.split_at(plain.find(['+', '-']).unwrap_or(plain.len()));
        let plus =
            if plus.is_empty() { 0 } else { parse_whole(plus, &(-limits::PERCENT..=limits::HIT_POINTS)).ok()? };
        let (dice, per): (u16, NonZeroU16) = match dice {
            "½" | "0.5" | ".5" => "1/2",
            "⅓" => "1/3",
            "¼" | "0.25" | ".25" => "1/4",
            "¾" | "0.75" | ".75" => "3/4",
            other => other,
        }
        .split_once('/')
        .map_or_else(
            || Some((dice.parse().ok()?, NonZeroU16::MIN)),
            |(dice, per)| Some((dice.parse().ok()?, per.parse().ok()?)),
        )?;
        (dice <= limits::LEVEL && (dice > 0 || plus > 0)).then_some(HitDice { dice, per, plus })
    };
    read().ok_or_else(|| {
        Problem::new(format!("cannot read {} as hit dice", quote(text)))
            .help(format!("write them as 4, 4+1, 1-1, 1/2 or 0+80, with at most {} dice", limits::LEVEL))
    })
}

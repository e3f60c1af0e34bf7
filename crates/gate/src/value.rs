//! Readers of single values. A number may be in quotes, and text that is a number need not be.

use std::fmt::Display;
use std::ops::RangeInclusive;

use affray_dice::Dice;

use crate::text::printable;
use crate::words::{fold, folds_to, plain_dashes, quote, suggest, tidy};
use crate::{Node, Problem, Value, limits};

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

/// The same, as a reader.
pub fn one_of<'a, T>(
    kind: &str,
    options: impl IntoIterator<Item = (&'a str, T)> + Clone,
) -> impl Fn(&Node) -> Result<T, Problem> {
    move |node| choice(text(node)?, kind, options.clone())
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

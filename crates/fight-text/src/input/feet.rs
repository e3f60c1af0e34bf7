//! Readers of whatever is measured in feet: widths, distances, ranges and areas.

use std::ops::RangeInclusive;

use affray_dice::Dice;
use affray_fight::field::MAX_FEET;
use affray_fight::{Area, Field, Range, Ranges, Shape};
use affray_gate::key::Shape::{self as KeyShape, Notation, Whole};
use affray_gate::value::{choice, parse_dice, parse_whole, text};
use affray_gate::words::{fold, nearest, plain_dashes, quote};
use affray_gate::{Node, Problem};

pub(super) const FEET: KeyShape = Notation(&Whole(0, MAX_FEET as i64), |node| feet(node).map(i32::from));

/// The signs for a foot, as keyboards and phones make them.
pub(super) const FOOT_MARKS: [char; 5] = ['\'', '’', '‘', '′', '´'];
pub(super) const FOOT_WORDS: [&str; 3] = ["feet", "foot", "ft"];

/// `60` of `60'` or `60 ft.`
fn without_unit(text: &str) -> &str {
    let text = text.trim().trim_end_matches('.');
    let before = |unit: &str| {
        let (figure, end) = text.split_at_checked(text.len().checked_sub(unit.len())?)?;
        end.eq_ignore_ascii_case(unit).then_some(figure)
    };
    let figure = text.strip_suffix(FOOT_MARKS).or_else(|| FOOT_WORDS.into_iter().find_map(before));
    figure.map_or(text, |figure| figure.trim_end_matches([' ', '-']))
}

pub(super) fn feet_within(text: &str, range: RangeInclusive<u16>) -> Result<u16, Problem> {
    parse_whole(without_unit(text), &range).map_err(|_| {
        Problem::new(format!("{} is not a whole number from {} to {} feet", quote(text), range.start(), range.end()))
    })
}

pub(super) fn feet(node: &Node) -> Result<u16, Problem> {
    parse_feet(text(node)?)
}

pub fn parse_feet(text: &str) -> Result<u16, Problem> {
    feet_within(text, 0..=MAX_FEET)
}

/// A field's name, or its width.
pub fn parse_field(text: &str) -> Result<Field, Problem> {
    let names = Field::NAMED.map(|(name, _)| name);
    let help = format!("give a width in feet, or one of: {}", names.join(", "));
    if text.contains(|c: char| c.is_ascii_digit()) {
        return feet_within(text, 1..=MAX_FEET).map(Field::Walled).map_err(|problem| problem.help(help));
    }
    choice(text, "a field", Field::NAMED).map_err(|it| if nearest(text, names).is_some() { it } else { it.help(help) })
}

/// The feet between the sides, as a number or dice.
pub fn parse_distance(text: &str) -> Result<Dice, Problem> {
    let help = "give feet, as 60 or 2d6x10";
    let problem = |why: &str| Problem::new(format!("{} {why}", quote(text))).help(help);
    let dice = parse_dice(without_unit(text)).map_err(|_| problem("is not a distance"))?;
    let verb = if dice.count() == 0 { "is" } else { "can be" };
    match dice.bounds() {
        (..0, _) => Err(problem(&format!("{verb} less than 0 feet"))),
        (_, most) if most > MAX_FEET.into() => Err(problem(&format!("{verb} more than {MAX_FEET} feet"))),
        _ => Ok(dice),
    }
}

/// A weapon's: `[60, 120, 240]` or `"60/120/240"`.
pub(super) fn ranges(node: &Node) -> Result<Ranges, Problem> {
    let texts = node.items().iter().map(text).collect::<Result<Vec<_>, _>>()?;
    let bands = texts.iter().flat_map(|text| text.split(['/', ','])).map(parse_feet).collect::<Result<Vec<_>, _>>()?;
    let rising = bands.try_into().ok().map(Ranges).filter(|it| it.0.is_sorted() && it.longest() > 0);
    rising.ok_or_else(|| {
        Problem::new("expected three figures, from the nearest to the farthest")
            .help("give the feet up to which it is point blank, short and long, as in \"60/120/240\"")
    })
}

/// What a power's `range` says for one that needs melee reach.
pub(super) const TOUCH: &str = "touch";

/// A power's. `any` takes away one that is inherited.
pub(super) fn range(node: &Node) -> Result<Option<Range>, Problem> {
    match fold(text(node)?).as_str() {
        TOUCH => Ok(Some(Range::Touch)),
        "any" => Ok(None),
        _ => feet(node).map(|feet| Some(Range::Feet(feet))).map_err(|it| it.help("give feet, `touch` or `any`")),
    }
}

/// `radius 20`, `20' radius` or `a line of 60 feet`. `none` takes away one that is inherited.
pub(super) fn area(node: &Node) -> Result<Option<Area>, Problem> {
    let written = text(node)?;
    if fold(written) == "none" {
        return Ok(None);
    }
    let plain = plain_dashes(&written.to_lowercase());
    let is_idle = |word: &str| FOOT_WORDS.contains(&word) || ["", "a", "in", "of", "long"].contains(&word);
    let words = Vec::from_iter(plain.split(|c: char| !c.is_alphabetic()).filter(|word| !is_idle(word)));
    let figures = plain.split(|c: char| c.is_alphabetic() || c.is_whitespace() || FOOT_MARKS.contains(&c));
    let figures =
        Vec::from_iter(figures.map(|it| it.trim_end_matches(['-', '.', ',', ':'])).filter(|it| !it.is_empty()));
    let ([shape], [figure]) = (&words[..], &figures[..]) else {
        let problem = Problem::new(format!("cannot read {} as an area", quote(written)));
        return Err(problem.help("give a shape and its feet: radius 20, line 60, cone 80, cloud 50 or across 10"));
    };
    let shape = choice(shape, "the shape of an area", Shape::ALL.map(|shape| (shape.name(), shape)))?;
    Ok(Some(Area { shape, feet: feet_within(figure, 1..=MAX_FEET)? }))
}

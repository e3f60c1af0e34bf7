//! Hit dice and hit points, as lists print them.

use std::num::NonZeroU16;

use affray_fight::HitDice;
use affray_fight_text::limits;
use affray_gate::words::quote;
use winnow::ascii::{Caseless, dec_uint, digit1, space0};
use winnow::combinator::{alt, not, opt, preceded, separated, terminated};
use winnow::token::one_of;
use winnow::{Parser, Result as Parsed};

use crate::text::{pattern, split_brackets};
use crate::{attacks, dates};

/// The widest range of hit dice that is split into monsters. The game master must choose from a wider one.
const MOST_VARIANTS: usize = 20;

#[derive(Debug, Default)]
pub(crate) struct Written {
    /// The hit dice of one monster, or of each monster of a range.
    pub choices: Vec<HitDice>,
    /// As in `6+3 (30hp)`.
    pub hp: Option<String>,
    /// As in `12 (+10)`.
    pub attack_bonus: Option<i32>,
    /// Stars count special abilities.
    pub has_stars: bool,
    /// Whatever else is in its brackets.
    pub asides: Vec<String>,
    /// What was assumed, or how it was recovered from a date.
    pub remark: Option<String>,
}

pub(crate) fn read(text: &str, from_sheet: bool) -> Result<Written, String> {
    if let Some(date) = dates::read(text).filter(|_| from_sheet) {
        let (low, high) = (date.low, date.high);
        if low != high {
            let guesses = format!(", which may have been {low}/{high} or {high}-{low}");
            return Err(dates::lost("hit dice (HD)", text, &guesses));
        }
        let typed = format!("{low}-{low}");
        return Ok(Written { remark: Some(dates::recovered("HD", text, &typed)), ..read(&typed, false)? });
    }
    let (outside, insides) = split_brackets(&pattern!(r"[*†]|,? see below").replace_all(text, ""));
    let settled = settled(outside.trim());
    let remark = settled.as_ref().map(|it| format!("its hit dice, {}, were taken to be {it}", quote(text)));
    let choices =
        choices.parse(settled.as_deref().unwrap_or(outside.trim())).ok().filter(|all| all.iter().all(is_possible));
    let choices = choices.ok_or_else(|| format!("cannot read {} as hit dice (HD)", quote(text)))?;
    if choices.len() > MOST_VARIANTS {
        return Err(format!("HD {} gives a wide range of hit dice: choose one", quote(text)));
    }
    let mut written = Written { choices, remark, has_stars: text.contains('*'), ..Written::default() };
    for inside in insides {
        match pattern!(r"^(?:hp:? *)?(\d[\d,/ ]*?) *(?:hp|hit points?)?(?: each)?$").captures(&inside) {
            Some(found) => written.hp = Some(found[1].to_owned()),
            None if let Some(found) = pattern!(r"^(\d\d?) ?hp (?:per|each) (?:hd|head)$").captures(&inside) => {
                let each: u32 = found[1].parse().unwrap_or_default();
                let all = written.choices.iter().map(|it| (each * u32::from(it.dice)).to_string());
                written.hp = Some(all.collect::<Vec<_>>().join("/"));
            }
            None if pattern!(r"^\+\d\d?$").is_match(&inside) => written.attack_bonus = inside.parse().ok(),
            // Hit points that are to be rolled.
            None if pattern!(r"^(?:\d*d|\d+-)\d+(?:[-+]\d+)? *(?:hp|hit points)?$").is_match(&inside) => {}
            None if pattern!(r"^(?:cr|cl|xp) ?\d").is_match(&inside) => {}
            None => written.asides.push(format!("HD: {inside}")),
        }
    }
    Ok(written)
}

/// One figure for `8 + 1d4`, whose extra points are given their mean, and for `3d6`, `11+`, `1+1/2` and `1d8 / 2`.
fn settled(text: &str) -> Option<String> {
    if let Some(found) = pattern!(r"^([2-9]|\d\d)d(?:[4679]|1[02])((?: ?[-+] ?\d+)?)$").captures(text) {
        return Some(format!("{}{}", &found[1], &found[2]));
    }
    if let Some(found) = pattern!(r"^(\d+) or more$").captures(text) {
        return Some(found[1].to_owned());
    }
    if let Some(found) = pattern!(r"^1d8 ?/ ?([248])$").captures(text) {
        return Some(format!("1/{}", &found[1]));
    }
    if let Some(found) = pattern!(r"^(\d+) ?\+ ?(?:1/2|½)$").captures(text) {
        return Some(format!("{}½", &found[1]));
    }
    let found = pattern!(r"^(\d+) ?\+ ?(\d*d\d+(?:\+\d+)?|\d+-\d+)?(?: ?hp| hit points)?$").captures(text)?;
    let Some(extra) = found.get(2) else { return Some(found[1].to_owned()) };
    let (least, most) = attacks::amount.parse(extra.as_str()).ok()?.bounds();
    Some(format!("{}+{}", &found[1], least.midpoint(most.saturating_add(1))))
}

fn is_possible(it: &HitDice) -> bool {
    it.dice <= limits::LEVEL && (it.dice > 0 || it.plus > 0)
}

fn of(dice: u16, per: u16, plus: i32) -> HitDice {
    HitDice { dice, per: NonZeroU16::new(per).unwrap_or(NonZeroU16::MIN), plus }
}

fn choices(input: &mut &str) -> Parsed<Vec<HitDice>> {
    // `2-1` is two dice less one, but `5-12` is a range.
    let range = (dec_uint, space0, alt(("-", "to")), space0, dec_uint, not((space0, points)));
    let range = range.verify_map(|(low, _, _, _, high, ()): (u16, _, _, _, u16, _)| {
        (low < high).then(|| (low..=high).take(MOST_VARIANTS + 1).map(|dice| of(dice, 1, 0)).collect())
    });
    let between = (space0, alt(((',', space0, opt("or")).void(), "or".void(), '/'.void())), space0);
    // `2/3/4` has no fraction in it.
    let whole = separated(3.., dec_uint.map(|dice| of(dice, 1, 0)), '/');
    let whole = terminated(whole, not(one_of(['+', '-'])));
    terminated(alt((range, whole, separated(1.., one, between))), opt((space0, Caseless("hd")))).parse_next(input)
}

fn points(input: &mut &str) -> Parsed<()> {
    (alt((Caseless("hp"), Caseless("hit point"), Caseless("hitpoint"))), opt(one_of(['s', 'S'])))
        .void()
        .parse_next(input)
}

fn one(input: &mut &str) -> Parsed<HitDice> {
    // Less than a die is given by its most hit points, out of a die's eight.
    let small = (alt(((opt('1'), 'd').void(), "1-".void())), dec_uint, opt((space0, points)));
    let small = small.with_taken().verify_map(|((_, most, unit), text): (((), u16, _), &str)| match most {
        _ if unit.is_none() && !text.contains('d') => None,
        2 => Some(of(1, 4, 0)),
        3 => Some(of(1, 3, 0)),
        4 => Some(of(1, 2, 0)),
        6 => Some(of(3, 4, 0)),
        7 => Some(of(1, 1, -1)),
        _ => None,
    });
    let fixed = terminated(dec_uint::<_, u16, _>, (space0, points)).map(|points| of(0, 1, points.into()));
    let plus =
        (space0, one_of(['+', '-']), space0, dec_uint::<_, u16, _>, not(one_of(['d', '-'])), opt((space0, points)));
    let plus = opt(plus)
        .map(|plus| plus.map_or(0, |(_, sign, _, by, ..)| if sign == '-' { -i32::from(by) } else { by.into() }));
    alt((small, fixed, (dice, opt(Caseless("d8")), plus).map(|((dice, per), _, plus)| of(dice, per, plus))))
        .parse_next(input)
}

/// Hit dice as a fraction: `4`, `1/2`, `½`, `0.5` or `1½`.
fn dice(input: &mut &str) -> Parsed<(u16, u16)> {
    let decimal = || {
        preceded(one_of(['.', ',']), digit1).verify_map(|digits: &str| match digits {
            "0" => Some((0, 1)),
            "5" => Some((1, 2)),
            "25" => Some((1, 4)),
            "75" => Some((3, 4)),
            _ => None,
        })
    };
    // `3/7` is three dice or seven.
    let stroke = || {
        (dec_uint, space0, '/', space0, dec_uint, not('/')).verify_map(
            |(part, _, _, _, of, ()): (u16, _, _, _, u16, _)| {
                (part == 1 && of > 1 || (part, of) == (3, 4)).then_some((part, of))
            },
        )
    };
    let fraction = || alt(('½'.value((1, 2)), '⅓'.value((1, 3)), '¼'.value((1, 4)), '¾'.value((3, 4)), stroke()));
    let mixed = (dec_uint::<_, u16, _>, opt(alt((preceded(space0, fraction()), decimal()))));
    let mixed = mixed.verify_map(|(whole, part)| {
        let (part, of): (u16, u16) = part.unwrap_or((0, 1));
        Some((whole.checked_mul(of)?.checked_add(part)?, of))
    });
    alt((fraction(), decimal(), mixed)).parse_next(input)
}

/// A group's hit points: one figure for all, one for each, or none if they are to be rolled.
pub(crate) fn hit_points(text: &str, from_sheet: bool) -> Result<Vec<u32>, String> {
    if from_sheet && dates::read(text).is_some() && text.parse::<u32>().is_err() {
        return Err(dates::lost("hit points", text, ""));
    }
    if pattern!(r"^\d*d\d+(?: ?[-+] ?\d+)?$").is_match(text) {
        return Ok(Vec::new());
    }
    let whole = pattern!(r"^(\d),(\d00)$").replace(text, "$1$2");
    // `7 (x3)` is three with 7.
    let each = pattern!(r"(\d+) ?\(x ?(\d\d?)\)")
        .replace_all(&whole, |it: &regex_lite::Captures<'_>| vec![&it[1]; it[2].parse().unwrap_or(1)].join(","));
    let listed = pattern!(r"(?:[.,]0+$|\s*\((?:\d*d|[a-z])[^)]*\)|\s*(?:hp|each|ea\.?|apiece))")
        .replace_all(&each, "")
        .replace(" and ", ",");
    let figures = listed.split([',', ';', ' ', '/']).filter(|it| !it.is_empty()).map(str::parse);
    figures
        .collect::<Result<_, _>>()
        .map_err(|_| format!("cannot read {} as hit points (hp): give a figure, or one for each", quote(text)))
}

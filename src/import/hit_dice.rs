//! Hit dice and hit points, as lists print them.

use super::dates;
use super::text::pattern;
use crate::input::fight::value;
use crate::input::gate::words::quote;
use crate::percentile::HitDice;

/// The hit dice, and the hit points that `6+3* (30hp)` gives with them.
pub(super) fn read(
    text: &str,
    from_sheet: bool,
    remarks: &mut Vec<String>,
) -> Result<(HitDice, Option<String>), String> {
    if let Some(date) = dates::read(text).filter(|_| from_sheet) {
        let (low, high) = (date.low, date.high);
        if low != high {
            return Err(dates::lost(
                "hit dice (HD)",
                text,
                &format!(", which may have been {low}/{high} or {high}-{low}"),
            ));
        }
        remarks.push(dates::recovered("HD", text, &format!("{low}-{low}")));
        return read(&format!("{low}-{low}"), false, remarks);
    }
    // Stars count special abilities, and `(+8)` is an attack bonus.
    let bare = pattern!(r"\*| \(\+\d+\)").replace_all(text, "");
    let (dice, hp) =
        match pattern!(r"^(.*?)\s*\(\s*(?:hp:? *)?([\d, ]+?) *(?:hp|hit points)?(?: each)?\s*\)$").captures(&bare) {
            Some(found) => (found[1].to_owned(), Some(found[2].to_owned())),
            None => (bare.trim().to_owned(), None),
        };
    let compact = dice.to_lowercase().replace(' ', "").replace("hitpoints", "hp").replace(".0", "");
    let choose = || format!("HD {} gives a range of hit dice: choose one", quote(text));
    let spelt = match compact.as_str() {
        "1-4hp" | "1d4hp" | "1d4" | "d4" | "0,5" => "1/2".to_owned(),
        "1-2hp" | "1d2hp" | "1d2" | "0,25" => "1/4".to_owned(),
        "1-7hp" => "1-1".to_owned(),
        "1-6hp" | "1d6hp" | "1d6" => "3/4".to_owned(),
        _ if pattern!(r"^\d+hps?$").is_match(&compact) => format!("0+{}", compact.trim_end_matches(['h', 'p', 's'])),
        _ if pattern!(r"^\d+d8(?:[-+]\d+)?$").is_match(&compact) => {
            return parse(&compact.replace("d8", ""), text).map(|it| (it, hp));
        }
        _ if pattern!(r"^\d+(?:\+\d+)?(?:to|or|,)\d").is_match(&compact) => return Err(choose()),
        _ => dice,
    };
    match parse(&spelt, text)? {
        // `2-1` is two dice less one, but `5-12` is a range, and so is `3/7`.
        HitDice { dice, per, plus } if per.get() == 1 && -plus > i32::from(dice) => Err(choose()),
        HitDice { dice, per, .. } if per.get() > 1 && dice > 1 && (dice, per.get()) != (3, 4) => Err(choose()),
        hit_dice => Ok((hit_dice, hp)),
    }
}

fn parse(spelt: &str, written: &str) -> Result<HitDice, String> {
    value::parse_hit_dice(spelt).map_err(|_| format!("cannot read {} as hit dice (HD)", quote(written)))
}

/// One figure for all, one for each, or none if they are to be rolled.
pub(super) fn hit_points(text: &str, from_sheet: bool) -> Result<Vec<u32>, String> {
    if from_sheet && dates::read(text).is_some() && text.parse::<u32>().is_err() {
        return Err(dates::lost("hit points", text, ""));
    }
    if pattern!(r"^\d*d\d+(?: ?[-+] ?\d+)?$").is_match(text) {
        return Ok(Vec::new());
    }
    let listed = pattern!(r"(?:[.,]0+$|\s*\(\d*d[^)]*\)|\s*(?:hp|each|ea\.?|apiece))")
        .replace_all(text, "")
        .replace(" and ", ",");
    let figures = listed.split([',', ';', ' ']).filter(|it| !it.is_empty()).map(str::parse);
    figures
        .collect::<Result<_, _>>()
        .map_err(|_| format!("cannot read {} as hit points (hp): give a figure, or one for each", quote(text)))
}

//! What stands between two labels: the first one's value, and perhaps figures that have no label.

use crate::attacks::{is_natural, is_weapon};
use crate::class;
use crate::row::{Field, Row};
use crate::text::{depths, is_blank, pattern, plain, split};
use crate::vocabulary::{VOCABULARY, words};

pub fn put(row: &mut Row, field: Field, label: &str, value: &str) {
    let ends_its_line = value.ends_with('\n') && !value.trim_end().ends_with([';', ',']);
    // A printer may break a line inside `1-8/1-8`.
    let value = plain(&value.replace("-\n", "-").replace("–\n", "-").replace("/\n", "/"));
    let value = value.trim_start_matches([' ', '*', '.']).trim_end_matches([' ', ';', ',', '.', '|']);
    let has_its_line = label.ends_with(':') && (ends_its_line || !value.contains(';'));
    match field {
        Field::Unknown if is_blank(value) => {}
        Field::Unknown => row.put(Field::Unknown, &format!("{label} {value}")),
        // In `AC 6 1d4/1d4 F2` the damage has no label, and the save follows it.
        Field::Ac
            if let Some(found) =
                pattern!(r"^(-?\d+(?: ?\[\d+\])?) +(?:(\d*d\d[^;]*?)(?: +(?-i:([A-Z]{1,2}\d+)))?|([a-z][^;]*?) +(?-i:([A-Z]{1,2}\d+)))$")
                    .captures(value) =>
        {
            let parts = [Field::Ac, Field::Damage, Field::Save, Field::Special, Field::Save].into_iter().zip(found.iter().skip(1));
            parts.for_each(|(field, text)| row.put(field, text.map_or("", |it| it.as_str())));
        }
        // Boxes to tick off follow each figure.
        Field::HitPoints if value.contains(['☐', '□', '❏']) => {
            let figures = pattern!(r"(\d+) ?[☐□❏]").captures_iter(value).map(|it| it[1].to_owned());
            row.put(field, &figures.collect::<Vec<_>>().join(", "));
        }
        Field::Gear | Field::Spells => row.put(field, value),
        Field::Other | Field::Move | Field::Save | Field::Morale | Field::Kind | Field::Thac0 | Field::AttackBonus
            if has_its_line =>
        {
            row.put(field, value)
        }
        _ => {
            let breaks = depths(value).filter(|&(_, c, depth)| depth == 0 && matches!(c, ',' | ';' | '|'));
            let end = { breaks }.find(|&(place, c, _)| ends_before(field, c, value[place + 1..].trim_start()));
            let (value, rest) = value.split_at(end.map_or(value.len(), |it| it.0));
            row.put(field, value.trim_end());
            put_strays(row, rest);
        }
    }
}

/// Whether what follows a comma or a semicolon is no more of this field.
fn ends_before(field: Field, mark: char, rest: &str) -> bool {
    let next = rest.split([',', ';', '|']).next().unwrap_or(rest);
    if class::read(next).is_some() && field != Field::Save
        || reversed(next).is_some_and(|it| it.0 != field || it.0 == Field::HitDice)
    {
        return true;
    }
    let is_more_figures =
        mark == ',' && pattern!(r"^(?:(?:or|and) )?-?\d[-+\d*]*(?: ?\(|\s*$| or| and| each| hp)").is_match(next);
    let is_labelled = pattern!(r"^(?-i:[A-Z])[a-z]{0,11}[.:]? [-+]?\d+(?:/\d+)?$").is_match(next);
    match field {
        // In `2, Head 7` the second figure is another armour class.
        Field::Ac
            if pattern!(r"^(?:head|body|front|rear|back|flank|belly|under|shell|tail|eye|tentacle)").is_match(next) =>
        {
            false
        }
        Field::Special => false,
        Field::Attacks | Field::Damage => {
            mark == '|' || is_labelled || mark == ';' && !pattern!(r"^or\b|\d").is_match(next)
        }
        Field::Move if pattern!(r"^fl(?:y|ying)? \d").is_match(next) => false,
        Field::Other | Field::Move => {
            mark != ',' || is_attack(next) || is_new_matter(next) || !next.contains(char::is_numeric)
        }
        Field::Save => mark != ',' || !pattern!(r"^[wpbs] ?\d").is_match(next),
        _ => !is_more_figures,
    }
}

/// After `MV 12`, `fly 24` is more movement, and `regenerates 3` is not.
fn is_new_matter(text: &str) -> bool {
    pattern!(r"^[a-z]{4}").is_match(text)
        && !pattern!(r"^(?:fly|swim|climb|burrow|glid|jump|leap|web|lair|wild|plus)").is_match(text)
}

/// `3 HD`, `12 hp` or `2 attacks`.
fn reversed(text: &str) -> Option<(Field, &str)> {
    let found = pattern!(r"^(\d+(?:[-+/]\d+)?) ?(hd|hp|attacks)$").captures(text)?;
    Some((Field::called(&found[2])?, found.get(1)?.as_str()))
}

/// A block that labels no attack may still have `2 claws 1d4` among the parts that were kept as abilities.
pub fn find_attacks(row: &mut Row) {
    if row.get(Field::Attacks).or(row.get(Field::Damage)).is_none() {
        let attacks = row.take(Field::Special, |text| {
            let found = pattern!(r"^(?:\d+ )?([a-z ]+?)(?: \(?|\()\d*[-d]\d").captures(text);
            found.is_some_and(|it| is_natural(&it[1]) || is_weapon(&it[1]))
        });
        row.put(Field::Attacks, &attacks.join(", "));
    }
}

/// A generator may head a character with only his class and level, and list his gear with no label.
pub fn find_class(row: &mut Row) {
    let name = row.label();
    if row.get(Field::HitDice).or(row.get(Field::Key("class"))).is_none()
        && (class::is_one(&name) || class::nearest(&name).is_some())
    {
        row.put(Field::Key("class"), &name);
    }
    if row.is_a_character() {
        let is_worn = |word: &String| word == "shield" || VOCABULARY.armour.values().any(|it| it.fits(word));
        let gear = row.take(Field::Special, |text| is_weapon(text) || words(text).iter().any(is_worn));
        row.put(Field::Gear, &gear.join(", "));
    } else if let (None, Some(hp)) = (row.get(Field::HitDice), row.get(Field::HitPoints).map(str::to_owned))
        && let Some(found) = pattern!(r"^(\d+d\d+(?:[-+]\d+)?) ?\((\d+)\)$").captures(&hp)
    {
        // Dolmenwood has `HP 3d8 (13)`.
        row.set(Field::HitDice, &found[1]);
        row.set(Field::HitPoints, &found[2]);
    }
}

fn is_attack(text: &str) -> bool {
    pattern!(r"^\[?\d+ ?x ?[a-z ]+\(|^\[?[a-z]+\((?:\d*d\d|\d\))").is_match(text)
}

/// Parts with no label. Each is told by its shape, or is kept as a special ability.
pub fn put_strays(row: &mut Row, text: &str) {
    let (text, mut attacks) = (plain(text), Vec::new());
    let is_a_list = |clause: &str| pattern!(r"^immun").is_match(clause);
    for part in
        split(&text, &[";", "|"]).into_iter().flat_map(|it| if is_a_list(it) { vec![it] } else { split(it, &[","]) })
    {
        match reversed(part) {
            Some((field, figure)) => row.put(field, figure),
            None if class::read(part).is_some() => row.put(Field::Key("class"), part),
            // Where a plus joins attacks, a stroke parts ways of fighting.
            None if is_attack(part) && pattern!(r"\)\+|wpn").is_match(part) => {
                attacks.push(split(part, &["/"]).join(" or "))
            }
            None if is_attack(part) => attacks.push(part.to_owned()),
            None => row.put(Field::Special, part),
        }
    }
    row.put(Field::Attacks, &attacks.join(", "));
}

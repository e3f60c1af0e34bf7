//! Attacks and their damage: `#AT 3; D 1-3/1-3/1-6`, or `2 claws (1d3), bite (1d6)`.

use super::text::{pattern, split};
use crate::dice::Dice;
use crate::input::words::quote;
use crate::input::{armoury, limits, value};

const WEAPONS: &str = "weapon sword axe spear mace club dagger knife bow crossbow sling hammer flail halberd pike polearm lance \
    staff scimitar javelin trident whip morningstar cutlass rapier sabre saber glaive pick maul cudgel mattock dart";

#[derive(Debug, Default)]
pub(super) struct Attacks {
    /// Empty if he makes none.
    pub damage: Vec<Dice>,
    /// The attacks that name a weapon, and whether the others do too.
    pub weapons: Vec<String>,
    pub all_weapons: bool,
    /// Alternatives and effects, which the engine does not roll.
    pub notes: Vec<String>,
}

/// `2 x talon (1d6 + poison)`.
#[derive(Debug)]
struct Piece {
    count: Option<usize>,
    name: String,
    dice: Option<Dice>,
}

pub(super) fn read(attacks: Option<&str>, damage: Option<&str>) -> Result<Attacks, String> {
    let mut notes = Vec::new();
    let number = attacks.map(|text| text.trim_end_matches(".0")).and_then(|text| text.parse::<usize>().ok());
    if number == Some(0) {
        return Ok(Attacks {
            notes: damage
                .filter(|&it| it != "0")
                .map(|it| format!("damage {it}, with no ordinary attack"))
                .into_iter()
                .collect(),
            ..Attacks::default()
        });
    }
    let named = match attacks.filter(|_| number.is_none()) {
        Some(text) if pattern!(r"^\d+ ?(?:-|/|to|or) ?\d+$").is_match(text) => {
            return Err(format!("#AT {} is not one number of attacks: choose one", quote(text)));
        }
        Some(text) => pieces(text, false, &mut notes)?,
        None => Vec::new(),
    };
    let mut listed = damage.map_or(Ok(Vec::new()), |text| pieces(text, true, &mut notes))?;
    let armed = |piece: &Piece| is_weapon(&piece.name);
    let weapons: Vec<_> = named.iter().chain(&listed).filter(|it| armed(it)).map(|it| it.name.clone()).collect();
    let all_weapons = !weapons.is_empty()
        && named.iter().chain(&listed).all(|it| {
            armed(it) || it.name.is_empty() || it.dice.is_none() && !listed.iter().any(|it| it.dice.is_some())
        });

    let counts: Vec<_> =
        number.map_or_else(|| named.iter().map(|it| it.count.unwrap_or(1)).collect(), |number| vec![number]);
    let written = || quote(damage.or(attacks).unwrap_or(""));
    let pieces = if named.iter().any(|it| it.dice.is_some()) || listed.is_empty() {
        named
    } else {
        share_out(&counts, &mut listed).ok_or_else(|| {
            format!(
                "it has {} attacks, but its damage {} lists {}: say what each does",
                counts.iter().sum::<usize>(),
                written(),
                listed.len()
            )
        })?;
        listed
    };
    let mut all = Vec::new();
    for Piece { count, name, dice } in pieces {
        let from_armoury = || {
            armoury::weapon(armoury::built_in(), &name).ok().and_then(|(it, _)| it.melee.clone().or(it.missile.clone()))
        };
        match dice.or_else(from_armoury) {
            Some(dice) => all.extend(std::iter::repeat_n(dice, count.unwrap_or(1).min(limits::ATTACKS + 1))),
            None => notes.push(name),
        }
    }
    match (all.len(), damage.is_some() || number.is_none() && attacks.is_some()) {
        (0, true) => Err(format!("its damage, {}, is not dice: give it some, or 0", written())),
        (0, false) => Err("it has no damage".into()),
        (count, _) if count > limits::ATTACKS => Err(format!("it has more than {} attacks", limits::ATTACKS)),
        _ => Ok(Attacks { damage: all, weapons, all_weapons, notes }),
    }
}

/// Gives the listed damage its counts: one figure for all attacks, one for each, or one for each kind.
fn share_out(counts: &[usize], listed: &mut [Piece]) -> Option<()> {
    let total = counts.iter().fold(0usize, |sum, count| sum.saturating_add(*count));
    match listed {
        _ if counts.is_empty()
            || listed.iter().fold(0usize, |sum, it| sum.saturating_add(it.count.unwrap_or(1))) == total => {}
        [only] if only.count.is_none() => only.count = Some(total),
        _ if listed.len() == counts.len() => {
            listed.iter_mut().zip(counts).for_each(|(piece, &count)| piece.count = Some(count))
        }
        _ => return None,
    }
    Some(())
}

/// The first of any alternatives. The others become notes.
fn pieces(text: &str, is_damage: bool, notes: &mut Vec<String>) -> Result<Vec<Piece>, String> {
    let mut choices = split(text, &[" or "]).into_iter();
    let first = choices.next().unwrap_or("");
    let others: Vec<_> = choices.collect();
    let by_weapon = others.iter().any(|other| pattern!(r"^(?:by |as )?weapon(?: type)?$").is_match(other));
    notes.extend(others.iter().filter(|_| !by_weapon).map(|other| format!("or {other}")));
    let first = first.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(first);
    let mut pieces = split(first, &["/", ",", ";", " and ", " & "])
        .into_iter()
        .map(|it| piece(it, is_damage, notes))
        .collect::<Result<Vec<_>, _>>()?;
    if let ([only], true) = (&mut pieces[..], by_weapon) {
        only.name = format!("{} by weapon", only.name).trim().to_owned();
    }
    Ok(pieces)
}

fn piece(text: &str, is_damage: bool, notes: &mut Vec<String>) -> Result<Piece, String> {
    let number = |digits: &str| digits.parse().unwrap_or(usize::MAX);
    let (mut count, mut rest) = (None, text.to_owned());
    let leading = if is_damage {
        pattern!(r"^(\d+) ?x ?(\S.*)$")
    } else {
        pattern!(r"^(\d+)(?: ?x ?| )([^-+\d ].*|\d*d\d.*|\d+-\d.*)$")
    };
    if let Some(found) = leading.captures(text) {
        (count, rest) = (Some(number(&found[1])), found[2].to_owned());
    } else if let Some(found) = pattern!(r"^(.*?)(?: ?\(x ?(\d+)\)| x ?(\d)\b)(.*)$").captures(text) {
        (count, rest) =
            (found.get(2).or(found.get(3)).map(|it| number(it.as_str())), format!("{}{}", &found[1], &found[4]));
    }
    let dice =
        pattern!(r"\b(?:\d*d(?:\d+|%)(?: ?[-+] ?\d*d\d+)*(?:x\d\d+)?(?: ?[-+] ?\d+\b)?|\d+ ?- ?\d+(?: ?\+ ?\d+\b)?)")
            .find(&rest);
    let flat = || if is_damage { pattern!(r"^\d+\b(?:\.0+)?") } else { pattern!(r"\(\d+\b") }.find(&rest);
    let Some(found) = dice.or_else(flat) else { return Ok(Piece { count, name: rest, dice: None }) };

    let tidy = |text: &str| text.trim_matches([' ', '(', ')', '+', ':', ',']).to_owned();
    let (before, after) = (tidy(&rest[..found.start()]), tidy(&rest[found.end()..]));
    if after.starts_with(|c: char| c.is_ascii_digit() || "-./".contains(c)) || pattern!(r"^x\d").is_match(&after) {
        return Err(format!(
            "cannot tell what damage {} does: write it as dice, with a / between attacks",
            quote(text)
        ));
    }
    let names_it = is_weapon(&after) || before.is_empty() && rest[found.end()..].trim_start().starts_with('(');
    if !names_it && !pattern!(r"^(?:each|ea\.?|hp|points?|damage)?$").is_match(&after) {
        notes.push(if before.is_empty() { after.clone() } else { format!("{before}: {after}") });
    }
    let name = if names_it { format!("{before} {after}").trim().to_owned() } else { before };
    let dice = ranged(found.as_str().trim_start_matches('(').trim_end_matches(".0"))
        .ok_or_else(|| format!("cannot read {} as damage", quote(text)))?;
    Ok(Piece { count, name, dice: Some(dice) })
}

/// Dice, or a range that may have a bonus after it: `1-8+1`.
fn ranged(text: &str) -> Option<Dice> {
    match text.split_once('+').filter(|_| !text.contains(['d', 'D'])) {
        Some((range, bonus)) => value::parse_dice(&format!("{}+{bonus}", value::parse_dice(range).ok()?)).ok(),
        None => value::parse_dice(text).ok(),
    }
}

fn is_weapon(name: &str) -> bool {
    let name = name.to_lowercase().replace("pole arm", "polearm").replace("morning star", "morningstar");
    let mut words = name
        .split(|c: char| !c.is_alphabetic())
        .map(|word| word.strip_suffix('s').filter(|it| !it.ends_with('s')).unwrap_or(word));
    // `longsword` and `battleaxe` count, but a `tail spike` is no pike, nor a `tail club` a club.
    let is_one = |word: &str| {
        WEAPONS
            .split(' ')
            .any(|it| word == it || ["sword", "axe", "bow", "hammer", "staff"].contains(&it) && word.ends_with(it))
    };
    !name.contains("tail") && words.any(is_one)
}

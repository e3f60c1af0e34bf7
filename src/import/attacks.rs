//! Attacks and their damage: `#AT 3; D 1-3/1-3/1-6`, or `2 claws (1d3), bite (1d6)`.

use regex_lite::{Captures, Match};

use super::text::{pattern, spelt_number, split};
use crate::dice::Dice;
use crate::input::fight::armoury;
use crate::input::gate::words::quote;
use crate::input::{limits, value};

const WEAPONS: &str = "weapon sword axe spear mace club dagger knife bow crossbow sling hammer flail halberd pike polearm lance \
    staff scimitar javelin trident whip morningstar cutlass rapier sabre saber glaive pick maul cudgel mattock dart";

#[derive(Debug, Default)]
pub(super) struct Attacks {
    /// Empty if the monster makes none.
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
    let (number, named, damage) = parted(attacks, damage)?;
    if number == Some(0) {
        let note = damage.filter(|&it| it != "0").map(|it| format!("damage {it}, with no ordinary attack"));
        return Ok(Attacks { notes: note.into_iter().collect(), ..Attacks::default() });
    }
    let written = damage.or(named).map(quote);
    let mut notes = Vec::new();
    let mut named = named.map_or(Ok(Vec::new()), |text| pieces(text, false, &mut notes))?;
    let mut listed = damage.map_or(Ok(Vec::new()), |text| pieces(text, true, &mut notes))?;
    check_named(number, &mut named)?;

    let has_listed_dice = listed.iter().any(|it| it.dice.is_some());
    let is_effect = |piece: &Piece| piece.name.is_empty() || piece.dice.is_none() && !has_listed_dice;
    let (armed, others): (Vec<_>, Vec<_>) = named.iter().chain(&listed).partition(|it| is_weapon(&it.name));
    let all_weapons = !armed.is_empty() && others.into_iter().all(is_effect);
    let weapons = armed.into_iter().map(|it| it.name.clone()).collect();

    let names_the_weapon = !has_listed_dice && named.iter().any(|it| from_armoury(&it.name).is_some());
    let pieces = if named.iter().any(|it| it.dice.is_some()) || listed.is_empty() || names_the_weapon {
        named
    } else {
        let total = if named.is_empty() { number } else { Some(total(&named)) };
        if let Some(total) = total.filter(|&total| !share_out(total, &named, &mut listed)) {
            let (written, kinds) = (written.unwrap_or_default(), listed.len());
            return Err(format!("it has {total} attacks, but its damage {written} lists {kinds}: say what each does"));
        }
        listed
    };
    let damage = dice_of(pieces, &mut notes);
    match (damage.len(), written) {
        (0, Some(written)) => Err(format!("its damage, {written}, is not dice: give it some, or 0")),
        (0, None) => Err("it has no damage".into()),
        (count, _) if count > limits::ATTACKS => Err(format!("it has more than {} attacks", limits::ATTACKS)),
        _ => Ok(Attacks { damage, weapons, all_weapons, notes }),
    }
}

/// The number of attacks, their names and their damage, as far as each is given.
type Parts<'a> = (Option<usize>, Option<&'a str>, Option<&'a str>);

/// A number may have either of the others after it: `3 (2 claws, bite)`, or `2 (1d4/1d6)`.
fn parted<'a>(attacks: Option<&'a str>, damage: Option<&'a str>) -> Result<Parts<'a>, String> {
    // `+4` is a bonus to hit, which these rules work out for themselves.
    let Some(text) = attacks.filter(|text| !pattern!(r"^[-+]\d+$").is_match(text)) else {
        return Ok((None, None, damage));
    };
    if let Ok(number) = text.trim_end_matches(".0").parse() {
        return Ok((Some(number), None, damage));
    }
    if pattern!(r"^\d+ ?(?:-|/|to|or) ?\d+(?: \([^\d]*\))?$").is_match(text) {
        return Err(format!("#AT {} is not one number of attacks: choose one", quote(text)));
    }
    let found = pattern!(r"^(\d+) ?\(([^()]*)\)$").captures(text);
    let Some((number, inside)) = found.and_then(|it| Some((it[1].parse().ok()?, it.get(2)?.as_str()))) else {
        return Ok((None, attacks, damage));
    };
    match damage {
        None if pattern!(r"^[-+\dd/, ]+$").is_match(inside) => Ok((Some(number), None, Some(inside))),
        _ => Ok((Some(number), Some(inside), damage)),
    }
}

/// The named attacks must come to their number, and be ones that are made together.
fn check_named(number: Option<usize>, named: &mut [Piece]) -> Result<(), String> {
    let is_missile = |piece: &Piece| pattern!(r"(?:bow|sling)s?\b").is_match(&piece.name);
    if named.iter().any(is_missile) && !named.iter().all(is_missile) {
        return Err("it lists a missile weapon among its other attacks: write `or` before it".into());
    }
    match (number, named) {
        (None, _) | (_, []) => {}
        (Some(_), [only]) if only.count.is_none() => only.count = number,
        (Some(number), named) if total(named) != number => {
            return Err(format!("it has {number} attacks, but names {}: say how many of each", total(named)));
        }
        _ => {}
    }
    Ok(())
}

fn total(pieces: &[Piece]) -> usize {
    pieces.iter().fold(0, |sum, it| sum.saturating_add(it.count.unwrap_or(1)))
}

/// Gives the listed damage its counts: one figure for all attacks, one for each, or one for each kind.
fn share_out(attacks: usize, named: &[Piece], listed: &mut [Piece]) -> bool {
    match listed {
        _ if total(listed) == attacks => {}
        [only] if only.count.is_none() => only.count = Some(attacks),
        _ if listed.len() == named.len() => {
            for (piece, in_step) in listed.iter_mut().zip(named) {
                let is_named =
                    |it: &&Piece| it.name.trim_end_matches('s').eq_ignore_ascii_case(piece.name.trim_end_matches('s'));
                piece.count = named.iter().find(is_named).unwrap_or(in_step).count;
            }
        }
        _ => return false,
    }
    true
}

/// The dice of each attack. One that has none becomes a note.
fn dice_of(pieces: Vec<Piece>, notes: &mut Vec<String>) -> Vec<Dice> {
    let mut all = Vec::new();
    for Piece { count, name, dice } in pieces {
        let is_magic = dice.is_none() && name.contains('+');
        let dice = dice.or_else(|| from_armoury(&name));
        if dice.is_none() || is_magic {
            notes.push(name);
        }
        let count = count.unwrap_or(1).min(limits::ATTACKS + 1);
        all.extend(dice.into_iter().flat_map(|dice| std::iter::repeat_n(dice, count)));
    }
    all
}

fn from_armoury(name: &str) -> Option<Dice> {
    let (weapon, _) = armoury::listed_weapon(armoury::built_in(), name).ok()?;
    weapon.melee.clone().or(weapon.missile.clone())
}

/// The first of any alternatives. The others become notes.
fn pieces(text: &str, is_damage: bool, notes: &mut Vec<String>) -> Result<Vec<Piece>, String> {
    let mut choices = split(text, &[" or "]).into_iter();
    let first = choices.next().unwrap_or("");
    let others: Vec<_> = choices.collect();
    let by_weapon = others.iter().any(|other| pattern!(r"^(?:by |as )?weapon(?: type)?$").is_match(other));
    notes.extend(others.iter().filter(|_| !by_weapon).map(|other| format!("or {other}")));
    let first = first.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(first);
    let first = with_plain_joints(first);
    let mut pieces = split(&first, &["/", ",", ";", " and ", " & "])
        .into_iter()
        .map(|it| piece(it, is_damage, notes))
        .collect::<Result<Vec<_>, _>>()?;
    if let ([only], true) = (&mut pieces[..], by_weapon) {
        only.name = format!("{} by weapon", only.name).trim().to_owned();
    }
    Ok(pieces)
}

/// A plus may part two attacks, bring in an effect, or sign a bonus. Only the first kind becomes a comma.
fn with_plain_joints(text: &str) -> String {
    // These rules work out the chance to hit for themselves.
    let text = pattern!(r" ?[-+]\d+ (?:melee|missile fire|missile|ranged|to hit)\b").replace_all(text, "");
    let joint = pattern!(r"([a-z)])( ?\+ ?)((?:\d+ (?:x )?[a-z]+$)|(?:\d+ (?:x )?)?[a-z ]+\(\d)");
    let text = joint.replace_all(&text, |found: &Captures<'_>| {
        let (before, plus, after) = (&found[1], &found[2], &found[3]);
        // `+3 spear` is spaced as a sign, and so is a careless `2 claws +1 bite`.
        let signed = plus.ends_with('+') && before != ")" && after.starts_with(|c: char| c.is_ascii_digit());
        if signed && !after.split(' ').any(is_body_part) { found[0].to_owned() } else { format!("{before}, {after}") }
    });
    let text = pattern!(r", ((?:all|each|plus) [a-z ]+)$").replace(&text, " $1");
    // What depends on something else is no part of every blow.
    pattern!(r"\+ ?(\d*d\d+ (?:hug|rend|if|when|on)\b)").replace_all(&text, "+ extra $1").into_owned()
}

/// `2 claws`, `2 x claw`, `two claws`, `claw (2)` with dice after it, or `1-3 (x2)`.
fn counted(text: &str, is_damage: bool) -> (Option<usize>, String) {
    let number = |digits: &str| digits.parse().unwrap_or(usize::MAX);
    let leading = if is_damage {
        pattern!(r"^(\d+) ?x ?(\S.*)$")
    } else {
        pattern!(r"^(\d+)(?: ?x ?| )([^-+\d ].*|\+\d+ [a-z].*|\d*d\d.*|\d+-\d.*)$")
    };
    let trailing = pattern!(r"^(.*?)(?: ?\(x ?(\d+)\)| x ?(\d)\b)(.*)$");
    let in_words = text.split_once(' ').filter(|it| !it.1.starts_with("hand"));
    if let Some(found) = leading.captures(text) {
        (Some(number(&found[1])), found[2].to_owned())
    } else if let Some(found) = trailing.captures(text) {
        (found.get(2).or(found.get(3)).map(|it| number(it.as_str())), format!("{}{}", &found[1], &found[4]))
    } else if let Some(found) = pattern!(r"^([a-z ]+) \((\d+)\)( .*\d[-d]\d.*)$").captures(text) {
        (Some(number(&found[2])), format!("{}{}", &found[1], &found[3]))
    } else if let Some((count, rest)) = in_words.and_then(|(word, rest)| Some((spelt_number(word)?, rest))) {
        (Some(count), rest.to_owned())
    } else {
        (None, text.to_owned())
    }
}

/// The first dice or range that is not a time or a distance.
fn find_dice(text: &str) -> Option<Match<'_>> {
    let dice =
        pattern!(r"\b(?:\d*d(?:\d+|%)(?: ?[-+] ?\d*d\d+)*(?:x\d\d+)?(?: ?[-+] ?\d+\b)?|\d+ ?- ?\d+(?: ?\+ ?\d+\b)?)");
    let unit = pattern!(r"^(?:'| ?(?:round|turn|hour|day|feet|ft|level)s?\b)");
    dice.find_iter(text).find(|found| !unit.is_match(&text[found.end()..]))
}

fn piece(text: &str, is_damage: bool, notes: &mut Vec<String>) -> Result<Piece, String> {
    let (count, rest) = counted(text, is_damage);
    let flat = if is_damage {
        pattern!(r"^(\d+\b(?:\.0+)?)")
    } else {
        pattern!(r"\((\d+)(?: ?hp| points?| damage)? ?(?:[)+,]|plus)")
    };
    let Some(found) = find_dice(&rest).or_else(|| flat.captures(&rest)?.get(1)) else {
        return Ok(Piece { count, name: rest, dice: None });
    };
    let (ahead, behind) = (&rest[..found.start()], rest[found.end()..].trim_start());
    let sign = if pattern!(r"^\+\d").is_match(ahead) { "+" } else { "" };
    let (before, after) = (format!("{sign}{}", trimmed(ahead)), trimmed(behind));
    let runs_on = pattern!(r"^(?:[-./\d]|x\d)").is_match(&after);
    // In `1d4 tentacles (1d6)` the first dice are no damage, and `claw 1d4 bite 1d8` is two attacks.
    let has_rival =
        !ahead.contains('(') && find_dice(behind).is_some() && !pattern!(r"^(?:[+(]|plus)").is_match(behind);
    if runs_on || has_rival {
        let mend = "write it as dice, with a / between attacks";
        return Err(format!("cannot tell what damage {} does: {mend}", quote(text)));
    }
    let names_it = is_weapon(&after) || before.is_empty() && (is_body_part(&after) || behind.starts_with('('));
    if !names_it && !pattern!(r"^(?:each|ea\.?|hp|points?|damage)?$").is_match(&after) {
        notes.push(if before.is_empty() { after.clone() } else { format!("{before}: {after}") });
    }
    let name = if names_it { format!("{before} {after}").trim().to_owned() } else { before };
    let dice = ranged(found.as_str().trim_end_matches(".0"));
    let dice = dice.ok_or_else(|| format!("cannot read {} as damage", quote(text)))?;
    Ok(Piece { count, name, dice: Some(dice) })
}

/// The words on one side of the dice, with any bracket that they open closed again.
fn trimmed(text: &str) -> String {
    let text = text.trim_matches([' ', '(', ')', '+', ':', ',']);
    let open = text.matches('(').count().saturating_sub(text.matches(')').count());
    format!("{text}{}", ")".repeat(open))
}

/// Dice, or a range that may have a bonus after it: `1-8+1`.
fn ranged(text: &str) -> Option<Dice> {
    match text.split_once('+').filter(|_| !text.contains(['d', 'D'])) {
        Some((range, bonus)) => value::parse_dice(&format!("{}+{bonus}", value::parse_dice(range).ok()?)).ok(),
        None => value::parse_dice(text).ok(),
    }
}

fn is_body_part(word: &str) -> bool {
    pattern!(r"^(?:claw|bite|horn|hoof|hoove|tail|talon|beak|fist|sting|tentacle|gore|butt|kick|hug)s?$").is_match(word)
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

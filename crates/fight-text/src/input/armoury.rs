//! Armoury files, and looking things up in one.

use std::sync::LazyLock;

use affray_fight::{Armour, Armoury, Weapon};
use affray_gate::words::{fold, folds_alike, folds_to};
use affray_gate::{Fields, Gate, Node, Problem};

use super::value::{self, MAILS, PLUS};
use super::{feet, keys};
use crate::limits;

pub const BUILT_IN_TEXT: &str = include_str!("../../data/armoury.toml");

/// The stand-in list. A test shows that it reads cleanly.
pub fn built_in() -> &'static Armoury {
    static ARMOURY: LazyLock<Armoury> =
        LazyLock::new(|| Gate::built_in("the built-in armoury", BUILT_IN_TEXT, |gate| file(gate, Armoury::default())));
    &ARMOURY
}

/// A file's rows, laid over `base`.
pub fn file(gate: &Gate, base: Armoury) -> Option<Armoury> {
    let root = gate.toml()?;
    Some(add_rows(&gate.fields(&root, "an armoury", keys::ARMOURY)?, base))
}

/// The built-in rows, those of the file that an encounter names, and its own.
pub(super) fn of(encounter: &Fields<'_>) -> Armoury {
    let named = encounter.node("armoury");
    let named = named.and_then(|node| encounter.gate.include(node, |gate| file(gate, built_in().clone())));
    add_rows(encounter, named.unwrap_or_else(|| built_in().clone()))
}

fn add_rows(fields: &Fields<'_>, mut armoury: Armoury) -> Armoury {
    let gate = fields.gate;
    let rows = |key| fields.rows(key, limits::ARMOURY_ROWS);
    put(&mut armoury.armour, rows("armor").filter_map(|row| armour_row(gate, row)), |it| &it.name);
    let weapons = Vec::from_iter(rows("weapon").filter_map(|row| weapon_row(gate, row, &armoury.weapons)));
    put(&mut armoury.weapons, weapons.into_iter(), |it| &it.name);
    armoury
}

fn put<T>(list: &mut Vec<T>, rows: impl Iterator<Item = T>, name: impl Fn(&T) -> &str) {
    let mut places: std::collections::HashMap<_, _> = list.iter().map(|row| fold(name(row))).zip(0..).collect();
    for row in rows {
        match *places.entry(fold(name(&row))).or_insert(list.len()) {
            place if place < list.len() => list[place] = row,
            _ => list.push(row),
        }
    }
}

fn armour_row(gate: &Gate, row: &Node) -> Option<Armour> {
    let fields = gate.fields(row, "an armour row", keys::ARMOUR)?;
    let mail = fields.get("grapples_as", |node| value::choice(value::text(node)?, "in the grappling table", MAILS));
    let (name, ac) = (fields.need("name", "\"scale\"", value::name), fields.need("ac", "6", value::ac));
    let speed = fields.get("move", feet::feet).or(ac.map(speed_at));
    Some(Armour { name: name?, ac: ac?, mail: mail.flatten(), speed: speed? })
}

/// That of leather, chain or plate, whichever this armour is most like.
fn speed_at(ac: i32) -> u16 {
    match ac {
        7.. => 40,
        4..7 => 30,
        ..4 => 20,
    }
}

/// A row that is silent about the field keeps the ranges and the length of the one that it replaces.
fn weapon_row(gate: &Gate, row: &Node, known: &[Weapon]) -> Option<Weapon> {
    let fields = gate.fields(row, "a weapon row", keys::WEAPON)?;
    if !fields.has("melee") && !fields.has("missile") {
        fields.lacks("damage", "add `melee = \"1d6\"`, `missile = \"1d6\"`, or both");
    }
    let (melee, missile) = (fields.get("melee", value::dice), fields.get("missile", value::dice));
    let [two_handed, long, sets] = ["two_handed", "second_rank", "set"].map(|key| fields.get(key, value::flag));
    let ranges = fields.get("range", feet::ranges);
    let needs = [
        ("range", ranges.is_some(), "missile"),
        ("second_rank", long == Some(true), "melee"),
        ("set", sets == Some(true), "melee"),
    ];
    for (key, _, damage) in needs.into_iter().filter(|&(_, is_given, damage)| is_given && !fields.has(damage)) {
        fields.fault(key, Problem::new(format!("`{key}` goes only with `{damage}`")).help("give that damage too"));
    }
    let ac = fields.get("ac", value::ac).unwrap_or(0);
    let name = fields.need("name", "\"rapier\"", value::name)?;
    let old = known.iter().find(|old| folds_alike(&old.name, &name));
    Some(Weapon {
        name,
        melee,
        missile,
        ranges: ranges.or(old.map(|it| it.ranges)).unwrap_or_default(),
        long: long.unwrap_or(old.is_some_and(|it| it.long)),
        sets: sets.unwrap_or(old.is_some_and(|it| it.sets)),
        two_handed: two_handed.unwrap_or(false),
        ac,
    })
}

/// Everyday names, and the rows that they mean unless an armoury has its own.
const NICKNAMES: [(&str, &str); 9] = [
    ("bow", "short bow"),
    ("crossbow", "light crossbow"),
    ("sword", "long sword"),
    ("broadsword", "long sword"),
    ("great sword", "two-handed sword"),
    ("quarterstaff", "staff"),
    ("hammer", "war hammer"),
    ("lance", "mounted lance"),
    ("knife", "dagger"),
];

/// `long sword`, `sword` or `long sword +1`.
pub(super) fn weapon<'a>(armoury: &'a Armoury, text: &str) -> Result<(&'a Weapon, Option<i32>), Problem> {
    let (name, plus) = split_plus(text);
    let meant = NICKNAMES.iter().find(|(nickname, _)| folds_alike(nickname, name));
    match (listed_weapon(armoury, text), meant) {
        (Err(_), Some((_, row))) => Ok((listed_weapon(armoury, row)?.0, plus)),
        (listed, _) => listed,
    }
}

/// A weapon by its row's own name, and not by a nickname.
pub fn listed_weapon<'a>(armoury: &'a Armoury, text: &str) -> Result<(&'a Weapon, Option<i32>), Problem> {
    let (name, plus) = split_plus(text);
    let known = armoury.weapons.iter().map(|weapon| (weapon.name.as_str(), weapon));
    Ok((value::choice(name, "a weapon in the armoury", known)?, plus))
}

/// `chain`, `chain mail`, `no armour`, or `plate +1`.
pub(super) fn armour<'a>(armoury: &'a Armoury, text: &str) -> Result<(&'a Armour, Option<i32>), Problem> {
    let (name, plus) = split_plus(text);
    let named = |folded: &str| armoury.armour.iter().find(|it| folds_to(&it.name, folded));
    let folded = fold(name);
    let short = ["mail", "armor", "armour"].iter().find_map(|ending| folded.strip_suffix(ending));
    let known = armoury.armour.iter().map(|it| (it.name.as_str(), it));
    let is_none = short == Some("no") || ["unarmoured", "unarmored"].contains(&folded.as_str());
    let found = named(&folded).or_else(|| named(if is_none { "none" } else { short? }));
    Ok((found.map_or_else(|| value::choice(name, "armour in the armoury", known), Ok)?, plus))
}

/// The plus may stand after the name or before it.
pub(super) fn split_plus(text: &str) -> (&str, Option<i32>) {
    const SIGNS: [char; 3] = ['+', '-', '−'];
    let after = text.rfind(SIGNS).map(|place| text.split_at(place));
    let before = text.split_once(' ').filter(|_| text.starts_with(SIGNS)).map(|(plus, name)| (name, plus));
    let read = |(name, plus)| Some((str::trim(name), Some(value::parse_whole(plus, &PLUS).ok()?)));
    after.into_iter().chain(before).find_map(read).unwrap_or((text, None))
}

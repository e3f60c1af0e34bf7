//! Encounters, armouries and bestiaries.

use affray_gate::key::Shape::{self, Choice, Figure, Flag, Many, Notation, Table, Text, Whole};
use affray_gate::key::{Key, key, names};
use affray_gate::words::folds_alike;
use affray_gate::{Entry, Node};

use super::description::Description;
use super::feet::FEET;
use super::powers::keys::{GRAPPLE, KIND, POWER_ROWS, TO_BE_HIT, TO_HIT, TO_SAVE};
use super::sheet::Sheet;
use super::value;
use crate::limits;

pub const ENCOUNTER: &[Key] = Description::KEYS;
pub const COMBATANT: &[Key] = Sheet::KEYS;

pub const ENCOUNTER_FILE: Shape = Table(ENCOUNTER, &["combatant|combatants|party"]);
pub const ARMOURY_FILE: Shape = Table(ARMOURY, &[]);
pub const BESTIARY_FILE: Shape = Table(BESTIARY, &[]);

pub(super) const AC: Shape = Notation(&Whole(-100, 100), value::ac);
pub(super) const ROUNDS: Shape = Whole(1, limits::ROUNDS as i64);

/// The key of this name, for another table that has it too.
pub(super) const fn named(keys: &[Key], name: &str) -> Key {
    let mut place = 0;
    while !is_named(keys[place].spellings.as_bytes(), name.as_bytes()) {
        place += 1;
    }
    keys[place]
}

const fn is_named(spellings: &[u8], name: &[u8]) -> bool {
    match (spellings, name) {
        ([] | [b'|', ..], []) => true,
        ([first, spellings @ ..], [letter, name @ ..]) => *first == *letter && is_named(spellings, name),
        _ => false,
    }
}

/// Whether this entry of an encounter is a list of its combatants.
pub(super) fn is_cast(entry: &Entry) -> bool {
    ["combatant", "combatants"].iter().any(|key| folds_alike(key, &entry.key))
}

/// An encounter's combatants.
pub(super) fn cast(encounter: &Node) -> impl Iterator<Item = &Node> {
    encounter.entries().iter().filter(|entry| is_cast(entry)).flat_map(|entry| entry.node.items())
}

pub const BESTIARY: &[Key] =
    &[key("combatant|combatants", Many(&Table(COMBATANT, &["name"])), "Monsters that `monster` can name."), POWER_ROWS];

const LABEL: Key = key("label", Text, "What the log calls it.");
pub const MODIFIER: &[Key] = &[LABEL, TO_HIT, TO_BE_HIT, GRAPPLE, TO_SAVE];
pub const LASTING_EFFECT: &[Key] = &[LABEL, TO_HIT, TO_BE_HIT, GRAPPLE, TO_SAVE, KIND];

pub(super) const ARMOURS: Key =
    key("armor|armour", Many(&Table(ARMOUR, &["name", "ac"])), "Armour to add to the armoury.");
pub(super) const WEAPONS: Key =
    key("weapon", Many(&Table(WEAPON, &["name", "melee|missile"])), "Weapons to add to the armoury.");
pub const ARMOURY: &[Key] = &[ARMOURS, WEAPONS];

const ROW_NAME: Key = key("name", Text, "What it is called. It replaces a row of the same name.");

pub const ARMOUR: &[Key] = &[
    ROW_NAME,
    key("ac", AC, "Its wearer's armour class, without a shield."),
    key("grapples_as", Choice(|| names(value::MAILS)), "The armour that it counts as in grappling."),
    key("move", FEET, "Its wearer's feet a round. Without it, 40 at AC 7 or worse, 20 at AC 3 or better, and else 30."),
];

pub const WEAPON: &[Key] = &[
    ROW_NAME,
    key("melee", Figure, "Its damage in melee."),
    key("missile", Figure, "Its damage when thrown or shot."),
    key("range|ranges", Many(&Figure), "The feet up to which it is point blank, short and long: \"60/120/240\"."),
    key("second_rank", Flag, "Whether it strikes from the second rank."),
    key("set", Flag, "Whether it can be set against a runner, for double damage."),
    key("two_handed", Flag, "Whether it leaves no hand for a shield."),
    key("ac", AC, "Added to its wielder's armour class, when that comes from `armor`."),
];

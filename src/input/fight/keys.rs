//! Encounters, armouries and bestiaries.

use super::value;
use crate::input::gate::key::Shape::{self, Choice, Either, Figure, Flag, Many, Named, Notation, Table, Text, Whole};
use crate::input::gate::key::{Key, key, names};
use crate::input::gate::{Entry, Node};
use crate::input::limits;
use crate::input::rolls::{ROLLS, SEED};

pub const ENCOUNTER_FILE: Shape = Table(ENCOUNTER, &["combatant|combatants"]);
pub const ARMOURY_FILE: Shape = Table(ARMOURY, &[]);
pub const BESTIARY_FILE: Shape = Table(BESTIARY, &[]);

const AC: Shape = Notation(&Whole(-100, 100), value::ac);
const PLUS: Shape = Whole(*value::PLUS.start() as i64, *value::PLUS.end() as i64);
const HIT_POINTS: Shape = Whole(1, limits::HIT_POINTS as i64);
const ROUNDS: Shape = Whole(1, limits::ROUNDS as i64);
const DEED: Shape = Choice(|| names(value::deeds()));
const CONDITION: Shape = Choice(|| names(value::conditions()));

pub(super) const COMBATANT_TABLE: Shape = Table(COMBATANT, &["name|monster", "side"]);
const CAST: Key = key("combatant|combatants", Many(&COMBATANT_TABLE), "Those who fight.");

/// Whether this entry of an encounter is a list of its combatants.
pub(super) fn is_cast(entry: &Entry) -> bool {
    CAST.is_spelt(&entry.key)
}

/// An encounter's combatants.
pub(super) fn cast(encounter: &Node) -> impl Iterator<Item = &Node> {
    encounter.entries().iter().filter(|entry| is_cast(entry)).flat_map(|entry| entry.node.items())
}

#[rustfmt::skip]
pub const ENCOUNTER: &[Key] = &[
    key("title", Text, "What the fight is called."),
    SEED,
    ROLLS,
    key("max_rounds", ROUNDS, "The fight is stopped after this many rounds."),
    CAST,
    key("round|rounds", Many(&Table(ROUND, &[])), "Scripted rounds."),
    key("house_rules", Table(HOUSE_RULES, &[]), "Rules that are not in the text, and are off unless given."),
    key("armoury|armory", Text, "A file of more armour and weapons, relative to this one."),
    key("bestiary", Text, "A file of more monsters, relative to this one."),
    WEAPONS,
    ARMOURS,
];

pub const BESTIARY: &[Key] =
    &[key("combatant|combatants", Many(&Table(COMBATANT, &["name"])), "Monsters that `monster` can name.")];

#[rustfmt::skip]
pub const COMBATANT: &[Key] = &[
    key("name", Text, "What he is called. No two may be alike."),
    key("side", Text, "Whom he fights for."),
    key("count", Whole(1, limits::COMBATANTS as i64), "Makes a numbered group of this many."),
    key("monster", Text, "A monster in the bestiary, whose figures he has unless they are given here."),
    key("class", Choice(|| names(value::callings())), "A character's class, which needs a `level`."),
    key("level", Whole(0, limits::LEVEL as i64), "A character's level."),
    key("hd|hit_dice", Figure, "A monster's hit dice, such as 4, \"4+1\", \"1/2\", or \"0+hp\" for a dragon or golem."),
    key("hp|hit_points", Many(&HIT_POINTS), "Hit points, or a list for a group. A monster's are otherwise rolled."),
    key("max_hp", HIT_POINTS, "Full hit points, for one who starts wounded."),
    key("ac", AC, "Descending armour class, in which 9 is unarmoured. It outranks `armor`."),
    key("armor|armour", Text, "Armour in the armoury, such as \"chain\" or \"plate +1\"."),
    key("shield", Flag, "Whether he carries a shield with his `armor`."),
    key("shield_plus", PLUS, "The shield's magic. It implies a shield."),
    key("armor_plus|armour_plus", PLUS, "His armour's magic."),
    key("defense|defence", Figure, "A percentage off his attackers' chances."),
    key("damage", Many(&Figure), "Dice for each attack, such as \"1d3/1d3/1d6\". It outranks the weapon's."),
    key("attacks", Whole(1, limits::ATTACKS as i64), "Repeats his one attack this many times a round."),
    key("weapon", Text, "A weapon in the armoury, such as \"spear\" or \"mace +1\"."),
    key("weapon_plus", PLUS, "His weapon's magic."),
    key("missile", Text, "A second weapon in the armoury, to throw or shoot."),
    key("armed", Flag, "Whether he fights with a weapon, and not with teeth and claws."),
    key("str", Figure, "His bonus to hit in melee, in percent, such as \"+10%\". It is not an ability score."),
    key("dex", Figure, "His bonus to hit with missiles, in percent, such as \"+5%\". It is not an ability score."),
    key("race", Choice(|| names(value::RACES)), "His people."),
    key("size", Whole(0, 1000), "Feet, or steps of 50 lb, beyond man-size, for grappling."),
    key("legs", Whole(0, 1000), "How many legs he has, for grappling."),
    key("conditions", Many(&CONDITION), "The conditions that he starts with."),
    key("modifiers", Many(&Table(MODIFIER, &["label", "to_hit|to_be_hit|grapple"])), "Standing modifiers."),
    key("tactic", DEED, "What he does when no script says otherwise."),
    key("target", Text, "\"random\", \"weakest\", or an enemy or group to go for first."),
    key("rank", Choice(|| names(value::RANKS)), "Where he stands, under the `back_rank` house rule."),
    key("hidden", Flag, "Keeps him from the players' screens until he is revealed."),
    key("note", Text, "An ability that is not simulated. The log prints it as a reminder."),
];

const LABEL: Key = key("label", Text, "What the log calls it.");
const TO_HIT: Key = key("to_hit", Figure, "A percentage added to his chance to hit.");
const TO_BE_HIT: Key = key("to_be_hit", Figure, "A percentage added to the chance to hit him.");
const GRAPPLE: Key = key("grapple", Figure, "A percentage added to his grappling.");
pub const MODIFIER: &[Key] = &[LABEL, TO_HIT, TO_BE_HIT, GRAPPLE];

pub const HOUSE_RULES: &[Key] = &[
    key("back_rank", Flag, "A side's front rank shields its back rank."),
    key("max_attackers", Whole(1, 1000), "How many can reach one target in melee."),
    key("flee_at", Either(&[Figure, Named(&Figure)]), "The losses at which a side flees, such as \"50%\", or by side."),
];

pub const ROUND: &[Key] = &[
    key("number", ROUNDS, "Which round this is. Without it, the one after the last."),
    key("declare", Many(&Table(DECLARATION, &["who", "does"])), "What some do in place of their tactics."),
    key("gm", Many(&Table(GM_ENTRY, &["who"])), "What the game master does. Each entry does one thing."),
];

const WHO: Key = key("who", Many(&Text), "A combatant, a group or a side, or a list of them.");

pub const DECLARATION: &[Key] = &[
    WHO,
    key("does", DEED, "What he does this round."),
    key("target", Many(&Text), "One name, or one for each attack."),
];

pub const GM_ENTRY: &[Key] = &[
    WHO,
    key("damage", Figure, "Hit points lost: a number or dice."),
    key("heal", Figure, "Hit points regained: a number or dice."),
    key("condition", CONDITION, "A condition to lay on him."),
    TO_HIT,
    TO_BE_HIT,
    GRAPPLE,
    key("clear", Text, "A condition, or a modifier's label, to end."),
    key("free", Flag, "Breaks any hold on him, and unties him."),
    key("leave", Flag, "Takes him out of the fight."),
    LABEL,
    key("rounds", ROUNDS, "How long a condition or a modifier lasts. Without it, until cleared."),
    key("when", Choice(|| names(value::TIMES)), "Before the round, as is usual, or after it."),
];

const ARMOURS: Key = key("armor|armour", Many(&Table(ARMOUR, &["name", "ac"])), "Armour to add to the armoury.");
const WEAPONS: Key = key("weapon", Many(&Table(WEAPON, &["name", "melee|missile"])), "Weapons to add to the armoury.");
pub const ARMOURY: &[Key] = &[ARMOURS, WEAPONS];

const ROW_NAME: Key = key("name", Text, "What it is called. It replaces a row of the same name.");

pub const ARMOUR: &[Key] = &[
    ROW_NAME,
    key("ac", AC, "Its wearer's armour class, without a shield."),
    key("grapples_as", Choice(|| names(value::MAILS)), "The armour that it counts as in grappling."),
];

pub const WEAPON: &[Key] = &[
    ROW_NAME,
    key("melee", Figure, "Its damage in melee."),
    key("missile", Figure, "Its damage when thrown or shot."),
    key("two_handed", Flag, "Whether it leaves no hand for a shield."),
    key("ac", AC, "Added to its wielder's armour class, when that comes from `armor`."),
];

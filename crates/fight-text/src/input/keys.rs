//! Encounters, armouries and bestiaries.

use affray_gate::key::Shape::{self, Choice, Either, Figure, Flag, Many, Named, Notation, Table, Text, Whole};
use affray_gate::key::{Key, key, names};
use affray_gate::rolls::{ROLLS, SEED};
use affray_gate::{Entry, Node};

use super::powers::keys::{
    ANY_CONDITION, CASTER_ROWS, CONDITION, GRAPPLE, KIND, LEVEL, ONE_POWER, POWER_ROWS, SAVE, SAVE_BONUS, SAVE_CHANCES,
    SAVED, SAVES_FILE, TO_BE_HIT, TO_HIT, TO_SAVE, USES, WORDS,
};
use super::value;
use crate::limits;

pub const ENCOUNTER_FILE: Shape = Table(ENCOUNTER, &["combatant|combatants|party"]);
pub const ARMOURY_FILE: Shape = Table(ARMOURY, &[]);
pub const BESTIARY_FILE: Shape = Table(BESTIARY, &[]);

const AC: Shape = Notation(&Whole(-100, 100), value::ac);
const PLUS: Shape = Whole(*value::PLUS.start() as i64, *value::PLUS.end() as i64);
const HIT_POINTS: Shape = Whole(1, limits::HIT_POINTS as i64);
const POINTS: Shape = Whole(0, i32::MAX as i64 / 2);
const ROUNDS: Shape = Whole(1, limits::ROUNDS as i64);
const DEED: Shape = Choice(|| names(value::deeds()));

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
    key("monster_powers", Flag, "False plays without the powers of monsters and the usual lists of casters."),
    key("party", Text, "A party file, relative to this one, whose combatants come first."),
    CAST,
    key("round|rounds", Many(&Table(ROUND, &[])), "Scripted rounds."),
    key("state", Many(&Table(STATE, &["who"])), "How each combatant stands, in a fight that is taken up under way."),
    key("house_rules", Table(HOUSE_RULES, &[]), "Rules that are not in the text, and are off unless given."),
    key("armoury|armory", Text, "A file of more armour and weapons, relative to this one."),
    key("bestiary", Text, "A file of more monsters, relative to this one."),
    key("power_file", Text, "A file of more powers and casters' lists, relative to this one."),
    key("saves", Either(&[Text, SAVES_FILE]), "Other saving throws: a file relative to this one, or its rows."),
    WEAPONS,
    ARMOURS,
    POWER_ROWS,
    CASTER_ROWS,
];

pub const BESTIARY: &[Key] =
    &[key("combatant|combatants", Many(&Table(COMBATANT, &["name"])), "Monsters that `monster` can name."), POWER_ROWS];

#[rustfmt::skip]
pub const COMBATANT: &[Key] = &[
    key("name", Text, "What the combatant is called. No two may be alike."),
    key("side", Text, "The side that it fights for."),
    key("count", Whole(1, limits::COMBATANTS as i64), "Makes a numbered group of this many."),
    key("monster", Text, "A monster in the bestiary, whose figures stand unless they are given here."),
    key("class", Choice(|| names(value::callings())), "A character's class, which needs a `level`."),
    key("level", Whole(0, limits::LEVEL as i64), "A character's level."),
    key("hd|hit_dice", Figure, "A monster's hit dice, such as 4, \"4+1\", \"1/2\", or \"0+hp\" for a dragon or golem."),
    key("hp|hit_points", Many(&HIT_POINTS), "Hit points, or a list for a group. A monster's are otherwise rolled."),
    key("max_hp", HIT_POINTS, "Full hit points, for one who starts wounded."),
    key("ac", AC, "Descending armour class, in which 9 is unarmoured. It outranks `armor`."),
    key("armor|armour", Text, "Armour in the armoury, such as \"chain\" or \"plate +1\"."),
    key("shield", Flag, "Whether a shield goes with the `armor`."),
    key("shield_plus", PLUS, "The shield's magic. It implies a shield."),
    key("armor_plus|armour_plus", PLUS, "The armour's magic."),
    key("defense|defence", Figure, "A percentage off attackers' chances."),
    key("damage", Many(&Figure), "Dice for each attack, such as \"1d3/1d3/1d6\". It outranks the weapon's."),
    key("attacks", Whole(1, limits::ATTACKS as i64), "Repeats the one attack this many times a round."),
    key("weapon", Text, "A weapon in the armoury, such as \"spear\" or \"mace +1\"."),
    key("weapon_plus", PLUS, "The weapon's magic."),
    key("missile", Text, "A second weapon in the armoury, to throw or shoot."),
    key("armed", Flag, "Whether it fights with a weapon, and not with teeth and claws."),
    key("str", Figure, "A bonus to hit in melee, in percent, such as \"+10%\". It is not an ability score."),
    key("dex", Figure, "A bonus to hit with missiles, in percent, such as \"+5%\". It is not an ability score."),
    key("race", Choice(|| names(value::RACES)), "A character's people."),
    key("size", Whole(0, 1000), "Feet, or steps of 50 lb, beyond man-size, for grappling."),
    key("legs", Whole(0, 1000), "How many legs, for grappling."),
    key("conditions", Many(&CONDITION), "The conditions in force at the start."),
    key("modifiers", Many(&Table(MODIFIER, &["label", "to_hit|to_be_hit|grapple|to_save"])), "Standing modifiers."),
    key("effects", Many(&Table(LASTING_EFFECT, &["label"])), "Modifiers that a cure can end, such as a curse."),
    key("powers|spells", Many(&ONE_POWER), "Powers, such as \"sleep x2\", in the order they are considered."),
    key("extra_powers", Many(&ONE_POWER), "Powers on top of those of the monster or the class."),
    key("used", Named(&USES), "The uses of each power that are gone already."),
    key("save|saves", Either(&[Figure, Table(SAVE_CHANCES, &[])]), "The percent chance to save, or one for each kind."),
    key("immune", WORDS, "The kinds of harm, and the conditions, that do nothing to it."),
    key("resists", WORDS, "The kinds of harm, and the conditions, that are halved for it."),
    key("needs_plus", Whole(0, *value::PLUS.end() as i64), "The least magic weapon that hurts it."),
    key("hurt_by", WORDS, "The kinds, such as \"silver\", that get past `needs_plus` or an immunity to damage."),
    key("magic_resistance", Figure, "The percent chance that an enemy's magic fails on it."),
    key("tags", WORDS, "What it is, such as \"undead\" or \"person\", for the powers that ask."),
    key("weapon_kind", Text, "What sort of harm its weapons do, such as \"silver\" or \"fire\"."),
    key("morale", Figure, "A score on 2d6 or a chance, such as 8 or \"60%\", for when the `morale` house rule is true."),
    key("wanted_alive", Flag, "Its enemies fight the others first, then wear it down and grapple."),
    key("leader", Flag, "A leader's fall calls for a roll, under the `morale` house rule."),
    key("tactic", DEED, "The deed when no script says otherwise."),
    key("target", Many(&Text), "\"random\", \"weakest\", or whom to go for first: an enemy, a group or a list."),
    key("rank", Choice(|| names(value::RANKS)), "Front or back, under the `back_rank` house rule."),
    key("hidden", Flag, "Kept from the players' screens until revealed."),
    key("note", Text, "An ability that is not simulated. The log prints it as a reminder."),
];

const LABEL: Key = key("label", Text, "What the log calls it.");
pub const MODIFIER: &[Key] = &[LABEL, TO_HIT, TO_BE_HIT, GRAPPLE, TO_SAVE];
pub const LASTING_EFFECT: &[Key] = &[LABEL, TO_HIT, TO_BE_HIT, GRAPPLE, TO_SAVE, KIND];

pub const HOUSE_RULES: &[Key] = &[
    key("back_rank", Flag, "A side's front rank shields its back rank."),
    key("max_attackers", Whole(1, 1000), "How many can reach one target in melee."),
    key("flee_at", Either(&[Figure, Named(&Figure)]), "The losses at which a side flees, such as \"50%\", or by side."),
    key("back_rank_idle", Flag, "A back rank that melee cannot reach cannot strike or grapple either."),
    key("ambush", Text, "The side that has the first round to itself."),
    key(
        "morale",
        Either(&[Flag, Figure, Named(&Figure)]),
        "A score on 2d6 or a percent chance to stand, or one for each side; or true for each side's own.",
    ),
    key("critical", Either(&[Flag, Figure]), "A hit on this roll or less does double damage. True is 5."),
    key("dying", Either(&[Flag, Whole(1, 1000)]), "A fallen character dies only this far below 0. True is 10."),
];

pub const ROUND: &[Key] = &[
    key("number", ROUNDS, "Which round this is. Without it, the one after the last."),
    key(
        "declare",
        Many(&Table(DECLARATION, &["who", "does|power|manoeuvre|maneuver"])),
        "What some do in place of their tactics.",
    ),
    key("gm", Many(&Table(GM_ENTRY, &["who"])), "What the game master does. Each entry does one thing."),
];

const WHO: Key = key("who", Many(&Text), "A combatant, a group or a side, or a list of them.");
const DOES: Key = key("does", Choice(|| names(value::declared_deeds())), "The deed for this round.");
const POWER: Key =
    key("power", ONE_POWER, "The power to use: one of the combatant's own by name, or a row that is made up.");
const MANOEUVRE: Key = key("manoeuvre|maneuver", ONE_POWER, "A manoeuvre to go with the attack, such as \"parry\".");
const TARGET: Key = key("target", Many(&Text), "One name, one for each attack, or all whom a power is to reach.");

pub const DECLARATION: &[Key] = &[WHO, DOES, POWER, MANOEUVRE, TARGET];

#[rustfmt::skip]
pub const STATE: &[Key] = &[
    key("who", Text, "One combatant."),
    key("fate", Choice(|| names(value::FATES)), "Whether he is still in the fight."),
    key("below_zero", POINTS, "How far below 0 hit points he lies, if he has fallen."),
    key("holding", Text, "The victim that he has hold of."),
    key("roped_by", Text, "Whoever has spent one round tying him."),
    key("entered", Flag, "His first round is over, and the powers that go with it."),
    key("resting", Flag, "Being slowed costs him the coming round."),
    key("lasting_wounds", POINTS, "The hit points that he cannot regenerate."),
    key("rises_in", Whole(0, limits::ROUNDS as i64), "The rounds until he stands again."),
    key("rises_with", POINTS, "The hit points that he has regained while down."),
    key("slain_by", Table(ORIGIN, &["by"]), "The power that slew him, which a cure may undo."),
    key("poisoned", Flag, "He was slain by poison of the game master's."),
    key("effects", Many(&Table(EFFECT, &[])), "What has been laid on him."),
    DOES,
    POWER,
    MANOEUVRE,
    TARGET,
    key("chose", Choice(|| names(value::LATITUDES)), "How much of that standing order was his own choice."),
    key("stood_first_fall", Flag, "His side has rolled its morale for its first loss."),
    key("stood_half_strength", Flag, "His side has rolled its morale for being at half strength."),
    key("stood_leaders", Whole(0, limits::COMBATANTS as i64), "The fallen leaders that his side has rolled for."),
];

const BY: Key = key("by", Text, "The one who used the power.");
const CAUSE: Key = key("power", ONE_POWER, "One of his powers by name, or a row that was made up.");
pub const ORIGIN: &[Key] = &[BY, CAUSE];

pub const EFFECT: &[Key] = &[
    key("condition", Choice(|| names(value::conditions())), "The condition that it is."),
    LABEL,
    TO_HIT,
    TO_BE_HIT,
    GRAPPLE,
    TO_SAVE,
    key("each_round", Figure, "Damage as each round ends."),
    KIND,
    key("rounds", Whole(0, u16::MAX as i64), "The rounds that it has left. Without it, the rest of the fight."),
    BY,
    CAUSE,
    key("until_user_falls", Flag, "It ends when the one who laid it is out of the fight."),
];

pub const GM_ENTRY: &[Key] = &[
    WHO,
    key("damage", Figure, "Hit points lost: a number or dice."),
    key("heal", Figure, "Hit points regained: a number or dice."),
    key(
        "condition",
        ANY_CONDITION,
        "A condition to lay on them. One of your own, such as \"blinded\", changes no figure.",
    ),
    TO_HIT,
    TO_BE_HIT,
    GRAPPLE,
    TO_SAVE,
    SAVE,
    SAVE_BONUS,
    SAVED,
    KIND,
    key("power", ONE_POWER, "A power that happens to them at once: a name, or a row that is made up."),
    key("level", LEVEL, "The level at which that power is cast."),
    key("uses", USES, "Sets how many uses they have left of that power, in place of its happening."),
    key("clear", Text, "A condition, or a modifier's label, to end."),
    key("free", Flag, "Breaks any hold on them, and unties them."),
    key("leave", Flag, "Takes them out of the fight."),
    key("rejoin", Flag, "Brings back those of them who have fled or left."),
    LABEL,
    key("rounds", Figure, "How long a condition or a modifier lasts. Without it, until cleared."),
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

//! The keys of powers, casters' lists and saving throws.

use affray_fight::Power;
use affray_gate::key::Shape::{self, Choice, Either, Figure, Flag, Many, Table, Text, Whole};
use affray_gate::key::{Key, key, names};

use crate::input::value;
use crate::limits;

pub const POWER_FILE: Shape = Table(POWERS_AND_CASTERS, &[]);
pub const SAVES_FILE: Shape = Table(SAVES, &[]);

pub const LEVEL: Shape = Whole(1, limits::LEVEL as i64);
pub const USES: Shape = Whole(0, limits::USES as i64);
pub const IMAGES: Shape = Whole(1, limits::IMAGES as i64);
pub const WORDS: Shape = Many(&Text);
pub const CONDITION: Shape = Choice(|| names(value::conditions()));
/// One of those, or a word of the game master's own.
pub const ANY_CONDITION: Shape = Either(&[CONDITION, Text]);
/// A name, or a row of its own.
pub const ONE_POWER: Shape = Either(&[Text, Table(POWER, &[])]);

pub const POWER_ROWS: Key = key("power|powers", Many(&Table(POWER, &["name"])), "Powers, beside the built-in ones.");
pub const CASTER_ROWS: Key =
    key("caster|casters", Many(&Table(CASTER, &["class", "level", "powers"])), "What casters have ready, by level.");
pub const POWERS_AND_CASTERS: &[Key] = &[POWER_ROWS, CASTER_ROWS];

pub const TO_HIT: Key = key("to_hit", Figure, "A percentage added to the bearer's chance to hit.");
pub const TO_BE_HIT: Key = key("to_be_hit", Figure, "A percentage added to the chance to hit the bearer.");
pub const GRAPPLE: Key = key("grapple", Figure, "A percentage added to the bearer's grappling.");
pub const TO_SAVE: Key = key("to_save", Figure, "A percentage added to the bearer's saving throws.");
pub const SAVE: Key = key("save", Choice(|| names(value::saves())), "The kind of saving throw that it allows.");
pub const SAVE_BONUS: Key = key("save_bonus", Figure, "A percentage added to that saving throw.");
pub const SAVED: Key = key("saved", Choice(|| names(value::SAVED)), "The damage taken after a save: half, or none.");
pub const KIND: Key =
    key("kind", Text, "What sort of harm it is, such as \"fire\", for those who are proof against it.");

#[rustfmt::skip]
pub const POWER: &[Key] = &[
    key("name", Text, "What it is called. With no `when`, it changes just some keys of the power of that name."),
    key("like", Text, "Another power, whose keys it has unless they are given here."),
    key("when", Choice(|| names(value::whens())), "What sets it off, or the phase in which it is used."),
    key("attack|attacks", Many(&Whole(1, limits::ATTACKS as i64)), "The attacks whose hits set it off, from 1."),
    key("all_hit", Flag, "It happens once, when all of those attacks hit one victim."),
    key("first_round", Flag, "It happens only in its user's first round."),
    key("uses|charges", USES, "How many times in a day. Without it, there is no limit."),
    key("chance", Figure, "The percent chance that it is chosen, or set off, when it could be."),
    key("worth", Whole(0, limits::LEVEL as i64), "Against fewer hit dice than this, it is kept for later."),
    key("fighter_level", Whole(0, limits::LEVEL as i64), "A manoeuvre for fighters of this level or more. With 0, it is for anyone."),
    key("on", Choice(|| names(value::ons())), "Whom it reaches."),
    key("range", Figure, "How far it goes: feet, or \"touch\". Without it, or with \"any\", there is no limit."),
    key("area", Text, "The ground that it covers, in feet: \"radius 20\", \"line 60\", \"cone 80\", \"cloud 50\" or \"across 10\"."),
    key("at_most", Figure, "How many enemies or allies it reaches, at random: a number or dice."),
    key("hit_dice", Figure, "How many hit dice of them it reaches, the lowest first: a number or dice."),
    key("max_hd", LEVEL, "It affects nobody of more hit dice or levels."),
    key("max_hd_over", Whole(0, limits::LEVEL as i64), "It affects nobody who is further than this above its user's level."),
    key("only", WORDS, "It affects only those with one of these tags."),
    key("except", WORDS, "It affects nobody with one of these tags."),
    key("shots", Whole(0, Power::MAX_SHOTS as i64), "Missile rolls to hit each victim. With none, it cannot miss."),
    key("magic", Flag, "Whether magic resistance can stop it. It can stop a prayer or a spell unless told."),
    SAVE,
    SAVE_BONUS,
    key("save_per_level", Figure, "A percentage added to the save for each level that its user has over the victim."),
    SAVED,
    key("damage", Figure, "A number or dice, or \"hp\" for its user's own hit points."),
    KIND,
    key("heal", Figure, "Hit points regained: a number or dice."),
    key("per_levels", LEVEL, "Its damage or healing is rolled once for every so many of its user's levels."),
    key("stopped_by", WORDS, "The kinds of wound that it cannot heal."),
    key("rises", Figure, "The rounds after which its user rises from a fall, unless such a wound finished it."),
    key("cures", WORDS, "The conditions, kinds and powers whose effects it ends."),
    key("dispel", Flag, "It ends the harm that magic has laid on friends, and the good on enemies."),
    key("slay", Flag, "The victim falls."),
    key("slay_max_hd", LEVEL, "It slays nobody of more hit dice or levels, but does the rest to them."),
    key("flee", Flag, "The victim runs from the fight."),
    key("seize", Flag, "Its user gets a hold on the victim."),
    key("subdue", Flag, "A manoeuvre whose blows take a captive where they would fell one."),
    key("damage_bonus", Figure, "A number that a manoeuvre adds to the damage of each hit, such as -2."),
    key("stroke", Choice(|| names(value::strokes())), "What a manoeuvre makes of each attack: none, a sweep at three, or a disarm."),
    key("drain", LEVEL, "Levels or hit dice lost."),
    key("condition|conditions", Many(&ANY_CONDITION), "The conditions that it lays."),
    TO_HIT,
    TO_BE_HIT,
    GRAPPLE,
    TO_SAVE,
    key("images", IMAGES, "Likenesses of the bearer, each of which takes one hit in his place."),
    key("each_round", Figure, "Damage as each later round ends: a number or dice."),
    key("rounds", Figure, "How long its effects last: a number or dice. Without it, for the rest of the fight."),
    key("until_user_falls", Flag, "Its effects end when its user is out of the fight."),
];

pub const CASTER: &[Key] = &[
    key("class", Choice(|| names(value::callings())), "Whose list this is."),
    key("level", LEVEL, "It holds from this level up."),
    key("powers", Many(&ONE_POWER), "The powers that are ready."),
];

const SAVE_ROWS: Shape = Many(&Table(SAVE_ROW, &["level", "poison", "wand", "paralysis", "breath", "spell"]));

pub const SAVES: &[Key] = &[
    key("fighter", SAVE_ROWS, "Fighters' rows, which monsters use too."),
    key("cleric", SAVE_ROWS, "Clerics' rows."),
    key("mage", SAVE_ROWS, "Mages' rows, which scouts use too."),
];

pub const SAVE_ROW: &[Key] = &[
    key("level", LEVEL, "The row holds from this level up."),
    key("poison", Figure, "The percent chance to save against poison."),
    key("wand", Figure, "The percent chance to save against a wand."),
    key("paralysis", Figure, "The percent chance to save against paralysis or petrifying."),
    key("breath", Figure, "The percent chance to save against breath."),
    key("spell", Figure, "The percent chance to save against a spell."),
];

/// A row without its level: one combatant's own chances.
pub const SAVE_CHANCES: &[Key] = SAVE_ROW.split_at(1).1;

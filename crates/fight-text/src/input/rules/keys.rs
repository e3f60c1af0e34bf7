//! The keys of a rule book's file.

use affray_fight::{Column, RuleBook};
use affray_gate::key::Shape::{self, Choice, Either, Figure, Flag, Many, Named, Table, Text, Whole};
use affray_gate::key::{Key, key};

use crate::limits;

pub const RULES_FILE: Shape = Table(RULES, &["base"]);

pub(super) const MOST_FACES: u8 = 100;
pub(super) const MOST_POINTS: i32 = 20;
const LEVEL: Shape = Whole(1, limits::LEVEL as i64);
const POINTS: Shape = Whole(-MOST_POINTS as i64, MOST_POINTS as i64);
pub const THAC0: Shape = Whole(-10, 30);
pub const ATTACK_BONUS: Shape = Whole(-11, 29);

#[rustfmt::skip]
pub(super) const RULES: &[Key] = &[
    key("base", Choice(|| vec![super::D20, RuleBook::PERCENTILE]), "The book whose figures stand unless they are given here."),
    key("name", Text, "What the book is called."),
    key("ascending_ac", Flag, "Shows AC as 19 - AC, and THAC0 as an attack bonus. An `ac` of 10 or more is then read so."),
    key("initiative", Either(&[Flag, Figure]), "The die that each side rolls for its turn, such as 6. False has all act at once."),
    key("two_handed_last", Flag, "Two-handed melee weapons strike after every side's turn."),
    key("least_damage", Whole(0, MOST_POINTS as i64), "What a hit does, however badly its dice fall."),
    key("magic_damage", Flag, "The plus of a weapon from the armoury adds to its damage."),
    key("morale_on_2d6", Flag, "A morale score is rolled on 2d6, and a leader's fall calls for no roll."),
    key("backstab", Either(&[Flag, POINTS]), "A thief's bonus on d20 from behind unseen, with double damage. False for none."),
    key("range_modifiers", Many(&POINTS), "The points on d20 at each of a missile's three ranges."),
    key("scores", Many(&Table(SCORE, &["score", "adds"])), "What ability scores add."),
    key("monsters", Many(&Table(MONSTER, &["hd", "thac0|attack_bonus"])), "Monsters' attacks, by hit dice."),
    key("classes", Table(CLASSES, &[]), "Each class's attacks and saving throws, by level."),
    key("ranges", Named(&Many(&Figure)), "Each weapon's three ranges, in feet."),
    key("turning", Either(&[Flag, Table(TURNING, &[])]), "The table for turning undead. False plays our own prayer."),
];

const TO_HIT: Key = key("thac0", THAC0, "The roll that hits AC 0.");
const BONUS: Key = key("attack_bonus", ATTACK_BONUS, "In place of `thac0`, which is 19 less this.");

pub(super) const SCORE: &[Key] =
    &[key("score", LEVEL, "The row holds from this score up."), key("adds", POINTS, "The points that it adds.")];

pub(super) const MONSTER: &[Key] =
    &[key("hd", LEVEL, "The row holds from these hit dice up. A plus counts as one more."), TO_HIT, BONUS];

pub(super) const ROW: &[Key] = &[
    key("level", LEVEL, "The row holds from this level up."),
    TO_HIT,
    BONUS,
    key(
        "saves|save",
        Many(&Whole(1, 30)),
        "The rolls that save against poison, wand, paralysis, breath and spell, or one for all.",
    ),
];

const ROWS: Shape = Many(&Table(ROW, &["level", "thac0|attack_bonus", "saves|save"]));

pub(super) const CLASSES: &[Key; Column::ALL.len()] = &[
    key("fighter", ROWS, "Fighters' rows. Monsters save by these too."),
    key("cleric", ROWS, "Clerics' rows."),
    key("mage|magic-user", ROWS, "Mages' rows."),
    key("thief|scout", ROWS, "Thieves' rows."),
    key("dwarf", ROWS, "The rows of dwarves who are fighters."),
    key("halfling|hobbit", ROWS, "The rows of halflings who are fighters."),
    key("elf", ROWS, "The rows of elves, and of any fighter/mage."),
];

pub(super) const TURNING: &[Key] = &[
    key("steps", Many(&LEVEL), "The step of an undead of 1 hit die, of 2, and so on."),
    key("steps_with_a_power", Many(&LEVEL), "The same for one that has a power. Without it, `steps` serves."),
    key("needs", Many(&Whole(2, 12)), "The roll on 2d6 when the step is the cleric's level, one more, and so on."),
    key(
        "flee",
        Whole(0, limits::LEVEL as i64),
        "So many steps below his level flee with no roll. Lower ones are destroyed.",
    ),
    key("reaches", Figure, "The hit dice that a success reaches."),
];

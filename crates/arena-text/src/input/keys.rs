//! Bouts, books and monks.

use affray_arena::{Book, Guard, Ring, UNITS_IN_A_SET, WrongRange};
use affray_gate::key::Shape::{self, Choice, Either, Figure, Flag, Many, Table, Text, Whole, Word};
use affray_gate::key::{Key, key, names};
use affray_gate::rolls::{ROLLS, SEED};

use crate::limits;

pub const BOUT_FILE: Shape = Table(BOUT, &["challenger", "incumbent"]);
pub const BOOK_FILE: Shape = Table(BOOK, &[]);

pub(super) const SCORE: Shape = Whole(1, limits::SCORE as i64);
pub(super) const NAME: Key = key("name", Text, "What he is called.");
pub(super) const STR: Key = key("str", SCORE, "His Strength.");
pub(super) const CON: Key = key("con", SCORE, "His Constitution.");
pub(super) const DEX: Key = key("dex", SCORE, "His Dexterity.");
pub(super) const INT: Key = key("int", SCORE, "His Intelligence.");
pub(super) const LEVEL: Key = key("level", SCORE, "His level.");
pub(super) const MONK_NEEDS: &[&str] = &["name", "str", "con", "dex", "int", "level"];

pub(super) const GUARDS: [(&str, Guard); 3] =
    [("best", Guard::Best), ("stepped", Guard::Stepped), ("single", Guard::Single)];
pub(super) const RINGS: [(&str, Ring); 2] = [("open", Ring::Open), ("tight", Ring::Tight)];
pub(super) const READINGS: [(&str, WrongRange); 2] =
    [("as-written", WrongRange::AsWritten), ("rest", WrongRange::Rest)];

const BUILT_IN_BOOK: Shape = Choice(|| names(Book::BUILT_IN));

pub const BOUT: &[Key] = &[
    key("book", Either(&[BUILT_IN_BOOK, Text, BOOK_FILE]), "A built-in book, a club's file, or a table of switches."),
    SEED,
    ROLLS,
    key("challenger", Table(CORNER, MONK_NEEDS), "The monk who seeks the seat."),
    key("incumbent", Table(CORNER, MONK_NEEDS), "The monk who holds it."),
];

#[rustfmt::skip]
pub const CORNER: &[Key] = &[
    NAME, STR, CON, DEX, INT, LEVEL,
    key("sets", Many(&Text), "His orders, a set at a time, such as \"FK+HB SK>MB JF RP+KH R JB\"."),
    key("grabs", Flag, "False passes up every grab."),
    key("return_blows", Flag, "False passes up every return blow."),
];

pub(super) const NO_LIMIT: &str = "none";
/// A book that sets all of these needs no base. The built-in books agree on the other switches.
pub(super) const IN_PLACE_OF_A_BASE: [&str; 6] =
    ["guard", "ring", "jump_backs_per_set", "wrong_range", "order_changes", "max_turns"];

/// The base, and then the switches.
pub const BOOK: &[Key] = &[
    key("base", BUILT_IN_BOOK, "The book that this one changes. It is needed unless the next six keys are set."),
    key("guard", Choice(|| names(GUARDS)), "How the actions of one order combine against an attack."),
    key("ring", Choice(|| names(RINGS)), "In a tight ring, nobody can get beyond kicking range."),
    key("jump_backs_per_set", Whole(0, UNITS_IN_A_SET as i64), "How often a monk may jump back in a set."),
    key(
        "wrong_range",
        Choice(|| names(READINGS)),
        "Whether an attack at the wrong range defends, or counts as a rest.",
    ),
    key("order_changes", Flag, "Whether a monk may try to change an order."),
    key(
        "max_turns",
        Either(&[Whole(1, limits::TURNS as i64), Word(NO_LIMIT)]),
        "The bout is stopped after this many turns of ten sets.",
    ),
    key("bare_kicks", Flag, "False wants a block with every kick."),
    key("half_strength_below", Whole(0, 100), "The percent of his DPT under which a monk weakens. 0 is never."),
    key("change_roll", Figure, "What an order change needs on d100, such as \"dex x 3\", \"dex + 20\" or 50."),
    key("cells", Many(&Text), "Changes to the table, such as \"FK v HB: x\"."),
];

pub const MONKS: &[Key] = &[key("monk", Many(&Table(READY_MADE, MONK_NEEDS)), "Ready-made monks.")];
pub const READY_MADE: &[Key] = &[NAME, STR, CON, DEX, INT, LEVEL, key("about", Text, "What sets the monk apart.")];

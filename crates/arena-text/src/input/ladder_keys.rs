//! An exported ladder, and a list of seats.

use affray_arena::ladder::{Cure, FILE_FORMAT, LAST_DAY, LONGEST_SEASON};
use affray_arena::master::Style;
use affray_arena::{By, Corner};
use affray_gate::key::Shape::{self, Choice, Either, Flag, Many, Table, Text, Whole, Word};
use affray_gate::key::{Key, key, names};
use affray_gate::limits;

use super::keys::{CON, DEX, INT, LEVEL, MONK_NEEDS, NAME, SCORE, STR};

pub(super) const MOST_PLACES: u8 = 20;
pub(super) const MOST_CURES: u32 = 1000;

pub(super) const WINNERS: [(&str, Option<Corner>); 3] =
    [("challenger", Some(Corner::Challenger)), ("incumbent", Some(Corner::Incumbent)), ("nobody", None)];
pub(super) const ENDINGS: [(&str, By); 3] =
    [("death", By::Death), ("concession", By::Concession), ("stopped", By::Stopped)];

pub const LADDER_FILE: Shape = Table(LADDER, &["ladder"]);
pub const SEATS_FILE: Shape = Table(SEAT_LIST, &["seat|seats"]);

pub const LADDER: &[Key] = &[
    key("ladder", Whole(1, FILE_FORMAT as i64), "The version of this file's form."),
    key("entry", Many(&ENTRY), "All that has happened, in order."),
];

const ENTRY: Shape = Either(&[
    Table(RESEATED, &["type", "seats"]),
    Table(JOINED, &["type", "monks"]),
    Table(BOUT, &["type", "winner", "by", "challenger_dpt_left", "incumbent_dpt_left", "file"]),
    Table(CURE, &["type", "monk", "cure"]),
    Table(SCROLL, &["type", "monk"]),
    Table(PROMOTED, &["type", "monk"]),
    Table(RETIRED, &["type", "monk"]),
    Table(SEASON, &["type", "days"]),
]);

const DAY: Key = key("day", Whole(0, LAST_DAY as i64), "The day of the campaign.");
const MONK: Key = key("monk", Text, "The monk's name.");
const IN_SEASON: Key = key("in_season", Flag, "It is part of the next season to end, and is undone with it.");
const SEATS: Shape = Many(&Table(SEAT, &["level", "title"]));
const DPT_LEFT: Shape = Whole(-(limits::HIT_POINTS as i64), i32::MAX as i64);

pub const RESEATED: &[Key] =
    &[DAY, key("type", Word("seats"), "The seats are changed."), key("seats", SEATS, "The new seats.")];

pub const JOINED: &[Key] = &[
    DAY,
    key("type", Word("joined"), "Monks join the ladder."),
    key("monks", Many(&Table(RECRUIT, MONK_NEEDS)), "Those who join."),
];

pub const BOUT: &[Key] = &[
    DAY,
    key("type", Word("bout"), "A challenge is fought."),
    key("winner", Choice(|| names(WINNERS)), "Who won."),
    key("by", Choice(|| names(ENDINGS)), "How it ended."),
    key("challenger_dpt_left", DPT_LEFT, "The challenger's DPT at the end."),
    key("incumbent_dpt_left", DPT_LEFT, "The incumbent's DPT at the end."),
    key("file", Text, "The text of the bout's file, with its dice."),
    IN_SEASON,
];

pub const CURE: &[Key] = &[
    DAY,
    key("type", Word("cure"), "A cure shortens a monk's recovery."),
    MONK,
    key("cure", Choice(|| Cure::ALL.map(Cure::name).into()), "Which cure."),
    key("count", Whole(1, MOST_CURES as i64), "How many of it."),
];

pub const SCROLL: &[Key] =
    &[DAY, key("type", Word("scroll"), "A scroll is noted for a monk."), MONK, key("note", Text, "What it is.")];
pub const PROMOTED: &[Key] =
    &[DAY, key("type", Word("promoted"), "A monk rises a level without a bout."), MONK, IN_SEASON];
pub const RETIRED: &[Key] = &[DAY, key("type", Word("retired"), "A monk leaves the ladder."), MONK];

pub const SEASON: &[Key] = &[
    DAY,
    key("type", Word("season"), "A season ends, in which the computer's monks challenged one another."),
    key("days", Whole(1, LONGEST_SEASON as i64), "How long it lasted."),
];

#[rustfmt::skip]
pub const RECRUIT: &[Key] = &[
    NAME, STR, CON, DEX, INT, LEVEL,
    key("style", Choice(|| Style::ALL.map(Style::name).into()), "How the computer plays him."),
];

pub const SEAT_LIST: &[Key] = &[key("seat|seats", SEATS, "A seat for each level, with none missed out.")];

pub const SEAT: &[Key] = &[
    key("level", SCORE, "The level of those who hold it."),
    key("title", Text, "What its holder is called."),
    key("places", Whole(1, MOST_PLACES as i64), "How many can hold it at once."),
];

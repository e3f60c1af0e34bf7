//! Saving throws and morale, from the dice of other games to percentages.

use affray_fight::{Calling, Class, SaveKind, SaveTable, chance_of_morale};
use serde_json::Value as Json;
use winnow::Parser;

use crate::class;
use crate::text::pattern;

/// The `save` for `12`, `D12 W13 P14 B15 S16` or `Fighter: 4`, and how it was read.
pub(crate) fn read(text: &str) -> Option<(Json, &'static str)> {
    let of_d20 = |needed: &str| Some((21 - needed.parse::<i32>().ok().filter(|it| (1..=20).contains(it))?) * 5);
    let by_kind = |chances: Vec<i32>| {
        let names = SaveKind::ALL.map(|kind| kind.name());
        Json::from_iter(names.into_iter().zip(chances))
    };
    let text = &*pattern!(r"^(\d+)/(\d+)/(\d+)/(\d+)/(\d+)$").replace(text, "D$1 W$2 P$3 B$4 S$5");
    if let Some(found) =
        pattern!(r"^d ?(\d+),? ?[wr] ?(\d+),? ?[ph] ?(\d+),? ?b ?(\d+),? ?s ?(\d+)(?: ?\(.*\))?$").captures(text)
    {
        let chances = found.iter().skip(1).map(|it| of_d20(it?.as_str())).collect::<Option<_>>()?;
        return Some((by_kind(chances), "the rolls needed on d20"));
    }
    if let Some(chance) = of_d20(text.trim_end_matches('+')) {
        return Some((format!("{chance}%").into(), "the roll needed on d20"));
    }
    let class = if pattern!(r"^(?:nm|normal (?:man|human))$").is_match(text) {
        Class::Character(Calling::Fighter, 1)
    } else {
        let text = pattern!(r"^as | ?\(.*\)$").replace_all(text, "");
        let (name, level) = class::named_level.parse(text.as_ref()).ok()?;
        // The other peoples, and immortals, have no rows here.
        let other = pattern!(r"^(?:d|e|h|i|dwarf|elf|halfling) ?$").is_match(name).then_some(Calling::Fighter);
        Class::Character(class::calling(if name == "W" { "mage" } else { name }).or(other)?, level)
    };
    let chances = SaveKind::ALL.map(|kind| SaveTable::built_in().chance(class, kind).0);
    Some((by_kind(chances.into()), "that level in our own table"))
}

/// The percent chance to stand, from a score on 2d6, or on d20, or a percentage; and which it was.
pub(crate) fn morale(text: &str) -> Option<(u8, &'static str)> {
    let found = pattern!(r"^(\d+)(%?)|\((\d+)(?:-\d+)?\)").captures(text)?;
    let score: u8 = found.get(1).or(found.get(3))?.as_str().parse().ok()?;
    match (score, found.get(2).is_some_and(|mark| !mark.is_empty()), found.get(3)) {
        (0..=100, true, _) | (21..=100, ..) => Some((score, "a percentage")),
        (2..=12, _, None) => Some((chance_of_morale(score), "a score on 2d6")),
        (1..=20, ..) => Some((score * 5, "a score on d20")),
        _ => None,
    }
}

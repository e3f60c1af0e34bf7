//! Saving throws and morale, as other games write them.

use affray_fight::{Calling, Die, SaveKind, chance_of_morale};
use affray_fight_text::limits;
use affray_gate::words::fold;
use serde_json::Value as Json;
use winnow::Parser;

use crate::class;
use crate::text::pattern;

/// The key and value for `12`, `D12 W13 P14 B15 S16` or `Fighter: 4`, and how it was read.
pub(crate) fn read(text: &str) -> Option<(&'static str, Json, String)> {
    let rolls = rolls(text).map(|(save, how)| ("save", save, how.to_owned()));
    rolls.or_else(|| {
        as_class(text).map(|it| ("save_as", it.as_str().into(), format!("{it}'s, in the rule book in use")))
    })
}

fn rolls(text: &str) -> Option<(Json, &'static str)> {
    let of_d20 = |needed: &str| needed.parse().ok().filter(|it| (1..=20).contains(it)).map(Die::chance_of);
    // No class has a row for the normal man.
    let text = &*pattern!(r"^(?:nm|normal (?:man|human))$").replace(text, "14/15/16/17/18");
    let text = &*pattern!(r"^(\d+)/(\d+)/(\d+)/(\d+)/(\d+)$").replace(text, "D$1 W$2 P$3 B$4 S$5");
    let Some(found) =
        pattern!(r"^d ?(\d+),? ?[wr] ?(\d+),? ?[ph] ?(\d+),? ?b ?(\d+),? ?s ?(\d+)(?: ?\(.*\))?$").captures(text)
    else {
        return Some((format!("{}%", of_d20(text.trim_end_matches('+'))?).into(), "the roll needed on d20"));
    };
    let chances: Vec<_> = found.iter().skip(1).map(|it| of_d20(it?.as_str())).collect::<Option<_>>()?;
    // The d20 book would take five bare figures this low for rolls.
    let look_like_rolls = chances.iter().all(|&it| it <= 20);
    let written = chances.into_iter().map(|it| if look_like_rolls { format!("{it}%").into() } else { Json::from(it) });
    Some((SaveKind::ALL.map(|kind| kind.name()).into_iter().zip(written).collect(), "the rolls needed on d20"))
}

fn as_class(text: &str) -> Option<String> {
    let bare = pattern!(r"^as | ?\(.*\)$").replace_all(text, "");
    let (name, level) = class::named_level.parse(bare.as_ref()).ok().filter(|it| it.1 <= limits::LEVEL)?;
    let people =
        |word: &str| ["dwarf", "elf", "halfling"].into_iter().find(|it| [it, &it[..1]].contains(&&*fold(word)));
    let with_bonuses = || people(&pattern!(r"\(with (\w+) bonuses\)").captures(text)?[1]);
    let class = match class::calling(if name == "W" { "mage" } else { name }) {
        Some(Calling::Fighter) => with_bonuses().unwrap_or("fighter"),
        Some(calling) => calling.name(),
        // No book has rows for immortals.
        None => people(name).or((fold(name) == "i").then_some("fighter"))?,
    };
    Some(format!("{class} {level}"))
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

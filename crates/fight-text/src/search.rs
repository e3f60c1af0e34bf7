//! Looking monsters up.

use std::ops::RangeInclusive;
use std::str::FromStr;

use affray_gate::Problem;
use serde::Serialize;

use crate::input::bestiary::Bestiary;
use crate::input::rules::Chosen;
use crate::report::monster::Monster;

/// Whole hit dice: `4`, `2-5`, or `8+` for that many or more.
#[derive(Clone, Debug)]
pub struct Levels(RangeInclusive<u16>);

impl FromStr for Levels {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let number = |text: &str| text.trim().parse().ok();
        let ends = match (text.trim().strip_suffix('+'), text.split_once(['-', '–'])) {
            (Some(least), _) => number(least).zip(Some(u16::MAX)),
            (_, Some((least, most))) => number(least).zip(number(most)),
            _ => number(text).zip(number(text)),
        };
        let levels = ends.map(|(least, most)| least..=most).filter(|levels| !levels.is_empty());
        levels.map(Self).ok_or_else(|| Problem::new("hit dice to look for are whole").help("write 4, 2-5 or 8+"))
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "FoundMonsters"))]
pub struct Found {
    /// The one that was named, then those with the words in their names, then in their tags and powers, then the rest.
    pub monsters: Vec<Monster>,
    /// Whether the first was asked for by its name, or its plural.
    pub is_named: bool,
    /// A likely mend, if nothing was found.
    pub help: Option<String>,
}

/// The monsters that have every word in their names, tags, powers, defences or notes.
pub fn search(bestiary: &Bestiary, rules: &Chosen, words: &str, levels: Option<Levels>) -> Found {
    let entry = bestiary.find(words);
    let named = entry.as_ref().ok().and_then(|entry| entry.text_of("name"));
    let is_named = |monster: &Monster| Some(monster.name.as_str()) == named;
    let wanted = words_of(words);
    let rank = |monster: &Monster| {
        let (name, own, all) = (monster.name.to_lowercase(), words_of(&what_it_is(monster)), words_of(&about(monster)));
        // Outside the name only the start of a word counts, or every `rat` would find regeneration.
        let is_in = |words: &[String]| {
            wanted.iter().all(|word| name.contains(word) || words.iter().any(|it| it.starts_with(word)))
        };
        [is_named(monster), is_in(&[]), is_in(&own), is_in(&all)].iter().position(|&fits| fits)
    };
    let all = bestiary.monsters(rules);
    let in_range = all
        .iter()
        .map(|it| Monster::of(&rules.book, it))
        .filter(|it| levels.as_ref().is_none_or(|levels| levels.0.contains(&it.level)));
    let mut ranked: Vec<_> = in_range.filter_map(|monster| Some((rank(&monster)?, monster))).collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    let monsters: Vec<_> = ranked.into_iter().map(|(_, monster)| monster).collect();
    let is_named = monsters.first().is_some_and(is_named);
    let help = entry.err().and_then(|problem| problem.help).filter(|help| monsters.is_empty() && help.ends_with('?'));
    Found { monsters, is_named, help }
}

/// Its tags and what its powers do. A search for `poison` lists the poisoners before those who are proof against it.
fn what_it_is(monster: &Monster) -> String {
    // What follows a "but" is what the power cannot do.
    let powers =
        monster.powers.iter().flat_map(|power| [power.name.as_str(), power.text.split(", but ").next().unwrap_or("")]);
    monster.tags.iter().map(String::as_str).chain(powers).collect::<Vec<_>>().join(" ")
}

fn about(monster: &Monster) -> String {
    let powers = monster.powers.iter().flat_map(|power| [&power.name, &power.text]);
    let texts = monster.tags.iter().chain(powers).chain(&monster.defences).chain(&monster.note);
    texts.map(String::as_str).collect::<Vec<_>>().join(" ")
}

fn words_of(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

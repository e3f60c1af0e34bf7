//! The cards for saving throws, prayers, spells and other powers.

use std::collections::BTreeSet;
use std::sync::Arc;

use affray_fight::{Calling, Class, Condition, Power, RuleBook, SaveKind, SaveTable, When};
use affray_gate::output::{Card, Table, list};

use super::{book_cards, power_text};
use crate::input::powers::list::by_the_book;

const STAND_INS: &str = "These are stand-ins, in the manner of the 1970s games, and not Mahler's.";
const PRINCECONS: [&str; 3] = [
    "The built-in ones are from a later PrinceCon cover sheet, undated, seen only in an excerpt.",
    "We read a plus under its AC as better, at 5% a point.",
    "Whom a sweep reaches, and what a disarm does, are our rulings.",
];
/// The casters' lists are shown up to this level.
const TOP_LEVEL: u16 = 20;

pub fn saves(book: &RuleBook, saves: &SaveTable) -> Card {
    if let Some(matrix) = &book.matrix {
        return book_cards::saves(book, matrix);
    }
    let mut table = Table::new(["Class", "From level"].into_iter().chain(SaveKind::ALL.map(SaveKind::name)));
    for (calling, rows) in
        [(Calling::Fighter, &saves.fighter), (Calling::Cleric, &saves.cleric), (Calling::Mage, &saves.mage)]
    {
        for row in rows {
            let chances = SaveKind::ALL.map(|kind| row.chance(kind).to_string());
            table.row([calling.name().to_owned(), row.level.to_string()].into_iter().chain(chances));
        }
    }
    let notes = [
        "Roll the chance or less on d100; 00 always fails. A scout saves as a mage, a fighter/mage as the",
        "better of the two, and a monster as a fighter of its hit dice. One of 0+Y has Y ÷ 5.",
        "The built-in chances are the 1974 game's, as tabled in D. R. Collins's Arena, and not Mahler's.",
    ];
    Card::new("Saving throws (a stand-in)", table, notes)
}

/// Prayers, spells, and last the casters' lists. `usual` gives what a character has ready unless told otherwise.
pub fn spells<'a>(book: &RuleBook, powers: &[Arc<Power>], usual: impl Fn(Class) -> &'a [Arc<Power>]) -> Vec<Card> {
    let own = |power: &Arc<Power>| by_the_book(book, power).unwrap_or_else(|| power.clone());
    let mut cast = BTreeSet::new();
    let mut lists = Table::new(["Caster", "From level", "Has ready"]);
    for calling in [Calling::Cleric, Calling::Mage] {
        let at = |level| usual(Class::Character(calling, level));
        for level in (1..=TOP_LEVEL).filter(|&level| !at(level).is_empty() && at(level) != at(level - 1)) {
            cast.extend(at(level).iter().map(|power| &power.name));
            let ready: Vec<_> = at(level).iter().map(|power| with_uses(&own(power))).collect();
            lists.row([calling.name().to_owned(), level.to_string(), ready.join(", ")]);
        }
    }
    // Those that only monsters have go last.
    let mut powers = Vec::from_iter(powers.iter().map(own));
    powers.sort_by_key(|power| !cast.contains(&power.name));
    let spoiling = "A prayer or spell is spoiled and spent if its caster was hurt or seized earlier in the round.";
    let order = "Left to choose, a caster takes whichever would do the most good, if it beats his weapon.";
    vec![
        card(book, "Prayers", &powers, |when| when == When::Prayer, &[]),
        card(book, "Spells", &powers, |when| when == When::Spell, &[spoiling]),
        Card::new("Casters' lists", lists, [order, STAND_INS]),
    ]
}

/// All that is neither prayer nor spell, with the abilities that act by themselves first, and fighters' manoeuvres last.
pub fn powers(book: &RuleBook, powers: &[Arc<Power>]) -> Vec<Card> {
    let helpless = Condition::ALL.into_iter().filter(|it| it.is_helpless()).map(|it| it.name().to_owned());
    let helpless = format!("The {} are helpless: hit like the held.", list(helpless));
    let (fighters, anyones): (Vec<_>, Vec<_>) = powers.iter().cloned().partition(|it| it.fighter_level > 0);
    vec![
        card(book, "Abilities", powers, |when| !when.is_deed() && when != When::Attack, &[&helpless]),
        card(book, "Breaths and missiles", powers, |when| matches!(when, When::Breath | When::Missile), &[]),
        card(book, "Manoeuvres", &anyones, |when| when == When::Attack, &[]),
        card(book, "Items", powers, |when| when == When::Item, &[STAND_INS]),
        Card { title: "Fighters' manoeuvres".into(), ..card(book, "", &fighters, |_| true, &PRINCECONS) },
    ]
}

fn card(book: &RuleBook, title: &str, powers: &[Arc<Power>], is_wanted: impl Fn(When) -> bool, notes: &[&str]) -> Card {
    let rows =
        powers.iter().filter(|it| is_wanted(it.when)).map(|it| [it.name.clone(), power_text::describe(book, it)]);
    Card::new(&format!("{title} (stand-ins)"), Table::new(["Name", "What it does"]).with(rows), notes)
}

fn with_uses(power: &Power) -> String {
    match power.uses {
        Some(uses @ 2..) => format!("{} ×{uses}", power.name),
        _ => power.name.clone(),
    }
}

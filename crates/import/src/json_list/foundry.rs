//! The items of a Foundry actor: a monster's attacks and abilities, and a character's gear.

use serde_json::Value as Json;

use super::fields::{flatten, put_ability};
use crate::attacks::is_weapon;
use crate::row::{Field, Row};
use crate::text::{is_blank, pattern};

const MOST_ITEMS: usize = 300;

struct Item<'a> {
    kind: &'a str,
    name: String,
    data: &'a Json,
}

impl Item<'_> {
    /// `@hp.value` is a formula that only Foundry can work out.
    fn damage(&self) -> Option<String> {
        Some(flatten(&self.data["damage"])).filter(|it| !is_blank(it) && !it.starts_with('@'))
    }

    fn is_equipped(&self) -> bool {
        flatten(&self.data["equipped"]) == "true"
    }
}

pub(super) fn put_items(row: &mut Row, items: &[Json], dexterity: Option<i32>) {
    let items = items.iter().take(MOST_ITEMS).map(|item| Item {
        kind: item["type"].as_str().unwrap_or(""),
        name: flatten(&item["name"]),
        data: item.get("system").unwrap_or(&item["data"]),
    });
    let items: Vec<_> = items.collect();
    items.iter().filter(|it| it.kind == "spell").for_each(|it| row.put(Field::Spells, &it.name));
    if row.is_a_character() {
        return put_gear(row, &items, dexterity);
    }
    for item in items.iter().filter(|it| matches!(it.kind, "ability" | "feature")) {
        put_ability(row, &item.name, &flatten(&item.data["description"]));
    }
    let weapons = items.iter().filter(|it| it.kind == "weapon");
    if row.get(Field::Attacks).is_some() && row.get(Field::Damage).is_some() {
        // Its biography has given its attacks, with their counts, but perhaps not the dice of its breath.
        for item in weapons.filter(|it| pattern!("breath").is_match(&it.name)) {
            item.damage()
                .filter(|it| it != "0")
                .inspect(|dice| row.put(Field::Special, &format!("{} ({dice})", item.name)));
        }
    } else {
        row.set(Field::Attacks, &routines(weapons));
    }
}

/// Weapons of one pattern, which is a colour, are used together. With no pattern, teeth and claws go together, and a
/// hand weapon is used alone.
fn routines<'a>(weapons: impl Iterator<Item = &'a Item<'a>>) -> String {
    let mut routines: Vec<(&str, Vec<String>)> = Vec::new();
    for item @ Item { name, data, .. } in weapons {
        // The count may be in its name instead.
        let count = flatten(&data["counter"]["max"]).parse::<u32>().ok().filter(|&count| count > 1);
        let count = count.filter(|_| !pattern!(r"^\d|\(\d+\)$|[x×] ?\d+\)?$").is_match(name));
        let count = count.map_or(String::new(), |count| format!("{count} x "));
        let attack = format!("{count}{name} ({})", item.damage().as_deref().unwrap_or("special"));
        let colour = data["pattern"].as_str().filter(|it| *it != "transparent");
        let pattern = colour.or(is_weapon(name).then_some(name.as_str())).unwrap_or_default();
        match routines.iter_mut().find(|it| it.0 == pattern) {
            Some((_, attacks)) => attacks.push(attack),
            None => routines.push((pattern, vec![attack])),
        }
    }
    routines.into_iter().map(|(_, attacks)| attacks.join(" and ")).collect::<Vec<_>>().join(" or ")
}

/// What is equipped, or all that he has of a kind if none of it is.
fn put_gear(row: &mut Row, items: &[Item<'_>], dexterity: Option<i32>) {
    let in_use = |kind: &'static str| {
        let all = move || items.iter().filter(move |it| it.kind == kind);
        let any_marked = all().any(Item::is_equipped);
        all().filter(move |it| !any_marked || it.is_equipped())
    };
    for item in in_use("weapon").chain(in_use("armor")) {
        row.put(Field::Gear, &format!("{} ({})", item.name.replace(',', ""), item.damage().unwrap_or_default()));
    }
    // The OSE system stores no armour class for a character, but works it out as this does.
    if row.get(Field::Ac).or(row.get(Field::AscendingAc)).is_none() {
        let figure = |it: &Item<'_>| flatten(&it.data["ac"]).parse::<i8>().ok().map(i32::from);
        let (shields, suits): (Vec<_>, Vec<_>) = in_use("armor").partition(|it| it.data["type"] == "shield");
        let agility =
            dexterity.map_or(0, |score| [4, 6, 9, 13, 16, 18].into_iter().filter(|&it| score >= it).count() as i32 - 3);
        let ac = suits.into_iter().filter_map(figure).min().unwrap_or(9)
            - shields.into_iter().filter_map(figure).max().unwrap_or(0);
        row.put(Field::Ac, &format!("{0} [{1}]", ac - agility, 19 - ac + agility));
    }
}

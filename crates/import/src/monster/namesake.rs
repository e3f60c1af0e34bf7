//! What the built-in monster of the same name can tell of one that is imported.

use affray_fight_text::input::bestiary;
use affray_gate::json;
use affray_gate::words::quote;
use serde_json::Value as Json;

use super::powers::Tally;
use super::{Monster, check};
use crate::row::Row;
use crate::text::split_brackets;
use crate::vocabulary::{Sign, VOCABULARY};

/// Gives a monster those of its namesake's powers that are `wanted`, by their signs and by whether
/// the name is the very same, unless its own text settles them.
/// It is incomplete if it borrows anything, or goes without something deadly.
pub(super) fn borrow(monster: &mut Monster<'_>, tally: &Tally, wanted: impl Fn(Option<&Sign>, bool) -> bool) {
    let Some((namesake, is_exact)) = find(&monster.row.label()) else { return };
    let (mut given, mut missing) = (Vec::new(), Vec::new());
    for (key, value, name, words) in gifts(&namesake) {
        let sign = VOCABULARY.sign.iter().find(|sign| !sign.alone && sign.covers(&words));
        if sign.is_some_and(|sign| tally.settles(sign)) {
            continue;
        }
        let mut table = monster.reading.table.clone();
        let is_new = match (table.get_mut(key), &value) {
            (Some(Json::Array(own)), Json::Array(more)) if key == "powers" && !own.contains(&more[0]) => {
                own.extend_from_slice(more);
                true
            }
            (Some(_), _) => false,
            (None, _) => table.insert(key.into(), value).is_none(),
        };
        // A hug needs two attacks, which this one may lack.
        if is_new && wanted(sign, is_exact) && check(&table).is_empty() {
            monster.reading.table = table;
            given.extend((!given.contains(&name)).then_some(name));
        } else if is_new && sign.is_some_and(|sign| sign.deadly) && !missing.contains(&name) {
            missing.push(name);
        }
    }
    let name = quote(namesake["name"].as_str().unwrap_or(""));
    if !given.is_empty() {
        monster.lack("", format!("it was given these from the built-in {name}: {}", given.join(", ")));
    }
    if !missing.is_empty() {
        monster.lack("", format!("it lacks what the built-in {name} has: {}", missing.join(", ")));
    }
}

/// `None` if there is no namesake, or only some relative who lacks it.
pub(super) fn has(row: &Row, sign: &Sign) -> Option<bool> {
    let (namesake, is_exact) = find(&row.label())?;
    Some(gifts(&namesake).iter().any(|it| sign.covers(&it.3))).filter(|&has| has || is_exact)
}

/// `Dragon, Red (adult)` is a red dragon, and `Lycanthrope, Werewolf` a werewolf. A `mud imp` is only some kind of imp,
/// for which it gives false.
fn find(name: &str) -> Option<(Json, bool)> {
    let outside = split_brackets(name).0;
    let parts: Vec<_> = outside.split(',').map(str::trim).collect();
    let turned = parts.get(1).map(|second| [format!("{second} {}", parts[0]), (*second).to_owned()]);
    let were = parts[0].split(' ').filter(|word| word.to_lowercase().starts_with("were"));
    let same = turned.into_iter().flatten().chain([parts[0]].into_iter().chain(were).map(str::to_owned));
    let mut names = same.map(|it| (it, true)).chain(parts[0].rsplit(' ').take(1).map(|it| (it.to_owned(), false)));
    names.find_map(|(name, is_exact)| Some((json::json(bestiary::built_in().get(&name)?), is_exact)))
}

/// Each thing that could be borrowed: its key and value, its name, and the words that tell its sign.
fn gifts(namesake: &Json) -> Vec<(&'static str, Json, String, String)> {
    let powers = namesake["powers"].as_array().into_iter().flatten().map(|power| {
        let text = |value: &Json| value.as_str().unwrap_or("").to_owned();
        let name = text(power.get("name").unwrap_or(power));
        let words = format!("{} {name}", text(&power["like"]));
        ("powers", Json::from([power.clone()]), name, words)
    });
    const PROOF: &str = "only magic weapons hit";
    let defences = [
        ("needs_plus", "proof against plain weapons", PROOF),
        ("hurt_by", "proof against plain weapons", PROOF),
        ("immune", "immunities", ""),
        ("resists", "resistances", ""),
        ("magic_resistance", "magic resistance", "magic resistance"),
        ("tags", "tags", ""),
    ];
    let defences = defences
        .into_iter()
        .filter_map(|(key, name, words)| Some((key, namesake.get(key)?.clone(), name.into(), words.into())));
    powers.chain(defences).collect()
}

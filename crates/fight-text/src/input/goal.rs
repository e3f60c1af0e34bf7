//! Goals in words: `orcs win`, `Brand falls`, `nobody in the party falls and Priest taken alive`.

use affray_fight::odds::goal::{self, Goal, HowMany, Way};
use affray_fight::{Encounter, Ending, Id, Plight};
use affray_gate::Problem;
use affray_gate::words::{fold, fold_name, quote, suggest};

use super::value;
use crate::limits;

const TAKEN: &[Plight] = &[Plight::Tied, Plight::Helpless];

/// What can be said of someone, in each of its spellings.
const VERBS: [(&str, &[Plight]); 8] = [
    ("taken alive", TAKEN),
    ("falls|fall|fallen", &[Plight::Dying, Plight::Dead]),
    ("dies|die|dead|killed", &[Plight::Dead]),
    ("captured|tied", &[Plight::Tied]),
    ("stands|stand|standing", &[Plight::Fit]),
    (
        "survives|survive|lives|live",
        &[Plight::Fit, Plight::Fled, Plight::Tied, Plight::Helpless, Plight::Dying, Plight::Unmet],
    ),
    ("flees|flee", &[Plight::Fled]),
    ("petrified", &[Plight::Stone]),
];

/// Each of these may lead a name. Alone, or before `character`, it is of the party's characters.
const HOW_MANY: [(&str, HowMany); 3] = [
    ("nobody|no one|no-one|none|no", HowMany::None),
    ("anybody|anyone|somebody|someone|any|an|a", HowMany::Any),
    ("everybody|everyone|every|all", HowMany::All),
];

pub fn read(text: &str, encounter: &Encounter) -> Result<Goal, Problem> {
    Ok(Goal { text: text.trim().to_owned(), ways: clauses(text, |clause| ways(clause, encounter))? })
}

/// Reads the parts between each `and`, unless the whole reads as one, as with a name that holds an `and`.
pub(super) fn clauses<T>(text: &str, read: impl Fn(&str) -> Result<Vec<T>, Problem>) -> Result<Vec<T>, Problem> {
    if text.chars().count() > limits::GOAL_CHARS {
        return Err(Problem::new(format!("a goal has at most {} characters", limits::GOAL_CHARS)));
    }
    let words: Vec<_> = text.split_whitespace().collect();
    read(&words.join(" ")).or_else(|_| {
        let parts = words.split(|word| word.eq_ignore_ascii_case("and"));
        let each = parts.map(|part| read(part.join(" ").trim_end_matches(',')));
        Ok(each.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
    })
}

/// One clause.
pub(super) fn ways(text: &str, encounter: &Encounter) -> Result<Vec<Way>, Problem> {
    let text = &fold_name(text);
    let side = |name: &str| {
        let read = |name| value::side(name, &encounter.sides).ok();
        read(name).or_else(|| read(after(name, "the")?))
    };
    let ending = match fold(text).as_str() {
        "allfell" => Some(Ending::AllFell),
        "allfled" => Some(Ending::AllFled),
        "stopped" => Some(Ending::Stopped),
        _ => None,
    };
    if let Some(ending) = before(text, "wins|win").and_then(side).or(side(text)).map(Ending::Won).or(ending) {
        return Ok(vec![Way::Ends(ending)]);
    } else if let Some(side) = before(text, "loses|lose").and_then(side) {
        return Ok(vec![Way::Loses(side)]);
    }
    let (subject, plights) = VERBS.iter().find_map(|&(verb, it)| Some((before(text, verb)?, it))).ok_or_else(|| {
        Problem::new(format!("{} is not a way for this fight to go", quote(text))).help(format!(
            "give the winning side ({}), all-fell, stopped, or a name and then falls, dies, captured, taken alive, \
             stands, survives or flees; `nobody in the party falls` reads too",
            encounter.sides.join(", ")
        ))
    })?;
    let (how_many, ids) = whom(before(subject, "is|are").unwrap_or(subject), encounter)?;
    // A captive stays taken only if his side loses, since winners free their own.
    let beaten = ids.first().filter(|_| plights == TAKEN && how_many != HowMany::None);
    let beaten = beaten.map(|&who| Way::Loses(encounter[who].side));
    Ok(std::iter::once(Way::Fares(how_many, ids, plights.to_vec())).chain(beaten).collect())
}

fn whom(subject: &str, encounter: &Encounter) -> Result<(HowMany, Vec<Id>), Problem> {
    let called = |name: &str| {
        let is_called = |&who: &Id| {
            let (combatant, side) = (&encounter[who], encounter.side_name(encounter[who].side));
            [&combatant.name, &combatant.group, side].into_iter().any(|own| fold_name(own) == name)
        };
        Some(Vec::from_iter(encounter.ids().filter(is_called))).filter(|ids| !ids.is_empty())
    };
    let party = || {
        let side = goal::party(encounter);
        let characters = Some(Vec::from_iter(goal::characters(encounter, side))).filter(|ids| !ids.is_empty());
        characters.unwrap_or_else(|| encounter.ids().filter(|&who| encounter[who].side == side).collect())
    };
    let named = |name: &str| {
        let bare = after(name, "the").unwrap_or(name);
        let is_party = ["", "party", "character", "characters"].contains(&bare);
        let singular = || called(bare.strip_suffix('s')?);
        called(name).or_else(|| called(bare)).or_else(singular).or_else(|| is_party.then(party))
    };
    let counted = HOW_MANY.iter().find_map(|&(words, how_many)| {
        let rest = after(subject, words)?;
        Some((how_many, after(rest, "in|of|on|among").unwrap_or(rest)))
    });
    let whole = named(subject).filter(|_| !subject.is_empty()).map(|ids| (HowMany::All, ids));
    whole.or_else(|| counted.and_then(|(how_many, name)| Some((how_many, named(name)?)))).ok_or_else(|| {
        let name = counted.map_or(subject, |it| it.1);
        Problem::new(format!("nobody is called {}", quote(name)))
            .help(suggest(name, encounter.combatants.iter().map(|it| it.name.as_str())))
    })
}

/// What follows one of these words, with which the text begins.
pub(super) fn after<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    let rests = words.split('|').filter_map(|word| text.strip_prefix(word));
    rests.into_iter().find(|rest| rest.is_empty() || rest.starts_with(' ')).map(str::trim_start)
}

/// What comes before one of these words, with which the text ends.
fn before<'a>(text: &'a str, words: &str) -> Option<&'a str> {
    words.split('|').find_map(|word| text.strip_suffix(word)?.strip_suffix(' '))
}

/// For each entry that is wanted alive, the goal that it is taken.
pub fn wanted(encounter: &Encounter) -> impl Iterator<Item = String> {
    let entries = encounter.combatants.chunk_by(|a, b| a.group == b.group);
    entries.filter(|entry| entry[0].wanted_alive).map(|entry| format!("{} taken alive", entry[0].group))
}

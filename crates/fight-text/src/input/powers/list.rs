//! The powers that one combatant has, and how many uses are gone.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use affray_fight::{Class, Deed, Encounter, GmAction, Power, Profile, RuleBook, Script, When};
use affray_gate::words::{fold_power, quote, suggest};
use affray_gate::{Entry, Fields, Gate, Node, Problem, Slot, Value};

use super::Library;
use crate::input::sheet::Sheet;
use crate::input::value;
use crate::limits;

/// Those listed, or else the usual ones of the class, and then any extra. Their dice are not yet multiplied by level.
pub fn of(gate: &Gate, sheet: &Sheet, class: Option<Class>) -> Vec<Arc<Power>> {
    let class = class.filter(|_| sheet.catalogue.usual_powers && !sheet.powers.is_given());
    let mut powers = class.map_or(sheet.powers.items(), |class| sheet.catalogue.powers.usual(class)).to_vec();
    for extra in sheet.extra_powers.or_default() {
        match place(&powers, &extra.name) {
            Some(place) => powers[place] = extra,
            None => powers.push(extra),
        }
    }
    if let Some([manoeuvre]) = sheet.manoeuvre.check(gate, |named| one_manoeuvre(named)) {
        // It is considered before any other.
        powers.retain(|power| power.name != manoeuvre.name);
        let first = powers.iter().position(|power| power.when == When::Attack);
        powers.insert(first.unwrap_or(powers.len()), manoeuvre.clone());
    }
    if powers.len() > Power::MAX_EACH {
        sheet.powers.fault(gate, Problem::new(format!("a combatant has at most {} powers", Power::MAX_EACH)));
    }
    powers
}

fn one_manoeuvre(named: &[Arc<Power>]) -> Result<&[Arc<Power>], Problem> {
    match named {
        [_, _, ..] => Err(Problem::new("an attack has only one manoeuvre").help("name one")),
        [power] if power.when != When::Attack => {
            Err(Problem::new(format!("{} is not a manoeuvre", quote(&power.name))).help("list it in `powers`"))
        }
        _ => Ok(named),
    }
}

/// The problem of a manoeuvre that is beyond someone, if it is.
pub fn untrained(power: &Power, who: &str, class: Class) -> Option<Problem> {
    let (name, level) = (quote(&power.name), power.fighter_level);
    let problem = || Problem::new(format!("{name} is for fighters of level {level} or more, and {who} is a {class}"));
    (!power.is_for(class)).then(|| problem().help("choose another manoeuvre"))
}

pub fn place(powers: &[Arc<Power>], name: &str) -> Option<usize> {
    let name = fold_power(name);
    powers.iter().position(|power| fold_power(&power.name) == name)
}

/// The problem of a power that someone has not got.
pub fn lacking(who: &str, powers: &[Arc<Power>], name: &str) -> Problem {
    let problem = Problem::new(format!("{who} has no power called {}", quote(name)));
    if powers.is_empty() {
        let problem = problem.help("list it in `powers`");
        return problem.form_help("add it to that combatant's powers");
    }
    problem.help(suggest(name, powers.iter().map(|power| power.name.as_str())))
}

/// A power as someone of this level has it.
pub fn at_level(power: &Arc<Power>, level: u16) -> Result<Arc<Power>, Problem> {
    if !power.depends_on_level() {
        return Ok(power.clone());
    }
    let problem = |error| Problem::new(format!("at level {level} its dice are too many: {error}")).about(&power.name);
    power.for_level(level).map(Arc::new).map_err(problem)
}

/// A book's own way of turning, if this is the built-in prayer. It keeps any number of uses that was written for it.
pub fn by_the_book(book: &RuleBook, power: &Power) -> Option<Arc<Power>> {
    let turning = book.turning.as_ref()?;
    let prayer = Library::built_in().find("turn undead").ok()?.filter(|it| it.name == power.name)?;
    let uses = power.uses.filter(|_| power.uses != prayer.uses);
    (Power { uses: prayer.uses, ..power.clone() } == **prayer)
        .then(|| Arc::new(Power { uses, ..power.by_table(turning) }))
}

/// Gives them to a profile, and reports any that its attacks could never set off.
pub fn give(gate: &Gate, sheet: &Sheet, powers: &[Arc<Power>], profile: &mut Profile) {
    let level = profile.class.level();
    let own =
        |power: &Arc<Power>| by_the_book(sheet.catalogue.book(), power).map_or_else(|| at_level(power, level), Ok);
    let scaled = powers.iter().map(|power| own(power).map_err(|problem| sheet.powers.fault(gate, problem)));
    profile.powers = scaled.filter_map(Result::ok).collect();
    let shoots = sheet.missile.is_given() || sheet.tactic.value() == Some(Deed::Shoot);
    for power in powers {
        if let Some(problem) = untrained(power, sheet.name.get().map_or("this", String::as_str), profile.class) {
            // In a list it is only never used, so that one who has been drained can be written out and read again.
            match sheet.manoeuvre.items().contains(power) {
                true => sheet.manoeuvre.fault(gate, problem),
                false => sheet.powers.warn(gate, problem),
            }
        }
        let Some(reach) = power.when.rides_on() else { continue };
        let made = if profile.is_armed_for(reach) { profile.arm(reach).attacks.len() } else { 0 };
        if power.when == When::Shot && !shoots {
            let problem =
                Problem::new(format!("{} goes with a missile hit, and it does not shoot", quote(&power.name)));
            sheet.powers.warn(gate, problem.help("make its tactic shoot, or make the power a `hit` one"));
        }
        let needed = power.attacks.last().map_or(1, |&last| usize::from(last));
        let problem = Problem::new(format!("{} goes with attack {needed}, which is never made", quote(&power.name)));
        let problem = problem.help("give `damage` for each attack, or change the powers");
        // A monster that is handed a weapon loses its claws, and whatever went with them.
        match (needed > made, sheet.weapon.is_given()) {
            (true, true) => sheet.powers.warn(gate, problem),
            (true, false) => sheet.powers.fault(gate, problem),
            (false, _) => {}
        }
    }
}

/// `used = { fireball = 1 }`.
pub fn used(node: &Node) -> Result<BTreeMap<String, u16>, Problem> {
    let Value::Table(entries) = &node.value else {
        let problem = Problem::new("expected powers, each with the uses that are gone");
        return Err(problem.help("write `used = { sleep = 1 }`").form_help("give a number for each"));
    };
    let uses = |it: &Entry| value::whole(0..=limits::USES)(&it.node).map_err(|problem| problem.about(&it.key));
    entries.iter().map(|entry| Ok((entry.key.clone(), uses(entry)?))).collect()
}

/// The uses already spent of each power.
pub fn spent(gate: &Gate, sheet: &Sheet, powers: &[Arc<Power>]) -> Vec<u16> {
    let mut spent = Vec::new();
    for (name, uses) in sheet.used.get().into_iter().flatten().take_while(|_| !gate.has_too_many_faults()) {
        let Some(place) = place(powers, name) else {
            // Only a warning for a real power: a roster may be used after its lists change, or with powers off.
            let report = if sheet.catalogue.powers.find(name).is_ok() { Slot::warn } else { Slot::fault };
            report(&sheet.used, gate, lacking("this combatant", powers, name));
            continue;
        };
        match value::parse_whole(&uses.to_string(), &(0..=powers[place].uses.unwrap_or(limits::USES))) {
            Ok(0) => {}
            Ok(uses) => {
                spent.resize(spent.len().max(place + 1), 0);
                spent[place] = uses;
            }
            Err(problem) => sheet.used.fault(gate, problem.about(name)),
        }
    }
    spent
}

/// Forgetting to give a row to anyone would leave it out of the odds in silence.
pub fn warn_of_unused(file: &Fields<'_>, encounter: &Encounter) {
    // A bestiary's rows have no place in this file, and are there for whoever needs them.
    let rows: Vec<_> = file.items("power").into_iter().filter(|row| !row.span.is_empty()).collect();
    if rows.is_empty() {
        return;
    }
    let scripted = encounter.scripts.values().flat_map(Script::interventions).filter_map(|entry| match &entry.action {
        GmAction::Power(power) => Some(power),
        _ => None,
    });
    let had =
        encounter.combatants.iter().flat_map(|it| &it.profile.powers).chain(&encounter.common_powers).chain(scripted);
    let lists = file.items("combatant").into_iter().flat_map(Node::entries).flat_map(|entry| entry.node.items());
    let models = rows.iter().copied().chain(lists).filter_map(|row| row.text_of("like"));
    let used: HashSet<_> = had.map(|power| power.name.as_str()).chain(models).map(fold_power).collect();
    let is_a_manoeuvre = |row: &Node| row.text_of("when").is_some_and(|when| when.eq_ignore_ascii_case("attack"));
    for name in rows.into_iter().filter(|row| !is_a_manoeuvre(row)).filter_map(|row| row.get("name")) {
        if let Some(text) = name.scalar().filter(|text| !used.contains(&fold_power(text))) {
            let problem = Problem::new(format!("nobody has the power {}", quote(text)));
            file.gate.warn(&name.span, problem.help("name it in a combatant's `powers`"));
        }
    }
}

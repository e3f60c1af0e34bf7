//! The powers that one combatant has, and how many uses are gone.

use std::collections::HashSet;
use std::sync::Arc;

use affray_fight::{Deed, Encounter, GmAction, Power, Profile, Script, When};
use affray_gate::words::{fold_power, quote, suggest};
use affray_gate::{Fields, Node, Problem, Value};

use super::Library;
use crate::input::value;
use crate::limits;

/// Those listed, or else the `usual` ones, and then any extra. Their dice are not yet multiplied by level.
pub fn read(fields: &Fields<'_>, library: &Library, usual: &[Arc<Power>]) -> Vec<Arc<Power>> {
    let mut powers = if fields.has("powers") { library.list(fields, "powers") } else { usual.to_vec() };
    for extra in library.list(fields, "extra_powers") {
        match place(&powers, &extra.name) {
            Some(place) => powers[place] = extra,
            None => powers.push(extra),
        }
    }
    if powers.len() > Power::MAX_EACH {
        fields.fault("powers", Problem::new(format!("a combatant has at most {} powers", Power::MAX_EACH)));
    }
    powers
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

/// Gives them to a profile, and reports any that its attacks could never set off.
pub fn give(fields: &Fields<'_>, powers: &[Arc<Power>], profile: &mut Profile) {
    let level = profile.class.level();
    let scaled = powers.iter().map(|power| at_level(power, level).map_err(|problem| fields.fault("powers", problem)));
    profile.powers = scaled.filter_map(Result::ok).collect();
    let shoots =
        fields.has("missile") || fields.node("tactic").is_some_and(|node| value::deed(node) == Ok(Deed::Shoot));
    for power in powers {
        let Some(made) = power.when.rides_on().map(|reach| profile.arm(reach).attacks.len()) else { continue };
        if power.when == When::Shot && !shoots {
            let problem =
                Problem::new(format!("{} goes with a missile hit, and it does not shoot", quote(&power.name)));
            fields.warn("powers", problem.help("make its tactic shoot, or make the power a `hit` one"));
        }
        let needed = power.attacks.last().map_or(1, |&last| usize::from(last));
        let problem = Problem::new(format!("{} goes with attack {needed}, which is never made", quote(&power.name)));
        let problem = problem.help("give `damage` for each attack, or change the powers");
        // A monster that is handed a weapon loses its claws, and whatever went with them.
        match (needed > made, fields.has("weapon")) {
            (true, true) => fields.warn("powers", problem),
            (true, false) => fields.fault("powers", problem),
            (false, _) => {}
        }
    }
}

/// The uses already spent of each power, from `used = { fireball = 1 }`.
pub fn spent(fields: &Fields<'_>, library: &Library, powers: &[Arc<Power>]) -> Vec<u16> {
    let mut spent = Vec::new();
    let entries = fields.get("used", |node| match &node.value {
        Value::Table(entries) => Ok(entries),
        _ => Err(Problem::new("expected powers, each with the uses that are gone")
            .help("write `used = { sleep = 1 }`")
            .form_help("give a number for each")),
    });
    for entry in entries.into_iter().flatten().take_while(|_| !fields.gate.has_too_many_faults()) {
        let fault = |problem| fields.gate.fault_of("used", &entry.node.span, problem);
        let Some(place) = place(powers, &entry.key) else {
            // A roster outlives a change of list, or a fight without powers.
            let problem = lacking("this combatant", powers, &entry.key);
            if library.find(&entry.key).is_ok() {
                fields.warn("used", problem)
            } else {
                fault(problem)
            }
            continue;
        };
        match value::whole(0..=powers[place].uses.unwrap_or(limits::USES))(&entry.node) {
            Ok(0) => {}
            Ok(uses) => {
                spent.resize(spent.len().max(place + 1), 0);
                spent[place] = uses;
            }
            Err(problem) => fault(problem.about(&entry.key)),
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
    let models = rows.iter().copied().chain(lists).filter_map(|row| row.get("like")?.scalar());
    let used: HashSet<_> = had.map(|power| power.name.as_str()).chain(models).map(fold_power).collect();
    let is_a_manoeuvre =
        |row: &Node| row.get("when").and_then(Node::scalar).is_some_and(|when| when.eq_ignore_ascii_case("attack"));
    for name in rows.into_iter().filter(|row| !is_a_manoeuvre(row)).filter_map(|row| row.get("name")) {
        if let Some(text) = name.scalar().filter(|text| !used.contains(&fold_power(text))) {
            let problem = Problem::new(format!("nobody has the power {}", quote(text)));
            file.gate.warn(&name.span, problem.help("name it in a combatant's `powers`"));
        }
    }
}

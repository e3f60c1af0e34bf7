//! A `gm` entry: one thing that the game master does.

use std::sync::Arc;

use affray_fight::{Combatant, Effect, GmAction, Id, Intervention, On, Power};
use affray_gate::words::quote;
use affray_gate::{Entry, Fields, Node, Problem, Value};

use super::reader::Reader;
use crate::input::powers::list;
use crate::input::value::{self, MODIFIER_FIGURES};
use crate::input::{conditions, profile};
use crate::limits;

/// An entry with any of these is a power that is written in place.
const OF_A_POWER: [&str; 4] = ["save", "save_bonus", "saved", "kind"];
const DEEDS: [&str; 7] = ["damage", "heal", "condition", "clear", "free", "leave", "rejoin"];

pub fn read(fields: &Fields<'_>, reader: &mut Reader<'_>) -> Option<Intervention> {
    let on = reader.who(fields);
    let count = |keys: &[&str]| keys.iter().filter(|key| fields.has(key)).count();
    let (plain, in_place) = (count(&DEEDS) + count(&MODIFIER_FIGURES).min(1), count(&OF_A_POWER) > 0);
    let things =
        if in_place { 1 + count(&["power", "clear", "free", "leave", "rejoin"]) } else { plain + count(&["power"]) };
    if things != 1 {
        let help =
            "give one of damage, heal, condition, save, power, clear, free, leave, rejoin, or a modifier's figures";
        let problem = match things {
            0 => Problem::new("this does nothing").form_help("fill in one of its figures"),
            _ => Problem::new("a game master's entry does exactly one thing"),
        };
        fields.gate.fault(&fields.span, problem.help(help));
        return None;
    }
    for key in ["uses", "level"].into_iter().filter(|key| fields.has(key) && !fields.has("power")) {
        fields.fault(key, Problem::new(format!("`{key}` goes only with a `power`")));
    }
    let action = match (in_place, fields.has("power"), fields.has("uses")) {
        (true, ..) => GmAction::Power(written_in_place(fields, reader)?),
        (_, true, true) => uses(fields, reader, on.as_deref()?)?,
        (_, true, false) => GmAction::Power(power(fields, reader)?),
        _ => plain_action(fields, reader)?,
    };
    if fields.has("rounds") && !in_place && !matches!(action, GmAction::Lay(..)) {
        fields.fault("rounds", Problem::new("only a condition or a modifier lasts for `rounds`"));
    }
    if let (GmAction::Damage(_), Some(label)) = (&action, fields.node("label").and_then(Node::scalar)) {
        warn_of_a_kind(fields, &label.to_lowercase(), &reader.known(on.as_deref().unwrap_or_default()));
    }
    match &action {
        GmAction::Lay(effect, _) => reader.labels.extend([effect.name().to_lowercase()]),
        GmAction::Power(power) => reader.note_labels(power),
        _ => {}
    }
    Some(Intervention { on: on?, action, label: fields.get("label", value::name).filter(|_| !in_place) })
}

/// A label is only a word for the log, though it reads there as a kind would.
fn warn_of_a_kind(fields: &Fields<'_>, label: &String, victims: &[(Id, &Combatant)]) {
    let would_matter = |Combatant { profile, .. }: &Combatant| {
        let stops_healing = profile.powers.iter().any(|power| power.stopped_by.contains(label));
        stops_healing || profile.defences.immune.contains(label) || profile.defences.resists.contains(label)
    };
    if let Some((_, victim)) = victims.iter().find(|(_, victim)| would_matter(victim)) {
        let problem = Problem::new(format!(
            "this is only labelled {}, so to {} it is an ordinary wound",
            quote(label),
            victim.group
        ));
        fields
            .warn("label", problem.help(format!("give `kind = \"{label}\"`")).form_help("give it as the kind of harm"));
    }
}

fn plain_action(fields: &Fields<'_>, reader: &Reader<'_>) -> Option<GmAction> {
    let rounds = fields.get("rounds", value::whole(1..=limits::ROUNDS as u16));
    if MODIFIER_FIGURES.iter().any(|key| fields.has(key)) {
        return Some(GmAction::Lay(Effect::Modifier(Arc::new(profile::modifier(fields)?)), rounds));
    }
    let on_only = |node| if value::flag(node)? { Ok(()) } else { Err(Problem::new("it can only be true")) };
    let condition = fields.get("condition", conditions::one).inspect(|it| conditions::warn_if_own(fields, it));
    let action = None
        .or(fields.get("damage", value::dice).map(GmAction::Damage))
        .or(fields.get("heal", value::dice).map(GmAction::Heal))
        .or(condition.map(|it| GmAction::Lay(it, rounds)))
        .or(fields.get("clear", |node| clearable(node, reader)).map(GmAction::Clear))
        .or(fields.get("free", on_only).map(|()| GmAction::Free))
        .or(fields.get("leave", on_only).map(|()| GmAction::Leave))
        .or(fields.get("rejoin", on_only).map(|()| GmAction::Rejoin))?;
    if let GmAction::Damage(dice) | GmAction::Heal(dice) = &action
        && dice.bounds().1 < 0
    {
        let problem = Problem::new(format!("{dice} is less than nothing"));
        fields.gate.fault(
            &fields.span,
            problem.help("use `damage` or `heal`, with a positive figure").form_help("give a positive figure"),
        );
    }
    Some(action)
}

fn clearable(node: &Node, reader: &Reader<'_>) -> Result<String, Problem> {
    let name = value::name(node)?;
    let mut lists = reader.combatants.iter().flatten().map(|combatant| &combatant.profile.powers);
    match value::parse_condition(&name) {
        Ok(condition) => Ok(condition.name().to_owned()),
        Err(_) if reader.labels.contains(&name.to_lowercase()) => Ok(name),
        Err(_) => lists.find_map(|powers| Some(powers[list::place(powers, &name)?].name.clone())).ok_or_else(|| {
            Problem::new(format!("{} is neither a condition nor a modifier laid earlier", quote(&name)))
        }),
    }
}

/// A call for a save, or harm of some kind, from the entry's own keys.
fn written_in_place(fields: &Fields<'_>, reader: &Reader<'_>) -> Option<Arc<Power>> {
    let keys = OF_A_POWER.into_iter().chain(["damage", "heal", "condition", "rounds"]).chain(MODIFIER_FIGURES);
    let entries = keys.filter_map(|key| {
        let node = fields.node(key)?.clone();
        Some(Entry { key: key.to_owned(), key_span: node.span.clone(), node })
    });
    made_up(fields, &Node { value: Value::Table(entries.collect()), span: fields.span.clone() }, reader).map(Arc::new)
}

/// A row that needs neither a name nor a time.
fn made_up(fields: &Fields<'_>, row: &Node, reader: &Reader<'_>) -> Option<Power> {
    let mut entries = row.entries().to_vec();
    let mut add = |key, text: &str| entries.push(Entry::at(&row.span, key, Value::Text(text.to_owned())));
    let name = row.get("name").and_then(Node::scalar);
    let is_new = row.get("when").or(row.get("like")).is_none() && name.is_none_or(|it| reader.powers.find(it).is_err());
    if is_new {
        add("when", "item");
    }
    // It falls on those whom the entry names, friend or foe.
    let when = row.get("when").and_then(|node| value::one_of("a time", value::whens())(node).ok());
    if row.get("on").or(row.get("like")).is_none() && when.map_or(is_new, |when| when.usual_on() == On::Target) {
        add("on", "target");
    }
    if name.is_none() && row.get("like").is_none() {
        let called =
            [fields.node("label"), row.get("kind"), row.get("save")].into_iter().find_map(|node| node?.scalar());
        add("name", called.unwrap_or(Intervention::UNNAMED));
    }
    reader.powers.row(fields.gate, &Node { value: Value::Table(entries), span: row.span.clone() })
}

/// A power with no user. It does not roll to hit, and nobody's fall ends it.
fn power(fields: &Fields<'_>, reader: &Reader<'_>) -> Option<Arc<Power>> {
    let power = match fields.node("power")? {
        row @ Node { value: Value::Table(_), .. } => made_up(fields, row, reader)?,
        _ => Power::clone(fields.get("power", |node| reader.powers.find(value::text(node)?))??),
    };
    let mut power = Arc::new(Power { shots: 0, until_user_falls: false, ..power });
    if power.depends_on_level() {
        let at_level = |node| list::at_level(&power, value::whole(1..=limits::LEVEL)(node)?);
        power = fields.need("level", "6", at_level)?;
    } else if fields.has("level") {
        fields.warn("level", Problem::new(format!("{} is the same at any level", quote(&power.name))));
    }
    if power.needs_a_user() {
        let problem = Problem::new(format!("{} depends on who uses it", quote(&power.name)));
        fields.fault("power", problem.help("declare it as someone's deed"));
    }
    Some(power)
}

/// Sets the uses that are left.
fn uses(fields: &Fields<'_>, reader: &Reader<'_>, on: &[Id]) -> Option<GmAction> {
    let name = fields.get("power", value::text)?;
    let mut found = None;
    for (_, combatant) in reader.known(on) {
        let powers = &combatant.profile.powers;
        let own = |_| list::place(powers, name).ok_or_else(|| list::lacking(&combatant.group, powers, name));
        let power = &powers[fields.get("power", own)?];
        let Some(most) = power.uses else {
            fields.fault("uses", Problem::new(format!("{} has no limit on its uses", quote(&power.name))));
            return None;
        };
        found = Some(GmAction::Uses { power: power.name.clone(), left: fields.get("uses", value::whole(0..=most))? });
    }
    found
}

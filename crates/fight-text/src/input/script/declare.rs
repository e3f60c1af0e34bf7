//! A `declare` entry: a deed, with any power or manoeuvre that goes with it.

use std::sync::Arc;

use affray_fight::{Combatant, Declaration, Deed, Id, On, Power, PowerRef, When};
use affray_gate::words::quote;
use affray_gate::{Fields, Node, Problem, Value};

use super::reader::Reader;
use crate::input::powers::list;
use crate::input::{combatant, value};

pub fn read(fields: &Fields<'_>, reader: &mut Reader<'_>) -> Option<Vec<Declaration>> {
    let (who, deed) = (reader.who(fields), deed(fields));
    let targets = match deed {
        Some(Deed::Use) => fields.get("target", |node| reader.everyone(node)).unwrap_or_default(),
        _ => fields.each("target", |node| one(reader, node)),
    };
    let (who, deed) = (who?, deed?);
    if deed == Deed::Use {
        fields.gate.pass(fields.node("who")?, reader.spend(who.len() * targets.len()))?;
    } else if let Some(&own) = who.iter().find(|id| targets.contains(id)) {
        fields.fault("target", Problem::new(format!("{} cannot {} himself", reader.cast.name(own), deed.name())));
    }
    let key = if deed == Deed::Use { "power" } else { "manoeuvre" };
    let made_up = match fields.node(key) {
        Some(node) if matches!(node.value, Value::Table(_)) => Some(Arc::new(reader.powers.row(fields.gate, node)?)),
        _ => None,
    };
    let known = reader.known(&who);
    let declare = |(id, combatant): (Id, &Combatant)| {
        let power = match fields.has(key) {
            true => Some(fields.get(key, |node| choose(node, made_up.as_ref(), deed, combatant, reader))??),
            false => None,
        };
        let flaw = match &power {
            Some((_, power)) if deed == Deed::Use => misaimed(power, id, &targets).map(|problem| ("target", problem)),
            _ => beyond(combatant, deed, &targets),
        };
        if let Some((key, problem)) = flaw {
            fields.fault(key, problem);
            return None;
        }
        Some(Declaration { power: power.map(|(place, _)| place), ..Declaration::new(id, deed, targets.clone()) })
    };
    known.into_iter().map(declare).collect()
}

/// A power or a manoeuvre says what the deed is.
fn deed(fields: &Fields<'_>) -> Option<Deed> {
    let implied = [("power", Deed::Use), ("manoeuvre", Deed::Attack)].into_iter().filter(|(key, _)| fields.has(key));
    let read = value::one_of("something that a combatant can do", value::declared_deeds());
    let deed = match implied.clone().next() {
        Some((_, deed)) if !fields.has("does") => deed,
        _ => fields.need("does", "\"attack\"", read)?,
    };
    if let Some((key, wanted)) = implied.into_iter().find(|&(_, wanted)| wanted != deed) {
        let problem = Problem::new(format!("a {key} goes with `{}`, not with `{}`", wanted.name(), deed.name()));
        fields.fault(key, problem.help("declare one or the other"));
        return None;
    }
    if deed == Deed::Use {
        fields.need("power", "\"sleep\"", Ok)?;
    }
    Some(deed)
}

pub(super) fn one(reader: &Reader<'_>, node: &Node) -> Result<Id, Problem> {
    let name = value::text(node)?;
    let named = reader.cast.find(name)?;
    if let [one] = named[..] {
        return Ok(one);
    }
    let example = named.first().map_or("", |&id| reader.cast.name(id));
    Err(Problem::new(format!("{} is more than one", quote(name))).help(format!("name one, such as `{example}`")))
}

/// One of the combatant's own powers, a manoeuvre that anyone knows, or one that is made up.
/// `None` for a row whose faults are reported already.
fn choose(
    node: &Node,
    made_up: Option<&Arc<Power>>,
    deed: Deed,
    Combatant { group, profile, .. }: &Combatant,
    reader: &mut Reader<'_>,
) -> Result<Option<(PowerRef, Arc<Power>)>, Problem> {
    let (own, power) = match made_up {
        Some(power) => (None, list::at_level(power, profile.class.level())?),
        None => match (list::place(&profile.powers, value::text(node)?), reader.powers.find(value::text(node)?)) {
            (Some(place), _) => (Some(PowerRef::Own(place as u8)), profile.powers[place].clone()),
            (None, Ok(None)) => return Ok(None),
            (None, Ok(Some(power))) if deed == Deed::Attack || power.when == When::Attack => (None, power.clone()),
            (None, Err(problem)) if deed == Deed::Attack => return Err(problem),
            (None, _) => return Err(list::lacking(group, &profile.powers, value::text(node)?)),
        },
    };
    let name = quote(&power.name);
    match (deed, power.when) {
        (Deed::Use, When::Attack) => {
            Err(Problem::new(format!("{name} is a manoeuvre")).help("declare it as the `manoeuvre`"))
        }
        (Deed::Use, when) if !when.is_deed() => {
            Err(Problem::new(format!("{name} happens by itself, and is not declared")))
        }
        (Deed::Attack, when) if when != When::Attack => {
            Err(Problem::new(format!("{name} is not a manoeuvre")).help("declare it as the `power`"))
        }
        _ => Ok(Some((own.map_or_else(|| reader.share(power.clone()), Ok)?, power))),
    }
}

/// Why a power cannot have these targets, if that is so.
fn misaimed(power: &Power, user: Id, targets: &[Id]) -> Option<Problem> {
    let name = quote(&power.name);
    match (power.on, targets) {
        (On::User, [other, ..]) if *other != user || targets.len() > 1 => {
            Some(Problem::new(format!("{name} reaches only its user")).help("name no target"))
        }
        (On::Target | On::Ally, [_, _, ..]) => {
            Some(Problem::new(format!("{name} reaches only one")).help("name one target"))
        }
        _ => None,
    }
}

/// Why a plain deed is beyond this combatant, and the key that is at fault.
fn beyond(combatant: &Combatant, deed: Deed, targets: &[Id]) -> Option<(&'static str, Problem)> {
    if let Some(problem) = combatant::cannot(&combatant.profile, deed) {
        return Some(("does", problem.about(&combatant.group)));
    }
    let attacks =
        deed.reach().map_or(usize::from(deed != Deed::Wait), |reach| combatant.profile.arm(reach).attacks.len());
    (targets.len() > attacks.min(1) && targets.len() != attacks).then(|| {
        let problem = Problem::new(format!("{} cannot {} {} targets", combatant.group, deed.name(), targets.len()));
        ("target", problem.help("name one target, or one for each attack; `wait` takes none"))
    })
}

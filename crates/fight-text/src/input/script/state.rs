//! An encounter's `[[state]]` rows, which take up a fight that is under way.

use std::sync::Arc;

use affray_fight::{ActiveEffect, Declaration, Effect, Fate, Id, Nerve, Ongoing, Origin, PowerRef, Rising, State};
use affray_gate::{Fields, Problem, Value};

use super::declare;
use super::reader::Reader;
use crate::input::powers::{list, vocabulary};
use crate::input::value::{self, MODIFIER_FIGURES};
use crate::input::{keys, profile};
use crate::limits;

/// One for each combatant, or none at all if there are no rows.
pub fn read(encounter: &Fields<'_>, reader: &mut Reader<'_>) -> Vec<State> {
    let mut states = vec![None; reader.combatants.len()];
    for node in encounter.rows("state", limits::COMBATANTS) {
        let Some(fields) = encounter.gate.fields(node, "a state", keys::STATE) else { continue };
        let Some(who) = fields.need("who", "\"Brand\"", |node| declare::one(reader, node)) else { continue };
        if states[who.index()].replace(row(&fields, who, reader)).is_some() {
            fields.fault("who", Problem::new(format!("{} has two states", reader.cast.name(who))).help("merge them"));
        }
    }
    if encounter.has("state") { states.into_iter().map(Option::unwrap_or_default).collect() } else { Vec::new() }
}

fn row(fields: &Fields<'_>, who: Id, reader: &mut Reader<'_>) -> State {
    let flag = |key| fields.get(key, value::flag).unwrap_or(false);
    let points = |key| fields.get(key, value::whole(0..=i32::MAX / 2)).unwrap_or(0);
    let rounds_left = fields.get("rises_in", value::whole(0..=limits::ROUNDS as u16));
    let fate = fields.get("fate", value::one_of("a fate", value::FATES)).unwrap_or_default();
    if fate == Fate::Fallen && reader.combatants[who.index()].is_some_and(|it| it.hp.is_none()) {
        fields.fault("fate", Problem::new("one who has fallen needs an `hp` in his own entry"));
    }
    let effects =
        fields.rows("effects", limits::MODIFIERS).filter_map(|it| fields.gate.fields(it, "an effect", keys::EFFECT));
    let slain_by = fields.node("slain_by").and_then(|it| fields.gate.fields(it, "what slew him", keys::ORIGIN));
    State {
        fate,
        depth: points("below_zero"),
        holding: fields.get("holding", |node| declare::one(reader, node)),
        roped_by: fields.get("roped_by", |node| declare::one(reader, node)),
        entered: flag("entered"),
        resting: flag("resting"),
        lasting_wounds: points("lasting_wounds"),
        rising: rounds_left.map(|rounds_left| Rising { rounds_left, hp: points("rises_with") }),
        slain_by: slain_by.and_then(|fields| origin(&fields, reader)),
        poisoned: flag("poisoned"),
        effects: effects.filter_map(|fields| effect(&fields, who, reader)).collect(),
        order: order(fields, reader),
        nerve: Nerve {
            first_fall: flag("stood_first_fall"),
            half_strength: flag("stood_half_strength"),
            leaders_fallen: fields.get("stood_leaders", value::whole(0..=u16::MAX)).unwrap_or(0),
        },
    }
}

fn order(fields: &Fields<'_>, reader: &mut Reader<'_>) -> Option<Declaration> {
    let latitude = fields.get("chose", value::one_of("what a combatant can choose", value::LATITUDES));
    let is_given = ["does", "power", "manoeuvre", "target", "chose"].iter().any(|key| fields.has(key));
    let order = is_given.then(|| declare::read(fields, reader))??.pop()?;
    Some(Declaration { latitude: latitude.unwrap_or_default(), ..order })
}

fn effect(fields: &Fields<'_>, on: Id, reader: &mut Reader<'_>) -> Option<ActiveEffect> {
    let kind = fields.get("kind", |node| vocabulary::kind(value::text(node)?));
    let things =
        [fields.has("condition"), fields.has("each_round"), MODIFIER_FIGURES.iter().any(|key| fields.has(key))];
    let effect = match things {
        [true, false, false] => Effect::Condition(fields.get("condition", value::condition)?),
        [false, true, false] => Effect::Ongoing(Arc::new(Ongoing {
            label: fields.need("label", "\"burning\"", value::name)?,
            damage: fields.get("each_round", value::dice)?,
            kind: kind.clone(),
        })),
        [false, false, true] => Effect::Modifier(Arc::new(profile::modifier(fields)?)),
        _ => {
            let problem = Problem::new("an effect is exactly one thing");
            fields.gate.fault(&fields.span, problem.help("give a `condition`, `each_round`, or a modifier's figures"));
            return None;
        }
    };
    reader.labels.insert(effect.name().to_lowercase());
    let mut laid = ActiveEffect::new(on, effect, fields.get("rounds", value::whole(0..=u16::MAX)));
    laid.bound = fields.get("until_user_falls", value::flag).unwrap_or(false);
    if laid.bound || fields.has("by") || fields.has("power") {
        laid.origin = Some(origin(fields, reader)?);
    } else {
        laid.kind = kind.map(Into::into);
    }
    Some(laid)
}

fn origin(fields: &Fields<'_>, reader: &mut Reader<'_>) -> Option<Origin> {
    let user = fields.need("by", "\"Ghoul 1\"", |node| declare::one(reader, node))?;
    let Some(node) = fields.node("power") else { return Some(Origin { user, power: PowerRef::GONE }) };
    let by = reader.combatants[user.index()]?;
    let power = if let Value::Table(_) = node.value {
        let made_up = Arc::new(reader.powers.row(fields.gate, node)?);
        fields.get("power", |_| reader.share(made_up))?
    } else {
        let (name, powers) = (fields.get("power", value::text)?, &by.profile.powers);
        let place =
            fields.get("power", |_| list::place(powers, name).ok_or_else(|| list::lacking(&by.name, powers, name)))?;
        PowerRef::Own(place as u8)
    };
    Some(Origin { user, power })
}

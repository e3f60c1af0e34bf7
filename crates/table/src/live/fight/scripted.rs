//! Scripts and states, written back as a file's `[[round]]` and `[[state]]` tables.

use std::collections::HashSet;

use affray_dice::Dice;
use affray_fight::{
    ActiveEffect, Condition, Declaration, Deed, Effect, Encounter, Fate, GmAction, Id, Intervention, Latitude,
    Modifier, Origin, Power, PowerRef, Script, State, When,
};
use affray_fight_text::input::outline::Form;
use affray_fight_text::input::powers;
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Debug, Serialize)]
pub(super) struct RoundTable<'a> {
    number: u32,
    declare: Vec<DeclareEntry<'a>>,
    gm: Vec<GmEntry<'a>>,
}

#[derive(Debug, Serialize)]
struct DeclareEntry<'a> {
    who: &'a str,
    does: Deed,
    #[serde(skip_serializing_if = "Option::is_none")]
    power: Option<PowerEntry<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    manoeuvre: Option<PowerEntry<'a>>,
    target: Vec<&'a str>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum PowerEntry<'a> {
    Own(&'a str),
    Row(Form),
}

#[derive(Debug, Serialize)]
struct GmEntry<'a> {
    who: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(flatten)]
    what: Ruling<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rounds: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    when: Option<&'static str>,
}

/// Each variant is the key that says it.
#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
enum Ruling<'a> {
    Damage(&'a Dice),
    Heal(&'a Dice),
    Condition(Condition),
    Clear(&'a str),
    Free(bool),
    Leave(bool),
    Rejoin(bool),
    Power(Form),
    #[serde(untagged)]
    Uses {
        power: &'a str,
        uses: u16,
    },
    #[serde(untagged)]
    Modifier(&'a Modifier),
}

/// Writes an encounter's rounds, in order.
#[derive(Debug)]
pub(super) struct ScriptWriter<'a> {
    encounter: &'a Encounter,
    /// All that a file may clear: conditions, the combatants' powers, and the effects laid so far.
    laid: HashSet<String>,
}

impl<'a> ScriptWriter<'a> {
    pub fn new(encounter: &'a Encounter) -> Self {
        let powers = encounter.combatants.iter().flat_map(|it| &it.profile.powers).map(|it| it.name.to_lowercase());
        Self { encounter, laid: Condition::ALL.iter().map(|it| it.name().to_owned()).chain(powers).collect() }
    }

    pub fn round(&mut self, number: u32, script: &'a Script) -> RoundTable<'a> {
        let before = script.before.iter().map(|entry| (entry, None));
        let timed = before.chain(script.after.iter().map(|entry| (entry, Some("after"))));
        RoundTable {
            number,
            declare: script.declarations.iter().map(|declaration| self.declaration(declaration)).collect(),
            gm: timed.filter_map(|(entry, when)| self.intervention(entry, when)).collect(),
        }
    }

    /// What goes without saying is left out.
    pub fn state(&mut self, who: Id, state: &State) -> Value {
        self.laid.extend(state.effects.iter().map(|laid| laid.effect.name().to_lowercase()));
        let name = |who: Id| &self.encounter[who].name;
        let order = state.order.as_ref();
        let mut row = json!(order.map(|order| self.declaration(order)));
        merge(
            &mut row,
            json!({
                "who": name(who),
                "chose": order.map(|order| order.latitude).filter(|&latitude| latitude != Latitude::None),
                "fate": Some(state.fate).filter(|&fate| fate != Fate::Standing),
                "below_zero": state.depth,
                "holding": state.holding.map(name),
                "roped_by": state.roped_by.map(name),
                "entered": state.entered,
                "resting": state.resting,
                "lasting_wounds": state.lasting_wounds,
                "rises_in": state.rising.map(|rising| rising.rounds_left.max(1)),
                "rises_with": state.rising.map(|rising| rising.hp),
                "slain_by": state.slain_by.map(|origin| self.origin(origin)),
                "poisoned": state.poisoned,
                "stood_first_fall": state.nerve.first_fall,
                "stood_half_strength": state.nerve.half_strength,
                "stood_leaders": state.nerve.leaders_fallen,
                "effects": Vec::from_iter(state.effects.iter().map(|laid| self.effect(laid))),
            }),
        );
        row
    }

    fn effect(&self, laid: &ActiveEffect) -> Value {
        let mut row = match &laid.effect {
            Effect::Condition(condition) => json!({ "condition": condition }),
            Effect::Modifier(modifier) => json!(modifier),
            Effect::Ongoing(it) => json!({ "label": it.label, "each_round": it.damage }),
        };
        let kind =
            if let Effect::Ongoing(ongoing) = &laid.effect { ongoing.kind.as_deref() } else { laid.kind.as_deref() };
        merge(&mut row, json!({ "kind": kind, "rounds": laid.rounds_left, "until_user_falls": laid.bound }));
        merge(&mut row, json!(laid.origin.map(|origin| self.origin(origin))));
        row
    }

    fn origin(&self, Origin { user, power }: Origin) -> Value {
        let mut row = json!({ "by": self.encounter[user].name });
        merge(&mut row, json!({ "power": self.power(user, power) }));
        row
    }

    fn power(&self, user: Id, which: PowerRef) -> Option<PowerEntry<'a>> {
        Some(match (which, self.encounter.power(user, which)?) {
            (PowerRef::Own(_), power) => PowerEntry::Own(&power.name),
            (PowerRef::Common(_), power) => PowerEntry::Row(powers::write(power)),
        })
    }

    fn names(&self, ids: &[Id]) -> Vec<&'a str> {
        ids.iter().map(|&who| self.encounter[who].name.as_str()).collect()
    }

    fn declaration(&self, &Declaration { who, deed, ref targets, power, .. }: &Declaration) -> DeclareEntry<'a> {
        let entry = power.and_then(|which| self.power(who, which));
        let (power, manoeuvre) = if deed == Deed::Use { (entry, None) } else { (None, entry) };
        DeclareEntry { who: &self.encounter[who].name, does: deed, power, manoeuvre, target: self.names(targets) }
    }

    fn intervention(&mut self, entry: &'a Intervention, when: Option<&'static str>) -> Option<GmEntry<'a>> {
        let (mut label, mut rounds) = (entry.label.as_deref(), None);
        if let GmAction::Lay(effect, lasting) = &entry.action {
            self.laid.insert(effect.name().to_lowercase());
            // A modifier writes its own label.
            (label, rounds) = (label.filter(|_| matches!(effect, Effect::Condition(_))), *lasting);
        }
        let what = match &entry.action {
            GmAction::Damage(dice) => Ruling::Damage(dice),
            GmAction::Heal(dice) => Ruling::Heal(dice),
            GmAction::Lay(Effect::Condition(condition), _) => Ruling::Condition(*condition),
            GmAction::Lay(Effect::Modifier(modifier), _) => Ruling::Modifier(modifier),
            GmAction::Clear(name) => self.laid.contains(&name.to_lowercase()).then_some(Ruling::Clear(name))?,
            GmAction::Free => Ruling::Free(true),
            GmAction::Leave => Ruling::Leave(true),
            GmAction::Rejoin => Ruling::Rejoin(true),
            // Only a power can lay lasting damage.
            GmAction::Lay(effect @ Effect::Ongoing(ongoing), _) => Ruling::Power(powers::write(&Power {
                name: ongoing.label.clone(),
                when: When::Item,
                kind: ongoing.kind.clone(),
                effects: vec![effect.clone()],
                rounds: rounds.take().map(Dice::constant),
                ..Power::default()
            })),
            GmAction::Power(power) => {
                self.laid.extend(power.effects.iter().map(Effect::name).chain([&*power.name]).map(str::to_lowercase));
                Ruling::Power(powers::write(power))
            }
            GmAction::Uses { power, left } => Ruling::Uses { power, uses: *left },
        };
        Some(GmEntry { who: self.names(&entry.on), label, what, rounds, when })
    }
}

/// Adds to a row those of some keys that say anything.
fn merge(row: &mut Value, keys: Value) {
    let is_blank = |value: &Value| [json!(null), json!(false), json!(0), json!([])].contains(value);
    for (key, value) in keys.as_object().into_iter().flatten().filter(|(_, value)| !is_blank(value)) {
        row[key] = value.clone();
    }
}

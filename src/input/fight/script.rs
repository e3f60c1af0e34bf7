//! Declarations and game master's entries: an encounter's `[[round]]` tables, or one at a live table.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde::Serialize;

use super::cast::Cast;
use super::value::{self, TIMES};
use super::{combatant, keys, profile};
use crate::input::gate::key::Key;
use crate::input::gate::words::quote;
use crate::input::gate::{Faults, Fields, Gate, Node, Problem};
use crate::input::limits;
use crate::percentile::{Combatant, Declaration, Deed, Effect, Encounter, GmAction, Id, Intervention, Script};

pub(super) fn read(
    encounter: &Fields<'_>,
    cast: &Cast,
    combatants: &[Option<Combatant>],
    max_rounds: u32,
) -> BTreeMap<u32, Script> {
    let gate = encounter.gate;
    let mut reader = Reader::new(cast, combatants.iter().map(Option::as_ref).collect());
    let mut rounds = BTreeMap::new();
    let mut number = 0;
    for node in encounter.items("round").into_iter().take_while(|_| !gate.is_swamped()) {
        let Some(fields) = gate.fields(node, "a round", keys::ROUND) else { continue };
        number = fields.get("number", value::whole(1..=max_rounds)).unwrap_or(number + 1);
        if let Some(earlier) = rounds.insert(number, fields) {
            earlier.fault("number", Problem::new(format!("round {number} is scripted twice")).help("merge the two"));
        }
    }
    rounds.into_iter().map(|(number, fields)| (number, reader.round(&fields))).collect()
}

/// Everyone that a `who` names: a combatant, a group, a side, or a list of them.
pub fn who(encounter: &Encounter, who: &impl Serialize) -> Result<Vec<Id>, Faults> {
    let entry = BTreeMap::from([("who", who)]);
    entry_for(encounter, &entry, "a declaration", keys::DECLARATION, |reader, fields| reader.who(fields))
}

/// One `declare` entry, for a fight under way.
pub fn declarations(encounter: &Encounter, entry: &impl Serialize) -> Result<Vec<Declaration>, Faults> {
    entry_for(encounter, entry, "a declaration", keys::DECLARATION, |reader, fields| reader.declarations(fields))
}

/// One `gm` entry, for a fight under way. It may clear any of the labels `in_force`.
pub fn intervention<'a>(
    encounter: &Encounter,
    in_force: impl IntoIterator<Item = &'a str>,
    entry: &impl Serialize,
) -> Result<Intervention, Faults> {
    entry_for(encounter, entry, "a game master's entry", keys::GM_ENTRY, |reader, fields| {
        reader.labels.extend(in_force.into_iter().map(str::to_lowercase));
        is_after(fields);
        reader.intervention(fields)
    })
}

fn entry_for<T>(
    encounter: &Encounter,
    entry: &impl Serialize,
    what: &str,
    keys: &[Key],
    read: impl FnOnce(&mut Reader<'_>, &Fields<'_>) -> Option<T>,
) -> Result<T, Faults> {
    let cast = Cast::of(encounter);
    let mut reader = Reader::new(&cast, encounter.combatants.iter().map(Some).collect());
    Ok(Gate::form(entry, |gate, node| read(&mut reader, &gate.fields(node, what, keys)?))?.value)
}

fn is_after(entry: &Fields<'_>) -> bool {
    entry.get("when", |node| value::choice(value::text(node)?, "a time", TIMES)).unwrap_or(false)
}

struct Reader<'a> {
    cast: &'a Cast,
    /// `None` for one whose entry has faults.
    combatants: Vec<Option<&'a Combatant>>,
    /// The modifiers laid so far, which can be cleared.
    labels: HashSet<String>,
    /// How many more entries the limit allows.
    room: usize,
}

impl<'a> Reader<'a> {
    fn new(cast: &'a Cast, combatants: Vec<Option<&'a Combatant>>) -> Self {
        Self { cast, combatants, labels: HashSet::new(), room: limits::SCRIPTED }
    }

    fn round(&mut self, round: &Fields<'_>) -> Script {
        let gate = round.gate;
        let mut script = Script::default();
        let mut declarations = BTreeMap::new();
        for node in round.items("declare").into_iter().take_while(|_| !gate.is_swamped()) {
            let Some(fields) = gate.fields(node, "a declaration", keys::DECLARATION) else { continue };
            for declaration in self.declarations(&fields).unwrap_or_default() {
                if let Some(Declaration { who, .. }) = declarations.insert(declaration.who, declaration) {
                    fields.fault("who", Problem::new(format!("{} declares twice in this round", self.cast.name(who))));
                }
            }
        }
        script.declarations = declarations.into_values().collect();
        for node in round.items("gm").into_iter().take_while(|_| !gate.is_swamped()) {
            let Some(fields) = gate.fields(node, "a game master's entry", keys::GM_ENTRY) else { continue };
            if is_after(&fields) { &mut script.after } else { &mut script.before }.extend(self.intervention(&fields));
        }
        script
    }

    fn who(&mut self, fields: &Fields<'_>) -> Option<Vec<Id>> {
        let mut ids = fields.need("who", "\"Brand\"", |node| {
            let mut ids = Vec::new();
            for item in node.items() {
                ids.extend(self.cast.find(value::text(item)?)?);
                if ids.len() > self.room {
                    return Err(Problem::new(format!("a script has at most {} entries", limits::SCRIPTED)));
                }
            }
            if ids.is_empty() { Err(Problem::new("nobody is named")) } else { Ok(ids) }
        })?;
        self.room -= ids.len();
        ids.sort_unstable();
        ids.dedup();
        Some(ids)
    }

    fn declarations(&mut self, fields: &Fields<'_>) -> Option<Vec<Declaration>> {
        let (who, deed) = (self.who(fields), fields.need("does", "\"attack\"", value::deed));
        let targets = fields.each("target", |node| self.target(node));
        let (who, deed) = (who?, deed?);
        for combatant in who.iter().filter_map(|id| self.combatants[id.index()]) {
            let attacks = deed
                .reach()
                .map_or(usize::from(deed != Deed::Wait), |reach| combatant.profile.arm(reach).attacks.len());
            if let Some(problem) = combatant::cannot(&combatant.profile, deed) {
                fields.fault("does", problem.about(&combatant.group));
                return None;
            } else if targets.len() > attacks.min(1) && targets.len() != attacks {
                let problem =
                    Problem::new(format!("{} cannot {} {} targets", combatant.group, deed.name(), targets.len()));
                fields.fault(
                    "target",
                    problem.help("name one target, or one for each of his attacks; `wait` takes none"),
                );
                return None;
            }
        }
        if let Some(&own) = who.iter().find(|id| targets.contains(id)) {
            fields.fault("target", Problem::new(format!("{} cannot {} himself", self.cast.name(own), deed.name())));
        }
        Some(who.into_iter().map(|who| Declaration::new(who, deed, targets.clone())).collect())
    }

    fn target(&self, node: &Node) -> Result<Id, Problem> {
        let name = value::text(node)?;
        match self.cast.find(name)?[..] {
            [one] => Ok(one),
            ref several => {
                let example = several.first().map_or("", |&id| self.cast.name(id));
                Err(Problem::new(format!("{} is more than one", quote(name)))
                    .help(format!("name one, such as `{example}`")))
            }
        }
    }

    fn intervention(&mut self, fields: &Fields<'_>) -> Option<Intervention> {
        let on = self.who(fields);
        let is_modifier = profile::MODIFIER_FIGURES.iter().any(|key| fields.has(key));
        let others = ["damage", "heal", "condition", "clear", "free", "leave"].iter().filter(|key| fields.has(key));
        if others.count() + usize::from(is_modifier) != 1 {
            let help = "give one of damage, heal, condition, clear, free, leave, or a modifier's figures";
            fields.gate.fault(&fields.span, Problem::new("a game master's entry does exactly one thing").help(help));
            return None;
        }
        let rounds = fields.get("rounds", value::whole(1..=limits::ROUNDS as u16));
        let on_only = |node| if value::flag(node)? { Ok(()) } else { Err(Problem::new("it can only be true")) };
        let action = if is_modifier {
            let modifier = profile::modifier(fields)?;
            self.labels.insert(modifier.label.to_lowercase());
            GmAction::Lay(Effect::Modifier(Arc::new(modifier)), rounds)
        } else {
            None.or(fields.get("damage", value::dice).map(GmAction::Damage))
                .or(fields.get("heal", value::dice).map(GmAction::Heal))
                .or(fields.get("condition", value::condition).map(|it| GmAction::Lay(Effect::Condition(it), rounds)))
                .or(fields.get("clear", |node| self.clearable(node)).map(GmAction::Clear))
                .or(fields.get("free", on_only).map(|()| GmAction::Free))
                .or(fields.get("leave", on_only).map(|()| GmAction::Leave))?
        };
        if rounds.is_some() && !matches!(action, GmAction::Lay(..)) {
            fields.fault("rounds", Problem::new("only a condition or a modifier lasts for `rounds`"));
        }
        if let GmAction::Damage(dice) | GmAction::Heal(dice) = &action
            && dice.bounds().1 < 0
        {
            fields.gate.fault(
                &fields.span,
                Problem::new(format!("{dice} is less than nothing"))
                    .help("use `damage` or `heal`, with a positive figure"),
            );
        }
        Some(Intervention { on: on?, action, label: fields.get("label", value::name) })
    }

    fn clearable(&self, node: &Node) -> Result<String, Problem> {
        let name = value::name(node)?;
        match value::parse_condition(&name) {
            Ok(condition) => Ok(condition.name().to_owned()),
            Err(_) if self.labels.contains(&name.to_lowercase()) => Ok(name),
            Err(_) => Err(Problem::new(format!("{} is neither a condition nor a modifier laid earlier", quote(&name)))),
        }
    }
}

//! What a script's entries may refer to, as they are compiled one after another.

use std::collections::HashSet;
use std::sync::Arc;

use affray_fight::{Combatant, Effect, Ground, Id, Power, PowerRef};
use affray_gate::{Fields, Gate, Node, Place, Problem, Slot, Value};
use serde::{Serialize, Serializer};

use crate::input::cast::Cast;
use crate::input::powers::{self, list};
use crate::input::value::{self, Names};
use crate::limits;

/// A power in a script.
#[derive(Clone, Debug)]
pub enum PowerEntry {
    Named(String),
    MadeUp(Arc<Power>),
}

impl PowerEntry {
    pub(super) fn read(fields: &Fields<'_>, key: &str, row: impl FnOnce(&Node) -> Option<Power>) -> Option<Self> {
        match fields.node(key)? {
            node @ Node { value: Value::Table(_), .. } => row(node).map(Arc::new).map(Self::MadeUp),
            _ => fields.get(key, value::text).map(|name| Self::Named(name.to_owned())),
        }
    }

    /// Its place among someone's own powers.
    pub(super) fn place_among(&self, Combatant { group, profile, .. }: &Combatant) -> Result<usize, Problem> {
        let name = match self {
            Self::Named(name) => name,
            Self::MadeUp(power) => &power.name,
        };
        list::place(&profile.powers, name).ok_or_else(|| list::lacking(group, &profile.powers, name))
    }
}

impl Serialize for PowerEntry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Named(name) => name.serialize(serializer),
            Self::MadeUp(power) => powers::write(power).serialize(serializer),
        }
    }
}

pub struct Compiler<'a> {
    pub(super) gate: &'a Gate,
    pub(super) cast: &'a Cast,
    pub(super) is_brawl: bool,
    /// `None` for one whose entry has faults.
    pub(super) combatants: Vec<Option<&'a Combatant>>,
    /// The powers declared so far that are nobody's own.
    pub common: Vec<Arc<Power>>,
    /// The labels laid so far, which can be cleared.
    pub(super) labels: HashSet<String>,
    /// How many more entries the limit allows.
    room: usize,
}

impl<'a> Compiler<'a> {
    pub fn new(gate: &'a Gate, cast: &'a Cast, ground: &Ground, combatants: Vec<Option<&'a Combatant>>) -> Self {
        let is_brawl = ground.is_brawl();
        Self { gate, cast, is_brawl, combatants, common: Vec::new(), labels: HashSet::new(), room: limits::SCRIPTED }
    }

    pub(super) fn who(&mut self, entry: &Place, who: &Slot<Names>) -> Option<Vec<Id>> {
        entry.need(self.gate, who, "\"Brand\"")?;
        who.check(self.gate, |names| self.cast.somebody(names).and_then(|who| self.spend(who.len()).map(|()| who)))
    }

    pub(super) fn one(&self, name: &Slot<String>) -> Option<Id> {
        name.check(self.gate, |name| self.cast.one(name))
    }

    /// Counts more entries against the limit.
    pub(super) fn spend(&mut self, entries: usize) -> Result<(), Problem> {
        let too_long = || Problem::new(format!("a script has at most {} entries", limits::SCRIPTED));
        self.room = self.room.checked_sub(entries).ok_or_else(too_long)?;
        Ok(())
    }

    /// The combatants of these ids, leaving out any whose entries have faults.
    pub(super) fn known(&self, who: &[Id]) -> Vec<(Id, &'a Combatant)> {
        who.iter().filter_map(|&id| Some((id, self.combatants[id.index()]?))).collect()
    }

    /// What a power lays can be cleared from now on.
    pub(super) fn note_labels(&mut self, power: &Power) {
        self.labels.extend(power.effects().iter().map(Effect::name).chain([&*power.name]).map(str::to_lowercase));
    }

    /// Makes a power common, unless it is already.
    pub(super) fn share(&mut self, power: Arc<Power>) -> Result<PowerRef, Problem> {
        let place = self.common.iter().position(|common| *common == power).unwrap_or(self.common.len());
        if place >= limits::POWERS {
            return Err(Problem::new(format!("a fight has at most {} made-up powers", limits::POWERS)));
        }
        self.note_labels(&power);
        self.common.extend((place == self.common.len()).then_some(power));
        Ok(PowerRef::Common(place as u16))
    }
}

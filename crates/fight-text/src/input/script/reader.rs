//! What a script's entries may refer to.

use std::collections::HashSet;
use std::sync::Arc;

use affray_fight::{Combatant, Effect, Id, Power, PowerRef};
use affray_gate::{Fields, Node, Problem};

use crate::input::cast::Cast;
use crate::input::powers::Library;
use crate::input::value;
use crate::limits;

pub struct Reader<'a> {
    pub(super) cast: &'a Cast,
    /// `None` for one whose entry has faults.
    pub(super) combatants: Vec<Option<&'a Combatant>>,
    pub(super) powers: &'a Library,
    /// The powers declared so far that are nobody's own.
    pub common: Vec<Arc<Power>>,
    /// The labels laid so far, which can be cleared.
    pub(super) labels: HashSet<String>,
    /// How many more entries the limit allows.
    room: usize,
}

impl<'a> Reader<'a> {
    pub fn new(cast: &'a Cast, combatants: Vec<Option<&'a Combatant>>, powers: &'a Library) -> Self {
        Self { cast, combatants, powers, common: Vec::new(), labels: HashSet::new(), room: limits::SCRIPTED }
    }

    pub(super) fn who(&mut self, fields: &Fields<'_>) -> Option<Vec<Id>> {
        fields.need("who", "\"Brand\"", |node| {
            let who = self.everyone(node)?;
            self.spend(who.len())?;
            if who.is_empty() { Err(Problem::new("nobody is named")) } else { Ok(who) }
        })
    }

    /// All whom a list of combatants, groups and sides names, once each and in order.
    pub(super) fn everyone(&self, names: &Node) -> Result<Vec<Id>, Problem> {
        let mut ids = Vec::new();
        for item in names.items() {
            ids.extend(self.cast.find(value::text(item)?)?);
            if ids.len() > self.room {
                return Err(too_long());
            }
        }
        ids.sort_unstable();
        ids.dedup();
        Ok(ids)
    }

    /// Counts more entries against the limit.
    pub(super) fn spend(&mut self, entries: usize) -> Result<(), Problem> {
        self.room = self.room.checked_sub(entries).ok_or_else(too_long)?;
        Ok(())
    }

    /// Those of them whose entries are good.
    pub(super) fn known(&self, who: &[Id]) -> Vec<(Id, &'a Combatant)> {
        who.iter().filter_map(|&id| Some((id, self.combatants[id.index()]?))).collect()
    }

    /// What a power lays can be cleared from now on.
    pub(super) fn note_labels(&mut self, power: &Power) {
        self.labels.extend(power.effects.iter().map(Effect::name).chain([&*power.name]).map(str::to_lowercase));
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

fn too_long() -> Problem {
    Problem::new(format!("a script has at most {} entries", limits::SCRIPTED))
}

//! Encounter files.

use std::sync::Arc;

use affray_fight::Encounter;
use affray_fight::odds::cases::TooMany;
use affray_fight::odds::goal::Goal;
use affray_fight::odds::matters::Study;
use affray_gate::rolls::RollSource;
use affray_gate::{Checked, Faults, Gate, Node, Problem, Source};

use super::powers::list;
use super::{Description, include, rules};

/// A description, and what it compiles to.
#[derive(Clone, Debug)]
pub struct Described {
    pub description: Description,
    pub encounter: Encounter,
}

impl Described {
    /// What swings the fight, the other rule book included.
    pub fn study(&self, goal: &Goal, seed: u64) -> Result<Study, TooMany> {
        let study = Study::new(&self.encounter, goal, seed)?;
        let other = self.description.encounter_under(rules::other_than(&self.encounter.book)).ok();
        Ok(other.into_iter().fold(study, Study::and_under))
    }

    pub fn roll_source(&self) -> RollSource {
        RollSource { seed: self.description.seed.value(), rolls: self.description.rolls.get().map(|it| it.concat()) }
    }
}

pub fn read(source: &Arc<Source>) -> Result<Checked<Described>, Faults> {
    Gate::check(source, |gate| from_draft(gate, &gate.toml()?, 2))
}

/// A file that may hold only a party. Each combatant is checked alone.
pub fn read_unfinished(source: &Arc<Source>) -> Result<Checked<Description>, Faults> {
    Gate::check(source, |gate| unfinished(gate, &gate.toml()?))
}

/// `sides` is the fewest that it may have.
pub(super) fn from_draft(gate: &Gate, root: &Node, sides: usize) -> Option<Described> {
    if root.get("challenger").is_some() {
        return gate.pass(root, Err(Problem::new("this is a bout, not an encounter").help("use `affray arena bout`")));
    }
    let root = include::fill_out(gate, root)?;
    let description = Description::of_draft(gate, &root)?;
    let encounter = description.compile(gate, sides)?;
    list::warn_of_unused(&gate.fields(&root, "an encounter", Description::KEYS)?, &encounter);
    Some(Described { description, encounter })
}

pub(super) fn unfinished(gate: &Gate, root: &Node) -> Option<Description> {
    Description::of_draft(gate, &*include::fill_out(gate, root)?).filter(|it| it.groups(gate).is_some())
}

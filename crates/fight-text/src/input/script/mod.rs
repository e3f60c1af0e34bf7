//! Declarations and game master's entries: an encounter's `[[round]]` tables, or one at a live table.

mod compiler;
mod declare;
mod ruling;
mod state;
mod write;

use std::collections::BTreeMap;
use std::sync::Arc;

use affray_fight::{Declaration, Encounter, Id, Intervention, Script};
use affray_gate::key::Shape::{Many, Table};
use affray_gate::{Checked, Faults, Form, Gate, Node, Problem};

use super::cast::Cast;
use super::catalogue::Catalogue;
use super::keys::ROUNDS;
use super::value::{self, Names};
use crate::limits;

pub(super) use compiler::Compiler;
pub use declare::Declare;
pub use ruling::Ruling;
pub(super) use ruling::made_up;
pub use state::StateRow;

affray_gate::table! {
    pub struct Round(catalogue: Arc<Catalogue>) {
        /// Which round this is. Without it, the one after the last.
        number: u32 = ROUNDS, whole();
        /// What some do in place of their tactics.
        declare: Vec<Declare> = Many(&Table(Declare::KEYS, &["who", "does|power|manoeuvre|maneuver"])),
            tables(limits::SCRIPTED, |gate, it| Declare::open(gate, it, "a declaration", catalogue));
        /// What the game master does. Each entry does one thing.
        gm: Vec<Ruling> = Many(&Table(Ruling::KEYS, &["who"])),
            tables(limits::SCRIPTED, |gate, it| Ruling::of_draft(gate, it, "a game master's entry", catalogue));
    }
}

impl Compiler<'_> {
    pub fn rounds(&mut self, written: &[Round], max_rounds: u32) -> BTreeMap<u32, Script> {
        let (mut rounds, mut number) = (BTreeMap::new(), 0);
        for round in written {
            let given = round.number.check(self.gate, |it| value::parse_whole(&it.to_string(), &(1..=max_rounds)));
            number = given.unwrap_or(number + 1);
            if let Some(Round { number: earlier, .. }) = rounds.insert(number, round) {
                let problem = Problem::new(format!("round {number} is scripted twice"));
                earlier.fault(self.gate, problem.help("merge the two"));
            }
        }
        rounds.into_iter().map(|(number, round)| (number, self.round(round))).collect()
    }

    fn round(&mut self, round: &Round) -> Script {
        let (gate, mut script, mut declarations) = (self.gate, Script::default(), BTreeMap::new());
        for entry in round.declare.items().iter().take_while(|_| !gate.has_too_many_faults()) {
            for declaration in self.declarations(entry).unwrap_or_default() {
                if let Some(Declaration { who, .. }) = declarations.insert(declaration.who, declaration) {
                    let problem = Problem::new(format!("{} declares twice in this round", self.cast.name(who)));
                    entry.who.fault(gate, problem);
                }
            }
        }
        script.declarations = declarations.into_values().collect();
        for ruling in round.gm.items().iter().take_while(|_| !gate.has_too_many_faults()) {
            if ruling.when.or_default() { &mut script.after } else { &mut script.before }.extend(self.ruling(ruling));
        }
        script
    }
}

/// Everyone that a `who` names.
pub fn who(encounter: &Encounter, names: &Names) -> Result<Vec<Id>, Faults> {
    Cast::of(encounter).somebody(names).map_err(|problem| problem.about("who").at_field("who").into())
}

/// One `declare` entry, for a fight under way. A manoeuvre, or a power made up for it, joins the
/// encounter's common powers.
pub fn declarations(
    encounter: &mut Encounter,
    catalogue: &Arc<Catalogue>,
    entry: &Form,
) -> Result<Checked<Vec<Declaration>>, Faults> {
    let Checked { value: (value, common), warnings } = one_entry(encounter, entry, |mut compiler, node| {
        let entry = Declare::open(compiler.gate, node, "a declaration", catalogue)?;
        Some((compiler.declarations(&entry)?, compiler.common))
    })?;
    encounter.common_powers = common;
    Ok(Checked { value, warnings })
}

/// One `gm` entry, for a fight under way. It may clear any of the labels `in_force`.
pub fn intervention<'a>(
    encounter: &Encounter,
    catalogue: &Arc<Catalogue>,
    in_force: impl IntoIterator<Item = &'a str>,
    entry: &Form,
) -> Result<Checked<Intervention>, Faults> {
    one_entry(encounter, entry, |mut compiler, node| {
        compiler.labels.extend(in_force.into_iter().map(str::to_lowercase));
        compiler.ruling(&Ruling::of_draft(compiler.gate, node, "this ruling", catalogue)?)
    })
}

fn one_entry<T>(
    encounter: &Encounter,
    entry: &Form,
    compile: impl FnOnce(Compiler<'_>, &Node) -> Option<T>,
) -> Result<Checked<T>, Faults> {
    Gate::form(entry, |gate, node| {
        let cast = Cast::of(encounter);
        let mut compiler =
            Compiler::new(gate, &cast, &encounter.ground, encounter.combatants.iter().map(Some).collect());
        compiler.common.clone_from(&encounter.common_powers);
        compile(compiler, node)
    })
}

//! Encounter files.

use std::sync::Arc;

use affray_fight::Encounter;
use affray_gate::rolls::RollSource;
use affray_gate::words::{is_slip_for, look_alike, quote};
use affray_gate::{Checked, Faults, Gate, Node, Problem, Source};

use super::cast::Cast;
use super::catalogue::Catalogue;
use super::combatant::{self, Draft};
use super::powers::{list, saves};
use super::{house_rules, include, keys, script, value};
use crate::limits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EncounterFile {
    pub encounter: Encounter,
    pub roll_source: RollSource,
}

pub fn read(source: &Arc<Source>) -> Result<Checked<EncounterFile>, Faults> {
    Gate::check(source, |gate| from_draft(gate, &gate.toml()?))
}

pub fn from_draft(gate: &Gate, root: &Node) -> Option<EncounterFile> {
    of_any_sides(gate, root, 2)
}

/// With at least so many sides.
pub(super) fn of_any_sides(gate: &Gate, root: &Node, sides: usize) -> Option<EncounterFile> {
    if root.get("challenger").is_some() {
        return gate.pass(root, Err(Problem::new("this is a bout, not an encounter").help("use `affray arena bout`")));
    }
    let root = include::fill_out(gate, root)?;
    let fields = gate.fields(&root, "an encounter", keys::ENCOUNTER)?;
    let catalogue = Catalogue::of(&root, &fields);

    let mut drafts = Vec::new();
    let mut count = 0;
    for node in fields.items("combatant").into_iter().take_while(|_| !gate.has_too_many_faults()) {
        let Some(draft) = combatant::read(gate, node, &catalogue) else { continue };
        count += draft.copies.len();
        if count > limits::COMBATANTS {
            draft.fields.fault("count", Problem::new(format!("a fight has at most {} combatants", limits::COMBATANTS)));
            return None;
        }
        drafts.push(draft);
    }
    let cast = Cast::of_drafts(&drafts);
    if !fields.has("combatant") {
        let help = "add a [[combatant]] table for each; `affray new fight` prints an example";
        fields.fault("combatant", fields.lack("combatants").help(help).form_help("add some to each of two sides"));
    } else if cast.sides.len() < sides && drafts.iter().all(|draft| draft.side.is_some()) {
        drafts.last().map_or(&fields, |draft| &draft.fields).fault(
            "side",
            Problem::new("a fight needs two sides")
                .help("give at least one combatant another `side`, or add enemies, as with --against \"8 orcs\"")
                .form_help("add someone to another side"),
        );
    }
    warn_of_like_sides(&cast.sides, &drafts);
    let combatants = cast.combatants(&drafts);
    let house_rules = house_rules::read(&fields, &cast.sides, &drafts);
    let max_rounds = fields.get("max_rounds", value::whole(1..=limits::ROUNDS)).unwrap_or(Encounter::USUAL_MAX_ROUNDS);
    let mut reader = script::Reader::new(&cast, combatants.iter().map(Option::as_ref).collect(), &catalogue.powers);
    let states = script::state::read(&fields, &mut reader);
    let scripts = script::read(&fields, &mut reader, max_rounds);
    let (common_powers, saves) = (reader.common, saves::read(&fields));
    let (title, roll_source) = (fields.get("title", value::name), RollSource::read(&fields));
    let combatants = combatants.into_iter().collect::<Option<_>>()?;
    let encounter = Encounter {
        title,
        house_rules,
        max_rounds,
        scripts,
        common_powers,
        saves,
        states,
        ..Encounter::plain(cast.sides, combatants)
    };
    list::warn_of_unused(&fields, &encounter);
    if encounter.dice_in_a_round() > limits::DICE {
        fields.fault("combatant", Problem::new(format!("a round throws at most {} dice", limits::DICE)));
    }
    Some(EncounterFile { encounter, roll_source })
}

/// A misspelt side is a third side, which would fight its own friends.
fn warn_of_like_sides(sides: &[String], drafts: &[Draft<'_>]) {
    /// A file with more sides than this means to have them.
    const MOST: usize = 20;
    for (place, side) in sides.iter().enumerate().filter(|_| sides.len() <= MOST) {
        let doubtful = |earlier: &&String| look_alike(side, earlier) || sides.len() > 2 && is_slip_for(side, earlier);
        if let Some(like) = sides[..place].iter().find(doubtful)
            && let Some(draft) = drafts.iter().find(|draft| draft.side.as_ref() == Some(side))
        {
            let problem = Problem::new(format!("{} and {} are two sides, and will fight", quote(like), quote(side)));
            draft.fields.warn("side", problem.help("if they are one side, spell them alike"));
        }
    }
}

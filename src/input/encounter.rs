//! Encounter files.

use std::collections::HashMap;
use std::sync::Arc;

use super::combatant::{self, Draft};
use super::keys::fight as keys;
use super::rolls::Luck;
use super::words::{fold, fold_name, is_slip_for, look_alike, quote, suggest};
use super::{
    Checked, Faults, Fields, Gate, Node, Problem, Source, armoury, bestiary, house_rules, limits, script, value,
};
use crate::percentile::{Combatant, Encounter, Id, Side, Targeting};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EncounterFile {
    pub encounter: Encounter,
    pub luck: Luck,
}

pub fn read(source: &Arc<Source>) -> Result<Checked<EncounterFile>, Faults> {
    Gate::check(source, |gate| from_draft(gate, &gate.toml()?))
}

pub fn from_draft(gate: &Gate, root: &Node) -> Option<EncounterFile> {
    if root.get("challenger").is_some() {
        return gate.pass(root, Err(Problem::new("this is a bout, not an encounter").help("use `affray arena bout`")));
    }
    let root = bestiary::fill_out_all(gate, root)?;
    let fields = gate.fields(&root, "an encounter", keys::ENCOUNTER)?;
    let built_in = || armoury::built_in().clone();
    let own = fields.node("armoury").and_then(|node| gate.include(node, |gate| armoury::file(gate, built_in())));
    let armoury = armoury::add_rows(&fields, own.unwrap_or_else(built_in));

    let mut drafts = Vec::new();
    let mut count = 0;
    for node in fields.items("combatant").into_iter().take_while(|_| !gate.is_swamped()) {
        let Some(draft) = combatant::read(gate, node, &armoury) else { continue };
        count += draft.copies.len();
        if count > limits::COMBATANTS {
            draft.fields.fault("count", Problem::new(format!("a fight has at most {} combatants", limits::COMBATANTS)));
            return None;
        }
        drafts.push(draft);
    }
    let cast = Cast::of(&drafts);
    if !fields.has("combatant") {
        fields.lacks("combatants", "add a [[combatant]] table for each; `affray new fight` prints an example");
    } else if cast.sides.len() < 2 && drafts.iter().all(|draft| draft.side.is_some()) {
        drafts.last().map_or(&fields, |draft| &draft.fields).fault(
            "side",
            Problem::new("a fight needs two sides")
                .help("give at least one combatant another `side`, or add enemies, as with --against \"8 orcs\""),
        );
    }
    doubt_sides(&cast.sides, &drafts);
    let combatants = cast.combatants(&drafts);
    let house_rules = house_rules::read(&fields, &cast.sides, &drafts);
    let max_rounds = fields.get("max_rounds", value::whole(1..=limits::ROUNDS)).unwrap_or(Encounter::USUAL_MAX_ROUNDS);
    let scripts = script::read(&fields, &cast, &combatants, max_rounds);
    let (title, luck) = (fields.get("title", value::name), Luck::read(&fields));
    let combatants = combatants.into_iter().collect::<Option<_>>()?;
    let encounter = Encounter { title, sides: cast.sides, combatants, house_rules, max_rounds, scripts };
    if encounter.dice_in_a_round() > limits::DICE {
        fields.fault("combatant", Problem::new(format!("a round throws at most {} dice", limits::DICE)));
    }
    Some(EncounterFile { encounter, luck })
}

/// A misspelt side is a third side, which would fight its own friends.
fn doubt_sides(sides: &[String], drafts: &[Draft<'_>]) {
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

/// Who is who: every name that a file may refer to.
#[derive(Default)]
pub(super) struct Cast {
    pub sides: Vec<String>,
    /// Each combatant's own name and side.
    members: Vec<(String, Side)>,
    /// Combatants and groups, by folded name: the name as written, and the first and last of them.
    names: HashMap<String, (String, Id, Id)>,
    /// Everyone on each side, by its folded name.
    on_side: HashMap<String, Vec<Id>>,
}

impl Cast {
    fn of(drafts: &[Draft<'_>]) -> Self {
        let mut cast = Self::default();
        let mut sides = HashMap::new();
        for draft in drafts {
            let side = draft.side.as_ref().map_or(Side(0), |side| {
                *sides.entry(fold_name(side)).or_insert_with(|| {
                    cast.sides.push(side.clone());
                    Side(cast.sides.len() as u16 - 1)
                })
            });
            let (first, count) = (cast.members.len() as u16, draft.copies.len() as u16);
            if let Some(side) = &draft.side {
                cast.on_side.entry(fold_name(side)).or_default().extend((first..first + count).map(Id));
            }
            let group = draft.name.clone().unwrap_or_default();
            let mut unique = count == 0 || cast.enrol(&group, Id(first), Id(first + count - 1), &draft.fields);
            for nth in 0..count {
                let name = if count > 1 { format!("{group} {}", nth + 1) } else { group.clone() };
                unique = unique && (count == 1 || cast.enrol(&name, Id(first + nth), Id(first + nth), &draft.fields));
                cast.members.push((name, side));
            }
        }
        cast
    }

    fn enrol(&mut self, name: &str, first: Id, last: Id, fields: &Fields<'_>) -> bool {
        let fresh = !name.is_empty() && !self.names.contains_key(&fold_name(name));
        if fresh {
            self.names.insert(fold_name(name), (name.to_owned(), first, last));
        } else if !name.is_empty() {
            let problem = Problem::new(format!("two combatants are called {}", quote(name)));
            fields.fault("name", problem.help("rename one, or use `count` for a group"));
        }
        fresh
    }

    fn range(&self, name: &str) -> Option<(Id, Id)> {
        self.names.get(&fold_name(name)).map(|&(_, first, last)| (first, last))
    }

    /// This weighs every name, so it is only for one that is known to be wrong.
    fn unknown(&self, name: &str) -> Problem {
        let mut known: Vec<_> = self.names.values().collect();
        known.sort_by_key(|(_, first, last)| (*first, std::cmp::Reverse(*last)));
        let help = suggest(name, known.iter().map(|(name, ..)| name.as_str()));
        Problem::new(format!("nobody is called {}", quote(name))).help(help)
    }

    /// A combatant, a group, or a whole side.
    pub fn find(&self, name: &str) -> Result<Vec<Id>, Problem> {
        let named = self.range(name).map(|(first, last)| (first.0..=last.0).map(Id).collect());
        named.or_else(|| self.on_side.get(&fold_name(name)).cloned()).ok_or_else(|| self.unknown(name))
    }

    pub fn name(&self, who: Id) -> &str {
        &self.members[who.index()].0
    }

    fn combatants(&self, drafts: &[Draft<'_>]) -> Vec<Option<Combatant>> {
        let mut combatants = Vec::new();
        for draft in drafts.iter().filter(|draft| !draft.copies.is_empty()) {
            let side = self.members[combatants.len()].1;
            let read = || draft.fields.get("target", |node| self.targeting(value::text(node)?, side));
            let targeting = if draft.fields.gate.is_swamped() { None } else { read() }.unwrap_or_default();
            for &hp in &draft.copies {
                let name = self.members[combatants.len()].0.clone();
                combatants.push(draft.model.clone().map(|model| Combatant { name, side, hp, targeting, ..model }));
            }
        }
        combatants
    }

    fn targeting(&self, text: &str, side: Side) -> Result<Targeting, Problem> {
        match (fold(text).as_str(), self.range(text)) {
            ("random", _) => Ok(Targeting::Random),
            ("weakest", _) => Ok(Targeting::Weakest),
            (_, Some((first, _))) if self.members[first.index()].1 == side => {
                Err(Problem::new(format!("{} is on his own side", quote(text))))
            }
            (_, Some((first, last))) => Ok(Targeting::Named { first, last }),
            (_, None) => {
                let problem = self.unknown(text);
                let help =
                    format!("write random, weakest or an enemy's name; {}", problem.help.as_deref().unwrap_or(""));
                Err(problem.help(help))
            }
        }
    }
}

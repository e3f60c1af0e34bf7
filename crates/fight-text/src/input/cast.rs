//! Who is who in an encounter.

use std::collections::HashMap;

use affray_fight::{Combatant, Encounter, Id, Side, Targeting};
use affray_gate::words::{fold, fold_name, quote, suggest};
use affray_gate::{Fields, Node, Problem};

use super::combatant::Draft;
use super::value;

/// Every name that a file may refer to.
#[derive(Debug, Default)]
pub struct Cast {
    pub(super) sides: Vec<String>,
    /// Each combatant's own name and side.
    members: Vec<(String, Side)>,
    /// Combatants and groups, by folded name: the name as written, and the first and last of them.
    names: HashMap<String, (String, Id, Id)>,
    /// Everyone on each side, by its folded name.
    on_side: HashMap<String, Vec<Id>>,
}

impl Cast {
    pub fn of(encounter: &Encounter) -> Self {
        let mut cast = Self { sides: encounter.sides.clone(), ..Self::default() };
        for (who, Combatant { name, group, side, .. }) in encounter.ids().zip(&encounter.combatants) {
            for name in [group, name] {
                cast.names.entry(fold_name(name)).or_insert_with(|| (name.clone(), who, who)).2 = who;
            }
            cast.on_side.entry(fold_name(encounter.side_name(*side))).or_default().push(who);
            cast.members.push((name.clone(), *side));
        }
        cast
    }

    pub(super) fn of_drafts(drafts: &[Draft<'_>]) -> Self {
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
            fields.fault(
                "name",
                problem
                    .help("rename one, or use `count` for a group")
                    .form_help("rename one, or make one entry of several"),
            );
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

    pub(super) fn name(&self, who: Id) -> &str {
        &self.members[who.index()].0
    }

    pub(super) fn combatants(&self, drafts: &[Draft<'_>]) -> Vec<Option<Combatant>> {
        let mut combatants = Vec::new();
        for draft in drafts.iter().filter(|draft| !draft.copies.is_empty()) {
            let side = self.members[combatants.len()].1;
            let read = || draft.fields.get("target", |node| self.targets(node, side));
            let targeting = if draft.fields.gate.has_too_many_faults() { None } else { read() }.unwrap_or_default();
            for &hp in &draft.copies {
                let name = self.members[combatants.len()].0.clone();
                combatants.push(draft.copy(hp).map(|copy| Combatant { name, side, targeting, ..copy }));
            }
        }
        combatants
    }

    /// A list stands for a group, so its members must be neighbours.
    fn targets(&self, node: &Node, side: Side) -> Result<Targeting, Problem> {
        let mut each = node.items().iter().map(|item| self.targeting(value::text(item)?, side));
        let one = each.next().unwrap_or(Ok(Targeting::Random))?;
        each.try_fold(one, |all, next| match (all, next?) {
            (Targeting::Named { first, last: end }, Targeting::Named { first: next, last }) if next.0 == end.0 + 1 => {
                Ok(Targeting::Named { first, last })
            }
            _ => Err(Problem::new("a list names enemies who stand one after another in the file")),
        })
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

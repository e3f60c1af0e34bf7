//! Who is who in an encounter.

use std::collections::{BTreeSet, HashMap, HashSet};

use affray_fight::{Combatant, Encounter, Id, Side, Targeting};
use affray_gate::words::{fold, fold_name, quote, suggest};
use affray_gate::{Gate, Problem};

use super::combatant::Group;
use super::value::Names;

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
            cast.names.entry(fold_name(group)).or_insert_with(|| (group.clone(), who, who)).2 = who;
            cast.on_side.entry(fold_name(encounter.side_name(*side))).or_default().push(who);
            cast.members.push((name.clone(), *side));
        }
        // An edit can give someone the name of a group, and then that name means him alone.
        let own = cast.members.iter().zip(encounter.ids());
        cast.names.extend(own.map(|((name, _), who)| (fold_name(name), (name.clone(), who, who))));
        cast
    }

    pub(super) fn of_groups(gate: &Gate, groups: &[Group<'_>]) -> Self {
        let mut cast = Self::default();
        let mut sides = HashMap::new();
        for Group { sheet, copies, .. } in groups {
            let (first, count) = (cast.members.len() as u16, copies.len() as u16);
            let side = sheet.side.get().map_or(Side(0), |side| {
                cast.on_side.entry(fold_name(side)).or_default().extend((first..first + count).map(Id));
                *sides.entry(fold_name(side)).or_insert_with(|| {
                    cast.sides.push(side.clone());
                    Side(cast.sides.len() as u16 - 1)
                })
            });
            let group = sheet.name.or_default();
            let mut clash = (count > 0).then(|| cast.enrol(&group, Id(first), Id(first + count - 1))).flatten();
            for nth in 0..count {
                let name = if count > 1 { format!("{group} {}", nth + 1) } else { group.clone() };
                if count > 1 && !group.is_empty() {
                    clash = clash.or_else(|| cast.enrol(&name, Id(first + nth), Id(first + nth)));
                }
                cast.members.push((name, side));
            }
            clash.into_iter().for_each(|problem| sheet.name.fault(gate, problem));
        }
        cast
    }

    /// Returns the problem if the name is taken.
    fn enrol(&mut self, name: &str, first: Id, last: Id) -> Option<Problem> {
        if self.names.contains_key(&fold_name(name)) {
            return Some(namesakes(name));
        }
        self.names.extend((!name.is_empty()).then(|| (fold_name(name), (name.to_owned(), first, last))));
        None
    }

    fn range(&self, name: &str) -> Option<(Id, Id)> {
        self.names.get(&fold_name(name)).map(|&(_, first, last)| (first, last))
    }

    /// The problem of a name that nobody has. It is slow, since it looks through every name for a likely mend.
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

    /// Everyone that a list of combatants, groups and sides names, once each and in order.
    pub(super) fn everyone(&self, names: &Names) -> Result<Vec<Id>, Problem> {
        let (mut seen, mut ids) = (HashSet::new(), BTreeSet::new());
        for name in names.0.iter().filter(|name| seen.insert(fold_name(name))) {
            ids.extend(self.find(name)?);
        }
        Ok(ids.into_iter().collect())
    }

    /// Like [`Cast::everyone`], but an empty list is a problem.
    pub(super) fn somebody(&self, names: &Names) -> Result<Vec<Id>, Problem> {
        Some(self.everyone(names)?).filter(|who| !who.is_empty()).ok_or_else(|| Problem::new("nobody is named"))
    }

    pub(super) fn one(&self, name: &str) -> Result<Id, Problem> {
        let named = self.find(name)?;
        if let [one] = named[..] {
            return Ok(one);
        }
        let example = named.first().map_or("", |&id| self.name(id));
        Err(Problem::new(format!("{} is more than one", quote(name))).help(format!("name one, such as `{example}`")))
    }

    pub(super) fn name(&self, who: Id) -> &str {
        &self.members[who.index()].0
    }

    pub(super) fn combatants(&self, gate: &Gate, groups: &[Group<'_>]) -> Vec<Option<Combatant>> {
        let mut combatants = Vec::new();
        for group in groups.iter().filter(|group| !group.copies.is_empty()) {
            let side = self.members[combatants.len()].1;
            let read = || group.sheet.target.check(gate, |names| self.targets(names, side));
            let targeting = if gate.has_too_many_faults() { None } else { read() }.unwrap_or_default();
            for &hp in &group.copies {
                let name = self.members[combatants.len()].0.clone();
                combatants.push(group.copy(gate, hp).map(|copy| Combatant { name, side, targeting, ..copy }));
            }
        }
        combatants
    }

    /// A targeting names one run of combatants, so those in a list must be neighbours.
    pub(super) fn targets(&self, names: &Names, side: Side) -> Result<Targeting, Problem> {
        let mut each = names.0.iter().map(|name| self.targeting(name, side));
        let one = each.next().unwrap_or(Ok(Targeting::default()))?;
        each.try_fold(one, |all, next| match (all, next?) {
            (Targeting::Named { first, last: end }, Targeting::Named { first: next, last }) if next.0 == end.0 + 1 => {
                Ok(Targeting::Named { first, last })
            }
            _ => Err(Problem::new("a list names enemies who stand one after another in the file")),
        })
    }

    fn targeting(&self, text: &str, side: Side) -> Result<Targeting, Problem> {
        match (fold(text).as_str(), self.range(text)) {
            ("sensible", _) => Ok(Targeting::Sensible),
            ("nearest", _) => Ok(Targeting::Nearest),
            ("random", _) => Ok(Targeting::Random),
            ("weakest", _) => Ok(Targeting::Weakest),
            (_, Some((first, _))) if self.members[first.index()].1 == side => {
                Err(Problem::new(format!("{} is on his own side", quote(text))))
            }
            (_, Some((first, last))) => Ok(Targeting::Named { first, last }),
            (_, None) => {
                let problem = self.unknown(text);
                let help = format!(
                    "write sensible, random, weakest, nearest or an enemy's name; {}",
                    problem.help.as_deref().unwrap_or("")
                );
                Err(problem.help(help))
            }
        }
    }
}

pub(super) fn namesakes(name: &str) -> Problem {
    let problem = Problem::new(format!("two combatants are called {}", quote(name)));
    problem.help("rename one, or use `count` for a group").form_help("rename one, or make one entry of several")
}

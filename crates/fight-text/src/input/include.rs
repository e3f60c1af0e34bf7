//! One file's combatants in another: a party in an encounter, and both in an adventure.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use affray_fight::{Combatant, Encounter, Side};
use affray_gate::words::{fold_name, folds_alike};
use affray_gate::{Checked, Entry, Faults, Gate, Node, Problem, Source, Value, json};

use super::catalogue::Catalogue;
use super::combatant::Group;
use super::encounter::Described;
use super::ground::{self, Asked};
use super::house_rules::Rules;
use super::powers::{self, Library};
use super::rules::{self, Chosen};
use super::{Sheet, bestiary, keys};

pub(super) const PARTY: &str = "party";
pub(super) const SWITCH: &str = "monster_powers";
const ROWS: [&str; 4] = ["weapon", "armor", "power", "caster"];

/// The span of what has no lines in this file, because it was checked in another.
pub(super) const NOWHERE: Range<usize> = 0..0;

/// Some or all of an encounter, which needs no other file.
#[derive(Clone, Debug, Default)]
pub(super) struct Part {
    /// With every `monster` filled out.
    pub cast: Vec<Node>,
    /// Weapons, armour, powers and casters' lists, each with its key.
    pub rows: Vec<(&'static str, Node)>,
    /// The other keys, in their usual spellings.
    pub rest: Vec<Entry>,
}

impl Part {
    /// Reads in the files that an encounter's draft names, but for its party.
    pub fn of(gate: &Gate, root: &Node) -> Option<Self> {
        let (root, faults) = (&*bestiary::fill_out_all(gate, root)?, gate.fault_count());
        let fields = gate.fields(root, "an encounter", keys::ENCOUNTER)?;
        let catalogue = Catalogue::of(root, &fields);
        if gate.fault_count() > faults {
            return None;
        }
        let named = |key| {
            let node = fields.node(key).filter(|node| node.scalar().is_some())?;
            gate.include(node, Gate::toml).map(|file| file.moved_to(&node.span))
        };
        let mut part = Self { cast: fields.items("combatant").into_iter().cloned().collect(), ..Self::default() };
        for file in [named("armoury"), named("power_file")].iter().flatten().chain([root]) {
            for entry in file.entries() {
                // Powers are taken below, once what they are `like` has been looked up.
                if let Some(key @ ("weapon" | "armor" | "caster")) = key_of(entry) {
                    part.rows.extend(entry.node.items().iter().map(|row| (key, row.clone())));
                }
            }
        }
        let own = catalogue.powers.powers().iter().filter(|power| !Library::built_in().powers().contains(power));
        part.rows.extend(own.map(|power| ("power", json::table(&powers::write(power)).moved_to(&NOWHERE))));
        for entry in root.entries() {
            let is_read =
                |key: &&str| ROWS.contains(key) || ["combatant", "armoury", "power_file", PARTY].contains(key);
            let Some(key) = key_of(entry).filter(|key| !is_read(key)) else { continue };
            if key == rules::KEY {
                part.rest.push(catalogue.rules.entry());
                continue;
            }
            let node = (key == "saves").then(|| named(key)).flatten().unwrap_or_else(|| entry.node.clone());
            part.rest.push(Entry { key: key.to_owned(), key_span: entry.key_span.clone(), node });
        }
        Some(part)
    }

    pub fn moved_to(&self, span: &Range<usize>) -> Self {
        Self {
            cast: self.cast.iter().map(|table| table.moved_to(span)).collect(),
            rows: self.rows.iter().map(|(key, row)| (*key, row.moved_to(span))).collect(),
            rest: self.rest.iter().map(|entry| entry.moved_to(span)).collect(),
        }
    }

    /// With another's combatants and rows after its own. The other's keys outrank its own, and so do
    /// the other's house rules, one by one.
    pub fn and(mut self, other: Self) -> Self {
        self.cast.extend(other.cast);
        let known: Vec<_> = self.rows.iter().map(|(key, row)| (*key, json::json(row))).collect();
        self.rows.extend(other.rows.into_iter().filter(|(key, row)| !known.contains(&(*key, json::json(row)))));
        let (outranked, kept): (Vec<_>, _) =
            self.rest.into_iter().partition(|it| other.rest.iter().any(|new| new.key == it.key));
        self.rest = kept;
        for mut entry in other.rest {
            let rules = outranked.iter().filter(|old| old.key == entry.key && old.key == "house_rules");
            let standing = rules.flat_map(|old| old.node.entries()).filter(|rule| entry.node.get(&rule.key).is_none());
            entry.node.extend(standing.cloned().collect::<Vec<_>>());
            self.rest.push(entry);
        }
        self
    }

    pub fn draft(self, span: &Range<usize>) -> Node {
        let rows =
            ROWS.map(|key| (key, self.rows.iter().filter(|row| row.0 == key).map(|row| row.1.clone()).collect()));
        let lists = rows.into_iter().chain([("combatant", self.cast)]).filter(|(_, list)| !list.is_empty());
        let lists = lists.map(|(key, list)| Entry::at(span, key, Value::List(list)));
        Node::table(span, self.rest.into_iter().chain(lists))
    }

    /// Reports each combatant's own faults. Whom they name is left for the whole encounter.
    pub fn check_cast(&self, gate: &Gate) -> Option<()> {
        let (root, faults) = (self.clone().draft(&NOWHERE), gate.fault_count());
        let catalogue = Arc::new(Catalogue::of_draft(gate, &root)?);
        for table in self.cast.iter().take_while(|_| !gate.has_too_many_faults()) {
            Sheet::of_draft(gate, table, &catalogue).inspect(|sheet| drop(Group::of(gate, sheet)));
        }
        (gate.fault_count() == faults).then_some(())
    }
}

fn key_of(entry: &Entry) -> Option<&'static str> {
    keys::ENCOUNTER.iter().find(|key| key.is_spelt(&entry.key)).map(|key| key.name())
}

/// A table with this key set, whatever it had.
pub(super) fn with_key(table: &Node, key: &str, value: Value) -> Node {
    let mut table = without_key(table, key);
    table.extend([Entry::at(&table.span.clone(), key, value)]);
    table
}

pub(super) fn without_key(table: &Node, key: &str) -> Node {
    let mut table = table.clone();
    if let Value::Table(entries) = &mut table.value {
        entries.retain(|entry| !folds_alike(&entry.key, key));
    }
    table
}

/// A table that is on this side, unless it names another.
pub(super) fn sided(table: &Node, side: &str) -> Node {
    if table.get("side").is_some() { table.clone() } else { with_key(table, "side", Value::Text(side.to_owned())) }
}

pub(super) fn side_of(table: &Node) -> Option<&str> {
    table.text_of("side")
}

/// The book that a draft names, if it names one. `None` after a fault.
pub(super) fn rules_of(gate: &Gate, root: &Node) -> Option<Option<Chosen>> {
    root.get(rules::KEY).map_or(Some(None), |node| Chosen::read(gate, node).map(Some))
}

/// A file that is part of another, under that one's book if it has one.
pub(super) fn under(gate: &Gate, root: &Node, rules: Option<&Chosen>) -> Node {
    let Some(rules) = rules else { return root.clone() };
    let is_another = |own: &&Node| Chosen::read(gate, own).is_some_and(|own| own.book.die() != rules.book.die());
    if let Some(own) = root.get(rules::KEY).filter(is_another) {
        gate.warn(&own.span, Problem::new(format!("this file is played under the {} book here", rules.book.name)));
    }
    rules::warn_of_bare_bonuses(gate, root, &rules.book);
    Asked { rules: Some(rules.clone()), ..Asked::default() }.over(root)
}

/// A file that may hold other sides too. The party is its side called `party`, or else its first.
/// Of the rest it gives rows, saves, general house rules, `morale`, and `monster_powers` and `rules` unless those are settled.
pub(super) fn party_file(gate: &Gate, powers: Option<bool>, rules: Option<&Chosen>) -> Option<Part> {
    let root = under(gate, &gate.toml()?, rules);
    if let Some(node) = root.get(PARTY) {
        let problem = Problem::new("a party file cannot name another").help("name that file directly");
        return gate.pass(node, Err(problem));
    }
    let root = powers.map_or_else(|| root.clone(), |on| with_key(&root, SWITCH, Value::Flag(on)));
    let mut part = Part::of(gate, &root)?;
    part.rest.retain(|entry| [SWITCH, rules::KEY, "morale", "saves", "house_rules"].contains(&entry.key.as_str()));
    for rules in part.rest.iter_mut().filter(|entry| entry.key == "house_rules") {
        rules.node = Rules::OF_SIDES.iter().fold(rules.node.clone(), |rules, key| without_key(&rules, key));
    }
    part.cast = part.cast.iter().map(|table| sided(table, PARTY)).collect();
    let sides: Vec<_> = part.cast.iter().map(|table| side_of(table).map(fold_name)).collect();
    let Some(side) = sides.iter().find(|side| side.as_deref() == Some(PARTY)).or(sides.first()) else {
        let problem = Problem::new("this party has nobody in it").help("add a [[combatant]] table for each");
        return gate.pass(&root, Err(problem));
    };
    part.cast.retain(|table| side_of(table).map(fold_name) == *side);
    part.check_cast(gate)?;
    Some(part)
}

/// An encounter with its party read in and every `monster` filled out.
pub(super) fn fill_out<'a>(gate: &Gate, root: &'a Node) -> Option<Cow<'a, Node>> {
    if root.get("stage").is_some() {
        return gate.pass(root, Err(Problem::new("this is an adventure, not an encounter").help("use `affray day`")));
    }
    let Some(node) = root.get(PARTY) else { return bestiary::fill_out_all(gate, root) };
    let powers = root.get(SWITCH).map(|_| bestiary::has_usual_powers(root));
    let rules = rules_of(gate, root)?;
    let party = gate.include(node, |gate| party_file(gate, powers, rules.as_ref()))?.moved_to(&node.span);
    let mut root = root.clone();
    root.extend(party.rest.iter().filter(|entry| entry.key == SWITCH && powers.is_none()).cloned());
    Some(Cow::Owned(party.and(Part::of(gate, &root)?).draft(&root.span)))
}

/// A party file as an encounter of one side, with its powers on unless it says otherwise, and on its own ground
/// unless another is asked for.
pub fn party(source: &Arc<Source>, asked: &Asked) -> Result<Checked<Described>, Faults> {
    Gate::check(source, |gate| {
        let written = gate.toml()?;
        let powers = bestiary::has_usual_powers(&written);
        let rules = rules_of(gate, &asked.over(&written))?;
        let part = match written.get(PARTY) {
            Some(node) => {
                gate.include(node, |gate| party_file(gate, Some(powers), rules.as_ref()))?.moved_to(&node.span)
            }
            None => party_file(gate, Some(powers), rules.as_ref())?,
        };
        // Those who would go for an enemy by name have none here.
        let is_general = |it: &Node| it.get("target").is_none_or(|target| target.scalar().is_some_and(is_any_enemy));
        let cast = part.cast.iter().map(|it| if is_general(it) { it.clone() } else { without_key(it, "target") });
        let mut draft = Part { cast: cast.collect(), ..part }.draft(&written.span);
        draft.extend(
            written.entries().iter().filter(|it| key_of(it).is_some_and(|key| ground::KEYS.contains(&key))).cloned(),
        );
        super::encounter::from_draft(gate, &asked.over(&draft), 1)
    })
}

/// Whether a `target` is a way of choosing, and not a name.
pub(super) fn is_any_enemy(target: &str) -> bool {
    ["sensible", "random", "weakest", "nearest"].iter().any(|word| folds_alike(word, target))
}

/// The parties that ratings are measured against, the weakest first, on the usual ground.
pub fn reference_parties(rules: &Chosen) -> Result<Vec<Encounter>, Faults> {
    let source = Source::new("the reference parties", include_str!("../../data/reference-parties.toml"));
    let all = super::encounter::read(&source)?.value.description.encounter_under(&rules.book)?;
    let parties = all.combatants.chunk_by(|a, b| a.side == b.side).map(|members| {
        let side = all.side_name(members[0].side).to_owned();
        let members = members.iter().map(|it| Combatant { side: Side(0), ..it.clone() });
        Encounter {
            book: all.book.clone(),
            ground: all.ground.clone(),
            ..Encounter::plain(vec![side], members.collect())
        }
    });
    Ok(parties.collect())
}

//! Monsters by name: the built-in ones, and a game master's own lists.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Arc, LazyLock};

use affray_fight::Combatant;
use affray_gate::words::{fold, fold_power, nearest, quote, suggest};
use affray_gate::{Entry, Faults, Form, Gate, Node, Problem, Source, Value, json};
use serde::Serialize;

use super::catalogue::Catalogue;
use super::combatant::Group;
use super::include::NOWHERE;
use super::overlay::{self, find, key_of};
use super::powers::Library;
use super::powers::keys::POWER_ROWS;
use super::rules::Chosen;
use super::{Sheet, include, keys, value};

pub const BUILT_IN_TEXT: &str = include_str!("../../data/bestiary.toml");

/// Drafts of `[[combatant]]` tables, by folded name. Each is checked when it is used.
#[derive(Clone, Debug, Default)]
pub struct Bestiary {
    monsters: HashMap<String, Arc<Node>>,
    /// The `[[power]]` rows that came with them.
    powers: Vec<Node>,
}

pub fn built_in() -> &'static Bestiary {
    static BESTIARY: LazyLock<Bestiary> = LazyLock::new(|| {
        Gate::built_in("the built-in bestiary", BUILT_IN_TEXT, |gate| Bestiary::default().with_file(gate))
    });
    &BESTIARY
}

/// The entries of a file of `[[combatant]]` tables, and its `[[power]]` rows.
fn tables(gate: &Gate) -> Option<(Vec<Node>, Vec<Node>)> {
    let root = gate.toml()?;
    let fields = gate.fields(&root, "a bestiary", keys::BESTIARY)?;
    if fields.has("power") {
        // Read now for their faults, which later could not be shown on their own lines.
        Library::built_in().clone().with_rows(&root, &fields);
    }
    let nameless = || Problem::new("this entry has no `name`");
    let named = |it: &&Node| gate.pass(it, it.get("name").ok_or_else(nameless).and_then(value::name)).is_some();
    let powers = fields.items("power").into_iter().map(|row| row.moved_to(&NOWHERE));
    Some((fields.items("combatant").into_iter().filter(named).map(flattened).collect(), powers.collect()))
}

/// A saved bestiary may hold some of an entry's keys in a `with_powers` table, and those outrank the rest.
fn flattened(entry: &Node) -> Node {
    let apart = entry.get("with_powers").map_or(&[][..], Node::entries).to_vec();
    let rest = include::without_key(entry, "with_powers").entries().to_vec();
    Node::table(&entry.span, overlay::lay(rest, apart))
}

/// A list's own monsters, which may have the powers of the built-in ones.
pub fn own_list(gate: &Gate) -> Option<Bestiary> {
    Bestiary { monsters: HashMap::new(), powers: built_in().powers.clone() }.with_file(gate)
}

/// The built-in monsters, and those of the list that an encounter names.
pub fn of(gate: &Gate, encounter: &Node) -> Option<Cow<'static, Bestiary>> {
    let Some(file) = encounter.get("bestiary") else { return Some(Cow::Borrowed(built_in())) };
    gate.include(file, |gate| built_in().clone().with_file(gate)).map(Cow::Owned)
}

/// An encounter with every `monster` filled out, so that it needs no bestiary.
pub(super) fn fill_out_all<'a>(gate: &Gate, encounter: &'a Node) -> Option<Cow<'a, Node>> {
    let (entries, is_cast) = (encounter.entries(), keys::is_cast);
    if encounter.get("bestiary").is_none() && keys::cast(encounter).all(|table| table.get("monster").is_none()) {
        return Some(Cow::Borrowed(encounter));
    }
    let (bestiary, mut all_found) = (of(gate, encounter)?, true);
    let usual_powers = has_usual_powers(encounter);
    let mut entries: Vec<_> = entries.iter().filter(|entry| fold(&entry.key) != "bestiary").cloned().collect();
    for entry in entries.iter_mut().filter(|entry| is_cast(entry)) {
        let tables = entry.node.items().iter().take_while(|_| !gate.has_too_many_faults());
        let filled: Vec<_> = tables.filter_map(|table| bestiary.fill_out(gate, table, usual_powers)).collect();
        all_found &= filled.len() == entry.node.items().len();
        entry.node.value = Value::List(filled);
    }
    entries.extend(bestiary.powers_for(encounter));
    all_found.then(|| Cow::Owned(Node::table(&encounter.span, entries)))
}

/// Whether an encounter's `monster_powers` is on.
pub(super) fn has_usual_powers(encounter: &Node) -> bool {
    encounter.get(include::SWITCH).is_none_or(|node| value::flag(node) != Ok(false))
}

fn without_namesakes<'a>(rows: &'a [Node], others: impl IntoIterator<Item = &'a Node>) -> impl Iterator<Item = Node> {
    let taken: HashSet<_> = others.into_iter().map(|row| fold_power(name_of(row))).collect();
    rows.iter().filter(move |row| !taken.contains(&fold_power(name_of(row)))).cloned()
}

pub fn write(tables: &[Form]) -> String {
    // Each value is written inline. Under a heading of its own, a power would not be this combatant's.
    let line =
        |(key, value): (&String, &serde_json::Value)| Some(format!("{key} = {}\n", toml::Value::try_from(value).ok()?));
    let table = |table: &Form| format!("[[combatant]]\n{}", table.iter().filter_map(line).collect::<String>());
    tables.iter().map(table).collect::<Vec<_>>().join("\n")
}

/// A bestiary's text, with more entries at its end.
#[derive(Clone, Debug, Serialize)]
pub struct Merged {
    #[serde(skip)]
    pub text: String,
    pub added: usize,
    /// Names that it had already, with other figures.
    pub differing: Vec<String>,
}

/// What the file has already stays as it is, comments and corrections included.
pub fn merge(file: &Arc<Source>, new: &[Form]) -> Result<Merged, Faults> {
    let old = Gate::check(file, tables)?.value.0;
    let old: HashMap<_, _> = old.iter().map(|table| (fold(name_of(table)), json::json(table))).collect();
    let (mut fresh, mut differing) = (Vec::new(), Vec::new());
    for table in new {
        let node = json::table(table);
        match old.get(&fold(name_of(&node))) {
            None => fresh.push(table.clone()),
            Some(known) if *known != json::json(&node) => differing.push(name_of(&node).to_owned()),
            Some(_) => {}
        }
    }
    let text = [file.text.trim_end(), &write(&fresh)].join("\n\n").trim_start().to_owned();
    Gate::check(&Source::new(&file.name, &text), tables)?;
    Ok(Merged { text, added: fresh.len(), differing })
}

impl Bestiary {
    /// Adds a file's entries: `[[combatant]]` tables, or text that `affray import` reads.
    pub fn with_file(mut self, gate: &Gate) -> Option<Self> {
        let source = gate.source();
        let is_toml =
            source.name.to_lowercase().ends_with(".toml") || source.text.to_lowercase().contains("[[combatant");
        let entries = match source.importer.filter(|_| !is_toml) {
            None => {
                let (monsters, powers) = tables(gate)?;
                self.powers = without_namesakes(&self.powers, &powers).chain(powers.clone()).collect();
                monsters
            }
            Some(import) => {
                let (tables, skipped) = import(source).map_err(|problem| gate.fault(&NOWHERE, problem)).ok()?;
                if skipped > 0 {
                    let problem = Problem::new(format!("{skipped} of its entries cannot be used"));
                    gate.warn(&NOWHERE, problem.help("`affray import` says why"));
                }
                tables.into_iter().map(|table| json::table(&table)).collect()
            }
        };
        Some(self.with_entries(entries))
    }

    pub(super) fn with_entries(mut self, entries: Vec<Node>) -> Self {
        let entries: Vec<_> = entries.into_iter().map(Arc::new).collect();
        // Later spellings replace earlier ones, so an exact name wins over another entry's looser spelling.
        for spellings in [other_spellings, |name: &str| vec![letters(name)], |name: &str| vec![fold(name)]] {
            let spelt =
                entries.iter().flat_map(|entry| spellings(name_of(entry)).into_iter().map(|key| (key, entry.clone())));
            self.monsters.extend(spelt.filter(|(key, _)| !key.is_empty()));
        }
        self
    }

    /// Its `[[power]]` rows, as an entry for an encounter. The encounter's own rows outrank them.
    pub(super) fn powers_for(&self, encounter: &Node) -> Option<Entry> {
        let own = encounter.entries().iter().filter(|entry| POWER_ROWS.is_spelt(&entry.key));
        let rows: Vec<_> = without_namesakes(&self.powers, own.flat_map(|entry| entry.node.items())).collect();
        (!rows.is_empty()).then(|| Entry::at(&NOWHERE, POWER_ROWS.name(), Value::List(rows)))
    }

    /// One of each monster that could fight, with its powers, in order of name.
    pub fn monsters(&self, rules: &Chosen) -> Vec<Combatant> {
        self.each_monster(rules).into_iter().filter_map(|(_, monster)| monster.ok()).collect()
    }

    pub fn count(&self) -> usize {
        self.names().len()
    }

    /// With only the monsters of these names.
    pub fn only(&self, names: &[String]) -> Result<Self, Problem> {
        let monsters = names.iter().map(|name| self.find(name).map(|it| (fold(name_of(it)), Arc::new(it.clone()))));
        Ok(Self { monsters: monsters.collect::<Result<_, _>>()?, powers: self.powers.clone() })
    }

    /// Each name in order, with one such monster or the reasons why it could not fight.
    pub fn each_monster(&self, rules: &Chosen) -> Vec<(&str, Result<Combatant, Faults>)> {
        let source = Source::new("the bestiary", "");
        let rows = Node::table(&NOWHERE, self.powers_for(&Node::table(&NOWHERE, [])));
        let catalogue = Catalogue::of_draft(&Gate::lenient(), &rows).unwrap_or_else(Catalogue::built_in);
        let catalogue = Arc::new(Catalogue { rules: rules.clone(), ..catalogue });
        let read = |name: &str| {
            let keys = [("monster", name), ("side", "monsters")].map(|(key, text)| Entry::text(&NOWHERE, key, text));
            Gate::check(&source, |gate| {
                let sheet =
                    Sheet::of_draft(gate, &self.fill_out(gate, &Node::table(&NOWHERE, keys), true)?, &catalogue)?;
                let group = Group::of(gate, &sheet);
                group.copy(gate, *group.copies.first()?)
            })
        };
        let each =
            self.monsters.iter().map(|(key, it)| (name_of(it), read(key).map(|it| it.value).map_err(Faults::unplaced)));
        let mut monsters: Vec<_> = each.collect();
        monsters.sort_by_cached_key(|(name, _)| name.to_lowercase());
        monsters.dedup_by_key(|(name, _)| *name);
        monsters
    }

    /// By its name or its plural.
    pub fn find(&self, name: &str) -> Result<&Node, Problem> {
        self.get(name).ok_or_else(|| {
            let one = name.strip_suffix(['s', 'S']).filter(|_| nearest(name, self.names()).is_none());
            let help = suggest(one.unwrap_or(name), self.names());
            Problem::new(format!("{} is not a monster in the bestiary", quote(name))).help(help)
        })
    }

    pub(super) fn names(&self) -> BTreeSet<&str> {
        self.monsters.values().map(|entry| name_of(entry)).collect()
    }

    /// By its name or its plural, with no search for one like it.
    pub fn get(&self, name: &str) -> Option<&Node> {
        const PLURALS: [(&str, &str); 6] =
            [("", ""), ("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man")];
        let singular = |name: String| {
            PLURALS.iter().find_map(|(plural, one)| self.monsters.get(&format!("{}{one}", name.strip_suffix(plural)?)))
        };
        singular(fold(name)).or_else(|| singular(letters(name))).map(Arc::as_ref)
    }

    /// A table with `monster = "orc"` in place of that monster's figures, filled out. What it says
    /// itself stands. Any other table is returned as it is.
    pub fn fill_out(&self, gate: &Gate, table: &Node, usual_powers: bool) -> Option<Node> {
        let Some(name) = table.get("monster") else { return Some(table.clone()) };
        let monster = value::text(name).and_then(|name| self.find(name));
        let figures = monster.map_err(|problem| gate.fault_of("monster", &name.span, problem)).ok()?.entries();
        let figures = &if usual_powers { figures.to_vec() } else { without_powers(figures) };
        let own = table.entries().iter().filter(|it| key_of(it) != Some("monster"));
        let own: Vec<_> = own.map(|entry| overlay::on_top_of(figures, entry)).collect();
        let gives = |key| find(&own, key).is_some();
        let inherited = figures.iter().filter_map(|entry| match key_of(entry) {
            Some("side" | "count" | "monster") => None,
            Some("note") if entry.node.scalar() == Some("") => None,
            // Its page's attack and saves go with its page's hit dice.
            Some("thac0" | "attack_bonus" | "save_as") if gives("hd") => None,
            Some("hp") if entry.node.items().len() > 1 || gives("hd") => None,
            Some("hd") if (gives("hp") || gives("max_hp")) && value::is_by_hit_points(&entry.node) => {
                Some(Entry::text(&name.span, "hd", value::BY_HIT_POINTS))
            }
            // A fault in an inherited figure is shown at the name that brought it in.
            _ => Some(entry.moved_to(&name.span)),
        });
        let inherited: Vec<_> = inherited.collect();
        if let Some(shield) = find(&own, "shield").filter(|node| value::flag(node) == Ok(true))
            && find(figures, "ac").is_some()
            && !gives("armor")
            && !gives("ac")
        {
            let problem = Problem::new("the shield does nothing, because the bestiary's AC allows for any shield");
            gate.warn(&shield.span, problem.help("choose its armour too, or give an AC"));
        }
        Some(Node::table(&table.span, overlay::lay(inherited, own)))
    }
}

/// A monster that only strikes and is struck, with a note that says so.
fn without_powers(figures: &[Entry]) -> Vec<Entry> {
    const SPECIAL: [&str; 7] =
        ["powers", "extra_powers", "immune", "resists", "needs_plus", "hurt_by", "magic_resistance"];
    let (special, plain): (Vec<_>, _) =
        figures.iter().cloned().partition(|entry| key_of(entry).is_some_and(|key| SPECIAL.contains(&key)));
    let note = Value::Text("its powers and defences, because `monster_powers` is false".into());
    overlay::lay(plain, Vec::from_iter(special.first().map(|entry| Entry::at(&entry.key_span, "note", note))))
}

/// Without stars, commas or brackets.
fn letters(name: &str) -> String {
    fold(name).replace(|c: char| !c.is_alphanumeric(), "")
}

/// A list's `Newt, Giant (Eft)` is spoken of as `giant newt` too.
fn other_spellings(name: &str) -> Vec<String> {
    let plain = name.split('(').next().filter(|_| name.contains(',')).unwrap_or(name);
    let parts: Vec<_> = plain.split(',').map(letters).collect();
    if parts.len() < 2 { Vec::new() } else { vec![parts.concat(), parts.into_iter().rev().collect()] }
}

fn name_of(table: &Node) -> &str {
    table.text_of("name").unwrap_or("")
}

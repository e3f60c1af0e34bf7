//! The powers that an encounter can name, and what its casters have ready.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::{Arc, LazyLock};

use affray_fight::{Calling, Class, Power};
use affray_gate::words::{fold, fold_power, quote, suggest};
use affray_gate::{Entry, Fields, Gate, Node, Problem, Value, json};

use super::vocabulary::Vocabulary;
use super::{keys, row, write};
use crate::input::value;
use crate::limits;

pub const BUILT_IN_TEXT: &str = include_str!("../../../data/powers.toml");

type List = Vec<Arc<Power>>;

/// The built-in powers, and any that files have added.
#[derive(Clone, Debug, Default)]
pub struct Library {
    /// `None` while nothing has been added, so that a fight which names no power never reads the built-in list.
    own: Option<Arc<Contents>>,
}

#[derive(Clone, Debug, Default)]
struct Contents {
    /// In the order written.
    rows: List,
    /// Each row's place, by folded name. A row with faults has none, so that they are reported once.
    places: HashMap<String, Option<usize>>,
    /// By the name of the class, and the level from which each holds.
    casters: HashMap<&'static str, BTreeMap<u16, List>>,
    words: Vocabulary,
}

/// A test shows that the list reads cleanly.
static BUILT_IN: LazyLock<Arc<Contents>> = LazyLock::new(|| {
    Gate::built_in("the built-in powers", BUILT_IN_TEXT, |gate| {
        Library { own: Some(Arc::default()) }.with_file(gate)?.own
    })
});

impl Library {
    pub fn built_in() -> &'static Self {
        static LIBRARY: Library = Library { own: None };
        &LIBRARY
    }

    fn contents(&self) -> &Contents {
        self.own.as_deref().unwrap_or_else(|| &BUILT_IN)
    }

    fn contents_mut(&mut self) -> &mut Contents {
        Arc::make_mut(self.own.get_or_insert_with(|| BUILT_IN.clone()))
    }

    fn knows(&self, name: &str) -> bool {
        self.contents().places.contains_key(&fold_power(name))
    }

    pub(in crate::input) fn words(&self) -> &Vocabulary {
        &self.contents().words
    }

    /// Adds a file's rows and casters' lists.
    pub fn with_file(self, gate: &Gate) -> Option<Self> {
        let root = gate.toml()?;
        Some(self.with_rows(&root, &gate.fields(&root, "a file of powers", keys::POWERS_AND_CASTERS)?))
    }

    /// Adds the rows and casters' lists among the `fields` of a file's `root`.
    pub(in crate::input) fn with_rows(mut self, root: &Node, fields: &Fields<'_>) -> Self {
        let gate = fields.gate;
        self.learn_words(root);
        let mut own = HashSet::new();
        for node in fields.rows("power", limits::POWERS) {
            let power = self.row(gate, node);
            let Some(name) = node.text_of("name") else { continue };
            if !own.insert(fold_power(name)) {
                let problem = Problem::new(format!("two powers are called {}", quote(name)));
                gate.fault_of("name", &node.span, problem.help("rename one"));
            }
            self.put(name, power);
        }
        let mut casters: HashMap<_, BTreeMap<_, _>> = HashMap::new();
        for row in
            fields.rows("caster", limits::POWERS).filter_map(|row| gate.fields(row, "a caster's list", keys::CASTER))
        {
            let callings = value::callings().filter_map(|(name, calling)| Some((name, calling?)));
            let calling = row.need("class", "\"mage\"", value::one_of("a character's class", callings));
            let level = row.need("level", "1", value::whole(1..=limits::LEVEL));
            row.need("powers", "[\"sleep\"]", Ok);
            let (Some(calling), Some(level)) = (calling, level) else { continue };
            if casters.entry(calling.name()).or_default().insert(level, self.list(&row, "powers")).is_some() {
                row.fault("level", Problem::new(format!("a {} has two lists for level {level}", calling.name())));
            }
        }
        if !casters.is_empty() {
            self.contents_mut().casters.extend(casters);
        }
        self
    }

    /// Takes in the kinds and tags that a draft makes up.
    pub(in crate::input) fn learn_words(&mut self, draft: &Node) {
        if Vocabulary::gains_from(draft) {
            self.contents_mut().words.learn(draft);
        }
    }

    fn put(&mut self, name: &str, power: Option<Power>) {
        let Contents { rows, places, .. } = self.contents_mut();
        let place = places.entry(fold_power(name)).or_default();
        let Some(power) = power.map(Arc::new) else { return };
        match *place.get_or_insert(rows.len()) {
            place if place < rows.len() => rows[place] = power,
            _ => rows.push(power),
        }
    }

    pub fn powers(&self) -> &[Arc<Power>] {
        &self.contents().rows
    }

    /// What a character has ready unless told otherwise.
    pub fn usual(&self, class: Class) -> &[Arc<Power>] {
        let Class::Character(calling, level) = class else { return &[] };
        if self.own.is_none() && matches!(calling, Calling::Fighter | Calling::Scout) {
            // The built-in list has nothing for these, as a test shows.
            return &[];
        }
        let of = |calling: Calling| self.contents().casters.get(calling.name());
        let lists = of(calling).or(of(Calling::Mage).filter(|_| calling == Calling::FighterMage));
        lists.and_then(|lists| lists.range(..=level).next_back()).map_or(&[], |(_, list)| list)
    }

    /// `None` for a row whose faults are reported already.
    pub fn find(&self, name: &str) -> Result<Option<&Arc<Power>>, Problem> {
        let place = self.contents().places.get(&fold_power(name)).ok_or_else(|| {
            let help = suggest(name, self.powers().iter().map(|power| power.name.as_str()));
            let help =
                if help.ends_with('?') { &help } else { "`affray new powers` lists them; or give it a [[power]] row" };
            let problem = Problem::new(format!("{} is not a power", quote(name))).help(help);
            if help.ends_with('?') { problem } else { problem.form_help("the rule cards list them") }
        })?;
        Ok(place.map(|place| &self.powers()[place]))
    }

    /// A power by its name, perhaps with a number of uses after it: `fireball x2`.
    pub fn named(&self, text: &str) -> Result<Option<Arc<Power>>, Problem> {
        let counted = text.rsplit_once(['x', 'X', '×']).filter(|(_, uses)| uses.trim().parse::<u64>().is_ok());
        let Some((name, uses)) = counted.filter(|_| !self.knows(text)) else { return Ok(self.find(text)?.cloned()) };
        let uses = Some(value::parse_whole(uses, &(0..=limits::USES))?);
        let Some(power) = self.find(name.trim())? else { return Ok(None) };
        let power = Power { uses, ..Power::clone(power) };
        power.flaw().map_or(Ok(Some(Arc::new(power))), |flaw| Err(Problem::new(flaw.why)))
    }

    /// The powers under a key: names, names with commas between, or rows of their own.
    pub(in crate::input) fn list(&self, fields: &Fields<'_>, key: &str) -> List {
        let lists = fields.each(key, |node| match &node.value {
            Value::Table(_) => Ok(Vec::from_iter(self.row(fields.gate, node).map(Arc::new))),
            _ => {
                let text = value::text(node)?;
                let names = if self.knows(text) { vec![text] } else { text.split(',').collect() };
                let names =
                    names.into_iter().map(str::trim).filter(|name| !["", "none"].contains(&fold(name).as_str()));
                names.take(Power::MAX_EACH + 1).filter_map(|name| self.named(name).transpose()).collect()
            }
        });
        let mut list = lists.concat();
        list.truncate(Power::MAX_EACH + 1);
        let mut names = HashSet::new();
        if let Some(again) = list.iter().find(|power| !names.insert(fold_power(&power.name))) {
            let problem = Problem::new(format!("{} is listed twice", quote(&again.name)));
            fields.fault(key, problem.help(format!("for two uses, write `{} x2`", again.name)));
        }
        list
    }

    /// A row, with the keys of the power that it is `like`. With no `when`, it is like its namesake.
    pub(in crate::input) fn row(&self, gate: &Gate, node: &Node) -> Option<Power> {
        let name = node.text_of("name");
        let what = name.map_or("the power".to_owned(), |name| format!("the power {}", quote(name)));
        let fields = gate.fields(node, &what, keys::POWER)?;
        let namesake =
            name.filter(|_| !fields.has("when")).and_then(|name| self.contents().places.get(&fold_power(name)));
        let model = match namesake {
            _ if fields.has("like") => fields.get("like", |node| self.find(value::text(node)?))??,
            Some(place) => &self.powers()[(*place)?],
            None => return row::read(&fields, self.words(), |name| self.knows(name)),
        };
        let has_no_save = fields.node("save").and_then(Node::scalar).is_some_and(|kind| fold(kind) == "none");
        let inherited = json::table(&write(&Power { area: None, ..Power::clone(model) }));
        let inherited = inherited
            .entries()
            .iter()
            .filter(|entry| !(fields.has(&entry.key) || has_no_save && entry.key.starts_with("save")));
        let inherited: Vec<Entry> = inherited.map(|entry| entry.moved_to(&node.span)).collect();
        let area = model.area.filter(|_| !fields.has("area"));
        let power = row::read(&fields.with(&inherited, keys::POWER), self.words(), |name| self.knows(name))?;
        // The area is kept only if the power still falls on several.
        let spread = Power { area: area.or(power.area), ..power.clone() };
        Some(if spread.flaw().is_none() { spread } else { power })
    }
}

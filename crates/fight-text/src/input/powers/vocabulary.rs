//! Kinds of harm and tags are free words, so a slip in one would silently match nothing.

use std::collections::BTreeSet;

use affray_fight::Condition;
use affray_gate::words::{fold_name, folds_to, is_one_slip_from, quote, suggest};
use affray_gate::{Fields, Node, Problem, Value};

use crate::input::value;
use crate::limits;

const KINDS: [&str; 10] = ["fire", "cold", "lightning", "acid", "poison", "drain", "holy", "silver", "fear", "disease"];
const TAGS: [&str; 7] = ["person", "elf", "huge", "undead", "construct", "animal", "plant"];

/// What people say that a monster is immune to, and the condition that they mean.
const AFFLICTIONS: [(&str, Condition); 8] = [
    ("sleep", Condition::Asleep),
    ("paralysis", Condition::Paralysed),
    ("charm", Condition::Charmed),
    ("petrification", Condition::Petrified),
    ("web", Condition::Webbed),
    ("slow", Condition::Slowed),
    ("silence", Condition::Silenced),
    ("confusion", Condition::Confused),
];

/// The kinds and tags that mean something in one encounter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vocabulary {
    kinds: BTreeSet<String>,
    tags: BTreeSet<String>,
}

impl Default for Vocabulary {
    fn default() -> Self {
        Self { kinds: KINDS.map(str::to_owned).into(), tags: TAGS.map(str::to_owned).into() }
    }
}

impl Vocabulary {
    /// Whether a draft gives any kind or tag but the usual ones.
    pub fn gains_from(draft: &Node) -> bool {
        let mut words = Self::default();
        words.learn(draft);
        words != Self::default()
    }

    /// Takes in every kind and tag that is given to anything in a draft.
    pub fn learn(&mut self, node: &Node) {
        if let Value::List(items) = &node.value {
            items.iter().for_each(|item| self.learn(item));
        }
        for entry in node.entries() {
            let words = entry.node.items().iter().filter_map(Node::scalar).flat_map(|it| it.split(',')).map(fold_name);
            if folds_to(&entry.key, "kind") || folds_to(&entry.key, "weaponkind") {
                self.kinds.extend(words);
            } else if folds_to(&entry.key, "tags") {
                self.tags.extend(words);
            } else {
                self.learn(&entry.node);
            }
        }
    }

    /// A list of kinds of harm.
    pub fn kinds(&self, fields: &Fields<'_>, key: &str) -> Vec<String> {
        let kinds = words(fields, key, kind);
        warn_of_strangers(fields, key, &kinds, &self.kinds, "is of the kind");
        kinds
    }

    /// A list of kinds of harm and conditions. It may also hold what `is_known` accepts.
    pub fn harms(&self, fields: &Fields<'_>, key: &str, is_known: impl Fn(&str) -> bool) -> Vec<String> {
        let harms = words(fields, key, |word| {
            let meant = AFFLICTIONS.iter().find(|(name, _)| *name == word && !self.kinds.contains(word));
            match meant.map(|it| it.1).or(value::parse_condition(word).ok()) {
                Some(condition) => Ok(condition.name().to_owned()),
                None if is_known(word) || AFFLICTIONS.iter().any(|it| it.0 == word) => Ok(word.to_owned()),
                None => {
                    let conditions = Condition::ALL.map(Condition::name).into_iter().chain(AFFLICTIONS.map(|it| it.0));
                    unless_a_slip(word, "a kind of harm or a condition", KINDS.into_iter().chain(conditions))
                }
            }
        });
        let kinds = harms.iter().filter(|word| value::parse_condition(word).is_err() && !is_known(word));
        warn_of_strangers(fields, key, kinds, &self.kinds, "is of the kind");
        harms
    }

    /// A list of the tags that a power asks for.
    pub fn tags(&self, fields: &Fields<'_>, key: &str) -> Vec<String> {
        let tags = words(fields, key, tag);
        warn_of_strangers(fields, key, &tags, &self.tags, "has the tag");
        tags
    }
}

/// A kind of harm, which may be a new one.
pub fn kind(word: &str) -> Result<String, Problem> {
    unless_a_slip(word, "a kind of harm", KINDS)
}

pub fn read_kind(node: &Node) -> Result<String, Problem> {
    kind(value::text(node)?)
}

/// A tag, which may be a new one.
pub fn tag(word: &str) -> Result<String, Problem> {
    unless_a_slip(word, "a tag", TAGS)
}

fn unless_a_slip<'a>(word: &str, what: &str, known: impl IntoIterator<Item = &'a str>) -> Result<String, Problem> {
    let word = value::parse_name(word)?.to_lowercase();
    let known: Vec<_> = known.into_iter().collect();
    // A known word is never a slip, though `fear` is one letter from `rear`.
    let meant = known.iter().find(|meant| is_one_slip_from(&word, meant) && !known.contains(&word.as_str()));
    let Some(meant) = meant else { return Ok(word) };
    Err(Problem::new(format!("{} is not {what}", quote(&word))).help(format!("did you mean `{meant}`?")))
}

/// A list of words, or one text with commas between them.
pub fn words(fields: &Fields<'_>, key: &str, read: impl Fn(&str) -> Result<String, Problem>) -> Vec<String> {
    let lists = fields.each(key, |node| {
        let words = value::text(node)?.split(',').map(fold_name).filter(|word| !word.is_empty());
        words.map(|word| read(&word)).collect::<Result<Vec<_>, _>>()
    });
    let mut words = lists.concat();
    if words.len() > limits::WORDS {
        fields.fault(key, Problem::new(format!("`{key}` lists at most {}", limits::WORDS)));
        words.clear();
    }
    words
}

fn warn_of_strangers<'a>(
    fields: &Fields<'_>,
    key: &str,
    words: impl IntoIterator<Item = &'a String>,
    known: &BTreeSet<String>,
    verb: &str,
) {
    if let Some(word) = words.into_iter().find(|word| !known.contains(*word)) {
        let problem = Problem::new(format!("nothing here {verb} {}", quote(word))).about(key);
        fields.warn(key, problem.help(suggest(word, known.iter().map(String::as_str))));
    }
}

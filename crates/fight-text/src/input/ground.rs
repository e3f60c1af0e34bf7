//! The ground of an encounter, and where each combatant begins on it.

use affray_dice::Dice;
use affray_fight::{Deed, Field, Ground, HouseRules, Post};
use affray_gate::key::Shape::{self, Choice, Either, Notation, Whole};
use affray_gate::key::names;
use affray_gate::words::folds_alike;
use affray_gate::{Entry, Gate, Node, Problem};
use serde_json::Value as Json;

use super::include::NOWHERE;
use super::rules::{self, Chosen};
use super::{Description, Sheet, feet};

/// That of a file which names none.
const USUAL_FIELD: Field = Field::Open;

/// The keys of an encounter, a day or a stage that give its ground.
pub(super) const KEYS: [&str; 2] = ["field", "distance"];

const WIDTH: Shape = Whole(1, affray_fight::field::MAX_FEET as i64);
pub(super) const FIELD: Shape =
    Either(&[Choice(|| names(Field::NAMED)), Notation(&WIDTH, |node| feet::feet(node).map(i32::from))]);

/// A field, a distance and a rule book, any of which may be left unsaid. A flag's or a sweep's outrank a file's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Asked {
    pub field: Option<Field>,
    pub distance: Option<Dice>,
    pub rules: Option<Chosen>,
}

impl Asked {
    /// Sets `field` or `distance` from someone's words.
    pub fn read(&mut self, key: &str, text: &str) -> Result<(), Problem> {
        match key {
            "field" => self.field = Some(feet::parse_field(text)?),
            _ => self.distance = Some(feet::parse_distance(text)?),
        }
        Ok(())
    }

    /// Each key of the ground that is asked for, as a file or a flag would have it.
    pub fn written(&self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let field = self.field.map(written).map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned));
        let values = [field, self.distance.as_ref().map(Dice::to_string)];
        KEYS.into_iter().zip(values).filter_map(|(key, value)| Some((key, value?)))
    }

    /// With the usual field if none is asked for, and no distance that would count for nothing.
    pub fn ground(&self) -> Ground {
        let distance = self.distance.clone().filter(|dice| dice.bounds() != (0, 0) && self.field != Some(Field::Brawl));
        Ground { field: self.field.unwrap_or(USUAL_FIELD), distance }
    }

    /// The warning for a distance in a brawl.
    pub fn doubt(&self) -> Option<Problem> {
        let is_apart = self.distance.as_ref().is_some_and(|dice| dice.bounds() != (0, 0));
        (is_apart && self.field == Some(Field::Brawl)).then(|| idle("distance"))
    }

    /// A file's draft, with these in place of its own.
    pub(super) fn over_file(&self, gate: &Gate, root: &Node) -> Node {
        self.rules.iter().for_each(|it| rules::warn_of_bare_bonuses(gate, root, &it.book));
        self.over(root)
    }

    /// An encounter's draft, with these in place of its own.
    pub(super) fn over(&self, root: &Node) -> Node {
        let asked = Vec::from_iter(
            self.written()
                .map(|(key, text)| Entry::text(&NOWHERE, key, &text))
                .chain(self.rules.as_ref().map(Chosen::entry)),
        );
        let kept = root.entries().iter().filter(|old| !asked.iter().any(|new| folds_alike(&new.key, &old.key)));
        Node::table(&root.span, kept.chain(&asked).cloned())
    }
}

fn written(field: Field) -> Json {
    match (field.name(), field) {
        (None, Field::Walled(feet)) => feet.into(),
        (name, _) => name.into(),
    }
}

impl Description {
    fn asks(&self) -> Asked {
        Asked { field: self.field.value(), distance: self.distance.value(), rules: None }
    }

    pub fn ground(&self) -> Ground {
        self.asks().ground()
    }

    pub fn set_ground(&mut self, ground: &Ground) {
        self.field.set_as(ground.field, written(ground.field));
        self.distance.set(ground.distance.clone());
    }

    /// Takes what is asked for in place of its own.
    pub fn move_to(&mut self, asked: &Asked) {
        let field = asked.field.unwrap_or(self.ground().field);
        self.set_ground(&Ground { field, distance: asked.distance.clone().or(self.distance.value()) });
    }

    pub(super) fn warn_of_an_idle_distance(&self, gate: &Gate) {
        self.asks().doubt().into_iter().for_each(|doubt| self.distance.warn(gate, doubt));
    }
}

impl Sheet {
    /// The keys that say where and when he joins one fight, and do not travel with him.
    pub(super) const OF_THE_GROUND: [&str; 6] =
        ["distance", "from_behind", "out_of_reach", "cover", "arrives", "wakes"];

    pub(super) fn post(&self, gate: &Gate) -> Option<Post> {
        let flags = [(&self.from_behind, Post::Round), (&self.out_of_reach, Post::OutOfReach)];
        let mut found = self.rank.value().map(|post| (self.rank.key, post));
        for (slot, post) in flags.into_iter().filter(|(slot, _)| slot.or_default()) {
            if let Some((other, _)) = found.replace((slot.key, post)) {
                let problem = Problem::new(format!("`{other}` and `{}` put him in two places", slot.key));
                slot.fault(gate, problem.help("remove one").form_help("choose one"));
            }
        }
        found.map(|(_, post)| post)
    }

    /// Refuses what a brawl cannot play, and warns of what it passes over. Speeds are let be, since every monster has one.
    pub(super) fn check_for_a_brawl(&self, gate: &Gate, rules: &HouseRules) {
        self.tactic.check(gate, |&deed| deed_in_a_brawl(deed));
        if self.rank.value() == Some(Post::Back) && !rules.back_rank {
            let problem = Problem::new("in a brawl, a back rank protects nobody unless its house rule is on");
            let problem = problem.help("choose another `field`, or add `back_rank = true` under [house_rules]");
            self.rank.warn(gate, problem.form_help("choose another field, or turn it on among the house rules"));
        }
        for slot in [&self.from_behind, &self.out_of_reach].into_iter().filter(|slot| slot.or_default()) {
            slot.warn(gate, idle(slot.key));
        }
        if self.distance.or_default() > 0 {
            self.distance.warn(gate, idle("distance"));
        }
        if self.cover.or_default() > 0 {
            self.cover.warn(gate, idle("cover"));
        }
    }
}

pub(super) fn deed_in_a_brawl(deed: Deed) -> Result<(), Problem> {
    if deed.needs_ground() { Err(nowhere_to(deed.name())) } else { Ok(()) }
}

pub(super) fn nowhere_to(verb: &str) -> Problem {
    on_another_field(Problem::new(format!("`{verb}` needs ground, and a brawl has none")))
}

fn idle(key: &str) -> Problem {
    on_another_field(Problem::new(format!("`{key}` does nothing in a brawl")))
}

fn on_another_field(problem: Problem) -> Problem {
    problem.help("remove it, or choose another `field`, such as \"open\"").form_help("it needs another field")
}

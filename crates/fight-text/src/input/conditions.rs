//! The conditions that a power or the game master lays: the rules', or words of his own.

use affray_fight::{Conditions, Effect};
use affray_gate::words::{nearest, quote};
use affray_gate::{Fields, Node, Problem};

use super::value;

/// Those under the key `condition`, the rules' first.
pub(super) fn laid(fields: &Fields<'_>) -> Vec<Effect> {
    let (mut known, mut own) = (Conditions::default(), Vec::new());
    for effect in fields.each("condition", one) {
        match effect {
            Effect::Condition(condition) => known.set(condition, true),
            _ => own.push(effect),
        }
    }
    own.iter().for_each(|effect| warn_if_own(fields, effect));
    known.iter().map(Effect::Condition).chain(own).collect()
}

/// A word that is near one of the rules' is taken for a slip, since it would otherwise do nothing.
pub(super) fn one(node: &Node) -> Result<Effect, Problem> {
    value::condition(node).map(Effect::Condition).or_else(|unknown| {
        let word = value::name(node)?;
        match nearest(&word, value::conditions().map(|(name, _)| name)) {
            Some(like) => Err(unknown.help(format!(
                "did you mean {}? For a condition of your own, add a word, as in {}",
                quote(like),
                quote(&format!("is {word}"))
            ))),
            None => Ok(Effect::own_condition(word)),
        }
    })
}

pub(super) fn warn_if_own(fields: &Fields<'_>, effect: &Effect) {
    if effect.is_own_condition() {
        let problem = Problem::new(format!("{} is only a reminder, and changes no chance", quote(effect.name())));
        fields.warn("condition", problem.help("if it should, lay a modifier of that name"));
    }
}

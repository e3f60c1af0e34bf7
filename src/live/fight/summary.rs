//! An action in a few words, which finish the sentence "Undo takes back…".

use super::LiveFight;
use crate::percentile::{Declaration, Id, Intervention, Word};
use crate::report::list;

/// Any more are counted, not named.
const MOST_NAMES: usize = 3;

impl LiveFight {
    pub(super) fn name_few(&self, all: &[Id]) -> String {
        if all.len() > MOST_NAMES {
            format!("{} combatants", all.len())
        } else {
            list(all.iter().map(|&who| self.encounter[who].name.clone()))
        }
    }

    pub(super) fn sum_up_orders(&self, orders: &[Declaration]) -> String {
        let who = self.name_few(&Vec::from_iter(orders.iter().map(|order| order.who)));
        let Some(order) = orders.first() else { return "an order".into() };
        let mut targets = order.targets.clone();
        targets.dedup();
        format!("the order for {who} to {} {}", order.deed.name(), self.name_few(&targets)).trim_end().to_owned()
    }

    pub(super) fn sum_up_ruling(&self, Intervention { on, word, .. }: &Intervention) -> String {
        let who = self.name_few(on);
        match word {
            Word::Damage(dice) => format!("{dice} damage to {who}"),
            Word::Heal(dice) => format!("{dice} healing for {who}"),
            Word::Lay(effect, _) => format!("{} on {who}", effect.name()),
            Word::Clear(name) => format!("the end of {name} on {who}"),
            Word::Free => format!("the freeing of {who}"),
            Word::Leave => format!("the departure of {who}"),
        }
    }
}

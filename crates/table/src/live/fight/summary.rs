//! An action in a few words, which finish the sentence "Undo takes back…".

use affray_fight::{Declaration, Deed, GmAction, Id, Intervention};
use affray_fight_text::report::field::feet;
use affray_gate::output::list;

use super::LiveFight;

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
        let power = order.power.and_then(|power| self.encounter.power(order.who, power));
        let (deed, targets) = (order.deed.name(), self.name_few(&targets));
        match (order.deed, power) {
            (Deed::Use, Some(power)) => format!("the order for {who} to use {}", power.name),
            (_, Some(manoeuvre)) => format!("the order for {who} to {deed}, with {}", manoeuvre.name),
            _ => format!("the order for {who} to {deed} {targets}").trim_end().to_owned(),
        }
    }

    pub(super) fn sum_up_ruling(&self, Intervention { on, action, .. }: &Intervention) -> String {
        let who = self.name_few(on);
        match action {
            GmAction::Damage(dice) => format!("{dice} damage to {who}"),
            GmAction::Heal(dice) => format!("{dice} healing for {who}"),
            GmAction::Lay(effect, _) => format!("{} on {who}", effect.name()),
            GmAction::Clear(name) => format!("the end of {name} on {who}"),
            GmAction::Free => format!("the freeing of {who}"),
            GmAction::Leave => format!("the departure of {who}"),
            GmAction::Rejoin => format!("the return of {who}"),
            GmAction::Move { post: None, distance: Some(far) } => format!("the move of {who} to {}", feet(*far)),
            GmAction::Move { .. } => format!("the move of {who}"),
            GmAction::Power(power) => format!("{} on {who}", power.name),
            GmAction::Uses { power, .. } => format!("the uses of {power} left to {who}"),
        }
    }
}

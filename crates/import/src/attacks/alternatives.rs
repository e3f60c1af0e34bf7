//! Choosing between ways of fighting, as in `2 claws or breath`.

use affray_gate::words::quote;

use super::Attacks;
use super::pieces::{Joint, Piece};
use super::words::{has_effect, is_no_blow};
use crate::abilities::Ability;

fn is_deadly(piece: &Piece) -> bool {
    piece.dice.is_some() && piece.asides.iter().any(|it| has_effect(&it.text))
}

impl Attacks {
    /// Parts the pieces into those that are kept and their alternatives. The first way of fighting is kept, unless
    /// only a later one `serves`, or carries poison or the like.
    pub(super) fn choose(&mut self, pieces: Vec<Piece>, serves: impl Fn(&Piece) -> bool) -> (Vec<Piece>, Vec<Piece>) {
        let mut slots: Vec<Vec<Vec<Piece>>> = Vec::new();
        for piece in pieces {
            let is_repeat = slots.iter().flatten().flatten().any(|it| !it.name.is_empty() && it.name == piece.name);
            let Some(slot) = slots.last_mut() else {
                slots.push(vec![vec![piece]]);
                continue;
            };
            let other = slot[1..].last().map(|other| &other[0]);
            // After `or 2 claws,` the other way of fighting goes on. After `or breath,` it is over.
            let goes_on = other.is_some_and(|it| piece.joint == Joint::With || is_repeat || it.count > Some(1));
            let is_unclear = piece.joint == Joint::Comma && !goes_on && !piece.name.is_empty();
            if let Some(other) = other.filter(|it| is_unclear && !is_no_blow(&it.name) && it.name != "weapon") {
                let reason = format!(
                    "{} was taken to be made every round, and not only with {}",
                    quote(&piece.text),
                    quote(&other.text)
                );
                self.doubt(&piece.text, reason);
            }
            match (piece.joint, slot.last_mut()) {
                (Joint::Or, _) => slot.push(vec![piece]),
                (_, Some(other)) if goes_on => other.push(piece),
                _ => slots.push(vec![vec![piece]]),
            }
        }
        let (mut kept, mut others) = (Vec::new(), Vec::new());
        let is_served = slots.iter().any(|slot| slot[0].iter().any(&serves));
        for mut slot in slots {
            let serving = slot.iter().position(|way| way.iter().any(&serves)).filter(|_| !is_served);
            let place =
                slot.iter().position(|way| way.iter().any(|it| serves(it) && is_deadly(it))).or(serving).unwrap_or(0);
            kept.extend(slot.remove(place));
            others.extend(slot.into_iter().flatten().map(|piece| Piece { joint: Joint::Or, ..piece }));
        }
        (kept, others)
    }

    /// Keeps as abilities the pieces that are not played as blows.
    pub(super) fn set_aside(&mut self, pieces: impl IntoIterator<Item = Piece>) {
        for piece in pieces {
            let lead = if piece.joint == Joint::Or { "or " } else { "" };
            let riders = piece.asides.iter().filter(|it| !piece.text.contains(&it.text));
            let text = riders.fold(format!("{lead}{}", piece.text), |text, rider| format!("{text} + {}", rider.text));
            let dice = piece.dice.filter(|_| !piece.leads_with_dice);
            self.abilities.push(Ability { dice, is_instead: piece.joint == Joint::Or, ..Ability::of(&text) });
        }
    }
}

//! Who laid each labelled effect. The label is his power's name, and so is secret while he is.

use affray_fight::{ActiveEffect, Effect, Event, Happening, Id, PowerEvent, Reason, Sum};
use serde::{Deserialize, Serialize};

/// A modifier or lasting damage that one combatant has laid on another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub by: Id,
    pub on: Id,
    pub label: String,
}

impl Mark {
    pub fn in_force(laid: &ActiveEffect) -> Option<Self> {
        Self::of(laid.origin?.user, laid.on, &laid.effect)
    }

    pub fn laid_in(event: &Event) -> Option<Self> {
        let Event::Power(PowerEvent { by, on, what: Happening::Laid { effect, .. }, .. }) = event else { return None };
        Self::of((*by)?, (*on)?, effect)
    }

    fn of(by: Id, on: Id, effect: &Effect) -> Option<Self> {
        (by != on && !matches!(effect, Effect::Condition(_))).then(|| Self { by, on, label: effect.name().to_owned() })
    }

    /// Whether an event's words give its label.
    pub(super) fn is_named_in(&self, event: &Event) -> bool {
        let is_in = |sum: &Sum| {
            sum.terms.iter().any(|term| matches!(&term.reason, Reason::Modifier { label } if *label == self.label))
        };
        match event {
            Event::EffectEnded { effect, .. } => effect.name() == self.label,
            Event::Attack(attack) => is_in(&attack.sum),
            Event::Grapple { contest, .. } => {
                is_in(&contest.defender) || contest.attackers.iter().any(|grappler| is_in(&grappler.value))
            }
            Event::Power(PowerEvent { what: Happening::Shot { sum, .. } | Happening::Save { sum, .. }, .. }) => {
                is_in(sum)
            }
            _ => false,
        }
    }
}

//! What has been laid on a combatant, as a role may know it.

use std::sync::Arc;

use affray_fight::{Effect, Id, Reason, Sum};
use affray_fight_text::report::effect_text;
use affray_fight_text::report::veiled::UNSEEN_CAUSE;

use super::Viewer;
use super::types::EffectView;

impl Viewer<'_> {
    /// Conditions and images are plain to see. Any other effect, and how long anything lasts, are figures.
    pub(super) fn effects(&self, who: Id) -> Vec<EffectView> {
        let open = self.are_open([who]);
        let laid = || self.fight.situation().effects.iter().filter(move |laid| laid.on == who);
        let labelled = laid().map(|laid| laid.effect.clone()).filter(|it| !matches!(it, Effect::Condition(_)));
        let effects = self.fight[who].conditions.iter().map(Effect::Condition).chain(labelled);
        let views =
            effects.filter(|it| open || it.is_a_condition() || matches!(it, Effect::Images(_))).map(|mut effect| {
                let rounds = laid().find(|laid| open && laid.effect == effect).and_then(|laid| laid.rounds_left);
                match &mut effect {
                    Effect::Condition(_) | Effect::Images(_) => {}
                    Effect::Modifier(modifier) => self.veil_label(&mut Arc::make_mut(modifier).label, &[who]),
                    Effect::Ongoing(ongoing) => self.veil_label(&mut Arc::make_mut(ongoing).label, &[who]),
                }
                EffectView {
                    name: effect.name().to_owned(),
                    text: effect_text(&self.table.encounter.book, &effect),
                    rounds,
                }
            });
        views.collect()
    }

    /// A sum of these combatants' figures, which names no power of the hidden.
    pub(super) fn veiled_sum(&self, sum: &Sum, of: &[Id]) -> Sum {
        let mut sum = sum.clone();
        for term in &mut sum.terms {
            if let Reason::Modifier { label } = &mut term.reason {
                self.veil_label(label, of);
            }
        }
        sum
    }

    fn veil_label(&self, label: &mut String, bearers: &[Id]) {
        if self.secret_marks.iter().any(|mark| bearers.contains(&mark.on) && mark.label == *label) {
            UNSEEN_CAUSE.clone_into(label);
        }
    }
}

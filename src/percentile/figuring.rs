//! To-hit sums within a fight, where passing modifiers and holds count too.

use super::{ActiveEffect, Effect, Encounter, Fight, Id, Modifier, Reach, Status, Sum, to_hit};

fn modifiers<'a>(encounter: &'a Encounter, effects: &'a [ActiveEffect], who: Id) -> impl Iterator<Item = &'a Modifier> {
    let passing = effects.iter().filter_map(move |laid| match &laid.effect {
        Effect::Modifier(modifier) if laid.on == who => Some(&**modifier),
        _ => None,
    });
    encounter[who].profile.modifiers.iter().chain(passing)
}

pub(super) fn to_hit(
    encounter: &Encounter,
    effects: &[ActiveEffect],
    attacker: Id,
    reach: Reach,
    (target, status): (Id, &Status),
) -> Sum {
    let mut sum = Sum::default();
    to_hit::aim(&mut sum, &encounter[attacker].profile, reach, modifiers(encounter, effects, attacker));
    to_hit::exposure(&mut sum, &encounter[target].profile, status.posture(), modifiers(encounter, effects, target));
    sum
}

impl Fight<'_> {
    /// The sum for an attack, as things stand.
    pub fn to_hit(&self, attacker: Id, reach: Reach, target: Id) -> Sum {
        to_hit(self.encounter, &self.position.effects, attacker, reach, (target, &self[target]))
    }

    pub(super) fn modifiers(&self, who: Id) -> impl Iterator<Item = &Modifier> {
        modifiers(self.encounter, &self.position.effects, who)
    }

    /// Works out his halves of the to-hit sum again. Whatever changes one must call this.
    pub(super) fn refigure(&mut self, who: Id) {
        let profile = &self.encounter[who].profile;
        let (mut aim, mut exposure) = ([0; 2], 0);
        for reach in [Reach::Melee, Reach::Missile] {
            to_hit::aim(&mut aim[reach as usize], profile, reach, self.modifiers(who));
        }
        to_hit::exposure(&mut exposure, profile, self[who].posture(), self.modifiers(who));
        (self[who].aim, self[who].exposure) = (aim, exposure);
    }
}

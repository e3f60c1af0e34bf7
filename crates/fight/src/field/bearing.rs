//! Whether the field has any bearing on a fight. Where it has none, as in most duels, the short cuts for a brawl serve.

use super::Limits;
use crate::{Combatant, Declaration, Deed, Encounter, Id, Place, Post, Power, Situation, When};

/// Whether ranks, width or distance could change anything in this fight, scripts apart.
pub fn on_fight(encounter: &Encounter, situation: &Situation) -> bool {
    let (limits, rules) = (Limits::of(encounter), &encounter.house_rules);
    let mut sides = vec![Muster::default(); encounter.sides.len()];
    for (who, status) in encounter.ids().zip(&situation.statuses) {
        sides[encounter[who].side.index()].add(encounter, who, status.place.post);
    }
    let is_limited = |side: &Muster| {
        side.has_front && side.has_back
            || side.places > limits.places.into() && side.count > 1
            || side.count > 0 && encounter.combatants.len() - side.count > limits.most_attackers.into()
    };
    let has_moved = |Place { feet, post, routed, came, footing: _, gait: _ }| {
        feet != 0 || post > Post::Back || routed || came != Default::default()
    };
    sides.iter().any(is_limited)
        || !encounter.ground.is_brawl()
            && (encounter.ground.fixed_distance() != Some(0)
                || !rules.flee_at.is_empty()
                || encounter.rolls_morale()
                || situation.orders.is_some()
                || situation.statuses.iter().any(|status| has_moved(status.place))
                || encounter.combatants.iter().any(on_combatant))
}

pub fn on_declaration(encounter: &Encounter, declaration: &Declaration) -> bool {
    // A split attack can crowd one of its targets.
    declaration.deed == Deed::Flee
        || !encounter.ground.is_brawl() && (on_deed(declaration.deed) || declaration.targets.len() > 1)
}

fn on_combatant(Combatant { tactic, cover, profile, .. }: &Combatant) -> bool {
    let minds = |power: &Power| power.area.is_some() || power.when == When::Missile;
    on_deed(*tactic) || *cover > 0 || profile.powers.iter().any(|power| minds(power))
}

fn on_deed(deed: Deed) -> bool {
    deed.moves() || matches!(deed, Deed::Shoot | Deed::Use)
}

#[derive(Clone, Copy, Default)]
struct Muster {
    count: usize,
    places: usize,
    has_front: bool,
    has_back: bool,
}

impl Muster {
    fn add(&mut self, encounter: &Encounter, who: Id, post: Post) {
        self.count += 1;
        self.places += usize::from(encounter[who].profile.places());
        *if post == Post::Back { &mut self.has_back } else { &mut self.has_front } = true;
    }
}

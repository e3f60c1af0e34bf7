//! Fights that nobody can win, seen without playing their thousand rounds.

use super::outcomes::starting_hp;
use super::{Method, Odds};
use crate::field::FROM_THE_REAR;
use crate::grapple::Contest;
use crate::to_hit::{self, Posture};
use crate::{Combatant, Condition, Deed, Features, Fight, Profile, Reach};

/// None of these can make a fight more dangerous than its sums say, once the field's best is added to them.
const SUPPORTED: Features = {
    use Features as F;
    F::GRAPPLERS.and(F::SENSE).and(F::FLIGHT).and(F::MORALE).and(F::WARDS).and(F::CRITICALS).and(F::FIELD)
};
/// Sides are compared in pairs, so a free-for-all is left to be played out.
const MAX_SIDES: usize = 20;

/// The odds, if it is certain that nobody will ever be hurt or tied.
pub(super) fn odds(fight: &Fight<'_>) -> Option<Odds> {
    let encounter = fight.encounter();
    let untouched = fight.features().are_among(SUPPORTED)
        && encounter.ids().all(|who| {
            let status = &fight[who];
            status.is_standing() && !status.place.routed && status.conditions == encounter[who].profile.conditions
        });
    // Sides that are apart may never meet, and those who think leave if their weapons are useless. Either ends it sooner.
    let settled = untouched
        && !encounter.combatants.iter().any(|it| it.targeting.takes_thought() && it.tactic.reach().is_some())
        && fight.ending().is_none()
        && !fight.board.ranks().shape.is_spread
        && !fight.board.tables.rolls_distance;
    if !settled || encounter.sides.len() > MAX_SIDES || (0..encounter.sides.len()).any(|side| is_in_danger(fight, side))
    {
        return None;
    }
    let mut odds = Odds::blank(encounter, Method::Deadlock);
    odds.stopped = 1.0;
    odds.count_rounds(encounter.max_rounds, 1.0);
    let mut ids = encounter.ids();
    for twins in
        encounter.combatants.chunk_by(|a, b| a.hp.is_none() && b.hp.is_none() && a.profile.class == b.profile.class)
    {
        let twins: Vec<_> = ids.by_ref().take(twins.len()).collect();
        let hp = starting_hp(fight, twins[0]).ok()?.iter().map(|&(hp, chance)| hp as f64 * chance).sum();
        twins.iter().for_each(|who| odds.combatants[who.index()].hp_left = hp);
    }
    Some(odds)
}

/// Errs toward danger: it pits the best of the enemy against the weakest of this side.
fn is_in_danger(fight: &Fight<'_>, side: usize) -> bool {
    let (book, everyone) = (&fight.encounter().book, &fight.encounter().combatants);
    let (own, enemies): (Vec<_>, Vec<_>) = everyone.iter().partition(|it| it.side.index() == side);
    let may_go_round = fight.board.has_ground() && !fight.board.ranks().shape.is_a_melee;
    let can_be_held = can_be_seized(&own, &enemies, may_go_round);
    if can_be_held && enemies.iter().any(|enemy| matches!(enemy.tactic, Deed::Crush | Deed::Tie)) {
        return true;
    }
    let postures = own.iter().flat_map(|target| {
        let empty_handed = target.tactic.takes_both_hands();
        [(false, false), (can_be_held, false), (false, empty_handed)]
            .map(|(held, empty_handed)| (&target.profile, Posture { held, empty_handed }))
    });
    // On a field, he may turn to his other weapon.
    let reaches = |tactic: Deed| {
        [Reach::Melee, Reach::Missile]
            .into_iter()
            .filter(move |&it| tactic.reach().is_some_and(|own| own == it || fight.board.has_ground()))
    };
    let mut attackers =
        enemies.iter().flat_map(|enemy| reaches(enemy.tactic).map(|it| (&enemy.profile, it))).peekable();
    let Some(&(anyone, reach)) = attackers.peek() else { return false };
    let easiest = postures.max_by_key(|&(target, posture)| to_hit::sum(book, anyone, reach, target, posture).total);
    easiest.is_some_and(|(target, posture)| {
        attackers.any(|(attacker, reach)| {
            attacker.arm(reach).attacks.iter().any(|dice| dice.bounds().1 > 0)
                && to_hit::sum(book, attacker, reach, target, posture).total + FROM_THE_REAR * i32::from(may_go_round)
                    > 0
        })
    })
}

fn can_be_seized(own: &[&Combatant], enemies: &[&Combatant], from_the_rear: bool) -> bool {
    let surprised = own.iter().any(|it| it.profile.conditions.has(Condition::Surprised));
    let mut team: Vec<_> = enemies.iter().filter(|it| it.tactic.grapples()).map(|it| it.profile.clone()).collect();
    for conditions in team.iter_mut().map(|it| &mut it.conditions) {
        conditions.set(Condition::Surprise, surprised || conditions.has(Condition::Surprise));
        conditions.set(Condition::Rear, from_the_rear || conditions.has(Condition::Rear));
    }
    let victims =
        own.iter().map(|it| Profile { armed: it.profile.armed && !it.tactic.takes_both_hands(), ..it.profile.clone() });
    let Some(weakest) = victims.min_by_key(|victim| Contest::between(&[], victim, false).defense) else { return false };
    // The best pile leaves out whoever would hinder it.
    let ranked = Contest::between(&team, &weakest, false);
    let helpers = &ranked.attackers[..ranked.attackers.len() - ranked.hinderers().count()];
    let best: Vec<_> = helpers.iter().map(|grappler| team[grappler.who].clone()).collect();
    !best.is_empty() && Contest::between(&best, &weakest, false).chance > 0
}

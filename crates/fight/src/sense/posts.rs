//! Who stands behind, where the game master has not said.

use super::harm::{Bite, Harm};
use crate::tables::toughness;
use crate::{Combatant, Deed, Encounter, Id, Post, Power, Reach, When};

/// Nobody shelters behind friends who are all so many times frailer than he is.
const FAR_FRAILER: i64 = 3;
/// In a great fight, so many of the most numerous kinds of enemy stand for the rest.
const MOST_KINDS: usize = 24;

/// Those who can cast or shoot from behind stand there, for as long as each in front has at most two behind him, or one
/// if he is alone: first whoever has a prayer to stand by, and then the frailest. Namesakes stay together.
pub fn fall_back(encounter: &Encounter, posts: &mut [Post]) {
    let ids: Vec<Id> = encounter.ids().collect();
    let mut groups: Vec<&[Id]> = ids.chunk_by(|&a, &b| encounter[a].group == encounter[b].group).collect();
    groups.sort_by_key(|group| (usize::MAX - group.len(), &encounter[group[0]].group));
    for side in encounter.side_ids() {
        let of_side = |own: bool| groups.iter().copied().filter(move |it| (encounter[it[0]].side == side) == own);
        let enemies = Enemies { encounter, groups: of_side(false).take(MOST_KINDS).collect() };
        let mut front: Vec<_> = of_side(true).filter(|it| posts[it[0].index()] != Post::Back).collect();
        front.sort_by_cached_key(|it| toughness(&encounter[it[0]]));
        let count = |groups: &[&[Id]]| groups.iter().map(|it| it.len()).sum::<usize>();
        let (mut in_front, all) = (count(&front), of_side(true).flatten().count());

        let mut willing = front.clone();
        willing.retain(|group| {
            let it = &encounter[group[0]];
            let is_free = it.post.is_none() && posts[group[0].index()] == Post::Front && it.tactic == Deed::Attack;
            is_free && it.targeting.takes_thought() && it.profile.fly == 0 && enemies.are_fought_from_behind(it)
        });
        willing.sort_by_cached_key(|it| (!enemies.are_prayed_at(&encounter[it[0]]), toughness(&encounter[it[0]])));
        for group in willing {
            let left = in_front - group.len();
            let has_room = all - left <= if left == 1 { 1 } else { 2 * left };
            let shield = front.iter().rev().find(|it| **it != group && posts[it[0].index()] != Post::Back);
            let is_shielded = |it: &&[Id]| FAR_FRAILER * toughness(&encounter[it[0]]) > toughness(&encounter[group[0]]);
            if has_room && shield.is_some_and(is_shielded) {
                in_front = left;
                group.iter().for_each(|who| posts[who.index()] = Post::Back);
            }
        }
    }
}

struct Enemies<'e> {
    encounter: &'e Encounter,
    groups: Vec<&'e [Id]>,
}

impl Enemies<'_> {
    /// Whether it holds for at least half of their hit dice.
    fn mostly(&self, holds: impl Fn(&Combatant) -> bool) -> bool {
        let signed = self.groups.iter().map(|group| {
            let enemy = &self.encounter[group[0]];
            i64::from(enemy.profile.class.weight()) * group.len() as i64 * if holds(enemy) { 1 } else { -1 }
        });
        signed.sum::<i64>() >= 0
    }

    fn harms(&self, who: &Combatant, enemy: &Combatant, is_wanted: impl Fn(&Power) -> bool) -> bool {
        let mut powers = who.profile.powers.iter().filter(|it| it.on.is_hostile() && it.chance.0 > 0 && is_wanted(it));
        powers.any(|power| Harm::of(self.encounter, who, power, enemy).hurts())
    }

    /// A prayer such as turning is worth a place behind only if it can be used again and again.
    fn are_prayed_at(&self, who: &Combatant) -> bool {
        let is_steady = |power: &Power| power.when == When::Prayer && power.uses.is_none_or(|uses| uses > 2);
        self.mostly(|enemy| self.harms(who, enemy, is_steady))
    }

    /// The owner of the one magic sword does not hang back with a bow that can do nothing.
    fn are_fought_from_behind(&self, who: &Combatant) -> bool {
        let hurts = |reach, enemy: &Combatant| Bite::of(self.encounter, who, reach, enemy).hurts();
        let shoots = |enemy: &Combatant| hurts(Reach::Missile, enemy) || !hurts(Reach::Melee, enemy);
        self.are_prayed_at(who)
            || self.mostly(|enemy| {
                who.profile.missile.spare && shoots(enemy) || self.harms(who, enemy, |it| it.when == When::Spell)
            })
    }
}

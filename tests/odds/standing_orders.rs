//! The odds of a fight as a live table plays it.

use affray_dice::Seeded;
use affray_fight::odds::exact::{self, Budget};
use affray_fight::odds::{self, Odds, Sampling, Size, Unwatched};
use affray_fight::{Declaration, Deed, Encounter, Fight, Id, Latitude};

use crate::odds::{assert_close, at_random, encounter};

/// Ann hits on 99 for 1, and each post takes two hits.
const POSTS: &str = r#"max_rounds = 2
combatant = [
  { name = "Ann", side = "a", class = "fighter", level = 20, hp = 9, ac = 9, damage = "1" },
  { name = "Post", side = "b", hd = 1, hp = 2, count = 2, ac = 9, tactic = "wait" },
]"#;

#[track_caller]
pub fn by_both_methods(fight: &Fight<'_>, figure: impl Fn(&Odds) -> f64, expected: f64) {
    assert_close(figure(&exact::odds(fight, Budget::FULL).unwrap()), expected, 1e-12);
    let sampled = odds::simulate(fight, Sampling { size: Size::Trials(4000), seed: 1 }, &Unwatched);
    assert_close(figure(&sampled), expected, 0.03);
}

#[test]
fn a_target_once_picked_is_kept_unless_it_is_picked_at_random() {
    let one_falls = |odds: &Odds| odds.combatants[1].falls + odds.combatants[2].falls;
    for (text, chance) in [(POSTS.to_owned(), 0.99 * 0.99), (at_random(POSTS), 0.99 * 0.99 / 2.0)] {
        let encounter = encounter(&text);
        by_both_methods(&Fight::new(&encounter), one_falls, chance);
        by_both_methods(&Fight::new(&encounter).with_orders(&[]), one_falls, chance);
    }
}

#[test]
fn a_split_attack_stays_split_and_an_order_to_wait_stands() {
    let encounter = encounter(&POSTS.replace("damage = \"1\"", "damage = \"1/1\""));
    let told = |deed, targets| Fight::new(&encounter).with_orders(&[Declaration::new(Id(0), deed, targets)]);
    by_both_methods(&told(Deed::Attack, vec![Id(1), Id(2)]), |odds| odds.combatants[2].falls, 0.99 * 0.99);
    by_both_methods(&told(Deed::Wait, vec![]), |odds| odds.combatants[1].hp_left, 2.0);
}

#[test]
fn the_hidden_are_picked_last() {
    let mut encounter = Encounter { max_rounds: 3, ..encounter(POSTS) };
    encounter.combatants[1].hidden = true;
    by_both_methods(&Fight::new(&encounter).with_orders(&[]), |odds| odds.combatants[1].hp_left, 2.0 - 0.99f64.powi(3));
}

#[test]
fn a_free_ally_ties_a_captive_and_leaves_a_crushed_victim_to_his_sword() {
    for (told, deed) in [(Deed::Hold, Deed::Tie), (Deed::Crush, Deed::Attack)] {
        let encounter = encounter(
            r#"combatant = [
              { name = "Ann", side = "a", class = "fighter", level = 20, hp = 9, ac = 9, damage = "1" },
              { name = "Bo", side = "a", class = "mage", level = 1, hp = 9, count = 2, ac = 9, damage = "0", target = "random" },
              { name = "Chief", side = "b", hd = 1, hp = 50, ac = 9, tactic = "wait" },
            ]"#,
        );
        let order = Declaration::new(Id(0), told, vec![Id(3)]);
        let mut fight = Fight::new(&encounter).with_orders(std::slice::from_ref(&order));
        let Ok(()) = fight.round(encounter.script(1), &mut Seeded::new(1), &mut Vec::new());
        assert!(fight[Id(3)].is_held());
        let deeds = |mut orders: Vec<Declaration>| {
            orders.push(order.clone());
            Vec::from_iter(fight.preview(orders, &mut Seeded::new(1)).declarations.iter().skip(1).map(|it| it.deed))
        };
        let attack = |latitude| Declaration { latitude, ..Declaration::new(Id(1), Deed::Attack, vec![Id(3)]) };
        let second = if deed == Deed::Tie { Deed::Wait } else { deed };
        assert_eq!(deeds(vec![]), [deed, second]);
        assert_eq!(deeds(vec![attack(Latitude::Reconsider)]), [deed, second]);
        // The game master's word stands.
        assert_eq!(deeds(vec![attack(Latitude::None)]), [Deed::Attack, deed]);
    }
}

//! The chance to hit, and the armoury that feeds it.

use affray_fight::Reach::{self, Melee, Missile};
use affray_fight::to_hit::{self, Posture};
use affray_fight::{Die, RuleBook};

use crate::rules::scene::profile;

fn chance(attacker: &str, reach: Reach, target: &str, posture: Posture) -> i32 {
    let target = profile(&format!("fighter 1, {target}"));
    Die::D100.to_hit(to_hit::sum(RuleBook::percentile(), &profile(attacker), reach, &target, posture).total).into()
}

#[track_caller]
fn chances(rows: &[(&str, Reach, &str, i32)]) {
    for &(attacker, reach, target, expected) in rows {
        assert_eq!(chance(attacker, reach, target, Posture::default()), expected, "{attacker}, {reach:?}, on {target}");
    }
}

#[test]
fn each_class_has_its_line() {
    for (class, melee, missile) in
        [("fighter", 4, 4), ("fighter/mage", 4, 4), ("scout", 3, 4), ("cleric", 3, 3), ("mage", 2, 2)]
    {
        let attacker = &format!("{class} 7");
        chances(&[(attacker, Melee, "ac 6", melee * 7 + 30), (attacker, Missile, "ac 6", missile * 7 + 30)]);
    }
}

#[test]
fn monsters_go_by_hit_dice() {
    chances(&[
        ("monster 4", Melee, "ac 5", 16 + 25 + 12),
        ("monster 4, 1d8", Melee, "ac 5", 16 + 25 + 12),
        ("monster 4+1", Melee, "ac 5", 16 + 25 + 12 + 1),
        ("monster 4+1, armed", Melee, "ac 5", 16 + 25 + 1),
        ("monster 4+1, club", Melee, "ac 5", 16 + 25 + 1),
        ("monster 1-1", Melee, "ac 5", 4 + 25 + 12 - 1),
        ("monster 1/2", Melee, "ac 5", 2 + 25 + 12),
        ("monster 1/3", Melee, "ac 5", 1 + 25 + 12),
        ("monster 0+80", Melee, "ac -2", 80 - 10 + 12),
    ]);
}

#[test]
fn the_whole_sum_is_clamped_once() {
    chances(&[
        ("fighter 16", Melee, "ac 9", 99),
        ("mage 1", Melee, "ac -1", 0),
        ("mage 1, str +10", Melee, "ac -1", 2 - 5 + 10),
        ("fighter 16, str -15", Melee, "ac 9", 64 + 45 - 15),
    ]);
}

#[test]
fn bonuses_and_magic_count_where_they_apply() {
    chances(&[
        ("fighter 1, str +10, dex +5", Melee, "ac 5", 29 + 10),
        ("fighter 1, str +10, dex +5", Missile, "ac 5", 29 + 5),
        ("fighter 1, weapon +2", Melee, "ac 5", 29 + 10),
        ("fighter 1", Melee, "ac 5, armor +1", 29 - 5),
        ("fighter 1", Missile, "ac 5, defense +10", 29 - 10),
        ("fighter 1, hasted, rear, surprise", Melee, "ac 5, slowed, prone, dex +10", 29),
    ]);
}

#[test]
fn a_held_victim_is_easier_to_hit_and_cannot_dodge() {
    let held = Posture { held: true, empty_handed: false };
    assert_eq!(chance("fighter 1", Melee, "ac 5, defense +10", held), 29 + 20);
}

#[test]
fn armour_class_comes_from_the_armoury_unless_it_is_given() {
    for (kit, ac, empty_handed) in [
        ("none", 9, 9),
        ("leather", 7, 7),
        ("chain", 5, 5),
        ("plate", 3, 3),
        ("plate, shield, mace", 2, 3),
        ("plate, shield, battle axe", 3, 3),
        ("plate, shield, short bow", 3, 3),
        ("plate, shield, ac 6", 6, 6),
    ] {
        let profile = profile(&format!("fighter 1, {kit}"));
        assert_eq!((profile.ac, profile.ac_empty_handed), (ac, empty_handed), "{kit}");
    }
}

#[test]
fn damage_comes_from_the_armoury_unless_it_is_given() {
    for (reach, dice, weapons) in [
        (Melee, "1d4", "dagger/staff"),
        (Melee, "1d6", "club/hand axe/mace/short sword/spear/war hammer/mace +2"),
        (Melee, "1d8", "long sword/flail/morning star/pike/pole arm"),
        (Melee, "1d10", "battle axe/halberd/mattock/mounted lance/two-handed sword"),
        (Melee, "2d4", "dagger, 2d4"),
        (Missile, "1d4", "dagger/sling/stone"),
        (Missile, "1d6", "hand axe/spear/war hammer/short bow/light crossbow"),
        (Missile, "1d8", "long bow"),
        (Missile, "1d10", "heavy crossbow"),
    ] {
        for weapon in weapons.split('/') {
            assert_eq!(
                profile(&format!("fighter 1, {weapon}")).arm(reach).attacks,
                [dice.parse().unwrap()],
                "{weapon}"
            );
        }
    }
}

/// An outside check: the formula was made to smooth this matrix.
#[test]
fn the_formula_stays_within_8_points_of_the_1974_matrix() {
    const D20_AGAINST_AC_2: [i32; 6] = [17, 15, 12, 10, 8, 5];
    for (class, band, widest) in [("fighter", 3, 7), ("cleric", 4, 8)] {
        let gaps = (1..=16).flat_map(|level| (2..=9).map(move |ac| (level, ac))).map(|(level, ac)| {
            let needed = (D20_AGAINST_AC_2[(level - 1) / band] - (ac - 2)).max(1);
            let formula = chance(&format!("{class} {level}"), Melee, &format!("ac {ac}"), Posture::default());
            (formula - 5 * (21 - needed)).abs()
        });
        assert_eq!(gaps.max(), Some(widest), "{class}");
    }
}

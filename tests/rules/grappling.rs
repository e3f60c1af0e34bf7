//! Grappling values, and the sum of a pile-on.

use affray_fight::grapple::Contest;

use crate::rules::scene::profile;

fn contest(attackers: &[&str], victim: &str, keeping: bool) -> Contest {
    Contest::between(&attackers.iter().map(|phrase| profile(phrase)).collect::<Vec<_>>(), &profile(victim), keeping)
}

fn as_attacker_and_defender(phrase: &str) -> (i32, i32) {
    (contest(&[phrase], "mage 1", false).attack, contest(&["mage 1"], phrase, false).defense)
}

#[test]
fn each_class_has_its_base() {
    for (phrase, base) in [
        ("fighter 7", 42),
        ("fighter/mage 7", 42),
        ("scout 7", 35),
        ("cleric 7", 28),
        ("mage 7", 21),
        ("monster 7", 35),
        ("monster 4+1", 21),
        ("monster 1-1", 4),
        ("monster 1/2", 2),
        ("monster 0+80", 80),
    ] {
        assert_eq!(as_attacker_and_defender(phrase), (base, base), "{phrase}");
    }
}

#[test]
fn each_row_of_the_table_counts_for_its_role() {
    for (row, attacker, defender) in [
        ("str +10", 20, 20),
        ("dex +10", 10, 10),
        ("plate", -20, -20),
        ("chain", -10, -10),
        ("leather", 0, 0),
        ("dwarf", -10, -10),
        ("elf", -10, -10),
        ("hobbit", -10, -10),
        ("size +3", 15, 15),
        ("hasted", 20, 20),
        ("slowed", -20, -20),
        ("prone", -20, -20),
        ("legs 3", 20, 20),
        ("legs 8", 20, 20),
        ("legs 2", 0, 0),
        ("armed", 0, 30),
        ("dagger", 0, 30),
        ("1d8", 0, 0), // teeth and claws
        ("rear", 20, 0),
        ("surprise", 20, 0),
        ("beset", -30, 0),
    ] {
        assert_eq!(as_attacker_and_defender(&format!("monster 10, {row}")), (50 + attacker, 50 + defender), "{row}");
    }
}

#[test]
fn the_chance_is_the_difference_with_40_more_to_keep_a_hold() {
    for (attacker, victim, to_seize, to_keep) in [
        ("fighter 5", "mage 1", 27, 67),
        ("fighter 5", "fighter 5", 0, 40),
        ("fighter 5", "fighter 10", 0, 10),
        ("fighter 5", "fighter 15", 0, 0),
        ("fighter 20", "mage 1", 99, 99),
        ("fighter 5, surprise", "mage 1", 47, 67),
        ("fighter 5", "mage 1, surprised", 47, 67),
    ] {
        let chances = [false, true].map(|keeping| contest(&[attacker], victim, keeping).chance);
        assert_eq!(chances, [to_seize, to_keep], "{attacker} on {victim}");
    }
}

#[test]
fn a_pile_on_is_summed_best_first_and_rounded_down_once() {
    for (pile, attack) in [
        (&["fighter 6, str +10, chain", "scout 5, dex +10, rear"][..], 78), // 55 + 46/2
        (&["monster 1"; 3], 9),                                             // 5 + 5/2 + 5/3
        (&["monster 1"; 6], 12),                                            // 5 × 2.45
        (&["monster 0+1"; 4], 2),                                           // 25/12
        (&["fighter 5", "mage 1, elf"], 26),                                // 30 − 7/2
        (&["mage 1, elf"; 2], -11),                                         // −7 − 7/2
    ] {
        assert_eq!(contest(pile, "mage 1", false).attack, attack, "{pile:?}");
    }
}

#[test]
fn the_40_is_added_once_for_a_whole_pile() {
    assert_eq!(contest(&["fighter 5"; 3], "fighter 5", true).chance, 30 + 15 + 10 - 30 + 40);
}

#[test]
fn a_negative_helper_is_pointed_out() {
    let contest = contest(&["mage 1, elf", "fighter 5", "mage 1"], "mage 1", false);
    assert_eq!(contest.hinderers().map(|it| it.who).collect::<Vec<_>>(), [0]);
}

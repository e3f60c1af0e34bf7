use std::collections::BTreeMap;

use affray_dice::{Dice, Distribution, Exhaustive, Need, Rolls};

use crate::odds::assert_close;

fn distribution(text: &str) -> Distribution {
    Distribution::of(&text.parse().unwrap()).unwrap()
}

#[test]
fn tails_keep_their_relative_accuracy() {
    let totals = distribution("100d100");
    let chance = |total: usize| totals.totals()[total - 100].1;
    assert_close(chance(5050), 0.001_379_970_627_716_9, 1e-15);
    for (total, expected) in [(100, 1e-200), (101, 1e-198), (9999, 1e-198), (10_000, 1e-200)] {
        assert_close(chance(total) / expected, 1.0, 1e-12);
    }
    assert_close(totals.at_least()[9899] / 101e-200, 1.0, 1e-12);
}

#[test]
fn keeping_the_highest_has_the_known_mean() {
    assert_close(distribution("20d10kh5").mean(), 45.190_597_411_173_52, 1e-11);
    assert_close(distribution("4d6kh3").mean(), 15869.0 / 1296.0, 1e-12);
}

#[test]
fn agrees_with_counting_every_face() {
    type Total = fn(&mut [i32]) -> i32;
    let sorted = |faces: &mut [i32], from, to| {
        faces.sort_unstable();
        faces[from..to].iter().sum::<i32>()
    };
    let plain: [(&str, &[i32], Total); 4] = [
        ("3d4-1", &[4, 4, 4], |f| f.iter().sum::<i32>() - 1),
        ("2d6x10-1d4", &[6, 6, 4], |f| (f[0] + f[1]) * 10 - f[2]),
        ("1d3x1000000+1d2", &[3, 2], |f| f[0] * 1_000_000 + f[1]),
        ("7", &[], |_| 7),
    ];
    for (text, sides, total) in plain {
        assert_counts(text, sides, total);
    }
    assert_counts("5d4kh2", &[4; 5], |faces| sorted(faces, 3, 5));
    assert_counts("4d5kl3", &[5; 4], |faces| sorted(faces, 0, 3));
}

fn assert_counts(text: &str, sides: &[i32], total: impl Fn(&mut [i32]) -> i32) {
    let ways: i32 = sides.iter().product();
    let mut counts = BTreeMap::new();
    for mut way in 0..ways {
        let mut faces = Vec::new();
        for side in sides {
            faces.push(way % side + 1);
            way /= side;
        }
        *counts.entry(total(&mut faces)).or_insert(0.0) += 1.0 / f64::from(ways);
    }
    let found = distribution(text);
    assert!(found.totals().iter().map(|it| it.0).eq(counts.keys().copied()), "{text}");
    found.totals().iter().for_each(|(total, chance)| assert_close(*chance, counts[total], 1e-13));
}

#[test]
fn enormous_dice_are_refused() {
    for text in ["1000d1000000", "1000d1000kh500", "1d1000000+1d1000000"] {
        assert!(Distribution::of(&text.parse().unwrap()).is_err(), "{text}");
    }
}

#[test]
fn the_exhaustive_source_branches_twice_on_a_check() {
    let dice: Dice = "1d6".parse().unwrap();
    let (mut rolls, mut runs) = (Exhaustive::default(), Vec::new());
    loop {
        let hit = rolls.check((), Need::AtMost(30)).unwrap().success;
        let damage = if hit { dice.roll((), &mut rolls).unwrap().total } else { 0 };
        runs.push((damage, (rolls.probability() * 100.0).round()));
        if !rolls.advance() {
            break;
        }
    }
    assert_eq!(runs, [(1, 5.0), (2, 5.0), (3, 5.0), (4, 5.0), (5, 5.0), (6, 5.0), (0, 70.0)]);
}

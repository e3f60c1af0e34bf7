//! Notation, ranges, and the table's own dice.

use affray_dice::{Dice, DiceError, Entered, Need, Rolls, Seeded, Wanted};

fn dice(text: &str) -> Dice {
    text.parse().unwrap()
}

#[test]
fn notation_reads_as_people_write_it() {
    for (written, plain, bounds) in [
        ("d6", "1d6", (1, 6)),
        ("d%", "1d100", (1, 100)),
        ("9+2d6", "2d6+9", (11, 21)),
        (" 3D6 - 1 ", "3d6-1", (2, 17)),
        ("3d10x10", "3d10x10", (30, 300)),
        ("2d4 × 10 − 5", "2d4x10-5", (15, 75)),
        ("4d6kh3", "4d6kh3", (3, 18)),
        ("2d20KL1", "2d20kl1", (1, 20)),
        ("d8-d4", "1d8-1d4", (-3, 7)),
        ("5", "5", (5, 5)),
    ] {
        assert_eq!((dice(written).to_string().as_str(), dice(written).bounds()), (plain, bounds));
        assert_eq!(dice(plain), dice(written));
    }
}

#[test]
fn a_range_is_the_dice_that_old_modules_meant() {
    let ranges = ["1-6", "1-2", "2-8", "2–12", "3-12", "3-18", "2-5", "2-7", "3-9", "4-14", "5-30", "0-3"];
    let meant = ["1d6", "1d2", "2d4", "2d6", "3d4", "3d6", "1d4+1", "1d6+1", "2d4+1", "2d6+2", "5d6", "1d4-1"];
    assert_eq!(ranges.map(|range| dice(range).to_string()), meant);
}

#[test]
fn every_range_keeps_its_ends() {
    for least in 0..60 {
        for most in least + 1..130 {
            assert_eq!(dice(&format!("{least}-{most}")).bounds(), (least, most));
        }
    }
}

#[test]
fn what_is_not_dice_is_refused() {
    for (text, error) in [
        (" ", DiceError::Empty),
        ("0d6", DiceError::Count),
        ("99999999999999999999d6", DiceError::Count),
        ("d0", DiceError::Sides),
        ("4d6kh5", DiceError::Kept { kept: 5, count: 4 }),
        ("8-2", DiceError::Backwards),
        ("1000d1000000x2", DiceError::TooLarge),
        (&["d6"; 21].join("+"), DiceError::TooLong),
    ] {
        assert_eq!(text.parse::<Dice>(), Err(error), "{text}");
    }
    assert!(matches!("2d6+".parse::<Dice>(), Err(DiceError::EndsEarly { .. })));
    assert!(matches!("2d6 3".parse::<Dice>(), Err(DiceError::Unexpected { place: 5, found: '3', .. })));
}

#[test]
fn an_entry_is_one_throw_before_modifiers() {
    let rolled = dice("3d10x10-d4+2").roll((), &mut Entered::new(&[17, 3], 0)).unwrap();
    assert_eq!((rolled.throws, rolled.total), (vec![17, 3], 169));
}

#[test]
fn a_missing_or_impossible_entry_stops_the_roll() {
    for (entries, impossible) in [(&[4][..], None), (&[4, 1], Some(1)), (&[4, 13], Some(13))] {
        let stop = dice("d4+2d6").roll((), &mut Entered::new(entries, 0)).unwrap_err();
        assert_eq!((stop.used, stop.impossible, stop.wanted.range()), (1, impossible, 2..=12));
    }
    let stop = Entered::new(&[101], 0).check((), Need::AtMost(50)).unwrap_err();
    assert_eq!((stop.wanted, stop.impossible), (Wanted::Check(Need::AtMost(50)), Some(101)));
}

#[test]
fn a_roll_that_cannot_succeed_is_not_made() {
    for need in [Need::AtMost(0), Need::AtMost(-5), Need::Over(100), Need::Over(280)] {
        let check = Entered::new(&[], 0).check((), need).unwrap();
        assert_eq!((check.roll, check.success), (None, false));
    }
}

#[test]
fn a_seeded_die_is_fair() {
    let (d20, mut rolls, mut seen) = (dice("d20"), Seeded::new(1), [0.0f64; 20]);
    for _ in 0..20_000 {
        seen[d20.roll((), &mut rolls).unwrap().total as usize - 1] += 1.0;
    }
    let chi_squared: f64 = seen.iter().map(|count| (count - 1000.0).powi(2) / 1000.0).sum();
    assert!(chi_squared < 43.8, "{chi_squared} is past the 0.1% point for 19 degrees of freedom");
}

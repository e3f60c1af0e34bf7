//! What a seed means, which must never change.
//!
//! These values come from a separate calculation. SplitMix64 from the seed gives two numbers, which
//! seed the dice and the lots; a die is 1 + ⌊number × sides ÷ 2⁶⁴⌋. If one fails, mend the engine.

use affray_arena::{Book, Pair};
use affray_dice::{Dice, Need, Rolls, Seeded};
use affray_fight::Fight;

use crate::rules::mat;
use crate::rules::scene::{self, lines};

#[test]
fn the_two_streams() {
    for (seed, d100s, picks) in [
        (0, [66, 71, 39, 66, 79, 15], [2, 2, 8, 1, 4, 5]),
        (7, [73, 65, 55, 61, 35, 19], [5, 7, 9, 8, 3, 4]),
        ((1 << 53) - 1, [92, 31, 62, 64, 28, 23], [2, 7, 7, 6, 7, 8]),
        (u64::MAX, [37, 75, 52, 93, 52, 16], [4, 2, 2, 2, 5, 4]),
    ] {
        let mut rolls = Seeded::new(seed);
        for (d100, pick) in d100s.into_iter().zip(picks) {
            assert_eq!((rolls.face((), Need::AtMost(50)), Rolls::<()>::pick(&mut rolls, 10)), (Ok(d100), Ok(pick)));
        }
    }
}

#[test]
fn throws() {
    let mut rolls = Seeded::new(7);
    let roll = |dice: &str| dice.parse::<Dice>().unwrap().roll((), &mut rolls).unwrap().total;
    assert_eq!(["3d6", "4d6kh3", "2d20kl1", "d1000000", "2-8"].map(roll), [13, 13, 18, 149_481, 6]);
}

#[test]
fn the_seeds_of_many_fights() {
    assert_eq!([0, 1, 2].map(|nth| Seeded::nth_seed(7, nth)), [6498767946634617, 1404168962897799, 7875564127673392]);
}

#[test]
fn a_whole_fight() {
    let encounter = scene::encounter(
        "party Brand, fighter 6, attack, hp = 22, ac = 4, damage = '1d8+1'
         party Wren, scout 4, shoot, hp = 9, ac = 7
         orcs Orc, monster 1, attack, hp rolled, count = 3, ac = 6, armed = true",
    );
    let expected = "
        Wren misses Orc 2 73/46; Brand misses Orc 3 55/54; Orc 1 misses Brand 35/24; \
            Orc 2 misses Wren 92/39; Orc 3 misses Brand 87/24
        Wren misses Orc 1 92/46; Brand hits Orc 1 2/54 for 3; Orc 1 misses Brand 87/24; \
            Orc 2 misses Wren 100/39; Orc 3 misses Brand 32/24
        Wren hits Orc 1 12/46 for 5; Orc 1 falls; Brand misses Orc 3 69/54; \
            Orc 2 misses Wren 78/39; Orc 3 misses Brand 98/24
        Wren misses Orc 2 48/46; Brand misses Orc 3 68/54; Orc 2 hits Wren 30/39 for 2; \
            Orc 3 misses Wren 96/39
        Wren hits Orc 2 14/46 for 5; Brand misses Orc 3 61/54; Orc 2 misses Wren 82/39; \
            Orc 3 misses Wren 59/39
        Wren misses Orc 2 51/46; Brand misses Orc 2 74/54; Orc 2 misses Brand 41/24; \
            Orc 3 misses Wren 96/39
        Wren misses Orc 2 51/46; Brand misses Orc 3 55/54; Orc 2 misses Brand 65/24; \
            Orc 3 hits Wren 17/39 for 5
        Wren hits Orc 2 14/46 for 2; Orc 2 falls; Brand hits Orc 3 3/54 for 9; \
            Orc 3 misses Brand 68/24; Orc 3 falls; party wins";
    let mut events = Vec::new();
    let Ok(outcome) = Fight::new(&encounter).play(&mut Seeded::new(7), &mut events);
    assert_eq!(scene::transcript(&encounter, &events, Some(outcome.ending)), lines(expected));
}

#[test]
fn a_whole_bout() {
    let mut bout = mat::bout(Book::PRINTED);
    (bout.monks.challenger.dexterity, bout.monks.incumbent.dexterity) = (60, 62);
    let sets =
        Pair { challenger: "FK>HK MB RP+BF R R HK \n concede", incumbent: "R>MB SK R>HB FK R XBH \n R R R R R R" };
    let written = sets.map(|sets| sets.lines().map(mat::set).collect());
    let expected = "Lin no change 73/60; Osho no change 65/62; Lin FK 80
                    Osho SK 0; Lin grab 55/60; Lin holds
                    Osho change 61/62; Lin RP 80; Lin BF 0
                    Osho FK 0
                    hold ends
                    Lin HK 0; Osho grab 35/62; Osho holds; Osho weakens; Lin concedes";
    let mut events = Vec::new();
    bout.play(&mut bout.start(), &written, &mut Seeded::new(7), &mut events).unwrap();
    assert_eq!(mat::transcript(&events), lines(expected));
}

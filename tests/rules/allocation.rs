//! Once a fight is set up, playing it allocates nothing.

use affray_arena::{Book, Pair};
use affray_dice::{Seeded, Silent};
use affray_fight::{Event, Fight};
use allocation_counter::measure;

use crate::rules::{mat, scene};

const EVERYTHING: &str = "
    red Ann, fighter 9, crush, count = 3, target = 'Chief'
    red Tam, scout 3, tie, count = 2
    red Eve, scout 3, shoot, rank = 'back', target = 'weakest', damage = '3d4kh2'
    red Bear, monster 3, attack, damage = '1d3/1d6'
    blue Chief, monster 2+1, attack, hp = 40
    blue Orc, monster 1/2, attack, hp rolled, count = 9
    green Ape, monster 6, hold
    house_rules = { back_rank = true, max_attackers = 2, flee_at = { blue = '3/4' } }
    round 1: who = 'Bear', does = 'attack', target = ['Orc 1', 'Orc 2']
    round 1: who = 'red', label = 'bless', to_hit = 5, rounds = 2
    round 2: who = 'Orc', damage = '1d2', label = 'oil'
    round 2: who = 'Ape', condition = 'hasted'
    round 3: who = 'red', heal = '1d6', when = 'after'
    round 4: who = 'Ape', clear = 'hasted'
    round 5: who = 'Chief', free = true
    round 6: who = 'Ape', leave = true";

#[test]
fn a_round_allocates_nothing() {
    let encounter = scene::encounter(EVERYTHING);
    let (start, mut fight, mut events) = (Fight::new(&encounter), Fight::new(&encounter), Vec::new());
    let allocations = measure(|| {
        for seed in 0..100 {
            fight.reset_to(&start);
            let Ok(_) = fight.play(&mut Seeded::new(seed), &mut Silent);
        }
    });
    assert_eq!(allocations.count_total, 0);

    // The same fights, logged, show that the counter counts and that the rarer rules were reached.
    let logged = measure(|| {
        for seed in 0..100 {
            let Ok(_) = Fight::new(&encounter).play(&mut Seeded::new(seed), &mut events);
        }
    });
    assert!(logged.count_total > 0);
    assert!(events.iter().any(|event| matches!(event, Event::Tied { .. })));
    assert!(events.iter().any(|event| matches!(event, Event::Crushed { .. })));
    assert!(events.iter().any(|event| matches!(event, Event::Fled { .. })));
}

#[test]
fn nor_does_a_round_on_a_field() {
    let encounter = scene::encounter(&format!(
        "field = 'room' \n distance = '2d6x10' {}",
        EVERYTHING.replace("back_rank = true,", "")
    ));
    let (start, mut fight) = (Fight::new(&encounter), Fight::new(&encounter));
    let allocations = measure(|| {
        for seed in 0..100 {
            fight.reset_to(&start);
            let Ok(_) = fight.play(&mut Seeded::new(seed), &mut Silent);
        }
    });
    assert_eq!(allocations.count_total, 0);
}

#[test]
fn a_unit_allocates_nothing() {
    let sets = Pair { challenger: "SK+MB>FK SW ST JF RP+KH R", incumbent: "SK+MB D>HB XBL R BF+LB JB" };
    let written = sets.map(|set| vec![mat::set(set); 100]);
    for bout in [Book::PRINTED, Book::TOURNAMENT].map(mat::bout) {
        let allocations = measure(|| {
            for seed in 0..100 {
                let mut state = bout.start();
                bout.play(&mut state, &written, &mut Seeded::new(seed), &mut Silent).unwrap();
                assert!(state.outcome.is_some());
            }
        });
        assert_eq!(allocations.count_total, 0);
    }
}

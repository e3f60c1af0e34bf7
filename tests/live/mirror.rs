//! The mirror, and what a newcomer is spared.

use Corner::{Challenger, Incumbent};
use affray_arena::coach::tells;
use affray_arena::master::{Effort, Master, Opponent, Style};
use affray_arena::{Book, Bout, Corner, Monk, Pair, Range, Revealed};
use affray_dice::Seeded;
use affray_table::live::bout::{Instructions, LiveBout, Move, When};

/// DPG 36, and DPT 15 × `constitution` + 70.
fn live(book: Book, constitution: u8) -> LiveBout {
    let monk = Monk { name: "Lin".into(), strength: 15, constitution, dexterity: 16, intelligence: 11, level: 7 };
    LiveBout::new(Bout { book, monks: Pair::from_fn(|_| monk.clone()) }, 7)
}

#[test]
fn the_mirror_punishes_a_set_that_he_has_seen_before() {
    const HABIT: &str = "XBH D KB D XBL R";
    let (mut stranger, mirror) = (live(Book::NOVICE, 14), Opponent { style: Style::Mirror, to_the_death: true });
    stranger.play(Challenger, Move::Instruct(Instructions::AS_WRITTEN)).unwrap();
    stranger.seat(Incumbent, mirror);
    let mut known = stranger.clone();
    let orders = HABIT.split(' ').map(|order| order.parse().unwrap()).collect();
    known.study(vec![Revealed { range: Range::Kick, orders }; 5]);

    let master = Master::new(known.bout().clone(), Effort(1));
    let [stranger, known] = [stranger, known].map(|start| {
        let lost = |seed| {
            let mut live = start.clone();
            live.play(Incumbent, start.turn(Incumbent).unwrap().decide(mirror, &master, &mut Seeded::new(seed)))
                .unwrap();
            live.seal(Challenger, HABIT).unwrap();
            280 - live.state().dpt.challenger
        };
        (0..8).map(lost).sum::<i32>() / 8
    });
    // Each of its first five orders has an answer that does double damage or more.
    assert!(known >= 5 * 36 && known > stranger + 36, "{known} against {stranger}");
}

#[test]
fn thoughtless_play_seldom_shows_a_habit_and_an_animals_always_does() {
    let (mut start, mut dice) = (live(Book::NOVICE, 18), Seeded::new(3));
    for monk in Corner::BOTH {
        start.play(monk, Move::Instruct(Instructions::AS_WRITTEN)).unwrap();
    }
    let master = Master::new(start.bout().clone(), Effort(1));
    let mut readable = |style| {
        let opponent = Opponent { style, to_the_death: false };
        let mut first_set = || {
            let mut live = start.clone();
            let set = opponent.write(&master, &live.state(), Challenger, &mut dice);
            live.seal(Challenger, &set.to_string()).unwrap();
            live.seal(Incumbent, "MB MB MB MB MB R").unwrap();
            live.transcript()
        };
        let mut shows_a_habit = || {
            let bouts = [(); 10].map(|()| first_set());
            !tells(&Book::NOVICE, bouts.iter().map(|bout| (&bout.sets[0], Challenger))).is_empty()
        };
        (0..40).filter(|_| shows_a_habit()).count()
    };
    assert!(readable(Style::Random) <= 4);
    assert_eq!([Style::Crane, Style::Tiger, Style::Tortoise].map(readable), [40; 3]);
}

#[test]
fn a_change_is_offered_only_if_one_could_help() {
    let is_offered = |book, own: &str, theirs: &str| {
        let mut live = live(book, 14);
        live.play(Challenger, Move::Instruct(Instructions { changes: When::Hurt, ..Instructions::AS_WRITTEN }))
            .unwrap();
        for (monk, set) in
            [(Challenger, "R R R R R R"), (Incumbent, "R R R R R R"), (Challenger, own), (Incumbent, theirs)]
        {
            live.seal(monk, set).unwrap();
        }
        !live.is_between_sets()
    };
    assert!(is_offered(Book::TOURNAMENT, "R R MB MB MB MB", "FK R R R R R"));
    assert!(!is_offered(Book::TOURNAMENT, "R MB MB MB MB MB", "FK R R R R R"), "his only rest");
    let hopeless = Book { change_roll: "dex - 20".parse().unwrap(), ..Book::TOURNAMENT };
    assert!(!is_offered(hopeless, "R R MB MB MB MB", "FK R R R R R"));
}

use affray_arena::master::contest::Contest;
use affray_arena::master::{Effort, Master, Opponent, Style};
use affray_arena::{Action, Book, Cell, Corner, KickRun, Order, Pair, Question, Range, Set, Stance, State, table};
use affray_dice::Seeded;

use crate::master::{equals, orders};

fn opponent(style: Style) -> Opponent {
    Opponent { style, to_the_death: false }
}

#[test]
fn every_opponent_writes_legal_sets_under_every_book() {
    let mut dice = Seeded::new(2);
    for book in [Book::PRINTED, Book::TOURNAMENT, Book { jump_backs_per_set: 0, ..Book::NOVICE }] {
        let master = Master::new(equals(book), Effort(1));
        let runs = Pair::from_fn(|_| KickRun { kick: Some(Action::HeadKick), units: 3 });
        let state = State { sets: 1, runs, ..master.bout().start() };
        // A club's book would have to be surveyed for those who solve.
        let styles = Style::ALL.into_iter().filter(|style| book.name().is_some() || !style.solves());
        for (style, _) in styles.flat_map(|style| (0..12).map(move |nth| (style, nth))) {
            let set = opponent(style).write(&master, &state, Corner::Incumbent, &mut dice);
            assert_eq!(master.bout().check(&state, Corner::Incumbent, &set), Ok(()), "{style:?} wrote {set}");
        }
    }
}

#[test]
fn a_seeded_match_replays_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let mut bout = equals(Book::NOVICE);
        (bout.monks.challenger.constitution, bout.monks.incumbent.constitution) = (3, 3);
        let master = Master::new(bout, Effort(1));
        let opponents = Pair { challenger: opponent(Style::Master), incumbent: opponent(Style::Random) };
        let contest = Contest { master: &master, opponents, start: master.bout().start() };
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| contest.run(8, 3, &|| ()))
    });
    assert_eq!(one, three);
    assert!(one.wins.challenger > one.wins.incumbent, "{one:?}");
}

#[test]
fn out_of_range_he_comes_in_now_and_then() {
    let master = Master::new(equals(Book::PRINTED), Effort(2));
    let state = State { stance: Stance { range: Range::Out, ..Stance::default() }, sets: 1, ..master.bout().start() };
    let mixture = master.mixture(&state, Corner::Challenger);
    let closing = mixture.plans().iter().filter(|plan| plan.0.contains(&Order::only(Action::JumpForward)));
    let often: f64 = closing.map(|plan| plan.1).sum();
    // The most that closing can cost is his half of a win, so he can afford it this often.
    assert!(often > 0.99 * affray_arena::master::SALLY_RISK / 0.5, "{often}");
}

#[test]
fn he_changes_an_order_that_would_get_him_killed_but_never_his_only_rest() {
    let master = Master::new(equals(Book::TOURNAMENT), Effort(1));
    let state = State {
        dpt: Pair { challenger: 100, incumbent: 280 },
        half_strength: Pair { challenger: true, incumbent: false },
        sets: 1,
        ..master.bout().start()
    };
    let change = |own, theirs: &str| {
        master.change(&state, &state, Corner::Challenger, &Set::of(orders(own)), theirs.parse().unwrap())
    };
    // A head kick against a low block is triple: 108.
    let changed = change("LB FK FK R FK FK", "HK").unwrap();
    assert!(changed.actions().iter().all(|&action| table::cell(Action::HeadKick, action) != Cell::Triple));
    assert_eq!(change("R FK FK HB FK FK", "FK"), None);
}

#[test]
fn he_concedes_to_a_killing_blow_unless_he_may_yet_kill_or_is_told_not_to() {
    let master = Master::new(equals(Book::NOVICE), Effort(1));
    let concedes = |own, theirs, damage, to_the_death| {
        let state = State { dpt: Pair { challenger: own, incumbent: theirs }, ..master.bout().start() };
        let question = Question::Concede { blow: 1, damage, dpt_left: own };
        Opponent { style: Style::Master, to_the_death }.says_yes(&master, &state, Corner::Challenger, question)
    };
    assert!(concedes(30, 200, 36, false));
    assert!(!concedes(37, 200, 36, false) && !concedes(30, 200, 36, true) && !concedes(30, 40, 36, false));
}

#[test]
fn he_concedes_a_lost_bout_between_sets_unless_it_is_to_the_death() {
    let master = Master::new(equals(Book::NOVICE), Effort(1));
    let concedes = |own, theirs, to_the_death| {
        let dpt = Pair { challenger: own, incumbent: theirs };
        let half_strength = dpt.map(|dpt| dpt < 210);
        let state = State { dpt, half_strength, sets: 3, ..master.bout().start() };
        let opponent = Opponent { style: Style::Master, to_the_death };
        opponent.write(&master, &state, Corner::Challenger, &mut Seeded::new(1)).to_string() == "concede"
    };
    assert!(concedes(64, 280, false));
    assert!(!concedes(64, 280, true) && !concedes(64, 64, false) && !concedes(208, 280, false));
}

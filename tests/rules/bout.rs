//! Monks, sets, whole bouts and recovery.

use affray_arena::{Ask, Book, By, Corner, Halt, Outcome, Pair, Recovery, SetError, State, Written};
use affray_dice::{Entered, Silent, Wanting};

use crate::rules::mat::{Mat, bout, monk, set, transcript};
use crate::rules::scene::lines;

fn written(challenger: &str, incumbent: &str) -> Written {
    Pair { challenger, incumbent }.map(|sets| lines(sets).into_iter().map(set).collect())
}

fn play(book: Book, written: &Written, rolls: &[i32]) -> Result<State, Halt<Wanting<Ask>>> {
    let (bout, mut dice) = (bout(book), Entered::new(rolls, 0));
    let mut state = bout.start();
    bout.play(&mut state, written, &mut dice, &mut Silent)?;
    assert!(dice.spare().is_empty());
    Ok(state)
}

#[test]
fn dpt_and_dpg_come_from_his_scores() {
    let lin = monk("Lin", [15, 14, 16, 11, 7]);
    assert_eq!((lin.dpt(), lin.dpg()), (15 * 14 + 70, 15 + 16 + 5));
}

#[test]
fn a_half_strength_blow_is_rounded_down_after_it_is_multiplied() {
    let dpg_35 = monk("Wu", [15, 14, 15, 10, 7]);
    assert_eq!([1, 2, 3].map(|multiplier| dpg_35.damage(multiplier, true)), [17, 35, 52]);
}

#[test]
fn a_monk_weakens_only_when_a_set_ends_with_him_below_three_quarters() {
    let four_units = |dpt| Mat::printed().with_dpt(dpt, 290).plays(&[], &"R v R => nothing\n".repeat(4));
    four_units(210).plays(&[], "FK v R => Lin FK 36 \n FK v R => Lin FK 36 \n FK v R => Lin FK 36");
    four_units(209).plays(&[], "FK v R => Lin FK 36 \n FK v R => Lin FK 36; Lin weakens \n FK v R => Lin FK 18");
}

#[test]
fn a_run_of_kicks_carries_across_sets_as_the_changes_fell() {
    let written = written("R R R FK FK FK>D \n FK R R R R R", &"MB MB MB MB MB R\n".repeat(2));
    assert_eq!(play(Book::PRINTED, &written, &[16]).unwrap().sets, 2);
    let halt = play(Book::PRINTED, &written, &[17]).unwrap_err();
    assert!(matches!(halt, Halt::Illegal { monk: Corner::Challenger, error: SetError::FourthKick { unit: 1, .. } }));
}

#[test]
fn a_fallen_monk_must_still_rest() {
    let written = written("R R R R R SW \n R R R R R R", &"D D D D D D\n".repeat(2));
    assert_eq!(
        play(Book::PRINTED, &written, &[]),
        Err(Halt::Illegal { monk: Corner::Incumbent, error: SetError::NoRest })
    );
}

#[test]
fn play_ends_with_the_shorter_list_or_at_the_turn_limit() {
    let rests = |sets| "R R R R R R\n".repeat(sets);
    let stopped = Some(Outcome { winner: None, by: By::Stopped });
    for (sets, played, outcome) in [(0, 0, None), (99, 99, None), (101, 100, stopped)] {
        let state = play(Book::PRINTED, &written(&rests(sets), &rests(101)), &[]).unwrap();
        assert_eq!((state.sets, state.outcome), (played, outcome));
    }
}

#[test]
fn under_the_printed_book_a_monk_who_runs_is_never_touched() {
    let runner = format!("JB JB JB JB JB JB\n{}", "JB JB JB JB JB R\n".repeat(2));
    // Osho closes while Lin rests, but Lin jumps clear of the kick that follows.
    let pursuer = "FK JF JF JF JF JF \n JF JF JF JF R JF \n FK JF JF JF JF R";
    assert_eq!(play(Book::PRINTED, &written(&runner, pursuer), &[]).unwrap().dpt.challenger, 280);
}

#[test]
fn the_bill_for_recovery_is_made_like_change() {
    for (lost, days, wish, cure_serious, cure_light) in [
        (0, 0, 0, 0, 0),
        (1, 1, 0, 0, 1),
        (49, 25, 0, 0, 5),
        (50, 25, 0, 1, 0),
        (162, 81, 1, 0, 2),
        (410, 205, 2, 2, 1),
    ] {
        assert_eq!(Recovery::of(lost), Recovery { days, wish, cure_serious, cure_light });
    }
}

#[test]
fn the_winner_recovers_too_and_the_dead_do_not() {
    let state = Mat::printed().with_dpt(0, 289).state;
    let days = Corner::BOTH.map(|monk| bout(Book::PRINTED).recovery(&state, monk).map(|it| it.days));
    assert_eq!(days, [None, Some(1)]);
}

#[test]
fn playthrough_a_sweep_at_the_end_of_a_set_wins_the_seat() {
    let written = written("FK+MB JF RP+KH JB D SW \n ST R HK FK concede", "SK R BF+LB D FK HB \n LB R MB concede");
    let expected = "Osho SK 0; Lin FK 108; Lin no grab 40/16
                    arm
                    Lin RP 0; Lin KH 36; Osho BF 30
                    kick
                    Osho FK 60
                    Lin SW o; Osho down; Lin weakens; Osho weakens
                    Lin ST 36
                    nothing
                    Lin HK 18; Osho up; Osho concedes";
    let (bout, mut dice, mut events) = (bout(Book::PRINTED), Entered::new(&[40], 0), Vec::new());
    let mut state = bout.start();
    bout.play(&mut state, &written, &mut dice, &mut events).unwrap();
    assert_eq!(transcript(&events), lines(expected));
    assert_eq!(state.dpt, Pair { challenger: 280 - 90, incumbent: 290 - 198 });
    assert_eq!(state.outcome, Some(Outcome { winner: Some(Corner::Challenger), by: By::Concession }));
}

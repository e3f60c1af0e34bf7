//! One unit, rule by rule. Osho has the higher DPT, so he strikes first until he is hurt.

use affray_arena::{Book, By, Corner, Outcome, Range};

use crate::rules::mat::Mat;

fn at_arms_length(book: Book) -> Mat {
    Mat::under(book).plays(&[], "JF v R => arm")
}

fn with_osho_down(book: Book) -> Mat {
    Mat::under(book).plays(&[], "SW v D => Lin SW o; Osho down")
}

fn with_osho_held() -> Mat {
    Mat::printed().plays(&[16], "MB v SK => Osho SK 0; Lin grab 16/16; Lin holds")
}

#[track_caller]
fn assert_ends(mat: Mat, winner: Option<Corner>, by: By) {
    assert_eq!(mat.state.outcome, Some(Outcome { winner, by }));
}

#[test]
fn a_blow_is_one_two_or_three_times_dpg() {
    let units = "FK v R => Lin FK 36 \n FK v HB => Lin FK 72 \n HK v LB => Lin HK 108 \n FK v MB => Lin FK 0";
    assert_eq!(Mat::printed().plays(&[], units).state.dpt.incumbent, 290 - 6 * 36);
}

#[test]
fn jumps_add_up_and_stay_inside_the_ring() {
    Mat::printed().each("JF v JB => nothing \n JF v JF => arm \n JB v JB => out");
    Mat::printed()
        .plays(&[], "JB v R => out \n JB v R => nothing \n JF v JF => arm \n JF v R => nothing \n JB v JB => out");
    Mat::under(Book::TOURNAMENT).each("JB v JB => nothing \n FK v JB => Lin FK 0 \n JF v JB => nothing");
}

#[test]
fn an_attack_reaches_if_the_range_before_or_after_suits_it() {
    Mat::printed().each("KH v R => Lin KH 0 \n KH v JF => arm; Lin KH 108");
    at_arms_length(Book::PRINTED).each("FK v R => Lin FK 0 \n KH v R => Lin KH 36");
    Mat::printed().plays(&[], "JB v R => out").each("FK v R => Lin FK 0 \n KH v JF => kick; Lin KH 0");
}

#[test]
fn a_sweep_leaves_the_two_at_kicking_range() {
    let mat = Mat::printed().plays(&[], "SW v JF => arm; Lin SW o; Osho down");
    assert_eq!(mat.state.stance.range, Range::Kick);
}

#[test]
fn the_best_guard_takes_the_kindest_cell_even_from_an_action_that_fails() {
    Mat::printed().each(
        "FK v HB+LB => Lin FK 36
         FK v HB+MB => Lin FK 0
         FK v SK+MB => Osho SK 60; Lin FK 0
         FK v RP => Osho RP 0; Lin FK 0
         SW v HB+LB => Lin SW 0",
    );
    at_arms_length(Book::PRINTED).each("KH v FK => Osho FK 0; Lin KH 0");
}

#[test]
fn the_stepped_guard_takes_the_worst_less_a_step_for_each_block_that_stops() {
    Mat::under(Book::TOURNAMENT).each(
        "FK v SK+MB => Osho SK 60; Lin FK 72
         FK v HB+MB => Lin FK 36
         FK v HB+MB+KB => Lin FK 0
         FK v HB+LB => Lin FK 72
         FK v HK+HB => Osho HK 60; Lin FK 72
         HK v HB+LB => Lin HK 72
         SW v HB+LB => Lin SW 0
         SW v FK+HB => Osho FK 30; Lin SW o; Osho down",
    );
}

#[test]
fn a_book_may_read_the_wrong_range_as_a_rest() {
    // HK v R is a `*`, which counts as `x` when it is borrowed.
    Mat::under(Book::TOURNAMENT).each("FK v RP => Osho RP 0; Lin FK 36 \n HK v RP => Osho RP 0; Lin HK 0");
    at_arms_length(Book::TOURNAMENT).each("KH v FK => Osho FK 0; Lin KH 36");
    with_osho_down(Book::TOURNAMENT).each("ST v RP => Osho RP 0; Lin ST 36");
}

#[test]
fn a_swept_monk_is_down_for_three_units_and_neither_strikes_nor_moves() {
    let units = "R v FK => Osho FK 0 \n R v JB => nothing \n R v FK => Osho FK 0; Osho up \n R v FK => Osho FK 30";
    with_osho_down(Book::PRINTED).plays(&[], units);
}

#[test]
fn blows_on_a_fallen_monk_are_normal_unless_a_block_stops_them() {
    with_osho_down(Book::PRINTED).each(
        "HK v LB => Lin HK 36
         HK v D => Lin HK 36
         HK v R => Lin HK 36
         FK v RP => Osho RP 0; Lin FK 36
         FK v MB => Lin FK 0
         HK v HB => Lin HK 0
         KH v R => Lin KH 0
         SW v HB => Lin SW 0",
    );
}

#[test]
fn a_stamp_needs_a_fallen_monk_and_reads_its_own_row() {
    Mat::printed().each("ST v R => Lin ST 0 \n ST v XBH => Lin ST 0");
    let down = with_osho_down(Book::PRINTED);
    down.each("ST v R => Lin ST 108 \n ST v LB => Lin ST 72 \n ST v JB => Lin ST 36 \n ST v D => Lin ST 36");
    down.plays(&[12], "ST v XBL => Lin ST 0; Osho grab 12/12; Osho holds");
    down.plays(&[], "JF v R => arm \n ST v R => Lin ST 0");
}

#[test]
fn a_hold_lasts_three_units_and_the_victim_strikes_in_the_third() {
    let units = "JB v FK => Osho FK 0 \n R v FK => Osho FK 0 \n R v FK => Osho FK 30; hold ends \n JB v R => out";
    with_osho_held().plays(&[], units);
}

#[test]
fn a_holder_reaches_at_any_range_for_normal_damage_unless_blocked() {
    with_osho_held().each(
        "RP+KH v JB => Lin RP 36; Lin KH 36
         RP+BF v HB => Lin RP 36; Lin BF 0
         HK v LB => Lin HK 36
         HK v HB => Lin HK 0
         ST v R => Lin ST 0
         SW v HB => Lin SW o; Osho down",
    );
    let close = at_arms_length(Book::PRINTED).plays(&[1], "XBH v BF => Osho BF 0; Lin grab 1/16; Lin holds");
    close.each("FK v R => Lin FK 36 \n SW v HB => Lin SW 0");
}

#[test]
fn nobody_grabs_while_a_hold_is_in_force() {
    with_osho_held().plays(&[], "R v R => nothing \n R v R => nothing \n MB v SK => Osho SK 0; hold ends");
}

#[test]
fn each_starred_blow_gives_one_try_until_one_succeeds() {
    let close = at_arms_length(Book::PRINTED);
    close.plays(&[17, 99], "XBH v BF+KH => Osho BF 0; Osho KH 0; Lin no grab 17/16; Lin no grab 99/16");
    close.plays(&[16], "XBH v BF+KH => Osho BF 0; Osho KH 0; Lin grab 16/16; Lin holds");
    close.plays(&[], "XBH/nograb v BF+KH => Osho BF 0; Osho KH 0");
}

#[test]
fn if_both_grab_neither_holds() {
    Mat::printed().plays(&[16, 12], "SK+MB v SK+MB => Osho SK 0; Lin SK 0; Lin grab 16/16; Osho grab 12/12");
}

#[test]
fn at_half_strength_a_grab_must_beat_his_dpt_as_it_now_stands() {
    let weak = |dpt| {
        let mut mat = at_arms_length(Book::PRINTED).with_dpt(dpt, 290);
        mat.state.half_strength.challenger = true;
        mat
    };
    weak(100).plays(&[41], "XBH v RP+BF => Osho RP 60; Osho BF 0; Lin grab 41/>40; Lin holds");
    weak(100).plays(&[40], "XBH v RP+BF => Osho RP 60; Osho BF 0; Lin no grab 40/>40");
    weak(100).plays(&[], "XBH v BF => Osho BF 0; Lin no grab -/>100");
    weak(60).plays(&[], "XBH v BF+RP => Osho BF 0; Osho RP 60; Lin dies");
}

#[test]
fn an_order_changes_on_dexterity_and_failing_costs_nothing() {
    Mat::printed().plays(&[16, 13], "R>FK v HB>MB => Lin change 16/16; Osho no change 13/12; Lin FK 72");
    Mat::printed().plays(&[17, 12], "FK>R v MB>HB => Lin no change 17/16; Osho change 12/12; Lin FK 72");
}

#[test]
fn the_higher_dpt_at_the_start_of_the_unit_strikes_first() {
    Mat::printed().plays(&[], "FK v SK => Osho SK 60; Lin FK 108 \n FK v SK => Lin FK 108; Osho SK 60");
}

#[test]
fn with_equal_dpt_all_blows_land_and_there_is_no_return() {
    let units = "BF+BF v KH+KH => Lin BF 36; Lin BF 36; Osho KH 30; Osho KH 30; Lin dies; Osho dies";
    assert_ends(at_arms_length(Book::PRINTED).with_dpt(30, 30).plays(&[], units), None, By::Death);
}

#[test]
fn a_monk_killed_by_a_first_strike_returns_a_blow_on_a_roll_over_his_last_dpt() {
    let mat = Mat::printed().with_dpt(60, 109);
    let osho = Some(Corner::Incumbent);
    assert_ends(mat.plays(&[60], "FK v SK => Osho SK 60; Lin dies; Lin no return 60/>60"), osho, By::Death);
    let returned = "FK v SK => Osho SK 60; Lin dies; Lin return 61/>60; Lin FK 108";
    assert_ends(mat.plays(&[61], returned), osho, By::Death);
    assert_ends(mat.with_dpt(60, 108).plays(&[61], &format!("{returned}; Osho dies")), None, By::Death);
}

#[test]
fn the_return_blow_is_his_first_that_would_do_damage() {
    let close = at_arms_length(Book::PRINTED);
    let units = "KH+BF v BF+RP => Osho BF 30; Osho RP 0; Lin KH 0; Lin BF 36";
    close.with_dpt(40, 290).plays(&[], units);
    close.with_dpt(30, 290).plays(&[31], "KH+BF v BF+RP => Osho BF 30; Lin dies; Lin return 31/>30; Lin BF 36");
    close
        .with_dpt(40, 290)
        .plays(&[11], "BF+KH v BF+BF => Osho BF 30; Osho BF 30; Lin dies; Lin return 11/>10; Lin BF 36");
}

#[test]
fn there_is_no_return_without_a_blow_or_a_chance_or_for_the_first_to_strike() {
    Mat::printed().with_dpt(30, 290).each("R v FK => Osho FK 30; Lin dies \n FK/noreturn v SK => Osho SK 60; Lin dies");
    Mat::printed().with_dpt(290, 100).each("FK v SK => Lin FK 108; Osho dies; Osho no return -/>100");
    Mat::printed().with_dpt(61, 100).each("FK v SK => Osho SK 60; Lin FK 108; Osho dies");
}

#[test]
fn a_monk_may_concede_between_any_two_blows() {
    let close = at_arms_length(Book::PRINTED);
    for unit in ["R/concede v KH+KH => Lin concedes", "R/concede2 v KH+KH => Osho KH 30; Lin concedes"] {
        assert_ends(close.plays(&[], unit), Some(Corner::Incumbent), By::Concession);
    }
}

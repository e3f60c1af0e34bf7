//! The ladder. Every monk here has Str 15 and Con 14, so his DPT is 210 + 10 × level.

use affray_arena::ladder::{Cure, EntryKind, Fought, Ladder, Recruit, Refusal, Seat};
use affray_arena::master::Style;
use affray_arena::{By, Corner, Monk, Outcome, Pair, Recovery};
use affray_arena_text::input::ladder as input;
use affray_gate::Source;

const UPSET: Option<Corner> = Some(Corner::Challenger);

fn join(name: &str, level: u8) -> EntryKind {
    let monk = Monk { name: name.into(), strength: 15, constitution: 14, dexterity: 16, intelligence: 11, level };
    EntryKind::Joined { monks: vec![Recruit { monk, style: None }] }
}

fn monastery() -> Ladder {
    let mut ladder = Ladder::default();
    for (name, level) in [("Novice", 6), ("Pupil", 7), ("Lin", 8), ("Osho", 9), ("Wen", 11), ("Abbot", 12)] {
        ladder.enter(None, join(name, level)).unwrap();
    }
    ladder
}

/// Lin (290 DPT) challenges Osho (300) on day 100.
fn after_bout(winner: Option<Corner>, by: By, challenger: i32, incumbent: i32) -> Ladder {
    let mut ladder = monastery();
    let monks = Pair { challenger: "Lin", incumbent: "Osho" }.map(|it| ladder.latest().find(it).unwrap().monk.clone());
    let dpt_left = Pair { challenger, incumbent };
    let fought = Fought { monks, outcome: Outcome { winner, by }, dpt_left, file: String::new() };
    ladder.enter(Some(100), EntryKind::Bout(fought)).unwrap();
    ladder
}

fn holders(ladder: &Ladder, level: u8) -> Vec<&str> {
    ladder.latest().holders(level).map(|it| it.monk.name.as_str()).collect()
}

fn challenge(ladder: &Ladder, day: u32, challenger: &str, incumbent: &str) -> Result<(), Refusal> {
    ladder.on(Some(day))?.challenge(Pair { challenger, incumbent }).map(drop)
}

#[test]
fn the_stand_in_seats_pass_the_gate() {
    let seats = input::seats(&Source::new("seats", Seat::STAND_INS)).unwrap().value;
    assert_eq!(seats, Seat::stand_ins());
    assert_eq!(Vec::from_iter(seats.iter().map(|it| it.places)), [3, 1, 1, 1, 1, 1, 1, 1, 1, 1]);
    assert_eq!((seats[0].level, seats[9].title.as_str()), (8, "Grand Master of Flowers"));
}

#[test]
fn a_monk_joins_only_where_there_is_room() {
    let mut ladder = monastery();
    for (name, level) in [("Second", 8), ("Third", 8), ("Another pupil", 7)] {
        ladder.enter(None, join(name, level)).unwrap();
    }
    assert!(matches!(ladder.enter(None, join("Fourth", 8)), Err(Refusal::Full { level: 8, .. })));
    assert!(matches!(ladder.enter(None, join("Sage", 18)), Err(Refusal::AboveTheTop { top: 17, .. })));
    assert_eq!(ladder.enter(None, join("LIN", 1)), Err(Refusal::NameTaken("Lin".into())));
    let fewer = vec![Seat { level: 12, title: "Abbot".into(), places: 1 }];
    assert!(matches!(
        ladder.enter(None, EntryKind::Seats { seats: Seat::stand_ins()[..4].to_vec() }),
        Err(Refusal::TooFewPlaces { level: 12, places: 0, monks: 1 })
    ));
    ladder.enter(None, EntryKind::Seats { seats: fewer }).unwrap();
}

#[test]
fn a_challenge_is_for_the_seat_one_level_up() {
    let ladder = monastery();
    assert_eq!(challenge(&ladder, 0, "Pupil", "Lin"), Ok(()));
    assert_eq!(challenge(&ladder, 0, "Novice", "Pupil"), Err(Refusal::Unseated("Pupil".into())));
    for (challenger, incumbent) in [("Pupil", "Osho"), ("Osho", "Lin"), ("Lin", "Lin")] {
        assert!(matches!(challenge(&ladder, 0, challenger, incumbent), Err(Refusal::NotNextAbove(_))));
    }
}

#[test]
fn the_next_highest_master_presides() {
    let today = monastery().on(None).unwrap();
    let presiding = |challenger, incumbent| {
        let monks = Pair { challenger, incumbent }.map(|name| &today.find(name).unwrap().monk);
        today.presiding(monks).unwrap().monk.name.as_str()
    };
    assert_eq!(
        [presiding("Pupil", "Lin"), presiding("Lin", "Osho"), presiding("Wen", "Abbot")],
        ["Osho", "Wen", "Osho"]
    );
}

#[test]
fn each_ending_moves_the_seats() {
    let seats = |ladder: Ladder| [8, 9].map(|level| holders(&ladder, level).join(""));
    assert_eq!(seats(after_bout(UPSET, By::Concession, 9, 9)), ["Osho", "Lin"]);
    assert_eq!(seats(after_bout(UPSET, By::Death, 9, 0)), ["", "Lin"]);
    assert_eq!(seats(after_bout(Some(Corner::Incumbent), By::Concession, 9, 9)), ["Lin", "Osho"]);
    assert_eq!(seats(after_bout(Some(Corner::Incumbent), By::Death, -4, 9)), ["", "Osho"]);
    assert_eq!(seats(after_bout(None, By::Stopped, 9, 9)), ["Lin", "Osho"]);
    assert_eq!(seats(after_bout(None, By::Death, 0, -1)), ["", ""]);
}

#[test]
fn both_must_have_recovered() {
    // Lin lost 161, which is 81 days. Osho lost 20, which is 10.
    let ladder = after_bout(UPSET, By::Concession, 129, 280);
    let waits = |day, challenger, incumbent| challenge(&ladder, day, challenger, incumbent).unwrap_err().until();
    assert_eq!([waits(100, "Osho", "Lin"), waits(180, "Osho", "Lin")], [Some(181); 2]);
    assert_eq!(waits(109, "Pupil", "Osho"), Some(110));
    assert_eq!([challenge(&ladder, 181, "Osho", "Lin"), challenge(&ladder, 110, "Pupil", "Osho")], [Ok(()), Ok(())]);
    assert_eq!(challenge(&ladder, 99, "Lin", "Osho"), Ok(()), "the day before, nothing had happened");
    let lin = ladder.latest().find("Lin").unwrap();
    for day in 100..=181 {
        assert_eq!(day + Recovery::of(lin.wounds_on(day)).days, 181);
    }
}

#[test]
fn cures_take_off_their_days_but_never_reach_into_the_past() {
    let mut ladder = after_bout(UPSET, By::Concession, 129, 280);
    let mut cure = |day, cure, count| {
        ladder.enter(Some(day), EntryKind::Cure { monk: "Lin".into(), cure, count })?;
        Ok(ladder.latest().find("Lin").unwrap().recovered_on().unwrap())
    };
    assert_eq!(cure(101, Cure::Light, 2), Ok(171));
    assert_eq!(cure(110, Cure::Serious, 1), Ok(146));
    assert_eq!(cure(120, Cure::Wish, 1), Ok(120));
    assert_eq!(cure(120, Cure::Light, 1), Err(Refusal::Unhurt("Lin".into(), 120)));
}

#[test]
fn a_vacancy_is_taken_from_the_level_below() {
    let mut ladder = after_bout(None, By::Death, 0, 0);
    let mut promote = |monk: &str| ladder.enter(Some(105), EntryKind::Promoted { monk: monk.into() });
    assert_eq!(promote("Lin"), Err(Refusal::Dead("Lin".into(), 100)));
    assert!(matches!(promote("Wen"), Err(Refusal::Full { level: 12, .. })));
    promote("Pupil").unwrap();
    let terms = ladder.latest().terms.iter().filter(|term| term.level == 8);
    let line: Vec<_> = terms.map(|term| (term.name.as_str(), term.from, term.until)).collect();
    assert_eq!(line, [("Lin", 0, Some(100)), ("Pupil", 105, None)]);
}

#[test]
fn an_entry_is_undone_unless_a_later_one_needs_it() {
    let mut ladder = after_bout(UPSET, By::Death, 9, 0);
    assert!(matches!(ladder.undo(3), Err(Refusal::Needed { later: 7, .. })));
    ladder.undo(7).unwrap();
    assert_eq!(ladder, monastery());
    ladder.undo(3).unwrap();
    assert!(ladder.latest().find("Lin").is_none() && ladder.latest().find("Abbot").is_some());
}

#[test]
fn generated_masters_fill_every_place_and_grow_stronger() {
    for seed in 0..20 {
        let (mut ladder, mut again) = (Ladder::default(), Ladder::default());
        ladder.fill(None, seed).unwrap();
        again.fill(None, seed).unwrap();
        assert_eq!(ladder, again);
        assert_eq!(ladder.fill(None, seed), Err(Refusal::NoVacancy));
        let masters = ladder.latest().present();
        let (top, bottom) = (masters[0], masters[11]);
        assert!(top.monk.dpt() > bottom.monk.dpt() && top.monk.dpg() > bottom.monk.dpg());
        assert_eq!(top.style, Some(Style::Master));
        assert!(matches!(bottom.style, Some(Style::Tortoise | Style::Tiger | Style::Crane)));
    }
}

#[test]
fn an_undo_never_changes_the_level_of_a_later_promotion() {
    // Lin wins level 9 and steps up to the vacant 10. Without the bout he would step from 8 to Osho's 9, once Osho left.
    let mut ladder = after_bout(UPSET, By::Concession, 290, 300);
    ladder.enter(None, EntryKind::Retired { monk: "Osho".into() }).unwrap();
    ladder.enter(None, EntryKind::Promoted { monk: "Lin".into() }).unwrap();
    let before = ladder.clone();
    let why = Box::new(Refusal::OtherPromotion { name: "Lin".into(), to: 9, was_to: 10 });
    assert_eq!(ladder.undo(7), Err(Refusal::Needed { later: 9, why }));
    assert_eq!(ladder, before);

    let mut ladder = monastery();
    (0..2).for_each(|_| ladder.enter(None, EntryKind::Promoted { monk: "Novice".into() }).unwrap());
    assert!(matches!(ladder.undo(7), Err(Refusal::Needed { later: 8, .. })));
    ladder.undo(2).unwrap();
}

#[test]
fn one_entry_cannot_overfill_a_seat_or_name_a_monk_twice() {
    let together = |monks: &[(&str, u8)]| {
        let each = monks.iter().flat_map(|&(name, level)| match join(name, level) {
            EntryKind::Joined { monks } => monks,
            _ => Vec::new(),
        });
        monastery().enter(None, EntryKind::Joined { monks: each.collect() })
    };
    assert_eq!(together(&[("A", 8), ("B", 8), ("C", 10)]), Ok(()));
    let Err(Refusal::Full { holders, .. }) = together(&[("A", 8), ("B", 8), ("C", 8)]) else { panic!() };
    assert_eq!(holders, ["Lin", "A", "B"]);
    assert_eq!(together(&[("Ash", 1), ("ASH", 2)]), Err(Refusal::NameTaken("Ash".into())));
}

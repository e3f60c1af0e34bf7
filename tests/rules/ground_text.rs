//! What reports say of the ground, and of those who move over it.

use affray_fight::odds::matters::Study;
use affray_fight::odds::{self, Sampling, Size, Unwatched, exact};
use affray_fight::{Event, Fight, Id, Movement};
use affray_fight_text::input::goal;
use affray_fight_text::report::veiled::{Passage, Sight};
use affray_fight_text::report::{self, field};
use affray_gate::output::Line;

use super::scene::encounter;

const CAST: &str = "blue Ann, fighter 5, attack\nblue Mo, mage 5, attack\nred Orc, monster 1, attack, count = 6";

fn texts(lines: &[Line]) -> Vec<String> {
    lines.iter().map(Line::text).collect()
}

#[test]
fn the_ground_takes_one_line() {
    let ground = |keys: &str, cast: &str| report::ground(&encounter(&format!("{keys}\n{cast}")));
    assert_eq!(ground("field = 'open'", CAST), "Ground: in the open, at close quarters; Mo stands behind.");
    assert_eq!(ground("field = 'brawl'", CAST), "Ground: a brawl, in which anyone can strike or shoot anyone.");
    assert_eq!(
        ground("field = 'corridor'\ndistance = 60", &format!("{CAST}, out_of_reach = true, cover = 20")),
        "Ground: a corridor (10 feet wide, 3 abreast), 60 feet apart; Mo stands behind; \
         Orc 1 to 6 are out of reach; Orc 1 to 6 have cover."
    );
    // A mage with nobody before him is the front.
    assert_eq!(
        ground("field = 20\ndistance = '1d6'", "blue Mo, mage 5, attack\nred Orc, monster 1, attack"),
        "Ground: 20 feet wide (6 abreast), 1d6 feet apart; nobody stands behind."
    );
    assert_eq!(
        ground("field = 'open'", &CAST.replacen("attack", "attack, fly = 60", 1)),
        "Ground: in the open, at close quarters; nobody stands behind."
    );
}

#[test]
fn numbered_namesakes_are_run_together() {
    assert_eq!(field::names(&["Orc 9", "Orc 10", "Orc 11"]), "Orc 9 to 11");
    assert_eq!(
        field::names(&["Ann", "Orc 1", "Orc 2", "Orc 4", "Rat 5", "Agent 007"]),
        "Ann, Orc 1, 2, 4, Rat 5 and Agent 007"
    );
}

#[test]
fn those_who_do_one_thing_share_a_line_which_leaves_out_the_hidden() {
    let encounter = encounter(&format!("field = 'open'\n{CAST}"));
    let moved = |who, how| Event::Moved { who: Id(who), how, feet: 0, gap: 0 };
    let round = [4, 5, 6, 7].map(|who| moved(who, Movement::WentRound));
    let events = [&round[..2], &[moved(2, Movement::SteppedUp)], &round[2..]].concat();
    assert_eq!(
        texts(&report::events(&encounter, &events)),
        ["Orc 3 to 6 go round the line.", "Orc 1 steps up to the front."]
    );

    let passage = &Passage::of_events(&encounter, &events, &[])[0];
    let seen = |shown: u16| {
        let sight = |who: Id| if who.0 < shown { Sight::Veiled } else { Sight::Hidden };
        texts(&passage.seen(sight, |who| if who == Id(5) { "Grish" } else { &encounter[who].name }))
    };
    assert_eq!(seen(8), ["Orc 3, Grish, Orc 5 and 6 go round the line."]);
    assert_eq!(seen(5), ["Orc 3 goes round the line."]);
    assert!(seen(4).is_empty());
}

#[test]
fn odds_tell_a_stalemate_from_the_round_limit() {
    let encounter =
        encounter("field = 'open'\nblue Ann, fighter 5, attack\nred Orc, monster 1, attack, out_of_reach = true");
    let (fight, sampling) = (Fight::new(&encounter), Sampling { size: Size::Trials(100), seed: 1 });
    for odds in [exact::odds(&fight, exact::Budget::QUICK).unwrap(), odds::simulate(&fight, sampling, &Unwatched)] {
        assert_eq!(
            report::odds::endings(&encounter, &odds)[2..],
            [("stalemate: nobody can get at an enemy".to_owned(), 1.0)]
        );
    }
}

#[test]
fn what_matters_weighs_the_other_grounds() {
    let encounter = encounter(&format!("field = 'room'\ndistance = 60\n{CAST}, hp = 4"));
    let mut study = Study::new(&encounter, &goal::read("blue wins", &encounter).unwrap(), 1).unwrap();
    study.play(300, &Unwatched);
    let mut changes = report::matters::Ranking::of_fight(&study).json.changes;
    changes.retain(|it| it.kind == "ground");
    changes.sort_by(|a, b| a.change.cmp(&b.change));
    assert_eq!(
        Vec::from_iter(changes.iter().map(|it| it.change.as_str())),
        ["In the corridor", "In the doorway", "In the open", "Opening at 180 feet", "Opening at close quarters"]
    );
    // One at a time, where it was six at once.
    assert!(changes[1].swing > 0.1, "{changes:#?}");
}

//! A live bout: what is asked, what is kept secret, and what its file replays to.

use Corner::{Challenger, Incumbent};
use affray_arena::master::{Opponent, Style};
use affray_arena::{Book, Bout, By, Corner, Monk, Order, Outcome, Pair, Question, Ring, Set, State};
use affray_arena_text::input::{bout, monks};
use affray_arena_text::referee;
use affray_arena_text::report::books;
use affray_dice::Seeded;
use affray_gate::Source;
use affray_table::live::bout::{Action, Habit, Instructions, LiveBout, Move, Prompt, When};
use affray_table::live::{Game, Refusal, Role};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use steps::*;

const ASK_ALL: Instructions =
    Instructions { changes: When::Always, concede: When::Always, grabs: Habit::Ask, return_blows: Habit::Ask };

/// DPG 36 at Dexterity 16, and DPT 15 × `con` + 70.
fn monk(name: &str, constitution: u8, dexterity: u8) -> Monk {
    Monk { name: name.into(), strength: 15, constitution, dexterity, intelligence: 11, level: 7 }
}

/// Lin has 280 DPT, and Osho 85.
fn uneven(book: Book) -> LiveBout {
    let monks = Pair { challenger: monk("Lin", 14, 16), incumbent: monk("Osho", 1, 16) };
    LiveBout::new(Bout { book, monks }, 7_654_321_987)
}

#[cfg(test)]
mod steps {
    use super::*;

    pub fn seal(live: &mut LiveBout, challenger: &str, incumbent: &str) {
        live.seal(Challenger, challenger).unwrap();
        live.seal(Incumbent, incumbent).unwrap();
    }

    pub fn read(text: &str) -> bout::BoutFile {
        bout::read(&Source::new("export", text), None).unwrap_or_else(|faults| panic!("{faults}\n{text}")).value
    }

    /// What `affray arena bout` makes of the export.
    pub fn replayed(live: &LiveBout) -> State {
        let file = read(&live.file());
        let played = referee::bout::play(&file, Some(file.roll_source.rolls.as_deref().unwrap()), 0);
        assert_eq!((played.halted, played.warning), (Ok(()), None));
        assert_eq!(&file.bout, live.bout());
        played.state
    }

    pub fn order(text: &str) -> Order {
        text.parse().unwrap()
    }
}

#[test]
fn a_set_plays_through_unasked_when_no_life_is_at_stake() {
    let mut live = uneven(Book::PRINTED);
    seal(&mut live, "FK R R R R R", "R R R R R R");
    assert_eq!((live.state().sets, live.state().dpt.incumbent), (1, 85 - 36));
    assert_eq!([live.prompt(Challenger), live.prompt(Incumbent)], [Some(Prompt::Write), Some(Prompt::Write)]);
}

#[test]
fn a_set_can_be_withdrawn_only_until_both_are_in() {
    let mut live = uneven(Book::PRINTED);
    let question = live.question();
    live.seal(Challenger, "SK R R R R R").unwrap();
    assert!(live.seal(Challenger, "R R R R R R").is_err());
    live.play(Challenger, Move::Withdraw).unwrap();
    assert_eq!(live.question(), question, "the other monk's page must not go stale");
    seal(&mut live, "HK R R R R R", "LB R R R R R");
    assert_ne!(live.question(), question);
    assert!(live.play(Challenger, Move::Withdraw).is_err());
}

#[test]
fn a_deadly_blow_offers_a_change_and_then_a_concession() {
    let mut live = uneven(Book::PRINTED);
    seal(&mut live, "HK SK SW FK R JB", "LB XBH XBL KB D D");
    let Some(Prompt::Change { keep, chance, choices, .. }) = live.prompt(Incumbent) else { panic!() };
    assert_eq!((keep.forecast.takes, chance, choices[0].forecast.takes), (3 * 36, 16, 0));
    assert_eq!(live.prompt(Challenger), None);
    live.play(Incumbent, Move::Change(None)).unwrap();
    assert_eq!(live.prompt(Incumbent), Some(Prompt::Decide(Question::Concede { blow: 1, damage: 108, dpt_left: 85 })));
    live.play(Incumbent, Move::Answer(true)).unwrap();
    assert_eq!(live.state().outcome, Some(Outcome { winner: Some(Challenger), by: By::Concession }));
    let file = live.file();
    assert!(file.contains("\"HK R R R R R\"") && file.contains("\"LB/concede R R R R R\""), "{file}");
    assert!(file.contains("never read"));
}

#[test]
fn a_change_must_leave_the_set_legal_however_it_turns_out() {
    let mut live = uneven(Book::PRINTED);
    seal(&mut live, "R R R R R R", "R R R R R R");
    live.play(Challenger, Move::Instruct(ASK_ALL)).unwrap();
    seal(&mut live, "HB FK FK FK R HB", "MB MB MB MB JB R");
    let before = live.clone();
    let refusal = live.play(Challenger, Move::Change(Some(order("FK")))).unwrap_err();
    assert!(refusal.to_string().contains("fourth FK"), "{refusal}");
    assert_eq!(live, before);
}

#[test]
fn nobody_else_can_tell_what_is_unread_or_which_change_was_named() {
    let seen = |rest: &str, change: &str, seed| {
        let mut live = LiveBout::new(uneven(Book::PRINTED).bout().clone(), seed);
        let actions = [
            (Role::Challenger, Action::Instruct { standing: ASK_ALL }),
            (Role::Incumbent, Action::Instruct { standing: ASK_ALL }),
            (Role::Challenger, Action::Seal { set: format!("FK {rest}") }),
            (Role::Incumbent, Action::Seal { set: "MB R R R R R".into() }),
            (Role::Challenger, Action::Change { to: Some(change.into()) }),
            (Role::Incumbent, Action::Concede),
        ];
        actions.map(|(role, action)| {
            let change = live.act(role, &action).unwrap();
            live = change.next;
            [Role::Incumbent, Role::Watcher, Role::Gm].map(|role| {
                (live.view(role), live.tell(&change.record, role), live.export(role).unwrap(), live.question())
            })
        })
    };
    assert_eq!(seen("SK>HB SW JF RP+KH R", "HK", 1), seen("R D/nograb concede", "JB", 2));
}

#[test]
fn the_computer_is_told_what_has_been_read_and_nothing_more() {
    let turns = |set: &str, seed| {
        let mut live = LiveBout::new(uneven(Book::TOURNAMENT).bout().clone(), seed);
        live.seat(Incumbent, Opponent { style: Style::Master, to_the_death: false });
        live.seal(Challenger, set).unwrap();
        let writing = live.turn(Incumbent).unwrap();
        live.seal(Incumbent, "R R R R R R").unwrap();
        (writing, live.turn(Incumbent).unwrap())
    };
    let (writing, changing) = turns("FK SK HK R R R", 1);
    assert!(writing.is_to_write() && !changing.is_to_write());
    // Neither the later orders nor the dice to come make any difference to him.
    assert_eq!(turns("FK MB JF RP KH R", 2), (writing.clone(), changing.clone()));
    let (before_it_is_read, after) = turns("SK SK HK R R R", 1);
    assert_eq!(before_it_is_read, writing);
    assert_ne!(after, changing);
}

#[test]
fn onlookers_cannot_act() {
    for role in [Role::Gm, Role::Watcher] {
        assert!(matches!(uneven(Book::NOVICE).act(role, &Action::Concede), Err(Refusal::NotAllowed)));
    }
}

#[test]
fn a_concession_in_mid_unit_waits_for_the_unit_to_end() {
    let mut live = uneven(Book::NOVICE);
    live.play(Incumbent, Move::Instruct(ASK_ALL)).unwrap();
    seal(&mut live, "SK FK FK FK R R", "MB R R R R R");
    assert_eq!(live.prompt(Incumbent), Some(Prompt::Decide(Question::Grab { chance: 16 })));
    live.play(Challenger, Move::Concede).unwrap();
    assert!(!live.is_over());
    live.play(Incumbent, Move::Answer(false)).unwrap();
    assert_eq!(live.state().outcome, Some(Outcome { winner: Some(Incumbent), by: By::Concession }));
    assert!(live.file().contains("\"SK concede\""));
}

#[test]
fn a_draft_offers_only_what_can_become_a_legal_set() {
    let mut live = uneven(Book::TOURNAMENT);
    seal(&mut live, "R R R R FK FK", "R R R R MB MB");
    let draft = live.draft(Challenger, "FK HB JB HB HB");
    let offers = |unit: usize, text| draft.choices[unit - 1].contains(&order(text));
    assert!(!offers(2, "FK+HB") && offers(2, "SK+HB"), "a fourth kick");
    assert!(!offers(4, "JB") && offers(3, "JB"), "a second jump back");
    assert!(offers(4, "RP+KH") && offers(4, "KH+RP"));
    assert_eq!(draft.choices[5], [Order::REST]);
    assert_eq!(draft.problems, []);
    assert_eq!(live.draft(Challenger, "FK+XX").problems.len(), 1);
}

#[test]
fn it_warns_of_attacks_that_cannot_reach_and_of_a_killing_blow() {
    let live = uneven(Book::PRINTED);
    let warnings = live.draft(Challenger, "ST RP SW ST JF KH").warnings;
    assert_eq!(warnings.iter().map(|it| it.unit).collect::<Vec<_>>(), [1, 2]);
    assert!(warnings[0].text.contains("cannot land") && warnings[1].text.contains("if Osho stays"));
    assert_eq!(live.peril(Challenger), None);
    assert!(live.peril(Incumbent).unwrap().contains("a triple one does 108"));
}

#[test]
fn a_form_is_checked_like_a_file_and_says_whose_figure_is_wrong() {
    let mut form = json!({ "book": { "base": "novice", "ring": "open" }, "challenger": monk("Lin", 14, 16), "incumbent": monk("Osho", 0, 16) });
    let create = |form: &serde_json::Value| LiveBout::create(serde_json::from_value(form.clone()).unwrap(), 1);
    let refusal = create(&form).unwrap_err().to_string();
    assert!(refusal.starts_with("the incumbent: con"), "{refusal}");
    form["incumbent"]["con"] = json!("12");
    assert_eq!(create(&form).unwrap().next.bout().book, Book { ring: Ring::Open, ..Book::NOVICE });
}

#[test]
fn a_file_resumes_where_the_referee_leaves_it() {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/promotion.toml");
    let file = bout::read(&Source::open(&path).unwrap(), None).unwrap().value;
    let (live, scenes) = LiveBout::resume(&file, 99).unwrap();
    let played = referee::bout::play(&file, file.roll_source.rolls.as_deref(), file.roll_source.seed.unwrap_or(0));
    assert_eq!(live.state(), played.state);
    assert_eq!(scenes.iter().map(|scene| scene.events.len()).sum::<usize>(), played.events.len());
}

#[test]
fn the_ready_made_monks_and_the_books_are_all_offered() {
    assert_eq!(monks::built_in().len(), monks::BUILT_IN_TEXT.matches("[[monk]]").count());
    assert!(Book::BUILT_IN.iter().all(|&(name, book)| books::OFFERED.iter().any(|it| (it.0, it.1) == (name, book))));
}

fn any_bout() -> impl Strategy<Value = Bout> {
    let club = Book { max_turns: Some(1), ring: Ring::Open, ..Book::TOURNAMENT };
    let books = prop::sample::select(vec![Book::PRINTED, Book::TOURNAMENT, Book::NOVICE, club]);
    let monk =
        |name| (prop::sample::select(vec![1, 14, 40]), 10..70u8).prop_map(move |(con, dex)| monk(name, con, dex));
    (books, monk("Lin \"the # Crane\" \\"), monk("Ōsho"))
        .prop_map(|(book, challenger, incumbent)| Bout { book, monks: Pair { challenger, incumbent } })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Default::default() })]

    #[test]
    fn whatever_is_chosen_the_export_replays_to_the_same_state(bout in any_bout(), seed: u64) {
        let (mut live, mut roll_source) = (LiveBout::new(bout, seed), Seeded::new(!seed));
        // Single actions are drawn as often as the rest, so that blows land and monks close.
        let (mut events, mut orders) = (0, live.bout().book.orders());
        orders.extend(Book::NOVICE.orders().repeat(4));
        while !live.is_over() && live.state().sets < 11 {
            let monk = Corner::BOTH[roll_source.lot(2)];
            prop_assert!(Corner::BOTH.iter().any(|&monk| live.waits_for(monk)));
            let chosen = match (roll_source.lot(100), live.prompt(monk)) {
                (0, _) if live.state().is_alive(monk) => Move::Concede,
                (1..20, _) => Move::Instruct([ASK_ALL, ASK_ALL, Instructions::default()][roll_source.lot(3)]),
                (_, None) => continue,
                (_, Some(Prompt::Write)) => {
                    let rest = roll_source.lot(6);
                    let pick = |unit| if unit == rest { Order::REST } else { orders[roll_source.lot(orders.len())] };
                    let set = Set::of((0..6).map(pick));
                    if live.bout().check(&live.state(), monk, &set).is_err() {
                        continue;
                    }
                    Move::Seal(set)
                }
                (_, Some(Prompt::Change { choices, .. })) => Move::Change(choices.get(roll_source.lot(120)).map(|it| it.order)),
                (lot, Some(Prompt::Decide(Question::Concede { .. }))) => Move::Answer(lot > 92),
                (lot, Some(Prompt::Decide(_))) => Move::Answer(lot > 40),
            };
            events += live.play(monk, chosen).unwrap().iter().map(|scene| scene.events.len()).sum::<usize>();
            if roll_source.lot(8) == 0 {
                prop_assert_eq!(replayed(&live), live.saved_state());
                prop_assert_eq!(&live, &serde_json::from_str(&serde_json::to_string(&live).unwrap()).unwrap());
            }
        }
        if live.is_over() {
            prop_assert_eq!(replayed(&live), live.state());
            let (resumed, scenes) = LiveBout::resume(&read(&live.file()), 0).unwrap();
            prop_assert_eq!(resumed.file(), live.file());
            // A unit that was read out and then conceded is the one event that a file cannot hold.
            let kept: usize = scenes.iter().map(|scene| scene.events.len()).sum();
            prop_assert!((kept..=kept + 1).contains(&events));
        }
    }
}

/// A side kick on a middle block invites a grab, and at Dexterity 100 a grab cannot fail.
const NEVER_GRABS: &str = r#"
challenger = { name = "Lin", level = 7, str = 15, con = 14, dex = 16, int = 11, sets = ["R R R R R R"] }
incumbent = { name = "Osho", level = 7, str = 15, con = 14, dex = 100, int = 11, sets = ["R R R R R R"], grabs = false, return_blows = false }
"#;

#[test]
fn a_files_word_on_grabs_and_return_blows_holds_in_later_sets() {
    let holds = |text: &str, computer: bool| {
        let (mut live, _) = LiveBout::resume(&read(text), 1).unwrap();
        if computer {
            live.seat(Incumbent, Opponent { style: Style::Tiger, to_the_death: true });
        }
        seal(&mut live, "R R R R R SK", "R R R R R MB");
        (live.state().stance.is_holding(Incumbent), live)
    };
    assert!(holds(&NEVER_GRABS.replace("grabs = false", "grabs = true"), false).0);
    assert!(!holds(NEVER_GRABS, true).0);
    let (held, live) = holds(NEVER_GRABS, false);
    assert!(!held);
    assert_eq!(live.instructions(Incumbent).return_blows, Habit::Never);
    assert_eq!(live.instructions(Challenger), Instructions::default());
    assert!(!holds(&live.export(Role::Incumbent).unwrap(), false).0, "his own export remembers");
    assert!(!live.export(Role::Challenger).unwrap().contains("= false"), "and the other is not told");
}

#[test]
fn an_export_does_not_forbid_a_grab_that_was_once_made() {
    let (mut live, _) =
        LiveBout::resume(&read(&NEVER_GRABS.replace("grabs = false", "grabs = true").replace("100", "99")), 1).unwrap();
    seal(&mut live, "R R R R R SK", "R R R R R MB");
    live.play(Incumbent, Move::Instruct(Instructions { grabs: Habit::Never, ..live.instructions(Incumbent) })).unwrap();
    let file = read(&live.export(Role::Incumbent).unwrap());
    assert!(file.tries.incumbent.grabs && !file.tries.incumbent.return_blows);
    assert_eq!(referee::bout::play(&file, file.roll_source.rolls.as_deref(), 0).state, live.state());
}

#[test]
fn monks_of_one_name_are_told_apart_by_their_corners() {
    let (mut live, _) = LiveBout::resume(&read(&NEVER_GRABS.replace("Osho", "LIN")), 1).unwrap();
    let scenes = live.play(Challenger, Move::Concede).unwrap();
    assert_eq!(scenes.last().unwrap().lines[0].text().trim(), "Lin the challenger concedes.");
    let view = json!(live.view(Role::Watcher));
    assert_eq!(
        [&view["monks"]["incumbent"]["name"], &view["monks"]["incumbent"]["called"]],
        ["LIN", "LIN the incumbent"]
    );
}

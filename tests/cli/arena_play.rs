//! `affray arena play`, typed at through a pipe.

use std::fs;

use crate::cli::arena_advise::bout;
use crate::cli::program::{Folder, Run, assert_says, command};

const RESTS: &str = "R R R R R R\n";

fn play(folder: &Folder, args: &str, typed: impl AsRef<[u8]>) -> Run {
    let keys = Folder::with("typed", typed);
    let args: Vec<_> = ["arena", "play"].into_iter().chain(args.split_whitespace()).collect();
    Run::of(command(&args).current_dir(folder.path()).stdin(fs::File::open(keys.path().join("typed")).unwrap()))
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

/// Both monks have 1,570 DPT, which is more than any one set can take.
fn sturdy() -> Folder {
    Folder::with("b.toml", bout(14, "", "").replace("con = 14", "con = 100"))
}

#[test]
fn with_no_arguments_it_offers_choices_and_spares_a_file_of_the_same_name() {
    let folder = Folder::with("lin-v-osho.toml", "precious");
    let run = play(&folder, "", "\n9\nrandom\n\n\nhelp\ntable\nconcede\n");
    let words =
        ["Start here", "is not on the list", "Lin challenges Osho", "novice", "Commands", "Osho wins", "no recovery"];
    assert_says(run.text(), &words);
    assert_eq!(read(&folder, "lin-v-osho.toml"), "precious");
    let saved = folder.affray(&["arena", "bout", "lin-v-osho-2.toml", "--json"]).json();
    assert_eq!((&saved["outcome"]["winner"], &saved["outcome"]["by"]), (&"incumbent".into(), &"concession".into()));
    play(&folder, "--save lin-v-osho.toml", "").refuses(&["already there"]);
    play(&folder, "lin-v-osho-2.toml", "").refuses(&["the bout is over"]);
}

#[test]
fn a_slip_is_explained_and_asked_again() {
    let typed =
        [b"FK ZZ\n\xff\x1b[2J\nFK+HB R R R R R\nFK FK\n".as_slice(), &[b'R'; 9000], b"\nrp r r r r r\r\n"].concat();
    let folder = sturdy();
    let run = play(&folder, "b.toml --opponent random --save s.toml", typed);
    assert_says(
        run.text(),
        &["unit 2", "one action a unit", "this has 2", "RP will not reach", "Unfinished after 1 set"],
    );
    assert!(!run.out.contains('\u{1b}'));
    assert_says(&read(&folder, "s.toml"), &["\"RP R R R R R\""]);
}

#[test]
fn a_saved_bout_remembers_its_opponent_and_a_file_written_by_hand_is_left_alone() {
    let folder = sturdy();
    let by_hand = read(&folder, "b.toml");
    play(&folder, "b.toml --opponent tortoise --as incumbent --to-the-death", RESTS).text();
    assert_eq!(read(&folder, "b.toml"), by_hand);
    let run = play(&folder, "b-2.toml --ask never --json", RESTS);
    assert_says(&run.err, &["You are Osho", "plays Lin as tortoise, to the death"]);
    let (played, saved) = (run.json(), folder.affray(&["arena", "bout", "b-2.toml", "--json"]).json());
    assert_eq!((&played["file"], &saved["outcome"]["sets"]), (&"b-2.toml".into(), &2.into()));
    assert_eq!(played["events"], saved["events"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_friends_orders_stay_hidden_until_they_are_read_and_he_may_concede_before_a_fatal_blow() {
    // Osho has 85 DPT, which three kicks at a resting monk are sure to take.
    let folder = Folder::with("b.toml", bout(1, "", ""));
    let run = play(&folder, "b.toml --opponent friend", format!("FK SK FK XBH XBH XBH\n{RESTS}\nyes\n"));
    assert_says(run.text(), &["(hidden)", "which would kill you", "answer yes or no", "Osho has conceded"]);
    assert!(!run.out.split_once("Lin's set 1").unwrap().1.contains("XBH"), "{}", run.out);
    assert!(!read(&folder, "b-2.toml").contains("XBH"));
}

#[test]
fn input_that_ends_at_a_question_keeps_the_whole_sets() {
    let folder = Folder::with("b.toml", bout(1, "", ""));
    let run = play(&folder, "b.toml --opponent friend", format!("{RESTS}{RESTS}FK SK FK R R R\n{RESTS}"));
    assert_says(run.text(), &["Set 2 was cut short", "none of its blows", "affray arena play b-2.toml"]);
    assert_says(play(&folder, "b-2.toml", "").text(), &["Lin's set 2 (hidden)"]);
}

#[test]
fn a_change_is_offered_until_he_says_never() {
    let folder = sturdy();
    let typed = format!("FK SK FK SK R R\n{RESTS}FK+FK\nMB\nnever\n");
    let run = play(&folder, "b.toml --opponent friend --book tournament --save s.toml", typed);
    assert_eq!(run.text().matches("Try a change?").count(), 2, "{}", run.out);
    assert_says(&read(&folder, "s.toml"), &["\"R>MB R R R R R\""]);
}

#[test]
fn the_master_advises_and_punishes_a_monk_who_only_rests() {
    let folder = Folder::with("b.toml", bout(14, "", ""));
    let run = play(&folder, "b.toml --opponent master --effort 1 --ask never", format!("advice\n{}", RESTS.repeat(30)));
    assert_says(run.text(), &["Likeliest orders", "Osho wins", "Lin is dead"]);
}

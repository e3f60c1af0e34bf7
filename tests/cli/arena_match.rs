//! `affray arena match`

use crate::cli::arena_advise::bout;
use crate::cli::program::{assert_says, on_file};

const MATCH: &str = "arena match --challenger tiger --incumbent random --bouts 60 --seed 3";

#[test]
fn the_endings_sum_to_one_and_a_seed_replays_on_any_threads() {
    let run = |threads| on_file(&format!("{MATCH} --json --threads {threads}"), bout(14, "", "")).json();
    let answer = run(1);
    let endings =
        [&answer["wins"]["challenger"], &answer["wins"]["incumbent"], &answer["all_fell"], &answer["stopped"]];
    assert!((endings.map(|it| it.as_f64().unwrap()).iter().sum::<f64>() - 1.0).abs() < 1e-9);
    let interval = &answer["intervals"]["wins"]["challenger"];
    assert!(interval[0].as_f64() < endings[0].as_f64() && endings[0].as_f64() <= interval[1].as_f64());
    assert_eq!(answer, run(3));
}

#[test]
fn to_the_death_every_loser_dies() {
    let answer = on_file(&format!("{MATCH} --json --to-the-death"), bout(14, "", "")).json();
    let share = |value: &serde_json::Value| value.as_f64().unwrap();
    let fallen = share(&answer["wins"]["challenger"]) + share(&answer["all_fell"]);
    assert!(fallen > 0.0 && (share(&answer["deaths"]["incumbent"]) - fallen).abs() < 1e-9, "{answer}");
}

#[test]
fn it_says_where_the_bouts_start() {
    let begun = bout(14, "\"R R R R R R\"", "\"R R R R R R\"");
    assert_says(on_file(MATCH, &begun).text(), &["60 bouts", "after 1 written set", "95% interval"]);
    let over = bout(14, "\"concede\"", "\"R R R R R R\"");
    on_file(MATCH, &over).refuses(&["the bout is over", "--from-start"]);
    assert_says(on_file(&format!("{MATCH} --from-start"), &over).text(), &["from the start"]);
}

#[test]
fn a_clean_sweep_is_not_shown_as_a_certainty() {
    let hopeless = bout(1, "", "").replacen("str = 15\ncon = 14", "str = 100\ncon = 100", 1);
    let run = on_file("arena match --challenger master --incumbent random --bouts 3 --effort 1 --seed 1", hopeless);
    let wins = run.text().lines().find(|line| line.contains("Lin wins")).unwrap();
    // Wilson's lower bound for 3 of 3 is 3 ÷ (3 + 1.96²).
    assert_says(wins, &[">43.8%"]);
    assert!(![" 0%", " 0.0", "100"].iter().any(|figure| run.out.contains(figure)), "{}", run.out);
}

#[test]
fn two_computer_monks_who_cannot_hurt_each_other_stop_under_a_book_with_no_limit() {
    let cells = ["SK v R: x", "FK v R: x", "SK v SK: x", "SK v FK: x", "FK v SK: x"];
    let book = format!("book = {{ base = 'novice', max_turns = 'none', cells = {cells:?} }}");
    let args = "arena match --json --bouts 1 --challenger tortoise --incumbent tortoise";
    assert_eq!(on_file(args, crate::cli::bout::bout(&book, &[], &[])).json()["stopped"], 1.0);
}

//! `affray arena review` and `affray arena habits`

use serde_json::{Value, json};

use crate::cli::arena_advise::bout;
use crate::cli::program::{Folder, assert_says, on_file};

/// Nobody grabs, so these bouts need no dice.
fn file(con: u8, lins: &[&str], oshos: &[&str]) -> String {
    let list = |sets: &[&str]| sets.iter().map(|set| format!("\"{set}\", ")).collect::<String>();
    bout(con, &list(lins), &list(oshos)).replace("level = 7", "level = 7\ngrabs = false")
}

fn review(file: &str) -> Value {
    on_file("arena review --effort 2 --json", file).json()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn a_sets_cost_does_not_depend_on_what_it_met_and_the_better_set_costs_less() {
    let idle = "LB LB LB LB LB LB";
    let [spared, punished] = ["R R R R R R", "HK R R R R R"].map(|theirs| review(&file(14, &[idle], &[theirs])));
    let (spared, punished) = (&spared["sets"][0]["challenger"], &punished["sets"][0]["challenger"]);
    assert_eq!((&spared["orders"], &spared["cost"]), (&json!(idle), &punished["cost"]));
    assert!(number(&spared["cost"]) > 0.2, "{spared}");
    assert!(number(&spared["chance_after"]) > number(&punished["chance_after"]) + 0.2);

    let mended = review(&file(14, &[spared["better"].as_str().unwrap()], &["R R R R R R"]));
    assert!(number(&mended["sets"][0]["challenger"]["cost"]) < 0.05, "{mended}");
}

#[test]
fn skill_luck_and_a_concession_add_up_to_the_result() {
    let text = file(14, &["LB LB R R R R", "R concede"], &["FK R R R R R", "R R R R R R"]);
    let review = review(&text);
    for (monk, result) in [("challenger", 0.0), ("incumbent", 1.0)] {
        let sum: f64 =
            ["chance_before", "skill", "luck", "concession"].iter().map(|it| number(&review[monk][it])).sum();
        assert!((sum - result).abs() < 1e-9, "{review}");
    }
    // One normal blow behind, he had much to play for.
    assert!(number(&review["challenger"]["concession"]) < -0.15, "{review}");
    let words = ["Osho wins", "cost him most", "Better: ", "Against Osho's best mixture", "In unit ", "He conceded"];
    assert_says(on_file("arena review --effort 2", text).text(), &words);
}

#[test]
fn orders_that_were_never_read_are_not_judged() {
    // A head kick on a low block is triple, and Osho has 85 DPT.
    let review = review(&file(1, &["HK R R R R R"], &["LB/concede R R R R R"]));
    let set = &review["sets"][0];
    assert_eq!((&set["challenger"]["orders"], &set["incumbent"]["orders"]), (&json!("HK"), &json!("LB")));
    assert_eq!(number(&set["incumbent"]["concession"]), 0.0, "the blow would have killed him");
    on_file("arena review", file(14, &[], &[])).refuses(&["no set to review"]);
}

#[test]
fn habits_are_read_over_a_players_files() {
    let theirs = ["R R R R R R"; 2];
    let folder = Folder::with("a.toml", file(60, &["MB LB D KB R HB", "MB D HB LB R concede"], &theirs))
        .and("b.toml", file(60, &["MB KB LB HB R D", "MB HB KB D R LB"], &theirs));
    let record = folder.affray(&["arena", "habits", "lin", "a.toml", "b.toml", "a.toml", "--json"]).json();
    assert_eq!(json!([record["name"], record["won"], record["lost"], record["unfinished"]]), json!(["Lin", 0, 1, 1]));
    // Of the kicks, only a head kick gets past a middle block.
    let habits = record["habits"].as_array().unwrap().iter().map(|it| it["text"].as_str().unwrap());
    assert_eq!(
        Vec::from_iter(habits),
        [
            "He opens with a middle block in 4 of 4 sets. A head kick punishes that.",
            "Unit 5 is a rest in 4 of 4 sets. A front kick punishes that."
        ]
    );
    folder.affray(&["arena", "habits", "Bao", "a.toml"]).refuses(&["a.toml", "neither monk"]);
    folder
        .affray(&["arena", "play", "b.toml", "--opponent", "tiger", "--study", "a.toml"])
        .refuses(&["only the mirror"]);
}

#[test]
fn a_blow_is_explained_in_words() {
    let text = file(14, &["FK FK JF R R R"], &["FK FK+HB+MB R RP R R"]).replace("novice", "tournament");
    let words = [
        "A front kick does nothing against a front kick.",
        "it does double damage against a high block",
        "less 1 step for the blocks that stop it: normal damage",
        "With a bare front kick he would have been safe",
        "A reverse punch does nothing against a rest. RP v R: x",
    ];
    assert_says(&Vec::from_iter(on_file("arena bout", text).text().split_whitespace()).join(" "), &words);
}

#[test]
fn a_habit_is_punished_at_the_range_where_it_came() {
    let folder = Folder::with("a.toml", file(60, &["JF HB HB HB HB R"; 4], &["R R R R R R"; 4]));
    let record = folder.affray(&["arena", "habits", "Lin", "a.toml", "--json"]).json();
    let [repeats, blocks] = [0, 1].map(|place| &record["habits"][place]);
    assert_eq!(json!([repeats["times"], repeats["of"], blocks["times"], blocks["of"]]), json!([3, 4, 16, 24]));
    // At arm's length no kick reaches.
    assert!(["RP", "KH", "BF"].iter().any(|strike| blocks["answer"] == *strike), "{blocks}");
}

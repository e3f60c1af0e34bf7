//! `affray arena bout`

use serde_json::json;

use crate::cli::program::{Folder, assert_says, events, on_file};

/// Lin has DPT 280 and DPG 36; Osho, 290 and 37. Their sets are on lines 9 and 17.
pub fn bout(top: &str, lin: &[&str], osho: &[&str]) -> String {
    format!(
        "{top}\n[challenger]\nname = \"Lin\"\nstr = 15\ncon = 14\ndex = 16\nint = 11\nlevel = 7\nsets = {lin:?}\n\
         [incumbent]\nname = \"Osho\"\nstr = 14\ncon = 15\ndex = 16\nint = 14\nlevel = 8\nsets = {osho:?}\n"
    )
}

/// Osho blocks a head kick, and may grab on 16 or less.
fn one_grab(top: &str) -> String {
    bout(top, &["HK R R R R R"], &["HB R R R R R"])
}

#[test]
fn a_death_and_the_survivors_bill() {
    // SK v HK is 2 and HK v SK is 3, so Osho loses 108 a unit, and Lin 74 until Osho dies.
    let answer = on_file("arena bout --json", bout("rolls = [74]", &["HK HK HK R R R"], &["SK SK SK R R R"])).json();
    assert_eq!([&answer["outcome"]["winner"], &answer["outcome"]["by"]], ["challenger", "death"]);
    let (lin, osho) = (&answer["challenger"], &answer["incumbent"]);
    assert_eq!([&lin["dpt"], &lin["dpg"], &lin["dpt_left"], &osho["dpt_left"]], [280, 36, 132, -34]);
    assert_eq!(lin["recovery"], json!({ "days": 74, "wish": 0, "cure_serious": 2, "cure_light": 5 }));
    assert_eq!(osho["recovery"], json!(null));
}

#[test]
fn a_concession_in_place_of_a_unit_or_of_a_blow() {
    for (osho, left) in [("R concede", 290 - 36), ("R/concede R R R R R", 290)] {
        let answer = on_file("arena bout --json", bout("", &["FK R R R R R"], &[osho])).json();
        assert_eq!([&answer["outcome"]["winner"], &answer["outcome"]["by"]], ["challenger", "concession"]);
        assert_eq!(answer["incumbent"]["dpt_left"], left);
    }
}

#[test]
fn an_order_change_needs_his_dexterity() {
    let file = bout("", &["FK R R R R R"], &["R>MB R R R R R"]);
    assert_eq!(on_file("arena bout --json --rolls 16", &file).json()["incumbent"]["dpt_left"], 290);
    assert_eq!(on_file("arena bout --json --rolls 17", &file).json()["incumbent"]["dpt_left"], 290 - 36);
}

#[test]
fn play_ends_with_the_shorter_list_and_says_where_things_stand() {
    let file = bout("", &["FK R R R R JF", "R R R R R R"], &["R R R R R R"]);
    let run = on_file("arena bout", &file);
    assert_says(&run.warns(&["1 set of Lin's"]).out, &["FK v R: n", "254 of 290 DPT", "Set 2 starts at arm's length"]);
    let answer = on_file("arena bout --json", bout("", &[], &[])).json();
    assert_eq!((&answer["outcome"]["winner"], &answer["outcome"]["by"]), (&json!(null), &json!("unfinished")));
}

#[test]
fn the_line_that_an_unfinished_bout_asks_for_keeps_its_dice() {
    let run = on_file("arena bout --json", one_grab(""));
    let first = run.json();
    let line = format!("rolls = [{}]", first["rolls"][0]);
    run.warns(&[&line]);
    let again = on_file("arena bout --json", one_grab(&line));
    assert_eq!((&again.json()["events"], again.err.as_str()), (&first["events"], ""));
}

#[test]
fn rolls_outrank_a_seed_and_flags_outrank_the_file() {
    let roll = |args, top| events(&on_file(args, one_grab(top)).json(), "grab")[0]["roll"].as_u64().unwrap();
    let seeded = roll("arena bout --json", "seed = 7");
    let other = seeded % 100 + 1;
    let both = format!("seed = 7\nrolls = [{other}]");
    assert_eq!(roll("arena bout --json", &both), other);
    assert_eq!(roll("arena bout --json --seed 7", &both), seeded);
    assert_eq!(roll("arena bout --json --rolls 00", &both), 100);
    assert_eq!(roll("arena bout --json", "rolls = [00]"), 100);
    on_file("arena bout", one_grab("rolls = []")).refuses(&["Osho's grab in set 1, unit 1"]);
}

#[test]
fn a_clubs_book_is_found_from_the_bouts_folder_and_the_flag_outranks_it() {
    let file = bout("book = 'club.toml'", &["FK R R R R R"], &["HB+MB R R R R R"]);
    let folder = Folder::with("a/bout.toml", file).and("a/club.toml", "base = 'printed'\nguard = 'stepped'");
    let left = |flags: &[&str]| {
        folder.affray(&[&["arena", "bout", "a/bout.toml", "--json"], flags].concat()).json()["incumbent"]["dpt_left"]
            .clone()
    };
    assert_eq!([left(&[]), left(&["--book", "printed"])], [290 - 36, 290]);
}

#[test]
fn the_wrong_range_is_legal_with_a_warning() {
    on_file("arena bout", bout("", &["RP R R R R R"], &["R R R R R R"])).warns(&["wrong range"]);
}

#[test]
fn a_run_of_kicks_that_hangs_on_the_last_sets_change_is_judged_in_play() {
    let file = bout("", &["R R R FK FK FK>MB", "FK R R R R R"], &["R R R MB MB MB", "MB R R R R R"]);
    assert_eq!(on_file("arena bout --json --rolls 1", &file).json()["outcome"]["sets"], 2);
    on_file("arena bout --rolls 99", &file).refuses(&["file.toml:9:", "fourth FK"]);
}

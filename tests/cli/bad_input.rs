//! Bad files get exit 2, with the file, line, cause and mend.

use crate::cli::bout::bout;
use crate::cli::fight::DUEL;
use crate::cli::program::{Folder, affray, on_file};

#[test]
fn faults_in_an_encounter() {
    for (good, bad, words) in [
        ("level = 6", "levle = 6", &["file.toml:5:", "`levle` is not a key", "did you mean `level`?"][..]),
        ("damage = \"1d8+1\"", "weapon = \"long sord\"", &["file.toml:8:", "did you mean `long sword`?"]),
        ("damage = \"1d8+1\"", "", &["file.toml:1:", "nothing to attack with", "give a `damage`"]),
        ("hp = 34", "", &["file.toml:1:", "has no `hp`", "hp = 20"]),
        ("hp = 34", "hp = 34\nstr = 17", &["file.toml:7:", "ability score", "str +10"]),
        ("\"1d6\"", "1d6", &["file.toml:16:", "put it in quotes"]),
        ("\"Orc\"", "“Orc”", &["file.toml:11:", "straight quotes"]),
        ("\"Orc\"", "\"brand\"", &["file.toml:11:", "two combatants are called", "rename one"]),
        ("\"orcs\"", "\"Party\"", &["file.toml:12:", "needs two sides"]),
        ("hp = 5", "target = \"Bran\"", &["file.toml:14:", "did you mean `Brand`?"]),
    ] {
        let run = on_file("fight --json", DUEL.replace(good, bad));
        assert_eq!((run.refuses(words).out.as_str(), run.err.matches("error: ").count()), ("", 1), "{}", run.err);
    }
}

#[test]
fn faults_in_a_set() {
    let rests = "R R R R R R";
    for (top, sets, words) in [
        ("", [rests, "HB HB HB HB HB HB"], ["set 2", "no rest", "plain R"]),
        ("", ["FK FK FK FK R R", rests], ["unit 4", "fourth FK", "break the run"]),
        ("", ["R R R R SK SK", "SK SK R R R R"], ["set 2", "fourth SK", "the set before"]),
        ("", ["RP+HB+MB R R R R R", rests], ["unit 1", "`RP+HB+MB`", "a monk has two"]),
        ("", ["R R ZZ R R R", rests], ["unit 3", "`ZZ` is not an action", "the actions are"]),
        ("", ["R R R", rests], ["set 1", "this has 3", "part units with spaces"]),
        ("book = 'tournament'", ["JB JB R R R R", rests], ["unit 2", "allows 1 a set", "duck or block"]),
    ] {
        // Osho has written nothing, so these are found without being played.
        on_file("arena bout", bout(top, &sets, &[])).refuses(&["file.toml:9:"]).refuses(&words);
    }
}

#[test]
fn all_of_a_files_faults_come_at_once_and_in_order() {
    let file = DUEL.replace("fighter", "figter").replace("ac = 4", "ac = 'low'").replace("1d6", "1d");
    let run = on_file("fight", file);
    let lines: Vec<_> = run.err.split("file.toml:").skip(1).map(|rest| rest.split(':').next().unwrap()).collect();
    assert_eq!((run.code, lines), (Some(2), vec!["4", "7", "16"]));

    let file = bout("book = 'tournamnet'", &["FK FK FK FK R R"], &["R R R"]).replace("con = 15", "");
    on_file("arena bout", file).refuses(&["did you mean `tournament`?", "fourth FK", "has no `con`", "this has 3"]);
}

#[test]
fn a_fault_in_a_book_is_placed_in_the_book() {
    let folder = Folder::with("bout.toml", bout("book = 'club.toml'", &[], &[]))
        .and("club.toml", "base = 'novice'\nring = 'tite'");
    folder.affray(&["arena", "bout", "bout.toml"]).refuses(&["club.toml:2:", "tight"]);
}

#[test]
fn the_wrong_file_altogether() {
    affray(&["fight", "missing.toml"]).refuses(&["cannot read missing.toml"]);
    affray(&["fight", "data/new-bout.toml"]).refuses(&["use `affray arena bout`"]);
    affray(&["arena", "bout", "data/new-fight.toml"]).refuses(&["use `affray fight`"]);
    on_file("fight", "").refuses(&["no combatants", "affray new fight"]);
    on_file("fight", b"PK\x03\x04\0\0\xff").refuses(&["not a text file"]);
    on_file("fight", format!("```toml\n{DUEL}```\n")).refuses(&["file.toml:1:", "code fence"]);
}

#[test]
fn a_third_side_that_looks_misspelt_gets_a_warning() {
    let with = |side: &str, others: &str| {
        let third = format!("[[combatant]]\nname = 'Dog'\nside = '{side}'\nhd = 1\nac = 7\ndamage = 'd4'");
        on_file("fight --seed 1", DUEL.replace("party", others) + &third)
    };
    with("prty", "party").warns(&["file.toml:19:", "`party` and `prty` are two sides"]);
    with("orc", "party").warns(&["`orcs` and `orc`"]);
    with("team B", "team A").text();
    with("wolves", "party").text();
}

#[test]
fn a_bonus_that_could_be_an_ability_score_gets_a_warning() {
    on_file("fight --seed 1", DUEL.replace("hp = 34", "hp = 34\nstr = 15")).warns(&["read as +15%"]);
    on_file("fight --seed 1", DUEL.replace("hp = 34", "hp = 34\nstr = +15")).text();
}

//! `affray ladder`

use serde_json::{Value, json};

use crate::cli::program::{Folder, Run, assert_says, command};

/// FK on a high block is a double blow: 72 of Osho's 300 DPT, and so 36 days. Then he gives up.
const BOUT: &str = r#"
[challenger]
name = "Lin"
str = 15
con = 14
dex = 16
int = 11
level = 8
sets = ["FK R R R R R"]

[incumbent]
name = "Osho"
str = 14
con = 15
dex = 15
int = 14
level = 9
sets = ["HB concede"]
"#;

struct Club(Folder);

impl Club {
    fn new() -> Self {
        let club = Self(Folder::with("bout.toml", BOUT));
        club.run("add Lin --level 8 --str 15 --con 14 --dex 16 --int 11").text();
        club.run("add Osho --level 9 --str 14 --con 15 --dex 15 --int 14").text();
        club
    }

    fn run(&self, args: &str) -> Run {
        self.0.affray(&["ladder"].into_iter().chain(args.split(' ')).chain(["--data", "club"]).collect::<Vec<_>>())
    }

    fn on_file(&self, args: &str, contents: &str) -> Run {
        std::fs::write(self.0.path().join("file.toml"), contents).unwrap();
        self.run(&format!("{args} file.toml"))
    }

    fn standings(&self, day: u32) -> Value {
        let shown = self.run(&format!("show --json --day {day}")).json();
        let monks = shown["monks"].as_array().unwrap().iter();
        monks.map(|it| json!([it["name"], it["level"], it["title"], it["recovered_on"]])).collect()
    }
}

#[test]
fn a_recorded_bout_moves_the_seats_and_starts_recovery() {
    let club = Club::new();
    let before = club.standings(120);
    club.run("add Wen --level 10 --str 15 --con 14 --dex 16 --int 11").text();
    assert_eq!(club.run("record bout.toml --day 100 --json").json()["presiding"], "Wen");
    club.run("undo 3").text();
    let after = json!([["Lin", 9, "Master of the North Wind", 100], ["Osho", 8, "Master of Dragons", 136]]);
    assert_eq!(club.standings(120), after);
    assert_says(club.run("show --day 120").text(), &["Osho may not challenge Lin: Osho is recovering until day 136"]);
    assert_says(club.run("holders").text(), &["Osho, days 0 to 100", "Lin, since day 100"]);
    assert_says(club.run("replay 3").text(), &["72", "Lin wins"]);
    assert_says(club.run("cure osho serious --day 101").text(), &["Osho may fight again on day 111"]);
    club.run("undo").text();
    club.run("undo").text();
    assert_eq!(club.standings(120), before);
}

#[test]
fn a_refused_bout_changes_nothing() {
    let club = Club::new();
    club.run("scroll Lin --day 50").text();
    let before = club.run("export").out;
    for (from, to, words) in [
        ("Osho", "Oshu", &["no monk called Oshu", "did you mean `Osho`"][..]),
        ("dex = 16", "dex = 17", &["Lin's figures disagree", "dex is 17 in the bout and 16 on the ladder"]),
        ("FK R R", "FK>HK R R", &["needs dice, and carries none"]),
        ("HB concede", "R R R R R R", &["unfinished after 1 set"]),
    ] {
        club.on_file("record --day 100", &BOUT.replace(from, to)).refuses(words);
    }
    club.run("record bout.toml --day 49").refuses(&["day 49 is before", "day 50"]);
    club.run("add Wen --level 9 --str 15 --con 14 --dex 16 --int 11").refuses(&["level 9 is full", "Osho"]);
    club.run("add Wen --level 3 --str 0 --con 14 --dex 16 --int 11").refuses(&["str", "from 1 to 100"]);
    club.run("add Lin\u{200b} --level 3 --str 9 --con 9 --dex 9 --int 9").refuses(&["already has a monk called Lin"]);
    club.on_file("import", &before).refuses(&["not empty", "--replace"]);
    club.on_file("seats", "seat = [{level = 8, title = 'A'}, {level = 10, title = 'B'}]").refuses(&["level 9 has no"]);
    assert_eq!(club.run("export").out, before);
}

#[test]
fn an_export_imports_with_nothing_lost() {
    let club = Club::new();
    club.on_file("seats", &club.run("seats").text().replace("Dragons", "Carp")).text();
    club.on_file("record --day 100", &format!("seed = 5\n{}", BOUT.replace("FK R R", "FK R>MB R"))).text();
    for args in
        ["cure Osho light --count 2", "scroll Lin \"Reed\"'''\\é", "promote Lin --day 101", "fill", "retire Osho"]
    {
        club.run(args).text();
    }
    let (export, other) = (club.run("export").out, Club(Folder::with("empty", "")));
    other.on_file("import", &export.replace('\n', "\r\n")).text();
    for args in ["export", "show --json", "history --json", "replay 4"] {
        assert_eq!(other.run(args).text(), club.run(args).text(), "{args}");
    }
    assert!(!other.run("replay 4").text().contains("not the result"));
    other.on_file("import --replace", &export.replace("day = 101", "day = 9")).refuses(&["file.toml:", "day 9"]);
    other.on_file("import --replace", &export.replace("\"concession\"", "\"death\"")).refuses(&["contradict"]);
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let club = Club::new();
    for name in ["=1+1", "007"] {
        club.run(&format!("add {name} --level 1 --str 9 --con 9 --dex 9 --int 9")).text();
    }
    assert_says(club.run("show --csv").text(), &["9,Master of the North Wind,Osho,14,", "1,,'=1+1,9,", "1,,'007,9,"]);
}

#[test]
fn a_challenge_is_taken_up_after_an_interruption_and_recorded_once() {
    let club = Club::new();
    let challenge = |typed: &str| {
        let keys = club.0.path().join("typed");
        std::fs::write(&keys, typed).unwrap();
        let mut command = command(&["ladder", "challenge", "Lin", "Osho", "--day", "9", "--data", "club", "--json"]);
        Run::of(command.current_dir(club.0.path()).stdin(std::fs::File::open(keys).unwrap()))
    };
    assert_eq!(challenge("R R R R R R\nMB R R R R R\n").json()["entry"], Value::Null);
    assert_eq!(club.standings(9)[0][0], "Osho");
    assert_eq!(challenge("R R R R R R\nconcede\n").json()["entry"], 3);
    assert_eq!(club.standings(9)[0][0], "Lin");
    assert_says(club.run("replay 3 --file").text(), &["MB R R R R R"]);
    challenge("").refuses(&["only the level above"]);
}

#[test]
fn a_challenge_left_unfinished_in_a_terminal_holds_its_monks_in_place() {
    let club = Club::new();
    assert_says(club.run("challenge Lin Osho").text(), &["Nothing is recorded yet"]);
    assert_says(club.run("show").text(), &["Lin challenges Osho, on day 0, is not recorded"]);
    club.run("promote Osho").refuses(&["mid-challenge", "call-off"]);
    assert_says(club.run("call-off Osho").text(), &["Called off: Lin challenges Osho."]);
    club.run("promote Osho").text();
    club.run("call-off Osho").refuses(&["Osho is in no challenge"]);
}

#[test]
fn a_ladder_larger_than_any_other_file_exports_and_imports() {
    let (club, other) = (Club::new(), Club(Folder::with("empty", "")));
    // Each note looks like the start of an entry, where a careless reader would cut the file.
    let note = format!("'''{}\n[[entry]]\nday = 1'''", "reed ".repeat(380));
    let scrolls = format!("[[entry]]\ntype = 'scroll'\nmonk = 'Lin'\nnote = {note}\n").repeat(1200);
    club.on_file("import --replace", &(club.run("export").out + &scrolls)).text();
    let export = club.run("export").out;
    assert!(export.len() > 4 << 20);
    other.on_file("import", &export).text();
    assert!(other.run("export").out == export);

    let last_line = export.lines().count() + 3;
    let wrong = export + "[[entry]]\ntype = 'retired'\nmonk = 7.5.1\n";
    other.on_file("import --replace", &wrong).refuses(&[&format!("file.toml:{last_line}:")]);
}

/// Lin and Osho, who are players' monks, and three of the computer's below an empty place.
fn monastery() -> Club {
    let club = Club::new();
    for (name, level, style) in
        [("Tora", 8, "tiger"), ("Kame", 10, "tortoise"), ("Tsuru", 11, "crane"), ("Ran", 12, "random")]
    {
        club.run(&format!("add {name} --level {level} --str 15 --con 14 --dex 16 --int 11 --style {style}")).text();
    }
    club
}

#[test]
fn a_season_replays_spares_the_players_and_is_undone_whole() {
    let (club, twin) = (monastery(), monastery());
    let before = club.run("export").out;
    let season = club.run("season --days 400 --book novice --seed 7 --json").json();
    assert_eq!(twin.run("season --days 400 --book novice --seed 7 --json").json(), season);
    let entries = season["entries"].as_array().unwrap();
    assert_eq!(entries.last().unwrap()["day"], 400);
    let bouts: Vec<_> = entries.iter().filter(|it| it["is_bout"] == true).collect();
    assert!(!bouts.is_empty(), "{season}");
    for bout in bouts {
        assert!(!club.run(&format!("replay {}", bout["entry"])).text().contains("not the result"));
    }
    assert!(entries.iter().all(|it| !["Lin", "Osho"].iter().any(|name| it["monks"].to_string().contains(name))));

    // An export keeps the season together.
    twin.on_file("import --replace", &club.run("export").out).text();
    assert_eq!(twin.run("undo --json").json()["entries"], season["entries"]);
    assert_eq!(twin.run("export").out, before);
    club.run("season --days 0").refuses(&["from 1 to 3650"]);
    Club::new().run("season --days 9").refuses(&["the computer plays no monk"]);
}

#[test]
fn a_challenge_between_two_computer_monks_plays_itself() {
    let club = monastery();
    assert_says(
        club.run("challenge Kame Tsuru --day 5 --seed 1").text(),
        &["Set 1", "Entry 7, day 5: Kame challenges"],
    );
    club.run("challenge Kame Tsuru").refuses(&[]);
}

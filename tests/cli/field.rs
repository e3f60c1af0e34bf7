//! The ground, as flags, sweeps, days and party files give it.

use serde_json::Value;

use crate::cli::program::{Folder, affray, assert_says, on_file};

const PARTY: &str = "[[combatant]]
name = 'Brand'\nside = 'party'\nclass = 'fighter'\nlevel = 4\nhp = 12\narmor = 'chain'\nweapon = 'long sword'\n";
const ORCS: &str = "[[combatant]]\nname = 'Orc'\nside = 'orcs'\ncount = 3\nhd = 1\nhp = 2\nac = 6\ndamage = '1d6'\n";

fn fight(top: &str) -> String {
    format!("{top}\n{PARTY}{ORCS}")
}

/// A stage with no ground of its own, one with a file's, and one whose own outranks its file's.
fn day(top: &str, last: &str) -> Folder {
    let stages = format!(
        "stage = [
          {{ name = 'Yard', against = ['kobold'] }},
          {{ name = 'Hall', file = 'hall.toml' }},
          {{ name = 'Door', file = 'hall.toml', {last} }},
        ]"
    );
    Folder::with("day.toml", format!("{top}\nparty = 'party.toml'\n{stages}"))
        .and("party.toml", format!("field = 77\ndistance = 77\n{PARTY}"))
        .and("hall.toml", fight("field = 'corridor'"))
}

fn grounds(folder: &Folder, flags: &[(&str, &str)]) -> Vec<(affray_fight::Field, Option<u16>)> {
    let mut asked = affray_fight_text::input::ground::Asked::default();
    flags.iter().for_each(|(key, text)| asked.read(key, text).unwrap());
    let source = affray_gate::Source::open(&folder.path().join("day.toml")).unwrap();
    let adventure = affray_fight_text::input::adventure::Adventure::of_file_on(&source, &asked).unwrap().value;
    let grounds = adventure.day().stages.iter().map(|stage| &stage.encounter.ground);
    grounds.map(|ground| (ground.field, ground.fixed_distance())).collect()
}

#[test]
fn the_flags_do_what_the_keys_do_and_outrank_them() {
    for command in [
        "fight",
        "odds",
        "matters --trials 20",
        "sweep --vary Orc.count=1..2",
        "balance --vary Orc.count --range 1..2",
        "rate --trials 10 --monster ogre",
    ] {
        let by_keys = on_file(&format!("{command} --seed 1"), fight("field = 'doorway'\ndistance = 100"));
        let flags = format!("{command} --seed 1 --field 5 --distance 100ft");
        assert_eq!(on_file(&flags, fight("Field = 'room'\ndistance = 10")).text(), by_keys.text(), "{command}");
        assert_says(&by_keys.out, &["doorway", "100 feet"]);
    }
}

#[test]
fn bad_flags_are_refused() {
    on_file("odds --field 0", fight("")).refuses(&["--field", "from 1 to 10000"]);
    on_file("fight --field dorway", fight("")).refuses(&["did you mean `doorway`?"]);
    on_file("fight --distance -10", fight("")).refuses(&["--distance", "less than 0"]);
    on_file("fight --distance 60", fight("field = 'brawl'")).warns(&["`distance` does nothing in a brawl"]);
    on_file("fight", fight("\nfield = 0")).refuses(&["file.toml:2:", "field"]);
}

#[test]
fn a_replay_is_offered_on_the_same_ground() {
    let flags = " --field doorway --distance 2d6x10";
    assert_says(
        on_file(&format!("odds --trials 50 --find party{flags}"), fight("")).text(),
        &[&format!("file.toml{flags} --seed")],
    );
    let args = Vec::from_iter("day day.toml --trials 200 --seed 1".split(' ').chain(flags.split_whitespace()));
    assert_says(day("", "distance = 0").affray(&args).text(), &[&format!("day.toml{flags} --replay")]);
}

#[test]
fn a_stage_outranks_its_file_and_that_the_day_and_a_flag_all() {
    use affray_fight::Field::{Brawl, Open, Walled};
    let folder = day("field = 'room'\ndistance = 60", "field = 'doorway', distance = 0");
    assert_eq!(grounds(&folder, &[]), [(Walled(30), Some(60)), (Walled(10), Some(60)), (Walled(5), Some(0))]);
    assert_eq!(grounds(&folder, &[("field", "open")]), [(Open, Some(60)), (Open, Some(60)), (Open, Some(0))]);
    assert_eq!(grounds(&folder, &[("field", "brawl")]), [(Brawl, Some(0)); 3]);
    // The party file's own ground stays behind.
    assert_eq!(
        grounds(&day("", "distance = 20"), &[]),
        [(Open, Some(0)), (Walled(10), Some(0)), (Walled(10), Some(20))]
    );

    let run = day("field = 0", "distance = 0").affray(&["day", "day.toml"]);
    assert_eq!(run.refuses(&["day.toml:1:"]).err.matches("error: ").count(), 1);
}

#[test]
fn a_sweep_varies_the_ground() {
    let odds = |top| on_file("odds --json", fight(top)).json()["wins"].clone();
    let sweep = on_file("sweep --json --vary width=5,30 --vary distance=0..120:120", fight("")).json();
    assert_eq!(sweep["points"][1]["values"], serde_json::json!({ "width": 5, "distance": 120 }));
    assert_eq!(sweep["points"][1]["wins"], odds("field = 5\ndistance = 120"));
    let sweep = on_file("sweep --json --vary field=brawl,doorway", fight("distance = 30")).json();
    assert_eq!(
        [&sweep["points"][0]["wins"], &sweep["points"][1]["wins"]],
        [&odds("field = 'brawl'"), &odds("field = 5\ndistance = 30")]
    );

    on_file("sweep --vary width=0..10:5", fight("")).refuses(&["with width=0", "from 1 to"]);
    on_file("sweep --vary width=5 --vary field=open", fight("")).refuses(&["two different ones"]);
    on_file("sweep --vary distance=0,60", fight("field = 'brawl'")).refuses(&["a brawl has no distance"]);
    on_file("balance --vary distance", fight("")).refuses(&["use `affray sweep`"]);
}

#[test]
fn a_sweep_of_a_day_varies_one_stage_or_all() {
    let sample = ["day.toml", "--json", "--trials", "200", "--seed", "1"];
    let swept = |vary| day("", "field = 'room'").affray(&[&["sweep", "--vary", vary], &sample[..]].concat()).json();
    let played = |last, flags: &[&str]| day("", last).affray(&[&["day"], flags, &sample].concat()).json();
    assert_eq!(swept("Door: width=5")["points"][0]["stages"], played("field = 5", &[])["stages"]);
    assert_eq!(swept("width=5")["points"][0]["stages"], played("field = 'room'", &["--field", "5"])["stages"]);
}

#[test]
fn survivors_keep_their_ranks_and_leave_the_ground_behind() {
    let survivors = |top: &str| {
        let folder = Folder::with("fight.toml", fight(top).replace("hp = 12", "hp = 900\nrank = 'front'\ncover = 20"));
        assert_eq!(folder.affray(&["fight", "fight.toml", "--survivors", "next.toml"]).code, Some(0));
        toml::from_str::<Value>(&std::fs::read_to_string(folder.path().join("next.toml")).unwrap()).unwrap()
    };
    let next = survivors("field = 'doorway'\ndistance = 30");
    assert_eq!([&next["field"], &next["distance"], &next["combatant"][0]["cover"]], [&Value::Null; 3]);
    assert_eq!(next["combatant"][0]["rank"], "front");
    assert_eq!(survivors("field = 'brawl'")["field"], "brawl");
}

#[test]
fn sides_that_can_never_meet_get_a_warning() {
    let with = |top, party: &str, orcs: &str| on_file("fight --seed 1", format!("{top}\n{PARTY}{party}\n{ORCS}{orcs}"));
    with("", "out_of_reach = true", "").warns(&["can never meet"]);
    with("distance = '2d6x10'", "tactic = 'stand'", "move = 0").warns(&["can never meet"]);
    with("distance = 200", "missile = 'sling'\ntactic = 'shoot'\nout_of_reach = true", "move = 0")
        .warns(&["can never meet"]);
    with("", "out_of_reach = true", "fly = 60").text();
    with("", "missile = 'sling'\ntactic = 'shoot'\nout_of_reach = true", "").text();
    with("distance = 5000", "tactic = 'stand'", "").text();
}

#[test]
fn a_shot_has_its_range_and_cover() {
    let hit = |who, flags: &str| {
        affray(&[&["hit", who, "--ac", "6", "--json"], &Vec::from_iter(flags.split(' '))[..]].concat())
    };
    for (flags, off) in [
        ("--range 60", 0),
        ("--range 61", 5),
        ("--range 360'", 10),
        ("--cover 20", 20),
        ("--range 120 --cover 20%", 25),
    ] {
        let run = hit("scout 4, long bow", flags);
        assert_eq!((&run.json()["chance"], run.err.as_str()), (&Value::from(16 + 30 - off), ""), "{flags}");
    }
    hit("scout 4, sling", "--range 181").refuses(&["out of range", "180"]);
    hit("scout 4", "--range 30").warns(&["a short bow's"]);
    hit("scout 4, sling", "--cover -20").refuses(&["from 0 to 100"]);
}

//! `affray day`, party files and survivors. Most blows here are powers that cannot miss, so each figure can be worked by hand.

use affray_fight::odds::Unwatched;
use affray_fight::odds::day::Forecast;
use affray_fight_text::input::adventure::Adventure;
use affray_fight_text::report::day as report;
use affray_gate::Source;
use serde_json::{Value, json};

use crate::cli::program::{Folder, affray, assert_says, on_file};

/// He slays one enemy a round, after that enemy has breathed. He saves against breath on 40.
const HERO: &str = r#"
[[combatant]]
name = "Hero"
class = "fighter"
level = 4
hp = 20
ac = 5
powers = [{ name = "bolt", when = "item", slay = true }]
"#;

fn imp(name: &str, sting: &str) -> String {
    let sting = format!("{{ name = 'sting', when = 'breath', uses = 1, {sting} }}");
    format!("{{ name = '{name}', hd = 1, hp = 1, ac = 9, powers = [{sting}] }}")
}

/// A stage against one imp, whose sting does this, with more keys.
fn stage(sting: &str, keys: &str) -> String {
    format!("\n[[stage]]\ncombatant = [{}]\n{keys}\n", imp("Imp", sting))
}

fn with_power(row: &str) -> String {
    HERO.replace("slay = true }", &format!("slay = true }}, {row}"))
}

/// A bystander who never acts, but for these powers.
fn friend(hp: u32, powers: &str) -> String {
    format!(
        "[[combatant]]\nname = 'Page'\nclass = 'scout'\nlevel = 1\nhp = {hp}\nac = 9\ntactic = 'wait'\npowers = [{powers}]\n"
    )
}

fn replay(file: &str) -> Value {
    on_file("day --json --replay 1", file).json()
}

/// One figure of one of the party, as each stage leaves it.
fn leaving(file: &str, who: usize, key: &str) -> Value {
    replay(file)["stages"].as_array().unwrap().iter().map(|stage| stage["leaving"][who][key].clone()).collect()
}

#[track_caller]
pub fn assert_near(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < 0.025, "{found} is not near {expected}");
}

/// The hero dies of the second sting that he fails to save against.
fn three_saves() -> String {
    HERO.to_owned() + &stage("damage = 10, save = 'breath'", "").repeat(3)
}

#[test]
fn fights_that_are_safe_alone_add_up() {
    let day = on_file("day --json --trials 5000 --seed 1", three_saves()).json();
    // Two failures in two are 0.6², and at most one in three is 0.4³ + 3 × 0.6 × 0.4².
    for (stage, (reached, won)) in
        day["stages"].as_array().unwrap().iter().zip([(1.0, 1.0), (1.0, 0.64), (0.64, 0.352)])
    {
        assert_near(&stage["reached"], reached);
        assert_near(&stage["won"], won);
        assert_near(&stage["character_dies"], reached - won);
        assert_eq!(stage["won_fresh"], 1.0);
    }
    assert_near(&day["stages"][1]["hp_on_arrival"], 0.7);
    assert_eq!(day["completed"], day["stages"][2]["won"]);
    assert_near(&day["combatants"][0]["falls"], 0.648);
    assert_near(&day["combatants"][0]["falls_at"][2], 0.288);
    assert_eq!(day["character_dies"], day["combatants"][0]["dies"]);
    let [low, high] = [0, 1].map(|end| day["intervals"]["completed"][end].as_f64().unwrap());
    assert!((high - low - 2.0 * 1.96 * (0.352f64 * 0.648 / 5000.0).sqrt()).abs() < 0.001);
}

#[test]
fn each_seed_replays_the_day_that_it_stands_for() {
    let day = on_file("day --json --trials 200 --seed 2", three_saves()).json();
    let told = |seed: &Value| on_file(&format!("day --replay {seed}"), three_saves()).text().to_owned();
    assert_says(&told(&day["stages"][1]["seed"]), &["Stage 2", "Hero falls", "The day ends at Stage 2."]);
    assert_says(&told(&day["stages"][2]["seed"]), &["The day ends at Stage 3."]);
    assert_says(&told(&day["seeds"]["completed"]), &["The party gets through."]);
    assert_eq!(day["stages"][0]["seed"], Value::Null);
    let text = on_file("day --trials 200 --seed 2", three_saves());
    assert_says(text.text(), &["most often at Stage 2", &format!("--replay {}", day["stages"][1]["seed"])]);
}

#[test]
fn neither_threads_nor_batches_change_a_figure() {
    let starter = affray(&["new", "day"]).text().to_owned();
    let adventure = Adventure::of_file(&Source::new("a day", &starter)).unwrap().value;
    let mut forecast = Forecast::new(adventure.day(), adventure.goals(), 3);
    [1, 40, 259].into_iter().for_each(|trials| forecast.play(trials, &Unwatched));
    let whole = on_file("day --json --trials 300 --seed 3 --threads 1", &starter);
    assert_eq!(whole.text().trim(), serde_json::to_string(&report::json(&forecast)).unwrap());
}

#[test]
fn spent_uses_stay_spent_until_a_rest_but_items_stay_spent_for_good() {
    let day = |when: &str, rest: &str| {
        let hero = HERO.replace("when = \"item\"", &format!("uses = 1, when = '{when}'"));
        let file = format!("max_rounds = 3\n{hero}{}{}", stage("to_hit = -5", rest), stage("to_hit = -5", ""));
        replay(&file)["completed"] == true
    };
    assert!(!day("spell", "") && day("spell", "rest = true") && day("spell", "rest = { powers = true }"));
    assert!(!day("spell", "rest = { heal = 'all' }") && !day("item", "rest = true"));
}

#[test]
fn a_rest_heals_what_it_says() {
    let stages = ["rest = { heal = 3 }", "", "rest = true"].map(|rest| stage("damage = 6", rest)).concat();
    assert_eq!(leaving(&format!("{HERO}{stages}"), 0, "hp"), json!([17, 11, 20]));
}

#[test]
fn cures_are_used_between_stages_when_little_is_wasted() {
    let hero = with_power("{ name = 'salve', when = 'prayer', on = 'ally', uses = 2, heal = 5 }");
    let stages = |keys| [stage("damage = 4", ""), stage("damage = 4", keys), stage("damage = 6", "")].concat();
    assert_eq!(leaving(&format!("{hero}{}", stages("")), 0, "hp"), json!([16, 17, 16]));
    assert_eq!(leaving(&format!("{hero}{}", stages("cures = false")), 0, "hp"), json!([16, 12, 16]));
    assert_eq!(leaving(&format!("cures = false\n{hero}{}", stages("")), 0, "hp"), json!([16, 12, 6]));
}

#[test]
fn regeneration_heals_all_between_stages_but_burns() {
    let hero = with_power("{ name = 'mending', when = 'round', heal = 1, stopped_by = ['fire'] }");
    let stages = ["damage = 9", "damage = 6, kind = 'fire'", "damage = 9"].map(|sting| stage(sting, "")).concat();
    assert_eq!(leaving(&format!("{hero}{stages}"), 0, "hp"), json!([20, 14, 14]));
}

#[test]
fn drained_levels_stay_lost_through_a_rest() {
    let file = HERO.to_owned() + &stage("drain = 1", "rest = true").repeat(4);
    assert_eq!(leaving(&file, 0, "max_hp").as_array().unwrap()[..3], [15, 10, 5]);
    assert_eq!(leaving(&file, 0, "state"), json!(["fit", "fit", "fit", "dead"]));
}

#[test]
fn a_drained_character_strikes_at_the_lower_level_in_a_plain_fight() {
    let hero = HERO.replace("powers = [{ name = \"bolt\", when = \"item\", slay = true }]", "damage = 1");
    let plain = "[[stage]]\ncombatant = [{ name = 'Post', hd = 1, hp = 1, ac = 9, tactic = 'wait' }]";
    let day = replay(&format!("{hero}{}{plain}", stage("drain = 2", "")));
    let mut events = day["stages"][1]["events"].as_array().unwrap().iter();
    let lower = affray(&["hit", "fighter 2", "--ac", "9", "--json"]).json();
    assert_eq!(events.find(|event| event["type"] == "attack").unwrap()["chance"], lower["chance"]);
}

#[test]
fn death_and_stone_last_and_other_helplessness_does_not() {
    let states = |rules: &str, sting: &str, powers: &str| {
        let first = stage(sting, "rest = { heal = 1 }").replace("ac = 9,", "ac = 9, target = 'Page',");
        let hero = if powers.is_empty() { HERO.to_owned() } else { with_power(powers) };
        let file = format!("{rules}\n{hero}{}{first}{}", friend(4, ""), stage("damage = 1", ""));
        leaving(&file, 1, "state")
    };
    for (sting, state) in [
        ("slay = true", "dead"),
        ("condition = 'petrified'", "stone"),
        ("condition = 'petrified', rounds = 50", "fit"),
        ("condition = 'paralysed'", "fit"),
        ("flee = true", "fit"),
    ] {
        assert_eq!(states("", sting, ""), json!([state, state]), "{sting}");
    }
    let (dying, salve) =
        ("house_rules = { dying = 10 }", "{ name = 'salve', when = 'prayer', on = 'ally', uses = 1, heal = 9 }");
    assert_eq!(states(dying, "damage = 8", ""), json!(["dying", "dying"]));
    assert_eq!(states(dying, "damage = 8", salve), json!(["fit", "fit"]));
    assert_eq!(states("", "damage = 8", salve), json!(["dead", "dead"]));
    assert_eq!(states("", "slay = true, kind = 'poison'", "'neutralize poison'"), json!(["fit", "fit"]));
}

#[test]
fn the_helpless_die_with_a_lost_day_and_stone_is_death_on_any() {
    let day = |file: String, goal: &str| {
        let flags = ["day", "day.toml", "--json", "--trials", "10", "--goal", goal];
        Folder::with("day.toml", file).affray(&flags).json()
    };
    let at_the_page = |sting| stage(sting, "").replace("ac = 9,", "ac = 9, target = 'Page',");
    let (party, harmless) = (format!("{HERO}{}", friend(4, "")), stage("to_hit = -5", ""));
    let numbing = stage("condition = 'paralysed', on = 'enemies'", "").replace("hp = 1,", "hp = 1, count = 2,");
    for (rules, first, second, deaths) in [
        ("", at_the_page("condition = 'paralysed'"), &harmless, [0.0, 0.0]),
        ("", at_the_page("condition = 'petrified'"), &harmless, [1.0, 0.0]),
        ("", harmless.clone(), &numbing, [0.0, 1.0]),
        ("house_rules.dying = 10", at_the_page("damage = 5"), &harmless, [0.0, 0.0]),
        ("house_rules.dying = 10", at_the_page("damage = 5"), &numbing, [0.0, 1.0]),
    ] {
        let day = day(format!("{rules}\n{party}{first}{second}"), "Page survives");
        let dies = deaths[0] + deaths[1];
        assert_eq!([0, 1].map(|nth| day["stages"][nth]["character_dies"].clone()), deaths, "{first}{second}");
        assert_eq!([&day["character_dies"], &day["combatants"][1]["dies"]], [dies; 2]);
        assert_eq!(day["goals"][0]["probability"], 1.0 - dies);
    }
    // One who died in the first stage is not in the second.
    for goal in ["2: Page survives", "2: Page flees", "2: Page dies"] {
        let file = format!("{party}{}{harmless}", at_the_page("slay = true"));
        assert_eq!(day(file, goal)["goals"][0]["probability"], 0.0, "{goal}");
    }
}

#[test]
fn goals_are_of_the_party_at_the_end_or_of_one_stage() {
    let folder = Folder::with("day.toml", three_saves());
    let ask = |goal| folder.affray(&["day", "day.toml", "--json", "--trials", "4000", "--seed", "4", "--goal", goal]);
    for (goal, chance) in [
        ("nobody in the party falls", 0.352),
        ("Hero dies", 0.648),
        ("reaches Stage 3", 0.64),
        ("reaches stage 3 and Hero falls", 0.288),
        ("ends at 2", 0.36),
        ("Stage 2: Imp falls", 0.64),
        ("party wins", 0.352),
    ] {
        assert_near(&ask(goal).json()["goals"][0]["probability"], chance);
    }
    ask("Imp falls").refuses(&["could be of `Stage 1` or of `Stage 2`", "Stage 1: "]);
    ask("Heor falls").refuses(&["did you mean `Hero`?"]);
}

#[test]
fn balance_and_sweep_tune_one_stage_for_the_whole_day() {
    // The hero has 10 hp left for the second stage, and each imp there does 3.
    let file = format!("{HERO}{}{}", stage("damage = 10", ""), stage("damage = 3", "").replace("Imp", "Gnat"));
    let sweep = on_file("sweep --json --trials 20 --vary Gnat.count=3..4", &file).json();
    assert_eq!([0, 1].map(|nth| sweep["points"][nth]["completed"].clone()), [1.0, 0.0]);
    assert_eq!(sweep["points"][1]["character_dies"], 1.0);
    let found = on_file("balance --json --trials 20 --vary 2.Gnat.count --chance 90%", &file).json();
    assert_eq!((&found["field"], &found["value"]), (&json!("Stage 2: Gnat.count"), &json!(3)));

    let aimed = |aim: &str| on_file("balance --json --trials 20 --vary Gnat.count", format!("aim = {aim}\n{file}"));
    assert_eq!(aimed("'10%'").json()["value"], 4);
    aimed("0.75").refuses(&["file.toml:1:", "between 1% and 99%"]);

    let folder = Folder::with("day.toml", &file);
    let flags = ["--json", "--trials", "20", "--vary", "Gnat.count", "--goal", "Hero falls", "--chance", "90%"];
    assert_eq!(folder.affray(&[&["balance", "day.toml"], &flags[..]].concat()).json()["value"], 4);
    on_file("balance --vary Hero.hp", &file).refuses(&["`Hero` is of the party"]);
    on_file("balance --exact --vary Gnat.count", &file).refuses(&["an adventure is simulated"]);
    on_file("odds", &file).refuses(&["use `affray day`"]);
}

#[test]
fn files_find_their_own_files_and_a_stage_file_gives_up_its_party() {
    let gate = format!(
        "title = 'The gate'\ncombatant = [{}, {{ name = 'Extra', side = 'party', hd = 9, ac = 0, damage = 9 }}]\n\
         [[round]]\ngm = [{{ who = 'Hero', damage = 2 }}]",
        imp("Imp", "damage = 5").replacen('{', "{ side = 'imps',", 1)
    );
    let hero = HERO.replace("{ name = \"bolt\", when = \"item\", slay = true }", "'bolt'");
    let folder = Folder::with("day.toml", "party = 'pcs/party.toml'\n[[stage]]\nfile = 'rooms/gate.toml'")
        .and("pcs/party.toml", format!("power_file = 'ours.toml'\n{hero}"))
        .and("pcs/ours.toml", "power = [{ name = 'bolt', when = 'item', slay = true }]")
        .and("rooms/gate.toml", &gate)
        .and(
            "fight.toml",
            format!(
                "party = 'pcs/party.toml'\ncombatant = [{}]",
                imp("Imp", "damage = 5").replacen('{', "{ side = 'imps',", 1)
            ),
        );
    let stage = &folder.affray(&["day", "day.toml", "--json", "--replay", "1"]).json()["stages"][0];
    assert_eq!((&stage["name"], &stage["combatants"]), (&json!("The gate"), &json!(["Hero", "Imp"])));
    assert_eq!(stage["leaving"][0]["hp"], 13);
    assert_eq!(folder.affray(&["fight", "fight.toml", "--json"]).json()["combatants"][0]["hp"], 15);

    let folder = folder.and("rooms/gate.toml", gate.replace("who = 'Hero'", "who = 'Hera'"));
    folder.affray(&["day", "day.toml"]).refuses(&["gate.toml:4:", "did you mean `Hero`?"]);
    let folder = folder.and("pcs/party.toml", "party = 'party.toml'");
    folder.affray(&["day", "day.toml"]).refuses(&["party.toml:1:", "cannot name another"]);
}

#[test]
fn survivors_take_their_wounds_levels_and_uses_to_the_next_fight() {
    let fight = r#"monster_powers = true
      combatant = [
        { name = "Ilse", side = "party", class = "mage", level = 5, hp = 20, ac = 9, used = { fireball = 1 }, extra_powers = ["bolt"] },
        { name = "Page", side = "party", class = "scout", level = 1, hp = [2, 9], count = 2, ac = 9, tactic = "wait" },
        { name = "Imp", side = "imps", hd = 1, hp = 1, ac = 9, tactic = "wait" },
      ]
      power = [{ name = "bolt", when = "item", uses = 2, slay = true }]
      [[round]]
      declare = [{ who = "Ilse", power = "bolt" }]
      gm = [{ who = "Ilse", power = "level drain" }, { who = "party", damage = 3 }]"#;
    let folder = Folder::with("fight.toml", fight);
    let write = ["fight", "fight.toml", "--survivors", "left.toml"];
    assert_says(&folder.affray(&write).err, &["Wrote 2 survivors"]);
    let next = folder.affray(&["fight", "left.toml", "--against", "orc", "--seed", "1"]);
    assert_says(next.text(), &["mage 4", "  13  ", "Page 2", "fireball × 0", "bolt × 1"]);
    assert!(!next.text().contains("Page 1"));
    folder.affray(&write).refuses(&["left.toml is there already", "--force"]);
    folder
        .affray(&["fight", "fight.toml", "--survivors", "imps.toml", "--side", "imps"])
        .warns(&["nobody of imps can go on"]);
}

#[test]
fn bad_adventures_are_refused_at_their_place() {
    let orc = "[[stage]]\nname = 'Gate'\nagainst = ['orc']\n";
    for (file, words) in [
        (HERO.to_owned(), &["has no stages", "affray new day"][..]),
        (orc.to_owned(), &["has no party"]),
        (format!("party = 'nowhere.toml'\n{orc}"), &["file.toml:1:", "cannot read"]),
        (format!("{HERO}[[stage]]\nname = 'Gate'"), &["file.toml:9:", "`Gate` has no enemy"]),
        (format!("{HERO}{}", orc.replace("'orc'", "'8 orks'")), &["file.toml:11:", "not a monster"]),
        (format!("{HERO}{orc}rets = true"), &["file.toml:12:", "did you mean `rest`?"]),
        (format!("{HERO}{orc}rest = 'long'"), &["file.toml:12:", "rest = true"]),
        (format!("{HERO}{orc}{orc}"), &["two stages are called `Gate`"]),
        (format!("{}{orc}", HERO.replace("hp = 20", "hp = 0")), &["file.toml:6:", "hp"]),
        (format!("goal = 'Hero dances'\n{HERO}{orc}"), &["file.toml:1:", "not a way"]),
        (format!("{HERO}{}", "[[stage]]\nagainst = 'orc'\n".repeat(51)), &["at most 50"]),
        (format!("{HERO}count = 101\n{orc}"), &["party has at most 100"]),
        (format!("{HERO}{}", "[[stage]]\nagainst = '3000 orcs'\n".repeat(2)), &["at most 5000 combatants"]),
    ] {
        on_file("day", file).refuses(words);
    }
}

#[test]
fn the_starter_and_the_example_run_plot_and_print() {
    let folder = Folder::with("day.toml", affray(&["new", "day"]).text());
    folder.affray(&["day", "day.toml", "--trials", "50", "--plot", "day.svg"]).text();
    let plot = std::fs::read_to_string(folder.path().join("day.svg")).unwrap();
    assert_says(&plot, &["The guardroom", "a character dies", "Ilse"]);
    assert_says(
        folder.affray(&["day", "day.toml", "--sheet"]).text(),
        &["Stage 3: The crypt", "lid is moved", "sleep (Ilse)"],
    );
    assert_says(affray(&["day", "examples/temple.toml", "--trials", "50"]).text(), &["Priest taken alive"]);
    assert_eq!(affray(&["schema", "day"]).json()["properties"]["stage"]["anyOf"][1]["additionalProperties"], false);
}

//! Whole fights, in which those who are left to themselves must play as sensible people do.

use affray_dice::Seeded;
use serde_json::Value;

use crate::cli::program::{Folder, affray, events, on_file};

/// Six of the 5th level, with no ranks or targets.
const PARTY: [&str; 6] = [
    "name = 'Arn', class = 'fighter', level = 5, hp = 30, armor = 'plate', shield = true, weapon = 'long sword'",
    "name = 'Bram', class = 'fighter', level = 5, hp = 32, armor = 'plate', shield = true, weapon = 'war hammer'",
    "name = 'Cleo', class = 'cleric', level = 5, hp = 22, armor = 'plate', shield = true, weapon = 'mace'",
    "name = 'Dain', class = 'fighter/mage', level = 5, hp = 20, armor = 'chain', weapon = 'long sword'",
    "name = 'Edda', class = 'scout', level = 5, hp = 15, armor = 'leather', weapon = 'short sword', missile = 'sling'",
    "name = 'Fay', class = 'mage', level = 5, hp = 12, ac = 9, weapon = 'dagger', extra_powers = ['burning oil x3']",
];

fn tables(side: &str, entries: &[&str]) -> Vec<String> {
    entries.iter().map(|keys| format!("{{ side = '{side}', {keys} }}")).collect()
}

fn file(top: &str, party: &[&str], foes: &[&str]) -> String {
    format!("{top}\ncombatant = [{}]", [tables("party", party), tables("foes", foes)].concat().join(",\n"))
}

fn day(top: &str, party: &[&str], stages: &[&[&str]]) -> String {
    let stages = stages.iter().map(|foes| format!("\n[[stage]]\ncombatant = [{}]", tables("foes", foes).join(",\n")));
    file(top, party, &[]) + &String::from_iter(stages)
}

fn fights(file: &str) -> impl Iterator<Item = Value> {
    (1..=4).map(move |seed| on_file(&format!("fight --json --seed {seed}"), file).json())
}

fn powers_used(fight: &Value) -> Vec<&str> {
    let uses = events(fight, "power").into_iter().filter(|it| it["what"] == "used");
    uses.map(|it| it["power"].as_str().unwrap()).collect()
}

const TRIALS: u32 = 1000;

/// The party's chance.
fn chance(command: &str, file: &str) -> f64 {
    let answer = on_file(&format!("{command} --json --seed 1 --trials {TRIALS}"), file).json();
    if command == "day" { &answer["completed"] } else { &answer["wins"]["party"] }.as_f64().unwrap()
}

/// Within four standard errors of their difference.
#[track_caller]
fn assert_alike(one: f64, other: f64, what: &str) {
    let mean = one.midpoint(other).clamp(0.01, 0.99);
    let error = (2.0 * mean * (1.0 - mean) / f64::from(TRIALS)).sqrt();
    assert!((one - other).abs() <= 4.0 * error, "{one} and {other} for\n{what}");
}

#[test]
fn swapping_two_casters_or_two_targets_moves_no_chance() {
    let tough = "name = 'Tough', class = 'mage', level = 3, hp = 24, ac = 8, weapon = 'long sword +1'";
    let frail = "name = 'Frail', class = 'mage', level = 3, hp = 9, ac = 9, weapon = 'dagger', rank = 'back'";
    let warlock = ["monster = 'warlock', hp = 4, rank = 'back'"];
    let [one, other] = [[tough, frail], [frail, tough]].map(|party| chance("odds", &file("", &party, &warlock)));
    assert_alike(one, other, "two casters");

    let hero = ["name = 'Hero', class = 'fighter', level = 6, hp = 24, ac = 4, damage = '1d6', target = 'weakest'"];
    let fierce = "name = 'Fierce', hd = 4, hp = 12, ac = 6, damage = '2d8'";
    let meek = "name = 'Meek', hd = 1, hp = 12, ac = 6, damage = '1d2'";
    let [one, other] = [[fierce, meek], [meek, fierce]].map(|foes| chance("odds", &file("", &hero, &foes)));
    assert_alike(one, other, "two targets");
}

#[test]
fn shuffling_a_fight_or_a_day_moves_no_chance() {
    const FOES: [&str; 8] = [
        "monster = 'orc', count = 5",
        "monster = 'ogre'",
        "monster = 'ghoul', count = 2",
        "monster = 'evil priest'",
        "monster = 'zombie', count = 3",
        "monster = 'bugbear', count = 2, target = 'weakest'",
        "monster = 'giant spider'",
        "monster = 'warlock'",
    ];
    let shuffled = |all: &[&'static str], seed: u64| {
        let mut all = Vec::from_iter(all.iter().copied().zip(0..));
        all.sort_by_key(|it| Seeded::nth_seed(seed, it.1));
        Vec::from_iter(all.into_iter().map(|it| it.0))
    };
    let grounds = ["", "field = 'corridor'\ndistance = 40", "field = 'brawl'", "field = 'doorway'", "distance = 90"];
    for (top, seed) in grounds.into_iter().zip(0..) {
        let (party, foes) = (&shuffled(&PARTY, seed)[..3], &shuffled(&FOES, seed + 10)[..4]);
        let is_a_day = seed % 2 == 1;
        let [one, other] = [false, true].map(|is_turned| {
            let (mut party, mut first, mut second) = (party.to_vec(), foes[..2].to_vec(), foes[2..].to_vec());
            if is_turned {
                [&mut party, &mut first, &mut second].into_iter().for_each(|it| it.reverse());
            }
            if is_a_day { day(top, &party, &[&first, &second]) } else { file(top, &party, &first) }
        });
        let command = if is_a_day { "day" } else { "odds" };
        assert_alike(chance(command, &one), chance(command, &other), &one);
    }
}

#[test]
fn odds_a_day_of_one_stage_and_matters_agree() {
    let (top, party) = ("field = 'room'\ndistance = 30", [PARTY[0], PARTY[5]]);
    let foes = ["monster = 'ogre'", "monster = 'bugbear', count = 2"];
    let fight = file(top, &party, &foes);
    assert_alike(chance("odds", &fight), chance("day", &day(top, &party, &[&foes])), &fight);
    // These two play the very same fights.
    let [odds, matters] =
        ["odds", "matters"].map(|command| on_file(&format!("{command} --json --seed 1 --trials 60"), &fight).json());
    assert_eq!(odds["wins"]["party"], matters["probability"]);
}

#[test]
fn those_who_go_for_the_weakest_do_not_all_swing_at_one_mage() {
    let party = [PARTY[0], PARTY[1], "name = 'Fay', class = 'mage', level = 1, hp = 2, ac = 9, weapon = 'dagger'"];
    for fight in fights(&file("field = 'brawl'", &party, &["monster = 'orc', count = 14, target = 'weakest'"])) {
        let first = events(&fight, "declared").into_iter().take(17);
        assert!(first.filter(|it| it["deed"] == "attack" && it["target"] == 2).count() <= 7);
    }
}

#[test]
fn no_spell_or_oil_is_spent_on_kobolds() {
    for count in [8, 12] {
        for fight in fights(&file("", &PARTY, &[&format!("monster = 'kobold', count = {count}")])) {
            // A friend who is badly hurt may still be cured.
            let used = powers_used(&fight);
            assert!(used.iter().all(|power| power.starts_with("cure")), "{used:?}");
        }
    }
}

#[test]
fn a_party_that_cannot_hurt_a_gargoyle_leaves() {
    for fight in fights(&file("monster_powers = true", &[PARTY[0], PARTY[1], PARTY[4]], &["monster = 'gargoyle'"])) {
        assert!(events(&fight, "attack").iter().all(|it| it["attacker"] == 3));
        assert!(events(&fight, "declared").iter().take(4).filter(|it| it["deed"] == "flee").count() == 3);
    }
}

#[test]
fn one_magic_missile_is_no_reason_to_face_a_gargoyle() {
    let mage = "name = 'Mo', class = 'mage', level = 1, hp = 4, ac = 9, weapon = 'dagger', powers = ['magic missile']";
    for fight in fights(&file("", &[PARTY[0], mage], &["monster = 'gargoyle', hp = 30"])) {
        assert_eq!(events(&fight, "chose").iter().filter(|it| it["why"] == "hopeless").take(2).count(), 2);
        assert!(powers_used(&fight).is_empty());
    }
}

#[test]
fn all_who_stand_fast_say_why() {
    let archers =
        "name = 'Bow', class = 'fighter', level = 5, hp = 30, ac = 5, damage = 'd8', tactic = 'shoot', count = 3";
    let guards = "name = 'Guard', class = 'fighter', level = 1, hp = 8, ac = 2, weapon = 'mace', count = 3";
    for fight in fights(&file("distance = 150", &[archers, guards], &["monster = 'ogre', count = 2"])) {
        let reasons = events(&fight, "chose");
        assert!((3..6).all(|guard| reasons.iter().any(|it| it["why"] == "out_shoots" && it["who"] == guard)));
    }
}

#[test]
fn sleep_is_not_kept_from_one_who_is_wanted_alive() {
    for fight in fights(&file("", &PARTY, &["monster = 'orc', hp = 3, wanted_alive = true"])) {
        assert!(!powers_used(&fight).is_empty());
        assert!(events(&fight, "attack").iter().all(|it| it["attacker"] == 6));
    }
}

#[test]
fn steel_is_not_swung_at_a_wight_while_zombies_stand_by() {
    for fight in fights(&file("", &PARTY[..2], &["monster = 'wight'", "monster = 'zombie', count = 2"])) {
        assert!(events(&fight, "attack").iter().all(|it| it["target"] != 2));
    }
}

#[test]
fn monsters_run_unless_the_day_says_not() {
    let rolls = |top: &str| {
        let stages: [&[&str]; 2] = [&["monster = 'bugbear', count = 3"]; 2];
        on_file("day --replay 1", day(top, &PARTY[..3], &stages)).text().contains("Morale for foes")
    };
    assert_eq!([rolls(""), rolls("morale = false"), rolls("house_rules = { morale = false }")], [true, false, false]);
}

#[test]
fn a_party_file_can_turn_morale_off_and_a_figure_that_outlives_that_is_flagged() {
    let folder = Folder::with("party.toml", file("morale = false", &PARTY[..2], &[]));
    let folder = folder.and("fight.toml", file("party = 'party.toml'", &[], &["monster = 'orc', count = 3"]));
    assert!(events(&folder.affray(&["fight", "fight.toml", "--json"]).json(), "morale").is_empty());
    let with = |top| on_file("fight", file(top, &PARTY[..1], &["monster = 'orc'"]));
    with("morale = false\nhouse_rules = { morale = 8 }").warns(&["still rolls it"]);
    with("morale = 8").refuses(&["[house_rules]"]);
}

#[test]
fn two_take_a_man_alive_as_surely_as_one_would_win() {
    for field in ["open", "doorway"] {
        for foe in ["orc", "fighter 3, hp 16, leather, mace", "ogre"] {
            let [one, two] = [1, 2].map(|count| {
                let (party, foe) = (format!("{count} x fighter 9, hp 60, chain, mace"), format!("{foe}, wanted alive"));
                let flags = ["odds", "--json", "--seed", "1", "--trials", "200", "--rounds", "100", "--field", field];
                affray(&[&flags[..], &["--party", &party, "--against", &foe]].concat()).json()
            });
            let wins = |odds: &Value| odds["wins"]["party"].as_f64().unwrap();
            assert!(wins(&two) >= wins(&one) - 0.01, "{foe} in the {field}: {two}");
            assert!(foe != "orc" || field != "open" || two["goals"][0]["probability"].as_f64().unwrap() > 0.9, "{two}");
        }
    }
}

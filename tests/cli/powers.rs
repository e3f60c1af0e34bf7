//! Powers by default, and the files that powers come from.

use crate::cli::program::{Folder, affray, assert_says, on_file};

/// Awake, the ogre is far too much for her. Asleep, he has lost.
const DUEL: &str = "seed = 3
combatant = [
  { name = 'Ilse', side = 'party', class = 'mage', level = 1, hp = 4, ac = 9, weapon = 'dagger' },
  { name = 'Ogre', side = 'ogres', hd = 2, hp = 500, ac = 5, damage = 9 },
]";

#[test]
fn powers_are_played_unless_the_file_says_no() {
    // She is hit, and falls, on 8 + 45 + 12 before she can cast. Sleep's 2d8 always covers his 2 hit dice.
    let wins = |command: &str, text: &str| on_file(command, text).json()["wins"]["party"].as_f64().unwrap();
    let without = format!("monster_powers = false\n{DUEL}");
    assert!((wins("odds --json --trials 9999", DUEL) - 0.35).abs() < 0.02);
    assert!((wins("odds --json --trials 9999 --powers", &without) - 0.35).abs() < 0.02);
    assert_eq!(wins("odds --json --trials 9999", &without), 0.0);
    assert_eq!(on_file("fight", DUEL).text(), on_file("fight", format!("monster_powers = true\n{DUEL}")).text());
}

#[test]
fn odds_and_a_day_of_one_stage_agree_on_ghouls() {
    let party = "4 x fighter 4, hp 22, plate, sword";
    let odds = affray(&["odds", "--party", party, "--against", "3 ghouls", "--trials", "4000", "--json"]).json();
    let day = on_file("day --trials 4000 --json", format!("party = ['{party}']\nstage = [{{ against = '3 ghouls' }}]"))
        .json();
    assert!((odds["wins"]["party"].as_f64().unwrap() - day["completed"].as_f64().unwrap()).abs() < 0.05);
}

#[test]
fn without_powers_no_monster_has_any_and_the_log_says_so() {
    let text = "monster_powers = false\ncombatant = [{ monster = 'spectre', side = 'dead' }]";
    let run = Folder::with("f.toml", text).affray(&["fight", "f.toml", "--party", "fighter 9, hp 90, plate, mace"]);
    assert_says(run.text(), &["Not simulated for Spectre: its powers and defences"]);
    assert!(!run.text().contains("drain") && !run.text().contains("hurt only"), "{}", run.text());
}

#[test]
fn a_saved_bestiary_keeps_its_own_powers_and_those_under_with_powers() {
    let list = "power = [{ name = 'dread hum', when = 'always', on = 'enemies', to_hit = -5 }]
        [[combatant]]\nname = 'Drone'\nhd = 1\nac = 9\ndamage = 1\nnote = 'hums'
        with_powers = { powers = ['dread hum'], note = '' }";
    let folder = Folder::with("list.toml", list)
        .and("named.toml", "bestiary = 'list.toml'\ncombatant = [{ monster = 'drone', side = 'hive' }]");
    for source in [&["named.toml"][..], &["--bestiary", "list.toml", "--against", "drone"]] {
        let run = folder.affray(&[&["fight", "--party", "fighter 1, hp 9, ac 5, mace"], source].concat());
        assert!(run.text().contains("dread hum") && !run.text().contains("hums"), "{}", run.text());
    }
    let broken = folder.and("list.toml", list.replace("always", "allways"));
    broken.affray(&["fight", "named.toml"]).refuses(&["list.toml:1", "did you mean `always`?"]);
}

#[test]
fn a_bare_morale_from_2_to_12_is_a_score_on_2d6() {
    // Of 36 throws, 1 comes to 2, and 26 to 8 or less.
    for (written, chance) in [("2", 3), ("8", 72), ("12", 100), ("'8%'", 8), ("13", 13), ("{ ogres = 8 }", 72)] {
        let run = on_file("fight", format!("house_rules = {{ morale = {written} }}\n{DUEL}"));
        assert_says(run.text(), &[&format!("ogres must roll {chance} or less")]);
    }
}

#[test]
fn the_printed_powers_and_saves_can_be_edited_and_named() {
    let powers = affray(&["new", "powers"]).text().replace("\"sleep", "\"slumber");
    let saves = affray(&["new", "saves"]).text().replace("poison = 40", "poison = 41");
    let top = "power_file = 'p.toml'\nsaves = 's.toml'\nround = [{ gm = [{ who = 'Ilse', save = 'poison' }] }]";
    let folder = Folder::with("p.toml", powers).and("s.toml", saves).and("fight.toml", format!("{top}\n{DUEL}"));
    assert_says(folder.affray(&["fight", "fight.toml"]).text(), &["slumber", "41"]);
}

#[test]
fn a_helpless_target_is_hit_like_a_held_one() {
    let run = affray(&["hit", "fighter 1", "--on", "ac 5, defense +10, asleep", "--json"]);
    assert_eq!(run.json()["chance"], 4 + 25 + 20);
    run.text();
}

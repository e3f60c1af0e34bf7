//! `import`, and naming the monsters that it brings in.

use crate::cli::program::{Folder, assert_says};

const CAVE: &str = "The cave\n\nMud Imp (3): AC 7; HD 1-1; D 1-4\nHydra: AC 5; HD varies; D 1-6\n";

#[test]
fn importing_twice_adds_nothing_and_keeps_what_was_there() {
    let folder = Folder::with("cave.txt", CAVE).and("mine.toml", "# Mine\n");
    let import = || folder.affray(&["import", "cave.txt", "--into", "mine.toml"]);
    let saved = || std::fs::read_to_string(folder.path().join("mine.toml")).unwrap();
    import().warns(&["cave.txt:4", "Hydra", "Added 1"]);
    let first = saved();
    assert_says(&first, &["# Mine", "Mud Imp"]);
    import().warns(&["Added 0"]);
    assert_eq!(saved(), first);
}

#[test]
fn an_encounter_names_a_monster_from_a_new_bestiary() {
    let fight = r#"bestiary = "new.toml"
combatant = [{ monster = "mud imp", side = "a", count = 2 }, { monster = "orc", side = "b" }]"#;
    let folder = Folder::with("cave.txt", CAVE).and("fight.toml", fight);
    folder.affray(&["import", "cave.txt", "--into", "new.toml"]).warns(&["Added 1"]);
    assert_eq!(folder.affray(&["fight", "fight.toml", "--json"]).json()["combatants"][1]["name"], "Mud Imp 2");
}

#[test]
fn the_mark_stands_beside_every_figure_until_it_is_settled() {
    let hero = "{ name = 'Ann', side = 'party', class = 'fighter', level = 4, hp = 20, ac = 4, damage = 'd8' }";
    let fight =
        |more: &str| format!("bestiary = 'new.toml'\ncombatant = [{hero}, {{ monster = 'imp', side = 'b'{more} }}]");
    let day = format!(
        "bestiary = 'new.toml'\ncombatant = [{hero}]\n[[stage]]\nname = 'Cave'\ncombatant = [{{ monster = 'imp' }}]"
    );
    let folder = Folder::with("cave.txt", "Imp: AC 7; HD 2; D 1-4; SA wails")
        .and("fight.toml", fight(""))
        .and("settled.toml", fight(", incomplete = false"))
        .and("day.toml", &day);
    assert_eq!(folder.affray(&["import", "cave.txt", "--into", "new.toml", "--json"]).json()["added"], 1);
    for command in [
        "fight fight.toml",
        "odds fight.toml",
        "odds fight.toml --json",
        "matters fight.toml --trials 50",
        "sweep fight.toml --vary Imp.count=1..2 --trials 50",
        "balance fight.toml --vary Imp.count --trials 50",
        "day day.toml --trials 50",
        "rate --bestiary new.toml --trials 50",
    ] {
        let said = folder.affray(&Vec::from_iter(command.split(' '))).text().to_lowercase();
        assert!(said.contains("incomplete"), "{command}: {said}");
    }
    assert!(!folder.affray(&["odds", "settled.toml"]).text().contains("ncomplete"));
}

#[test]
fn attacks_are_read_in_each_style_or_skipped() {
    let styles = [
        ("#AT 3 (2 claws, 1 bite), DG 1d3/1d3/1d6", Some("1d3/1d3/1d6")),
        ("Atk 2 (1d4/1d6)", Some("1d4/1d6")),
        ("Atk 2 claws (1d4) + bite (1d8)", Some("1d4/1d4/1d8")),
        ("#AT 2 claws + 1 bite; D 1-4/1-4/1-8", Some("1d4/1d4/1d8")),
        ("Atk two claws (1d4), bite (1d6)", Some("1d4/1d4/1d6")),
        ("Atk claws (2) 1d4, bite 1d6", Some("1d4/1d4/1d6")),
        ("#At 1 bite, 2 claws, Dam 1d4 claw, 1d6 bite", Some("1d4/1d4/1d6")),
        ("Atk bite (1d6), gaze (1-6 rounds asleep)", Some("1d6")),
        ("Dam 1d6 + 2d6 hug", Some("1d6")),
        ("Atk +4; D 1d10", Some("1d10")),
        ("#AT1 D1-6", Some("1d6")),
        ("Atk 1d4 tentacles (1d6)", None),
        ("Atk 2 claws 1d4 bite 1d8", None),
        ("Atk sword (1d8) / bow (1d6)", Some("1d8")),
    ];
    for (attacks, damage) in styles {
        let folder = Folder::with("list", format!("Brute: AC 5; HD 3; {attacks}"));
        let run = folder.affray(&["import", "list", "--json"]);
        let read: serde_json::Value = serde_json::from_str(&run.out).unwrap();
        // Reading nothing is no success.
        assert_eq!(run.code, Some(if damage.is_some() { 0 } else { 2 }), "{attacks}");
        assert_eq!(read["combatants"][0]["damage"].as_str(), damage, "{attacks}: {read}");
    }
}

#[test]
fn a_figure_split_over_two_columns_is_not_read_by_half() {
    let folder = Folder::with("list.csv", "Name,AC,HD,HD Mod,Damage\nOgre,5,4,1,1d10\n**Orc**,6,1,0,1d6\n");
    let run = folder.affray(&["import", "list.csv", "--json"]);
    assert_eq!(run.warns(&["list.csv:2", "HD Mod"]).json()["combatants"][0]["name"], "Orc");
}

#[test]
fn every_imported_name_works_in_a_phrase() {
    let list = "Name,AC,HD,Damage\n\"Newt, Giant\",6,3,1d8\nMummy*,1,9,3d6\n7 Headed Hydra,5,7,1d10\n\"Hound, 4 HD\",4,4,1d6\nMummy*,2,8,1d6\n";
    let folder = Folder::with("list.csv", list);
    folder.affray(&["import", "list.csv", "--into", "mine.toml", "--json"]).json();
    for (phrase, expected) in [
        ("Newt, Giant, hp 9", "monster 3"),
        ("2 giant newts", "monster 3"),
        ("mummy", "monster 9"),
        ("7 Headed Hydra", "monster 7"),
        ("2 x Hound, 4 HD", "monster 4"),
        ("Mummy (line 6)", "monster 8"),
    ] {
        let party = "fighter 5, hp 30, chain, mace";
        assert_says(
            folder.affray(&["fight", "--party", party, "--against", phrase, "--bestiary", "mine.toml"]).text(),
            &[expected],
        );
    }
}

#[test]
fn imported_abilities_and_morale_are_played() {
    let folder =
        Folder::with("list.txt", "Asp: AC 9; HD 9; hp 900; D 1 + poison; ML 2\nEft: AC 9; HD 1; hp 1; D 1; ML 2");
    let fight = |list: &str, more: &[&str]| {
        let party = "fighter 9, hp 900, ac 9, mace";
        folder.affray(
            &[&["fight", "--seed", "1", "--party", party, "--against", "asp", "--bestiary", list], more].concat(),
        )
    };
    folder.affray(&["import", "list.txt", "--into", "mine.toml", "--json"]).json();
    assert_says(fight("mine.toml", &[]).text(), &["deadly poison"]);
    // One throw of 2d6 in 36 is a 2.
    let efts = ["fight", "--party", "fighter 9, hp 900, ac 9, mace", "--against", "2 efts", "--bestiary", "mine.toml"];
    assert_says(folder.affray(&efts).text(), &["Morale for monsters", "needs 3 or less"]);
    assert_says(fight("list.txt", &[]).text(), &["deadly poison"]);
}

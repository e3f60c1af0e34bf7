//! The switch that keeps released files as they were, and the files that powers come from.

use crate::program::{Folder, affray, assert_says, on_file};

/// Awake, the ogre is far too much for her. Asleep, he has lost.
const DUEL: &str = "seed = 3
combatant = [
  { name = 'Ilse', side = 'party', class = 'mage', level = 1, hp = 4, ac = 9, weapon = 'dagger' },
  { name = 'Ogre', side = 'ogres', hd = 2, hp = 500, ac = 5, damage = 9 },
]";

#[test]
fn without_the_switch_a_fight_says_what_is_left_out_and_how_to_add_it() {
    let warned = on_file("fight", DUEL);
    warned.warns(&["powers are left out for Ilse (sleep)", "--powers", "monster_powers = true"]);
    assert_eq!(on_file("fight", format!("monster_powers = false\n{DUEL}")).text(), warned.out);

    let on = on_file("fight", format!("monster_powers = true\n{DUEL}"));
    assert_eq!(on_file("fight --powers", format!("monster_powers = false\n{DUEL}")).text(), on.text());
    assert!(on.text().contains("sleep") && !warned.out.contains("sleep"));
}

#[test]
fn odds_balance_and_sweep_lead_with_the_chance_under_powers() {
    for command in [
        "odds --trials 99",
        "balance --trials 99 --vary Ogre.hp --range 400..401",
        "sweep --trials 99 --vary Ogre.ac=4",
    ] {
        let text = on_file(command, DUEL);
        assert!(text.warns(&["powers are left out"]).out.starts_with("With powers on"), "{}", text.out);

        // She is hit, and falls, on 8 + 45 + 12 before she can cast.
        let run = on_file(&format!("{command} --json"), DUEL);
        let wins = run.warns(&["With powers on"]).json()["with_powers"]["wins"]["party"].as_f64().unwrap();
        assert!((wins - 0.35).abs() < 0.03, "{wins}");
        assert!(on_file(&format!("{command} --json --powers"), DUEL).json().get("with_powers").is_none());
    }
    assert!(on_file("sweep --trials 9 --vary Ogre.ac=4 --csv", DUEL).out.starts_with("Ogre.ac,"));
    assert_says(on_file("odds --trials 99 --powers --find party", DUEL).text(), &["file.toml --powers --seed"]);
}

#[test]
fn a_bestiary_brings_its_own_powers_and_may_keep_some_for_the_switch() {
    let list = "power = [{ name = 'dread hum', when = 'always', on = 'enemies', to_hit = -5 }]
        [[combatant]]\nname = 'Drone'\nhd = 1\nac = 9\ndamage = 1\nnote = 'hums'
        with_powers = { powers = ['dread hum'], note = '' }";
    let folder = Folder::with("list.toml", list)
        .and("named.toml", "bestiary = 'list.toml'\ncombatant = [{ monster = 'drone', side = 'hive' }]");
    for source in [&["named.toml"][..], &["--bestiary", "list.toml", "--against", "drone"]] {
        let fight = |more: &[&str]| {
            folder.affray(&[&["fight", "--party", "fighter 1, hp 9, ac 5, mace"], source, more].concat())
        };
        assert_says(&fight(&[]).warns(&["Drone (dread hum)"]).out, &["hums"]);
        let on = fight(&["--powers"]);
        assert!(on.text().contains("dread hum") && !on.text().contains("hums"), "{}", on.text());
    }
    let broken = folder.and("list.toml", list.replace("always", "allways"));
    broken.affray(&["fight", "named.toml"]).refuses(&["list.toml:1", "did you mean `always`?"]);
}

#[test]
fn the_printed_powers_and_saves_can_be_edited_and_named() {
    let powers = affray(&["new", "powers"]).text().replace("\"sleep", "\"slumber");
    let saves = affray(&["new", "saves"]).text().replace("poison = 40", "poison = 41");
    let top = "monster_powers = true\npower_file = 'p.toml'\nsaves = 's.toml'\nround = [{ gm = [{ who = 'Ilse', save = 'poison' }] }]";
    let folder = Folder::with("p.toml", powers).and("s.toml", saves).and("fight.toml", format!("{top}\n{DUEL}"));
    assert_says(folder.affray(&["fight", "fight.toml"]).text(), &["slumber", "41"]);
}

#[test]
fn a_helpless_target_is_hit_like_a_held_one() {
    let run = affray(&["hit", "fighter 1", "--on", "ac 5, defense +10, asleep", "--json"]);
    assert_eq!(run.json()["chance"], 4 + 25 + 20);
    run.text();
}

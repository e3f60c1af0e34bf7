//! Words and figures that are easily taken for something else. Each is read rightly, or owned up to.

use affray_import::Import;
use serde_json::json;

use crate::import::{assert_skips, brief, read};

fn beast(rest: &str) -> Import {
    read(format!("Beast: AC 5; HD 3; {rest}"))
}

#[test]
fn only_damage_is_read_as_damage() {
    for (rest, expected) in [
        ("D 3-12 + 3-18", "3d4, note 3-18"),
        ("D 1d4 + 1 Str", "1d4, note 1 Str"),
        ("D 1d6; 2d6 when charging", "1d6, note 2d6 when charging"),
        ("D 1d6; #App 2-8", "1d6"),
        ("D 1d6 - save or die", "1d6, note save or die"),
        ("D 1d6; MV 12; 2 attacks", "1d6/1d6, move 40"),
        ("D 1d6; MV 12, fly 24, glows 30'", "1d6, move 40, fly 80, note glows 30'"),
        ("D 2-8 (morning star)", "2d4, armed true"),
        ("#AT 2; D 1-6/1-6 (longbow)", "1d6/1d6, armed true, tactic shoot"),
        ("#AT 2; D 1-6 (arrows)", "1d6/1d6, armed true, tactic shoot"),
        ("Atk claws (2) (1d3), bite (1d6)", "1d3/1d3/1d6"),
        ("#AT 4; D 1-3 (x3)/1-8", "1d3/1d3/1d3/1d8"),
        ("#AT 1; D 1-8 or 1-6/1-6", "1d8, note or 1-6"),
        ("Att 2 or 4 × claw (1d6)", "1d6/1d6"),
        ("Atk claw/claw/bite (1d4/1d4/1d8)", "1d4/1d4/1d8"),
        ("2 claws 1d4, bite 1d8", "1d4/1d4/1d8"),
        ("D 1d6; SA 10% level drain", "1d6, note 10% level drain"),
        ("D 1d6; SD immune to magic weapons", "1d6, note immune to magic weapons"),
        ("D 1d6; SD +4 vs. charm", "1d6, note +4 vs charm"),
    ] {
        assert_eq!(brief(&beast(rest)), [format!("Beast, hd 3, ac 5, damage {expected}")], "{rest}");
    }
}

#[test]
fn an_effect_goes_with_its_own_attacks() {
    let poison = |attack: u8| json!([{ "name": "deadly poison", "attack": [attack] }]);
    for (rest, damage, powers) in [
        ("Att 1 × bite (poison)", "0", poison(1)),
        ("Atk poisonous bite (1d4), claw (1d3)", "1d4/1d3", poison(1)),
        ("Atk sting (1d6), 2 claws (1d3); SA poison", "1d6/1d3/1d3", poison(1)),
        ("Atk bite (1d6), sting (poison)", "1d6/0", poison(2)),
        ("#AT 2; D 1d4/poison", "1d4/0", poison(2)),
        (
            "#AT 3; D 1-3/1-3/1-3 + paralysis",
            "1d3/1d3/1d3",
            json!([{ "name": "paralysing touch", "attack": [1, 2, 3] }]),
        ),
        ("Att 2 × touch (energy drain)", "0/0", json!([{ "name": "level drain", "attack": [1, 2] }])),
        (
            "Att touch (1d8 + energy drain); SA drains 2 levels",
            "1d8",
            json!([{ "name": "level drain", "attack": [1], "drain": 2 }]),
        ),
        (
            "D 1d6; SA fire breath (2d6) 1/day",
            "1d6",
            json!([{ "name": "breath", "like": "dragon fire", "kind": "fire", "damage": "2d6", "at_most": "1d2", "uses": 1 }]),
        ),
        ("#AT 1; D Energy drain", "0", json!([{ "name": "level drain", "attack": [1] }])),
        (
            "D 1 + poison (3d6 damage, save for half)",
            "1",
            json!([{ "name": "weak poison", "attack": [1], "damage": "3d6" }]),
        ),
    ] {
        let import = beast(rest);
        let read = |key| import.combatants[0].get(key);
        assert_eq!((read("damage"), read("powers")), (Some(&json!(damage)), Some(&powers)), "{rest}");
    }
}

#[test]
fn what_the_figures_cannot_say_is_doubted() {
    for (list, words) in [
        ("Bandit: AC 6, T1, hp 4, D 1-6", "side `party`"),
        ("Treant: AC 0; HD 8; #AT 2; D 2d8, 3d6 or 4d6", "choice of three"),
        ("Hydra: AC 5; HD 5; #AT 1 per head; D 1-10", "only the figures"),
        ("Hound: AC 5; HD 5; D 1d6 per HD", "only the figures"),
        ("Giant: AC 4; HD 10 + 1d4; D 4d6", "taken to be 10+3"),
        ("Ogre: AC 5; HD 4; hp 14/20; D 1-10", "those of 2"),
        ("Roper: AC 0; HD 10-12; hp 50; D 5d4", "are rolled"),
        ("There are 4 orcs here: AC 7, HD 1, D 1-6", "from a sentence"),
        (r#"{"name": "Ogre", "ac": 9, "aac": 14, "hd": 4, "damage": "1d10"}"#, "disagrees"),
    ] {
        let import = read(list);
        assert!(import.remarks.iter().any(|it| it.reason.contains(words)), "{list}: {import:#?}");
    }
}

#[test]
fn a_band_with_a_class_is_no_party() {
    let import = read("Bandit (8): AC 6, T1, hp 4 each, D 1-6\nPriest: AC 2; C3; hp 14; D 1-6; ML 10");
    assert_eq!(import.combatants.iter().map(|it| &it["side"]).collect::<Vec<_>>(), ["monsters", "monsters"]);
}

#[test]
fn a_heading_says_what_its_figure_or_its_paragraph_is() {
    let under = |paragraph| format!("## Beast\n**AC** 5, **HD** 3, **Att** bite (1d6)\n\n- {paragraph}");
    for (list, key, expected) in [
        ("Name,AC,HD,Damage,MR\nImp,2,2,1d4,25%".into(), "magic_resistance", json!(25)),
        (
            r#"{"name": "Imp", "ac": 2, "hd": 2, "damage": "1d4", "magic_resistance": 25}"#.into(),
            "magic_resistance",
            json!(25),
        ),
        (under("**Petrification:** Whoever looks at it is stone."), "powers", json!(["petrifying gaze"])),
        (under("**Mundane damage immunity:** It fears silver, and spells."), "hurt_by", json!(["silver"])),
        (
            under("**Energy drain:** It takes two whole levels."),
            "powers",
            json!([{ "name": "level drain", "attack": [1], "drain": 2 }]),
        ),
    ] {
        assert_eq!(read(&list).combatants[0].get(key), Some(&expected), "{list}");
    }
}

#[test]
fn variants_have_their_own_figures() {
    let expected =
        ["Eel, 2 HD, hd 2, ac 7, damage 1d4", "Eel, 3 HD, hd 3, ac 6, damage 1d6", "Eel, 4 HD, hd 4, ac 5, damage 1d8"];
    assert_eq!(brief(&read("Eel: AC 7/6/5; HD 2/3/4; D 1d4/1d6/1d8")), expected);
    assert_eq!(brief(&read("Eel: AC 7 [12] / 6 [13] / 5 [14], HD 2/3/4, Att 1 × bite (1d4/1d6/1d8)")), expected);
    let table = "Bear\nBlack Cave\nArmour Class: 7 6\nHit Dice: 3+3 6\nAttacks: 2\nDamage: 1d3/1d6 1d8/1d12";
    assert_eq!(
        brief(&read(table)),
        ["Bear, Black, hd 3+3, ac 7, damage 1d3/1d6", "Bear, Cave, hd 6, ac 6, damage 1d8/1d12"]
    );
}

#[test]
fn a_name_is_no_section_and_keeps_its_own_abilities() {
    let book = "## Grifﬁn\n### Stats\nAC 5, HD 7, D 1-4\n## Bear\n|AC|HD|D|\n|-|-|-|\n|6|4|1d6|\n\n**Poison:** Deadly.\n\n\
        Name: Ogre\nDescription: Big.\nAC: 5\nHD: 4\nDamage: 1d10";
    let expected = [
        "Griffin, hd 7, ac 5, damage 1d4",
        r#"Bear, hd 4, ac 6, damage 1d6, powers [{"name":"deadly poison","attack":[1]}]"#,
        "Ogre, hd 4, ac 5, damage 1d10, note Description: Big",
    ];
    assert_eq!(brief(&read(book)), expected);
}

#[test]
fn no_key_of_an_attack_is_lost() {
    let item = |name: &str, damage: &str, pattern: &str| json!({ "name": name, "type": "weapon", "system": { "damage": damage, "pattern": pattern } });
    let actor = |name: &str, items| json!({ "name": name, "system": { "ac": { "value": 5 }, "hp": { "hd": "3d8" } }, "items": items });
    let list = json!([
        actor("Ape", json!([item("Claw", "1d4", "red"), item("Kick", "1d6", "blue"), item("Bite", "1d8", "red")])),
        actor("Lynx", json!([item("Claws (2)", "1d3", "red"), item("2 × Kick", "1d4", "red")])),
        actor("Orc", json!([item("Spear", "1d6", "transparent"), item("Sword", "1d8", "transparent")])),
        { "name": "Cat", "ac": { "descending": 6, "ascending": 13 }, "hd": { "number": 4, "mod": 1 },
          "attacks": [{ "type": "claw", "times": 2, "damage": "1d3", "reach": 10 }] },
        { "name": "Boar", "ac": 7, "hd": 3, "number of attacks": 2, "attack": "tusk", "damage": "1d6" },
        { "name": "Ogre", "ac": 5, "hd": 4, "hd_mod": 1, "damage": "1d10" },
    ]);
    let import = read(list.to_string());
    let expected = [
        "Ape, hd 3, ac 5, damage 1d4/1d8, note or Kick (1d6)",
        "Lynx, hd 3, ac 5, damage 1d3/1d3/1d4/1d4",
        "Orc, hd 3, ac 5, damage 1d6, armed true, note or Sword (1d8)",
        "Cat, hd 4+1, ac 6, damage 1d3/1d3, note attack reach 10",
        "Boar, hd 3, ac 7, damage 1d6/1d6",
    ];
    assert_eq!(brief(&import), expected);
    assert_skips(&import, &[(1, "under `hd_mod`")]);
}

//! Whole bestiaries, in the ways that books and web pages set them.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::import::{assert_skips, brief, read};

fn fields(attacks: &str, damage: &str) -> String {
    format!("Beast\nArmor Class: 5\nHit Dice: 6\nNo. of Attacks: {attacks}\nDamage: {damage}\nXP: 50")
}

#[test]
fn attacks_get_their_damage_by_name() {
    for (attacks, damage, expected) in [
        ("2 claws, 1 bite + hug", "1d3 claw, 1d10 bite, 3d4 hug", "1d3/1d3/1d10"),
        ("1 bite, 2 claws", "1d3 claw, 1d10 bite", "1d3/1d3/1d10"),
        ("2 claws, 1 bite or breath, 1 tail", "1d4 claw, 3d6 bite or breath, 1d10 tail", "1d4/1d4/3d6/1d10"),
        ("2 claws or 1 weapon", "1d3 claw, by weapon", "1d3/1d3"),
        ("– 3 tentacles, 1 beak –", "1d3 tentacle, 1d8 beak", "1d3/1d3/1d3/1d8"),
        ("1 touch", "1d6 + 2 points Dexterity loss", "1d6"),
        ("1 bite or 1 breath", "1d8 bite, 4d4 breath", "1d8"),
        ("1 bite, 1 stinger or 2 talons, 1 stinger", "2d8 bite, 1d6 + poison sting, 1d10 talon", "2d8/1d6"),
        ("1 strike or knock down, see below", "1d12", "1d12"),
        ("1 bite (or 1 weapon, as below)", "2d4 bite, 1d6 or by weapon", "2d4"),
        ("1 bludgeon or 1 weapon", "1d8 or by weapon", "1d8"),
        ("1 tongue or 1 bite", "tongue grab or 1d4+1 bite", "1d4+1"),
        ("3/2", "1-8", "1d8"),
        ("1", "by weapon", "1d6"),
        ("2", "rust", "0/0"),
    ] {
        let import = read(fields(attacks, damage));
        assert_eq!(import.combatants.first().map(|it| &it["damage"]), Some(&json!(expected)), "{attacks}: {import:#?}");
    }
    assert_skips(&read(fields("1 slam, 1d4 blades", "2d6 slam, 1d8 blade")), &[(1, "not one number of attacks")]);
    assert_skips(&read(fields("3 bites", "1d6 snake bite, 1d8 cat bite")), &[(1, "say what each does")]);
}

#[test]
fn blocks_in_other_styles() {
    for (block, expected) in [
        (
            "Cat\nArmor Class: 5\nHit Dice: 5 (22 HP)\nAttacks: 2x Claw (1d4) Bite (1d12)",
            "Cat, hd 5, hp 22, ac 5, damage 1d4/1d4/1d12",
        ),
        (
            "Stalker\n\nHabitat: Fen\n\nLair Group: 2d4 (C)\n\nArmor Class: 5\n\nHit Dice: 3\n\nAttacks: Bite (1d8)",
            "Stalker, hd 3, ac 5, damage 1d8",
        ),
        (
            "Ant, GiantGiant Ant\nPictures/Ant Size: Small\nArmor Class: 3\nHit Dice: 4\nAttacks: Bite (2d6)",
            "Giant Ant, hd 4, ac 3, damage 2d6",
        ),
        ("Toad\n\nA fat thing that sits in\nthe mud all day.\n\nAC 7, HD 2, D 1-4", "Toad, hd 2, ac 7, damage 1d4"),
        (
            "Odile, Barrow Wight (AC 4; MV 9\"; HD 5+1; #AT 1; D 1-8)",
            "Odile, Barrow Wight, hd 5+1, ac 4, damage 1d8, move 30",
        ),
        ("Imp: AC 7; HD 1/2 (1d4 hit points); D 1d3", "Imp, hd 1/2, ac 7, damage 1d3"),
        ("Imp: AC 7; HD 1½; D 1d3", "Imp, hd 3/2, ac 7, damage 1d3"),
        ("Golem: AC 7; HD 60 hit points; D 3-24", "Golem, hd 0+60, hp 60, ac 7, damage 3d8"),
        (
            "Sergeant (Ftr4): HP 26; AC 3[16]; Atk longsword (1d8+1)",
            "Sergeant, class fighter, level 4, hp 26, ac 3, damage 1d8+1",
        ),
        (
            "Tor (AC 4; MV 9\"; F3; hp 19; #AT 1; D 1-8; W 10, D 13, C 14)",
            "Tor, class fighter, level 3, hp 19, ac 4, damage 1d8, move 30, note W 10; D 13; C 14",
        ),
        (
            "Ghast\nARMOUR CLASS 4 [16]\nHIT DICE 5\nMELEE ATTACKS 2 claws (1d4 slashing) and 1 bite (1d8 piercing)",
            "Ghast, hd 5, ac 4, damage 1d4/1d4/1d8",
        ),
        ("**Wolf**: AC6[13],HD3,1×bite(1d8),THAC0 17[+2],MV150'", "Wolf, hd 3, ac 6, damage 1d8, move 50, thac0 17"),
        (
            "Raider (4) [AL C, AC 6, HD 1+1, #AT 1 (weapon), DM 1d8 or weapon]",
            "Raider, hd 1+1, count 4, ac 6, damage 1d8, armed true",
        ),
        (
            "Imp (3) [AC 7, HD 1, #AT 1, DM 1d4, HC II] Total XP: 30. HP: 2, 7, 5.",
            "Imp, hd 1, count 3, hp [2,7,5], ac 7, damage 1d4",
        ),
        ("**Beetle**<br>\nHD 2 | AC 5 | HP 9<br>\nAtk bite (d6)<br>", "Beetle, hd 2, hp 9, ac 5, damage 1d6"),
        (
            "OWL BEAST\nARMOR CLASS: 5\nHIT DICE: 5 + 2\n% IN LAIR: 30%\nNO. OF ATTACKS: 2\nDAMAGE/ATTACK: 1-6/2-12\nAttack/Defense Modes: Nil\nLevel/XP: 5/225 + 8/hp\n\nThey are vile.",
            "OWL BEAST, hd 5+2, ac 5, damage 1d6/2d6",
        ),
        ("Sludge: HD 3; AC 10[9]; Atk slap (1d6)", "Sludge, hd 3, ac 10, damage 1d6"),
        ("Hound, 4 HD\nArmor Class: 5\nHit Dice: 4*\nDamage: 1d8", "Hound, 4 HD, hd 4, ac 5, damage 1d8"),
        ("Archer: AC 7; HD 1; #AT 1 short bow", "Archer, hd 1, ac 7, damage 1d6, armed true, tactic shoot"),
        (
            "### Gibbon\n\nA spiny climber.\n\n| Armour Class | 5 [14] |\n| --- | --- |\n| Hit Dice | 3+1 (14hp) |\n| Attacks | [2 × claw (1d4), 1 × bite (1d8)] or roar |",
            "Gibbon, hd 3+1, hp 14, ac 5, damage 1d4/1d4/1d8, note or roar",
        ),
        (
            "<html><style>p{}</style><h2>Ape &amp; Co</h2><p>Big.</p><table><tr><th>Armour Class</th><td>5</td></tr><tr><th>Hit Dice</th><td>3</td></tr><tr><th>Attacks</th><td>bite (1d8)</td></tr></table>",
            "Ape & Co, hd 3, ac 5, damage 1d8",
        ),
        (
            "<table><tr><th>Name<th>AC<th>HD<th>Damage<tr><td>Ape<td>5<td>3<td>1d8</table>",
            "Ape, hd 3, ac 5, damage 1d8",
        ),
        (
            "```json\n[{name: 'Ape', ac: 5, hd: 3, damage: '1d8',}, /* more to come */]\n```",
            "Ape, hd 3, ac 5, damage 1d8",
        ),
        (
            r#"{"name": "Hound", "system": {"ac": {"value": 5}, "hp": {"hd": "3d8", "max": 13}}, "items": [{"name": "Bite", "type": "weapon", "system": {"damage": "1d8"}}]}"#,
            "Hound, hd 3, hp 13, ac 5, damage 1d8",
        ),
    ] {
        let import = read(block);
        assert_eq!(brief(&import), [expected], "{block}: {:?}", import.skipped);
    }
}

#[test]
fn a_range_a_table_of_variants_and_a_line_may_each_hold_several() {
    let hydras = ["Hydra, 2 HD, hd 2, ac 5, damage 1d6/1d6", "Hydra, 3 HD, hd 3, ac 5, damage 1d6/1d6/1d6"];
    assert_eq!(brief(&read("Hydra: AC 5; HD 2-3; #AT 2-3; D 1-6")), hydras);
    let table = "## Eel\n\n| | Small | Large |\n|---|---|---|\n| Armor Class | 7 | 5 |\n| Hit Dice | 1 | 4 |\n| Damage | 1d4 | 2d4 |";
    assert_eq!(brief(&read(table)), ["Eel, Small, hd 1, ac 7, damage 1d4", "Eel, Large, hd 4, ac 5, damage 2d4"]);
    for between in [". ", "; ", " "] {
        let line = format!("Orc: AC 6; HD 1; D 1-6{between}Giant Rat: AC 7; HD 1/2; D 1-3");
        assert_eq!(brief(&read(line)), ["Orc, hd 1, ac 6, damage 1d6", "Giant Rat, hd 1/2, ac 7, damage 1d3"]);
    }
}

#[test]
fn abilities_become_powers_only_when_every_word_is_understood() {
    let keys = |more: &str| -> Value {
        let import = read(format!("Beast: AC 5; HD 6; Atk 2 claws (1d4), bite {more}"));
        assert!(!import.remarks.is_empty(), "{more}");
        import.combatants[0].clone().into_iter().skip_while(|(key, _)| key != "damage").skip(1).collect()
    };
    let saves = json!({ "poison": 45, "wand": 40, "paralysis": 35, "breath": 30, "spell": 25 });
    for (more, expected) in [
        ("(1d6 + poison)", json!({ "powers": [{ "name": "deadly poison", "attack": [3] }] })),
        ("(1d6); SA regenerate 2 hp/round", json!({ "powers": [{ "name": "regeneration", "heal": 2 }] })),
        ("(1d6); SD MagicToHit (2), FireImmunity", json!({ "immune": ["fire"], "needs_plus": 2 })),
        ("(1d6); SD immune to cold, poison", json!({ "immune": ["cold", "poison"] })),
        ("(1d6); SA detects poison", json!({ "note": "detects poison" })),
        ("(1d6); Save 14", json!({ "save": "35%" })),
        ("(1d6); SV D12 W13 P14 B15 S16 (2)", json!({ "save": saves })),
        ("(1d6); Save As: Fighter: 2", json!({ "save_as": "fighter 2" })),
        // 21 of the 36 throws of 2d6 are 7 or less.
        ("(1d6); ML 7", json!({ "morale": 58 })),
    ] {
        assert_eq!(keys(more), expected, "{more}");
    }
}

#[test]
fn each_entry_has_its_own_words_and_its_doubts() {
    let import = read("Intro.\n\nAsp: AC 6; HD 1; D 1-3; SA hisses\nShade: HD 2; D 1-4");
    let [asp, shade] = &import.entries[..] else { panic!("{import:#?}") };
    assert_eq!((asp.line, asp.source.as_str(), asp.combatant), (3, "Asp: AC 6; HD 1; D 1-3; SA hisses", Some(0)));
    assert_eq!(Vec::from_iter(asp.doubts.iter().map(|doubt| doubt.text.as_str())), ["hisses"; 2], "a note, and a mark");
    assert_eq!((shade.combatant, &shade.partial["damage"]), (None, &json!("1d4")));
}

const ONE_LINERS: [&str; 7] = [
    "Cave Bear: AC 6; HD 6+6; hp 33; #AT 3; D 1-8/1-8/1-12; SA Hug",
    "Gnoll (6): AC 5; MV 9\"; HD 2; hp 11, 10, 9, 9, 7, 4; #AT 1; D 2-8",
    "Brigand Chief: HD 5; AC 4 [15]; Atk battle axe (1d10 + 1) or dagger (1d4); Move 9; Save 12; CL/XP 5/240",
    "Troll: AC 4 [15], HD 6+3* (30hp), Att 2 × talon (1d6), 1 × bite (1d10 + poison), SV D10 W11 P12 B13 S14 (6), ML 10",
    "Iron Golem: Armor Class 3; Hit Dice 80 hit points; No. of Attacks 1; Damage 4-40",
    "Torvald (AC 4; MV 9\"; F3; hp 19; #AT 1; D 1-8 or by weapon)",
    "Goblin: AC 6, HD 1-1, Dmg d6",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn line_breaks_anywhere_in_a_block_change_nothing(block in prop::sample::select(&ONE_LINERS[..]), breaks in prop::collection::vec(prop::bool::weighted(0.3), 40)) {
        let words = block.split(' ').zip(breaks).map(|(word, breaks)| format!("{word}{}", if breaks { '\n' } else { ' ' }));
        let broken: String = words.collect();
        prop_assert_eq!(brief(&read(&broken)), brief(&read(block)), "{}", broken);
    }
}

#[test]
fn a_list_reads_alike_at_every_width() {
    let whole = brief(&read(ONE_LINERS.join("\n")));
    assert_eq!(whole.len(), ONE_LINERS.len());
    for width in 14..120 {
        let wrap = |block: &str| {
            block.split(' ').fold(String::new(), |text, word| {
                let used = text.rsplit('\n').next().unwrap().chars().count();
                format!(
                    "{text}{}{word}",
                    if used == 0 {
                        ""
                    } else if used + 1 + word.chars().count() > width {
                        "\n"
                    } else {
                        " "
                    }
                )
            })
        };
        let wrapped = ONE_LINERS.map(wrap).join("\n");
        assert_eq!(brief(&read(&wrapped)), whole, "{wrapped}");
    }
}

//! Powers that are told in prose, by a family or by a namesake, and the mark on a monster that may lack one.

use affray_import::{AcOrder, Form};
use serde_json::{Value, json};

use crate::import::read;

/// Every key that is given in `expected` must be so, and a null one absent.
#[track_caller]
pub fn assert_has(tables: &[Form], expected: &Value) {
    let expected = expected.as_array().unwrap();
    assert_eq!(tables.len(), expected.len(), "{tables:#?}");
    for (table, expected) in tables.iter().zip(expected) {
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(table.get(key).unwrap_or(&Value::Null), value, "{key} of {table:#?}");
        }
    }
}

fn described(text: &str) -> Form {
    read(format!("# Beast\n\nAC 5, HD 3, Atk claw (1d4), bite (1d6)\n\n{text}")).combatants.remove(0)
}

fn power_names(table: &Form) -> Vec<&str> {
    let powers = table.get("powers").and_then(Value::as_array).into_iter().flatten();
    powers.map(|it| it.get("name").unwrap_or(it).as_str().unwrap()).collect()
}

#[test]
fn each_kind_of_misreading_is_read_rightly() {
    let on = |name: &str, attacks: &[u8]| json!({ "name": name, "attack": attacks });
    let (poison, paralysis) = (json!([on("deadly poison", &[1])]), on("paralysing touch", &[1]));
    let drain = json!([{ "name": "level drain", "attack": [1], "drain": 1 }]);
    let silver = json!({ "needs_plus": 1, "hurt_by": ["silver"], "incomplete": null });
    let expected = [
        json!([{ "ac": 5, "damage": "1d6/1d6/1d10", "incomplete": null }, { "ac": 7, "damage": "1d2", "powers": poison }]),
        json!([{ "powers": ["petrifying gaze"] }, { "powers": drain, "needs_plus": 1, "hurt_by": ["silver"] }]),
        json!([silver, silver]),
        json!([{ "powers": [paralysis, { "name": "regeneration", "heal": 3 }], "needs_plus": 1 }]),
        json!([{ "immune": ["asleep", "charmed"], "powers": null }]),
        json!([
            { "powers": [{ "name": "sickening poison", "attack": [1], "when": "hit", "save": "poison", "to_hit": -10 }] },
            { "powers": null },
            { "powers": [{ "name": "regeneration", "heal": 1 }] },
        ]),
        json!([{ "powers": [on("deadly poison", &[1, 2])] }, { "powers": [on("swallow", &[1]), on("deadly poison", &[2])] }]),
        json!([{ "hd": "1/2", "hp": 2 }, { "ac": 2 }, { "damage": "1d4", "powers": poison }]),
        json!([{ "name": "Drain Blob" }]),
        json!([{ "damage": "3d8" }, { "damage": "1d3", "powers": poison }]),
        json!([{ "damage": "2d6" }, { "damage": "1d4", "powers": poison }]),
        json!([{ "damage": "1d6", "powers": drain }, { "damage": "1d6", "note": null }]),
        json!([{ "name": "Hearth Viper", "ac": 6, "hd": "2", "hp": 9, "damage": "1d4", "powers": poison }]),
        json!([{ "side": "party", "class": "fighter", "level": 5, "hp": 33, "ac": 4, "damage": "1d8" }]),
        json!([
            { "name": "Rime Jackal", "ac": 6, "hd": "3", "damage": "1d2/1d2/1d6" },
            { "ac": 6, "hd": "2+1", "damage": "1d6", "thac0": 17 },
            { "name": "Tunnel Ape", "ac": 5, "hd": "4", "damage": "1d6/1d6" },
        ]),
        json!([{ "immune": ["cold", "fire"] }, { "needs_plus": 1, "hurt_by": ["fire"] }]),
        json!([{
            "ac": 5, "damage": "1d4/1d4/1d8", "armed": null,
            "powers": [{ "name": "breath", "like": "dragon fire", "kind": "fire", "damage": "5d8", "at_most": "1d2" }],
            "save": { "poison": 50, "wand": 45, "paralysis": 35, "breath": 30, "spell": 30 },
        }]),
        json!([{ "side": "party", "class": "fighter", "level": 5, "hp": 27, "ac": 5, "damage": "1d8" }]),
        json!([{ "needs_plus": 1, "hurt_by": null }, silver]),
        json!([{ "powers": poison }, { "name": "Hobgrub", "powers": [paralysis], "magic_resistance": 25 }]),
        json!([{ "name": "burly grub wardens", "count": 3 }]),
    ];
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/import/misread")).unwrap();
    let mut files = Vec::from_iter(folder.map(|it| it.unwrap().path()));
    files.sort();
    assert_eq!(files.len(), expected.len());
    for ((number, file), expected) in (1..).zip(files).zip(expected) {
        let order = match number {
            1 => AcOrder::Ascending(10),
            17 | 19 => AcOrder::Ascending(11),
            _ => AcOrder::Unstated,
        };
        assert_has(&affray_import::read("a list", &std::fs::read(file).unwrap(), order).unwrap().combatants, &expected);
    }
}

#[test]
fn a_sentence_gives_its_power() {
    for (text, expected) in [
        ("Whoever is bitten must save vs. poison or die.", "deadly poison"),
        ("Its venom does 2d6 damage.", "weak poison"),
        ("Its bite is poisonous. The victim is only sick for a day.", "sickening poison"),
        ("Its bite is poisonous. The victim is paralysed.", "paralysing touch"),
        ("One who meets its gaze is turned to stone.", "petrifying gaze"),
        ("Each blow drains two levels.", "level drain"),
        ("It breathes a cone of frost for 4d6 damage.", "breath"),
        ("It is immune to sleep and charm, and its touch paralyzes the living.", "paralysing touch"),
        ("It is immune to poison. Its bite is poisonous.", "deadly poison"),
        ("Its bite is poisonous: save vs. poison or suffer 1d3 more.", "weak poison"),
        ("It eats carrion, and its bite is poisonous.", "deadly poison"),
        ("Its bite is poisonous (save or die), but the poison does not kill for a turn.", "deadly poison"),
        ("It regains 2 hit points each round.", "regeneration"),
    ] {
        assert_eq!(power_names(&described(text)), [expected], "{text}");
    }
    assert_eq!(described("Each blow drains two levels.")["powers"][0]["drain"], 2);
    assert_eq!(described("It breathes a cone of frost for 4d6 damage.")["powers"][0]["kind"], "cold");
    assert_eq!(described("Only magic weapons hit it, and it has +4 on saving throws.")["needs_plus"], 1);
    assert_eq!(described("Normal weapons cannot harm it. Only +3 weapons can hit it.")["needs_plus"], 3);
    assert_eq!(described("A +2 weapon is needed to hit it.")["needs_plus"], 2);
}

#[test]
fn a_power_that_rests_on_one_loose_sentence_is_marked() {
    for (text, is_marked) in [
        ("Its bite is poisonous.", true),
        ("Whoever is bitten must save vs. poison or die.", false),
        ("**Poison:** Its bite kills.", false),
    ] {
        assert_eq!(described(text).contains_key("incomplete"), is_marked, "{text}");
    }
}

#[test]
fn a_defence_or_a_denial_is_no_attack() {
    for text in [
        "It is immune to poison, paralysis and charm.",
        "Sleep and charm spells: It is not affected by poison.",
        "It is not poisonous, and has no breath weapon.",
        "It can detect poison.",
    ] {
        assert_eq!(power_names(&described(text)), [""; 0], "{text}");
    }
    let listed = read("Shade: AC 5; HD 3; D 1-4; SD immune to sleep, illusions, charm, and paralysis");
    assert_has(&listed.combatants, &json!([{ "powers": null, "immune": ["asleep", "charmed", "paralysed"] }]));
}

#[test]
fn what_may_be_a_power_is_marked_and_not_made_up() {
    for text in [
        "Whoever hears it howl must save vs. spells or age ten years.",
        "Some of them breathe fire.",
        "Those who do not save are paralyzed.",
        "No armour protects against its paralyzing touch.",
        "Its gaze turns men to stone, though a mirror may be used to fight it.",
        "Whoever hears it must save vs. death or die.",
        "It spits acid (4d8).",
        "Fire alone can destroy it.",
        "There is a 10% chance that its bite is poisonous.",
        "It casts spells as a fifth-level mage.",
        "Edged weapons do it half damage from any weapon.",
    ] {
        let table = described(text);
        assert!(power_names(&table).is_empty() && table.contains_key("incomplete"), "{text}: {table:?}");
    }
    for (rest, is_marked) in [
        ("D 1d6; SA wails", true),
        ("Atk feeler (rusting)", true),
        ("Atk claw (1d6 + energy drain)\n\nEnergy drain: It lowers the victim's maximum hit points.", true),
        ("D 1d6; SA infravision, surprises on 1-3", false),
        ("Atk axe (1d8) or bow (1d6)", false),
    ] {
        assert_eq!(
            read(format!("Beast: AC 5; HD 3; {rest}")).combatants[0].contains_key("incomplete"),
            is_marked,
            "{rest}"
        );
    }
    assert!(!described("It lives in hot regions, and keeps no treasure.").contains_key("incomplete"));
}

#[test]
fn a_namesake_fills_in_where_the_text_fails_and_nowhere_else() {
    let wight = |rest: &str| read(format!("Wight: AC 5; HD 3; {rest}")).combatants.remove(0);
    let pointing = wight("Atk Claw (See below)");
    assert_eq!((power_names(&pointing), &pointing["needs_plus"]), (vec!["level drain"], &json!(1)));
    assert!(pointing["incomplete"].as_str().unwrap().contains("built-in `Wight`"));

    let silent = wight("D 1-4");
    assert!(power_names(&silent).is_empty() && silent["incomplete"].as_str().unwrap().contains("level drain"));

    let goblin = read("# Goblin\n\nAC 6, HD 1, D 1-6\n\nGolems can be hit only by magic weapons.").combatants.remove(0);
    assert!(goblin.contains_key("incomplete"));

    let own = wight("D 1-4; SA drains 2 levels, see below");
    assert_eq!(own["powers"], json!([{ "name": "level drain", "attack": [1], "drain": 2 }]));
}

#[test]
fn a_familys_words_go_to_its_members_alone() {
    let block = "Armor Class: 5\nHit Dice: 3\nDamage: 1d6\n";
    let plain = format!(
        "Mole\n{block}\nIt digs.\n\nSerpent\n\nAll of them have a venomous bite.\n\nSerpent, Reed\n{block}\nStoat\n{block}"
    );
    let marked = format!(
        "# Monsters\n\nA poisonous bite kills.\n\n## Mole\n\n{block}\n## Serpents\n\nEach has a venomous bite.\n\n### Reed Asp\n\n{block}\n## Stoat\n\n{block}"
    );
    for book in [plain, marked] {
        let import = read(&book);
        assert_eq!(Vec::from_iter(import.combatants.iter().map(power_names)), [vec![], vec!["deadly poison"], vec![]]);
    }
}

#[test]
fn a_paragraph_under_a_table_goes_to_the_variant_that_it_names() {
    let book = "## Snake\n\n|Name|AC|HD|Damage|\n|-|-|-|-|\n|Reed Snake|6|1|1d3|\n|Rock Snake|6|5|1d4|\n\nThe reed snake has a venomous bite.";
    assert_eq!(Vec::from_iter(read(book).combatants.iter().map(power_names)), [vec!["deadly poison"], vec![]]);
}

#[test]
fn the_next_room_is_no_part_of_a_monster() {
    let key = "2 Guards: AC 6, HD 1, Dam 1d8\nHP 4 ☐☐☐☐ 3 ☐☐☐\n11. LARDER: A gas makes all who enter\nsave vs. poison or die.";
    assert_has(&read(key).combatants, &json!([{ "hp": [4, 3], "powers": null, "incomplete": null }]));
}

#[test]
fn a_rooms_prose_and_unknown_keys_only_raise_doubts() {
    for list in [
        "Here are 3 dogs (AC 7, HD 2, D 1-4). Whoever drinks from their trough must save vs. poison or die.",
        r#"{"name": "Eft", "ac": 7, "hd": 1, "damage": "1d3", "poison": true}"#,
        "Name,AC,HD,Damage,Tactics\nEft,7,1,1d3,Its touch drains a level.",
    ] {
        let table = read(list).combatants.remove(0);
        assert!(power_names(&table).is_empty() && table.contains_key("incomplete"), "{table:?}");
    }
}

#[test]
fn terse_lists_are_read_and_missing_damage_is_marked() {
    for (list, expected) in [
        (
            "**Cat**: AC3[16](9 as a man),HD5,[2×claw(1d4)+bite(1d8)]/wpn(1d6),ML9,C,1d4/1d8",
            json!({ "ac": 3, "damage": "1d4/1d4/1d8" }),
        ),
        ("Here is a toad (AC,7,MV,6,HD,2,DM,1-4,SA,Poison,ML,8)", json!({ "ac": 7, "hd": "2", "damage": "1d4" })),
        ("**mole** HD 4 AC 6 1d4/1d6 F2 MV 12 ML 5", json!({ "name": "mole", "ac": 6, "damage": "1d4/1d6" })),
        ("Fog: AC 5; HD 3d6 (CR 4); Attacks: paralysis", json!({ "hd": "3", "damage": "0", "incomplete": null })),
        (
            "Fog: AC 5; HD 3; #AT 2",
            json!({ "damage": "1d6/1d6", "incomplete": "its damage is not given, and was taken to be 1d6" }),
        ),
        (
            "### Ann -- Level 3 Elf\n\n**Combat**\n\n|AC|HP|\n|-|-|\n|3|11 (rolled)|\n\n**Equipment**\n\n- Mace (1d6)",
            json!({ "name": "Ann", "class": "fighter/mage", "level": 3, "hp": 11, "weapon": "mace" }),
        ),
    ] {
        assert_has(&read(list).combatants, &json!([expected]));
    }
}

#[test]
fn a_block_that_is_cut_short_takes_nothing_from_the_next() {
    let import = read("**bat** AC 6 HD 1 MV 3 Nil No. App 1-100 ML 6\n\n**mole** HD 4 AC 7 1d8 MV 12 ML 5");
    assert_has(
        &import.combatants,
        &json!([{ "name": "bat" }, { "name": "mole", "hd": "4", "ac": 7, "damage": "1d8" }]),
    );
}

#[test]
fn dolmenwoods_layout() {
    let book = "## Bog Eft\n*Small Animal—Mindless—Neutral*\n\nLevel 3 AC 12 HP 3d8 (13) Saves D11 R12 H13 B14 S15\nAttacks Bite (+2, 1d6)\nSpeed 30 Morale 12";
    let import = affray_import::read("a list", book.as_bytes(), AcOrder::Ascending(10)).unwrap();
    assert_has(
        &import.combatants,
        &json!([{ "name": "Bog Eft", "hd": "3", "hp": 13, "ac": 7, "damage": "1d6", "note": null }]),
    );
}

#[test]
fn json_is_read_whole() {
    let list = r#"export const ALL = [
        { name: "Newt", variants: [{ type: "Marsh", ac: 7, hd: 2, damage: "1d4", description: "Its touch causes paralysis." }] },
        { name: "Eft", ac: 7, hd: 1, damage: "1d3", abilities: [{ name: "Poison", desc: "<p>It does 1d8 damage.</p>" }] },
    ];"#;
    let expected = json!([
        { "name": "Newt, Marsh", "powers": [{ "name": "paralysing touch", "attack": [1] }] },
        { "name": "Eft", "powers": [{ "name": "weak poison", "attack": [1], "damage": "1d8" }] },
    ]);
    assert_has(&read(list).combatants, &expected);
}

//! Players' characters, from generators and virtual tables.

use serde_json::json;

use crate::import::descriptions::assert_has;
use crate::import::read;

#[test]
fn a_generators_text() {
    let text = "Name: Odda\nClass: Fighter\nLevel: 3\nSTR 15 INT 9 WIS 10 DEX 12 CON 13 CHA 8\nHP: 18\nAC: 4\nTHAC0: 19\n\
        Equipment: chain mail, shield, dagger, battle axe (1d8), short bow, 20 arrows, torch\n\n\
        Level 2 Magic-User\nHP 6, AC 9\nWeapons: dagger\nSpells: Sleep, Light\n\n\
        Tam (Halfling 2)\nHP 8\nArmour: leather\nWeapon: sling";
    let expected = json!([
        {
            "name": "Odda", "side": "party", "class": "fighter", "level": 3, "hp": 18, "ac": 4, "thac0": 19, "armor": "chain",
            "weapon": "battle axe", "missile": "short bow", "note": "str 15, dex 12, int 9, wis 10, con 13, cha 8", "incomplete": null,
        },
        { "class": "mage", "level": 2, "hp": 6, "weapon": "dagger", "powers": ["sleep"], "note": "spells: Light" },
        { "name": "Tam", "class": "fighter", "race": "halfling", "armor": "leather", "weapon": "sling", "tactic": "shoot" },
    ]);
    assert_has(&read(text).combatants, &expected);
}

#[test]
fn foundry_works_out_an_armour_class_from_what_is_equipped() {
    let item = |name: &str, kind: &str, system| json!({ "name": name, "type": kind, "system": system });
    let actor = json!({
        "name": "Wren", "type": "character",
        "system": {
            "hp": { "hd": "1d4", "max": 11 }, "ac": { "value": 0 }, "aac": { "value": 0 },
            "scores": { "str": { "value": 9 }, "dex": { "value": 16 } }, "details": { "class": "Thief", "level": 4 },
        },
        "items": [
            item("Plate", "armor", json!({ "equipped": false, "ac": { "value": 3 } })),
            item("Leather", "armor", json!({ "equipped": true, "ac": { "value": 7 } })),
            item("Shield", "armor", json!({ "equipped": true, "ac": { "value": 1 }, "type": "shield" })),
            item("Pole arm", "weapon", json!({ "equipped": false, "damage": "1d10" })),
            item("Short sword +1", "weapon", json!({ "equipped": true, "damage": "1d6" })),
        ],
    });
    // Leather's 7, less 1 for the shield and 2 for a Dexterity of 16.
    let expected =
        json!([{ "class": "scout", "level": 4, "hp": 11, "ac": 4, "weapon": "short sword", "weapon_plus": 1 }]);
    assert_has(&read(actor.to_string()).combatants, &expected);
}

#[test]
fn basic_fantasy_in_foundry() {
    let actor = json!({
        "name": "Odo", "type": "character",
        "system": {
            "abilities": { "str": { "value": 13 }, "wis": { "value": 16 } }, "class": { "value": "Cleric" }, "level": { "value": 3 },
            "race": { "value": "Dwarf" }, "armorClass": { "value": 16 }, "hitPoints": { "value": 9, "max": 14 }, "attackBonus": { "value": 2 },
        },
        "items": [{ "name": "Mace", "type": "weapon", "system": { "damage": { "value": "1d8" } } }],
    });
    let import =
        affray_import::read("a list", actor.to_string().as_bytes(), affray_import::AcOrder::Ascending(11)).unwrap();
    // Where no armour is AC 11, +2 needs 9 to hit it, as THAC0 18 does against AC 9.
    let expected = json!([{ "class": "cleric", "level": 3, "hp": 14, "ac": 4, "damage": "1d8", "thac0": 18, "note": "str 13, wis 16" }]);
    assert_has(&import.combatants, &expected);
}

#[test]
fn a_class_that_we_lack_is_played_as_its_kin_or_else_marked() {
    let one = |class: &str| json!({ "name": class, "class": class, "level": 2, "hp": 9, "ac": 7, "weapons": ["mace"] });
    let import = read(json!([one("Druid"), one("Elf"), one("Juggler")]).to_string());
    let expected = json!([
        { "class": "cleric", "incomplete": null },
        { "class": "fighter/mage", "race": "elf" },
        { "class": "fighter", "incomplete": "its class, `Juggler`, is not known" },
    ]);
    assert_has(&import.combatants, &expected);
}

//! What is imported fights with the figures of its own page under the d20 book.

use affray_fight::{Combatant, SaveKind};
use affray_fight_text::input::encounter;
use affray_gate::Source;
use affray_import::AcOrder;
use serde_json::json;

use crate::import::descriptions::assert_has;
use crate::import::read;

/// The first monster of a list, in a fight under a book.
fn under(rules: &str, list: &str, order: AcOrder) -> Combatant {
    let monster = affray_import::read("a list", list.as_bytes(), order).unwrap().combatants.remove(0);
    let file = json!({ "rules": rules, "combatant": [monster, { "monster": "orc", "side": "orcs" }] });
    let read = encounter::read(&Source::new("a fight", &toml::to_string(&file).unwrap()));
    read.map_err(|faults| faults.to_string()).unwrap().value.encounter.combatants.remove(0)
}

#[test]
fn an_attack_bonus_is_turned_as_armour_class_is() {
    for list in ["Wug: AC 15; HD 7 (+4); D 1d6", "Name,AC,HD,Damage,Attack bonus\nWug,15,7,1d6,+4"] {
        for unarmoured in [10, 11] {
            let wug = under("d20", list, AcOrder::Ascending(unarmoured)).profile;
            // On its page, one needs 15 - 4 to hit another.
            assert_eq!(wug.thac0.map(|it| it - wug.ac), Some(11), "{list}, from {unarmoured}");
        }
    }
}

#[test]
fn hit_points_given_for_hit_dice_are_not_rolled() {
    assert_has(&read("Wug: AC 3; HD 80 hp; D 4d10").combatants, &json!([{ "hd": "0+80", "hp": 80 }]));
}

#[test]
fn a_range_of_thac0_is_left_to_the_table() {
    let import = read("Name,AC,HD,Damage,THAC0\nWug,5,3-4,1d6,17 [+2] to 13 [+6]\nZug,5,1-2,1d6,20 [-1]");
    assert_has(&import.combatants, &json!([{ "thac0": null }, { "thac0": null }, { "thac0": 20 }, { "thac0": 20 }]));
}

#[test]
fn saves_are_the_pages() {
    let chances = |rules, save| {
        let wug = under(rules, &format!("Wug: AC 5; HD 2; D 1d6; SV {save}"), AcOrder::Unstated);
        SaveKind::ALL.map(|kind| wug.profile.defences.saves[&kind])
    };
    for rules in ["percentile", "d20"] {
        assert_eq!(chances(rules, "D17 W18 P19 B20 S17"), [20, 15, 10, 5, 20], "{rules}");
    }
    // A dwarf of level 4 needs 6, 7, 8, 10 and 10.
    assert_eq!(chances("d20", "D4"), [75, 70, 65, 55, 55]);

    for (save, class) in [
        ("F4", "fighter 4"),
        ("E2", "elf 2"),
        ("Halfling 3", "halfling 3"),
        ("Magic-User: 4 (with Elf bonuses)", "mage 4"),
        ("Fighter: 1 (with Dwarf bonuses)", "dwarf 1"),
    ] {
        let import = read(format!("Name,AC,HD,Damage,Save As\nWug,5,2,1d6,{save}"));
        assert_has(&import.combatants, &json!([{ "save_as": class, "save": null }]));
    }
}

#[test]
fn a_characters_bonuses_count_once() {
    let sheet =
        "Name,Class,Level,hp,AC,Armor,Damage,Str,Dex\nOdda,Dwarf,3,18,3,,1d8+2,+2,+1\nTam,Elf,2,9,,chain,1d8,+2,+1";
    let expected = json!([
        { "class": "fighter", "race": "dwarf", "str": "+10%", "dex": "+5%" },
        { "class": "fighter/mage", "race": "elf", "str": "+2", "dex": "+1" },
    ]);
    assert_has(&read(sheet).combatants, &expected);

    let magic = json!({ "name": "Odo", "class": "Cleric", "level": 2, "hp": 9, "ac": 4, "weapons": ["mace +1"] });
    assert_has(&read(magic.to_string()).combatants, &json!([{ "weapon": "mace", "weapon_plus": 1, "damage": null }]));
}

#[test]
fn the_undead_can_be_turned_though_they_make_no_sound() {
    let wug = |text| read(format!("# Wug\n\nAC 5, HD 2, Atk bite (1d6)\n\n- **Undead:** {text}")).combatants;
    assert_has(&wug("Cast no shadow as they walk."), &json!([{ "tags": ["undead"] }]));
    assert_has(&wug("No, though it looks it."), &json!([{ "tags": null }]));
}

#[test]
fn an_armour_class_that_needs_no_roll_is_remarked_on() {
    let import = read("Name,AC,HD,Damage\nWug,Can always be hit,2,1d6");
    assert!(import.remarks.iter().any(|it| it.reason.contains("was taken to be 9")), "{import:#?}");
}

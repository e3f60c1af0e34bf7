//! Encounters that come as data: phrases with keys beside them, and faults placed by field.

use affray_fight::{Encounter, Id};
use affray_fight_text::input::Description;
use affray_fight_text::input::script;
use affray_gate::{Fault, Faults};
use serde_json::{Value, json};

fn read(form: Value) -> Result<Encounter, Faults> {
    Ok(Description::of_form(form.as_object().unwrap())?.value.encounter)
}

fn against_a_wolf(entry: Value) -> Result<Encounter, Faults> {
    read(json!({ "combatant": [{ "monster": "wolf", "side": "pack" }, entry] }))
}

#[test]
fn keys_beside_a_phrase_win_over_it_and_over_the_bestiary() {
    let encounter = against_a_wolf(json!({ "phrase": "ogre, hp 9", "name": "Grok", "hp": 30 })).unwrap();
    assert_eq!((encounter[Id(1)].name.as_str(), encounter[Id(1)].hp), ("Grok", Some(30)));

    for phrase in ["8 orcs", "8 x monster 1, ac 6, d6"] {
        let entry = json!({ "phrase": phrase, "Armour": "plate", "weapon": "battle axe" });
        let encounter = against_a_wolf(entry).unwrap();
        let orc = &encounter[Id(8)].profile;
        assert_eq!((orc.ac, orc.melee.attacks[0].to_string()), (3, "1d10".to_owned()));
    }
}

#[test]
fn a_fault_is_placed_at_its_field_and_speaks_no_file_syntax() {
    let brand = |more: Value| {
        let mut entry = json!({ "name": "Brand", "side": "party", "class": "fighter", "level": 2, "hp": 9, "ac": 5, "weapon": "mace" });
        entry.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        entry
    };
    for (entry, key) in [
        (brand(json!({ "weapon": "short bow" })), "tactic"),
        (brand(json!({ "weapon": null })), "tactic"),
        (brand(json!({ "hp": null })), "hp"),
        (brand(json!({ "hp": [0] })), "hp"),
        (brand(json!({ "ac": null })), "ac"),
        (brand(json!({ "level": null })), "level"),
        (brand(json!({ "class": null })), "class"),
        (brand(json!({ "name": null })), "name"),
        (brand(json!({ "armour": "cardboard" })), "armor"),
        (brand(json!({ "side": "pack" })), "side"),
        (json!({ "phrase": "fighter 2, blue" }), "phrase"),
        (json!("fighter 2, blue"), "phrase"),
    ] {
        let Faults(faults) = against_a_wolf(entry.clone()).unwrap_err();
        let field = faults[0].field.clone().unwrap();
        assert_eq!(
            (field.table.as_deref(), field.entry, field.key.as_deref()),
            (Some("combatant"), Some(1), Some(key)),
            "{entry}"
        );
        for said in faults.iter().map(Fault::to_string).chain([field.text]) {
            assert!(![" = ", "[", "a line", "--"].iter().any(|syntax| said.contains(syntax)), "{said}");
        }
    }
}

#[test]
fn a_fault_outside_the_combatants_has_no_entry() {
    let form = json!({ "combatant": ["orc", { "phrase": "wolf", "side": "pack" }], "max_rounds": 0, "house_rules": { "max_attackers": "many" } });
    let fields: Vec<_> = read(form).unwrap_err().0.into_iter().map(|fault| json!(fault.field)).collect();
    assert_eq!(
        fields,
        [
            json!({ "table": null, "entry": null, "key": "max_rounds", "text": "`0` is not a whole number from 1 to 10000." }),
            json!({ "table": "house_rules", "entry": null, "key": "max_attackers", "text": "`many` is not a whole number from 1 to 1000." }),
        ]
    );
}

#[test]
fn names_are_found_in_an_encounter_that_is_already_read() {
    let encounter = against_a_wolf(json!("3 orcs")).unwrap();
    let who = |names: Value| {
        script::who(&encounter, &serde_json::from_value(names).unwrap())
            .map(|ids| ids.iter().map(|id| id.0).collect::<Vec<_>>())
    };
    assert_eq!(who(json!("orc")).unwrap(), [1, 2, 3]);
    assert_eq!(who(json!(["Orc 2", "PACK"])).unwrap(), [0, 2]);
    assert!(who(json!("Wolfe")).unwrap_err().to_string().contains("did you mean `Wolf`?"));
}

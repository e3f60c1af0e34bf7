use affray_fight::Combatant;
use affray_fight_text::input::{bestiary, encounter, phrase};
use affray_gate::Source;
use affray_table::live::fight::tools;

use crate::import::read;

#[test]
fn what_an_entry_says_itself_stands() {
    let text = "combatant = [{ monster = 'ORCS', side = 'a', count = 2, armor = 'plate', weapon = 'halberd' }, { monster = 'wolves', name = 'Fang', side = 'b', hp = 9 }]";
    let encounter = encounter::read(&Source::new("", text)).unwrap().value.encounter;
    let brief = |it: &Combatant| format!("{} {} {} {:?}", it.name, it.profile.ac, it.profile.melee.attacks[0], it.hp);
    assert_eq!(
        encounter.combatants.iter().map(brief).collect::<Vec<_>>(),
        ["Orc 1 3 1d10 None", "Orc 2 3 1d10 None", "Fang 7 1d6 Some(9)"]
    );
}

#[test]
fn a_phrase_can_name_a_monster() {
    assert_eq!(
        phrase::read("8 orcs", &Default::default()).unwrap().value,
        phrase::read("8 x monster 1, ac 6, d6, armed", &Default::default()).unwrap().value
    );
    assert!(
        phrase::read("2 ogers", &Default::default()).unwrap_err().to_string().contains("not a monster in the bestiary")
    );
}

#[test]
fn no_built_in_monster_lacks_a_speed() {
    let entries: Vec<_> = bestiary::BUILT_IN_TEXT.split("\n[[combatant]]").skip(1).collect();
    assert_eq!(entries.len(), bestiary::built_in().count());
    for entry in entries {
        assert!(entry.contains("\nmove = ") && !entry.contains("flight"), "{entry}");
    }
    let monsters = bestiary::built_in().monsters(&Default::default());
    let speeds = |name| {
        monsters
            .iter()
            .find(|it| it.name.eq_ignore_ascii_case(name))
            .map(|it| (it.profile.speed, it.profile.fly))
            .unwrap()
    };
    assert_eq!(
        ["kobold", "ogre", "orc", "wolf", "red dragon", "griffon"].map(speeds),
        [(20, 0), (30, 0), (40, 0), (60, 0), (30, 80), (40, 120)]
    );
}

#[test]
fn importing_twice_makes_no_duplicates_and_keeps_corrections() {
    let tables = read("Bogey: AC 7; HD 1; D 1-4\nSnark: AC 3; HD 5; D 2-12").combatants;
    let once = bestiary::merge(&Source::new("", "# Mine\n"), &tables).unwrap();
    let corrected = once.text.replace("ac = 3", "ac = 2");
    let twice = bestiary::merge(&Source::new("", &corrected), &tables).unwrap();
    assert_eq!((once.added, twice.added, twice.differing), (2, 0, vec!["Snark".to_owned()]));
    assert_eq!(twice.text.trim(), corrected.trim());
}

#[test]
fn a_party_alone_can_be_uploaded_and_joined_by_namesakes() {
    use affray_fight_text::input::Description;
    let party = "combatant = [{ monster = 'orc', side = 'party', count = 2 }]";
    let uploaded = tools::upload(party.as_bytes()).unwrap();
    assert_eq!(serde_json::json!(uploaded)["encounter"]["combatant"][0]["name"], "Orc");

    let form = serde_json::json!({ "combatant": [{ "monster": "orc", "side": "party", "count": 2 }, "8 orcs", "orc"] });
    let more = Description::of_unfinished_form(form.as_object().unwrap(), 2).unwrap().value;
    assert_eq!(Vec::from_iter(more.sheets().iter().map(|sheet| sheet.name.or_default())), ["Orc", "Orc B", "Orc C"]);
}

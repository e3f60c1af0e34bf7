//! Powers at a live table. Chances come from the table of saves, and each power is written out here.

use affray_table::live::Role;
use serde_json::{Value, json};

use crate::live::fight_table::Table;

const PELL: &str = "mage 6, name Pell, hp 20, ac 9, d4";
const ORCS: &str = "3 x monster 1, name Orc, side orcs, hp 30, ac 6, d6, wait";

fn blast() -> Value {
    json!({ "name": "blast", "when": "spell", "on": "enemies", "at_most": "1d4", "uses": 2, "chance": 0,
            "save": "spell", "saved": "half", "damage": "2d6", "kind": "fire" })
}

fn with(phrase: &str, power: Value) -> Value {
    json!({ "phrase": phrase, "powers": [power] })
}

fn caster(by_hand: &[&str]) -> Table {
    Table::of(json!([with(PELL, blast()), ORCS]), by_hand)
}

fn cast_on(targets: Value) -> Value {
    json!({ "type": "declare", "who": "Pell", "power": "blast", "target": targets })
}

fn roll(total: i32) -> Value {
    json!({ "type": "roll", "total": total })
}

fn hp(table: &Table, name: &str) -> Value {
    table.one(name)["figures"]["hp"].clone()
}

/// Answers each prompt with what `answer` makes of it.
fn answer_all(table: &mut Table, answer: impl Fn(&Value) -> i32) {
    while let prompt @ Value::Object(_) = &table.view()["prompt"] {
        table.act(roll(answer(prompt)));
    }
}

#[test]
fn a_power_is_a_deed_for_one_round_with_each_save_shown_and_rolled_by_hand() {
    let mut table = caster(&["party", "orcs"]);
    table.act(json!({ "type": "gm", "who": "Orc 2", "label": "charm", "to_save": 10 }));
    let threat = table.act(cast_on(json!([]))).one("Pell")["plan"]["threats"][0].clone();
    assert_eq!(json!([threat["reach"], threat["victims"].as_array().unwrap().len()]), json!(["1d4 of these", 3]));

    let victims = table.act(cast_on(json!(["Orc 1", "Orc 2"]))).one("Pell")["plan"]["threats"][0]["victims"].clone();
    assert_eq!(json!([victims[0]["save"]["chance"], victims[1]["save"]["chance"]]), json!([25, 25 + 10]));
    answer_all(table.round(&[]), |prompt| if prompt["dice"] == "2d6" { 9 } else { 35 });
    assert_eq!(["Orc 1", "Orc 2", "Orc 3"].map(|name| hp(&table, name)), [30 - 9, 30 - 9 / 2, 30]);

    let pell = table.one("Pell");
    assert_eq!(json!([pell["plan"]["does"], pell["powers"][0]["left"]]), json!(["attack", 1]));
    table.act(json!({ "type": "gm", "who": "Pell", "power": "blast", "uses": 0 }));
    assert_eq!(table.one("Pell")["powers"][0]["ready"], false);
    assert!(table.refusal(cast_on(json!([]))).starts_with("Pell cannot do that"));
}

#[test]
fn a_caster_chooses_for_himself_until_he_is_ordered_and_again_once_he_is_let() {
    let dart = json!({ "name": "dart", "when": "breath", "uses": 9, "damage": 30 });
    let giants = "3 x monster 9, hp 900, ac 6, d6";
    let mut table = Table::of(json!([with("mage 6, name Pell, hp 200, ac 9, d4", dart), giants]), &[]);
    assert_eq!(table.round(&[]).one("Pell")["plan"]["power"], "dart");
    table.act(json!({ "type": "declare", "who": "Pell", "does": "attack" })).round(&[]);
    assert_eq!(
        json!([table.one("Pell")["plan"]["does"], table.one("Pell")["powers"][0]["left"]]),
        json!(["attack", 8])
    );
    assert_eq!(table.act(json!({ "type": "undeclare", "who": "Pell" })).one("Pell")["plan"]["power"], "dart");
}

#[test]
fn a_weapon_or_a_spell_that_can_do_nothing_is_flagged_with_the_reason() {
    let wight = json!({ "phrase": "monster 3, name Wight, side dead, hp 9, ac 5, d6, wait", "needs_plus": 1, "tags": "undead" });
    let doze = json!({ "name": "doze", "when": "spell", "on": "enemies", "except": "undead", "condition": "asleep" });
    let mut table = Table::of(json!([with(PELL, doze), wight]), &[]);
    table.act(json!({ "type": "declare", "who": "Pell", "does": "attack" }));
    assert_eq!(table.one("Pell")["plan"]["attacks"][0]["ward"], "hurt only by a weapon of +1 or better");
    assert!(table.one("Wight")["figures"]["defences"].to_string().contains("+1"));
    let pell = table.act(json!({ "type": "declare", "who": "Pell", "power": "doze" })).one("Pell");
    let victims = &pell["plan"]["threats"][0]["victims"];
    assert_eq!(*victims, json!([{ "name": "Wight", "ward": "not a creature that it affects" }]));
}

#[test]
fn a_manoeuvre_shows_in_both_chances_and_stands() {
    let mut table = Table::of(json!(["fighter 6, name Brand, hp 340, ac 4, d8", "monster 1, hp 90, ac 6, d6"]), &[]);
    let guard = json!({ "name": "guard", "when": "attack", "to_hit": -15, "to_be_hit": -10 });
    table.act(json!({ "type": "declare", "who": "Brand", "manoeuvre": guard }));
    for _ in 0..2 {
        let chances = ["Brand", "Monster"].map(|name| table.one(name)["plan"]["attacks"][0]["chance"].clone());
        assert_eq!(chances, [24 + 30 - 15, 4 + 20 + 12 - 10]);
        table.round(&[]);
    }
    assert!(table.view()["manoeuvres"].as_array().unwrap().contains(&json!("parry")));
}

#[test]
fn a_fighter_is_offered_the_manoeuvres_of_his_level_and_plays_them_as_planned() {
    let cast = [
        "fighter 6, name Brand, hp 340, ac 4, d8",
        "fighter 3, name Pell, hp 340, ac 4, d8",
        "4 x monster 1, hp 90, ac 6, d6",
    ];
    let mut table = Table::of(json!(cast), &[]);
    assert_eq!(table.view()["manoeuvres"], json!(["parry", "all-out attack", "subdue"]));
    assert_eq!(table.one("Pell")["manoeuvres"], json!(["defensive blow", "dodge"]));
    assert_eq!(table.one("Brand")["manoeuvres"].as_array().unwrap().len(), 7);
    assert!(table.one("Monster 1")["manoeuvres"].is_null());

    table.act(json!({ "type": "declare", "who": "Brand", "manoeuvre": "sweep", "target": "Monster 2" }));
    table.act(json!({ "type": "declare", "who": "Pell", "manoeuvre": "dodge" }));
    table.act(json!({ "type": "declare", "who": "Monster 1", "does": "attack", "target": "Pell" }));
    for _ in 0..2 {
        let swept = table.one("Brand")["plan"]["attacks"].as_array().unwrap().clone();
        let swept = swept.iter().map(|it| json!([it["target"], it["damage"], it["chance"]]));
        assert_eq!(
            Vec::from_iter(swept),
            [2, 3, 4].map(|nth| json!([format!("Monster {nth}"), "1d8-3", 24 + 30 - 30]))
        );
        assert_eq!(table.one("Pell")["plan"]["power"], "dodge");
        assert_eq!(table.one("Monster 1")["plan"]["attacks"][0]["chance"], 4 + 20 + 12 - 20);
        let told = json!(table.round(&[]).last_told(Role::Gm)).to_string();
        assert!(told.contains("dodge") && told.contains("needs 16 or less"), "{told}");
    }
}

#[test]
fn a_call_for_a_save_waits_for_the_victims_own_dice() {
    let mut table = caster(&["party"]);
    assert_eq!(table.one("Pell")["figures"]["saves"]["poison"], 50);
    let gas = json!({ "name": "gas", "save": "poison", "save_bonus": -10, "condition": "asleep", "rounds": 2 });
    table.act(json!({ "type": "gm", "who": "Pell", "power": gas }));
    for role in [Role::Gm, Role::Watcher] {
        let prompt = &table.view_for(role)["prompt"];
        assert_eq!(json!([prompt["purpose"], prompt["chance"]]), json!(["Pell's save against poison, for gas", 40]));
    }
    assert!(table.refusal(json!({ "type": "round" })).contains("waiting for a roll"));
    assert_eq!(table.clone().act(roll(40)).one("Pell")["effects"], json!([]));
    assert_eq!(
        table.act(roll(41)).one("Pell")["effects"],
        json!([{ "name": "asleep", "text": "asleep", "rounds": 2 }])
    );
    assert_eq!(table.view()["verdict"], "Winner: orcs, after 0 rounds.");
}

#[test]
fn a_scripted_save_is_rolled_by_hand_too() {
    let round = json!([{ "gm": [{ "who": "Pell", "save": "breath", "damage": 3 }, { "who": "Pell", "damage": 1 }] }]);
    let encounter = json!({ "combatant": [PELL, ORCS], "round": round });
    let mut table = Table::new(json!({ "encounter": encounter, "by_hand": ["Pell"] }), 1);
    assert_eq!(table.view()["prompt"]["chance"], 35);
    assert_eq!(hp(table.act(roll(36)), "Pell"), 20 - 3 - 1);
    assert_eq!(json!([table.view()["round"], table.view()["prompt"]]), json!([1, null]));
}

/// The players must not be able to tell two monsters apart by anything but what befalls.
#[test]
fn a_monsters_powers_and_defences_make_no_difference_to_what_players_get() {
    let play = |monster: &str, bonus: i32, uses: u16| {
        let spit = json!({ "name": "spit", "when": "breath", "uses": uses, "save": "breath", "save_bonus": bonus,
                           "condition": "prone", "rounds": 3 });
        let grip = json!({ "name": format!("grip {uses}"), "when": "always", "grapple": bonus });
        let monster =
            json!({ "phrase": monster, "powers": [spit, grip], "immune": [(["cold", "acid"][usize::from(uses % 2)])] });
        let mut table = Table::of(json!([with(PELL, blast()), monster]), &["party", "monsters"]);
        table.act(json!({ "type": "declare", "who": "Monster", "power": "spit" }));
        let mut leaked = table.act(cast_on(json!("Monster"))).leaked() + &table.round(&[]).leaked();
        while let prompt @ Value::Object(_) = &table.view()["prompt"] {
            leaked += &table.act(roll(if prompt["dice"] == "d100" { 100 } else { 7 })).leaked();
        }
        assert!(leaked.contains("Pell fails to save against spit.") && leaked.contains("Monster takes 7 from blast."));
        leaked
    };
    assert_eq!(play("monster 4, hp 77, ac 5, d6", 5, 2), play("monster 9, hp 50, ac 2, d12", -10, 3));
}

#[test]
fn a_hidden_users_power_goes_unnamed() {
    let gaze = json!({ "name": "basilisk gaze", "when": "breath", "save": "paralysis", "damage": 2 });
    let lurker = json!({ "phrase": "monster 6, name Lurker, ac 4, d10", "powers": [gaze], "hidden": true });
    let mut table = Table::of(json!([PELL, lurker]), &["Pell"]);
    table.act(json!({ "type": "declare", "who": "Lurker", "power": "basilisk gaze" }));
    let leaked = table.round(&[]).leaked() + &table.act(roll(100)).leaked();
    assert!(leaked.contains("Pell takes 2 from something unseen."), "{leaked}");
    assert!(!leaked.contains("Lurker") && !leaked.contains("basilisk"), "{leaked}");
}

#[test]
fn uses_and_lasting_harm_go_into_a_roster_and_an_export() {
    let mut table = caster(&[]);
    table.act(cast_on(json!("Orc 1"))).round(&[]);
    table.act(json!({ "type": "gm", "who": "Pell", "power": { "name": "chill", "drain": 1 } }));
    let burning = json!({ "name": "burning", "each_round": "1d4", "kind": "fire", "rounds": 3 });
    table.act(json!({ "type": "gm", "who": "Orc 2", "power": burning }));
    table.act(json!({ "type": "gm", "who": "Orc 3", "condition": "webbed", "rounds": 2 })).act(cast_on(json!("Orc 1")));

    let next = Table::of(json!([table.game.roster("party").unwrap()[0], ORCS]), &[]);
    let resumed = Table::new(json!({ "file": table.game.export_present().unwrap() }), 1);
    for pell in [next.one("Pell"), resumed.one("Pell")] {
        assert_eq!(json!([pell["figures"]["class"], pell["powers"][0]["left"]]), json!(["mage 5", 1]));
    }
    assert_eq!(resumed.one("Pell")["plan"]["threats"], table.one("Pell")["plan"]["threats"]);
    for orc in ["Orc 2", "Orc 3"] {
        assert_eq!(resumed.one(orc)["effects"], table.one(orc)["effects"]);
    }
}

#[test]
fn one_of_a_group_is_edited_in_mid_fight() {
    let mut table = caster(&[]);
    table.act(json!({ "type": "gm", "who": "Orc 2", "damage": 10 })).act(cast_on(json!("Orc 1"))).round(&[]);
    let edit = |table: &Table, who: &str, changes: Value| {
        let mut entry = table.game.editable(who).unwrap().written();
        entry.extend(changes.as_object().unwrap().clone());
        json!({ "type": "edit", "who": who, "combatant": entry })
    };
    let wounded = hp(&table, "Orc 2");
    table.act(edit(&table, "Orc 2", json!({ "name": "Grok", "ac": 2, "tactic": "attack" })));
    table.act(json!({ "type": "declare", "who": "Pell", "does": "attack", "target": "Grok" }));
    assert_eq!(table.one("Pell")["plan"]["attacks"][0]["chance"], 12 + 10);
    assert_eq!(json!([hp(&table, "Grok"), table.one("Grok")["plan"]["does"]]), json!([wounded, "attack"]));
    assert_eq!(table.one("Orc 3")["figures"]["ac"], 6);
    assert_eq!(table.game.roster("orcs").unwrap()[1].ac.value(), Some(2));

    // A power keeps its order and its uses when the list round it changes.
    table.act(cast_on(json!("Grok")));
    table.act(edit(&table, "Pell", json!({ "powers": ["sleep", blast()], "hp": 5 })));
    let pell = table.one("Pell");
    assert_eq!(
        json!([pell["plan"]["power"], pell["powers"][1]["left"], pell["figures"]["hp"]]),
        json!(["blast", 1, 5])
    );
    assert_eq!(
        table.act(edit(&table, "Orc 3", json!({ "side": "party" }))).view()["sides"][0]["combatants"][1]["name"],
        "Orc 3"
    );

    assert!(table.refusal(edit(&table, "Orc 1", json!({ "name": "Pell" }))).contains("two combatants"));
    assert!(table.refusal(edit(&table, "Orc 1", json!({ "count": 2 }))).contains("how many"));
    assert!(
        table
            .refusal(json!({ "type": "reinforce", "combatants": ["mage 1, name Grok, hp 3, ac 9, d4"] }))
            .contains("already")
    );
}

#[test]
fn images_and_confusion_are_shown_rolled_by_hand_and_exported() {
    let mut table = caster(&["party", "orcs"]);
    table.act(json!({ "type": "gm", "who": "Orc 1", "power": "mirror image" }));
    table.act(json!({ "type": "gm", "who": "Orc 2", "condition": "invisible" }));
    table.act(json!({ "type": "gm", "who": "Orc 3", "condition": "confused" }));
    table.act(json!({ "type": "declare", "who": "Pell", "does": "attack", "target": "Orc 1" }));
    table.act(json!({ "type": "round" }));
    assert!(table.view()["prompt"].to_string().contains("what Orc 3 does in his confusion"), "{}", table.view());
    table.act(roll(3));
    answer_all(&mut table, |_| 1);
    assert_eq!(hp(&table, "Orc 1"), 30);
    let again = Table::new(json!({ "file": table.game.export_present().unwrap() }), 1);
    for (name, label) in [("Orc 1", "2 images"), ("Orc 2", "invisible"), ("Orc 3", "confused")] {
        assert_eq!([&table, &again].map(|it| it.one(name)["effects"][0]["text"].clone()), [label, label]);
    }
}

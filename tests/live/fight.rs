//! A fight at a live table. Expected chances are worked out from the rules, beside each.

use affray_fight_text::input::encounter;
use affray_gate::Source;
use affray_table::live::fight::{LiveFight, tools};
use affray_table::live::{Game, Role};
use serde_json::{Value, from_value, json};

use crate::live::fight_table::Table;

const ORCS: &str = include_str!("../../examples/orcs.toml");
const CAPTAIN: &str = include_str!("../../examples/captain.toml");

fn skirmish(by_hand: &[&str]) -> Table {
    let brand = "fighter 6, name Brand, hp 340, ac 4, d8";
    Table::of(json!([brand, "3 x monster 1, name Orc, side orcs, hp 50, ac 6, d6"]), by_hand)
}

fn lines_of(log: &str, start: &str) -> Vec<String> {
    log.lines().filter(|line| line.starts_with(start)).map(|line| line.split('.').take(2).collect()).collect()
}

#[test]
fn the_chance_on_show_is_the_one_that_is_rolled() {
    let mut table = skirmish(&["Brand"]);
    table.act(json!({ "type": "declare", "who": "Brand", "does": "attack", "target": "Orc 2" }));
    let attack = &table.one("Brand")["plan"]["attacks"][0];
    assert_eq!(attack["sum"], "54 = 24 (4 × fighter 6) + 30 (5 × AC 6)");

    assert_eq!(table.round(&[]).view()["prompt"]["chance"], 54);
    assert_eq!(table.act(json!({ "type": "roll", "total": "54" })).view()["prompt"]["dice"], "1d8");
    assert!(table.refusal(json!({ "type": "roll", "total": 9 })).contains("1 to 8"));
    assert!(table.refusal(json!({ "type": "round" })).contains("waiting for a roll"));
    table.act(json!({ "type": "roll", "total": 7 }));
    assert_eq!(table.one("Orc 2")["figures"]["hp"], 43);
    assert_eq!(table.view()["round"], 2);
    assert_eq!(lines_of(&table.log(Role::Gm), "Brand attacks").len(), 1, "a rerun round is told once");
}

#[test]
fn a_declaration_stands_until_its_target_is_gone() {
    let mut table = skirmish(&["Brand"]);
    table.act(json!({ "type": "declare", "who": "Brand", "does": "attack", "target": "Orc 3" }));
    for _ in 0..5 {
        assert_eq!(table.round(&[100]).one("Brand")["plan"]["targets"], json!(["Orc 3"]));
    }
    table.act(json!({ "type": "gm", "who": ["Orc 1", "Orc 3"], "damage": 50 }));
    assert_eq!(table.one("Brand")["plan"]["targets"], json!(["Orc 2"]));
    let refusal = table.refusal(json!({ "type": "declare", "who": "Brand", "does": "attack", "target": "Orc 3" }));
    assert!(refusal.contains("Orc 3 is out of the fight"), "{refusal}");
}

#[test]
fn stepping_back_never_rerolls() {
    let start = skirmish(&[]);
    let orcs = |table: &Table| lines_of(&table.log(Role::Gm), "Orc");
    let first = start.clone().round(&[]).round(&[]).clone();
    assert_eq!(start.clone().round(&[]).round(&[]).log(Role::Gm), first.log(Role::Gm));

    // Nor does changing what somebody else does, or who rolls for him.
    let mut idle = start.clone();
    idle.act(json!({ "type": "declare", "who": "Brand", "does": "wait" })).round(&[]).round(&[]);
    let mut by_hand = start.clone();
    by_hand.act(json!({ "type": "dice", "who": "party", "by_hand": true })).round(&[1, 8]).round(&[]);
    by_hand.act(json!({ "type": "finish" }));
    assert_eq!(orcs(&first).len(), 6);
    assert_eq!((orcs(&idle), orcs(&by_hand)), (orcs(&first), orcs(&first)));
    assert_ne!(orcs(&first)[..3], orcs(&first)[3..], "each round has its own dice");
}

#[test]
fn a_pile_on_is_seized_kept_and_tied() {
    let mut table = Table::new(json!({ "file": CAPTAIN, "by_hand": ["party"] }), 1);
    table.act(json!({ "type": "declare", "who": "Captain Voss", "does": "wait" }));
    // Wren 25 + 10 + 20 + 20, Brand 36 + 20 - 10, Dagna 30 + 10 - 10; the captain 30 - 10 + 30.
    let attempt = &table.view()["grapples"][0]["attempt"];
    assert_eq!(attempt["chance"], 75 + 46 / 2 + 30 / 3 - 50);
    assert!(attempt["working"].to_string().contains("108 = 75 + 46/2 + 30/3"));

    let grapple = table.round(&[58]).view()["grapples"][0].clone();
    assert_eq!(grapple["holders"], json!(["Brand", "Wren", "Dagna"]));
    assert_eq!(grapple["attempt"]["chance"], 55 + 46 / 2 + 30 / 3 - 50 + 40);
    assert_eq!(grapple["rope"], json!({ "by": "Pell", "done": 0, "of": 2 }));
    assert_eq!(table.round(&[78]).view()["grapples"][0]["rope"]["done"], 1);
    assert_eq!(table.round(&[1]).one("Captain Voss")["state"], "tied");
    assert_eq!(table.view()["verdict"], "Winner: party, after 3 rounds.");
    assert!(table.refusal(json!({ "type": "round" })).contains("over"));
}

#[test]
fn a_grappler_who_is_hit_drops_out_of_the_sum_on_show() {
    let mut table = Table::new(json!({ "file": CAPTAIN, "by_hand": ["party", "watch"] }), 1);
    table.act(json!({ "type": "declare", "who": "Captain Voss", "does": "attack", "target": "Dagna" }));
    let view = table.round(&[1, 1]).view();
    assert_eq!(view["prompt"]["chance"], 75 + 46 / 2 - 50);
    assert_eq!(view["grapples"][0]["attempt"]["chance"], view["prompt"]["chance"]);
}

#[test]
fn modifiers_wear_off_or_are_cleared() {
    let mut table = skirmish(&[]);
    let chance = |table: &Table| table.one("Brand")["plan"]["attacks"][0]["chance"].clone();
    table.act(json!({ "type": "gm", "who": "Brand", "label": "dark", "to_hit": -20, "rounds": 1 }));
    table.act(json!({ "type": "gm", "who": "party", "label": "bless", "to_hit": 5 }));
    assert_eq!(chance(&table), 54 - 20 + 5);
    assert_eq!(chance(table.round(&[])), 54 + 5);
    assert_eq!(chance(table.act(json!({ "type": "gm", "who": "Brand", "clear": "Bless" }))), 54);
}

#[test]
fn attacks_can_be_split() {
    let ghoul = "monster 2, name Ghoul, hp 900, ac 6, 1d3/1d3/1d6";
    let mut table =
        Table::of(json!([ghoul, "fighter 1, name A, hp 90, ac 9, d4", "fighter 1, name B, hp 90, ac 2, d4"]), &[]);
    table.act(json!({ "type": "declare", "who": "Ghoul", "does": "attack", "target": ["A", "B", "A"] }));
    let attacks = table.round(&[]).one("Ghoul")["plan"]["attacks"].clone();
    let chances: Vec<_> = attacks.as_array().unwrap().iter().map(|attack| attack["chance"].clone()).collect();
    assert_eq!(chances, [20 + 45, 20 + 10, 20 + 45]);
    assert_eq!(lines_of(&table.log(Role::Gm), "Ghoul attacks B").len(), 1);
}

#[test]
fn reinforcements_take_up_a_finished_fight() {
    let mut table = skirmish(&[]);
    assert!(table.act(json!({ "type": "gm", "who": "orcs", "leave": true })).game.is_over());
    table.act(json!({ "type": "reinforce", "combatants": [{ "phrase": "monster 0+30, ac 5, d10", "side": "orcs" }] }));
    assert_eq!(table.one("Monster")["figures"]["hp"], 30);
    assert_eq!(table.one("Brand")["plan"]["targets"], json!(["Monster"]));
    assert!(!table.game.export(Role::Gm).unwrap().contains("Monster"));
}

#[test]
fn a_files_script_and_house_rules_hold() {
    let brawl = ORCS.replace("field = 15", "field = 'brawl'").replace("distance = 20", "");
    let file = brawl.replace("[house_rules]", "[house_rules]\nback_rank = true\nmax_attackers = 3");
    let mut table = Table::new(json!({ "file": file }), 3);
    assert_eq!(
        (&table.one("Orc 1")["plan"]["does"], &table.one("Brand")["plan"]["does"]),
        (&json!("shoot"), &json!("wait"))
    );
    let refusal = table.refusal(json!({ "type": "declare", "who": "Old Tusk", "does": "attack", "target": "Wren" }));
    assert!(refusal.contains("behind a front rank"), "{refusal}");
    let refusal = table.refusal(json!({ "type": "declare", "who": "orcs", "does": "attack", "target": "Brand" }));
    assert!(refusal.contains("no room"), "{refusal}");

    let brand = table.round(&[]).one("Brand");
    assert_eq!(brand["plan"]["does"], "attack", "a script's declaration is for its round alone");
    assert_eq!(brand["effects"], json!([{ "name": "bless", "text": "bless (+5 to hit)", "rounds": 3 }]));
}

#[test]
fn exports_are_files_that_the_command_line_reads() {
    let read = |text: &str| encounter::read(&Source::new("export", text)).unwrap().value;
    for (seed, file) in (0..20).zip([ORCS, CAPTAIN].into_iter().cycle()) {
        let mut table = Table::new(json!({ "file": file }), seed);
        while !table.round(&[]).game.is_over() {
            let resumed = Table::new(json!({ "file": table.game.export_present().unwrap() }), seed);
            for combatant in read(file).encounter.combatants {
                let (was, is) = (table.one(&combatant.name), resumed.one(&combatant.name));
                assert_eq!((&was["figures"], &was["effects"]), (&is["figures"], &is["effects"]));
                assert_eq!(was["state"] == "standing", is["state"] == "standing");
            }
        }
        assert_eq!(read(&table.game.export(Role::Gm).unwrap()).encounter, read(file).encounter);
    }
}

#[test]
fn a_roster_keeps_its_wounds() {
    let mut table = skirmish(&[]);
    table
        .act(json!({ "type": "gm", "who": "Orc", "damage": 20 }))
        .act(json!({ "type": "gm", "who": "Orc 1", "damage": 30 }));
    let mut combatants: Vec<Value> = table.game.roster("orcs").unwrap().iter().map(|sheet| json!(sheet)).collect();
    assert_eq!(combatants.len(), 2, "the fallen are left out");
    combatants.push("monster 1, ac 6, d6".into());
    let mut next = Table::of(combatants.into(), &[]);
    assert_eq!(next.one("Orc 2")["figures"]["hp"], 30);
    assert_eq!(next.act(json!({ "type": "gm", "who": "Orc 2", "heal": 99 })).one("Orc 2")["figures"]["hp"], 50);
}

/// The players must not be able to tell two monsters apart by anything but what befalls.
#[test]
fn veiled_figures_make_no_difference_to_what_players_get() {
    let play = |monster: &str, bonus: i32| {
        let party = ["fighter 6, name Brand, hp 34, ac 4, d8", "fighter 30, name Hugh, hp 40, ac 4, hold"];
        let mut table = Table::of(json!([party[0], party[1], monster]), &["party", "monsters"]);
        table.act(json!({ "type": "gm", "who": "monsters", "label": "rage", "to_hit": bonus, "rounds": bonus }));
        table.act(json!({ "type": "gm", "who": "monsters", "heal": bonus }));
        table.act(json!({ "type": "declare", "who": "monsters", "does": "attack", "target": "Brand" })).round(&[]);
        let rolls =
            [1, 5, 2, 3, 1].map(|roll| table.leaked() + &table.act(json!({ "type": "roll", "total": roll })).leaked());
        assert!(table.leaked().contains("Monster is seized by Hugh."));
        rolls
    };
    assert_eq!(play("monster 4+1, hp 77, ac 5, d6", 5), play("monster 9, ac 2, d12, armed, size +2", 10));
}

#[test]
fn the_hidden_are_never_named_even_in_the_past() {
    let mut table = skirmish(&["party"]);
    let lurker = "fighter 20, name Lurker, side assassins, hp 500, ac 3, damage 4, target Brand";
    table.act(json!({ "type": "reinforce", "combatants": [lurker] }));
    table.act(json!({ "type": "declare", "who": "Brand", "does": "attack", "target": "Lurker" })).round(&[1, 1]);
    assert!(table.leaked().contains("Lurker attacks Brand. Hit for 4."));

    table.act(json!({ "type": "hide", "who": "assassins", "hidden": true }));
    table.act(json!({ "type": "figures", "side": "assassins", "open": true }));
    assert!(table.leaked().contains("Brand takes 4."));
    table.act(json!({ "type": "declare", "who": "Lurker", "does": "hold", "target": "Brand" }));
    while !table.game.is_over() {
        let waiting = table.leaked() + &table.round(&[]).leaked();
        if !table.view()["prompt"].is_null() {
            table.act(json!({ "type": "finish" }));
        }
        let leaked = waiting + &table.leaked();
        assert!(!leaked.contains("Lurker") && !leaked.contains("assassins"), "{leaked}");
        if table.view()["round"] == 4 {
            table.act(json!({ "type": "gm", "who": ["party", "orcs"], "leave": true }));
        }
    }
    assert_eq!(table.view_for(Role::Watcher)["verdict"], "The fight is over.");
    assert!(!table.leaked().contains("assassins"));
    assert!(table.game.export(Role::Watcher).is_err());
    assert!(table.game.act(Role::Watcher, &from_value(json!({ "type": "round" })).unwrap()).is_err());
    assert!(table.act(json!({ "type": "hide", "who": "Lurker", "hidden": false })).leaked().contains("4 × fighter 20"));
}

#[test]
fn the_odds_count_one_who_will_be_left_helpless() {
    let cast = [
        "fighter 1, name Ann, hp 9, ac 6, d4",
        "monster 1, name Mule, side party, hp 1, ac 9, d4",
        "monster 9, name Foe, hp 900, ac 9, d4",
    ];
    let mut table = Table::of(json!(cast), &[]);
    table.act(json!({ "type": "gm", "who": "Ann", "condition": "paralysed" }));
    let odds = table.odds();
    let [ann, party] = [&odds["combatants"][0], &odds["sides"][0]];
    assert_eq!(ann["falls"]["chance"], 0.0);
    assert!([&ann["dies"], &party["character_dies"]].iter().all(|it| it["chance"].as_f64().unwrap() > 0.999), "{odds}");
    assert!(odds["sides"][1]["character_dies"].is_null());
}

#[test]
fn the_odds_start_from_the_present() {
    let duellist = |name| format!("fighter 5, name {name}, side {name}s, hp 9, ac 6, damage 1");
    let mut table = Table::of(json!(["A", "B"].map(duellist)), &[]);
    table.act(json!({ "type": "gm", "who": ["A", "B"], "damage": 8 }));
    // Each hits half the time, and one blow ends it: A alone, B alone and both are equally likely.
    let odds = table.odds();
    assert!((odds["sides"][0]["wins"]["chance"].as_f64().unwrap() - 1.0 / 3.0).abs() < 1e-9, "{odds}");
    table.act(json!({ "type": "declare", "who": "B", "does": "wait" }));
    assert!(table.odds()["sides"][0]["wins"]["chance"].as_f64().unwrap() > 0.999);

    let endless = Table::of(json!(["99 x mage 1, hp 9000, ac 9, d4", "99 x monster 0+9000, ac 9, d4"]), &[]).odds();
    assert!(endless["trials"].as_u64().unwrap() < 100, "the work is capped");
}

#[test]
fn bad_setups_say_what_is_wrong() {
    let refusal = |setup| LiveFight::create(from_value(setup).unwrap(), 1).unwrap_err().to_string();
    let with = |second: Value| refusal(json!({ "encounter": { "combatant": ["monster 1, ac 6, d6", second] } }));
    assert!(with(json!({ "phrase": "mage 1, hp 3, d4", "name": "Pell", "ac": "x" })).starts_with("Pell: ac:"));
    assert!(with(json!("mage 1, hp 3, ac 9, dager")).contains("did you mean `dagger`"));
    assert!(with(json!("400 x mage 1, hp 3, ac 9, d4")).contains("at most 300"));
    assert!(with(json!(7)).contains("must be a table"));
    assert!(refusal(json!({ "file": "title = \"x\"\narmoury = \"arms.toml\"" })).contains(":2:"));
    assert!(refusal(json!({})).contains("either"));
}

#[test]
fn the_calculators_agree_with_the_rules() {
    let hit = json!({ "attacker": "scout 4, dex +5", "target": "ac -1", "missile": true, "modifiers": ["dark=-10"] });
    assert_eq!(from_value::<tools::Hit>(hit).unwrap().work_out().unwrap().chance, 16 + 5 - 5 - 10);
    let grapple = json!({ "attackers": ["2 x fighter 5"], "victim": "mage 4", "holding": true });
    assert_eq!(from_value::<tools::Grapple>(grapple).unwrap().work_out().unwrap().chance, 30 + 15 - 12 + 40);
}

#[test]
fn a_record_keeps_its_events() {
    let setup = json!({
        "encounter": { "combatant": ["fighter 6, name Brand, hp 34, ac 4, d8", "monster 1, hp 50, ac 6, d6"] },
        "by_hand": ["Brand"],
    });
    let mut change = LiveFight::create(from_value(setup).unwrap(), 1).unwrap();
    for action in
        [json!({ "type": "round" }), json!({ "type": "roll", "total": 54 }), json!({ "type": "roll", "total": 7 })]
    {
        change = change.next.act(Role::Gm, &from_value(action).unwrap()).unwrap();
    }
    let record = json!(change.record);
    let blow = record["events"].as_array().unwrap().iter().find(|event| event["attacker"] == 0).unwrap();
    assert_eq!(
        json!([blow["type"], blow["chance"], blow["roll"], blow["hp_left"]]),
        json!(["attack", 24 + 30, 54, 50 - 7])
    );
}

#[test]
fn a_roll_late_in_a_round_is_recorded_in_no_more_than_an_early_one() {
    let cast = json!(["60 x mage 1, name M, hp 9, ac 9, d4", "monster 0+900, ac 9, wait"]);
    let mut table = Table::of(cast, &["party"]);
    let tenth = table.round(&[100; 10]).record_bytes();
    (0..40).for_each(|_| _ = table.act(json!({ "type": "roll", "total": 100 })));
    // Only the roller's number is longer.
    assert!(table.record_bytes() < tenth + 10, "{tenth} bytes, and then {}", table.record_bytes());
}

#[test]
fn a_newcomer_rolls_as_his_side_does() {
    let mut table = skirmish(&["party"]);
    let newcomers = ["cleric 2, name Odo, hp 9, ac 5, d6", "monster 2, name Wolf, side orcs, ac 7, d6"];
    table.act(json!({ "type": "reinforce", "combatants": newcomers }));
    assert_eq!(json!([table.one("Odo")["by_hand"], table.one("Wolf")["by_hand"]]), json!([true, false]));
}

#[test]
fn the_calculators_warn_of_what_does_not_count() {
    let hit = |attacker: &str, target: &str| {
        from_value::<tools::Hit>(json!({ "attacker": attacker, "target": target })).unwrap().work_out().unwrap()
    };
    assert!(hit("scout 5, long bow", "ac 4").warnings.concat().contains("tick Missile"));
    assert!(hit("fighter 5", "ac 4, dex +5").warnings.concat().contains("does not protect him"));
    assert_eq!(hit("fighter 5", "ac 15").warnings.len(), 1, "an ascending AC");
    assert_eq!(hit("fighter 5", "6").chance, 20 + 30);

    let grapple = json!({ "attackers": ["fighter 5, surprise"], "victim": "mage 4, rear", "holding": true });
    let warnings = from_value::<tools::Grapple>(grapple).unwrap().work_out().unwrap().warnings.concat();
    assert!(warnings.contains("only for an attacker") && warnings.contains("only in the first attempt"), "{warnings}");
}

#[test]
fn a_slip_in_a_target_gets_one_likely_mend() {
    for (target, mend) in [
        ("chian", "did you mean `chain`?"),
        ("leathr +1", "did you mean `leather`?"),
        ("chain, sheild", "did you mean `shield`?"),
        ("ac 6, pronne", "did you mean `prone`?"),
        ("chain and shield", "did you mean `chain, shield`?"),
        ("plate+shield", "did you mean `plate, shield`?"),
        ("trol", "did you mean `Troll`?"),
        ("figther 3, chain", "did you mean `fighter`?"),
        ("studded", "one of: none, leather, chain, plate"),
    ] {
        let hit = from_value::<tools::Hit>(json!({ "attacker": "fighter 5", "target": target })).unwrap();
        let faults: Vec<_> = hit.work_out().unwrap_err().0.iter().map(ToString::to_string).collect();
        assert!(faults.len() == 1 && faults[0].contains(mend), "{target}: {faults:?}");
    }
}

#[test]
fn a_phrase_with_only_a_bow_shoots() {
    let archers = ["scout 4, name Wren, hp 9, ac 7, short bow", "scout 4, name Pell, hp 9, ac 7, short bow, wait"];
    let table = Table::of(json!([archers[0], archers[1], "monster 1, ac 6, d6"]), &[]);
    assert_eq!(json!([table.one("Wren")["plan"]["does"], table.one("Pell")["plan"]["does"]]), json!(["shoot", "wait"]));
}

#[test]
fn a_second_wave_is_lettered_but_a_second_character_is_refused() {
    let mut table = skirmish(&[]);
    let reinforce = |phrase: &str| json!({ "type": "reinforce", "combatants": [phrase] });
    table.act(reinforce("2 x monster 1, name Orc, side orcs, hp 4, ac 6, d6"));
    table.act(reinforce("monster 1, name Orc, side orcs, hp 5, ac 6, d6"));
    assert_eq!(json!([table.one("Orc B 2")["figures"]["hp"], table.one("Orc C")["figures"]["hp"]]), json!([4, 5]));
    assert!(table.refusal(reinforce("fighter 6, name Brand, hp 9, ac 4, d8")).contains("two combatants"));
}

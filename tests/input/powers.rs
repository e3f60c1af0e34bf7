//! Powers, casters' lists, defences and their entries in scripts, as files and phrases give them.

use affray_fight::{
    Calling, Class, Condition, Damage, Deed, Effect, Encounter, GmAction, Id, Power, PowerRef, SaveKind, Side, When,
};
use affray_fight_text::input::Description;
use affray_fight_text::input::encounter;
use affray_fight_text::input::powers::{self, Library};
use affray_gate::{Checked, Faults, Source};
use serde_json::json;

/// `top` is the top of the file, and `keys` are the mage's.
fn try_read(top: &str, keys: &str) -> Result<Checked<Encounter>, Faults> {
    let text = format!(
        "{top}
        [[combatant]]
        name = 'Wren'\nside = 'party'\nclass = 'mage'\nlevel = 5\nhp = 12\nac = 9\ndamage = '1d4'\n{keys}
        [[combatant]]
        name = 'Imp'\nside = 'imps'\ncount = 2\nhd = 1\nac = 6\ndamage = '1d6'"
    );
    let Checked { value, warnings } = encounter::read(&Source::new("file", &text))?;
    Ok(Checked { value: value.encounter, warnings })
}

fn read(top: &str, keys: &str) -> Encounter {
    let checked = try_read(top, keys).unwrap_or_else(|faults| panic!("{faults}"));
    assert_eq!(checked.warnings, []);
    checked.value
}

fn uses(encounter: &Encounter) -> Vec<(&str, Option<u16>)> {
    encounter[Id(0)].profile.powers.iter().map(|power| (power.name.as_str(), power.uses)).collect()
}

fn damage(power: &Power) -> String {
    let Some(Damage::Dice(dice)) = power.damage() else { panic!("{power:?}") };
    dice.to_string()
}

#[test]
fn the_built_in_powers_read_cleanly_and_are_written_back_alike() {
    let library = Library::built_in();
    assert_eq!(library.powers().len(), powers::BUILT_IN_TEXT.matches("\n[[power]]").count());
    let rows: Vec<_> = library.powers().iter().map(|power| powers::write(power)).collect();
    let again = Description::of_unfinished_form(json!({ "power": rows }).as_object().unwrap(), 0).unwrap().value;
    assert_eq!(again.catalogue.powers.powers(), library.powers());
}

#[test]
fn a_row_is_read_and_outranks_its_built_in_namesake() {
    let row =
        "power = [{ name = \"Ghoul’s Touch\", when = 'hit', save = 'paralysis', condition = 'paralyzed', rounds = 3 }]";
    let encounter = read(row, "powers = ['ghouls touch']");
    let touch = &encounter[Id(0)].profile.powers[0];
    assert_eq!((touch.when, touch.save.unwrap().kind), (When::Hit, SaveKind::Paralysis));
    assert_eq!(touch.effects(), [Effect::Condition(Condition::Paralysed)]);
    assert_eq!(touch.rounds.as_ref().unwrap().to_string(), "3");
}

#[test]
fn a_row_may_change_just_some_keys_of_another() {
    let top = "power = [{ name = 'ice storm', like = 'fireball', kind = 'Cold', save = 'none' }]";
    let encounter = read(top, "powers = ['ice storm x3', { name = 'fireball', damage = '1d8' }, 'magic missile']");
    let [ice, fire, missile] = &encounter[Id(0)].profile.powers[..] else { panic!() };
    assert_eq!((ice.kind(), ice.save, ice.uses, damage(ice)), (Some("cold"), None, Some(3), "5d6".into()));
    assert_eq!((fire.kind(), damage(fire), damage(missile)), (Some("fire"), "5d8".into(), "1d6+1".into()));
}

#[test]
fn a_caster_has_the_usual_list_unless_powers_are_off_and_a_file_can_replace_it() {
    assert_eq!(uses(&read("monster_powers = false", "")), []);
    assert_eq!(uses(&read("", ""))[..2], [("fireball", Some(1)), ("sleep", Some(1))]);
    assert_eq!(uses(&read("", "powers = []")), []);
    assert_eq!(uses(&read("", "powers = 'web, sleep x2'")), [("web", Some(1)), ("sleep", Some(2))]);

    let own = "caster = [{ class = 'mage', level = 2, powers = ['web', 'slow'] }, { class = 'mage', level = 6, powers = [] }]";
    let encounter = read(own, "extra_powers = ['healing potion', 'web x4']\nused = { slow = 1 }");
    assert_eq!(uses(&encounter), [("web", Some(4)), ("slow", Some(1)), ("healing potion", Some(1))]);
    assert_eq!(encounter[Id(0)].spent, [0, 1]);

    let has_a_list = |calling| !Library::built_in().usual(Class::Character(calling, 1)).is_empty();
    assert_eq!(Calling::ALL.map(has_a_list), [false, true, false, true, true]);
    let classes: toml::Table = toml::from_str(powers::BUILT_IN_TEXT).unwrap();
    let mut classes = classes["caster"].as_array().unwrap().iter().map(|list| list["class"].as_str().unwrap());
    assert!(classes.all(|class| ["cleric", "mage"].contains(&class)), "the library assumes that no others have a list");
}

#[test]
fn a_phrase_gives_powers_and_defences() {
    let first = |phrase: &str| {
        let form = json!({ "combatant": [phrase, { "phrase": "wolf", "side": "pack" }] });
        Description::of_form(form.as_object().unwrap()).unwrap().value.encounter
    };
    for (phrase, expected) in [
        ("mage 9, hp 9, ac 9, sleep x2, web", &["sleep", "web"][..]),
        ("mage 9, hp 9, ac 9, spells web/sleep", &["web", "sleep"]),
        ("mage 1, hp 4, ac 9, healing potion x2", &["sleep", "healing potion"]),
        ("cleric 9, hp 9, ac 9, mace, no powers", &[]),
    ] {
        assert_eq!(Vec::from_iter(uses(&first(phrase)).iter().map(|it| it.0)), expected, "{phrase}");
    }
    let profile =
        first("monster 3, ac 5, silver dagger, immune to fire/sleep, needs +2, save 60").combatants.remove(0).profile;
    assert_eq!((profile.melee.kind.as_deref(), profile.defences.needs_plus), (Some("silver"), 2));
    assert_eq!(profile.defences.immune, ["fire", "asleep"]);
    assert_eq!(Vec::from_iter(profile.defences.saves.into_values()), [60; 5]);
}

#[test]
fn a_script_declares_powers_and_manoeuvres() {
    let script = "round = [{ declare = [{ who = 'Wren', power = 'SLEEP', target = 'imps' }, { who = 'Imp', manoeuvre = 'parry' }] }]";
    let encounter = read(script, "powers = ['web', 'sleep']");
    let [wren, imp, _] = &encounter.script(1).declarations[..] else { panic!() };
    assert_eq!((wren.deed, wren.power, &wren.targets[..]), (Deed::Use, Some(PowerRef::Own(1)), &[Id(1), Id(2)][..]));
    assert_eq!(
        (imp.deed, encounter.power(imp.who, imp.power.unwrap()).unwrap().name.as_str()),
        (Deed::Attack, "parry")
    );
    assert_eq!(encounter.common_powers.len(), 1);
}

#[test]
fn the_game_master_calls_for_saves_and_makes_up_powers() {
    let entries = "{ who = 'Imp', save = 'poison' },
        { who = 'Imp', label = 'trap', save = 'wand', saved = 'half', damage = '2d6', kind = 'fire' },
        { who = 'Imp', power = 'fireball', level = 7 },
        { who = 'Imp', power = { condition = 'webbed', rounds = '1d4' } },
        { who = 'Wren', power = 'web', uses = 0 },";
    let encounter = read(&format!("round = [{{ gm = [{entries}] }}]"), "powers = 'web'");
    let actions: Vec<_> = encounter.script(1).before.iter().map(|entry| &entry.action).collect();
    let [GmAction::Power(call), GmAction::Power(trap), GmAction::Power(fireball), GmAction::Power(web), uses] =
        &actions[..]
    else {
        panic!("{actions:?}")
    };
    assert!(!call.does_something() && call.save.unwrap().kind == SaveKind::Poison);
    assert_eq!((trap.name.as_str(), trap.kind(), trap.save.unwrap().halves), ("trap", Some("fire"), true));
    assert_eq!((damage(fireball), web.effects()), ("7d6".into(), &[Effect::Condition(Condition::Webbed)][..]));
    assert_eq!(**uses, GmAction::Uses { power: "web".into(), left: 0 });
}

#[test]
fn house_rules_and_saving_throws() {
    let top = "house_rules = { ambush = 'Imps', morale = { imps = '60%' }, critical = true, dying = 7 }
        saves = { mage = [{ level = 1, poison = 21, wand = 22, paralysis = 23, breath = 24, spell = 25 }] }";
    let encounter = read(top, "leader = true");
    let rules = &encounter.house_rules;
    assert_eq!((rules.ambush, &rules.morale[..]), (Some(Side(1)), &[(Side(1), 60)][..]));
    assert_eq!((rules.critical, rules.dying), (Some(5), Some(7)));
    let breath = |who| affray_fight::Fight::new(&encounter).save(Id(who), SaveKind::Breath).total;
    assert_eq!([breath(0), breath(1)], [24, 30]);
}

#[test]
fn each_mistake_is_one_fault_with_its_line_and_a_mend() {
    let row = |keys: &str| format!("power = [{{ name = 'zap', {keys} }}]");
    let declare = |keys: &str| format!("round = [{{ declare = [{{ who = 'Wren', {keys} }}] }}]");
    let gm = |keys: &str| format!("round = [{{ gm = [{{ who = 'Wren', {keys} }}] }}]");
    let many =
        format!("powers = [{}]", String::from_iter((0..33).map(|nth| format!("{{ name = 'p{nth}', like = 'web' }},"))));
    for (top, keys, said) in [
        (String::new(), "powers = ['firebal']", "did you mean `fireball`?"),
        (String::new(), "powers = ['sleep', 'sleep']", "write `sleep x2`"),
        (String::new(), "powers = ['hug']", "attack 2, which is never made"),
        (String::new(), "powers = ['stench x2']", "always on has no uses"),
        (String::new(), &many, "at most 32 powers"),
        (String::new(), "immune = ['fier']", "did you mean `fire`?"),
        (String::new(), "immune = ['aslep']", "did you mean `asleep`?"),
        (String::new(), "tags = 'undaed'", "did you mean `undead`?"),
        (String::new(), "hurt_by = 'silver'", "give `needs_plus = 1`"),
        (String::new(), "save = { posion = 50 }", "did you mean `poison`?"),
        (String::new(), "powers = 'web'\nused = { web = 2 }", "from 0 to 1"),
        (row("when = 'spel', slay = true"), "powers = 'zap'", "did you mean `spell`?"),
        (row("slay = true"), "", "has no `when`"),
        (row("when = 'spell', heal = 5"), "", "would reach an enemy"),
        (row("when = 'spell', to_hit = 20"), "", "would reach an enemy"),
        (row("when = 'hit', damge = 3"), "", "did you mean `damage`?"),
        (row("when = 'hit'"), "", "does nothing"),
        (row("when = 'hit', save = 'luck', slay = true"), "", "choose from: poison, wand"),
        (row("when = 'hit', condition = 'paralised'"), "", "did you mean `paralysed`?"),
        (row("when = 'hit', damage = 3, kind = 'colld'"), "", "did you mean `cold`?"),
        (row("when = 'hit', damage = 3, saved = 'half'"), "", "needs a `save`"),
        (row("when = 'hit', damage = 3, rounds = 2"), "", "nothing that could last"),
        (row("when = 'spell', damage = 3, attack = 1"), "", "goes with an attack"),
        (row("like = 'zap'"), "", "is not a power"),
        (row("when = 'spell', damage = '300d6', per_levels = 1"), "powers = 'zap'", "at level 5 its dice are too many"),
        (declare("power = 'sleep'"), "powers = []", "list it in `powers`"),
        (declare("does = 'use'"), "", "has no `power`"),
        (declare("power = 'parry'"), "", "declare it as the `manoeuvre`"),
        (declare("manoeuvre = 'pary'"), "", "did you mean `parry`?"),
        (declare("does = 'hold', manoeuvre = 'parry'"), "", "goes with `attack`"),
        (declare("power = 'regeneration'"), "powers = 'regeneration'", "happens by itself"),
        (declare("power = 'magic missile', target = 'imps'"), "powers = 'magic missile'", "reaches only one"),
        (gm("power = 'fireball'"), "", "has no `level`"),
        (gm("power = 'dragon fire'"), "", "depends on who uses it"),
        (gm("power = 'web', heal = 2"), "", "exactly one thing"),
        ("house_rules = { ambush = 'imp' }".into(), "", "did you mean `imps`?"),
        ("house_rules = { back_rank_idle = true }".into(), "", "turn on `back_rank`"),
        ("saves = { mage = [] }".into(), "", "must start at level 1"),
    ] {
        let Faults(faults) = try_read(&top, keys).unwrap_err();
        assert_eq!(faults.len(), 1, "{top}{keys}: {faults:?}");
        assert!(faults[0].to_string().contains(said), "{top}{keys}: {}", faults[0]);
        let line = if top.is_empty() { 9 + keys.lines().count() } else { 1 };
        assert!(faults[0].line() == Some(line) || said.contains("at level"), "{}", faults[0]);
    }
}

#[test]
fn a_new_kind_is_welcome_but_one_that_nothing_has_gets_a_warning() {
    read(
        "power = [{ name = 'shout', when = 'breath', damage = 3, kind = 'sonic' }]",
        "immune = 'sonic'\npowers = 'shout'",
    );
    for (keys, said) in [("immune = 'sonic'", "nothing here is of the kind `sonic`"), ("save = 14", "14 on d20 is 35")]
    {
        assert!(try_read("", keys).unwrap().warnings[0].to_string().contains(said), "{keys}");
    }
}

#[test]
fn what_would_silently_do_nothing_gets_a_warning() {
    for (top, keys, said) in [
        ("power = [{ name = 'zap', when = 'hit', save = 'death', slay = true }]", "", "nobody has the power `zap`"),
        ("", "powers = [{ name = 'barb', when = 'shot', damage = 1 }]", "it does not shoot"),
        (
            "round = [{ gm = [{ who = 'Wren', damage = 5, label = 'Fire' }] }]",
            "powers = 'regeneration'",
            "only labelled `fire`",
        ),
    ] {
        let warnings = try_read(top, keys).unwrap().warnings;
        assert!(matches!(&warnings[..], [only] if only.to_string().contains(said)), "{warnings:?}");
    }
}

#[test]
fn tags_and_immunities_add_to_a_monsters_own() {
    let skeleton = |keys: &str| {
        let text =
            format!("combatant = [{{ monster = 'skeleton', side = 'a', {keys} }}, {{ monster = 'orc', side = 'b' }}]");
        encounter::read(&Source::new("", &text)).unwrap().value.encounter.combatants.remove(0).profile.defences
    };
    let boss = skeleton("tags = ['boss'], immune = 'fire'");
    assert_eq!(boss.tags, ["undead", "boss"]);
    assert!(["asleep", "fire"].iter().all(|word| boss.immune.contains(&word.to_string())), "{boss:?}");
    assert!(skeleton("tags = []").tags.is_empty());
}

#[test]
fn images_dispelling_and_a_limit_on_slaying_are_refused_where_they_make_no_sense() {
    for (keys, why) in [
        ("images = 3", "would reach an enemy"),
        ("on = 'self', images = 21", "20"),
        ("on = 'enemies', dispel = true", "allies"),
        ("on = 'ally', dispel = true, heal = 1", "does nothing else"),
        ("damage = 3, slay_max_hd = 4", "slay = true"),
    ] {
        let row = format!("power = [{{ name = 'odd', when = 'spell', {keys} }}]");
        let faults = try_read(&row, "").unwrap_err().to_string();
        assert!(faults.contains(why), "{faults}");
    }
}

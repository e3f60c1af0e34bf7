//! Every built-in monster loads, can be named, fights, and uses each of its powers.

use std::collections::BTreeSet;

use affray_dice::Seeded;
use affray_fight::{Declaration, Deed, Encounter, Event, Fight, Happening, Id, On, Power, PowerRef, When};
use affray_fight_text::input::{bestiary, encounter, phrase};
use affray_gate::Source;

fn rows() -> Vec<toml::Table> {
    let mut file: toml::Table = bestiary::BUILT_IN_TEXT.parse().unwrap();
    file.remove("combatant").unwrap().try_into().unwrap()
}

fn names() -> Vec<String> {
    rows().iter().map(|row| row["name"].as_str().unwrap().to_owned()).collect()
}

/// Two of the monster against six fighters, who can hurt anything and take a long time to fall.
/// They may open at a distance, for what is thrown.
fn against_fighters(monster: &str, level: u16) -> Encounter {
    let text = format!(
        "distance = '1d4x30-30'\n[[combatant]]\nmonster = \"{monster}\"\nside = 'monsters'\ncount = 2
        [[combatant]]\nname = 'Fighter'\nside = 'party'\ncount = 6\nclass = 'fighter'\nlevel = {level}\nhp = 60\nac = 9
        weapon = 'dagger +3'"
    );
    let read = encounter::read(&Source::new(monster, &text)).map_err(|faults| faults.to_string()).unwrap();
    assert_eq!(read.warnings, [], "{monster}");
    read.value.encounter
}

/// Whether the event shows the power changing something: a victim's state, or a chance that was rolled against.
fn shows(event: &Event, power: &Power) -> bool {
    use Happening::{Damaged, Drained, Healed, Laid, Routed, Seized, Slain};
    match event {
        Event::Power(event) if event.power == power.name => match event.what {
            Damaged { taken, .. } => taken > 0,
            Healed { healed, .. } => healed > 0,
            Laid { .. } | Drained { .. } | Slain | Routed | Seized => true,
            _ => false,
        },
        Event::Power(_) => false,
        _ => (power.when, power.on) == (When::Always, On::User) && format!("{event:?}").contains(&power.name),
    }
}

#[test]
fn there_are_at_least_120_and_none_is_lost_in_the_reading() {
    let (names, read) = (BTreeSet::from_iter(names()), bestiary::built_in().monsters(&Default::default()));
    assert!(names.len() >= 120 && names.len() == rows().len());
    assert_eq!(BTreeSet::from_iter(read.into_iter().map(|monster| monster.name)), names);
}

#[test]
fn each_can_be_named_in_a_phrase_alone_or_in_numbers() {
    for name in names().into_iter().map(|name| name.to_lowercase()) {
        let plural = match name.as_str() {
            "cyclops" => name.clone(),
            it if it.ends_with("man") => format!("{}men", &it[..it.len() - 3]),
            it if it.ends_with("wolf") => format!("{}ves", &it[..it.len() - 1]),
            it if it.ends_with('y') => format!("{}ies", &it[..it.len() - 1]),
            it if it.ends_with(['s', 'x']) || it.ends_with("ch") => format!("{it}es"),
            it => format!("{it}s"),
        };
        let read =
            |text: &str| phrase::read(text, &Default::default()).map_err(|faults| faults.to_string()).unwrap().value;
        let (one, three) = (read(&name), read(&format!("3 {plural}")));
        assert_eq!((one.count, three.count, one.profile), (1, 3, three.profile), "{name}");
    }
}

#[test]
fn each_fights_and_each_of_its_powers_takes_effect() {
    let mut idle = Vec::new();
    for name in names() {
        let encounters = [2, 9].map(|level| against_fighters(&name, level));
        let (mut unseen, mut has_hit) = (encounters[0].combatants[0].profile.powers.clone(), false);
        for seed in 0..200 {
            let (mut events, mut encounter) = (Vec::new(), encounters[seed as usize % 2].clone());
            // He may always have something better to do, so in the end he is told.
            let own = &encounter.combatants[0].profile.powers;
            if let Some(place) = own.iter().position(|it| seed >= 100 && it.when.is_deed() && unseen.contains(it)) {
                let power = Some(PowerRef::Own(place as _));
                let told = Declaration { power, ..Declaration::new(Id(0), Deed::Use, Vec::new()) };
                encounter.scripts.entry(1).or_default().declarations.push(told);
            }
            let Ok(_) = Fight::new(&encounter).play(&mut Seeded::new(seed), &mut events);
            unseen.retain(|power| !events.iter().any(|event| shows(event, power)));
            has_hit |= events
                .iter()
                .map(|event| serde_json::json!(event))
                .any(|event| event["type"] == "attack" && event["attacker"] == 0 && event["damage"].is_object());
            if has_hit && unseen.is_empty() {
                break;
            }
        }
        let wounds = encounters[0].combatants[0].profile.melee.attacks.iter().any(|dice| dice.bounds().1 > 0);
        idle.extend((wounds && !has_hit).then(|| format!("{name} never hit")));
        idle.extend(unseen.iter().map(|power| format!("{name}: {}", power.name)));
    }
    assert_eq!(idle, [""; 0]);
}

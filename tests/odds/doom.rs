//! Who counts as dead. The game master's entries decide each fight here, so every chance is 0 or 1.

use affray_fight::odds::Unwatched;
use affray_fight::odds::exact::{self, Budget};
use affray_fight::{Encounter, Fight};
use affray_fight_text::input::goal;

use crate::odds::encounter;
use crate::odds::standing_orders::by_both_methods;

/// One round in which nobody strikes. `ann` is more of her keys.
fn scene(rules: &str, ann: &str, gm: &[&str]) -> Encounter {
    let gm: Vec<_> = gm.iter().map(|entry| format!("{{ {entry} }}")).collect();
    encounter(&format!(
        "max_rounds = 1
        house_rules = {{ dying = 10{rules} }}
        combatant = [
          {{ name = 'Ann', side = 'party', class = 'fighter', level = 1, hp = 5, ac = 9, tactic = 'wait'{ann} }},
          {{ name = 'Mule', side = 'party', hd = 1, hp = 5, ac = 9, tactic = 'wait' }},
          {{ name = 'Dog', side = 'party', hd = 1, hp = 5, ac = 9, tactic = 'wait' }},
          {{ name = 'Foe', side = 'foes', hd = 1, hp = 5, ac = 9, tactic = 'wait' }},
        ]
        round = [{{ gm = [{}] }}]",
        gm.join(", ")
    ))
}

/// In the odds and in goals, by both methods.
#[track_caller]
fn assert_dies(encounter: &Encounter, dies: bool) {
    let (fight, dies) = (Fight::new(encounter), f64::from(dies));
    by_both_methods(&fight, |odds| odds.character_dies[0], dies);
    by_both_methods(&fight, |odds| odds.combatants[0].dies(), dies);
    for (text, chance) in [("Ann dies", dies), ("Ann survives", 1.0 - dies), ("nobody dies", 1.0 - dies)] {
        assert_goal(encounter, text, chance);
    }
}

#[track_caller]
fn assert_goal(encounter: &Encounter, text: &str, chance: f64) {
    let (fight, goal) = (Fight::new(encounter), goal::read(text, encounter).unwrap());
    let exact = goal.chance_in(encounter, &exact::odds(&fight, Budget::FULL).unwrap()).unwrap();
    assert_eq!([exact, goal.simulate(&fight, 1, 5, &Unwatched)].map(|it| it.probability), [chance; 2], "{text}");
}

const FRIENDS_FALL: &str = "who = ['Mule', 'Dog'], damage = 9";
const FOE_FALLS: &str = "who = 'Foe', damage = 9";
const PARALYSED: &str = "who = 'Ann', condition = 'paralysed'";

#[test]
fn whether_the_stricken_die_depends_on_who_wins() {
    let endings: [&[&str]; 4] = [&[FOE_FALLS], &[FRIENDS_FALL], &[FRIENDS_FALL, FOE_FALLS], &[]];
    // If her side wins, if it loses, if all fall, and if the fight is stopped.
    for (stroke, deaths) in [
        ("condition = 'paralysed'", [false, true, false, false]),
        ("condition = 'charmed'", [false, true, false, false]),
        ("condition = 'petrified', rounds = 9", [false, true, false, false]),
        ("condition = 'petrified'", [true; 4]),
        ("damage = 6", [false, true, true, false]),
        ("damage = 20", [true; 4]),
        ("leave = true", [false; 4]),
    ] {
        let stroke = format!("who = 'Ann', {stroke}");
        for (ending, dies) in endings.into_iter().zip(deaths) {
            println!("{stroke}, {ending:?}");
            assert_dies(&scene("", "", &[&[stroke.as_str()], ending].concat()), dies);
        }
    }
}

#[test]
fn one_who_is_left_behind_dies_unless_she_is_wanted_alive() {
    let (flight, gm) = (", flee_at = { party = '1/3' }", [PARALYSED, "who = 'Mule', damage = 9"]);
    for (ann, dies) in [("", true), (", wanted_alive = true", false)] {
        let encounter = scene(flight, ann, &gm);
        assert_dies(&encounter, dies);
        assert_goal(&encounter, "Ann captured", 1.0);
        assert_goal(&encounter, "Ann falls", dies.into());
        assert_goal(&encounter, "Dog survives", 1.0);
    }
}

#[test]
fn one_who_is_tied_in_a_plain_fight_dies() {
    // Nobody has a power or does any damage, so she dies just when she is tied.
    let encounter = encounter(
        "max_rounds = 4
        combatant = [
          { name = 'Ann', side = 'a', class = 'fighter', level = 1, hp = 5, ac = 9, tactic = 'wait' },
          { name = 'Holder', side = 'b', hd = 8, hp = 5, ac = 9, tactic = 'hold' },
          { name = 'Roper', side = 'b', hd = 1, hp = 5, ac = 9, tactic = 'tie' },
        ]",
    );
    let fight = Fight::new(&encounter);
    let tied = exact::odds(&fight, Budget::FULL).unwrap().combatants[0].captured;
    assert!(tied > 0.1);
    by_both_methods(&fight, |odds| odds.character_dies[0], tied);
    by_both_methods(&fight, |odds| odds.combatants[0].dies(), tied);
}

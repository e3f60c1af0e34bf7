//! The odds: known answers, and each fast path against its slow twin.

mod brawl;
mod d20;
mod dice;
mod doom;
mod exact;
mod field;
mod powers;
mod random;
mod rooms;
mod sides;
mod simulation;
mod standing_orders;
mod whole_rounds;

use affray_fight::Encounter;
use affray_fight_text::input::encounter;
use affray_gate::Source;

/// A brawl, whose casters have only the powers that the text gives them, unless it says otherwise.
fn encounter(text: &str) -> Encounter {
    let switch = if text.contains("monster_powers") { "" } else { "monster_powers = false\n" };
    let field = if text.contains("field =") { "" } else { "field = 'brawl'\n" };
    encounter::read(&Source::new("a test", &format!("{switch}{field}{text}"))).unwrap().value.encounter
}

/// The same combatants, all picking their targets at random.
fn at_random(text: &str) -> String {
    text.replace(", side =", ", target = 'random', side =")
}

#[track_caller]
fn assert_close(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}

/// Small fights that between them use every rule.
const FIGHTS: [&str; 8] = [
    // Wrestling an armed ogre who hits back.
    r#"combatant = [
      { name = "A", side = "a", class = "fighter", level = 9, hp = 14, armor = "leather", shield = true, tactic = "crush", conditions = ["surprise"] },
      { name = "B", side = "b", hd = "1+1", ac = 5, damage = "1d4/1d4", armed = true },
    ]"#,
    // A capture, with a rescuer.
    r#"combatant = [
      { name = "A", side = "a", class = "fighter", level = 10, hp = 4, ac = 4, tactic = "hold", target = "C" },
      { name = "B", side = "a", class = "scout", level = 2, hp = 3, ac = 7, tactic = "tie" },
      { name = "C", side = "b", hd = 1, hp = 3, ac = 6, damage = "1d3" },
      { name = "D", side = "b", hd = 6, hp = 2, ac = 6, tactic = "crush" },
    ]
    max_rounds = 12"#,
    // Twins with rolled hit points, on both sides of the file.
    r#"combatant = [
      { name = "Orc", side = "b", hd = "1/2", count = 3, ac = 7, damage = "1d3" },
      { name = "A", side = "a", class = "fighter", level = 4, hp = 4, count = 2, ac = 4, damage = "1d2/1d3" },
    ]"#,
    // Missiles before melee, three sides, and the weakest first.
    r#"combatant = [
      { name = "A", side = "a", class = "scout", level = 5, hp = 5, ac = 7, weapon = "sling", tactic = "shoot" },
      { name = "B", side = "b", hd = 2, hp = 4, ac = 6, damage = "1d4", target = "weakest" },
      { name = "C", side = "c", hd = 1, hp = 3, ac = 8, damage = "1d4-1" },
      { name = "D", side = "a", hd = 1, hp = 2, ac = 8, damage = "1" },
    ]"#,
    // Every house rule.
    r#"combatant = [
      { name = "A", side = "a", class = "fighter", level = 3, hp = 4, ac = 5, damage = "1d4" },
      { name = "M", side = "a", class = "mage", level = 3, hp = 2, ac = 9, weapon = "dagger", rank = "back", tactic = "shoot" },
      { name = "Rat", side = "b", hd = 1, hp = 2, count = 3, ac = 7, damage = "1d2" },
    ]
    house_rules = { back_rank = true, max_attackers = 2, flee_at = "50%" }"#,
    // A script: a split attack, a hold, a timed modifier, damage and healing.
    r#"combatant = [
      { name = "A", side = "a", class = "fighter", level = 8, hp = 5, ac = 5, damage = "1d3/1d3" },
      { name = "B", side = "b", hd = 2, hp = 4, count = 2, ac = 7, damage = "1d3" },
    ]
    [[round]]
    declare = [{ who = "A", does = "attack", target = ["B 1", "B 2"] }]
    gm = [{ who = "A", label = "bless", to_hit = 20, rounds = 3 }, { who = "B 1", heal = "1d3", when = "after" }]
    [[round]]
    declare = [{ who = "A", does = "hold" }]
    [[round]]
    number = 4
    declare = [{ who = "A", does = "attack" }]
    gm = [{ who = "B", damage = "1d2" }]"#,
    // Two who try to seize each other.
    r#"combatant = [
      { name = "A", side = "a", class = "fighter", level = 5, hp = 5, ac = 9, tactic = "crush", conditions = ["rear"] },
      { name = "B", side = "b", class = "fighter", level = 5, hp = 6, ac = 9, tactic = "crush", conditions = ["rear"] },
    ]"#,
    // A holder who may be shot off his victim.
    r#"combatant = [
      { name = "A", side = "a", class = "fighter", level = 9, hp = 3, ac = 5, tactic = "crush", count = 2 },
      { name = "B", side = "b", class = "scout", level = 4, hp = 3, ac = 7, weapon = "sling", tactic = "shoot", count = 2 },
    ]"#,
];

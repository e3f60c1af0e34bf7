//! The manual states the limits that the code has.

use affray_dice::{Dice, MAX_TOTALS, Throw};
use affray_fight::Power;
use affray_fight::odds::exact::Budget;
use affray_fight_text::input::vary;
use affray_fight_text::limits;

/// The figures in the row of the manual's tables that starts with these words.
fn stated(what: &str) -> Vec<u64> {
    let row = include_str!("../../docs/limits.md").lines().find(|row| row.starts_with(&format!("| {what}")));
    let cell = row.unwrap_or_else(|| panic!("no row for {what}")).split('|').nth(2).unwrap().replace(',', "");
    cell.split(' ').filter_map(|word| word.parse().ok()).collect()
}

/// A constant that its module keeps to itself.
fn private(file: &str, name: &str) -> u64 {
    let code = std::fs::read_to_string(format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let value = code.split(&format!("const {name}:")).nth(1).unwrap().split(['=', ';']).nth(1).unwrap();
    value.split("<<").map(|part| part.trim().replace('_', "").parse().unwrap()).reduce(|a, b| a << b).unwrap()
}

#[test]
fn the_manuals_figures_are_the_constants() {
    macro_rules! rows {
        ($($what:literal: $($figure:expr),+;)+) => {
            $(assert_eq!(stated($what), [$(u64::try_from(i128::try_from($figure).unwrap()).unwrap()),+], $what);)+
        };
    }
    rows! {
        "A file": limits::FILE_BYTES >> 20;
        "In a TOML": limits::TABLES, limits::KEYS_AND_VALUES;
        "In a workbook": affray_import::limits::SHEETS, affray_import::limits::CELLS, affray_import::limits::CELL_BYTES >> 20;
        "Powers": Power::MAX_EACH, limits::POWERS, limits::POWERS;
        "One power": limits::USES, Power::MAX_SHOTS, limits::ROUNDS;
        "Kinds": limits::WORDS;
        "A workbook": affray_import::limits::UNPACKED_BYTES >> 20;
        "Entries in an imported": affray_import::limits::IMPORTED;
        "A name": limits::NAME_CHARS, limits::NOTE_CHARS;
        "Weapons": limits::ARMOURY_ROWS;
        "Faults": limits::FAULTS;
        "One throw": Throw::MAX_COUNT, Throw::MAX_SIDES;
        "One expression": Dice::MAX_THROWS, Dice::MAX_TOTAL;
        "Dice in a round": limits::DICE;
        "Totals": MAX_TOTALS;
        "Combatants": limits::COMBATANTS;
        "One combatant": limits::ATTACKS, limits::MODIFIERS, limits::HIT_POINTS, limits::LEVEL;
        "A bonus": limits::PERCENT;
        "A width": limits::FEET;
        "Rounds": limits::ROUNDS;
        "Scripted": limits::SCRIPTED;
        "Events": limits::EVENTS;
        "A monk's": affray_arena_text::limits::SCORE;
        "Turns": affray_arena_text::limits::TURNS;
        "Trials": limits::TRIALS;
        "Points": vary::MAX_POINTS;
        "States": Budget::FULL.states, Budget::QUICK.states;
        "Moves": Budget::FULL.moves, Budget::QUICK.moves;
        "A live fight": private("crates/table/src/live/fight/setup.rs", "MOST_COMBATANTS"), private("crates/table/src/live/fight/setup.rs", "MOST_DICE");
        "A request": private("crates/table/src/service/routes.rs", "BODY_BYTES") >> 20, 1024;
        "Streams": private("src/web/connections.rs", "STREAMS");
        "Requests waiting": private("src/web/queues.rs", "WAITING");
    }
}

#[test]
fn the_library_cuts_a_long_log_short_but_finishes_the_fight() {
    let crowd = |side| {
        format!("{{ name = '{side}', side = '{side}', count = 50, hd = 1, hp = 1000000, ac = 9, damage = '1' }}")
    };
    let file = format!("max_rounds = 2100\ncombatant = [{}, {}]", crowd("a"), crowd("b"));
    let record = file.parse::<affray::Encounter>().unwrap().fight(1);
    assert_eq!((record.winner(), record.rounds()), (None, 2100));
    assert!(record.to_string().contains("too long to keep after round"));
}

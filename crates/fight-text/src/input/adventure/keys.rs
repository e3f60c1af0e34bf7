//! An adventure's keys. Those that an encounter has too mean the same, and hold in every stage.

use affray_gate::key::Shape::{self, Either, Figure, Flag, Many, Table, Text};
use affray_gate::key::{Key, key};

use crate::input::keys::{COMBATANT, ENCOUNTER, named};

pub const ADVENTURE_FILE: Shape = Table(ADVENTURE, &["party|combatant|combatants", "stage|stages"]);

/// An encounter's key of this name.
const fn shared(name: &str) -> Key {
    named(ENCOUNTER, name)
}

const CAST: Shape = Many(&Table(COMBATANT, &["name|monster"]));
const CURES: Key =
    key("cures", Flag, "Whether the party uses its cures after a stage that it wins. True unless given.");

#[rustfmt::skip]
pub const ADVENTURE: &[Key] = &[
    key("title", Text, "What the day is called."),
    shared("rules"),
    shared("field"),
    shared("distance"),
    shared("seed"),
    key("party", Many(&Text), "A party file, relative to this one; or a list of phrases, one for each entry."),
    key("goal|goals", Many(&Text), "What is wanted of the day, such as \"nobody in the party falls\"."),
    key("aim", Figure, "The chance that balancing aims for, such as \"75%\"."),
    CURES,
    key("turn_back", Many(&Figure), "The loss at which the party gives up the day: \"50%\" of its hit points, \"2 fallen\", or a list."),
    shared("surprise"),
    key("monster_powers", Flag, "Whether casters and monsters have their usual powers. True unless given."),
    shared("morale"),
    shared("max_rounds"),
    shared("bestiary"),
    shared("armoury"),
    shared("power_file"),
    shared("saves"),
    shared("house_rules"),
    key("combatant|combatants", CAST, "The party, or more of it."),
    key("stage|stages", Many(&Table(STAGE, &["against|file|combatant|combatants|trap|hazard"])), "The fights, in order."),
    shared("weapon"),
    shared("armor"),
    shared("power"),
    shared("caster"),
];

#[rustfmt::skip]
pub const STAGE: &[Key] = &[
    key("name", Text, "What the stage is called. No two may be alike."),
    key("note", Text, "Whatever the game master should have on the sheet."),
    key("against", Many(&Text), "The enemy, as phrases such as \"8 orcs\"."),
    key("file", Text, "An encounter, relative to this file. Its sides other than the party's are the enemy."),
    shared("field"),
    shared("distance"),
    key("chance", Figure, "That it happens at all, such as \"1 in 6\". One that does not counts as won."),
    key("way_round", Many(&Figure), "The loss at which the party goes round it: \"50%\" of its hit points, \"2 fallen\", or a list."),
    shared("surprise"),
    shared("alarm"),
    shared("trap"),
    CURES,
    key("rest", Either(&[Flag, Table(REST, &[])]), "A rest after this stage. True restores all hit points and uses."),
    shared("max_rounds"),
    shared("house_rules"),
    key("combatant|combatants", CAST, "The enemy, as tables. One on the party's side helps in this stage only."),
    shared("round"),
];

pub const REST: &[Key] = &[
    key("heal", Figure, "What each of the party regains: a number, dice or \"all\". Without it, nothing."),
    key("powers|spells", Flag, "Whether spent prayers, spells and abilities come back. False unless given."),
];

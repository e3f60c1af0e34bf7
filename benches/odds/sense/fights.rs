//! The fights that play is measured on, each brought near even odds by the number of its monsters.

use affray_fight::Encounter;
use affray_fight_text::input::encounter;
use affray_gate::Source;

use crate::{Done, simulate};

/// The party's level, the ground, the monster whose number is varied, and any others.
pub const FIGHTS: [(u16, &str, &str, &[&str]); 24] = [
    (1, "", "gnoll", &[]),
    (1, "field = 'corridor'", "bugbear", &["hobgoblin"]),
    (1, "distance = 120", "orc", &[]),
    (2, "", "orc", &["ogre"]),
    (2, "field = 'doorway'", "ogre", &[]),
    (2, "field = 'brawl'", "skeleton", &["ghoul"]),
    (2, "distance = 180", "wolf", &[]),
    (3, "field = 'room'", "zombie", &["wight"]),
    (3, "", "ghoul", &[]),
    (3, "distance = 60", "bugbear", &["warlock"]),
    (3, "field = 'corridor'", "ogre", &[]),
    (4, "", "hobgoblin", &["troll"]),
    (4, "field = 'room'", "giant spider", &[]),
    (4, "distance = 90", "lizard man", &["harpy"]),
    (4, "field = 'brawl'", "wolf", &["werewolf"]),
    (5, "field = 'corridor'\ndistance = 60", "owl bear", &[]),
    (5, "", "gargoyle", &[]),
    (5, "distance = 240", "gnoll", &["hill giant"]),
    (6, "field = 'room'", "troll", &[]),
    (6, "distance = 120", "orc", &["manticore", "warlock"]),
    (7, "field = 'brawl'", "wraith", &[]),
    (8, "distance = 90", "ogre", &["white dragon"]),
    (9, "field = 'room'\ndistance = 30", "hill giant", &[]),
    (9, "", "bugbear", &["vampire"]),
];

/// Six characters, with magic arms from the third level.
pub fn party(level: u16) -> String {
    let plus = if level < 3 { String::new() } else { format!(" +{}", level / 3) };
    let member = |name: &str, class: &str, die: u16, kit: &str| {
        let hp = die + (level - 1) * (die + 2) / 2;
        format!("{{ name = '{name}', side = 'party', class = '{class}', level = {level}, hp = {hp}, {kit} }},\n")
    };
    [
        member(
            "Fighter",
            "fighter",
            8,
            &format!("armor = 'plate', shield = true, weapon = 'long sword{plus}', str = '10%'"),
        ),
        member("Dwarf", "fighter", 8, "armor = 'plate', shield = true, weapon = 'war hammer', race = 'dwarf'"),
        member("Cleric", "cleric", 6, &format!("armor = 'plate', shield = true, weapon = 'mace{plus}'")),
        member("Elf", "fighter/mage", 6, "armor = 'chain', weapon = 'long sword', missile = 'long bow', race = 'elf'"),
        member("Scout", "scout", 4, "armor = 'leather', weapon = 'short sword', missile = 'short bow', dex = '10%'"),
        member("Mage", "mage", 4, "armor = 'none', weapon = 'dagger', extra_powers = ['burning oil']"),
    ]
    .concat()
}

pub fn with((level, ground, monster, others): (u16, &str, &str, &[&str]), count: u32) -> Done<Encounter> {
    let others: String = others.iter().map(|it| format!("{{ monster = '{it}', side = 'monsters' }},\n")).collect();
    let monsters = format!("{others}{{ monster = '{monster}', side = 'monsters', count = {count} }}");
    let text = format!("{ground}\nmax_rounds = 100\ncombatant = [{}{monsters}]", party(level));
    Ok(encounter::read(&Source::new(monster, &text))?.value.encounter)
}

/// The fight with the number of monsters that brings the party's chance nearest a half, and a name for it.
pub fn even(fight: (u16, &str, &str, &[&str])) -> Done<(String, Encounter)> {
    let chance = |count| Done::Ok(simulate(&with(fight, count)?, 400, 1)?.wins[0]);
    let (mut low, mut high) = (1, 2);
    while chance(high)? > 0.5 && high < 128 {
        (low, high) = (high, 2 * high);
    }
    while high - low > 1 {
        let middle = low.midpoint(high);
        *if chance(middle)? > 0.5 { &mut low } else { &mut high } = middle;
    }
    let count = if chance(low)? - 0.5 < 0.5 - chance(high)? { low } else { high };
    Ok((format!("level {} v {count} {}", fight.0, fight.2), with(fight, count)?))
}

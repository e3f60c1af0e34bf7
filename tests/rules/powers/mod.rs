//! Powers, as scenes. Against AC 9 a fighter of level 5 and a beast of 2 hit dice both hit on 65.
//!
//! That fighter saves on 55, 50, 45, 40 and 35 against poison, wands, paralysis, breath and spells,
//! and that beast on 10 less.

mod bestiary;
mod capture;
mod casting;
mod house_rules;
mod manoeuvres;
mod monsters;
mod spells;
mod table;

const ROWS: &str = "
    { name = 'touch', when = 'hit', save = 'paralysis', condition = 'paralysed', rounds = '1d4' },
    { name = 'venom', when = 'hit', attack = 2, save = 'poison', slay = true },
    { name = 'sting', when = 'hit', save = 'poison', slay = true },
    { name = 'flames', when = 'breath', on = 'enemies', uses = 1, save = 'breath', saved = 'half', damage = 'hp', kind = 'fire' },
    { name = 'mending', when = 'round', heal = 3, stopped_by = ['fire'] },
    { name = 'chill', when = 'hit', drain = 2 },
    { name = 'squeeze', when = 'hit', attack = [1, 2], all_hit = true, damage = '1d8' },
    { name = 'latch', when = 'hit', seize = true },
    { name = 'suck', when = 'hold', damage = 2 },
    { name = 'cling', when = 'always', grapple = 60 },
    { name = 'gulp', when = 'hit', condition = 'swallowed', each_round = 4, until_user_falls = true },
    { name = 'stare', when = 'round', on = 'target', save = 'paralysis', condition = 'petrified' },
    { name = 'dread', when = 'always', on = 'enemies', max_hd = 3, save = 'spell', flee = true },
    { name = 'rush', when = 'hit', first_round = true, damage = 5 },
    { name = 'spikes', when = 'missile', uses = 1, shots = 2, damage = '1d4' },
    { name = 'oil', when = 'missile', uses = 1, shots = 1, damage = 2, each_round = 3, rounds = 1, kind = 'fire' },
    { name = 'salve', when = 'prayer', on = 'ally', uses = 1, heal = '1d6' },
    { name = 'antidote', when = 'prayer', on = 'ally', uses = 1, cures = ['poison'] },
    { name = 'grace', when = 'prayer', on = 'allies', uses = 1, to_hit = 5, to_save = 10, rounds = 1 },
    { name = 'banish', when = 'prayer', on = 'enemies', only = ['undead'], uses = 1, save = 'spell', save_per_level = -5, flee = true },
    { name = 'slumber', when = 'spell', on = 'enemies', hit_dice = '2d4', max_hd = 4, except = ['undead'], uses = 1, condition = 'asleep' },
    { name = 'blast', when = 'spell', on = 'enemies', uses = 1, worth = 3, save = 'spell', saved = 'half', damage = '1d6', per_levels = 1, kind = 'fire' },
    { name = 'dart', when = 'spell', uses = 2, damage = 3 },
    { name = 'beguile', when = 'spell', uses = 1, condition = 'charmed', until_user_falls = true },
    { name = 'hurry', when = 'spell', on = 'allies', uses = 1, condition = ['hasted', 'quickened'], rounds = 1 },
    { name = 'drag', when = 'spell', on = 'enemies', uses = 1, condition = 'slowed' },
    { name = 'draught', when = 'item', on = 'self', uses = 1, heal = 4 },
    { name = 'guard', when = 'attack', to_hit = -20, to_be_hit = -15 },
    { name = 'flat', when = 'attack', subdue = true },";

/// The scene, with the rows above as its file's own powers.
pub fn with_rows(scene: &str) -> String {
    format!("power = [{}]\n{scene}", ROWS.replace('\n', " "))
}

#[track_caller]
fn plays(scene: &str, rolls: &[i32], expected: &str) {
    crate::rules::scene::plays(&with_rows(scene), rolls, expected);
}

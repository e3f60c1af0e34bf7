use super::plays;

#[test]
fn an_ambush_is_one_free_round() {
    plays(
        "red Orc, monster 2, attack
         blue Ann, fighter 5, attack
         house_rules = { ambush = 'red' }",
        &[99; 3],
        "Ann idle; Orc misses Ann 99/65
         Orc misses Ann 99/65; Ann misses Orc 99/65",
    );
}

#[test]
fn morale_is_rolled_at_the_first_fall_at_half_and_for_a_leader() {
    plays(
        "red Orc, monster 1, wait, count = 7
         red Chief, monster 2, wait, leader = true
         blue Ann, fighter 5, wait
         house_rules = { morale = { red = 60 } }
         round 1: who = 'Orc 1', damage = 20
         round 2: who = 'Orc 2', damage = 20
         round 3: who = 'Chief', damage = 20
         round 4: who = 'Orc 3', damage = 20",
        &[60, 60, 61],
        "Orc 1 hurt to 0; Orc 1 falls; morale FirstFall 60/60
         Orc 2 hurt to 0; Orc 2 falls
         Chief hurt to 0; Chief falls; morale LeaderFell 60/60
         Orc 3 hurt to 0; Orc 3 falls; morale HalfStrength 61/60; blue wins",
    );
}

#[test]
fn a_low_roll_doubles_the_damage() {
    plays(
        "red Orc, monster 2, wait
         blue Ann, fighter 5, attack
         house_rules = { critical = 5 }",
        &[5, 3, 6, 3],
        "Ann hits Orc 5/65 for 3 as 6
         Ann hits Orc 6/65 for 3",
    );
}

#[test]
fn the_dying_sink_until_they_are_healed_or_dead() {
    plays(
        "red Orc, monster 2, wait
         red Rat, monster 1, wait
         blue Pia, cleric 5, wait, powers = ['salve']
         blue Ann, fighter 5, wait, count = 2
         house_rules = { dying = 3 }
         round 1: who = ['Rat', 'Ann'], damage = 21",
        &[2],
        "Rat hurt to -1; Ann 1 hurt to -1; Ann 2 hurt to -1; Rat falls; Ann 1 falls; Ann 2 falls; Pia uses salve; \
         Ann 1 healed to 1; Ann 2 dying at -2
         Ann 2 dead at -3
         nothing",
    );
}

#[test]
fn an_idle_back_rank_waits_for_its_front_to_fall() {
    plays(
        "red Orc, monster 2, wait
         blue Ann, fighter 5, wait
         blue Bo, fighter 5, attack, rank = 'back'
         house_rules = { back_rank = true, back_rank_idle = true }
         round 2: who = 'Ann', damage = 20",
        &[99],
        "nothing
         Ann hurt to 0; Ann falls; Bo misses Orc 99/65",
    );
}

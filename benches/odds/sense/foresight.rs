//! A player who looks one round ahead by simulation.
//!
//! Before each round he tries some sets of declarations, plays the fight out many times after each, and takes the best.
//! What he gains in a fight is the sum of what his choices gain, each measured on dice that had no part in choosing it.

use affray_dice::{Seeded, Silent};
use affray_fight::{Declaration, Deed, Encounter, Ending, Fight, Id, PowerRef, Script, Side};

const GAMES: u64 = 16;
const TRIALS_TO_CHOOSE: u64 = 100;
const TRIALS_TO_MEASURE: u64 = 300;
/// He leaves the default only for a gain that luck is unlikely to explain.
const LEAST_GAIN: f64 = 0.03;

/// What he adds to his side's chance.
pub fn gain(encounter: &Encounter, side: Side) -> f64 {
    let mut gained = 0.0;
    for game in 0..GAMES {
        let (mut fight, mut dice) = (Fight::new(encounter), Seeded::new(Seeded::nth_seed(7, game)));
        let Ok(()) = fight.open(&mut dice, &mut Silent);
        encounter.ids().for_each(|who| _ = fight.roll_hit_points(who, &mut dice, &mut Silent));
        for round in (1..=encounter.max_rounds).take(30) {
            let seed = Seeded::nth_seed(game, round.into());
            let chance = |script: &Script, seed, trials| chance(&fight, script, side, round, seed, trials);
            let usual = if fight.ending().is_none() { chance(Script::EMPTY, seed, TRIALS_TO_CHOOSE) } else { break };
            if !(0.01..=0.99).contains(&usual) {
                break;
            }
            let tried =
                choices(&fight, side).into_iter().map(|script| (chance(&script, seed, TRIALS_TO_CHOOSE), script));
            let best = tried.filter(|it| it.0 > usual + LEAST_GAIN).max_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1);
            if let Some(script) = &best {
                gained += chance(script, !seed, TRIALS_TO_MEASURE) - chance(Script::EMPTY, !seed, TRIALS_TO_MEASURE);
            }
            let Ok(()) = fight.round(best.as_ref().unwrap_or(Script::EMPTY), &mut dice, &mut Silent);
        }
    }
    gained / GAMES as f64
}

fn chance(start: &Fight<'_>, script: &Script, side: Side, round: u32, seed: u64, trials: u64) -> f64 {
    let mut fight = start.clone();
    let wins = (0..trials).filter(|&trial| {
        let mut dice = Seeded::new(Seeded::nth_seed(seed, trial));
        fight.reset_to(start);
        let Ok(()) = fight.round(script, &mut dice, &mut Silent);
        let Ok(outcome) = fight.play_on(round, &mut dice, &mut Silent);
        outcome.ending == Ending::Won(side)
    });
    wins.count() as f64 / trials as f64
}

/// All who can at the weakest of each kind of enemy; and each caster with each of his powers, or with his weapon.
fn choices(fight: &Fight<'_>, side: Side) -> Vec<Script> {
    let encounter = fight.encounter();
    let (own, enemies): (Vec<Id>, Vec<Id>) =
        encounter.ids().filter(|&it| fight[it].is_active()).partition(|&it| encounter[it].side == side);
    let can = |who: Id, deed, target| fight.can_act(who) && fight.objection(who, deed, target).is_none();
    let powers = |who: Id| {
        let all = (0..).zip(&encounter[who].profile.powers).filter(|it| it.1.when.is_deed() && it.1.chance.0 == 100);
        all.map(|it| PowerRef::Own(it.0)).filter(move |&it| fight.power_objection(who, it).is_none())
    };
    let mut choices = Vec::new();
    for kind in enemies.chunk_by(|&a, &b| encounter[a].group == encounter[b].group) {
        let open = kind.iter().copied().filter(|&it| own.iter().any(|&who| can(who, Deed::Attack, it)));
        if let Some(target) = open.min_by_key(|&it| fight[it].hp) {
            let fighters = own.iter().filter(|&&who| can(who, Deed::Attack, target) && powers(who).next().is_none());
            choices.push(fighters.take(6).map(|&who| Declaration::new(who, Deed::Attack, vec![target])).collect());
        }
    }
    for &who in own.iter().filter(|&&who| powers(who).next().is_some()).take(3) {
        choices.extend(
            powers(who).map(|it| vec![Declaration { power: Some(it), ..Declaration::new(who, Deed::Use, Vec::new()) }]),
        );
        if enemies.iter().any(|&it| can(who, Deed::Attack, it)) {
            choices.push(vec![Declaration::new(who, Deed::Attack, Vec::new())]);
        }
    }
    choices.into_iter().map(|declarations| Script { declarations, ..Script::default() }).collect()
}

//! The slow twin of exact odds: the referee's whole round, under every roll.
//!
//! It has no steps, packing, late choices or twins. Between rounds it keeps only what a store would.

use std::collections::BTreeMap;

use affray_dice::{Exhaustive, Silent};
use affray_fight::odds::Odds;
use affray_fight::{Class, Encounter, Ending, Fate, Fight};

use crate::odds::assert_close;

/// Stored situations, each with its chance.
type Spread = BTreeMap<String, f64>;

/// Returns false, having checked nothing, if the fight has more than so many paths.
#[track_caller]
pub fn agrees(start: &Fight<'_>, exact: &Odds, mut paths: usize) -> bool {
    let encounter = start.encounter();
    let resume = |stored: &str| Fight::resume(encounter, serde_json::from_str(stored).unwrap());
    let mut going = Spread::from([(serde_json::to_string(start.situation()).unwrap(), 1.0)]);
    let mut ended = Vec::new();
    for round in 0..=encounter.max_rounds {
        let (mut next, until_now) = (Spread::new(), Encounter { max_rounds: round, ..encounter.clone() });
        for (stored, chance) in &going {
            let before = Fight::resume(&until_now, serde_json::from_str(stored).unwrap());
            let mut rolls = Exhaustive::default();
            loop {
                let mut fight = before.clone();
                match round {
                    0 => fight.play(&mut rolls, &mut Silent),
                    _ => fight.play_on(round - 1, &mut rolls, &mut Silent),
                }
                .unwrap();
                *next.entry(serde_json::to_string(fight.situation()).unwrap()).or_default() +=
                    chance * rolls.probability();
                let Some(left) = paths.checked_sub(1) else { return false };
                paths = left;
                if !rolls.advance() {
                    break;
                }
            }
        }
        let over = next.extract_if(.., |stored, _| round == encounter.max_rounds || resume(stored).ending().is_some());
        ended.extend(over.map(|(stored, chance)| (resume(&stored), round, chance)));
        going = next;
    }

    let mean = |figure: &dyn Fn(&Fight<'_>, u32) -> f64| -> f64 {
        ended.iter().map(|(fight, rounds, chance)| figure(fight, *rounds) * chance).sum()
    };
    let chance = |holds: &dyn Fn(&Fight<'_>) -> bool| mean(&|fight, _| f64::from(holds(fight)));
    let mut pairs = vec![
        (exact.all_fell, chance(&|it| it.ending() == Some(Ending::AllFell))),
        (exact.all_fled, chance(&|it| it.ending() == Some(Ending::AllFled))),
        (exact.stopped, chance(&|it| matches!(it.ending(), None | Some(Ending::Stopped)))),
        (exact.mean_rounds(), mean(&|_, rounds| rounds.into())),
    ];
    for (side, &wins) in exact.wins.iter().enumerate() {
        pairs.push((wins, chance(&|it| matches!(it.ending(), Some(Ending::Won(won)) if won.index() == side))));
    }
    for (side, &dies) in exact.character_dies.iter().enumerate() {
        let ids = encounter.ids().filter(|&who| encounter[who].side.index() == side);
        let characters =
            Vec::from_iter(ids.filter(|&who| matches!(encounter[who].profile.class, Class::Character(..))));
        pairs.push((dies, chance(&|it| characters.iter().any(|&who| it.dies(who)))));
    }
    for (who, prospects) in encounter.ids().zip(&exact.combatants) {
        pairs.extend([
            (prospects.falls, chance(&|it| it[who].fate == Fate::Fallen)),
            (prospects.captured, chance(&|it| it[who].fate == Fate::Tied)),
            (prospects.flees, chance(&|it| it[who].fate == Fate::Fled)),
            (prospects.dying, chance(&|it| it.is_dying(who) && !it.dies(who))),
            (prospects.dies(), chance(&|it| it.dies(who))),
            (prospects.helpless, chance(&|it| it[who].is_standing() && !it[who].is_active())),
            (prospects.hp_left, mean(&|it, _| it[who].hp.max(0).into())),
        ]);
    }
    pairs.into_iter().for_each(|(exact, whole)| assert_close(exact, whole, 1e-9));
    true
}

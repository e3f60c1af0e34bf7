//! The chance that a team seizes, holds and ties one victim.

use affray_dice::Dice;

use std::sync::Arc;

use super::exact::{self, Budget, TooLarge};
use crate::{Combatant, Deed, Encounter, Fight, Profile, RuleBook, Side, Targeting};

/// For each of so many rounds, the chance that the victim is tied by its end.
///
/// One more helper stands by with the rope. A victim who `fights_back` attacks a grappler at random
/// whenever free. Those hits spoil grapples, but their damage is left out, so nobody falls.
pub fn by_round(
    book: &Arc<RuleBook>,
    team: &[Profile],
    victim: &Profile,
    fights_back: bool,
    rounds: u32,
) -> Result<Vec<f64>, TooLarge> {
    let enter =
        |profile: &Profile, side, tactic| Combatant::plain(String::new(), Side(side), profile.clone(), Some(1), tactic);
    let mut captive = enter(victim, 1, if fights_back { Deed::Attack } else { Deed::Wait });
    captive.profile.melee.attacks = vec![Dice::constant(0); victim.melee.attacks.len().max(1)];
    captive.targeting = Targeting::Random;
    // The hidden are picked last.
    let roper = Combatant { hidden: true, ..enter(&Profile::plain(victim.class, 0), 0, Deed::Tie) };
    let grapplers = team.iter().map(|grappler| enter(grappler, 0, Deed::Hold));
    let combatants = grapplers.chain([roper, captive]).collect();
    let encounter = Encounter {
        // One more, so that the fights stopped at the limit are not among those asked about.
        max_rounds: rounds + 1,
        book: book.clone(),
        ..Encounter::plain(vec![String::new(); 2], combatants)
    };
    let odds = exact::odds(&Fight::new(&encounter), Budget::FULL)?;
    let mut tied = 0.0;
    let cumulative = (1..=rounds as usize).map(|round| {
        tied += odds.rounds.get(round).unwrap_or(&0.0);
        tied.min(1.0)
    });
    Ok(cumulative.collect())
}

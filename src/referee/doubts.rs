//! What was typed into a calculator in the likely hope that it would change the sum, and does not.

use crate::input::Problem;
use crate::percentile::grapple::{ATTACKER, Contest};
use crate::percentile::{Condition, Profile, Reach};
use crate::report::fight::sums;

/// How the asker would mend each doubt: by a flag, or by a control on a page.
#[derive(Clone, Copy, Debug)]
pub struct Mends {
    pub modifier: &'static str,
    pub missile: &'static str,
    pub melee: &'static str,
}

pub fn of_hit(attacker: &Profile, reach: Reach, target: &Profile, mends: Mends) -> Vec<Problem> {
    let conditions = attacker.conditions.iter().chain(target.conditions.iter()).map(|condition| {
        Problem::new(format!("`{}` counts only in grappling", condition.name()))
            .help(format!("if you rule that it changes this chance, {}", mends.modifier))
    });
    let mut doubts: Vec<_> = conditions.collect();
    match (reach, attacker.melee.attacks.is_empty(), attacker.missile.attacks.is_empty()) {
        (Reach::Melee, true, false) => {
            doubts.push(Problem::new("this is a melee chance, but his weapon is a missile").help(mends.missile));
        }
        (Reach::Missile, false, true) => {
            doubts.push(Problem::new("his weapon cannot be thrown or shot").help(mends.melee));
        }
        _ => {}
    }
    if target.dexterity != 0 && target.defense == 0 {
        let problem = Problem::new("the target's `dex` is his own bonus to hit, and does not protect him");
        doubts.push(problem.help("give his defensive bonus as `defense +5`"));
    }
    doubts
}

pub fn of_grapple(team: &[Profile], victim: &Profile, contest: &Contest) -> Vec<Problem> {
    let misplaced = ATTACKER.iter().filter(|row| victim.conditions.has(row.0));
    let misplaced = misplaced.map(|(condition, _)| format!("`{}` counts only for an attacker", condition.name()));
    let stale = contest.holding && team.iter().any(|grappler| grappler.conditions.has(Condition::Surprise));
    let stale = stale.then(|| "surprise counts only in the first attempt, so it is left out".to_owned());
    let hindering = contest.hinderers().map(|it| sums::hindering(&team[it.who].class.to_string(), it.value.total));
    let mut doubts: Vec<_> = misplaced.chain(stale).chain(hindering).map(Problem::new).collect();
    doubts.dedup();
    doubts
}

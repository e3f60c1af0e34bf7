//! What a combatant will do this round, and with what chances.

use super::Viewer;
use super::types::{Plan, PlannedAttack};
use crate::dice::Dice;
use crate::live::Role;
use crate::percentile::{Aim, Deed, Id, to_hit};
use crate::report::fight::sums;
use crate::report::fight::veiled::Sight;

impl Viewer<'_> {
    pub(super) fn plan_of(&self, who: Id) -> Option<Plan> {
        let (plan, combatant) = (self.plan.as_ref()?, &self.table.encounter[who]);
        let declaration = plan.declarations.iter().find(|declaration| declaration.who == who)?;
        let targets = || declaration.targets.iter().copied();
        let damage = declaration.deed.reach().into_iter().flat_map(|reach| &combatant.profile.arm(reach).attacks);
        let aims = plan.aims.iter().filter(|aim| aim.attacker == who).zip(damage);

        // One who is to tie waits until somebody is held, but tying is still the order.
        let scripted = self.table.is_scripted(who);
        let does = match declaration.deed {
            Deed::Wait if !scripted => self.table.order_of(who).map_or(combatant.tactic, |order| order.deed),
            deed => deed,
        };
        Some(Plan {
            does: does.name(),
            targets: self.names(targets()),
            attacks: aims.filter_map(|(aim, damage)| self.attack(aim, damage)).collect(),
            scripted: scripted && self.role == Role::Gm,
            unseen_target: self.sight(targets()) == Sight::Hidden,
        })
    }

    fn attack(&self, aim: &Aim, damage: &Dice) -> Option<PlannedAttack> {
        let chance = self.are_open([aim.target]).then(|| to_hit::chance(&aim.sum));
        Some(PlannedAttack {
            target: self.name(aim.target)?,
            damage: damage.to_string(),
            chance,
            sum: chance.map(|chance| sums::inline(&aim.sum) + sums::clamped(aim.sum.total, chance)),
        })
    }
}

//! What a combatant will do this round, and with what chances.

use affray_fight::{Aim, Declaration, Deed, Id};
use affray_fight_text::report::veiled::Sight;
use affray_fight_text::report::{power_text, powers, reasons, sums};

use super::Viewer;
use super::types::{Plan, PlannedAttack};
use crate::live::Role;

impl Viewer<'_> {
    pub(super) fn declaration_of(&self, who: Id) -> Option<&Declaration> {
        self.plan.as_ref()?.declarations.iter().find(|declaration| declaration.who == who)
    }

    /// One who is to tie waits until somebody is held, but tying is still the order.
    pub(super) fn shown_deed(&self, &Declaration { who, deed, .. }: &Declaration) -> Deed {
        match deed {
            Deed::Wait if self.is_over => self.table.order_after_the_end(who).deed,
            Deed::Wait if !self.table.is_scripted(who) => {
                let ordered = self.table.ordered_deed(who).filter(|&deed| deed != Deed::Use);
                ordered.unwrap_or(self.table.encounter[who].tactic)
            }
            deed => deed,
        }
    }

    pub(super) fn plan_of(&self, who: Id) -> Option<Plan> {
        let (plan, combatant) = (self.plan.as_ref()?, &self.table.encounter[who]);
        let declaration = self.declaration_of(who)?;
        if declaration.deed == Deed::Wait && self.is_over && self.role != Role::Gm {
            return None;
        }
        let targets = || declaration.targets.iter().copied();
        let aims = plan.aims.iter().filter(|aim| aim.attacker == who);

        let (scripted, ordered) = (self.table.is_scripted(who), self.table.ordered_deed(who));
        let power = declaration.power.and_then(|power| self.table.encounter.power(who, power));
        let damage = |aim: &Aim| {
            Some(power_text::damage(combatant.profile.arm(declaration.deed.reach()?).attacks.get(aim.nth)?, power))
        };
        let threats = plan.powers.iter().filter(|threat| threat.user == who);
        let says_whose_choice = self.role == Role::Gm && !self.is_over;
        let whys = plan.reasons.iter().filter(|it| says_whose_choice && it.0 == who);
        Some(Plan {
            does: self.shown_deed(declaration).name(),
            power: power.map(|power| power.name.clone()),
            targets: self.names(targets()),
            attacks: aims.filter_map(|aim| self.attack(aim, damage(aim)?)).collect(),
            threats: threats.filter_map(|threat| self.threat(threat)).collect(),
            ordered: says_whose_choice && (scripted || ordered.is_some()),
            scripted: says_whose_choice && scripted && !self.table.told_once.contains(&who),
            unseen_target: self.sight(targets()) == Sight::Hidden,
            closing: plan.closing.contains(&who),
            outranks: self.outranked(who),
            reasons: whys.filter_map(|(_, why)| reasons::sentence(&combatant.name, why)).collect(),
        })
    }

    fn attack(&self, aim: &Aim, damage: String) -> Option<PlannedAttack> {
        let book = &self.table.encounter.book;
        let chance = self.are_open([aim.target]).then(|| book.die().to_hit(aim.sum.total));
        let sum = self.veiled_sum(&aim.sum, &[aim.attacker, aim.target]);
        Some(PlannedAttack {
            target: self.name(aim.target)?,
            damage,
            chance,
            needs: chance.and_then(|chance| book.die().needs(chance)),
            sum: chance.map(|chance| sums::working(book, &sum, chance)),
            ward: chance.and(aim.ward.as_ref()).map(|ward| powers::ward_of(&self.table.encounter, aim.target, ward)),
        })
    }
}

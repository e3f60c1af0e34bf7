//! Holds, ropes and pile-ons, as a role sees them.

use affray_fight::grapple::Contest;
use affray_fight::{Deed, Id};
use affray_fight_text::report::sums;

use super::Viewer;
use super::types::{GrappleAttempt, GrappleView, Rope};

const ROUNDS_OF_TYING: u8 = 2;

pub(super) fn team(contest: &Contest) -> impl Iterator<Item = Id> {
    contest.attackers.iter().map(|grappler| Id(grappler.who as u16))
}

impl Viewer<'_> {
    pub(super) fn attempt_on(&self, victim: Id) -> Option<&Contest> {
        self.plan.as_ref()?.grapples.iter().find(|(on, _)| *on == victim).map(|(_, contest)| contest)
    }

    pub(super) fn grapple(&self, victim: Id) -> Option<GrappleView> {
        let holders = self.names(self.fight.holders_of(victim));
        let (attempt, rope) = (self.attempt(victim), self.rope(victim));
        if holders.is_empty() && attempt.is_none() && rope.is_none() {
            return None;
        }
        Some(GrappleView { victim: self.name(victim)?, holders, attempt, rope })
    }

    fn attempt(&self, victim: Id) -> Option<GrappleAttempt> {
        let contest = &mut self.attempt_on(victim).filter(|contest| self.are_open(team(contest)))?.clone();
        contest.defender = self.veiled_sum(&contest.defender, &[victim]);
        for grappler in &mut contest.attackers {
            grappler.value = self.veiled_sum(&grappler.value, &[Id(grappler.who as u16)]);
        }
        let contest = &*contest;
        let (encounter, open) = (&self.table.encounter, self.are_open([victim]));
        let called = |who: usize| encounter.combatants[who].name.clone();
        let hindering = contest.hinderers().map(|it| sums::hindering(&called(it.who), it.value.total));
        Some(GrappleAttempt {
            by: self.names(team(contest)),
            keeping: contest.holding,
            chance: open.then_some(contest.chance),
            working: open.then(|| sums::contest(contest, called, &encounter[victim].name)),
            warnings: open.then(|| hindering.collect()),
        })
    }

    fn rope(&self, victim: Id) -> Option<Rope> {
        let begun_by = self.fight[victim].roped_by;
        let mut declarations = self.plan.iter().flat_map(|plan| &plan.declarations);
        let tying = declarations.find(|it| it.deed == Deed::Tie && it.targets == [victim] && self.are_open([it.who]));
        let by = self.name(begun_by.or(tying.map(|it| it.who))?)?;
        Some(Rope { by, done: begun_by.is_some().into(), of: ROUNDS_OF_TYING })
    }
}

//! A round as a list of small steps, for exact odds: whole rounds have billions of paths.
//!
//! Each step calls what [`Fight::round`] calls, and a test shows that the two agree.

use super::{Ask, Deed, Event, Fight, Id, Reach, Script};
use crate::dice::{Log, Rolls};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    HitPoints(Id),
    Before(usize),
    Scripted(usize),
    Tactic(Id),
    ReleaseByChoice,
    /// His nth attack.
    Blow(Id, Reach, usize),
    /// Forgets whom he attacked, so that states which differ only in that become one.
    Done(Id, Reach),
    CountTheFallen,
    OpenGrappling,
    Grapple(Id),
    CloseGrappling,
    CloseRound,
    After(usize),
    Morale,
}

impl Step {
    pub fn may_roll(self) -> bool {
        use Step::*;
        matches!(self, HitPoints(_) | Before(_) | Scripted(_) | Tactic(_) | Blow(..) | Grapple(_) | After(_))
    }
}

impl Fight<'_> {
    /// The reach at which everyone fights, if all pick targets blindly and do nothing but attack.
    /// Then nobody's choice depends on when he makes it.
    pub fn scrum(&self) -> Option<Reach> {
        let encounter = self.encounter;
        let tactic = encounter.combatants.iter().map(|it| it.tactic).find(|&tactic| tactic != Deed::Wait)?;
        let plain = |who| {
            encounter[who].tactic == Deed::Wait || encounter[who].tactic == tactic && self.chooses_blindly(who, tactic)
        };
        tactic.reach().filter(|_| encounter.scripts.is_empty() && self.holds == 0 && encounter.ids().all(plain))
    }

    /// The steps of a round. With `lazily`, a blind choice of target is put off until his first
    /// blow, which changes no probability and saves holding everyone's choice at once.
    pub fn steps(&self, script: &Script, lazily: bool) -> Vec<Step> {
        let encounter = self.encounter;
        let may = |who: Id, wanted: &dyn Fn(Deed) -> bool| {
            wanted(encounter[who].tactic) || script.declarations.iter().any(|it| it.who == who && wanted(it.deed))
        };
        let shooting = encounter.ids().any(|who| may(who, &|deed| deed == Deed::Shoot));
        // A hold made in an earlier round's script is kept, whatever the holder's tactic.
        let scripts = encounter.scripts.values().flat_map(|script| &script.declarations);
        let stray_holds = self.holds > 0 || scripts.clone().any(|it| it.deed.grapples());
        let first_phase = if shooting { Deed::Shoot } else { Deed::Attack };
        let puts_off = |who| {
            lazily && !stray_holds && encounter[who].tactic == first_phase && self.chooses_blindly(who, first_phase)
        };

        let mut steps: Vec<_> = (0..script.before.len()).map(Step::Before).collect();
        steps.extend((0..script.declarations.len()).map(Step::Scripted));
        steps.extend(encounter.ids().filter(|&who| !puts_off(who)).map(Step::Tactic));
        steps.extend((!script.declarations.is_empty()).then_some(Step::ReleaseByChoice));
        for (deed, reach) in [(Deed::Shoot, Reach::Missile), (Deed::Attack, Reach::Melee)] {
            for who in encounter.ids().filter(|&who| may(who, &|it| it == deed)) {
                steps.extend((deed == first_phase && puts_off(who)).then_some(Step::Tactic(who)));
                steps.extend(
                    (0..encounter[who].profile.arm(reach).attacks.len()).map(|nth| Step::Blow(who, reach, nth)),
                );
                steps.push(Step::Done(who, reach));
            }
            steps.push(Step::CountTheFallen);
        }
        if stray_holds || encounter.ids().any(|who| may(who, &Deed::takes_both_hands)) {
            steps.push(Step::OpenGrappling);
            steps.extend(encounter.ids().filter(|&who| stray_holds || may(who, &Deed::grapples)).map(Step::Grapple));
            steps.push(Step::CloseGrappling);
        }
        steps.push(Step::CloseRound);
        steps.extend((0..script.after.len()).map(Step::After));
        steps.extend((!encounter.house_rules.flee_at.is_empty()).then_some(Step::Morale));
        steps
    }

    pub fn step<R: Rolls<Ask>>(
        &mut self,
        step: Step,
        script: &Script,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        self.shortlist.made_for = None;
        match step {
            Step::HitPoints(who) => self.roll_hit_points(who, rolls, log)?,
            Step::Before(nth) => self.intervene(&script.before[nth], rolls, log)?,
            Step::Scripted(nth) => self.follow_script(&script.declarations[nth], rolls, log)?,
            Step::Tactic(who) => self.follow_tactic(who, rolls, log)?,
            Step::ReleaseByChoice => self.release_by_choice(log),
            Step::Blow(who, reach, nth) if self[who].is_standing() => {
                self.single_blow((who, reach, nth), script, rolls, log)?
            }
            Step::Done(who, reach) if self[who].turn.deed.reach() == Some(reach) => {
                let turn = &mut self[who].turn;
                (turn.deed, turn.target, turn.split) = (Deed::Wait, Id(0), false);
            }
            Step::CountTheFallen => self.count_the_fallen(log),
            Step::OpenGrappling if self.anyone_grapples() => self.open_grappling(log),
            Step::Grapple(leader) if self.anyone_grapples() => self.grapple(leader, rolls, log)?,
            Step::CloseGrappling if self.anyone_grapples() => self.close_grappling(log),
            Step::CloseRound => self.close_round(script, log),
            Step::After(nth) => self.intervene(&script.after[nth], rolls, log)?,
            Step::Morale => self.check_morale(log),
            _ => {}
        }
        Ok(())
    }
}

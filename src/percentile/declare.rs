//! The declaration phase: what each combatant will do, and to whom.

use super::status::Turn;
use super::{Ask, Declaration, Deed, Event, Fight, Id, Objection, Release, Side, Targeting};
use crate::dice::{Log, Rolls};

/// The enemies open to one kind of chooser. It is kept for the next, who is usually his like.
#[derive(Clone, Debug)]
pub(super) struct Shortlist {
    pub made_for: Option<(Side, Deed, Targeting)>,
    ids: Vec<Id>,
}

impl Shortlist {
    pub fn with_room(count: usize) -> Self {
        Self { made_for: None, ids: Vec::with_capacity(count) }
    }
}

impl Fight<'_> {
    /// Declares for the roster from `place` on, for as long as each simply picks an enemy to strike
    /// at. Returns the place of the first who needs [`Fight::follow_tactic`].
    #[inline(always)]
    pub(super) fn follow_habits<R: Rolls<Ask>>(
        &mut self,
        place: usize,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<usize, R::Stop> {
        let (statuses, standing, mut declared) =
            (&mut self.position.statuses[..], self.standing.enemies(), self.declared);
        let (roster, holds, mut place) = (&self.roster[..], self.holds > 0, place);
        while let Some(&who) = roster.get(place) {
            let status = &mut statuses[who.index()];
            let (deed, false, true) = (status.habit, status.turn.scripted, status.is_standing()) else { break };
            if deed == Deed::Wait || holds && (status.is_held() || status.holding.is_some()) {
                break;
            }
            let Some(target) = standing.pick(status.side, rolls)? else { break };
            log.note(|| Event::Declared { who, deed, target: Some(target) });
            (status.turn.deed, status.turn.target) = (deed, target);
            declared |= 1 << deed as u8;
            place += 1;
        }
        self.declared = declared;
        Ok(place)
    }

    /// Declares for someone by his tactic, unless the script has spoken for him.
    #[inline(never)]
    pub(super) fn follow_tactic<R: Rolls<Ask>>(
        &mut self,
        who: Id,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        let status = &self[who];
        if status.turn.scripted || status.is_held() || !status.is_standing() {
            return Ok(());
        }
        let tactic = self.encounter[who].tactic;
        let (deed, target) = match status.holding {
            Some(victim) => (if tactic == Deed::Crush { tactic } else { Deed::Hold }, Some(victim)),
            None => (tactic, self.choose(who, tactic, rolls)?),
        };
        self.commit(who, deed, target, log);
        Ok(())
    }

    /// Takes a scripted declaration. If its target will not do, he chooses another as usual.
    pub(super) fn follow_script<R: Rolls<Ask>>(
        &mut self,
        declaration: &Declaration,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        let &Declaration { who, deed, ref targets, .. } = declaration;
        let mut overrule = |target, objection| log.note(|| Event::Overruled { who, target, objection });
        if !self[who].is_standing() || self[who].is_held() {
            if deed != Deed::Wait {
                overrule(None, if self[who].is_held() { Objection::Held } else { Objection::OutOfTheFight });
            }
            return Ok(());
        }
        self[who].turn.scripted = true;
        if let Some(victim) = self[who].holding.filter(|_| deed.grapples()) {
            if targets.iter().any(|&target| target != victim) {
                overrule(Some(victim), Objection::HasVictim);
            }
            self.commit(who, deed, Some(victim), log);
            return Ok(());
        }
        let mut allowed = !targets.is_empty();
        for &target in targets {
            if let Some(objection) = self.objection(deed, target) {
                overrule(Some(target), objection);
                allowed = false;
            }
        }
        let target = if allowed { targets.first().copied() } else { self.choose(who, deed, rolls)? };
        self.commit(who, deed, target, log);
        if allowed && deed.reach().is_some() && targets.len() > 1 {
            self[who].turn.split = true;
            self.engage_others(deed, targets);
        }
        // The next chooser's list may hold someone whom this one has just crowded.
        self.shortlist.made_for = None;
        Ok(())
    }

    /// Holders whom the script gave something else to do let go. Their victims act next round.
    pub(super) fn release_by_choice(&mut self, log: &mut impl Log<Event>) {
        self.release_where(log, |holder, _| {
            (holder.turn.scripted && !holder.turn.deed.grapples()).then_some(Release::Chose)
        });
    }

    /// Why nobody can declare this deed on this target, if that is so.
    pub fn objection(&self, deed: Deed, target: Id) -> Option<Objection> {
        let status = &self[target];
        let there = if deed.reach().is_some() { status.fate.is_present() } else { status.is_standing() };
        if !there {
            Some(Objection::TargetGone)
        } else if (deed == Deed::Attack || deed.grapples()) && self.is_screened(target) {
            Some(Objection::BackRank)
        } else if deed == Deed::Attack && self.is_crowded(target) {
            Some(Objection::Crowded)
        } else {
            None
        }
    }

    fn is_screened(&self, target: Id) -> bool {
        let (encounter, combatant) = (self.encounter, &self.encounter[target]);
        encounter.house_rules.back_rank
            && combatant.back_rank
            && self.standing.side(combatant.side).iter().any(|&id| !encounter[id].back_rank)
    }

    fn is_crowded(&self, target: Id) -> bool {
        self.encounter.house_rules.max_attackers.is_some_and(|cap| self[target].engaged_by >= cap)
    }

    #[inline(always)]
    fn commit(&mut self, who: Id, deed: Deed, target: Option<Id>, log: &mut impl Log<Event>) {
        let Some(target) = target else {
            self[who].turn.deed = Deed::Wait;
            return log.note(|| Event::Declared { who, deed: Deed::Wait, target: None });
        };
        log.note(|| Event::Declared { who, deed, target: Some(target) });
        let turn = &mut self[who].turn;
        *turn = Turn { deed, target, ..*turn };
        self.declared |= 1 << deed as u8;
        self.engage(deed, target);
        if deed.takes_both_hands() {
            self.refigure(who);
        }
    }

    #[inline(always)]
    pub(super) fn engage(&mut self, deed: Deed, target: Id) {
        if self.encounter.house_rules.max_attackers.is_some() && deed == Deed::Attack {
            self[target].engaged_by += 1;
        }
    }

    /// A split attack engages each of its other targets once.
    pub(super) fn engage_others(&mut self, deed: Deed, targets: &[Id]) {
        for place in (1..targets.len()).filter(|&place| !targets[..place].contains(&targets[place])) {
            self.engage(deed, targets[place]);
        }
    }

    /// Whether any standing enemy will do as well as any other, so that no list is needed.
    #[inline(always)]
    pub(super) fn chooses_blindly(&self, who: Id, deed: Deed) -> bool {
        let rules = &self.encounter.house_rules;
        self.encounter[who].targeting == Targeting::Random
            && !matches!(deed, Deed::Wait | Deed::Tie)
            && !rules.back_rank
            && rules.max_attackers.is_none()
    }

    #[inline(always)]
    fn choose<R: Rolls<Ask>>(&mut self, who: Id, deed: Deed, rolls: &mut R) -> Result<Option<Id>, R::Stop> {
        if !self.chooses_blindly(who, deed) {
            return self.choose_with_care(who, deed, rolls);
        }
        self.standing.enemies().pick(self.encounter[who].side, rolls)
    }

    #[inline(never)]
    fn choose_with_care<R: Rolls<Ask>>(&mut self, who: Id, deed: Deed, rolls: &mut R) -> Result<Option<Id>, R::Stop> {
        let (side, targeting) = (self.encounter[who].side, self.encounter[who].targeting);
        if deed == Deed::Wait || deed == Deed::Tie && self.holds == 0 {
            return Ok(None);
        }
        if deed == Deed::Tie
            && let Some(&victim) = self.roster.iter().find(|&&id| self[id].roped_by == Some(who))
        {
            return Ok(Some(victim));
        }
        if self.shortlist.made_for != Some((side, deed, targeting)) {
            self.draw_up_shortlist(side, deed, targeting);
        }
        let place = match (self.shortlist.ids.len(), targeting) {
            (0, _) => return Ok(None),
            (count, Targeting::Weakest) => count - 1,
            (count, _) => rolls.pick(count)?,
        };
        let target = self.shortlist.ids[place];
        let fills_cap = self.encounter.house_rules.max_attackers == Some(self[target].engaged_by + 1);
        if deed == Deed::Tie || deed == Deed::Attack && fills_cap {
            self.shortlist.ids.remove(place);
            if self.shortlist.ids.is_empty() {
                self.shortlist.made_for = None;
            }
        }
        Ok(Some(target))
    }

    fn draw_up_shortlist(&mut self, side: Side, deed: Deed, targeting: Targeting) {
        let mut ids = std::mem::take(&mut self.shortlist.ids);
        ids.clear();
        let enemies = self.standing.all().iter().copied().filter(|&id| self.encounter[id].side != side);
        ids.extend(enemies.filter(|&id| self.objection(deed, id).is_none()));
        if let Targeting::Named { first, last } = targeting {
            prefer(&mut ids, |id| (first..=last).contains(&id));
        }
        if deed == Deed::Tie {
            ids.retain(|&id| self[id].is_held());
            prefer(&mut ids, |id| !self.has_someone_to_tie_him(id));
        }
        if targeting == Targeting::Weakest {
            ids.sort_unstable_by_key(|&id| std::cmp::Reverse((self[id].hp, id)));
        }
        self.shortlist = Shortlist { made_for: Some((side, deed, targeting)), ids };
    }

    fn has_someone_to_tie_him(&self, victim: Id) -> bool {
        let will_tie = |&id: &Id| (self[id].turn.deed, self[id].turn.target) == (Deed::Tie, victim);
        self[victim].roped_by.is_some() || self.roster.iter().any(will_tie)
    }
}

/// Narrows the list to the preferred, unless there are none.
fn prefer(ids: &mut Vec<Id>, preferred: impl Fn(Id) -> bool) {
    if ids.iter().any(|&id| preferred(id)) {
        ids.retain(|&id| preferred(id));
    }
}

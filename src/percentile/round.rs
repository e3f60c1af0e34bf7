//! The order of a round, and of a whole fight.

use super::{Ask, Deed, Ending, Event, Fight, Outcome, Reach, Script, Watched};
use crate::dice::{Log, Rolls};

impl Fight<'_> {
    /// Rolls hit points, then plays from the first round to the end.
    #[inline]
    pub fn play<R: Rolls<Ask>>(&mut self, rolls: &mut R, log: &mut impl Log<Event>) -> Result<Outcome, R::Stop> {
        for place in 0..self.unrolled.len() {
            self.roll_hit_points(self.unrolled[place], rolls, log)?;
        }
        self.play_on(0, rolls, log)
    }

    /// Plays to the end, with `rounds` played already.
    #[inline]
    pub fn play_on<R: Rolls<Ask>>(
        &mut self,
        mut rounds: u32,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<Outcome, R::Stop> {
        let encounter = self.encounter;
        let last_scripted = encounter.scripts.last_key_value().map_or(0, |(&round, _)| round);
        loop {
            if let Some(outcome) = self.outcome_after(rounds) {
                return Ok(outcome);
            }
            rounds += 1;
            log.note(|| Event::Round { number: rounds });
            if rounds <= last_scripted {
                self.scripted_round(encounter.script(rounds), rolls, log)?;
            } else {
                self.round(Script::EMPTY, rolls, log)?;
            }
        }
    }

    /// Like [`Fight::play`], but shows `go_on` the events before each round, to pass on or to count.
    /// If it says no, the fight is left between rounds and has no outcome yet.
    pub fn play_watched<R: Rolls<Ask>>(
        &mut self,
        rolls: &mut R,
        events: &mut Vec<Event>,
        mut go_on: impl FnMut(&mut Vec<Event>) -> bool,
    ) -> Result<Watched, R::Stop> {
        for place in 0..self.unrolled.len() {
            self.roll_hit_points(self.unrolled[place], rolls, events)?;
        }
        let mut rounds = 0;
        loop {
            if let Some(outcome) = self.outcome_after(rounds) {
                return Ok(Watched::Ended(outcome));
            }
            if !go_on(events) {
                return Ok(Watched::Left { rounds });
            }
            rounds += 1;
            events.push(Event::Round { number: rounds });
            self.scripted_round(self.encounter.script(rounds), rolls, events)?;
        }
    }

    #[inline(always)]
    fn outcome_after(&self, rounds: u32) -> Option<Outcome> {
        let ending = self.ending().or((rounds >= self.encounter.max_rounds).then_some(Ending::Stopped))?;
        Some(Outcome { ending, rounds })
    }

    /// Out of line, so that the other call is compiled knowing that its script is empty.
    #[inline(never)]
    fn scripted_round<R: Rolls<Ask>>(
        &mut self,
        script: &Script,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        self.round(script, rolls, log)
    }

    /// Plays one round. If `rolls` stops it, the fight is left in mid-round: play a copy.
    #[inline(always)]
    pub fn round<R: Rolls<Ask>>(
        &mut self,
        script: &Script,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        for intervention in &script.before {
            self.intervene(intervention, rolls, log)?;
        }
        self.declare(script, rolls, log)?;
        if self.declared & 1 << Deed::Shoot as u8 != 0 {
            self.shoot(script, rolls, log)?;
        }
        self.exchange(Reach::Melee, script, rolls, log)?;
        if self.anyone_grapples() {
            self.wrestle(rolls, log)?;
        }
        self.close_round(script, log);
        for intervention in &script.after {
            self.intervene(intervention, rolls, log)?;
        }
        if !self.encounter.house_rules.flee_at.is_empty() {
            self.check_morale(log);
        }
        Ok(())
    }

    /// The script's declarations come first, so that nobody else's can crowd them out.
    #[inline(always)]
    pub(super) fn declare<R: Rolls<Ask>>(
        &mut self,
        script: &Script,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        self.shortlist.made_for = None;
        for declaration in &script.declarations {
            self.follow_script(declaration, rolls, log)?;
        }
        let mut place = self.follow_habits(0, rolls, log)?;
        while let Some(&who) = self.roster.get(place) {
            self.follow_tactic(who, rolls, log)?;
            place = self.follow_habits(place + 1, rolls, log)?;
        }
        if !script.declarations.is_empty() {
            self.release_by_choice(log);
        }
        Ok(())
    }

    #[inline(never)]
    fn shoot<R: Rolls<Ask>>(
        &mut self,
        script: &Script,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        self.exchange(Reach::Missile, script, rolls, log)
    }

    #[inline(never)]
    fn wrestle<R: Rolls<Ask>>(&mut self, rolls: &mut R, log: &mut impl Log<Event>) -> Result<(), R::Stop> {
        self.open_grappling(log);
        for place in 0..self.roster.len() {
            self.grapple(self.roster[place], rolls, log)?;
        }
        self.close_grappling(log);
        Ok(())
    }

    /// Ends the round, and counts it off the timed effects.
    #[inline(always)]
    pub(super) fn close_round(&mut self, script: &Script, log: &mut impl Log<Event>) {
        // Plain attacks need no forgetting: the next round's declarations overwrite them.
        if self.anyone_grapples()
            || !script.declarations.is_empty()
            || self.encounter.house_rules.max_attackers.is_some()
        {
            self.forget_declarations();
        }
        self.declared = 0;
        if !self.position.effects.is_empty() {
            self.wear_off(log);
        }
    }

    #[inline(never)]
    fn forget_declarations(&mut self) {
        for who in self.encounter.ids() {
            self[who].engaged_by = 0;
            if std::mem::take(&mut self[who].turn).deed.takes_both_hands() {
                self.refigure(who);
            }
        }
    }
}

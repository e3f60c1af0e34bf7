//! The order of a round, and of a whole fight.

use super::status::Turn;
use super::{Ask, Deed, Ending, Event, Fight, Outcome, Reach, Script};
use crate::dice::{Log, Rolls};

impl Fight<'_> {
    /// Rolls hit points, then plays from the first round to the end.
    #[inline]
    pub fn play<R: Rolls<Ask>>(&mut self, rolls: &mut R, log: &mut impl Log<Event>) -> Result<Outcome, R::Stop> {
        for who in self.encounter.ids() {
            self.roll_hit_points(who, rolls, log)?;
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
        loop {
            if let Some(ending) = self.ending() {
                return Ok(Outcome { ending, rounds });
            }
            if rounds >= encounter.max_rounds {
                return Ok(Outcome { ending: Ending::Stopped, rounds });
            }
            rounds += 1;
            log.note(|| Event::Round { number: rounds });
            self.round(encounter.script(rounds), rolls, log)?;
        }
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
            self.exchange(Reach::Missile, script, rolls, log)?;
        }
        self.exchange(Reach::Melee, script, rolls, log)?;
        if self.anyone_grapples() {
            self.wrestle(rolls, log)?;
        }
        self.close_round(log);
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
        for place in 0..self.roster.len() {
            self.follow_tactic(self.roster[place], rolls, log)?;
        }
        if !script.declarations.is_empty() {
            self.release_by_choice(log);
        }
        Ok(())
    }

    #[inline(always)]
    fn exchange<R: Rolls<Ask>>(
        &mut self,
        reach: Reach,
        script: &Script,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        for place in 0..self.roster.len() {
            self.attack(self.roster[place], reach, script, rolls, log)?;
        }
        self.count_the_fallen(log);
        Ok(())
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

    /// Forgets the round's declarations, and counts it off the timed effects.
    #[inline(always)]
    pub(super) fn close_round(&mut self, log: &mut impl Log<Event>) {
        if self.anyone_grapples() || self.encounter.house_rules.max_attackers.is_some() {
            self.take_up_arms();
        }
        for &who in &self.roster {
            self.position.statuses[who.index()].turn = Turn::default();
        }
        self.declared = 0;
        if !self.position.effects.is_empty() {
            self.wear_off(log);
        }
    }

    #[inline(never)]
    fn take_up_arms(&mut self) {
        for who in self.encounter.ids() {
            self[who].engaged_by = 0;
            if std::mem::take(&mut self[who].turn).deed.takes_both_hands() {
                self.refigure(who);
            }
        }
    }
}

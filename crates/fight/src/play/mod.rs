//! Playing a fight: the driver that does each step of a round as it comes.

mod brawl;

use affray_dice::{Log, Rolls};
use brawl::Brawl;

use crate::phases::{blows, room};
use crate::round::{self, Driver, Phase, RoundStep};
use crate::{Ask, Condition, Deed, Ending, Event, Features, Fight, Id, Outcome, Script};

/// How far [`Fight::play_watched`] got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Watched {
    Ended(Outcome),
    Left { rounds: u32 },
}

impl<'e> Fight<'e> {
    /// The fast path for simulating this fight, if it has one.
    pub fn brawl(&self) -> Option<Brawl<'e>> {
        Brawl::of(self)
    }

    /// Rolls the opening, hit points and any trap, then plays from the first round to the end.
    #[inline]
    pub fn play<R: Rolls<Ask>>(&mut self, rolls: &mut R, log: &mut impl Log<Event>) -> Result<Outcome, R::Stop> {
        self.set_up(rolls, log)?;
        self.play_on(0, rolls, log)
    }

    /// Plays to the end, with `rounds` played already.
    #[inline]
    pub fn play_on<R: Rolls<Ask>>(
        &mut self,
        rounds: u32,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<Outcome, R::Stop> {
        match self.features().are_among(Features::PLAIN) {
            true => self.play_rounds::<false, R>(rounds, rolls, log),
            false => self.play_with_extras(rounds, rolls, log),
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
        self.set_up(rolls, events)?;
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
            match rounds > self.encounter().last_scripted_round() {
                true => self.unscripted_round::<true, R>(rolls, events)?,
                false => self.scripted_round::<true, R>(self.encounter().script(rounds), rolls, events)?,
            }
        }
    }

    /// Plays one round. If `rolls` stops it, the fight is left in mid-round: play a copy.
    #[inline(never)]
    pub fn round<R: Rolls<Ask>, L: Log<Event>>(
        &mut self,
        script: &Script,
        rolls: &mut R,
        log: &mut L,
    ) -> Result<(), R::Stop> {
        self.board.admit(Features::of_script(self.encounter(), script));
        self.scripted_round::<true, R>(script, rolls, log)
    }

    #[inline(always)]
    fn set_up<R: Rolls<Ask>>(&mut self, rolls: &mut R, log: &mut impl Log<Event>) -> Result<(), R::Stop> {
        self.open(rolls, log)?;
        for place in 0..self.board.tables.unrolled.len() {
            self.roll_hit_points(self.board.tables.unrolled[place], rolls, log)?;
        }
        if self.features().any_of(Features::ROOM) { room::trap(&mut self.board, rolls, log) } else { Ok(()) }
    }

    #[inline(never)]
    fn play_with_extras<R: Rolls<Ask>>(
        &mut self,
        rounds: u32,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<Outcome, R::Stop> {
        self.play_rounds::<true, R>(rounds, rolls, log)
    }

    #[inline(always)]
    fn play_rounds<const EXTRAS: bool, R: Rolls<Ask>>(
        &mut self,
        mut rounds: u32,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<Outcome, R::Stop> {
        let encounter = self.encounter();
        let last_scripted = encounter.last_scripted_round();
        loop {
            if let Some(outcome) = self.outcome_after(rounds) {
                return Ok(outcome);
            }
            rounds += 1;
            log.note(|| Event::Round { number: rounds });
            if rounds <= last_scripted {
                self.scripted_round::<EXTRAS, R>(encounter.script(rounds), rolls, log)?;
            } else {
                self.unscripted_round::<EXTRAS, R>(rolls, log)?;
            }
        }
    }

    #[inline(always)]
    fn outcome_after(&self, rounds: u32) -> Option<Outcome> {
        let ending = self.ending().or((rounds >= self.encounter().max_rounds).then_some(Ending::Stopped))?;
        Some(Outcome { ending, rounds })
    }

    #[inline(always)]
    fn unscripted_round<const EXTRAS: bool, R: Rolls<Ask>>(
        &mut self,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        let script = Script::EMPTY;
        round::round(&mut Player::<_, _, EXTRAS> { fight: self, script, is_left_alone: true, rolls, log }, script)
    }

    /// Out of line, so that the other round is compiled knowing that its script is empty.
    #[inline(never)]
    fn scripted_round<const EXTRAS: bool, R: Rolls<Ask>>(
        &mut self,
        script: &Script,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        round::round(&mut Player::<_, _, EXTRAS> { fight: self, script, is_left_alone: false, rolls, log }, script)
    }

    /// Out of line, so that a round without turns is not crowded.
    #[inline(never)]
    fn play_turns<R: Rolls<Ask>>(
        &mut self,
        script: &Script,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        let turns = self.turns();
        round::by_turns(
            &mut Player::<_, _, true, true> { fight: self, script, is_left_alone: false, rolls, log },
            turns,
        )
    }

    /// Out of line, so that the phases which most rounds skip do not crowd the others.
    #[inline(never)]
    pub(crate) fn play_phase<const EXTRAS: bool, R: Rolls<Ask>>(
        &mut self,
        phase: Phase,
        script: &Script,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        round::phase(&mut Player::<_, _, EXTRAS> { fight: self, script, is_left_alone: false, rolls, log }, phase)
    }
}

/// Without `EXTRAS` it is compiled for [`Features::PLAIN`] alone, so plain fights pay for nothing else.
/// With `TURNS` it plays the turns of a round that has them.
struct Player<'a, 'e, R, L, const EXTRAS: bool, const TURNS: bool = false> {
    fight: &'a mut Fight<'e>,
    script: &'a Script,
    is_left_alone: bool,
    rolls: &'a mut R,
    log: &'a mut L,
}

impl<R: Rolls<Ask>, L: Log<Event>, const EXTRAS: bool, const TURNS: bool> Driver
    for Player<'_, '_, R, L, EXTRAS, TURNS>
{
    type Stop = R::Stop;

    #[inline(always)]
    fn features(&self) -> Features {
        if EXTRAS { self.fight.features() } else { self.fight.features().only(Features::PLAIN) }
    }

    #[inline(always)]
    fn is_left_alone(&self) -> bool {
        self.is_left_alone
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn step(&mut self, step: RoundStep) -> Result<(), R::Stop> {
        self.fight.run::<EXTRAS, R>(step, self.script, self.rolls, self.log)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn phase(&mut self, phase: Phase) -> Result<(), R::Stop> {
        let due = match phase {
            Phase::Declaration | Phase::Melee => return round::phase(self, phase),
            Phase::Missile | Phase::Grappling => self.fight.board.is_due(phase),
            Phase::Orders => EXTRAS && self.features().any_of(Features::ORDERS),
            _ => EXTRAS && self.fight.board.is_due(phase),
        };
        if due { self.fight.play_phase::<EXTRAS, R>(phase, self.script, self.rolls, self.log) } else { Ok(()) }
    }

    #[inline(always)]
    fn by_turns(&mut self) -> Result<(), R::Stop> {
        self.fight.play_turns(self.script, self.rolls, self.log)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn turns(&mut self, phase: Phase) -> Result<(), R::Stop> {
        match phase {
            Phase::Declaration if self.features().any_of(Features::FIELD | Features::SENSE) => {
                self.declarations_in_order()
            }
            Phase::Declaration => self.declarations(),
            Phase::Melee => self.exchange(Phase::Melee),
            Phase::Missile
                if !EXTRAS || !(self.fight.board.has_powers_due(phase) || self.fight.board.takes_turns()) =>
            {
                self.exchange(Phase::Missile)
            }
            Phase::Haste => {
                self.each_present(|player, who| match player.fight[who].conditions.has(Condition::Hasted) {
                    true => player.blows(phase, who),
                    false => Ok(()),
                })
            }
            Phase::Missile | Phase::Breath | Phase::Prayer | Phase::Spell | Phase::Item => {
                self.each_present(|player, who| match player.fight[who].turn.deed {
                    Deed::Use => player.step(RoundStep::Turn(phase, who)),
                    Deed::Shoot if phase == Phase::Missile => player.blows(phase, who),
                    _ => Ok(()),
                })
            }
            Phase::Grappling => self.each_present(|player, who| player.step(RoundStep::Turn(Phase::Grappling, who))),
            Phase::Upkeep => {
                for who in self.fight.encounter().ids() {
                    self.step(RoundStep::Turn(Phase::Upkeep, who))?;
                }
                Ok(())
            }
            Phase::Entrance | Phase::Orders | Phase::Confusion => {
                self.each_present(|player, who| player.step(RoundStep::Turn(phase, who)))
            }
        }
    }
}

impl<R: Rolls<Ask>, L: Log<Event>, const EXTRAS: bool, const TURNS: bool> Player<'_, '_, R, L, EXTRAS, TURNS> {
    #[inline(always)]
    fn each_present(&mut self, turn: impl Fn(&mut Self, Id) -> Result<(), R::Stop>) -> Result<(), R::Stop> {
        for place in 0..self.fight.board.present().len() {
            turn(self, self.fight.board.present()[place])?;
        }
        Ok(())
    }

    #[inline(always)]
    fn declarations(&mut self) -> Result<(), R::Stop> {
        let mut place = self.fight.board.follow_habits(0, self.rolls, self.log)?;
        while let Some(&who) = self.fight.board.present().get(place) {
            self.step(RoundStep::Turn(Phase::Declaration, who))?;
            place = self.fight.board.follow_habits(place + 1, self.rolls, self.log)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn declarations_in_order(&mut self) -> Result<(), R::Stop> {
        let mut place = 0;
        loop {
            let next = self.fight.board.follow_habits_in_order(place, self.rolls, self.log)?;
            let Some(&who) = self.fight.board.tables.lore.choosing_order.get(next) else { return Ok(()) };
            if next > place {
                // They may have crowded someone who is on it.
                self.fight.shortlist.forget();
            }
            self.step(RoundStep::Turn(Phase::Declaration, who))?;
            place = self.fight.board.follow_suit(next, self.log);
        }
    }

    #[inline(always)]
    fn exchange(&mut self, phase: Phase) -> Result<(), R::Stop> {
        blows::exchange::<EXTRAS, TURNS, R, L>(&mut self.fight.board, phase, self.script, self.rolls, self.log)
    }

    #[inline(always)]
    fn blows(&mut self, phase: Phase, who: Id) -> Result<(), R::Stop> {
        blows::all(&mut self.fight.board, (phase, who), self.script, self.rolls, self.log)
    }
}

//! The second half of a unit: changes, blows, the return blow and grabs.

use std::cmp::Ordering;

use affray_dice::{Log, Need, Rolls};

use crate::{Ask, Blow, Bout, By, Choices, Corner, Event, Exchange, Order, Outcome, Pair, Question, State};

impl Bout {
    /// Plays one unit of legal orders.
    ///
    /// If a roll or a choice stops it, `state` is left in mid-unit: play a copy.
    pub fn unit<R: Rolls<Ask>>(
        &self,
        state: &mut State,
        mut orders: Pair<Order>,
        choices: &mut impl Choices<R::Stop>,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        log.note(|| Event::Unit { number: state.units + 1, orders, range: state.stance.range });
        let changes = choices.changes(orders)?;
        for monk in Corner::BOTH {
            if let Some(to) = changes[monk] {
                let check = rolls.check(Ask::Change(monk), self.need_to_change(monk))?;
                log.note(|| Event::Change { monk, to, check });
                if check.success {
                    orders[monk] = to;
                }
            }
            state.runs[monk] = state.runs[monk].after(orders[monk]);
        }
        let exchange = Exchange::read(&self.book, state.stance, orders);
        if exchange.range != state.stance.range {
            log.note(|| Event::Moved { range: exchange.range });
        }
        let mut unit = Landing { bout: self, state, exchange: &exchange, choices, rolls, log };
        unit.land_blows()?;
        if unit.state.outcome.is_none() {
            unit.take_new_stance()?;
            self.count_unit(state, log);
        }
        Ok(())
    }

    /// Only the landing of an exchange's blows, for a solver that keeps track of the stance itself.
    pub fn land<R: Rolls<Ask>>(
        &self,
        state: &mut State,
        exchange: &Exchange,
        choices: &mut impl Choices<R::Stop>,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        Landing { bout: self, state, exchange, choices, rolls, log }.land_blows()
    }
}

struct Landing<'a, C, R, L> {
    bout: &'a Bout,
    state: &'a mut State,
    exchange: &'a Exchange,
    choices: &'a mut C,
    rolls: &'a mut R,
    log: &'a mut L,
}

impl<C: Choices<R::Stop>, R: Rolls<Ask>, L: Log<Event>> Landing<'_, C, R, L> {
    fn land_blows(&mut self) -> Result<(), R::Stop> {
        let dpt = self.state.dpt;
        let first = match dpt.challenger.cmp(&dpt.incumbent) {
            Ordering::Greater => Some(Corner::Challenger),
            Ordering::Less => Some(Corner::Incumbent),
            Ordering::Equal => None,
        };
        if Corner::BOTH.iter().all(|&monk| self.damaging_blows(monk).next().is_some()) {
            self.log.note(|| Event::FirstStrike { monk: first, dpt });
        }
        match first {
            Some(monk) => self.land_in_turn(monk)?,
            None => self.land_together()?,
        }
        if Corner::BOTH.iter().any(|&monk| !self.state.is_alive(monk)) {
            let winner = Corner::BOTH.into_iter().find(|&monk| self.state.is_alive(monk));
            self.state.outcome = Some(Outcome { winner, by: By::Death });
        }
        Ok(())
    }

    fn land_in_turn(&mut self, first: Corner) -> Result<(), R::Stop> {
        for monk in [first, !first] {
            let mut taken = 0;
            for blow in self.exchange.blows(monk) {
                taken += u8::from(blow.force.multiplier() > 0);
                if self.concedes(!monk, blow, taken)? {
                    return Ok(());
                }
                let last_dpt = self.state.dpt[!monk];
                self.land(monk, blow);
                if self.dies(!monk) {
                    return if monk == first { self.return_blow(!monk, last_dpt) } else { Ok(()) };
                }
            }
        }
        Ok(())
    }

    /// With equal DPT there is no moment between the blows, only one before them all.
    fn land_together(&mut self) -> Result<(), R::Stop> {
        for monk in Corner::BOTH {
            let total = self.damaging_blows(!monk).map(|blow| self.damage(!monk, blow)).sum();
            if self.concedes_to(monk, total, 1)? {
                return Ok(());
            }
        }
        for monk in Corner::BOTH {
            self.exchange.blows(monk).for_each(|blow| self.land(monk, blow));
        }
        for monk in Corner::BOTH {
            self.dies(monk);
        }
        Ok(())
    }

    fn return_blow(&mut self, monk: Corner, last_dpt: i32) -> Result<(), R::Stop> {
        let Some(blow) = self.damaging_blows(monk).next() else { return Ok(()) };
        let need = Need::Over(last_dpt);
        if self.tries(monk, need, Question::ReturnBlow { chance: need.chance() })? {
            let check = self.rolls.check(Ask::ReturnBlow(monk), need)?;
            self.log.note(|| Event::ReturnBlow { monk, check });
            if check.success {
                self.land(monk, blow);
                self.dies(!monk);
            }
        }
        Ok(())
    }

    fn damaging_blows(&self, monk: Corner) -> impl Iterator<Item = Blow> + use<C, R, L> {
        self.exchange.blows(monk).filter(|blow| blow.force.multiplier() > 0)
    }

    fn damage(&self, monk: Corner, blow: Blow) -> i32 {
        self.bout.monks[monk].damage(blow.force.multiplier(), self.state.half_strength[monk])
    }

    fn land(&mut self, monk: Corner, blow: Blow) {
        let damage = self.damage(monk, blow);
        self.state.dpt[!monk] -= damage;
        self.log.note(|| Event::Attack {
            monk,
            attack: blow.attack,
            cause: blow.cause,
            cells: blow.readings().collect(),
            result: blow.force,
            half_strength: self.state.half_strength[monk],
            damage,
            dpt_left: self.state.dpt[!monk],
        });
    }

    fn dies(&mut self, monk: Corner) -> bool {
        let dead = !self.state.is_alive(monk);
        if dead {
            self.log.note(|| Event::Died { monk });
        }
        dead
    }

    fn concedes(&mut self, monk: Corner, blow: Blow, nth: u8) -> Result<bool, R::Stop> {
        self.concedes_to(monk, self.damage(!monk, blow), nth)
    }

    fn concedes_to(&mut self, monk: Corner, damage: i32, blow: u8) -> Result<bool, R::Stop> {
        let question = Question::Concede { blow, damage, dpt_left: self.state.dpt[monk] };
        let concedes = damage > 0 && self.choices.says_yes(monk, question)?;
        if concedes {
            self.state.concede(monk, self.log);
        }
        Ok(concedes)
    }

    /// Nobody is asked about a roll that cannot succeed.
    fn tries(&mut self, monk: Corner, need: Need, question: Question) -> Result<bool, R::Stop> {
        let tries = need.chance() == 0 || self.choices.says_yes(monk, question)?;
        if !tries {
            self.log.note(|| Event::Declined { monk, question });
        }
        Ok(tries)
    }

    fn grabs(&mut self, monk: Corner) -> Result<bool, R::Stop> {
        let (tries, need) = (self.exchange.grabs(monk), self.bout.need_to_grab(self.state, monk));
        if tries > 0 && self.tries(monk, need, Question::Grab { chance: need.chance() })? {
            for _ in 0..tries {
                let check = self.rolls.check(Ask::Grab(monk), need)?;
                self.log.note(|| Event::Grab { monk, check });
                if check.success {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn take_new_stance(&mut self) -> Result<(), R::Stop> {
        let grabbed = Pair { challenger: self.grabs(Corner::Challenger)?, incumbent: self.grabs(Corner::Incumbent)? };
        let (old, new) = (self.state.stance, self.exchange.next.after_grabs(grabbed));
        self.state.stance = new;
        match (old.hold, new.hold) {
            (None, Some(hold)) => self.log.note(|| Event::HoldBegan { holder: hold.holder }),
            (Some(hold), None) => self.log.note(|| Event::HoldEnded { holder: hold.holder }),
            (None, None) if grabbed.challenger => self.log.note(|| Event::GrabsCancelled),
            _ => {}
        }
        for monk in Corner::BOTH {
            match (old.is_down(monk), new.is_down(monk)) {
                (false, true) => self.log.note(|| Event::Down { monk }),
                (true, false) => self.log.note(|| Event::Rose { monk }),
                _ => {}
            }
        }
        Ok(())
    }
}

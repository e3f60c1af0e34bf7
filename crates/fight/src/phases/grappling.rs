//! The grappling phase: seizing, keeping, crushing, tying and letting go.

use std::ops::Range;

use affray_dice::{Log, Need, Rolls};

use crate::board::Board;
use crate::grapple::{self, Contest, Grappler, Role};
use crate::powers::{triggers, wards};
use crate::sum::Tally;
use crate::{Ask, Condition, Deed, Event, Fate, Features, Footing, Id, Release, Ward};

/// Who is grappling whom in this phase.
#[derive(Clone, Debug)]
pub struct Piles {
    /// (victim, grappler), sorted.
    pairs: Vec<(Id, Id)>,
    /// Room to rank one pile's values.
    values: Vec<i32>,
}

impl Piles {
    pub fn with_room(count: usize) -> Self {
        Self { pairs: Vec::with_capacity(count), values: Vec::with_capacity(count) }
    }

    #[inline]
    pub fn copy_from(&mut self, Self { pairs, values: _ }: &Self) {
        self.pairs.clone_from(pairs);
    }

    /// Takes out of the phase those who were hit, or whose victim has gone.
    pub fn open(&mut self, board: &mut Board<'_>, log: &mut impl Log<Event>) {
        for &who in board.present() {
            let turn = board[who].turn;
            if turn.deed.takes_both_hands() && !is_at_hand(board, who) {
                log.note(|| Event::Wasted { who, target: turn.target });
            } else if turn.deed.takes_both_hands() && turn.struck {
                log.note(|| Event::Foiled { who, deed: turn.deed, victim: turn.target });
            }
        }
        self.form(board);
        // A hold that none of its holders can roll for is lost; newcomers start afresh.
        for place in 0..board.present().len() {
            let holder = board.present()[place];
            if let Some(victim) = board[holder].holding
                && !self.grapplers(victim).any(|id| board[id].holding == Some(victim))
            {
                board.release(holder, Release::HolderHit, log);
            }
        }
    }

    pub fn form(&mut self, board: &Board<'_>) {
        self.pairs.clear();
        for &who in board.present() {
            let turn = board[who].turn;
            if turn.deed.grapples() && !turn.struck && is_at_hand(board, who) {
                self.pairs.push((turn.target, who));
            }
        }
        self.pairs.sort_unstable();
    }

    fn pile(&self, victim: Id) -> Range<usize> {
        self.pairs.partition_point(|pair| pair.0 < victim)..self.pairs.partition_point(|pair| pair.0 <= victim)
    }

    fn grapplers(&self, victim: Id) -> impl Iterator<Item = Id> {
        self.pairs[self.pile(victim)].iter().map(|pair| pair.1)
    }

    fn attack_value<T: Tally>(&self, board: &Board<'_>, who: Id, victim: Id) -> T {
        let mut conditions = board[who].conditions;
        if self.pile(who).len() > 1 {
            conditions.set(Condition::Beset, true);
        }
        if board[who].place.footing == Footing::Rear {
            conditions.set(Condition::Rear, true);
        }
        let victim_surprised = board[victim].conditions.has(Condition::Surprised);
        let role = Role::Attacker { keeping: board[victim].is_held(), victim_surprised };
        grapple::value(&board.encounter[who].profile, board.class_of(who), conditions, role, board.modifiers(who))
    }

    /// The grapple on this victim, once the piles are formed.
    pub fn contest(&self, board: &Board<'_>, victim: Id) -> Contest {
        let grappler = |id: Id| Grappler { who: id.index(), value: self.attack_value(board, id, victim) };
        Contest::new(
            self.grapplers(victim).map(grappler).collect(),
            defense_value(board, victim),
            board[victim].is_held(),
        )
    }

    /// The victim of the pile that someone is the first of.
    pub fn led_by(&self, board: &Board<'_>, who: Id) -> Option<Id> {
        let victim = board[who].turn.target;
        (board[who].turn.deed.grapples() && self.grapplers(victim).next() == Some(who)).then_some(victim)
    }

    /// Rolls for the pile that someone leads, if any. Holds change only when the phase closes.
    pub fn grapple<R: Rolls<Ask>>(
        &mut self,
        board: &mut Board<'_>,
        leader: Id,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        let Some(victim) = self.led_by(board, leader) else { return Ok(()) };
        let keeping = board[victim].is_held();
        let mut values = std::mem::take(&mut self.values);
        values.clear();
        values.extend(self.grapplers(victim).map(|id| self.attack_value::<i32>(board, id, victim)));
        values.sort_unstable();
        let chance =
            grapple::chance(grapple::pile_on(values.iter().rev().copied()), defense_value(board, victim), keeping);
        self.values = values;

        let check = rolls.check(Ask::Grapple { leader, victim }, Need::AtMost(chance.into()))?;
        let success = check.success;
        log.note(|| Event::Grapple { victim, contest: self.contest(board, victim), roll: check.roll, success });
        board.note_grapple(victim, success);
        board.use_up(victim, Condition::Surprised);
        self.grapplers(victim).for_each(|who| board.use_up(who, Condition::Surprise));
        if !(keeping && success) {
            return Ok(());
        }
        let profile = |id: Id| &board.encounter[id].profile;
        let crushes =
            |id: Id| board[id].turn.deed == Deed::Crush && wards::hurts_unarmed(Some(profile(id)), profile(victim));
        let ward = wards::against_damage(None, &profile(victim).defences);
        if self.grapplers(victim).any(crushes) && ward.is_none_or(Ward::halves) {
            let damage = rolls.throw(Ask::Crush { leader, victim }, grapple::CRUSH)? >> u8::from(ward.is_some());
            let hp_left = board.wound(victim, damage, None);
            log.note(|| Event::Crushed { victim, damage, hp_left });
        }
        if board.features().any_of(Features::POWERS) {
            self.grapplers(victim).try_for_each(|holder| triggers::on_hold(board, holder, victim, rolls, log))?;
        }
        Ok(())
    }

    pub fn close(&mut self, board: &mut Board<'_>, log: &mut impl Log<Event>) {
        board.settle(log);
        if board.any_holds() {
            board.release_where(log, |_, victim| (!victim.turn.gripped).then_some(Release::Broken));
        }
        // Until the new holds are made, whoever is held was kept, and can be tied.
        tie(board, log);
        for &(victim, who) in &self.pairs {
            if board[victim].turn.gripped {
                board.seize(who, victim);
            }
        }
        if board.any_holds() {
            board.release_the_seized(log);
        }
        board.close_grips(log);
    }
}

/// Whether someone's victim is still there. Only where the sides take turns can he have moved off.
fn is_at_hand(board: &Board<'_>, who: Id) -> bool {
    let victim = board[who].turn.target;
    let has_left = || board.takes_turns() && board[who].holding.is_none() && board.distance(who, victim) > 0;
    board[victim].is_at_large() && !has_left()
}

pub fn defense_value<T: Tally>(board: &Board<'_>, victim: Id) -> T {
    let (profile, status) = (&board.encounter[victim].profile, &board[victim]);
    let role = Role::Defender { empty_handed: status.posture().empty_handed };
    grapple::value(profile, board.class_of(victim), status.conditions, role, board.modifiers(victim))
}

fn tie(board: &mut Board<'_>, log: &mut impl Log<Event>) {
    let works_on = |board: &Board<'_>, who: Id| {
        let turn = board[who].turn;
        (turn.deed == Deed::Tie && !turn.struck && board[who].is_standing()).then_some(turn.target)
    };
    for victim in board.encounter.ids() {
        let Some(who) = board[victim].roped_by else { continue };
        board.set_rope(victim, None);
        if !board[victim].is_at_large() {
            continue;
        }
        if works_on(board, who) == Some(victim) {
            board.set_fate(victim, Fate::Tied);
            log.note(|| Event::Tied { who, victim });
        } else {
            log.note(|| Event::RopeSlipped { victim });
        }
    }
    for who in board.encounter.ids() {
        let Some(victim) = works_on(board, who).filter(|_| is_at_hand(board, who)) else { continue };
        let taken = board[victim].roped_by.is_some();
        if board[victim].can_be_tied() && !taken {
            board.set_rope(victim, Some(who));
            log.note(|| Event::Roped { who, victim });
        } else {
            log.note(|| Event::NoRope { who, victim, taken });
        }
    }
    board.settle(log);
}

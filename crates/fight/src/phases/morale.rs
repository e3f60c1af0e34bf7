//! Morale, and the house rule by which a side flees. None of it is Mahler's.

use std::cmp::Reverse;

use affray_dice::{Log, Rolls, Throw};

use crate::board::Board;
use crate::situation::Nerve;
use crate::{Ask, Condition, Encounter, Event, Fate, Gait, Id, Shock, Side};

/// The percent chance of throwing a morale score, or less, on 2d6.
pub fn chance_of_morale(score: u8) -> u8 {
    let ways: u32 = (2..=u32::from(score.min(12))).map(|total| 6 - total.abs_diff(7)).sum();
    ((ways * 100 + 18) / 36) as u8
}

/// The score on 2d6 that has this chance, if there is one.
pub fn score_of_morale(chance: u8) -> Option<u8> {
    (2..=12).find(|&score| chance_of_morale(score) == chance)
}

/// Those who are fleeing: a whole side, or those of it who have one chance to stand.
#[derive(Clone, Debug)]
pub struct Flight(Vec<(Side, Option<u8>)>);

impl Flight {
    pub fn with_room(encounter: &Encounter) -> Self {
        Self(Vec::with_capacity(encounter.combatants.len()))
    }

    /// Of the sides whose turn it is, those that have lost their share, and those who have lost their nerve, flee all at once.
    #[cold]
    pub fn check_morale<R: Rolls<Ask>>(
        &mut self,
        board: &mut Board<'_>,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        if board.ending().is_some() {
            return Ok(());
        }
        self.0.clear();
        let is_due = |board: &Board<'_>, side| board.situation().turns.is_of(side);
        let encounter = board.encounter;
        for &(side, share) in &encounter.house_rules.flee_at {
            let (fallen, of) = (fallen(board, side).count(), strength(board, side));
            if is_due(board, side) && share.reached_by(fallen, of) && steady(board, side).next().is_some() {
                log.note(|| Event::Fled { side, fallen, of });
                self.0.push((side, None));
            }
        }
        for side in encounter.side_ids() {
            if is_due(board, side)
                && !self.0.contains(&(side, None))
                && steady(board, side).any(|who| encounter.morale(who).is_some())
                && let Some(shock) = new_shock(board, side)
            {
                self.roll(board, side, shock, rolls, log)?;
            }
        }
        if !self.0.is_empty() {
            self.flee(board, log);
        }
        Ok(())
    }

    /// One roll for each different figure on the side, the highest first.
    fn roll<R: Rolls<Ask>>(
        &mut self,
        board: &Board<'_>,
        side: Side,
        shock: Shock,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        let figures = || steady(board, side).filter_map(|who| Some((board.encounter.morale(who)?, who)));
        let next = |last: u8| figures().filter(|it| it.0 < last).min_by_key(|it| Reverse(it.0));
        for (figure, who) in std::iter::successors(next(u8::MAX), |it| next(it.0)) {
            let (ask, die) = (Ask::Morale { who }, board.tables.die);
            let score = score_of_morale(figure).filter(|_| board.encounter.book.morale_on_2d6);
            let (chance, roll, stands) = if let Some(score) = score {
                let roll = rolls.throw(ask, Throw::of(2, 6))? as u8;
                (figure, Some(roll), roll <= score)
            } else {
                let check = rolls.check(ask, die.need(figure))?;
                (check.need.chance(), check.roll, check.success)
            };
            log.note(|| {
                let mut only = Vec::from_iter(figures().filter(|it| it.0 == figure).map(|it| it.1));
                if only.len() == steady(board, side).count() {
                    only.clear();
                }
                Event::Morale { side, only, shock, chance, score, roll, stands }
            });
            self.0.extend((!stands).then_some((side, Some(figure))));
        }
        Ok(())
    }

    fn takes(&self, encounter: &Encounter, who: Id) -> bool {
        [None, encounter.morale(who)].into_iter().any(|figure| self.0.contains(&(encounter[who].side, figure)))
    }

    /// The free go first, which may free others. Whoever still cannot run is left behind, unless a friend fights on.
    /// On a field, running takes them the next round, or this turn where the sides take turns.
    fn flee(&self, board: &mut Board<'_>, log: &mut impl Log<Event>) {
        let encounter = board.encounter;
        for last_call in [false, true] {
            for side in encounter.side_ids().filter(|&side| self.0.iter().any(|it| it.0 == side)) {
                let all_go = last_call && steady(board, side).all(|who| self.takes(encounter, who));
                for place in 0..board.tables.everyone.side(side).len() {
                    let who = board.tables.everyone.side(side)[place];
                    let runs = board[who].can_act() && !board[who].is_helpless() && self.takes(encounter, who);
                    if runs && !board.has_ground() {
                        board.set_fate(who, Fate::Fled);
                    } else if runs && board.pace(who) > 0 {
                        board.rout(who);
                        if board.takes_turns() {
                            board.overturn(who, None);
                            board.set_gait(who, Gait::Flees, None);
                        }
                    } else if all_go
                        && (runs || !board[who].can_act())
                        && board[who].is_at_large()
                        && !board[who].conditions.has(Condition::Petrified)
                    {
                        board.set_fate(who, Fate::Tied);
                        log.note(|| Event::Abandoned { who });
                    }
                }
            }
            board.settle(log);
        }
        board.note_flight();
    }
}

fn steady<'a>(board: &'a Board<'_>, side: Side) -> impl Iterator<Item = Id> + 'a {
    board
        .active()
        .side(side)
        .iter()
        .copied()
        .filter(|&who| !board[who].place.routed && !board[who].conditions.has(Condition::Dozing))
}

fn strength(board: &Board<'_>, side: Side) -> usize {
    board.tables.everyone.side(side).iter().filter(|&&who| board[who].fate.took_part()).count()
}

fn fallen<'a>(board: &'a Board<'_>, side: Side) -> impl Iterator<Item = Id> + 'a {
    board.tables.everyone.side(side).iter().copied().filter(|&id| board[id].fate == Fate::Fallen)
}

/// The worst that a side has suffered since its last roll. One roll answers for all of it.
fn new_shock(board: &mut Board<'_>, side: Side) -> Option<Shock> {
    let (losses, all) = (fallen(board, side).count(), strength(board, side));
    let leaders = fallen(board, side)
        .filter(|&id| board.encounter[id].leader && !board.encounter.book.morale_on_2d6)
        .count() as u16;
    let nerve = board.nerve_mut(side);
    let before = *nerve;
    *nerve = Nerve {
        first_fall: before.first_fall || losses > 0,
        half_strength: before.half_strength || 2 * losses >= all,
        leaders_fallen: leaders,
        ..before
    };
    let shocks = [
        (leaders > before.leaders_fallen, Shock::LeaderFell),
        (nerve.half_strength != before.half_strength, Shock::HalfStrength),
        (nerve.first_fall != before.first_fall, Shock::FirstFall),
    ];
    shocks.into_iter().find_map(|(new, shock)| new.then_some(shock))
}

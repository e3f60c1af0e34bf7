//! The house rules by which a side flees.

use affray_dice::{Log, Need, Rolls};

use crate::board::Board;
use crate::situation::Nerve;
use crate::{Ask, Condition, Event, Fate, Id, Shock, Side, sum};

/// The percent chance of throwing a morale score, or less, on 2d6.
pub fn chance_of_morale(score: u8) -> u8 {
    let ways: u32 = (2..=u32::from(score.min(12))).map(|total| 6 - total.abs_diff(7)).sum();
    ((ways * 100 + 18) / 36) as u8
}

/// The sides that are fleeing.
#[derive(Clone, Debug)]
pub struct Flight(Vec<Side>);

impl Flight {
    pub fn with_room(sides: usize) -> Self {
        Self(Vec::with_capacity(sides))
    }

    /// Sides that have lost their share, or their nerve, flee all at once.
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
        let rules = &board.encounter.house_rules;
        for &(side, share) in &rules.flee_at {
            let (fallen, of) = (fallen(board, side).count(), board.tables.everyone.side(side).len());
            if share.reached_by(fallen, of) && first_steady(board, side).is_some() {
                log.note(|| Event::Fled { side, fallen, of });
                self.0.push(side);
            }
        }
        for &(side, chance) in &rules.morale {
            let Some(who) = first_steady(board, side).filter(|_| !self.0.contains(&side)) else { continue };
            let Some(shock) = new_shock(board, side) else { continue };
            let chance = sum::chance(chance.into());
            let check = rolls.check(Ask::Morale { who }, Need::AtMost(chance.into()))?;
            log.note(|| Event::Morale { side, shock, chance, roll: check.roll, stands: check.success });
            self.0.extend((!check.success).then_some(side));
        }
        if !self.0.is_empty() {
            self.flee(board, log);
        }
        Ok(())
    }

    /// The free go first, which may free others. Whoever still cannot run is left behind. On a field, running takes
    /// them the next round.
    fn flee(&self, board: &mut Board<'_>, log: &mut impl Log<Event>) {
        for last_call in [false, true] {
            for &side in &self.0 {
                for place in 0..board.tables.everyone.side(side).len() {
                    let who = board.tables.everyone.side(side)[place];
                    if board[who].can_act() && !board.has_ground() {
                        board.set_fate(who, Fate::Fled);
                    } else if board[who].can_act() && board.pace(who) > 0 {
                        board.rout(who);
                    } else if last_call && board[who].is_at_large() && !board[who].conditions.has(Condition::Petrified)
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

fn first_steady(board: &Board<'_>, side: Side) -> Option<Id> {
    board.active().side(side).iter().copied().find(|&who| !board[who].place.routed)
}

fn fallen<'a>(board: &'a Board<'_>, side: Side) -> impl Iterator<Item = Id> + 'a {
    board.tables.everyone.side(side).iter().copied().filter(|&id| board[id].fate == Fate::Fallen)
}

/// The worst that a side has suffered since its last roll. One roll answers for all of it.
fn new_shock(board: &mut Board<'_>, side: Side) -> Option<Shock> {
    let (losses, all) = (fallen(board, side).count(), board.tables.everyone.side(side).len());
    let leaders = fallen(board, side).filter(|&id| board.encounter[id].leader).count() as u16;
    let nerve = board.nerve_mut(side);
    let before = *nerve;
    *nerve = Nerve {
        first_fall: before.first_fall || losses > 0,
        half_strength: before.half_strength || 2 * losses >= all,
        leaders_fallen: leaders,
    };
    let shocks = [
        (leaders > before.leaders_fallen, Shock::LeaderFell),
        (nerve.half_strength != before.half_strength, Shock::HalfStrength),
        (nerve.first_fall != before.first_fall, Shock::FirstFall),
    ];
    shocks.into_iter().find_map(|(new, shock)| new.then_some(shock))
}

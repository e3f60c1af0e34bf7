//! The computer's part in a live bout.
//!
//! Call [`LiveBout::seat`] once. Then, whenever [`LiveBout::turn`] gives a [`Turn`], take it to any
//! thread to [`Turn::decide`], and [`LiveBout::play`] the move.

use affray_arena::master::{MIRRORS_MEMORY, Master, Opponent};
use affray_arena::{Corner, Order, Question, Revealed, Set, State};
use affray_dice::Seeded;

use super::{Instructions, LiveBout, Move, Phase, When};

/// All that the computer is told: what is public, and its own set. It has no room for an order that
/// the other monk has sealed, nor for the dice to come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    monk: Corner,
    /// After the last whole unit.
    state: State,
    wanted: Wanted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Wanted {
    /// With the sets that the other monk has revealed, the oldest first.
    Set(Vec<Revealed>),
    Change {
        at_start: State,
        own: Set,
        read_out: Order,
    },
    Answer(Question),
}

impl LiveBout {
    /// Gives a corner to the computer, whose standing instructions then ask it only what it might act on.
    pub fn seat(&mut self, monk: Corner, opponent: Opponent) {
        self.instructions[monk] = Instructions {
            changes: if opponent.style.tries_changes() { When::Always } else { When::Never },
            concede: if opponent.to_the_death { When::Never } else { When::Deadly },
            ..Instructions::AS_WRITTEN.trying(self.instructions[monk].tries())
        };
    }

    /// Tells the computer what its opponent revealed in earlier bouts, the oldest first. Only the mirror makes use of it.
    pub fn study(&mut self, mut sets: Vec<Revealed>) {
        self.studied = sets.split_off(sets.len().saturating_sub(MIRRORS_MEMORY));
    }

    /// What this monk has to decide, if play is waiting for him.
    pub fn turn(&self, monk: Corner) -> Option<Turn> {
        let wanted = match (&self.phase, self.open_unit()) {
            _ if !self.waits_for(monk) => return None,
            (Phase::Unfolding(hand), Some(unit)) => match unit.asking {
                Some((_, question)) => Wanted::Answer(question),
                None => {
                    Wanted::Change { at_start: hand.start, own: hand.sets[monk].clone(), read_out: unit.orders[!monk] }
                }
            },
            _ => Wanted::Set(self.studied.iter().cloned().chain(self.transcript().revealed(!monk)).collect()),
        };
        Some(Turn { monk, state: self.state, wanted })
    }
}

impl Turn {
    /// Whether it is to write a set, which takes a master about a second. The rest is quick.
    pub fn is_to_write(&self) -> bool {
        matches!(self.wanted, Wanted::Set(_))
    }

    /// In live play, seed `dice` from the system, and show the seed to nobody.
    pub fn decide(&self, opponent: Opponent, master: &Master, dice: &mut Seeded) -> Move {
        let Self { monk, ref state, ref wanted } = *self;
        match wanted {
            Wanted::Set(seen) => Move::Seal(opponent.write_having_seen(seen, master, state, monk, dice)),
            Wanted::Change { at_start, own, read_out } => {
                Move::Change(opponent.change(master, at_start, state, monk, own, *read_out))
            }
            Wanted::Answer(question) => Move::Answer(opponent.says_yes(master, state, monk, *question)),
        }
    }
}

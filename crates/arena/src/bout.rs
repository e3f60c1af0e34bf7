//! A bout: what never changes in it, and the little that does.

use affray_dice::{Log, Need};
use serde::{Deserialize, Serialize};

use crate::{
    Book, Corner, Event, KickRun, Monk, Pair, Recovery, SETS_IN_A_TURN, Set, SetError, Stance, UNITS_IN_A_SET,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bout {
    pub book: Book,
    pub monks: Pair<Monk>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "BoutEnding"))]
#[serde(rename_all = "snake_case")]
pub enum By {
    Death,
    Concession,
    /// The turn limit was reached.
    Stopped,
}

impl By {
    /// As files and JSON spell it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Death => "death",
            Self::Concession => "concession",
            Self::Stopped => "stopped",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "BoutOutcome"))]
pub struct Outcome {
    pub winner: Option<Corner>,
    pub by: By,
}

impl Outcome {
    /// A win is 1, no winner ½, and a loss 0.
    pub fn share(self, monk: Corner) -> f64 {
        self.winner.map_or(0.5, |winner| f64::from(winner == monk))
    }
}

/// How a bout stands between units. All of it is public knowledge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "BoutState"))]
pub struct State {
    pub dpt: Pair<i32>,
    pub half_strength: Pair<bool>,
    pub stance: Stance,
    pub runs: Pair<KickRun>,
    /// Whole sets played.
    pub sets: u32,
    /// Units played of the set in hand.
    pub units: u8,
    pub outcome: Option<Outcome>,
}

impl State {
    pub fn is_alive(&self, monk: Corner) -> bool {
        self.dpt[monk] > 0
    }

    pub fn concede(&mut self, monk: Corner, log: &mut impl Log<Event>) {
        self.outcome = Some(Outcome { winner: Some(!monk), by: By::Concession });
        log.note(|| Event::Conceded { monk });
    }
}

impl Bout {
    pub fn start(&self) -> State {
        State {
            dpt: self.monks.as_ref().map(Monk::dpt),
            half_strength: Pair::default(),
            stance: Stance::default(),
            runs: Pair::default(),
            sets: 0,
            units: 0,
            outcome: None,
        }
    }

    /// What to call a monk: his name and, if the other has the same, his corner.
    pub fn name(&self, monk: Corner) -> String {
        let name = &self.monks[monk].name;
        if self.monks[!monk].is_called(name) { format!("{name} the {}", monk.name()) } else { name.clone() }
    }

    /// `u32::MAX` if the book lifts the turn limit.
    pub fn max_sets(&self) -> u32 {
        self.book.max_turns.map_or(u32::MAX, |turns| u32::from(turns) * SETS_IN_A_TURN)
    }

    /// Whether ending a set with so much left puts the monk at half strength.
    #[inline]
    pub fn is_weakened_at(&self, monk: Corner, dpt_left: i32) -> bool {
        100 * dpt_left < i32::from(self.book.half_strength_below) * self.monks[monk].dpt()
    }

    /// The first thing wrong with this as a monk's set, given the state at the set's start.
    pub fn check(&self, state: &State, monk: Corner, set: &Set) -> Result<(), SetError> {
        let mut first = None;
        set.check(&self.book, state.sets == 0, state.runs[monk], |fault| first = first.or(Some(fault)));
        first.map_or(Ok(()), Err)
    }

    pub fn need_to_change(&self, monk: Corner) -> Need {
        self.book.change_roll.need(self.monks[monk].dexterity)
    }

    pub fn need_to_grab(&self, state: &State, monk: Corner) -> Need {
        match state.half_strength[monk] {
            true => Need::Over(state.dpt[monk]),
            false => Need::AtMost(self.monks[monk].dexterity.into()),
        }
    }

    /// The dead have none.
    pub fn recovery(&self, state: &State, monk: Corner) -> Option<Recovery> {
        state.is_alive(monk).then(|| Recovery::of(self.monks[monk].dpt().abs_diff(state.dpt[monk])))
    }

    /// Counts a unit, and makes the checks that end a set if it was the sixth.
    pub(crate) fn count_unit(&self, state: &mut State, log: &mut impl Log<Event>) {
        state.units += 1;
        if usize::from(state.units) < UNITS_IN_A_SET {
            return;
        }
        (state.sets, state.units) = (state.sets + 1, 0);
        log.note(|| Event::SetEnded { number: state.sets, dpt: state.dpt });
        for monk in Corner::BOTH {
            let dpt_left = state.dpt[monk];
            if !state.half_strength[monk] && self.is_weakened_at(monk, dpt_left) {
                state.half_strength[monk] = true;
                log.note(|| Event::HalfStrength { monk, dpt_left });
            }
        }
        if let Some(turns) = self.book.max_turns.filter(|_| state.sets >= self.max_sets()) {
            state.outcome = Some(Outcome { winner: None, by: By::Stopped });
            log.note(|| Event::Stopped { turns });
        }
    }
}

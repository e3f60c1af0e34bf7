//! Starting a bout from a form, or taking one up from its file.

use affray_arena::ladder::Member;
use affray_arena::master::contest::MOST_SETS;
use affray_arena::master::{Opponent, Style};
use affray_arena::{Corner, Pair, SETS_IN_A_TURN, Set};
use affray_arena_text::input::bout::{self, BoutFile};
use affray_arena_text::{referee, report};
use affray_dice::Seeded;
use affray_gate::output::Line;
use affray_gate::{Faults, Form, Source};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Instructions, LiveBout, Record, Scene};
use crate::live::Change;

/// The text of a bout file, or its keys. The keys of [`Terms`] may stand beside either.
#[derive(Clone, Debug, Deserialize)]
pub struct Setup {
    file: Option<String>,
    #[serde(flatten)]
    terms: Terms,
    #[serde(flatten)]
    form: Form,
}

/// What is agreed for a live bout, and has no place in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    #[serde(deserialize_with = "computer")]
    pub computer: Option<Computer>,
    /// Whether a monk may ask the master's advice.
    #[serde(deserialize_with = "advice")]
    pub advice: bool,
}

// serde's own errors do not name the key.
fn computer<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Computer>, D::Error> {
    Option::deserialize(value).map_err(|error| D::Error::custom(format!("computer: {error}")))
}

fn advice<'de, D: Deserializer<'de>>(value: D) -> Result<bool, D::Error> {
    bool::deserialize(value).map_err(|error| D::Error::custom(format!("advice: {error}")))
}

impl Default for Terms {
    fn default() -> Self {
        Self { computer: None, advice: true }
    }
}

/// The corner that the computer takes, and how it plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Computer {
    pub corner: Corner,
    pub style: Style,
    #[serde(default)]
    pub to_the_death: bool,
    /// With this, the computer takes the other corner too, and the bout plays itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub against: Option<Style>,
}

impl Terms {
    /// One for each corner that the computer takes.
    pub fn computers(self) -> impl Iterator<Item = Computer> {
        let second = |first: Computer| Some(Computer { corner: !first.corner, style: first.against?, ..first });
        let both = self.computer.into_iter().chain(self.computer.and_then(second));
        both.map(|computer| Computer { against: None, ..computer })
    }
}

impl Computer {
    /// Its part in a challenge on the ladder.
    pub fn among(rivals: Pair<&Member>, to_the_death: bool) -> Option<Self> {
        rivals.computer().map(|(corner, style)| Self { corner, style, to_the_death, against: rivals[!corner].style })
    }

    pub fn opponent(self) -> Opponent {
        Opponent { style: self.style, to_the_death: self.to_the_death }
    }
}

impl LiveBout {
    pub(super) fn set_up(Setup { file, terms, form }: Setup, seed: u64) -> Result<Change<Self>, Faults> {
        let file = match file {
            Some(text) => bout::read(&Source::new("the bout file", &text), None),
            None => bout::form(&form),
        }?
        .value;
        let (live, scenes) = Self::resume(&file, seed)?;
        let left_out = live.left_out(&file).map(|text| Line::at(1).notice(text));
        let mut first = live.open(terms);
        first.record.lines.extend(left_out);
        first.record.scenes = scenes;
        Ok(first)
    }

    /// The first step of a stored game, which goes on from here on these terms.
    pub fn open(mut self, terms: Terms) -> Change<Self> {
        self.terms = terms;
        terms.computers().for_each(|computer| self.seat(computer.corner, computer.opponent()));
        if terms.computers().count() == Corner::BOTH.len() {
            self.bout.book.max_turns.get_or_insert((MOST_SETS / SETS_IN_A_TURN) as u16);
        }
        Change { record: Record { lines: report::bout::opening(&self.bout), scenes: Vec::new() }, next: self }
    }

    /// The same monks, book, terms and standing instructions, from the start.
    pub fn rematch(&self, seed: u64) -> Change<Self> {
        Self { instructions: self.instructions, ..Self::new(self.bout.clone(), seed) }.open(self.terms)
    }

    /// Plays a file's sets with its dice, and stands ready for the next. Later dice come from `seed`.
    ///
    /// A set that the other monk has no answer to is left out.
    pub fn resume(file: &BoutFile, seed: u64) -> Result<(Self, Vec<Scene>), Faults> {
        let past_seed = file.roll_source.seed.unwrap_or_else(|| Seeded::nth_seed(seed, u64::MAX));
        let played = referee::bout::play(file, file.roll_source.rolls.as_deref(), past_seed);
        played.halted?;
        let rolls = report::bout::rolls(&played.events);

        let (mut live, mut scenes, mut given) = (Self::new(file.bout.clone(), seed), Vec::new(), rolls.as_slice());
        live.instructions = Pair::from_fn(|_| Instructions::AS_WRITTEN);
        for (challenger, incumbent) in std::iter::zip(&file.written.challenger, &file.written.incumbent) {
            scenes.extend(live.read_out(Pair { challenger, incumbent }.map(Set::clone), &mut given));
        }
        live.instructions = file.tries.map(|tries| Instructions::default().trying(tries));
        Ok((live, scenes))
    }

    pub fn terms(&self) -> Terms {
        self.terms
    }

    /// Says whose sets [`LiveBout::resume`] left out of a bout that goes on.
    pub fn left_out(&self, file: &BoutFile) -> Option<String> {
        let monk = Corner::BOTH.into_iter().find(|&monk| file.written[monk].len() > file.written[!monk].len())?;
        let (name, next) = (self.bout.name(monk), self.state.sets + 1);
        (self.state.outcome.is_none())
            .then(|| format!("Only {name} had written set {next} in the file, so he must write it again."))
    }
}

//! Starting a bout from a form, or taking one up from its file.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Instructions, LiveBout, Phase, Scene};
use crate::arena::{Corner, Pair};
use crate::dice::Seeded;
use crate::input::arena::bout::{self, BoutFile};
use crate::input::{Fault, Faults, Problem, Source};
use crate::master::{Opponent, Style};
use crate::referee;
use crate::report;

/// `{"file": TEXT}`, or the keys of a bout file as JSON. The keys of [`Terms`] may stand beside either.
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub struct Setup(Map<String, Value>);

/// What is agreed for a live bout, and has no place in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub computer: Option<Computer>,
    /// Whether a monk may ask the master's advice.
    pub advice: bool,
}

impl Default for Terms {
    fn default() -> Self {
        Self { computer: None, advice: true }
    }
}

/// The corner that the computer takes, and how it plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Computer {
    pub corner: Corner,
    pub style: Style,
    #[serde(default)]
    pub to_the_death: bool,
}

impl Computer {
    pub fn opponent(self) -> Opponent {
        Opponent { style: self.style, to_the_death: self.to_the_death }
    }
}

impl Setup {
    /// Leaves only what describes the bout itself.
    pub(super) fn take_terms(&mut self) -> Result<Terms, Faults> {
        let usual = Terms::default();
        Ok(Terms { computer: self.take("computer", usual.computer)?, advice: self.take("advice", usual.advice)? })
    }

    fn take<T: DeserializeOwned>(&mut self, key: &str, usual: T) -> Result<T, Problem> {
        let value = self.0.shift_remove(key).map_or(Ok(usual), serde_json::from_value);
        value.map_err(|error| Problem::new(error.to_string()).about(key))
    }

    pub(super) fn read(&self) -> Result<BoutFile, Faults> {
        if let Some(Value::String(text)) = self.0.get("file") {
            return Ok(bout::read(&Source::new("the bout file", text), None)?.value);
        }
        let table = toml::Table::try_from(&self.0).map_err(|_| {
            Problem::new("a bout's values are text, numbers, true or false").help("leave out what is null")
        })?;
        match bout::read(&Source::new("the form", &table.to_string()), None) {
            Ok(checked) => Ok(checked.value),
            Err(Faults(faults)) => Err(Faults(faults.into_iter().map(by_section).collect())),
        }
    }
}

/// A form has no lines, so a fault is placed by the part of the form that it is in.
fn by_section(Fault { problem, place, .. }: Fault) -> Fault {
    let section = place.as_ref().and_then(|(source, span)| {
        source.text.get(..span.start)?.lines().rev().find_map(|line| line.strip_prefix('[')?.strip_suffix(']'))
    });
    match section {
        Some(section) if !problem.message.starts_with("the ") => problem.about(&format!("the {section}")).into(),
        _ => problem.into(),
    }
}

impl LiveBout {
    /// Plays a file's sets with its dice, and stands ready for the next. Later dice come from `seed`.
    ///
    /// A set that the other monk has no answer to is left out.
    pub fn resume(file: &BoutFile, seed: u64) -> Result<(Self, Vec<Scene>), Faults> {
        let past_seed = file.luck.seed.unwrap_or_else(|| Seeded::nth_seed(seed, u64::MAX));
        let played = referee::bout::play(file, file.luck.rolls.as_deref(), past_seed);
        played.halted?;
        let rolls = report::arena::bout::rolls(&played.events);

        let (mut live, mut scenes, mut given) = (Self::new(file.bout.clone(), seed), Vec::new(), rolls.as_slice());
        live.instructions = Pair::from_fn(|_| Instructions::AS_WRITTEN);
        for (challenger, incumbent) in std::iter::zip(&file.written.challenger, &file.written.incumbent) {
            if let Phase::Writing(sealed) = &mut live.phase {
                *sealed = Pair { challenger, incumbent }.map(|set| Some(set.clone()));
                scenes.extend(live.unfold(&mut given));
            }
        }
        live.instructions = file.tries.map(|tries| Instructions::default().trying(tries));
        Ok((live, scenes))
    }

    pub fn terms(&self) -> Terms {
        self.terms
    }

    pub(super) fn agree(&mut self, terms: Terms) {
        self.terms = terms;
        if let Some(computer) = terms.computer {
            self.seat(computer.corner, computer.opponent());
        }
    }

    /// Says whose sets [`LiveBout::resume`] left out of a bout that goes on.
    pub fn left_out(&self, file: &BoutFile) -> Option<String> {
        let monk = Corner::BOTH.into_iter().find(|&monk| file.written[monk].len() > file.written[!monk].len())?;
        let (name, next) = (self.bout.name(monk), self.state.sets + 1);
        (self.state.outcome.is_none())
            .then(|| format!("Only {name} had written set {next} in the file, so he must write it again."))
    }
}

//! A live bout as the server sees it: JSON in, and only what each role may know out.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Instructions, LiveBout, Move, Phase, Scene, Setup};
use crate::arena::{Corner, Pair, Unit};
use crate::input::Faults;
use crate::input::arena::set;
use crate::live::{Change, Game, Refusal, Role};
use crate::report::{self, Line};

/// A [`Move`] with its orders still in text, so that a slip can be explained.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Action {
    Seal { set: String },
    Withdraw,
    Change { to: Option<String> },
    Answer { yes: bool },
    Concede,
    Instruct { standing: Instructions },
}

impl From<Move> for Action {
    fn from(chosen: Move) -> Self {
        match chosen {
            Move::Seal(set) => Self::Seal { set: set.to_string() },
            Move::Withdraw => Self::Withdraw,
            Move::Change(to) => Self::Change { to: to.map(|order| order.to_string()) },
            Move::Answer(yes) => Self::Answer { yes },
            Move::Concede => Self::Concede,
            Move::Instruct(standing) => Self::Instruct { standing },
        }
    }
}

/// What an action revealed. It holds no secret, so it reads the same to everybody.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// The opening of the bout.
    pub lines: Vec<Line>,
    pub scenes: Vec<Scene>,
}

impl Role {
    pub fn corner(self) -> Option<Corner> {
        match self {
            Self::Challenger => Some(Corner::Challenger),
            Self::Incumbent => Some(Corner::Incumbent),
            Self::Gm | Self::Watcher => None,
        }
    }
}

impl From<Corner> for Role {
    fn from(corner: Corner) -> Self {
        match corner {
            Corner::Challenger => Self::Challenger,
            Corner::Incumbent => Self::Incumbent,
        }
    }
}

impl Game for LiveBout {
    const KIND: &'static str = "bout";
    const ROLES: &'static [Role] = &[Role::Gm, Role::Challenger, Role::Incumbent, Role::Watcher];
    const UNDOABLE: bool = false;

    type Setup = Setup;
    type Action = Action;
    type Record = Record;
    type View = Value;
    type Told = Value;

    fn create(mut setup: Setup, seed: u64) -> Result<Change<Self>, Refusal> {
        let terms = setup.take_terms()?;
        let file = setup.read()?;
        let (mut next, scenes) = Self::resume(&file, seed)?;
        next.agree(terms);
        let mut lines = report::arena::bout::opening(&next.bout);
        lines.extend(next.left_out(&file).map(|text| Line::at(1).notice(text)));
        Ok(Change { next, record: Record { lines, scenes } })
    }

    fn is_computer(&self, role: Role) -> bool {
        self.terms.computer.is_some_and(|computer| role == computer.corner.into())
    }

    fn act(&self, role: Role, action: &Action) -> Result<Change<Self>, Refusal> {
        let monk = role.corner().ok_or(Refusal::NotAllowed)?;
        let mut next = self.clone();
        let scenes = match action {
            Action::Seal { set } => next.seal(monk, set),
            Action::Withdraw => next.play(monk, Move::Withdraw),
            Action::Change { to } => {
                next.play(monk, Move::Change(to.as_deref().map(set::order).transpose().map_err(Faults::from)?))
            }
            Action::Answer { yes } => next.play(monk, Move::Answer(*yes)),
            Action::Concede => next.play(monk, Move::Concede),
            Action::Instruct { standing } => next.play(monk, Move::Instruct(*standing)),
        }?;
        Ok(Change { next, record: Record { scenes, ..Record::default() } })
    }

    fn question(&self) -> Option<u64> {
        Some(self.step)
    }

    fn title(&self) -> String {
        format!("{} challenges {}", self.bout.monks.challenger.name, self.bout.monks.incumbent.name)
    }

    fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    fn view(&self, role: Role) -> Value {
        let (bout, state) = (&self.bout, self.state());
        let phase = match self.phase {
            Phase::Writing(_) => "writing",
            Phase::Unfolding(_) => "unfolding",
            Phase::Over => "over",
        };
        json!({
            "phase": phase,
            "book": { "name": report::arena::bout::book(bout.book), "switches": bout.book },
            "computer": self.terms.computer,
            "advice": self.terms.advice,
            "state": state,
            "monks": Pair::from_fn(|monk| self.public(monk)),
            "verdict": state.outcome.map(|outcome| report::arena::bout::verdict(bout, outcome)),
            "you": role.corner().map(|monk| self.private(monk)),
        })
    }

    fn tell(&self, record: &Record, _: Role) -> Option<Value> {
        (*record != Record::default()).then(|| json!(record))
    }

    fn export(&self, role: Role) -> Result<String, Refusal> {
        Ok(self.file_for(role.corner().as_slice()))
    }
}

impl LiveBout {
    pub fn is_between_sets(&self) -> bool {
        matches!(self.phase, Phase::Writing(_))
    }

    fn public(&self, corner: Corner) -> Value {
        let (monk, state) = (&self.bout.monks[corner], self.state());
        let recovery = self.bout.recovery(&state, corner).filter(|_| self.is_over());
        json!({
            "name": monk.name, "called": self.bout.name(corner), "level": monk.level, "dpt": monk.dpt(), "dpg": monk.dpg(),
            "remarks": report::arena::bout::remarks(&self.bout, &state, corner),
            "peril": self.peril(corner),
            "awaited": self.waits_for(corner),
            "recovery": recovery,
            "bill": recovery.map(report::arena::bout::bill),
        })
    }

    fn private(&self, monk: Corner) -> Value {
        let prompt = self.prompt(monk);
        json!({
            "corner": monk,
            "words": prompt.as_ref().map(|prompt| prompt.words(&self.bout.name(!monk))),
            "prompt": prompt,
            "set": self.secret_set(monk).map(|set| set.0.iter().map(Unit::to_string).collect::<Vec<_>>()),
            "standing": self.instructions[monk],
            "yielding": self.yielding[monk],
        })
    }
}

//! A live bout as the service sees it: actions in, and only what each role may know out.

use affray_arena::Corner;
use affray_arena_text::input::set;
use affray_arena_text::report::bout;
use affray_gate::Faults;
use affray_gate::output::Line;
use serde::{Deserialize, Serialize};

use super::{BadLink, Instructions, LiveBout, Move, Phase, Scene, Setup, View};
use crate::live::{Change, Game, Refusal, Role};

/// A [`Move`] with its orders still in text, so that a slip can be explained.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "BoutAction"))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Action {
    Seal { set: String },
    Withdraw,
    Change { to: Option<String> },
    Answer { yes: bool },
    Concede,
    Instruct { standing: Instructions },
    Receive { link: String },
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
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "BoutRecord"))]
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
    type View = View;
    type Told = Record;

    fn create(setup: Setup, seed: u64) -> Result<Change<Self>, Refusal> {
        Ok(Self::set_up(setup, seed)?)
    }

    fn is_computer(&self, role: Role) -> bool {
        self.terms.computers().any(|computer| role == computer.corner.into())
    }

    fn has_link(&self, role: Role) -> bool {
        let is_away = |corner| self.link_name().is_some() && self.own_corner() != Some(corner);
        !self.is_computer(role) && !role.corner().is_some_and(is_away)
    }

    fn act(&self, role: Role, action: &Action) -> Result<Change<Self>, Refusal> {
        let monk = role.corner().ok_or(Refusal::NotAllowed)?;
        let mut next = self.clone();
        if let Some(post) = &self.post {
            let record = next.correspond(post.clone(), action)?;
            return Ok(Change { next, record });
        }
        let scenes = match action {
            Action::Receive { .. } => Err(BadLink::OtherBout.into()),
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
        bout::title(&self.bout.monks)
    }

    fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    fn view(&self, role: Role) -> View {
        View::new(self, role.corner())
    }

    fn tell(&self, record: &Record, _: Role) -> Option<Record> {
        Some(record.clone()).filter(|record| *record != Record::default())
    }

    fn export(&self, role: Role) -> Result<String, Refusal> {
        Ok(self.file_for(role.corner().as_slice()))
    }
}

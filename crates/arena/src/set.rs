//! A monk's six written orders, and the limits on them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Action, Book, Order};

pub const UNITS_IN_A_SET: usize = 6;
pub const SETS_IN_A_TURN: u32 = 10;

/// How many units running a monk has ordered one kick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct KickRun {
    pub kick: Option<Action>,
    pub units: u8,
}

impl KickRun {
    pub const MOST: u8 = 3;

    #[inline]
    pub fn after(self, order: Order) -> Self {
        self.after_kick(order.kick())
    }

    #[inline]
    fn after_kick(self, kick: Option<Action>) -> Self {
        match kick {
            None => Self::default(),
            Some(_) if kick == self.kick => Self { kick, units: self.units.saturating_add(1) },
            Some(_) => Self { kick, units: 1 },
        }
    }

    #[inline]
    fn is_too_long(self) -> bool {
        self.units > Self::MOST
    }
}

/// An order, and the choices that its monk makes once the unit is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intent {
    pub order: Order,
    /// The order that the monk tries to change it to.
    pub change: Option<Order>,
    /// The monk concedes rather than take the unit's first, or second, blow.
    pub concede_before: Option<u8>,
    pub grab: bool,
    pub return_blow: bool,
}

impl From<Order> for Intent {
    fn from(order: Order) -> Self {
        Self { order, change: None, concede_before: None, grab: true, return_blow: true }
    }
}

/// Which chances a monk takes when they come. A bout file can say so once, for all of his sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tries {
    pub grabs: bool,
    pub return_blows: bool,
}

impl Default for Tries {
    fn default() -> Self {
        Self { grabs: true, return_blows: true }
    }
}

impl Intent {
    /// The orders that it may turn out to be.
    fn outcomes(self) -> impl Iterator<Item = Order> {
        std::iter::once(self.order).chain(self.change)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    Fight(Intent),
    Concede,
}

/// Six units, or fewer if it ends in a concession.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Set(pub Vec<Unit>);

/// Why a set is refused. Units count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetError {
    #[error("a set has {UNITS_IN_A_SET} units, and this has {0}")]
    Length(usize),
    #[error("it has no rest, and every set after the first needs one")]
    NoRest,
    #[error("its only rest depends on an order change, and a set must be legal however those turn out")]
    UncertainRest,
    #[error("unit {unit} {} the fourth {kick} in a row{}", if *.certain { "is" } else { "could, after a change, be" }, if *.unit <= 3 { ", counting from the set before" } else { "" })]
    FourthKick { unit: usize, kick: Action, certain: bool },
    #[error("unit {unit} is a jump back too many: this book allows {most} a set")]
    JumpBacks { unit: usize, most: u8 },
    #[error("unit {unit} is {order}, but this book allows one action a unit")]
    Compound { unit: usize, order: Order },
    #[error("unit {unit} is a bare {order}, but this book wants a block with every kick")]
    BareKick { unit: usize, order: Order },
    #[error("unit {unit} tries an order change, which this book does not allow")]
    NoChanges { unit: usize },
    #[error("unit {unit} changes an order to itself")]
    SameOrder { unit: usize },
}

impl Set {
    pub fn of(orders: impl IntoIterator<Item = Order>) -> Self {
        Self(orders.into_iter().map(|order| Unit::Fight(order.into())).collect())
    }

    /// Filled out with rests, which make a legal set of any start that can become one.
    pub fn padded(&self) -> Self {
        let mut units = self.0.clone();
        units.resize(units.len().max(UNITS_IN_A_SET), Unit::Fight(Order::REST.into()));
        Self(units)
    }

    /// The units before any concession.
    pub fn intents(&self) -> impl Iterator<Item = Intent> {
        self.0.iter().map_while(|unit| match unit {
            Unit::Fight(intent) => Some(*intent),
            Unit::Concede => None,
        })
    }

    /// The unit at this index, from 0, unless the monk has conceded by then.
    pub fn intent(&self, index: u8) -> Option<Intent> {
        self.intents().nth(index.into())
    }

    /// The same set, with this change tried in the unit at this index.
    pub fn with_change(&self, index: u8, change: Option<Order>) -> Self {
        let mut set = self.clone();
        set.name_change(index, change);
        set
    }

    pub fn name_change(&mut self, index: u8, change: Option<Order>) {
        if let Some(Unit::Fight(intent)) = self.0.get_mut(usize::from(index)) {
            intent.change = change;
        }
    }

    /// Reports each way in which it is illegal, or could become so through its order changes.
    pub fn check(&self, book: &Book, opens_bout: bool, run: KickRun, mut fault: impl FnMut(SetError)) {
        let concedes = self.0.contains(&Unit::Concede);
        if self.0.len() > UNITS_IN_A_SET || self.0.len() < UNITS_IN_A_SET && !concedes {
            fault(SetError::Length(self.0.len()));
        }
        let rests = |intent: Intent| intent.outcomes().all(|order| order == Order::REST);
        if !opens_bout && !concedes && !self.intents().any(rests) {
            let might = self.intents().flat_map(Intent::outcomes).any(|order| order == Order::REST);
            fault(if might { SetError::UncertainRest } else { SetError::NoRest });
        }
        // Two runs of kicks are tracked: one if the change fails, and one if it succeeds.
        let (mut runs, mut sure_run, mut jump_backs) = ([run; 2], run, 0);
        for (unit, intent) in (1..).zip(self.intents()) {
            if intent.change.is_some() && !book.order_changes {
                fault(SetError::NoChanges { unit });
            } else if intent.change == Some(intent.order) {
                fault(SetError::SameOrder { unit });
            }
            if let Some(order) = intent.outcomes().find(|&order| !book.allows(order)) {
                fault(match order.actions() {
                    [_] => SetError::BareKick { unit, order },
                    _ => SetError::Compound { unit, order },
                });
            }
            if intent.outcomes().any(|order| order.is(Action::JumpBack)) {
                jump_backs += 1;
                if jump_backs == usize::from(book.jump_backs_per_set) + 1 {
                    fault(SetError::JumpBacks { unit, most: book.jump_backs_per_set });
                }
            }
            let longest = |order| std::cmp::max_by_key(runs[0].after(order), runs[1].after(order), |run| run.units);
            runs = [longest(intent.order), longest(intent.change.unwrap_or(intent.order))];
            sure_run = sure_run_after(sure_run, intent);
            if let Some(kick) = runs.iter().find(|run| run.units == KickRun::MOST + 1).and_then(|run| run.kick) {
                fault(SetError::FourthKick { unit, kick, certain: sure_run.is_too_long() });
            }
        }
    }

    /// The run that it passes on to the next set, however its changes turn out.
    pub fn sure_run(&self, run: KickRun) -> KickRun {
        self.intents().fold(run, sure_run_after)
    }
}

fn sure_run_after(run: KickRun, intent: Intent) -> KickRun {
    let kick = intent.order.kick();
    run.after_kick(kick.filter(|_| intent.outcomes().all(|order| order.kick() == kick)))
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Fight(intent) = self else { return f.write_str("concede") };
        write!(f, "{}", intent.order)?;
        if let Some(change) = intent.change {
            write!(f, ">{change}")?;
        }
        match intent.concede_before {
            Some(1) => f.write_str("/concede")?,
            Some(blow) => write!(f, "/concede{blow}")?,
            None => {}
        }
        f.write_str(if intent.grab { "" } else { "/nograb" })?;
        f.write_str(if intent.return_blow { "" } else { "/noreturn" })
    }
}

impl fmt::Display for Set {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.iter().map(Unit::to_string).collect::<Vec<_>>().join(" "))
    }
}

//! The first half of a unit: two orders read against each other.
//!
//! It uses neither dice nor DPT, so a solver can table it.

use serde::{Deserialize, Serialize};

use crate::{Action, Book, Cell, Corner, Guard, Kind, Order, Pair, Range, Stance, WrongRange};

/// What an attack comes to, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Force {
    Nothing,
    Sweep,
    Normal,
    Double,
    Triple,
}

impl Force {
    pub fn of(cell: Cell) -> Self {
        match cell {
            Cell::Blocked | Cell::Grab | Cell::NotApplicable => Self::Nothing,
            Cell::Swept => Self::Sweep,
            Cell::Normal => Self::Normal,
            Cell::Double => Self::Double,
            Cell::Triple => Self::Triple,
        }
    }

    /// How many normal blows it is worth.
    #[inline]
    pub fn multiplier(self) -> u8 {
        (self as u8).saturating_sub(Self::Sweep as u8)
    }

    fn step_down(self) -> Self {
        match self {
            Self::Triple => Self::Double,
            Self::Double => Self::Normal,
            _ => Self::Nothing,
        }
    }
}

/// Which rule decided an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    AttackerDown,
    AttackerHeld,
    OutOfReach,
    /// A stamp needs a monk on the ground.
    TargetStanding,
    /// A monk who is down cannot be swept again.
    TargetAlreadyDown,
    /// Only the blocks of a monk who is down count.
    TargetDown,
    /// Only the blocks of a monk who is held count.
    TargetHeld,
    /// The target ordered a jump or a duck while on the ground.
    CannotDodge,
    Table,
}

/// One cell that an attack was read against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Reading {
    pub against: Action,
    pub cell: Cell,
    /// Taken from the column for a rest, by the `wrong_range` switch.
    pub as_rest: bool,
}

/// An attack and what it comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    pub attack: Action,
    pub force: Force,
    pub cause: Cause,
    /// The defender may try a grab for it.
    pub invites_grab: bool,
    readings: [Option<Reading>; 3],
}

impl Blow {
    pub fn readings(&self) -> impl Iterator<Item = Reading> + use<> {
        self.readings.into_iter().flatten()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exchange {
    /// The range after the jumps.
    pub range: Range,
    blows: Pair<[Option<Blow>; 2]>,
    /// The stance for the next unit, if no grab succeeds.
    pub next: Stance,
}

impl Exchange {
    pub fn read(book: &Book, stance: Stance, orders: Pair<Order>) -> Self {
        let range = stance.range_after(orders, book.ring);
        let blows = Pair::from_fn(|monk| {
            let mut attacks = orders[monk].attacks();
            [(); 2].map(|()| attacks.next().map(|attack| resolve(book, stance, range, monk, attack, orders[!monk])))
        });
        let swept = Pair::from_fn(|monk| blows[!monk].iter().flatten().any(|blow| blow.force == Force::Sweep));
        Self { range, blows, next: stance.next(range, swept) }
    }

    /// This monk's attacks, as written.
    pub fn blows(&self, monk: Corner) -> impl Iterator<Item = Blow> + use<> {
        self.blows[monk].into_iter().flatten()
    }

    /// How many times this monk may try a grab.
    pub fn grabs(&self, monk: Corner) -> usize {
        self.blows(!monk).filter(|blow| blow.invites_grab).count()
    }
}

/// Takes the first rule that applies.
fn resolve(book: &Book, stance: Stance, range_after: Range, monk: Corner, attack: Action, answer: Order) -> Blow {
    let unread = |force, cause| Blow { attack, force, cause, invites_grab: false, readings: [None; 3] };
    let (target_down, holding) = (stance.is_down(!monk), stance.is_holding(monk));
    let at_the_ground = matches!(attack, Action::Sweep | Action::Stamp);
    let reaches = stance.range.suits(attack) || range_after.suits(attack) || holding && !at_the_ground;
    let dodges = [Action::JumpBack, Action::JumpForward, Action::Duck].into_iter().any(|dodge| answer.is(dodge));

    if stance.is_down(monk) {
        unread(Force::Nothing, Cause::AttackerDown)
    } else if stance.is_pinned(monk) {
        unread(Force::Nothing, Cause::AttackerHeld)
    } else if !reaches {
        unread(Force::Nothing, Cause::OutOfReach)
    } else if attack == Action::Stamp && !target_down {
        unread(Force::Nothing, Cause::TargetStanding)
    } else if attack == Action::Sweep && target_down {
        unread(Force::Nothing, Cause::TargetAlreadyDown)
    } else if (target_down || holding) && !at_the_ground {
        let readings = read(book, attack, answer, false).map(|reading| reading.filter(|it| it.against.is_block()));
        let blocked = readings.iter().flatten().any(|reading| reading.cell.stops());
        let cause = if target_down { Cause::TargetDown } else { Cause::TargetHeld };
        Blow { readings, ..unread(if blocked { Force::Nothing } else { Force::Normal }, cause) }
    } else if attack == Action::Stamp && dodges {
        unread(Force::Normal, Cause::CannotDodge)
    } else {
        let readings = read(book, attack, answer, book.wrong_range == WrongRange::Rest && !target_down);
        let force = combine(book.guard, readings.into_iter().flatten());
        let starred = readings.iter().flatten().any(|reading| reading.cell == Cell::Grab);
        let invites_grab = force == Force::Nothing && starred && stance.hold.is_none();
        Blow { attack, force, cause: Cause::Table, invites_grab, readings }
    }
}

fn read(book: &Book, attack: Action, answer: Order, wrong_range_rests: bool) -> [Option<Reading>; 3] {
    let mut readings = answer.actions().iter().map(|&against| {
        let crossed =
            matches!((attack.kind(), against.kind()), (Kind::Kick, Kind::Strike) | (Kind::Strike, Kind::Kick));
        let as_rest = wrong_range_rests && crossed;
        let cell = match book.cells.get(attack, if as_rest { Action::Rest } else { against }) {
            Cell::Grab if as_rest => Cell::Blocked,
            cell => cell,
        };
        Reading { against, cell, as_rest }
    });
    [(); 3].map(|()| readings.next())
}

fn combine(guard: Guard, readings: impl Iterator<Item = Reading> + Clone) -> Force {
    let forces = readings.clone().map(|reading| Force::of(reading.cell));
    match guard {
        Guard::Best | Guard::Single => forces.min().unwrap_or(Force::Nothing),
        Guard::Stepped => readings
            .filter(|reading| reading.against.is_block() && reading.cell.stops())
            .fold(forces.max().unwrap_or(Force::Nothing), |force, _| force.step_down()),
    }
}

//! Help for a monk who is writing a set: what is legal, and what is unwise.

use std::collections::HashSet;

use affray_arena::{
    Action, Book, Bout, Cause, Corner, Exchange, Force, Order, Pair, Set, SetError, Stance, State, UNITS_IN_A_SET, Unit,
};
use affray_arena_text::input::set;
use affray_gate::{Faults, Problem, limits};
use serde::Serialize;

use super::LiveBout;

/// A set in the making. It uses nothing that the opponent has written.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    pub units: Vec<Unit>,
    /// What is wrong with it already. Being unfinished is not a problem.
    pub problems: Vec<Problem>,
    pub warnings: Vec<Warning>,
    /// For each of the six units, the orders that could stand there in a legal set.
    pub choices: Vec<Vec<Order>>,
    /// For each of the six units, the actions that could not stand there by themselves.
    pub barred: Vec<Vec<Barred>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "BarredAction"))]
pub struct Barred {
    pub action: Action,
    pub why: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "SlipWarning"))]
pub struct Warning {
    /// From 1.
    pub unit: usize,
    pub text: String,
}

/// What two orders come to for one monk, if every blow lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct UnitPreview {
    pub deals: i32,
    pub takes: i32,
    pub sweeps: bool,
    pub swept: bool,
}

impl UnitPreview {
    pub fn of(bout: &Bout, state: &State, monk: Corner, orders: Pair<Order>) -> Self {
        let exchange = Exchange::read(&bout.book, state.stance, orders);
        let damage = |by: Corner| {
            exchange.blows(by).map(|blow| bout.monks[by].damage(blow.force.multiplier(), state.half_strength[by])).sum()
        };
        let sweeps = |by| exchange.blows(by).any(|blow| blow.force == Force::Sweep);
        Self { deals: damage(monk), takes: damage(!monk), sweeps: sweeps(monk), swept: sweeps(!monk) }
    }
}

impl LiveBout {
    /// Looks over a set, or the start of one, for the coming set.
    pub fn draft(&self, monk: Corner, text: &str) -> Draft {
        let problems_of = |Faults(faults)| faults.into_iter().map(|fault| fault.problem).collect();
        let set = match read(text) {
            Ok(set) => set,
            Err(faults) => return Draft { problems: problems_of(faults), ..Draft::default() },
        };
        let whole = set.padded();
        let problems = check(&self.bout, &self.state, monk, &whole).err().map_or_else(Vec::new, problems_of);
        if set.0.len() > UNITS_IN_A_SET {
            return Draft { problems, ..Draft::default() };
        }
        let orders = orders(self.bout.book);
        let fault = |place: usize, order: Order| {
            let mut trial = whole.clone();
            trial.0[place] = Unit::Fight(order.into());
            self.bout.check(&self.state, monk, &trial).err()
        };
        let choices = |place| orders.iter().copied().filter(|&order| fault(place, order).is_none()).collect();
        let barred = |place| {
            let each = Action::all().filter_map(|action| Some((action, fault(place, Order::only(action))?)));
            each.map(|(action, error)| Barred { action, why: rule_behind(error) }).collect()
        };
        Draft {
            choices: (0..UNITS_IN_A_SET).map(choices).collect(),
            barred: (0..UNITS_IN_A_SET).map(barred).collect(),
            problems,
            warnings: self.warnings(monk, &set),
            units: set.0,
        }
    }

    /// The attacks of a set that cannot land, or that rely on the opponent to bring them in reach.
    pub fn warnings(&self, monk: Corner, set: &Set) -> Vec<Warning> {
        let (book, opponent) = (&self.bout.book, &self.bout.name(!monk));
        let (mut if_still, mut possible) = (self.state.stance, HashSet::from([self.state.stance]));
        let mut warnings = Vec::new();
        for (unit, intent) in (1..).zip(set.intents()) {
            let read = |stance, own, answer| Exchange::read(book, stance, Pair::facing(monk, own, answer));
            let against_anything = |own| {
                let answers = Action::all().map(Order::only);
                let each = possible.iter().flat_map(|&at| answers.clone().map(move |answer| read(at, own, answer)));
                each.collect::<Vec<_>>()
            };
            let (still, mut exchanges) = (read(if_still, intent.order, Order::REST), against_anything(intent.order));
            // Two strikes fail for the same reason, so the first attack speaks for both.
            if let Some(blow) = still.blows(monk).next()
                && let Some(why) = why_it_fails(blow.cause, blow.attack, opponent)
            {
                let mut blows = exchanges.iter().flat_map(|exchange| exchange.blows(monk));
                let attack = blow.attack;
                if blows.all(|blow| why_it_fails(blow.cause, attack, opponent).is_some()) {
                    warnings.push(Warning { unit, text: format!("{attack} cannot land: {why}.") });
                } else if blow.cause == Cause::OutOfReach {
                    let text = format!("{attack} will not reach if {opponent} stays where he is: {why}.");
                    warnings.push(Warning { unit, text });
                }
            }
            exchanges.extend(intent.change.into_iter().flat_map(against_anything));
            (if_still, possible) = (still.next, exchanges.iter().flat_map(stances_after).collect());
        }
        warnings
    }

    /// A warning, if a single blow could kill this monk.
    pub fn peril(&self, monk: Corner) -> Option<String> {
        let (state, monks) = (self.state(), &self.bout.monks);
        let blows = [(Force::Normal, "normal"), (Force::Double, "double"), (Force::Triple, "triple")];
        let (damage, force) = (blows.into_iter())
            .map(|(force, word)| (monks[!monk].damage(force.multiplier(), state.half_strength[!monk]), word))
            .find(|&(damage, _)| damage >= state.dpt[monk])?;
        (state.outcome.is_none() && state.is_alive(monk)).then(|| {
            let (name, dpt) = (self.bout.name(monk), state.dpt[monk]);
            format!("One blow could kill {name}: a {force} one does {damage}, and he has {dpt} DPT.")
        })
    }
}

/// Why an action is barred, as the page says under its grey key.
fn rule_behind(error: SetError) -> String {
    match error {
        SetError::NoRest | SetError::UncertainRest => {
            "every set after the first needs a rest, and no other unit has one".into()
        }
        SetError::FourthKick { kick, .. } => {
            format!("that would make four {}s in a row, and three is the most", kick.name())
        }
        SetError::JumpBacks { most: 0, .. } => "this book allows no jump back".into(),
        SetError::JumpBacks { most, .. } => format!("this book lets a monk jump back in only {most} of a set's units"),
        SetError::BareKick { .. } => "this book wants a block with every kick, so choose the block first".into(),
        other => other.to_string(),
    }
}

/// Where an exchange may leave the monks, however its grabs turn out.
fn stances_after(exchange: &Exchange) -> impl Iterator<Item = Stance> {
    let grabbers = Corner::BOTH.into_iter().filter(|&monk| exchange.grabs(monk) > 0);
    grabbers.map(|monk| exchange.next.held_by(monk)).chain([exchange.next])
}

/// Why an attack comes to nothing before the table is read, if it does.
fn why_it_fails(cause: Cause, attack: Action, opponent: &str) -> Option<String> {
    Some(match cause {
        Cause::AttackerDown => "you will be down".into(),
        Cause::AttackerHeld => "you will be held".into(),
        Cause::TargetStanding => format!("{opponent} will not be down"),
        Cause::TargetAlreadyDown => format!("{opponent} will be down already"),
        Cause::OutOfReach if Order::only(attack).kick().is_some() => "a kick needs kicking range".into(),
        Cause::OutOfReach => "a strike needs arm's length".into(),
        _ => return None,
    })
}

/// The book's orders, with two different strikes written both ways.
pub fn orders(book: Book) -> Vec<Order> {
    let mut orders = book.orders();
    let swapped = orders.iter().filter_map(|order| match *order.actions() {
        [first, second] if second.is_attack() && first != second => Order::new(&[second, first]).ok(),
        _ => None,
    });
    orders.extend(swapped.collect::<Vec<_>>());
    orders
}

pub(super) fn read(text: &str) -> Result<Set, Faults> {
    if text.len() > limits::NOTE_CHARS {
        return Err(Problem::new("that is far too long for a set").help("a set is six orders on one line").into());
    }
    set::read(text)
}

pub(super) fn check(bout: &Bout, start: &State, monk: Corner, set: &Set) -> Result<(), Faults> {
    set::check(bout, start, monk, set, 2 * UNITS_IN_A_SET)
}

//! Playing on, unit by unit, until somebody must be asked.
//!
//! A unit that stops is not resumed. It is run again from its start, over the answers so far.

use serde::{Deserialize, Serialize};

use super::dice::{Unanswered, UnitDice};
use super::{Forecast, Instructions, LiveBout, Phase, Scene};
use crate::arena::{Choices, Corner, Event, Intent, Order, Pair, Question, Set, State, Unit};

/// Two sealed sets, being read against each other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SetInHand {
    /// The state that both sets were checked against.
    pub start: State,
    /// Each change and choice is written in as it is made.
    pub sets: Pair<Set>,
    /// How many units have been played, in whole or up to the bout's end.
    played: usize,
    /// Who gave up in place of the next.
    conceded: Option<Corner>,
    rolls: Vec<u8>,
    pub reading: Option<Reading>,
}

/// A unit that has been read out, and is not yet settled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Reading {
    pub orders: Pair<Order>,
    /// Who has yet to name his change. Nothing is rolled until both have.
    pub undecided: Pair<bool>,
    /// In the order asked, whoever gave them.
    answers: Vec<bool>,
    pub asking: Option<Unanswered>,
    /// How many of its events have been revealed.
    told: usize,
    pub state: State,
}

impl SetInHand {
    fn intents(&self) -> Pair<Option<Intent>> {
        self.sets.as_ref().map(|set| set.intents().nth(self.played))
    }

    /// His set, with this change to the unit in hand.
    pub fn with_change(&self, monk: Corner, change: Option<Order>) -> Set {
        let mut set = self.sets[monk].clone();
        if let Some(Unit::Fight(intent)) = set.0.get_mut(self.played) {
            intent.change = change;
        }
        set
    }

    pub fn name_change(&mut self, monk: Corner, set: Set) {
        self.sets[monk] = set;
        if let Some(reading) = &mut self.reading {
            reading.undecided[monk] = false;
        }
    }

    pub fn answer(&mut self, yes: bool) {
        if let Some(reading) = &mut self.reading {
            reading.answers.push(yes);
        }
    }
}

impl LiveBout {
    /// `given` are rolls to use before the seed's.
    pub(super) fn unfold(&mut self, given: &mut &[u8]) -> Vec<Scene> {
        let asked = self.reading().map(|reading| (reading.asking, reading.answers.len()));
        let mut scenes = Vec::new();
        while let Some(mut hand) = self.take_hand(&mut scenes) {
            let settled = self.play_unit(&mut hand, given, &mut scenes);
            if self.state.outcome.is_some() || self.state.sets > hand.start.sets {
                self.put_away(*hand);
            } else {
                self.phase = Phase::Unfolding(hand);
            }
            if !settled {
                break;
            }
        }
        let now_asked = self.reading().map(|reading| (reading.asking, reading.answers.len()));
        self.step += u64::from(!scenes.is_empty() || asked != now_asked);
        scenes
    }

    /// The set that can be played on, if there is one.
    fn take_hand(&mut self, scenes: &mut Vec<Scene>) -> Option<Box<SetInHand>> {
        let yielding = self.yielding.challenger || self.yielding.incumbent;
        let sets = match std::mem::replace(&mut self.phase, Phase::Over) {
            Phase::Unfolding(hand) => return Some(hand),
            // Neither is read: the concession takes the first unit's place.
            Phase::Writing(_) if yielding => Pair::from_fn(|_| Set::of([Order::REST])),
            Phase::Writing(Pair { challenger: Some(challenger), incumbent: Some(incumbent) }) => {
                Pair { challenger, incumbent }
            }
            waiting => {
                self.phase = waiting;
                return None;
            }
        };
        let opening = [Event::Set { number: self.state.sets + 1 }];
        scenes.push(Scene::new(&self.bout, &self.state, None, self.state, &opening));
        Some(Box::new(SetInHand {
            start: self.state,
            sets,
            played: 0,
            conceded: None,
            rolls: Vec::new(),
            reading: None,
        }))
    }

    /// Keeps what was read of a set, and forgets the rest.
    fn put_away(&mut self, hand: SetInHand) {
        for monk in Corner::BOTH {
            let read = hand.sets[monk].0.iter().copied().take(hand.played);
            self.written[monk].push(Set(read.chain((hand.conceded == Some(monk)).then_some(Unit::Concede)).collect()));
        }
        self.rolls.extend(hand.rolls);
        self.phase = if self.state.outcome.is_some() { Phase::Over } else { Phase::Writing(Pair::default()) };
    }

    /// Returns whether the unit was settled.
    fn play_unit(&mut self, hand: &mut SetInHand, given: &mut &[u8], scenes: &mut Vec<Scene>) -> bool {
        let under_way = hand.reading.as_ref().is_some_and(|reading| reading.asking.is_some());
        let intents = hand.intents();
        let stays = Pair::from_fn(|monk| intents[monk].filter(|_| under_way || !self.yielding[monk]));
        let Some(intents) = stays.both() else {
            // If both give up at once, the challenger is heard first.
            let monk = if stays.challenger.is_none() { Corner::Challenger } else { Corner::Incumbent };
            scenes.push(self.concede(hand, monk));
            return true;
        };
        let mut reading = hand.reading.take().unwrap_or_else(|| self.read_out(intents));
        for monk in Corner::BOTH {
            reading.undecided[monk] &= self.wants_to_change(monk, reading.orders);
        }

        let (before, mut events) = (self.state, Vec::new());
        let settled = if reading.undecided.challenger || reading.undecided.incumbent {
            events.push(Event::Unit { number: before.units + 1, orders: reading.orders, range: before.stance.range });
            None
        } else {
            self.run(intents, &mut reading, given, &mut events)
        };
        if let Some(news) = events.get(reading.told..).filter(|news| !news.is_empty()) {
            let orders = after_changes(reading.orders, &events);
            scenes.push(Scene::new(&self.bout, &before, Some(orders), reading.state, news));
        }
        reading.told = events.len();

        let Some(intents) = settled else {
            hand.reading = Some(reading);
            return false;
        };
        for monk in Corner::BOTH {
            hand.sets[monk].0[hand.played] = Unit::Fight(intents[monk]);
        }
        hand.played += 1;
        hand.rolls.extend(events.iter().filter_map(Event::roll));
        self.state = reading.state;
        true
    }

    fn concede(&mut self, hand: &mut SetInHand, monk: Corner) -> Scene {
        let (before, mut events) = (self.state, Vec::new());
        self.state.concede(monk, &mut events);
        hand.conceded = Some(monk);
        Scene::new(&self.bout, &before, None, self.state, &events)
    }

    fn read_out(&self, intents: Pair<Intent>) -> Reading {
        Reading {
            orders: intents.map(|intent| intent.order),
            undecided: intents.map(|intent| intent.change.is_none()),
            answers: Vec::new(),
            asking: None,
            told: 0,
            state: self.state,
        }
    }

    /// He is asked even if no change is legal, since to skip him would hint at his later orders.
    fn wants_to_change(&self, monk: Corner, orders: Pair<Order>) -> bool {
        let Forecast { takes, swept, .. } = Forecast::of(&self.bout, &self.state, monk, orders);
        self.bout.book.order_changes
            && self.instructions[monk].changes.asks(takes > 0 || swept, takes >= self.state.dpt[monk])
    }

    /// Runs the unit on a copy of the state. If it ends, gives the intents that would replay it.
    fn run(
        &self,
        intents: Pair<Intent>,
        reading: &mut Reading,
        given: &mut &[u8],
        events: &mut Vec<Event>,
    ) -> Option<Pair<Intent>> {
        let changes = intents.map(|intent| intent.change);
        let made = intents.map(|intent| Intent { change: intent.change, ..intent.order.into() });
        let mut seconds = Seconds {
            written: intents,
            made,
            instructions: self.instructions,
            yielding: self.yielding,
            answers: &mut reading.answers,
            asked: 0,
        };
        let mut dice = UnitDice::new(given, self.seed, &self.state);
        reading.state = self.state;
        reading.asking =
            self.bout.unit(&mut reading.state, reading.orders, changes, &mut seconds, &mut dice, events).err();
        *given = dice.given;
        reading.asking.is_none().then_some(seconds.made)
    }
}

fn after_changes(mut orders: Pair<Order>, events: &[Event]) -> Pair<Order> {
    for event in events {
        match *event {
            Event::Change { monk, to, check } if check.success => orders[monk] = to,
            _ => {}
        }
    }
    orders
}

/// Answers for the monks: as they did before, else as they wrote or instructed, else not at all.
struct Seconds<'a> {
    written: Pair<Intent>,
    /// Only the choices that came up. A choice that was written but never reached stays secret.
    made: Pair<Intent>,
    instructions: Pair<Instructions>,
    yielding: Pair<bool>,
    answers: &'a mut Vec<bool>,
    asked: usize,
}

impl Seconds<'_> {
    fn unasked(&self, monk: Corner, question: Question) -> Option<bool> {
        let (written, standing, yielding) = (self.written[monk], self.instructions[monk], self.yielding[monk]);
        match question {
            Question::Concede { blow, .. } if yielding || written.concede_before == Some(blow) => Some(true),
            Question::Concede { damage, dpt_left, .. } => {
                (!standing.concede.asks(true, damage >= dpt_left)).then_some(false)
            }
            Question::Grab { .. } if yielding || !written.grab => Some(false),
            Question::Grab { .. } => standing.grabs.answer(),
            Question::ReturnBlow { .. } if !written.return_blow => Some(false),
            Question::ReturnBlow { .. } => standing.return_blows.answer(),
        }
    }
}

impl Choices<Unanswered> for Seconds<'_> {
    fn says_yes(&mut self, monk: Corner, question: Question) -> Result<bool, Unanswered> {
        if self.asked == self.answers.len() {
            self.answers.push(self.unasked(monk, question).ok_or((monk, question))?);
        }
        let yes = self.answers[self.asked];
        self.asked += 1;
        let made = &mut self.made[monk];
        match question {
            Question::Concede { blow, .. } => made.concede_before = yes.then_some(blow),
            Question::Grab { .. } => made.grab = yes,
            Question::ReturnBlow { .. } => made.return_blow = yes,
        }
        Ok(yes)
    }
}

//! Playing on, unit by unit, until somebody must be asked.
//!
//! A unit that stops is not resumed. It is run again from its start, over the answers so far.

use affray_arena::{Bout, Corner, Driver, Event, Intent, Order, Pair, Set, State, Unit};
use affray_dice::Log;
use serde::{Deserialize, Serialize};

use super::choices::{LiveChoices, OpenUnit, Wait};
use super::dice::UnitDice;
use super::{LiveBout, Phase, Scene, UnitPreview};

/// Two sealed sets, being read against each other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SetInHand {
    /// The state that both sets were checked against.
    pub start: State,
    /// Each change and choice is written in as it is made.
    pub sets: Pair<Set>,
    /// How many units have been played, in whole or up to the bout's end.
    played: u8,
    rolls: Vec<u8>,
    #[serde(rename = "reading")]
    pub open_unit: Option<OpenUnit>,
}

impl SetInHand {
    fn intents(&self) -> Pair<Option<Intent>> {
        self.sets.as_ref().map(|set| set.intent(self.played))
    }

    /// A monk's set, with this change to the open unit.
    pub fn with_change(&self, monk: Corner, change: Option<Order>) -> Set {
        self.sets[monk].with_change(self.played, change)
    }

    pub fn name_change(&mut self, monk: Corner, change: Option<Order>) {
        self.sets[monk].name_change(self.played, change);
        self.open_unit.iter_mut().for_each(|unit| unit.undecided[monk] = false);
    }

    pub fn answer(&mut self, yes: bool) {
        self.open_unit.iter_mut().for_each(|unit| unit.answers.push(yes));
    }
}

impl LiveBout {
    /// `given` are rolls to use before the seed's.
    pub(super) fn unfold(&mut self, given: &mut &[u8]) -> Vec<Scene> {
        let question = |live: &Self| live.open_unit().map(|unit| (unit.asking, unit.answers.len()));
        let (asked, mut scenes) = (question(self), Vec::new());
        while let Some((mut hand, is_new)) = self.take_playable_set() {
            let mut state = self.state;
            let mut set =
                LiveSet { live: self, hand: &mut hand, given, settled: state, log: Vec::new(), scenes: &mut scenes };
            let played = if is_new {
                self.bout.play_set(&mut state, &mut set)
            } else {
                self.bout.resume_set(&mut state, &mut set)
            };
            let conceded =
                set.log.iter().find_map(|event| if let Event::Conceded { monk } = event { Some(*monk) } else { None });
            set.tell_between_units(state);
            if played.is_err() {
                (self.state, self.phase) = (set.settled, Phase::Unfolding(hand));
                break;
            }
            self.state = state;
            self.finish_set(*hand, conceded);
        }
        self.step += u64::from(!scenes.is_empty() || asked != question(self));
        scenes
    }

    /// The set that can be played on, if there is one, and whether it is only now begun.
    fn take_playable_set(&mut self) -> Option<(Box<SetInHand>, bool)> {
        let yielding = self.yielding.challenger || self.yielding.incumbent;
        let sets = match std::mem::replace(&mut self.phase, Phase::Over) {
            Phase::Unfolding(hand) => return Some((hand, false)),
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
        Some((Box::new(SetInHand { start: self.state, sets, played: 0, rolls: Vec::new(), open_unit: None }), true))
    }

    /// Keeps what was read of a set, and forgets the rest. `conceded` gave up in place of its next unit.
    fn finish_set(&mut self, hand: SetInHand, conceded: Option<Corner>) {
        for monk in Corner::BOTH {
            let read = hand.sets[monk].0.iter().copied().take(hand.played.into());
            self.written[monk].push(Set(read.chain((conceded == Some(monk)).then_some(Unit::Concede)).collect()));
        }
        self.rolls.extend(hand.rolls);
        self.phase = if self.state.outcome.is_some() { Phase::Over } else { Phase::Writing(Pair::default()) };
    }

    fn wants_to_change(&self, hand: &SetInHand, state: &State, monk: Corner, orders: Pair<Order>) -> bool {
        let UnitPreview { takes, swept, .. } = UnitPreview::of(&self.bout, state, monk, orders);
        self.bout.book.order_changes
            && self.instructions[monk].changes.asks(takes > 0 || swept, takes >= state.dpt[monk])
            && self.could_gain_by_a_change(hand, state, monk, orders)
    }
}

/// Drives a set for people, and makes a scene of each thing that it reveals.
struct LiveSet<'a, 'rolls> {
    live: &'a LiveBout,
    hand: &'a mut SetInHand,
    given: &'a mut &'rolls [u8],
    /// After the last whole unit.
    settled: State,
    /// What happens between units: the set's announcement, or a concession.
    log: Vec<Event>,
    scenes: &'a mut Vec<Scene>,
}

impl LiveSet<'_, '_> {
    fn tell_between_units(&mut self, state: State) {
        if !self.log.is_empty() {
            self.scenes.push(Scene::new(&self.live.bout, &self.settled, None, state, &std::mem::take(&mut self.log)));
        }
    }
}

impl Driver for LiveSet<'_, '_> {
    type Stop = Wait;

    fn orders(&mut self, state: &State) -> Pair<Option<Order>> {
        self.tell_between_units(*state);
        // Once its blows are landing, a unit is played out even by a monk who has given up.
        let is_under_way = self.hand.open_unit.as_ref().is_some_and(|unit| unit.asking.is_some());
        let intents = self.hand.intents();
        Pair::from_fn(|monk| intents[monk].filter(|_| is_under_way || !self.live.yielding[monk]).map(|it| it.order))
    }

    fn unit(&mut self, bout: &Bout, state: &mut State, orders: Pair<Order>) -> Result<(), Wait> {
        let Self { live, hand, .. } = self;
        let intents = Pair::from_fn(|monk| hand.intents()[monk].unwrap_or(orders[monk].into()));
        let mut unit = hand.open_unit.take().unwrap_or_else(|| OpenUnit::new(intents, *state));
        for monk in Corner::BOTH {
            unit.undecided[monk] = unit.undecided[monk] && live.wants_to_change(hand, state, monk, orders);
        }

        let mut choices = LiveChoices::new(&mut unit, intents, live.instructions, live.yielding);
        let (mut dice, mut events) = (UnitDice::new(self.given, live.seed, state), Vec::new());
        let played = bout.unit(state, orders, &mut choices, &mut dice, &mut events);
        let made = choices.made;
        *self.given = dice.given;
        if let Some(news) = events.get(unit.told..).filter(|news| !news.is_empty()) {
            self.scenes.push(Scene::new(
                bout,
                &self.settled,
                Some(Event::after_changes(orders, &events)),
                *state,
                news,
            ));
        }

        if let Err(wait) = played {
            let asking = if let Wait::Answer(monk, question) = wait { Some((monk, question)) } else { None };
            hand.open_unit = Some(OpenUnit { asking, told: events.len(), state: *state, ..unit });
            return played;
        }
        for monk in Corner::BOTH {
            hand.sets[monk].0[usize::from(hand.played)] = Unit::Fight(made[monk]);
        }
        hand.played += 1;
        hand.rolls.extend(events.iter().filter_map(Event::roll));
        self.settled = *state;
        Ok(())
    }

    fn log(&mut self) -> &mut impl Log<Event> {
        &mut self.log
    }
}

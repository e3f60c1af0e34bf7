//! Standing orders, and a round that can wait for the table's dice.

use serde::{Deserialize, Serialize};

use super::dice::{Prompt, TableDice};
use super::{LiveFight, Record};
use crate::dice::sealed::Sealed;
use crate::dice::{Log, Seeded};
use crate::percentile::{Declaration, Deed, Event, Fight, GmAction, Id, Intervention, Preview, Script};

/// A round that is waiting for a roll. It is played again from its start with each answer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    pub answers: Vec<Option<i32>>,
    /// How many of its events are in the log already.
    told: usize,
}

/// What the program's dice are wanted for. Each purpose has its own seeds.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Round,
    Targets,
    Throw(u32),
    HitPoints(Id),
}

/// The events that a replayed round adds to the log. Those told already are counted, and never built.
#[derive(Debug)]
struct NewEvents {
    told: usize,
    count: usize,
    events: Vec<Event>,
}

impl Sealed for NewEvents {}

impl Log<Event> for NewEvents {
    const LISTENS: bool = true;

    fn note(&mut self, event: impl FnOnce() -> Event) {
        self.count += 1;
        if self.count > self.told {
            self.events.push(event());
        }
    }
}

impl LiveFight {
    /// The round in progress, or else the next.
    pub(super) fn round(&self) -> u32 {
        self.played + 1
    }

    /// It depends on the round and never on the way there, so that undoing cannot change it.
    pub(super) fn seed_for(&self, purpose: Purpose) -> u64 {
        let (round, kind, nth) = match purpose {
            Purpose::Round => (self.round(), 0, 0),
            Purpose::Targets => (self.round(), 1, 0),
            Purpose::Throw(nth) => (self.round(), 2, nth),
            Purpose::HitPoints(who) => (0, 3, who.0.into()),
        };
        [round, kind, nth].into_iter().fold(self.seed, |seed, part| Seeded::nth_seed(seed, part.into()))
    }

    pub(super) fn is_scripted(&self, who: Id) -> bool {
        self.encounter.script(self.round()).declarations.iter().any(|declaration| declaration.who == who)
    }

    /// The round as declared: by the file's script, or else by standing order, or else by tactic.
    pub(super) fn plan(&self) -> Preview {
        let scripted = &self.encounter.script(self.round()).declarations;
        let standing = self.orders.iter().filter(|order| !self.is_scripted(order.who));
        let declarations = scripted.iter().chain(standing).cloned().collect();
        self.fight().preview(declarations, &mut Seeded::new(self.seed_for(Purpose::Targets)))
    }

    pub(super) fn order_of(&self, who: Id) -> Option<&Declaration> {
        self.orders.get(self.orders.binary_search_by_key(&who, |order| order.who).ok()?)
    }

    pub(super) fn order(&mut self, order: Declaration) {
        match self.orders.binary_search_by_key(&order.who, |order| order.who) {
            Ok(place) => self.orders[place] = order,
            Err(place) => self.orders.insert(place, order),
        }
    }

    /// The fight as far as it has gone, and the roll that it waits for.
    pub(super) fn replay(&self, log: &mut impl Log<Event>) -> (Fight<'_>, Option<Prompt>) {
        self.progress.as_ref().map_or_else(|| (self.fight(), None), |progress| self.run(progress, false, log))
    }

    fn run(&self, progress: &Progress, finish: bool, log: &mut impl Log<Event>) -> (Fight<'_>, Option<Prompt>) {
        let Preview { declarations, overruled, .. } = self.plan();
        let script = Script { declarations, ..self.encounter.script(self.round()).clone() };
        // A standing order lapses quietly, but the author of a script should hear of it.
        let noted = |event: &Event| matches!(*event, Event::Overruled { who, .. } if self.is_scripted(who));
        log.note(|| Event::Round { number: self.round() });
        overruled.into_iter().filter(noted).for_each(|event| log.note(|| event));
        let mut dice = TableDice::new(self.seed_for(Purpose::Round), &self.by_hand, &progress.answers, finish);
        let mut fight = self.fight();
        let prompt = fight.round(&script, &mut dice, log).err();
        (fight, prompt)
    }

    /// Plays the round until it needs a roll or ends, and tells what is new.
    pub(super) fn play(&mut self, progress: Progress, finish: bool, record: &mut Record) {
        let mut news = NewEvents { told: progress.told, count: 0, events: Vec::new() };
        let (fight, prompt) = self.run(&progress, finish, &mut news);
        record.note(&self.encounter, &news.events);
        if prompt.is_some() {
            self.progress = Some(Progress { told: news.count, ..progress });
            return;
        }
        let mut orders = self.orders.clone();
        orders.retain_mut(|order| fight.carry_over(order));
        (self.position, self.orders) = (fight.position().clone(), orders);
        self.encounter.scripts.remove(&self.round());
        (self.played, self.throws, self.progress) = (self.round(), 0, None);
        self.settle(record);
    }

    pub(super) fn intervene(&mut self, intervention: &Intervention, record: &mut Record) {
        let (mut fight, mut events) = (self.fight(), Vec::new());
        let mut dice = Seeded::new(self.seed_for(Purpose::Throw(self.throws)));
        let Ok(()) = fight.intervene(intervention, &mut dice, &mut events);
        self.position = fight.position().clone();
        if matches!(&intervention.action, GmAction::Damage(dice) | GmAction::Heal(dice) if !dice.groups().is_empty()) {
            self.throws += 1;
        }
        record.note(&self.encounter, &events);
    }

    /// Readies the next round. The script's entries before it happen now, so that the chances on
    /// show are the true ones.
    pub(super) fn settle(&mut self, record: &mut Record) {
        if self.outcome().is_some() {
            return;
        }
        let script = self.encounter.scripts.get_mut(&(self.played + 1));
        let before = script.map(|script| std::mem::take(&mut script.before)).unwrap_or_default();
        before.iter().for_each(|intervention| self.intervene(intervention, record));
        self.choose_targets();
    }

    /// Gives a target to all who lack one, as an order, so that it stays put. A round that has begun keeps its own.
    pub(super) fn choose_targets(&mut self) {
        if self.progress.is_some() || self.outcome().is_some() {
            return;
        }
        for who in self.encounter.ids() {
            self.encounter.combatants[who.index()].hidden = self.is_hidden(who);
        }
        for declaration in self.plan().declarations {
            if declaration.deed != Deed::Wait && !self.is_scripted(declaration.who) {
                self.order(declaration);
            }
        }
    }
}

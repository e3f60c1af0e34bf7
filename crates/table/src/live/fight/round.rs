//! Playing a round, or a ruling of the game master's. Either can wait for the table's dice.

use std::collections::VecDeque;

use affray_dice::{Log, Seeded};
use affray_fight::{Event, Fight, GmAction, Id, Intervention, Preview, Script, Status};
use affray_fight_text::report::Said;
use affray_fight_text::report::digest::Digest;
use affray_fight_text::report::veiled::Mark;
use serde::{Deserialize, Serialize};

use super::dice::{Prompt, TableDice};
use super::record::EndedRound;
use super::{LiveFight, Record};

/// A round or a ruling that is waiting for a roll. It is played again from its start with each answer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Progress {
    pub answers: Vec<Option<i32>>,
    /// How many of its events are in the log already.
    told: usize,
    /// The ruling in play and those that follow it. With none, it is the round that is in play.
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    rulings: VecDeque<Intervention>,
    /// Those laid in the events that are told.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    marks: Vec<Mark>,
    /// The last turn that was told is that of the slow weapons.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_late: bool,
}

impl Progress {
    pub fn of_rulings(rulings: impl Into<VecDeque<Intervention>>) -> Self {
        Self { rulings: rulings.into(), ..Self::default() }
    }

    pub fn ruling(&self) -> Option<&Intervention> {
        self.rulings.front()
    }
}

/// What the program's dice are wanted for. Each purpose has its own seeds.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Round,
    Targets,
    Throw(u32),
    HitPoints(Id),
    Distance,
    /// The number of those who follow so many entries.
    Count(u16),
    /// Surprise and traps.
    Room,
}

impl Purpose {
    pub fn seed(self, of_fight: u64, round: u32) -> u64 {
        let (round, kind, nth) = match self {
            Self::Round => (round, 0, 0),
            Self::Targets => (round, 1, 0),
            Self::Throw(nth) => (round, 2, nth),
            Self::HitPoints(who) => (0, 3, who.0.into()),
            Self::Distance => (0, 4, 0),
            Self::Count(known) => (0, 5, known.into()),
            Self::Room => (0, 6, 0),
        };
        [round, kind, nth].into_iter().fold(of_fight, |seed, part| Seeded::nth_seed(seed, part.into()))
    }
}

/// The events that a replayed round adds to the log. Those told already are counted, and never built.
#[derive(Debug)]
struct NewEvents {
    told: usize,
    count: usize,
    events: Vec<Event>,
}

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
        purpose.seed(self.seed, self.round())
    }

    /// The fight as far as it has gone, and the roll that it waits for.
    pub(super) fn replay(&self, log: &mut impl Log<Event>) -> (Fight<'_>, Option<Prompt>) {
        self.progress.as_ref().map_or_else(|| (self.fight(), None), |progress| self.run(progress, false, log))
    }

    /// With `finish`, the program rolls whatever the answers lack.
    fn run(&self, progress: &Progress, finish: bool, log: &mut impl Log<Event>) -> (Fight<'_>, Option<Prompt>) {
        let dice = |purpose| TableDice::new(self.seed_for(purpose), self, &progress.answers, finish);
        let (mut fight, throw) = (self.fight(), Purpose::Throw(self.throws));
        let prompt = match progress.ruling() {
            None => fight.round(&self.open_round(log), &mut dice(Purpose::Round), log).err(),
            Some(ruling @ Intervention { action: GmAction::Power(_), .. }) => {
                fight.intervene(ruling, &mut dice(throw), log).err()
            }
            // A game master who throws damage himself simply gives the total.
            Some(ruling) => {
                let Ok(()) = fight.intervene(ruling, &mut Seeded::new(self.seed_for(throw)), log);
                None
            }
        };
        (fight, prompt)
    }

    /// Heads the round in the log, and gives it as a script.
    fn open_round(&self, log: &mut impl Log<Event>) -> Script {
        let Preview { declarations, overruled, .. } = self.plan();
        // A standing order lapses quietly, but the author of a script should hear of it.
        let noted = |event: &Event| matches!(*event, Event::Overruled { who, .. } if self.is_scripted(who));
        log.note(|| Event::Round { number: self.round() });
        overruled.into_iter().filter(noted).for_each(|event| log.note(|| event));
        Script { declarations, ..self.encounter.script(self.round()).clone() }
    }

    /// Plays on until a roll is needed or the next round is ready, and tells what is new.
    pub(super) fn play(&mut self, mut progress: Progress, mut finish: bool, record: &mut Record) {
        loop {
            let mut news = NewEvents { told: progress.told, count: 0, events: Vec::new() };
            let (fight, prompt) = self.run(&progress, finish, &mut news);
            let mut said = self.said.clone();
            news.events.retain(|it| said.is_news(it));
            progress.marks.extend(news.events.iter().filter_map(Mark::laid_in));
            for event in &news.events {
                if let Event::Turn { late, .. } = *event {
                    progress.is_late = late;
                }
            }
            let older = self.situation.effects.iter().filter_map(Mark::in_force);
            record.note(&self.encounter, &news.events, &Vec::from_iter(older.chain(progress.marks.clone())));
            if prompt.is_some() {
                self.progress = Some(Progress { told: news.count, ..progress });
                return;
            }
            let situation = fight.situation().clone();
            let mut is_stalled = false;
            if let Some(ruling) = progress.rulings.pop_front() {
                self.throws += u32::from(throws_dice(&ruling.action));
            } else {
                let (round, said) = self.sum_up_round(&progress, finish);
                record.round = Some(round);
                let mut orders = self.orders.clone();
                orders.retain_mut(|order| fight.carry_over(order));
                // Sides that are only told to keep apart can still meet.
                let is_last = self.encounter.scripts.keys().all(|&round| round <= self.round());
                is_stalled = is_last && fight.would_stall(&orders) && fight.would_stall(&[]);
                self.rounds_since_the_end = if self.outcome().is_some() { self.rounds_since_the_end + 1 } else { 0 };
                self.encounter.scripts.remove(&self.round());
                self.told_once.clear();
                self.said = said;
                (self.orders, self.played, self.throws, finish) = (orders, self.round(), 0, false);
            }
            let stands = |it: &Status| (it.place, it.is_active());
            let has_shifted = !situation.statuses.iter().map(stands).eq(self.situation.statuses.iter().map(stands));
            (self.situation, self.progress) = (situation, None);
            self.situation.stalled |= is_stalled;
            if has_shifted {
                self.reopen_choices();
            }
            if progress.rulings.is_empty() {
                progress.rulings = self.take_scripted_rulings();
            }
            if progress.rulings.is_empty() {
                return self.pin_choices();
            }
            progress = Progress::of_rulings(progress.rulings);
        }
    }

    /// Its events may lie in many steps, so it is played once more from its start.
    fn sum_up_round(&self, progress: &Progress, finish: bool) -> (EndedRound, Said) {
        let (mut events, mut digest, mut said) = (Vec::new(), Digest::default(), self.said.clone());
        self.run(progress, finish, &mut events);
        events.retain(|it| said.is_news(it));
        digest.note(&events);
        let earlier_steps = progress.answers.len() as u32 + u32::from(finish);
        (EndedRound { number: self.round(), earlier_steps, digest }, said)
    }

    /// Readies the next round after a change that rolls nothing.
    pub(super) fn settle(&mut self, record: &mut Record) {
        match self.take_scripted_rulings() {
            rulings if rulings.is_empty() => self.pin_choices(),
            rulings => self.play(Progress::of_rulings(rulings), false, record),
        }
    }

    /// The script's entries before the next round happen at once, so that the chances on show are the true ones.
    fn take_scripted_rulings(&mut self) -> VecDeque<Intervention> {
        let goes_on = self.outcome().is_none();
        let script = self.encounter.scripts.get_mut(&(self.played + 1)).filter(|_| goes_on);
        script.map(|script| std::mem::take(&mut script.before).into()).unwrap_or_default()
    }
}

fn throws_dice(action: &GmAction) -> bool {
    match action {
        GmAction::Damage(dice) | GmAction::Heal(dice) => !dice.groups().is_empty(),
        action => matches!(action, GmAction::Power(_)),
    }
}

//! The dice of one round: the table's for those who roll their own, and the program's for the rest.

use std::collections::{BTreeSet, HashMap};

use affray_dice::{Need, Rolls, Seeded, Throw, Wanted};
use affray_fight::{Ask, Id};

/// The roll that the table must make before the round can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub ask: Ask,
    pub wanted: Wanted,
}

/// Each combatant has a separate run of dice for each purpose. So stepping back to change what
/// one does leaves everyone's rolls as they were, and nobody can fish for better.
#[derive(Debug)]
pub struct TableDice<'a> {
    seed: u64,
    runs: HashMap<u64, Seeded>,
    lots: Seeded,
    by_hand: &'a BTreeSet<Id>,
    /// `None` is a roll that was left to the program after all.
    answers: std::slice::Iter<'a, Option<i32>>,
    /// Once the answers run out, the program rolls for everyone.
    finish: bool,
}

impl<'a> TableDice<'a> {
    pub fn new(seed: u64, by_hand: &'a BTreeSet<Id>, answers: &'a [Option<i32>], finish: bool) -> Self {
        let (runs, lots) = (HashMap::new(), Seeded::new(seed));
        Self { seed, runs, lots, by_hand, answers: answers.iter(), finish }
    }

    fn roll(&mut self, prompt: Prompt) -> Result<i32, Prompt> {
        let roller = prompt.ask.parties().map(|(roller, _)| roller);
        let purpose = u64::from(prompt.ask.purpose());
        let key = u64::from(roller.unwrap_or_default().0) << 8 | purpose;
        let run = self.runs.entry(key).or_insert_with(|| Seeded::new(Seeded::nth_seed(self.seed, key)));
        let Ok(own) = match prompt.wanted {
            Wanted::Check(need) => run.face(prompt.ask, need).map(i32::from),
            Wanted::Throw(throw) => run.throw(prompt.ask, throw),
        };
        if !roller.is_some_and(|roller| self.by_hand.contains(&roller)) {
            return Ok(own);
        }
        match self.answers.next() {
            Some(answer) => Ok(answer.unwrap_or(own)),
            None if self.finish => Ok(own),
            None => Err(prompt),
        }
    }
}

impl Rolls<Ask> for TableDice<'_> {
    type Stop = Prompt;

    fn face(&mut self, ask: Ask, need: Need) -> Result<u8, Prompt> {
        self.roll(Prompt { ask, wanted: Wanted::Check(need) }).map(|roll| roll as u8)
    }

    fn throw(&mut self, ask: Ask, throw: Throw) -> Result<i32, Prompt> {
        self.roll(Prompt { ask, wanted: Wanted::Throw(throw) })
    }

    fn pick(&mut self, among: usize) -> Result<usize, Prompt> {
        Ok(self.lots.lot(among))
    }

    fn draw(&mut self, throw: Throw) -> Result<i32, Prompt> {
        Ok(self.lots.faces(throw).1)
    }
}

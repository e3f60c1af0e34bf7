//! The dice of one round: the table's for those who roll their own, and the program's for the rest.

use std::collections::HashMap;

use affray_dice::{Need, Rolls, Seeded, Throw, Wanted};
use affray_fight::{Ask, Side};

use super::LiveFight;

/// The roll that the table must make before the round can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub ask: Ask,
    pub wanted: Wanted,
}

impl LiveFight {
    pub(super) fn types_initiative(&self, side: Side) -> bool {
        self.initiative_by_hand.contains(&side) || self.members(side).any(|who| self.by_hand.contains(&who))
    }
}

/// Each combatant has a separate run of dice for each purpose. So stepping back to change what
/// one does leaves everyone's rolls as they were, and nobody can fish for better.
#[derive(Debug)]
pub struct TableDice<'a> {
    seed: u64,
    runs: HashMap<u64, Seeded>,
    lots: Seeded,
    table: &'a LiveFight,
    /// `None` is a roll that was left to the program after all.
    answers: std::slice::Iter<'a, Option<i32>>,
    /// Once the answers run out, the program rolls for everyone.
    finish: bool,
}

impl<'a> TableDice<'a> {
    pub fn new(seed: u64, table: &'a LiveFight, answers: &'a [Option<i32>], finish: bool) -> Self {
        let (runs, lots) = (HashMap::new(), Seeded::new(seed));
        Self { seed, runs, lots, table, answers: answers.iter(), finish }
    }

    fn roll(&mut self, prompt: Prompt) -> Result<i32, Prompt> {
        let (roller, is_by_hand) = match (prompt.ask, prompt.ask.parties()) {
            (Ask::Initiative { side, .. }, _) => (side.0, self.table.types_initiative(side)),
            (_, Some((who, _))) => (who.0, self.table.by_hand.contains(&who)),
            (_, None) => (0, false),
        };
        let key = u64::from(roller) << 8 | u64::from(prompt.ask.purpose());
        let run = self.runs.entry(key).or_insert_with(|| Seeded::new(Seeded::nth_seed(self.seed, key)));
        let Ok(own) = match prompt.wanted {
            Wanted::Check(need) => run.face(prompt.ask, need).map(i32::from),
            Wanted::Throw(throw) => run.throw(prompt.ask, throw),
        };
        if !is_by_hand {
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

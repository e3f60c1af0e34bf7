//! The choices in one unit of a live bout: made as before, else as written or instructed, else left to be asked.

use affray_arena::{Choices, Corner, Intent, Order, Pair, Question, State};
use serde::{Deserialize, Serialize};

use super::Instructions;

/// What a unit stopped for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Wait {
    Changes,
    Answer(Corner, Question),
}

/// A unit that has been read out, and is not yet settled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct OpenUnit {
    pub orders: Pair<Order>,
    /// Who has yet to name a change. Nothing is rolled until both have.
    pub undecided: Pair<bool>,
    /// In the order asked, whoever gave them.
    pub answers: Vec<bool>,
    pub asking: Option<(Corner, Question)>,
    /// How many of its events have been revealed.
    pub told: usize,
    /// With the blows that have landed so far.
    pub state: State,
}

impl OpenUnit {
    pub fn new(intents: Pair<Intent>, state: State) -> Self {
        let (orders, undecided) = (intents.map(|it| it.order), intents.map(|it| it.change.is_none()));
        Self { orders, undecided, answers: Vec::new(), asking: None, told: 0, state }
    }
}

/// One run through an open unit.
pub(super) struct LiveChoices<'a> {
    unit: &'a mut OpenUnit,
    written: Pair<Intent>,
    instructions: Pair<Instructions>,
    yielding: Pair<bool>,
    asked: usize,
    /// The intents that would replay the unit. A choice that was written but never reached stays secret.
    pub made: Pair<Intent>,
}

impl<'a> LiveChoices<'a> {
    pub fn new(
        unit: &'a mut OpenUnit,
        written: Pair<Intent>,
        instructions: Pair<Instructions>,
        yielding: Pair<bool>,
    ) -> Self {
        let made = written.map(|intent| Intent { change: intent.change, ..intent.order.into() });
        Self { unit, written, instructions, yielding, asked: 0, made }
    }

    fn unasked(&self, monk: Corner, question: Question) -> Option<bool> {
        let (written, instructions, yielding) = (self.written[monk], self.instructions[monk], self.yielding[monk]);
        match question {
            Question::Concede { blow, .. } if yielding || written.concede_before == Some(blow) => Some(true),
            Question::Concede { damage, dpt_left, .. } => {
                (!instructions.concede.asks(true, damage >= dpt_left)).then_some(false)
            }
            Question::Grab { .. } if yielding || !written.grab => Some(false),
            Question::Grab { .. } => instructions.grabs.answer(),
            Question::ReturnBlow { .. } if !written.return_blow => Some(false),
            Question::ReturnBlow { .. } => instructions.return_blows.answer(),
        }
    }
}

impl Choices<Wait> for LiveChoices<'_> {
    fn changes(&mut self, _: Pair<Order>) -> Result<Pair<Option<Order>>, Wait> {
        match self.unit.undecided {
            Pair { challenger: false, incumbent: false } => Ok(self.written.map(|intent| intent.change)),
            _ => Err(Wait::Changes),
        }
    }

    fn says_yes(&mut self, monk: Corner, question: Question) -> Result<bool, Wait> {
        if self.asked == self.unit.answers.len() {
            let answer = self.unasked(monk, question).ok_or(Wait::Answer(monk, question))?;
            self.unit.answers.push(answer);
        }
        let yes = self.unit.answers[self.asked];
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

//! A bout between two computer monks, played out at once.

use affray_arena::ladder::{Fought, Member};
use affray_arena::master::{Effort, Master};
use affray_arena::{Book, Bout, Pair};
use affray_dice::Seeded;
use affray_gate::{Faults, Problem};

use super::{Computer, LiveBout, Terms};

/// How the computer's monks fight when nobody is watching.
#[derive(Clone, Copy, Debug)]
pub struct Exhibition {
    pub book: Book,
    pub effort: Effort,
    pub to_the_death: bool,
}

impl Exhibition {
    /// A season has many bouts, so its masters think as they do in a match.
    pub const USUAL_EFFORT: Effort = Effort(10);

    /// The seed decides the monks' sets as well as the dice.
    pub fn fight(self, rivals: Pair<&Member>, seed: u64) -> Result<Fought, Faults> {
        let bout = Bout { book: self.book, monks: rivals.map(|member| member.monk.clone()) };
        let terms = Terms { computer: Computer::among(rivals, self.to_the_death), ..Terms::default() };
        let mut live = LiveBout::new(bout, seed).open(terms).next;
        let (master, mut dice) = (Master::new(live.bout.clone(), self.effort), Seeded::new(!seed));
        while let Some((computer, turn)) = terms.computers().find_map(|it| Some((it, live.turn(it.corner)?))) {
            live.play(computer.corner, turn.decide(computer.opponent(), &master, &mut dice))?;
        }
        live.fought().ok_or_else(|| Problem::new("a person plays one of these monks").into())
    }
}

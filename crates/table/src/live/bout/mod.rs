//! A bout played a choice at a time, for a browser or a terminal.
//!
//! Ask [`LiveBout::prompt`] what a corner is wanted for, and give [`LiveBout::play`] its [`Move`].
//! Play then runs on until somebody is needed again, and reports what was revealed as [`Scene`]s.

mod advice;
mod choices;
mod computer;
mod dice;
mod exhibition;
mod game;
mod instructions;
mod post;
mod prompt;
mod scene;
mod setup;
mod unfold;
mod view;

pub use advice::{Barred, Draft, UnitPreview, Warning, orders};
pub use computer::Turn;
pub use exhibition::Exhibition;
pub use game::{Action, Record};
pub use instructions::{Habit, Instructions, When};
pub use post::{Arrival, BadLink, Challenge, Digest, Letter};
pub use prompt::{Alternative, Prompt};
pub use scene::Scene;
pub use setup::{Computer, Setup, Terms};
pub use view::View;

use affray_arena::ladder::Fought;
use affray_arena::{
    Bout, Corner, Event, Order, Pair, Revealed, Set, State, Transcript, Tries, UNITS_IN_A_SET, Unit, Written,
};
use affray_arena_text::report::bout_file;
use affray_dice::Entered;
use affray_gate::{Faults, Problem};
use choices::OpenUnit;
use post::Post;
use serde::{Deserialize, Serialize};
use unfold::SetInHand;

/// It holds secrets, so its serialized form is for the store alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LiveBout {
    bout: Bout,
    seed: u64,
    /// After the last whole unit.
    state: State,
    /// The sets that are done with, as far as they were read, and with the choices made in them.
    written: Written,
    /// The dice of those sets.
    rolls: Vec<u8>,
    phase: Phase,
    #[serde(rename = "standing")]
    instructions: Pair<Instructions>,
    /// Who has given up, and waits for the next moment at which the rules allow it.
    yielding: Pair<bool>,
    /// How many times play has revealed something or put a new question.
    step: u64,
    #[serde(default)]
    terms: Terms,
    /// What the mirror knows from his opponent's earlier bouts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    studied: Vec<Revealed>,
    /// In a bout by link, this player's side of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    post: Option<Post>,
    /// Names the link that brought it here, finished, to be watched.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    watched: Option<Digest>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Phase {
    Writing(Pair<Option<Set>>),
    Unfolding(Box<SetInHand>),
    Over,
}

/// What a monk can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    /// Hands in a set. Changes and choices written into it are made without asking.
    Seal(Set),
    /// Takes it back, while the other's is not yet in.
    Withdraw,
    /// Names the order to try for, or keeps the one read.
    Change(Option<Order>),
    /// Answers about a grab, a return blow, or conceding before a blow.
    Answer(bool),
    /// Gives up at once or, in the thick of a unit, before the next blow or at the unit's end.
    Concede,
    Instruct(Instructions),
}

impl LiveBout {
    pub fn new(bout: Bout, seed: u64) -> Self {
        Self {
            state: bout.start(),
            bout,
            seed,
            written: Written::default(),
            rolls: Vec::new(),
            phase: Phase::Writing(Pair::default()),
            instructions: Pair::default(),
            yielding: Pair::default(),
            step: 0,
            terms: Terms::default(),
            studied: Vec::new(),
            post: None,
            watched: None,
        }
    }

    /// For a lesson: a bout that starts from this state, and asks nobody anything. It has no past to export.
    pub fn staged(bout: Bout, state: State) -> Self {
        Self { state, instructions: Pair::from_fn(|_| Instructions::AS_WRITTEN), ..Self::new(bout, 0) }
    }

    /// Plays two legal sets, if sets are being written. `rolls` are used before the seed's.
    pub fn read_out(&mut self, sets: Pair<Set>, rolls: &mut &[u8]) -> Vec<Scene> {
        let Phase::Writing(sealed) = &mut self.phase else { return Vec::new() };
        *sealed = sets.map(Some);
        self.unfold(rolls)
    }

    pub fn bout(&self) -> &Bout {
        &self.bout
    }

    /// How things stand, counting the blows that have landed in a unit that waits on a choice.
    pub fn state(&self) -> State {
        self.open_unit().map_or(self.state, |unit| unit.state)
    }

    pub fn instructions(&self, monk: Corner) -> Instructions {
        self.instructions[monk]
    }

    pub fn is_between_sets(&self) -> bool {
        matches!(self.phase, Phase::Writing(_))
    }

    /// The set that this monk has handed in, with the changes that he has named. For his eyes only.
    pub fn secret_set(&self, monk: Corner) -> Option<&Set> {
        match &self.phase {
            Phase::Writing(sealed) => sealed[monk].as_ref(),
            Phase::Unfolding(hand) => Some(&hand.sets[monk]),
            Phase::Over => None,
        }
    }

    /// Makes a move, and plays on as far as it can. A refused move changes nothing.
    pub fn play(&mut self, monk: Corner, chosen: Move) -> Result<Vec<Scene>, Faults> {
        let prompt = self.prompt(monk);
        let alive = self.state().is_alive(monk);
        match (chosen, &mut self.phase, prompt) {
            (_, Phase::Over, _) => return Err(Problem::new("the bout is over").into()),
            (Move::Instruct(standing), ..) => self.instructions[monk] = standing,
            (Move::Concede, ..) if alive => self.yielding[monk] = true,
            (Move::Seal(set), Phase::Writing(sealed), Some(Prompt::Write)) => {
                advice::check(&self.bout, &self.state, monk, &set)?;
                sealed[monk] = Some(set);
            }
            (Move::Seal(_), Phase::Writing(_), _) => {
                return Err(Problem::new("your set is already in").help("withdraw it to write another").into());
            }
            (Move::Withdraw, Phase::Writing(sealed), None) => sealed[monk] = None,
            (Move::Withdraw, Phase::Unfolding(_), _) => {
                return Err(Problem::new("both sets are in, so neither can be withdrawn").into());
            }
            (Move::Change(to), Phase::Unfolding(hand), Some(Prompt::Change { .. })) => {
                advice::check(&self.bout, &hand.start, monk, &hand.with_change(monk, to))?;
                hand.name_change(monk, to);
            }
            (Move::Answer(yes), Phase::Unfolding(hand), Some(Prompt::Decide(_))) => hand.answer(yes),
            _ => return Err(Problem::new("that is not what you are being asked").into()),
        }
        Ok(self.unfold(&mut &[][..]))
    }

    /// Seals a set that is written as one line.
    pub fn seal(&mut self, monk: Corner, text: &str) -> Result<Vec<Scene>, Faults> {
        self.play(monk, Move::Seal(advice::read(text)?))
    }

    /// The bout as a file. It stops at the last whole set, and holds no order that was not read.
    pub fn file(&self) -> String {
        self.file_for(&[])
    }

    /// The file, with the chances that these monks never take, which are nobody else's to know.
    pub fn file_for(&self, monks: &[Corner]) -> String {
        let is_short = |set: &Set| set.0.len() < UNITS_IN_A_SET && !set.0.contains(&Unit::Concede);
        let mut written = self.written.clone();
        let mut note = matches!(self.phase, Phase::Unfolding(_))
            .then(|| format!("Set {} was still being read, and is left out.", self.state.sets + 1));
        for monk in Corner::BOTH {
            if let Some(set) = written[monk].last_mut().filter(|set| is_short(set)) {
                note = Some(format!(
                    "In the last set, R stands in for each order after unit {}: those were never read.",
                    set.0.len()
                ));
                *set = set.padded();
            }
        }
        let tries =
            Pair::from_fn(|monk| if monks.contains(&monk) { self.tries(monk, &written) } else { Tries::default() });
        bout_file::write(&self.bout, &written, tries, &self.rolls, note.as_deref())
    }

    /// A file's `grabs = false` or `return_blows = false` holds for every set, so it needs a monk who never tried one.
    fn tries(&self, monk: Corner, written: &Written) -> Tries {
        let (mut state, mut events) = (self.bout.start(), Vec::new());
        let rolls: Vec<_> = self.rolls.iter().copied().map(i32::from).collect();
        if self.bout.play(&mut state, written, &mut Entered::or_seeded(Some(&rolls), 0), &mut events).is_err() {
            return Tries::default();
        }
        let mut tries = self.instructions[monk].tries();
        for event in events.iter().filter(|event| event.roll().is_some()) {
            tries.grabs |= matches!(*event, Event::Grab { monk: by, .. } if by == monk);
            tries.return_blows |= matches!(*event, Event::ReturnBlow { monk: by, .. } if by == monk);
        }
        tries
    }

    /// The sets that are done with. Like the file, it holds no order that was not read.
    pub fn transcript(&self) -> Transcript {
        let written = self.written.as_ref().map(|sets| sets.iter().map(Set::padded).collect());
        Transcript::new(&self.bout, &written, &self.rolls)
    }

    /// The bout as the ladder records it, once it is over.
    pub fn fought(&self) -> Option<Fought> {
        self.state.outcome.and_then(|_| Fought::new(&self.bout, &self.state, self.file()))
    }

    /// The state that [`LiveBout::file`] replays to.
    pub fn saved_state(&self) -> State {
        match &self.phase {
            Phase::Unfolding(hand) => hand.start,
            _ => self.state,
        }
    }

    fn open_unit(&self) -> Option<&OpenUnit> {
        match &self.phase {
            Phase::Unfolding(hand) => hand.open_unit.as_ref(),
            _ => None,
        }
    }
}

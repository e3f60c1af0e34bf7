//! Bouts in few words.
//!
//! `FK v R => Lin FK 36` is one unit: Lin's order, Osho's, and all that comes of them.
//! `12/16` is a roll of 12 that needed 16 or less, and `70/>40` one that needed over 40.

use affray_arena::{Book, Bout, Corner, Event, Force, Monk, Pair, Set, State, Unit};
use affray_arena_text::input;
use affray_dice::{Check, Entered, Need};

use crate::rules::scene::{against, lines};

pub fn monk(name: &str, [strength, constitution, dexterity, intelligence, level]: [u8; 5]) -> Monk {
    Monk { name: name.into(), strength, constitution, dexterity, intelligence, level }
}

/// Lin has DPT 280, DPG 36 and DEX 16. Osho has DPT 290, DPG 30 and DEX 12.
pub fn bout(book: Book) -> Bout {
    let (challenger, incumbent) = (monk("Lin", [15, 14, 16, 11, 7]), monk("Osho", [14, 15, 12, 9, 8]));
    Bout { book, monks: Pair { challenger, incumbent } }
}

pub fn set(text: &str) -> Set {
    input::set::read(text).unwrap()
}

/// Lin and Osho, about to play a unit.
#[derive(Clone, Copy)]
pub struct Mat {
    book: Book,
    pub state: State,
}

impl Mat {
    pub fn under(book: Book) -> Self {
        Self { book, state: bout(book).start() }
    }

    pub fn printed() -> Self {
        Self::under(Book::PRINTED)
    }

    pub fn with_dpt(mut self, challenger: i32, incumbent: i32) -> Self {
        self.state.dpt = Pair { challenger, incumbent };
        self
    }

    /// Plays the units one after another. The rolls must be used up exactly.
    #[track_caller]
    pub fn plays(mut self, rolls: &[i32], units: &str) -> Self {
        let (bout, mut dice) = (bout(self.book), Entered::new(rolls, 0));
        for line in lines(units) {
            let (orders, expected) = line.split_once("=>").unwrap();
            let [Unit::Fight(challenger), Unit::Fight(incumbent)] = set(&orders.replace(" v ", " ")).0[..] else {
                panic!("{orders} is not two orders");
            };
            let (mut intents, mut events) = (Pair { challenger, incumbent }, Vec::new());
            let orders = intents.map(|it| it.order);
            let played = bout.unit(&mut self.state, orders, &mut intents, &mut dice, &mut events);
            assert_eq!((transcript(&events).concat().as_str(), played), (expected.trim(), Ok(())), "{line}");
        }
        assert!(dice.spare().is_empty(), "{:?} to spare", dice.spare());
        self
    }

    /// Plays each unit from here, with no dice.
    #[track_caller]
    pub fn each(self, units: &str) {
        for line in lines(units) {
            self.plays(&[], line);
        }
    }
}

/// A line for each unit.
pub fn transcript(events: &[Event]) -> Vec<String> {
    let units = events.split(|event| matches!(event, Event::Unit { .. })).skip(1);
    let told = units.map(|unit| unit.iter().filter_map(tell).collect::<Vec<_>>().join("; "));
    told.map(|line| if line.is_empty() { "nothing".into() } else { line }).collect()
}

fn tell(event: &Event) -> Option<String> {
    let name = |monk: &Corner| if *monk == Corner::Challenger { "Lin" } else { "Osho" };
    let rolled = |monk, what, check: &Check| {
        let need = match check.need {
            Need::AtMost(most) => most.to_string(),
            Need::Over(least) => format!(">{least}"),
            Need::AtLeast(_) => unreachable!("the arena has no d20"),
        };
        format!("{} {}{what} {}", name(monk), if check.success { "" } else { "no " }, against(check.roll, need))
    };
    Some(match event {
        Event::Attack { monk, attack, result: Force::Sweep, .. } => format!("{} {attack} o", name(monk)),
        Event::Attack { monk, attack, damage, .. } => format!("{} {attack} {damage}", name(monk)),
        Event::Change { monk, check, .. } => rolled(monk, "change", check),
        Event::Grab { monk, check } => rolled(monk, "grab", check),
        Event::ReturnBlow { monk, check } => rolled(monk, "return", check),
        Event::Moved { range } => format!("{range:?}").to_lowercase(),
        Event::Died { monk } => format!("{} dies", name(monk)),
        Event::HoldBegan { holder } => format!("{} holds", name(holder)),
        Event::HoldEnded { .. } => "hold ends".into(),
        Event::Down { monk } => format!("{} down", name(monk)),
        Event::Rose { monk } => format!("{} up", name(monk)),
        Event::HalfStrength { monk, .. } => format!("{} weakens", name(monk)),
        Event::Conceded { monk } => format!("{} concedes", name(monk)),
        _ => return None,
    })
}

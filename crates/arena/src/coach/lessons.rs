//! The course of lessons. Each is a position, an opponent's set, and goals that the referee's events settle.

use std::sync::LazyLock;

use serde::Deserialize;

use super::reader;
use crate::{Book, Bout, Corner, Event, Monk, Order, Pair, Set, State};

pub const PUPIL: Corner = Corner::Challenger;
/// More than one set can use.
const ROLLS: usize = 24;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub name: String,
    pub title: String,
    pub text: Vec<String>,
    pub hint: String,
    pub goals: Vec<Goal>,
    /// With none, the opponent reads the pupil's sets and answers them.
    pub theirs: Option<Vec<Order>>,
    /// One way to solve it, with as many sets as the pupil must write.
    pub solution: Vec<Vec<Order>>,
    #[serde(default)]
    sets_played: u32,
    #[serde(default)]
    wounds: i32,
    /// What every d100 shows, so that a lesson always goes the same way.
    roll: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    LandBlows(i32),
    Deal(i32),
    StayUnhurt,
    Sweep,
    Hold,
    Weaken,
    StayStrong,
    /// The opponent deals at most this much more than he takes, on average.
    GiveAwayAtMost(i32),
}

#[derive(Debug, Deserialize)]
struct Course {
    monks: Pair<Monk>,
    lesson: Vec<Lesson>,
}

/// A test shows that the course reads, and that its solutions solve it.
static COURSE: LazyLock<Option<Course>> =
    LazyLock::new(|| toml::from_str(include_str!("../../data/lessons.toml")).ok());

/// The lessons in their order, each with the bout that it is a moment of.
pub fn course() -> impl Iterator<Item = (&'static Lesson, Bout)> {
    let bout = |course: &Course| Bout { book: Book::NOVICE, monks: course.monks.clone() };
    COURSE.iter().flat_map(move |course| course.lesson.iter().map(move |lesson| (lesson, bout(course))))
}

impl Lesson {
    pub fn start(&self, bout: &Bout) -> State {
        let mut state = State { sets: self.sets_played, ..bout.start() };
        state.dpt[PUPIL] -= self.wounds;
        state
    }

    pub fn rolls(&self) -> [u8; ROLLS] {
        [self.roll; ROLLS]
    }

    /// What the opponent writes against these legal sets of the pupil's.
    pub fn reply(&self, bout: &Bout, sets: &[Set]) -> Set {
        self.theirs.clone().map_or_else(|| reader::reply(self, bout, sets), Set::of)
    }
}

impl Goal {
    /// What the pupil reached, and whether that is enough. `plays` has the events of each of his sets.
    pub fn judge(self, plays: &[Vec<Event>]) -> (i32, bool) {
        let events = || plays.iter().flatten();
        let blows = |by: Corner| {
            events().filter_map(move |event| match *event {
                Event::Attack { monk, damage: damage @ 1.., .. } if monk == by => Some(damage),
                _ => None,
            })
        };
        let count = |is_it: fn(&Event) -> bool| events().filter(|event| is_it(event)).count() as i32;
        let (dealt, taken) = (blows(PUPIL).sum::<i32>(), blows(!PUPIL).sum::<i32>());
        let at_least = |reached: i32, least| (reached, reached >= least);
        let at_most = |reached: i32, most| (reached, reached <= most);
        match self {
            Self::LandBlows(least) => at_least(blows(PUPIL).count() as i32, least),
            Self::Deal(least) => at_least(dealt, least),
            Self::StayUnhurt => at_most(taken, 0),
            Self::Sweep => at_least(count(|it| *it == Event::Down { monk: !PUPIL }), 1),
            Self::Hold => at_least(count(|it| *it == Event::HoldBegan { holder: PUPIL }), 1),
            Self::Weaken => at_least(count(|it| matches!(it, Event::HalfStrength { monk, .. } if *monk != PUPIL)), 1),
            Self::StayStrong => at_most(
                count(|it| matches!(it, Event::HalfStrength { monk: PUPIL, .. } | Event::Died { monk: PUPIL })),
                0,
            ),
            Self::GiveAwayAtMost(most) => at_most((taken - dealt) / (plays.len() as i32).max(1), most),
        }
    }
}

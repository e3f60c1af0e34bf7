//! The course of lessons, which anyone may take, and the host's progress in it.

use affray_arena::coach::lessons::{self, Lesson, PUPIL};
use affray_arena::{Book, Bout, Order, Pair, Set};
use affray_arena_text::report::lesson as report;
use affray_gate::Problem;
use affray_gate::output::plural;
use serde::{Deserialize, Serialize};

use super::bout::{BoutReference, CheckedSlip, Slip};
use super::{Error, Result, Service};
use crate::live::Game;
use crate::live::bout::{LiveBout, Scene, View};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Course {
    lessons: Vec<LessonView>,
    reference: BoutReference,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct LessonView {
    name: String,
    title: String,
    text: Vec<String>,
    goals: Vec<String>,
    hint: String,
    /// Null where the opponent answers what the pupil writes.
    theirs: Option<Vec<Order>>,
    /// It has as many sets as an attempt must.
    solution: Vec<String>,
    view: View,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attempt {
    sets: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct MarkedAttempt {
    solved: bool,
    goals: Vec<MarkedGoal>,
    theirs: Vec<Order>,
    /// One for each of the pupil's sets.
    plays: Vec<LessonPlay>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct MarkedGoal {
    text: String,
    met: bool,
    reached: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct LessonPlay {
    scenes: Vec<Scene>,
    view: View,
}

/// The names of lessons.
#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct LessonProgress {
    solved: Vec<String>,
}

impl Service {
    pub(super) fn progress(&self) -> Result<LessonProgress> {
        Ok(LessonProgress { solved: self.store.solved_lessons()? })
    }

    /// Adds to what is solved, and gives all of that.
    pub(super) fn note_progress(&self, LessonProgress { solved }: LessonProgress) -> Result<LessonProgress> {
        solved.iter().try_for_each(|name| find(name).map(drop))?;
        self.store.note_solved(&solved)?;
        self.progress()
    }
}

pub fn course() -> Course {
    let lessons = lessons::course().map(|(lesson, bout)| LessonView {
        name: lesson.name.clone(),
        title: lesson.title.clone(),
        text: lesson.text.clone(),
        goals: lesson.goals.iter().map(|&goal| report::goal(goal, &bout.name(!PUPIL))).collect(),
        hint: lesson.hint.clone(),
        theirs: lesson.theirs.clone(),
        solution: lesson.solution.iter().map(|orders| Set::of(orders.clone()).to_string()).collect(),
        view: staged(lesson, &bout).view(PUPIL.into()),
    });
    Course { lessons: lessons.collect(), reference: BoutReference::of(Book::NOVICE) }
}

pub fn draft(name: String, slip: Slip) -> Result<CheckedSlip> {
    let (lesson, bout) = find(&name)?;
    let mut checked = slip.check(&staged(lesson, &bout), PUPIL);
    // Warnings suppose that the opponent stands still, and here the pupil can see what he does.
    checked.warnings.retain(|_| lesson.theirs.is_none());
    Ok(checked)
}

pub fn mark(name: String, Attempt { sets }: Attempt) -> Result<MarkedAttempt> {
    let (lesson, bout) = find(&name)?;
    if sets.len() != lesson.solution.len() {
        return Err(Problem::new(format!("this lesson takes {}", plural(lesson.solution.len(), "set"))).into());
    }
    let start = staged(lesson, &bout);
    let sets = sets.iter().map(|text| plain_set(&start, text)).collect::<Result<Vec<_>>>()?;
    let theirs = lesson.reply(&bout, &sets);
    let play = |set: Set| {
        let mut live = start.clone();
        let scenes = live.read_out(Pair::facing(PUPIL, set, theirs.clone()), &mut &lesson.rolls()[..]);
        LessonPlay { scenes, view: live.view(PUPIL.into()) }
    };
    let plays: Vec<_> = sets.into_iter().map(play).collect();
    let events = |play: &LessonPlay| play.scenes.iter().flat_map(|scene| scene.events.clone()).collect();
    let events: Vec<_> = plays.iter().map(events).collect();
    let goals = lesson.goals.iter().map(|&goal| {
        let (reached, met) = goal.judge(&events);
        MarkedGoal { text: report::goal(goal, &bout.name(!PUPIL)), met, reached: report::reached(goal, reached) }
    });
    let (goals, theirs) = (goals.collect::<Vec<_>>(), theirs.intents().map(|intent| intent.order).collect());
    Ok(MarkedAttempt { solved: goals.iter().all(|goal| goal.met), goals, theirs, plays })
}

/// A pupil's set, with no concession or changes. To concede would be an easy way to take no damage.
fn plain_set(start: &LiveBout, text: &str) -> Result<Set> {
    let mut live = start.clone();
    live.seal(PUPIL, text)?;
    let is_plain = |set: &&Set| Set::of(set.intents().map(|intent| intent.order)) == **set;
    let set = live.secret_set(PUPIL).filter(is_plain).cloned();
    set.ok_or_else(|| {
        Problem::new("a lesson takes six plain orders").help("leave out `concede`, and anything after a /").into()
    })
}

fn find(name: &str) -> Result<(&'static Lesson, Bout)> {
    lessons::course().find(|it| it.0.name == name).ok_or_else(|| Error::NotFound("there is no such lesson".into()))
}

fn staged(lesson: &Lesson, bout: &Bout) -> LiveBout {
    LiveBout::staged(bout.clone(), lesson.start(bout))
}

//! How a live bout stands, as one person may know it.

use affray_arena::{Book, Corner, Pair, Recovery, State, Unit};
use affray_arena_text::report::bout as report;
use serde::Serialize;

use super::post::PostView;
use super::{Computer, Instructions, LiveBout, Phase, Prompt};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "BoutView"))]
pub struct View {
    phase: PhaseName,
    book: BookView,
    computer: Option<Computer>,
    advice: bool,
    /// In a bout by link.
    post: Option<PostView>,
    /// Whether it came finished, in a link.
    watched: bool,
    state: State,
    monks: Pair<MonkView>,
    verdict: Option<String>,
    /// The only part that is secret. Those who hold no corner have none.
    you: Option<CornerView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "BoutPhase"))]
#[serde(rename_all = "snake_case")]
enum PhaseName {
    Writing,
    Unfolding,
    Over,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct BookView {
    name: String,
    switches: Book,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct MonkView {
    name: String,
    /// The name, with the corner if both monks have it.
    called: String,
    level: u8,
    dpt: i32,
    dpg: i32,
    remarks: Vec<String>,
    peril: Option<String>,
    awaited: bool,
    recovery: Option<Recovery>,
    bill: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct CornerView {
    corner: Corner,
    words: Option<String>,
    prompt: Option<Prompt>,
    set: Option<Vec<String>>,
    standing: Instructions,
    yielding: bool,
}

impl View {
    pub(super) fn new(live: &LiveBout, corner: Option<Corner>) -> Self {
        let (bout, state) = (&live.bout, live.state());
        Self {
            phase: match live.phase {
                Phase::Writing(_) => PhaseName::Writing,
                Phase::Unfolding(_) => PhaseName::Unfolding,
                Phase::Over => PhaseName::Over,
            },
            book: BookView { name: report::book(bout.book), switches: bout.book },
            computer: live.terms.computer,
            advice: live.terms.advice,
            post: live.post.as_ref().map(|post| post.view(corner)),
            watched: live.watched.is_some(),
            state,
            monks: Pair::from_fn(|monk| MonkView::new(live, monk)),
            verdict: state.outcome.map(|outcome| report::verdict(bout, outcome)),
            you: corner.map(|monk| CornerView::new(live, monk)),
        }
    }
}

impl MonkView {
    fn new(live: &LiveBout, corner: Corner) -> Self {
        let (bout, monk, state) = (&live.bout, &live.bout.monks[corner], live.state());
        let recovery = bout.recovery(&state, corner).filter(|_| live.phase == Phase::Over);
        Self {
            name: monk.name.clone(),
            called: bout.name(corner),
            level: monk.level,
            dpt: monk.dpt(),
            dpg: monk.dpg(),
            remarks: report::remarks(bout, &state, corner),
            peril: live.peril(corner),
            awaited: live.waits_for(corner),
            recovery,
            bill: recovery.map(report::bill),
        }
    }
}

impl CornerView {
    fn new(live: &LiveBout, corner: Corner) -> Self {
        let prompt = live.prompt(corner);
        Self {
            corner,
            words: prompt.as_ref().map(|prompt| prompt.words(&live.bout.name(!corner))),
            prompt,
            set: live.secret_set(corner).map(|set| set.0.iter().map(Unit::to_string).collect()),
            standing: live.instructions[corner],
            yielding: live.yielding[corner],
        }
    }
}

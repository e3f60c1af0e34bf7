//! The ladder. Each change is made once, and answers with the last entry that it leaves.

use affray_arena::ladder::{Day, Ladder, Refusal, USUAL_BOOK};
use affray_arena::{Bout, Pair};
use affray_arena_text::input;
use affray_arena_text::referee::ladder;
use affray_arena_text::report::ladder::{self as report, HistoryEntry, StandingsView};
use affray_gate::output::{Line, sheet};
use affray_gate::{Form, Source};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::games::Started;
use super::reply::Done;
use super::request::{Once, RequestId};
use super::state::Links;
use super::{File, Result, Service};
use crate::live::bout::{Computer, LiveBout, Terms};
use crate::store::{Challenge, GameId};

#[derive(Debug, Deserialize)]
pub struct OnDay {
    day: Option<Day>,
}

#[derive(Debug, Deserialize)]
pub struct NewEntry {
    /// How many entries its sender saw, if it would mean something else after others.
    of: Option<usize>,
    #[serde(flatten)]
    form: Form,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fill {
    day: Option<Day>,
    seed: Option<u64>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoutToRecord {
    day: Option<Day>,
    file: String,
}

/// Entries are renumbered by an undo, so an undo also says how many entries its sender saw.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Undo {
    entry: usize,
    of: usize,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewChallenge {
    day: Option<Day>,
    challenger: String,
    incumbent: String,
    /// A built-in book's name, or a table of switches.
    book: Option<Value>,
    #[serde(default)]
    to_the_death: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CallOff {
    monk: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Import {
    file: String,
    #[serde(default)]
    replace: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Entered {
    last: Option<HistoryEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

impl Entered {
    pub(super) fn last_of(ladder: &Ladder) -> Self {
        Self { last: report::history(ladder).pop(), seed: None }
    }
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct RecordedBout {
    lines: Vec<Line>,
    file: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct LadderView {
    #[serde(flatten)]
    standings: StandingsView,
    last_day: Day,
    usual_book: &'static str,
    history: Vec<HistoryEntry>,
    open: Vec<OpenChallenge>,
    at_terminal: Vec<OpenChallenge>,
}

/// A challenge that is being fought. One in a terminal has neither an id nor links.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct OpenChallenge {
    id: Option<GameId>,
    day: Day,
    title: String,
    monks: [String; 2],
    links: Option<Links>,
    /// Why it cannot be recorded, if it is over.
    reason: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct LadderHistory {
    history: Vec<HistoryEntry>,
}

impl Service {
    pub(super) fn ladder(&self, OnDay { day }: OnDay) -> Result<LadderView> {
        let (ladder, challenges) = self.store.ladder()?;
        challenges.iter().filter_map(|it| it.game).try_for_each(|game| self.keep_playing(game))?;
        let challenges = challenges.iter().map(|it| self.open_challenge(it)).collect::<Result<Vec<_>>>()?;
        let (open, at_terminal) = challenges.into_iter().partition(|it| it.id.is_some());
        Ok(LadderView {
            standings: StandingsView::new(&ladder.on(day)?),
            last_day: ladder.latest().day,
            usual_book: USUAL_BOOK,
            history: report::history(&ladder),
            open,
            at_terminal,
        })
    }

    fn open_challenge(&self, challenge: &Challenge) -> Result<OpenChallenge> {
        let tokens = challenge.game.map(|game| self.store.tokens(game)).transpose()?;
        Ok(OpenChallenge {
            id: challenge.game,
            day: challenge.day,
            title: challenge.title(),
            monks: challenge.names(),
            links: tokens.map(|tokens| Links::new("", tokens)),
            reason: challenge.refusal.as_ref().map(Refusal::to_string),
        })
    }

    pub(super) fn ladder_history(&self) -> Result<LadderHistory> {
        Ok(LadderHistory { history: report::history(&self.store.ladder()?.0) })
    }

    pub(super) fn replay_entry(&self, number: usize) -> Result<RecordedBout> {
        let (ladder, _) = self.store.ladder()?;
        let (lines, file) = ladder::replay(&ladder, number)?;
        Ok(RecordedBout { lines, file: file.to_owned() })
    }

    pub(super) fn export_ladder(&self) -> Result<File> {
        Ok(File::toml("ladder", report::file::write(&self.store.ladder()?.0)))
    }

    pub(super) fn standings_csv(&self, OnDay { day }: OnDay) -> Result<File> {
        let bytes = sheet::with_bom(&report::csv(&self.store.ladder()?.0.on(day)?)).into();
        Ok(File { name: Some("standings.csv".into()), media_type: "text/csv; charset=utf-8", bytes })
    }

    pub(super) fn enter(&self, Once { id, body: NewEntry { of, form } }: Once<NewEntry>) -> Result<Entered> {
        let (day, kind) = input::ladder::form(&form)?;
        self.change_ladder(id, None, |ladder| ladder.check_seen(of).and_then(|()| ladder.enter(day, kind)))
    }

    pub(super) fn fill_seats(&self, Once { id, body: Fill { day, seed } }: Once<Fill>) -> Result<Entered> {
        let seed = seed.map_or_else(|| self.new_seed(), Ok)?;
        self.change_ladder(id, Some(seed), |ladder| ladder.fill(day, seed))
    }

    pub(super) fn undo_entry(&self, Once { id, body: Undo { entry, of } }: Once<Undo>) -> Result<Entered> {
        self.change_ladder(id, None, |ladder| ladder.check_seen(Some(of)).and_then(|()| ladder.undo(entry).map(drop)))
    }

    fn change_ladder(
        &self,
        id: Option<RequestId>,
        seed: Option<u64>,
        change: impl FnOnce(&mut Ladder) -> std::result::Result<(), Refusal>,
    ) -> Result<Entered> {
        let change = |ladder: &mut Ladder| change(ladder).map(|()| Entered { seed, ..Entered::last_of(ladder) });
        self.once("ladder", id, || Ok(self.store.change_ladder(change)??))
    }

    pub(super) fn record_bout(
        &self,
        Once { id, body: BoutToRecord { day, file } }: Once<BoutToRecord>,
    ) -> Result<Entered> {
        let file = input::bout::read(&Source::new("the bout file", &file), None)?.value;
        let fought = ladder::fought(&file, &file.roll_source)?.value;
        self.once("ladder", id, || Ok(Entered::last_of(&self.store.record_bout(day, fought)??)))
    }

    pub(super) fn import_ladder(&self, Once { id, body: Import { file, replace } }: Once<Import>) -> Result<Entered> {
        let imported = input::ladder::read(&Source::new("the ladder", &file))?.value;
        let entered = Entered::last_of(&imported);
        self.once("ladder", id, || Ok(self.store.replace_ladder(imported, replace)?.map(|()| entered)?))
    }

    pub(super) fn challenge(&self, Once { id, body }: Once<NewChallenge>) -> Result<Started> {
        let NewChallenge { day, challenger, incumbent, book, to_the_death } = body;
        self.started_bout(self.once("challenge", id, || {
            let today = self.store.ladder()?.0.open_on(day)?;
            let rivals = today.challenge(Pair { challenger: &challenger, incumbent: &incumbent })?;
            let book = input::book::form(&book.unwrap_or_else(|| USUAL_BOOK.into()))?;
            let computer = Computer::among(rivals, to_the_death);
            let bout = Bout { book, monks: rivals.map(|member| member.monk.clone()) };
            let first = LiveBout::new(bout, self.new_seed()?).open(Terms { computer, ..Terms::default() });
            Ok(self.store.start_challenge(today.day, &self.brief_the_mirror(first)?)??)
        })?)
    }

    pub(super) fn call_off(&self, game: GameId) -> Result<Done> {
        self.store.call_off(game)?;
        Ok(Done {})
    }

    pub(super) fn call_off_for(&self, Once { id, body: CallOff { monk } }: Once<CallOff>) -> Result<Challenge> {
        self.once("call-off", id, || Ok(self.store.call_off_for(&monk)??))
    }
}

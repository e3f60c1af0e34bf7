//! The ladder. Each change is made once, and answers with the last entry that it leaves.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::games::Started;
use super::reply::Done;
use super::request::{Once, RequestId};
use super::state::Links;
use super::{Error, File, Result, Service};
use crate::arena::{Corner, Pair};
use crate::input::{self, Source};
use crate::ladder::{Day, Ladder, Refusal, USUAL_BOOK};
use crate::live::Game;
use crate::live::bout::{Computer, LiveBout};
use crate::referee;
use crate::report::Line;
use crate::report::arena::ladder as report;
use crate::store::{Challenge, GameId};

#[derive(Debug, Deserialize)]
pub struct When {
    day: Option<Day>,
}

#[derive(Debug, Deserialize)]
pub struct NewEntry {
    /// How many entries its sender saw, if it would mean something else after others.
    of: Option<usize>,
    #[serde(flatten)]
    form: Map<String, Value>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fill {
    day: Option<Day>,
    seed: Option<u64>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    day: Option<Day>,
    file: String,
}

/// Numbers shift, so an undo also says how many entries its sender saw.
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
    last: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

impl Entered {
    fn last_of(ladder: &Ladder) -> Self {
        Self { last: json!(report::history(ladder).pop()), seed: None }
    }
}

#[derive(Debug, Serialize)]
pub struct Replay {
    lines: Vec<Line>,
    file: String,
}

impl Service {
    pub(super) fn ladder(&self, When { day }: When) -> Result<Value> {
        let (ladder, open) = self.store.ladder()?;
        let mut shown = json!(report::StandingsView::new(&ladder.on(day)?));
        shown["last_day"] = ladder.latest().day.into();
        shown["usual_book"] = USUAL_BOOK.into();
        shown["history"] = json!(report::history(&ladder));
        let (live, at_terminal): (Vec<_>, Vec<_>) = open.iter().partition(|it| it.game.is_some());
        shown["open"] = live.into_iter().map(|it| self.in_progress(it)).collect::<Result<_>>()?;
        shown["at_terminal"] = at_terminal.into_iter().map(|it| self.in_progress(it)).collect::<Result<_>>()?;
        Ok(shown)
    }

    fn in_progress(&self, challenge: &Challenge) -> Result<Value> {
        let Challenge { game, day, monks, refusal } = challenge;
        let links = game.map(|game| self.store.tokens(game)).transpose()?.map(|tokens| Links::new("", tokens));
        let (monks, reason) =
            (Corner::BOTH.map(|corner| &monks[corner].name), refusal.as_ref().map(Refusal::to_string));
        Ok(
            json!({ "id": game, "day": day, "title": challenge.title(), "monks": monks, "links": links, "reason": reason }),
        )
    }

    pub(super) fn ladder_history(&self) -> Result<Value> {
        Ok(json!({ "history": report::history(&self.store.ladder()?.0) }))
    }

    pub(super) fn replay_entry(&self, number: usize) -> Result<Replay> {
        let (ladder, _) = self.store.ladder()?;
        let (lines, file) = referee::ladder::replay(&ladder, number)?;
        Ok(Replay { lines, file: file.to_owned() })
    }

    pub(super) fn export_ladder(&self) -> Result<File> {
        Ok(File::toml("ladder", report::file::write(&self.store.ladder()?.0)))
    }

    pub(super) fn standings_csv(&self, When { day }: When) -> Result<File> {
        let bytes = report::csv(&self.store.ladder()?.0.on(day)?).into();
        Ok(File { name: Some("standings.csv".into()), media_type: "text/csv; charset=utf-8", bytes })
    }

    pub(super) fn enter(&self, Once { id, body: NewEntry { of, form } }: Once<NewEntry>) -> Result<Entered> {
        let (day, kind) = input::arena::ladder::form(&Value::Object(form))?;
        self.change_ladder(id, None, |ladder| ladder.check_seen(of).and_then(|()| ladder.enter(day, kind)))
    }

    pub(super) fn fill_seats(&self, Once { id, body: Fill { day, seed } }: Once<Fill>) -> Result<Entered> {
        let seed = seed.map_or_else(|| self.new_seed(), Ok)?;
        self.change_ladder(id, Some(seed), |ladder| ladder.fill(day, seed))
    }

    pub(super) fn undo_entry(&self, Once { id, body: Undo { entry, of } }: Once<Undo>) -> Result<Entered> {
        self.change_ladder(id, None, |ladder| ladder.check_seen(Some(of)).and_then(|()| ladder.undo(entry)))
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

    pub(super) fn record_bout(&self, Once { id, body: Record { day, file } }: Once<Record>) -> Result<Entered> {
        let file = input::arena::bout::read(&Source::new("the bout file", &file), None)?.value;
        let fought = referee::ladder::fought(&file, &file.luck)?.value;
        self.once("ladder", id, || Ok(Entered::last_of(&self.store.record_bout(day, fought)??)))
    }

    pub(super) fn import_ladder(&self, Once { id, body: Import { file, replace } }: Once<Import>) -> Result<Entered> {
        let imported = input::arena::ladder::read(&Source::new("the ladder", &file))?.value;
        let entered = Entered::last_of(&imported);
        self.once("ladder", id, || Ok(self.store.replace_ladder(imported, replace)?.map(|()| entered)?))
    }

    pub(super) fn challenge(&self, Once { id, body }: Once<NewChallenge>) -> Result<Started> {
        let NewChallenge { day, challenger, incumbent, book, to_the_death } = body;
        self.started(self.once("challenge", id, || {
            let (ladder, _) = self.store.ladder()?;
            let today = ladder.on(Some(ladder.open_day(day)?))?;
            let rivals = today.challenge(Pair { challenger: &challenger, incumbent: &incumbent })?;
            let mut setup = json!(rivals.map(|member| &member.monk));
            setup["book"] = book.unwrap_or_else(|| USUAL_BOOK.into());
            setup["computer"] =
                json!(rivals.computer().map(|(corner, style)| Computer { corner, style, to_the_death }));
            let first = LiveBout::create(serde_json::from_value(setup).map_err(Error::internal)?, self.new_seed()?)?;
            Ok(self.store.start_challenge(today.day, &first)??)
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

//! Starting a bout, what is offered for one, and what only a bout's link opens.

use affray_arena::master::Style;
use affray_arena::{Action, Book, Corner, Kind, Order, Unit};
use affray_arena_text::input::monks::{self, ReadyMade};
use affray_arena_text::report::{books, cards};
use affray_gate::Problem;
use affray_gate::output::Card;
use serde::{Deserialize, Serialize};

use super::games::Started;
use super::play::Seat;
use super::request::Once;
use super::{Result, Service};
use crate::live::bout::{Barred, Draft, LiveBout, Setup, Warning, orders};
use crate::live::{Change, Game, Refusal, Role};
use crate::store::GameId;

#[derive(Debug, Deserialize)]
pub struct Slip {
    set: String,
}

/// The referee's word on a set, or the start of one.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct CheckedSlip {
    units: Vec<String>,
    faults: Vec<SlipFault>,
    pub(super) warnings: Vec<Warning>,
    /// For each of the six units, the orders that could stand there.
    choices: Vec<Vec<Order>>,
    /// For each of the six units, the actions that could not stand there by themselves.
    barred: Vec<Vec<Barred>>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct SlipFault {
    message: String,
    help: Option<String>,
}

/// What a player may look up in mid-bout.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct BoutReference {
    actions: Vec<NamedAction>,
    /// Every order that the book allows.
    choices: Vec<Order>,
    cards: Vec<Card>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct NamedAction {
    code: Action,
    name: &'static str,
    kind: Kind,
}

/// The way into a rematch, for whoever asked for it.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Rematch {
    link: String,
}

impl Slip {
    pub(super) fn check(&self, live: &LiveBout, monk: Corner) -> CheckedSlip {
        let Draft { units, problems, warnings, choices, barred } = live.draft(monk, &self.set);
        let faults = problems.into_iter().map(|it| SlipFault { message: it.message, help: it.help }).collect();
        CheckedSlip { units: units.iter().map(Unit::to_string).collect(), faults, warnings, choices, barred }
    }
}

impl BoutReference {
    pub(super) fn of(book: Book) -> Self {
        let actions = Action::all().map(|code| NamedAction { code, name: code.name(), kind: code.kind() }).collect();
        let mut cards = cards::arena(&book);
        cards.push(cards::books(&[(book.name().unwrap_or("this club"), book)]));
        Self { actions, choices: orders(book), cards }
    }
}

impl Seat {
    pub fn draft(&self, slip: Slip) -> Result<CheckedSlip> {
        let monk = self.role.corner().ok_or(Refusal::NotAllowed)?;
        Ok(slip.check(&self.now::<LiveBout>()?.moment.game, monk))
    }

    /// The reference comes by a game's link, because under `--lan` a player can reach nothing else.
    pub fn reference(&self) -> Result<BoutReference> {
        Ok(BoutReference::of(self.now::<LiveBout>()?.moment.game.bout().book))
    }
}

impl Service {
    pub(super) fn start_bout(&self, Once { id, body }: Once<Setup>) -> Result<Started> {
        let first = self.brief_the_mirror(LiveBout::create(body, self.new_seed()?)?)?;
        let game = self.once(LiveBout::KIND, id, || Ok(self.store.start(&first)?))?;
        self.started_bout(game)
    }

    pub(super) fn started_bout(&self, game: GameId) -> Result<Started> {
        let started = self.started(game)?;
        self.keep_playing(game)?;
        Ok(started)
    }

    /// The computer moves only in a game that is open, and nobody may come to open one that has no player.
    pub(super) fn keep_playing(&self, bout: GameId) -> Result<()> {
        let tokens = self.store.tokens(bout)?;
        if !tokens.is_empty() && tokens.iter().all(|(role, _)| role.corner().is_none()) {
            self.open_game(bout, LiveBout::KIND)?;
        }
        Ok(())
    }

    /// A mirror who faces a person is shown that player's saved bouts.
    pub(super) fn brief_the_mirror(&self, mut first: Change<LiveBout>) -> Result<Change<LiveBout>> {
        let live = &mut first.next;
        if let Some(mirror) = live.terms().computer.filter(|it| it.style == Style::Mirror && it.against.is_none()) {
            let record = self.store.records(Some(&live.bout().monks[!mirror.corner].name))?.pop();
            live.study(record.map(|record| record.revealed_outside(&live.transcript())).unwrap_or_default());
        }
        Ok(first)
    }

    /// A bout has one rematch, so two players who each ask for it meet in the same one. If that is over or removed, it
    /// is the rematch's own rematch, and so on.
    pub(super) fn rematch(&self, seat: &Seat) -> Result<Rematch> {
        let now = seat.now::<LiveBout>()?;
        if seat.role == Role::Watcher {
            return Err(Refusal::NotAllowed.into());
        }
        if !now.moment.game.is_over() {
            return Err(Problem::new("the bout is not over").help("finish it, or concede").into());
        }
        let start = || -> Result<GameId> {
            let first = match &now.moment.game {
                live if live.link_name().is_some() => live.challenge_again(self.new_key()?)?,
                live => self.brief_the_mirror(live.rematch(self.new_seed()?))?,
            };
            Ok(self.store.start(&first)?)
        };
        let mut game = seat.game;
        loop {
            game = self.store.once("rematch", Some(&game.to_string()), start)?;
            if self.store.is_in_play(game)? {
                return Ok(Rematch { link: self.link_to(game, seat.role)? });
            }
        }
    }
}

/// What there is to choose from for a new bout.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ArenaOffers {
    monks: Vec<OfferedMonk>,
    books: Vec<OfferedBook>,
    /// The weakest first.
    styles: Vec<OfferedStyle>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct OfferedMonk {
    #[serde(flatten)]
    ready_made: ReadyMade,
    dpt: i32,
    dpg: i32,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct OfferedBook {
    name: &'static str,
    about: &'static str,
    switches: Book,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct OfferedStyle {
    name: Style,
    about: &'static str,
}

pub fn offered() -> ArenaOffers {
    let offer = |it: &ReadyMade| OfferedMonk { ready_made: it.clone(), dpt: it.monk.dpt(), dpg: it.monk.dpg() };
    ArenaOffers {
        monks: monks::built_in().iter().map(offer).collect(),
        books: books::OFFERED.map(|(name, switches, about)| OfferedBook { name, about, switches }).into(),
        styles: Style::ALL.map(|name| OfferedStyle { name, about: name.about() }).into(),
    }
}

//! Bouts by link: making a challenge, and finding what a link is for.

use affray_arena::{Corner, Monk};
use affray_arena_text::report;
use affray_dice::Seeded;
use affray_gate::{Faults, Form};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::games::Started;
use super::open_game::{Basis, Command, OpenGame};
use super::play::Seat;
use super::request::{Once, RequestId};
use super::state::Links;
use super::{Result, Service};
use crate::live::bout::{Action, Arrival, BadLink, Digest, Letter, LiveBout};
use crate::live::{Game, Refusal, Role};
use crate::store::{self, GameId};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewChallenge {
    #[serde(default)]
    book: Value,
    challenger: Form,
    advice: Option<bool>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pasted {
    pub link: String,
    /// Takes up a challenge.
    monk: Option<Form>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "OpenedLink"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Opened {
    /// With a `note` if the link changed nothing.
    Bout { link: String, note: Option<&'static str> },
    /// It waits for a monk to stand in `corner`. `own` leads to it, if it was made in this store.
    Challenge { lines: Vec<String>, corner: Corner, rival: Option<Monk>, level: u8, own: Option<String> },
}

#[derive(Debug, Serialize)]
pub struct WatchLink {
    code: String,
}

/// Each is the best three of four dice, which is our own ruling.
#[derive(Debug, Serialize)]
pub struct RolledScores {
    str: usize,
    con: usize,
    dex: usize,
    int: usize,
}

impl Seat {
    pub fn watch_link(&self) -> Result<WatchLink> {
        Ok(WatchLink { code: self.now::<LiveBout>()?.moment.game.watch_code()? })
    }
}

impl Service {
    pub(super) fn new_key(&self) -> Result<Digest> {
        let mut key = [0; 32];
        for word in key.as_chunks_mut().0 {
            *word = self.store.random()?.to_be_bytes();
        }
        Ok(Digest(key))
    }

    pub(super) fn roll_scores(&self) -> Result<RolledScores> {
        let mut dice = Seeded::new(self.new_seed()?);
        let [str, con, dex, int] = [(); 4].map(|()| {
            let mut faces = [(); 4].map(|()| dice.lot(6) + 1);
            faces.sort_unstable();
            faces[1..].iter().sum()
        });
        Ok(RolledScores { str, con, dex, int })
    }

    pub(super) fn challenge_by_link(&self, Once { id, body }: Once<NewChallenge>) -> Result<Started> {
        let first = LiveBout::challenge(&body.book, &body.challenger, body.advice.unwrap_or(true), self.new_key()?)?;
        self.started(self.once("challenge by link", id, || Ok(self.store.start(&first)?))?)
    }

    /// Both players may keep their games in this store, so a letter goes first to the copy that did not write it.
    pub(super) fn open_link(&self, Pasted { link, monk }: Pasted) -> Result<Opened> {
        let letter = Letter::read(&link).map_err(Faults::from)?;
        let (addressed, own): (Vec<_>, Vec<_>) =
            self.store.bouts_called(letter.bout())?.into_iter().partition(|(_, live)| live.is_addressee(&letter));
        let first = match (&letter, addressed.first(), own.first(), monk) {
            (Letter::Watch(_), Some((game, _)), ..) => return self.opened(*game, Role::Watcher, None),
            (_, Some((game, _)), ..) | (Letter::Move(_), _, Some((game, _)), _) => return self.deliver(*game, link),
            (Letter::Move(_), ..) => Err(BadLink::Unknown.into()),
            (Letter::Watch(file), ..) => LiveBout::watch(file, letter.bout()),
            (Letter::Challenge(challenge), _, _, Some(monk)) => LiveBout::accept(challenge, &monk, self.new_key()?),
            (Letter::Challenge(challenge), _, own, None) => {
                let bout = challenge.bout().map_err(Faults::from)?;
                return Ok(Opened::Challenge {
                    lines: report::bout::challenge(&bout, challenge.corner, challenge.advice),
                    corner: !challenge.corner,
                    rival: challenge.rival.as_ref().map(|_| bout.monks[!challenge.corner].clone()),
                    level: challenge.monk.level,
                    own: own.map(|(game, _)| self.link_to(*game, challenge.corner.into())).transpose()?,
                });
            }
        }?;
        let game = self.store.start_unless_held(&first)?;
        self.opened(game, first.next.own_corner().map_or(Role::Watcher, Role::from), None)
    }

    /// For the box on a bout's own page, which takes no other bout's links.
    pub(super) fn open_link_at(&self, seat: &Seat, pasted: Pasted) -> Result<Opened> {
        seat.role.corner().ok_or(Refusal::NotAllowed)?;
        self.deliver(seat.game, pasted.link)
    }

    fn deliver(&self, game: GameId, link: String) -> Result<Opened> {
        let (letter, open) = (Letter::read(&link).map_err(Faults::from)?, self.open_game(game, LiveBout::KIND)?);
        let open = OpenGame::<LiveBout>::of(&*open)?;
        let now = &open.now().moment;
        let role = now.game.own_corner().map_or(Role::Watcher, Role::from);
        let note = match now.game.arrival(&letter).map_err(Faults::from)? {
            Arrival::Own => Some("This is your own link. Send it to your friend, and open the one that he sends back."),
            Arrival::Seen => Some("You have opened this link before, so it changes nothing."),
            Arrival::Due => {
                let basis =
                    Basis { id: RequestId(letter.digest().into()), version: now.cursor.version, question: None };
                // Only the code is kept, and not the chat that was pasted with it.
                let link = letter.code().map_err(Faults::from)?;
                open.change(&self.store, role, &basis, Command::Act(Action::Receive { link }))?;
                None
            }
        };
        self.opened(game, role, note)
    }

    fn opened(&self, game: GameId, role: Role, note: Option<&'static str>) -> Result<Opened> {
        Ok(Opened::Bout { link: self.link_to(game, role)?, note })
    }

    pub(super) fn link_to(&self, game: GameId, role: Role) -> Result<String> {
        Ok(Links::new("", self.store.tokens(game)?).of(role.name()).ok_or(store::Error::Missing)?.into())
    }
}

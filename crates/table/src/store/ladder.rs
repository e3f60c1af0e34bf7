//! The ladder's journal, and the challenges that it waits on.

use affray_arena::ladder::{Day, Entry, EntryKind, Fought, Ladder, Refusal};
use affray_arena::{Corner, Monk, Pair};
use affray_arena_text::{limits, report};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use super::steps::{self, decode, encode};
use super::{Error, GameId, Result, Store, games};
use crate::live::Change;
use crate::live::bout::LiveBout;

/// The outer error is the store's failure, and the inner one the ladder's refusal.
pub type Ruled<T> = Result<std::result::Result<T, Refusal>>;

/// The setting that lists the challenges begun in a terminal, whose bouts are kept in files.
const AT_TERMINAL: &str = "terminal challenges";

/// A bout for a seat, begun and not yet recorded.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Challenge {
    /// The live bout. One that is fought in a terminal has none.
    #[serde(skip)]
    pub game: Option<GameId>,
    pub day: Day,
    pub monks: Pair<Monk>,
    /// Why it cannot be recorded, if it is over.
    #[serde(skip)]
    pub refusal: Option<Refusal>,
}

impl Challenge {
    pub fn title(&self) -> String {
        report::bout::title(&self.monks)
    }

    pub fn names(&self) -> [String; 2] {
        Corner::BOTH.map(|corner| self.monks[corner].name.clone())
    }

    fn engages(&self, name: &str) -> bool {
        Corner::BOTH.iter().any(|&corner| self.monks[corner].is_called(name))
    }
}

impl Store {
    /// The ladder, once every challenge that has ended is recorded, and the challenges that remain.
    pub fn ladder(&self) -> Result<(Ladder, Vec<Challenge>)> {
        let settled = self.read(|db| if has_ended(db)? { Ok(None) } else { record_ended(db).map(Some) })?;
        settled.map_or_else(|| self.write(|db| record_ended(db)), Ok)
    }

    /// Reads, changes and saves the ladder under one lock, so the change is judged against the latest entries.
    pub fn change_ladder<T>(&self, change: impl FnOnce(&mut Ladder) -> std::result::Result<T, Refusal>) -> Ruled<T> {
        self.write(|db| {
            let (before, open) = record_ended(db)?;
            amend(db, &before, &open, change)
        })
    }

    /// Puts another ladder in this one's place, whatever state it is in. Entries are discarded only if `may_replace`.
    pub fn replace_ladder(&self, other: Ladder, may_replace: bool) -> Ruled<()> {
        self.write(|db| amend(db, &record_ended(db)?.0, &[], |ladder| ladder.replace(other, may_replace)))
    }

    /// Starts a bout that the ladder will record when it ends.
    pub fn start_challenge(&self, day: Day, first: &Change<LiveBout>) -> Ruled<GameId> {
        self.write(|db| {
            let (ladder, open) = record_ended(db)?;
            if let Err(refusal) = may_begin(&ladder, &open, day, &first.next.bout().monks) {
                return Ok(Err(refusal));
            }
            let game = games::insert(db, first)?;
            db.execute("INSERT INTO ladder_challenges VALUES (?, ?)", (game, day))?;
            Ok(Ok(game))
        })
    }

    /// Notes a challenge that is being fought, or taken up again, in a terminal.
    pub fn start_terminal_challenge(&self, day: Day, monks: &Pair<Monk>) -> Ruled<()> {
        self.write(|db| {
            let (ladder, mut open) = record_ended(db)?;
            open.retain(|it| !is_at_terminal(it, monks));
            if let Err(refusal) = may_begin(&ladder, &open, day, monks) {
                return Ok(Err(refusal));
            }
            open.push(Challenge { game: None, day, monks: monks.clone(), refusal: None });
            save_terminal_challenges(db, &open).map(Ok)
        })
    }

    /// Records a bout, which ends any challenge between its monks that was begun in a terminal.
    pub fn record_bout(&self, day: Option<Day>, fought: Fought) -> Ruled<Ladder> {
        self.write(|db| {
            let (before, mut open) = record_ended(db)?;
            open.retain(|it| !is_at_terminal(it, &fought.monks));
            let enter = |ladder: &mut Ladder| ladder.enter(day, EntryKind::Bout(fought)).map(|()| ladder.clone());
            let after = amend(db, &before, &open, enter)?;
            if after.is_ok() {
                save_terminal_challenges(db, &open)?;
            }
            Ok(after)
        })
    }

    /// The bout is kept as an ordinary game, but no longer counts.
    pub fn call_off(&self, game: GameId) -> Result<()> {
        self.write(|db| forget(db, game))
    }

    /// Calls off a monk's challenge, wherever it is being fought.
    pub fn call_off_for(&self, name: &str) -> Ruled<Challenge> {
        self.write(|db| {
            let (_, mut open) = record_ended(db)?;
            let Some(place) = open.iter().position(|it| it.engages(name)) else {
                return Ok(Err(Refusal::NotEngaged(name.to_owned())));
            };
            let challenge = open.remove(place);
            challenge.game.map_or_else(|| save_terminal_challenges(db, &open), |game| forget(db, game))?;
            Ok(Ok(challenge))
        })
    }
}

fn is_at_terminal(challenge: &Challenge, monks: &Pair<Monk>) -> bool {
    challenge.game.is_none()
        && Corner::BOTH.iter().all(|&corner| challenge.monks[corner].is_called(&monks[corner].name))
}

fn may_begin(ladder: &Ladder, open: &[Challenge], day: Day, monks: &Pair<Monk>) -> std::result::Result<(), Refusal> {
    let mut names = Corner::BOTH.into_iter().map(|corner| &monks[corner].name);
    match names.find(|name| open.iter().any(|it| it.engages(name))) {
        Some(name) => Err(Refusal::Engaged(name.clone())),
        None => ladder.would_record(ladder.open_day(Some(day))?, monks.as_ref()),
    }
}

/// Saves a change, unless it would spoil an open challenge or outgrow what an import accepts.
fn amend<T>(
    db: &Connection,
    before: &Ladder,
    open: &[Challenge],
    change: impl FnOnce(&mut Ladder) -> std::result::Result<T, Refusal>,
) -> Ruled<T> {
    let mut after = before.clone();
    let answer = change(&mut after).and_then(|answer| {
        let counts = |ladder: &Ladder, it: &Challenge| ladder.would_record(it.day, it.monks.as_ref()).is_ok();
        if let Some(spoilt) = open.iter().find(|it| counts(before, it) && !counts(&after, it)) {
            return Err(Refusal::MidChallenge(spoilt.monks.clone().map(|monk| monk.name)));
        }
        if after.entries().len() >= before.entries().len() {
            check_size(&after)?;
        }
        Ok(answer)
    });
    if answer.is_ok() {
        save(db, before, &after)?;
    }
    Ok(answer)
}

fn check_size(ladder: &Ladder) -> std::result::Result<(), Refusal> {
    match report::ladder::file::write(ladder).len() > limits::LADDER_BYTES {
        true => Err(Refusal::TooLarge { megabytes: limits::LADDER_BYTES >> 20 }),
        false => Ok(()),
    }
}

fn journal(db: &Connection) -> Result<Ladder> {
    let mut query = db.prepare_cached("SELECT CAST(entry AS BLOB) FROM ladder_entries ORDER BY number")?;
    let mut entries: Vec<Entry> = Vec::new();
    for bytes in query.query_map([], |row| row.get::<_, Vec<u8>>(0))? {
        let bytes = bytes?;
        entries.push(serde_json::from_slice(&bytes).unwrap_or_else(|_| Entry {
            day: entries.last().map_or(0, |entry| entry.day),
            kind: EntryKind::Damaged { stored: String::from_utf8_lossy(&bytes).into_owned() },
            in_season: false,
        }));
    }
    Ok(Ladder::of(entries))
}

/// Touches only the rows that differ, so undoing one entry leaves a damaged one as it was found.
fn save(db: &Connection, before: &Ladder, after: &Ladder) -> Result<()> {
    let (old, new) = (before.entries(), after.entries());
    let same = std::iter::zip(old, new).take_while(|(a, b)| a == b).count();
    let (dropped, added) = match old[same..].ends_with(&new[same..]) {
        true => (old.len() - new.len(), &[][..]),
        false => (old.len() - same, &new[same..]),
    };
    if dropped > 0 {
        let rows = "SELECT number FROM ladder_entries ORDER BY number LIMIT ? OFFSET ?";
        db.execute(&format!("DELETE FROM ladder_entries WHERE number IN ({rows})"), [dropped as i64, same as i64])?;
    }
    for entry in added {
        db.prepare_cached("INSERT INTO ladder_entries (entry) VALUES (?)")?.execute([encode(entry)?])?;
    }
    Ok(())
}

/// A bout that is too damaged to open is left out, so that its monks are free to fight again.
fn live_challenges(db: &Connection) -> Result<Vec<(GameId, Day, LiveBout)>> {
    let mut query = db.prepare_cached("SELECT game, day FROM ladder_challenges ORDER BY day, game")?;
    let challenges = query.query_and_then([], |row| {
        let (game, day) = row.try_into()?;
        Ok((game, day, steps::moment::<LiveBout>(db, game, steps::cursor(db, game)?)?.game))
    });
    challenges?.filter(|challenge| !matches!(challenge, Err(Error::Damaged(_)))).collect()
}

/// A damaged list counts as empty, so that it blocks no challenge. Resuming a bout lists it again.
fn terminal_challenges(db: &Connection) -> Result<Vec<Challenge>> {
    let query = "SELECT coalesce((SELECT value FROM settings WHERE name = ?), '[]')";
    Ok(decode(&db.query_row(query, [AT_TERMINAL], |row| row.get::<_, String>(0))?).unwrap_or_default())
}

fn save_terminal_challenges(db: &Connection, open: &[Challenge]) -> Result<()> {
    let list = encode(&Vec::from_iter(open.iter().filter(|it| it.game.is_none())))?;
    Ok(db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (AT_TERMINAL, list)).map(drop)?)
}

fn forget(db: &Connection, game: GameId) -> Result<()> {
    Ok(db.execute("DELETE FROM ladder_challenges WHERE game = ?", [game]).map(drop)?)
}

fn has_ended(db: &Connection) -> Result<bool> {
    let query = "SELECT EXISTS (SELECT 1 FROM ladder_challenges JOIN games ON id = game WHERE is_over)";
    Ok(db.query_row(query, [], |row| row.get(0))?)
}

/// Records this game if it is a challenge that has ended. For any other it writes nothing, since the disk may be full.
pub(super) fn settle(db: &Connection, game: GameId) -> Result<()> {
    let mut ended = db.prepare("SELECT 1 FROM ladder_challenges JOIN games ON id = game WHERE is_over AND id = ?")?;
    if ended.exists([game])? { record_ended(db).map(drop) } else { Ok(()) }
}

/// Records each challenge that has ended: on its own day or, if the calendar has moved on, the latest.
fn record_ended(db: &Connection) -> Result<(Ladder, Vec<Challenge>)> {
    let (mut ladder, mut open) = (journal(db)?, Vec::new());
    for (game, day, live) in live_challenges(db)? {
        let mut refusal = None;
        if let Some(fought) = live.fought() {
            let day = day.max(ladder.latest().day);
            let enter = |after: &mut Ladder| after.enter(Some(day), EntryKind::Bout(fought)).map(|()| after.clone());
            match amend(db, &ladder, &[], enter)? {
                Ok(after) => {
                    ladder = after;
                    forget(db, game)?;
                    continue;
                }
                Err(why) => refusal = Some(why),
            }
        }
        open.push(Challenge { game: Some(game), day, monks: live.bout().monks.clone(), refusal });
    }
    open.extend(terminal_challenges(db)?);
    Ok((ladder, open))
}

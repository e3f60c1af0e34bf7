//! The ladder's journal, and the live bouts that it waits on.

use rusqlite::Connection;

use super::steps::{self, decode, encode};
use super::{GameId, Result, Store, games};
use crate::arena::{Corner, Monk, Pair};
use crate::ladder::{Day, Deed, Fought, Ladder, Refusal};
use crate::live::bout::LiveBout;
use crate::live::{Change, Game};

/// The store did its part, and this is what the ladder said.
pub type Ruled<T> = Result<std::result::Result<T, Refusal>>;

/// A live bout for a seat, not yet recorded.
#[derive(Clone, Debug)]
pub struct Challenge {
    pub game: GameId,
    pub day: Day,
    pub bout: LiveBout,
    /// Why it cannot be recorded, if it is over.
    pub refusal: Option<Refusal>,
}

impl Challenge {
    /// The name of one of these monks, if he is in it.
    pub fn engages<'a>(&self, monks: Pair<&'a Monk>) -> Option<&'a str> {
        let is_in = |name: &&str| Corner::BOTH.iter().any(|&corner| self.bout.bout().monks[corner].name == *name);
        Corner::BOTH.map(|corner| monks[corner].name.as_str()).into_iter().find(is_in)
    }
}

impl Store {
    /// The ladder, once every challenge that has ended is recorded, and the challenges that remain.
    pub fn ladder(&self) -> Result<(Ladder, Vec<Challenge>)> {
        let (ladder, challenges) = self.read(|db| Ok((journal(db)?, challenges(db)?)))?;
        if challenges.iter().any(|it| it.bout.is_over()) {
            self.write(|db| settle(db))
        } else {
            Ok((ladder, challenges))
        }
    }

    /// Reads, changes and saves the ladder under one lock, so the change is judged against the latest entries.
    pub fn change_ladder<T>(&self, change: impl FnOnce(&mut Ladder) -> std::result::Result<T, Refusal>) -> Ruled<T> {
        self.write(|db| {
            let (before, _) = settle(db)?;
            let mut after = before.clone();
            let answer = change(&mut after);
            if answer.is_ok() {
                save(db, &before, &after)?;
            }
            Ok(answer)
        })
    }

    /// Starts a bout that the ladder will record when it ends.
    pub fn start_challenge(&self, day: Day, first: &Change<LiveBout>) -> Ruled<GameId> {
        self.write(|db| {
            let (ladder, open) = settle(db)?;
            let monks = first.next.bout().monks.as_ref();
            let names = monks.map(|monk| monk.name.as_str());
            let refusal = match open.iter().find_map(|it| it.engages(monks)) {
                Some(name) => Some(Refusal::Engaged(name.to_owned())),
                None => ladder.open_on(Some(day)).and_then(|today| today.challenge(names).map(drop)).err(),
            };
            if let Some(refusal) = refusal {
                return Ok(Err(refusal));
            }
            let game = games::insert(db, first)?;
            db.execute("INSERT INTO ladder_challenges VALUES (?, ?)", (game, day))?;
            Ok(Ok(game))
        })
    }

    /// The bout is kept as an ordinary game, but no longer counts.
    pub fn call_off(&self, game: GameId) -> Result<()> {
        self.write(|db| forget(db, game))
    }
}

fn journal(db: &Connection) -> Result<Ladder> {
    let mut query = db.prepare_cached("SELECT entry FROM ladder_entries ORDER BY number")?;
    let entries = query.query_and_then([], |row| decode(&row.get::<_, String>(0)?))?;
    Ok(Ladder::of(entries.collect::<Result<_>>()?))
}

fn save(db: &Connection, before: &Ladder, after: &Ladder) -> Result<()> {
    let same = std::iter::zip(before.entries(), after.entries()).take_while(|(a, b)| a == b).count();
    db.execute("DELETE FROM ladder_entries WHERE number > ?", [same as i64])?;
    for (number, entry) in (1i64..).zip(after.entries()).skip(same) {
        db.execute("INSERT INTO ladder_entries VALUES (?, ?)", (number, encode(entry)?))?;
    }
    Ok(())
}

fn challenges(db: &Connection) -> Result<Vec<Challenge>> {
    let mut query = db.prepare_cached("SELECT game, day FROM ladder_challenges ORDER BY day, game")?;
    let challenges = query.query_and_then([], |row| {
        let (game, day) = row.try_into()?;
        let bout = steps::moment::<LiveBout>(db, game, steps::cursor(db, game)?)?.game;
        Ok(Challenge { game, day, bout, refusal: None })
    });
    challenges?.collect()
}

fn forget(db: &Connection, game: GameId) -> Result<()> {
    Ok(db.execute("DELETE FROM ladder_challenges WHERE game = ?", [game]).map(drop)?)
}

/// Records each challenge that has ended: on its own day or, if the calendar has moved on, the latest.
pub(super) fn settle(db: &Connection) -> Result<(Ladder, Vec<Challenge>)> {
    let before = journal(db)?;
    let (mut ladder, mut open) = (before.clone(), Vec::new());
    for challenge in challenges(db)? {
        let (live, day) = (&challenge.bout, challenge.day.max(ladder.latest().day));
        let fought = live.is_over().then(|| Fought::new(live.bout(), &live.state(), live.file())).flatten();
        match fought.map(|fought| ladder.enter(Some(day), Deed::Bout(fought))) {
            Some(Ok(())) => forget(db, challenge.game)?,
            entered => open.push(Challenge { refusal: entered.and_then(|it| it.err()), ..challenge }),
        }
    }
    save(db, &before, &ladder)?;
    Ok((ladder, open))
}

//! Players' records, from the saved bouts and the ladder's.

use std::collections::HashMap;

use affray_arena::coach::{Record, SavedBout};
use affray_arena::ladder::EntryKind;
use affray_arena::{Corner, Monk, Pair};
use affray_arena_text::referee::ladder;

use super::{Error, GameId, Result, Store};
use crate::live::Game;
use crate::live::bout::LiveBout;

/// A record goes back over so many saved bouts, and as many of the ladder's.
const BOUTS: usize = 200;

impl Store {
    /// A player goes by his monk's name, and neither the computer nor a friend by link has a record. Whoever played last comes first.
    pub fn records(&self, only: Option<&str>) -> Result<Vec<Record>> {
        let (mut players, mut places) = (Vec::new(), HashMap::new());
        for saved in self.live_bouts()?.into_iter().chain(self.ladder_bouts()?) {
            let monk = &saved.transcript.bout.monks[saved.corner];
            if only.is_none_or(|name| monk.is_called(name)) {
                let place = *places.entry(monk.name.to_lowercase()).or_insert_with(|| {
                    players.push((monk.name.clone(), Vec::new()));
                    players.len() - 1
                });
                players[place].1.insert(0, saved);
            }
        }
        let records = players.into_iter().map(|(name, bouts)| Record::of(&name, bouts));
        Ok(records.filter(|record| record.bouts().next().is_some()).collect())
    }

    /// Each corner of each, the latest first.
    fn live_bouts(&self) -> Result<Vec<SavedBout>> {
        let openings: Vec<(GameId, Vec<u8>)> = self.read(|db| {
            let mut query = db.prepare(
                "SELECT id, CAST(snapshot AS BLOB) FROM games JOIN steps ON game = id AND steps.seq = 1
                 WHERE kind = ? ORDER BY updated DESC, id DESC LIMIT ?",
            )?;
            let rows = query.query_map((LiveBout::KIND, BOUTS as i64), |row| row.try_into())?;
            Ok(rows.collect::<rusqlite::Result<_>>()?)
        })?;
        let mut bouts = Vec::new();
        for (id, opening) in openings {
            let live = match self.load::<LiveBout>(id) {
                Err(Error::Damaged(_) | Error::Missing) => continue,
                moment => moment?.game,
            };
            // The sets that a bout had at its first step came from a file.
            let copied = serde_json::from_slice::<LiveBout>(&opening).map_or(0, |first| first.transcript().sets.len());
            let people = Pair::from_fn(|corner: Corner| live.has_link(corner.into()));
            bouts.extend(SavedBout::both(&live.transcript(), people, copied));
        }
        Ok(bouts)
    }

    /// They have no date, so they count as older than any live bout.
    fn ladder_bouts(&self) -> Result<Vec<SavedBout>> {
        let (ladder, _) = self.ladder()?;
        let is_person = |monk: &Monk| ladder.latest().find(&monk.name).is_some_and(|member| member.style.is_none());
        let recorded = ladder.entries().iter().rev().filter_map(|entry| {
            let EntryKind::Bout(fought) = &entry.kind else { return None };
            let people = Some(fought.monks.as_ref().map(is_person)).filter(|&it| it != Pair::default())?;
            let transcript = ladder::transcript(fought).ok()?;
            Some(SavedBout::both(&transcript, people, transcript.sets.len()))
        });
        Ok(recorded.take(BOUTS).flatten().collect())
    }
}

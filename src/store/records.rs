//! Players' records, from the saved bouts and the ladder's.

use std::collections::{HashMap, HashSet};

use super::{Error, GameId, Result, Store};
use crate::arena::{Corner, Monk, Pair, Transcript};
use crate::coach::Record;
use crate::ladder::EntryKind;
use crate::live::Game;
use crate::live::bout::LiveBout;
use crate::referee;

/// A record goes back over so many saved bouts, and as many more of the ladder's.
const BOUTS: usize = 200;

impl Store {
    /// A player goes by his monk's name, and the computer has no record. Whoever played last comes first.
    pub fn records(&self, only: Option<&str>) -> Result<Vec<Record>> {
        let (mut records, mut places) = (Vec::<Record>::new(), HashMap::new());
        for (bout, is_person) in self.bouts_of_people()? {
            let is_wanted = |monk: &Monk| only.is_none_or(|name| monk.is_called(name));
            for corner in Corner::BOTH.into_iter().filter(|&it| is_person[it] && is_wanted(&bout.bout.monks[it])) {
                let name = &bout.bout.monks[corner].name;
                let place = *places.entry(name.to_lowercase()).or_insert_with(|| {
                    records.push(Record { name: name.clone(), bouts: Vec::new() });
                    records.len() - 1
                });
                records[place].bouts.insert(0, (bout.clone(), corner));
            }
        }
        Ok(records)
    }

    /// The latest first, with the corners that people took. Those that only the ladder holds have no date, and come last.
    fn bouts_of_people(&self) -> Result<Vec<(Transcript, Pair<bool>)>> {
        let ids: Vec<GameId> = self.read(|db| {
            let mut query = db.prepare("SELECT id FROM games WHERE kind = ? ORDER BY updated DESC, id DESC LIMIT ?")?;
            let ids = query.query_map((LiveBout::KIND, BOUTS as i64), |row| row.get(0))?;
            Ok(ids.collect::<rusqlite::Result<_>>()?)
        })?;
        let (mut bouts, mut files) = (Vec::new(), HashSet::new());
        for id in ids {
            let live = match self.load::<LiveBout>(id) {
                Err(Error::Damaged(_) | Error::Missing) => continue,
                moment => moment?.game,
            };
            files.insert(live.file());
            bouts.push((live.transcript(), Pair::from_fn(|corner: Corner| !live.is_computer(corner.into()))));
        }

        let (ladder, _) = self.ladder()?;
        let is_person = |monk: &Monk| ladder.latest().find(&monk.name).is_some_and(|member| member.style.is_none());
        let recorded = ladder.entries().iter().rev().filter_map(|entry| {
            let EntryKind::Bout(fought) = &entry.kind else { return None };
            let people = fought.monks.as_ref().map(is_person);
            if people == Pair::default() || files.contains(&fought.file) {
                return None;
            }
            Some((referee::ladder::transcript(fought).ok()?, people))
        });
        bouts.extend(recorded.take(BOUTS));
        bouts.retain(|(bout, _)| !bout.sets.is_empty());
        Ok(bouts)
    }
}

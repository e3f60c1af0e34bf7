//! A season, in which the computer's monks challenge one another.

use affray_dice::Seeded;
use serde::{Deserialize, Serialize};

use super::{Day, Entry, EntryKind, Fought, Ladder, Member, Refusal, Standings};
use crate::Pair;

/// Ten years.
pub const LONGEST_SEASON: Day = 3650;
/// A season ends early, on the day of this bout.
const MOST_BOUTS: usize = 500;
/// Our ruling: a monk with a fit rival makes his challenge on one day in so many.
const DAYS_TO_DECIDE: usize = 14;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Season {
    /// The day before its first. By default it is the last entry's.
    pub after: Option<Day>,
    pub days: Day,
    pub seed: u64,
    /// Those who are in mid-challenge, and so take no part.
    pub engaged: Vec<String>,
}

impl Season {
    /// The day before its first, if this ladder can hold it.
    pub fn check(&self, ladder: &Ladder) -> Result<Day, Refusal> {
        if !(1..=LONGEST_SEASON).contains(&self.days) {
            return Err(Refusal::SeasonLength);
        }
        let after = ladder.open_day(self.after)?;
        ladder.open_day(Some(after + self.days))?;
        let has_computers = ladder.latest().members().iter().any(|it| it.style.is_some() && it.fate.is_none());
        if has_computers { Ok(after) } else { Err(Refusal::NoComputerMonks) }
    }

    /// The ladder with this season's entries added. `fight` plays a challenge, on its day and from a seed.
    pub fn play<E: From<Refusal>>(
        &self,
        ladder: &Ladder,
        mut fight: impl FnMut(Day, Pair<&Member>, u64) -> Result<Fought, E>,
    ) -> Result<Ladder, E> {
        let after = self.check(ladder)?;
        let (mut ladder, mut dice, mut day, mut bouts) = (ladder.clone(), Seeded::new(self.seed), after, 0);
        while day < after + self.days && bouts < MOST_BOUTS {
            day += 1;
            // Each monk acts at most once a day, the highest first.
            let mut busy = self.engaged.clone();
            let names: Vec<_> = ladder.latest().present().iter().map(|member| member.monk.name.clone()).collect();
            for name in names {
                let today = ladder.latest();
                let is_free = |it: &&Member| it.style.is_some() && !busy.iter().any(|name| it.monk.is_called(name));
                let Some(member) = today.find(&name).filter(is_free) else { continue };
                let kind = if today.may_take_a_seat(day, member) {
                    EntryKind::Promoted { monk: name }
                } else {
                    let rivals: Vec<_> = today.fit_rivals(day, member).filter(is_free).collect();
                    if rivals.is_empty() || bouts == MOST_BOUTS || dice.lot(DAYS_TO_DECIDE) > 0 {
                        continue;
                    }
                    let incumbent = rivals[dice.lot(rivals.len())];
                    busy.extend([name, incumbent.monk.name.clone()]);
                    bouts += 1;
                    let seed = Seeded::nth_seed(self.seed, bouts as u64);
                    EntryKind::Bout(fight(day, Pair { challenger: member, incumbent }, seed)?)
                };
                ladder.add(Entry { day, kind, in_season: true })?;
            }
        }
        ladder.enter(Some(day), EntryKind::Season { days: day - after })?;
        Ok(ladder)
    }
}

impl Standings {
    fn may_take_a_seat(&self, day: Day, member: &Member) -> bool {
        let is_below_one = self.seat(member.monk.level.saturating_add(1)).is_some();
        is_below_one && self.allows(day, &EntryKind::Promoted { monk: member.monk.name.clone() }).is_ok()
    }

    /// Those whom a monk may challenge on this day.
    fn fit_rivals(&self, day: Day, member: &Member) -> impl Iterator<Item = &Member> {
        let above = self.holders(member.monk.level.saturating_add(1));
        above.filter(move |it| self.may_fight(day, Pair { challenger: &member.monk, incumbent: &it.monk }).is_ok())
    }
}

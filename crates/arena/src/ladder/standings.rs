//! The monastery on one day, and what each entry does to it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Serialize;

use super::{Day, Entry, EntryKind, Fought, Recruit, Seat};
use crate::master::Style;
use crate::{Corner, Monk, Pair, Recovery};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standings {
    pub day: Day,
    /// The lowest first, with no level missed out.
    pub seats: Vec<Seat>,
    /// All who ever joined, in that order.
    members: Vec<Member>,
    /// Every spell that anyone has spent at a level, in the order that they began.
    pub terms: Vec<Term>,
    /// Places in `members`, by name in lower case.
    by_name: HashMap<String, usize>,
    /// Places in `members` of those who are present.
    by_level: BTreeMap<u8, BTreeSet<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// At the level held now, or held last.
    pub monk: Monk,
    pub style: Option<Style>,
    pub fate: Option<(Fate, Day)>,
    pub wins: u32,
    pub losses: u32,
    pub scrolls: Vec<String>,
    /// The DPT missing on the day of the last bout or cure.
    wound: Option<(u32, Day)>,
    /// The place in [`Standings::terms`] of the latest term.
    term: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "MonkFate"))]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Died,
    Retired,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "SeatTerm"))]
pub struct Term {
    pub name: String,
    pub level: u8,
    pub from: Day,
    pub until: Option<Day>,
}

impl Member {
    /// The first day on which the monk may fight again. `None` before any bout.
    pub fn recovered_on(&self) -> Option<Day> {
        self.wound.map(|(dpt, day)| day.saturating_add(Recovery::of(dpt).days))
    }

    /// The DPT still to be mended.
    pub fn wounds_on(&self, today: Day) -> u32 {
        let mended = |since| today.saturating_sub(since).saturating_mul(Recovery::DAY);
        self.wound.map_or(0, |(dpt, day)| dpt.saturating_sub(mended(day)))
    }
}

impl Standings {
    pub fn after<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let mut standings = Self {
            day: 0,
            seats: Seat::stand_ins().to_vec(),
            members: Vec::new(),
            terms: Vec::new(),
            by_name: HashMap::new(),
            by_level: BTreeMap::new(),
        };
        entries.into_iter().for_each(|entry| standings.apply(entry));
        standings
    }

    /// All who ever joined, in that order.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn find(&self, name: &str) -> Option<&Member> {
        self.by_name.get(&name.to_lowercase()).map(|&place| &self.members[place])
    }

    /// Those who have neither died nor left, the highest first.
    pub fn present(&self) -> Vec<&Member> {
        self.by_level.values().rev().flatten().map(|&place| &self.members[place]).collect()
    }

    pub fn seat(&self, level: u8) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.level == level)
    }

    /// Those present at a level, in the order that they joined.
    pub fn holders(&self, level: u8) -> impl Iterator<Item = &Member> {
        self.by_level.get(&level).into_iter().flatten().map(|&place| &self.members[place])
    }

    pub(super) fn count_at(&self, level: u8) -> usize {
        self.by_level.get(&level).map_or(0, BTreeSet::len)
    }

    pub fn vacancies(&self, seat: &Seat) -> usize {
        usize::from(seat.places).saturating_sub(self.count_at(seat.level))
    }

    /// Carries an entry out. Whether it is allowed is for `Standings::allows` to say.
    pub fn apply(&mut self, entry: &Entry) {
        let day = entry.day;
        self.day = day;
        match &entry.kind {
            EntryKind::Seats { seats } => self.seats.clone_from(seats),
            EntryKind::Joined { monks } => monks.iter().for_each(|recruit| self.admit(recruit)),
            EntryKind::Bout(fought) => self.settle(fought),
            EntryKind::Cure { monk, cure, count } => self.amend(monk, |it| {
                it.wound = Some((it.wounds_on(day).saturating_sub(cure.heals().saturating_mul(*count)), day));
            }),
            EntryKind::Scroll { monk, note } => self.amend(monk, |it| it.scrolls.push(note.clone())),
            EntryKind::Promoted { monk } => self.amend(monk, |it| it.monk.level = it.monk.level.saturating_add(1)),
            EntryKind::Retired { monk } => self.amend(monk, |it| it.fate = Some((Fate::Retired, day))),
            EntryKind::Season { .. } | EntryKind::Damaged { .. } => {}
        }
    }

    fn admit(&mut self, Recruit { monk, style }: &Recruit) {
        let (place, term) = (self.members.len(), self.terms.len());
        self.by_name.entry(monk.name.to_lowercase()).or_insert(place);
        let (monk, style, scrolls) = (monk.clone(), *style, Vec::new());
        self.members.push(Member { monk, style, fate: None, wins: 0, losses: 0, scrolls, wound: None, term });
        self.begin_term(place);
    }

    fn begin_term(&mut self, place: usize) {
        let Member { monk, term, .. } = &mut self.members[place];
        *term = self.terms.len();
        self.terms.push(Term { name: monk.name.clone(), level: monk.level, from: self.day, until: None });
        self.by_level.entry(monk.level).or_default().insert(place);
    }

    /// Our rulings: a winning challenger changes places with the loser, and the dead leave their places empty.
    fn settle(&mut self, Fought { monks, outcome, dpt_left, .. }: &Fought) {
        let (day, upset) = (self.day, outcome.winner == Some(Corner::Challenger));
        let levels = Pair::from_fn(|corner| monks[if upset { !corner } else { corner }].level);
        for corner in Corner::BOTH {
            self.amend(&monks[corner].name, |it| {
                it.wins += u32::from(outcome.winner == Some(corner));
                it.losses += u32::from(outcome.winner == Some(!corner));
                if dpt_left[corner] > 0 {
                    it.wound = Some((monks[corner].dpt().abs_diff(dpt_left[corner]), day));
                    it.monk.level = levels[corner];
                } else {
                    (it.wound, it.fate) = (None, Some((Fate::Died, day)));
                }
            });
        }
    }

    /// Changes a member, and keeps the terms and the index in step with any new level or fate.
    fn amend(&mut self, name: &str, change: impl FnOnce(&mut Member)) {
        let Some(&place) = self.by_name.get(&name.to_lowercase()) else { return };
        let member = &mut self.members[place];
        let (level, fate) = (member.monk.level, member.fate);
        change(member);
        if (member.monk.level, member.fate) == (level, fate) {
            return;
        }
        self.terms[member.term].until = Some(self.day);
        self.by_level.entry(level).or_default().remove(&place);
        if member.fate.is_none() {
            self.begin_term(place);
        }
    }
}

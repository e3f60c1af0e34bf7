//! The monastery on one day, and what each entry does to it.

use std::cmp::Reverse;

use super::{Day, Deed, Entry, Fought, Recruit, Seat};
use crate::arena::{Corner, Monk, Pair, Recovery};
use crate::master::Style;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standings {
    pub day: Day,
    /// The lowest first, with no level missed out.
    pub seats: Vec<Seat>,
    /// All who ever joined, in that order.
    pub members: Vec<Member>,
    /// Every spell that anyone has spent at a level, in the order that they began.
    pub terms: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// At the level that he holds now, or held last.
    pub monk: Monk,
    pub style: Option<Style>,
    pub fate: Option<(Fate, Day)>,
    pub wins: u32,
    pub losses: u32,
    pub scrolls: Vec<String>,
    /// The DPT that he lacked on the day of his last bout or cure.
    wound: Option<(u32, Day)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Died,
    Retired,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Term {
    pub name: String,
    pub level: u8,
    pub from: Day,
    pub until: Option<Day>,
}

impl Member {
    pub fn is_called(&self, name: &str) -> bool {
        self.monk.name.to_lowercase() == name.to_lowercase()
    }

    /// He may fight again on this day. `None` if he has never fought.
    pub fn recovered_on(&self) -> Option<Day> {
        self.wound.map(|(dpt, day)| day.saturating_add(Recovery::of(dpt).days))
    }

    /// The DPT that he has yet to mend.
    pub fn wounds_on(&self, today: Day) -> u32 {
        let mended = |since| today.saturating_sub(since).saturating_mul(Recovery::DAY);
        self.wound.map_or(0, |(dpt, day)| dpt.saturating_sub(mended(day)))
    }
}

impl Standings {
    pub fn after<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Self {
        let mut standings = Self { day: 0, seats: Seat::stand_ins().to_vec(), members: Vec::new(), terms: Vec::new() };
        entries.into_iter().for_each(|entry| standings.apply(entry));
        standings
    }

    pub fn find(&self, name: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.is_called(name))
    }

    /// Those who have neither died nor left, the highest first.
    pub fn present(&self) -> Vec<&Member> {
        let mut present: Vec<_> = self.members.iter().filter(|member| member.fate.is_none()).collect();
        present.sort_by_key(|member| Reverse(member.monk.level));
        present
    }

    pub fn seat(&self, level: u8) -> Option<&Seat> {
        self.seats.iter().find(|seat| seat.level == level)
    }

    pub fn holders(&self, level: u8) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |member| member.fate.is_none() && member.monk.level == level)
    }

    pub fn vacancies(&self, seat: &Seat) -> usize {
        usize::from(seat.places).saturating_sub(self.holders(seat.level).count())
    }

    /// Carries an entry out. Whether it is allowed is for [`Standings::allows`] to say.
    pub fn apply(&mut self, entry: &Entry) {
        let day = entry.day;
        self.day = day;
        match &entry.deed {
            Deed::Seats { seats } => self.seats.clone_from(seats),
            Deed::Joined { monks } => monks.iter().for_each(|recruit| self.admit(recruit)),
            Deed::Bout(fought) => self.settle(fought),
            Deed::Cure { monk, cure, count } => self.amend(monk, |it| {
                it.wound = Some((it.wounds_on(day).saturating_sub(cure.heals().saturating_mul(*count)), day));
            }),
            Deed::Scroll { monk, note } => self.amend(monk, |it| it.scrolls.push(note.clone())),
            Deed::Promoted { monk } => self.amend(monk, |it| it.monk.level = it.monk.level.saturating_add(1)),
            Deed::Retired { monk } => self.amend(monk, |it| it.fate = Some((Fate::Retired, day))),
        }
    }

    pub(super) fn admit(&mut self, Recruit { monk, style }: &Recruit) {
        self.terms.push(Term { name: monk.name.clone(), level: monk.level, from: self.day, until: None });
        let (monk, style) = (monk.clone(), *style);
        self.members.push(Member { monk, style, fate: None, wins: 0, losses: 0, scrolls: Vec::new(), wound: None });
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

    /// Changes a member, and keeps his terms in step with his level and fate.
    fn amend(&mut self, name: &str, change: impl FnOnce(&mut Member)) {
        let Some(member) = self.members.iter_mut().find(|member| member.is_called(name)) else { return };
        let before = (member.monk.level, member.fate);
        change(member);
        let Member { monk: Monk { name, level, .. }, fate, .. } = &*member;
        if (*level, *fate) == before {
            return;
        }
        if let Some(term) = self.terms.iter_mut().rfind(|term| term.name == *name) {
            term.until = Some(self.day);
        }
        self.terms.extend(fate.is_none().then(|| Term {
            name: name.clone(),
            level: *level,
            from: self.day,
            until: None,
        }));
    }
}

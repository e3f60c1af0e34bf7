//! What may happen on a day, and why not.

use std::collections::HashMap;

use super::{Day, EntryKind, Fate, Member, Recruit, Refusal, Seat, Standings};
use crate::master::Style;
use crate::{Corner, Monk, Pair};

impl Standings {
    /// Whether an entry may follow these standings, on their day or a later one.
    pub(super) fn allows(&self, day: Day, kind: &EntryKind) -> Result<(), Refusal> {
        match kind {
            EntryKind::Seats { seats } => self.fits(seats),
            EntryKind::Joined { monks } => self.may_join(monks),
            EntryKind::Bout(fought) => self.may_fight(day, fought.monks.as_ref()),
            EntryKind::Cure { monk, .. } => match self.active(monk)? {
                member if member.wounds_on(day) == 0 => Err(Refusal::Unhurt(member.monk.name.clone(), day)),
                _ => Ok(()),
            },
            EntryKind::Promoted { monk } => self.may_rise_on(day, self.active(monk)?),
            EntryKind::Scroll { monk, .. } | EntryKind::Retired { monk } => self.active(monk).map(drop),
            EntryKind::Season { .. } | EntryKind::Damaged { .. } => Ok(()),
        }
    }

    /// Whether a bout between monks with just these figures would count.
    pub(super) fn may_fight(&self, day: Day, monks: Pair<&Monk>) -> Result<(), Refusal> {
        for corner in Corner::BOTH {
            agree(monks[corner], &self.active(&monks[corner].name)?.monk)?;
        }
        self.challenge_on(day, monks.map(|monk| monk.name.as_str())).map(drop)
    }

    /// Whoever has this name, even one who has died or left.
    pub fn member(&self, name: &str) -> Result<&Member, Refusal> {
        let known = || self.members().iter().map(|member| member.monk.name.clone()).collect();
        self.find(name).ok_or_else(|| Refusal::Unknown { name: name.to_owned(), known: known() })
    }

    /// The two monks, if the one may challenge the other today.
    ///
    /// Our rulings: a monk challenges only the level above his own, and not while he is himself recovering.
    pub fn challenge(&self, names: Pair<&str>) -> Result<Pair<&Member>, Refusal> {
        self.challenge_on(self.day, names)
    }

    fn challenge_on(&self, day: Day, names: Pair<&str>) -> Result<Pair<&Member>, Refusal> {
        let pair = Pair { challenger: self.active(names.challenger)?, incumbent: self.active(names.incumbent)? };
        let Pair { challenger, incumbent } = pair.map(|member| &member.monk);
        if self.seat(incumbent.level).is_none() {
            return Err(Refusal::Unseated(incumbent.name.clone()));
        }
        if challenger.level.checked_add(1) != Some(incumbent.level) {
            return Err(Refusal::NotNextAbove(Box::new(pair.map(|member| member.monk.clone()))));
        }
        // If both are mending, the wait is for the slower.
        is_fit(day, std::cmp::max_by_key(pair.challenger, pair.incumbent, |member| member.recovered_on()))?;
        Ok(pair)
    }

    /// Each monk with each master on the level above him, whether or not they are fit. The lowest come first.
    pub fn rivals(&self) -> impl Iterator<Item = Pair<&Member>> {
        self.seats.iter().flat_map(move |seat| {
            self.holders(seat.level.saturating_sub(1)).flat_map(move |challenger| {
                self.holders(seat.level).map(move |incumbent| Pair { challenger, incumbent })
            })
        })
    }

    /// The next highest master. Our rulings: that is the nearest above the seat at stake, recovering or not,
    /// and with nobody above, the highest who is not fighting. Among equals, the first to join presides.
    pub fn presiding(&self, monks: Pair<&Monk>) -> Option<&Member> {
        let at_stake = monks.incumbent.level;
        let is_free = |it: &&Member| Corner::BOTH.iter().all(|&corner| !it.monk.is_called(&monks[corner].name));
        let (rest, above) = self.seats.split_at(self.seats.partition_point(|seat| seat.level <= at_stake));
        above.iter().chain(rest.iter().rev()).flat_map(|seat| self.holders(seat.level)).find(is_free)
    }

    /// Our ruling: a fit monk may step into an empty place on the level above, and below the seats there is always room.
    pub fn may_rise(&self, member: &Member) -> Result<(), Refusal> {
        self.may_rise_on(self.day, member)
    }

    fn may_rise_on(&self, day: Day, member: &Member) -> Result<(), Refusal> {
        self.has_room(member.monk.level.saturating_add(1), &[])?;
        is_fit(day, member)
    }

    fn active(&self, name: &str) -> Result<&Member, Refusal> {
        let member = self.member(name)?;
        match member.fate {
            None => Ok(member),
            Some((Fate::Died, day)) => Err(Refusal::Dead(member.monk.name.clone(), day)),
            Some((Fate::Retired, day)) => Err(Refusal::Retired(member.monk.name.clone(), day)),
        }
    }

    fn may_join(&self, recruits: &[Recruit]) -> Result<(), Refusal> {
        let (mut names, mut arrivals) = (HashMap::new(), HashMap::<u8, Vec<&str>>::new());
        for Recruit { monk, .. } in recruits {
            let namesake = self.find(&monk.name).map(|member| &member.monk.name);
            if let Some(name) = namesake.or(names.insert(monk.name.to_lowercase(), &monk.name)) {
                return Err(Refusal::NameTaken(name.clone()));
            }
            let arrived = arrivals.entry(monk.level).or_default();
            self.has_room(monk.level, arrived)?;
            arrived.push(&monk.name);
        }
        Ok(())
    }

    /// `arrived` are those whom the same entry has already placed there.
    fn has_room(&self, level: u8, arrived: &[&str]) -> Result<(), Refusal> {
        match (self.seat(level), self.seats.last()) {
            (Some(seat), _) if self.vacancies(seat) <= arrived.len() => {
                let held = self.holders(level).map(|member| member.monk.name.as_str());
                let holders = held.chain(arrived.iter().copied()).map(str::to_owned).collect();
                Err(Refusal::Full { level, title: seat.title.clone(), holders })
            }
            (None, Some(top)) if level > top.level => Err(Refusal::AboveTheTop { level, top: top.level }),
            _ => Ok(()),
        }
    }

    /// New seats must have a place for everyone who is not below them all.
    fn fits(&self, seats: &[Seat]) -> Result<(), Refusal> {
        let lowest = seats.first().map_or(0, |seat| seat.level);
        for level in (lowest..=u8::MAX).rev().filter(|&level| self.count_at(level) > 0) {
            let places = seats.iter().find(|seat| seat.level == level).map_or(0, |seat| seat.places);
            let monks = self.count_at(level);
            if monks > places.into() {
                return Err(Refusal::TooFewPlaces { level, places, monks });
            }
        }
        Ok(())
    }
}

impl Pair<&Member> {
    /// A corner that the computer takes: the incumbent's, if it takes both.
    pub fn computer(self) -> Option<(Corner, Style)> {
        [Corner::Incumbent, Corner::Challenger].into_iter().find_map(|corner| Some((corner, self[corner].style?)))
    }

    pub fn are_computers(self) -> bool {
        self.challenger.style.is_some() && self.incumbent.style.is_some()
    }
}

fn is_fit(day: Day, member: &Member) -> Result<(), Refusal> {
    match member.recovered_on() {
        Some(until) if until > day => Err(Refusal::Recovering { name: member.monk.name.clone(), until }),
        _ => Ok(()),
    }
}

fn agree(written: &Monk, kept: &Monk) -> Result<(), Refusal> {
    let figures = |monk: &Monk| [monk.strength, monk.constitution, monk.dexterity, monk.intelligence, monk.level];
    let compared = ["str", "con", "dex", "int", "level"].into_iter().zip(figures(written)).zip(figures(kept));
    let figures: Vec<_> = compared.map(|((key, a), b)| (key, a, b)).filter(|(_, a, b)| a != b).collect();
    if figures.is_empty() { Ok(()) } else { Err(Refusal::Disagrees { name: kept.name.clone(), figures }) }
}

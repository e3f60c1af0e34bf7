//! What may happen on a day, and why not.

use super::{Deed, Fate, Member, Refusal, Seat, Standings};
use crate::arena::{Corner, Monk, Pair};
use crate::master::Style;

impl Standings {
    pub fn allows(&self, deed: &Deed) -> Result<(), Refusal> {
        match deed {
            Deed::Seats { seats } => self.fits(seats),
            Deed::Joined { monks } => {
                let mut growing = self.clone();
                monks.iter().try_for_each(|recruit| growing.may_join(&recruit.monk).map(|()| growing.admit(recruit)))
            }
            Deed::Bout(fought) => {
                for corner in Corner::BOTH {
                    agree(&fought.monks[corner], &self.active(&fought.monks[corner].name)?.monk)?;
                }
                self.challenge(fought.monks.as_ref().map(|monk| monk.name.as_str())).map(drop)
            }
            Deed::Cure { monk, .. } => match self.active(monk)? {
                member if member.wounds_on(self.day) == 0 => Err(Refusal::Unhurt(member.monk.name.clone(), self.day)),
                _ => Ok(()),
            },
            Deed::Promoted { monk } => self.may_rise(self.active(monk)?),
            Deed::Scroll { monk, .. } | Deed::Retired { monk } => self.active(monk).map(drop),
        }
    }

    /// Whoever has this name, even if he is gone.
    pub fn member(&self, name: &str) -> Result<&Member, Refusal> {
        let known = || self.members.iter().map(|member| member.monk.name.clone()).collect();
        self.find(name).ok_or_else(|| Refusal::Unknown { name: name.to_owned(), known: known() })
    }

    /// The two monks, if the one may challenge the other today.
    ///
    /// Our rulings: a monk challenges only the level above his own, and not while he is himself recovering.
    pub fn challenge(&self, names: Pair<&str>) -> Result<Pair<&Member>, Refusal> {
        let pair = Pair { challenger: self.active(names.challenger)?, incumbent: self.active(names.incumbent)? };
        let Pair { challenger, incumbent } = pair.map(|member| &member.monk);
        if self.seat(incumbent.level).is_none() {
            return Err(Refusal::Unseated(incumbent.name.clone()));
        }
        if challenger.level.checked_add(1) != Some(incumbent.level) {
            return Err(Refusal::NotNextAbove(Box::new(pair.map(|member| member.monk.clone()))));
        }
        // If both are mending, the wait is for the slower.
        self.is_fit(std::cmp::max_by_key(pair.challenger, pair.incumbent, |member| member.recovered_on()))?;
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

    /// The next highest master. Our rulings: he is the nearest above the seat at stake, recovering or not,
    /// and with nobody above, the highest who is not fighting. Among equals, he joined first.
    pub fn presiding(&self, monks: Pair<&Monk>) -> Option<&Member> {
        let at_stake = monks.incumbent.level;
        let is_fighting = |it: &Member| Corner::BOTH.iter().any(|&corner| it.is_called(&monks[corner].name));
        let masters = self.present().into_iter().filter(|it| self.seat(it.monk.level).is_some() && !is_fighting(it));
        masters.min_by_key(|it| (it.monk.level <= at_stake, it.monk.level.abs_diff(at_stake)))
    }

    /// Our ruling: a fit monk may step into an empty place on the level above, and below the seats there is always room.
    pub fn may_rise(&self, member: &Member) -> Result<(), Refusal> {
        self.has_room(member.monk.level.saturating_add(1))?;
        self.is_fit(member)
    }

    fn active(&self, name: &str) -> Result<&Member, Refusal> {
        let member = self.member(name)?;
        match member.fate {
            None => Ok(member),
            Some((Fate::Died, day)) => Err(Refusal::Dead(member.monk.name.clone(), day)),
            Some((Fate::Retired, day)) => Err(Refusal::Retired(member.monk.name.clone(), day)),
        }
    }

    fn is_fit(&self, member: &Member) -> Result<(), Refusal> {
        match member.recovered_on() {
            Some(until) if until > self.day => Err(Refusal::Recovering { name: member.monk.name.clone(), until }),
            _ => Ok(()),
        }
    }

    fn may_join(&self, monk: &Monk) -> Result<(), Refusal> {
        match self.find(&monk.name) {
            Some(member) => Err(Refusal::NameTaken(member.monk.name.clone())),
            None => self.has_room(monk.level),
        }
    }

    fn has_room(&self, level: u8) -> Result<(), Refusal> {
        match (self.seat(level), self.seats.last()) {
            (Some(seat), _) if self.vacancies(seat) == 0 => {
                let holders = self.holders(level).map(|member| member.monk.name.clone()).collect();
                Err(Refusal::Full { level, title: seat.title.clone(), holders })
            }
            (None, Some(top)) if level > top.level => Err(Refusal::AboveTheTop { level, top: top.level }),
            _ => Ok(()),
        }
    }

    /// New seats must have a place for everyone who is not below them all.
    fn fits(&self, seats: &[Seat]) -> Result<(), Refusal> {
        let lowest = seats.first().map_or(0, |seat| seat.level);
        for level in self.present().iter().map(|member| member.monk.level).filter(|&level| level >= lowest) {
            let places = seats.iter().find(|seat| seat.level == level).map_or(0, |seat| seat.places);
            let monks = self.holders(level).count();
            if monks > places.into() {
                return Err(Refusal::TooFewPlaces { level, places, monks });
            }
        }
        Ok(())
    }
}

impl Pair<&Member> {
    /// The corner that the computer takes in a live bout. It takes only one, so that somebody is playing.
    pub fn computer(self) -> Option<(Corner, Style)> {
        [Corner::Incumbent, Corner::Challenger].into_iter().find_map(|corner| Some((corner, self[corner].style?)))
    }
}

fn agree(written: &Monk, kept: &Monk) -> Result<(), Refusal> {
    let figures = |monk: &Monk| [monk.strength, monk.constitution, monk.dexterity, monk.intelligence, monk.level];
    let compared = ["str", "con", "dex", "int", "level"].into_iter().zip(figures(written)).zip(figures(kept));
    let figures: Vec<_> = compared.map(|((key, a), b)| (key, a, b)).filter(|(_, a, b)| a != b).collect();
    if figures.is_empty() { Ok(()) } else { Err(Refusal::Disagrees { name: kept.name.clone(), figures }) }
}

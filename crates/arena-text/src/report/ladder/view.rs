//! The ladder on one day, for scripts and pages.

use affray_arena::ladder::{Day, Fate, Member, Refusal, Seat, Standings, Term};
use affray_arena::master::Style;
use affray_arena::{Monk, Pair, Recovery};
use serde::Serialize;

use super::{presiding, recovery, refusal, terms, title};
use crate::report::bout;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct StandingsView {
    pub day: Day,
    /// Those present, from the top down.
    pub monks: Vec<MemberView>,
    pub departed: Vec<MemberView>,
    /// From the top down.
    pub seats: Vec<SeatView>,
    pub challenges: Vec<Rivalry>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct MemberView {
    #[serde(flatten)]
    pub monk: Monk,
    pub title: Option<String>,
    pub recovered_on: Option<Day>,
    pub dpt: i32,
    pub dpg: i32,
    pub style: Option<Style>,
    pub wins: u32,
    pub losses: u32,
    pub scrolls: Vec<String>,
    pub recovery: Option<Recovery>,
    pub bill: Option<String>,
    pub may_rise: bool,
    pub fate: Option<Departure>,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Departure {
    #[serde(rename = "type")]
    pub fate: Fate,
    pub day: Day,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct SeatView {
    pub level: u8,
    pub title: String,
    pub places: u8,
    pub vacant: usize,
    pub holders: Vec<Term>,
}

/// A monk and a master on the level above, and whether they may fight today.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Rivalry {
    pub challenger: String,
    pub incumbent: String,
    pub title: Option<String>,
    pub presiding: Option<String>,
    pub allowed: bool,
    pub reason: Option<String>,
    pub until: Option<Day>,
}

impl StandingsView {
    pub fn new(today: &Standings) -> Self {
        let gone = today.members().iter().filter(|member| member.fate.is_some());
        Self {
            day: today.day,
            monks: today.present().into_iter().map(|it| MemberView::new(today, it)).collect(),
            departed: gone.map(|it| MemberView::new(today, it)).collect(),
            seats: today.seats.iter().rev().map(|it| SeatView::new(today, it)).collect(),
            challenges: today.rivals().map(|it| Rivalry::new(today, it)).collect(),
        }
    }
}

impl MemberView {
    pub fn new(today: &Standings, member: &Member) -> Self {
        let recovery = recovery(today, member);
        Self {
            monk: member.monk.clone(),
            title: title(today, member).map(str::to_owned),
            recovered_on: member.recovered_on(),
            dpt: member.monk.dpt(),
            dpg: member.monk.dpg(),
            style: member.style,
            wins: member.wins,
            losses: member.losses,
            scrolls: member.scrolls.clone(),
            recovery,
            bill: recovery.map(bout::bill),
            may_rise: member.fate.is_none() && today.may_rise(member).is_ok(),
            fate: member.fate.map(|(fate, day)| Departure { fate, day }),
        }
    }
}

impl SeatView {
    fn new(today: &Standings, seat: &Seat) -> Self {
        let (vacant, holders) = (today.vacancies(seat), terms(today, seat).cloned().collect());
        Self { level: seat.level, title: seat.title.clone(), places: seat.places, vacant, holders }
    }
}

impl Rivalry {
    fn new(today: &Standings, rivals: Pair<&Member>) -> Self {
        let refusal = refusal(today, rivals);
        Self {
            challenger: rivals.challenger.monk.name.clone(),
            incumbent: rivals.incumbent.monk.name.clone(),
            title: title(today, rivals.incumbent).map(str::to_owned),
            presiding: presiding(today, rivals).map(str::to_owned),
            allowed: refusal.is_none(),
            reason: refusal.as_ref().map(Refusal::to_string),
            until: refusal.as_ref().and_then(Refusal::until),
        }
    }
}

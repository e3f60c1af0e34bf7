//! The ladder on one day, as JSON, lines and a spreadsheet.

pub mod file;
mod history;
mod view;

pub use history::{HistoryEntry, history};
pub use view::{MemberView, SeatView, StandingsView};

use affray_arena::ladder::{Member, Refusal, Seat, Standings, Term};
use affray_arena::{Monk, Pair, Recovery};
use affray_gate::output::{Line, Table, sheet};

fn title<'a>(today: &'a Standings, member: &Member) -> Option<&'a str> {
    today.seat(member.monk.level).filter(|_| member.fate.is_none()).map(|seat| seat.title.as_str())
}

/// What is left of a member's bill.
fn recovery(today: &Standings, member: &Member) -> Option<Recovery> {
    Some(Recovery::of(member.wounds_on(today.day))).filter(|recovery| recovery.days > 0)
}

fn terms<'a>(today: &'a Standings, seat: &'a Seat) -> impl Iterator<Item = &'a Term> {
    today.terms.iter().filter(|term| term.level == seat.level)
}

fn refusal(today: &Standings, rivals: Pair<&Member>) -> Option<Refusal> {
    today.challenge(rivals.map(|it| it.monk.name.as_str())).err()
}

pub fn presiding<'a>(today: &'a Standings, rivals: Pair<&Member>) -> Option<&'a str> {
    today.presiding(rivals.map(|it| &it.monk)).map(|master| master.monk.name.as_str())
}

/// Every place from the top down, and then the monks who have none.
pub fn standings(today: &Standings) -> Vec<Line> {
    let mut table = Table::new(["Level", "Title", "Monk", "DPT", "DPG", "Won", "Lost", "Computer", "Recovering"]);
    let row = |member: &Member| {
        let Member { monk, style, wins, losses, .. } = member;
        let until = recovery(today, member).and(member.recovered_on()).map(|day| format!("until day {day}"));
        [
            monk.level.to_string(),
            title(today, member).unwrap_or("(no seat)").to_owned(),
            monk.name.clone(),
            monk.dpt().to_string(),
            monk.dpg().to_string(),
            wins.to_string(),
            losses.to_string(),
            style.map_or("", |style| style.name()).to_owned(),
            until.unwrap_or_default(),
        ]
    };
    for seat in today.seats.iter().rev() {
        today.holders(seat.level).for_each(|member| table.row(row(member)));
        (0..today.vacancies(seat)).for_each(|_| table.row([&seat.level.to_string(), &seat.title, "(vacant)"]));
    }
    today.present().into_iter().filter(|it| title(today, it).is_none()).for_each(|member| table.row(row(member)));
    [vec![Line::heading(format!("The ladder on day {}", today.day))], table.lines(1)].concat()
}

/// Who may challenge whom, and who may step into an empty place.
pub fn challenges(today: &Standings) -> Vec<Line> {
    let bouts = today.rivals().map(|rivals| {
        let (line, incumbent) = (Line::at(1).name(&rivals.challenger.monk.name), &rivals.incumbent.monk.name);
        match refusal(today, rivals) {
            Some(why) => line.plain(" may not challenge ").name(incumbent).plain(": ").notice(why.to_string()),
            None => {
                let presiding = presiding(today, rivals).map(|master| format!(", with {master} presiding"));
                line.plain(" may challenge ").name(incumbent).faint(presiding.unwrap_or_default())
            }
        }
    });
    let steps = today.present().into_iter().rev().filter(|it| today.may_rise(it).is_ok()).filter_map(|member| {
        let seat = today.seat(member.monk.level + 1)?;
        Some(
            Line::at(1).name(&member.monk.name).plain(format!(" may be promoted to the vacant seat of {}", seat.title)),
        )
    });
    let lines: Vec<_> = bouts.chain(steps).collect();
    if lines.is_empty() { lines } else { [vec![Line::blank(), Line::heading("Challenges")], lines].concat() }
}

/// Each seat's line of holders.
pub fn holders(today: &Standings) -> Vec<Line> {
    let seats = today.seats.iter().rev().flat_map(|seat| {
        let terms = terms(today, seat).map(|Term { name, from, until, .. }| {
            let span = until.map_or(format!(", since day {from}"), |until| format!(", days {from} to {until}"));
            Line::at(1).name(name).plain(span)
        });
        [Line::heading(&seat.title).faint(format!(", level {}", seat.level))].into_iter().chain(terms)
    });
    seats.collect()
}

pub fn csv(today: &Standings) -> String {
    let keys = ["level", "title", "name", "str", "con", "dex", "int", "dpt", "dpg", "wins", "losses", "recovered_on"];
    let mut table = Table::new(keys);
    // A spreadsheet would turn `007` or `-1` into a number.
    let text = |it: &str| if it.parse::<f64>().is_ok_and(f64::is_finite) { format!("'{it}") } else { it.to_owned() };
    for member in today.present() {
        let Monk { name, strength, constitution, dexterity, intelligence, level } = &member.monk;
        table.row([
            level.to_string(),
            text(title(today, member).unwrap_or_default()),
            text(name),
            strength.to_string(),
            constitution.to_string(),
            dexterity.to_string(),
            intelligence.to_string(),
            member.monk.dpt().to_string(),
            member.monk.dpg().to_string(),
            member.wins.to_string(),
            member.losses.to_string(),
            member.recovered_on().map(|day| day.to_string()).unwrap_or_default(),
        ]);
    }
    sheet::csv(&table)
}

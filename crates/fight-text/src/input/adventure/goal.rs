//! A day's goals in words: a fight's, and `completed`, `reaches The crypt` and `ends at The gate`.

use affray_fight::odds::day::{Day, DayGoal, PARTY};
use affray_fight::odds::goal::Way;
use affray_fight::{Encounter, Ending};
use affray_gate::words::{fold_name, quote};
use affray_gate::{Problem, value};

use crate::input::goal::{self, after};

const WON: Way = Way::Ends(Ending::Won(PARTY));

pub(super) fn read(text: &str, day: &Day) -> Result<DayGoal, Problem> {
    Ok(DayGoal { text: text.trim().to_owned(), ways: goal::clauses(text, |clause| ways(clause, day))? })
}

fn ways(text: &str, day: &Day) -> Result<Vec<(Option<usize>, Way)>, Problem> {
    let text = &fold_name(text);
    let of_stage = |place: usize, text: &str| {
        let ways = goal::ways(text, &day.stages[place].encounter)?;
        Ok(Vec::from_iter(ways.into_iter().map(|way| (Some(place), way))))
    };
    if ["completed", "complete"].contains(&text.as_str()) {
        return Ok(vec![(None, WON)]);
    } else if let Some(name) = after(text, "ends at|lost at") {
        return Ok(vec![(Some(stage(name, day)?), Way::Loses(PARTY))]);
    } else if let Some(name) = after(text, "reaches") {
        return Ok(vec![(Some(stage(name, day)?), Way::Reached)]);
    }
    let mut splits = text.match_indices(':').map(|(at, _)| (&text[..at], &text[at + 1..]));
    if let Some((place, rest)) = splits.find_map(|(name, rest)| Some((stage(name, day).ok()?, rest))) {
        return of_stage(place, rest);
    }
    let sides = day.stages.iter().take(1).map(|stage| stage.encounter.side_name(PARTY).to_owned());
    match goal::ways(text, &Encounter::plain(sides.collect(), day.members().to_vec())) {
        Ok(ways) => Ok(ways.into_iter().map(|way| (None, way)).collect()),
        Err(_) => in_one_stage(day, text, |place| of_stage(place, text)).map(|found| found.1),
    }
}

/// By its name, or its number from 1.
pub(super) fn stage(text: &str, day: &Day) -> Result<usize, Problem> {
    let names = day.stages.iter().map(|stage| stage.name.as_str()).zip(0..);
    let numbered = || value::parse_whole(text, &(1..=day.stages.len())).map(|number| number - 1);
    value::choice(text, "a stage of this day", names).or_else(|problem| numbered().map_err(|_| problem))
}

/// The one stage in which some words can be read, and what they mean there.
pub(super) fn in_one_stage<T>(
    day: &Day,
    text: &str,
    read: impl Fn(usize) -> Result<T, Problem>,
) -> Result<(usize, T), Problem> {
    let (mut found, mut problems) = (Vec::new(), Vec::new());
    for place in 0..day.stages.len() {
        match read(place) {
            Ok(it) => found.push((place, it)),
            Err(problem) => problems.push(problem),
        }
    }
    if let [(first, _), (second, _), ..] = found[..] {
        let [first, second] = [first, second].map(|place| &day.stages[place].name);
        let problem = Problem::new(format!("{} could be of {} or of {}", quote(text), quote(first), quote(second)));
        return Err(problem.help(format!("name the stage first, as in \"{first}: {text}\"")));
    }
    // The stage that can suggest what was meant has the most useful complaint.
    let likeliest = problems.into_iter().min_by_key(|it| !it.help.as_ref().is_some_and(|help| help.ends_with('?')));
    found.pop().ok_or_else(|| likeliest.unwrap_or_else(super::no_such_stage))
}

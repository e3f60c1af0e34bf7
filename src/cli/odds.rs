//! `affray odds`

use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::Done;
use super::console::Console;
use super::encounter::{EncounterArgs, Opened};
use super::method::{self, Bar, MethodFlags};
use super::with_powers::{Answer, WithPowers};
use crate::input::fight::goal;
use crate::odds::goal::Goal;
use crate::odds::{self, Size};
use crate::percentile::Fight;
use crate::report::fight::odds as report;
use crate::report::{Line, chance, plot};

/// Tell the odds of an encounter file: exactly if it can, and otherwise by simulation
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  affray odds bridge.toml --find \"Brand falls\" --plot bridge.svg\n  affray odds party.toml --against \"8 orcs\""
)]
pub struct Odds {
    #[command(flatten)]
    encounter: EncounterArgs,
    #[command(flatten)]
    method: MethodFlags,
    /// Give the seed of a fight that went this way: a winning side, all-fell, stopped, or a name
    /// and then falls, captured, stands or flees. Repeat it to ask for several at once
    #[arg(long, value_name = "WAY")]
    find: Vec<String>,
    /// Also draw the outcomes and rounds
    #[arg(long, value_name = "FILE.svg", value_parser = method::svg_path)]
    plot: Option<PathBuf>,
}

#[derive(Serialize)]
struct WithSearch<T> {
    #[serde(flatten)]
    odds: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    found: Option<Found>,
}

/// The seed of a fight that went these ways, if any did.
#[derive(Serialize)]
struct Found {
    ways: Vec<String>,
    seed: Option<u64>,
}

impl Odds {
    pub fn run(self, console: &mut Console) -> Done {
        let Opened { mut file, with_powers, .. } = self.encounter.open(console)?;
        let method = self.method.settle(file.luck.seed)?;
        method.limit_rounds(&mut file.encounter);
        let encounter = &file.encounter;
        let sought = self.find.iter().map(|text| goal::read(text, encounter)).collect::<Result<Vec<_>, _>>()?;
        let ways: Vec<_> = sought.into_iter().flat_map(|goal| goal.ways).collect();
        let odds = method.odds(encounter, Size::Trials(odds::usual_trials(encounter)), &Bar::of("fights"))?;
        method::save_plot(self.plot.as_deref(), || plot::odds(encounter, &odds))?;

        let with_powers = with_powers.and_then(|scenario| scenario.read().ok());
        let with_powers = with_powers.map(|file| WithPowers::of(file.value.encounter, &method, ""));
        with_powers.iter().try_for_each(|chance| chance.lead(console, false))?;
        let (mut search, mut lines) = (None, report::lines(encounter, &odds));
        if method.is_chosen_for_the_user() && odds.trials().is_some() {
            lines.insert(1, Line::at(1).faint("This fight is too large for a quick exact answer."));
        }
        if !ways.is_empty() {
            let trials = odds.trials().unwrap_or_else(|| odds::usual_trials(encounter));
            let found = Goal { text: String::new(), ways }.find(&Fight::new(encounter), method.seed, trials);
            let way = self.find.join(", and ");
            // The replay knows nothing of `--rounds`, and may fight on.
            let when = method.round_limit().map_or(String::new(), |limit| format!(" by round {limit}"));
            lines.push(Line::blank());
            lines.push(match found {
                Some(seed) => Line::of(format!(
                    "To see \"{way}\"{when}: affray fight {} --seed {seed}",
                    self.encounter.for_shell()
                )),
                None => Line::blank().notice(format!("None of {} fights went \"{way}\".", chance::count(trials))),
            });
            search = Some(Found { ways: self.find, seed: found });
        }
        // Simulated odds give their seed themselves.
        let seed = (search.is_some() && odds.trials().is_none()).then_some(method.seed);
        let answer = WithSearch { odds: report::json(encounter, &odds), seed, found: search };
        console.answer(&Answer { answer, with_powers }, lines)
    }
}

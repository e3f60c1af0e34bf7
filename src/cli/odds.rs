//! `affray odds`

use std::path::PathBuf;

use affray_dice::Chance;
use affray_fight::Fight;
use affray_fight::odds::goal::Goal;
use affray_fight::odds::{self, Size};
use affray_fight_text::input::goal;
use affray_fight_text::limits;
use affray_fight_text::report::day::GoalJson;
use affray_fight_text::report::{odds as report, plot};
use affray_gate::Problem;
use affray_gate::output::{Line, chance};
use clap::Args;
use serde::Serialize;

use super::Done;
use super::console::Console;
use super::encounter::EncounterArgs;
use super::method::{self, Bar, MethodFlags};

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
    /// Also tell the chance of this: a winning side, all-fell, stopped, a name and then falls, dies,
    /// captured, taken alive, stands, survives or flees, or "nobody in the party falls". Join
    /// several with "and", or repeat the flag for a chance of each
    #[arg(long)]
    goal: Vec<String>,
    /// The same, and give the seed of a fight that went this way. Repeat it to ask for several at once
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
    goals: Vec<GoalJson>,
}

/// The seed of a fight that went these ways, if any did.
#[derive(Serialize)]
struct Found {
    ways: Vec<String>,
    seed: Option<u64>,
}

impl Odds {
    pub fn run(self, console: &mut Console) -> Done {
        let mut file = self.encounter.open(console)?.described;
        let method = self.method.settle(file.roll_source().seed)?;
        method.limit_rounds(&mut file.encounter);
        let encounter = &file.encounter;
        let sought = self.find.iter().map(|text| goal::read(text, encounter)).collect::<Result<Vec<_>, _>>()?;
        let ways = sought.into_iter().flat_map(|goal| goal.ways).collect();
        let sought = Some(Goal { text: self.find.join(", and "), ways }).filter(|_| !self.find.is_empty());
        if self.goal.len() > limits::GOALS {
            return Err(Problem::new(format!("give at most {} goals", limits::GOALS)).into());
        }
        let asked = self.goal.iter().map(|text| goal::read(text, encounter)).collect::<Result<Vec<_>, _>>()?;
        let usual = odds::usual_trials(encounter);
        let odds = method.odds(encounter, Size::Trials(usual), &Bar::of("fights"))?;
        let chance = |goal: &Goal| {
            method.chance(goal, encounter, &odds, usual, &Bar::of("fights")).map(|it| (goal.text.clone(), it))
        };
        let mut goals = asked.iter().map(chance).collect::<Result<Vec<_>, _>>()?;
        // Nobody asked for these chances, so under --exact any that would need simulating is passed over.
        let captures = goal::wanted(encounter).take(limits::GOALS).filter_map(|text| goal::read(&text, encounter).ok());
        let unasked =
            sought.clone().into_iter().chain(captures).filter(|goal| asked.iter().all(|it| it.ways != goal.ways));
        goals.extend(unasked.filter_map(|goal| chance(&goal).ok()));
        method::save_plot(self.plot.as_deref(), || plot::odds(encounter, &odds))?;

        let (mut search, mut lines) = (None, report::lines(encounter, &odds, &goals));
        if method.is_chosen_for_the_user() && odds.trials().is_some() {
            lines.insert(1, Line::at(1).faint("This fight is too large for a quick exact answer."));
        }
        let is_sampled = |(_, chance): &(String, Chance)| chance.trials.is_some();
        if odds.trials().is_none() && goals.iter().any(is_sampled) {
            let text =
                format!("A chance with a ± is simulated: {} fights from seed {}.", chance::count(usual), method.seed);
            lines.insert(2, Line::at(1).faint(text));
        }
        if let Some(sought) = &sought {
            let trials = odds.trials().unwrap_or(usual);
            let (found, way) = (sought.find(&Fight::new(encounter), method.seed, trials), &sought.text);
            // The replay knows nothing of `--rounds`, and may fight on.
            let when = method.flags.rounds.map_or(String::new(), |limit| format!(" by round {limit}"));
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
        let seed =
            ((search.is_some() || goals.iter().any(is_sampled)) && odds.trials().is_none()).then_some(method.seed);
        let goals = goals.iter().map(|(text, chance)| GoalJson::new(text, *chance, None)).collect();
        let answer = WithSearch { odds: report::OddsJson::of(encounter, &odds), seed, found: search, goals };
        console.answer(&answer, lines)
    }
}

//! `affray day`

use std::path::PathBuf;

use affray_fight::odds::day::{self, Forecast};
use affray_fight_text::input::adventure::Adventure;
use affray_fight_text::report::day as report;
use affray_fight_text::{doubts, limits};
use affray_gate::Problem;
use affray_gate::output::Line;
use clap::Args;

use super::console::{self, Console};
use super::encounter::quoted;
use super::ground::GroundFlags;
use super::method::{self, Bar, Threads};
use super::{Done, roll_flags};

/// Run a party through a day's stages, and tell where it goes wrong and who dies
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  affray new day > barrow.toml\n  affray day barrow.toml --goal \"nobody in the party falls\""
)]
pub struct Day {
    /// The adventure, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    ground: GroundFlags,
    /// Also tell the chance of this, and give the seed of such a day: "nobody in the party falls",
    /// "Priest taken alive", "ends at The gate", or several joined by "and". May be repeated
    #[arg(long, visible_alias = "find", value_name = "GOAL")]
    goal: Vec<String>,
    /// Simulate this many days
    #[arg(long, value_name = "N", value_parser = method::trials)]
    trials: Option<u64>,
    /// Simulate from this seed, to get the same figures again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Also draw it
    #[arg(long, value_name = "FILE.svg", value_parser = method::svg_path)]
    plot: Option<PathBuf>,
    /// Tell the one day of this seed, blow by blow
    #[arg(long, value_name = "SEED", conflicts_with_all = ["goal", "trials", "seed", "plot"])]
    replay: Option<u64>,
    /// Leave the sums behind each chance out of a replay
    #[arg(long, requires = "replay")]
    brief: bool,
    /// Print a sheet that runs the day with no device: chances, saves, powers and hit points
    #[arg(long, conflicts_with_all = ["goal", "trials", "plot", "replay"])]
    sheet: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Day {
    pub fn run(self, console: &mut Console) -> Done {
        let asked = self.ground.asked(console)?;
        let adventure = console.accept(Adventure::of_file_on(&console::source(&self.file)?, &asked))?;
        console.warn_of(doubts::of_day(adventure.day()));
        let day = adventure.day();
        if self.sheet {
            let paper = report::sheet(day, self.seed.or(adventure.seed));
            return console.answer(&serde_json::json!({ "text": paper.text(), "paper": paper }), paper.lines());
        } else if let Some(seed) = self.replay {
            let legs = day.replay(seed, limits::EVENTS as u64);
            let legs = legs.map_err(|error| Problem::new(error.to_string()).help("lower `max_rounds`"))?;
            console.brief = self.brief;
            return console.answer(&report::replay_json(day, &legs, seed), report::replay(day, &legs));
        }

        if self.goal.len() > limits::GOALS {
            return Err(Problem::new(format!("give at most {} goals", limits::GOALS)).into());
        }
        let asked = self.goal.iter().map(|text| adventure.goal(text)).collect::<Result<Vec<_>, _>>()?;
        let mut goals = Vec::<day::DayGoal>::new();
        for goal in asked.iter().chain(adventure.goals()).cloned().chain(adventure.captures()) {
            goals.extend(Some(goal).filter(|goal| goals.iter().all(|known| known.ways != goal.ways)));
        }
        self.threads.start()?;
        let mut forecast = Forecast::new(day, &goals, roll_flags::seed_or_new(self.seed.or(adventure.seed))?);
        forecast.play(self.trials.unwrap_or_else(|| day.usual_trials()), &Bar::of("days"));
        method::save_plot(self.plot.as_deref(), || affray_fight_text::report::plot::day(&forecast))?;
        console.answer(&report::json(&forecast), report::lines(&forecast).into_iter().chain(self.replays(&forecast)))
    }

    /// How to see a day that went wrong, and one that met each goal.
    fn replays(&self, forecast: &Forecast) -> Vec<Line> {
        let lost = report::worst(forecast).map(|(stage, _, seed)| (format!("ends at {}", stage.name), Some(seed)));
        let met = report::headlines(forecast).into_iter().map(|(text, _, seed)| (text.to_owned(), seed));
        let file = quoted(&self.file.display().to_string()) + &self.ground.for_shell();
        let lines = lost.into_iter().chain(met).filter_map(|(text, seed)| {
            Some(Line::of(format!("To see \"{text}\": affray day {file} --replay {}", seed?)))
        });
        std::iter::once(Line::blank()).chain(lines).collect()
    }
}

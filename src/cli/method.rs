//! The flags that say how odds are worked out.

use std::io;
use std::path::Path;
use std::time::Duration;

use affray_dice::Chance;
use affray_fight::odds::exact::{self, Budget};
use affray_fight::odds::goal::Goal;
use affray_fight::odds::{self, Odds, Progress, Sampling, Size};
use affray_fight::{Encounter, Fight};
use affray_fight_text::input::vary;
use affray_fight_text::limits;
use affray_gate::Problem;
use affray_gate::output::chance::count;
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::console::for_flag;
use super::{disk, roll_flags};

#[derive(Debug, Args)]
pub struct MethodFlags {
    /// Work it out exactly, or refuse if the fight is too large
    #[arg(long, conflicts_with_all = ["trials", "precision"])]
    exact: bool,
    /// Simulate this many fights
    #[arg(long, value_name = "N", value_parser = trials, conflicts_with = "precision")]
    pub trials: Option<u64>,
    /// Simulate until each side's chance is known to within this, as in 0.1% or 0.001
    #[arg(long, value_name = "CHANCE", value_parser = precision)]
    precision: Option<f64>,
    /// Simulate from this seed, to get the same figures again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop each fight after this many rounds, in place of the file's limit
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::ROUNDS)))]
    pub rounds: Option<u32>,
    #[command(flatten)]
    threads: Threads,
}

pub fn trials(text: &str) -> Result<u64, String> {
    let number = text.replace([',', '_'], "").parse::<f64>().ok();
    let whole = number.filter(|it| it.fract() == 0.0 && (1.0..=limits::TRIALS as f64).contains(it));
    whole.map(|it| it as u64).ok_or_else(|| format!("give a whole number from 1 to {}", count(limits::TRIALS)))
}

fn precision(text: &str) -> Result<f64, String> {
    let precision = vary::chance(text).map_err(for_flag)?;
    let within = (limits::PRECISION..=0.2).contains(&precision);
    within.then_some(precision).ok_or_else(|| format!("give from {}% to 20%", 100.0 * limits::PRECISION))
}

#[derive(Debug, Args)]
pub struct Threads {
    /// Use this many threads, not one for each core. The figures stay the same
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Threads {
    /// Call this once, before any work.
    pub fn start(&self) -> io::Result<()> {
        let pool = |threads: u16| rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        self.threads.map_or(Ok(()), pool).map_err(io::Error::other)
    }
}

/// The flags, with the seed settled.
#[derive(Debug)]
pub struct Method {
    pub flags: MethodFlags,
    pub seed: u64,
}

impl MethodFlags {
    /// Whether any is given that a day cannot take.
    pub fn is_for_one_fight(&self) -> bool {
        self.exact || self.precision.is_some() || self.rounds.is_some()
    }

    pub fn settle(self, file_seed: Option<u64>) -> io::Result<Method> {
        self.threads.start()?;
        Ok(Method { seed: roll_flags::seed_or_new(self.seed.or(file_seed))?, flags: self })
    }
}

impl Method {
    pub fn limit_rounds(&self, encounter: &mut Encounter) {
        encounter.max_rounds = self.flags.rounds.unwrap_or(encounter.max_rounds);
    }

    pub fn is_chosen_for_the_user(&self) -> bool {
        !self.flags.exact && self.size().is_none()
    }

    fn size(&self) -> Option<Size> {
        self.flags.trials.map(Size::Trials).or(self.flags.precision.map(Size::Precision))
    }

    /// A goal's chance: from the odds if they hold it, and otherwise from their fights, or from `usual` new ones.
    pub fn chance(
        &self,
        goal: &Goal,
        encounter: &Encounter,
        odds: &Odds,
        usual: u64,
        progress: &dyn Progress,
    ) -> Result<Chance, Problem> {
        match goal.chance_in(encounter, odds) {
            Some(chance) => Ok(chance),
            None if self.flags.exact => {
                Err(Problem::new(format!("the chance of \"{}\" cannot be worked out exactly", goal.text))
                    .help("drop --exact, and it is simulated"))
            }
            None => Ok(goal.simulate(&Fight::new(encounter), self.seed, odds.trials().unwrap_or(usual), progress)),
        }
    }

    /// `usual` is how much to simulate if the flags leave that open and it comes to that.
    pub fn odds(&self, encounter: &Encounter, usual: Size, progress: &dyn Progress) -> Result<Odds, Problem> {
        let (fight, seed) = (Fight::new(encounter), self.seed);
        match self.size() {
            Some(size) => Ok(odds::simulate(&fight, Sampling { size, seed }, progress)),
            None if !self.flags.exact => Ok(odds::estimate(&fight, Sampling { size: usual, seed }, progress)),
            None => exact::odds(&fight, Budget::FULL).map_err(|error| {
                let states = count(Budget::FULL.states as u64);
                Problem::new(format!("{error}: the limit is {states} states, or fewer in a long or crowded fight"))
                    .help("simulate it: drop --exact, or give --trials or --precision")
            }),
        }
    }
}

/// A progress bar on standard error, if that is a terminal. It clears itself.
#[derive(Debug)]
pub struct Bar(ProgressBar);

impl Bar {
    pub fn counting(total: u64, things: &'static str) -> Self {
        let bar = Self::of(things);
        bar.expect(total);
        bar
    }

    pub fn of(things: &'static str) -> Self {
        let template = "{wide_bar} {human_pos}/{human_len} {msg}, {eta} left";
        let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(ProgressBar::no_length().with_style(style).with_message(things).with_finish(ProgressFinish::AndClear))
    }
}

impl Progress for Bar {
    fn expect(&self, total: u64) {
        self.0.set_length(total);
        self.0.enable_steady_tick(Duration::from_millis(200));
    }

    fn advance(&self, done: u64) {
        self.0.inc(done);
    }
}

/// For a `--plot` flag. Insisting on the ending keeps a slip from overwriting the encounter.
pub fn svg_path(text: &str) -> Result<std::path::PathBuf, &'static str> {
    text.to_lowercase().ends_with(".svg").then(|| text.into()).ok_or("a plot is SVG, so its name must end in .svg")
}

pub fn save_plot(path: Option<&Path>, draw: impl FnOnce() -> String) -> Result<(), Problem> {
    path.map_or(Ok(()), |path| std::fs::write(path, draw()).map_err(disk::cannot_write(path)))
}

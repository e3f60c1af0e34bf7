//! `affray matters`

use affray_fight::odds::goal::{Goal, party};
use affray_fight_text::input::{goal, value};
use affray_fight_text::report::matters as report;
use affray_gate::Problem;
use clap::Args;

use super::console::Console;
use super::encounter::EncounterArgs;
use super::method::{self, Bar, Threads};
use super::{Done, roll_flags};

/// Rank what swings a fight: each power, each combatant, each side's tactics and the other rule book
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  affray matters crypt.toml\n  affray matters party.toml --against \"6 ghouls\" --goal \"nobody falls\""
)]
pub struct Matters {
    #[command(flatten)]
    encounter: EncounterArgs,
    /// Whose winning matters; without it, the party's
    #[arg(long, conflicts_with = "goal")]
    side: Option<String>,
    /// What matters in place of winning, as in "nobody in the party falls"
    #[arg(long)]
    goal: Option<String>,
    /// Simulate this many fights for each change
    #[arg(long, value_name = "N", value_parser = method::trials)]
    trials: Option<u64>,
    /// Simulate from this seed, to get the same figures again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    threads: Threads,
}

impl Matters {
    pub fn run(self, console: &mut Console) -> Done {
        let file = self.encounter.open(console)?.described;
        let encounter = &file.encounter;
        let side = self.side.map_or(Ok(party(encounter)), |side| value::side(&side, &encounter.sides))?;
        let goal = self.goal.map_or(Ok(Goal::winning(encounter, side)), |text| goal::read(&text, encounter))?;
        self.threads.start()?;
        let study = file.study(&goal, roll_flags::seed_or_new(self.seed.or(file.roll_source().seed))?);
        let mut study =
            study.map_err(|error| Problem::new(error.to_string()).help("join like combatants with `count`"))?;
        study.play(self.trials.unwrap_or_else(|| study.usual_trials()), &Bar::of("fights"));
        console.answer(&report::json(&study), report::lines(&study))
    }
}

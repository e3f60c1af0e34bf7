//! `affray matters`

use affray_fight::odds::cases::TooMany;
use affray_fight::odds::goal::{Goal, party};
use affray_fight_text::input::adventure::{self, Adventure};
use affray_fight_text::input::{goal, value};
use affray_fight_text::report::matters::{self as report, Ranking};
use affray_gate::Problem;
use clap::Args;

use super::console::Console;
use super::encounter::EncounterArgs;
use super::method::{self, Bar, Threads};
use super::{Done, roll_flags};

/// Rank what swings a fight or a whole day: each power, each combatant, each side's tactics and the other rule book
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  affray matters crypt.toml\n  affray matters party.toml --against \"6 ghouls\" --goal \"nobody falls\"\n  affray matters barrow.toml"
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
    /// Simulate this many fights, or days, for each change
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
        let too_many = |error: TooMany| Problem::new(error.to_string()).help("join like combatants with `count`");
        let source = self.encounter.source()?;
        self.threads.start()?;
        let ranking = if adventure::is_one(&source) {
            if self.encounter.adds_anything() || self.side.is_some() {
                let problem = Problem::new("an adventure is simulated as it is written, for its party");
                return Err(problem.help("leave out --party, --against, --bestiary and --side").into());
            }
            let asked = self.encounter.ground.asked(console)?;
            let adventure = console.accept(Adventure::of_file_on(&source, &asked))?;
            let goal = self.goal.map(|text| adventure.goal(&text)).transpose()?;
            let seed = roll_flags::seed_or_new(self.seed.or(adventure.seed))?;
            let mut study = adventure.study(goal.as_ref(), seed).map_err(too_many)?;
            study.play(self.trials.unwrap_or_else(|| study.usual_trials()), &Bar::of("days"));
            Ranking::of_day(&study)
        } else {
            let file = self.encounter.open_source(&source, console)?.described;
            let encounter = &file.encounter;
            let side = self.side.map_or(Ok(party(encounter)), |side| value::side(&side, &encounter.sides))?;
            let goal = self.goal.map_or(Ok(Goal::winning(encounter, side)), |text| goal::read(&text, encounter))?;
            let seed = roll_flags::seed_or_new(self.seed.or(file.roll_source().seed))?;
            let mut study = file.study(&goal, seed).map_err(too_many)?;
            study.play(self.trials.unwrap_or_else(|| study.usual_trials()), &Bar::of("fights"));
            Ranking::of_fight(&study)
        };
        console.answer(&ranking.json, report::lines(&ranking))
    }
}

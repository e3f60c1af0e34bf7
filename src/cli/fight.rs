//! `affray fight`

use clap::Args;

use super::Done;
use super::console::Console;
use super::encounter::EncounterArgs;
use super::luck::{self, LuckFlags};
use crate::dice::Entered;
use crate::input::{Problem, limits};
use crate::percentile::{self, Watched};
use crate::referee::rolls;
use crate::report::{Line, fight as report};

/// Referee an encounter file
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray new fight > bridge.toml\n  affray fight bridge.toml --seed 7")]
pub struct Fight {
    #[command(flatten)]
    encounter: EncounterArgs,
    #[command(flatten)]
    luck: LuckFlags,
    /// Leave out the sums behind each chance
    #[arg(long)]
    brief: bool,
}

impl Fight {
    pub fn run(self, console: &mut Console) -> Done {
        let file = self.encounter.open(console)?.file;
        let (encounter, luck) = (&file.encounter, self.luck.over(file.luck));
        let seed = luck::seed_or_new(luck.seed)?;
        let (mut fight, mut events) = (percentile::Fight::new(encounter), Vec::new());
        let mut dice = Entered::or_seeded(luck.rolls.as_deref(), seed);
        console.brief = self.brief;
        let played = if console.json {
            fight.play_watched(&mut dice, &mut events, |events| events.len() <= limits::EVENTS)
        } else {
            console.lines(report::opening(encounter))?;
            let scope = if luck.rolls.is_some() { ", for targets and hit points" } else { "" };
            console.lines([Line::at(1).faint(format!("Seed {seed}{scope}"))])?;
            let mut tell =
                |events: &mut Vec<_>| console.lines(events.drain(..).flat_map(|it| report::event(encounter, &it)));
            let mut told = Ok(());
            let played = fight.play_watched(&mut dice, &mut events, |events| {
                told = tell(events);
                told.is_ok()
            });
            // Short of rolls, the log so far is still what the table needs to see.
            told.and_then(|()| tell(&mut events))?;
            played
        };
        let watched = played.map_err(|stop| {
            let problem = rolls::wanting(&stop, &report::purpose(encounter, stop.ask));
            let help = problem.help.clone().unwrap_or_default();
            problem.help(if luck.seed.is_some() {
                help
            } else {
                format!("{help}; keep these targets with --seed {seed}")
            })
        })?;
        let (Watched::Ended(outcome), ..=limits::EVENTS) = (watched, events.len()) else {
            let problem = Problem::new(format!("a fight as JSON has at most {} events", limits::EVENTS));
            return Err(problem.help("lower `max_rounds`, or leave out --json").into());
        };
        if console.json {
            console.object(&report::json(&fight, outcome, &events, seed))?;
        } else {
            console.lines(report::closing(&fight, outcome))?;
        }
        console.warn_of(rolls::spare(&dice));
        if let Some(round) = encounter.scripts.keys().find(|&&round| round > outcome.rounds) {
            console
                .warn(Problem::new(format!("the script from round {round} on went unplayed: the fight ended first")));
        }
        Ok(())
    }
}

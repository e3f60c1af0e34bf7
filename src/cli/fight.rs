//! `affray fight`

use std::path::{Path, PathBuf};

use affray_dice::Entered;
use affray_fight::odds::goal;
use affray_fight::{Side, Watched};
use affray_fight_text::input::Description;
use affray_fight_text::input::{survivors, value};
use affray_fight_text::{limits, report};
use affray_gate::output::{Line, plural};
use affray_gate::{Problem, rolls};
use clap::Args;

use super::console::Console;
use super::encounter::EncounterArgs;
use super::roll_flags::{self, RollFlags};
use super::{Done, disk};

/// Referee an encounter file
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray new fight > bridge.toml\n  affray fight bridge.toml --seed 7")]
pub struct Fight {
    #[command(flatten)]
    encounter: EncounterArgs,
    #[command(flatten)]
    roll_source: RollFlags,
    /// Leave out the sums behind each chance
    #[arg(long)]
    brief: bool,
    /// Write those of the party who can go on to this party file, with their wounds and spent powers
    #[arg(long, value_name = "FILE.toml")]
    survivors: Option<PathBuf>,
    /// The side whose survivors are written; without it, the party
    #[arg(long, requires = "survivors")]
    side: Option<String>,
    /// Let --survivors replace a file that is there already
    #[arg(long, requires = "survivors")]
    force: bool,
}

impl Fight {
    pub fn run(self, console: &mut Console) -> Done {
        let file = self.encounter.open(console)?.described;
        let side =
            self.side.map_or(Ok(goal::party(&file.encounter)), |side| value::side(&side, &file.encounter.sides))?;
        if let Some(path) = self.survivors.as_ref().filter(|path| path.exists() && !self.force) {
            let problem = Problem::new(format!("{} is there already", path.display()));
            return Err(problem.help("choose another name, or add --force to replace it").into());
        }
        let (encounter, roll_source) = (&file.encounter, self.roll_source.over(file.roll_source()));
        let seed = roll_flags::seed_or_new(roll_source.seed)?;
        let (mut fight, mut events) = (affray_fight::Fight::new(encounter), Vec::new());
        let mut dice = Entered::or_seeded(roll_source.rolls.as_deref(), seed);
        console.brief = self.brief;
        let mut said = report::Said::default();
        let played = if console.json {
            fight.play_watched(&mut dice, &mut events, |events| events.len() <= limits::EVENTS)
        } else {
            console.lines(report::opening(encounter))?;
            let scope = if roll_source.rolls.is_some() { ", for targets and hit points" } else { "" };
            console.lines([Line::at(1).faint(format!("Seed {seed}{scope}"))])?;
            let mut tell = |events: &mut Vec<_>| {
                events.retain(|it| said.is_news(it));
                console.lines(report::events(encounter, &std::mem::take(events)))
            };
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
            let keep = roll_source.seed.map_or(format!("; keep these targets with --seed {seed}"), |_| String::new());
            let help = problem.help.clone().unwrap_or_default();
            problem.help(help + &keep)
        })?;
        let (Watched::Ended(outcome), ..=limits::EVENTS) = (watched, events.len()) else {
            let problem = Problem::new(format!("a fight as JSON has at most {} events", limits::EVENTS));
            return Err(problem.help("lower `max_rounds`, or leave out --json").into());
        };
        console.answer(&report::json(&fight, outcome, &events, seed), report::closing(&fight, outcome, &said))?;
        if let Some(path) = &self.survivors {
            write_survivors(path, &file.description, &fight, side, console)?;
        }
        console.warn_of(rolls::spare(&dice));
        if let Some(round) = encounter.scripts.keys().find(|&&round| round > outcome.rounds) {
            console
                .warn(Problem::new(format!("the script from round {round} on went unplayed: the fight ended first")));
        }
        Ok(())
    }
}

fn write_survivors(
    path: &Path,
    description: &Description,
    fight: &affray_fight::Fight<'_>,
    side: Side,
    console: &mut Console,
) -> Done {
    let (count, name) = (survivors::sheets(description, fight, side).len(), path.display());
    if count == 0 {
        let side = fight.encounter().side_name(side);
        console.warn(Problem::new(format!("nobody of {side} can go on, so {name} is not written")));
        return Ok(());
    }
    disk::replace(path, &survivors::file(description, fight, side)?).map_err(disk::cannot_write(path))?;
    console.aside([Line::of(format!("Wrote {} to {name}.", plural(count, "survivor")))]);
    Ok(())
}

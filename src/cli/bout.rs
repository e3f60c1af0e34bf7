//! `affray arena bout`

use std::path::PathBuf;

use affray_arena::{Cause, Corner, Event};
use affray_arena_text::input;
use affray_arena_text::input::bout::BoutFile;
use affray_arena_text::referee::bout::{self, Played};
use affray_arena_text::report::bout as report;
use affray_gate::Problem;
use affray_gate::output::{Line, plural};
use affray_gate::rolls::RollSource;
use clap::Args;

use super::Done;
use super::console::{self, Console, Failure};
use super::roll_flags::{self, RollFlags};

/// Referee a bout file, as far as its sets go
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray new bout > bout.toml\n  affray arena bout bout.toml --book printed")]
pub struct Bout {
    #[command(flatten)]
    file: BoutArgs,
    /// Leave out the cells behind each result
    #[arg(long)]
    brief: bool,
}

#[derive(Debug, Args)]
pub struct BoutArgs {
    /// The bout, or - for standard input
    file: PathBuf,
    /// printed, tournament, novice, or a club's file; it outranks the bout's own
    #[arg(long)]
    book: Option<String>,
    #[command(flatten)]
    pub roll_source: RollFlags,
}

#[derive(Debug)]
pub struct Refereed {
    pub file: BoutFile,
    pub played: Played,
    /// `None` if the dice were the table's own.
    pub seed: Option<u64>,
}

impl BoutArgs {
    /// The file, and the dice that it and the flags give.
    pub fn open(self, console: &mut Console) -> Result<(BoutFile, RollSource), Failure> {
        let book = self.book.as_deref().map(input::book::open).transpose()?;
        let file = console.accept(input::bout::read(&console::source(&self.file)?, book))?;
        let roll_source = self.roll_source.over(file.roll_source.clone());
        Ok((file, roll_source))
    }

    pub fn referee(self, console: &mut Console) -> Result<Refereed, Failure> {
        let (file, roll_source) = self.open(console)?;
        let seed = roll_flags::seed_or_new(roll_source.seed)?;
        let played = bout::play(&file, roll_source.rolls.as_deref(), seed);
        Ok(Refereed { file, played, seed: roll_source.rolls.is_none().then_some(seed) })
    }
}

impl Bout {
    pub fn run(self, console: &mut Console) -> Done {
        let refereed = self.file.referee(console)?;
        let Refereed { file: BoutFile { bout, .. }, played: Played { state, events, halted, .. }, seed } = &refereed;
        console.brief = self.brief;
        if !console.json {
            console.lines(report::opening(bout))?;
            console.lines(seed.map(|seed| Line::at(1).faint(format!("Seed {seed}"))))?;
            console.lines(events.iter().flat_map(|event| report::event(bout, event)))?;
        }
        halted.clone()?;
        console.answer(&report::json(bout, state, events, *seed), report::closing(bout, state))?;
        console.warn_of(refereed.warnings());
        Ok(())
    }
}

impl Refereed {
    fn warnings(&self) -> Vec<Problem> {
        let Self { file, played: Played { state, events, warning, .. }, .. } = self;
        let mut warnings = Vec::from_iter(warning.clone());
        let short =
            events.iter().filter(|event| matches!(event, Event::Attack { cause: Cause::OutOfReach, .. })).count();
        if short > 0 {
            let problem = Problem::new(format!("{} did not reach, being at the wrong range", plural(short, "attack")));
            warnings.push(problem.help("strikes need arm's length, and kicks need kicking range"));
        }
        let begun = events.iter().filter(|event| matches!(event, Event::Set { .. })).count();
        for monk in Corner::BOTH.into_iter().filter(|&monk| file.written[monk].len() > begun) {
            let why =
                if state.outcome.is_some() { "the bout ended first" } else { "the other monk has written no more" };
            let unplayed = plural(file.written[monk].len() - begun, "set");
            warnings.push(Problem::new(format!("{unplayed} of {}'s went unplayed: {why}", file.bout.monks[monk].name)));
        }
        warnings.extend(self.dice_to_keep());
        warnings
    }

    /// Adding a set must not reroll the past, so an unfinished bout has to carry its dice.
    pub fn dice_to_keep(&self) -> Option<Problem> {
        let (rolls, kept) = (report::rolls(&self.played.events), &self.file.roll_source);
        let carried = match &kept.rolls {
            Some(kept) => kept.iter().copied().take(rolls.len()).eq(rolls.iter().map(|&roll| i32::from(roll))),
            None => rolls.is_empty(),
        };
        if carried || self.played.state.outcome.is_some() {
            return None;
        }
        let line = format!("rolls = {rolls:?}");
        let problem = Problem::new(format!("to keep these dice, add this line at the top of the file: {line}"));
        Some(match self.seed {
            Some(seed) if kept.seed == Some(seed) && kept.rolls.is_none() => {
                problem.help("its seed keeps them too, for as long as the sets so far stay as they are")
            }
            Some(seed) => problem.help(format!("or, for the program to go on rolling, add: seed = {seed}")),
            None => problem,
        })
    }
}

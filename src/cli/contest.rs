//! `affray arena match`

use std::path::PathBuf;

use affray_arena::Pair;
use affray_arena::master::contest::Contest;
use affray_arena::master::{Effort, Master, Opponent, Style};
use affray_arena_text::referee::bout;
use affray_arena_text::{input, report};
use affray_fight::odds::Progress;
use affray_gate::{Problem, limits};
use clap::Args;

use super::console::{self, Console};
use super::method::{Bar, Threads};
use super::{Done, opponents, repertoire, roll_flags};

/// Play computer opponents against each other, to learn a monk's chances or what a house rule does
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray new bout > bout.toml\n  \
    affray arena match bout.toml --challenger master --incumbent random --bouts 200")]
pub struct Match {
    /// The bout, or - for standard input. Play starts after its written sets
    file: PathBuf,
    /// Who plays the challenger
    #[arg(long, value_name = "OPPONENT", default_value = "master", value_parser = super::opponents::style(), ignore_case = true)]
    challenger: Style,
    /// Who plays the incumbent, of the same opponents
    #[arg(long, value_name = "OPPONENT", default_value = "master", value_parser = super::opponents::style(), ignore_case = true, hide_possible_values = true)]
    incumbent: Style,
    /// How many bouts to play
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=limits::TRIALS))]
    bouts: u64,
    /// Start each bout afresh, and ignore the written sets
    #[arg(long)]
    from_start: bool,
    /// printed, tournament, novice, or a club's file; it outranks the bout's own
    #[arg(long)]
    book: Option<String>,
    /// Nobody concedes
    #[arg(long)]
    to_the_death: bool,
    /// How hard a master thinks, in percent of his effort in play
    #[arg(long, value_name = "N", default_value = "10", value_parser = opponents::effort)]
    effort: Effort,
    /// Play from this seed, to get the same figures again. Written sets keep the file's dice
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    threads: Threads,
}

impl Match {
    pub fn run(self, console: &mut Console) -> Done {
        self.threads.start()?;
        let book = self.book.as_deref().map(input::book::open).transpose()?;
        // Sets that will not be played need only suit the book that they were written for.
        let mut file =
            console.accept(input::bout::read(&console::source(&self.file)?, book.filter(|_| !self.from_start)))?;
        file.bout.book = book.unwrap_or(file.bout.book);
        let seed = roll_flags::seed_or_new(self.seed.or(file.roll_source.seed))?;
        let mut start = file.bout.start();
        if !self.from_start {
            let played = bout::play(&file, file.roll_source.rolls.as_deref(), file.roll_source.seed.unwrap_or(seed));
            played.halted?;
            start = played.state;
            opponents::unfinished(&file.bout, &start, "add --from-start to match these monks afresh")?;
            let has_dice = file.roll_source.rolls.is_some() || file.roll_source.seed.is_some();
            if !has_dice && !report::bout::rolls(&played.events).is_empty() {
                let problem = Problem::new("the file has no dice, so where the bouts start depends on the seed");
                console.warn(problem.help("`affray arena bout` says which line to add"));
            }
        }

        console.warn_of(opponents::tries_ignored(&file));
        let master = Master::new(file.bout, self.effort);
        if self.challenger.solves() || self.incumbent.solves() {
            repertoire::prepare(master.bout().book, self.effort);
        }
        let styles = Pair { challenger: self.challenger, incumbent: self.incumbent };
        let opponents = styles.map(|style| Opponent { style, to_the_death: self.to_the_death });
        let contest = Contest { master: &master, opponents, start };
        let bar = Bar::counting(self.bouts, "bouts");
        let results = contest.run(self.bouts, seed, &|| bar.advance(1));
        drop(bar);
        console
            .answer(&report::contest::json(&contest, &results, seed), report::contest::lines(&contest, &results, seed))
    }
}

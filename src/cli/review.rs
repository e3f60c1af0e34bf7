//! `affray arena review`

use std::convert::Infallible;

use affray_arena::coach;
use affray_arena::master::{Effort, Master};
use affray_arena_text::report::review::{self as report, ReviewView};
use affray_fight::odds::Progress;
use affray_gate::Problem;
use affray_gate::output::Line;
use clap::Args;
use serde::Serialize;

use super::bout::{BoutArgs, Refereed};
use super::console::Console;
use super::method::{Bar, Threads};
use super::{Done, opponents};

/// Review a bout: the chances set by set, skill apart from luck, and each monk's costliest set
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray new bout > bout.toml\n  affray arena review bout.toml")]
pub struct Review {
    #[command(flatten)]
    file: BoutArgs,
    /// How hard to think about each set, in percent of the master's effort in play
    #[arg(long, value_name = "N", default_value = "100", value_parser = opponents::effort)]
    effort: Effort,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    review: &'a ReviewView,
    effort: u32,
    seed: Option<u64>,
}

impl Review {
    pub fn run(self, console: &mut Console) -> Done {
        self.threads.start()?;
        let refereed = self.file.referee(console)?;
        let Refereed { file, played, seed } = &refereed;
        played.halted.clone()?;
        let transcript = played.transcript(file);
        if transcript.sets.is_empty() {
            return Err(Problem::new("there is no set to review").help("write at least one for each monk").into());
        }
        console.warn_of(played.warning.clone().into_iter().chain(refereed.dice_to_keep()));

        super::repertoire::prepare(file.bout.book, self.effort);
        let master = Master::new(file.bout.clone(), self.effort);
        let bar = Bar::counting(transcript.sets.len() as u64, "sets");
        let Ok(review) = coach::Review::new::<Infallible>(&master, transcript, || {
            bar.advance(1);
            Ok(())
        });
        drop(bar);
        let view = ReviewView::new(&review);
        let seeded = seed.filter(|_| played.events.iter().any(|event| event.roll().is_some()));
        let seeded = seeded.map(|seed| Line::blank().faint(format!("Seed {seed}")));
        let lines = report::opening(&review).into_iter().chain(view.lines()).chain(seeded);
        console.answer(&Answer { review: &view, effort: self.effort.0, seed: *seed }, lines)
    }
}

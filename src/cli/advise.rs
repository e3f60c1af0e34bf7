//! `affray arena advise`

use affray_arena::master::{Effort, Master, Mixture};
use affray_arena::{Corner, State};
use affray_arena_text::report;
use affray_arena_text::report::advice::Advice;
use affray_dice::Seeded;
use affray_gate::output::Line;
use affray_gate::{Fault, Faults, Problem};
use clap::Args;
use serde::Serialize;

use super::bout::{BoutArgs, Refereed};
use super::console::Console;
use super::method::Threads;
use super::opponents::{self, waiting};
use super::{Done, repertoire, roll_flags};

/// Ask the master what to write in the set after a bout file's last
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray new bout > bout.toml\n  affray arena advise bout.toml\n  \
    affray arena advise bout.toml --for challenger --plan \"FK JF RP KH R JB\"")]
pub struct Advise {
    #[command(flatten)]
    file: BoutArgs,
    /// Advise this monk alone
    #[arg(long = "for", value_name = "MONK", value_parser = super::opponents::corner(), ignore_case = true)]
    monk: Option<Corner>,
    /// Show how this set fares, and what beats it. It is the challenger's, unless --for says otherwise
    #[arg(long, value_name = "SET")]
    plan: Option<String>,
    /// Check the gap with a separate search of 20 times the effort
    #[arg(long)]
    audit: bool,
    /// Try every reply, so that the gap is proven. It needs a book such as novice, and takes up to a minute
    #[arg(long)]
    prove: bool,
    /// How hard to think, in percent of the master's effort in play [default: 1000]
    #[arg(long, value_name = "N", value_parser = opponents::effort)]
    effort: Option<Effort>,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    advice: report::advice::Json,
    seed: Option<u64>,
    draw_seed: u64,
}

impl Advise {
    pub fn run(self, console: &mut Console) -> Done {
        self.threads.start()?;
        // Never the file's seed, from which the opponent could work out the draw.
        let draw_seed = roll_flags::seed_or_new(self.file.roll_source.seed)?;
        let refereed = self.file.referee(console)?;
        let Refereed { file, played, seed } = &refereed;
        let (bout, state) = (&file.bout, &played.state);
        played.halted.clone()?;
        opponents::unfinished(bout, state, "there is no set to advise on: take the last sets out of the file")?;
        console.warn_of(
            played.warning.clone().into_iter().chain(refereed.dice_to_keep()).chain(opponents::tries_ignored(file)),
        );

        let planner = self.monk.unwrap_or(Corner::Challenger);
        let master = Master::new(bout.clone(), self.effort.unwrap_or(Effort::ADVICE));
        let plan = self.plan.as_deref().map(|text| plan(&master, state, planner, text)).transpose()?;
        repertoire::prepare(bout.book, master.effort());
        if self.prove && !master.can_prove() {
            let problem =
                Problem::new("--prove: under this book not every reply can be tried, so the gap is a lower bound");
            console.warn(problem.help("a proof needs single actions and no order changes, as under `novice`"));
        }
        let solution = match self.prove && master.can_prove() {
            true => waiting("Trying every reply", || master.proven_advice(state)),
            false => waiting("The master is thinking", || master.advice(state)),
        };
        let mut advice = Advice::of(solution, &master, state, &mut Seeded::new(draw_seed));
        if let Some(plan) = &plan {
            waiting("Looking for what beats it", || advice.try_plan(&master, planner, plan));
        }
        if self.audit {
            waiting("Auditing the gap", || advice.audit(&master));
        }

        let object = Answer { advice: advice.json(), seed: *seed, draw_seed };
        let monks = self.monk.or(plan.map(|_| planner)).map_or(Corner::BOTH.to_vec(), |monk| vec![monk]);
        let title = report::bout::opening(bout).into_iter().take(1);
        let lines = title.chain(report::bout::standing(bout, state)).chain([Line::blank()]).chain(advice.lines(&monks));
        console.answer(&object, lines)
    }
}

fn plan(master: &Master, state: &State, monk: Corner, text: &str) -> Result<Mixture, Faults> {
    let about = |fault: Fault| fault.problem.about("--plan").into();
    let set = opponents::legal_set(master.bout(), state, monk, text)
        .map_err(|Faults(faults)| Faults(faults.into_iter().map(about).collect()))?;
    let problem = match Mixture::only(&set) {
        Some(plan) if master.can_prove() || !plan.declines_a_grab() => return Ok(plan),
        Some(_) => Problem::new("--plan: under this book the model leaves out declined grabs"),
        None => Problem::new("--plan: the model leaves out order changes, concession and declined return blows"),
    };
    Err(problem.help("give six plain orders; under a book such as `novice`, any may have `/nograb`").into())
}

//! The command line: a file for each command, and no rules.

mod advise;
mod backup;
mod balance;
mod bestiary;
mod bout;
mod capture;
mod completions;
mod console;
mod contest;
pub mod data;
mod day;
mod disk;
mod encounter;
mod fight;
mod grapple;
mod ground;
mod habits;
mod hit;
mod import;
mod ladder;
mod man;
mod matters;
mod method;
mod new;
mod odds;
mod opponents;
mod party;
mod play;
mod rate;
mod repertoire;
mod review;
mod roll;
mod roll_flags;
mod rules;
mod rules_flag;
mod schema;
mod serve;
mod study;
mod sweep;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use console::{Console, Failure};

/// Declares a choice of commands, with a `run` that hands over to the one chosen.
macro_rules! commands {
    ($(#[$about:meta])* enum $name:ident { $($(#[$kind:meta])* $variant:ident($command:ty),)* }) => {
        #[derive(Debug, Subcommand)]
        $(#[$about])*
        enum $name { $($(#[$kind])* $variant($command),)* }

        impl $name {
            fn run(self, console: &mut Console) -> Done {
                match self { $(Self::$variant(command) => command.run(console),)* }
            }
        }
    };
}

/// A referee for old-school tabletop combat: PrinceCon's percentile system, and the monks' arena.
#[derive(Debug, Parser)]
#[command(name = "affray", version, max_term_width = 100)]
#[command(after_help = "Example:\n  affray new fight > bridge.toml\n  affray fight bridge.toml")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object in place of text
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

commands! {
    enum Command {
        Hit(hit::Hit),
        Grapple(grapple::Grapple),
        Fight(fight::Fight),
        Odds(odds::Odds),
        Balance(balance::Balance),
        Sweep(sweep::Sweep),
        Matters(matters::Matters),
        Day(day::Day),
        Party(party::Party),
        Rate(rate::Rate),
        Capture(capture::Capture),
        #[command(subcommand)]
        Arena(Arena),
        Ladder(ladder::Ladder),
        Serve(serve::Serve),
        Backup(backup::Backup),
        Restore(backup::Restore),
        Bestiary(bestiary::Bestiary),
        Import(import::Import),
        Roll(roll::Roll),
        New(new::New),
        Rules(rules::Rules),
        Schema(schema::Schema),
        Completions(completions::Completions),
        Man(man::Man),
    }
}

commands! {
    /// The monks' arena: a duel for promotion, fought with secretly written orders
    #[command(after_help = "Example:\n  affray arena play\n  affray new bout > bout.toml\n  affray arena bout bout.toml")]
    enum Arena {
        Play(play::Play),
        Bout(bout::Bout),
        Advise(advise::Advise),
        Review(review::Review),
        Habits(habits::Habits),
        Match(contest::Match),
    }
}

/// Runs the program on its arguments.
pub fn main() -> ExitCode {
    let cli = console::arguments::<Cli>();
    let mut console = Console::new(cli.json);
    let done = cli.command.run(&mut console);
    console.finish(done)
}

type Done = Result<(), Failure>;

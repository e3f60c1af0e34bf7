//! The command line: a file for each command, and no rules.

mod advise;
mod arena;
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
mod play;
mod rate;
mod repertoire;
mod review;
mod roll;
mod roll_flags;
mod rules;
mod schema;
mod serve;
mod study;
mod sweep;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use console::{Console, Failure};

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

#[derive(Debug, Subcommand)]
enum Command {
    Hit(hit::Hit),
    Grapple(grapple::Grapple),
    Fight(fight::Fight),
    Odds(odds::Odds),
    Balance(balance::Balance),
    Sweep(sweep::Sweep),
    Matters(matters::Matters),
    Day(day::Day),
    Rate(rate::Rate),
    Capture(capture::Capture),
    #[command(subcommand)]
    Arena(arena::Arena),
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

/// Runs the program on its arguments.
pub fn main() -> ExitCode {
    let cli = console::arguments::<Cli>();
    let mut console = Console::new(cli.json);
    let done = match cli.command {
        Command::Hit(command) => command.run(&mut console),
        Command::Grapple(command) => command.run(&mut console),
        Command::Fight(command) => command.run(&mut console),
        Command::Odds(command) => command.run(&mut console),
        Command::Balance(command) => command.run(&mut console),
        Command::Sweep(command) => command.run(&mut console),
        Command::Matters(command) => command.run(&mut console),
        Command::Day(command) => command.run(&mut console),
        Command::Rate(command) => command.run(&mut console),
        Command::Capture(command) => command.run(&mut console),
        Command::Arena(command) => command.run(&mut console),
        Command::Ladder(command) => command.run(&mut console),
        Command::Serve(command) => command.run(&mut console),
        Command::Backup(command) => command.run(&mut console),
        Command::Restore(command) => command.run(&mut console),
        Command::Bestiary(command) => command.run(&mut console),
        Command::Import(command) => command.run(&mut console),
        Command::Roll(command) => command.run(&mut console),
        Command::New(command) => command.run(&mut console),
        Command::Rules(command) => command.run(&mut console),
        Command::Schema(command) => command.run(&mut console),
        Command::Completions(command) => command.run(&mut console),
        Command::Man(command) => command.run(&mut console),
    };
    console.finish(done)
}

type Done = Result<(), Failure>;

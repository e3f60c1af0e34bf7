//! `affray bestiary`

use std::path::PathBuf;

use affray_fight_text::input::bestiary;
use affray_fight_text::report::monster;
use affray_fight_text::search::{Levels, search};
use affray_gate::output::{Line, list, plural};
use affray_gate::{Gate, Problem};
use clap::Args;

use super::Done;
use super::console::{self, Console};
use super::rules_flag::RulesFlag;

/// Search the monsters, or show one with its powers
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray bestiary\n  affray bestiary red dragon\n  affray bestiary undead --hd 2-5")]
pub struct Bestiary {
    /// A name, or words from names, tags, powers, defences and notes
    words: Vec<String>,
    /// Only those of these whole hit dice: 4, 2-5 or 8+
    #[arg(long, value_name = "RANGE", value_parser = |text: &str| text.parse::<Levels>().map_err(console::for_flag))]
    hd: Option<Levels>,
    /// Show each in full
    #[arg(long)]
    full: bool,
    /// Add your own list, laid over the built-in one
    #[arg(long, value_name = "FILE")]
    bestiary: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesFlag,
}

impl Bestiary {
    pub fn run(self, console: &mut Console) -> Done {
        let built_in = bestiary::built_in().clone();
        let bestiary = match &self.bestiary {
            Some(path) => console.accept(Gate::check(&console::source(path)?, |gate| built_in.with_file(gate)))?,
            None => built_in,
        };
        let found = search(&bestiary, &self.rules.chosen(console)?, &self.words.join(" "), self.hd);
        let lines = match &found.monsters[..] {
            [] => {
                let help = found.help.as_deref().unwrap_or("`affray bestiary` alone lists them all");
                return Err(Problem::new("no monster in the bestiary fits that").help(help).into());
            }
            all if self.full => all.iter().map(monster::Monster::lines).collect::<Vec<_>>().join(&Line::blank()),
            [only] => only.lines(),
            [named, others @ ..] if found.is_named => {
                let also = format!("See also {}.", list(others.iter().map(|other| other.name.clone())));
                [named.lines(), vec![Line::blank(), Line::blank().faint(also)]].concat()
            }
            all => {
                let count = format!("{}. Give a name to see one in full.", plural(all.len(), "monster"));
                [monster::listing(all), vec![Line::blank(), Line::blank().faint(count)]].concat()
            }
        };
        console.answer(&found, lines)
    }
}

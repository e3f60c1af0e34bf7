//! `affray roll`

use std::path::PathBuf;

use affray_dice::{Dice, Distribution, Entered, Rolls, Seeded, Throw};
use affray_gate::output::{Line, distribution, plot};
use affray_gate::rolls::{self, RollSource};
use affray_gate::{Problem, limits, value};
use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::console::Console;
use super::roll_flags::{self, RollFlags};
use super::{Done, method};

/// Roll dice
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray roll 4d6kh3 --times 6\n  affray roll 3d6 --odds")]
pub struct Roll {
    /// Such as d6, d%, 9+2d6, 3d10x10, 4d6kh3, or a range like 2-8
    #[arg(required = true, allow_negative_numbers = true)]
    dice: Vec<String>,
    /// Roll this many times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1000))]
    times: u16,
    #[command(flatten)]
    roll_source: RollFlags,
    /// Show the chance of every total, in place of rolling
    #[arg(long, conflicts_with_all = ["times", "seed", "rolls"])]
    odds: bool,
    /// Also draw those chances
    #[arg(long, requires = "odds", value_name = "FILE.svg", value_parser = method::svg_path)]
    plot: Option<PathBuf>,
}

#[derive(Debug, Serialize)]
struct Thrown {
    dice: String,
    /// Empty if the table rolled.
    faces: Vec<u32>,
    total: i32,
}

#[derive(Debug, Serialize)]
struct Rolled {
    total: i32,
    throws: Vec<Thrown>,
}

impl Roll {
    pub fn run(self, console: &mut Console) -> Done {
        let dice = value::parse_dice(&self.dice.join(" "))?;
        if self.odds {
            let totals =
                Distribution::of(&dice).map_err(|error| Problem::new(error.to_string()).about(&dice.to_string()))?;
            method::save_plot(self.plot.as_deref(), || plot::dice(&dice, &totals))?;
            return console.answer(&distribution::json(&dice, &totals), distribution::lines(&dice, &totals));
        }
        if dice.count() * u64::from(self.times) > limits::DICE {
            let problem = Problem::new(format!("at most {} dice are rolled at once", limits::DICE));
            return Err(problem.help("lower --times, or ask for --odds").into());
        }
        let roll_source = self.roll_source.over(RollSource::default());
        let seed = roll_flags::seed_or_new(roll_source.seed)?;
        let (mut seeded, mut entered) =
            (Seeded::new(seed), roll_source.rolls.as_ref().map(|rolls| Entered::new(rolls, seed)));
        let mut results = Vec::new();
        for _ in 0..self.times {
            let mut throws = Vec::new();
            let total = dice.total(|throw: Throw| {
                let (faces, total) = match &mut entered {
                    Some(entered) => (Vec::new(), entered.throw((), throw)?),
                    None => seeded.faces(throw),
                };
                throws.push(Thrown { dice: throw.to_string(), faces, total });
                Ok(total)
            });
            results.push(Rolled { total: total.map_err(|stop| rolls::wanting(&stop, &dice.to_string()))?, throws });
        }
        console.warn_of(entered.as_ref().and_then(rolls::spare));
        let seed = entered.is_none().then_some(seed);
        let lines = results.iter().map(|result| line(&dice, result));
        let lines: Vec<_> = lines.chain(seed.map(|seed| Line::blank().faint(format!("Seed {seed}")))).collect();
        let total = results.first().map(|result| result.total);
        console.answer(&json!({ "dice": dice, "seed": seed, "total": total, "results": results }), lines)
    }
}

fn line(dice: &Dice, result: &Rolled) -> Line {
    let throws = result.throws.iter().map(|thrown| match &thrown.faces[..] {
        [] | [_] => format!(" [{}]", thrown.total),
        faces => format!(" {faces:?}"),
    });
    Line::heading(result.total.to_string()).faint(format!("  {dice}, rolled{}", throws.collect::<String>()))
}

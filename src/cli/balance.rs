//! `affray balance`

use std::ops::RangeInclusive;

use clap::Args;
use serde::Serialize;

use super::Done;
use super::console::{Console, for_flag};
use super::method::{self, Bar};
use super::sweep::StudyFlags;
use super::with_powers::Answer;
use crate::input::fight::vary;
use crate::odds::Progress;
use crate::odds::balance::{self, Aim, Balance as Found};
use crate::report::fight::sweep::{Axis, Sweep};
use crate::report::{Line, chance, plot};

/// Find the number, level or hit points of one entry that brings a side nearest a wanted chance
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray balance bridge.toml --vary Orc.count --side party --chance 75%")]
pub struct Balance {
    /// An entry, and its count, level or hp: Orc.count. A monster's level is its hit dice
    #[arg(long, value_name = "ENTRY.KEY")]
    vary: String,
    /// The chance wanted, as 75% or 0.75
    #[arg(long, default_value = "50%", value_parser = |text: &str| vary::chance(text).map_err(for_flag))]
    chance: f64,
    /// The values to search; without it, a count to 500, a level to 50, or hit points to 5000
    #[arg(long, value_name = "LOW..HIGH", value_parser = |text: &str| vary::range(text).map_err(for_flag))]
    range: Option<RangeInclusive<i32>>,
    #[command(flatten)]
    study: StudyFlags,
}

#[derive(Serialize)]
struct Balanced<'a, T> {
    field: String,
    value: u32,
    side: &'a str,
    wanted: f64,
    probability: f64,
    in_range: bool,
    #[serde(flatten)]
    tried: T,
}

impl Balance {
    pub fn run(self, console: &mut Console) -> Done {
        let study = self.study.open(console)?;
        let (encounter, side) = (&study.file.encounter, study.side);
        let field = vary::field(&self.vary, encounter)?;
        let (least, most) = self.range.map_or(field.range()?.into_inner(), |range| {
            (range.start().max(&0).unsigned_abs(), range.end().max(&0).unsigned_abs())
        });
        let bar = Bar::of("tries at most");
        bar.expect(2 * u64::from(most.max(1).ilog2()) + 4);
        let aim = Aim { chance: self.chance, more_helps: Some(field.side == side) };
        let odds_at = |value: u32| study.odds_with(&[(&field, &value.to_string())]).inspect(|_| bar.advance(1));
        let Found { best, tried, bracketed } =
            balance::search(least..=most, aim, odds_at, |odds| odds.wins[side.index()])?;
        drop(bar);

        let wins = tried[&best].wins[side.index()];
        let sweep_of = |values: RangeInclusive<u32>| {
            let (values, points) = tried.range(values).map(|(value, odds)| (value.to_string(), odds.clone())).unzip();
            Sweep { encounter, rows: Axis { name: field.to_string(), values }, columns: None, points, side }
        };
        let near = sweep_of(best.saturating_sub(2)..=best + 2);
        method::save_plot(study.plot.as_deref(), || plot::sweep(&near, Some(self.chance)))?;

        let (name, wanted) = (encounter.side_name(side), chance::wanted(self.chance));
        let verdict = format!(" gives {name} {}, the nearest to {wanted}.", chance::of(&tried[&best], wins));
        let mut lines = vec![Line::heading(format!("{field} = {best}")).plain(verdict)];
        if !bracketed {
            lines.push(Line::blank().notice(format!("The wanted chance lies beyond what {least} to {most} can give.")));
        }
        lines.extend(near.lines().into_iter().skip(1));
        let with_powers = study.with_powers(&[(&field, &best.to_string())]);
        with_powers.iter().try_for_each(|chance| chance.lead(console, false))?;
        let (field, tried) = (field.to_string(), sweep_of(least..=most).json());
        let answer = Balanced {
            field,
            value: best,
            side: name,
            wanted: self.chance,
            probability: wins,
            in_range: bracketed,
            tried,
        };
        console.answer(&Answer { answer, with_powers }, lines)
    }
}

//! `affray balance`

use std::ops::RangeInclusive;

use affray_fight::odds::Progress;
use affray_fight::odds::balance::{self, Aim, Balance as Found};
use affray_fight_text::input::vary;
use affray_fight_text::report::plot;
use affray_fight_text::report::sweep::{Axis, Point, Sweep};
use affray_gate::output::{Line, chance};
use clap::Args;
use serde::Serialize;

use super::Done;
use super::console::{Console, for_flag};
use super::method::{self, Bar};
use super::study::StudyFlags;

/// Find the number, level or hit points of one entry that brings a fight or a whole day nearest a wanted chance
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  affray balance bridge.toml --vary Orc.count --side party --chance 75%\n  affray balance barrow.toml --vary Ghoul.count --goal \"nobody in the party falls\""
)]
pub struct Balance {
    /// An entry, and its count, level or hp: Orc.count. A monster's level is its hit dice.
    /// In an adventure, the stage may come first: "The gate: Orc.count"
    #[arg(long, value_name = "ENTRY.KEY")]
    vary: String,
    /// The chance wanted, as 75% or 0.75; without it, an adventure's `aim`, or else 50%
    #[arg(long, value_parser = |text: &str| vary::chance(text).map_err(for_flag))]
    chance: Option<f64>,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<&'a str>,
    wanted: f64,
    probability: f64,
    character_dies: Option<f64>,
    in_range: bool,
    #[serde(flatten)]
    tried: T,
}

impl Balance {
    pub fn run(self, console: &mut Console) -> Done {
        let study = self.study.open(console)?;
        let aim = self.chance.or(study.aim()).unwrap_or(0.5);
        let varied = study.field(&self.vary)?;
        let usual = varied.field.range()?.into_inner();
        let (least, most) = self
            .range
            .map_or(usual, |range| (range.start().max(&0).unsigned_abs(), range.end().max(&0).unsigned_abs()));
        let bar = Bar::counting(2 * u64::from(most.max(1).ilog2()) + 4, "tries at most");
        let more_helps = study.goal.is_none().then_some(varied.field.side == study.side.0);
        let point_at = |value: u32| study.point(&[(&varied, &value.to_string())]).inspect(|_| bar.advance(1));
        let chance_of = |point: &Point| point.aimed_at().chance.probability;
        let Found { best, tried, bracketed } =
            balance::search(least..=most, Aim { chance: aim, more_helps }, point_at, chance_of)?;
        drop(bar);

        let sweep_of = |values: RangeInclusive<u32>| {
            let (values, points) = tried.range(values).map(|(value, point)| (value.to_string(), point.clone())).unzip();
            Sweep { subject: &study.subject, rows: Axis { name: varied.name.clone(), values }, columns: None, points }
        };
        let (near, all) = (sweep_of(best.saturating_sub(2)..=best + 2), sweep_of(least..=most));
        method::save_plot(study.plot.as_deref(), || plot::sweep(&near, Some(aim)))?;

        let (found, wanted) = (tried[&best].aimed_at(), chance::wanted(aim));
        let name = if found.name == study.side.1 { found.name.clone() } else { format!("\"{}\"", found.name) };
        let verdict = format!(" gives {name} {}, the nearest to {wanted}.", found.shown);
        let mut lines = vec![Line::heading(format!("{} = {best}", varied.name)).plain(verdict)];
        if !bracketed {
            lines.push(Line::blank().notice(format!("The wanted chance lies beyond what {least} to {most} can give.")));
        }
        lines.extend(near.lines().into_iter().skip(1));
        let answer = Balanced {
            field: varied.name.clone(),
            value: best,
            side: &study.side.1,
            goal: study.goal.as_deref(),
            wanted: aim,
            probability: found.chance.probability,
            character_dies: tried[&best].death().map(|it| it.chance.probability),
            in_range: bracketed,
            tried: all.json(),
        };
        console.answer(&answer, lines)
    }
}

//! Pictures of the odds.

mod day;

pub use day::day;

use affray_dice::Chance;
use affray_fight::Encounter;
use affray_fight::odds::{Method, Odds};
use affray_gate::output::plot::{LEFT, MARGIN, Page, SPAN, WIDTH};
use affray_gate::output::svg::{FAINT, INK, PAPER, SERIES, Type};

use super::odds;
use super::sweep::{Axis, Sweep};
use crate::report::odds::chance_of;

/// A colour that no side has.
const ROUNDS: &str = "#8c8472";

/// Who wins, and how long it takes.
pub fn odds(encounter: &Encounter, odds: &Odds) -> String {
    let mut page = Page::new(odds::title(encounter), &odds::method(odds));
    page.write(36.0, Type::HEADING, "Who wins");
    for (place, (name, probability)) in odds::endings(encounter, odds).into_iter().enumerate() {
        let colour = if place < encounter.sides.len() { SERIES[place % SERIES.len()] } else { FAINT };
        page.bar(&name, Chance { probability, trials: odds.trials() }, &chance_of(odds, probability), colour);
    }
    if odds.method != Method::Deadlock {
        page.write(44.0, Type::HEADING, "How many rounds it lasts");
        page.write(18.0, Type::NOTE, &odds::rounds_summary(odds));
        page.histogram(&odds::round_bins(odds, 40), ROUNDS, "rounds");
    }
    page.finish(&odds::small_print(encounter))
}

/// Each chance over one field, with any `wanted` chance marked, or a shaded grid over two.
pub fn sweep(sweep: &Sweep<'_>, wanted: Option<f64>) -> String {
    let mut page = Page::new(sweep.subject.title.clone(), &sweep.method());
    page.write(34.0, Type::HEADING, &sweep.subject.aim.replacen("the", "The", 1));
    match &sweep.columns {
        None => chart(&mut page, sweep, wanted),
        Some(columns) => grid(&mut page, sweep, columns),
    }
    page.finish(&sweep.small_print())
}

fn chart(page: &mut Page, sweep: &Sweep<'_>, wanted: Option<f64>) {
    let names = sweep.points.iter().take(1).flat_map(|point| &point.figures).map(|figure| figure.name.as_str());
    let colours =
        names.zip(SERIES.into_iter().cycle()).map(|(name, it)| (name, if name == "nobody" { FAINT } else { it }));
    let series: Vec<_> = colours.collect();
    page.legend(series.iter().copied(), 3);
    let (height, slot) = (page.scale(1.0), SPAN / sweep.points.len() as f64);
    // Nothing lies between one tactic or weapon and the next, so only evenly spaced numbers are joined.
    let numbers: Option<Vec<i64>> = sweep.rows.values.iter().map(|value| value.parse().ok()).collect();
    let joined = numbers.is_some_and(|it| it.windows(3).all(|run| run[1].abs_diff(run[0]) == run[2].abs_diff(run[1])));
    let count = series.len() as f64;
    let width = if joined { 0.0 } else { (0.8 * slot / count).min(44.0) };
    for (nth, (_, colour)) in series.into_iter().enumerate() {
        let mut points = Vec::new();
        for (place, figure) in sweep.points.iter().filter_map(|point| point.figures.get(nth)).enumerate() {
            let x = LEFT + slot * (place as f64 + 0.5) + width * (nth as f64 + 0.5 - count / 2.0);
            let value = figure.chance.probability;
            if !joined {
                page.svg.rect((x - width / 2.0, height(value)), (width, page.y - height(value)), colour);
            }
            let whisker = if joined { colour } else { INK };
            figure.chance.interval().inspect(|it| page.svg.line(&[(x, height(it.0)), (x, height(it.1))], whisker, 1.5));
            points.push((x, height(value)));
        }
        if joined {
            page.svg.line(&points, colour, 2.0);
            points.into_iter().filter(|_| slot > 9.0).for_each(|point| page.svg.dot(point, colour));
        }
    }
    if let Some(y) = wanted.map(height) {
        page.svg.dashes((LEFT, LEFT + SPAN), y);
        page.svg.text((LEFT + 4.0, y - 5.0), SPAN, Type::NOTE, "wanted");
    }
    page.label((LEFT, SPAN), &sweep.rows.values, &sweep.rows.name);
}

fn grid(page: &mut Page, sweep: &Sweep<'_>, columns: &Axis) {
    const GRID: (f64, f64) = (130.0, WIDTH - MARGIN - 130.0);
    let cell = (GRID.1 / sweep.width() as f64, (900.0 / sweep.rows.values.len() as f64).clamp(14.0, 32.0));
    page.write(26.0, Type::BODY, &sweep.rows.name);
    page.y += 8.0;
    for (value, row) in sweep.rows.values.iter().zip(sweep.points.chunks(sweep.width())) {
        let baseline = page.y + cell.1 / 2.0 + 4.0;
        page.svg.text((GRID.0 - 8.0, baseline), GRID.0 - MARGIN, Type::NOTE.at("end"), value);
        for (place, figure) in row.iter().map(|point| point.aimed_at()).enumerate() {
            let (x, wins) = (GRID.0 + cell.0 * place as f64, figure.chance.probability);
            page.svg.rect((x, page.y), ((cell.0 - 1.0).max(cell.0 * 0.9), cell.1 - 1.0), &shade(wins));
            if cell.0 >= 48.0 {
                let style =
                    Type { size: 11.0, colour: if wins > 0.82 { PAPER } else { INK }, ..Type::BODY.at("middle") };
                page.svg.text((x + cell.0 / 2.0, baseline), cell.0, style, &figure.shown);
            }
        }
        page.y += cell.1;
    }
    page.label(GRID, &columns.values, &columns.name);
    page.y += 16.0;
    for (place, wins) in [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().enumerate() {
        let x = GRID.0 + 80.0 * place as f64;
        page.svg.rect((x, page.y), (20.0, 14.0), &shade(wins));
        page.svg.text((x + 26.0, page.y + 11.0), 50.0, Type::NOTE, &format!("{}%", 100.0 * wins));
    }
    page.y += 14.0;
}

/// From orange for a sure loss, through paper for an even fight, to blue for a sure win.
fn shade(wins: f64) -> String {
    let (end, depth) = if wins < 0.5 { ([232, 131, 58], 1.0 - 2.0 * wins) } else { ([0, 96, 160], 2.0 * wins - 1.0) };
    let mix =
        |(even, end): (u8, u8)| format!("{:02x}", (f64::from(even) * (1.0 - depth) + f64::from(end) * depth) as u8);
    format!("#{}", [243, 240, 230].into_iter().zip(end).map(mix).collect::<String>())
}

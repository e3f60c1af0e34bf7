//! Pictures of the odds.

mod day;

pub use day::day;

use super::fight::odds;
use super::fight::sweep::{Axis, Sweep};
use super::histogram::{self, Bin};
use super::svg::{FAINT, INK, PAPER, RULE, SERIES, Svg, Type};
use super::{chance, distribution};
use crate::dice::{Dice, Distribution};
use crate::odds::goal::Chance;
use crate::odds::{Method, Odds};
use crate::percentile::Encounter;

const WIDTH: f64 = 760.0;
const MARGIN: f64 = 28.0;
const ROOM: f64 = WIDTH - 2.0 * MARGIN;
/// The plotting area of a chart with a scale on its left.
const LEFT: f64 = 76.0;
const SPAN: f64 = WIDTH - MARGIN - LEFT;
const CHART_HEIGHT: f64 = 240.0;
/// A colour that no side has.
const ROUNDS: &str = "#8c8472";

/// A picture that grows downward.
struct Page {
    svg: Svg,
    title: String,
    y: f64,
}

impl Page {
    fn new(title: String, subtitle: &str) -> Self {
        let mut page = Self { svg: Svg::default(), title: title.clone(), y: 12.0 };
        page.write(28.0, Type::TITLE, &title);
        page.write(20.0, Type::NOTE, subtitle);
        page
    }

    fn write(&mut self, below: f64, style: Type, text: &str) {
        self.y += below;
        self.svg.text((MARGIN, self.y), ROOM, style, text);
    }

    fn finish(mut self, notes: &[String]) -> String {
        self.y += 10.0;
        notes.iter().flat_map(|note| Type::NOTE.wrap(note, ROOM)).for_each(|line| self.write(17.0, Type::NOTE, &line));
        self.svg.finish(&self.title, WIDTH, (self.y + 20.0).ceil())
    }

    /// Rules a chart for chances up to `most`, moves to its foot, and returns where a chance falls.
    fn scale(&mut self, most: f64) -> impl Fn(f64) -> f64 + use<> {
        let decade = 10f64.powf((most / 5.0).log10().floor());
        let step =
            [1.0, 2.0, 5.0, 10.0].map(|it| it * decade).into_iter().find(|step| most / step <= 5.001).unwrap_or(most);
        let rules = (most / step - 1e-9).ceil();
        self.y += 16.0 + CHART_HEIGHT;
        let foot = self.y;
        let height = move |chance: f64| foot - CHART_HEIGHT * chance / (rules * step);
        let places = (-(100.0 * step).log10()).ceil().max(0.0) as usize;
        for chance in (0..=rules as u32).map(|rule| f64::from(rule) * step) {
            let y = height(chance);
            self.svg.line(&[(LEFT, y), (LEFT + SPAN, y)], if chance == 0.0 { FAINT } else { RULE }, 1.0);
            self.svg.text((LEFT - 8.0, y + 4.0), LEFT, Type::NOTE.at("end"), &format!("{:.places$}%", 100.0 * chance));
        }
        height
    }

    /// Labels as many evenly spaced slots as there is room for, and then names the axis.
    fn label(&mut self, (left, span): (f64, f64), labels: &[String], name: &str) {
        let slot = span / labels.len() as f64;
        let widest = labels.iter().map(|label| label.chars().count().min(16)).max().unwrap_or(1);
        let every = ((widest as f64 * 7.0 + 12.0) / slot).ceil();
        for (place, label) in labels.iter().enumerate().step_by(every as usize) {
            self.svg.text(
                (left + slot * (place as f64 + 0.5), self.y + 18.0),
                slot * every,
                Type::NOTE.at("middle"),
                label,
            );
        }
        self.y += 38.0;
        self.svg.text((left + span / 2.0, self.y), span, Type::BODY.at("middle"), name);
    }

    /// A named chance, as a bar across the page.
    fn bar(&mut self, name: &str, chance: Chance, figure: &str, colour: &str) {
        const BARS: (f64, f64) = (230.0, 390.0);
        self.y += 30.0;
        let (y, x) = (self.y, |chance: f64| BARS.0 + BARS.1 * chance);
        self.svg.text((BARS.0 - 10.0, y), BARS.0 - MARGIN - 10.0, Type::BODY.at("end"), name);
        self.svg.rect((BARS.0, y - 15.0), (BARS.1, 21.0), RULE);
        self.svg.rect((BARS.0, y - 15.0), (BARS.1 * chance.probability, 21.0), colour);
        let interval = chance.interval().filter(|it| x(it.1) - x(it.0) >= 4.0);
        interval.inspect(|it| self.svg.line(&[(x(it.0), y - 4.5), (x(it.1), y - 4.5)], INK, 2.0));
        self.svg.text((x(1.0) + 10.0, y), 125.0, Type::BODY, format!("{figure} {}", chance::spread(chance)).trim_end());
    }

    /// What each colour stands for.
    fn legend<'a>(&mut self, series: impl IntoIterator<Item = (&'a str, &'a str)>, across: usize) {
        for (place, (name, colour)) in series.into_iter().enumerate() {
            self.y += if place % across == 0 { 24.0 } else { 0.0 };
            let (width, x) = (SPAN / across as f64, LEFT + (place % across) as f64 * SPAN / across as f64);
            self.svg.dot((x + 4.0, self.y - 4.0), colour);
            self.svg.text((x + 14.0, self.y), width - 20.0, Type::BODY, name);
        }
    }

    fn histogram(&mut self, bins: &[Bin], colour: &str, name: &str) {
        let (height, slot) = (self.scale(histogram::tallest(bins)), SPAN / bins.len() as f64);
        let width = (slot * 0.86).min(90.0);
        for (place, bin) in bins.iter().enumerate() {
            let corner = (LEFT + slot * (place as f64 + 0.5) - width / 2.0, height(bin.chance));
            self.svg.rect(corner, (width, self.y - corner.1), colour);
        }
        // The outer bins may take in long tails, which their labels own up to.
        let label = |(place, bin): (usize, &Bin)| match place {
            _ if bin.first == bin.last => bin.first.to_string(),
            0 => format!("≤{}", bin.last),
            _ if place == bins.len() - 1 => format!("≥{}", bin.first),
            _ => format!("{}–{}", bin.first, bin.last),
        };
        self.label((LEFT, SPAN), &bins.iter().enumerate().map(label).collect::<Vec<_>>(), name);
    }
}

/// Who wins, and how long it takes.
pub fn odds(encounter: &Encounter, odds: &Odds) -> String {
    let mut page = Page::new(odds::title(encounter), &odds::method(odds));
    page.write(36.0, Type::HEADING, "Who wins");
    for (place, (name, probability)) in odds::endings(encounter, odds).into_iter().enumerate() {
        let colour = if place < encounter.sides.len() { SERIES[place % SERIES.len()] } else { FAINT };
        page.bar(&name, Chance { probability, trials: odds.trials() }, &chance::of(odds, probability), colour);
    }
    if odds.method != Method::Deadlock {
        page.write(44.0, Type::HEADING, "How many rounds it lasts");
        page.write(18.0, Type::NOTE, &odds::rounds_summary(odds));
        page.histogram(&odds::round_bins(odds, 40), ROUNDS, "rounds");
    }
    page.finish(&odds::small_print(encounter))
}

pub fn dice(dice: &Dice, totals: &Distribution) -> String {
    let mut page = Page::new(dice.to_string(), &distribution::summary(totals));
    let (least, most) = dice.bounds();
    let mut slots = totals.totals().to_vec();
    // Where there is room, totals that cannot come up show as gaps.
    if most.abs_diff(least) < 100 {
        let chance = |total| slots.iter().find(|slot| slot.0 == total).map_or(0.0, |slot| slot.1);
        slots = (least..=most).map(|total| (total, chance(total))).collect();
    }
    page.histogram(&histogram::bins(&slots, 100), SERIES[0], "total");
    page.finish(&[])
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

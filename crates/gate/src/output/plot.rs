//! A page of charts, and the picture of some dice.

use affray_dice::{Chance, Dice, Distribution};

use super::histogram::{self, Bin};
use super::svg::{FAINT, INK, RULE, SERIES, Svg, Type};
use super::{chance, distribution};

pub const WIDTH: f64 = 760.0;
pub const MARGIN: f64 = 28.0;
const ROOM: f64 = WIDTH - 2.0 * MARGIN;
/// The plotting area of a chart with a scale on its left.
pub const LEFT: f64 = 76.0;
pub const SPAN: f64 = WIDTH - MARGIN - LEFT;
const CHART_HEIGHT: f64 = 240.0;

/// A picture that grows downward.
#[derive(Debug)]
pub struct Page {
    pub svg: Svg,
    title: String,
    pub y: f64,
}

impl Page {
    pub fn new(title: String, subtitle: &str) -> Self {
        let mut page = Self { svg: Svg::default(), title: title.clone(), y: 12.0 };
        page.write(28.0, Type::TITLE, &title);
        page.write(20.0, Type::NOTE, subtitle);
        page
    }

    pub fn write(&mut self, below: f64, style: Type, text: &str) {
        self.y += below;
        self.svg.text((MARGIN, self.y), ROOM, style, text);
    }

    pub fn finish(mut self, notes: &[String]) -> String {
        self.y += 10.0;
        notes.iter().flat_map(|note| Type::NOTE.wrap(note, ROOM)).for_each(|line| self.write(17.0, Type::NOTE, &line));
        self.svg.finish(&self.title, WIDTH, (self.y + 20.0).ceil())
    }

    /// Rules a chart for chances up to `most`, moves to its foot, and returns where a chance falls.
    pub fn scale(&mut self, most: f64) -> impl Fn(f64) -> f64 + use<> {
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
    pub fn label(&mut self, (left, span): (f64, f64), labels: &[String], name: &str) {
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
    pub fn bar(&mut self, name: &str, chance: Chance, figure: &str, colour: &str) {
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
    pub fn legend<'a>(&mut self, series: impl IntoIterator<Item = (&'a str, &'a str)>, across: usize) {
        for (place, (name, colour)) in series.into_iter().enumerate() {
            self.y += if place % across == 0 { 24.0 } else { 0.0 };
            let (width, x) = (SPAN / across as f64, LEFT + (place % across) as f64 * SPAN / across as f64);
            self.svg.dot((x + 4.0, self.y - 4.0), colour);
            self.svg.text((x + 14.0, self.y), width - 20.0, Type::BODY, name);
        }
    }

    pub fn histogram(&mut self, bins: &[Bin], colour: &str, name: &str) {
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

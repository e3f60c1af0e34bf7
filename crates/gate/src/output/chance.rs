//! Chances as figures and bars. Nothing that might happen is shown as 0%, nor its opposite as 100%.

use affray_dice::{Chance, Interval};

use super::Table;

const BAR_CELLS: f64 = 30.0;

/// An exact probability.
pub fn exact(chance: f64) -> String {
    match chance {
        ..=0.0 => "0%".into(),
        ..0.00005 => "<0.01%".into(),
        ..0.99995 => format!("{:.2}%", 100.0 * chance),
        ..1.0 => ">99.99%".into(),
        _ => "100%".into(),
    }
}

/// A chance as a percentage. Exact odds drop the vanishingly unlikely, so even their 0 and 1 are not shown as certain.
pub fn figure(chance: Chance) -> String {
    let share = chance.probability.clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON);
    chance.interval().map_or_else(|| exact(share), |interval| sampled(share, interval))
}

/// A chance's margin, or nothing if the chance is exact or is shown only as a bound.
pub fn spread(chance: Chance) -> String {
    chance.interval().filter(|_| !figure(chance).starts_with(['<', '>'])).map(margin).unwrap_or_default()
}

/// A chance from few trials, to the nearest point.
pub fn rough(chance: Chance) -> String {
    match 100.0 * chance.probability {
        ..0.5 => "<1%".into(),
        99.5.. => ">99%".into(),
        points => format!("{points:.0}%"),
    }
}

/// A chance as someone would have typed it: `75%`, not `75.00%`.
pub fn wanted(chance: f64) -> String {
    exact(chance).replace(".00%", "%")
}

/// A 95% interval, low and then high. That of an exact chance has no width.
pub type Bounds = (f64, f64);

pub fn bounds(chance: Chance) -> Bounds {
    chance.interval().map_or((chance.probability, chance.probability), |Interval(low, high)| (low, high))
}

/// Named chances, each with its margin and a bar.
pub fn table(rows: impl IntoIterator<Item = (String, Chance)>) -> Table {
    Table::new([""; 4]).with(rows.into_iter().map(|(name, it)| [name, figure(it), spread(it), bar(it.probability)]))
}

/// A probability that may be tiny, to four figures.
pub fn precise(chance: f64) -> String {
    match chance {
        ..=0.0 => "<1e-300%".into(),
        ..0.0001 => format!("{:.3e}%", 100.0 * chance),
        _ => exact(chance),
    }
}

/// A share of some trials, to as many places as its interval can bear.
pub fn sampled(chance: f64, interval: Interval) -> String {
    let places = places(interval);
    let scale = 10f64.powi(places as i32);
    match 100.0 * chance * scale {
        units if units < 0.5 => format!("<{:.places$}%", (100.0 * interval.1 * scale).ceil().max(1.0) / scale),
        units if units >= 100.0 * scale - 0.5 => {
            format!(">{:.places$}%", (100.0 * interval.0 * scale).floor().min(100.0 * scale - 1.0) / scale)
        }
        units => format!("{:.places$}%", units / scale),
    }
}

fn places(interval: Interval) -> usize {
    if interval.margin() < 0.002 { 2 } else { 1 }
}

/// `±0.10`, in points of percent.
pub fn margin(interval: Interval) -> String {
    let places = places(interval);
    let scale = 10f64.powi(places as i32);
    format!("±{:.places$}", (100.0 * interval.margin() * scale).ceil() / scale)
}

/// A bar, full at 1, drawn to an eighth of a cell.
pub fn bar(share: f64) -> String {
    let eighths = (share.clamp(0.0, 1.0) * BAR_CELLS * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// `1,000,000`.
pub fn count(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

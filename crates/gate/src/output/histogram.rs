//! A distribution, gathered into few enough bars to look at.

/// Totals from `first` to `last`, and their chance together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bin {
    pub first: i32,
    pub last: i32,
    pub chance: f64,
}

impl Bin {
    pub fn label(&self) -> String {
        if self.first == self.last { self.first.to_string() } else { format!("{} to {}", self.first, self.last) }
    }
}

/// A bin for each total if there are at most `most`, and otherwise as [`gathered`].
pub fn bins(totals: &[(i32, f64)], most: usize) -> Vec<Bin> {
    if totals.len() > most {
        return gathered(totals, most);
    }
    totals.iter().map(|&(total, chance)| Bin { first: total, last: total, chance }).collect()
}

/// About `most` bins, of equal width but for two that take in any long thin tails.
pub fn gathered(totals: &[(i32, f64)], most: usize) -> Vec<Bin> {
    const TAIL: f64 = 0.001;
    let thin = |side: &mut dyn Iterator<Item = &(i32, f64)>| {
        let mut sum = 0.0;
        let tail = side.take_while(|total| {
            sum += total.1;
            sum < TAIL
        });
        Some(tail.count()).filter(|&count| count > totals.len() / (4 * most)).unwrap_or(0)
    };
    let (low, rest) = totals.split_at(thin(&mut totals.iter()));
    let thick = rest.len() - thin(&mut rest.iter().rev());
    let width = thick.div_ceil(most).max(1);
    let (body, high) = rest.split_at(thick.next_multiple_of(width).min(rest.len()));
    let runs = std::iter::once(low).chain(body.chunks(width)).chain([high]);
    let bin = |run: &[(i32, f64)]| {
        Some(Bin { first: run.first()?.0, last: run.last()?.0, chance: run.iter().map(|total| total.1).sum() })
    };
    runs.filter_map(bin).collect()
}

pub fn tallest(bins: &[Bin]) -> f64 {
    bins.iter().map(|bin| bin.chance).fold(f64::MIN_POSITIVE, f64::max)
}

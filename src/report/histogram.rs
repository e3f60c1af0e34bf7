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

/// About `most` bins, of equal width but for two that take in the long thin tails.
pub fn bins(totals: &[(i32, f64)], most: usize) -> Vec<Bin> {
    const TAIL: f64 = 0.001;
    let thin = |side: &mut dyn Iterator<Item = &(i32, f64)>| {
        let mut sum = 0.0;
        let count = side.take_while(|total| {
            sum += total.1;
            sum < TAIL
        });
        if totals.len() > most { count.count() } else { 0 }
    };
    let (low, rest) = totals.split_at(thin(&mut totals.iter()));
    let (body, high) = rest.split_at(rest.len() - thin(&mut rest.iter().rev()));
    let runs = std::iter::once(low).chain(body.chunks(body.len().div_ceil(most).max(1))).chain([high]);
    let bin = |run: &[(i32, f64)]| {
        Some(Bin { first: run.first()?.0, last: run.last()?.0, chance: run.iter().map(|total| total.1).sum() })
    };
    runs.filter_map(bin).collect()
}

pub fn tallest(bins: &[Bin]) -> f64 {
    bins.iter().map(|bin| bin.chance).fold(f64::MIN_POSITIVE, f64::max)
}

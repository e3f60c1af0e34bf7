//! One monk's DPT, as places on a grid.

use crate::{Bout, Corner, Pair, State};

/// The most pairs of places in a grid, and the most places for one monk.
const MOST_PAIRS: f64 = 4900.0;
const MOST_PLACES: f64 = 600.0;

/// A place is how many of the opponent's half-strength blows would kill the monk, so place 0 is death.
#[derive(Clone, Debug)]
pub(super) struct Track {
    /// The DPT at the top place.
    from: i32,
    step: f64,
    pub top: usize,
    /// The places below this are at half strength.
    strong: usize,
    /// How many half blows a step is. If more than 1, the bout is modelled with blows and sets that much larger.
    pub coarseness: f64,
    /// The chance of a grab at each place.
    pub grab: Vec<f32>,
}

impl Track {
    /// For a bout from this DPT downwards.
    pub fn pair(bout: &Bout, from: Pair<i32>) -> Pair<Self> {
        let coarseness = Self::coarseness(bout, from);
        Pair::from_fn(|monk| {
            let step = half_blow(bout, !monk) * coarseness;
            let top = (f64::from(from[monk]) / step).ceil().max(1.0) as usize;
            let dpt = |place: usize| from[monk] - ((top - place) as f64 * step) as i32;
            let strong = (1..=top).find(|&place| !bout.is_weakened_at(monk, dpt(place))).unwrap_or(top + 1);
            let grab = |place| {
                let (dpt, half_strength) = (Pair::from_fn(|_| dpt(place).max(1)), Pair::from_fn(|_| place < strong));
                f32::from(bout.need_to_grab(&State { dpt, half_strength, ..bout.start() }, monk).chance()) / 100.0
            };
            Self { from: from[monk], step, top, strong, coarseness, grab: (0..=top).map(grab).collect() }
        })
    }

    pub fn coarseness(bout: &Bout, from: Pair<i32>) -> f64 {
        let [own, other] = Corner::BOTH.map(|monk| f64::from(from[monk]) / half_blow(bout, !monk));
        (own * other / MOST_PAIRS).sqrt().max(own.max(other) / MOST_PLACES).max(1.0)
    }

    /// How many of the opponent's places a normal blow from this place takes.
    pub fn blow(&self, place: usize) -> usize {
        if place < self.strong { 1 } else { 2 }
    }

    /// The two places that stand for a living monk's DPT, with their shares.
    pub fn places(&self, dpt: i32, is_weakened: bool) -> [(usize, f64); 2] {
        if self.coarseness > 1.0 {
            let place = (self.top as f64 - f64::from(self.from - dpt) / self.step).clamp(0.5, self.top as f64);
            return [(place.floor() as usize, 1.0 - place.fract()), (place.ceil() as usize, place.fract())];
        }
        // A half blow rounds down, and that must not carry a monk across the line of half strength.
        let place = (f64::from(dpt) / self.step).ceil() as usize;
        let place = if is_weakened { place.min(self.strong - 1) } else { place.max(self.strong) }.clamp(1, self.top);
        [(place, 1.0), (place, 0.0)]
    }
}

fn half_blow(bout: &Bout, monk: Corner) -> f64 {
    f64::from(bout.monks[monk].damage(2, true).max(1)) / 2.0
}

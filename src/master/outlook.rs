//! What a position after the set is worth: a guess, and the only one in the solver.
//!
//! It takes the rest of the bout for a race, in which each monk lands blows at the rate that good
//! play gives. The race knows of half strength, death, falls, holds and the turn limit.

use std::collections::HashMap;

use crate::arena::{Bout, Corner, Guard, Pair, Range, Stance, UNITS_IN_A_SET};

/// With this many sets left, the turn limit is too far off to matter.
pub(super) const HORIZON: u32 = 30;
/// A tougher monk's DPT is cut into this many steps, and not into half blows.
const MAX_STEPS: f64 = 48.0;
/// Of the blows that land, the shares that are normal, double and triple.
const FORCES: [f32; 3] = [0.62, 0.30, 0.08];
/// The chance of a normal blow, each unit, on a monk who is down or held.
const AT_HIS_MERCY: f32 = 0.55;
const MOST_BLOWS: usize = 3 * UNITS_IN_A_SET;

/// The chance that a free monk's attack lands in a unit, as measured between masters.
fn landing_chance(guard: Guard) -> f32 {
    match guard {
        Guard::Single => 0.24,
        Guard::Stepped => 0.21,
        Guard::Best => 0.10,
    }
}

/// One monk's DPT, in steps of half his opponent's blow.
#[derive(Clone, Copy, Debug)]
struct Track {
    dpt: i32,
    step: f64,
    /// Steps lost at which the monk is at half strength, and dead.
    weak: usize,
    dead: usize,
}

impl Track {
    fn of(bout: &Bout, monk: Corner) -> Self {
        let dpt = bout.monks[monk].dpt();
        let step = (f64::from(bout.monks[!monk].dpg()) / 2.0).max(f64::from(dpt) / MAX_STEPS);
        let dead = (f64::from(dpt) / step).ceil() as usize;
        let weak =
            (0..dead).find(|&steps| bout.is_weakened_at(monk, dpt - (steps as f64 * step) as i32)).unwrap_or(dead);
        Self { dpt, step, weak, dead }
    }

    /// Rounding must not carry a monk across either line.
    fn place(self, dpt_left: i32, weakened: bool) -> usize {
        let steps = (f64::from(self.dpt - dpt_left) / self.step).round() as usize;
        if weakened { steps.max(self.weak) } else { steps.min(self.weak - 1) }.min(self.dead - 1)
    }
}

/// After each unit of a set, the chance of having taken each number of normal blows.
type Battering = [[f32; MOST_BLOWS + 1]; UNITS_IN_A_SET];

fn battering(guard: Guard, stance: Stance, victim: Corner) -> Battering {
    let held_for = |monk| stance.hold.filter(|hold| hold.holder != monk).map_or(0, |hold| usize::from(hold.units_left));
    let mut so_far = [0.0; MOST_BLOWS + 1];
    so_far[0] = 1.0;
    std::array::from_fn(|unit| {
        let forces = if unit < usize::from(stance.down[!victim]) || unit + 1 < held_for(!victim) {
            [0.0; 3]
        } else if unit < usize::from(stance.down[victim]).max(held_for(victim)) {
            [AT_HIS_MERCY, 0.0, 0.0]
        } else {
            FORCES.map(|share| share * landing_chance(guard))
        };
        let before = so_far;
        for (blows, chance) in so_far.iter_mut().enumerate() {
            let landed = (1..=blows).zip(forces).map(|(force, share)| share * before[blows - force]);
            *chance = before[blows] * (1.0 - forces.iter().sum::<f32>()) + landed.sum::<f32>();
        }
        so_far
    })
}

/// The challenger's share of a win, for each stance and pair of DPT that a set can start from.
#[derive(Debug)]
pub(super) struct Outlook {
    tracks: Pair<Track>,
    by_stance: HashMap<Stance, Vec<f32>>,
}

impl Outlook {
    pub fn new(bout: &Bout, stances: &[Stance], sets_left: u32) -> Self {
        let mut outlook = Self { tracks: Pair::from_fn(|monk| Track::of(bout, monk)), by_stance: HashMap::new() };
        let stopped = vec![0.5; outlook.tracks.challenger.dead * outlook.tracks.incumbent.dead];
        let set_from =
            |stance, later: &[f32]| outlook.set(&Pair::from_fn(|monk| battering(bout.book.guard, stance, monk)), later);
        let later = (1..sets_left.min(HORIZON)).fold(stopped.clone(), |later, _| set_from(Stance::default(), &later));
        let mut by_stance = HashMap::new();
        for stance in stances.iter().copied().map(rangeless) {
            by_stance
                .entry(stance)
                .or_insert_with(|| if sets_left == 0 { stopped.clone() } else { set_from(stance, &later) });
        }
        outlook.by_stance = by_stance;
        outlook
    }

    /// Where a pair of DPT is in the lists that [`Outlook::values`] gives.
    pub fn place(&self, bout: &Bout, dpt: Pair<i32>) -> usize {
        let place = Pair::from_fn(|monk| self.tracks[monk].place(dpt[monk], bout.is_weakened_at(monk, dpt[monk])));
        place.challenger * self.tracks.incumbent.dead + place.incumbent
    }

    /// For any of the stances that it was made with.
    pub fn values(&self, stance: Stance) -> &[f32] {
        &self.by_stance[&rangeless(stance)]
    }

    /// The values one set earlier than `later`.
    fn set(&self, battering: &Pair<Battering>, later: &[f32]) -> Vec<f32> {
        let width = self.tracks.incumbent.dead;
        let value = |place: usize| {
            let lost = Pair { challenger: place / width, incumbent: place % width };
            let blow = Pair::from_fn(|victim| if lost[!victim] >= self.tracks[!victim].weak { 1 } else { 2 });
            let survivable =
                Pair::from_fn(|monk| (self.tracks[monk].dead - lost[monk]).div_ceil(blow[monk]).min(MOST_BLOWS + 1));
            let (mut alive, mut value) = (Pair::from_fn(|_| 1.0), 0.0);
            for unit in 0..UNITS_IN_A_SET {
                let still = Pair::from_fn(|monk| battering[monk][unit][..survivable[monk]].iter().sum::<f32>());
                value += (alive.incumbent - still.incumbent) * f32::midpoint(alive.challenger, still.challenger);
                alive = still;
            }
            let ends = |monk: Corner| {
                (lost[monk]..).step_by(blow[monk]).zip(&battering[monk][UNITS_IN_A_SET - 1][..survivable[monk]])
            };
            for (row, chance) in ends(Corner::Challenger) {
                value += chance
                    * ends(Corner::Incumbent).map(|(column, chance)| chance * later[row * width + column]).sum::<f32>();
            }
            value.clamp(0.0, 1.0)
        };
        (0..later.len()).map(value).collect()
    }
}

fn rangeless(stance: Stance) -> Stance {
    Stance { range: Range::Kick, ..stance }
}

//! The master's advice as data: all of it for scripts, and one monk's share for his page.

use affray_arena::{Corner, Order, Pair, Set, UNITS_IN_A_SET};
use serde::Serialize;

use super::{Advice, PLANS_SHOWN, Trial};

#[derive(Debug, Serialize)]
pub struct Json {
    /// Each monk's whole mixture, heaviest first.
    #[serde(flatten)]
    plans: Pair<Vec<WeightedPlan>>,
    gap: f64,
    gap_is_lower_bound: bool,
    audited_gap: Option<f64>,
    set: u32,
    effort: u32,
    value: Pair<f64>,
    drawn: Pair<String>,
    units: Pair<Vec<Vec<WeightedOrder>>>,
    plan: Option<TrialJson>,
    left_out: Vec<&'static str>,
}

/// What one monk is told. Above all, it lacks the set that was drawn for the other.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct AdviceView {
    set: u32,
    value: f64,
    drawn: String,
    /// The heaviest few.
    plans: Vec<WeightedPlan>,
    plans_mixed: usize,
    /// For each unit, the likeliest first.
    units: Pair<Vec<Vec<WeightedOrder>>>,
    gap: f64,
    gap_is_lower_bound: bool,
    small_print: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct WeightedPlan {
    orders: String,
    weight: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct WeightedOrder {
    order: Order,
    weight: f64,
}

#[derive(Debug, Serialize)]
struct TrialJson {
    #[serde(rename = "for")]
    monk: Corner,
    #[serde(flatten)]
    plan: ValuedPlan,
    counters: Vec<ValuedPlan>,
}

#[derive(Debug, Serialize)]
struct ValuedPlan {
    orders: String,
    /// Its writer's share of a win.
    value: f64,
}

impl Advice {
    pub fn json(&self) -> Json {
        let plan = self.trial.as_ref().map(|Trial { monk, set, share, counters }| TrialJson {
            monk: *monk,
            plan: ValuedPlan { orders: set.to_string(), value: *share },
            counters: counters.iter().map(|it| ValuedPlan { orders: it.set().to_string(), value: it.share }).collect(),
        });
        Json {
            plans: Pair::from_fn(|monk| self.plans(monk).collect()),
            gap: self.solution.gap,
            gap_is_lower_bound: !self.solution.is_proven,
            audited_gap: self.audited_gap,
            set: self.state.sets + 1,
            effort: self.effort.0,
            value: Pair::from_fn(|monk| self.share(monk)),
            drawn: self.drawn.as_ref().map(Set::to_string),
            units: self.units(),
            plan,
            left_out: self.left_out(),
        }
    }

    pub fn view(&self, monk: Corner) -> AdviceView {
        AdviceView {
            set: self.state.sets + 1,
            value: self.share(monk),
            drawn: self.drawn[monk].to_string(),
            plans: self.plans(monk).take(PLANS_SHOWN).collect(),
            plans_mixed: self.plans(monk).count(),
            units: self.units(),
            gap: self.solution.gap,
            gap_is_lower_bound: !self.solution.is_proven,
            small_print: self.small_print(),
        }
    }

    fn plans(&self, monk: Corner) -> impl Iterator<Item = WeightedPlan> {
        self.solution.mixtures[monk].sets().map(|(set, weight)| WeightedPlan { orders: set.to_string(), weight })
    }

    fn units(&self) -> Pair<Vec<Vec<WeightedOrder>>> {
        self.solution.mixtures.as_ref().map(|mixture| {
            let likely = |unit| {
                mixture.in_unit(unit).into_iter().map(|(order, weight)| WeightedOrder { order, weight }).collect()
            };
            (0..UNITS_IN_A_SET).map(likely).collect()
        })
    }
}

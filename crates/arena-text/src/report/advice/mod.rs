//! The master's advice, in a form that a person can use.

mod view;

pub use view::{AdviceView, Json};

use std::collections::BTreeSet;

use affray_arena::master::{Counter, Effort, Master, Mixture, Solution, share};
use affray_arena::{Bout, Corner, Pair, Set, State, UNITS_IN_A_SET};
use affray_dice::Seeded;
use affray_gate::output::{Line, Table, plural};

const PLANS_SHOWN: usize = 4;
const ORDERS_SHOWN: usize = 4;
const COUNTERS_SHOWN: usize = 3;

/// For the set that follows `state`.
#[derive(Clone, Debug)]
pub struct Advice {
    bout: Bout,
    state: State,
    effort: Effort,
    solution: Solution,
    /// A set for each to write, drawn by weight.
    drawn: Pair<Set>,
    audited_gap: Option<f64>,
    trial: Option<Trial>,
}

/// A plan of somebody's own, put to the test.
#[derive(Clone, Debug)]
struct Trial {
    monk: Corner,
    set: Set,
    /// Its writer's share of a win against the other's mixture.
    share: f64,
    counters: Vec<Counter>,
}

impl Advice {
    /// This is where the master thinks, so it takes seconds. The bout must be between sets.
    pub fn new(master: &Master, state: &State, dice: &mut Seeded) -> Self {
        Self::of(master.advice(state), master, state, dice)
    }

    /// From a solution that this master has already found.
    pub fn of(solution: Solution, master: &Master, state: &State, dice: &mut Seeded) -> Self {
        Self {
            bout: master.bout().clone(),
            state: *state,
            effort: master.effort(),
            drawn: Pair::from_fn(|monk| solution.mixtures[monk].draw_set(dice)),
            solution,
            audited_gap: None,
            trial: None,
        }
    }

    pub fn audit(&mut self, master: &Master) {
        self.audited_gap = Some(master.audit(&self.state, &self.solution));
    }

    /// Adds how a legal plan fares, and what beats it. It is a mixture of [one set](Mixture::only).
    pub fn try_plan(&mut self, master: &Master, monk: Corner, plan: &Mixture) {
        let advised = &self.solution.mixtures[!monk];
        let value = master.value_of(&self.state, Pair::facing(monk, plan, advised));
        let (mut counters, mut seen) = (master.counters(&self.state, !monk, plan, Some(advised)), BTreeSet::new());
        // Sets that differ only in their grabs would crowd out the rest.
        counters.retain(|it| seen.insert(it.orders));
        counters.truncate(COUNTERS_SHOWN);
        self.trial = plan.sets().next().map(|(set, _)| Trial { monk, set, share: share(monk, value), counters });
    }

    /// With the mixtures of these monks only.
    pub fn lines(&self, monks: &[Corner]) -> Vec<Line> {
        let prospects = Corner::BOTH.map(|monk| format!("{} {}", self.name(monk), percent(self.share(monk))));
        let mut lines = vec![
            Line::heading(format!("Advice for set {}", self.state.sets + 1)),
            Line::at(1)
                .plain(format!("Chance of winning: {}", prospects.join(", ")))
                .faint(" (no winner counts as half)"),
        ];
        lines.extend(monks.iter().flat_map(|&monk| self.mixture_lines(monk)));
        lines.extend(self.trial.iter().flat_map(|trial| self.trial_lines(trial)));
        lines.push(Line::blank());
        lines.extend(self.small_print().into_iter().map(|text| Line::blank().faint(text)));
        lines
    }

    /// For one monk in the middle of a bout, on a small screen.
    pub fn brief(&self, monk: Corner) -> Vec<Line> {
        let chance = format!("The master puts your chance at about {}.", percent(self.share(monk)));
        let lines = self.mixture_lines(monk).into_iter().skip(1);
        lines.chain([Line::at(1).plain(chance).faint(" No winner counts as half.")]).collect()
    }

    fn mixture_lines(&self, monk: Corner) -> Vec<Line> {
        let mixture = &self.solution.mixtures[monk];
        let mut plans = Table::new(["Weight", "Heaviest plans"]);
        for (set, weight) in mixture.sets().take(PLANS_SHOWN) {
            plans.row([weight_of(weight), set.to_string()]);
        }
        let mut units = Table::new(["Unit", "Likeliest orders"]);
        for unit in 0..UNITS_IN_A_SET {
            let likely = mixture.in_unit(unit).into_iter().take(ORDERS_SHOWN).filter(|it| it.1 >= 0.005);
            let likely: Vec<_> = likely.map(|(order, chance)| format!("{order} ({:.0}%)", 100.0 * chance)).collect();
            units.row([(unit + 1).to_string(), likely.join(", ")]);
        }
        let title = Line::blank().name(self.name(monk));
        let title = title.plain(format!(" mixes {}", plural(mixture.plans().len(), "plan")));
        let drawn = Line::at(1).plain("Write ").success(self.drawn[monk].to_string()).faint(" (drawn by weight)");
        [vec![Line::blank(), title, drawn], plans.lines(1), units.lines(1)].concat()
    }

    fn trial_lines(&self, Trial { monk, set, share, counters }: &Trial) -> Vec<Line> {
        let (name, other) = (self.name(*monk), self.name(!*monk));
        let mut table = Table::new([format!("{other} wins"), "If he guesses it, and writes".into()]);
        counters.iter().for_each(|counter| table.row([percent(counter.share), counter.set().to_string()]));
        let fares = format!(
            "Against {other}'s mixture he wins {}, where his own mixture wins {}.",
            percent(*share),
            percent(self.share(*monk))
        );
        let title = Line::heading(format!("If {name} writes {set}"));
        [vec![Line::blank(), title, Line::at(1).plain(fares)], table.lines(1)].concat()
    }

    /// How far to trust it.
    fn small_print(&self) -> Vec<String> {
        let Solution { gap, is_proven, .. } = self.solution;
        let gap = match is_proven {
            true => format!("Proven gap {gap:.4} of a win: no reply gains more, even by declining grabs."),
            false => format!("Gap {gap:.3} of a win: what the best reply found would gain."),
        };
        let audit = self.audited_gap.map(|gap| format!("Audited gap {gap:.3}, by a search with 20 times the effort."));
        let bound = (!is_proven).then_some("A gap found by search is a lower bound: a better search may find more.");
        [gap].into_iter().chain(audit).chain(bound.into_iter().chain(self.left_out()).map(Into::into)).collect()
    }

    fn left_out(&self) -> Vec<&'static str> {
        let choices = match (self.bout.book.order_changes, self.solution.is_proven) {
            (true, _) => "The model leaves out order changes, concession and declined grabs.",
            (false, false) => "The model leaves out concession and declined grabs.",
            (false, true) => "The model leaves out concession.",
        };
        vec![choices, "What a position is worth after this set is an estimate, from solved sets."]
    }

    fn name(&self, monk: Corner) -> String {
        self.bout.name(monk)
    }

    fn share(&self, monk: Corner) -> f64 {
        share(monk, self.solution.value)
    }
}

/// A model's figure, which is never a certainty.
fn percent(share: f64) -> String {
    match share {
        ..0.01 => "<1%".into(),
        ..=0.99 => format!("{:.0}%", 100.0 * share),
        _ => ">99%".into(),
    }
}

fn weight_of(weight: f64) -> String {
    if weight < 0.001 { "<0.1%".into() } else { format!("{:.1}%", 100.0 * weight) }
}

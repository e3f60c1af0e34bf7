//! A bout's review, for scripts, pages and the terminal.

use affray_arena::coach::{self, Judged, Ledger, Review, Threat, UnitOutlook};
use affray_arena::{Corner, Order, Pair, Set, UNITS_IN_A_SET};
use affray_gate::output::{Line, Table, chance, list, plural};
use serde::Serialize;

use super::{bout, record, why};

/// A cost under this share of a win is within the solver's own error.
const TRIFLING: f64 = 0.01;
/// How many of a set's units are blamed.
const UNITS_BLAMED: usize = 2;
/// A unit is blamed only if it loses at least this much DPT against the better set.
const WORTH_BLAMING: f64 = 4.0;
/// A sweep or a blow is blamed only if its chance is at least this.
const OFTEN: f64 = 0.15;

/// Chances are shares of a win, with no winner as half.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ReviewView {
    sets: Vec<SetReview>,
    #[serde(flatten)]
    monks: Pair<MonkReview>,
    /// The widest of the sets' gaps.
    gap: f64,
    small_print: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct SetReview {
    set: usize,
    #[serde(flatten)]
    monks: Pair<OrdersReview>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct OrdersReview {
    /// Without any that the bout's end left unknown.
    orders: String,
    cost: f64,
    /// Null if no unit of the set was read.
    better: Option<String>,
    #[serde(flatten)]
    ledger: Ledger,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct MonkReview {
    name: String,
    /// Of all his sets.
    cost: f64,
    #[serde(flatten)]
    ledger: Ledger,
    summary: String,
    /// Null if no set cost more than a trifle.
    costliest: Option<CostliestSet>,
    habits: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct CostliestSet {
    set: usize,
    cost: f64,
    orders: String,
    better: String,
    why: Vec<String>,
}

impl ReviewView {
    pub fn new(review: &Review) -> Self {
        let sets = review.sets.iter().enumerate().map(|(place, set)| {
            let monks = Pair::from_fn(|monk| {
                let judged = set.monks.as_ref().map(|monks| &monks[monk]);
                OrdersReview {
                    orders: judged.map(|it| Set::of(it.orders.clone()).to_string()).unwrap_or_default(),
                    cost: set.cost(monk),
                    better: judged.map(|it| Set::of(it.better).to_string()),
                    ledger: review.ledger(monk, place..place + 1),
                }
            });
            SetReview { set: place + 1, monks }
        });
        let gap = review.sets.iter().map(|set| set.gap).fold(0.0, f64::max);
        let small_print = vec![
            "A point is a hundredth of a win, and no winner counts as half.".into(),
            "A set's cost is what it gave away against the other's best mixture, whatever he really wrote.".into(),
            "Luck is the rest: which sets happened to meet, the dice, and order changes.".into(),
            format!("These are the master's estimates. His widest gap was {}.", points(gap)),
        ];
        Self { sets: sets.collect(), monks: Pair::from_fn(|monk| MonkReview::new(review, monk)), gap, small_print }
    }

    pub fn lines(&self) -> Vec<Line> {
        let Pair { challenger, incumbent } = self.monks.as_ref().map(|monk| &monk.name);
        let mut table = Table::new([
            "Set".into(),
            format!("{challenger}'s cost"),
            format!("{incumbent}'s cost"),
            format!("{challenger}'s luck"),
            "His chance".into(),
            String::new(),
        ]);
        let start = self.monks.challenger.ledger.chance_before;
        table.row([String::new(), String::new(), String::new(), String::new(), percent(start), chance::bar(start)]);
        for SetReview { set, monks } in &self.sets {
            let (costs, Ledger { luck, chance_after, .. }) =
                (monks.as_ref().map(|it| it.cost), monks.challenger.ledger);
            let [own, other] = Corner::BOTH.map(|monk| whole(costs[monk]).to_string());
            table.row([
                set.to_string(),
                own,
                other,
                format!("{:+}", whole(luck)),
                percent(chance_after),
                chance::bar(chance_after),
            ]);
        }
        let monks = Corner::BOTH.into_iter().flat_map(|monk| self.monks[monk].lines());
        let small_print = self.small_print.iter().map(|text| Line::blank().faint(text));
        table.lines(1).into_iter().chain(monks).chain([Line::blank()]).chain(small_print).collect()
    }
}

/// The bout's title, and how it ended.
pub fn opening(review: &Review) -> Vec<Line> {
    let (fought, end) = (&review.transcript.bout, review.transcript.end());
    let verdict = end.outcome.map_or("The bout is unfinished.".into(), |outcome| bout::verdict(fought, outcome));
    bout::opening(fought).into_iter().take(1).chain([Line::of(verdict), Line::blank()]).collect()
}

impl MonkReview {
    fn new(review: &Review, monk: Corner) -> Self {
        let (bout, ledger) = (&review.transcript.bout, review.ledger(monk, 0..review.sets.len()));
        let cost = |monk| review.sets.iter().fold(0.0, |sum, set| sum + set.cost(monk));
        let costliest = review.costliest(monk).filter(|it| it.1.cost >= TRIFLING).map(|(place, judged)| CostliestSet {
            set: place + 1,
            cost: judged.cost,
            orders: Set::of(judged.orders.clone()).to_string(),
            better: Set::of(judged.better).to_string(),
            why: reasons(judged, &bout.name(!monk)),
        });
        let sets = review.transcript.sets.iter().map(|set| (set, monk));
        Self {
            name: bout.name(monk),
            cost: cost(monk),
            ledger,
            summary: summary(ledger, cost(monk), cost(!monk), &bout.name(!monk)),
            costliest,
            habits: coach::tells(&bout.book, sets).into_iter().map(record::tell).collect(),
        }
    }

    fn lines(&self) -> Vec<Line> {
        let says = |text: &str| Line::at(1).plain(text);
        let mut lines = vec![Line::blank(), Line::heading(&self.name), says(&self.summary)];
        match &self.costliest {
            None => lines.push(says("No set of his cost as much as a point.")),
            Some(CostliestSet { set, cost, orders, better, why }) => {
                lines.push(says(&format!("Set {set} cost him most, {}: ", points(*cost))).harm(orders));
                lines.push(says("Better: ").success(better));
                lines.extend(why.iter().map(|text| Line::at(2).plain(text)));
            }
        }
        lines.extend(self.habits.iter().map(|habit| Line::at(1).notice("A habit: ").plain(habit)));
        lines
    }
}

fn summary(ledger: Ledger, own: f64, others: f64, opponent: &str) -> String {
    let luck = match whole(ledger.luck) {
        0 => "Luck made no difference.".into(),
        1.. => format!("Luck gave him {}.", points(ledger.luck)),
        _ => format!("Luck took {} from him.", points(ledger.luck)),
    };
    let concession = match whole(ledger.concession) {
        0 => String::new(),
        1.. => format!(" {opponent} conceded with a chance of {} left.", percent(ledger.concession)),
        _ => format!(" He conceded with a chance of {} left.", percent(-ledger.concession)),
    };
    // Each set is judged afresh, so a chance that is not taken can be given away again.
    let again = if own > 1.0 { " That is more than a whole win, since much of it went unpunished." } else { "" };
    format!(
        "He began with a chance of {}. His sets gave away {}, and {opponent}'s gave back {}.{again} {luck}{concession}",
        percent(ledger.chance_before),
        points(own),
        whole(others),
    )
}

/// What the set and the better one can expect, and the units in which it falls furthest behind.
pub fn reasons(judged: &Judged, opponent: &str) -> Vec<String> {
    let trade = |units: &[UnitOutlook]| {
        let sum = |of: fn(&UnitOutlook) -> f64| units.iter().map(of).fold(0.0, |sum, damage| sum + damage);
        format!("deals {:.0} and takes {:.0}", sum(|it| it.deals), sum(|it| it.takes))
    };
    let read = if judged.orders.len() < UNITS_IN_A_SET { "in the units that were read, " } else { "" };
    let overall = format!(
        "Against {opponent}'s best mixture, {read}it {} on average. The better set {}.",
        trade(&judged.outlook),
        trade(&judged.better_outlook)
    );
    // Being swept is charged with the damage taken in the three units spent on the ground.
    let loss = |unit: usize| {
        let net = |units: &[UnitOutlook]| {
            let later: f64 = units.iter().skip(unit + 1).take(3).map(|it| it.takes).sum();
            units[unit].deals - units[unit].takes - units[unit].swept * later
        };
        net(&judged.better_outlook) - net(&judged.outlook)
    };
    // An order that the better set has too fares worse only because of those before it.
    let differs = |unit: usize| judged.outlook[unit].order != judged.better_outlook[unit].order;
    let mut units: Vec<_> =
        (0..judged.outlook.len()).filter(|&unit| differs(unit) && loss(unit) >= WORTH_BLAMING).collect();
    units.sort_by(|&a, &b| loss(b).total_cmp(&loss(a)));
    units.truncate(UNITS_BLAMED);
    units.sort_unstable();
    let blamed = units.iter().map(|&unit| blame(unit, &judged.outlook[unit], &judged.better_outlook[unit], opponent));
    let elsewhere = units
        .is_empty()
        .then(|| "No one unit is to blame: it loses a little in several, or by where it leaves him.".to_owned());
    [overall].into_iter().chain(blamed).chain(elsewhere).collect()
}

fn blame(unit: usize, own: &UnitOutlook, better: &UnitOutlook, opponent: &str) -> String {
    let times = |chance: f64| format!("{} of the time", percent(chance));
    let fault = match own.threat.filter(|it| it.chance >= OFTEN && own.takes > better.takes) {
        _ if own.out_of_reach >= 0.5 => format!("is at the wrong range {}", times(own.out_of_reach)),
        _ if own.down >= 0.5 => format!("finds him on the ground {}", times(own.down)),
        _ if own.swept >= OFTEN && own.swept > better.swept => format!("lets him be swept {}", times(own.swept)),
        Some(Threat { attack, force, chance }) => {
            format!(
                "takes {} from a {}, which {opponent} should try {}",
                why::damage(force),
                attack.name(),
                times(chance)
            )
        }
        None if own.takes - better.takes > better.deals - own.deals => "is open to several blows".into(),
        None if own.order.attacks().next().is_none() => "threatens nothing".into(),
        None => "is stopped too often".into(),
    };
    format!(
        "In unit {}, his {} {fault}. It deals {:.0} and takes {:.0}, where the better set's {} deals {:.0} and takes {:.0}.",
        unit + 1,
        name(own.order),
        own.deals,
        own.takes,
        name(better.order),
        better.deals,
        better.takes
    )
}

fn name(order: Order) -> String {
    let mut names = order.actions().iter().map(|action| action.name().to_owned());
    let (first, rest) = (names.next().unwrap_or_default(), list(names));
    match rest {
        _ if rest.is_empty() => first,
        _ if rest == first => format!("double {first}"),
        _ => format!("{first} with {rest}"),
    }
}

/// In hundredths of a win.
fn whole(share: f64) -> i64 {
    (100.0 * share).round() as i64
}

fn points(share: f64) -> String {
    plural(whole(share).abs(), "point")
}

fn percent(share: f64) -> String {
    format!("{}%", whole(share))
}

//! The results of a match between computer opponents.

use affray_arena::master::Opponent;
use affray_arena::master::contest::{Contest, Results};
use affray_arena::{Book, Corner, Pair};
use affray_dice::Interval;
use affray_gate::output::{Line, Table, chance, plural};
use serde::Serialize;

use super::bout;

fn share(results: &Results, count: u64) -> f64 {
    count as f64 / results.bouts as f64
}

fn interval(results: &Results, count: u64) -> Interval {
    Interval::of_chance(share(results, count), results.bouts)
}

fn figures<T>(results: &Results, figure: impl Fn(u64) -> T) -> Figures<T> {
    let (wins, deaths) = (results.wins.map(&figure), results.deaths.map(&figure));
    Figures { wins, all_fell: figure(results.all_fell), stopped: figure(results.stopped), deaths }
}

fn row(results: &Results, what: String, count: u64) -> [String; 5] {
    let (share, interval) = (share(results, count), interval(results, count));
    let end = |bound: f64| format!("{:.1}", (100.0 * bound).clamp(0.1, 99.9));
    let span = match (count, results.bouts - count) {
        (0, _) => format!("under {}%", end(interval.1)),
        (_, 0) => format!("over {}%", end(interval.0)),
        _ => format!("{} to {}%", end(interval.0), end(interval.1)),
    };
    [what, chance::count(count), chance::sampled(share, interval), span, chance::bar(share)]
}

pub fn lines(contest: &Contest<'_>, results: &Results, seed: u64) -> Vec<Line> {
    let (fought, Contest { opponents, start, .. }) = (contest.master.bout(), contest);
    let name = |monk: Corner| fought.name(monk);
    let Pair { challenger, incumbent } = Pair::from_fn(|it| format!("{} ({})", name(it), opponents[it].style.name()));
    let title = Line::heading(format!("{challenger} against {incumbent}"));
    let mut lines = vec![title.plain(format!(", under {}", bout::book(fought.book)))];

    let bouts = plural(chance::count(results.bouts), "bout");
    if start.sets == 0 {
        lines.push(Line::of(format!("{bouts}, each from the start.")));
    } else {
        lines.push(Line::of(format!("{bouts}, each from the position after {}:", plural(start.sets, "written set"))));
        lines.extend(bout::standing(fought, start));
    }

    let mut table = Table::new(["", "Bouts", "Share", "95% interval", ""]);
    for monk in Corner::BOTH {
        table.row(row(results, format!("{} wins", name(monk)), results.wins[monk]));
    }
    table.row(row(results, "Both die".into(), results.all_fell));
    table.row(row(results, "Stopped".into(), results.stopped));
    table.row([""]);
    for monk in Corner::BOTH {
        table.row(row(results, format!("{} dies", name(monk)), results.deaths[monk]));
    }
    lines.push(Line::blank());
    lines.extend(table.lines(1).into_iter().map(|line| if line.is_blank() { Line::blank() } else { line }));

    let written = if start.sets == 0 { "" } else { ", counting the written ones" };
    let mean = format!("A bout lasts {:.1} sets on average{written}.", share(results, results.sets));
    let mut method = format!("Seed {seed}.");
    if Corner::BOTH.iter().any(|&monk| opponents[monk].style.solves()) {
        method += &format!(" The master thought at {}% of his effort in play.", contest.master.effort().0);
    }
    let conceding = match opponents.challenger.to_the_death {
        true => "Nobody conceded.",
        false => "A monk may concede before a fatal blow; --to-the-death forbids it.",
    };
    lines.extend([Line::blank(), Line::of(mean), Line::blank().faint(conceding), Line::blank().faint(method)]);
    lines
}

/// A match, for scripts.
#[derive(Debug, Serialize)]
pub struct Json {
    #[serde(flatten)]
    shares: Figures<f64>,
    intervals: Figures<Interval>,
    mean_sets: f64,
    bouts: u64,
    after_sets: u32,
    opponents: Pair<Opponent>,
    book: Book,
    effort: u32,
    seed: u64,
}

/// One figure for each way that a bout can end.
#[derive(Debug, Serialize)]
struct Figures<T> {
    wins: Pair<T>,
    all_fell: T,
    stopped: T,
    deaths: Pair<T>,
}

pub fn json(contest: &Contest<'_>, results: &Results, seed: u64) -> Json {
    Json {
        shares: figures(results, |count| share(results, count)),
        intervals: figures(results, |count| interval(results, count)),
        mean_sets: share(results, results.sets),
        bouts: results.bouts,
        after_sets: contest.start.sets,
        opponents: contest.opponents,
        book: contest.master.bout().book,
        effort: contest.master.effort().0,
        seed,
    }
}

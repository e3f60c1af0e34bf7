//! The master's speed and strength, between equal monks: `cargo bench --bench master`.
//!
//! Name some of the parts in `PARTS`, or of the books, after `--` to run only those.
//! `survey`, which runs only if named, makes the files in `crates/arena/data/master` again.
//! `COUNTERED_BOUTS=300` in the environment narrows the counter-plan's interval, and takes far longer.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use affray_arena::master::contest::{Contest, Results};
use affray_arena::master::{Effort, Master, Opponent, Orders, Repertoire, Solution, Style};
use affray_arena::{Book, Bout, Corner, Monk, Pair, Set, State};
use affray_dice::{Interval, Seeded};

/// Matches meet hundreds of positions, so they are solved with less than the effort of live play.
const MATCH_EFFORT: Effort = Effort(10);
const BOUTS: u64 = 400;
/// For gaps, which are widest in a few positions.
const POSITIONS: usize = 50;

type Part = (&'static str, fn(&Bout));
const PARTS: [Part; 7] = [
    ("time", time),
    ("gap", gap),
    ("proof", proof),
    ("values", values),
    ("match", between_masters),
    ("strength", strength),
    ("counter", counter),
];

fn main() -> std::io::Result<()> {
    let asked: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let (books, parts): (Vec<_>, Vec<_>) =
        asked.iter().partition(|word| Book::BUILT_IN.iter().any(|book| book.0 == *word));
    let among = |asked: &[&String], name: &str| asked.is_empty() || asked.iter().any(|word| *word == name);
    let started = Instant::now();
    for (name, book) in Book::BUILT_IN.into_iter().filter(|book| among(&books, book.0)) {
        let monk =
            Monk { name: "Lin".into(), strength: 15, constitution: 14, dexterity: 16, intelligence: 11, level: 7 };
        let bout = Bout { book, monks: Pair::from_fn(|_| monk.clone()) };
        println!("{name}");
        if parts.iter().any(|part| *part == "survey") {
            let bytes = Repertoire::survey(book, Repertoire::EFFORT, &|_, _| ()).to_bytes();
            std::fs::write(format!("{}/crates/arena/data/master/{name}.bin", env!("CARGO_MANIFEST_DIR")), bytes)?;
        }
        PARTS.iter().filter(|part| among(&parts, part.0)).for_each(|part| part.1(&bout));
    }
    println!("{:.0} s in all", started.elapsed().as_secs_f64());
    Ok(())
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}

fn contest(master: &Master, style: Style) -> Contest<'_> {
    let opponents =
        Pair { challenger: Style::Master, incumbent: style }.map(|style| Opponent { style, to_the_death: false });
    Contest { master, opponents, start: master.bout().start() }
}

/// The first distinct positions that a master meets against the adept, starting with the opening.
fn positions(bout: &Bout, count: usize) -> Vec<State> {
    let (master, mut dice, mut met) = (Master::new(bout.clone(), Effort(1)), Seeded::new(1), Vec::<State>::new());
    let contest = contest(&master, Style::Adept);
    while met.len() < count {
        contest.bout(&mut dice, |state, monk, dice| {
            met.extend(
                Some(*state).filter(|it| !met.iter().any(|known| (known.dpt, known.stance) == (it.dpt, it.stance))),
            );
            contest.opponents[monk].write(&master, state, monk, dice)
        });
    }
    met.truncate(count);
    met
}

fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"))?;
    peak.trim().parse().ok().map(|kilobytes: f64| kilobytes / 1024.0)
}

/// The median and the greatest.
fn median_and_most(figures: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let mut figures = Vec::from_iter(figures);
    figures.sort_by(f64::total_cmp);
    (figures[figures.len() / 2], figures[figures.len() - 1])
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}

/// Each position is met by a new master, who has first to work out the bout's values.
fn time(bout: &Bout) {
    let auditor = Master::new(bout.clone(), Effort::FULL);
    let choose = |state: &State| {
        let master = Master::new(bout.clone(), Effort::FULL);
        let (_, took) = timed(|| master.mixture(state, Corner::Incumbent));
        let mixtures = Pair::from_fn(|monk| master.mixture(state, monk));
        let value = master.game(state, 6).value_of(mixtures.as_ref());
        (took, auditor.audit(state, &Solution { mixtures, value, gap: 0.0, is_proven: false }))
    };
    let (times, gaps): (Vec<_>, Vec<_>) = positions(bout, POSITIONS).iter().map(choose).unzip();
    let ((median, most), (gap, widest)) = (median_and_most(times), median_and_most(gaps));
    let peak = peak_megabytes().unwrap_or(f64::NAN);
    let met = verdict(median <= 0.1 && most <= 1.0 && peak < 200.0);
    println!("  choosing a set: median {median:.3} s, most {most:.2} s, peak {peak:.0} MB: {met}");
    println!("    its audited gap: median {gap:.4}, widest {widest:.4}: {}", verdict(widest <= 0.05));
}

/// Each position has a new master, as `arena advise` has.
fn gap(bout: &Bout) {
    let (auditor, states) = (Master::new(bout.clone(), Effort::ADVICE), positions(bout, POSITIONS));
    let advise = |state: &State| {
        let (advice, took) = timed(|| Master::new(bout.clone(), Effort::ADVICE).advice(state));
        [took, advice.gap, auditor.audit(state, &advice)]
    };
    let figures: Vec<_> = states.iter().map(advise).collect();
    let [(median, most), (_, shown), (gap, widest)] =
        [0, 1, 2].map(|at| median_and_most(figures.iter().map(|it| it[at])));
    let is_wounded = |state: &&State| Corner::BOTH.into_iter().any(|monk| 2 * state.dpt[monk] <= states[0].dpt[monk]);
    println!("  advice: median {median:.1} s, most {most:.1} s: {}", verdict(most <= 5.0));
    println!("    its audited gap: median {gap:.4}, widest {widest:.4}: {}", verdict(widest <= 0.01));
    println!("    the widest that it showed: {shown:.4}");
    println!("    in {} of {POSITIONS} a monk has half his DPT or less", states.iter().filter(is_wounded).count());
}

fn proof(bout: &Bout) {
    let master = Master::new(bout.clone(), Effort::ADVICE);
    for state in positions(bout, if master.can_prove() { 5 } else { 0 }) {
        let ((Solution { gap, .. }, took), dpt) = (timed(|| master.proven_advice(&state)), state.dpt);
        let met = verdict(gap <= 0.005 && took <= 60.0);
        println!("  proof at DPT {} to {}: gap {gap:.4} in {took:.0} s: {met}", dpt.challenger, dpt.incumbent);
    }
}

/// How far a position's value is from that of its set, solved afresh on the values that follow.
fn values(bout: &Bout) {
    let mut unequal = bout.clone();
    (unequal.monks.challenger.strength, unequal.monks.challenger.dexterity, unequal.monks.incumbent.level) =
        (17, 9, 16);
    for (name, bout) in [("equals", bout), ("unequals", &unequal)] {
        let master = Master::new(bout.clone(), Effort::FULL);
        let residual = |state: &State| (master.advice(state).value - master.prospects(state, Corner::Challenger)).abs();
        let (median, most) = median_and_most(positions(bout, 31).iter().map(residual));
        println!("  values of {name} differ from a fresh solve by: median {median:.4}, most {most:.4}");
    }
}

fn share(count: u64, of: u64) -> String {
    let Interval(low, high) = Interval::of_chance(count as f64 / of.max(1) as f64, of.max(1));
    format!("{count} of {of} ({:.0} to {:.0}%)", 100.0 * low, 100.0 * high)
}

fn report_losses(name: &str, results: Results) {
    let (lost, decided) = (results.wins.incumbent, results.wins.challenger + results.wins.incumbent);
    let met = verdict(lost as f64 <= 0.55 * decided as f64);
    println!("  against {name}: loses {} decided, {} stopped: {met}", share(lost, decided), results.stopped);
}

fn strength(bout: &Bout) {
    let master = Master::new(bout.clone(), MATCH_EFFORT);
    let won = contest(&master, Style::Random).run(BOUTS / 2, 1, &|| ()).wins.challenger;
    println!("  against random: wins {}: {}", share(won, BOUTS / 2), verdict(won as f64 >= 0.9 * (BOUTS / 2) as f64));
    for style in [Style::Tortoise, Style::Tiger, Style::Crane, Style::Adept] {
        report_losses(style.name(), contest(&master, style).run(BOUTS / 4, 2, &|| ()));
    }
}

/// The incumbent knows the master's mixture, and writes the best reply that he can find to it.
///
/// This needs the effort of live play, so there is time for few bouts. What the replies were
/// worth, added over a bout, says the same thing with far less noise, but rests on the model.
fn counter(bout: &Bout) {
    let master = Master::new(bout.clone(), Effort::FULL);
    let (contest, found, edges) = (contest(&master, Style::Master), Mutex::new(HashMap::new()), Mutex::new(Vec::new()));
    let found = || found.lock().unwrap_or_else(PoisonError::into_inner);
    let reply = |state: &State| -> (Orders, f64) {
        let key = State { runs: state.runs, ..master.memo_key(state) };
        let known = found().get(&key).copied();
        known.unwrap_or_else(|| {
            let mixtures = Pair::from_fn(|monk| master.mixture(&key, monk));
            let best = master.counters(&key, Corner::Incumbent, &mixtures.challenger, Some(&mixtures.incumbent))[0];
            let edge = best.share - (1.0 - master.game(&key, 6).value_of(mixtures.as_ref()));
            *found().entry(key).or_insert((best.orders, edge))
        })
    };
    let bouts = std::env::var("COUNTERED_BOUTS").ok().and_then(|bouts| bouts.parse().ok()).unwrap_or(20);
    let results = contest.run_with(bouts, 3, |dice| {
        let mut edge = 0.0;
        let end = contest.bout(dice, |state, monk, dice| match monk {
            Corner::Challenger => Set::of(master.mixture(state, monk).draw(dice)),
            Corner::Incumbent => {
                edge += reply(state).1;
                Set::of(reply(state).0)
            }
        });
        edges.lock().unwrap_or_else(PoisonError::into_inner).push(edge);
        end
    });
    report_losses("a counter-plan", results);
    let (mean, margin) = mean_and_margin(edges.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter());
    println!("    its replies were worth {mean:.3} ±{margin:.3} of a win a bout, over {} positions", found().len());
}

fn mean_and_margin(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let (count, sum, squares) =
        values.fold((0, 0.0, 0.0), |(count, sum, squares), it| (count + 1, sum + it, squares + it * it));
    let [mean, mean_square] = [sum, squares].map(|total| total / count.max(1) as f64);
    (mean, Interval::of_mean(mean, mean_square, count).margin())
}

/// How long a thousand bouts take, and how well the values of positions after a set foretell their results.
fn between_masters(bout: &Bout) {
    let (master, started) = (&Master::new(bout.clone(), MATCH_EFFORT), Instant::now());
    let (contest, forecasts) = (contest(master, Style::Master), Mutex::new(Vec::new()));
    let results = contest.run_with(1000, 4, |dice| {
        let mut made = Vec::new();
        let end = contest.bout(dice, |state, monk, dice| {
            made.extend((state.sets > 0 && monk == Corner::Challenger).then(|| master.prospects(state, monk)));
            contest.opponents[monk].write(master, state, monk, dice)
        });
        // One forecast from each bout, so that they are independent, and always for the leader.
        if let (Some(&forecast), Some(outcome)) = (made.get(dice.lot(made.len().clamp(1, 3))), end.outcome) {
            let leader = if forecast >= 0.5 { Corner::Challenger } else { Corner::Incumbent };
            forecasts
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push((forecast.max(1.0 - forecast), outcome.share(leader)));
        }
        end
    });
    let took = started.elapsed().as_secs_f64();
    let met = if bout.book == Book::NOVICE { format!(": {}", verdict(took <= 15.0)) } else { String::new() };
    println!("  a thousand bouts against itself: {took:.1} s{met}");
    println!(
        "    {:.1} sets a bout, {} stopped",
        results.sets as f64 / results.bouts as f64,
        share(results.stopped, results.bouts)
    );
    let forecasts = forecasts.into_inner().unwrap_or_else(PoisonError::into_inner);
    for band in [0.5..0.65, 0.65..0.85, 0.85..1.01] {
        let within: Vec<_> = forecasts.iter().filter(|it| band.contains(&it.0)).collect();
        let (forecast, _) = mean_and_margin(within.iter().map(|it| it.0));
        let (scored, margin) = mean_and_margin(within.iter().map(|it| it.1));
        println!("    {} leaders valued at {forecast:.2} scored {scored:.2} ±{margin:.2}", within.len());
    }
}

//! The speed of the odds, as ratios taken in one run: `cargo bench --bench odds`.
//!
//! Name some of `simulation`, `field`, `d20`, `sense`, `play`, `powers`, `exact`, `ratings`, `import`, `threads`, `scale`, `memory` and
//! `icepool` after `--` to run only those.

mod bare_loop;
mod d20;
mod field;
mod import;
mod powers;
mod ratings;
mod sense;

use std::error::Error;
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::Instant;

use affray_dice::Seeded;
use affray_fight::odds::{self, Odds, Sampling, Size, Unwatched};
use affray_fight::{Encounter, Event, Fight, Targeting};
use affray_fight_text::input::encounter;
use affray_gate::Source;
use bare_loop::Brawl;

type Done<T = ()> = Result<T, Box<dyn Error>>;
type Part = (&'static str, fn() -> Done);

const OGRES: Brawl = Brawl { a_side: 1, hp: 19, chance: 54, die: 10 };
const ORCS: Brawl = Brawl { a_side: 10, hp: 5, chance: 46, die: 6 };
const PROGRAM: &str = env!("CARGO_BIN_EXE_affray");

const DUEL: &str = r#"combatant = [
  { name = "A", side = "a", class = "fighter", level = 5, hp = 60, ac = 5, damage = "1d8+2" },
  { name = "B", side = "b", class = "fighter", level = 5, hp = 70, ac = 7, damage = "2d6" },
]"#;
/// icepool's fastest route: each one's rounds to kill, compared.
const ICEPOOL_DUEL: &str = "import time, icepool as ip
t = time.perf_counter()
def fallen_by_round(damage, hp):
    taken = ip.Die([0])
    for _ in range(50):
        taken = (taken + damage).clip(max_outcome=hp)
        yield float(taken.probability(hp))
b = [0, *fallen_by_round(ip.coin(11, 20).if_else(ip.d8 + 2, 0), 70)]
a = [0, *fallen_by_round(ip.coin(9, 20).if_else(2 @ ip.d6, 0), 60)]
assert abs(sum((b[n] - b[n - 1]) * (1 - a[n]) for n in range(1, 51)) - 0.443280665219508) < 1e-9
print(time.perf_counter() - t)";
const ICEPOOL_DICE: &str = "import time, icepool as ip
t = time.perf_counter()
assert abs(float((100 @ ip.d100).probability(5050)) - 0.0013799706277169) < 1e-15
print(time.perf_counter() - t)";

fn main() -> Done {
    let asked: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let [command, trials] = &asked[..]
        && command == "peak"
    {
        return peak(trials.parse()?);
    }
    let parts: [Part; 13] = [
        ("simulation", simulation),
        ("field", field::rows),
        ("d20", d20::rows),
        ("sense", sense::costs),
        ("play", sense::strength),
        ("powers", powers::rows),
        ("exact", exact),
        ("ratings", ratings::row),
        ("import", import::rows),
        ("threads", threads),
        ("scale", scale),
        ("memory", memory),
        ("icepool", icepool),
    ];
    parts
        .iter()
        .filter(|part| asked.is_empty() || asked.iter().any(|word| word == part.0))
        .try_for_each(|part| part.1())
}

/// The same fight as an ordinary encounter file.
fn file(Brawl { a_side, hp, chance, die }: Brawl) -> String {
    let (hd, ac) = if chance == OGRES.chance { ("4+1", 5) } else { ("1", 6) };
    let side = |name| {
        format!(
            "[[combatant]]\nname = '{name}'\nside = '{name}'\ncount = {a_side}\nhd = '{hd}'\nac = {ac}\nhp = {hp}\ndamage = 'd{die}'\ntarget = 'random'\n"
        )
    };
    format!("field = 'brawl'\n{}{}", side("left"), side("right"))
}

fn encounter(brawl: Brawl) -> Done<Encounter> {
    Ok(encounter::read(&Source::new("a brawl", &file(brawl)))?.value.encounter)
}

/// The same fight, with every target left to the dice.
fn at_random(encounter: &Encounter) -> Encounter {
    let mut random = encounter.clone();
    random.combatants.iter_mut().for_each(|it| it.targeting = Targeting::Random);
    random
}

fn simulate(encounter: &Encounter, trials: u64, threads: usize) -> Done<Odds> {
    let sampling = Sampling { size: Size::Trials(trials), seed: 1 };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    Ok(pool.install(|| odds::simulate(&Fight::new(encounter), sampling, &Unwatched)))
}

/// The nanoseconds that a simulated round takes.
fn per_round(encounter: &Encounter) -> Done<f64> {
    const TRIALS: u64 = 50_000;
    let mut rounds = 0.0;
    let seconds = seconds(|| simulate(encounter, TRIALS, 1).inspect(|odds| rounds = odds.mean_rounds()))?;
    Ok(1e9 * seconds / (rounds * TRIALS as f64))
}

fn seconds<T>(work: impl FnOnce() -> Done<T>) -> Done<f64> {
    let start = Instant::now();
    black_box(work()?);
    Ok(start.elapsed().as_secs_f64())
}

/// The median of several times for each, taken in turn so that a busy moment hits both alike.
fn race(turns: usize, mut first: impl FnMut() -> Done<f64>, mut second: impl FnMut() -> Done<f64>) -> Done<(f64, f64)> {
    let (firsts, seconds) = (0..turns).map(|_| Ok((first()?, second()?))).collect::<Done<(Vec<_>, Vec<_>)>>()?;
    Ok((median(firsts), median(seconds)))
}

fn report(work: &str, figures: &str, target: &str, met: bool) {
    println!("{work:<22} {figures:<66} target {target}: {}", if met { "met" } else { "MISSED" });
}

/// Runs the program's `odds` on a file of this text. Returns its seconds, and whether it gave an answer.
fn whole_process(text: &str, flags: &[&str]) -> Done<(f64, bool)> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, text)?;
    let start = Instant::now();
    let answered =
        Command::new(PROGRAM).arg("odds").arg(file.path()).arg("--json").args(flags).output()?.status.success();
    Ok((start.elapsed().as_secs_f64(), answered))
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn simulation() -> Done {
    for (name, brawl, trials) in [("two ogres", OGRES, 10_000_000), ("10 v 10 orcs", ORCS, 1_000_000)] {
        let (ours, bare) = (simulate(&encounter(brawl)?, trials, 1)?.mean_rounds(), bare_loop::run(brawl, trials).1);
        assert!((ours * trials as f64 / bare as f64 - 1.0).abs() < 0.01, "the two are not running the same fight");
        let (mut ours, mut bare) = (Vec::new(), Vec::new());
        for _ in 0..7 {
            let (time, answered) = whole_process(&file(brawl), &["--threads", "1", "--trials", &trials.to_string()])?;
            ours.push(answered.then_some(time).ok_or("affray failed")?);
            bare.push(seconds(|| Ok(bare_loop::run(black_box(brawl), trials)))?);
        }
        let (ours, bare, rate) = (median(ours), median(bare), |seconds: f64| trials as f64 / seconds / 1e6);
        let figures =
            format!("{:.2} million fights/s; bare loop {:.2}; ratio {:.2}", rate(ours), rate(bare), bare / ours);
        report(name, &figures, "0.4, aim 0.5", bare / ours >= 0.4);
    }
    Ok(())
}

fn exact() -> Done {
    const FIGHTER: &str = "{ name = 'A', side = 'a', class = 'fighter', level = 6, hp = 34, ac = 4, damage = '1d8+1' }";
    const CLERIC: &str =
        "{ name = 'C', side = 'a', class = 'cleric', level = 5, hp = 22, ac = 3, damage = '1d6', powers = [] }";
    let orcs = |count| format!("{{ name = 'Orc', side = 'b', hd = 1, count = {count}, ac = 6, weapon = 'spear' }}");
    let ogres = |count| {
        format!("{CLERIC}, {{ name = 'Ogre', side = 'b', hd = '4+1', count = {count}, ac = 5, damage = '1d10' }}")
    };
    let ogre = "{ monster = 'ogre', side = 'b' }".to_owned();
    for (name, ground, rest, fits) in [
        ("a duel at 2d6x10 feet", "distance = '2d6x10'", ogre, true),
        ("1 v 6 orcs", "", orcs(6), true),
        ("2 v 2 ogres", "", ogres(2), true),
        ("a doorway and 20 orcs", "field = 'doorway'", orcs(20).replace("spear", "mace"), true),
        ("2 v 4 ogres", "", ogres(4), false),
        ("1 v 12 orcs", "", orcs(12), false),
    ] {
        let runs = (0..5).map(|_| whole_process(&format!("{ground}\ncombatant = [{FIGHTER}, {rest}]"), &["--exact"]));
        let (times, answers): (Vec<_>, Vec<_>) = runs.collect::<Done<_>>()?;
        let (time, limit) = (median(times), if fits { 2.0 } else { 0.2 });
        let figures = format!("{} in {time:.2} s", if answers[0] { "exact" } else { "refused" });
        report(name, &figures, &format!("{limit} s"), answers[0] == fits && time <= limit);
    }
    Ok(())
}

fn threads() -> Done {
    let encounter = encounter(ORCS)?;
    // Many turns, because a virtual machine seldom has both its cores to itself.
    let (one, two) =
        race(30, || seconds(|| simulate(&encounter, 400_000, 1)), || seconds(|| simulate(&encounter, 400_000, 2)))?;
    report("two threads", &format!("{:.2} times one", one / two), "1.8", one / two >= 1.8);
    Ok(())
}

fn scale() -> Done {
    let per_blow = |a_side, trials: u64| {
        let encounter = encounter(Brawl { a_side, ..ORCS })?;
        let mut blows = 0;
        for trial in 0..trials {
            let mut events = Vec::new();
            let Ok(_) = Fight::new(&encounter).play(&mut Seeded::new(Seeded::nth_seed(1, trial)), &mut events);
            blows += events.iter().filter(|event| matches!(event, Event::Attack(_))).count();
        }
        let times = (0..5).map(|_| seconds(|| simulate(&encounter, trials, 1))).collect::<Done<_>>()?;
        Done::Ok(1e9 * median(times) / blows as f64)
    };
    let (small, large) = (per_blow(100, 10_000)?, per_blow(1000, 1000)?);
    let figures = format!("{large:.1} ns a blow; 100 a side {small:.1}; ratio {:.2}", large / small);
    report("1,000 a side", &figures, "1.5", large / small <= 1.5);
    Ok(())
}

/// Runs in a process of its own, so that the peak is this simulation's alone.
fn peak(trials: u64) -> Done {
    simulate(&encounter(OGRES)?, trials, 2)?;
    let status = std::fs::read_to_string("/proc/self/status")?;
    println!(
        "{}",
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")).ok_or("no peak is given")?
    );
    Ok(())
}

fn figure_from(command: &mut Command) -> Done<f64> {
    Ok(String::from_utf8(command.stderr(Stdio::inherit()).output()?.stdout)?.trim().parse()?)
}

fn memory() -> Done {
    let megabytes = |trials: u64| {
        Done::Ok(figure_from(Command::new(std::env::current_exe()?).args(["peak", &trials.to_string()]))? / 1024.0)
    };
    let (few, many) = (megabytes(1_000_000)?, megabytes(100_000_000)?);
    report(
        "10^8 trials",
        &format!("{many:.1} MB at the peak; 10^6 trials {few:.1} MB"),
        "the same, under 50",
        many < 50.0 && many < few + 1.0,
    );
    Ok(())
}

/// Our whole process, against icepool's time inside Python once it is imported.
fn icepool() -> Done {
    let python = |script| figure_from(Command::new("python3").args(["-c", script]));
    if python("import icepool; print(0)").is_err() {
        println!("icepool was left out: `pip install icepool` to compare with it");
        return Ok(());
    }
    let duel = tempfile::NamedTempFile::new()?;
    std::fs::write(&duel, DUEL)?;
    let duel = duel.path().to_string_lossy().into_owned();
    let cases = [
        ("the exact duel", ["odds", &duel, "--exact"], ICEPOOL_DUEL, 3, 10.0),
        ("100d100", ["roll", "100d100", "--odds"], ICEPOOL_DICE, 1, 500.0),
    ];
    for (name, arguments, script, turns, target) in cases {
        let once = || {
            seconds(|| {
                Ok(Command::new(PROGRAM)
                    .args(arguments)
                    .arg("--json")
                    .output()?
                    .status
                    .success()
                    .then_some(())
                    .ok_or("affray failed")?)
            })
        };
        let (ours, theirs) =
            race(turns, || Ok(median((0..10).map(|_| once()).collect::<Done<_>>()?)), || python(script))?;
        let figures =
            format!("{:.2} ms; icepool {:.0} ms; {:.0} times faster", 1e3 * ours, 1e3 * theirs, theirs / ours);
        report(name, &figures, &target.to_string(), theirs / ours >= target);
    }
    Ok(())
}

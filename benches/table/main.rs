//! A convention's load on the real server, over loopback: `cargo bench --bench table`.
//! Name `workshop` after `--` to run only its rows.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[allow(dead_code, reason = "the tests use more of it")]
#[path = "../../tests/server/client.rs"]
mod client;
mod workshop;

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use affray_table::live::fight::LiveFight;
use affray_table::live::{Game, Role};
use affray_table::store::{self, Receipt, Store};
use client::{Client, Running, request};
use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;

const TABLES: u32 = 20;
const VIEWERS: usize = 150;
/// Between one table's actions. No game master is this quick.
const PACE: Duration = Duration::from_millis(500);
const ACTIONS_AT_A_TABLE: u32 = 30;
const LONG_FIGHT: u32 = 5_000;

fn setup() -> Value {
    json!({ "file": r#"max_rounds = 5000
    combatant = [
      { name = "Guard", side = "party", count = 6, class = "fighter", level = 5, hp = 90, ac = 4, damage = "1d8+1" },
      { name = "Orc", side = "orcs", count = 10, hd = 2, hp = 70, ac = 6, damage = "1d8" },
    ]"# })
}

/// Three rounds of 6 against 10, then healing, so that the fight never ends.
fn action(nth: u32) -> Value {
    if nth % 4 == 3 {
        json!({ "type": "gm", "who": ["party", "orcs"], "heal": 90 })
    } else {
        json!({ "type": "round" })
    }
}

/// Not the system's temporary folder, which may be in memory and so flush for nothing.
fn on_disk() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

fn main() {
    if !std::env::args().any(|it| it == "workshop") {
        flush();
        convention(false);
        convention(true);
        long_fight();
        one_wound();
        log_flood();
    }
    workshop::first_estimate();
    workshop::play_during_sums();
}

/// The floor under every acknowledgement.
fn flush() {
    let folder = on_disk();
    let mut file = File::create(folder.path().join("probe")).unwrap();
    let flushes = (0..200).map(|_| timed(|| file.write_all(&[1; 32 << 10]).and_then(|()| file.sync_all()).unwrap()).0);
    println!("The disk alone, flushing 32 kB: {}", spread(flushes.collect()));
}

fn convention(with_odds: bool) {
    let data = on_disk();
    let server = Running::on(data.path(), &[]);
    let port = server.client.port;
    let seats: Vec<_> = (0..TABLES).map(|_| server.client.start("fight", &setup())).collect();
    // Each game master's own screen is a stream too.
    let watchers = seats.iter().cycle().take(VIEWERS).map(|seat| seat("watcher"));
    let streams = watchers.chain(seats.iter().map(|seat| seat("gm"))).map(|seat| Client::at(port).events(&seat));
    let last = format!("\"version\":{},", ACTIONS_AT_A_TABLE + 1);
    let odds = AtomicUsize::new(0);

    let waits = thread::scope(|scope| {
        for mut stream in streams {
            let last = &last;
            scope.spawn(move || assert!(stream.any(|state| state.contains(last)), "a viewer fell behind for good"));
        }
        let start = Instant::now();
        let tables = (0..TABLES).zip(&seats).map(|(nth, seat)| {
            let (gm, odds) = (seat("gm"), &odds);
            let (acted, news) = mpsc::sync_channel(1);
            let path = format!("{gm}/odds");
            scope.spawn(move || {
                let client = Client::at(port);
                for () in news.iter().filter(|()| with_odds) {
                    assert!(client.get(&path).json().to_string().contains("wins"));
                    odds.fetch_add(1, Relaxed);
                }
            });
            scope.spawn(move || play(&Client::at(port), &gm, start + PACE * nth / TABLES, &acted))
        });
        tables.collect::<Vec<_>>().into_iter().flat_map(|table| table.join().unwrap()).collect()
    });
    println!("{TABLES} tables, {VIEWERS} viewers, {} odds worked out: {}", odds.into_inner(), spread(waits));
    println!("  the server's peak memory: {}", peak_memory(&server).as_deref().unwrap_or("known only on Linux"));
}

/// Each wait counts from when the action was due, so a stall cannot hide by delaying the next.
fn play(client: &Client, gm: &str, start: Instant, acted: &mpsc::SyncSender<()>) -> Vec<Duration> {
    #[derive(Deserialize)]
    struct Acknowledged {
        version: u32,
    }
    let take = |nth| {
        let due = start + PACE * nth;
        thread::sleep(due.saturating_duration_since(Instant::now()));
        let answer = client.post(&format!("{gm}/actions"), &request(&json!({ "version": nth + 1 }), action(nth)));
        let wait = due.elapsed();
        assert_eq!(serde_json::from_str::<Acknowledged>(&answer.text).expect(&answer.text).version, nth + 2);
        acted.try_send(()).ok();
        wait
    };
    (0..ACTIONS_AT_A_TABLE).map(take).collect()
}

fn long_fight() {
    let data = on_disk();
    let gm = format!("/api/g/{}", save_long_fight(data.path()));
    let (starts, opens) = (0..5)
        .map(|_| {
            let (start, server) = timed(|| Running::on(data.path(), &[]));
            let (open, answer) = timed(|| server.client.get(&gm));
            assert_eq!(answer.json()["seq"], LONG_FIGHT + 1);
            (start, open)
        })
        .unzip();
    let megabytes = fs::metadata(data.path().join(store::FILE)).unwrap().len() / 1_000_000;
    println!("Opening a fight of {LONG_FIGHT} actions, on a server just started: {}", spread(opens));
    println!("  starting that server, which checks its {megabytes} MB store: {}", spread(starts));
}

/// Gives the game master's token.
fn save_long_fight(data: &Path) -> String {
    let store = Store::open(data).unwrap();
    let id = store.start(&LiveFight::create(serde_json::from_value(setup()).unwrap(), 1).unwrap()).unwrap();
    (0..LONG_FIGHT).fold(store.load::<LiveFight>(id).unwrap(), |now, nth| {
        let action = serde_json::from_value(action(nth)).unwrap();
        let change = now.game.act(Role::Gm, &action).unwrap();
        store.append(&now, Receipt { role: Role::Gm, id: &nth.to_string() }, &action, change).unwrap()
    });
    store.tokens(id).unwrap().into_iter().find(|(role, _)| *role == Role::Gm).unwrap().1
}

/// 300 combatants, each with a note of its own, who will fight for many rounds.
fn horde() -> Value {
    let orc = |nth: usize| {
        let (side, note) = (["party", "orcs"][nth % 2], format!("Scar {nth}. ").repeat(170));
        format!("{{ name = 'Orc {nth}', side = '{side}', hd = 2, hp = 900, ac = 6, damage = '1d8', note = '{note}' }}")
    };
    json!({ "file": format!("combatant = [{}]", Vec::from_iter((1..=300).map(orc)).join(",\n")) })
}

/// Few enough wounds that the write-ahead log only grows, so its growth is all that was written.
fn one_wound() {
    let data = on_disk();
    let server = Running::on(data.path(), &[]);
    let (client, gm) = (&server.client, server.client.start("fight", &horde())("gm"));
    let size = || fs::metadata(data.path().join(format!("{}-wal", store::FILE))).unwrap().len();
    let mut state = client.get(&format!("{gm}?since=")).json();
    let (mut written, mut sent, mut waits) = (Vec::new(), Vec::new(), Vec::new());
    for nth in 1..=50 {
        let mut wound = request(&state, json!({ "type": "gm", "who": format!("Orc {nth}"), "damage": 1 }));
        wound["since"] = state["bookmark"].take();
        let before = size();
        let (wait, answer) = timed(|| client.post(&format!("{gm}/actions"), &wound));
        written.push(size() - before);
        sent.push(answer.text.len());
        waits.push(wait);
        state = answer.json();
    }
    println!("One point of damage among 300 annotated combatants: {}", spread(waits));
    let (mean, most) = (written.iter().sum::<u64>() / written.len() as u64, written.iter().max().unwrap());
    println!("  bytes written: {mean} on average, {most} at most; bytes sent: {} at most", sent.iter().max().unwrap());
}

/// Actions at one table, for as long as 100 requests at once for another's long log take.
fn log_flood() {
    let data = on_disk();
    let server = Running::on(data.path(), &[]);
    let client = &server.client;
    let (large, gm) = (client.start("fight", &horde())("gm"), client.start("fight", &setup())("gm"));
    for version in 1..=50 {
        let round = json!({ "id": version.to_string(), "version": version, "since": "", "action": action(0) });
        client.post(&format!("{large}/actions"), &round).json();
    }
    let waits = thread::scope(|scope| {
        let read = || assert_eq!(Client::at(client.port).get(&format!("{large}/log")).status, 200);
        let flood: Vec<_> = (0..100).map(|_| scope.spawn(read)).collect();
        let take = |nth| {
            thread::sleep(PACE / 10);
            let next = request(&json!({ "version": nth + 1 }), action(nth));
            timed(|| assert_eq!(client.post(&format!("{gm}/actions"), &next).status, 200)).0
        };
        (0..).take_while(|_| flood.iter().any(|it| !it.is_finished())).map(take).collect()
    });
    println!("Actions during 100 requests for another table's log: {}", spread(waits));
}

fn peak_memory(server: &Running) -> Option<String> {
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.id())).ok()?;
    let kibibytes: f64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(format!("{:.0} MB", kibibytes * 1024.0 / 1e6))
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let done = work();
    (start.elapsed(), done)
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let at = |percent: usize| times[(times.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e3;
    format!("median {:.1} ms, 99% within {:.1} ms, slowest {:.1} ms, of {}", at(50), at(99), at(100), times.len())
}

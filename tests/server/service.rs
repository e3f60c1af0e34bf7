//! The service alone: one thread, no socket, no file, and a clock and dice of the test's choosing.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};

use affray_arena::master::Effort;
use affray_dice::Seeded;
use affray_table::service::{self, Event, Reply, Route, Service, Worker};
use affray_table::store::{Store, System};
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::server::client::request;
use crate::server::games::{LINS_SET, bout, long_fight, round, seal};

#[derive(Debug, Default)]
pub struct Scripted(AtomicU64);

impl System for Scripted {
    fn now(&self) -> i64 {
        1976
    }

    fn random(&self) -> io::Result<u64> {
        Ok(Seeded::nth_seed(7, self.0.fetch_add(1, Ordering::Relaxed)))
    }
}

/// All that an adapter has to be.
struct Adapter {
    service: Service,
    worker: Worker,
    events: Receiver<Event>,
}

impl Adapter {
    fn new() -> Self {
        let store = Store::on(Connection::open_in_memory().unwrap(), Box::<Scripted>::default()).unwrap();
        let (tell, events) = mpsc::channel();
        let service = Service::new(store, move |event| tell.send(event).unwrap()).unwrap();
        Self { service, worker: Worker::new(Some(Effort(1))), events }
    }

    fn reply(&self, method: &str, address: &str, body: Vec<u8>) -> Reply {
        self.service.handle(Route::find(method, address).unwrap(), body, "app:").unwrap()
    }

    fn ask(&self, method: &str, address: &str, body: &Value) -> Value {
        let text = match self.reply(method, address, body.to_string().into()) {
            Reply::Json(text) => text,
            // As it would go to a worker that shares no memory.
            Reply::Job(job) => {
                self.worker.run(serde_json::from_str(&json!(job).to_string()).unwrap(), &|| true).unwrap()
            }
            other => panic!("{other:?}"),
        };
        serde_json::from_str(&text).unwrap()
    }

    fn get(&self, address: &str) -> Value {
        self.ask("GET", address, &Value::Null)
    }

    fn start(&self, kind: &str, setup: &Value, role: &str) -> String {
        format!("/api{}", self.ask("POST", &format!("/api/{kind}s"), setup)["links"][role].as_str().unwrap())
    }

    fn act(&self, seat: &str, action: Value) -> Value {
        self.ask("POST", &format!("{seat}/actions"), &request(&self.get(seat), action))
    }

    fn let_the_computer_play(&self) {
        while let Ok(event) = self.events.try_recv() {
            if let Event::ComputerMayMove(game) = event
                && let Some(turn) = self.service.computer_turn(game).unwrap()
            {
                self.service.play_computer(self.worker.decide(turn)).unwrap();
            }
        }
    }
}

fn against_the_computer() -> Value {
    let mut setup = bout();
    setup["computer"] = json!({ "corner": "incumbent", "style": "random" });
    setup
}

#[test]
fn the_same_clock_and_entropy_give_the_same_evening() {
    let evening = || {
        let adapter = Adapter::new();
        let (gm, lin) =
            (adapter.start("fight", &long_fight(), "gm"), adapter.start("bout", &against_the_computer(), "challenger"));
        adapter.act(&lin, seal(LINS_SET));
        adapter.let_the_computer_play();
        [adapter.act(&gm, round()), adapter.get(&format!("{gm}/odds")), adapter.get(&lin), adapter.get("/api/games")]
    };
    let [fight, odds, bout, list] = evening();
    assert!(fight["links"]["watcher"].as_str().unwrap().starts_with("app:/g/"));
    assert_eq!((&odds["round"], &list["games"][0]["updated"]), (&json!(2), &json!(1976)));
    assert!(bout["log"].to_string().contains("FK+HB+MB"), "the computer has sealed, and the sets are being read");
    assert_eq!(evening(), [fight, odds, bout, list]);
}

#[test]
fn a_move_that_the_computer_thought_over_for_too_long_is_dropped() {
    let adapter = Adapter::new();
    let lin = adapter.start("bout", &against_the_computer(), "challenger");
    let turn = adapter.service.computer_turn(1).unwrap().unwrap();
    let conceded = adapter.act(&lin, json!({ "type": "concede" }));
    adapter.service.play_computer(adapter.worker.decide(turn)).unwrap();
    assert_eq!(adapter.get(&lin), conceded);
}

#[test]
fn a_follower_has_news_once_for_each_change_and_ends_with_a_restore() {
    let adapter = Adapter::new();
    let gm = adapter.start("fight", &long_fight(), "gm");
    let Reply::File(backup) = adapter.reply("GET", "/api/backup", Vec::new()) else { panic!() };
    let Reply::Stream(mut follower) = adapter.reply("GET", &format!("{gm}/events"), Vec::new()) else { panic!() };
    let mut has_news = || [(); 2].map(|()| follower.news(&adapter.service).unwrap().is_some());
    assert_eq!(has_news(), [true, false]);
    adapter.events.try_iter().for_each(drop);
    adapter.act(&gm, round());
    assert_eq!((adapter.events.try_recv(), has_news()), (Ok(Event::Changed(1)), [true, false]));

    adapter.reply("POST", "/api/restore?replace=true", backup.bytes);
    assert!(follower.news(&adapter.service).is_err());
    assert_eq!(adapter.get(&gm)["seq"], 1);
}

#[test]
fn a_forecast_that_nobody_waits_for_stops_between_two_batches() {
    let adapter = Adapter::new();
    let day =
        json!({ "adventure": { "party": ["fighter 5, hp 30, chain, d8"], "stage": [{ "against": ["3 orcs"] }] } });
    let Reply::Job(job) = adapter.reply("POST", "/api/workshop/forecast", day.to_string().into()) else { panic!() };
    let asked = AtomicU64::new(0);
    let outcome = adapter.worker.run(job, &|| asked.fetch_add(1, Ordering::Relaxed) < 2);
    assert!(matches!(outcome, Err(service::Error::CalledOff)) && asked.into_inner() == 3);
}

//! Bouts by link, between stores that share nothing else.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering};

use affray_arena::Action;
use affray_arena_text::input::bout;
use affray_arena_text::referee;
use affray_dice::Seeded;
use affray_gate::Source;
use affray_table::live::bout::{self as live, Digest, Letter, LiveBout};
use affray_table::live::{Game, Role};
use affray_table::service::{Reply, Route, Service};
use affray_table::store::{Store, System};
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::server::client::request;

const KICKS: &str = "FK SK FK SK R FK";
const RESTS: &str = "R R R R R R";

#[derive(Debug)]
struct Dice(u64, AtomicU64);

impl System for Dice {
    fn now(&self) -> i64 {
        1976
    }

    fn random(&self) -> io::Result<u64> {
        Ok(Seeded::nth_seed(self.0, self.1.fetch_add(1, Ordering::Relaxed)))
    }
}

/// One browser, and the corner that it has open. A refusal is its words.
pub struct Player {
    service: Service,
    seat: String,
}

fn monk(name: &str) -> Value {
    json!({ "name": name, "str": 15, "con": 14, "dex": 16, "int": 11, "level": 7 })
}

impl Player {
    fn new(seed: u64) -> Self {
        let store = Store::on(Connection::open_in_memory().unwrap(), Box::new(Dice(seed, 0.into()))).unwrap();
        Self { service: Service::new(store, |_| {}).unwrap(), seat: String::new() }
    }

    fn bytes(&self, method: &str, address: &str, body: Vec<u8>) -> Result<Vec<u8>, String> {
        match self.service.handle(Route::find(method, address).unwrap(), body, "").map_err(|it| it.to_string())? {
            Reply::Json(text) => Ok(text.into()),
            Reply::File(file) => Ok(file.bytes),
            other => panic!("{other:?}"),
        }
    }

    fn post(&self, address: &str, body: Value) -> Result<Value, String> {
        Ok(serde_json::from_slice(&self.bytes("POST", address, body.to_string().into())?).unwrap())
    }

    fn text(&self, address: &str) -> String {
        String::from_utf8(self.bytes("GET", address, Vec::new()).unwrap()).unwrap()
    }

    fn get(&self, address: &str) -> Value {
        serde_json::from_str(&self.text(address)).unwrap()
    }

    fn view(&self) -> Value {
        self.get(&self.seat)["view"].take()
    }

    /// The one that it played last.
    pub fn bout(&self) -> LiveBout {
        let mut copy = self.restored(self.backup());
        let id = copy.get("/api/games")["games"][0]["id"].as_i64().unwrap();
        copy.service.store_mut().load(id).unwrap().game
    }

    fn file(&self) -> String {
        self.text(&format!("{}/export", self.seat))
    }

    fn code(&self) -> String {
        let code = self.view()["post"]["code"].as_str().unwrap().to_owned();
        assert!(code.len() < 1800, "{}", code.len());
        code
    }

    fn sit(&mut self, link: &Value) {
        self.seat = format!("/api{}", link.as_str().unwrap());
    }

    fn challenge(&mut self, book: Value, monk: Value) -> String {
        let started = self.post("/api/challenges", json!({ "book": book, "challenger": monk })).unwrap();
        assert!(started["links"]["incumbent"].is_null());
        self.sit(&started["links"]["challenger"]);
        self.code()
    }

    fn accept(&mut self, link: &str, monk: Value) {
        let opened = self.post("/api/links", json!({ "link": link, "monk": monk })).unwrap();
        self.sit(&opened["link"]);
    }

    fn open(&self, link: &str) -> Result<Value, String> {
        self.post("/api/links", json!({ "link": link }))
    }

    fn act(&self, action: Value) -> Result<Value, String> {
        self.post(&format!("{}/actions", self.seat), request(&self.get(&self.seat), action))
    }

    fn seal(&self, set: &str) -> String {
        self.act(json!({ "type": "seal", "set": set })).unwrap();
        self.code()
    }

    #[track_caller]
    fn refuses(&self, link: &str, words: &str) {
        let (before, refusal) = (self.text("/api/games") + &self.text(&self.seat), self.open(link).unwrap_err());
        assert!(refusal.contains(words), "{refusal}");
        assert_eq!(self.text("/api/games") + &self.text(&self.seat), before);
    }

    fn backup(&self) -> Vec<u8> {
        self.bytes("GET", "/api/backup", Vec::new()).unwrap()
    }

    /// Another browser, with this one's games as the backup has them.
    fn restored(&self, backup: Vec<u8>) -> Self {
        let other = Self { seat: self.seat.clone(), ..Self::new(99) };
        other.bytes("POST", "/api/restore?replace=true", backup).unwrap();
        other
    }
}

/// Lin has challenged, and Osho is to write his first set.
fn meet(seed: u64, book: Value) -> (Player, Player) {
    let (mut lin, mut osho) = (Player::new(2 * seed), Player::new(2 * seed + 1));
    osho.accept(&lin.challenge(book, monk("Lin")), monk("Osho"));
    (lin, osho)
}

fn play_out(lin: &Player, osho: &Player, lins: &str, oshos: &str) {
    while osho.view()["phase"] != "over" {
        lin.open(&osho.seal(oshos)).unwrap();
        osho.open(&lin.seal(lins)).unwrap();
    }
    lin.open(&osho.code()).unwrap();
}

/// The link with one value changed, and a checksum to match.
fn forged(link: &str, place: &str, value: Value) -> String {
    let mut letter = json!(Letter::read(link).unwrap());
    *letter.pointer_mut(place).unwrap() = value;
    serde_json::from_value::<Letter>(letter).unwrap().code().unwrap()
}

/// A player, and a link of each kind that he could open next.
pub fn player_and_links() -> (Player, [String; 3]) {
    let (lin, osho) = meet(1, json!("tournament"));
    lin.open(&osho.seal(RESTS)).unwrap();
    osho.open(&lin.seal(KICKS)).unwrap();
    let (one, two) = meet(2, json!("novice"));
    play_out(&one, &two, KICKS, RESTS);
    let watch = one.get(&format!("{}/watch-link", one.seat))["code"].as_str().unwrap().to_owned();
    (lin, [osho.seal(KICKS), watch, Player::new(9).challenge(json!("printed"), monk("Wu"))])
}

#[test]
fn both_play_the_same_bout_and_its_file_replays() {
    let mut files = Vec::new();
    for seed in 0..4 {
        let (lin, osho) = meet(seed, json!({ "base": "tournament", "change_roll": 50 }));
        play_out(&lin, &osho, "FK>HB SK FK SK>MB R FK", "SK>MB HB FK R HB/nograb SK>FK");
        let (state, file) = (lin.view()["state"].take(), lin.file());
        assert_eq!((&osho.view()["state"], &osho.file()), (&state, &file));
        let read = bout::read(&Source::new("export", &file), None).unwrap().value;
        assert!(referee::bout::play(&read, read.roll_source.rolls.as_deref(), 0).halted.is_ok());
        assert_eq!(json!(LiveBout::resume(&read, 0).unwrap().0.state()), state);
        assert_eq!(osho.get("/api/records")["records"][0]["name"], "Osho");
        assert!(!files.contains(&file), "other secrets give other dice");
        files.push(file);
    }
}

#[test]
fn each_secret_moves_the_dice_and_a_seal_shows_nothing() {
    let (lin, osho) = meet(0, json!({ "base": "printed", "change_roll": 50 }));
    let (changes, unanswered) = ("HB>MB HB>MB HB>MB HB>MB HB>MB HB>MB", lin.backup());
    let challenge = lin.code();
    let sealed = osho.seal(changes);
    assert!(!json!(Letter::read(&sealed).unwrap()).to_string().contains("HB"));
    lin.open(&sealed).unwrap();
    assert!(!(lin.text(&lin.seat) + &lin.file()).contains("HB"));
    let answer = lin.seal(RESTS);
    let rolls = |friend: &Player, answer: &str| {
        friend.open(answer).unwrap();
        friend.file().lines().find(|line| line.starts_with("rolls")).unwrap().to_owned()
    };
    let secret = json!("A".repeat(43));
    let with_another = rolls(&osho.restored(osho.backup()), &forged(&answer, "/move/next/open/secret", secret));
    let (again, mut other) = (lin.restored(unanswered), Player::new(50));
    other.accept(&challenge, monk("Osho"));
    again.open(&other.seal(changes)).unwrap();
    let usual = rolls(&osho, &answer);
    assert!(usual != with_another && usual != rolls(&other, &again.seal(RESTS)));
}

#[test]
fn cheating_is_refused_and_the_true_link_still_opens() {
    let (lin, osho) = meet(0, json!("novice"));
    let (challenge, unwritten) = (lin.code(), osho.backup());
    let first = osho.seal(RESTS);
    lin.refuses(&forged(&first, "/move/monk/str", json!(200)), "rules do not allow");
    lin.open(&first).unwrap();
    lin.refuses(&osho.restored(unwritten).seal(KICKS), "already answered");
    let mut third = Player::new(7);
    third.accept(&challenge, monk("Wu"));
    lin.refuses(&third.seal(RESTS), "already answered");

    let unwritten = lin.backup();
    let answer = lin.seal(KICKS);
    osho.refuses(&forged(&answer, "/move/next/open/set", json!("FK FK FK FK FK FK")), "rules do not allow");
    osho.refuses(&forged(&answer, "/move/next", json!("end")), "rules do not allow");
    osho.open(&answer).unwrap();
    osho.refuses(&lin.restored(unwritten).seal(RESTS), "another history");
    osho.refuses(&forged(&answer, "/move/number", json!(4)), "later in the bout");

    let reveal = osho.seal(RESTS);
    lin.refuses(&forged(&reveal, "/move/reveal/orders/set", json!("MB MB MB MB MB MB")), "not the ones");
    lin.refuses(&forged(&reveal, "/move/reveal/orders/secret", json!("A".repeat(43))), "not the ones");
    lin.refuses(&forged(&reveal, "/move/reveal/dpt/challenger", json!(1)), "something else");
    lin.refuses(&forged(&reveal, "/move/reveal", Value::Null), "rules do not allow");
    lin.refuses(&forged(&first, "/move/number", json!(3)), "another history");
    let stranger = meet(5, json!("novice")).1.seal(RESTS);
    assert!(
        lin.post(&format!("{}/links", lin.seat), json!({ "link": stranger })).unwrap_err().contains("another bout")
    );
    for action in [json!({ "type": "withdraw" }), json!({ "type": "seal", "set": RESTS }), json!({ "type": "concede" })]
    {
        assert!(lin.act(action).is_err());
    }
    lin.open(&reveal).unwrap();
    assert_eq!(lin.view()["state"], osho.view()["state"]);
}

#[test]
fn clumsy_use_loses_nothing() {
    let (lin, mut osho) = meet(0, json!("novice"));
    let challenge = lin.code();
    assert!(lin.open(&challenge).unwrap()["own"].is_string());
    assert_eq!(lin.get("/api/records")["records"], json!([]));
    osho.accept(&challenge, monk("Twice"));
    assert_eq!(osho.get("/api/games")["games"].as_array().unwrap().len(), 1);
    let first = osho.seal(RESTS);
    assert!(osho.open(&first).unwrap()["note"].as_str().unwrap().contains("your own"));
    assert!(Player::new(8).open(&first).unwrap_err().contains("does not hold"));
    (16..first.len() - 1).for_each(|end| lin.refuses(&first[..end], "cut short"));
    lin.refuses("https://example.org/link.html", "no bout's link");
    lin.refuses(&format!("{} and so on, {}", &first[..60], "and on ".repeat(90)), "damaged");
    lin.refuses(&first.replacen("affray1", "affray2", 1), "another version");

    let (start, end) = first.split_at(70);
    assert!(
        lin.open(&format!("Here! <https://affray.example/link.html%23{start}\r\n> {end}>.")).unwrap()["note"].is_null()
    );
    let whose_move = |player: &Player| player.get("/api/games")["games"][0]["whose_move"].take();
    assert_eq!([whose_move(&lin), whose_move(&osho)], ["Your move", "Waiting for a link from Lin"]);

    let (old, answer) = (lin.backup(), lin.seal(KICKS));
    assert!(osho.open(&format!("{answer}\nOsho wrote:\n> {first}")).unwrap()["note"].is_null());
    let (reveal, before) = (osho.seal(RESTS), lin.text(&lin.seat));
    assert!(lin.open(&first).unwrap()["note"].as_str().unwrap().contains("before"));
    assert_eq!(lin.text(&lin.seat), before);

    let restored = lin.restored(old);
    restored.refuses(&reveal, "later in the bout");
    assert_eq!(restored.seal(KICKS), answer);
    restored.open(&reveal).unwrap();
    assert_eq!(restored.view()["state"], osho.view()["state"]);
}

#[test]
fn either_may_concede_and_either_may_ask_for_the_rematch() {
    let (lin, mut osho) = meet(0, json!("novice"));
    lin.open(&osho.seal(RESTS)).unwrap();
    osho.open(&lin.seal(KICKS)).unwrap();
    osho.act(json!({ "type": "concede" })).unwrap();
    lin.open(&osho.code()).unwrap();
    assert_eq!(lin.view()["state"]["outcome"], json!({ "winner": "challenger", "by": "concession" }));
    assert_eq!(lin.file(), osho.file());
    let reminders = [&lin, &osho].map(|player| player.get("/api/games")["games"][0]["whose_move"].take());
    assert_eq!(reminders, [Value::Null, "Lin sees the end only by your last link".into()]);

    let (mut lin, rematch) = (lin, osho.post(&format!("{}/rematch", osho.seat), json!({})).unwrap());
    osho.sit(&rematch["link"]);
    let offer = lin.open(&osho.code()).unwrap();
    assert_eq!((&offer["corner"], &offer["rival"]), (&json!("challenger"), &monk("Lin")));
    lin.accept(&osho.code(), monk("Lin"));
    osho.open(&lin.seal(KICKS)).unwrap();
    osho.act(json!({ "type": "concede" })).unwrap();
    lin.open(&osho.code()).unwrap();
    assert_eq!(lin.view()["state"]["outcome"], json!({ "winner": "challenger", "by": "concession" }));
    assert_eq!(lin.file(), osho.file());
}

#[test]
fn both_may_play_from_one_store() {
    let mut both = Player::new(0);
    let (challenge, lins) = (both.challenge(json!("novice"), monk("Lin")), both.seat.clone());
    both.accept(&challenge, monk("Osho"));
    let (oshos, opened) = (both.seat.clone(), both.open(&both.seal(RESTS)).unwrap());
    both.sit(&opened["link"]);
    assert_eq!(both.seat, lins);
    both.open(&both.seal(KICKS)).unwrap();
    assert_eq!(both.get(&oshos)["view"]["state"]["sets"], 1);
}

#[test]
fn a_finished_bout_is_watched_by_link_and_kept_once() {
    let ((lin, osho), mut watcher) = (meet(0, json!("novice")), Player::new(5));
    let address = format!("{}/watch-link", lin.seat);
    assert!(lin.bytes("GET", &address, Vec::new()).unwrap_err().contains("once it is over"));
    play_out(&lin, &osho, KICKS, RESTS);
    let code = lin.get(&address)["code"].as_str().unwrap().to_owned();
    let opened = watcher.open(&code).unwrap();
    assert_eq!(watcher.open(&code).unwrap(), opened);
    watcher.sit(&opened["link"]);
    assert_eq!(watcher.file(), lin.file());
    assert_eq!(watcher.get("/api/records")["records"], json!([]));
    watcher.restored(watcher.backup()).view();
}

/// `Player::code` checks each length.
#[test]
fn links_stay_short_with_the_longest_names_book_sets_and_bout() {
    let name = |from: u32| String::from_iter((0..80).filter_map(|at| char::from_u32(from + at * 523)));
    let is_cell =
        |text: &String| affray_arena_text::input::book::form(&json!({ "base": "printed", "cells": [text] })).is_ok();
    let cells = Action::all().flat_map(|attack| Action::all().map(move |against| format!("{attack} v {against}: x")));
    let cells: Vec<_> = cells.filter(is_cell).collect();
    assert!(cells.len() > 50);
    let (mut lin, mut osho) = (Player::new(0), Player::new(1));
    let book = json!({ "base": "printed", "max_turns": 3, "change_roll": 50, "cells": cells });
    osho.accept(&lin.challenge(book, monk(&name(0x20000))), monk(&name(0x20001)));
    let set = format!("R {}", ["HB+MB>MB/concede2/nograb/noreturn"; 5].join(" "));
    play_out(&lin, &osho, &set, &set);
    assert_eq!(lin.view()["state"]["sets"], 30);
    let refusal = lin.bytes("GET", &format!("{}/watch-link", lin.seat), Vec::new()).unwrap_err();
    assert!(refusal.contains("too long for a link"), "{refusal}");
}

/// Friends update at different times, so what version 1 hashes and rolls must never change.
#[test]
fn version_1_links_stay_as_they_were_released() {
    const THIRD: &str = "affray1-391-LY_BboJAGIRfxfxnTFAELQcTsYCAaAVp1YthYS0ILrouCBjevaC9zSSTmW-ecMkKDPITUJYzkGFpfi1CQ9uatjgMjkJeuOQcKR-VcPZWq3R2UvTxaTFObMMZAQckvyBMQRY48E-sU1AFCCHLFuh6pIZIexwGKIknKBaqUfy586Q5tfvfO32Cbb4tuGQkAZnkacoBxQX2044loyGm907dcQelWdOF0nOtqa303tr5d07bcccBfcXCnVYZMd3sxetcTbb12vVuc_6oHESR3dhA13PVdE0W1UUADQfhlXUTQeSnKSa_Hf2Qn3AQk6C7RdjLN22S4JK9afwUh-3STLwNvKA_xlJeav5B1UxrvV-iMq4fUk2YFDm1yEfij9HfQNM0f3Ho2t4x";
    let code = |bout: &LiveBout, role| json!(bout.view(role))["post"]["code"].as_str().unwrap().to_owned();
    let seal = |bout: LiveBout, role| {
        bout.act(role, &live::Action::Seal { set: "FK>HB SK>MB FK>HB R SK>MB R".into() }).unwrap().next
    };
    let open = |bout: LiveBout, role, link| bout.act(role, &live::Action::Receive { link }).unwrap().next;
    let (book, form) = (json!({ "base": "printed", "change_roll": 50 }), monk("Lin").as_object().unwrap().clone());
    let lin = LiveBout::challenge(&book, &form, true, Digest([1; 32])).unwrap().next;
    let Ok(Letter::Challenge(challenge)) = Letter::read(&code(&lin, Role::Challenger)) else { panic!() };
    let osho = seal(LiveBout::accept(&challenge, &form, Digest([2; 32])).unwrap().next, Role::Incumbent);
    let lin = seal(open(lin, Role::Challenger, code(&osho, Role::Incumbent)), Role::Challenger);
    let osho = seal(open(osho, Role::Incumbent, code(&lin, Role::Challenger)), Role::Incumbent);
    let third = code(&osho, Role::Incumbent);
    assert_eq!(Letter::read(&third), Letter::read(THIRD), "{third}");
    assert_eq!(open(lin, Role::Challenger, THIRD.into()).state(), osho.state());
}

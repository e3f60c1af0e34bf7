//! A restore takes no damaged backup, mends a damaged store, and gives no game another's id.

use std::fs;
use std::io::{Seek, SeekFrom, Write};
use std::path::Path;

use affray_dice::Seeded;
use affray_table::service::{Reply, Route, Service};
use affray_table::store::{Backup, Error, FILE, Store};
use rusqlite::Connection;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::backup::{done, played, refused, run};
use crate::server::client::{Client, Running};
use crate::server::games::{bout, long_fight, round, seen, table};

fn fixture(version: u32) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/server/fixtures/version-{version}.sqlite")))
        .unwrap()
}

fn flipped(bytes: &[u8], bit: u64) -> Vec<u8> {
    let (mut bytes, bit) = (bytes.to_vec(), bit as usize % (8 * bytes.len()));
    bytes[bit / 8] ^= 1 << (bit % 8);
    bytes
}

fn backup_of(data: &Path) -> Vec<u8> {
    Backup::of_folder(data).unwrap().into_bytes().unwrap()
}

/// Gives the status and the answer.
fn post_backup(client: &Client, query: &str, bytes: &[u8]) -> (u16, Value) {
    let agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().new_agent();
    let mut answer = agent.post(format!("http://127.0.0.1:{}/api/restore{query}", client.port)).send(bytes).unwrap();
    (answer.status().as_u16(), serde_json::from_reader(answer.body_mut().as_reader()).unwrap())
}

fn ids(client: &Client) -> Vec<i64> {
    client.get("/api/games").json()["games"].as_array().unwrap().iter().map(|it| it["id"].as_i64().unwrap()).collect()
}

#[test]
fn a_backup_with_any_bit_flipped_is_refused_as_the_damaged_one() {
    let sound = Backup::read(fixture(2)).unwrap().into_bytes().unwrap();
    Backup::read(sound.clone()).unwrap();
    let bits = 8 * sound.len() as u64;
    // The header and the checksum, and then anywhere.
    for bit in
        (0..100).map(|byte| 8 * byte).chain(bits - 128..bits).chain((0..200).map(|nth| Seeded::nth_seed(20, nth)))
    {
        let refusal = Backup::read(flipped(&sound, bit)).unwrap_err().to_string();
        assert!(refusal.contains("the backup is damaged"), "bit {bit}: {refusal}");
    }
}

#[test]
fn an_old_backup_with_a_bit_flipped_is_refused_unless_every_game_still_opens() {
    let flips = std::env::var("AFFRAY_FUZZ").map_or(1, |times| times.parse().unwrap()) * 20;
    for version in [1, 2] {
        let (sound, mut refusals) = (fixture(version), 0);
        for bit in (0..flips).map(|nth| Seeded::nth_seed(version.into(), nth)) {
            match Backup::read(flipped(&sound, bit)) {
                Ok(backup) => assert_opens(&backup, &format!("format {version}, bit {bit}")),
                Err(Error::BadBackup(_)) => refusals += 1,
                Err(error) => panic!("format {version}, bit {bit}: {error}"),
            }
        }
        assert!(refusals > 0);
    }
}

fn in_memory() -> Store {
    Store::on(Connection::open_in_memory().unwrap(), Box::<crate::server::service::Scripted>::default()).unwrap()
}

fn assert_opens(backup: &Backup, case: &str) {
    let store = in_memory();
    store.restore(backup, false).expect(case);
    let service = Service::new(store, |_| {}).unwrap();
    let get = |address: &str| match service.handle(Route::find("GET", address).unwrap(), Vec::new(), "") {
        Ok(Reply::Json(text)) => serde_json::from_str::<Value>(&text).unwrap(),
        other => panic!("{case}, {address}: {other:?}"),
    };
    for address in ["/api/rosters", "/api/adventures", "/api/ladder/history"] {
        get(address);
    }
    for game in get("/api/games")["games"].as_array().unwrap() {
        let seat = format!("/api{}", game["links"]["gm"].as_str().unwrap());
        get(&seat);
        get(&format!("{seat}/log"));
    }
}

#[test]
fn a_version_2_store_serves_as_a_backup() {
    let (client, _table) = table(&["--effort", "1"]);
    assert_eq!(post_backup(&client, "", &fixture(2)).0, 200);
    crate::server::old_store::assert_whole(&client, 2);
}

#[test]
fn a_backup_that_has_been_played_in_as_a_store_has_no_stale_checksum() {
    let data = TempDir::new().unwrap();
    fs::write(data.path().join(FILE), Backup::read(fixture(1)).unwrap().into_bytes().unwrap()).unwrap();
    drop(Store::open(data.path()).unwrap());
    assert_eq!(Backup::open(data.path()).unwrap().contents().unwrap().games, 2);
}

#[test]
fn a_game_that_does_not_open_is_named_and_stops_only_a_backup_that_has_no_checksum() {
    let (client, table) = table(&[]);
    let (gm, state) = played(&client);
    client.post("/api/bouts", &bout()).json();
    let (data, fresh) = (table.kill(), TempDir::new().unwrap());
    Connection::open(data.path().join(FILE))
        .unwrap()
        .execute_batch("UPDATE steps SET snapshot = '{' WHERE game = 2")
        .unwrap();
    let words = r#"the backup is damaged or cut short (the game "Lin challenges Osho" does not open)"#;
    refused(run("restore", data.path(), fresh.path(), &[]), words);

    let file = data.path().join("backup");
    done(run("backup", &file, data.path(), &[]));
    assert_eq!(done(run("restore", &file, fresh.path(), &[]))["damaged"], json!(["Lin challenges Osho"]));
    assert_eq!(seen(&Running::on(fresh.path(), &[]).client.get(&gm).json()), seen(&state));
}

#[test]
fn a_game_that_reads_but_names_a_side_that_is_not_there_is_refused() {
    let data = TempDir::new().unwrap();
    fs::write(data.path().join(FILE), fixture(2)).unwrap();
    let damage = r#"UPDATE steps SET snapshot = replace(snapshot, '"side":0', '"side":8')"#;
    Connection::open(data.path().join(FILE)).unwrap().execute_batch(damage).unwrap();
    assert!(Backup::open(data.path()).unwrap_err().to_string().contains("does not open"));
}

#[test]
fn an_id_from_before_a_restore_names_the_same_game_or_none() {
    let ((client, ours), (other, theirs)) = (table(&[]), table(&[]));
    let mut repeated = long_fight();
    repeated["id"] = json!("once");
    client.post("/api/fights", &repeated).json();
    let early = backup_of(ours.data.path());
    client.post("/api/bouts", &bout()).json();
    assert_eq!(post_backup(&client, "?replace=true", &early).0, 200);
    assert_eq!(ids(&client), [1]);

    let monks =
        [bout()["challenger"].take(), json!({ "name": "Osho", "str": 9, "con": 9, "dex": 9, "int": 9, "level": 9 })];
    other.post("/api/ladder/entries", &json!({ "type": "joined", "monks": monks })).json();
    other.post("/api/ladder/challenges", &json!({ "challenger": "Lin", "incumbent": "Osho" })).json();
    let (gm, state) = played(&other);
    assert_eq!(post_backup(&client, "?replace=true", &backup_of(theirs.data.path())).0, 200);
    for stale in [1, 2] {
        client.send("DELETE", &format!("/api/games/{stale}"), "").refuses(404, "no such game");
        client.send("DELETE", &format!("/api/ladder/challenges/{stale}"), "").json();
    }
    client.post("/api/fights", &repeated).refuses(404, "no such game");
    assert_eq!((ids(&client).len(), &client.get("/api/ladder").json()["open"][0]["id"]), (2, &json!(3)));
    assert_eq!(seen(&client.get(&gm).json()), seen(&state));
}

#[test]
fn a_game_outlives_any_number_of_backups_and_restores() {
    let store = in_memory();
    store.restore(&Backup::read(fixture(1)).unwrap(), true).unwrap();
    for _ in 0..32 {
        store.restore(&store.backup().unwrap(), true).unwrap();
    }
    assert_opens(&store.backup().unwrap(), "after 32");
}

#[test]
fn a_store_that_is_damaged_under_a_running_server_is_restored_from_the_page_or_the_terminal() {
    for is_from_the_page in [true, false] {
        let (client, table) = table(&[]);
        let (data, (gm, state)) = (table.data.path(), played(&client));
        let file = data.join("backup");
        done(run("backup", &file, data, &[]));
        // Removing a game folds the log in, so that nothing hides the damage.
        let removed = client.post("/api/bouts", &bout()).json()["id"].take();
        client.send("DELETE", &format!("/api/games/{removed}"), "").json();
        let mut store = fs::File::options().write(true).open(data.join(FILE)).unwrap();
        store.seek(SeekFrom::Start(2 * 4096)).and_then(|_| store.write_all(&[0xA5; 4 * 4096])).unwrap();

        let restored = if is_from_the_page {
            assert_eq!(post_backup(&client, "", &fs::read(&file).unwrap()).0, 409);
            post_backup(&client, "?replace=true", &fs::read(&file).unwrap()).1
        } else {
            done(run("restore", &file, data, &["--replace"]))
        };
        let kept = fs::read(restored["kept"].as_str().unwrap_or_else(|| panic!("{restored}"))).unwrap();
        assert!(kept[2 * 4096..6 * 4096] == [0xA5; 4 * 4096]);
        assert_eq!(seen(&client.get(&gm).json()), seen(&state));
        assert!(ids(&client)[0] > removed.as_i64().unwrap());
        let played_on = client.act(&gm, round()).json();
        let data = table.kill();
        assert_eq!(seen(&Running::on(data.path(), &[]).client.get(&gm).json()), seen(&played_on));
    }
}

//! Stopping the server, backing up and restoring lose nothing.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use affray_table::store::{self, FILE};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::client::{Client, Running, request, serve};
use crate::server::games::{bout, long_fight, round, seen, table};
use crate::server::ladder;

pub fn run(command: &str, file: &Path, data: &Path, flags: &[&str]) -> Output {
    let mut program = Command::new(env!("CARGO_BIN_EXE_affray"));
    program.args([command, "--json"]).arg(file).arg("--data").arg(data).args(flags).output().unwrap()
}

#[track_caller]
pub fn done(output: Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
pub fn refused(output: Output, words: &str) {
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(2) && said.contains(words), "{said}");
}

pub fn files(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        folder.read_dir().unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// The game master's seat at a fight of one round, and its state.
pub fn played(client: &Client) -> (String, Value) {
    let gm = client.start("fight", &long_fight())("gm");
    let state = client.act(&gm, round()).json();
    (gm, state)
}

#[cfg(unix)]
fn signal(server: &Running, name: &str) {
    let script = format!("kill -{name} {}", server.process.id());
    assert!(Command::new("sh").args(["-c", &script]).status().unwrap().success());
}

/// As from a terminal, even if the tests themselves run under `nohup`.
#[cfg(target_os = "linux")]
fn with_signals(data: &Path, setting: &str) -> Running {
    let (server, mut command) = (serve(data, 0), Command::new("env"));
    command.arg(setting).arg(server.get_program()).args(server.get_args());
    Running::of(command)
}

#[test]
#[cfg(target_os = "linux")]
fn every_ordinary_signal_leaves_the_games_in_one_file() {
    for name in ["INT", "TERM", "HUP", "QUIT"] {
        let (data, copy) = (TempDir::new().unwrap(), TempDir::new().unwrap());
        let mut server = with_signals(data.path(), "--default-signal");
        let (gm, state) = played(&server.client);
        let _open_stream = server.client.events(&gm);
        signal(&server, name);
        assert!(server.process.wait().unwrap().success(), "{name}");
        assert_eq!(files(data.path()), [FILE], "{name}");
        fs::copy(data.path().join(FILE), copy.path().join(FILE)).unwrap();
        assert_eq!(seen(&Running::on(copy.path(), &[]).client.get(&gm).json()), seen(&state));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn under_nohup_a_hangup_is_ignored() {
    let data = TempDir::new().unwrap();
    let mut server = with_signals(data.path(), "--ignore-signal=HUP");
    signal(&server, "HUP");
    played(&server.client);
    assert!(server.process.try_wait().unwrap().is_none());
}

#[test]
fn a_backup_made_while_serving_is_one_file_that_restores_everything() {
    let (client, table) = table(&[]);
    let (gm, state) = played(&client);
    client.send("PUT", "/api/rosters/Party", r#"[{"name": "Brand"}]"#).json();
    ladder::found(&client);
    let (shelf, fresh) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let file = shelf.path().join("club.sqlite");
    let saved = done(run("backup", &file, table.data.path(), &[]));
    assert_eq!((&saved["games"], &saved["rosters"]), (&json!(1), &json!(1)));
    client.act(&gm, round()).json();

    assert_eq!(done(run("restore", &file, fresh.path(), &[]))["kept"], Value::Null);
    assert_eq!(files(shelf.path()), ["club.sqlite"]);
    let restored = Running::on(fresh.path(), &[]);
    assert_eq!(seen(&restored.client.get(&gm).json()), seen(&state));
    for path in ["/api/ladder", "/api/rosters"] {
        assert_eq!(restored.client.get(path).json(), client.get(path).json());
    }
    assert_eq!(restored.client.step(&gm, "undo").json()["seq"], 1);
}

#[test]
fn a_backup_writes_over_nothing_unasked_and_never_over_a_store() {
    let (_client, table) = table(&[]);
    let (data, shelf) = (table.data.path(), TempDir::new().unwrap());
    let file = shelf.path().join("notes.txt");
    fs::write(&file, "notes").unwrap();
    refused(run("backup", &file, data, &[]), "--replace");
    refused(run("backup", &data.join(FILE), data, &["--replace"]), "a store's place");
    refused(run("backup", &file, shelf.path(), &["--replace"]), "nothing has been saved");
    refused(run("backup", &shelf.path().join("no/folder"), data, &[]), "a folder that exists");
    assert_eq!(fs::read(&file).unwrap(), b"notes");
    done(run("backup", &file, data, &["--replace"]));
}

#[test]
fn a_restore_replaces_only_when_told_and_keeps_what_it_replaced() {
    let (client, table) = table(&[]);
    let (data, (gm, early)) = (table.data.path(), played(&client));
    let file = data.join("early.sqlite");
    done(run("backup", &file, data, &[]));
    client.step(&gm, "undo").json();
    let (other, late) = (
        client.start("bout", &bout())("gm"),
        client.act(&gm, json!({ "type": "gm", "who": "Ogre", "damage": 7 })).json(),
    );

    let mut stream = client.events(&gm).map(|text| serde_json::from_str::<Value>(&text).unwrap());
    let mut other_stream = client.events(&other);
    assert!(stream.next().is_some() && other_stream.next().is_some());

    refused(run("restore", &file, data, &[]), "2 games");
    let kept = done(run("restore", &file, data, &["--replace"]))["kept"].take();
    assert_eq!(stream.next().unwrap()["view"], early["view"], "an open page follows unasked");
    assert_eq!(other_stream.next(), None);
    assert_eq!(seen(&client.get(&gm).json()), seen(&early), "a running server takes it up");
    client.get(&other).refuses(404, "no game");
    client.post(&format!("{gm}/actions"), &request(&late, round())).refuses(409, "moved on");

    done(run("restore", Path::new(kept.as_str().unwrap()), data, &["--replace"]));
    assert_eq!(seen(&client.get(&gm).json()), seen(&late));
    client.get(&other).json();
}

#[test]
fn what_is_no_sound_backup_changes_nothing() {
    let (client, table) = table(&[]);
    let (data, (gm, state)) = (table.data.path(), played(&client));
    let file = data.join("backup");
    done(run("backup", &file, data, &[]));
    let sound = fs::read(&file).unwrap();
    // Without its checksum, as a copy of a store would be.
    let changed = |place: usize| [&sound[..place], &[99], &sound[place + 1..sound.len() / 512 * 512]].concat();
    for (bytes, words) in [
        (Vec::new(), "other kind of file"),
        (b"a shopping list\n".repeat(40), "other kind of file"),
        (sound[..sound.len() / 2].to_vec(), "cut short"),
        // The last bytes of the header's user version, and of its application id.
        (changed(63), "newer affray"),
        (changed(71), "other program's"),
    ] {
        fs::write(&file, bytes).unwrap();
        refused(run("restore", &file, data, &["--replace"]), words);
    }
    assert_eq!(client.get(&gm).json(), state);
}

#[test]
fn a_log_that_has_lost_its_store_is_never_discarded() {
    let (client, table) = table(&[]);
    let (gm, state) = played(&client);
    let shelf = TempDir::new().unwrap();
    let backup = shelf.path().join("backup");
    done(run("backup", &backup, table.data.path(), &[]));
    client.act(&gm, round()).json();
    let data = table.kill();
    let (store, log) = (data.path().join(FILE), data.path().join(format!("{FILE}-wal")));
    let held = fs::read(&log).unwrap();

    done(run("restore", &backup, shelf.path(), &[]));
    let closed_store = fs::read(shelf.path().join(FILE)).unwrap();

    for stand_in in [None, Some(Vec::new()), Some(fs::read(&backup).unwrap()), Some(closed_store)] {
        stand_in.map_or_else(|| fs::remove_file(&store), |bytes| fs::write(&store, bytes)).unwrap();
        refused(run("restore", &backup, data.path(), &[]), "-wal file still holds games");
        refused(serve(data.path(), 0).output().unwrap(), "-wal file still holds games");
        assert!(fs::read(&log).unwrap() == held);
    }
    let kept = done(run("restore", &backup, data.path(), &["--replace"]))["kept"].take();
    assert!(fs::read(format!("{}-wal", kept.as_str().unwrap())).unwrap() == held);
    assert_eq!(seen(&Running::on(data.path(), &[]).client.get(&gm).json()), seen(&state));
}

#[test]
fn a_crashed_store_restores_with_its_log_and_over_a_damaged_one() {
    let (client, table) = table(&[]);
    let (gm, state) = played(&client);
    let (crashed, damaged) = (table.kill(), TempDir::new().unwrap());
    fs::write(damaged.path().join(FILE), b"scribble".repeat(99)).unwrap();
    refused(run("restore", crashed.path(), damaged.path(), &[]), "damaged");
    let kept = done(run("restore", &crashed.path().join(FILE), damaged.path(), &["--replace"]))["kept"].take();
    assert_eq!(fs::read(kept.as_str().unwrap()).unwrap(), b"scribble".repeat(99));
    assert_eq!(seen(&Running::on(damaged.path(), &[]).client.get(&gm).json()), seen(&state));
}

#[test]
fn a_version_1_store_serves_as_a_backup() {
    let data = TempDir::new().unwrap();
    let old = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/server/fixtures/version-1.sqlite");
    assert_eq!(done(run("restore", &old, data.path(), &[]))["games"], 2);
    crate::server::old_store::assert_whole(&Running::on(data.path(), &[]).client, 1);
}

#[test]
fn many_programs_can_open_and_close_one_store_at_once() {
    let data = TempDir::new().unwrap();
    let add = |nth: u32| {
        let mut program = Command::new(env!("CARGO_BIN_EXE_affray"));
        let monk = format!("ladder add Monk{nth} --level 2 --str 9 --con 9 --dex 9 --int 9 --json --data");
        done(program.args(monk.split(' ')).arg(data.path()).output().unwrap())
    };
    std::thread::scope(|scope| {
        for first in [0, 10, 20, 30] {
            scope.spawn(move || (first..first + 6).map(add).count());
        }
    });
    assert_eq!(done(run("backup", &data.path().join("backup"), data.path(), &[]))["ladder_entries"], 24);
}

#[test]
fn a_synced_folder_is_warned_of() {
    let home = TempDir::new().unwrap();
    let warning = |folder: &str| {
        let mut program = Command::new(env!("CARGO_BIN_EXE_affray"));
        let output = program.args(["ladder", "show", "--data"]).arg(home.path().join(folder)).output().unwrap();
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(warning("OneDrive - Club/affray").contains("synced folder"));
    assert_eq!(warning("games/affray"), "");
}

#[test]
fn the_draft_of_a_killed_restore_is_cleared_away_and_one_in_progress_is_not() {
    let data = TempDir::new().unwrap();
    let [_, in_progress] =
        ["killed", "live"].map(|it| fs::File::create(data.path().join(format!(".affray-draft-{it}"))).unwrap());
    in_progress.lock().unwrap();
    drop(store::Store::open(data.path()).unwrap());
    assert_eq!(files(data.path()), [".affray-draft-live", FILE]);
}

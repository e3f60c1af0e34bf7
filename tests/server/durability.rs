//! Nothing acknowledged is lost, and a store that cannot be used is left as it was.

use std::path::Path;
use std::sync::mpsc;
use std::{fs, thread};

use affray::web::Server;
use affray_table::store::{FILE, Store};
use rusqlite::Connection;
use tempfile::TempDir;

use crate::server::client::{Client, Running, request, serve};
use crate::server::games::{annotated_horde, long_fight, round, seen, table};

#[test]
fn a_kill_in_mid_fight_loses_nothing_acknowledged_and_repeats_nothing() {
    let (client, table) = table(&[]);
    let gm = client.start("fight", &long_fight())("gm");
    let (data, actions) = (table.kill(), format!("{gm}/actions"));
    for heard_before_the_kill in [1, 2, 3, 5, 8, 13] {
        let server = Running::on(data.path(), &[]);
        let (client, (tell, heard)) = (server.client.clone(), mpsc::channel());
        let (acknowledged, last_answered, cut_off) = thread::scope(|scope| {
            let player = scope.spawn(|| {
                let (mut state, mut answered) = (client.get(&gm).json(), None);
                loop {
                    let next = request(&state, round());
                    let Ok(answer) = client.try_send("POST", &actions, &next.to_string()) else {
                        return (state, answered.unwrap(), next);
                    };
                    (state, answered) = (answer.json(), Some(next));
                    tell.send(()).unwrap();
                }
            });
            heard.iter().take(heard_before_the_kill).for_each(drop);
            drop(server);
            player.join().unwrap()
        });

        // Whether or not the last request was saved, sending both again leaves just one more round played.
        let server = Running::on(data.path(), &[]);
        server.client.post(&actions, &last_answered).json();
        let state = server.client.post(&actions, &cut_off).json();
        assert_eq!(state["seq"], acknowledged["seq"].as_u64().unwrap() + 1);
        assert_eq!(seen(&server.client.step(&gm, "undo").json()), seen(&acknowledged));
    }
}

#[test]
fn a_full_disk_refuses_the_action_and_keeps_the_fight() {
    let data = TempDir::new().unwrap();
    let store = Store::open(data.path()).unwrap();
    store.limit_pages(32).unwrap();
    let server = Server::bind(store, 0, false, None, None).unwrap();
    let client = Client::at(server.address().port);
    thread::spawn(|| server.run());

    let gm = client.start("fight", &long_fight())("gm");
    let mut state = client.get(&gm).json();
    let refused = loop {
        let next = request(&state, round());
        match client.post(&format!("{gm}/actions"), &next) {
            answer if answer.status == 200 => state = answer.json(),
            answer => {
                answer.refuses(507, "the disk is full");
                break next;
            }
        }
    };
    assert_eq!(client.get(&gm).json(), state);

    let with_room = Running::on(data.path(), &[]);
    assert_eq!(seen(&with_room.client.get(&gm).json()), seen(&state));
    let retried = with_room.client.post(&format!("{gm}/actions"), &refused).json();
    assert_eq!(retried["seq"], state["seq"].as_u64().unwrap() + 1);
}

/// On a real disk of 3 MB, which only the server can see.
#[test]
#[cfg(target_os = "linux")]
fn a_game_can_be_removed_from_a_full_disk_to_make_room() {
    let data = TempDir::new().unwrap();
    let on_a_small_disk = || {
        let mut command = std::process::Command::new("unshare");
        command.args(["-rm", "sh", "-c", r#"mount -t tmpfs -o size=3m none "$0" && exec "$@""#]).arg(data.path());
        command
    };
    if !on_a_small_disk().arg("true").status().is_ok_and(|status| status.success()) {
        return eprintln!("skipped: this system lets no user mount a disk of his own");
    }
    let (mut command, serve) = (on_a_small_disk(), serve(data.path(), 0));
    command.arg(serve.get_program()).args(serve.get_args());
    let server = Running::of(command);
    let client = &server.client;
    let horde = client.post("/api/fights", &annotated_horde()).json();
    let gm = client.start("fight", &long_fight())("gm");
    let mut answers = std::iter::repeat_with(|| client.act(&gm, round()));
    answers.find(|answer| answer.status != 200).unwrap().refuses(507, "remove an old game");
    client.send("DELETE", &format!("/api/games/{}", horde["id"]), "").json();
    client.act(&gm, round()).json();
}

#[test]
#[cfg(unix)]
fn a_read_only_store_is_refused_though_it_has_a_log() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    let (client, table) = table(&[]);
    client.post("/api/fights", &long_fight()).json();
    let data = table.kill();
    let allow = |path: &Path, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    allow(data.path(), 0o777);
    data.path().read_dir().unwrap().for_each(|file| allow(&file.unwrap().path(), 0o444));
    let mut command = serve(data.path(), 0);
    // Root may write anything, so the server runs as nobody.
    if data.path().metadata().unwrap().uid() == 0 {
        command.uid(65534);
    }
    let (said, output) = std::io::pipe().unwrap();
    let mut server = command.stdout(output.try_clone().unwrap()).stderr(output).spawn().unwrap();
    let said = BufReader::new(said).lines().next().unwrap().unwrap();
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(said.contains("read-only"), "{said}");
}

/// A store with a fight in it, changed by some SQL, and wholly in its main file.
fn store_after(sql: &str) -> (TempDir, String) {
    let (client, table) = table(&[]);
    let gm = client.start("fight", &long_fight())("gm");
    (0..10).for_each(|_| drop(client.act(&gm, round()).json()));
    let data = table.kill();
    Connection::open(data.path().join(FILE)).unwrap().execute_batch(sql).unwrap();
    (data, gm)
}

#[track_caller]
fn assert_refused_untouched(data: &Path, words: &str) {
    let before = fs::read(data.join(FILE)).unwrap();
    // The first check keeps a mistake from leaving the program serving for ever.
    assert!(Store::open(data).is_err());
    let output = serve(data, 0).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{said}");
    assert!(said.contains(words) && said.contains(FILE), "{said}");
    assert!(fs::read(data.join(FILE)).unwrap() == before, "the file was changed");
}

#[test]
fn a_newer_store_is_refused_politely() {
    assert_refused_untouched(store_after("PRAGMA user_version = 99").0.path(), "newer affray (its version is 99");
}

#[test]
fn another_programs_database_is_left_alone() {
    let data = TempDir::new().unwrap();
    Connection::open(data.path().join(FILE)).unwrap().execute_batch("CREATE TABLE recipes (name)").unwrap();
    assert_refused_untouched(data.path(), "other program's database");
}

#[test]
fn a_damaged_file_is_left_alone() {
    let (data, _) = store_after("SELECT count(*) FROM games");
    let sound = fs::read(data.path().join(FILE)).unwrap();
    let mut scribbled = sound.clone();
    scribbled[4096..3 * 4096].fill(0xA5);
    for damaged in [b"a shopping list\n".repeat(40), sound[..sound.len() / 2].to_vec(), scribbled] {
        fs::write(data.path().join(FILE), damaged).unwrap();
        assert_refused_untouched(data.path(), "damaged");
    }
}

#[test]
fn one_damaged_game_does_not_stop_the_others() {
    let (data, gm) = store_after("UPDATE steps SET snapshot = '{' WHERE seq = 11");
    let server = Running::on(data.path(), &[]);
    server.client.get(&gm).refuses(500, "damaged");
    let other = server.client.start("fight", &long_fight())("gm");
    assert_eq!(server.client.act(&other, round()).json()["seq"], 2);
}

#[test]
fn opening_a_fight_reads_what_happened_and_reruns_nothing() {
    let (data, gm) = store_after(
        "UPDATE steps SET action = NULL, record = replace(record, 'Ogre', 'Troll');
         UPDATE steps SET snapshot = '' WHERE seq < (SELECT max(base) FROM steps)",
    );
    let server = Running::on(data.path(), &[]);
    let state = server.client.get(&gm).json();
    assert_eq!(state["view"]["round"], 11);
    assert!(state["log"].to_string().contains("Troll"));
}

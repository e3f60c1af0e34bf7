//! Whatever is done with one link, or with none, the other tables play on.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::server::client::{Client, Running, serve};
use crate::server::games::{long_fight, round};

/// Leaves room for 96 connections: 48 streams, and 24 requests by links.
#[cfg(unix)]
fn cramped(data: &TempDir) -> Running {
    let (server, mut shell) = (serve(data.path(), 0), Command::new("sh"));
    shell.args(["-c", r#"ulimit -n 128 && exec "$0" "$@""#]).arg(server.get_program()).args(server.get_args());
    shell.stderr(Stdio::piped());
    Running::of(shell)
}

fn connect(client: &Client) -> TcpStream {
    TcpStream::connect((Ipv4Addr::LOCALHOST, client.port)).unwrap()
}

fn ask(client: &Client, path: &str) -> TcpStream {
    let mut socket = connect(client);
    write!(socket, "GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    socket
}

fn status(mut socket: &TcpStream) -> u16 {
    let mut start = [0; 12];
    socket.read_exact(&mut start).unwrap();
    std::str::from_utf8(&start[9..]).unwrap().parse().unwrap()
}

#[test]
#[cfg(unix)]
fn one_link_cannot_take_every_stream() {
    let data = TempDir::new().unwrap();
    let server = cramped(&data);
    let client = &server.client;
    let (crowded, other) = (client.start("fight", &long_fight()), client.start("fight", &long_fight()));
    let opened = std::iter::repeat_with(|| ask(client, &format!("{}/events", crowded("watcher"))));
    let streams: Vec<_> = opened.take_while(|socket| status(socket) == 200).collect();
    assert_eq!(streams.len(), 24);
    client.get(&format!("{}/events", crowded("watcher"))).refuses(503, "too many people");
    for seat in [crowded("gm"), other("watcher")] {
        assert!(client.events(&seat).next().unwrap().contains("Brand"));
    }
}

#[test]
#[cfg(unix)]
fn idle_connections_give_way_to_play_and_the_host_is_told() {
    let data = TempDir::new().unwrap();
    let mut server = cramped(&data);
    let gm = server.client.start("fight", &long_fight())("gm");
    let mut events = server.client.events(&gm);
    events.next().unwrap();

    let idle: Vec<_> = (0..200).map(|_| connect(&server.client)).collect();
    assert_eq!(Client::at(server.client.port).act(&gm, round()).json()["seq"], 2);
    assert!(events.next().unwrap().contains("Round 1"), "a quiet stream is not idle");
    assert_eq!((&idle[0]).read(&mut [0]).unwrap(), 0, "the idlest was closed");
    let warning = BufReader::new(server.process.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(warning.contains("96 connections") && warning.contains("ulimit -n"), "{warning}");
}

#[test]
#[ignore = "waits half a minute"]
fn an_idle_connection_is_closed() {
    let data = TempDir::new().unwrap();
    let server = Running::on(data.path(), &[]);
    let (silent, finished) = (connect(&server.client), ask(&server.client, "/api/games"));
    for mut socket in [silent, finished] {
        socket.set_read_timeout(Some(std::time::Duration::from_secs(90))).unwrap();
        socket.read_to_end(&mut Vec::new()).unwrap();
    }
}

#[test]
#[cfg(unix)]
fn a_flood_of_unread_requests_waits_its_turn_and_holds_up_no_other_link() {
    let data = TempDir::new().unwrap();
    let server = cramped(&data);
    let client = &server.client;
    let horde = r#"combatant = [
      { name = "Guard", side = "party", count = 150, hd = 1, hp = 900, ac = 4, damage = "1d2/1d2/1d2/1d2" },
      { name = "Orc", side = "orcs", count = 150, hd = 1, hp = 900, ac = 5, damage = "1d2/1d2/1d2/1d2" },
    ]"#;
    let large = client.start("fight", &serde_json::json!({ "file": horde }))("gm");
    let other = client.start("fight", &long_fight())("gm");
    for version in 1..=25 {
        let request =
            serde_json::json!({ "id": version.to_string(), "version": version, "action": round(), "since": "" });
        assert_eq!(client.post(&format!("{large}/actions"), &request).status, 200);
    }

    // The first reply is more than the sockets can hold, so it keeps the link's turn.
    let log = format!("{large}/log");
    let first = ask(client, &log);
    assert_eq!(status(&first), 200);
    assert_eq!(client.get(&format!("{large}?since=")).json()["seq"], 26, "the present does not wait for the past");
    let (tell, statuses) = std::sync::mpsc::channel();
    for _ in 0..20 {
        let (socket, tell) = (ask(client, &log), tell.clone());
        std::thread::spawn(move || (&socket).read_exact(&mut [0; 12]).map(|()| tell.send(socket)));
    }
    // Twelve may wait, which is half of the places. The rest are turned away at once.
    for mut refused in statuses.iter().take(8) {
        let mut rest = [0; 20];
        refused.read_exact(&mut rest).unwrap();
        assert_eq!(&rest, b" Service Unavailable");
    }
    assert_eq!(client.act(&other, round()).json()["seq"], 2);
    assert!(statuses.try_recv().is_err(), "the others are still waiting");
}

//! Who may see and do what.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::Stdio;

use serde_json::json;
use tempfile::TempDir;

use crate::server::client::{Running, serve};
use crate::server::games::{LINS_SET, bout, long_fight, round, seal, table};

const HOSTS_OWN: [(&str, &str); 12] = [
    ("GET", "/"),
    ("GET", "/new/fight"),
    ("GET", "/tools"),
    ("GET", "/api/games"),
    ("DELETE", "/api/games/1"),
    ("POST", "/api/fights"),
    ("POST", "/api/bouts"),
    ("GET", "/api/records"),
    ("GET", "/api/progress"),
    ("POST", "/api/progress"),
    ("GET", "/api/rosters"),
    ("PUT", "/api/rosters/party"),
];

#[test]
fn the_first_line_holds_a_loopback_address() {
    let data = TempDir::new().unwrap();
    let mut process = serve(data.path(), 0).stdout(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(process.stdout.take().unwrap()).lines().next();
    process.kill().unwrap();
    process.wait().unwrap();
    let line = line.unwrap().unwrap();
    assert!(line.split_once("http://127.0.0.1:").unwrap().1.parse::<u16>().unwrap() > 0, "{line}");
}

#[test]
fn a_watcher_only_looks_and_learns_no_other_link() {
    let (client, _table) = table(&[]);
    let seat = client.start("fight", &long_fight());
    let (gm, watcher) = (seat("gm"), seat("watcher"));
    client.act(&gm, round()).json();
    client.act(&watcher, round()).refuses(403, "may not");
    client.step(&watcher, "undo").refuses(403, "may not");
    client.get(&format!("{watcher}/qr/gm")).refuses(403, "may not");
    client.get(&format!("{watcher}/export")).refuses(403, "may not");
    let token = gm.rsplit('/').next().unwrap();
    assert_eq!(token.len(), 32);
    assert!(client.get(&gm).text.contains(token));
    assert!(!client.get(&watcher).text.contains(token) && !client.events(&watcher).next().unwrap().contains(token));
    assert!(client.get(&format!("{gm}/qr/watcher")).text.contains("<svg"));
}

#[test]
fn a_sealed_set_reaches_only_its_writer_and_nobody_can_undo_it() {
    let (client, _table) = table(&[]);
    let seat = client.start("bout", &bout());
    client.act(&seat("challenger"), seal(LINS_SET)).json();
    for role in ["challenger", "incumbent", "gm", "watcher"] {
        let mut traffic = ["", "/log", "/export"].map(|route| client.get(&(seat(role) + route)).text).concat();
        traffic.extend(client.events(&seat(role)).next());
        assert_eq!(traffic.contains("HK+LB"), role == "challenger", "{role}");
        client.step(&seat(role), "undo").refuses(403, "may not");
    }
    client.act(&seat("gm"), json!({ "type": "concede" })).refuses(403, "may not");
}

#[test]
fn on_a_lan_all_but_a_players_own_link_needs_the_key() {
    let (stranger, table) = table(&["--lan"]);
    let key = table.server.announced["key"].as_str().unwrap().to_owned();
    assert!(table.server.announced["address"].as_str().unwrap().ends_with(&format!("/?key={key}")));
    let seat = stranger.with("Authorization", &format!("Bearer {key}")).start("bout", &bout());
    let token = seat("challenger").rsplit('/').next().unwrap().to_owned();

    for client in [stranger.clone(), stranger.with("Authorization", &format!("Bearer {token}"))] {
        for (method, path) in HOSTS_OWN {
            assert_eq!(client.send(method, path, "").status, 403, "{method} {path}");
        }
    }
    assert_eq!(stranger.get(&format!("/?key={token}")).status, 403);
    assert_eq!(stranger.get(&format!("/g/{token}")).status, 200);
    assert_eq!(stranger.get("/assets/js/client.js").status, 200);
    stranger.act(&seat("challenger"), seal(LINS_SET)).json();

    let signed_in = stranger.get(&format!("/?key={key}"));
    let cookie = signed_in.headers["set-cookie"].to_str().unwrap();
    assert!(signed_in.status == 303 && cookie.contains("HttpOnly") && cookie.contains("SameSite=Lax"), "{cookie}");
    let games = stranger.with("Cookie", cookie.split(';').next().unwrap()).get("/api/games").json();
    assert_eq!(games["games"][0]["title"], "Lin challenges Osho");

    // Another program's cookies, in UTF-8 and in Latin-1. Our client would refuse to send them.
    let mut socket = TcpStream::connect(("127.0.0.1", stranger.port)).unwrap();
    let head = format!("GET /api/games HTTP/1.1\r\nHost: localhost:{}\r\nCookie: name=Zoë; ", stranger.port);
    socket.write_all(&[head.as_bytes(), b"town=K\xF6ln; ", cookie.as_bytes(), b"\r\n\r\n"].concat()).unwrap();
    assert_eq!(BufReader::new(socket).lines().next().unwrap().unwrap(), "HTTP/1.1 200 OK");

    let data = table.kill();
    assert_eq!(Running::on(data.path(), &["--lan"]).announced["key"], key);
}

#[test]
fn only_this_machines_own_names_are_answered() {
    // Only the header varies. Every request goes to loopback.
    for (flags, address_status) in [(&[][..], 403), (&["--lan"][..], 200)] {
        let (client, _table) = table(flags);
        let status = |host: &str| client.with("Host", &format!("{host}:{}", client.port)).get("/favicon.ico").status;
        assert_eq!(["localhost", "127.0.0.1", "[::1]"].map(status), [200; 3]);
        assert_eq!(["rebound.example", "localhost.example", "127.0.0.1.example"].map(status), [403; 3]);
        assert_eq!(status("192.0.2.7"), address_status);
    }
}

#[test]
fn a_page_from_elsewhere_can_do_nothing() {
    let (client, _table) = table(&[]);
    for origin in ["http://elsewhere.example", "null", "http://127.0.0.1:1"] {
        client.with("Origin", origin).post("/api/fights", &long_fight()).refuses(403, "Origin");
    }
    assert_eq!(client.get("/api/games").json()["games"], json!([]));
    client.with("Origin", &format!("http://127.0.0.1:{}", client.port)).post("/api/fights", &long_fight()).json();
}

#[test]
fn every_answer_forbids_foreign_scripts_and_keeps_its_address_private() {
    let (client, _table) = table(&[]);
    let gm = client.start("fight", &long_fight())("gm");
    for path in ["/", &gm, gm.trim_start_matches("/api"), "/assets/js/client.js", "/g/nobody", "/nowhere"] {
        let headers = client.get(path).headers;
        assert!(headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'self';"), "{path}");
        assert_eq!(headers["referrer-policy"], "no-referrer");
    }
}

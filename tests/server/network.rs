//! The address that `--lan` prints is the one that a phone can reach.
//!
//! Each test makes a laptop and a phone as network namespaces, joined to each other and to nothing else.
#![cfg(target_os = "linux")]

use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::client::{Running, serve};
use crate::server::games::{long_fight, table};

const WIFI: &str = "10.7.0.5";

struct Room {
    laptop: String,
    phone: String,
    data: TempDir,
}

fn ip(arguments: &str) {
    assert!(Command::new("ip").args(arguments.split(' ')).status().unwrap().success(), "ip {arguments}");
}

impl Room {
    /// The laptop also has the networks of VirtualBox and libvirt, and a cable that leads nowhere.
    fn new(name: &str) -> Self {
        let [laptop, phone] = ["laptop", "phone"].map(|it| format!("affray-{name}-{it}-{}", std::process::id()));
        let room = Self { laptop, phone, data: TempDir::new().unwrap() };
        let Self { laptop, phone, .. } = &room;
        ip(&format!("netns add {laptop}"));
        ip(&format!("netns add {phone}"));
        let links =
            [("vboxnet0", "192.168.56.1"), ("virbr0", "192.168.122.1"), ("eth0", "172.20.0.9"), ("wlan0", WIFI)];
        for (link, address) in links {
            ip(&format!("-n {laptop} link add {link} type veth peer name {link} netns {phone}"));
            ip(&format!("-n {laptop} address add {address}/24 dev {link}"));
            ip(&format!("-n {laptop} link set {link} up"));
            ip(&format!("-n {phone} link set {link} up"));
        }
        ip(&format!("-n {phone} address add 10.7.0.1/24 dev wlan0"));
        room
    }

    fn serve(&self, flags: &[&str]) -> Running {
        let (server, mut inside) = (serve(self.data.path(), 0), Command::new("ip"));
        inside.args(["netns", "exec", &self.laptop]).arg(server.get_program()).args(server.get_args()).args(flags);
        Running::of(inside)
    }

    /// What the phone gets, if it can connect.
    fn fetch(&self, url: &str, more: &[&str]) -> Option<String> {
        let mut curl = Command::new("ip");
        curl.args(["netns", "exec", &self.phone, "curl", "--silent", "--noproxy", "*", "--max-time", "20", url]);
        let output = curl.args(more).output().unwrap();
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        for name in [&self.laptop, &self.phone] {
            Command::new("ip").args(["netns", "delete", name]).status().unwrap();
        }
    }
}

fn printed(server: &Running) -> &str {
    server.announced["address"].as_str().unwrap().trim_start_matches("http://").split(':').next().unwrap()
}

#[test]
#[ignore = "needs root, iproute2 and curl"]
fn the_default_routes_address_comes_first_and_a_phone_can_play_by_it() {
    let room = Room::new("route");
    ip(&format!("-n {} route add default dev eth0 metric 700", room.laptop));
    ip(&format!("-n {} route add default via 10.7.0.1 metric 600", room.laptop));
    let server = room.serve(&["--lan"]);
    assert_eq!(printed(&server), WIFI);
    assert_eq!(server.announced["other_addresses"], json!(["172.20.0.9", "192.168.56.1", "192.168.122.1"]));

    let (origin, key) = server.announced["address"].as_str().unwrap().split_once("/?key=").unwrap();
    let (key, setup) = (format!("Authorization: Bearer {key}"), long_fight().to_string());
    let json = |text: Option<String>| serde_json::from_str::<Value>(&text.unwrap()).unwrap();
    let started = json(room.fetch(&format!("{origin}/api/fights"), &["-H", &key, "-d", &setup]));
    let state = json(room.fetch(&format!("{origin}/api{}", started["links"]["gm"].as_str().unwrap()), &[]));
    assert!(room.fetch(state["links"]["watcher"].as_str().unwrap(), &[]).unwrap().contains("watch.js"));
    assert_eq!(room.fetch(&origin.replace(WIFI, "192.168.56.1"), &[]), None);

    ip(&format!("-n {} route delete default via 10.7.0.1", room.laptop));
    assert_eq!(printed(&room.serve(&["--lan"])), "172.20.0.9");
    let told = room.serve(&["--address", WIFI]);
    assert!(room.fetch(told.announced["address"].as_str().unwrap(), &["-i"]).unwrap().contains("set-cookie"));
}

#[test]
#[ignore = "needs root, iproute2 and curl"]
fn with_no_default_route_a_virtual_machines_network_comes_last() {
    assert_eq!(printed(&Room::new("hotspot").serve(&["--lan"])), WIFI);
}

#[test]
fn a_given_address_is_used_in_links_and_answered_to() {
    // Only the header holds the name. Every request goes to loopback.
    let (client, table) = table(&["--address", "Table.example"]);
    let (origin, key) = table.server.announced["address"].as_str().unwrap().split_once("/?key=").unwrap();
    assert_eq!(origin, format!("http://table.example:{}", client.port));
    let host = client.with("Authorization", &format!("Bearer {key}")).with("Host", &origin["http://".len()..]);
    let gm = host.start("fight", &long_fight())("gm");
    assert!(client.get(&gm).json()["links"]["watcher"].as_str().unwrap().starts_with(origin));

    for address in ["http://10.0.0.5", "10.0.0.5:80", "10.0.0.256", "0.0.0.0", ""] {
        let output = serve(table.data.path(), 0).args(["--address", address]).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{address}");
    }
}

//! Who can reach the server, and by what address.

use std::net::{IpAddr, Ipv4Addr};

use axum::http::uri::Authority;

#[derive(Clone, Debug)]
pub struct Reach {
    port: u16,
    /// On a network, what the host's own routes ask for. On loopback they are open.
    key: Option<String>,
    /// This machine, as the other devices know it.
    lan: Option<Ipv4Addr>,
}

impl Reach {
    pub(super) fn interface(lan: bool) -> Ipv4Addr {
        if lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST }
    }

    pub(super) fn new(port: u16, key: Option<String>) -> Self {
        Self { port, lan: key.as_ref().and_then(|_| lan_address()), key }
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    pub fn found_a_network(&self) -> bool {
        self.lan.is_some()
    }

    /// Where the host starts. On a network it carries his key.
    pub fn address(&self) -> String {
        let key = self.key().map(|key| format!("/?key={key}")).unwrap_or_default();
        format!("http://{}:{}{key}", self.lan.unwrap_or(Ipv4Addr::LOCALHOST), self.port)
    }

    /// No name that a stranger's DNS could point here is accepted, which defeats rebinding.
    pub(super) fn answers_to(&self, host: &Authority) -> bool {
        let nearby = ip(host).is_some() || host.host().to_ascii_lowercase().ends_with(".local");
        !host.as_str().contains('@') && (is_loopback(host) || self.key.is_some() && nearby)
    }

    /// How links begin for someone who came by `host`, so that they work on another device.
    pub(super) fn origin_for(&self, host: &Authority) -> String {
        // Looked up afresh, since a laptop may join the network after the server starts.
        match (self.key.is_some() && is_loopback(host)).then(lan_address).flatten() {
            Some(lan) => format!("http://{lan}:{}", self.port),
            None => format!("http://{host}"),
        }
    }
}

fn ip(host: &Authority) -> Option<IpAddr> {
    host.host().trim_matches(['[', ']']).parse().ok()
}

fn is_loopback(host: &Authority) -> bool {
    host.host().eq_ignore_ascii_case("localhost") || ip(host).is_some_and(|ip| ip.is_loopback())
}

/// The likeliest to be the room's Wi-Fi, ahead of VPNs and containers' bridges.
fn lan_address() -> Option<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let addresses = interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) if !ip.is_loopback() => Some((!interface.is_oper_up(), interface.is_p2p(), ip)),
        _ => None,
    });
    let rank = |ip: Ipv4Addr| match ip.octets() {
        [192, 168, ..] => 0,
        [10, ..] => 1,
        _ if ip.is_private() => 2,
        _ if ip.is_link_local() => 4,
        _ => 3,
    };
    addresses.min_by_key(|&(down, tunnel, ip)| (down, tunnel, rank(ip))).map(|(.., ip)| ip)
}

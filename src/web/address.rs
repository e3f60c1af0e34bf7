//! Who can reach the server, and by what address.

use std::net::{IpAddr, Ipv4Addr};

use axum::http::uri::Authority;

use super::network;

#[derive(Debug)]
pub struct Address {
    /// What links call this computer, in place of the likeliest of its addresses.
    pub(super) known_as: Option<String>,
    pub port: u16,
    /// On a network, what the host's own routes ask for. On loopback there is none, and they are open.
    pub key: Option<String>,
}

impl Address {
    /// This computer's addresses on its networks, the likeliest first. They are looked up afresh, since a laptop
    /// may join the Wi-Fi after the server starts.
    pub fn on_networks(&self) -> Vec<String> {
        self.key.iter().flat_map(|_| network::addresses()).map(|ip| ip.to_string()).collect()
    }

    /// What other devices should call this computer.
    pub fn name(&self) -> Option<String> {
        self.known_as.clone().or_else(|| self.on_networks().into_iter().next())
    }

    /// Where the host starts. On a network it carries the key.
    pub fn home_page(&self) -> String {
        let key = self.key.as_ref().map(|key| format!("/?key={key}")).unwrap_or_default();
        format!("http://{}:{}{key}", self.name().unwrap_or(Ipv4Addr::LOCALHOST.to_string()), self.port)
    }

    /// No name that a stranger's DNS could point here is accepted, which defeats rebinding.
    pub(super) fn answers_to(&self, host: &Authority) -> bool {
        let name = host.host().to_ascii_lowercase();
        let nearby = ip(host).is_some() || name.ends_with(".local") || self.known_as.as_ref() == Some(&name);
        !host.as_str().contains('@') && (is_loopback(host) || self.key.is_some() && nearby)
    }

    /// How links begin for someone who came by `host`, so that they work on another device.
    pub(super) fn origin_for(&self, host: &Authority) -> String {
        match (self.known_as.is_some() || is_loopback(host)).then(|| self.name()).flatten() {
            Some(name) => format!("http://{name}:{}", self.port),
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

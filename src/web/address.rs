//! Who can reach the server, and by what address.

use std::net::{IpAddr, Ipv4Addr};

use axum::http::uri::Authority;

use super::network;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Audience {
    ThisComputer,
    /// Every network that this computer is on. Links use the likeliest of its addresses, unless given one.
    Network {
        known_as: Option<String>,
    },
}

impl Audience {
    pub(super) fn interface(&self) -> Ipv4Addr {
        if *self == Self::ThisComputer { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED }
    }
}

#[derive(Debug)]
pub struct Address {
    audience: Audience,
    port: u16,
    /// On a network, what the host's own routes ask for. On loopback they are open.
    key: Option<String>,
}

impl Address {
    pub(super) fn new(audience: Audience, port: u16, key: Option<String>) -> Self {
        Self { audience, port, key }
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// This computer's addresses on its networks, the likeliest first. They are looked up afresh, since a laptop
    /// may join the Wi-Fi after the server starts.
    pub fn on_networks(&self) -> Vec<String> {
        match self.audience {
            Audience::ThisComputer => Vec::new(),
            Audience::Network { .. } => network::addresses().iter().map(Ipv4Addr::to_string).collect(),
        }
    }

    /// What other devices should call this computer.
    pub fn name(&self) -> Option<String> {
        self.given_name().map(str::to_owned).or_else(|| self.on_networks().into_iter().next())
    }

    fn given_name(&self) -> Option<&str> {
        match &self.audience {
            Audience::ThisComputer => None,
            Audience::Network { known_as } => known_as.as_deref(),
        }
    }

    /// Where the host starts. On a network it carries the key.
    pub fn home_page(&self) -> String {
        let key = self.key().map(|key| format!("/?key={key}")).unwrap_or_default();
        format!("http://{}:{}{key}", self.name().unwrap_or(Ipv4Addr::LOCALHOST.to_string()), self.port)
    }

    /// No name that a stranger's DNS could point here is accepted, which defeats rebinding.
    pub(super) fn answers_to(&self, host: &Authority) -> bool {
        let name = host.host().to_ascii_lowercase();
        let nearby = ip(host).is_some() || name.ends_with(".local") || self.given_name() == Some(&name);
        !host.as_str().contains('@') && (is_loopback(host) || self.key.is_some() && nearby)
    }

    /// How links begin for someone who came by `host`, so that they work on another device.
    pub(super) fn origin_for(&self, host: &Authority) -> String {
        match (self.given_name().is_some() || is_loopback(host)).then(|| self.name()).flatten() {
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

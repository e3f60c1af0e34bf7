//! This computer's addresses, as other devices might know it.

use std::net::{IpAddr, Ipv4Addr};

use if_addrs::Interface;

/// How the networks of virtual machines and containers are named. No phone is on one.
const VIRTUAL: [&str; 11] =
    ["vboxnet", "virtualbox", "virbr", "vmnet", "vmware", "veth", "docker", "br-", "bridge", "lxdbr", "podman"];

/// The likeliest to be the room's Wi-Fi comes first: the default route's, unless that is a VPN.
pub fn addresses() -> Vec<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let routed = default_routes(&interfaces);
    let ranked = interfaces.iter().filter(|it| !it.is_loopback()).filter_map(|interface| {
        let IpAddr::V4(ip) = interface.ip() else { return None };
        let route = routed.iter().position(|name| *name == interface.name).unwrap_or(usize::MAX);
        let is_virtual = VIRTUAL.iter().any(|start| interface.name.to_lowercase().starts_with(start));
        Some(((!interface.is_oper_up(), interface.is_p2p(), route, is_virtual, range(ip)), ip))
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, ip)| ip).collect()
}

/// Homes and halls use these in roughly this order.
fn range(ip: Ipv4Addr) -> u8 {
    match ip.octets() {
        [192, 168, ..] => 0,
        [10, ..] => 1,
        _ if ip.is_private() => 2,
        _ if ip.is_link_local() => 4,
        _ => 3,
    }
}

/// The names of the interfaces that have a default route, the preferred first.
#[cfg(target_os = "linux")]
fn default_routes(_: &[Interface]) -> Vec<String> {
    let table = std::fs::read_to_string("/proc/net/route").unwrap_or_default();
    let routes = table.lines().filter_map(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [name, "00000000", _, _, _, _, metric, "00000000", ..] => Some((metric.parse::<u32>().ok()?, name.to_owned())),
        _ => None,
    });
    let mut routes: Vec<_> = routes.collect();
    routes.sort();
    routes.into_iter().map(|(_, name)| name).collect()
}

/// Connecting a UDP socket sends nothing, but has the system choose a route. The address is one kept for examples.
#[cfg(not(target_os = "linux"))]
fn default_routes(interfaces: &[Interface]) -> Vec<String> {
    let socket = std::net::UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0));
    let own = socket.and_then(|socket| socket.connect("192.0.2.1:9").and_then(|()| socket.local_addr()));
    interfaces.iter().filter(|it| own.as_ref().is_ok_and(|own| own.ip() == it.ip())).map(|it| it.name.clone()).collect()
}

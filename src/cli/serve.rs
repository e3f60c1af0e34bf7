//! `affray serve`

use std::io;
use std::net::Ipv4Addr;

use affray_arena::master::Effort;
use affray_gate::Problem;
use affray_gate::output::Line;
use clap::Args;
use serde_json::json;

use super::Done;
use super::console::{Console, Failure};
use super::data::Data;
use crate::web::Server;

/// Run live fights and bouts in a browser
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray serve\n  affray serve --lan\n  affray serve --address 192.168.1.23")]
pub struct Serve {
    /// The port to listen on; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 1976)]
    port: u16,
    #[command(flatten)]
    data: Data,
    /// Let in other devices on this network, each by its own link
    #[arg(long)]
    lan: bool,
    /// As --lan, with this IP address or name in the links
    #[arg(long, value_parser = host_name)]
    address: Option<String>,
    /// How hard the master thinks, in percent of the usual
    #[arg(long, value_name = "N", hide = true, value_parser = clap::value_parser!(u32).range(1..))]
    effort: Option<u32>,
}

fn host_name(text: &str) -> Result<String, &'static str> {
    let is_label = |label: &str| !label.is_empty() && label.chars().all(|it| it.is_ascii_alphanumeric() || it == '-');
    let is_name = text.split('.').all(is_label) && text.contains(|it: char| it.is_ascii_alphabetic());
    match text.parse::<Ipv4Addr>() {
        Ok(ip) if ip.is_unspecified() => Err("no phone can open that address; --lan finds one that it can"),
        Err(_) if !is_name => Err("give an IPv4 address or a name, such as 192.168.1.23, without http:// or a port"),
        _ => Ok(text.to_ascii_lowercase()),
    }
}

impl Serve {
    pub fn run(self, console: &mut Console) -> Done {
        let (folder, is_lan) = (self.data.folder()?, self.lan || self.address.is_some());
        let server = Server::bind(folder.open()?, self.port, is_lan, self.address, self.effort.map(Effort));
        let server = server.map_err(|error| match error.kind() {
            io::ErrorKind::AddrInUse | io::ErrorKind::PermissionDenied => {
                let problem = Problem::new(error.to_string()).about(&format!("port {}", self.port));
                problem.help("is affray running already? If not, choose another with --port").into()
            }
            _ => Failure::System(error),
        })?;

        let (address, file) = (server.address(), folder.store_name());
        let (home_page, name, own) = (address.home_page(), address.name(), address.on_networks());
        let others: Vec<_> = own.iter().filter(|&other| Some(other) != name.as_ref()).map(String::as_str).collect();
        let audience = if is_lan {
            "That address is the host's key, so keep it to yourself. Each game has links for its players."
        } else {
            "Only this computer can reach it. Add --lan to let phones in."
        };
        let choice =
            format!("If phones cannot reach it, give --address one of this computer's others: {}", others.join(", "));
        let lines = [
            Some(Line::of("The table is at ").name(&home_page)),
            Some(Line::of(audience)),
            (!others.is_empty()).then(|| Line::of(choice)),
            Some(Line::blank().faint(format!("Every action is saved at once, in {file}. Ctrl-C stops."))),
        ];
        let (port, key) = (address.port, &address.key);
        let object =
            json!({ "address": home_page, "port": port, "key": key, "store": file, "other_addresses": others });
        console.answer(&object, lines.into_iter().flatten())?;
        console.flush()?;

        console.warn_of(folder.warning());
        match name {
            None if is_lan => {
                console.warn(Problem::new("this computer is on no network yet, so phones cannot reach it"))
            }
            Some(name) if name.parse::<Ipv4Addr>().is_ok() && !own.contains(&name) => {
                let warning = Problem::new(format!("{name} is not this computer's address on any network"));
                console.warn(warning.help("phones will reach it only if something forwards that address here"));
            }
            _ => {}
        }
        Ok(server.run()?)
    }
}

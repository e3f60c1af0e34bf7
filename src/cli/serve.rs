//! `affray serve`

use std::io;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::Done;
use super::console::{Console, Failure};
use crate::input::Problem;
use crate::master::Effort;
use crate::report::Line;
use crate::store::{self, Store};
use crate::web::Server;

/// Run live fights and bouts in a browser
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray serve\n  affray serve --lan")]
pub struct Serve {
    /// The port to listen on; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 1976)]
    port: u16,
    /// Where games are saved [default: the platform's data folder]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Let in other devices on this network, each by its own link
    #[arg(long)]
    lan: bool,
    /// How hard the master thinks, in percent of his usual
    #[arg(long, value_name = "N", hide = true, value_parser = clap::value_parser!(u32).range(1..))]
    effort: Option<u32>,
}

impl Serve {
    pub fn run(self, console: &mut Console) -> Done {
        let folder = self.data.or_else(Store::usual_folder);
        let folder =
            folder.ok_or_else(|| Problem::new("this system has no data folder").help("name one with --data"))?;
        let file = folder.join(store::FILE).display().to_string();
        let store = Store::open(&folder).map_err(|error| Problem::new(error.to_string()).about(&file))?;
        let server = Server::bind(store, self.port, self.lan).map_err(|error| match error.kind() {
            io::ErrorKind::AddrInUse | io::ErrorKind::PermissionDenied => {
                let problem = Problem::new(error.to_string()).about(&format!("port {}", self.port));
                problem.help("is affray running already? If not, choose another with --port").into()
            }
            _ => Failure::System(error),
        })?;

        let reach = server.reach();
        let audience = if self.lan {
            "That address is the host's key, so keep it to yourself. Each game has links for its players."
        } else {
            "Only this computer can reach it. Add --lan to let phones in."
        };
        console.answer(
            &json!({ "address": reach.address(), "port": reach.port(), "key": reach.key(), "store": file }),
            [
                Line::of("The table is at ").name(reach.address()),
                Line::of(audience),
                Line::blank().faint(format!("Every action is saved at once, in {file}. Ctrl-C stops.")),
            ],
        )?;
        console.flush()?;
        if self.lan && !reach.found_a_network() {
            console.warn(Problem::new("this computer is on no network yet, so phones cannot reach it"));
        }
        Ok(server.with_effort(self.effort.map(Effort)).run()?)
    }
}

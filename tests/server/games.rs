//! Games to play in these tests, and checks that they share.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::server::client::{Answer, Client, Running, request};

pub const LINS_SET: &str = "FK+HB+MB JB HK+LB SK+MB JF R";
pub const OSHOS_SET: &str = "LB R LB R HB+MB R";

/// A server on a new store. The server is first, so that it is gone before its folder.
pub struct Table {
    pub server: Running,
    pub data: TempDir,
}

pub fn table(flags: &[&str]) -> (Client, Table) {
    let data = TempDir::new().unwrap();
    let server = Running::on(data.path(), flags);
    (server.client.clone(), Table { server, data })
}

impl Table {
    /// Kills the server, and leaves its store.
    pub fn kill(self) -> TempDir {
        self.data
    }
}

/// Neither can fall within 400 rounds.
pub fn long_fight() -> Value {
    json!({ "file": r#"combatant = [
      { name = "Brand", side = "party", class = "fighter", level = 5, hp = 900, ac = 4, damage = "1d2" },
      { name = "Ogre", side = "ogres", hd = "4+1", hp = 900, ac = 5, damage = "1d2" },
    ]"# })
}

/// 300 combatants, each with a long note of its own.
pub fn annotated_horde() -> Value {
    let orc = |nth: u32| {
        let (side, note) = (["party", "orcs"][nth as usize % 2], format!("Scar {nth}. ").repeat(90));
        format!("{{ name = 'Orc {nth}', side = '{side}', hd = 2, hp = 900, ac = 6, damage = '1d8', note = '{note}' }}")
    };
    json!({ "file": format!("combatant = [{}]", Vec::from_iter((1..=300).map(orc)).join(",\n")) })
}

pub fn bout() -> Value {
    let monk = |name| json!({ "name": name, "str": 15, "con": 14, "dex": 16, "int": 11, "level": 8 });
    json!({ "book": "printed", "challenger": monk("Lin"), "incumbent": monk("Osho") })
}

pub fn round() -> Value {
    json!({ "type": "round" })
}

pub fn seal(set: &str) -> Value {
    json!({ "type": "seal", "set": set })
}

impl Client {
    /// `way` is `undo` or `redo`.
    pub fn step(&self, seat: &str, way: &str) -> Answer {
        self.post(&format!("{seat}/{way}"), &request(&self.get(seat).json(), Value::Null))
    }

    /// The log from its start, gathered a page at a time.
    pub fn whole_log(&self, seat: &str) -> Vec<Value> {
        let (mut page, mut log) = (self.get(seat).json(), Vec::new());
        loop {
            log.splice(..0, page["log"].as_array().unwrap().clone());
            if page["log_from"] == 1 {
                return log;
            }
            page = self.get(&format!("{seat}/log?before={}", page["log_from"])).json();
        }
    }
}

impl Answer {
    /// It is an error of the usual shape, whose message says this.
    #[track_caller]
    pub fn refuses(&self, status: u16, words: &str) {
        assert_eq!(self.status, status, "{}", self.text);
        let error = &serde_json::from_str::<Value>(&self.text).unwrap()["error"];
        assert!(error["message"].as_str().unwrap().contains(words) && error["faults"].is_array(), "{error}");
    }
}

/// What a player would notice of a state. Links change with the port, and the version with an undo.
pub fn seen(state: &Value) -> [&Value; 3] {
    [&state["seq"], &state["view"], &state["log"]]
}

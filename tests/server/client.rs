//! Runs `affray serve`, and talks to it on loopback. The benchmark uses this too.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request};

pub fn serve(data: &Path, port: u16) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_affray"));
    command.args(["serve", "--port", &port.to_string(), "--data"]).arg(data).stdin(Stdio::null());
    command.env("AFFRAY_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"));
    command
}

/// Dropping it kills the server, with no chance to tidy up.
pub struct Running {
    pub process: Child,
    /// What it printed on starting.
    pub announced: Value,
    pub client: Client,
}

impl Running {
    pub fn on(data: &Path, flags: &[&str]) -> Self {
        let mut command = serve(data, 0);
        command.args(flags);
        Self::of(command)
    }

    /// From a command that ends by running [`serve`].
    pub fn of(mut command: Command) -> Self {
        let mut process = command.arg("--json").stdout(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().expect("the server should start");
        let announced: Value = serde_json::from_str(&line.unwrap()).unwrap();
        Self { process, client: Client::at(announced["port"].as_u64().unwrap() as u16), announced }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[derive(Clone)]
pub struct Client {
    pub port: u16,
    agent: ureq::Agent,
    headers: Vec<(&'static str, String)>,
}

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Answer {
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }
}

impl Client {
    pub fn at(port: u16) -> Self {
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).max_redirects(0);
        let agent = config.timeout_global(Some(Duration::from_secs(60))).build().into();
        Self { port, agent, headers: Vec::new() }
    }

    pub fn with(&self, header: &'static str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.push((header, value.to_owned()));
        client
    }

    fn open(&self, method: &str, path: &str, body: &str) -> Result<ureq::http::Response<ureq::Body>, ureq::Error> {
        let request = Request::builder().method(method).uri(format!("http://127.0.0.1:{}{path}", self.port));
        let request = self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
        if body.is_empty() { self.agent.run(request.body(())?) } else { self.agent.run(request.body(body)?) }
    }

    pub fn try_send(&self, method: &str, path: &str, body: &str) -> Result<Answer, ureq::Error> {
        let (head, mut body) = self.open(method, path, body)?.into_parts();
        Ok(Answer { status: head.status.as_u16(), headers: head.headers, text: body.read_to_string()? })
    }

    pub fn send(&self, method: &str, path: &str, body: &str) -> Answer {
        self.try_send(method, path, body).unwrap()
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send("GET", path, "")
    }

    pub fn post(&self, path: &str, body: &Value) -> Answer {
        self.send("POST", path, &body.to_string())
    }

    /// Starts a fight or a bout, and gives the way to each role's API.
    pub fn start(&self, kind: &str, setup: &Value) -> impl Fn(&str) -> String + use<> {
        let started = self.post(&format!("/api/{kind}s"), setup).json();
        move |role| format!("/api{}", started["links"][role].as_str().unwrap())
    }

    /// Acts on the game as it stands.
    pub fn act(&self, seat: &str, action: Value) -> Answer {
        self.post(&format!("{seat}/actions"), &request(&self.get(seat).json(), action))
    }

    /// Each state on a seat's stream, as text, until it ends.
    pub fn events(&self, seat: &str) -> impl Iterator<Item = String> + use<> {
        let stream = self.open("GET", &format!("{seat}/events"), "").unwrap().into_body().into_reader();
        let lines = BufReader::new(stream).lines().map_while(Result::ok);
        lines.filter_map(|line| line.strip_prefix("data: ").filter(|data| *data != "{}").map(str::to_owned))
    }
}

/// A new request from someone who is looking at `state`.
pub fn request(state: &Value, action: Value) -> Value {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    let id = format!("{}-{}", std::process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
    json!({ "id": id, "version": state["version"], "question": state["question"], "action": action })
}

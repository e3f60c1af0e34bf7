//! Seeded fights and bouts, and exact odds, print what they printed.

use std::fs;
use std::process::Command;

use serde::Deserialize;
use serde_json::Value;
use tempfile::TempDir;

use crate::record;

#[derive(Deserialize)]
struct Case {
    args: Vec<String>,
    file: String,
    printed: Value,
}

fn replay(name: &str) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("file.toml");
    let failure = |Case { args, file, printed }| {
        fs::write(&path, &file).unwrap();
        let run = Command::new(env!("CARGO_BIN_EXE_affray")).args(&args).arg("--json").arg(&path).output().unwrap();
        let found = match serde_json::from_slice(&run.stdout) {
            Ok(now) => record::difference(&now, &printed)?,
            Err(_) => String::from_utf8_lossy(&run.stderr).into_owned(),
        };
        Some(format!("affray {}: {found}\n{file}", args.join(" ")))
    };
    let failures: Vec<_> = record::cases(name).into_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{} cases differ. The first is\n{}", failures.len(), failures[0]);
}

/// Grapples, scripts, house rules, three sides, typed-in dice, and every monster that the bestiary then had.
#[test]
fn fights_replay() {
    replay("fights.json");
}

/// Every book, with order changes, grabs, return blows and concessions.
#[test]
fn bouts_replay() {
    replay("bouts.json");
}

#[test]
fn exact_odds_are_what_they_were() {
    replay("odds.json");
}

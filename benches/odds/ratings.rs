//! How long the whole program takes to rate the built-in bestiary, on two threads.

use std::process::Command;

use super::{Done, PROGRAM, report, seconds};

pub fn row() -> Done {
    let mut monsters = 0;
    let mut once = || {
        let output = Command::new(PROGRAM).args(["rate", "--json", "--threads", "2"]).output()?;
        let answer: serde_json::Value = serde_json::from_slice(&output.stdout)?;
        monsters = answer["monsters"].as_array().ok_or("no monster was rated")?.len();
        Ok(())
    };
    let mut times = (0..3).map(|_| seconds(&mut once)).collect::<Done<Vec<_>>>()?;
    times.sort_by(f64::total_cmp);
    report(
        "affray rate",
        &format!("{monsters} monsters in {:.1} s, the median of 3", times[1]),
        "10 s",
        times[1] < 10.0,
    );
    Ok(())
}

//! Input that is too large, or that would drive a terminal or a spreadsheet.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::cli::program::{Folder, affray, assert_says, command, on_file};

fn armies(sides: &[&str], figures: &str) -> String {
    let army = |(nth, side)| format!("[[combatant]]\nname = 'n{nth}x'\nside = '{side}'\nhd = 1\nac = 9\n{figures}\n");
    sides.iter().enumerate().map(army).collect()
}

#[test]
fn an_endless_fight_streams_as_text_and_is_refused_as_json() {
    let file = format!("max_rounds = 10000\n{}", armies(&["a", "b"], "count = 2500\nhp = 1000000\ndamage = '1'"));
    let folder = Folder::with("file.toml", file);
    folder.affray(&["fight", "file.toml", "--json"]).refuses(&["at most 200000 events"]);
    let mut run = command(&["fight", "file.toml"]).current_dir(folder.path()).stdout(Stdio::piped()).spawn().unwrap();
    assert!(BufReader::new(run.stdout.take().unwrap()).lines().any(|line| line.unwrap().contains("Round 2")));
    assert!(run.wait().unwrap().success());
}

#[test]
fn too_many_dice_and_rows() {
    affray(&["roll", "1000d6+1000d8", "--times", "1000"]).refuses(&["at most 1000000 dice"]);
    on_file("fight", armies(&["a", "b"], "count = 501\ndamage = '1000d6'")).refuses(&["at most 1000000 dice"]);
    on_file("rules --armoury", "[[weapon]]\nname = 'a'\nmelee = 1\n".repeat(1001)).refuses(&["at most 1000 rows"]);
}

#[test]
fn deep_nesting_is_refused() {
    let deep = |text: &str| text.repeat(50_000);
    for file in [format!("a = {}", deep("[")), format!("a = {}", deep("{a=")), deep("a.") + "a = 1"] {
        on_file("fight", file).refuses(&[]);
    }
    on_file("import", format!("[{}", deep("{\"a\":["))).refuses(&[]);
}

#[test]
fn a_file_names_only_ordinary_files() {
    for key in ["armoury", "bestiary"] {
        let file = format!("{key} = '.'\n{}", armies(&["a", "b"], "damage = '1'"));
        on_file("fight", file).refuses(&["not an ordinary file"]);
    }
}

#[test]
fn sides_that_look_alike_get_a_warning() {
    for sides in [&["party", "party."][..], &["party", "orcs", "ｐａｒｔｙ"], &["party", "orcs", "(Party!)"]] {
        on_file("fight", armies(sides, "damage = 'd6'")).warns(&["are two sides"]);
    }
}

#[test]
fn control_characters_in_arguments_are_not_echoed() {
    let bad = "x\u{1b}]0;title\u{7}\u{9b}\r";
    let flag = format!("--{bad}");
    for args in [&[bad][..], &["fight", bad], &["roll", bad], &["roll", "d6", "--times", bad], &["fight", &flag]] {
        // Forced colour keeps the stream from stripping what it takes for styling.
        let run = crate::cli::program::Run::of(command(args).env("CLICOLOR_FORCE", "1"));
        assert_eq!(run.code, Some(2));
        assert!(!run.err.contains("\u{1b}]") && !run.err.contains(['\u{7}', '\u{9b}', '\r']), "{:?}", run.err);
    }
}

#[cfg(unix)]
#[test]
fn an_argument_that_is_not_text_is_refused() {
    use std::os::unix::ffi::OsStrExt;
    for verb in ["roll", "fight"] {
        crate::cli::program::Run::of(command(&[verb]).arg(std::ffi::OsStr::from_bytes(b"\xff"))).refuses(&[]);
    }
}

#[test]
fn a_name_stays_text_in_svg_and_csv() {
    let file = armies(&["=<b>&", "b"], "hp = 2\ndamage = '1'").replace("n0x", "@<i>");
    let folder = Folder::with("file.toml", file);
    let run = folder.affray(&["sweep", "file.toml", "--vary", "@<i>.hp=1..2", "--csv", "--plot", "plot.svg"]);
    assert_says(&run.out, &["'@<i>"]);
    assert!(!run.out.split([',', '\n']).any(|cell| cell.starts_with(['=', '@'])), "{}", run.out);
    let plot = std::fs::read_to_string(folder.path().join("plot.svg")).unwrap();
    assert!(plot.contains("&lt;b&gt;&amp;") && !plot.contains("<b>") && !plot.contains("<i>"));
}

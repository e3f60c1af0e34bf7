//! Colour, pipes, and text that could drive a terminal.

use crate::cli::fight::DUEL;
use crate::cli::program::{Folder, Run, affray, command, on_file};

const ESCAPE: char = '\u{1b}';
const FIGHT: [&str; 2] = ["fight", "examples/orcs.toml"];

#[test]
fn a_pipe_gets_no_colour_unless_it_is_forced() {
    assert!(!affray(&FIGHT).text().contains(ESCAPE));
    assert!(!on_file("fight", "oops = 1").refuses(&["oops"]).err.contains(ESCAPE));
    assert!(Run::of(command(&FIGHT).env("CLICOLOR_FORCE", "1")).text().contains(ESCAPE));
}

#[test]
fn no_color_and_json_outrank_forced_colour() {
    assert!(!Run::of(command(&FIGHT).env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1")).text().contains(ESCAPE));
    assert!(!Run::of(command(&FIGHT).arg("--json").env("CLICOLOR_FORCE", "1")).text().contains(ESCAPE));
}

#[test]
fn a_closed_pipe_is_not_a_crash() {
    for args in [&FIGHT[..], &["fight", "examples/orcs.toml", "--json"], &["rules"], &["new", "bout"], &["roll", "d6"]]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::of(command(args).stdout(writer));
        assert_eq!((run.code, run.err.as_str()), (Some(0), ""), "{args:?}");
    }
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let file = DUEL.replace("Brand", "\\u001b[2JBrand");
    let folder = Folder::with("duel.toml", file);
    let run = Run::of(command(&["fight", "duel.toml"]).current_dir(folder.path()).env("CLICOLOR_FORCE", "1"));
    assert_eq!(run.code, Some(2));
    assert!(run.err.contains("control character") && !run.err.contains("\u{1b}[2J"), "{}", run.err);
}

//! The manual's examples run.

use crate::cli::program::{Folder, Run, affray, on_file};

const FILES: &str = include_str!("../../docs/files.md");
const D20: &str = include_str!("../../docs/d20.md");

fn blocks(page: &str, language: &str) -> Vec<String> {
    let page = page.replace("\r\n", "\n");
    let opening = format!("```{language}\n");
    page.split(&opening).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}

/// Runs a line that starts with `affray`, keeping what is in double quotes together.
fn run(line: &str) -> Run {
    let pieces = line.split('"').enumerate();
    let words =
        pieces.flat_map(|(nth, piece)| if nth % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() });
    affray(&words.skip(1).collect::<Vec<_>>())
}

#[test]
fn the_pages_show_what_the_program_prints() {
    for page in [include_str!("../../README.md"), D20] {
        let session = &blocks(page, "console")[0];
        let (line, printed) = session.trim_start_matches("$ ").split_once('\n').unwrap();
        assert_eq!(run(line).text(), printed);
    }
}

#[test]
fn the_page_on_the_d20_book_runs_without_a_warning() {
    for line in blocks(D20, "sh")[0].lines() {
        run(line).text();
    }
    on_file("rules --rules", &blocks(D20, "toml")[0]).text();
}

#[test]
fn the_page_on_powers_runs_without_a_warning() {
    on_file("fight --seed 1", &blocks(include_str!("../../docs/power-files.md"), "toml")[0]).text();
}

#[test]
fn the_commands_for_odds_run_without_a_warning() {
    let folder = Folder::with("mine.toml", "combatant = [{ name = 'Bogey', hd = 2, ac = 6, damage = '1d6' }]");
    let place = |line: &str, file: &str| line.replace(file, &format!("\"{}\"", folder.path().join(file).display()));
    for line in blocks(include_str!("../../docs/commands.md"), "sh")[0].lines() {
        let trials = if line.contains("--replay") || line.contains("--sheet") { "" } else { "--trials 20 --seed 1" };
        run(&format!("{} {trials}", place(&place(line, "mine.toml"), "plot.svg"))).text();
    }
}

#[test]
fn the_phrases_and_files_run_without_a_warning() {
    for line in blocks(FILES, "sh")[0].lines() {
        run(line).text();
    }
    let [fight, state, armoury, day, bout] = blocks(FILES, "toml").try_into().unwrap();
    on_file("fight", format!("{}\n{state}", include_str!("../../examples/captain.toml"))).text();
    for (command, file) in
        [("fight", fight), ("rules --armoury", armoury), ("day --trials 20", day), ("arena bout", bout)]
    {
        on_file(command, file).text();
    }
}

//! Before the first set: the book, the monks, the opponent, and where to save.

use std::path::Path;

use affray_arena::master::Style;
use affray_arena::{Book, Bout, Corner, Monk, Pair};
use affray_arena_text::input::{self, monks};
use affray_arena_text::report::{self, books};
use affray_gate::output::Line;
use affray_gate::{Faults, Problem, Source, value};
use affray_table::live::bout::{Computer, LiveBout};

use super::save::{self, Save};
use super::terminal::Terminal;
use super::{Play, Stop, help};
use crate::cli::console::for_flag;
use crate::cli::{disk, habits, opponents};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rival {
    Computer(Style),
    Friend,
}

impl Rival {
    /// Each with its name, and a line to choose by.
    fn all() -> Vec<(&'static str, Self, &'static str)> {
        let styles = Style::ALL.map(|style| (style.name(), Self::Computer(style), style.about()));
        styles
            .into_iter()
            .chain([("friend", Self::Friend, "a second player at this keyboard, with hidden typing")])
            .collect()
    }

    pub fn read(text: &str) -> Result<Self, String> {
        value::choice(text, "an opponent", Self::all().into_iter().map(|(name, rival, _)| (name, rival)))
            .map_err(for_flag)
    }
}

/// A bout that is ready for its next set, and has been saved if it can be.
#[derive(Debug)]
pub struct Seating {
    pub live: LiveBout,
    pub computer: Option<Computer>,
    pub save: Save,
}

pub fn prepare(flags: &Play, seed: u64, terminal: &mut Terminal<'_>) -> Result<Seating, Stop> {
    let book = flags.book.as_deref().map(input::book::open).transpose()?;
    let chosen = flags.save.as_deref().map(|path| chosen_file(path, flags.file.as_deref())).transpose()?;
    let mut seating = match &flags.file {
        Some(path) => take_up(flags, path, book, seed, terminal)?,
        None => begin(flags, book, seed, terminal)?,
    };
    if !flags.study.is_empty() {
        let mirror = seating.computer.filter(|computer| computer.style == Style::Mirror);
        let mirror =
            mirror.ok_or_else(|| Problem::new("--study: only the mirror learns").help("add --opponent mirror"))?;
        let record = habits::in_files(&seating.live.bout().monks[!mirror.corner].name, &flags.study, terminal.console)?;
        seating.live.study(record.revealed_outside(&seating.live.transcript()));
    }
    if let Some(mut save) = chosen {
        let text = save::mark(seating.computer) + &seating.live.file_for(&Corner::BOTH);
        save.write(&text).map_err(disk::cannot_write(&save.path))?;
        seating.save = save;
    }
    Ok(seating)
}

fn chosen_file(path: &Path, resumed: Option<&Path>) -> Result<Save, Problem> {
    let real = |path: &Path| path.canonicalize().ok();
    if path.symlink_metadata().is_err() {
        Ok(Save::anew(path.into()))
    } else if path.is_file() && resumed.is_some_and(|resumed| real(resumed) == real(path)) {
        Ok(Save::over(path))
    } else {
        let problem = Problem::new(format!("--save: {} is already there", path.display()));
        Err(problem.help("choose a new name or, to go on with that bout, give the file without --save"))
    }
}

fn begin(flags: &Play, book: Option<Book>, seed: u64, terminal: &mut Terminal<'_>) -> Result<Seating, Stop> {
    let [own, other] = [&flags.monk, &flags.against].map(|name| name.as_deref().map(ready_made).transpose());
    let (own, other) = (own?, other?);
    let book = book.map_or_else(|| choose("Rule book", &books::OFFERED, 0, terminal), Ok)?;
    let rival = flags.opponent.map_or_else(|| choose_rival(book, terminal), Ok)?;
    let own = own.map_or_else(|| choose_monk("Your monk", other.as_ref(), terminal), Ok)?;
    let mut other = other.map_or_else(|| choose_monk("Your opponent's monk", Some(&own), terminal), Ok)?;
    if other.name == own.name {
        other.name += " the Elder";
    }
    let corner = flags.corner.unwrap_or(Corner::Challenger);
    let bout = Bout { book, monks: Pair::from_fn(|monk| if monk == corner { &own } else { &other }.clone()) };
    terminal.say([Line::blank()].into_iter().chain(report::bout::opening(&bout)))?;
    let computer = seat(rival, !corner, flags.to_the_death);
    Ok(Seating { save: Save::named_after(&bout), live: LiveBout::new(bout, seed), computer })
}

fn take_up(
    flags: &Play,
    path: &Path,
    book: Option<Book>,
    seed: u64,
    terminal: &mut Terminal<'_>,
) -> Result<Seating, Stop> {
    let source = Source::open(path)?;
    let file = terminal.console.accept(input::bout::read(&source, book))?;
    let (live, scenes) = LiveBout::resume(&file, seed)?;
    opponents::unfinished(&file.bout, &live.state(), "`affray arena bout` retells it")?;

    let remembered = save::remembered(&source.text);
    let before = remembered.flatten();
    let rival = flags.opponent.or(remembered.map(|it| it.map_or(Rival::Friend, |it| Rival::Computer(it.style))));
    let rival = rival.map_or_else(|| choose_rival(file.bout.book, terminal), Ok)?;
    let monk = flags.corner.map(|own| !own).or(before.map(|it| it.corner)).unwrap_or(Corner::Incumbent);
    let computer = seat(rival, monk, flags.to_the_death || before.is_some_and(|it| it.to_the_death));

    terminal.say(report::bout::opening(&file.bout))?;
    let last_set = scenes.into_iter().filter(|scene| scene.set == live.state().sets);
    terminal.say(last_set.flat_map(|scene| scene.lines))?;
    terminal.say(live.left_out(&file).map(|text| Line::at(1).notice(text)))?;
    // A file written by hand has comments and choices that saving would lose, so it gets a copy.
    let save = if save::is_same_bout(&source.text, &live.file_for(&Corner::BOTH)) {
        Save::over(path)
    } else {
        Save::anew(path.into())
    };
    Ok(Seating { live, computer, save })
}

fn seat(rival: Rival, corner: Corner, to_the_death: bool) -> Option<Computer> {
    let Rival::Computer(style) = rival else { return None };
    Some(Computer { corner, style, to_the_death, against: None })
}

fn ready_made(name: &str) -> Result<Monk, Faults> {
    let monks = monks::built_in().iter().map(|it| (it.monk.name.as_str(), &it.monk));
    Ok(value::choice(name, "a ready-made monk", monks)?.clone())
}

fn choose_rival(book: Book, terminal: &mut Terminal<'_>) -> Result<Rival, Stop> {
    let rivals = Rival::all();
    let suggested = Rival::Computer(if book == Book::NOVICE { Style::Tiger } else { Style::Master });
    choose("Opponent", &rivals, rivals.iter().position(|it| it.1 == suggested).unwrap_or(0), terminal)
}

fn choose_monk(title: &str, taken: Option<&Monk>, terminal: &mut Terminal<'_>) -> Result<Monk, Stop> {
    let offer = |it: &'static monks::ReadyMade| {
        (it.monk.name.as_str(), &it.monk, format!("DPT {}, DPG {}. {}", it.monk.dpt(), it.monk.dpg(), it.about))
    };
    let offers: Vec<_> = monks::built_in().iter().filter(|it| Some(&it.monk) != taken).map(offer).collect();
    let title =
        if taken.is_none() { format!("{title} (DPT is what he can take, and DPG his blow)") } else { title.into() };
    choose(&title, &offers, 0, terminal).cloned()
}

/// A menu of names, values and descriptions, answered by number or name. Enter takes the `usual` one.
fn choose<T: Copy>(
    title: &str,
    offers: &[(&str, T, impl AsRef<str>)],
    usual: usize,
    terminal: &mut Terminal<'_>,
) -> Result<T, Stop> {
    let width = offers.iter().map(|offer| offer.0.len()).max().unwrap_or(0);
    let rows = (1..).zip(offers).map(|(number, (name, _, about))| {
        Line::at(1).plain(format!("{number} ")).name(format!("{name:width$}  ")).plain(about)
    });
    terminal.say([Line::blank(), Line::heading(title)].into_iter().chain(rows))?;
    let usual = offers.get(usual).map_or("", |offer| offer.0);
    loop {
        let typed = terminal.ask(&format!("Number or name [{usual}]"))?;
        let numbered = typed.parse::<usize>().ok().and_then(|number| offers.get(number.checked_sub(1)?));
        let name = numbered.map_or(if typed.is_empty() { usual } else { &typed }, |offer| offer.0);
        match value::choice(name, "on the list", offers.iter().map(|offer| (offer.0, offer.1))) {
            Ok(chosen) => return Ok(chosen),
            Err(_) if super::command::is_quit(name) => return Err(Stop::Left),
            Err(problem) => terminal.say(help::slips(&problem.into()))?,
        }
    }
}

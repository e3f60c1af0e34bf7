//! A bout from its next set to its end, or to the player's leaving.

use std::sync::Arc;
use std::{io, thread};

use affray_arena::Corner;
use affray_arena::master::{Effort, Master};
use affray_arena_text::report;
use affray_dice::Seeded;
use affray_gate::Problem;
use affray_gate::output::Line;
use affray_table::live::Game;
use affray_table::live::bout::{Computer, Instructions, LiveBout, Move, When};

use super::save::{self, Save};
use super::setup::Seating;
use super::terminal::Terminal;
use super::{Stop, help};
use crate::cli::opponents::waiting;
use crate::cli::{Done, repertoire, roll_flags};

#[derive(Debug)]
pub struct Session<'a> {
    pub live: LiveBout,
    pub save: Save,
    pub terminal: Terminal<'a>,
    pub master: Arc<Master>,
    computer: Option<Computer>,
    /// The set that the computer is writing while the player types.
    thought: Option<thread::JoinHandle<Move>>,
    /// The set and unit last shown.
    shown: Option<(u32, u8)>,
    ask: Option<When>,
    /// The bout after its last whole set, which is what the saved file should hold.
    kept: String,
}

impl<'a> Session<'a> {
    pub fn new(seating: Seating, mut terminal: Terminal<'a>, effort: Effort, ask: Option<When>) -> Self {
        let Seating { live, computer, save } = seating;
        terminal.shared = computer.is_none();
        if computer.is_some_and(|computer| computer.style.solves()) {
            repertoire::prepare(live.bout().book, effort);
        }
        let master = Arc::new(Master::new(live.bout().clone(), effort));
        Self { live, save, terminal, master, computer, thought: None, shown: None, ask, kept: String::new() }
    }

    pub fn name(&self, monk: Corner) -> String {
        self.live.bout().name(monk)
    }

    pub fn play(&mut self) -> Result<(), Stop> {
        self.open()?;
        while !self.live.is_over() {
            if self.computer_moves()? {
                continue;
            }
            let is_player = |monk| self.computer.is_none_or(|computer| computer.corner != monk);
            let waited_for = Corner::BOTH.into_iter().find(|&monk| is_player(monk) && self.live.waits_for(monk));
            let monk = waited_for.ok_or_else(|| io::Error::other("the bout is waiting for nobody"))?;
            let chosen = self.ask(monk)?;
            if matches!(chosen, Move::Seal(_)) {
                self.seal_computers_set()?;
            }
            self.make(monk, chosen)?;
        }
        Ok(())
    }

    fn open(&mut self) -> Done {
        for monk in Corner::BOTH {
            // A failed change costs nothing, so one is offered whenever it could spare a blow.
            let usual = Instructions { changes: When::Hurt, ..self.live.instructions(monk) };
            let standing = self.ask.map_or(usual, |when| Instructions { changes: when, concede: when, ..usual });
            self.live.play(monk, Move::Instruct(standing))?;
        }
        if let Some(computer) = self.computer {
            let (monk, opponent) = (computer.corner, computer.opponent());
            self.live.seat(monk, opponent);
            let terms = if opponent.to_the_death { ", to the death" } else { "" };
            let who = format!(". The computer plays {} as {}{terms}.", self.name(monk), opponent.style.name());
            self.terminal.say([Line::at(1).plain("You are ").name(self.name(!monk)).plain(who)])?;
        }
        if self.live.state().sets == 0 {
            self.terminal.say(help::primer(self.live.bout().book))?;
        }
        self.terminal.say([help::reminder()])?;
        self.keep(true)?;
        self.terminal.say(help::status(&self.live))
    }

    /// Answers a question at once, but writes a set in the background. Returns whether it moved.
    fn computer_moves(&mut self) -> Result<bool, Stop> {
        let Some(computer) = self.computer.filter(|_| self.thought.is_none()) else { return Ok(false) };
        let Some(turn) = self.live.turn(computer.corner) else { return Ok(false) };
        let writes = turn.is_to_write();
        let (master, mut dice) = (self.master.clone(), secret_dice()?);
        let thought = thread::Builder::new().spawn(move || turn.decide(computer.opponent(), &master, &mut dice))?;
        if writes {
            self.thought = Some(thought);
        } else {
            self.make(computer.corner, chosen(thought)?)?;
        }
        Ok(!writes)
    }

    /// Its set goes in before the player's does.
    fn seal_computers_set(&mut self) -> Done {
        let Some((computer, thought)) = self.computer.zip(self.thought.take()) else { return Ok(()) };
        let set = match thought.is_finished() {
            true => chosen(thought),
            false => waiting(&format!("{} is still writing", self.name(computer.corner)), || chosen(thought)),
        };
        self.make(computer.corner, set?)
    }

    /// Saves before it shows, so that stopping the program during the telling loses nothing.
    fn make(&mut self, monk: Corner, chosen: Move) -> Done {
        let before = self.live.saved_state();
        let scenes = self.live.play(monk, chosen)?;
        let set_ended = self.live.saved_state() != before;
        if set_ended {
            self.keep(false)?;
        }
        for scene in scenes {
            let last = self.shown.replace((scene.set, scene.unit));
            if last.is_some_and(|(set, unit)| set == scene.set && unit != scene.unit) {
                self.terminal.pause();
            }
            self.terminal.say(scene.lines)?;
        }
        if set_ended && !self.live.is_over() {
            self.terminal.say(help::status(&self.live))?;
        }
        Ok(())
    }

    /// A full disk is no reason to stop the bout, and the next save tries again.
    fn keep(&mut self, announce: bool) -> Done {
        let before = self.save.path.clone();
        self.kept = save::mark(self.computer) + &self.live.file_for(&Corner::BOTH);
        let saved = self.save.write(&self.kept);
        let path = self.save.path.display();
        match saved {
            Err(error) => self.terminal.console.warn(Problem::new(format!("cannot save the bout in {path}: {error}"))),
            Ok(()) if announce || before != self.save.path => {
                self.terminal.say([Line::at(1).faint(format!("The bout is saved in {path} after every set."))])?;
            }
            Ok(()) => {}
        }
        Ok(())
    }

    /// The victor and the bill, or the way back.
    pub fn close(&mut self, seed: u64) -> Done {
        let (state, path) = (self.live.saved_state(), self.save.path.display().to_string());
        let mut lines = report::bout::closing(self.live.bout(), &state);
        lines.extend(help::taken_back(&self.live));
        if !self.save.holds(&self.kept) {
            lines.push(Line::blank().notice("The bout could not be saved. Copy this into a file:"));
            lines.extend(self.kept.lines().filter(|line| !line.starts_with('#')).map(Line::of));
        } else {
            let path = if path.contains(' ') { format!("\"{path}\"") } else { path };
            lines.push(Line::of(match state.outcome {
                Some(_) => {
                    format!("To read it again: affray arena bout {path}. To learn from it: affray arena review {path}")
                }
                None => format!("To go on: affray arena play {path}"),
            }));
        }
        lines.push(Line::working(0, format!("The referee's seed was {seed}.")));
        self.terminal.say(lines)
    }
}

fn chosen(thought: thread::JoinHandle<Move>) -> io::Result<Move> {
    thought.join().map_err(|_| io::Error::other("the computer failed to choose a move"))
}

/// Fresh from the system for each choice, and shown to nobody.
pub fn secret_dice() -> io::Result<Seeded> {
    roll_flags::seed_or_new(None).map(Seeded::new)
}

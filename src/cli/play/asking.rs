//! Putting a question to a player until it has an answer.

use affray_arena::{Corner, Order, Question, Set};
use affray_arena_text::input::set;
use affray_arena_text::report::advice::Advice;
use affray_gate::output::Line;
use affray_gate::{Faults, Problem};
use affray_table::live::bout::{Alternative, Instructions, Move, Prompt, When};

use super::command::Command;
use super::session::{Session, secret_dice};
use super::{Stop, help};
use crate::cli::opponents::{legal_set, waiting};

impl Session<'_> {
    /// A move that the bout will accept.
    pub fn ask(&mut self, monk: Corner) -> Result<Move, Stop> {
        let prompt = self.live.prompt(monk).unwrap_or(Prompt::Write);
        self.terminal.say(self.question(monk, &prompt))?;
        // A set that drew a warning, and that Enter will confirm.
        let mut doubtful: Option<Set> = None;
        loop {
            let line = self.answer(monk, &prompt, doubtful.is_some())?;
            if let Some(command) = Command::read(&line, self.live.instructions(monk)) {
                match command {
                    Ok(command) if let Some(chosen) = self.obey(monk, &prompt, command)? => return Ok(chosen),
                    Ok(_) => {}
                    Err(problem) => self.terminal.say(help::slips(&problem.into()))?,
                }
                continue;
            }
            if line.is_empty() && prompt == Prompt::Write {
                match doubtful {
                    Some(set) => return Ok(Move::Seal(set)),
                    None => {
                        self.terminal.say([Line::at(1).plain("Write six orders on one line."), help::reminder()])?
                    }
                }
                continue;
            }
            doubtful = None;
            match self.read(monk, &prompt, &line) {
                Ok(Move::Seal(set)) if self.warn_of(monk, &set)? => doubtful = Some(set),
                Ok(chosen) => return Ok(chosen),
                Err(faults) if matches!(prompt, Prompt::Decide(_)) => self.terminal.say(help::slips(&faults))?,
                Err(faults) => self.confide(monk, "That has a slip", help::slips(&faults))?,
            }
        }
    }

    fn question(&self, monk: Corner, prompt: &Prompt) -> Vec<Line> {
        let whom = if self.terminal.shared { format!("{}: ", self.name(monk)) } else { String::new() };
        let words = |prompt: &Prompt| Line::at(1).name(&whom).notice(prompt.words(&self.name(!monk)));
        match prompt {
            Prompt::Write => Vec::new(),
            // Which changes are legal hints at a monk's later orders, so a shared screen says nothing of that.
            Prompt::Change { keep, against, chance, .. } if self.terminal.shared => {
                vec![words(&Prompt::Change { keep: *keep, against: *against, chance: *chance, choices: vec![*keep] })]
            }
            Prompt::Change { choices, .. } => [vec![words(prompt)], help::changes(choices)].concat(),
            Prompt::Decide(_) => vec![words(prompt)],
        }
    }

    fn answer(&mut self, monk: Corner, prompt: &Prompt, confirming: bool) -> Result<String, Stop> {
        let name = self.name(monk);
        match prompt {
            Prompt::Write if confirming => self.terminal.ask_secretly("Enter to keep it, or write another"),
            Prompt::Write => self.terminal.ask_secretly(&format!("{name}'s set {}", self.live.state().sets + 1)),
            Prompt::Change { keep, .. } => {
                let ways = if self.terminal.shared { "an order" } else { "a number, an order" };
                self.terminal.ask_secretly(&format!("{name}: {ways}, `never`, or Enter to keep {}", keep.order))
            }
            Prompt::Decide(Question::Concede { .. }) => self.terminal.ask(&format!("{name}: yes or no")),
            Prompt::Decide(_) => self.terminal.ask(&format!("{name}: yes or no [yes]")),
        }
    }

    fn read(&self, monk: Corner, prompt: &Prompt, line: &str) -> Result<Move, Faults> {
        match (prompt, line.to_lowercase().as_str()) {
            (Prompt::Write, _) => legal_set(self.live.bout(), &self.live.state(), monk, line).map(Move::Seal),
            (Prompt::Change { .. }, "" | "n" | "no" | "keep") => Ok(Move::Change(None)),
            (Prompt::Change { .. }, "never") => {
                let changes = When::Never;
                Ok(Move::Instruct(Instructions { changes, ..self.live.instructions(monk) }))
            }
            (Prompt::Change { keep, choices, .. }, _) => {
                let chosen = Move::Change(Some(change(line, choices)?).filter(|&order| order != keep.order));
                // The bout knows best why a change is illegal, so a copy of it is asked.
                self.live.clone().play(monk, chosen.clone()).map(|_| chosen)
            }
            (Prompt::Decide(_), "y" | "yes") => Ok(Move::Answer(true)),
            (Prompt::Decide(_), "n" | "no") => Ok(Move::Answer(false)),
            // A stray Enter must not decide between life and death.
            (Prompt::Decide(Question::Grab { .. } | Question::ReturnBlow { .. }), "") => Ok(Move::Answer(true)),
            (Prompt::Decide(_), _) => Err(Problem::new("answer yes or no").into()),
        }
    }

    /// Returns whether the player should have the chance to think again. A script is only told.
    fn warn_of(&mut self, monk: Corner, set: &Set) -> Result<bool, Stop> {
        let lines = help::warnings(&self.live.warnings(monk, set));
        if lines.is_empty() {
            return Ok(false);
        }
        self.confide(monk, "There is a warning", lines)?;
        Ok(self.terminal.attended)
    }

    fn confide(&mut self, monk: Corner, what: &str, lines: Vec<Line>) -> Result<(), Stop> {
        self.terminal.confide(what, &self.name(!monk), lines)
    }

    /// Some commands are moves. The rest only show something.
    fn obey(&mut self, monk: Corner, prompt: &Prompt, command: Command) -> Result<Option<Move>, Stop> {
        let book = self.live.bout().book;
        match command {
            Command::Quit => return Err(Stop::Left),
            Command::Concede => return Ok(Some(Move::Concede)),
            Command::Instruct(standing) => {
                self.terminal.say(help::standing(standing, book))?;
                return Ok(Some(Move::Instruct(standing)));
            }
            Command::Help => self.terminal.say(help::help(book))?,
            Command::Table => self.terminal.say(help::table(book))?,
            Command::Status => self.terminal.say(help::status(&self.live))?,
            Command::ShowInstructions => self.terminal.say(help::standing(self.live.instructions(monk), book))?,
            Command::Advice => {
                let lines = match prompt {
                    Prompt::Write => {
                        let (state, mut dice) = (self.live.state(), secret_dice()?);
                        waiting("The master is thinking", || Advice::new(&self.master, &state, &mut dice)).brief(monk)
                    }
                    Prompt::Change { choices, .. } if !choices.is_empty() => help::changes(choices),
                    _ => vec![Line::at(1).plain("The master advises between sets.")],
                };
                self.confide(monk, "The advice is ready", lines)?;
            }
        }
        Ok(None)
    }
}

/// An order, or its number in the list.
fn change(line: &str, choices: &[Alternative]) -> Result<Order, Problem> {
    let number = if ["y", "yes"].contains(&line.to_lowercase().as_str()) { Ok(1) } else { line.parse::<usize>() };
    let Ok(number) = number else { return set::order(line) };
    let chosen = number.checked_sub(1).and_then(|place| choices.get(place));
    chosen.map(|it| it.order).ok_or_else(|| Problem::new(format!("there is no change number {number}")))
}

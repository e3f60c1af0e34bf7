//! What a player may type at any question, in place of an answer.

use affray_gate::{Problem, value};
use affray_table::live::bout::{Habit, Instructions, When};

pub const WHENS: [(&str, When); 4] =
    [("always", When::Always), ("hurt", When::Hurt), ("deadly", When::Deadly), ("never", When::Never)];
pub const HABITS: [(&str, Habit); 3] = [("always", Habit::Always), ("ask", Habit::Ask), ("never", Habit::Never)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Help,
    Table,
    Status,
    Advice,
    /// Shows the standing instructions.
    ShowInstructions,
    Instruct(Instructions),
    Concede,
    Quit,
}

impl Command {
    /// `None` if the line is not meant as a command. An instruction amends `standing`.
    pub fn read(line: &str, standing: Instructions) -> Option<Result<Self, Problem>> {
        let line = line.to_lowercase();
        let habit = |word| value::choice(word, "always, ask or never", HABITS);
        let amended = match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["help" | "h" | "?" | "rules"] => return Some(Ok(Self::Help)),
            ["table"] => return Some(Ok(Self::Table)),
            ["status"] => return Some(Ok(Self::Status)),
            ["advice" | "advise" | "hint"] => return Some(Ok(Self::Advice)),
            ["ask" | "standing" | "changes" | "conceding" | "grabs" | "returns"] => {
                return Some(Ok(Self::ShowInstructions));
            }
            ["concede"] => return Some(Ok(Self::Concede)),
            [word] if is_quit(word) => return Some(Ok(Self::Quit)),
            ["ask", word] => when(word).map(|when| Instructions { changes: when, concede: when, ..standing }),
            ["changes", word] => when(word).map(|changes| Instructions { changes, ..standing }),
            ["conceding", word] => when(word).map(|concede| Instructions { concede, ..standing }),
            ["grabs", word] => habit(word).map(|grabs| Instructions { grabs, ..standing }),
            ["returns", word] => habit(word).map(|return_blows| Instructions { return_blows, ..standing }),
            // Giving up is too grave to be guessed at.
            ["concede", word] if when(word).is_ok() => {
                Err(Problem::new("`concede` gives up the bout").help(format!("did you mean `conceding {word}`?")))
            }
            _ => return None,
        };
        Some(amended.map(Self::Instruct))
    }
}

pub fn when(word: &str) -> Result<When, Problem> {
    value::choice(word, "a time to be asked", WHENS)
}

pub fn is_quit(word: &str) -> bool {
    ["quit", "q", "exit"].iter().any(|quit| word.eq_ignore_ascii_case(quit))
}

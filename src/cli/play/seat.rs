//! A bout whose monks, book and opponent the ladder has already settled.

use std::path::Path;

use affray_arena::ladder::{Fought, Member};
use affray_arena::master::{Effort, Style};
use affray_arena::{Book, Corner, Pair};
use affray_arena_text::referee::ladder;
use affray_arena_text::report;
use affray_gate::output::Line;
use affray_table::live::bout::{Exhibition, LiveBout, When};
use clap::Args;

use super::session::Session;
use super::setup::{self, Rival};
use super::terminal::Terminal;
use super::{Play, Stop, command, help};
use crate::cli::console::{Console, Failure, for_flag};
use crate::cli::{opponents, roll_flags};

/// The flags of `arena play` that a challenge leaves to the player.
#[derive(Debug, Args)]
pub struct Manner {
    /// The computer never concedes
    #[arg(long)]
    to_the_death: bool,
    /// When to be asked about changes and conceding: always, hurt, deadly or never
    #[arg(long, value_name = "WHEN", value_parser = |text: &str| command::when(text).map_err(for_flag))]
    ask: Option<When>,
    /// Leave out the cells behind each result, and the pause between units
    #[arg(long)]
    brief: bool,
    /// How hard the master thinks, in percent [default: 100]
    #[arg(long, value_name = "N", value_parser = opponents::effort)]
    effort: Option<Effort>,
    /// Roll the referee's dice from this seed. It has no say in the computer's orders against a person
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Manner {
    /// Has two computer monks fight, and tells their bout.
    pub fn by_themselves(
        &self,
        book: Book,
        rivals: Pair<&Member>,
        console: &mut Console,
    ) -> Result<(Fought, Vec<Line>), Failure> {
        let (seed, effort) = (roll_flags::seed_or_new(self.seed)?, self.effort.unwrap_or(Effort::FULL));
        let exhibition = Exhibition { book, effort, to_the_death: self.to_the_death };
        let fought = opponents::waiting("They are fighting", || exhibition.fight(rivals, seed))?;
        let mut lines = ladder::tell(&fought)?;
        lines.extend([Line::working(0, format!("The seed was {seed}.")), Line::blank()]);
        console.brief = self.brief;
        Ok((fought, lines))
    }
}

/// Plays on from a file, and saves there, until the bout ends or the player leaves.
pub fn for_a_seat(
    file: &Path,
    computer: Option<(Corner, Style)>,
    Manner { to_the_death, ask, brief, effort, seed }: Manner,
    heading: Line,
    console: &mut Console,
) -> Result<Option<LiveBout>, Failure> {
    let opponent = Some(computer.map_or(Rival::Friend, |(_, style)| Rival::Computer(style)));
    let (file, corner) = (Some(file.into()), computer.map(|(corner, _)| !corner));
    let (book, monk, against, save, study) = (None, None, None, None, Vec::new());
    let flags =
        Play { file, book, opponent, monk, against, corner, to_the_death, study, save, ask, brief, effort, seed };
    console.brief = brief;
    let seed = roll_flags::seed_or_new(seed)?;
    let mut terminal = Terminal::new(console);
    terminal.say([heading])?;
    let played = setup::prepare(&flags, seed, &mut terminal).and_then(|seating| {
        let mut session = Session::new(seating, terminal, effort.unwrap_or(Effort::FULL), ask);
        let played = session.play();
        session.terminal.say(help::taken_back(&session.live))?;
        played?;
        session.terminal.say(report::bout::closing(session.live.bout(), &session.live.state()))?;
        session.terminal.say([Line::working(0, format!("The referee's seed was {seed}."))])?;
        Ok(session.live)
    });
    match played {
        Ok(live) => Ok(Some(live)),
        Err(Stop::Left) => Ok(None),
        Err(Stop::Failed(failure)) => Err(failure),
    }
}

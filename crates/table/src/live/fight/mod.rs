//! A fight at a live table: declarations that stand from round to round, the table's
//! own dice beside the program's, and a screen between the game master and the players.

mod action;
mod aliases;
mod dice;
mod edit;
mod entries;
mod export;
mod leaving;
mod odds;
mod orders;
mod record;
mod round;
mod secrets;
mod setup;
mod summary;
pub mod tools;
mod view;

use std::collections::BTreeSet;
use std::sync::Arc;

use affray_fight::{Declaration, Encounter, Ending, Fight, Id, Outcome, RuleBook, Side, Situation};
use affray_fight_text::input::value;
use affray_fight_text::report::Said;
use affray_gate::Problem;
use affray_gate::output::Line;
use serde::{Deserialize, Serialize};

use super::{Change, Game, Refusal, Role};

pub use action::Action;
pub use odds::FightOdds;
pub use record::Record;
pub use setup::Setup;
pub use view::{FightTold, FightView, RoundDigest};

/// A fight between two actions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LiveFight {
    seed: u64,
    entries: Arc<entries::Entries>,
    /// Its scripts hold only what is still to come.
    encounter: Encounter,
    /// Between rounds, or at the start of the one in progress.
    situation: Situation,
    /// Rounds completed.
    played: u32,
    /// Those of them that came after the fight was decided, for cures and ropes.
    #[serde(default)]
    rounds_since_the_end: u32,
    /// What each combatant will do until told otherwise, in order of `who`.
    orders: Vec<Declaration>,
    /// Those with an order for the next round alone. It is in that round's script, so their standing orders stay.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    told_once: BTreeSet<Id>,
    by_hand: BTreeSet<Id>,
    /// The sides whose initiative is typed, even if none of them has his own dice.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    initiative_by_hand: BTreeSet<Side>,
    #[serde(flatten)]
    secrets: secrets::Secrets,
    /// The game master's throws since the last round.
    throws: u32,
    progress: Option<round::Progress>,
    /// What the game master has been warned of in the combatants' entries.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    warned: BTreeSet<String>,
    /// What the log has said in the rounds completed.
    #[serde(default)]
    said: Said,
}

impl LiveFight {
    fn fight(&self) -> Fight<'_> {
        Fight::resume(&self.encounter, self.situation.clone())
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.played == 0 && self.progress.as_ref().is_some_and(|it| it.ruling().is_some()) {
            // A trap with no enemy is not over until its saves are rolled.
            return None;
        }
        let ending = self.fight().ending().or((self.played >= self.encounter.max_rounds).then_some(Ending::Stopped))?;
        Some(Outcome { ending, rounds: self.played.saturating_sub(self.rounds_since_the_end) })
    }

    pub fn book(&self) -> &RuleBook {
        &self.encounter.book
    }

    fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        (0..self.encounter.sides.len() as u16).map(Side)
    }

    fn members(&self, side: Side) -> impl Iterator<Item = Id> {
        self.encounter.ids().filter(move |&who| self.encounter[who].side == side)
    }

    fn side_called(&self, name: &str) -> Result<Side, Refusal> {
        value::side(name, &self.encounter.sides).map_err(refuse)
    }
}

fn refuse(problem: Problem) -> Refusal {
    Refusal::Invalid(problem.into())
}

impl Game for LiveFight {
    const KIND: &'static str = "fight";
    const ROLES: &'static [Role] = &[Role::Gm, Role::Watcher];
    const UNDOABLE: bool = true;

    type Setup = Setup;
    type Action = Action;
    type Record = Record;
    type View = FightView;
    type Told = FightTold;

    fn create(setup: Setup, seed: u64) -> Result<Change<Self>, Refusal> {
        Self::set_up(setup, seed)
    }

    fn act(&self, role: Role, action: &Action) -> Result<Change<Self>, Refusal> {
        if role != Role::Gm {
            return Err(Refusal::NotAllowed);
        }
        let mut next = self.clone();
        let record = next.apply(action)?;
        Ok(Change { next, record })
    }

    fn is_step(action: &Action) -> bool {
        !matches!(action, Action::Hide { .. } | Action::Unmask { .. } | Action::Figures { .. })
    }

    fn keep_from(&mut self, present: &Self) {
        self.keep_secrets_of(present);
    }

    fn summary(&self, record: &Record) -> Option<String> {
        Some(record.summary())
    }

    fn warnings(record: &Record) -> &[String] {
        &record.warnings
    }

    fn question(&self) -> Option<u64> {
        None
    }

    /// The players see the title too, so it names no side that is wholly hidden.
    fn title(&self) -> String {
        let known = self.sides().filter(|&side| self.knows_of(Role::Watcher, side));
        match (&self.encounter.title, known.map(|side| self.encounter.side_name(side)).collect::<Vec<_>>()) {
            (Some(title), _) => title.clone(),
            (None, sides) if sides.len() < 2 => "A fight".into(),
            (None, sides) => sides.join(" against "),
        }
    }

    fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    fn view(&self, role: Role) -> FightView {
        view::Viewer::new(&self.as_named_to(role), role).view()
    }

    fn tell(&self, record: &Record, role: Role) -> Option<FightTold> {
        let lines = record.passages.iter().flat_map(|passage| {
            let name = |who| self.name_known_to(role, who);
            let seen = if role == Role::Gm {
                passage.seen_by_gm(name)
            } else {
                passage.seen(|who| self.sight(role, who), name)
            };
            Vec::from_iter(seen.iter().map(|line| self.line_as_named_to(role, line, passage.about())))
        });
        let warnings = record.warnings.iter().filter(|_| role == Role::Gm);
        let lines: Vec<_> = warnings.map(|it| Line::at(1).notice(format!("Warning: {it}"))).chain(lines).collect();
        let name = |who| if role == Role::Gm { &self.encounter[who].name } else { self.name_known_to_players(who) };
        let digest = record.round.as_ref().map(|round| RoundDigest {
            round: round.number,
            earlier_steps: round.earlier_steps,
            lines: round.digest.lines(&self.encounter, role == Role::Gm, |who| self.sight(role, who), name),
        });
        (!lines.is_empty() || digest.is_some()).then_some(FightTold { lines, digest })
    }

    fn disclosure(&self, role: Role) -> u64 {
        self.fingerprint_of_sights(role)
    }

    /// The fight as it was set up.
    fn export(&self, role: Role) -> Result<String, Refusal> {
        if role != Role::Gm {
            return Err(Refusal::NotAllowed);
        }
        let mut description = self.entries.description.clone();
        description.combatant.edit(|sheets| sheets.truncate(self.entries.founders));
        Ok(description.toml()?)
    }
}

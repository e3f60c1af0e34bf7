//! What only a fight's link opens.

use std::sync::Arc;

use affray_fight_text::input::Sheet;
use affray_gate::Problem;
use serde::{Deserialize, Serialize};

use super::jobs::Work;
use super::play::Seat;
use super::view::Shown;
use super::{File, Job, Result};
use crate::live::fight::LiveFight;
use crate::live::{Refusal, Role};

#[derive(Debug, Deserialize)]
pub struct WhichSide {
    #[serde(default)]
    side: String,
}

#[derive(Debug, Serialize)]
pub struct SideRoster {
    combatants: Vec<Sheet>,
}

#[derive(Debug, Deserialize)]
pub struct WhichCombatant {
    #[serde(default)]
    name: String,
}

#[derive(Debug, Serialize)]
pub struct Editable {
    combatant: Sheet,
}

impl Seat {
    /// All that is behind the game master's screen: even the odds would betray a hidden figure.
    fn behind_screen(&self) -> Result<Arc<Shown<LiveFight>>> {
        let now = self.now()?;
        if self.role == Role::Gm { Ok(now) } else { Err(Refusal::NotAllowed.into()) }
    }

    pub fn odds(&self) -> Result<Job> {
        let now = &self.behind_screen()?.moment;
        Ok(Work::Odds { game: self.game, version: now.cursor.version, fight: now.game.clone().into() }.into())
    }

    pub fn export_present(&self) -> Result<File> {
        let fight = &self.behind_screen()?.moment.game;
        if !fight.has_an_enemy() {
            return Err(Problem::new("with no enemy there is no fight to take up")
                .help("keep the party as a roster")
                .into());
        }
        Ok(File::toml("fight-as-it-stands", fight.export_present()?))
    }

    pub fn combatant(&self, WhichCombatant { name }: WhichCombatant) -> Result<Editable> {
        Ok(Editable { combatant: self.behind_screen()?.moment.game.editable(&name)? })
    }

    pub fn roster(&self, WhichSide { side }: WhichSide) -> Result<SideRoster> {
        Ok(SideRoster { combatants: self.behind_screen()?.moment.game.roster(&side)? })
    }
}

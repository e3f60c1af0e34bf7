//! Each combatant's sheet: as it was written, and as things now stand.

use std::collections::BTreeMap;

use affray_fight::{Condition, Fight, Id, Plight, Targeting};
use affray_fight_text::input::{Description, Sheet};
use affray_gate::Form;
use serde::{Deserialize, Serialize};

use super::LiveFight;
use crate::live::Refusal;

/// What was written about a fight. Its encounter was compiled from this, and is stored too, so that a change to the
/// armoury or the powers alters no fight that has begun.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub(super) struct Entries {
    /// With reinforcements after the first `founders` sheets.
    pub description: Description,
    pub founders: usize,
    /// The sheets of those who have been edited, by [`Id`].
    pub edits: BTreeMap<u16, Sheet>,
    /// The fight is from an older store, and `nearest` stands for its way of choosing, which a roster does not keep.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_old: bool,
}

#[derive(Deserialize)]
struct Stored {
    description: Description,
    founders: usize,
    edits: BTreeMap<u16, Form>,
    #[serde(default)]
    is_old: bool,
}

impl From<Stored> for Entries {
    fn from(Stored { description, founders, edits, is_old }: Stored) -> Self {
        let edits = edits.iter().filter_map(|(&who, sheet)| Some((who, description.stored_sheet(sheet)?))).collect();
        Self { description, founders, edits, is_old }
    }
}

impl LiveFight {
    /// The living of a side, with their wounds, curses and the uses that are gone, for another fight. The dying have 1 hit point.
    pub fn roster(&self, side: &str) -> Result<Vec<Sheet>, Refusal> {
        let fight = self.fight();
        let living = self.members(self.side_called(side)?).filter(|&who| fight.plight(who) != Plight::Dead);
        let sheets = living.map(|who| {
            let mut sheet = self.sheet_to_keep(&fight, who);
            // Of all conditions, only this one does not pass by itself.
            sheet.conditions.set((fight.plight(who) == Plight::Stone).then(|| vec![Condition::Petrified]));
            sheet
        });
        Ok(sheets.collect())
    }

    pub(super) fn sheet_to_keep(&self, fight: &Fight<'_>, who: Id) -> Sheet {
        let mut sheet = self.sheet(fight, who).for_the_next_fight(fight, who);
        if self.entries.is_old && self.encounter[who].targeting == Targeting::Nearest {
            sheet.target.clear();
        }
        // The next fight will not have this one's rows.
        if self.entries.description.power.is_given() {
            sheet.write_out_powers(fight, who);
        }
        sheet
    }

    /// The place in the description of the sheet that a combatant was made from.
    pub(super) fn entry_of(&self, who: Id) -> usize {
        self.encounter.combatants[..=who.index()].chunk_by(|a, b| a.group == b.group).count() - 1
    }

    /// As it was written or last edited, but for this combatant alone, and as he stands.
    pub(super) fn sheet(&self, fight: &Fight<'_>, who: Id) -> Sheet {
        let Entries { description, edits, .. } = &*self.entries;
        let written = edits.get(&who.0).or_else(|| description.sheets().get(self.entry_of(who)));
        let mut sheet = written.unwrap_or(&Sheet::blank(&description.catalogue)).as_it_stands(fight, who);
        sheet.hidden.set_unless_default(self.is_hidden(who));
        sheet
    }
}

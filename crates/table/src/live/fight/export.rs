//! A fight as it now stands: as an encounter of its own, and as a file.

use affray_fight::{Cue, Declaration, Deed, Encounter, Id, Latitude, Targeting};
use affray_fight_text::input::value::Names;

use super::LiveFight;
use crate::live::Refusal;

impl LiveFight {
    pub fn has_an_enemy(&self) -> bool {
        self.encounter.sides.len() > 1
    }

    /// A file whose first round is this fight's next, and which has the table's own odds.
    pub fn export_present(&self) -> Result<String, Refusal> {
        let (onward, fight, mut file) = (self.onward(), self.fight(), self.entries.description.clone());
        file.forget_the_start();
        file.take_up(&onward);
        file.max_rounds.edit(|rounds| *rounds = onward.max_rounds);
        if self.played > 0 {
            file.house_rules.edit(|rules| rules.ambush.clear());
        }
        let sheets = onward.ids().map(|who| {
            let mut sheet = self.sheet(&fight, who);
            sheet.conditions.set_unless_default(fight[who].conditions.iter().collect());
            let cue = if fight[who].is_standing() { &mut sheet.wakes } else { &mut sheet.arrives };
            fight.due(who).into_iter().for_each(|rounds| cue.set_as(Some(Cue::Round(rounds + 1)), rounds + 1));
            if !fight.awaits_cue(who) {
                sheet.clear(&["arrives", "wakes"]);
            }
            if let Targeting::Named { first, last } = onward[who].targeting {
                // An edit may have put him and his target on one side, which a file would refuse.
                let enemies = (first.0..=last.0).map(Id).filter(|&it| onward[it].side != onward[who].side);
                sheet.target.set_unless_default(Names::of(&onward, enemies));
            }
            // The usual list for the lower level might not fit what has been used.
            if fight.drained(who) > 0 {
                sheet.write_out_powers(&fight, who);
            }
            sheet
        });
        file.combatant.set(Vec::from_iter(sheets));
        let text = file.toml()?;
        Ok(format!("# As things stood before round {}, which is round 1 here.\n{text}", self.round()))
    }

    /// The rest of the fight: the next round is its first, as it has been declared.
    pub(super) fn onward(&self) -> Encounter {
        let mut table = self.clone();
        table.pin_choices();
        // Scripted deeds and waiting are not standing orders, so they go into the first round's script.
        let mut declared = table.plan().declarations;
        // On a field, though, one who is told to wait stays put, where one who only lacks a target would move.
        let waits = |it: &Declaration| it.deed == Deed::Wait && table.encounter.ground.is_brawl();
        let goes_on = table.outcome().is_none();
        declared.retain(|it| goes_on && (waits(it) || table.is_scripted(it.who)));
        let Self { encounter: mut onward, situation, mut orders, played, .. } = table;
        // The hidden will be shown, and then those who chose in ignorance of them choose again.
        let is_all_in_sight = onward.combatants.iter().all(|it| !it.hidden);
        orders.retain(|order| is_all_in_sight || order.latitude < Latitude::Deed);
        // These were rolled as the fight began.
        (onward.room.surprise, onward.room.trap) = Default::default();
        onward.states = situation.states(&onward, &orders);
        onward.max_rounds = onward.max_rounds.saturating_sub(played).max(1);
        let to_come = onward.scripts.split_off(&self.round());
        onward.scripts = to_come.into_iter().map(|(round, script)| (round - played, script)).collect();
        if !declared.is_empty() {
            onward.scripts.entry(1).or_default().declarations = declared;
        }
        for (combatant, status) in onward.combatants.iter_mut().zip(&situation.statuses) {
            (combatant.hp, combatant.max_hp) = (Some(status.hp), Some(status.max_hp));
        }
        onward
    }
}

//! Those who come through a fight, as sheets for the next.

use std::collections::BTreeMap;

use affray_fight::{Ending, Fight, Id, Plight, Side};
use affray_gate::Faults;

use super::house_rules::Rules;
use super::{Description, HitPoints, Sheet, ground, powers};

/// A party file of those of a side who can go on. `description` is the fight's own.
pub fn file(description: &Description, fight: &Fight<'_>, side: Side) -> Result<String, Faults> {
    let mut party = description.clone();
    party.forget_the_start();
    party.title.clear();
    // A brawl is a way of playing, like a house rule. Any other ground is left behind.
    party.clear(if party.ground().is_brawl() { &["distance"] } else { &ground::KEYS });
    party.max_rounds.clear();
    party.alarm.clear();
    party.house_rules.edit(|rules| rules.clear(&Rules::OF_SIDES));
    party.combatant.set(sheets(description, fight, side));
    party.toml()
}

/// Whether someone is free and fit for another fight. A side that has won frees and wakes its own.
pub fn can_go_on(fight: &Fight<'_>, who: Id) -> bool {
    let has_lost = fight.ending().is_some_and(|ending| ending != Ending::Won(fight.encounter()[who].side));
    match fight.plight(who) {
        Plight::Fit | Plight::Fled => fight[who].hp > 0,
        Plight::Tied | Plight::Helpless => !has_lost,
        Plight::Unmet | Plight::Absent | Plight::Stone | Plight::Dying | Plight::Dead => false,
    }
}

/// A sheet for each of a side who can go on.
pub fn sheets(description: &Description, fight: &Fight<'_>, side: Side) -> Vec<Sheet> {
    let encounter = fight.encounter();
    let groups = encounter.combatants.chunk_by(|a, b| a.group == b.group).zip(description.sheets());
    let each = encounter.ids().zip(groups.flat_map(|(copies, sheet)| copies.iter().map(move |_| sheet)));
    let going = each.filter(|&(who, _)| encounter[who].side == side && can_go_on(fight, who));
    going.map(|(who, sheet)| sheet.as_it_stands(fight, who).for_the_next_fight(fight, who)).collect()
}

impl Description {
    /// Without its dice, script, states, surprise and trap, which are of no use once it has been played.
    pub fn forget_the_start(&mut self) {
        self.seed.clear();
        self.rolls.clear();
        self.round.clear();
        self.state.clear();
        self.surprise.clear();
        self.trap.clear();
    }
}

impl Sheet {
    /// For one combatant alone, with his wounds, his drained level and the uses that are gone. The fallen have 1 hit point.
    pub fn as_it_stands(&self, fight: &Fight<'_>, who: Id) -> Self {
        let (mut sheet, combatant, carried) = (self.clone(), &fight.encounter()[who], fight.carried(who));
        sheet.count.clear();
        sheet.effects.clear();
        sheet.name.set(combatant.name.clone());
        sheet.hp.set(HitPoints::All(carried.hp.max(1)));
        sheet.max_hp.set(carried.max_hp.max(carried.hp));
        let used = combatant.profile.powers.iter().zip(carried.spent()).filter(|(_, spent)| **spent > 0);
        sheet.used.set_unless_default(BTreeMap::from_iter(used.map(|(power, &spent)| (power.name.clone(), spent))));
        if carried.drained() > 0 {
            sheet.set_level(fight.class_of(who));
        }
        sheet
    }

    /// With his curses, and without the conditions, the ground and the enemy of this fight.
    pub fn for_the_next_fight(mut self, fight: &Fight<'_>, who: Id) -> Self {
        let profile = &fight.encounter()[who].profile;
        self.conditions.clear();
        self.clear(&Self::OF_THE_GROUND);
        self.effects.set_unless_default(fight.lasting_effects(who));
        if self.names_a_target() {
            self.target.clear();
        }
        // A drained caster keeps the day's spells, and not the usual ones of the lower level.
        if fight.drained(who) > 0 && !self.powers.is_given() {
            let usual = self.catalogue.powers.usual(profile.class).iter();
            let kept = Vec::from_iter(usual.filter(|power| profile.power_called(&power.name).is_some()).cloned());
            let names = kept.iter().map(|it| it.uses.map_or(it.name.clone(), |uses| format!("{} x{uses}", it.name)));
            let names = Vec::from_iter(names);
            if !kept.is_empty() {
                self.powers.set_as(kept, names);
            }
        }
        self
    }

    /// Lists his powers as whole rows, which mean the same at any level and in any file.
    pub fn write_out_powers(&mut self, fight: &Fight<'_>, who: Id) {
        let own = &fight.encounter()[who].profile.powers;
        if !own.is_empty() {
            self.extra_powers.clear();
            self.powers.set_as(own.clone(), Vec::from_iter(own.iter().map(|power| powers::write(power))));
        }
    }
}

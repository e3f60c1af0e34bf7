//! A combatant's powers, and what those in play are about to do.

use affray_fight::{Id, Power, PowerRef, Prospect, Threat, When, to_hit};
use affray_fight_text::report::{power_text, powers, sums};

use super::Viewer;
use super::types::{PlannedSave, PowerView, ThreatView, VictimView};

impl Viewer<'_> {
    pub(super) fn powers(&self, who: Id) -> Vec<PowerView> {
        let own = self.table.encounter[who].profile.powers.iter().zip((0..).map(PowerRef::Own));
        let views = own.map(|(power, which)| PowerView {
            name: power.name.clone(),
            text: power_text::describe(power),
            on: power.on.name(),
            deed: power.when.is_deed(),
            ready: self.fight.power_objection(who, which).is_none(),
            uses: power.uses,
            left: self.fight.uses_left(who, which),
        });
        views.collect()
    }

    /// Those that anyone can declare with an attack.
    pub(super) fn manoeuvres(&self) -> Vec<String> {
        let library = &self.table.entries.description.catalogue.powers;
        library.powers().iter().filter(|it| it.when == When::Attack).map(|it| it.name.clone()).collect()
    }

    /// Even whether a power could reach someone tells of his figures, so only the open are named.
    pub(super) fn threat(&self, threat: &Threat) -> Option<ThreatView> {
        let power = self.table.encounter.power(threat.user, threat.power)?;
        let open = threat.victims.iter().filter(|&&(victim, _)| self.are_open([victim]));
        Some(ThreatView {
            power: power.name.clone(),
            reach: reach(power).filter(|_| threat.capped),
            victims: open.filter_map(|(victim, prospect)| self.victim(*victim, prospect)).collect(),
        })
    }

    fn victim(&self, who: Id, prospect: &Prospect) -> Option<VictimView> {
        let save = prospect.save.as_ref().map(|(kind, sum)| {
            let (chance, sum) = (to_hit::chance(sum), self.veiled_sum(sum, &[who]));
            PlannedSave { kind: kind.name(), chance, sum: sums::inline(&sum) + sums::clamped(sum.total, chance) }
        });
        Some(VictimView {
            name: self.name(who)?,
            ward: prospect.ward.as_ref().map(powers::ward),
            to_hit: prospect.to_hit.as_ref().map(to_hit::chance),
            resistance: prospect.resistance,
            save,
        })
    }
}

fn reach(power: &Power) -> Option<String> {
    let hit_dice = power.hit_dice.as_ref().map(|dice| format!("{dice} hit dice of these"));
    hit_dice.or_else(|| power.at_most.as_ref().map(|dice| format!("{dice} of these")))
}

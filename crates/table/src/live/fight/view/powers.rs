//! A combatant's powers, and what those in play are about to do.

use affray_fight::{Deed, Id, Power, PowerRef, Prospect, Threat, When};
use affray_fight_text::report::{power_text, powers, sums};

use super::Viewer;
use super::types::{PlannedSave, PowerView, ThreatView, VictimView};

impl Viewer<'_> {
    pub(super) fn powers(&self, who: Id) -> Vec<PowerView> {
        let own = self.table.encounter[who].profile.powers.iter().zip((0..).map(PowerRef::Own));
        let views = own.map(|(power, which)| PowerView {
            name: power.name.clone(),
            text: power_text::describe(&self.table.encounter.book, power),
            on: power.on.name(),
            deed: power.when.is_deed(),
            ready: self.fight.power_objection(who, which).is_none(),
            uses: power.uses,
            left: self.fight.uses_left(who, which),
            catches_friends: power.area.is_some()
                && self.seen().caught_by(who, power).into_iter().any(|it| self.is_friend_in_the_way(who, power, it)),
        });
        views.collect()
    }

    fn is_friend_in_the_way(&self, user: Id, power: &Power, victim: Id) -> bool {
        power.on.is_hostile() && self.table.encounter[user].side == self.table.encounter[victim].side
    }

    /// Those that anyone can declare with an attack.
    pub(super) fn manoeuvres(&self) -> Vec<String> {
        self.known_manoeuvres().filter(|it| it.fighter_level == 0).map(|it| it.name.clone()).collect()
    }

    /// Those that someone can declare besides, being a fighter of his level.
    pub(super) fn manoeuvres_of(&self, who: Id) -> Vec<String> {
        let own = self.known_manoeuvres().filter(|it| it.fighter_level > 0 && it.is_for(self.fight.class_of(who)));
        own.map(|it| it.name.clone()).collect()
    }

    fn known_manoeuvres(&self) -> impl Iterator<Item = &Power> {
        let library = &self.table.entries.description.catalogue.powers;
        library.powers().iter().map(|it| &**it).filter(|it| it.when == When::Attack)
    }

    /// Even whether a power could reach someone tells of his figures, so only the open are named.
    pub(super) fn threat(&self, threat: &Threat) -> Option<ThreatView> {
        let power = self.table.encounter.power(threat.user, threat.power)?;
        let is_unaimed =
            self.declaration_of(threat.user).is_some_and(|it| it.deed == Deed::Use && it.targets.is_empty());
        // The hidden take up room in an area, and draw its aim.
        let as_seen = self.seen.as_ref().filter(|_| power.area.is_some() && is_unaimed).map(|seen| {
            let caught = seen.caught_by(threat.user, power).into_iter();
            Vec::from_iter(caught.map(|victim| (victim, seen.prospect(Some(threat.user), power, victim))))
        });
        let open = as_seen.as_ref().unwrap_or(&threat.victims).iter().filter(|&&(victim, _)| self.are_open([victim]));
        let is_friend = |victim| self.is_friend_in_the_way(threat.user, power, victim);
        Some(ThreatView {
            power: power.name.clone(),
            reach: reach(power).filter(|_| threat.capped),
            victims: open.filter_map(|(victim, prospect)| self.victim(*victim, is_friend(*victim), prospect)).collect(),
        })
    }

    fn victim(&self, who: Id, friend: bool, prospect: &Prospect) -> Option<VictimView> {
        let book = &self.table.encounter.book;
        let save = prospect.save.as_ref().map(|(kind, sum)| {
            let (chance, sum) = (book.die().to_save(sum.total), self.veiled_sum(sum, &[who]));
            PlannedSave {
                kind: kind.name(),
                chance,
                needs: book.die().needs(chance),
                sum: sums::working(book, &sum, chance),
            }
        });
        let to_hit = prospect.to_hit.as_ref().map(|sum| book.die().to_hit(sum.total));
        Some(VictimView {
            name: self.name(who)?,
            friend,
            ward: prospect.ward.as_ref().map(powers::ward),
            to_hit,
            hit_needs: to_hit.and_then(|chance| book.die().needs(chance)),
            resistance: prospect.resistance,
            save,
        })
    }
}

fn reach(power: &Power) -> Option<String> {
    let hit_dice = power.hit_dice.as_ref().map(|dice| format!("{dice} hit dice of these"));
    hit_dice.or_else(|| power.at_most.as_ref().map(|dice| format!("{dice} of these")))
}

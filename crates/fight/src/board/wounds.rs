//! Hit points lost and regained.

use affray_dice::Dice;

use super::Board;
use crate::situation::Turns;
use crate::status::Hurt;
use crate::{Class, Condition, Deed, Fate, Id, PowerRef, Rising, Status};

/// The little of a board that plain blows touch. Borrowed apart, it stays in the processor's registers.
pub struct Targets<'a> {
    statuses: &'a mut [Status],
    /// The lowest that these blows have brought anyone.
    lowest_hp: i32,
    felled: &'a mut bool,
}

impl Targets<'_> {
    #[inline(always)]
    pub fn status(&self, who: Id) -> &Status {
        &self.statuses[who.index()]
    }

    #[inline(always)]
    pub fn note_struck(&mut self, who: Id, hit: bool) {
        self.statuses[who.index()].turn.struck |= hit;
    }

    /// Returns the hit points left.
    #[inline(always)]
    pub fn wound(&mut self, who: Id, damage: i32) -> i32 {
        let hp = self.statuses[who.index()].lose(damage);
        self.lowest_hp = self.lowest_hp.min(hp);
        hp
    }
}

impl Drop for Targets<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.felled |= self.lowest_hp <= 0;
    }
}

impl<'e> Board<'e> {
    /// With those present, their attacks, and whose turn it is.
    #[inline(always)]
    pub fn targets(&mut self) -> (Targets<'_>, &[Id], &[[&'e [Dice]; 2]], &Turns) {
        let targets = Targets { statuses: &mut self.situation.statuses, lowest_hp: i32::MAX, felled: &mut self.felled };
        (targets, &self.present, &self.tables.attacks, &self.situation.turns)
    }

    pub fn set_hit_points(&mut self, who: Id, hp: i32) {
        let status = self.status_mut(who);
        (status.hp, status.max_hp, status.is_unrolled) = (hp, hp, false);
    }

    /// Takes off hit points, and returns those left. Nobody falls until the phase is over.
    #[inline(always)]
    pub fn wound(&mut self, who: Id, damage: i32, kind: Option<&str>) -> i32 {
        let status = self.status_mut(who);
        let hp = status.lose(damage);
        let minds = status.turn.deed == Deed::Use || status.conditions.any_sleep();
        if minds && damage > 0 && (status.turn.hurt == Hurt::Never || status.turn.deed != Deed::Use) {
            status.turn.hurt = Hurt::InThisPhase;
            self.mark(who);
        }
        self.felled |= hp <= 0;
        if let Some(kind) = kind.filter(|_| self.repertoire(who).scars) {
            self.scar(who, damage, kind);
        }
        hp
    }

    #[inline(never)]
    fn scar(&mut self, who: Id, damage: i32, kind: &str) {
        if self.encounter[who].profile.powers.iter().any(|power| power.stopped_by.iter().any(|it| it == kind)) {
            // Such a wound to one who is down finishes him.
            let finishes = damage > 0 && self[who].hp <= 0;
            self.add_lasting_wounds(who, if finishes { i32::MAX } else { damage });
        }
    }

    pub(super) fn add_lasting_wounds(&mut self, who: Id, points: i32) {
        let (most, state) = (self[who].max_hp, self.state_mut(who));
        state.lasting_wounds = state.lasting_wounds.saturating_add(points).min(most);
    }

    /// The power by which someone who has fallen will stand again, if there is one.
    pub fn rises_by(&self, who: Id) -> Option<PowerRef> {
        let (status, place) = (&self[who], self.repertoire(who).rises_by?);
        let is_finished =
            self.power_state(who).lasting_wounds >= status.max_hp || status.conditions.has(Condition::Petrified);
        (status.fate == Fate::Fallen && !is_finished).then_some(PowerRef::Own(place))
    }

    pub fn set_rising(&mut self, who: Id, rising: Rising) {
        self.state_mut(who).rising = Some(rising);
    }

    /// Heals up to `ceiling`. Returns whether that raised someone who had fallen.
    pub fn heal(&mut self, who: Id, points: i32, ceiling: i32) -> bool {
        let status = self.status_mut(who);
        status.hp = status.hp.saturating_add(points).min(ceiling.max(status.hp));
        let (wounds, revived) =
            (status.max_hp.saturating_sub(status.hp).max(0), status.fate == Fate::Fallen && status.hp > 0);
        let state = self.state_mut(who);
        state.lasting_wounds = state.lasting_wounds.min(wounds);
        if revived {
            self.set_fate(who, Fate::Standing);
        }
        revived
    }

    /// Under the house rule, a fallen character who is not yet dead.
    pub fn is_dying(&self, who: Id) -> bool {
        self[who].fate == Fate::Fallen && self[who].hp > self.death_at(who)
    }

    pub(super) fn death_at(&self, who: Id) -> i32 {
        let is_character = matches!(self.encounter[who].profile.class, Class::Character(..));
        self.encounter.house_rules.dying.filter(|_| is_character).map_or(0, |depth| -i32::from(depth))
    }
}

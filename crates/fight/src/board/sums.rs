//! The sums for hitting and saving, with all that the fight has added to them.

use super::Board;
use crate::situation::Age;
use crate::sum::Tally;
use crate::{Effect, Id, Modifier, Reach, Reason, SaveKind, to_hit};

impl Board<'_> {
    pub fn modifiers(&self, who: Id) -> impl Iterator<Item = &Modifier> {
        self.encounter[who].profile.modifiers.iter().chain(self.passing_modifiers(who))
    }

    #[inline]
    fn passing_modifiers(&self, who: Id) -> impl Iterator<Item = &Modifier> {
        self.situation.effects.iter().filter_map(move |active| match &active.effect {
            Effect::Modifier(modifier) if active.on == who && active.age != Age::Pending => Some(&**modifier),
            _ => None,
        })
    }

    /// The sum for a saving throw, before a power adds anything.
    #[inline(always)]
    pub fn save<T: Tally>(&self, who: Id, kind: SaveKind) -> T {
        match &self.repertoire(who).saves {
            Some(saves) if self.power_state(who).drained == 0 => {
                T::known(saves[kind as usize] + self.cold[who.index()].to_save)
                    .unwrap_or_else(|| self.save_in_full(who, kind))
            }
            _ => self.save_in_full(who, kind),
        }
    }

    #[inline(never)]
    fn save_in_full<T: Tally>(&self, who: Id, kind: SaveKind) -> T {
        let mut sum: T = self.encounter.save(&self.encounter[who].profile, self.class_of(who), kind);
        for it in self.modifiers(who) {
            sum.add_any(self.tables.die.counted(it.to_save), || Reason::Modifier { label: it.label.clone() });
        }
        sum
    }

    pub(crate) fn aim(&self, sum: &mut impl Tally, who: Id, reach: Reach, plus: i32) {
        let (book, profile) = (&self.encounter.book, &self.encounter[who].profile);
        to_hit::aim(sum, book, profile, self.class_of(who), (reach, plus), self.modifiers(who));
    }

    /// What a thief adds to this blow, if he strikes from behind unseen.
    #[inline(always)]
    pub fn backstab(&self, who: Id, reach: Reach) -> Option<i32> {
        let status = Some(&self[who]).filter(|it| it.derived.strikes_oddly)?;
        to_hit::backstab(&self.encounter.book, self.encounter[who].profile.class, status.conditions, reach)
    }

    pub(crate) fn exposure(&self, sum: &mut impl Tally, who: Id) {
        let (profile, status) = (&self.encounter[who].profile, &self[who]);
        to_hit::exposure(sum, self.tables.die, profile, status.posture(), status.conditions, self.modifiers(who));
    }

    /// Adds effects' modifiers to the figures in the tables. A property test holds this equal to the sum in full.
    pub(super) fn derive_sums(&mut self, who: Id) {
        let (mut to_hit, mut to_be_hit, mut to_save) = (0, 0, 0);
        for it in self.passing_modifiers(who) {
            let [hit, be_hit, save] = [it.to_hit, it.to_be_hit, it.to_save].map(|it| self.tables.die.counted(it));
            (to_hit, to_be_hit, to_save) = (to_hit + hit, to_be_hit + be_hit, to_save + save);
        }
        let halves = &self.tables.halves[who.index()];
        let aim =
            if self.power_state(who).drained == 0 { halves.aim.map(|own| own + to_hit) } else { self.aim_in_full(who) };
        let cold = &mut self.cold[who.index()];
        (cold.to_be_hit, cold.to_save) = (to_be_hit, to_save + halves.to_save);
        let blunts_weapons = self.repertoire(who).blunts_weapons || self.images(who).is_some();
        let derived = &mut self.status_mut(who).derived;
        (derived.aim, derived.blunts_weapons) = (aim, blunts_weapons);
        self.derive_exposure(who);
    }

    #[cold]
    fn aim_in_full(&self, who: Id) -> [i32; 2] {
        [Reach::Melee, Reach::Missile].map(|reach| {
            let mut sum = 0;
            self.aim(&mut sum, who, reach, self.encounter[who].profile.arm(reach).plus);
            sum
        })
    }

    #[inline]
    pub(super) fn derive_exposure(&mut self, who: Id) {
        let status = &mut self.situation.statuses[who.index()];
        let own = self.tables.halves[who.index()].exposure(status.posture(), status.conditions);
        status.derived.exposure = own + self.cold[who.index()].to_be_hit;
    }
}

//! Whether a stage is fought: it may not happen, and a party that is hurt may go round it or turn back.

use affray_dice::Seeded;
use serde::{Deserialize, Serialize};

use super::Day;
use crate::{Carried, Plight, Share};

/// How badly a party has fared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Loss {
    /// Of its full total. Whoever cannot go on has lost all of his.
    HitPoints(Share),
    /// So many cannot go on.
    Fallen(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Passage {
    Fought,
    /// The dice said that it does not happen.
    Missed,
    /// The party took the way round.
    Avoided,
    /// The party gave up the day before it.
    TurnedBack,
}

impl Day {
    /// What becomes of a stage, for a party that comes to it so.
    pub fn passage(&self, place: usize, party: &[Carried], dice: &mut Seeded) -> Passage {
        let (stage, has_lost) = (&self.stages[place], |loss: &Loss| self.has_lost(party, *loss));
        let Ok(happens) = stage.chance.map_or(Ok(true), |chance| chance.happens(dice));
        match () {
            // It is a fight that is taken up under way.
            () if !stage.encounter.states.is_empty() => Passage::Fought,
            () if stage.chance.is_some_and(|chance| chance.part == 0) => Passage::Missed,
            () if self.turn_back.iter().any(has_lost) => Passage::TurnedBack,
            () if !happens => Passage::Missed,
            () if stage.way_round.iter().any(has_lost) => Passage::Avoided,
            () => Passage::Fought,
        }
    }

    /// Each of those who are [`Day::gone`] counts as an average member.
    fn has_lost(&self, party: &[Carried], loss: Loss) -> bool {
        let party = party.iter().filter(|it| it.plight != Plight::Absent);
        let (out, size) = (party.clone().filter(|it| it.plight.lasts()).count(), party.clone().count());
        let full: usize = party.clone().map(|it| it.max_hp.max(0) as usize).sum();
        let left: usize = party.filter(|it| !it.plight.lasts()).map(|it| it.hp.min(it.max_hp).max(0) as usize).sum();
        match loss {
            Loss::Fallen(count) => out + self.gone >= count.into(),
            Loss::HitPoints(share) => {
                let full = full + full * self.gone / size.max(1);
                share.reached_by(full - left, full)
            }
        }
    }
}

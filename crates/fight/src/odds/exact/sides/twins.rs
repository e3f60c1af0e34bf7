//! Those of one side whom the enemy can tell apart only by their wounds.
//!
//! Ties go by the dice, so any of them is as likely as another to have any of those wounds. Their wounds are
//! therefore kept sorted, and it is asked who had which only when one of them falls.

use crate::{Fate, Fight, Id, Side, Targeting};

pub struct Twins {
    pub side: Side,
    /// Everyone of the side is in one.
    pub sets: Vec<Vec<Id>>,
}

impl Twins {
    pub fn of(fight: &Fight<'_>, side: u16) -> Self {
        let (encounter, side) = (fight.encounter(), Side(side));
        let is_named = |who: Id| {
            let targetings = encounter.combatants.iter().map(|it| it.targeting);
            targetings.map(move |it| matches!(it, Targeting::Named { first, last } if (first..=last).contains(&who)))
        };
        let marks =
            |who: Id| (encounter[who].targeting, encounter[who].leader, encounter[who].hidden, encounter.morale(who));
        let alike = |&one: &Id, &other: &Id| {
            fight.are_twins(one, other)
                && encounter[one].group == encounter[other].group
                && marks(one) == marks(other)
                && is_named(one).eq(is_named(other))
        };
        let members = fight.board.tables.everyone.side(side);
        Self { side, sets: members.chunk_by(alike).map(<[Id]>::to_vec).collect() }
    }

    /// Whether the same has befallen all of each set who have not fallen.
    pub fn are_still_alike(&self, fight: &Fight<'_>) -> bool {
        self.sets.iter().all(|set| {
            let mut left = set.iter().map(|&who| (fight[who].fate, fight[who].place)).filter(|it| it.0 != Fate::Fallen);
            left.next().is_none_or(|first| left.all(|other| other == first))
        })
    }

    /// Twins who keep foes may have different ones, and then it matters which of them falls.
    pub fn have_names(fight: &Fight<'_>, set: &[Id]) -> bool {
        fight.board.tables.builds[set[0].index()].keeps_a_foe
    }
}

//! Who counts as dead once a fight is over. Every figure of deaths asks here. None of this is Mahler's.

use crate::{Combatant, Ending, Fight, Id, Plight};

impl Combatant {
    /// Whether he is dead, or as good as dead, if a fight that ends this way leaves him in this plight.
    #[inline]
    pub fn dies(&self, plight: Plight, ending: Ending) -> bool {
        match (plight, ending) {
            (Plight::Dead | Plight::Stone, _) => true,
            (Plight::Fit | Plight::Fled | Plight::Unmet | Plight::Absent, _) | (_, Ending::Stopped) => false,
            // The winners save their own, and spare only those whom they want alive.
            (Plight::Helpless | Plight::Tied | Plight::Dying, Ending::Won(winners)) => {
                winners != self.side && !self.wanted_alive
            }
            // Nobody is left to finish off the helpless, or to tend the dying.
            (Plight::Helpless | Plight::Tied, Ending::AllFell | Ending::AllFled) => false,
            (Plight::Dying, Ending::AllFell | Ending::AllFled) => true,
        }
    }
}

impl Fight<'_> {
    /// [`Combatant::dies`], if the fight goes no further.
    #[inline]
    pub fn dies(&self, who: Id) -> bool {
        !self[who].is_active() && self.encounter()[who].dies(self.plight(who), self.ending().unwrap_or(Ending::Stopped))
    }
}

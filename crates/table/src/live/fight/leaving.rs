//! A side as it leaves a fight for the next.

use affray_dice::Seeded;
use affray_fight::{Carried, Ending, Interlude, Plight};
use affray_fight_text::input::{Sheet, survivors};
use affray_fight_text::report;
use affray_gate::output::Line;

use super::LiveFight;
use crate::live::Refusal;

#[derive(Debug)]
pub struct Leaving {
    /// Each with whatever keeps him from going on.
    pub members: Vec<(Sheet, Option<Plight>)>,
    /// Once the fight is over.
    pub verdict: Option<String>,
    /// The interlude, in words.
    pub lines: Vec<Line>,
}

impl LiveFight {
    /// A side's hit points, by which to tell later whether the fight has gone on.
    pub fn hit_points(&self, side: &str) -> Result<Vec<i32>, Refusal> {
        Ok(self.members(self.side_called(side)?).map(|who| self.situation.statuses[who.index()].hp).collect())
    }

    /// The interlude is played on a copy of the fight itself, so that a cure can reach the dying.
    pub fn leaving(&self, side: &str, interlude: Option<&Interlude>, seed: u64) -> Result<Leaving, Refusal> {
        let (side, before, mut events) = (self.side_called(side)?, self.fight(), Vec::new());
        let has_lost = before.ending().is_some_and(|ending| ending != Ending::Won(side));
        let is_left_behind = |who| has_lost && !survivors::can_go_on(&before, who);
        let mut after = before.clone();
        if let Some(interlude) = interlude {
            if has_lost {
                // Those who are left to the winners neither give a cure nor get one.
                let carried = self.encounter.ids().map(|who| {
                    let mut carried: Carried = before.carried(who);
                    carried.plight = if is_left_behind(who) { Plight::Dead } else { carried.plight };
                    carried
                });
                after.bring_in(&Vec::from_iter(carried));
            }
            let Ok(()) = after.interlude(side, interlude, &mut Seeded::new(seed), &mut events);
        }
        let members = self.members(side).map(|who| {
            let fight = if is_left_behind(who) { &before } else { &after };
            let is_out = is_left_behind(who) || fight.plight(who).lasts() || fight[who].hp <= 0;
            (self.sheet_to_keep(fight, who), is_out.then(|| fight.plight(who)))
        });
        Ok(Leaving {
            members: members.collect(),
            verdict: self.outcome().map(|outcome| report::verdict(&self.encounter, outcome)),
            lines: report::events(&self.encounter, &events),
        })
    }
}

//! The house rule by which a side flees.

use super::{Event, Fate, Fight, Share, Side};
use crate::dice::Log;

impl Fight<'_> {
    /// Sides that have lost their share flee, all at once. Whoever is still held is left behind.
    #[cold]
    pub(super) fn check_morale(&mut self, log: &mut impl Log<Event>) {
        let rules = &self.encounter.house_rules.flee_at;
        if self.ending().is_some() || !rules.iter().any(|&rule| self.breaks(rule).is_some()) {
            return;
        }
        for &rule in rules {
            let Some((fallen, of)) = self.breaks(rule) else { continue };
            log.note(|| Event::Fled { side: rule.0, fallen, of });
            for &who in self.standing.side(rule.0) {
                let status = &mut self.position.statuses[who.index()];
                status.fate = if status.is_held() { status.fate } else { Fate::Fled };
            }
        }
        self.end_lapsed_holds(log);
        for &rule in rules {
            let left_behind = if self.breaks(rule).is_some() { self.standing.side(rule.0) } else { &[] };
            for &who in left_behind {
                let status = &mut self.position.statuses[who.index()];
                status.fate = if status.is_held() { Fate::Tied } else { Fate::Fled };
                if status.is_held() {
                    log.note(|| Event::Abandoned { who });
                }
            }
        }
        self.end_lapsed_holds(log);
        self.call_roll();
        self.routed = self.standing.all().is_empty();
    }

    /// How many of a side have fallen, and of how many, if that makes the rest flee.
    fn breaks(&self, (side, share): (Side, Share)) -> Option<(usize, usize)> {
        let members = self.everyone.side(side);
        let fallen = members.iter().filter(|&&id| self[id].fate == Fate::Fallen).count();
        (share.reached_by(fallen, members.len()) && !self.standing.side(side).is_empty())
            .then_some((fallen, members.len()))
    }
}

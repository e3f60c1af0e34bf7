//! A round's declarations and chances, before any die is rolled.

use super::grapple::Contest;
use super::{Declaration, Event, Fight, Id, Script, Sum};
use crate::dice::Seeded;

/// One attack, as it stands to be rolled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aim {
    pub attacker: Id,
    pub target: Id,
    pub sum: Sum,
}

/// What a round holds, supposing that nobody falls or is foiled before his turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preview {
    /// One for each who can act, with his targets chosen. As a script, they replay this very round.
    pub declarations: Vec<Declaration>,
    pub aims: Vec<Aim>,
    /// Each pile, by its victim.
    pub grapples: Vec<(Id, Contest)>,
    /// An [`Event::Overruled`] for each declaration that could not stand.
    pub overruled: Vec<Event>,
}

impl Fight<'_> {
    /// Runs the declaration phase on a copy. Those who name a target have first claim on him.
    pub fn preview(&self, mut declarations: Vec<Declaration>, lots: &mut Seeded) -> Preview {
        declarations.sort_by_key(|declaration| (declaration.targets.is_empty(), declaration.who));
        let mut script = Script { declarations, ..Script::default() };
        let (mut fight, mut events) = (self.clone(), Vec::new());
        let Ok(()) = fight.declare(&script, lots, &mut events);
        script.declarations.sort_by_key(|declaration| declaration.who);

        let (mut declarations, mut aims) = (Vec::new(), Vec::new());
        for event in &events {
            let &Event::Declared { who, deed, target } = event else { continue };
            let mut targets = Vec::from_iter(target);
            if let Some(reach) = deed.reach() {
                targets = match fight[who].turn.split {
                    true => script.targets_of(who).to_vec(),
                    false => targets.repeat(self.encounter[who].profile.arm(reach).attacks.len()),
                };
                let aim = |&target| Aim { attacker: who, target, sum: fight.to_hit(who, reach, target) };
                aims.extend(targets.iter().map(aim));
            }
            if targets.iter().all(|&each| Some(each) == target) {
                targets.truncate(1);
            }
            declarations.push(Declaration::new(who, deed, targets));
        }
        declarations.sort_by_key(|declaration| declaration.who);
        events.retain(|event| matches!(event, Event::Overruled { .. }));
        Preview { declarations, aims, grapples: fight.grapples(), overruled: events }
    }

    /// In a round that has been declared, each pile by its victim, less those who have been hit so far.
    pub fn grapples(&self) -> Vec<(Id, Contest)> {
        let mut fight = self.clone();
        fight.form_piles();
        let victims = self.encounter.ids().filter_map(|who| fight.leads(who));
        victims.map(|victim| (victim, fight.contest(victim))).collect()
    }
}

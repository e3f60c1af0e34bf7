//! Why combatants chose as they did. A reason may give away a ward or what is to come, so players are told none.

use std::collections::BTreeSet;

use affray_fight::{Deed, Encounter, Event, Id, Side, Why};
use affray_gate::output::Tone;
use serde::{Deserialize, Serialize};

use super::shared::Shared;

pub(super) const HOPELESS: &str = "unable to hurt the enemy";
pub(super) const OUT_SHOOTS: &str = "on the side that shoots better";

/// What is said of all who have this reason. It names no target, since the blow's own line does.
pub(super) fn shared(why: &Why) -> Option<Shared> {
    let goes_for = |whom: &str| Shared::aside(["goes", "go"], format!(" for {whom}"));
    let keeps = |power: &str, why: &str| Shared::aside(["keeps", "keep"], format!(" {power}{why}"));
    Some(match why {
        Why::Keeps => return None,
        Why::FoeIsCovered => Shared::aside(["turns", "turn"], " from a foe whom friends have in hand".into()),
        Why::Apt => goes_for("the foe who calls for such a weapon"),
        Why::CanHurt => goes_for("a foe who can be hurt"),
        Why::Spoils => goes_for("a caster, to spoil his spell"),
        Why::Wounded => goes_for("the wounded"),
        Why::Dangerous => goes_for("the most dangerous foe"),
        Why::Easiest => goes_for("whoever is soonest felled"),
        Why::Weakest => goes_for("the weakest"),
        Why::Nearest => goes_for("the nearest"),
        Why::BetterThanWeapon => Shared::aside(["expects", "expect"], " more of a power than of a weapon".into()),
        Why::SafelyWon { power } => keeps(power, ": the fight looks won without it"),
        Why::ForLater { power } => keeps(power, " for the fights to come"),
        Why::OutShoots => Shared::new(Tone::Plain, ["stands", "stand"], " fast".into()).because(OUT_SHOOTS),
        Why::Screens => Shared::aside(["goes", "go"], " out to keep the enemy off the back rank".into()),
        Why::NoCapture => Shared::aside(["sees", "see"], " too little hope of a capture to spare the foe".into()),
        Why::Hopeless => Shared::new(Tone::Notice, ["gives", "give"], " up the fight".into()).because(HOPELESS),
    })
}

/// The reason as a sentence about one combatant.
pub fn sentence(name: &str, why: &Why) -> Option<String> {
    Some(shared(why)?.line(&[name], true)?.text())
}

/// What a fight's log has said, and need not say again. It is stored with a game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Said {
    /// Each power that someone is keeping.
    kept: BTreeSet<(Id, String)>,
    /// Archers who have had to fight hand to hand.
    engaged: BTreeSet<Id>,
    /// Those who gave up, and have done nothing else since.
    hopeless: BTreeSet<Id>,
}

impl Said {
    pub fn of(events: &[Event]) -> Self {
        let mut said = Self::default();
        events.iter().for_each(|event| _ = said.is_news(event));
        said
    }

    /// Whether an event is worth telling, now that it has happened.
    pub fn is_news(&mut self, event: &Event) -> bool {
        match *event {
            Event::Chose { why: Why::Keeps, .. } => false,
            Event::Chose { who, why: Why::SafelyWon { ref power } | Why::ForLater { ref power }, .. } => {
                self.kept.insert((who, power.clone()))
            }
            Event::Chose { who, why: Why::Hopeless, .. } => self.hopeless.insert(who),
            Event::Engaged { who, .. } => self.engaged.insert(who),
            Event::Declared { who, deed, .. } if deed != Deed::Flee => {
                self.hopeless.remove(&who);
                true
            }
            _ => true,
        }
    }

    /// The names of the sides, but for a winner, that gave up because they could not hurt the enemy.
    pub(super) fn hopeless<'e>(&self, encounter: &'e Encounter, winner: Option<Side>) -> Vec<&'e str> {
        let sides = BTreeSet::from_iter(self.hopeless.iter().map(|&who| encounter[who].side));
        sides.into_iter().filter(|&side| Some(side) != winner).map(|side| encounter.side_name(side)).collect()
    }
}

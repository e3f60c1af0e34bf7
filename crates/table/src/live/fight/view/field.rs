//! Where everyone stands, and whom that keeps them from.

use affray_fight::{Deed, Event, Fate, Field, Fight, Id, Objection, On, Side};
use affray_fight_text::report;
use affray_fight_text::report::veiled::Sight;

use super::Viewer;
use super::types::{FieldView, Obstacle, PlaceView};
use crate::live::Role;
use crate::live::fight::LiveFight;

/// The fight as it would stand without those who are hidden from this role, if there are any. Their places in a
/// front, and their share of a power's area, would give them away.
pub(super) fn without_the_hidden<'a>(table: &'a LiveFight, role: Role, fight: &Fight<'a>) -> Option<Fight<'a>> {
    let encounter = &table.encounter;
    let hidden = Vec::from_iter(encounter.ids().filter(|&who| table.sight(role, who) == Sight::Hidden));
    if hidden.is_empty() || encounter.ground.is_brawl() {
        return None;
    }
    let mut situation = fight.situation().clone();
    hidden.iter().for_each(|who| situation.statuses[who.index()].fate = Fate::Fled);
    Some(Fight::resume(encounter, situation))
}

impl<'a> Viewer<'a> {
    /// The fight with only those whom this role knows of.
    pub(super) fn seen(&self) -> &Fight<'a> {
        self.seen.as_ref().unwrap_or(&self.fight)
    }

    /// `None` in a brawl.
    pub(super) fn field(&self) -> Option<FieldView> {
        let field = Some(self.table.encounter.ground.field).filter(|&field| field != Field::Brawl)?;
        Some(FieldView { text: report::field::field_text(field), abreast: field.places() })
    }

    /// The feet along the line, on which the first side faces all the others.
    fn along(&self, who: Id) -> i32 {
        let feet = i32::from(self.seen()[who].place.feet);
        if self.table.encounter[who].side == Side(0) { -feet } else { feet }
    }

    /// Everyone's place. The line is measured from the first who is on it, since its middle would tell of the hidden.
    pub(super) fn places(&self) -> Vec<Option<PlaceView>> {
        let (encounter, fight) = (&self.table.encounter, self.seen());
        let is_there = |&who: &Id| !encounter.ground.is_brawl() && fight[who].fate.is_present();
        let start = encounter.ids().filter(is_there).map(|who| self.along(who)).min().unwrap_or_default();
        let place = |who: Id| {
            let (combatant, place) = (&encounter[who], fight[who].place);
            PlaceView {
                at: self.along(who) - start,
                faces_on: combatant.side == Side(0),
                distance: self.for_gm(|| fight.gap_of(who)).flatten(),
                post: place.post.name(),
                footing: place.footing.name(),
                routed: place.routed,
                cover: Some(combatant.cover).filter(|&cover| cover > 0 && self.are_open([who])),
            }
        };
        encounter.ids().map(|who| is_there(&who).then(|| place(who))).collect()
    }

    /// What stands between someone and those whom his planned deed could be aimed at.
    pub(super) fn obstacles(&self, who: Id) -> Vec<Obstacle> {
        let encounter = &self.table.encounter;
        let Some(declaration) = self.declaration_of(who).filter(|_| self.prompt.is_none()) else { return Vec::new() };
        let power = declaration.power.filter(|_| declaration.deed == Deed::Use);
        let power = power.and_then(|power| encounter.power(who, power));
        let deed = self.shown_deed(declaration);
        let objection = |target: Id| match power {
            Some(power) if matches!(power.on, On::Target | On::Ally) => {
                (!self.fight.is_in_range(who, power, target)).then_some(Objection::TooFar)
            }
            None if takes_a_target(deed) && encounter[target].side != encounter[who].side => {
                self.fight.objection(who, deed, target)
            }
            _ => None,
        };
        let mut obstacles: Vec<Obstacle> = Vec::new();
        for target in encounter.ids().filter(|&target| self.fight[target].fate.is_present()) {
            let Some((objection, why)) = objection(target).and_then(|it| Some((it, in_brief(it)?))) else { continue };
            let name = encounter[target].name.clone();
            match obstacles.iter_mut().find(|it| it.why == why) {
                Some(like) => like.targets.push(name),
                None => {
                    let outranked = objection.is_of_ranks() && !encounter.ground.is_brawl();
                    let stays_put = matches!(deed, Deed::Use | Deed::Stand | Deed::Withdraw);
                    let closes = objection == Objection::TooFar && !stays_put;
                    obstacles.push(Obstacle { why, outranked, closes, targets: vec![name] });
                }
            }
        }
        obstacles
    }

    /// What the game master's word has outranked in someone's order.
    pub(super) fn outranked(&self, whose: Id) -> Vec<String> {
        let (encounter, allowed) = (&self.table.encounter, self.plan.iter().flat_map(|plan| &plan.allowed));
        let reasons = allowed.filter_map(|event| match *event {
            Event::Allowed { who, target, objection } if who == whose && self.role == Role::Gm => {
                Some(report::objection_text(encounter, objection, &encounter[target].name))
            }
            _ => None,
        });
        let mut reasons = Vec::from_iter(reasons);
        reasons.dedup();
        reasons
    }
}

pub(super) fn takes_a_target(deed: Deed) -> bool {
    !matches!(deed, Deed::Wait | Deed::Flee | Deed::Use)
}

/// To head a list of targets.
fn in_brief(objection: Objection) -> Option<&'static str> {
    Some(match objection {
        Objection::BackRank => "behind their front",
        Objection::BehindTheLine => "past his own front",
        Objection::Crowded => "no room",
        Objection::Engaged => "he is in melee",
        Objection::TooFar => "too far",
        Objection::OutOfReach => "out of reach",
        _ => return None,
    })
}

//! What onlookers can see a power do.

use affray_fight::{Effect, Encounter, Happening, PowerEvent};
use affray_gate::output::Line;

use super::Passage;

/// The power goes unnamed where its user is hidden.
pub(super) fn passage(encounter: &Encounter, event: &PowerEvent, lines: Vec<Line>) -> Passage {
    let PowerEvent { by, on, power, what } = event;
    let mut passage = Passage::of_figures(by.iter().chain(on).copied().collect(), lines);
    if let Happening::Turning { undead, .. } = what {
        passage.about.extend(undead.iter().map(|it| it.0));
    }
    if let Some(user) = *by {
        let does = |target: Option<&str>| deed(Line::at(1).name(&encounter[user].name), power, target, what);
        passage.veiled = does(on.map(|on| encounter[on].name.as_str()));
        passage.done = does(on.map(|_| super::UNSEEN)).map(|line| (user, line));
    }
    // A standing modifier of a creature's own is one of its figures.
    let is_stance = by == on && matches!(what, Happening::Laid { effect: Effect::Modifier(_), .. });
    if let Some(victim) = on.filter(|_| !is_stance) {
        let suffers = |cause: &str| outcome(Line::at(2).name(&encounter[victim].name), cause, what);
        passage.veiled = passage.veiled.or_else(|| suffers(power));
        passage.suffered = suffers(super::UNSEEN_CAUSE).map(|line| (victim, line));
    }
    passage
}

fn deed(user: Line, power: &str, target: Option<&str>, what: &Happening) -> Option<Line> {
    let at = |preposition: &str| target.map_or(".".to_owned(), |target| format!(" {preposition} {target}."));
    Some(match what {
        Happening::Used { .. } => user.plain(" uses ").notice(power).plain(at("on")),
        Happening::Spoiled { .. } => user.notice(format!(" is interrupted, and {power} is spoiled.")),
        Happening::Wasted => user.faint(format!(" reaches nobody with {power}.")),
        Happening::Shot { hit: true, .. } => user.plain(format!(" aims {power}{} ", at("at"))).harm("Hit."),
        Happening::Shot { .. } => user.plain(format!(" aims {power}{} ", at("at"))).faint("Miss."),
        _ => return None,
    })
}

fn outcome(victim: Line, cause: &str, what: &Happening) -> Option<Line> {
    Some(match what {
        Happening::Resistance { resisted: true, .. } | Happening::Unaffected { .. } => {
            victim.faint(format!(" is unaffected by {cause}."))
        }
        Happening::Save { saved: true, .. } => victim.success(format!(" saves against {cause}.")),
        Happening::Save { .. } => victim.harm(format!(" fails to save against {cause}.")),
        Happening::Damaged { taken, .. } => {
            victim.plain(" takes ").harm(taken.to_string()).plain(format!(" from {cause}."))
        }
        Happening::Healed { revived: true, .. } | Happening::Revived { .. } => victim.success(" stands again."),
        Happening::Healed { .. } => victim.success(format!(" is healed by {cause}.")),
        Happening::Laid { effect: Effect::Condition(condition), .. } => {
            victim.plain(": ").notice(condition.name()).plain(format!(" from {cause}."))
        }
        Happening::Laid { .. } => victim.plain(format!(" is affected by {cause}.")),
        Happening::Drained { .. } => victim.harm(format!(" is weakened by {cause}.")),
        Happening::HitAnImage => victim.notice(" loses an image."),
        Happening::Confused { whim, .. } => {
            victim.plain(" is confused:").notice(crate::report::powers::confused(*whim))
        }
        Happening::Slain => victim.harm(format!(" is slain by {cause}.")),
        Happening::Routed => victim.notice(format!(" is put to flight by {cause}.")),
        Happening::Seized => victim.notice(format!(" is seized by {cause}.")),
        Happening::Used { .. }
        | Happening::Spoiled { .. }
        | Happening::Reaches { .. }
        | Happening::Turning { .. }
        | Happening::HeldBack
        | Happening::Wasted
        | Happening::WillRise { .. }
        | Happening::Shot { .. }
        | Happening::Resistance { .. } => return None,
    })
}

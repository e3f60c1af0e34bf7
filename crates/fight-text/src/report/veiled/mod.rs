//! A fight as onlookers see it, who may not know of everyone, or know everyone's figures.

mod marks;
mod powers;

use std::borrow::Cow;

use affray_fight::{Encounter, Event, Id, Reach, Side};
use affray_gate::output::{Line, list};
use serde::{Deserialize, Serialize};

use crate::report;
use crate::report::shared::{self, Shared, Told};

pub use marks::Mark;

const UNSEEN: &str = "someone unseen";
/// What onlookers call a power of the hidden, whose name could give him away.
pub const UNSEEN_CAUSE: &str = "something unseen";

/// How much onlookers may know of someone, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sight {
    /// Not even that the combatant is there.
    Hidden,
    /// What the combatant does and suffers, but no figures.
    Veiled,
    Open,
}

/// One happening, in words for each [`Sight`], so that the choice can be made long afterwards.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Passage {
    pub lines: Vec<Line>,
    /// Everyone whose name or figures the lines give away.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    about: Vec<Id>,
    /// The same with no figures.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    veiled: Option<Line>,
    /// What its victim can be seen to suffer, if whoever did it is hidden.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    suffered: Option<(Id, Line)>,
    /// What its doer can be seen to do, if the victim is hidden.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    done: Option<(Id, Line)>,
    /// The veiled line names only a side, which is known of while any of `about` is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    of_side: bool,
    /// The members of each side that the lines name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sides: Vec<Vec<Id>>,
    /// Those who laid an effect that is named here.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    makers: Vec<Id>,
    /// What is told in its place, if one of them is hidden. Without it, the veiled line is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unnamed: Option<Line>,
    /// What all of `about` did. It is told afresh of those who are known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    shared: Option<Shared>,
    /// What the game master is told in its place.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reasoned: Option<Line>,
}

impl Passage {
    /// Lines with these combatants' figures in them.
    pub fn of_figures(about: Vec<Id>, lines: Vec<Line>) -> Self {
        Self { lines, about, ..Self::default() }
    }

    /// A line with these combatants' names in it, and no figures.
    pub fn of_names(about: Vec<Id>, line: Line) -> Self {
        Self { veiled: Some(line.clone()), ..Self::of_figures(about, vec![line]) }
    }

    /// A line that names the side of these combatants, and none of them.
    pub fn of_side(members: Vec<Id>, line: Line) -> Self {
        Self { of_side: true, ..Self::of_names(members, line) }
    }

    /// A line that names sides, and is told only while someone of each is known.
    fn of_sides(encounter: &Encounter, sides: impl Iterator<Item = Side>, line: Line) -> Self {
        let members = |side| encounter.ids().filter(|&id| encounter[id].side == side).collect();
        Self { sides: sides.map(members).collect(), lines: vec![line], ..Self::default() }
    }

    pub fn with_reason(self, line: Line) -> Self {
        Self { reasoned: Some(line).filter(|line| self.lines.first() != Some(line)), ..self }
    }

    /// `marks` are those that may have been in force when they happened.
    pub fn of_events(encounter: &Encounter, events: &[Event], marks: &[Mark]) -> Vec<Self> {
        let passages = shared::gathered(events).into_iter().filter_map(|told| match told {
            Told::Alone(event) => Self::of_event(encounter, event, marks),
            Told::Together(doers, shared) => {
                let lines = report::events::together(encounter, &doers, &shared);
                Some(Self { shared: Some(shared), ..Self::of_figures(doers, lines) })
            }
        });
        passages.collect()
    }

    fn of_event(encounter: &Encounter, event: &Event, marks: &[Mark]) -> Option<Self> {
        let mut passage = Self::worded(encounter, event)?;
        let named = marks.iter().filter(|mark| passage.about.contains(&mark.on) && mark.is_named_in(event));
        passage.makers = named.map(|mark| mark.by).collect();
        if let Event::EffectEnded { who, .. } = *event
            && !passage.makers.is_empty()
        {
            passage.unnamed = Some(Line::at(1).name(&encounter[who].name).plain(format!(": {UNSEEN_CAUSE} ends.")));
        }
        Some(passage)
    }

    fn worded(encounter: &Encounter, event: &Event) -> Option<Self> {
        let lines = report::event(encounter, event);
        let first = lines.first()?.clone();
        let members = |side| encounter.ids().filter(|&id| encounter[id].side == side).collect();
        let name = |id: Id| &encounter[id].name;
        let about = |id: Id| Line::at(1).name(name(id));
        let takes = |id: Id, damage: i32| about(id).plain(" takes ").harm(format!("{damage}."));
        let (mut suffered, mut done) = (None, None);
        let (about, veiled) = match *event {
            Event::Round { .. }
            | Event::Declared { .. }
            | Event::Chose { .. }
            | Event::Haste
            | Event::Distance { .. }
            | Event::Alarm { raised: true, .. }
            | Event::Stalemate => (Vec::new(), None),
            Event::Initiative { ref rolls } => {
                return Some(Self::of_sides(encounter, rolls.iter().map(|it| it.0), first));
            }
            Event::Turn { ref sides, .. } => return Some(Self::of_sides(encounter, sides.iter().copied(), first)),
            Event::Surprise { side, .. } => return Some(Self::of_sides(encounter, [side].into_iter(), first)),
            // A trap that nobody set off, and an alarm that nobody raised, are the game master's secrets.
            Event::Trap { ref caught, .. } if !caught.is_empty() => (caught.clone(), Some(first)),
            Event::Trap { .. } | Event::Alarm { .. } => return Some(Self { reasoned: Some(first), ..Self::default() }),
            Event::Count { first: who, .. } | Event::HitPoints { who, .. } | Event::Weakened { who, .. } => {
                (vec![who], None)
            }
            Event::EffectBegan { who, ref effect, .. } | Event::EffectEnded { who, ref effect }
                if !effect.is_a_condition() =>
            {
                (vec![who], None)
            }
            Event::Overruled { who, target, .. } => (std::iter::once(who).chain(target).collect(), None),
            Event::Fell { who }
            | Event::Freed { victim: who }
            | Event::RopeSlipped { victim: who }
            | Event::EffectEnded { who, .. }
            | Event::Abandoned { who }
            | Event::Untied { who }
            | Event::Idle { who, .. }
            | Event::Subdued { who }
            | Event::Rejoined { who }
            | Event::Arrived { who }
            | Event::Engaged { who, .. }
            | Event::Moved { who, .. }
            | Event::Placed { who, .. }
            | Event::Left { who } => (vec![who], Some(first)),
            Event::Wasted { who, target: victim }
            | Event::Allowed { who, target: victim, .. }
            | Event::Foiled { who, victim, .. }
            | Event::LetGo { holder: who, victim, .. }
            | Event::Roped { who, victim }
            | Event::NoRope { who, victim, .. }
            | Event::Tied { who, victim } => (vec![who, victim], Some(first)),
            Event::EffectBegan { who, ref effect, .. } => {
                (vec![who], Some(about(who).plain(format!(": {}.", effect.name()))))
            }
            Event::Crushed { victim, damage, .. } => (vec![victim], Some(takes(victim, damage))),
            Event::Damaged { who, ref damage, .. } => (vec![who], Some(takes(who, damage.total))),
            Event::Healed { who, revived, .. } => {
                (vec![who], Some(about(who).success(if revived { " stands again." } else { " is healed." })))
            }
            Event::Attack(ref attack) => {
                let verb = if attack.reach == Reach::Melee { " attacks " } else { " shoots at " };
                let is_an_image = attack.ward == Some(affray_fight::Ward::Image);
                let damage = attack.taken().filter(|_| !is_an_image);
                let ending = |line: Line| match damage {
                    _ if is_an_image => line.plain(". ").notice(report::powers::ON_AN_IMAGE),
                    Some(damage) => line.plain(". ").harm(format!("Hit for {damage}.")),
                    None if attack.hit => line.plain(". ").harm("Hit, for no damage."),
                    None => line.plain(". ").faint("Miss."),
                };
                let start = about(attack.attacker).plain(verb);
                suffered = damage.map(|damage| (attack.target, takes(attack.target, damage)));
                done = Some((attack.attacker, ending(start.clone().plain(UNSEEN))));
                (vec![attack.attacker, attack.target], Some(ending(start.name(name(attack.target)))))
            }
            Event::Grapple { victim, ref contest, success, .. } => {
                let team: Vec<_> = contest.attackers.iter().map(|grappler| Id(grappler.who as u16)).collect();
                let line = match (contest.holding, success) {
                    (false, true) => about(victim).success(" is seized"),
                    (true, true) => about(victim).success(" is still held"),
                    (false, false) => about(victim).faint(" is not caught"),
                    (true, false) => about(victim).notice(" is no longer held"),
                };
                suffered = success.then(|| (victim, line.clone().plain(".")));
                let tries = about(team[0]).plain(format!(" grapples with {UNSEEN}. "));
                done = Some((team[0], if success { tries.success("Held.") } else { tries.faint("No hold.") }));
                let line = line.plain(" by ").name(list(team.iter().map(|&id| name(id).clone()))).plain(".");
                (team.into_iter().chain([victim]).collect(), Some(line))
            }
            Event::Fled { side, .. } => {
                let line = Line::at(1).notice(format!("Morale breaks: {} flee.", encounter.side_name(side)));
                (members(side), Some(line))
            }
            Event::Morale { side, ref only, stands, .. } if !only.is_empty() => {
                let verb = if stands { "holds" } else { "breaks" };
                let line = format!("Morale {verb} for {}.", report::events::shaken(encounter, side, only));
                (only.clone(), Some(Line::at(1).notice(line)))
            }
            Event::Morale { side, stands, .. } => {
                let line = Line::at(1).notice(format!("Morale holds: {} fight on.", encounter.side_name(side)));
                (members(side), stands.then_some(line))
            }
            Event::Bled { who, dead, .. } => (vec![who], dead.then(|| about(who).harm(" dies."))),
            Event::Power(ref event) => return Some(powers::passage(encounter, event, lines)),
        };
        let of_side =
            matches!(event, Event::Fled { .. }) || matches!(event, Event::Morale { only, .. } if only.is_empty());
        Some(Self { lines, about, veiled, suffered, done, of_side, ..Self::default() })
    }

    /// Everyone whose name the lines may give.
    pub fn about(&self) -> &[Id] {
        &self.about
    }

    /// As much of it as onlookers may be told. `name` is what they call someone, for a line that several share.
    pub fn seen<'n>(&self, sight: impl Fn(Id) -> Sight, name: impl Fn(Id) -> &'n str) -> Cow<'_, [Line]> {
        let Some(shared) = &self.shared else { return self.as_worded(sight).into() };
        let known = self.about.iter().copied().filter(|&who| sight(who) > Sight::Hidden);
        shared.line(&Vec::from_iter(known.map(name)), false).into_iter().collect()
    }

    /// All of it, with the reasons.
    pub fn seen_by_gm<'n>(&self, name: impl Fn(Id) -> &'n str) -> Cow<'_, [Line]> {
        match (&self.shared, &self.reasoned) {
            (Some(shared), _) => {
                shared.line(&Vec::from_iter(self.about.iter().copied().map(name)), true).into_iter().collect()
            }
            (None, Some(line)) => std::slice::from_ref(line).into(),
            (None, None) => self.lines.as_slice().into(),
        }
    }

    fn as_worded(&self, sight: impl Fn(Id) -> Sight) -> &[Line] {
        let sights = || self.about.iter().map(|&id| sight(id));
        let names_a_secret = self.makers.iter().any(|&maker| sight(maker) == Sight::Hidden);
        match sights().min().unwrap_or(Sight::Open) {
            _ if self.sides.iter().any(|side| side.iter().all(|&id| sight(id) == Sight::Hidden)) => &[],
            Sight::Open if names_a_secret && self.unnamed.is_some() => self.unnamed.as_slice(),
            Sight::Open if names_a_secret => self.veiled.as_slice(),
            Sight::Veiled if names_a_secret && self.unnamed.is_some() => &[],
            Sight::Open => &self.lines,
            Sight::Veiled => self.veiled.as_slice(),
            Sight::Hidden if self.of_side && sights().max() > Some(Sight::Hidden) => self.veiled.as_slice(),
            Sight::Hidden => {
                let mut halves = self.suffered.iter().chain(&self.done);
                halves.find(|(who, _)| sight(*who) > Sight::Hidden).map_or(&[], |(_, line)| std::slice::from_ref(line))
            }
        }
    }
}

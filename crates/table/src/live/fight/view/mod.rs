//! How things stand, for one role. Every name and figure here is let through by its [`Sight`].

mod effects;
mod grapples;
mod plan;
mod powers;
mod types;

use affray_dice::{Silent, Wanted};
use affray_fight::{Ask, Condition, Deed, Ending, Fight, GmAction, Id, PowerRoll, Preview, SaveKind, Side, to_hit};
use affray_fight_text::report;
use affray_fight_text::report::veiled::{Mark, Sight};
use types::{CombatantView, Figures, RollPrompt, SideView};

use super::LiveFight;
use super::dice::Prompt;
use super::orders::has_deeds;
use super::round::Progress;
use crate::live::Role;

pub use types::{FightTold, FightView};

pub(super) struct Viewer<'a> {
    table: &'a LiveFight,
    role: Role,
    /// In mid-round, as far as the round has gone.
    fight: Fight<'a>,
    prompt: Option<Prompt>,
    /// `None` once the fight is stopped at its limit.
    plan: Option<Preview>,
    is_over: bool,
    /// The effects whose makers are hidden from this role.
    secret_marks: Vec<Mark>,
}

impl<'a> Viewer<'a> {
    pub fn new(table: &'a LiveFight, role: Role) -> Self {
        let (fight, prompt) = table.replay(&mut Silent);
        let ending = table.outcome().map(|outcome| outcome.ending);
        let mut plan = (ending != Some(Ending::Stopped)).then(|| table.plan());
        if let Some(plan) = plan.as_mut().filter(|_| table.progress.as_ref().is_some_and(|it| it.ruling().is_none())) {
            plan.grapples = fight.grapples();
        }
        // In mid-round, the plan's sums are still those of the round's start.
        let marks = table.situation.effects.iter().chain(&fight.situation().effects).filter_map(Mark::in_force);
        let secret_marks = marks.filter(|mark| table.sight(role, mark.by) == Sight::Hidden).collect();
        Self { table, role, fight, prompt, plan, is_over: ending.is_some(), secret_marks }
    }

    pub fn view(&self) -> FightView {
        let (table, encounter) = (self.table, &self.table.encounter);
        FightView {
            round: if self.is_over { table.played } else { table.round() },
            verdict: self.verdict(),
            aftermath: self.role == Role::Gm && self.is_over && self.plan.as_ref().is_some_and(has_deeds),
            prompt: self.prompt.and_then(|prompt| self.prompt(prompt)),
            sides: table.sides().filter(|&side| table.knows_of(self.role, side)).map(|side| self.side(side)).collect(),
            grapples: encounter.ids().filter_map(|victim| self.grapple(victim)).collect(),
            targets: self.for_gm(|| self.targets()).unwrap_or_default(),
            conditions: self.for_gm(|| Condition::GRAPPLING.map(Condition::name).into()),
            all_conditions: self.for_gm(|| Condition::ALL.map(Condition::name).into()).unwrap_or_default(),
            manoeuvres: self.for_gm(|| self.manoeuvres()).unwrap_or_default(),
            reminders: self
                .for_gm(|| report::house_rules(encounter).into_iter().chain(report::notes(encounter)).collect()),
        }
    }

    fn for_gm<T>(&self, make: impl FnOnce() -> T) -> Option<T> {
        (self.role == Role::Gm).then(make)
    }

    /// The least that is known of any of these.
    fn sight(&self, all: impl IntoIterator<Item = Id>) -> Sight {
        all.into_iter().map(|who| self.table.sight(self.role, who)).min().unwrap_or(Sight::Open)
    }

    fn are_open(&self, all: impl IntoIterator<Item = Id>) -> bool {
        self.sight(all) == Sight::Open
    }

    fn name(&self, who: Id) -> Option<String> {
        (self.sight([who]) > Sight::Hidden).then(|| self.table.encounter[who].name.clone())
    }

    fn names(&self, all: impl IntoIterator<Item = Id>) -> Vec<String> {
        all.into_iter().filter_map(|who| self.name(who)).collect()
    }

    fn verdict(&self) -> Option<String> {
        let outcome = self.table.outcome()?;
        Some(match outcome.ending {
            Ending::Won(side) if !self.table.knows_of(self.role, side) => "The fight is over.".into(),
            _ => report::verdict(&self.table.encounter, outcome),
        })
    }

    fn targets(&self) -> Vec<(&'static str, Vec<String>)> {
        let between_rounds = self.table.fight();
        let deeds = Deed::ALL.into_iter().filter(|&deed| deed != Deed::Wait).map(|deed| {
            let open = self.table.encounter.ids().filter(|&target| between_rounds.objection(deed, target).is_none());
            (deed.name(), self.names(open))
        });
        deeds.collect()
    }

    fn prompt(&self, Prompt { ask, wanted }: Prompt) -> Option<RollPrompt> {
        let (roller, other) = ask.parties().filter(|&(roller, _)| self.are_open([roller]))?;
        let who = self.name(roller)?;
        let pile = self.attempt_on(other).filter(|_| matches!(ask, Ask::Grapple { .. }));
        // A side's morale may be the mean of its members'.
        let side = self.table.members(self.table.encounter[roller].side).filter(|_| matches!(ask, Ask::Morale { .. }));
        let involved = pile.into_iter().flat_map(grapples::team).chain(side).chain([other]);
        let (dice, chance) = match wanted {
            Wanted::D100(need) => ("d100".to_owned(), self.are_open(involved).then(|| need.chance())),
            Wanted::Throw(throw) => (throw.to_string(), None),
        };
        let ruling = self.table.progress.as_ref().and_then(Progress::ruling).map(|ruling| &ruling.action);
        let purpose = match (self.sight([other]), ask, ruling) {
            (Sight::Hidden, ..) => format!("{who}'s roll"),
            (_, Ask::Power { roll: PowerRoll::Save(kind), .. }, Some(GmAction::Power(power))) => {
                let cause = if power.name == kind.name() { String::new() } else { format!(", for {}", power.name) };
                format!("{who}'s save against {}{cause}", kind.name())
            }
            _ => report::purpose(&self.table.encounter, ask),
        };
        let (least, most) = wanted.range().into_inner();
        Some(RollPrompt { who, purpose, dice, least, most, chance })
    }

    fn side(&self, side: Side) -> SideView {
        SideView {
            name: self.table.encounter.side_name(side).to_owned(),
            open: self.table.is_open(side),
            combatants: self.table.members(side).filter_map(|who| self.combatant(who)).collect(),
        }
    }

    fn combatant(&self, who: Id) -> Option<CombatantView> {
        let (name, status, open) = (self.name(who)?, &self.fight[who], self.are_open([who]));
        Some(CombatantView {
            state: status.fate,
            held: status.is_held(),
            holding: status.holding.and_then(|victim| self.name(victim)),
            effects: self.effects(who),
            figures: open.then(|| self.figures(who)),
            powers: if open { self.powers(who) } else { Vec::new() },
            plan: self.plan_of(who).filter(|_| open),
            deeds: self.for_gm(|| self.deeds(who)).unwrap_or_default(),
            hidden: self.for_gm(|| self.table.is_hidden(who)),
            by_hand: self.for_gm(|| self.table.by_hand.contains(&who)),
            veiled: self.role == Role::Gm && self.table.is_veiled_alone(who),
            known_as: self.for_gm(|| self.table.name_known_to_players(who).to_owned()).filter(|known| *known != name),
            name,
        })
    }

    fn figures(&self, who: Id) -> Figures {
        let (profile, status) = (&self.table.encounter[who].profile, &self.fight[who]);
        Figures {
            class: self.fight.class_of(who).to_string(),
            ac: profile.ac,
            hp: status.hp,
            max_hp: status.max_hp,
            saves: SaveKind::ALL.map(|kind| (kind.name(), to_hit::chance(&self.fight.save(who, kind)))).into(),
            defences: report::power_text::defences(&profile.defences),
            drained: Some(self.fight.drained(who)).filter(|&levels| levels > 0),
            dying: self.fight.is_dying(who),
        }
    }

    fn deeds(&self, who: Id) -> Vec<(&'static str, usize)> {
        let profile = &self.table.encounter[who].profile;
        let means = Deed::ALL.into_iter().filter_map(|deed| match deed.reach() {
            Some(reach) => Some((deed.name(), profile.arm(reach).attacks.len())).filter(|&(_, attacks)| attacks > 0),
            None => Some((deed.name(), usize::from(deed != Deed::Wait))),
        });
        means.collect()
    }
}

//! How things stand, for one role. Every name and figure here is let through by its [`Sight`].

use serde_json::{Value, json};

use super::LiveFight;
use super::cup::Prompt;
use crate::dice::Wanted;
use crate::live::Role;
use crate::percentile::{Ask, Condition, Deed, Effect, Ending, Fight, Id, Preview, Side, to_hit};
use crate::report::fight as report;
use crate::report::fight::sums;
use crate::report::fight::veiled::Sight;

#[derive(Debug)]
pub struct Viewer<'a> {
    table: &'a LiveFight,
    role: Role,
    /// In mid-round, as far as the round has gone.
    fight: Fight<'a>,
    prompt: Option<Prompt>,
    /// `None` once the fight is over.
    plan: Option<Preview>,
}

impl<'a> Viewer<'a> {
    pub fn new(table: &'a LiveFight, role: Role) -> Self {
        let run = table.progress.as_ref().map(|progress| table.run(progress, false));
        let (fight, prompt) = run.map_or_else(|| (table.fight(), None), |run| (run.fight, run.prompt));
        let mut plan = table.outcome().is_none().then(|| table.plan());
        if let Some(plan) = plan.as_mut().filter(|_| prompt.is_some()) {
            plan.grapples = fight.grapples();
        }
        Self { table, role, fight, prompt, plan }
    }

    pub fn view(&self) -> Value {
        let table = self.table;
        let sides = table.sides().filter(|&side| table.knows_of(self.role, side));
        let mut view = json!({
            "round": if self.plan.is_some() { table.round() } else { table.played },
            "verdict": self.verdict(),
            "prompt": self.prompt.and_then(|prompt| self.prompt(prompt)),
            "sides": Vec::from_iter(sides.map(|side| self.side(side))),
            "grapples": Vec::from_iter(table.encounter.ids().filter_map(|victim| self.grapple(victim))),
        });
        if self.role == Role::Gm {
            let between_rounds = table.fight();
            let targets = Deed::ALL.into_iter().filter(|&deed| deed != Deed::Wait).map(|deed| {
                let open = table.encounter.ids().filter(|&target| between_rounds.objection(deed, target).is_none());
                (deed.name(), json!(self.names(open)))
            });
            view["targets"] = targets.collect();
            view["conditions"] = json!(Condition::GRAPPLING);
            view["reminders"] =
                report::house_rules(&table.encounter).into_iter().chain(report::notes(&table.encounter)).collect();
        }
        view
    }

    /// The least that is known of any of these.
    fn sight(&self, all: impl IntoIterator<Item = Id>) -> Sight {
        all.into_iter().map(|who| self.table.sight(self.role, who)).min().unwrap_or(Sight::Open)
    }

    fn name(&self, who: Id) -> Option<&'a str> {
        (self.sight([who]) > Sight::Hidden).then_some(&self.table.encounter[who].name)
    }

    fn names(&self, all: impl IntoIterator<Item = Id>) -> Vec<&'a str> {
        all.into_iter().filter_map(|who| self.name(who)).collect()
    }

    fn verdict(&self) -> Option<String> {
        let outcome = self.table.outcome()?;
        Some(match outcome.ending {
            Ending::Won(side) if !self.table.knows_of(self.role, side) => "The fight is over.".into(),
            _ => report::verdict(&self.table.encounter, outcome),
        })
    }

    fn prompt(&self, prompt: Prompt) -> Option<Value> {
        let (roller, target) = prompt.parties()?;
        let piles = self.plan.iter().flat_map(|plan| &plan.grapples);
        let pile = piles.filter(|(victim, _)| *victim == target && matches!(prompt.ask, Ask::Grapple { .. }));
        let team = pile.flat_map(|(_, contest)| contest.attackers.iter().map(|it| Id(it.who as u16)));
        if self.sight([roller]) < Sight::Open {
            return None;
        }
        let purpose = match self.sight([target]) {
            Sight::Hidden => format!("{}'s roll", self.table.encounter[roller].name),
            _ => report::purpose(&self.table.encounter, prompt.ask),
        };
        let (dice, need) = match prompt.wanted {
            Wanted::D100(need) => ("d100".to_owned(), Some(need.chance())),
            Wanted::Throw(throw) => (throw.to_string(), None),
        };
        let (least, most) = prompt.wanted.range().into_inner();
        Some(json!({
            "who": self.name(roller),
            "purpose": purpose,
            "dice": dice, "least": least, "most": most,
            "chance": need.filter(|_| self.sight(team.chain([target])) == Sight::Open),
        }))
    }

    fn side(&self, side: Side) -> Value {
        json!({
            "name": self.table.encounter.side_name(side),
            "open": self.table.is_open(side),
            "combatants": Vec::from_iter(self.table.members(side).filter_map(|who| self.combatant(who))),
        })
    }

    fn combatant(&self, who: Id) -> Option<Value> {
        let (combatant, status) = (&self.table.encounter[who], &self.fight[who]);
        let mut view = json!({
            "name": self.name(who)?,
            "state": status.fate,
            "held": status.is_held(),
            "holding": status.holding.and_then(|victim| self.name(victim)),
            "effects": self.effects(who),
        });
        if self.sight([who]) == Sight::Open {
            view["figures"] = json!({
                "class": combatant.profile.class.to_string(), "ac": combatant.profile.ac,
                "hp": status.hp, "max_hp": status.max_hp,
            });
            view["plan"] = self.intent(who).into();
        }
        if self.role == Role::Gm {
            let means = Deed::ALL.into_iter().map(|deed| match deed.reach() {
                Some(reach) => (deed, combatant.profile.arm(reach).attacks.len()),
                None => (deed, usize::from(deed != Deed::Wait)),
            });
            view["deeds"] = means
                .filter(|&(deed, targets)| targets > 0 || deed == Deed::Wait)
                .map(|(deed, targets)| (deed.name(), targets))
                .collect();
            view["hidden"] = self.table.is_hidden(who).into();
            view["veiled"] = self.table.is_veiled_alone(who).into();
            view["by_hand"] = self.table.by_hand.contains(&who).into();
        }
        Some(view)
    }

    /// A condition is plain to see. A modifier, and how long anything lasts, are figures.
    fn effects(&self, who: Id) -> Vec<Value> {
        let open = self.sight([who]) == Sight::Open;
        let laid = || self.fight.position().effects.iter().filter(move |laid| open && laid.on == who);
        let modifiers = laid().map(|laid| laid.effect.clone()).filter(|it| matches!(it, Effect::Modifier(_)));
        let effects = self.fight[who].conditions.iter().map(Effect::Condition).chain(modifiers).map(|effect| {
            let rounds = laid().find(|laid| laid.effect == effect).and_then(|laid| laid.rounds_left);
            json!({ "name": effect.name(), "text": report::effect_text(&effect), "rounds": rounds })
        });
        effects.collect()
    }

    fn intent(&self, who: Id) -> Option<Value> {
        let plan = self.plan.as_ref()?;
        let declaration = plan.declarations.iter().find(|declaration| declaration.who == who)?;
        let targets = || declaration.targets.iter().copied();
        let arm = declaration.deed.reach().map(|reach| self.table.encounter[who].profile.arm(reach));
        let aims = plan.aims.iter().filter(|aim| aim.attacker == who).zip(arm.iter().flat_map(|arm| &arm.attacks));
        let attacks = aims.filter(|(aim, _)| self.sight([aim.target]) > Sight::Hidden).map(|(aim, damage)| {
            let mut attack = json!({ "target": self.name(aim.target), "damage": damage });
            if self.sight([aim.target]) == Sight::Open {
                let chance = to_hit::chance(&aim.sum);
                attack["chance"] = chance.into();
                attack["sum"] = (sums::inline(&aim.sum) + sums::clamped(aim.sum.total, chance)).into();
            }
            attack
        });
        // One who is to tie waits until somebody is held, but it is still his order.
        let order = self.table.orders.iter().find(|order| order.who == who).map(|order| order.deed);
        let scripted = self.table.is_scripted(who);
        let idle = declaration.deed == Deed::Wait && !scripted;
        Some(json!({
            "does": if idle { order.unwrap_or(self.table.encounter[who].tactic) } else { declaration.deed },
            "targets": self.names(targets()),
            "attacks": Vec::from_iter(attacks),
            "unseen_target": self.sight(targets()) == Sight::Hidden,
            "scripted": scripted && self.role == Role::Gm,
        }))
    }

    /// The hold on someone, the rope, and this round's try at either.
    fn grapple(&self, victim: Id) -> Option<Value> {
        let (name, status) = (self.name(victim)?, &self.fight[victim]);
        let declarations = self.plan.iter().flat_map(|plan| &plan.declarations);
        let tying = declarations.filter(|it| it.deed == Deed::Tie && it.targets == [victim]).map(|it| it.who);
        let roper = status.roped_by.into_iter().chain(tying.filter(|&who| self.sight([who]) == Sight::Open)).next();
        let rope = roper
            .and_then(|who| self.name(who))
            .map(|by| json!({ "by": by, "done": u8::from(status.roped_by.is_some()), "of": 2 }));

        let mut piles = self.plan.iter().flat_map(|plan| &plan.grapples);
        let attempt = piles.find(|(on, _)| *on == victim).and_then(|(_, contest)| {
            let team = || contest.attackers.iter().map(|grappler| Id(grappler.who as u16));
            let mut attempt = json!({ "by": self.names(team()), "keeping": contest.holding });
            if self.sight(team().chain([victim])) == Sight::Open {
                let called = |who: usize| self.table.encounter.combatants[who].name.clone();
                let hindering = contest.hinderers().map(|it| sums::hindering(&called(it.who), it.value.total));
                attempt["chance"] = contest.chance.into();
                attempt["working"] = sums::contest(contest, called, name).into();
                attempt["warnings"] = hindering.collect();
            }
            (self.sight(team()) == Sight::Open).then_some(attempt)
        });
        let holders = self.names(self.fight.holders_of(victim));
        (!holders.is_empty() || attempt.is_some() || rope.is_some())
            .then(|| json!({ "victim": name, "holders": holders, "attempt": attempt, "rope": rope }))
    }
}

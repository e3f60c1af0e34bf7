//! What was typed in the likely hope that it would change a chance, and does not.

use std::collections::BTreeSet;

use affray_dice::{Dice, Seeded};
use affray_fight::grapple::{ATTACKER, Contest};
use affray_fight::odds::day::{Day, Stage};
use affray_fight::{
    Act, Condition, Conditions, Declaration, Effect, Encounter, Event, Fight, GmAction, Id, Intervention, Profile,
    Reach, RuleBook, to_hit,
};
use affray_gate::Problem;

use crate::report::sums;

/// How the asker would fix each doubt: by a flag, or by a control on a page.
#[derive(Clone, Copy, Debug)]
pub struct Hints {
    pub modifier: &'static str,
    pub missile: &'static str,
    pub melee: &'static str,
}

pub fn of_hit(book: &RuleBook, attacker: &Profile, reach: Reach, target: &Profile, hints: Hints) -> Vec<Problem> {
    let stabs = to_hit::backstab(book, attacker.class, attacker.conditions, reach).is_some();
    let is_a_thief = book.backstab_of(attacker.class).is_some();
    let own = attacker.conditions.iter().filter(|&it| !(stabs && Conditions::BEHIND_UNSEEN.has(it)));
    let conditions = own.chain(target.conditions.iter().filter(|it| !it.is_helpless()));
    let conditions = conditions.map(|condition| {
        if !Condition::ONLY_IN_GRAPPLING.contains(&condition) {
            return Problem::new(format!("`{}` counts in a fight, and plays no part in this sum", condition.name()));
        }
        if is_a_thief && Conditions::BEHIND_UNSEEN.has(condition) && reach == Reach::Missile {
            return Problem::new("a backstab is made only in melee");
        } else if is_a_thief && Conditions::BEHIND_UNSEEN.has(condition) {
            return Problem::new(format!("`{}` alone is no backstab", condition.name())).help("write `from behind`");
        }
        Problem::new(format!("`{}` counts only in grappling", condition.name()))
            .help(format!("if you rule that it changes this chance, {}", hints.modifier))
    });
    let mut doubts: Vec<_> = conditions.collect();
    doubts.dedup();
    match (reach, attacker.melee.attacks.is_empty(), attacker.missile.attacks.is_empty()) {
        (Reach::Melee, true, false) => {
            doubts.push(Problem::new("this is a melee chance, but his weapon is a missile").help(hints.missile));
        }
        (Reach::Missile, false, true) => {
            doubts.push(Problem::new("his weapon cannot be thrown or shot").help(hints.melee));
        }
        _ => {}
    }
    if target.dexterity != 0 && target.defense == 0 {
        let problem = Problem::new("the target's `dex` is his own bonus to hit, and does not protect him");
        doubts.push(problem.help("give his defensive bonus as `defense +5`"));
    }
    doubts
}

/// A shot that cannot carry so far has no chance to work out.
pub fn of_range(attacker: &Profile, feet: u16) -> Result<Option<Problem>, Problem> {
    let (longest, is_named) = (attacker.missile.ranges.longest(), attacker.is_armed_for(Reach::Missile));
    let help = "name his weapon, such as `long bow` or `sling`";
    if feet > longest {
        let problem = Problem::new(format!("{feet} feet is out of range, since his missile carries {longest}"));
        return Err(if is_named { problem } else { problem.help(help) });
    }
    let is_empty_handed = !is_named && !attacker.is_armed_for(Reach::Melee);
    Ok(is_empty_handed.then(|| Problem::new("he has no weapon, so the ranges are a short bow's").help(help)))
}

pub fn of_grapple(team: &[Profile], victim: &Profile, contest: &Contest) -> Vec<Problem> {
    let misplaced = ATTACKER.iter().filter(|row| victim.conditions.has(row.0));
    let misplaced = misplaced.map(|(condition, _)| format!("`{}` counts only for an attacker", condition.name()));
    let stale = contest.holding && team.iter().any(|grappler| grappler.conditions.has(Condition::Surprise));
    let stale = stale.then(|| "surprise counts only in the first attempt, so it is left out".to_owned());
    let hindering = contest.hinderers().map(|it| sums::hindering(&team[it.who].class.to_string(), it.value.total));
    let mut doubts: Vec<_> = misplaced.chain(stale).chain(hindering).map(Problem::new).collect();
    doubts.dedup();
    doubts
}

/// Each once, though the party is in every stage.
pub fn of_day(day: &Day) -> Vec<Problem> {
    let mut seen = BTreeSet::new();
    let doubts = day.stages.iter().flat_map(|Stage { name, encounter, .. }| {
        of_grappling(encounter).into_iter().chain(of_meeting(encounter).map(|doubt| doubt.about(name)))
    });
    doubts.filter(|doubt| seen.insert(doubt.message.clone())).collect()
}

pub fn of_encounter(encounter: &Encounter) -> Vec<Problem> {
    of_grappling(encounter).into_iter().chain(of_meeting(encounter)).collect()
}

/// Whether the sides can meet is for the rules to say, so the fight is begun, from as near as the dice allow.
fn of_meeting(encounter: &Encounter) -> Option<Problem> {
    /// Sides that have not met by now are given the benefit of the doubt.
    const ROUNDS: u32 = 20;
    let mut nearest = Some(encounter).filter(|it| !it.ground.is_brawl())?.clone();
    nearest.max_rounds = nearest.max_rounds.min(ROUNDS);
    nearest.ground.distance = nearest.ground.distance.map(|dice| Dice::constant(dice.bounds().0 as u16));
    let (mut fight, mut events) = (Fight::new(&nearest), Vec::new());
    let is_quiet = |events: &mut Vec<Event>| !events.iter().any(|it| matches!(it, Event::Attack(_)));
    let Ok(_) = fight.play_watched(&mut Seeded::new(0), &mut events, is_quiet);
    let is_unharmed = |who| fight[who].hp >= nearest[who].hp.unwrap_or(fight[who].max_hp);
    (fight.is_stalemate() && is_quiet(&mut events) && nearest.ids().all(is_unharmed)).then(|| {
        Problem::new("the sides can never meet, so the fight will be stopped")
            .help("someone must be able to close, to fly, or to shoot so far; see `distance`, `move`, `out_of_reach` and `tactic`")
            .form_help("someone must be able to close, to fly, or to shoot so far")
    })
}

fn of_grappling(encounter: &Encounter) -> Vec<Problem> {
    let scripts = encounter.scripts.values();
    let at_the_start =
        encounter.ids().flat_map(|who| encounter[who].profile.conditions.iter().map(move |it| (who, it)));
    let laid = scripts.clone().flat_map(|script| script.interventions()).flat_map(conditions_laid);
    let standing = encounter.states.iter().flat_map(|state| &state.order);
    of_conditions(encounter, scripts.flat_map(|script| &script.declarations).chain(standing), at_the_start.chain(laid))
}

/// At a live table, where the next round is `declared` so.
pub fn of_ruling(encounter: &Encounter, declared: &[Declaration], ruling: &Intervention) -> Vec<Problem> {
    of_conditions(encounter, declared.iter(), conditions_laid(ruling))
}

fn conditions_laid(ruling: &Intervention) -> Vec<(Id, Condition)> {
    let GmAction::Lay(Effect::Condition(condition), _) = ruling.action else { return Vec::new() };
    ruling.on.iter().map(|&who| (who, condition)).collect()
}

/// The conditions that only the grappling table prices, where they are on someone whom no grapple can concern.
fn of_conditions<'a>(
    encounter: &Encounter,
    declared: impl Iterator<Item = &'a Declaration>,
    borne: impl IntoIterator<Item = (Id, Condition)>,
) -> Vec<Problem> {
    let scripted: Vec<_> = declared.filter(|declaration| declaration.deed.grapples()).collect();
    let by_tactic = encounter.ids().filter(|&who| {
        encounter[who].tactic.grapples() || encounter[who].profile.powers.iter().any(|it| it.does.contains(&Act::Seize))
    });
    let grapplers: BTreeSet<_> = by_tactic.chain(scripted.iter().map(|declaration| declaration.who)).collect();
    let grappling_sides: BTreeSet<_> = grapplers.iter().map(|&who| encounter[who].side).collect();
    let named_victims: BTreeSet<_> = scripted.iter().flat_map(|declaration| &declaration.targets).collect();
    let counts = |who: Id, condition| {
        let stabs = encounter.book.backstab_of(encounter[who].profile.class);
        let may_be_seized =
            grappling_sides.iter().any(|&side| side != encounter[who].side) || named_victims.contains(&who);
        grapplers.contains(&who)
            || stabs.is_some() && Conditions::BEHIND_UNSEEN.has(condition)
            || may_be_seized && ATTACKER.iter().all(|row| row.0 != condition)
    };

    let idle: Vec<_> = borne.into_iter().filter(|&(who, it)| !counts(who, it)).collect();
    let doubts = Condition::ONLY_IN_GRAPPLING.into_iter().filter_map(|condition| {
        let name = &encounter[idle.iter().find(|(_, it)| *it == condition)?.0].group;
        let problem = format!("`{}` counts only in grappling, so here it changes nothing for {name}", condition.name());
        Some(Problem::new(problem).help("if you rule that it changes a chance to hit, give a modifier"))
    });
    doubts.collect()
}

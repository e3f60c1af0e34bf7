//! A percentile fight, as its referee tells it.

pub mod odds;
pub mod powers;
pub mod sums;
pub mod sweep;
pub mod veiled;

use serde::Serialize;
use serde_json::{Value, json};

use super::{Line, Table, Told, list, plural, rolls};
use crate::percentile::grapple::Contest;
use crate::percentile::{
    Ask, Attack, Class, Deed, Effect, Encounter, Ending, Event, Fate, Fight, Id, Idleness, Objection, Outcome, Reach,
    Release, Shock, Side,
};

/// Who is fighting, and under which house rules.
pub fn opening(encounter: &Encounter) -> Vec<Line> {
    let mut table = Table::new(["Side", "Who", "Is", "AC", "HP", "Tactic"]);
    for group in encounter.combatants.chunk_by(|a, b| a.group == b.group) {
        let (first, profile) = (&group[0], &group[0].profile);
        let who = if group.len() > 1 { format!("{} × {}", first.group, group.len()) } else { first.name.clone() };
        let mut hp: Vec<_> = group.iter().map(|it| starting_hp(it.hp, profile.class)).collect();
        if hp.iter().all(|each| *each == hp[0]) {
            hp.truncate(1);
        }
        let attacks = first.tactic.reach().map_or(&[][..], |reach| &profile.arm(reach).attacks);
        let tactic = format!(
            "{} {}",
            first.tactic.name(),
            attacks.iter().map(|it| it.to_string()).collect::<Vec<_>>().join("/")
        );
        let side = encounter.side_name(first.side).to_owned();
        let magic = if profile.armour_plus == 0 { String::new() } else { format!(" ({:+})", profile.armour_plus) };
        table.row([side, who, profile.class.to_string(), format!("{}{magic}", profile.ac), hp.join(", "), tactic]);
    }
    let title = Line::heading(encounter.title.clone().unwrap_or_else(|| encounter.sides.join(" against ")));
    let remarks = house_rules(encounter).into_iter().chain(notes(encounter)).map(|text| Line::at(1).notice(text));
    std::iter::once(title).chain(table.lines(1)).chain(remarks).collect()
}

fn starting_hp(given: Option<i32>, class: Class) -> String {
    match (given, class) {
        (Some(hp), _) => hp.to_string(),
        (None, Class::Monster(hit_dice)) if hit_dice.dice == 0 => hit_dice.plus.to_string(),
        (None, _) => "rolled".into(),
    }
}

pub fn house_rules(encounter: &Encounter) -> Vec<String> {
    let rules = &encounter.house_rules;
    let back_rank = rules.back_rank.then(|| "a back rank is out of melee while its front rank stands".to_owned());
    let cap = rules.max_attackers.map(|cap| format!("at most {cap} may attack one combatant in melee"));
    let flights = rules.flee_at.iter().map(|&(side, share)| {
        let share = if share.of == 100 { format!("{}%", share.part) } else { format!("{}/{}", share.part, share.of) };
        format!("{} will flee once {share} have fallen", encounter.side_name(side))
    });
    let morale = rules.morale.iter().map(|&(side, chance)| {
        let side = encounter.side_name(side);
        format!("{side} must roll {chance} or less to stand at the first loss, at half strength and at a leader's fall")
    });
    let others = [
        rules.back_rank_idle.then(|| "such a back rank cannot strike in melee either".to_owned()),
        rules.ambush.map(|side| format!("{} will have the first round to themselves", encounter.side_name(side))),
        rules.critical.map(|roll| format!("a hit on {roll} or less does double damage")),
        rules.dying.map(|depth| format!("a fallen character loses 1 hp a round, and dies at -{depth}")),
    ];
    let rules = back_rank.into_iter().chain(cap).chain(flights).chain(morale).chain(others.into_iter().flatten());
    rules.map(|rule| format!("House rule: {rule}.")).collect()
}

/// The abilities that the engine leaves to the game master.
pub fn notes(encounter: &Encounter) -> impl Iterator<Item = String> {
    let groups = encounter.combatants.chunk_by(|a, b| a.group == b.group);
    groups.filter_map(|group| Some(format!("Not simulated for {}: {}", group[0].group, group[0].note.as_ref()?)))
}

pub fn event(encounter: &Encounter, event: &Event) -> Vec<Line> {
    let name = |id: &Id| encounter[*id].name.as_str();
    let about = |id: &Id| Line::at(1).name(name(id));
    let left = |line: Line, id: &Id, hp: &i32| line.plain(format!(" {} has {hp} hp left.", name(id)));
    let from = |label: &Option<String>| label.as_ref().map_or(String::new(), |label| format!(" from {label}"));
    let line = match event {
        Event::Declared { .. } | Event::LetGo { cause: Release::Broken | Release::VictimGone, .. } => {
            return Vec::new();
        }
        Event::Round { number } => return vec![Line::blank(), Line::heading(format!("Round {number}"))],
        Event::Attack(blow) => return attack(encounter, blow),
        Event::Grapple { victim, contest, roll, success } => {
            return grapple(encounter, *victim, contest, *roll, *success);
        }
        Event::HitPoints { who, hp } => {
            about(who).plain(format!(" has {hp} hp{}.", hit_dice(encounter[*who].profile.class)))
        }
        Event::Overruled { who, target, objection } => {
            let why = objection_text(*objection, target.as_ref().map_or("", name));
            about(who).notice(format!(" cannot do as declared: {why}."))
        }
        Event::Wasted { who, target } => {
            about(who).faint(format!(" loses his chance: {} is already out of the fight.", name(target)))
        }
        Event::Fell { who } => about(who).harm(" falls."),
        Event::Foiled { who, deed, victim } => {
            let deed = if *deed == Deed::Tie { "tie" } else { "grapple" };
            about(who).notice(format!(" was hit in melee, and cannot {deed} {} this round.", name(victim)))
        }
        Event::Crushed { victim, damage, hp_left } => {
            left(about(victim).plain(" is crushed for ").harm(format!("{damage} (1d3).")), victim, hp_left)
        }
        Event::LetGo { holder, victim, cause } => {
            about(holder).plain(format!(" lets go of {}{}.", name(victim), release(*cause)))
        }
        Event::Freed { victim } => about(victim).notice(" is free."),
        Event::Roped { who, victim } => about(who).plain(format!(" starts to tie {}: one round of two.", name(victim))),
        Event::NoRope { who, victim, taken } => {
            let why = if *taken { "another has the rope" } else { "no hold on him was kept this round" };
            about(who).faint(format!(" cannot tie {}: {why}.", name(victim)))
        }
        Event::RopeSlipped { victim } => Line::at(1).notice(format!("The tying of {} must start again.", name(victim))),
        Event::Tied { who, victim } => {
            about(who).plain(" finishes the knots. ").name(name(victim)).success(" is tied, and out of the fight.")
        }
        Event::Damaged { who, label, damage, hp_left } => left(
            about(who).plain(" takes ").harm(rolls::total(damage)).plain(format!("{}.", from(label))),
            who,
            hp_left,
        ),
        Event::Healed { who, label, healing, hp_left, revived } => {
            let line = about(who)
                .plain(" is healed of up to ")
                .success(rolls::total(healing))
                .plain(format!("{}.", from(label)));
            left(line, who, hp_left).success(if *revived { " He stands again." } else { "" })
        }
        Event::EffectBegan { who, effect, rounds } => {
            let until = rounds.map_or(String::new(), |rounds| format!(", for {}", plural(rounds, "round")));
            about(who).plain(format!(": {}{until}.", effect_text(effect)))
        }
        Event::EffectEnded { who, effect } => about(who).plain(format!(": {} ends.", effect.name())),
        Event::Abandoned { who } => about(who).success(" is held and cannot flee: he is taken captive."),
        Event::Untied { who } => about(who).notice(" is untied."),
        Event::Left { who } => about(who).notice(" leaves the fight."),
        Event::Fled { side, fallen, of } => Line::at(1)
            .notice(format!("House rule: with {fallen} of {of} fallen, {} flee.", encounter.side_name(*side))),
        Event::Power(event) => return powers::event(encounter, event),
        Event::Idle { who, why: Idleness::Ambushed } => {
            about(who).faint(" is ambushed, and loses the round (house rule).")
        }
        Event::Idle { who, why: Idleness::Sluggish } => about(who).faint(" is sluggish, and loses this round."),
        Event::Haste => Line::at(1).notice("The quickened attack again."),
        Event::Weakened { who, level: 0, .. } => about(who).harm(" has no level left."),
        Event::Weakened { who, level, hp, max_hp } => {
            about(who).plain(format!(" is down to level {level}, with {hp} of {max_hp} hp."))
        }
        Event::Subdued { who } => about(who).success(" is subdued, and taken captive with 1 hp."),
        Event::Bled { who, hp_left, dead } => about(who)
            .plain(format!(" is dying, and sinks to {hp_left} hp (house rule)."))
            .harm(if *dead { " He is dead." } else { "" }),
        Event::Morale { side, shock, chance, roll, stands } => {
            let shock = match shock {
                Shock::FirstFall => "at their first loss",
                Shock::HalfStrength => "at half strength",
                Shock::LeaderFell => "at a leader's fall",
            };
            let (side, roll) = (encounter.side_name(*side), sums::roll_against(*roll, *chance));
            let line = Line::at(1).plain(format!("House rule: morale for {side}, {shock}: {roll}. "));
            if *stands { line.success("They stand.") } else { line.notice("They break.") }
        }
    };
    vec![line]
}

fn hit_dice(class: Class) -> String {
    match class {
        Class::Monster(hit_dice) if hit_dice.dice > 0 => format!(", rolled for {hit_dice} HD with d8s"),
        _ => String::new(),
    }
}

pub fn objection_text(objection: Objection, target: &str) -> String {
    match objection {
        Objection::OutOfTheFight => "he is out of the fight".into(),
        Objection::Held => "he is held".into(),
        Objection::HasVictim => format!("he has hold of {target}"),
        Objection::TargetGone => format!("{target} is out of the fight"),
        Objection::BackRank => format!("{target} is behind a front rank (house rule)"),
        Objection::Crowded => format!("there is no room to attack {target} (house rule)"),
        Objection::Helpless => "he is helpless or charmed".into(),
        Objection::BehindTheLine => "he is behind his own front rank (house rule)".into(),
        Objection::Spent => "that power has no use left".into(),
        Objection::NoSuchPower => "he has no such power to use in that way".into(),
    }
}

fn release(cause: Release) -> &'static str {
    match cause {
        Release::Chose => " to do something else",
        Release::HolderHit => ", as no holder is left to roll",
        Release::HolderSeized => ", having been seized himself",
        Release::HolderGone => ", being out of the fight",
        Release::HolderHelpless => ", being helpless or charmed",
        Release::GameMaster => ", by the game master's word",
        Release::Broken | Release::VictimGone => "",
    }
}

pub fn effect_text(effect: &Effect) -> String {
    let modifier = match effect {
        Effect::Condition(condition) => return condition.name().to_owned(),
        Effect::Ongoing(ongoing) => return format!("{} ({} damage a round)", ongoing.label, ongoing.damage),
        Effect::Modifier(modifier) => modifier,
    };
    let figures = [
        (modifier.to_hit, "to hit"),
        (modifier.to_be_hit, "to be hit"),
        (modifier.grapple, "grappling"),
        (modifier.to_save, "to save"),
    ];
    let figures: Vec<_> =
        figures.iter().filter(|it| it.0 != 0).map(|(value, what)| format!("{value:+} {what}")).collect();
    format!("{} ({})", modifier.label, figures.join(", "))
}

fn attack(encounter: &Encounter, attack: &Attack) -> Vec<Line> {
    let target = &encounter[attack.target].name;
    let verb = if attack.reach == Reach::Melee { " attacks " } else { " shoots at " };
    let line = Line::at(1).name(&encounter[attack.attacker].name).plain(verb).name(target);
    let line = line.plain(format!(": {}. ", sums::roll_against(attack.roll, attack.chance)));
    let line = match &attack.damage {
        Some(damage) => line
            .harm(format!("Hit for {}.", rolls::total(damage)))
            .notice(adjustments(attack))
            .plain(format!(" {target} has {} hp left.", attack.hp_left)),
        None => line.faint("Miss."),
    };
    vec![line, Line::working(3, sums::inline(&attack.sum) + sums::clamped(attack.sum.total, attack.chance))]
}

/// Why a hit did more or less than was rolled.
fn adjustments(attack: &Attack) -> String {
    let critical = attack.critical.then(|| "doubled as a critical hit (house rule)".to_owned());
    let reasons: Vec<_> = critical.into_iter().chain(attack.ward.as_ref().map(powers::ward)).collect();
    match attack.taken() {
        Some(taken) if !reasons.is_empty() => format!(" That comes to {taken}: {}.", reasons.join("; ")),
        _ => String::new(),
    }
}

fn grapple(encounter: &Encounter, victim: Id, contest: &Contest, roll: Option<u8>, success: bool) -> Vec<Line> {
    let name = |who: usize| encounter.combatants[who].name.clone();
    let victim = &encounter[victim].name;
    let team = list(contest.attackers.iter().map(|grappler| name(grappler.who)));
    let tries = if contest.attackers.len() > 1 { "try" } else { "tries" };
    let line = Line::at(1)
        .name(team)
        .plain(format!(" {tries} to {} ", if contest.holding { "keep hold of" } else { "seize" }));
    let line = line.name(victim).plain(format!(": {}. ", sums::roll_against(roll, contest.chance)));
    let line = match (contest.holding, success) {
        (false, true) => line.success("Seized."),
        (true, true) => line.success("The hold is kept."),
        (false, false) => line.faint("No hold."),
        (true, false) => line.notice("The hold is broken."),
    };
    let working = sums::contest(contest, name, victim).into_iter().map(|step| Line::working(3, step));
    let warnings = contest.hinderers().map(|it| Line::at(3).notice(sums::hindering(&name(it.who), it.value.total)));
    std::iter::once(line).chain(working).chain(warnings).collect()
}

/// What a roll is for.
pub fn purpose(encounter: &Encounter, ask: Ask) -> String {
    let name = |id: Id| &encounter[id].name;
    match ask {
        Ask::Hit { attacker, target } => format!("{}'s attack on {}", name(attacker), name(target)),
        Ask::Damage { attacker, target } => format!("{}'s damage to {}", name(attacker), name(target)),
        Ask::Grapple { leader, victim } => format!("{}'s grapple on {}", name(leader), name(victim)),
        Ask::Crush { leader, victim } => format!("{}'s crushing damage to {}", name(leader), name(victim)),
        Ask::Intervention => "the game master's damage or healing".into(),
        Ask::Power { by, power, on, roll } => powers::purpose(encounter, (by, power), on, roll),
        Ask::Morale { who } => format!("the morale of {}", encounter.side_name(encounter[who].side)),
    }
}

pub fn verdict(encounter: &Encounter, outcome: Outcome) -> String {
    let after = plural(outcome.rounds, "round");
    match outcome.ending {
        Ending::Won(side) => format!("Winner: {}, after {after}.", encounter.side_name(side)),
        Ending::AllFell => format!("No winner: nobody is left standing after {after}."),
        Ending::AllFled => format!("No winner: the last sides flee after {after}."),
        Ending::Stopped => format!("No winner: stopped at the limit of {after}."),
    }
}

pub fn closing(fight: &Fight<'_>, outcome: Outcome) -> Vec<Line> {
    let encounter = fight.encounter();
    let mut table = Table::new(["Side", "Who", "HP", "State"]);
    for who in encounter.ids() {
        let status = &fight[who];
        let state = match status.fate {
            Fate::Standing if status.is_held() => "held",
            Fate::Standing => "standing",
            Fate::Fallen => "fallen",
            Fate::Tied => "tied",
            Fate::Fled => "fled",
        };
        let hp = format!("{}/{}", status.hp, status.max_hp);
        table.row([encounter.side_name(encounter[who].side), &encounter[who].name, &hp, state]);
    }
    [Line::blank(), Line::heading(verdict(encounter, outcome))].into_iter().chain(table.lines(1)).collect()
}

pub fn winner(outcome: Outcome) -> Option<Side> {
    if let Ending::Won(side) = outcome.ending { Some(side) } else { None }
}

/// A whole fight, for scripts. Events refer to combatants by their place in `combatants`.
#[derive(Debug, Serialize)]
pub struct Json<'a> {
    seed: u64,
    outcome: Value,
    sides: &'a [String],
    combatants: Vec<Value>,
    house_rules: Vec<String>,
    events: Vec<Told<'a, Event>>,
}

pub fn json<'a>(fight: &Fight<'a>, outcome: Outcome, events: &'a [Event], seed: u64) -> Json<'a> {
    let encounter = fight.encounter();
    let ending = match outcome.ending {
        Ending::Won(_) => json!("won"),
        other => json!(other),
    };
    let combatants = encounter.ids().map(|who| {
        let (combatant, status) = (&encounter[who], &fight[who]);
        json!({
            "name": combatant.name, "side": encounter.side_name(combatant.side), "hp": status.hp,
            "max_hp": status.max_hp, "state": status.fate, "holding": status.holding,
        })
    });
    Json {
        seed,
        outcome: json!({
            "winner": winner(outcome).map(|side| encounter.side_name(side)), "rounds": outcome.rounds, "ending": ending,
        }),
        sides: &encounter.sides,
        combatants: combatants.collect(),
        house_rules: house_rules(encounter),
        events: events.iter().map(|it| Told::new(it, &event(encounter, it))).collect(),
    }
}

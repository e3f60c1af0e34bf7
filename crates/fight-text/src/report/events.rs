//! What happens in a fight, a line at a time.

use affray_fight::grapple::Contest;
use affray_fight::{
    Ask, Attack, Class, Condition, Deed, Die, Effect, Encounter, Event, Id, Idleness, Objection, Reach, Release,
    RuleBook, Shock, Side, Ward,
};
use affray_gate::output::{Line, list, plural, rolls};

use super::shared::{self, Shared, Told};
use super::{STALEMATE, Said, field, power_text, powers, room, sums};

/// A stretch of the log. Those who do the same thing share a line.
pub fn events(encounter: &Encounter, events: &[Event]) -> Vec<Line> {
    let mut said = Said::default();
    let lines = shared::gathered(events.iter().filter(|it| said.is_news(it))).into_iter().flat_map(|told| match told {
        Told::Alone(it) => event(encounter, it),
        Told::Together(doers, shared) => together(encounter, &doers, &shared),
    });
    lines.collect()
}

pub(super) fn together(encounter: &Encounter, doers: &[Id], shared: &Shared) -> Vec<Line> {
    Vec::from_iter(shared.line(&Vec::from_iter(doers.iter().map(|&who| encounter[who].name.as_str())), true))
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
        Event::Initiative { rolls } => {
            let each = rolls.iter().map(|(side, roll)| format!("{} {roll}", encounter.side_name(*side)));
            Line::at(1).plain(format!("Initiative: {}.", Vec::from_iter(each).join(", ")))
        }
        Event::Turn { sides, late } => Line::at(1).notice(turn(encounter, sides, *late) + "."),
        Event::Attack(blow) => return attack(encounter, blow),
        Event::Grapple { victim, contest, roll, success } => {
            return grapple(encounter, *victim, contest, *roll, *success);
        }
        Event::Chose { .. } | Event::Engaged { .. } | Event::Moved { .. } => {
            return Shared::of(event).map_or(Vec::new(), |(who, shared)| together(encounter, &[who], &shared));
        }
        Event::Distance { feet: 0 } => Line::at(1).plain("The dice put the sides at close quarters."),
        Event::Distance { feet } => Line::at(1).plain(format!("The dice put the sides {} apart.", field::feet(*feet))),
        Event::Count { first, count } => {
            Line::at(1).plain(format!("The dice bring {count} × {}.", encounter[*first].group))
        }
        Event::Surprise { side, surprised: true } => {
            Line::at(1).notice(format!("Surprised: {}.", encounter.side_name(*side)))
        }
        Event::Surprise { side, .. } => Line::at(1).plain(format!("Not surprised: {}.", encounter.side_name(*side))),
        Event::Trap { name: trap, caught } if caught.is_empty() => {
            Line::at(1).plain(format!("{} catches nobody.", room::trap_called(trap)))
        }
        Event::Trap { name: trap, caught } => Line::at(1).notice(format!(
            "{} catches {}.",
            room::trap_called(trap),
            field::names(&Vec::from_iter(caught.iter().map(name)))
        )),
        Event::Alarm { raised: true, .. } => Line::at(1).notice("The alarm is raised."),
        Event::Alarm { .. } => Line::at(1).faint("Nobody raises the alarm."),
        Event::Arrived { who } => about(who).notice(" arrives."),
        Event::Allowed { who, target, objection } => {
            let why = objection_text(encounter, *objection, name(target));
            about(who).notice(format!(" does as declared, though {why}: the game master's word outranks the ranks."))
        }
        Event::Placed { who, post, gap } => about(who).notice(field::placed(*post, *gap)),
        Event::Stalemate => Line::at(1).notice(format!(
            "Stalemate: {STALEMATE}. No blow, missile or power reaches, and no move would change that."
        )),
        Event::HitPoints { who, hp } => {
            about(who).plain(format!(" has {hp} hp{}.", hit_dice(encounter[*who].profile.class)))
        }
        Event::Overruled { who, target, objection } => {
            let why = objection_text(encounter, *objection, target.as_ref().map_or("", name));
            about(who).notice(format!(" cannot do as declared: {why}."))
        }
        Event::Wasted { who, target } => {
            // Where sides take turns, a target may also have moved off.
            let gone = if encounter.book.initiative.is_some() { "no longer there" } else { "already out of the fight" };
            about(who).faint(format!(" loses his chance: {} is {gone}.", name(target)))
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
            about(who).plain(format!(": {}{until}.", effect_text(&encounter.book, effect)))
        }
        Event::EffectEnded { who, effect: Effect::Images(_) } => about(who).plain(" has no image left."),
        Event::EffectEnded { who, effect: Effect::Condition(Condition::Dozing) } => about(who).notice(" wakes."),
        Event::EffectEnded { who, effect } => about(who).plain(format!(": {} ends.", effect.name())),
        Event::Abandoned { who } => about(who).success(" is held and cannot flee: he is taken captive."),
        Event::Untied { who } => about(who).notice(" is untied."),
        Event::Left { who } => about(who).notice(" leaves the fight."),
        Event::Rejoined { who } => about(who).notice(" comes back to the fight."),
        Event::Fled { side, fallen, of } => Line::at(1)
            .notice(format!("House rule: with {fallen} of {of} fallen, {} flee.", encounter.side_name(*side))),
        Event::Power(event) => return powers::event(encounter, event),
        Event::Idle { who, why: Idleness::Ambushed } => {
            about(who).faint(" is ambushed, and loses the round (house rule).")
        }
        Event::Idle { who, why: Idleness::Surprised } => about(who).faint(" is surprised, and loses the round."),
        Event::Idle { who, why: Idleness::Dozing } => about(who).faint(" is asleep."),
        Event::Idle { who, why: Idleness::Slowed } => about(who).faint(" is slowed, and loses this round."),
        Event::Idle { who, why: Idleness::Disarmed } => about(who).faint(" is disarmed, and loses this round."),
        Event::Haste => Line::at(1).notice("The hasted attack again."),
        Event::Weakened { who, level: 0, .. } => about(who).harm(" has no level left."),
        Event::Weakened { who, level, hp, max_hp } => {
            about(who).plain(format!(" is down to level {level}, with {hp} of {max_hp} hp."))
        }
        Event::Subdued { who } => about(who).success(" is subdued, and taken captive with 1 hp."),
        Event::Bled { who, hp_left, dead } => about(who)
            .plain(format!(" is dying, and sinks to {hp_left} hp (house rule)."))
            .harm(if *dead { " He is dead." } else { "" }),
        Event::Morale { side, only, shock, chance, score, roll, stands } => {
            let shock = match shock {
                Shock::FirstFall => "at their first loss",
                Shock::HalfStrength => "at half strength",
                Shock::LeaderFell => "at a leader's fall",
            };
            let is_house_rule = encounter.house_rules.morale.iter().any(|it| it.0 == *side);
            let rule = if is_house_rule { "House rule: morale" } else { "Morale" };
            let roll = match score.zip(*roll) {
                Some((score, roll)) => format!("rolls {roll} on 2d6, needs {score} or less"),
                None => sums::roll_against(encounter.book.die(), *roll, *chance),
            };
            let whose = shaken(encounter, *side, only);
            let line = Line::at(1).plain(format!("{rule} for {whose}, {shock}: {roll}. "));
            if *stands { line.success("They stand.") } else { line.notice("They break.") }
        }
    };
    vec![line]
}

/// Whose turn it is.
pub fn turn(encounter: &Encounter, sides: &[Side], is_late: bool) -> String {
    let names = list(sides.iter().map(|&side| encounter.side_name(side).to_owned()));
    let whose = if sides.len() > 1 { format!("{names}, at once") } else { names };
    format!("{}: {whose}", if is_late { "Two-handed weapons" } else { "Turn" })
}

fn hit_dice(class: Class) -> String {
    match class {
        Class::Monster(hit_dice) if hit_dice.dice > 0 => format!(", rolled for {hit_dice} HD with d8s"),
        _ => String::new(),
    }
}

pub fn objection_text(encounter: &Encounter, objection: Objection, target: &str) -> String {
    // Only a house rule gives a brawl any ranks.
    let rule = if encounter.ground.is_brawl() { " (house rule)" } else { "" };
    match objection {
        Objection::OutOfTheFight => "he is out of the fight".into(),
        Objection::Held => "he is held".into(),
        Objection::HasVictim => format!("he has hold of {target}"),
        Objection::TargetGone => format!("{target} is out of the fight"),
        Objection::BackRank => format!("{target} is behind a front rank{rule}"),
        Objection::Crowded => format!("there is no room to attack {target}{rule}"),
        Objection::TooFar if target.is_empty() => "nobody is near enough".into(),
        Objection::TooFar => format!("{target} is too far away"),
        Objection::OutOfReach if target.is_empty() => "nobody is within his reach".into(),
        Objection::OutOfReach => format!("{target} is out of his reach"),
        Objection::Engaged => "an enemy is too close for him to shoot".into(),
        Objection::Routed => "he is routed, and can only run".into(),
        Objection::Helpless => "he is helpless or charmed".into(),
        Objection::BehindTheLine => format!("he is behind his own front rank{rule}"),
        Objection::Untrained => "he is not a fighter of the level that it needs".into(),
        Objection::Silenced => "he is silenced".into(),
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

pub fn effect_text(book: &RuleBook, effect: &Effect) -> String {
    match effect {
        Effect::Condition(condition) => condition.name().to_owned(),
        _ if effect.is_own_condition() => effect.name().to_owned(),
        Effect::Images(count) => plural(count, "image"),
        Effect::Ongoing(ongoing) => format!("{} ({} damage a round)", ongoing.label, ongoing.damage),
        Effect::Modifier(modifier) => {
            format!("{} ({})", modifier.label, power_text::figures(book, modifier).join(", "))
        }
    }
}

fn attack(encounter: &Encounter, attack: &Attack) -> Vec<Line> {
    let target = &encounter[attack.target].name;
    let verb = if attack.reach == Reach::Melee { " attacks " } else { " shoots at " };
    let line = Line::at(1).name(&encounter[attack.attacker].name).plain(verb).name(target);
    let line = line.plain(format!(": {}. ", sums::roll_against(encounter.book.die(), attack.roll, attack.chance)));
    let line = match &attack.damage {
        _ if attack.ward == Some(Ward::Image) => line.notice(powers::ON_AN_IMAGE),
        Some(damage) => line
            .harm(format!("Hit for {}.", rolls::total(damage)))
            .notice(adjustments(encounter, attack))
            .plain(format!(" {target} has {} hp left.", attack.hp_left)),
        None if attack.hit => line.harm("Hit, for no damage."),
        None => line.faint("Miss."),
    };
    vec![line, Line::working(3, sums::working(&encounter.book, &attack.sum, attack.chance))]
}

/// Why a hit did more or less than was rolled.
fn adjustments(encounter: &Encounter, attack: &Attack) -> String {
    let bonus = (attack.bonus != 0).then(|| format!("{:+} for the manoeuvre", attack.bonus));
    let critical = attack.critical.then(|| "doubled as a critical hit (house rule)".to_owned());
    let set = attack.set.then(|| "doubled by a weapon set against a runner".to_owned());
    let backstab = attack.backstab.then(|| "doubled for a thief who came unseen".to_owned());
    let ward = attack.ward.as_ref().map(|ward| powers::ward_of(encounter, attack.target, ward));
    let reasons: Vec<_> = bonus.into_iter().chain(critical).chain(set).chain(backstab).chain(ward).collect();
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
    let line = line.name(victim).plain(format!(": {}. ", sums::roll_against(Die::D100, roll, contest.chance)));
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
        Ask::Initiative { side, .. } => format!("the initiative of {}", encounter.side_name(side)),
        Ask::Intervention => "the game master's damage or healing".into(),
        Ask::Power { by, power, on, roll } => powers::purpose(encounter, (by, power), on, roll),
        Ask::Morale { who } => {
            let mut friends = encounter.ids().filter(|&it| encounter[it].side == encounter[who].side);
            match friends.all(|it| encounter.morale(it) == encounter.morale(who)) {
                true => format!("the morale of {}", encounter.side_name(encounter[who].side)),
                false => format!("the morale of {} and any friend with the same score", name(who)),
            }
        }
    }
}

/// Whose morale roll it is: the side's, or only some of its members'.
pub(super) fn shaken(encounter: &Encounter, side: Side, only: &[Id]) -> String {
    let names = Vec::from_iter(only.iter().map(|&who| encounter[who].name.as_str()));
    if only.is_empty() { encounter.side_name(side).to_owned() } else { field::names(&names) }
}

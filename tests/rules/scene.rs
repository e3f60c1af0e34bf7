//! Fights in few words: a scene in, a transcript out.
//!
//! A scene is shorthand for an encounter file. Each line is one of:
//!
//! - `red Ann, fighter 5, hold, size = 2`: side, name, class, tactic, and any other keys. Unless
//!   they say otherwise she has 20 hit points, AC 9 and no powers, picks at random,
//!   and does 1d6 if her tactic needs damage.
//! - `round 2: who = 'Ann', does = 'wait'`: a declaration, or a game master's entry.
//! - `house_rules.max_attackers = 2`: a line of TOML. With none for `field`, it is a brawl.
//!
//! A transcript has a line for each round. `37/65` is a roll of 37 against a chance of 65.

use std::collections::BTreeMap;

use affray_dice::Entered;
use affray_fight::{Encounter, Ending, Event, Fight, Happening, Id, Movement, PowerEvent, Profile, Release};
use affray_fight_text::input;
use affray_gate::Source;

pub fn lines(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect()
}

pub fn encounter(scene: &str) -> Encounter {
    let (mut file, mut cast) = (String::new(), Vec::new());
    let mut rounds: BTreeMap<&str, [Vec<String>; 2]> = BTreeMap::new();
    for line in lines(scene) {
        if let Some((number, entry)) = line.strip_prefix("round ").and_then(|rest| rest.split_once(':')) {
            rounds.entry(number).or_default()[usize::from(!entry.contains("does ="))].push(format!("{{{entry}}}"));
        } else if line.split(' ').nth(1) == Some("=") {
            file += &format!("{line}\n");
        } else {
            cast.push(combatant(line));
        }
    }
    if !file.contains("field =") {
        file += "field = 'brawl'\n";
    }
    file += &format!("combatant = [{}]\n", cast.join(",\n"));
    for (number, [declare, gm]) in rounds {
        file += &format!("[[round]]\nnumber = {number}\ndeclare = [{}]\ngm = [{}]\n", declare.join(","), gm.join(","));
    }
    let read = input::encounter::read(&Source::new("the scene", &file));
    read.unwrap_or_else(|faults| panic!("{faults}\n{file}")).value.encounter
}

fn combatant(line: &str) -> String {
    let parts: Vec<_> = line.splitn(4, ", ").collect();
    let ((side, name), (class, figure)) = (parts[0].split_once(' ').unwrap(), parts[1].split_once(' ').unwrap());
    let (tactic, own) = (parts[2], parts.get(3).copied().unwrap_or(""));
    let lacks = |keys: &[&str]| !own.split(", ").any(|pair| keys.iter().any(|key| pair.starts_with(key)));
    let class =
        if class == "monster" { format!("hd = '{figure}'") } else { format!("class = '{class}', level = {figure}") };
    let keys: [&str; 7] = [
        &format!("side = '{side}', name = '{name}', {class}, tactic = '{tactic}'"),
        if lacks(&["hp"]) { "hp = 20" } else { "" },
        if lacks(&["ac", "armor ="]) { "ac = 9" } else { "" },
        if lacks(&["damage", "weapon ="]) && ["attack", "shoot", "stand", "chase"].contains(&tactic) {
            "damage = '1d6'"
        } else {
            ""
        },
        if lacks(&["target"]) { "target = 'random'" } else { "" },
        if lacks(&["powers", "monster"]) { "powers = []" } else { "" },
        own.trim_start_matches("hp rolled").trim_start_matches(", "),
    ];
    format!("{{{}}}", keys.into_iter().filter(|keys| !keys.is_empty()).collect::<Vec<_>>().join(", "))
}

/// Plays as many rounds as `expected` has lines. The rolls must be used up exactly.
#[track_caller]
pub fn plays(scene: &str, rolls: &[i32], expected: &str) {
    plays_out(encounter(scene), rolls, expected);
}

#[track_caller]
pub fn plays_out(mut encounter: Encounter, rolls: &[i32], expected: &str) {
    let expected = lines(expected);
    encounter.max_rounds = expected.len() as u32;
    let (mut dice, mut events) = (Entered::new(rolls, 0), Vec::new());
    let outcome = Fight::new(&encounter).play(&mut dice, &mut events);
    assert_eq!(transcript(&encounter, &events, outcome.ok().map(|outcome| outcome.ending)), expected, "{outcome:?}");
    assert!(outcome.is_ok() && dice.spare().is_empty(), "{outcome:?}, with {:?} to spare", dice.spare());
}

pub fn transcript(encounter: &Encounter, events: &[Event], ending: Option<Ending>) -> Vec<String> {
    let rounds = events.split(|event| matches!(event, Event::Round { .. })).skip(1);
    let mut rounds: Vec<Vec<_>> =
        rounds.map(|round| round.iter().filter_map(|it| tell(encounter, it)).collect()).collect();
    rounds.last_mut().unwrap().extend(match ending {
        Some(Ending::Won(side)) => Some(format!("{} wins", encounter.side_name(side))),
        Some(Ending::AllFell) => Some("all fell".into()),
        Some(Ending::AllFled) => Some("all fled".into()),
        Some(Ending::Stopped) | None => None,
    });
    rounds.iter().map(|round| if round.is_empty() { "nothing".into() } else { round.join("; ") }).collect()
}

pub fn against(roll: Option<u8>, chance: impl std::fmt::Display) -> String {
    roll.map_or(format!("-/{chance}"), |roll| format!("{roll}/{chance}"))
}

fn tell(encounter: &Encounter, event: &Event) -> Option<String> {
    let name = |id: &Id| encounter[*id].name.as_str();
    Some(match event {
        Event::Attack(it) => {
            let (who, whom, roll) = (name(&it.attacker), name(&it.target), against(it.roll, it.chance));
            match &it.damage {
                Some(damage) if it.taken() != Some(damage.total) => {
                    format!("{who} hits {whom} {roll} for {} as {}", damage.total, it.taken()?)
                }
                Some(damage) => format!("{who} hits {whom} {roll} for {}", damage.total),
                None if it.hit => format!("{who} hits {whom} {roll}"),
                None => format!("{who} misses {whom} {roll}"),
            }
        }
        Event::Grapple { victim, contest, roll, success } => {
            let pile: Vec<_> = contest.attackers.iter().map(|it| name(&Id(it.who as u16))).collect();
            let verb = [["dodges", "seized by"], ["breaks from", "kept by"]][usize::from(contest.holding)];
            let roll = against(*roll, contest.chance);
            format!("{} {} {} {roll}", name(victim), verb[usize::from(*success)], pile.join("+"))
        }
        Event::LetGo { cause: Release::Broken | Release::VictimGone, .. } => return None,
        Event::LetGo { holder, .. } => format!("{} lets go", name(holder)),
        Event::Overruled { who, objection, .. } => format!("{} overruled ({objection:?})", name(who)),
        Event::Wasted { who, .. } => format!("{} too late", name(who)),
        Event::Fell { who } => format!("{} falls", name(who)),
        Event::Foiled { who, .. } => format!("{} foiled", name(who)),
        Event::Crushed { victim, damage, .. } => format!("{} crushed for {damage}", name(victim)),
        Event::Freed { victim } => format!("{} free", name(victim)),
        Event::Roped { who, victim } => format!("{} ropes {}", name(who), name(victim)),
        Event::NoRope { who, .. } => format!("{} cannot tie", name(who)),
        Event::RopeSlipped { .. } => "rope slips".into(),
        Event::Tied { who, victim } => format!("{} ties {}", name(who), name(victim)),
        Event::Damaged { who, hp_left, .. } => format!("{} hurt to {hp_left}", name(who)),
        Event::Healed { who, hp_left, .. } => format!("{} healed to {hp_left}", name(who)),
        Event::EffectEnded { effect, .. } => format!("{} ends", effect.name()),
        Event::Untied { who } => format!("{} untied", name(who)),
        Event::Left { who } => format!("{} leaves", name(who)),
        Event::Abandoned { who } => format!("{} left behind", encounter[*who].name),
        Event::Fled { side, .. } => format!("{} flees", encounter.side_name(*side)),
        Event::Power(event) => return tell_of_power(encounter, event),
        Event::Idle { who, .. } => format!("{} idle", name(who)),
        Event::Weakened { who, level, hp, max_hp } => format!("{} at level {level} with {hp}/{max_hp}", name(who)),
        Event::Subdued { who } => format!("{} subdued", name(who)),
        Event::Bled { who, hp_left, dead } => {
            format!("{} {} at {hp_left}", name(who), if *dead { "dead" } else { "dying" })
        }
        Event::Moved { who, how, feet, gap } => match how {
            Movement::SteppedUp => format!("{} steps up", name(who)),
            Movement::GaveWay => format!("{} gives way", name(who)),
            Movement::WentRound => format!("{} goes round", name(who)),
            Movement::GotAway => format!("{} gets away", name(who)),
            _ => format!("{} {} {feet} to {gap}", name(who), format!("{how:?}").to_lowercase()),
        },
        Event::Allowed { who, objection, .. } => format!("{} allowed ({objection:?})", name(who)),
        Event::Engaged { who, .. } => format!("{} draws", name(who)),
        Event::Turn { sides, late } => {
            let sides = Vec::from_iter(sides.iter().map(|&side| encounter.side_name(side))).join("+");
            format!("[{sides}{}]", if *late { ", late" } else { "" })
        }
        Event::Stalemate => "stalemate".into(),
        Event::Morale { shock, chance, roll, .. } => format!("morale {shock:?} {}", against(*roll, chance)),
        _ => return None,
    })
}

fn tell_of_power(encounter: &Encounter, PowerEvent { by, power, on, what }: &PowerEvent) -> Option<String> {
    let [by, on] = [by, on].map(|id| id.map_or("", |id| &encounter[id].name));
    let check = |roll: &Option<u8>, chance: &u8, success: &bool, verbs: [&str; 2]| {
        format!("{on} {} {}", verbs[usize::from(*success)], against(*roll, chance))
    };
    Some(match what {
        Happening::Used { .. } => format!("{by} uses {power}"),
        Happening::Spoiled { .. } => format!("{power} spoiled"),
        Happening::Wasted => format!("{power} wasted"),
        Happening::Reaches { rolled, .. } => format!("reaches {}", rolled.total),
        Happening::Shot { chance, roll, hit, .. } => check(roll, chance, hit, ["missed", "shot"]),
        Happening::Resistance { chance, roll, resisted } => check(roll, chance, resisted, ["succumbs", "resists"]),
        Happening::Save { chance, roll, saved, .. } => check(roll, chance, saved, ["fails", "saves"]),
        Happening::Unaffected { .. } => format!("{on} unaffected"),
        Happening::Damaged { taken, .. } => format!("{on} takes {taken}"),
        Happening::Healed { hp_left, .. } | Happening::Revived { hp_left } => format!("{on} healed to {hp_left}"),
        Happening::Laid { effect, rounds: Some(rounds), .. } => format!("{on} {} for {rounds}", effect.name()),
        Happening::Laid { effect, .. } => format!("{on} {}", effect.name()),
        Happening::WillRise { rounds } => format!("{on} will rise in {}", rounds.total),
        Happening::HitAnImage => format!("{on} loses an image"),
        Happening::Confused { whim, .. } => format!("{on} {whim:?}"),
        Happening::Turning { roll, .. } => roll.map_or("no roll".into(), |roll| format!("rolls {roll}")),
        Happening::HeldBack => format!("{power} kept"),
        Happening::Slain => format!("{on} slain"),
        Happening::Seized => format!("{on} gripped"),
        Happening::Drained { .. } | Happening::Routed => return None,
    })
}

pub fn profile(phrase: &str) -> Profile {
    input::phrase::read(phrase, &Default::default()).unwrap_or_else(|faults| panic!("{faults}")).value.profile
}

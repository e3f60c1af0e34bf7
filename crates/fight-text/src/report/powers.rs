//! What powers do, as the referee tells it.

use affray_fight::{Encounter, Happening, Id, PowerEvent, PowerRef, PowerRoll, Verdict, Ward, Whim};
use affray_gate::output::{Line, plural, rolls};

use super::{effect_text, power_text, sums};

pub(super) const ON_AN_IMAGE: &str = "It hits an image, which vanishes.";

/// `Ghoul 2's paralysing touch`. A name that is a possessive already is not given a second.
pub fn whose(encounter: &Encounter, by: Option<Id>, power: &str) -> String {
    match by.map(|by| &encounter[by].name) {
        Some(user) if power.contains("'s ") => format!("{power} ({user})"),
        Some(user) => format!("{user}'s {power}"),
        None => power.to_owned(),
    }
}

/// Each group's powers and defences, if it has any.
pub fn in_play(encounter: &Encounter) -> impl Iterator<Item = String> {
    encounter.combatants.chunk_by(|a, b| a.group == b.group).filter_map(|group| {
        let (first, defences) = (&group[0], &group[0].profile.defences);
        let powers = first.profile.powers.iter().enumerate().map(|(place, power)| match power.uses {
            Some(uses) => format!("{} × {}", power.name, uses.saturating_sub(*first.spent.get(place).unwrap_or(&0))),
            None => power.name.clone(),
        });
        let listed = |lead: &str, words: &[String]| (!words.is_empty()).then(|| format!("{lead} {}", words.join(", ")));
        let or_by = listed(", or by", &defences.hurt_by).unwrap_or_default();
        let immune = defences.immune.iter().map(|word| power_text::immunity(defences, word));
        let parts = [
            listed("has", &Vec::from_iter(powers)),
            (defences.needs_plus > 0).then(|| format!("is {}{or_by}", ward(&Ward::NeedsPlus(defences.needs_plus)))),
            listed("is immune to", &Vec::from_iter(immune)),
            listed("resists", &defences.resists),
            (defences.magic_resistance > 0).then(|| format!("has {}% magic resistance", defences.magic_resistance)),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        (!parts.is_empty()).then(|| format!("{} {}.", first.group, parts.join("; ")))
    })
}

/// A ward in words, with the weapons that would hurt this victim all the same.
pub fn ward_of(encounter: &Encounter, victim: Id, why: &Ward) -> String {
    let defences = &encounter[victim].profile.defences;
    match (why, &defences.hurt_by[..]) {
        (Ward::NeedsPlus(_), kinds @ [_, ..]) => format!("{}, or by {}", ward(why), kinds.join(" or ")),
        (Ward::Immune(word), _) => format!("immune to {}", power_text::immunity(defences, word)),
        _ => ward(why),
    }
}

pub fn ward(ward: &Ward) -> String {
    match ward {
        Ward::Immune(against) => format!("immune to {against}"),
        Ward::Resists(against) => format!("resists {against}"),
        Ward::NeedsPlus(plus) => format!("hurt only by a weapon of +{plus} or better"),
        Ward::WrongSort => "not a creature that it affects".into(),
        Ward::TooStrong(most) => format!("over {most} hit dice"),
        Ward::BeyondTurning => "too strong for this cleric to turn".into(),
        Ward::Image => "an image".into(),
        Ward::OutOfReach => "out of reach".into(),
    }
}

pub(super) fn event(encounter: &Encounter, event: &PowerEvent) -> Vec<Line> {
    let is_own = event.by.is_some() && event.by == event.on;
    let power = whose(encounter, event.by.filter(|_| !is_own), &event.power);
    let name = |id: Option<Id>| id.map_or("The game master", |id| encounter[id].name.as_str());
    let (user, victim) = (Line::at(1).name(name(event.by)), Line::at(2).name(name(event.on)));
    let left = |hp: &i32| format!(" {} has {hp} hp left.", name(event.on));
    let uses = |left: &Option<u16>| left.map_or(String::new(), |left| format!(" ({} left)", plural(left, "use")));
    let (book, die) = (&encounter.book, encounter.book.die());
    let working = |sum, chance: &u8| Line::working(3, sums::working(book, sum, *chance));
    let line = match &event.what {
        Happening::Used { uses_left } => {
            let on = event.on.map_or(String::new(), |on| format!(" on {}", encounter[on].name));
            user.plain(" uses ").notice(&event.power).plain(format!("{on}{}.", uses(uses_left)))
        }
        Happening::Spoiled { seized, uses_left } => {
            let why = if *seized { "seized" } else { "hurt" };
            user.notice(format!(" was {why} this round, so {} is spoiled{}.", event.power, uses(uses_left)))
        }
        Happening::Reaches { rolled, hit_dice } => {
            let what = if *hit_dice { " hit dice are reached, the lowest first" } else { " are reached" };
            Line::at(2).plain(format!("With {power}, up to {}{what}.", rolls::total(rolled)))
        }
        Happening::Turning { roll, undead } => {
            let kinds = undead.chunk_by(|a, b| (&encounter[a.0].group, a.1) == (&encounter[b.0].group, b.1));
            let each = kinds.map(|kind| format!("{}: {}", encounter[kind[0].0].group, verdict(kind[0].1)));
            let rolled = roll.map_or("needs no roll".into(), |roll| format!("rolls {roll} on 2d6"));
            let line =
                Line::at(2).name(name(event.by)).plain(format!(" {rolled} ({}).", Vec::from_iter(each).join("; ")));
            line.faint(if undead.iter().any(|it| it.1.needs() <= roll.unwrap_or(0)) { "" } else { " None is turned." })
        }
        Happening::HeldBack => user.notice(format!(" keeps {}, since it would now catch friends.", event.power)),
        Happening::Wasted => user.faint(format!(" has nobody left to reach with {}.", event.power)),
        Happening::Shot { sum, chance, roll, hit } => {
            let line = Line::at(2).name(name(event.by)).plain(format!(" aims {} at ", event.power));
            let line = line.name(name(event.on)).plain(format!(": {}. ", sums::roll_against(die, *roll, *chance)));
            return vec![if *hit { line.harm("Hit.") } else { line.faint("Miss.") }, working(sum, chance)];
        }
        Happening::Resistance { chance, roll, resisted } => {
            let line = victim
                .plain(format!(" has magic resistance to {power}: {}. ", sums::roll_against(die, *roll, *chance)));
            if *resisted { line.success("Resisted.") } else { line.harm("It gets through.") }
        }
        Happening::Save { kind, sum, chance, roll, saved } => {
            let roll = sums::roll_against(die, *roll, *chance);
            let line = victim.plain(format!(" must save against {}, for {power}: {roll}. ", kind.name()));
            return vec![if *saved { line.success("Saved.") } else { line.harm("Failed.") }, working(sum, chance)];
        }
        Happening::Unaffected { ward: Ward::OutOfReach } => victim.faint(format!(" is beyond the reach of {power}.")),
        Happening::Unaffected { ward: why } => victim.faint(format!(
            " is proof against {power}: {}.",
            event.on.map_or_else(|| ward(why), |on| ward_of(encounter, on, why))
        )),
        Happening::Damaged { damage, dealt, saved, resisted, taken, hp_left } => {
            let mut full = damage.as_ref().map_or_else(|| format!("{dealt} (its user's hit points)"), rolls::total);
            let halvings = [(saved, ", halved by the save"), (resisted, ", halved by resistance")];
            full.extend(halvings.into_iter().filter(|it| *it.0).map(|it| it.1));
            match *saved || *resisted {
                true => victim.plain(" takes ").harm(taken.to_string()).plain(format!(" from {power}: {full}.")),
                false => victim.plain(" takes ").harm(full).plain(format!(" from {power}.")),
            }
            .plain(left(hp_left))
        }
        Happening::Healed { healing, healed, hp_left, revived } => {
            let amount = match *healed == healing.total {
                true => rolls::total(healing),
                false => format!("{healed} of a possible {}", rolls::total(healing)),
            };
            let line = victim.plain(" regains ").success(amount).plain(format!(" from {power}.{}", left(hp_left)));
            line.success(if *revived { " He stands again." } else { "" })
        }
        Happening::WillRise { rounds } => {
            victim.notice(format!(" will rise by {power}. Rounds to go: {}.", rolls::total(rounds)))
        }
        Happening::Revived { hp_left } => victim.success(format!(" is brought back by {power}.")).plain(left(hp_left)),
        Happening::Laid { effect, rolled, rounds, resisted } => {
            let by = match event.by.filter(|_| !is_own) {
                _ if !effect.is_called(&event.power) => format!(", by {power}"),
                Some(user) => format!(", from {}", encounter[user].name),
                None => String::new(),
            };
            let dice = rolled.as_ref().filter(|rolled| *resisted || !rolled.throws.is_empty()).map(rolls::total);
            let how = dice.map(|dice| format!(": {dice}{}", if *resisted { ", halved by resistance" } else { "" }));
            let until = rounds.map(|rounds| format!(", for {}{}", plural(rounds, "round"), how.unwrap_or_default()));
            victim
                .plain(if effect.is_a_condition() { " is " } else { " has " })
                .notice(effect_text(book, effect))
                .plain(format!("{by}{}.", until.unwrap_or_default()))
        }
        Happening::Drained { levels } => victim.harm(format!(" loses {} to {power}.", plural(levels, "level"))),
        Happening::HitAnImage => Line::at(2).notice(ON_AN_IMAGE),
        Happening::Confused { roll, whim } => Line::at(1)
            .name(name(event.on))
            .plain(format!(" is confused, and rolls {roll} (1d6):"))
            .notice(confused(*whim)),
        Happening::Slain => victim.harm(format!(" is slain by {power}.")),
        Happening::Routed => victim.notice(format!(" is put to flight by {power}.")),
        Happening::Seized => victim.notice(format!(" is seized by {power}.")),
    };
    vec![line]
}

fn verdict(verdict: Verdict) -> String {
    match verdict {
        Verdict::Needs(least) => format!("{least} or more"),
        Verdict::Flees => "turned".into(),
        Verdict::Destroyed => "destroyed".into(),
    }
}

pub(super) fn confused(whim: Whim) -> &'static str {
    match whim {
        Whim::Acts => " he keeps his head this round.",
        Whim::Idles => " he stands idle.",
        Whim::StrikesAFriend => " he turns on a friend.",
    }
}

/// What one of a power's rolls is for.
pub(super) fn purpose(
    encounter: &Encounter,
    (by, power): (Option<Id>, Option<PowerRef>),
    on: Option<Id>,
    roll: PowerRoll,
) -> String {
    let known = by.zip(power).and_then(|(by, power)| encounter.power(by, power));
    let power = known.map_or_else(|| "the game master's power".into(), |power| whose(encounter, by, &power.name));
    let victim = on.map_or("", |on| &encounter[on].name);
    match roll {
        PowerRoll::Count => format!("how many are reached by {power}"),
        PowerRoll::HitDice => format!("the hit dice reached by {power}"),
        PowerRoll::Hit => format!("{power}, aimed at {victim}"),
        PowerRoll::Resistance => format!("{victim}'s magic resistance to {power}"),
        PowerRoll::Save(kind) => format!("{victim}'s save against {}, for {power}", kind.name()),
        PowerRoll::Turning => power,
        PowerRoll::Damage => format!("the damage of {power}"),
        PowerRoll::Healing => format!("the healing of {power}"),
        PowerRoll::Confusion => format!("what {victim} does in his confusion"),
        PowerRoll::Rounds => format!("how long {power} lasts on {victim}"),
    }
}

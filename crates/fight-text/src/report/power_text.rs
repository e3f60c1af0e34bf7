//! A power in words, from its row alone. Cards, the bestiary and the table all use these.

use affray_dice::Dice;
use affray_fight::{
    Act, Area, Damage, Defences, Effect, Modifier, On, Power, Range, RuleBook, Save, Shape, Stroke, When,
};
use affray_gate::output::{list, plural};

use super::field::feet;
use super::sums;

/// Whole sentences, which leave out only its name.
pub fn describe(book: &RuleBook, power: &Power) -> String {
    let opening = format!("{}{}: {}", timing(power), reach(power), effect(book, power));
    [opening].into_iter().chain(extent(power)).chain(limits(power)).collect::<Vec<_>>().join(" ")
}

/// What it does, and how that is resisted. It begins in lower case, and ends with a full stop.
pub fn effect(book: &RuleBook, power: &Power) -> String {
    let results = results(book, power);
    let results = if results.is_empty() { "no effect of its own".into() } else { results.join("; ") };
    let shots = match power.shots {
        0 => None,
        1 => Some("Needs a missile roll to hit".into()),
        shots => Some(format!("{shots} missile rolls to hit, each doing that")),
    };
    let save = power.save.map(|save| saving_throw(book, save, power));
    let magic = (power.on.is_hostile() && power.magic != power.when.is_magic())
        .then(|| format!("Magic resistance {}", if power.magic { "applies" } else { "does not apply" }));
    [shots, save, magic].into_iter().flatten().fold(results + ".", |text, sentence| format!("{text} {sentence}."))
}

/// What a hit with these dice does, under any manoeuvre.
pub fn damage(dice: &Dice, manoeuvre: Option<&Power>) -> String {
    match manoeuvre.map(|it| (it.stroke, it.damage_bonus)) {
        Some((Stroke::Disarm, _)) => "no damage".into(),
        None | Some((_, 0)) => dice.to_string(),
        Some((_, bonus)) => format!("{dice}{bonus:+}"),
    }
}

/// A phrase for each thing that a combatant is proof against.
pub fn defences(book: &RuleBook, defences: &Defences) -> Vec<String> {
    let Defences { saves, immune, resists, needs_plus, hurt_by, magic_resistance, tags: _ } = defences;
    let weapons = hurt_by.iter().cloned().chain([format!("a +{needs_plus} or better weapon")]);
    let target = |chance: i32| sums::target(book, chance.clamp(0, 100) as u8);
    let saves: Vec<_> =
        saves.iter().map(|(kind, &chance)| format!("{} against {}", target(chance), kind.name())).collect();
    let phrases = [
        (*needs_plus > 0).then(|| format!("only {} hurts it", either(&Vec::from_iter(weapons)))),
        (!immune.is_empty()).then(|| format!("immune to {}", list(immune.iter().map(|it| immunity(defences, it))))),
        (!resists.is_empty()).then(|| format!("halves {}", list(resists.iter().cloned()))),
        (*magic_resistance > 0).then(|| format!("{magic_resistance}% magic resistance")),
        (!saves.is_empty()).then(|| format!("saves on {}", list(saves))),
    ];
    phrases.into_iter().flatten().collect()
}

/// One thing that a combatant is immune to, with any exceptions to it.
pub(super) fn immunity(defences: &Defences, word: &str) -> String {
    match &defences.hurt_by[..] {
        kinds @ [_, ..] if word == Defences::ALL_DAMAGE => format!("damage (but {} hurts it)", either(kinds)),
        _ => word.to_owned(),
    }
}

/// `+5 to hit`, and so on, for each that is not 0.
pub(super) fn figures(
    book: &RuleBook,
    Modifier { to_hit, to_be_hit, grapple, to_save, label: _ }: &Modifier,
) -> Vec<String> {
    // Grappling is on d100 under every book.
    let grappling = if book.matrix.is_some() { format!("{grapple:+}%") } else { format!("{grapple:+}") };
    let [hit, be_hit, save] = [to_hit, to_be_hit, to_save].map(|&percent| sums::bonus(book, percent));
    let figures = [
        (to_hit, hit, "to hit"),
        (to_be_hit, be_hit, "to be hit"),
        (grapple, grappling, "grappling"),
        (to_save, save, "to save"),
    ];
    figures.iter().filter(|it| *it.0 != 0).map(|(_, value, what)| format!("{value} {what}")).collect()
}

fn timing(power: &Power) -> String {
    let kind = if power.when == When::Shot { "missile" } else { "melee" };
    let numbers: Vec<_> = power.attacks.iter().map(u8::to_string).collect();
    let timing = match power.when {
        When::Hit | When::Shot => match (power.all_hit, numbers.len()) {
            (false, 0) => format!("With each {kind} hit"),
            (true, 0) => format!("When all its {kind} attacks hit one victim"),
            (true, 2..) => format!("When {kind} attacks {} hit one victim", list(numbers)),
            _ => format!("When {kind} attack {} hits", either(&numbers)),
        },
        When::Hold => "In each round that it keeps a hold".into(),
        When::Round => "As each round ends".into(),
        When::Always if power.on == On::User => "Always".into(),
        When::Always => "As it enters the fight".into(),
        When::Attack => "A manoeuvre, for the round of an attack".into(),
        When::Breath => "A breath".into(),
        When::Missile => "A missile".into(),
        When::Prayer => "A prayer".into(),
        When::Spell => "A spell".into(),
        When::Item => "An item".into(),
    };
    if power.first_round { timing + ", in its first round only" } else { timing }
}

/// It is empty where the timing says it already.
fn reach(power: &Power) -> String {
    let several = |whom| match (&power.at_most, &power.hit_dice) {
        (None, None) => format!("all {whom}"),
        (Some(count), None) => format!("up to {count} {whom}"),
        (None, Some(dice)) => format!("{dice} hit dice of {whom}, the lowest first"),
        (Some(count), Some(dice)) => format!("up to {count} {whom} and {dice} hit dice, the lowest first"),
    };
    let whom = match (power.on, power.when) {
        (On::Target, When::Hit | When::Shot | When::Hold) | (On::User, When::Round | When::Always | When::Attack) => {
            None
        }
        (On::Target, _) => Some("one enemy".into()),
        (On::User, _) => Some("the user".into()),
        (On::Ally, _) => Some("the user or one ally".into()),
        (On::Enemies, _) => Some(several("enemies")),
        (On::Allies, _) => Some(several("allies")),
    };
    let sorts = [
        (!power.only.is_empty()).then(|| format!("{} only", either(&power.only))),
        (!power.except.is_empty()).then(|| format!("not {}", either(&power.except))),
        power.max_hd.map(|most| format!("none over {most} HD")),
        power.max_hd_over.map(|most| format!("none more than {most} HD over the user's level")),
    ];
    let sorts: Vec<_> = sorts.into_iter().flatten().collect();
    let sorts = (!sorts.is_empty()).then(|| format!(" ({})", sorts.join("; ")));
    whom.map(|whom| format!(", on {whom}")).into_iter().chain(sorts).collect()
}

/// How far it goes, and over what ground.
fn extent(power: &Power) -> Option<String> {
    let area = power.area.map(|Area { shape, feet: size }| match shape {
        Shape::Radius => format!("a burst {} in radius, which catches friends too", feet(size)),
        Shape::Line => format!("a line {} long", feet(size)),
        Shape::Cone => format!("a cone {} long", feet(size)),
        Shape::Cloud => format!("a cloud {} across", feet(size)),
        Shape::Across => format!("a patch {} across", feet(size)),
    });
    let range = power.range.map(|range| match range {
        Range::Touch => "By touch".into(),
        Range::Feet(0) if area.is_some() => "From its user".into(),
        Range::Feet(0) => "At close quarters".into(),
        Range::Feet(far) => format!("Range {}", feet(far)),
    });
    match (range, area) {
        (range, Some(area)) => Some(format!("{}: {area}.", range.unwrap_or("At any range".into()))),
        (range, None) => range.map(|range| range + "."),
    }
}

fn results(book: &RuleBook, power: &Power) -> Vec<String> {
    let scaled = match power.per_levels {
        None => String::new(),
        Some(0 | 1) => " for each level".into(),
        Some(levels) => format!(" for every {levels} levels, rounded up"),
    };
    let beyond = (!power.stopped_by.is_empty()).then(|| format!(", but not wounds from {}", either(&power.stopped_by)));
    // Each with its place in the sentence, which leads with hit points.
    let phrases = power.does.iter().map(|act| match act {
        Act::Damage(Damage::Dice(dice)) => (0, format!("{dice} {}{scaled}", harm(power.kind()))),
        Act::Damage(Damage::OwnHitPoints) => (0, format!("{} equal to the user's hit points", harm(power.kind()))),
        Act::Heal(dice) => (0, format!("heals {dice}{scaled}{}", beyond.as_deref().unwrap_or_default())),
        Act::Cure(names) => (2, format!("cures {}", list(names.iter().cloned()))),
        Act::Dispel if power.on.is_several() => {
            (2, "ends the harm that magic has laid on them, and the good that it has laid on enemies".into())
        }
        Act::Dispel => (2, "ends the harm that magic has laid".into()),
        Act::Slay => match power.slay_max_hd {
            Some(most) => (2, format!("a victim of up to {most} HD falls")),
            None => (2, "the victim falls".into()),
        },
        Act::Flee => (2, "the victim flees".into()),
        Act::Turn(_) => (2, "they flee or are destroyed, by the table for turning; it cannot be spoiled".into()),
        Act::Seize => (2, "it seizes the victim".into()),
        Act::Drain(levels) => (3, format!("drains {}", plural(levels, "level"))),
        Act::Lay(effects) => (3, lasting(book, power, effects)),
        Act::Subdue => (4, "a blow that would fell takes a captive".into()),
    });
    let rises = power.rises.as_ref().map(|dice| (1, format!("it rises {dice} rounds after a fall")));
    let bonus = (power.damage_bonus != 0).then(|| (4, format!("{:+} damage", power.damage_bonus)));
    let stroke = match power.stroke {
        Stroke::Plain => None,
        Stroke::None => Some((0, "no attack".into())),
        Stroke::Sweep => Some((5, format!("it goes at up to {} enemies in reach", Stroke::SWEPT))),
        Stroke::Disarm => Some((5, "a hit does no damage, but an armed victim loses his next round".into())),
    };
    let mut phrases: Vec<_> = phrases.chain(rises).chain(bonus).chain(stroke).collect();
    phrases.sort_by_key(|phrase| phrase.0);
    let mut results: Vec<_> = phrases.into_iter().map(|phrase| phrase.1).collect();
    // Immunity goes by the kind, so it is worth knowing where no damage has named it.
    let is_named =
        power.damage().is_some() || power.effects().iter().any(|effect| matches!(effect, Effect::Ongoing(_)));
    if let Some((kind, last)) = power.kind.as_ref().filter(|_| !is_named).zip(results.last_mut())
        && !last.contains(kind)
    {
        *last += &format!(" (counts as {kind})");
    }
    results
}

/// Conditions, modifiers and damage to come, and how long they stay.
fn lasting(book: &RuleBook, power: &Power, effects: &[Effect]) -> String {
    let parts = effects.iter().flat_map(|effect| match effect {
        Effect::Condition(condition) => vec![condition.name().to_owned()],
        Effect::Ongoing(it) => vec![format!("{} {} as each later round ends", it.damage, harm(it.kind.as_deref()))],
        _ if effect.is_own_condition() => vec![effect.name().to_owned()],
        Effect::Images(count) => vec![format!("{} (each takes one hit)", plural(count, "image"))],
        Effect::Modifier(modifier) => figures(book, modifier),
    });
    let rounds = power.rounds.as_ref().map(|dice| format!(" for {}", plural(dice, "round")));
    let until = match (power.until_user_falls, &rounds) {
        (false, _) => "",
        (true, None) => " until the user is out of the fight",
        (true, Some(_)) => ", or until the user is out of the fight",
    };
    format!("{}{}{until}", list(parts), rounds.unwrap_or_default())
}

fn saving_throw(book: &RuleBook, Save { kind, bonus, per_level, halves }: Save, power: &Power) -> String {
    let bonus = if bonus == 0 { String::new() } else { format!(" at {}", sums::bonus(book, bonus)) };
    let levels = (per_level != 0)
        .then(|| format!(", and {} for each level that the user has over the victim,", sums::bonus(book, per_level)));
    let outcome = match (halves, results(book, power).len()) {
        (false, _) => "stops it",
        (true, ..=1) => "halves it",
        (true, _) => "halves the damage and stops the rest",
    };
    format!("A save against {}{bonus}{} {outcome}", kind.name(), levels.unwrap_or_default())
}

fn limits(power: &Power) -> impl Iterator<Item = String> {
    let chance = match power.chance.0 {
        100.. => None,
        0 => Some("Used only when declared.".into()),
        chance if power.when.is_deed() => Some(format!("Chosen in {chance}% of rounds.")),
        chance => Some(format!("It happens {chance}% of the time.")),
    };
    let worth = (power.worth > 0).then(|| format!("Kept for {} HD of enemies or more, unless declared.", power.worth));
    let whose = (power.fighter_level > 0).then(|| format!("For fighters of level {} or more.", power.fighter_level));
    [whose, power.uses.map(|uses| format!("{} a day.", plural(uses, "use"))), chance, worth].into_iter().flatten()
}

fn harm(kind: Option<&str>) -> String {
    kind.map_or("damage".into(), |kind| format!("{kind} damage"))
}

/// `fire, acid or cold`.
fn either(words: &[String]) -> String {
    match words {
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => words.concat(),
    }
}

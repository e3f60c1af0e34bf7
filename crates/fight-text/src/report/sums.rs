//! To-hit and grappling sums, term by term.

use affray_fight::grapple::{Contest, KEEPING_HOLD};
use affray_fight::{Folk, Mail, Reason, Sum};
use affray_gate::output::{Line, Table, rolls};

pub fn reason(reason: &Reason) -> String {
    match reason {
        Reason::Level { rate, class, level } => format!("{rate} × {} {level}", class.name()),
        Reason::HitDice { rate, dice } if dice.contains('/') => format!("{rate} × {dice} HD, rounded down"),
        Reason::HitDice { rate, dice } => format!("{rate} × {dice} HD"),
        Reason::HitDicePlus => "hit dice bonus".into(),
        Reason::NaturalWeapons => "natural weapons".into(),
        Reason::ArmorClass { rate, ac } => format!("{rate} × AC {ac}"),
        Reason::Strength { rate: 1, .. } => "Strength".into(),
        Reason::Strength { rate, bonus } => format!("{rate} × Strength {bonus:+}"),
        Reason::Dexterity => "Dexterity".into(),
        Reason::MagicWeapon { plus } => format!("{plus:+} weapon"),
        Reason::MagicArmor { plus } => format!("{plus:+} armour"),
        Reason::Defense => "target's Dexterity".into(),
        Reason::Held => "target held".into(),
        Reason::Range { band, feet } => format!("{} range, {}", band.name(), super::field::feet(*feet)),
        Reason::Cover => "target's cover".into(),
        Reason::FromTheRear => "from the rear".into(),
        Reason::Runner => "target running".into(),
        Reason::Mail { mail: Mail::Chain } => "chain mail".into(),
        Reason::Mail { mail: Mail::Plate } => "plate mail".into(),
        Reason::Folk { folk: Folk::Dwarf } => "dwarf".into(),
        Reason::Folk { folk: Folk::Elf } => "elf".into(),
        Reason::Folk { folk: Folk::Hobbit } => "hobbit".into(),
        Reason::Size { steps } => format!("size {steps:+}"),
        Reason::Legs { legs } => format!("{legs} legs"),
        Reason::Armed => "has a weapon".into(),
        Reason::Condition { condition } => condition.name().into(),
        Reason::Modifier { label } => label.clone(),
        Reason::Helpless { condition } => format!("target {}", condition.name()),
        Reason::SaveTable { class, level } => format!("as {} {level}", class.name()),
        Reason::OwnSave => "own saving throw".into(),
        Reason::SaveBonus => "for this power".into(),
        Reason::LevelsOver { rate, levels } => format!("{rate} × {levels}, the user's levels over the victim's"),
    }
}

/// `54 = 24 (4 × fighter 6) + 30 (5 × AC 6)`.
pub fn inline(sum: &Sum) -> String {
    let terms = sum.terms.iter().enumerate().map(|(place, term)| match (place, term.value) {
        (0, value) => format!("{value} ({})", reason(&term.reason)),
        (_, value) => format!(" {} {} ({})", if value < 0 { '-' } else { '+' }, value.abs(), reason(&term.reason)),
    });
    format!("{} = {}", sum.total, terms.collect::<String>())
}

/// What to add when a sum is not the chance.
pub fn clamped(total: i32, chance: u8) -> &'static str {
    match total.cmp(&chance.into()) {
        std::cmp::Ordering::Less => ", which counts as 0",
        std::cmp::Ordering::Equal => "",
        std::cmp::Ordering::Greater => ", which counts as 99: 00 always fails",
    }
}

/// A to-hit sum as a column.
pub fn column(sum: &Sum, chance: u8) -> Vec<Line> {
    let terms = sum.terms.iter().map(|term| [format!("{:+}", term.value), reason(&term.reason)]);
    let total = [sum.total.to_string(), format!("in all{}", clamped(sum.total, chance))];
    Table::new(["", ""]).with(terms.chain([total])).lines(1)
}

/// A grapple's working, a step to a line. `name` is given each attacker's `who`.
pub fn contest(contest: &Contest, name: impl Fn(usize) -> String, victim: &str) -> Vec<String> {
    let Contest { attackers, attack, defense, holding, chance, .. } = contest;
    let values: Vec<_> = attackers.iter().map(|it| format!("{}: {}", name(it.who), inline(&it.value))).collect();
    let alike = values.chunk_by(|a, b| a == b).map(|run| match run.len() {
        1 => run[0].clone(),
        count => format!("{count} × {} each", run[0]),
    });
    let mut steps: Vec<_> = alike.collect();
    if attackers.len() > 1 {
        let shares = (1..).zip(attackers).map(|(rank, grappler)| match (rank, grappler.value.total) {
            (1, value) => value.to_string(),
            (_, value) => format!(" {} {}/{rank}", if value < 0 { '-' } else { '+' }, value.abs()),
        });
        steps.push(format!("together: {attack} = {}, rounded down", shares.collect::<String>()));
    }
    steps.push(format!("{victim}, defending: {}", inline(&contest.defender)));
    let total = attack - defense + if *holding { KEEPING_HOLD } else { 0 };
    let less = if *defense < 0 { format!("({defense})") } else { defense.to_string() };
    let keeping = if *holding { format!(" + {KEEPING_HOLD} (keeping the hold)") } else { String::new() };
    steps.push(format!("chance: {total} = {attack} - {less}{keeping}{}", clamped(total, *chance)));
    steps
}

pub fn hindering(name: &str, value: i32) -> String {
    format!("{name} is hindering: his value of {value} lowers the sum")
}

/// `rolls 37, needs 54 or less`.
pub fn roll_against(roll: Option<u8>, chance: u8) -> String {
    match roll {
        Some(roll) => format!("rolls {}, needs {chance} or less", rolls::d100(roll)),
        None => "no chance, so no roll".into(),
    }
}

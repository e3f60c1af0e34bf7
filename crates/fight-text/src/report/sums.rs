//! Sums and rolls, term by term, in the words of the book that they are made under.

use std::cmp::Ordering;

use affray_fight::grapple::{Contest, KEEPING_HOLD};
use affray_fight::{Class, Column, Die, Folk, Mail, Matrix, Profile, Reason, RuleBook, Sum, Term, score_of_morale};
use affray_gate::output::{Line, Table, rolls};

pub fn reason(reason: &Reason) -> String {
    match reason {
        Reason::Level { rate, class, level } => format!("{rate} × {} {level}", class.name()),
        Reason::HitDice { rate, dice } if dice.contains('/') => format!("{rate} × {dice} HD, rounded down"),
        Reason::HitDice { rate, dice } => format!("{rate} × {dice} HD"),
        Reason::HitDicePlus => "hit dice bonus".into(),
        Reason::Thac0 { thac0 } => format!("THAC0 {thac0}"),
        Reason::Backstab => "a thief, unseen from behind".into(),
        Reason::SaveMatrix { class, level } => format!("as {} {level}", class.name()),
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

/// An armour class as the book shows it.
pub fn ac(book: &RuleBook, ac: i32) -> i32 {
    if book.ascends() { Matrix::flipped(ac) } else { ac }
}

/// The armour class on someone's sheet. The d20 game counts magic and Dexterity into it, and Mahler keeps them apart.
pub fn armour(book: &RuleBook, profile: &Profile) -> i32 {
    match book.die() {
        Die::D20 => ac(book, profile.ac - profile.armour_plus - profile.defense / Die::POINT),
        Die::D100 => profile.ac,
    }
}

/// A class and level, in the book's words: `dwarf 3` for Mahler's `fighter 3`.
pub fn class(book: &RuleBook, class: Class, folk: Option<Folk>) -> String {
    match (&book.matrix, class) {
        (Some(_), Class::Character(_, level)) => format!("{} {level}", Column::of(class, folk).name()),
        _ => class.to_string(),
    }
}

/// `THAC0 17`, or `attack bonus +2`.
pub fn thac0(book: &RuleBook, thac0: i32) -> String {
    if book.ascends() { format!("attack bonus {:+}", Matrix::flipped(thac0)) } else { reason(&Reason::Thac0 { thac0 }) }
}

/// A percentage that is added to a roll, as the book's die counts it.
pub fn bonus(book: &RuleBook, percent: i32) -> String {
    format!("{:+}", if book.die() == Die::D20 { percent / Die::POINT } else { percent })
}

/// A chance as a table's cell has it: `45`, or `12+`.
pub fn target(book: &RuleBook, chance: u8) -> String {
    book.die().needs(chance).map_or(chance.to_string(), |least| format!("{least}+"))
}

/// `8`, where that is a score for the book's 2d6, or else `72%`.
pub fn morale(book: &RuleBook, chance: u8) -> String {
    score_of_morale(chance).filter(|_| book.morale_on_2d6).map_or(format!("{chance}%"), |score| score.to_string())
}

/// The working of a roll to hit or to save, in a line.
pub fn working(book: &RuleBook, sum: &Sum, chance: u8) -> String {
    let Some(needs) = book.die().needs(chance) else { return inline(sum) + clamped(sum.total, chance) };
    let term = |&Term { value, ref reason }: &Term| match *reason {
        Reason::Thac0 { thac0: number } => thac0(book, number),
        Reason::ArmorClass { ac: class, .. } => format!("AC {}", ac(book, class)),
        Reason::SaveMatrix { .. } | Reason::OwnSave => format!("{} ({})", Die::number_for(value), self::reason(reason)),
        Reason::LevelsOver { levels, .. } => format!("{} (the user's level is {levels:+})", bonus(book, value)),
        _ => format!("{} ({})", bonus(book, value), self::reason(reason)),
    };
    // The two figures that every player knows come first.
    let mut terms = Vec::from_iter(&sum.terms);
    terms.sort_by_key(|it| !matches!(it.reason, Reason::Thac0 { .. } | Reason::ArmorClass { .. }));
    let natural = match (chance, sum.total.cmp(&chance.into())) {
        (1..100, Ordering::Less) => "; a natural 20 always hits",
        (1..100, Ordering::Greater) => "; a natural 1 always misses",
        _ => "",
    };
    let lead = if chance == 0 { "No roll will do".into() } else { format!("Needs {needs} or more") };
    format!("{lead}: {}{natural}", Vec::from_iter(terms.into_iter().map(term)).join(", "))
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
fn clamped(total: i32, chance: u8) -> &'static str {
    match total.cmp(&chance.into()) {
        Ordering::Less => ", which counts as 0",
        Ordering::Equal => "",
        Ordering::Greater => ", which counts as 99: 00 always fails",
    }
}

/// A to-hit sum as a column, or in a line if it is for a d20.
pub fn column(book: &RuleBook, sum: &Sum, chance: u8) -> Vec<Line> {
    if book.die() == Die::D20 {
        return vec![Line::at(1).plain(working(book, sum, chance) + ".")];
    }
    let terms = sum.terms.iter().map(|term| [format!("{:+}", term.value), reason(&term.reason)]);
    let total = [sum.total.to_string(), format!("in all{}", clamped(sum.total, chance))];
    Table::new(["", ""]).with(terms.chain([total])).lines(1)
}

/// The same for a page, a step to a line.
pub fn steps(book: &RuleBook, sum: &Sum, chance: u8) -> Vec<String> {
    if book.die() == Die::D20 {
        return vec![working(book, sum, chance)];
    }
    let terms = sum.terms.iter().map(|term| format!("{:+} ({})", term.value, reason(&term.reason)));
    terms.chain([format!("{} in all{}", sum.total, clamped(sum.total, chance))]).collect()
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
pub fn roll_against(die: Die, roll: Option<u8>, chance: u8) -> String {
    match roll {
        Some(roll) => format!("rolls {}, needs {}", face(die, roll), rolls::need(die.need(chance))),
        None => "no chance, so no roll".into(),
    }
}

pub fn face(die: Die, roll: u8) -> String {
    if die == Die::D100 { rolls::d100(roll) } else { roll.to_string() }
}

//! The cards of a rule book that has tables, or turns, of its own.

use affray_fight::{Column, Die, Matrix, RuleBook, SaveKind, Turning, Verdict, to_hit};
use affray_gate::output::{Card, Table};

use super::sums;

fn credit(book: &RuleBook) -> String {
    let source = "the 1981 game's, from the Old-School Essentials reference document (Gavin Norman). None is Mahler's";
    format!("Rule book: {}. The built-in d20 figures are {source}.", book.name)
}

/// `4-6`, or `13+` for the last of some rising figures.
fn spans(from: &[u16]) -> impl Iterator<Item = String> {
    from.iter().enumerate().map(|(place, &first)| match from.get(place + 1).map(|next| next - 1) {
        Some(last) if last == first => first.to_string(),
        Some(last) => format!("{first}-{last}"),
        None => format!("{first}+"),
    })
}

pub(super) fn to_hit(book: &RuleBook, matrix: &Matrix) -> Vec<Card> {
    let acs = (-3..=9).rev();
    let grid = |heads: &[&str]| {
        let skill = if book.ascends() { "Bonus \\ AC" } else { "THAC0 \\ AC" };
        Table::new(
            heads
                .iter()
                .chain([&skill])
                .map(ToString::to_string)
                .chain(acs.clone().map(|ac| sums::ac(book, ac).to_string())),
        )
    };
    let cells = |thac0: i32| {
        let skill = if book.ascends() { format!("{:+}", Matrix::flipped(thac0)) } else { thac0.to_string() };
        let needs = move |ac| Die::number_for(Die::D20.to_hit(Die::chance_of(thac0) + to_hit::PER_AC * ac).into());
        std::iter::once(skill).chain(acs.clone().map(move |ac| needs(ac).to_string()))
    };
    let mut characters = grid(&["Class", "Level"]);
    for (class, rows) in &matrix.classes {
        let mut rows = rows.clone();
        rows.dedup_by_key(|row| row.thac0);
        for (row, levels) in rows.iter().zip(spans(&Vec::from_iter(rows.iter().map(|row| row.level)))) {
            characters.row([class.name().to_owned(), levels].into_iter().chain(cells(row.thac0)));
        }
    }
    let (from, thac0s): (Vec<_>, Vec<_>) = matrix.monsters.iter().copied().unzip();
    let monsters =
        grid(&["HD"]).with(spans(&from).zip(thac0s).map(|(hd, thac0)| std::iter::once(hd).chain(cells(thac0))));
    let (from, points): (Vec<_>, Vec<_>) = matrix.scores.iter().copied().unzip();
    let scores =
        Table::new(["Score", "Adds"]).with(spans(&from).zip(points).map(|(score, it)| [score, format!("{it:+}")]));
    let roll =
        format!("Roll the number or more on d20. A held or helpless victim is at {}.", sums::bonus(book, to_hit::HELD));
    let abilities = "Strength adds to hits and damage in melee, and Dexterity to missiles and armour class.".to_owned();
    vec![
        Card::new("To hit: characters", characters, [roll]),
        Card::new("To hit: monsters", monsters, ["Part of a hit die, or a plus, counts as one more."]),
        Card::new("Ability scores", scores, [abilities, credit(book)]),
    ]
}

pub(super) fn saves(book: &RuleBook, matrix: &Matrix) -> Card {
    let mut table = Table::new(["Class", "Level"].into_iter().chain(SaveKind::ALL.map(SaveKind::name)));
    for (class, rows) in &matrix.classes {
        let mut rows = rows.clone();
        rows.dedup_by_key(|row| row.saves);
        for (row, levels) in rows.iter().zip(spans(&Vec::from_iter(rows.iter().map(|row| row.level)))) {
            table.row([class.name().to_owned(), levels].into_iter().chain(row.saves.map(|it| it.to_string())));
        }
    }
    let roll =
        format!("Roll the number or more on d20. A monster saves as a {} of its hit dice.", Column::Fighter.name());
    Card::new("Saving throws", table, [roll, credit(book)])
}

/// The order of the round and the table for turning, if the book has its own.
pub fn round(book: &RuleBook) -> Vec<Card> {
    let turns = book.initiative.map(|faces| {
        [
            Some(("Declare", "Everyone says what he will do.".to_owned())),
            Some((
                "Initiative",
                format!("Each side rolls d{faces}, and the highest has the first turn. Equal rolls act at once."),
            )),
            Some((
                "A turn",
                "Morale, movement, missiles, magic, melee. A caster who is hurt before his turn loses the spell."
                    .into(),
            )),
            book.two_handed_last
                .then(|| ("Last", "Two-handed weapons strike after every turn, in the same order.".into())),
            Some((
                "Then",
                "Grappling on d100, and the second attacks of the hasted, come for all together (our ruling).".into(),
            )),
        ]
    });
    let others = [
        book.morale_on_2d6
            .then(|| ("Morale", "The score or less on 2d6, at the first death and when half are down.".into())),
        book.backstab.map(|it| {
            ("Thieves", format!("From behind and unseen: {} to hit, and double damage.", sums::bonus(book, it)))
        }),
        (book.least_damage > 0).then(|| ("Damage", format!("A hit does at least {}.", book.least_damage))),
    ];
    let rows = turns.into_iter().flatten().chain(others).flatten();
    let table = Table::new(["For", "Rule"]).with(rows.map(|(topic, rule)| [topic.to_owned(), rule]));
    let round = (!table.rows.is_empty()).then(|| Card::new("The round", table, [""; 0]));
    round.into_iter().chain(book.turning.as_deref().map(|it| turning(book, it))).collect()
}

fn turning(book: &RuleBook, turning: &Turning) -> Card {
    let mut columns = Vec::new();
    for (place, &step) in turning.steps.iter().enumerate() {
        columns.push((format!("{}", place + 1), step));
        let with_a_power = turning.steps_with_a_power.get(place).filter(|&&it| it != step);
        columns.extend(with_a_power.map(|&step| (format!("{}*", place + 1), step)));
    }
    let mut table = Table::new(std::iter::once("Level \\ HD").chain(columns.iter().map(|it| it.0.as_str())));
    let top = columns.iter().map(|it| it.1).max().unwrap_or(0) + turning.flee + 1;
    for level in 1..=top.min(20) {
        let cells = columns.iter().map(|&(_, step)| match turning.at_step(level, step) {
            Some(Verdict::Needs(least)) => least.to_string(),
            Some(Verdict::Flees) => "T".into(),
            Some(Verdict::Destroyed) => "D".into(),
            None => "-".into(),
        });
        table.row(std::iter::once(level.to_string()).chain(cells));
    }
    let notes = [
        "Roll the number or more on 2d6. T: they flee. D: they are destroyed. *: with a power.".to_owned(),
        format!("A success reaches {} hit dice, the lowest first, and at least one.", turning.reaches),
        credit(book),
    ];
    Card::new("Turning undead", table, notes)
}

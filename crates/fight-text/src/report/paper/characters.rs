//! A small sheet for each player.

use affray_fight::{Class, Combatant, Deed, Encounter, Fight, Folk, Profile, Reach, SaveKind, Side};
use affray_gate::output::Table;

use super::figures::{self, REACHES};
use super::{Paper, Part, Section};
use crate::input::Sheet;
use crate::input::encounter::Described;
use crate::party::Character;
use crate::report::{self, field, power_text, sums};

/// Descending.
const ARMOUR_CLASSES: std::ops::RangeInclusive<i32> = -2..=9;

/// `rolled` are the same people, if their scores are known.
pub fn characters(Described { description, encounter }: &Described, rolled: &[Character]) -> Paper {
    let fight = Fight::new(encounter);
    let sections =
        encounter.ids().filter(|&id| matches!(encounter[id].profile.class, Class::Character(..))).map(|id| {
            let (who, book) = (&encounter[id], &encounter.book);
            let sheet = description.sheets().iter().find(|it| it.name.get() == Some(&who.group));
            let mut parts = Vec::from_iter(rolled.get(id.index()).map(|it| Part::said(it.scores.to_string())));
            parts.push(Part::labelled(format!("AC {}", figures::armour(book, who)), build(encounter, who, sheet)));
            parts.push(Part::HitPoints { tracks: vec![figures::track("Hit points", &fight[id])] });
            parts.push(Part::Table { table: to_hit(encounter, who, sheet) });
            let saves = SaveKind::ALL.iter().zip(figures::saves(encounter, who));
            let saves = Vec::from_iter(saves.map(|(kind, roll)| format!("{} {roll}", kind.name())));
            parts.push(Part::labelled("Saves", saves.join(", ")));
            parts.extend(book.backstab_of(who.profile.class).map(|bonus| {
                Part::labelled(
                    "Backstab",
                    format!("From behind unseen: {} to hit, and double damage.", sums::bonus(book, bonus)),
                )
            }));
            let powers = who.profile.powers.iter().enumerate();
            parts.extend(powers.map(|(nth, it)| {
                Part::with_uses(it.name.clone(), figures::describe(book, it), figures::uses(who, nth))
            }));
            parts.extend(who.note.iter().map(Part::said));
            let folk = who.profile.folk.filter(|_| book.matrix.is_none()).map_or("", |folk| match folk {
                Folk::Dwarf => "dwarf ",
                Folk::Elf => "elf ",
                Folk::Hobbit => "hobbit ",
            });
            Section {
                title: format!("{}, {folk}{}", who.name, sums::class(book, who.profile.class, who.profile.folk)),
                parts,
            }
        });
    let key = report::book(&encounter.book).into_iter().chain(figures::key(&encounter.book)).collect();
    Paper { title: encounter.title.clone().unwrap_or("The party".into()), key, sections: sections.collect() }
}

fn with_plus(name: &str, plus: i32) -> String {
    if plus == 0 { name.to_owned() } else { format!("{name} {plus:+}") }
}

/// What he wears, how he moves, and what he is proof against.
fn build(encounter: &Encounter, who: &Combatant, sheet: Option<&Sheet>) -> String {
    let (book, profile) = (&encounter.book, &who.profile);
    let worn = sheet.and_then(|it| it.armor.get()).map(|(armour, _)| match armour.name.as_str() {
        "none" => with_plus("no armour", profile.armour_plus),
        name => with_plus(name, profile.armour_plus),
    });
    let is_apart = profile.defense != 0 && book.matrix.is_none();
    let facts = [
        worn,
        sheet.filter(|it| it.shield.or_default() || it.shield_plus.is_given()).map(|_| "shield".into()),
        is_apart.then(|| format!("{:+} to be hit", -profile.defense)),
        profile.thac0_as(book, profile.class).map(|it| sums::thac0(book, it)),
        Some(format!("move {}", field::speed_text(profile.speed, profile.fly))),
        figures::ranges(book, who).map(|ranges| format!("range {ranges}")),
        profile.melee.slow.then(|| "strikes last".into()),
    ];
    Vec::from_iter(facts.into_iter().flatten().chain(power_text::defences(book, &profile.defences))).join(", ")
}

fn to_hit(encounter: &Encounter, who: &Combatant, sheet: Option<&Sheet>) -> Table {
    let shown = ARMOUR_CLASSES.rev().map(|ac| sums::ac(&encounter.book, ac).to_string());
    let rows = REACHES.into_iter().filter_map(|reach| {
        let held = sheet.and_then(|it| it.weapon.get()).filter(|it| reach == Reach::Missile || it.0.melee.is_some());
        let spare = sheet.and_then(|it| it.missile.get()).filter(|_| reach == Reach::Missile);
        let name = match (reach, spare.or(held)) {
            (Reach::Melee, None) => "melee".into(),
            (Reach::Missile, None) => "missile".into(),
            (_, Some((weapon, _))) => {
                let thrown = if reach == Reach::Missile && weapon.melee.is_some() { "thrown " } else { "" };
                with_plus(&format!("{thrown}{}", weapon.name), who.profile.arm(reach).plus)
            }
        };
        let rolls = ARMOUR_CLASSES.rev().filter_map(move |ac| {
            let target =
                Combatant::plain(String::new(), Side(1), Profile::plain(who.profile.class, ac), None, Deed::Wait);
            figures::to_hit(encounter, who, reach, &target)
        });
        Some([format!("{name} ({})", figures::damage(&encounter.book, who, reach)?)].into_iter().chain(rolls))
    });
    Table::new(["To hit AC".to_owned()].into_iter().chain(shown)).with(rows)
}

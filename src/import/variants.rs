//! A range of hit dice, as one monster for each.

use super::hit_dice;
use super::row::{Field, Row};
use super::text::pattern;

/// The row itself, or one for each of its hit dice. Figures that go with them are shared out in step.
pub(super) fn of(row: &Row) -> Vec<Row> {
    let written = row.get(Field::HitDice).and_then(|text| hit_dice::read(text, row.from_sheet).ok());
    let Some(written) = written.filter(|it| it.choices.len() > 1) else { return vec![row.clone()] };
    let count = written.choices.len();
    let hp =
        row.get(Field::HitPoints).or(written.hp.as_deref()).and_then(|text| hit_dice::hit_points(text, false).ok());
    let range = row.get(Field::Attacks).and_then(|text| pattern!(r"^(\d+) ?(?:-|to) ?(\d+)(.*)$").captures(text));
    let heads =
        range.and_then(|it| Some((it[1].parse::<usize>().ok()?, it[2].parse::<usize>().ok()?, it.get(3)?.as_str())));
    let variants = written.choices.iter().enumerate().map(|(nth, hit_dice)| {
        let mut variant = row.clone();
        variant.source = Some(row.shown());
        variant.set(Field::Name, &format!("{}, {hit_dice} HD", row.label()));
        variant.set(Field::HitDice, &format!("{hit_dice}{}", if written.has_stars { "*" } else { "" }));
        written.asides.iter().for_each(|aside| variant.put(Field::Special, aside));
        let own_hp = hp.as_ref().filter(|hp| hp.len() == count).map(|hp| hp[nth].to_string());
        variant.set(Field::HitPoints, &own_hp.unwrap_or_default());
        if let Some((least, _, rest)) = heads.filter(|(least, most, _)| most.checked_sub(*least) == Some(count - 1)) {
            variant.set(Field::Attacks, &format!("{}{rest}", least + nth));
        }
        let mut acs = pattern!(r"(-?\d+) ?\((\d+) ?hd\)").captures_iter(row.get(Field::Ac).unwrap_or(""));
        if let Some(own) = acs.find(|it| it[2] == hit_dice.to_string()) {
            variant.set(Field::Ac, &own[1]);
        }
        let range = row.get(Field::HitDice).unwrap_or("");
        variant.doubts.push((range.to_owned(), format!("it is one of {count} made from the hit dice `{range}`")));
        variant
    });
    variants.collect()
}

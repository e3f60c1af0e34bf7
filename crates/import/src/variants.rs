//! A range of hit dice, as one monster for each.

use affray_gate::words::quote;

use crate::hit_dice;
use crate::row::{Field, Row};
use crate::text::{pattern, split, split_brackets};

/// The row itself, or one for each of its hit dice. Figures that go with them are shared out in step.
pub(crate) fn of(row: &Row) -> Vec<Row> {
    let written = row.get(Field::HitDice).and_then(|text| hit_dice::read(text, row.from_sheet).ok());
    let Some(written) = written.filter(|it| it.choices.len() > 1) else { return vec![row.clone()] };
    let count = written.choices.len();
    let written_hp = row.get(Field::HitPoints).or(written.hp.as_deref());
    let hp = written_hp.and_then(|text| hit_dice::hit_points(text, false).ok()).filter(|hp| hp.len() == count);
    let range = row.get(Field::Attacks).and_then(|text| pattern!(r"^(\d+) ?(?:-|to) ?(\d+)(.*)$").captures(text));
    let heads =
        range.and_then(|it| Some((it[1].parse::<usize>().ok()?, it[2].parse::<usize>().ok()?, it.get(3)?.as_str())));
    let variants = written.choices.iter().enumerate().map(|(nth, hit_dice)| {
        let mut variant = row.clone();
        variant.source = Some(Row { passages: Vec::new(), ..row.clone() }.shown());
        variant.set(Field::Name, &format!("{}, {hit_dice} HD", row.label()));
        variant.set(Field::HitDice, &format!("{hit_dice}{}", if written.has_stars { "*" } else { "" }));
        written.asides.iter().for_each(|aside| variant.put(Field::Special, aside));
        variant.set(Field::HitPoints, &hp.as_ref().map(|hp| hp[nth].to_string()).unwrap_or_default());
        if let Some(text) = written_hp.filter(|_| hp.is_none()) {
            variant.doubts.push((
                text.to_owned(),
                format!("its hit points are rolled, since {} does not give each its own", quote(text)),
            ));
        }
        share_out(&mut variant, row, nth, count);
        // The first of `17 to 13` is not every variant's, and the book's table knows each one's.
        variant.take(Field::Thac0, |text| pattern!(r"(?:to|or|[-/,]) ?\d").is_match(&split_brackets(text).0));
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

/// Gives the `nth` of `count` variants its own of `AC 2/0/-2`, and of `1d8/2d8/3d8` if that is one attack.
fn share_out(variant: &mut Row, row: &Row, nth: usize, count: usize) {
    let own = |text: &str| {
        Some(split(text, &["/", ", or ", ",", " or "])).filter(|all| all.len() == count).map(|all| all[nth].to_owned())
    };
    // Beside a range of hit dice, `AC 3/7` is as likely a back and a belly.
    let is_listed = row.get(Field::HitDice).and_then(own).is_some();
    let is_one_attack = |text| pattern!(r"^1(?: [a-z ]+(?:\([^()]*\))?)?$").is_match(text);
    let strikes_once = row.get(Field::Attacks).map_or(is_listed, is_one_attack);
    let lists_saves = is_listed && row.get(Field::Save).is_some_and(|text| text.contains('/'));
    for (field, is_shared) in [
        (Field::Ac, is_listed),
        (Field::Attacks, strikes_once),
        (Field::Damage, strikes_once),
        (Field::Save, lists_saves),
        (Field::Thac0, true),
    ] {
        let Some(text) = row.get(field).filter(|_| is_shared) else { continue };
        let bracketed =
            pattern!(r"\((.*)\)").captures(text).and_then(|it| it.get(1)).filter(|_| field == Field::Attacks);
        let list = bracketed.map_or(text, |it| it.as_str());
        if let Some(own) = own(list).filter(|_| !list.contains("weapon")) {
            variant.set(field, &text.replacen(list, &own, 1));
            variant
                .doubts
                .push((list.to_owned(), format!("of {}, its own was taken to be {}", quote(list), quote(&own))));
        }
    }
}

//! A combatant's figures, whether from a file's table or a phrase.

use std::num::NonZeroU16;
use std::sync::Arc;

use affray_dice::Dice;
use affray_fight::{
    Arm, Calling, Class, Conditions, Die, HitDice, LastingEffect, Matrix, Modifier, Profile, Ranges, RuleBook, Weapon,
};
use affray_gate::{Fields, Gate, Node, Problem, Slot};

use super::powers::vocabulary;
use super::sheet::{HitPoints, Sheet};
use super::{armoury, keys, rules, value};
use crate::limits;

/// The AC of no armour, for sums in which AC plays no part.
const UNARMOURED: i32 = 9;
const SCORES: std::ops::RangeInclusive<u16> = 3..=25;

/// Reports every fault. Only the class is needed: the caller asks for whatever else it must have.
pub(super) fn compile(gate: &Gate, sheet: &Sheet) -> Option<Profile> {
    let (class, book) = (class(gate, sheet), sheet.catalogue.book());
    let mut profile = Profile {
        thac0: thac0(gate, sheet),
        strength: sheet.str.or_default().to_hit,
        dexterity: sheet.dex.or_default().to_hit,
        defense: sheet.defense.or_default() + Die::POINT * sheet.dex.or_default().points,
        folk: sheet.race.or_default(),
        size: sheet.size.or_default(),
        legs: sheet.legs.value().unwrap_or(2),
        conditions: sheet.conditions.or_default().into(),
        modifiers: sheet.modifiers.or_default(),
        ..Profile::plain(class.unwrap_or(Class::Character(Calling::Fighter, 1)), UNARMOURED)
    };
    arm(gate, sheet, &mut profile);
    protect(gate, sheet, &mut profile);
    speeds(gate, sheet, &mut profile);
    if sheet.from_behind.or_default() && class.is_some_and(|class| book.backstab_of(class).is_some()) {
        // Nobody has seen him yet.
        Conditions::BEHIND_UNSEEN.iter().for_each(|it| profile.conditions.set(it, true));
    }
    class.map(|_| profile)
}

fn thac0(gate: &Gate, sheet: &Sheet) -> Option<i32> {
    if sheet.thac0.is_given() && sheet.attack_bonus.is_given() {
        sheet.attack_bonus.fault(gate, rules::said_twice());
    }
    sheet.thac0.value().or(sheet.attack_bonus.value().map(Matrix::flipped))
}

/// A book with a matrix has no 0+Y.
pub(super) fn hit_dice_under(book: &RuleBook, hit_dice: HitDice) -> HitDice {
    if book.matrix.is_some() { hit_dice.ordinary() } else { hit_dice }
}

fn class(gate: &Gate, sheet: &Sheet) -> Option<Class> {
    match sheet.class.value() {
        Some(Some(_)) if sheet.hd.is_given() => {
            let problem = Problem::new("a character has a level, not hit dice");
            let problem = problem.help("remove `hd`, or `class` and `level`");
            sheet.hd.fault(gate, problem.form_help("clear the hit dice, or the class and level"));
            None
        }
        Some(Some(calling)) => Some(Class::Character(calling, *sheet.place.need(gate, &sheet.level, "1")?)),
        None if sheet.class.is_given() => None,
        None if !sheet.hd.is_given() => {
            let problem = sheet.place.lack("class").help("add `class` and `level`, or for a monster `hd = \"4+1\"`");
            sheet.class.fault(gate, problem.form_help("choose a class and level, or give a monster's hit dice"));
            None
        }
        _ => {
            if sheet.level.is_given() {
                let problem = Problem::new("a monster has hit dice, not a level").help("give `hd` alone");
                sheet.level.fault(gate, problem.form_help("clear the level, or the hit dice"));
            }
            hit_dice(gate, sheet).map(|it| Class::Monster(hit_dice_under(sheet.catalogue.book(), it)))
        }
    }
}

/// The text counts a dragon or golem as 0+Y, where Y is its full hit points.
fn hit_dice(gate: &Gate, sheet: &Sheet) -> Option<HitDice> {
    let full = sheet.max_hp.get().map(std::slice::from_ref).or(sheet.hp.get().map(HitPoints::figures));
    let mut full = full.unwrap_or_default().iter().copied();
    let Some(hit_dice) = *sheet.place.need(gate, &sheet.hd, "\"4+1\"")? else {
        if !sheet.hp.is_given() {
            sheet.hp.fault(gate, Problem::new("hit dice of 0+hp need hit points").help("give them, or write 0+80"));
        }
        return Some(HitDice { dice: 0, per: NonZeroU16::MIN, plus: full.next()? });
    };
    if let Some(hp) =
        full.find(|&hp| hit_dice.dice == 0 && hp != hit_dice.plus && sheet.catalogue.book().matrix.is_none())
    {
        let wounded = format!(", or if it is wounded give {} as its `max_hp`", hit_dice.plus);
        let wounded = if hp < hit_dice.plus { wounded.as_str() } else { "" };
        let problem =
            Problem::new(format!("it fights as {hit_dice}, but a dragon or golem of {hp} hit points is 0+{hp}"));
        sheet.hd.warn(gate, problem.help(format!("write its hit dice as 0+hp{wounded}")));
    }
    Some(hit_dice)
}

/// What Strength or Dexterity adds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ability {
    /// In percent.
    pub(super) to_hit: i32,
    /// To damage or to AC, if it was given as a score or in points.
    points: i32,
}

/// Under a book with a matrix, a bare figure is a score, and a small signed one is in points.
pub(super) fn ability(fields: &Fields<'_>, key: &str, book: &RuleBook) -> Option<Ability> {
    let written = fields.node(key).and_then(Node::scalar).unwrap_or("").trim();
    let Some(matrix) = book.matrix.as_ref().filter(|_| !written.ends_with('%')) else {
        let to_hit = bonus(fields, key)?;
        rules::of_lost_percent(book, key, to_hit).into_iter().for_each(|problem| fields.warn(key, problem));
        return Some(Ability { to_hit, points: 0 });
    };
    let points = if written.starts_with(|c: char| matches!(c, '1'..='9')) {
        // Exceptional strength is written 18/76.
        let score = |_: &Node| value::parse_whole(written.split('/').next().unwrap_or(written), &SCORES);
        let help = "give a score, as 17, or a bonus with its sign, as \"+2\"";
        matrix.points_for(fields.get(key, |it| score(it).map_err(|problem| problem.help(help)))?)
    } else {
        fields.get(key, value::percent)?
    };
    if points.abs() >= Die::POINT && !written.starts_with(|c: char| c.is_ascii_digit()) {
        let doubt = (points.abs() < 2 * Die::POINT).then(|| {
            Problem::new(format!("{key} {points:+} is read as {points:+}% to hit, which is one point on d20"))
                .help(format!("write \"{points:+}%\" if you mean it"))
        });
        doubt.or(rules::of_lost_percent(book, key, points)).into_iter().for_each(|problem| fields.warn(key, problem));
        return Some(Ability { to_hit: points, points: 0 });
    }
    Some(Ability { to_hit: Die::POINT * points, points })
}

/// A to-hit bonus in percent, which is easily confused with an ability score or a d20 bonus.
fn bonus(fields: &Fields<'_>, key: &str) -> Option<i32> {
    let bonus = fields.get(key, value::percent)?;
    let written = fields.node(key).and_then(Node::scalar).unwrap_or("");
    if written.ends_with('%') {
        return Some(bonus);
    }
    let unsigned = written.starts_with(|c: char| c.is_ascii_digit());
    if unsigned && (3..=25).contains(&bonus) && bonus % 5 != 0 {
        fields.fault(key, ability_score(key, bonus));
    } else if unsigned && matches!(bonus, 10 | 15) {
        let problem = Problem::new(format!("{key} {bonus} is read as {bonus:+}% to hit, not as an ability score"));
        fields.warn(key, problem.help(format!("write {bonus:+} if you mean it")));
    } else if (1..=4).contains(&bonus.abs()) {
        let problem =
            Problem::new(format!("{key} {bonus:+} is read as {bonus:+}%, but may be meant as {:+}", 5 * bonus));
        let help = |quote| format!("a point on d20 is 5%; write {quote}{bonus:+}%{quote} if you mean it");
        fields.warn(key, problem.help(help("\"")).form_help(help("")));
    }
    Some(bonus)
}

pub(super) fn ability_score(key: &str, score: i32) -> Problem {
    Problem::new(format!("{key} {score} looks like an ability score")).help(format!(
        "give the to-hit bonus in percent, with its sign, as in {key} +10; only the d20 rule book reads scores"
    ))
}

pub(super) fn modifiers(fields: &Fields<'_>, key: &str) -> Option<Vec<Modifier>> {
    Some(fields.rows(key, limits::MODIFIERS).filter_map(|node| modifier_row(fields.gate, node)).collect())
}

pub(super) fn lasting_effects(fields: &Fields<'_>, key: &str) -> Option<Vec<LastingEffect>> {
    let rows = fields.rows(key, limits::MODIFIERS).filter_map(|node| {
        let row = fields.gate.fields(node, "an effect", keys::LASTING_EFFECT)?;
        let kind = row.get("kind", vocabulary::read_kind).map(Into::into);
        Some(LastingEffect { modifier: Arc::new(modifier(&row)?), kind })
    });
    Some(rows.collect())
}

pub(super) fn modifier_row(gate: &Gate, node: &Node) -> Option<Modifier> {
    modifier(&gate.fields(node, "a modifier", keys::MODIFIER)?)
}

fn modifier(fields: &Fields<'_>) -> Option<Modifier> {
    let modifier = value::modifier(fields, String::new());
    if modifier.is_none() {
        fields.lacks("figure", "add `to_hit`, `to_be_hit`, `grapple` or `to_save`, in percent");
    }
    Some(Modifier { label: fields.need("label", "\"bless\"", value::name)?, ..modifier? })
}

fn arm(gate: &Gate, sheet: &Sheet, profile: &mut Profile) {
    let (weapon, missile) = (sheet.weapon.get(), sheet.missile.get());
    if let Some((weapon, _)) = missile.filter(|(weapon, _)| weapon.missile.is_none()) {
        sheet.missile.fault(gate, Problem::new(format!("a {} cannot be thrown or shot", weapon.name)));
    }
    let plus = plus(gate, &sheet.weapon_plus, weapon.and_then(|(_, plus)| *plus));
    let (damage, times) = (sheet.damage.get(), sheet.attacks.value());
    if let (Some(times), Some(listed @ 2..)) = (times, damage.map(Vec::len))
        && times != listed
    {
        let problem = Problem::new(format!("`attacks` is {times}, but `damage` lists {listed}"));
        sheet.attacks.fault(gate, problem.help("remove `attacks`"));
    }
    let book = sheet.catalogue.book();
    let arm = |damage: Option<&Vec<Dice>>, usual: Option<&Dice>, plus| {
        // Damage that is written out has any magic in it already.
        let usual = usual.map(|dice| stronger(dice, if book.magic_damage { plus } else { 0 }));
        let attacks = match (damage.map(Vec::as_slice), &usual) {
            (Some([dice]), _) | (None, Some(dice)) => vec![dice.clone(); times.unwrap_or(1)],
            (listed, _) => listed.unwrap_or_default().to_vec(),
        };
        Arm { attacks, plus, kind: sheet.weapon_kind.value(), ..Arm::default() }
    };
    profile.melee = arm(damage, weapon.and_then(|(it, _)| it.melee.as_ref()), plus);
    profile.missile = match missile {
        Some((missile, plus)) => arm(None, missile.missile.as_ref(), plus.unwrap_or(0)),
        None => arm(damage, weapon.and_then(|(it, _)| it.missile.as_ref()), plus),
    };
    if let Some((weapon, _)) = weapon {
        (profile.melee.long, profile.melee.sets) = (weapon.long, weapon.sets);
        profile.melee.slow = book.two_handed_last && weapon.two_handed && weapon.melee.is_some();
    }
    profile.melee.attacks.iter_mut().for_each(|dice| *dice = stronger(dice, sheet.str.or_default().points));
    profile.missile.ranges = missile
        .or(weapon)
        .filter(|(it, _)| it.missile.is_some())
        .map_or(book.usual_ranges(), |(it, _)| ranges(book, it));
    profile.missile.spare = missile.is_some() && !profile.melee.attacks.is_empty();

    let has_weapon = sheet.weapon.is_given() || sheet.missile.is_given() || sheet.weapon_plus.is_given();
    if sheet.armed.value() == Some(false) && has_weapon {
        sheet.armed.fault(gate, Problem::new("one who has a weapon is armed").help("remove one or the other"));
    }
    let is_character = matches!(profile.class, Class::Character(..));
    profile.armed = sheet.armed.value().unwrap_or(has_weapon || damage.is_some() && is_character);
}

/// A touch that does no damage gains none, and a fixed figure stays at 1 or more.
fn stronger(dice: &Dice, points: i32) -> Dice {
    match dice.bonus() {
        ..=0 if dice.groups().is_empty() => dice.clone(),
        fixed if dice.groups().is_empty() => dice.plus(points.max(1 - fixed)),
        _ => dice.plus(points),
    }
}

/// The book's, unless an armoury has given the weapon its own.
pub fn ranges(book: &RuleBook, weapon: &Weapon) -> Ranges {
    let own = book.ranges.get(&weapon.name).filter(|_| {
        armoury::listed_weapon(armoury::built_in(), &weapon.name)
            .is_ok_and(|(listed, _)| listed.ranges == weapon.ranges)
    });
    own.copied().unwrap_or(weapon.ranges)
}

/// A magic plus, which may follow the thing's name or have a key of its own.
fn plus(gate: &Gate, own: &Slot<i32>, after_name: Option<i32>) -> i32 {
    if own.get().is_some() && after_name.is_some() {
        own.fault(gate, Problem::new("the plus is given twice").help("remove one"));
    }
    own.value().or(after_name).unwrap_or(0)
}

fn speeds(gate: &Gate, sheet: &Sheet, profile: &mut Profile) {
    let (given, fly) = (sheet.r#move.or_default(), sheet.fly.value());
    if given.fly.zip(fly).is_some_and(|(one, other)| one != other) {
        sheet.fly.fault(gate, Problem::new("`move` gives another speed in the air").help("give it only as `fly`"));
    }
    profile.speed = given.walk.or(sheet.armor.get().map(|(armour, _)| armour.speed)).unwrap_or(profile.speed);
    profile.fly = fly.or(given.fly).unwrap_or(0);
}

fn protect(gate: &Gate, sheet: &Sheet, profile: &mut Profile) {
    let weapons: Vec<&Weapon> = sheet.weapon.get().into_iter().chain(sheet.missile.get()).map(|it| &it.0).collect();
    let (armour, shield_plus) = (sheet.armor.get(), sheet.shield_plus.value());
    let shield = sheet.shield.value().unwrap_or(shield_plus.is_some());
    let both_hands = weapons.iter().find(|weapon| shield && weapon.two_handed);
    // Unlike armour's, a shield's magic is put away with it.
    let shield_plus = shield_plus.filter(|_| shield && both_hands.is_none()).unwrap_or(0);
    profile.armour_plus = plus(gate, &sheet.armor_plus, armour.and_then(|(_, plus)| *plus));
    profile.mail = armour.and_then(|(armour, _)| armour.mail);
    if let Some(ac) = sheet.ac.value() {
        (profile.ac, profile.ac_empty_handed) = (ac - shield_plus, ac);
        if let Some(problem) = value::ascending_ac(ac) {
            sheet.ac.warn(gate, problem);
        }
    } else if let Some((armour, _)) = armour {
        (profile.ac, profile.ac_empty_handed) =
            (armour.ac_with(shield, &weapons) - shield_plus, armour.ac_with(false, &[]));
        if let Some(weapon) = both_hands {
            let problem = Problem::new(format!("the shield does nothing, because a {} takes both hands", weapon.name));
            sheet.shield.warn(gate, problem);
        }
    }
}

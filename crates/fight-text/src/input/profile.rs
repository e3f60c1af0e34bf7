//! A combatant's figures, whether from a file's table or a phrase.

use std::num::NonZeroU16;

use affray_dice::Dice;
use affray_fight::{Arm, Armoury, Calling, Class, HitDice, Modifier, Profile, Weapon};
use affray_gate::{Fields, Gate, Node, Problem};

use super::value::{self, RACES, callings};
use super::{armoury, keys};
use crate::limits;

/// The AC of no armour, for sums in which AC plays no part.
const UNARMOURED: i32 = 9;

/// Reports every fault. Only the class is needed: the caller asks for whatever else it must have.
pub(super) fn read(fields: &Fields<'_>, armoury: &Armoury) -> Option<Profile> {
    let class = class(fields);
    let mut profile = Profile::plain(class.unwrap_or(Class::Character(Calling::Fighter, 1)), UNARMOURED);
    profile.strength = bonus(fields, "str");
    profile.dexterity = bonus(fields, "dex");
    profile.defense = fields.get("defense", value::percent).unwrap_or(0);
    profile.folk = fields.get("race", |node| value::choice(value::text(node)?, "a race", RACES)).flatten();
    profile.size = fields.get("size", value::whole(0..=1000)).unwrap_or(0);
    profile.legs = fields.get("legs", value::whole(0..=1000)).unwrap_or(2);
    profile.conditions = fields.each("conditions", value::condition).into();
    let modifiers = fields.items("modifiers");
    if modifiers.len() > limits::MODIFIERS {
        fields.fault("modifiers", Problem::new(format!("a combatant has at most {} modifiers", limits::MODIFIERS)));
    }
    profile.modifiers = modifiers.into_iter().filter_map(|node| standing_modifier(fields.gate, node)).collect();
    let weapons = arm(fields, armoury, &mut profile);
    protect(fields, armoury, &weapons, &mut profile);
    class.map(|_| profile)
}

fn class(fields: &Fields<'_>) -> Option<Class> {
    let calling = fields.get("class", |node| value::choice(value::text(node)?, "a class", callings()));
    let level = value::whole(0..=limits::LEVEL);
    match calling {
        Some(Some(_)) if fields.has("hd") => {
            let problem = Problem::new("a character has a level, not hit dice");
            fields.fault(
                "hd",
                problem
                    .help("remove `hd`, or `class` and `level`")
                    .form_help("clear the hit dice, or the class and level"),
            );
            None
        }
        Some(Some(calling)) => Some(Class::Character(calling, fields.need("level", "1", level)?)),
        None if fields.has("class") => fields.get("level", level).and(None),
        None if !fields.has("hd") => {
            let problem = fields.lack("class").help("add `class` and `level`, or for a monster `hd = \"4+1\"`");
            fields.fault("class", problem.form_help("choose a class and level, or give a monster's hit dice"));
            None
        }
        _ => {
            if fields.has("level") {
                fields.fault(
                    "level",
                    Problem::new("a monster has hit dice, not a level")
                        .help("give `hd` alone")
                        .form_help("clear the level, or the hit dice"),
                );
            }
            hit_dice(fields).map(Class::Monster)
        }
    }
}

/// The text counts a dragon or golem as 0+Y, where Y is its full hit points.
fn hit_dice(fields: &Fields<'_>) -> Option<HitDice> {
    let listed = fields.items(if fields.has("max_hp") { "max_hp" } else { "hp" });
    let mut full = listed.into_iter().filter_map(|node| value::whole(1..=limits::HIT_POINTS)(node).ok());
    if fields.node("hd").is_some_and(value::follows_hit_points) {
        if !fields.has("hp") {
            fields.fault("hp", Problem::new("hit dice of 0+hp need hit points").help("give them, or write 0+80"));
        }
        return Some(HitDice { dice: 0, per: NonZeroU16::MIN, plus: full.next()? });
    }
    let hit_dice = fields.need("hd", "\"4+1\"", value::hit_dice)?;
    if let Some(hp) = full.find(|&hp| hit_dice.dice == 0 && hp != hit_dice.plus) {
        let wounded = format!(", or if it is wounded give {} as its `max_hp`", hit_dice.plus);
        let wounded = if hp < hit_dice.plus { wounded.as_str() } else { "" };
        let problem =
            Problem::new(format!("it fights as {hit_dice}, but a dragon or golem of {hp} hit points is 0+{hp}"));
        fields.warn("hd", problem.help(format!("write its hit dice as 0+hp{wounded}")));
    }
    Some(hit_dice)
}

/// A to-hit bonus in percent, which is easily confused with an ability score or a d20 bonus.
fn bonus(fields: &Fields<'_>, key: &str) -> i32 {
    let Some(bonus) = fields.get(key, value::percent) else { return 0 };
    let written = fields.node(key).and_then(Node::scalar).unwrap_or("");
    if written.ends_with('%') {
        return bonus;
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
    bonus
}

pub(super) fn ability_score(key: &str, score: i32) -> Problem {
    Problem::new(format!("{key} {score} looks like an ability score"))
        .help(format!("give the to-hit bonus in percent, with its sign, as in {key} +10"))
}

fn standing_modifier(gate: &Gate, node: &Node) -> Option<Modifier> {
    modifier(&gate.fields(node, "a modifier", keys::MODIFIER)?)
}

pub(super) fn modifier(fields: &Fields<'_>) -> Option<Modifier> {
    let modifier = value::modifier(fields, String::new());
    if modifier.is_none() {
        fields.lacks("figure", "add `to_hit`, `to_be_hit`, `grapple` or `to_save`, in percent");
    }
    Some(Modifier { label: fields.need("label", "\"bless\"", value::name)?, ..modifier? })
}

/// Fills in the attacks, and returns the weapons carried.
fn arm<'a>(fields: &Fields<'_>, armoury: &'a Armoury, profile: &mut Profile) -> Vec<&'a Weapon> {
    let lookup = |key| fields.get(key, |node| armoury::weapon(armoury, value::text(node)?));
    let (weapon, missile) = (lookup("weapon"), lookup("missile"));
    if let Some((weapon, _)) = missile.filter(|(weapon, _)| weapon.missile.is_none()) {
        fields.fault("missile", Problem::new(format!("a {} cannot be thrown or shot", weapon.name)));
    }
    let plus = plus(fields, "weapon_plus", weapon.and_then(|(_, plus)| plus));
    let damage = fields.get("damage", value::attacks);
    let times = fields.get("attacks", value::whole(1..=limits::ATTACKS));
    if let (Some(times), Some(listed @ 2..)) = (times, damage.as_ref().map(Vec::len))
        && times != listed
    {
        fields.fault(
            "attacks",
            Problem::new(format!("`attacks` is {times}, but `damage` lists {listed}")).help("remove `attacks`"),
        );
    }
    let attacks = |damage: Option<&Vec<Dice>>, usual: Option<&Dice>| match (damage.map(Vec::as_slice), usual) {
        (Some([dice]), _) | (None, Some(dice)) => vec![dice.clone(); times.unwrap_or(1)],
        (listed, _) => listed.unwrap_or_default().to_vec(),
    };
    profile.melee =
        Arm { attacks: attacks(damage.as_ref(), weapon.and_then(|(it, _)| it.melee.as_ref())), plus, kind: None };
    profile.missile = match missile {
        Some((missile, plus)) => {
            Arm { attacks: attacks(None, missile.missile.as_ref()), plus: plus.unwrap_or(0), kind: None }
        }
        None => {
            Arm { attacks: attacks(damage.as_ref(), weapon.and_then(|(it, _)| it.missile.as_ref())), plus, kind: None }
        }
    };

    let has_weapon = ["weapon", "missile", "weapon_plus"].iter().any(|key| fields.has(key));
    let armed = fields.get("armed", value::flag);
    if armed == Some(false) && has_weapon {
        fields.fault("armed", Problem::new("one who has a weapon is armed").help("remove one or the other"));
    }
    profile.armed = armed.unwrap_or(has_weapon || damage.is_some() && matches!(profile.class, Class::Character(..)));
    weapon.into_iter().chain(missile).map(|(weapon, _)| weapon).collect()
}

/// A magic plus, which may follow the thing's name or have a key of its own.
fn plus(fields: &Fields<'_>, key: &str, after_name: Option<i32>) -> i32 {
    let own = fields.get(key, value::whole(value::PLUS));
    if own.is_some() && after_name.is_some() {
        fields.fault(key, Problem::new("the plus is given twice").help("remove one"));
    }
    own.or(after_name).unwrap_or(0)
}

fn protect(fields: &Fields<'_>, armoury: &Armoury, weapons: &[&Weapon], profile: &mut Profile) {
    let armour = fields.get("armor", |node| armoury::armour(armoury, value::text(node)?));
    let shield_plus = fields.get("shield_plus", value::whole(value::PLUS));
    let shield = fields.get("shield", value::flag).unwrap_or(shield_plus.is_some());
    let both_hands = weapons.iter().find(|weapon| shield && weapon.two_handed);
    // Unlike armour's, a shield's magic is put away with it.
    let shield_plus = shield_plus.filter(|_| shield && both_hands.is_none()).unwrap_or(0);
    profile.armour_plus = plus(fields, "armor_plus", armour.and_then(|(_, plus)| plus));
    profile.mail = armour.and_then(|(armour, _)| armour.mail);
    if let Some(ac) = fields.get("ac", value::ac) {
        (profile.ac, profile.ac_empty_handed) = (ac - shield_plus, ac);
        if let Some(problem) = value::ascending_ac(ac) {
            fields.warn("ac", problem);
        }
    } else if let Some((armour, _)) = armour {
        (profile.ac, profile.ac_empty_handed) =
            (armour.ac_with(shield, weapons) - shield_plus, armour.ac_with(false, &[]));
        if let Some(weapon) = both_hands {
            fields.warn(
                "shield",
                Problem::new(format!("the shield does nothing, because a {} takes both hands", weapon.name)),
            );
        }
    }
}

//! The percentile game's reference cards, made from the data and the code that the engine runs.

use std::num::NonZeroU16;

use affray_fight::grapple::{self, ANYONE, ATTACKER};
use affray_fight::to_hit::{self, Posture};
use affray_fight::{Armoury, Calling, Class, HitDice, Mail, Profile, Reach, Reason};
use affray_gate::output::{Card, Table};

use super::sums;

pub fn to_hit() -> Vec<Card> {
    let grid = |title: &str, rows: &str, class: &dyn Fn(u16) -> Class, notes: &[String]| {
        let acs = (-2..=9).rev();
        let mut table =
            Table::new(std::iter::once(format!("{rows} \\ AC")).chain(acs.clone().map(|ac| ac.to_string())));
        for level in 1..=16 {
            let attacker = Profile::plain(class(level), 9);
            let sum =
                |ac| to_hit::sum(&attacker, Reach::Melee, &Profile::plain(attacker.class, ac), Posture::default());
            table.row(std::iter::once(level).chain(acs.clone().map(|ac| to_hit::chance(&sum(ac)).into())));
        }
        Card::new(title, table, notes)
    };
    let notes = [
        "Roll the chance or less on d100; 00 always misses. By Howard Mahler, for PrinceCon.".to_owned(),
        "A monster of X+Y hit dice adds Y. With a weapon, it uses the fighters' card.".to_owned(),
        format!(
            "A held victim is at {:+}. By our ruling, each plus of a weapon or armour is {}.",
            to_hit::HELD,
            to_hit::PER_AC
        ),
    ];
    let character = |calling| move |level| Class::Character(calling, level);
    let monster = |dice| Class::Monster(HitDice { dice, per: NonZeroU16::MIN, plus: 0 });
    vec![
        grid("To hit: fighters, fighter/mages, and scouts with missiles", "Level", &character(Calling::Fighter), &[]),
        grid("To hit: clerics, and scouts in melee", "Level", &character(Calling::Cleric), &[]),
        grid("To hit: mages", "Level", &character(Calling::Mage), &[]),
        grid("To hit: monsters with natural weapons", "HD", &monster, &notes),
    ]
}

pub fn grappling() -> Card {
    let mut table = Table::new(["For", "Row", "Value"]);
    table.row(["base", "monster", &format!("{} × HD, plus Y (ruling)", grapple::PER_HIT_DIE)]);
    for calling in Calling::ALL {
        table.row(["base", calling.name(), &format!("{} × level", calling.grapple_per_level())]);
    }
    table.row(["anyone", "Strength to-hit bonus", &format!("× {}", grapple::PER_STRENGTH)]);
    table.row(["anyone", "Dexterity to-hit bonus", "× 1"]);
    let mut row = |role: &str, name: &str, value: i32| table.row([role, name, &format!("{value:+}")]);
    for mail in [Mail::Plate, Mail::Chain] {
        row("anyone", &sums::reason(&Reason::Mail { mail }), grapple::mail_penalty(mail));
    }
    row("anyone", "dwarf, elf or hobbit", grapple::SMALL_FOLK);
    row("anyone", "each foot or 50 lb over man-size", grapple::PER_SIZE);
    row("anyone", "more than two legs", grapple::MANY_LEGS);
    ANYONE.iter().for_each(|(condition, value)| row("anyone", condition.name(), *value));
    row("defender", "has a weapon", grapple::ARMED_DEFENDER);
    ATTACKER.iter().for_each(|(condition, value)| row("attacker", condition.name(), *value));
    let notes = [
        "The chance is the attacker's value less the defender's. By Howard Mahler, for PrinceCon.".to_owned(),
        "A pile-on adds the best value, half the next, a third of the third, and so on.".to_owned(),
        format!(
            "Keeping a hold is at {:+}, and may do {}. A helper ties the victim in two rounds.",
            grapple::KEEPING_HOLD,
            grapple::CRUSH
        ),
    ];
    Card::new("Grappling values", table, notes)
}

pub fn armoury(armoury: &Armoury) -> Vec<Card> {
    let mut armour = Table::new(["Armour", "AC", "With shield"]);
    for row in &armoury.armour {
        armour.row([row.name.clone(), row.ac.to_string(), row.ac_with(true, &[]).to_string()]);
    }
    let mut weapons = Table::new(["Weapon", "Melee", "Missile", "Hands", "AC"]);
    for row in &armoury.weapons {
        let [melee, missile] =
            [&row.melee, &row.missile].map(|dice| dice.as_ref().map_or("-".into(), ToString::to_string));
        let hands = if row.two_handed { "2" } else { "1" };
        weapons.row([row.name.as_str(), &melee, &missile, hands, &format!("{:+}", row.ac)]);
    }
    let note = ["These are stand-ins from other books: the 1995 rules do not print their weapon list."];
    vec![Card::new("Armour (a stand-in)", armour, [""; 0]), Card::new("Weapons (a stand-in)", weapons, note)]
}

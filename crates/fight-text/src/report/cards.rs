//! A fight's reference cards, made from the data and the code that the engine runs.

use std::num::NonZeroU16;

use affray_fight::field::{FROM_THE_REAR, HELD_BY_EACH, MOST_ATTACKERS, ON_A_RUNNER, RUN};
use affray_fight::grapple::{self, ANYONE, ATTACKER};
use affray_fight::to_hit::{self, Posture};
use affray_fight::{Armoury, Calling, Class, Field, HitDice, Mail, Profile, Reach, Reason, RuleBook};
use affray_gate::output::{Card, Table, list};

use super::{book_cards, field as words, sums};
use crate::input::profile;

pub fn to_hit(book: &RuleBook) -> Vec<Card> {
    if let Some(matrix) = &book.matrix {
        return book_cards::to_hit(book, matrix);
    }
    let grid = |title: &str, rows: &str, class: &dyn Fn(u16) -> Class, notes: &[String]| {
        let acs = (-2..=9).rev();
        let mut table =
            Table::new(std::iter::once(format!("{rows} \\ AC")).chain(acs.clone().map(|ac| ac.to_string())));
        for level in 1..=16 {
            let attacker = Profile::plain(class(level), 9);
            let sum = |ac| {
                to_hit::sum(book, &attacker, Reach::Melee, &Profile::plain(attacker.class, ac), Posture::default())
            };
            table.row(std::iter::once(level).chain(acs.clone().map(|ac| book.die().to_hit(sum(ac).total).into())));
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

pub fn field(book: &RuleBook) -> Card {
    let [rear, runner] = [FROM_THE_REAR, ON_A_RUNNER].map(|percent| sums::bonus(book, percent));
    let strike =
        if book.initiative.is_some() { "One who goes no more than his move may strike as he comes. " } else { "" };
    let walled = Field::NAMED.into_iter().filter(|it| it.1.places().is_some());
    let bands = book.bands.map(|(band, percent)| format!("{} {}", band.name(), sums::bonus(book, percent)));
    let rows = [
        ("Width", format!("Open ground has no walls. Or: {}.", list(walled.map(|it| words::field_text(it.1))))),
        ("The front", "Only those abreast give and take blows. A creature of size +2 takes two places.".into()),
        ("Long weapons", "They strike from the second rank, and a shorter one cannot strike back.".into()),
        ("The line", format!("It holds {HELD_BY_EACH} enemies for each member. The rest go round, if there is room.")),
        ("The rear", format!("Those who have gone round reach anyone, at {rear} to hit. Fliers pass over.")),
        ("Crowding", format!("At most {MOST_ATTACKERS} attack one combatant.")),
        ("Closing", format!("{strike}One who does nothing else runs {RUN} × his move, and strikes in the next round.")),
        ("Set weapons", "A spear or pike that is set against a runner does double damage.".into()),
        ("Leaving", format!("Withdraw at half a move, still fighting; or run, at {runner} to be hit.")),
        ("Flight", "Those who run get away, unless someone faster is told to chase them.".into()),
        ("Missiles", format!("Nobody shoots in a melee. By range: {}. Cover comes off too.", bands.join(", "))),
        ("Areas", "One catches as many as fit in it. A burst at a melee catches friends too.".into()),
    ];
    let notes = [
        match book.matrix {
            Some(_) => "Moving to strike and the ranges are the d20 book's. The rest is ours.",
            None => "The movement phase, ranges and running speeds are from later PrinceCon books. The rest is ours.",
        },
        "The game master's word outranks ranks and width. A brawl has none of this.",
    ];
    let rows = rows.map(|(topic, rule)| [topic.to_owned(), rule]);
    Card::new("The field", Table::new(["For", "Rule"]).with(rows), notes)
}

pub fn armoury(book: &RuleBook, armoury: &Armoury) -> Vec<Card> {
    let mut armour = Table::new(["Armour", "AC", "With shield", "Move"]);
    for row in &armoury.armour {
        let [ac, shielded] = [row.ac, row.ac_with(true, &[])].map(|ac| sums::ac(book, ac).to_string());
        armour.row([row.name.clone(), ac, shielded, row.speed.to_string()]);
    }
    let mut weapons = Table::new(["Weapon", "Melee", "Missile", "Hands", "AC", "Reach"]);
    for row in &armoury.weapons {
        let [melee, missile] =
            [&row.melee, &row.missile].map(|dice| dice.as_ref().map_or("-".into(), ToString::to_string));
        let hands = if row.two_handed { "2" } else { "1" };
        let ranges = row.missile.as_ref().map(|_| words::ranges_text(profile::ranges(book, row).0));
        let reach = [ranges.as_deref(), row.long.then_some("long"), row.sets.then_some("sets")];
        let reach = Vec::from_iter(reach.into_iter().flatten()).join(", ");
        weapons.row([row.name.as_str(), &melee, &missile, hands, &format!("{:+}", row.ac), &reach]);
    }
    let note = [
        &format!(
            "Ranges are feet, to {}. A long weapon strikes from the second rank.",
            book.bands.map(|it| it.0.name()).join("/")
        ),
        "These are stand-ins from other books: the 1995 rules do not print their weapon list.",
    ];
    vec![Card::new("Armour (a stand-in)", armour, [""; 0]), Card::new("Weapons (a stand-in)", weapons, note)]
}

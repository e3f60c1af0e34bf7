//! Reference cards, made from the data and the code that the engine runs.

use std::num::NonZeroU16;

use serde::Serialize;
use ts_rs::TS;

use super::fight::sums;
use super::{Line, Table};
use crate::arena::{Action, Book};
use crate::percentile::grapple::{self, ANYONE, ATTACKER};
use crate::percentile::to_hit::{self, Posture};
use crate::percentile::{Armoury, Calling, Class, HitDice, Mail, Profile, Reach, Reason};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Card {
    pub title: String,
    #[serde(flatten)]
    pub table: Table,
    pub notes: Vec<String>,
}

impl Card {
    pub(super) fn new<T: ToString>(title: &str, table: Table, notes: impl IntoIterator<Item = T>) -> Self {
        Self { title: title.to_owned(), table, notes: notes.into_iter().map(|note| note.to_string()).collect() }
    }

    pub fn lines(&self) -> Vec<Line> {
        let notes = self.notes.iter().map(|note| Line::at(1).faint(note));
        std::iter::once(Line::heading(&self.title)).chain(self.table.wrapped().lines(1)).chain(notes).collect()
    }
}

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
        weapons.row([
            row.name.as_str(),
            &melee,
            &missile,
            if row.two_handed { "2" } else { "1" },
            &format!("{:+}", row.ac),
        ]);
    }
    let note = ["These are stand-ins from other books: the 1995 rules do not print their weapon list."];
    vec![Card::new("Armour (a stand-in)", armour, [""; 0]), Card::new("Weapons (a stand-in)", weapons, note)]
}

pub fn arena(book: &Book) -> Vec<Card> {
    let mut cells = Table::new(std::iter::once("").chain(Action::all().map(Action::code)));
    for attack in Action::all().filter(|action| action.is_attack()) {
        let row = Action::all().map(|against| char::from(book.cells.get(attack, against)).to_string());
        cells.row(std::iter::once(attack.to_string()).chain(row));
    }
    let key = [
        "The row is the attack; the column is the opponent's action. By John M. Seaton, in The Dragon #2.",
        "x stopped, * stopped and a grab may be tried, n normal, 2 double, 3 triple, o swept, - does not apply.",
    ];
    let amended = book.cells.amendments().map(|it| format!("This club's house rule, and not Seaton's: {it}"));
    let key = key.map(String::from).into_iter().chain(amended);
    let mut actions = Table::new(["Blocks", "Moves", "Strikes", "Kicks"]);
    let column = |from, to| Action::all().filter(move |action| (from..=to).contains(action)).collect::<Vec<_>>();
    let columns = [
        column(Action::HighBlock, Action::KneeBlock),
        column(Action::Rest, Action::Duck),
        column(Action::ReversePunch, Action::KnifeHand),
        column(Action::FrontKick, Action::Stamp),
    ];
    for row in 0..columns[0].len() {
        actions.row(
            columns.iter().map(|column| column.get(row).map_or(String::new(), |it| format!("{it:3} {}", it.name()))),
        );
    }
    let orders = [
        "An order is a move alone; a kick, KB or neither, with up to two hands of blocks; or a strike with a",
        "hand block or a second strike. An X-block takes both hands. Join actions with +, as in FK+HB+MB.",
        "Strikes need arm's length and kicks need kicking range, where a bout starts.",
        "Every set but the first needs an R. No kick may stand in four units running.",
    ];
    vec![Card::new("The arena's table", cells, key), Card::new("Actions", actions, orders)]
}

/// A book's switches, as its file would give them.
pub fn switches(book: Book) -> Vec<(String, String)> {
    let serde_json::Value::Object(switches) = serde_json::json!(book) else { return Vec::new() };
    let plain = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let listed = |items: &Vec<_>| items.iter().map(plain).collect::<Vec<_>>().join("; ");
    switches.into_iter().map(|(name, value)| (name, value.as_array().map_or_else(|| plain(&value), listed))).collect()
}

pub fn books(books: &[(&str, Book)]) -> Card {
    let mut table = Table::new(std::iter::once("Switch").chain(books.iter().map(|book| book.0)));
    let columns: Vec<_> = books.iter().map(|book| switches(book.1)).collect();
    for (name, _) in columns.iter().max_by_key(|column| column.len()).into_iter().flatten() {
        let values = columns.iter().map(|column| column.iter().find(|it| it.0 == *name).map_or("", |it| &it.1));
        table.row(std::iter::once(name.as_str()).chain(values));
    }
    let notes = [
        "guard: against several actions, `best` takes the cell kindest to the defender; `stepped` takes the",
        "  worst, less a step for each block that stops the attack; `single` allows one action an order.",
        "ring: in a `tight` one, nobody gets beyond kicking range.",
        "wrong_range: with `rest`, a kick against a strike, or a strike against a kick, uses the R column.",
        "A club can also set bare_kicks, half_strength_below, change_roll and cells: see `affray new book`.",
        "`printed` adds only our rulings and a turn limit to Seaton's article. Other books are house rules.",
    ];
    Card::new("Rule books", table, notes)
}

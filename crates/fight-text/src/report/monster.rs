//! A monster, as a bestiary shows it.

use std::sync::Arc;

use affray_fight::{Arm, Class, Combatant, Deed, Defences, Encounter, RuleBook, SaveKind};
use affray_gate::output::{Line, Table};
use serde::Serialize;

use super::{field, power_text, sums};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Monster {
    pub name: String,
    /// Its hit dice, or a character's class and level.
    pub hd: String,
    /// Its whole hit dice, as saves and powers count them.
    pub level: u16,
    /// Unless they are rolled for each fight.
    pub hp: Option<i32>,
    /// As the rule book shows it.
    pub ac: i32,
    /// `THAC0 17` or `attack bonus +2`, under a book that has those.
    pub attack: Option<String>,
    /// A score or a percentage, unless it never rolls.
    pub morale: Option<String>,
    /// Each of a round's melee attacks, as in `1d3/1d3/1d6`.
    pub damage: Option<String>,
    pub missile: Option<String>,
    /// The feet up to which its missile is at each of its three ranges.
    pub ranges: Option<[u16; 3]>,
    /// Feet a round.
    #[serde(rename = "move")]
    pub speed: u16,
    /// Or 0, if it cannot.
    pub fly: u16,
    pub armed: bool,
    pub size: i32,
    pub legs: u16,
    pub tags: Vec<String>,
    pub saves: Vec<SaveChance>,
    pub defences: Vec<String>,
    pub powers: Vec<DescribedPower>,
    /// What is left to the game master.
    pub note: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct SaveChance {
    pub against: &'static str,
    pub chance: i32,
    /// As the rule book shows it: `45`, or `12+`.
    pub roll: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct DescribedPower {
    pub name: String,
    pub text: String,
}

pub(super) fn hd(class: Class) -> String {
    if let Class::Monster(dice) = class { dice.to_string() } else { class.to_string() }
}

impl Monster {
    pub fn of(book: &Arc<RuleBook>, Combatant { name, profile, hp, note, tactic, morale, .. }: &Combatant) -> Self {
        let (class, defences) = (profile.class, &profile.defences);
        let attacks = |arm: &Arm| arm.attacks.iter().map(ToString::to_string).reduce(|all, one| format!("{all}/{one}"));
        let alone = Encounter { book: book.clone(), ..Encounter::plain(Vec::new(), Vec::new()) };
        let save = |kind: SaveKind| {
            let chance = alone.save::<i32>(profile, class, kind);
            SaveChance { against: kind.name(), chance, roll: sums::target(book, chance.clamp(0, 100) as u8) }
        };
        let described = profile
            .powers
            .iter()
            .map(|it| DescribedPower { name: it.name.clone(), text: power_text::describe(book, it) });
        // Plain `damage` serves at either reach, so that alone does not make it an archer.
        let shoots =
            *tactic == Deed::Shoot || profile.missile.attacks != profile.melee.attacks || profile.missile.spare;
        let missile = attacks(&profile.missile).filter(|_| shoots);
        Self {
            name: name.clone(),
            hd: hd(class),
            level: class.level(),
            hp: *hp,
            ac: sums::ac(book, profile.ac),
            attack: profile.thac0_as(book, class).map(|it| sums::thac0(book, it)),
            morale: morale.filter(|&it| it < 100).map(|it| sums::morale(book, it)),
            damage: attacks(&profile.melee),
            ranges: missile.as_ref().map(|_| profile.missile.ranges.0),
            missile,
            speed: profile.speed,
            fly: profile.fly,
            armed: profile.armed,
            size: profile.size,
            legs: profile.legs,
            tags: defences.tags.clone(),
            saves: SaveKind::ALL.map(save).into(),
            defences: power_text::defences(book, &Defences { saves: Default::default(), ..defences.clone() }),
            powers: described.collect(),
            note: note.clone(),
        }
    }

    pub fn lines(&self) -> Vec<Line> {
        let joined = |parts: Vec<Option<String>>| parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let figures = joined(vec![
            Some(format!("HD {}", self.hd)),
            self.hp.map(|hp| format!("{hp} hp")),
            Some(format!("AC {}", self.ac)),
            self.attack.clone(),
            self.damage.as_ref().map(|damage| format!("damage {damage}")),
            self.missile.as_ref().map(|damage| format!("missile {damage}")),
            self.ranges.map(|ranges| format!("range {}", field::ranges_text(ranges))),
            Some(format!("move {}", field::speed_text(self.speed, self.fly))),
            self.morale.as_ref().map(|morale| format!("morale {morale}")),
            self.armed.then(|| "armed".into()),
            (self.size != 0).then(|| format!("size {:+}", self.size)),
            (self.legs != 2).then(|| format!("{} legs", self.legs)),
        ]);
        let saves = self.saves.iter().map(|save| Some(format!("{} {}", save.against, save.roll)));
        let facts = [("Figures", figures), ("Tags", self.tags.join(", ")), ("Saves", joined(saves.collect()))];
        let powers = self.powers.iter().map(|power| (power.name.as_str(), power.text.clone()));
        let rest = [("Defences", self.defences.join("; ")), ("Not played", self.note.clone().unwrap_or_default())];
        let mut table = Table::new([""; 2]);
        for (label, text) in facts.into_iter().chain(powers).chain(rest).filter(|(_, text)| !text.is_empty()) {
            table.row([label, &text]);
        }
        [Line::heading(&self.name)].into_iter().chain(table.wrapped().lines(1)).collect()
    }
}

/// A line for each.
pub fn listing(monsters: &[Monster]) -> Vec<Line> {
    let mut table = Table::new(["Name", "HD", "AC", "Damage", "Move", "Powers and defences"]);
    for monster in monsters {
        let powers = monster.powers.iter().map(|power| power.name.as_str());
        let powers: Vec<_> = powers.chain(monster.defences.iter().map(String::as_str)).collect();
        let damage = monster.damage.clone().unwrap_or("-".into());
        let (ac, speed) = (monster.ac.to_string(), field::speed_text(monster.speed, monster.fly));
        table.row([monster.name.clone(), monster.hd.clone(), ac, damage, speed, powers.join("; ")]);
    }
    table.wrapped().lines(0)
}

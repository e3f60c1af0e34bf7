//! Rolling a party that is ready to play. The method is ours, and its lists are in `data/party.toml`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use affray_dice::{Seeded, Throw};
use affray_fight::{Calling, Class, Die, Matrix};
use affray_gate::{Faults, Form, Problem, Source};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::input::ground::Asked;
use crate::input::include;
use crate::input::powers::Library;
use crate::input::rules::{self, Chosen};
use crate::report::paper::{self, Paper};

pub const LEVELS: RangeInclusive<u16> = 1..=20;
pub const SIZES: RangeInclusive<u16> = 1..=20;
pub const USUAL_SIZE: u16 = 6;

const SCORES: [&str; 6] = ["str", "int", "wis", "dex", "con", "cha"];
/// A lower score is rolled again.
const LEAST_SCORE: u16 = 6;
const MOST_HIT_DICE: u16 = 9;

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Lists {
    places: Vec<Vec<String>>,
    kind: Vec<Kind>,
    names: BTreeMap<String, Vec<String>>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Kind {
    name: String,
    class: String,
    race: Option<String>,
    most_level: Option<u16>,
    best: Vec<String>,
    hit_die: u16,
    later_hp: i32,
    armor: Vec<(u16, String)>,
    arms: Vec<Arms>,
    weapon_plus: Vec<u16>,
    armor_plus: Vec<u16>,
    potion: Option<u16>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Arms {
    weapon: String,
    #[serde(default)]
    shield: bool,
    missile: Option<String>,
}

/// A test shows that its file reads.
static LISTS: LazyLock<Lists> =
    LazyLock::new(|| toml::from_str(include_str!("../data/party.toml")).unwrap_or_default());

/// In the order of `SCORES`.
#[derive(Clone, Copy, Debug)]
pub struct Scores([u16; SCORES.len()]);

#[derive(Debug, Serialize)]
pub struct Character {
    /// His `[[combatant]]` table.
    #[serde(flatten)]
    pub entry: Form,
    pub scores: Scores,
}

#[derive(Debug)]
pub struct Party {
    pub level: u16,
    pub seed: u64,
    pub rules: Chosen,
    pub characters: Vec<Character>,
}

impl Party {
    /// One seed gives the same people under every book.
    pub fn roll(level: u16, size: u16, rules: Chosen, seed: u64) -> Result<Self, Problem> {
        for (what, figure, range) in [("level", level, LEVELS), ("size", size, SIZES)] {
            if !range.contains(&figure) {
                return Err(Problem::new(format!("a party's {what} is from {} to {}", range.start(), range.end())));
            }
        }
        let (mut dice, mut names) = (Seeded::new(seed), LISTS.names.clone());
        let places = LISTS.places.iter().cycle().take(size.into());
        let kinds = places.map(|choices| {
            let name = choices.get(dice.lot(choices.len()));
            let fits = |it: &Kind| Some(&it.name) == name && it.most_level.is_none_or(|most| level <= most);
            LISTS.kind.iter().position(fits).unwrap_or(0)
        });
        let mut kinds: Vec<_> = kinds.collect();
        kinds.sort_unstable();
        let characters = kinds.into_iter().map(|place| {
            let kind = LISTS.kind.get(place)?;
            let free = names.get_mut(kind.race.as_deref().unwrap_or("human")).filter(|it| !it.is_empty())?;
            kind.roll(free.swap_remove(dice.lot(free.len())), level, &rules, &mut dice)
        });
        let characters = characters.collect::<Option<_>>().ok_or(Problem::new("the lists have too few characters"))?;
        Ok(Self { level, seed, rules, characters })
    }

    /// The text of its file.
    pub fn toml(&self) -> Result<String, Problem> {
        let written =
            |table: Json| toml::to_string(&table).map_err(|it| Problem::new(format!("cannot write the file: {it}")));
        let (size, Self { level, seed, .. }) = (self.characters.len(), self);
        let mut text =
            format!("# A party of {size} at level {level}, rolled by affray's own method from seed {seed}.\n");
        if self.rules != Chosen::default() {
            text += &written(json!({ "rules": self.rules.written }))?;
        }
        for Character { entry, scores } in &self.characters {
            text += &format!("\n[[combatant]]\n# {scores}\n{}", written(json!(entry))?);
        }
        Ok(text)
    }

    /// A sheet for each player, from the file as it is read.
    pub fn sheets(&self) -> Result<Paper, Faults> {
        let read = include::party(&Source::new("the party", &self.toml()?), &Asked::default())?;
        let mut sheets = paper::characters(&read.value, &self.characters);
        sheets.key.push(format!("Rolled by affray's own method, from seed {}.", self.seed));
        Ok(sheets)
    }
}

impl Kind {
    fn roll(&self, name: String, level: u16, rules: &Chosen, dice: &mut Seeded) -> Option<Character> {
        let own = rules.book.matrix.as_ref();
        // Mahler's text has bonuses for Strength and Dexterity, but not the scores that earn them.
        let matrix = own.or(rules::d20().matrix.as_ref())?;
        let scores = Scores::roll(&self.best, dice);
        let hp = self.hit_points(level, matrix.points_for(scores.of("con")), dice);
        let arms = self.arms.get(dice.lot(self.arms.len()))?;
        let (_, armour) = self.armor.iter().rfind(|row| row.0 <= level)?;
        let magic = |thing: &str, gains: &[u16]| match gains.iter().filter(|&&from| from <= level).count() {
            0 => thing.to_owned(),
            plus => format!("{thing} +{plus}"),
        };
        let calling = Calling::ALL.into_iter().find(|it| it.name() == self.class)?;
        let spells = spells(Class::Character(calling, level));
        let keys = [
            ("name", json!(name)),
            ("side", json!("party")),
            ("class", json!(if own.is_some() { &self.name } else { &self.class })),
            ("level", json!(level)),
            ("race", json!(self.race.as_ref().filter(|_| own.is_none()))),
            ("hp", json!(hp)),
            ("armor", json!(magic(armour, &self.armor_plus))),
            ("shield", json!(arms.shield.then_some(true))),
            ("weapon", json!(magic(&arms.weapon, &self.weapon_plus))),
            ("missile", json!(arms.missile)),
        ];
        let powers = [
            ("powers", json!(Some(spells).filter(|it| !it.is_empty()))),
            ("extra_powers", json!(self.potion.filter(|&from| from <= level).map(|_| ["healing potion"]))),
        ];
        let keys = keys.into_iter().chain(scores.keys(matrix, own.is_some())).chain(powers);
        let entry = keys.filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.to_owned(), value)).collect();
        Some(Character { entry, scores })
    }

    /// The first die is full, and each gives at least 1.
    fn hit_points(&self, level: u16, constitution: i32, dice: &mut Seeded) -> i32 {
        let rolled = (1..level.min(MOST_HIT_DICE)).map(|_| dice.faces(Throw::of(1, self.hit_die.into())).1);
        let of_dice: i32 = [self.hit_die.into()].into_iter().chain(rolled).map(|it| (it + constitution).max(1)).sum();
        of_dice + self.later_hp * i32::from(level.saturating_sub(MOST_HIT_DICE))
    }
}

/// The usual list, written out so that its player can change it.
fn spells(class: Class) -> Vec<String> {
    let library = Library::built_in();
    let listed = library.usual(class).iter().map(|power| {
        let once = library.powers().iter().find(|row| row.name == power.name).and_then(|row| row.uses);
        match power.uses.filter(|_| power.uses != once) {
            Some(uses) => format!("{} x{uses}", power.name),
            None => power.name.clone(),
        }
    });
    listed.collect()
}

impl Scores {
    /// 3d6 in order, and then the highest are swapped into the `best`.
    fn roll(best: &[String], dice: &mut Seeded) -> Self {
        let mut scores = SCORES.map(|_| {
            let mut throws = std::iter::repeat_with(|| dice.faces(Throw::of(3, 6)).1 as u16);
            throws.find(|&score| score >= LEAST_SCORE).unwrap_or(LEAST_SCORE)
        });
        let mut open = Vec::from_iter(0..SCORES.len());
        for wanted in best.iter().filter_map(|name| SCORES.iter().position(|it| it == name)) {
            let highest = open.iter().copied().max_by_key(|&place| scores[place]).unwrap_or(wanted);
            scores.swap(wanted, highest);
            open.retain(|&place| place != wanted);
        }
        Self(scores)
    }

    fn named(self) -> impl Iterator<Item = (&'static str, u16)> {
        SCORES.into_iter().zip(self.0)
    }

    fn of(self, name: &str) -> u16 {
        self.named().find(|it| it.0 == name).map_or(0, |it| it.1)
    }

    /// The keys that bring them into a fight: as scores, or else as the percentages that they are worth.
    fn keys(self, matrix: &Matrix, reads_scores: bool) -> Vec<(&'static str, Json)> {
        let percent = |name| match matrix.points_for(self.of(name)) {
            0 => Json::Null,
            points => format!("{:+}%", Die::POINT * points).into(),
        };
        match reads_scores {
            true => vec![("str", self.of("str").into()), ("dex", self.of("dex").into())],
            false => vec![("str", percent("str")), ("dex", percent("dex")), ("defense", percent("dex"))],
        }
    }
}

impl std::fmt::Display for Scores {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let each = self.named().map(|(name, score)| format!("{}{} {score}", name[..1].to_uppercase(), &name[1..]));
        f.write_str(&Vec::from_iter(each).join(", "))
    }
}

impl Serialize for Scores {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.named())
    }
}

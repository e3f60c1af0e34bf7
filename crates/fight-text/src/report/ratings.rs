//! A bestiary's ratings, in words and for scripts.

use std::cmp::Ordering;
use std::sync::Arc;

use affray_fight::odds::rating::{Count, MAX_COUNT, Worth};
use affray_fight::{Combatant, RuleBook};
use affray_gate::output::chance::{self, Bounds, bounds};
use affray_gate::output::{Line, Table};
use serde::Serialize;

use super::field::GroundJson;
use super::monster::hd;

#[derive(Clone, Debug)]
pub struct Rated {
    pub monster: Combatant,
    pub worth: Worth,
    /// With a party.
    pub count: Option<Count>,
}

#[derive(Clone, Debug)]
pub struct Ratings {
    pub monsters: Vec<Rated>,
    /// The party's chance that the counts aim at, if there is a party.
    pub wanted: Option<f64>,
    pub book: Arc<RuleBook>,
    /// The reference parties fight on it too.
    pub ground: GroundJson,
    pub trials: u64,
    pub seed: u64,
}

#[derive(Debug, Serialize)]
pub struct RatingsJson<'a> {
    monsters: Vec<RatedJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wanted: Option<f64>,
    rules: &'a str,
    ground: &'a GroundJson,
    trials: u64,
    seed: u64,
}

#[derive(Debug, Serialize)]
struct RatedJson<'a> {
    name: &'a str,
    hd: String,
    worth: f64,
    /// `above` or `below`, if it is off the scale.
    beyond: Option<&'static str>,
    #[serde(flatten)]
    count: Option<CountJson>,
    powers: Vec<&'a str>,
    not_simulated: Option<&'a str>,
    incomplete: Option<&'a str>,
}

#[derive(Debug, Serialize)]
struct CountJson {
    count: u32,
    probability: f64,
    interval: Bounds,
    character_dies: f64,
}

impl Rated {
    fn powers(&self) -> Vec<&str> {
        self.monster.profile.powers.iter().map(|power| power.name.as_str()).collect()
    }
}

impl Ratings {
    pub fn json(&self) -> RatingsJson<'_> {
        let monsters = self.monsters.iter().map(|it| RatedJson {
            name: &it.monster.name,
            hd: hd(it.monster.profile.class),
            worth: (100.0 * it.worth.hit_dice).round() / 100.0,
            beyond: it.worth.beyond.map(|end| if end == Ordering::Less { "below" } else { "above" }),
            count: it.count.map(|Count { count, wins, character_dies }| CountJson {
                count,
                probability: wins.probability,
                interval: bounds(wins),
                character_dies: character_dies.probability,
            }),
            powers: it.powers(),
            not_simulated: it.monster.note.as_deref(),
            incomplete: it.monster.incomplete.as_deref(),
        });
        let Self { wanted, ref ground, trials, seed, .. } = *self;
        RatingsJson { monsters: monsters.collect(), wanted, rules: &self.book.name, ground, trials, seed }
    }

    pub fn table(&self) -> Table {
        let counted = ["Count", "Party wins", "A death"].into_iter().filter(|_| self.wanted.is_some());
        let mut table = Table::new(["Monster", "HD", "Worth"].into_iter().chain(counted).chain(["Powers"]));
        for it in &self.monsters {
            let bound = it.worth.beyond.map_or("", |end| if end == Ordering::Less { "<" } else { ">" });
            let worth = format!(
                "{bound}{:.*}",
                [0.995, 9.95].into_iter().filter(|&below| it.worth.hit_dice < below).count(),
                it.worth.hit_dice
            );
            let counted = it.count.iter().flat_map(|Count { count, wins, character_dies }| {
                [count.to_string(), chance::rough(*wins), chance::rough(*character_dies)]
            });
            let marks = [(&it.monster.note, " *"), (&it.monster.incomplete, " (incomplete)")];
            let name = marks.iter().filter(|it| it.0.is_some()).fold(it.monster.name.clone(), |name, it| name + it.1);
            table.row(
                [name, hd(it.monster.profile.class), worth].into_iter().chain(counted).chain([it.powers().join(", ")]),
            );
        }
        table
    }

    pub fn lines(&self) -> Vec<Line> {
        let worth = "Worth is the hit dice of the plain monster that is as dangerous to the reference parties.";
        let count = self.wanted.map(|wanted| {
            format!(
                "Count, from 1 to {MAX_COUNT}, is how many bring your party's chance nearest {}.",
                chance::wanted(wanted)
            )
        });
        let starred = self.monsters.iter().any(|it| it.monster.note.is_some());
        let starred = starred.then(|| "* It has an ability that is not simulated, so it may be worth more.".to_owned());
        let method = format!(
            "Simulated from seed {}, with {} fights at each count that decides.",
            self.seed,
            chance::count(self.trials)
        );
        let notes = [
            Some(worth.to_owned()),
            count,
            starred,
            super::book(&self.book),
            Some(self.ground.text.clone()),
            Some(method),
        ]
        .into_iter()
        .flatten();
        let notes = notes.map(|text| Line::blank().faint(text));
        self.table().lines(0).into_iter().chain([Line::blank()]).chain(notes).collect()
    }
}

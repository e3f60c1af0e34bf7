//! The entries of an encounter file that a study varies, and the values that they take.

use affray_fight::{Class, Encounter, Side};
use affray_gate::words::{fold, quote};
use affray_gate::{Faults, Gate, Problem};

use super::ground::Asked;
use super::scenario::Scenario;
use super::{Sheet, keys, value};

/// The most cells in a sweep.
pub const MAX_POINTS: usize = 2500;

/// One key of one `[[combatant]]` table, or of the ground.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// `None` for the ground.
    pub entry: Option<String>,
    pub key: &'static str,
    pub side: Side,
    /// A monster's level is its hit dice, and it keeps their plus.
    plus: i32,
    /// The entry is a dragon or golem, whose hit dice change with its hit points.
    by_hit_points: bool,
}

impl Field {
    /// `distance`, `field` or `width`.
    pub fn of_the_ground(text: &str) -> Option<Self> {
        let key = ["distance", "field", "width"].into_iter().find(|key| fold(text) == *key)?;
        Some(Self { entry: None, key, side: Side(0), plus: 0, by_hit_points: false })
    }

    /// The key of the file that it changes. A width is a `field`.
    pub fn file_key(&self) -> &'static str {
        if self.key == "width" { "field" } else { self.key }
    }

    /// The values that balancing searches, unless told otherwise.
    pub fn range(&self) -> Result<std::ops::RangeInclusive<u32>, Problem> {
        match self.key {
            "count" => Ok(1..=500),
            "level" | "hd" => Ok(1..=50),
            "hp" => Ok(1..=5000),
            key => Err(Problem::new(format!("`{key}` cannot be balanced"))
                .help("vary count, level or hp, or use `affray sweep`")),
        }
    }

    /// One of its values, as a file would have it.
    fn written(&self, value: &str) -> String {
        match self.key {
            // In a sweep, `str=0..20` can only be percentages.
            "str" | "dex" => format!("{}%", value.trim_end_matches('%')),
            _ if self.plus != 0 => format!("{value}{:+}", self.plus),
            _ => value.to_owned(),
        }
    }
}

impl std::fmt::Display for Field {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.entry.iter().try_for_each(|entry| write!(f, "{entry}."))?;
        f.write_str(self.key)
    }
}

/// `Orc.count` or `distance`.
pub fn field(text: &str, encounter: &Encounter) -> Result<Field, Problem> {
    if let Some(field) = Field::of_the_ground(text) {
        return Ok(field);
    }
    let (name, key) = text.rsplit_once('.').ok_or_else(|| {
        Problem::new(format!("{} does not say what to vary", quote(text)))
            .help("give an entry and a key, as in Orc.count; or distance, width or field")
    })?;
    let entries =
        encounter.combatants.chunk_by(|a, b| a.group == b.group).map(|group| (group[0].group.as_str(), &group[0]));
    let model = value::choice(name, "an entry of this file", entries.collect::<Vec<_>>())?;
    let (key, plus) = match (fold(key).as_str(), model.profile.class) {
        ("number", _) => ("count", 0),
        ("level", Class::Monster(hit_dice)) if hit_dice.dice == 0 => {
            let problem = Problem::new(format!("{} is 0+Y, so its hit points are its level", model.group));
            return Err(problem.help(format!("vary {}.hp", model.group)));
        }
        ("level", Class::Monster(hit_dice)) => ("hd", hit_dice.plus),
        _ => (key, 0),
    };
    let keys = keys::COMBATANT.iter().filter(|key| !["name", "side", "monster"].contains(&key.name()));
    let spellings = keys.flat_map(|key| key.spellings.split('|').map(|spelling| (spelling, key.name())));
    let key = value::choice(key, "a key that can be varied", spellings)?;
    let by_hit_points = matches!(model.profile.class, Class::Monster(hit_dice) if hit_dice.dice == 0);
    Ok(Field { entry: Some(model.group.clone()), key, side: model.side, plus, by_hit_points })
}

/// `Orc.count=1..10`, `Brand.hp=10..50:5` or `Brand.tactic=attack,crush`.
pub fn axis<F>(text: &str, field: impl Fn(&str) -> Result<F, Problem>) -> Result<(F, Vec<String>), Problem> {
    let help = "write it as Orc.count=1..10, Brand.hp=10..50:5 or Brand.tactic=attack,crush";
    // A name may itself hold an `=`, so the one that counts is the first after a full stop.
    let equals = text.match_indices('=').map(|found| found.0).find(|&at| text[..at].contains('.')).or(text.find('='));
    let (name, listed) = equals
        .map(|at| (&text[..at], &text[at + 1..]))
        .ok_or_else(|| Problem::new(format!("{} has no values", quote(text))).help(help))?;
    let mut values = Vec::new();
    for item in listed.split(',').map(str::trim) {
        if item.contains("..") {
            let (range, step) = item.split_once(':').unwrap_or((item, "1"));
            let step = value::parse_whole(step, &(1..=1_000_000))?;
            values.extend(self::range(range)?.step_by(step).take(MAX_POINTS + 1).map(|value| value.to_string()));
        } else if item.is_empty() {
            return Err(Problem::new(format!("{} has an empty value", quote(text))).help(help));
        } else {
            values.push(item.to_owned());
        }
    }
    Ok((field(name.trim())?, values))
}

/// `1..10`, which includes both.
pub fn range(text: &str) -> Result<std::ops::RangeInclusive<i32>, Problem> {
    let ends = text.split_once("..").map(|(low, high)| [low, high.trim_start_matches('=')]);
    match ends.map(|ends| ends.map(|end| value::parse_whole(end, &(-1_000_000..=1_000_000)))) {
        Some([Ok(low), Ok(high)]) if low <= high => Ok(low..=high),
        _ => Err(Problem::new(format!("cannot read {} as a range", quote(text)))
            .help("write it from low to high, as in 1..10")),
    }
}

/// The encounter with some values changed. It passes the same checks as if it had been written so.
pub fn with(scenario: &Scenario, changes: &[(&Field, &str)]) -> Result<Encounter, Faults> {
    let change = |gate: &Gate, sheet: &Sheet| {
        let own =
            || changes.iter().filter(|(field, _)| field.entry.is_some() && sheet.name.get() == field.entry.as_ref());
        own().try_fold(sheet.clone(), |sheet, &(field, value)| {
            let mut keys = vec![(field.key, field.written(value))];
            if field.by_hit_points && matches!(field.key, "hp" | "max_hp") && own().all(|it| it.0.key != "hd") {
                keys.push(("hd", value::BY_HIT_POINTS.to_owned()));
            }
            sheet.with(gate, &keys)
        })
    };
    let mut asked = Asked::default();
    let mut of_the_ground = changes.iter().filter(|(field, _)| field.entry.is_none());
    let read = of_the_ground.try_for_each(|(field, value)| asked.read(field.file_key(), value));
    // A column of like figures would seem to say that distance does not matter.
    let is_idle = asked.distance.is_some() && asked.field.is_none() && scenario.described.encounter.ground.is_brawl();
    let idle = Problem::new("a brawl has no distance").help("choose another field, as with --field open");
    let read = if is_idle { Err(idle) } else { read };
    read.map_err(Faults::from).and_then(|()| scenario.with(&asked, change)).map_err(|Faults(faults)| {
        let changed: Vec<_> = changes.iter().map(|(field, value)| format!("{field}={value}")).collect();
        Faults(faults.into_iter().map(|fault| fault.about(&format!("with {}", changed.join(" and ")))).collect())
    })
}

/// `50%` or `0.5`.
pub fn chance(text: &str) -> Result<f64, Problem> {
    let (figure, scale) = text.trim().strip_suffix('%').map_or((text, 1.0), |figure| (figure, 100.0));
    let chance = figure.trim().parse::<f64>().ok().map(|it| it / scale).filter(|it| (0.0..=1.0).contains(it));
    chance
        .ok_or_else(|| Problem::new(format!("cannot read {} as a chance", quote(text))).help("write it as 50% or 0.5"))
}

//! A row as a `[[combatant]]` table, which must then pass the same gate as one that was typed.

use std::sync::Arc;

use affray_fight_text::input::catalogue::Catalogue;
use affray_fight_text::input::combatant::Group;
use affray_fight_text::input::{Sheet, armoury, value};
use affray_gate::text::printable;
use affray_gate::words::{fold, quote};
use affray_gate::{Fault, Gate, Source, json, limits};
use serde_json::Value as Json;

use crate::abilities::{self, Ability, Powers};
use crate::armour_class::{self, Scale};
use crate::row::{Field, Row};
use crate::speed::{self, Pace, Speeds};
use crate::text::pattern;
use crate::{Doubt, Form, attacks, class, dates, hit_dice, saves};

/// All that could be made of a row.
#[derive(Debug, Default)]
pub(crate) struct Reading {
    pub table: Form,
    pub doubts: Vec<Doubt>,
    /// Conversions that are always made in the same way.
    pub remarks: Vec<String>,
    /// Every reason that it cannot be used.
    pub faults: Vec<String>,
}

pub(crate) fn read(row: &Row, scale: Scale, pace: Pace) -> Reading {
    let mut monster = Monster {
        row,
        reading: Reading::default(),
        notes: Vec::new(),
        abilities: Vec::new(),
        blows: Vec::new(),
        has_stars: false,
        hp_with_dice: None,
    };
    row.doubts.iter().for_each(|(text, reason)| monster.doubt(text, reason));
    let parts = match &row.flaw {
        Some(flaw) => vec![Err(flaw.clone()), monster.name().or(Ok(()))],
        // Each part is read whatever the others lack, so that a skipped monster can be completed.
        None => vec![monster.name(), monster.class(), monster.hit_points(), monster.armour(scale), monster.attacks()],
    };
    let mut faults: Vec<_> = parts.into_iter().filter_map(Result::err).collect();
    if row.flaw.is_none() {
        monster.speed(pace);
        monster.keys();
        monster.powers();
        monster.saves();
        monster.note();
    }
    if faults.is_empty() {
        faults = check(&monster.reading.table);
    }
    Reading { faults: faults.iter().map(|text| printable(text)).collect(), ..monster.reading }
}

fn check(table: &Form) -> Vec<String> {
    let node = json::table(table);
    let checked = Gate::check(&Source::new("", ""), |gate| {
        Sheet::of_draft(gate, &node, &Arc::new(Catalogue::built_in())).map(|it| drop(Group::of(gate, &it)))
    });
    let faults = checked.err().into_iter().flat_map(|faults| faults.0);
    faults.map(|fault| Fault::from(fault.problem.for_form()).to_string()).collect()
}

struct Monster<'a> {
    row: &'a Row,
    reading: Reading,
    notes: Vec<String>,
    abilities: Vec<Ability>,
    /// What each of its attacks in melee is called.
    blows: Vec<String>,
    has_stars: bool,
    /// Hit points that were written beside its hit dice.
    hp_with_dice: Option<String>,
}

impl Monster<'_> {
    fn put(&mut self, key: &str, value: impl Into<Json>) {
        self.reading.table.insert(key.to_owned(), value.into());
    }

    fn doubt(&mut self, text: &str, reason: &str) {
        let doubt = Doubt { text: printable(text), reason: printable(reason) };
        self.reading.doubts.extend((!self.reading.doubts.contains(&doubt)).then_some(doubt));
    }

    /// A figure as a number, and anything else as text for the gate to judge.
    fn put_figure(&mut self, key: &str, text: &str) {
        let figure = text.trim_end_matches(".0").parse::<u32>().ok().filter(|_| !text.starts_with('+'));
        self.put(key, figure.map_or(text.into(), Json::from));
    }

    /// A field that may be given only once.
    fn one(&self, field: Field, what: &str) -> Result<Option<&str>, String> {
        let mut all = self.row.all(field);
        let first = all.next();
        if all.any(|other| Some(other) != first) { Err(format!("it gives {what} twice: keep one")) } else { Ok(first) }
    }

    fn name(&mut self) -> Result<(), String> {
        self.put("name", self.row.get(Field::Name).ok_or("it has no name")?);
        self.side();
        Ok(())
    }

    /// A sheet with a column for class lists a party. Elsewhere one with a class may be a bandit, and is if he comes
    /// in numbers or has a morale score.
    fn side(&mut self) {
        let has = |field| self.row.get(field).is_some();
        let is_enemy = has(Field::HitDice) || !self.row.from_sheet && (has(Field::Count) || has(Field::Morale));
        let class = self.row.get(Field::Key("class")).filter(|_| !is_enemy);
        let side = self.row.get(Field::Key("side"));
        self.put("side", side.unwrap_or(if class.is_some() { "party" } else { "monsters" }));
        if let Some(class) = class.filter(|_| side.is_none() && !self.row.from_sheet) {
            self.doubt(class, "it has a class, so it was put on the side `party`: change its `side` if it is an enemy");
        }
    }

    fn class(&mut self) -> Result<(), String> {
        let row = self.row;
        match (self.one(Field::HitDice, "HD")?.map(str::to_owned), row.get(Field::Key("class"))) {
            (Some(text), _) => {
                let written = hit_dice::read(&text, row.from_sheet)?;
                self.put("hd", written.choices[0].to_string());
                written.remark.inspect(|remark| self.doubt(&text, remark));
                self.notes.extend(written.asides);
                (self.hp_with_dice, self.has_stars) = (written.hp, written.has_stars);
            }
            (None, Some(class)) => self.character(class)?,
            (None, None) => return Err("it has no hit dice (HD), and no class".into()),
        }
        Ok(())
    }

    /// Its count too, which a list of hit points may give.
    fn hit_points(&mut self) -> Result<(), String> {
        let count = self.row.get(Field::Count).inspect(|count| self.put_figure("count", count));
        let written = self.one(Field::HitPoints, "hp")?.map(str::to_owned).or(self.hp_with_dice.take());
        let written = written.unwrap_or_default();
        let hp = hit_dice::hit_points(&written, self.row.from_sheet)?;
        if let (None, listed @ 2..) = (count, hp.len()) {
            self.put("count", listed);
            if !written.contains(',') {
                self.doubt(
                    &written,
                    &format!("its hit points, {}, were taken to be those of {listed}", quote(&written)),
                );
            }
        }
        match hp[..] {
            [] => {}
            [each] => self.put("hp", each),
            _ => self.put("hp", hp),
        }
        Ok(())
    }

    fn is_character(&self) -> bool {
        self.reading.table.contains_key("class")
    }

    /// The level may have a column of its own, or follow the class.
    fn character(&mut self, class: &str) -> Result<(), String> {
        let with_level = class::read(class);
        let calling = with_level.map(|it| it.0).or(class::calling(class));
        self.put("class", calling.map_or(class.to_lowercase(), |calling| calling.name().to_owned()));
        let level = self.row.get(Field::Key("level")).map(str::to_owned).or(with_level.map(|it| it.1.to_string()));
        self.put_figure("level", &level.ok_or(format!("its class, {}, has no level", quote(class)))?);
        Ok(())
    }

    fn armour(&mut self, scale: Scale) -> Result<(), String> {
        let has_figure = self.one(Field::Ac, "AC")?.or(self.row.get(Field::AscendingAc)).is_some();
        if has_figure || self.row.get(Field::Key("armor")).is_none() {
            self.abilities.extend(self.row.get(Field::Ac).and_then(armour_class::aside).map(|text| Ability::of(&text)));
            self.put("ac", scale.read(self.row)?);
            armour_class::disagreement(self.row).inspect(|reason| self.doubt("AAC", reason));
        }
        Ok(())
    }

    fn attacks(&mut self) -> Result<(), String> {
        let row = self.row;
        let weapon = row.get(Field::Key("weapon"));
        let stocked = weapon.filter(|name| armoury::listed_weapon(armoury::built_in(), name).is_ok());
        let routine = self.routine();
        let number = routine.as_deref();
        if let Some(text) = number.filter(|text| row.from_sheet && dates::read(text).is_some()) {
            return Err(dates::lost("attacks", text, ""));
        }
        stocked.inspect(|&name| self.put("weapon", name));
        let damage = self.damage()?;
        let needs_none = stocked.is_some() || row.get(Field::Key("tactic")).is_some();
        if needs_none && damage.is_none() && number.is_none_or(|text| text.parse::<u32>().is_ok()) {
            number.inspect(|text| self.put_figure("attacks", text));
            return Ok(());
        }
        let found = attacks::read(number, damage.as_deref().or(weapon.filter(|_| number.is_none())))?;
        if found.damage.is_empty() {
            self.put("tactic", "wait");
        } else {
            self.put("damage", found.damage.iter().map(ToString::to_string).collect::<Vec<_>>().join("/"));
        }
        self.arm(&found, weapon);
        if found.shoots {
            self.put("tactic", "shoot");
        }
        self.blows = if found.shoots { Vec::new() } else { found.names };
        found.doubts.iter().for_each(|(text, reason)| self.doubt(text, reason));
        self.abilities.splice(..0, found.abilities);
        Ok(())
    }

    /// Its attacks, as one text. A list may give their number under one heading and their name under another.
    fn routine(&mut self) -> Option<String> {
        let all: Vec<_> = self.row.all(Field::Attacks).collect();
        let fullest = *all.iter().max_by_key(|text| text.len())?;
        let others = all.iter().filter(|text| **text != fullest && text.contains(char::is_alphabetic));
        self.notes.extend(others.map(|text| (*text).to_owned()));
        let number = all.iter().find(|text| pattern!(r"^(?:[2-9]|\d\d)$").is_match(text));
        match number.filter(|_| pattern!(r"^[a-z][a-z ]*(?:\([^()]*\))?$").is_match(fullest)) {
            Some(number) => {
                self.doubt(number, &format!("{} was taken to be made {number} times a round", quote(fullest)));
                Some(format!("{number} x {fullest}"))
            }
            None => Some(fullest.to_owned()),
        }
    }

    /// As it was typed, if a spreadsheet has made a date of it.
    fn damage(&mut self) -> Result<Option<String>, String> {
        let Some(text) = self.one(Field::Damage, "damage")?.map(str::to_owned) else { return Ok(None) };
        let Some(date) = dates::read(&text).filter(|_| self.row.from_sheet) else { return Ok(Some(text)) };
        let range = date.range().ok_or_else(|| dates::lost("damage", &text, ""))?;
        self.doubt(&text, &dates::recovered("damage", &text, &range));
        Ok(Some(range))
    }

    /// Says what was taken for a monster's weapon, since that changes its chance to hit.
    fn arm(&mut self, found: &attacks::Attacks, weapon: Option<&str>) {
        let weapons: Vec<_> = found.weapons.iter().map(String::as_str).chain(weapon).map(quote).collect();
        if weapons.is_empty() || self.is_character() {
            return;
        }
        let armed = found.all_weapons || weapon.is_some();
        let verdict = if armed {
            "was taken for a weapon, so it is armed and attacks without the +12 for natural weapons"
        } else {
            "looks like a weapon but its other attacks do not, so it was left unarmed: set `armed` as you see fit"
        };
        self.put("armed", armed);
        self.doubt(found.weapons.first().map_or("", String::as_str), &format!("{} {verdict}", weapons.join(" and ")));
    }

    fn speed(&mut self, pace: Pace) {
        let Speeds { walk, fly, doubt } = pace.read(self.row);
        // A bare figure that looks like a turn's would be warned of whenever the list is used.
        walk.inspect(|&feet| match feet {
            ..speed::LIKE_A_TURN => self.put("move", feet),
            _ => self.put("move", format!("{feet} a round")),
        });
        fly.inspect(|&feet| self.put("fly", feet));
        doubt.inspect(|doubt| self.doubt(&speed::written(self.row), doubt));
    }

    /// The columns of a character sheet.
    fn keys(&mut self) {
        for (key, text) in self.row.keys() {
            match key {
                "side" | "class" | "level" | "weapon" => {}
                // Without a sign it is an ability score, from which the rules give no bonus.
                "str" | "dex" if !text.starts_with(['+', '-']) && !text.ends_with('%') => {
                    self.notes.push(format!("{key} {text}"))
                }
                "race" if !value::RACES.iter().any(|race| race.0 == fold(text)) => self.notes.push(text.to_owned()),
                "shield" | "armed" => self.put(
                    key,
                    match fold(text).as_str() {
                        "true" | "yes" | "y" | "x" | "1" => Json::Bool(true),
                        "false" | "no" | "n" | "0" => Json::Bool(false),
                        _ => text.into(),
                    },
                ),
                _ => self.put_figure(key, text),
            }
        }
    }

    /// Each ability becomes a power or a defence, or else stays in the note.
    fn powers(&mut self) {
        let (row, mut powers) = (self.row, Powers::default());
        let dragon = abilities::dragon(&row.label());
        row.all(Field::Kind).for_each(|kind| powers.tag(kind));
        let of_its_kind = powers.clone();
        let mut abilities = std::mem::take(&mut self.abilities);
        abilities.extend(row.all(Field::Special).flat_map(Ability::list));
        for ability in &abilities {
            let is_more_of_poison = pattern!(r"^save or die$").is_match(&ability.text) && !powers.powers.is_empty();
            match powers.take(ability, &self.blows, dragon) {
                Some(assumed) => {
                    self.doubt(ability.text.trim_start_matches("or "), &assumed);
                }
                None if is_more_of_poison => {}
                None => self.notes.push(ability.text.clone()),
            }
        }
        // A book's own heading for an ability, such as `Poison:`, has a paragraph of rules after it.
        for text in row.all(Field::Unknown) {
            if let Some(assumed) = powers.take(&Ability::of(text), &self.blows, dragon) {
                self.doubt(text, &assumed);
                continue;
            }
            match powers.take(&Ability::headed(text), &self.blows, dragon) {
                Some(assumed) => self.doubt(text, &format!("{assumed}; the words under that heading were not read")),
                None => self.notes.push(text.to_owned()),
            }
        }
        if self.has_stars && powers == of_its_kind {
            self.doubt(
                "*",
                "its stars mark special abilities, and none was read from its figures: see its description",
            );
        }
        if let Ok(Json::Object(keys)) = serde_json::to_value(powers) {
            self.reading.table.extend(keys);
        }
        if let Some(Json::Array(rows)) = self.reading.table.get_mut("powers") {
            rows.iter_mut()
                .filter(|row| row.as_object().is_some_and(|keys| keys.len() == 1))
                .for_each(|row| *row = row["name"].take());
        }
    }

    fn saves(&mut self) {
        let row = self.row;
        if let Some(text) = row.get(Field::Save).filter(|_| !self.is_character()) {
            match saves::read(text) {
                Some((save, how)) => {
                    self.put("save", save);
                    self.reading.remarks.push(format!("its save, {}, was read as {how}", quote(text)));
                }
                None => self.notes.push(format!("save {text}")),
            }
        }
        if let Some(text) = row.get(Field::Morale) {
            match saves::morale(text) {
                Some((chance, how)) => {
                    self.put("morale", value::written_morale(chance));
                    self.reading
                        .remarks
                        .push(format!("its morale, {}, was read as {how}: {chance}% to stand", quote(text)));
                }
                None => self.notes.push(format!("morale {text}")),
            }
        }
    }

    /// Whatever was not understood.
    fn note(&mut self) {
        let mut notes = Vec::new();
        for note in std::mem::take(&mut self.notes) {
            if !note.is_empty() && !notes.contains(&note) {
                self.doubt(
                    note.trim_start_matches("or "),
                    &format!("{} is kept in its note, and is not played", quote(&note)),
                );
                notes.push(note);
            }
        }
        if !notes.is_empty() {
            self.put("note", printable(&notes.join("; ")).chars().take(limits::NOTE_CHARS).collect::<String>());
        }
    }
}

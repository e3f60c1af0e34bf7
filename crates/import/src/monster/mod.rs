//! A row as a `[[combatant]]` table, which must then pass the same gate as one that was typed.

mod character;
mod mark;
mod namesake;
mod powers;

use std::sync::Arc;

use affray_fight::Die;
use affray_fight_text::input::catalogue::Catalogue;
use affray_fight_text::input::combatant::Group;
use affray_fight_text::input::{Sheet, armoury, value};
use affray_gate::text::printable;
use affray_gate::words::{fold, quote};
use affray_gate::{Fault, Gate, Source, json, limits};
use serde_json::Value as Json;

use crate::abilities::Ability;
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
        lacks: Vec::new(),
        blows: Vec::new(),
        has_stars: false,
        hp_with_dice: None,
        bonus_with_dice: None,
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
        monster.spells();
        monster.saves();
        monster.thac0(scale);
        monster.note();
        monster.mark();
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
    /// Each reason to fear that a power is missing.
    lacks: Vec<String>,
    /// What each of its attacks in melee is called.
    blows: Vec<String>,
    has_stars: bool,
    /// Hit points that were written beside its hit dice.
    hp_with_dice: Option<String>,
    /// The same for an attack bonus.
    bonus_with_dice: Option<i32>,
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
        // A generator leaves the name to the player.
        let class = self.row.get(Field::Key("class")).filter(|_| self.row.is_a_character() && !self.row.from_sheet);
        self.put("name", self.row.get(Field::Name).or(class).ok_or("it has no name")?);
        self.side();
        Ok(())
    }

    /// A sheet with a column for class lists a party. Elsewhere one with a class may be a bandit, and is if he comes
    /// in numbers or has a morale score.
    fn side(&mut self) {
        let has = |field| self.row.get(field).is_some();
        let is_enemy = !self.row.is_a_character() || !self.row.from_sheet && (has(Field::Count) || has(Field::Morale));
        let class = self.row.get(Field::Key("class")).filter(|_| !is_enemy);
        let side = self.row.get(Field::Key("side"));
        self.put("side", side.unwrap_or(if class.is_some() { "party" } else { "monsters" }));
        if let Some(class) = class.filter(|_| side.is_none() && !self.row.from_sheet && !has(Field::Key("level"))) {
            self.doubt(class, "it has a class, so it was put on the side `party`: change its `side` if it is an enemy");
        }
    }

    fn class(&mut self) -> Result<(), String> {
        let row = self.row;
        // In some games a monster's level is its hit dice.
        let hit_dice = self.one(Field::HitDice, "HD")?.or(row.get(Field::Key("level"))).map(str::to_owned);
        match (hit_dice, row.get(Field::Key("class"))) {
            (_, Some(class)) if row.is_a_character() => self.character(class)?,
            (Some(text), _) => {
                let written = hit_dice::read(&text, row.from_sheet)?;
                self.put("hd", written.choices[0].to_string());
                written.remark.inspect(|remark| self.doubt(&text, remark));
                self.notes.extend(written.asides);
                (self.hp_with_dice, self.has_stars) = (written.hp, written.has_stars);
                self.bonus_with_dice = written.attack_bonus;
                // The d20 book would roll hit points for `80 hp`, as for ordinary hit dice.
                if written.choices[0].dice == 0 {
                    self.hp_with_dice.get_or_insert(written.choices[0].plus.to_string());
                }
            }
            (None, _) => return Err("it has no hit dice (HD), and no class".into()),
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

    fn armour(&mut self, scale: Scale) -> Result<(), String> {
        let has_figure = self.one(Field::Ac, "AC")?.or(self.row.get(Field::AscendingAc)).is_some();
        let is_dressed = self.row.get(Field::Key("armor")).is_some() || self.is_character() && self.dress();
        if has_figure || !is_dressed {
            self.abilities.extend(self.row.get(Field::Ac).and_then(armour_class::aside).map(|text| Ability::of(&text)));
            self.put("ac", scale.read(self.row)?);
            if let Some(text) = self.row.get(Field::Ac).filter(|text| armour_class::is_always_hit(text)) {
                self.doubt(text, &format!("its AC, {}, was taken to be 9, so a blow may still miss", quote(text)));
            }
            armour_class::disagreement(self.row).inspect(|reason| self.doubt("AAC", reason));
        }
        Ok(())
    }

    fn attacks(&mut self) -> Result<(), String> {
        let row = self.row;
        let weapon = row.get(Field::Key("weapon"));
        let says_nothing = weapon.or(row.get(Field::Damage)).is_none()
            && row.all(Field::Attacks).all(|it| !it.contains(char::is_alphabetic));
        if says_nothing && self.take_up_arms() {
            if !self.is_character() {
                self.put("armed", true);
            }
            return Ok(());
        }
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
        if found.is_guessed {
            self.lack("", "its damage is not given, and was taken to be 1d6".into());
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
        let mut scores = Vec::new();
        for (key, text) in self.row.keys() {
            match key {
                "side" | "class" | "level" | "weapon" => {}
                "race" if self.reading.table.contains_key("race") => {}
                // Without a sign it is an ability score, from which the rules give no bonus.
                "str" | "dex" if !text.starts_with(['+', '-']) && !text.ends_with('%') => {
                    scores.push(format!("{key} {text}"));
                }
                // In points, the d20 book would add it to the sheet's damage or AC again. A percentage is only to hit.
                "str" | "dex"
                    if let Ok(points @ -4..=4) = text.parse::<i32>()
                        && self.has_counted(key) =>
                {
                    self.put(key, format!("{:+}%", Die::POINT * points));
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
        let others = self.row.fields.iter().filter_map(|(field, text)| match field {
            Field::Score(name) if text.starts_with(char::is_numeric) => Some(format!("{} {text}", name.to_lowercase())),
            _ => None,
        });
        scores.extend(others.filter(|_| self.is_character()));
        self.notes.push(scores.join(", "));
    }

    /// Whether the figure that Strength or Dexterity adds to was written with it in already.
    fn has_counted(&self, ability: &str) -> bool {
        let table = &self.reading.table;
        match ability {
            "str" => table.get("damage").and_then(Json::as_str).is_some_and(|it| it.contains(['+', '-'])),
            _ => table.contains_key("ac"),
        }
    }

    fn saves(&mut self) {
        let row = self.row;
        let table = &self.reading.table;
        // A character who saves as his own class needs no figures.
        let is_own = |text: &&str| {
            let has = |key, value: Json| table.get(key) == Some(&value);
            class::read(text).is_some_and(|(it, level)| has("class", it.name().into()) && has("level", level.into()))
        };
        let all = Vec::from_iter(row.all(Field::Save).filter(|text| !is_own(text)));
        // Its own numbers outrank a class.
        match all.iter().filter_map(|text| Some((text, saves::read(text)?))).min_by_key(|it| it.1.0 != "save") {
            Some((text, (key, save, how))) => {
                self.put(key, save);
                self.reading.remarks.push(format!("its save, {}, was read as {how}", quote(text)));
            }
            None => self.notes.extend(all.first().map(|text| format!("save {text}"))),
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

    /// It is kept for games that roll a d20. A bonus in brackets, as in `17 [+2]`, says the same again.
    fn thac0(&mut self, scale: Scale) {
        let figure = |field| pattern!(r"^[-+]?\d\d?\b").find(self.row.get(field)?)?.as_str().parse::<i32>().ok();
        let bonus = figure(Field::AttackBonus).or(self.bonus_with_dice);
        let thac0 = figure(Field::Thac0).or(bonus.map(|bonus| scale.flipped(bonus)));
        thac0.filter(|it| (-10..=30).contains(it)).inspect(|&thac0| self.put("thac0", thac0));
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

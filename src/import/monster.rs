//! A row as a `[[combatant]]` table, which must then pass the same gate as one that was typed.

use serde_json::Value as Json;

use super::armour_class::Scale;
use super::row::{Field, Row};
use super::{Table, attacks, dates, hit_dice};
use crate::input::fight::catalogue::Catalogue;
use crate::input::fight::{armoury, combatant, value};
use crate::input::gate::json;
use crate::input::gate::words::{fold, quote};
use crate::input::{Gate, Source, limits};
use crate::text::printable;

/// The table and the remarks on it, or every reason that it cannot be used.
pub(super) fn read(row: &Row, scale: Scale) -> Result<(Table, Vec<String>), Vec<String>> {
    let mut monster = Monster { row, table: Table::new(), notes: Vec::new(), remarks: Vec::new() };
    let parts = match &row.flaw {
        Some(flaw) => vec![Err(flaw.clone())],
        None => vec![monster.name(), monster.class(), monster.armour(scale), monster.attacks()],
    };
    let mut reasons: Vec<_> = parts.into_iter().filter_map(Result::err).collect();
    if reasons.is_empty() {
        monster.extras();
        reasons = check(&monster.table);
    }
    let printed = |texts: Vec<String>| texts.iter().map(|text| printable(text)).collect();
    if reasons.is_empty() { Ok((monster.table, printed(monster.remarks))) } else { Err(printed(reasons)) }
}

fn check(table: &Table) -> Vec<String> {
    let node = json::table(table);
    let checked =
        Gate::check(&Source::new("", ""), |gate| combatant::read(gate, &node, &Catalogue::built_in()).map(drop));
    let faults = checked.err().into_iter().flat_map(|faults| faults.0);
    faults.map(|fault| crate::input::Fault::from(fault.problem).to_string()).collect()
}

struct Monster<'a> {
    row: &'a Row,
    table: Table,
    notes: Vec<String>,
    remarks: Vec<String>,
}

impl Monster<'_> {
    fn put(&mut self, key: &str, value: impl Into<Json>) {
        self.table.insert(key.to_owned(), value.into());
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
        let is_character = self.row.get(Field::HitDice).is_none();
        self.put("side", self.row.get(Field::Key("side")).unwrap_or(if is_character { "party" } else { "monsters" }));
        Ok(())
    }

    fn class(&mut self) -> Result<(), String> {
        let row = self.row;
        let mut hp = self.one(Field::HitPoints, "hp")?.map(str::to_owned);
        match (self.one(Field::HitDice, "HD")?.map(str::to_owned), row.get(Field::Key("class"))) {
            (Some(text), _) => {
                let (hit_dice, with_them) = hit_dice::read(&text, row.from_sheet, &mut self.remarks)?;
                self.put("hd", hit_dice.to_string());
                hp = hp.or(with_them);
            }
            (None, Some(class)) => self.character(class)?,
            (None, None) => return Err("it has no hit dice (HD), and no class".into()),
        }
        let hp = hp.map_or(Ok(Vec::new()), |text| hit_dice::hit_points(&text, row.from_sheet))?;
        match (row.get(Field::Count), hp.len()) {
            (Some(count), _) => self.put_figure("count", count),
            (None, listed @ 2..) => self.put("count", listed),
            (None, _) => {}
        }
        match hp[..] {
            [] => {}
            [each] => self.put("hp", each),
            _ => self.put("hp", hp),
        }
        Ok(())
    }

    /// The level may have a column of its own, or follow the class.
    fn character(&mut self, class: &str) -> Result<(), String> {
        let (class, level) = class.split_at(class.find(|c: char| c.is_ascii_digit()).unwrap_or(class.len()));
        let class = match fold(class).as_str() {
            "magicuser" | "mu" => "mage".to_owned(),
            "fightingman" => "fighter".to_owned(),
            _ => class.trim().to_lowercase(),
        };
        let level = self.row.get(Field::Key("level")).or(Some(level).filter(|it| !it.is_empty()));
        self.put("class", class);
        self.put_figure("level", level.ok_or("it has no level")?);
        Ok(())
    }

    fn armour(&mut self, scale: Scale) -> Result<(), String> {
        let has_figure = self.one(Field::Ac, "AC")?.or(self.row.get(Field::AscendingAc)).is_some();
        if has_figure || self.row.get(Field::Key("armor")).is_none() {
            self.put("ac", scale.read(self.row)?);
        }
        Ok(())
    }

    fn attacks(&mut self) -> Result<(), String> {
        let row = self.row;
        let weapon = row.get(Field::Key("weapon"));
        let stocked = weapon.filter(|name| armoury::listed_weapon(armoury::built_in(), name).is_ok());
        let number = row.all(Field::Attacks).max_by_key(|text| text.len());
        if let Some(text) = number.filter(|text| row.from_sheet && dates::read(text).is_some()) {
            return Err(dates::lost("attacks", text, ""));
        }
        let damage = self.damage()?;
        stocked.inspect(|&name| self.put("weapon", name));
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
        self.notes.extend(found.notes);
        Ok(())
    }

    /// As it was typed, if a spreadsheet has made a date of it.
    fn damage(&mut self) -> Result<Option<String>, String> {
        let Some(text) = self.one(Field::Damage, "damage")?.map(str::to_owned) else { return Ok(None) };
        let Some(date) = dates::read(&text).filter(|_| self.row.from_sheet) else { return Ok(Some(text)) };
        let range = date.range().ok_or_else(|| dates::lost("damage", &text, ""))?;
        self.remarks.push(dates::recovered("damage", &text, &range));
        Ok(Some(range))
    }

    /// Says what was taken for a monster's weapon, since that changes its chance to hit.
    fn arm(&mut self, found: &attacks::Attacks, weapon: Option<&str>) {
        let weapons: Vec<_> = found.weapons.iter().map(String::as_str).chain(weapon).map(quote).collect();
        if weapons.is_empty() || !self.table.contains_key("hd") {
            return;
        }
        let armed = found.all_weapons || weapon.is_some();
        let verdict = if armed {
            "was taken for a weapon, so it is armed and attacks without the +12 for natural weapons"
        } else {
            "looks like a weapon but its other attacks do not, so it was left unarmed: set `armed` as you see fit"
        };
        self.put("armed", armed);
        self.remarks.push(format!("{} {verdict}", weapons.join(" and ")));
    }

    /// The columns of a character sheet, and the special abilities.
    fn extras(&mut self) {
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
        let notes: Vec<_> = self
            .row
            .all(Field::Special)
            .chain(self.notes.iter().map(String::as_str))
            .filter(|it| !it.is_empty())
            .collect();
        if !notes.is_empty() {
            self.put("note", printable(&notes.join("; ")).chars().take(limits::NOTE_CHARS).collect::<String>());
        }
    }
}

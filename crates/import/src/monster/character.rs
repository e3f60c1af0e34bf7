//! A character's class, scores, arms and spells.

use affray_dice::Dice;
use affray_fight_text::input::armoury;
use affray_fight_text::input::powers::Library;
use affray_gate::words::{fold, quote};

use super::Monster;
use crate::attacks::{guessed_damage, is_missile, is_weapon};
use crate::class;
use crate::row::{Field, Row};
use crate::text::{pattern, split, split_brackets};
use crate::vocabulary::{VOCABULARY, is_dice, words};

/// A weapon among someone's gear.
struct Arm<'a> {
    text: &'a str,
    /// As the armoury has it, if it does.
    listed: Option<&'static str>,
    plus: Option<i32>,
    /// Those that the source gives, and else the armoury's.
    dice: Option<Dice>,
}

impl<'a> Arm<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let name = split_brackets(text).0;
        let given =
            words(text).into_iter().find(|word| is_dice(word) && word.contains('d')).and_then(|it| it.parse().ok());
        let plus = pattern!(r"(?:^|\s)([-+]\d)\b").captures(&name).and_then(|it| it[1].parse().ok());
        // The longest name in the armoury that it holds, so that a `footman's mace` is a mace.
        let (weapons, folded) = (armoury::built_in().weapons.iter(), fold(&name));
        let listed = weapons.filter(|it| folded.contains(&fold(&it.name))).max_by_key(|it| it.name.len());
        let usual = || words(&name).iter().find_map(|word| VOCABULARY.weapons.get(word));
        let listed = listed.or_else(|| Some(armoury::listed_weapon(armoury::built_in(), usual()?).ok()?.0));
        let dice = given.or_else(|| listed.and_then(|it| it.melee.clone().or(it.missile.clone())));
        let is_ammunition =
            pattern!(r"\b(?:arrows?|bolts?|quarrels?|stones?|bullets?)\b").is_match(&name) && listed.is_none();
        let is_arm = is_weapon(&name) || dice.is_some() && !pattern!(r"torch|oil|holy|potion").is_match(&name);
        (is_arm && !is_ammunition).then_some(Self { text, listed: listed.map(|it| it.name.as_str()), plus, dice })
    }

    fn strength(&self) -> i64 {
        let (least, most) = self.dice.as_ref().map_or((1, 6), Dice::bounds);
        i64::from(least) + i64::from(most) + 2 * i64::from(self.plus.unwrap_or(0))
    }
}

fn listed(row: &Row, field: Field) -> impl Iterator<Item = &str> {
    row.all(field).flat_map(|text| split(text, &[",", ";", " and "]))
}

impl Monster<'_> {
    /// The level may have a column of its own, or follow the class.
    pub(super) fn character(&mut self, text: &str) -> Result<(), String> {
        let (name, own_level) = class::named_level(&mut text.trim()).map_or((text, None), |it| (it.0, Some(it.1)));
        let calling = class::calling(name).map(|it| it.name()).or_else(|| {
            // In a sheet, the user can mend the cell.
            let nearest = class::nearest(name).or_else(|| {
                (!self.row.from_sheet).then(|| self.lack(text, format!("its class, {}, is not known", quote(text))))?;
                Some("fighter")
            })?;
            self.doubt(text, &format!("its class, {}, is played as a {nearest}", quote(text)));
            Some(nearest)
        });
        self.put("class", calling.map_or(name.trim().to_lowercase(), str::to_owned));
        let people =
            words(name).into_iter().find(|word| ["dwarf", "elf", "halfling", "hobbit"].contains(&word.as_str()));
        people.filter(|_| !fold(name).contains("halfelf")).inspect(|people| self.put("race", people.as_str()));
        let level = self.row.get(Field::Key("level")).map(str::to_owned).or(own_level.map(|it| it.to_string()));
        self.put_figure("level", &level.ok_or(format!("its class, {}, has no level", quote(text)))?);
        Ok(())
    }

    /// Puts the armour and shield that are among his gear. Returns whether there is any armour.
    pub(super) fn dress(&mut self) -> bool {
        let gear: Vec<_> = listed(self.row, Field::Gear).map(words).collect();
        let has = |fits: &dyn Fn(&str) -> bool| gear.iter().flatten().any(|word| fits(word));
        let armour =
            ["plate", "chain", "leather"].into_iter().find(|name| has(&|word| VOCABULARY.armour[*name].fits(word)));
        armour.inspect(|&name| self.put("armor", name));
        if armour.is_some() && has(&|word| word == "shield") {
            self.put("shield", true);
        }
        armour.is_some()
    }

    /// Puts the best of his weapons for each reach. Returns whether he has any.
    pub(super) fn take_up_arms(&mut self) -> bool {
        // A sheet may list his gear in a table further down.
        let row = self.row;
        let below = row.passages.iter().filter(|_| row.get(Field::Gear).is_none() && row.is_a_character());
        let below = below.flat_map(|it| pattern!(r"[a-z][a-z +\d]* \(\d*d\d[^)]*\)").find_iter(&it.text));
        let gear = listed(row, Field::Gear).chain(below.map(|it| it.as_str()).filter(|it| is_weapon(it)));
        let (bows, blades): (Vec<_>, Vec<_>) = gear.filter_map(Arm::of).partition(|it| is_missile(it.text));
        let bow = bows.iter().rev().max_by_key(|it| it.strength());
        let Some(arm) = blades.iter().rev().max_by_key(|it| it.strength()).or(bow) else { return false };
        arm.listed.inspect(|&name| self.put("weapon", name));
        arm.plus.inspect(|&plus| self.put("weapon_plus", plus));
        if arm.dice.is_none() {
            self.doubt(arm.text, &guessed_damage(arm.text, "1d6"));
        }
        // The d20 book adds a plus only to the armoury's dice, and takes any that are written out to have it.
        let stocked =
            arm.listed.and_then(|name| armoury::listed_weapon(armoury::built_in(), name).ok()?.0.melee.as_ref());
        if arm.plus.is_none() || stocked.is_none() || stocked != arm.dice.as_ref() {
            self.put("damage", arm.dice.as_ref().map_or("1d6".into(), Dice::to_string));
            if arm.plus.is_some() && arm.dice.as_ref().is_none_or(|it| it.bonus() == 0) {
                self.doubt(arm.text, &format!("for the d20 book, add the plus of {} to his `damage`", quote(arm.text)));
            }
        }
        if blades.is_empty() {
            self.put("tactic", "shoot");
        } else if let Some(bow) = bow {
            self.put("missile", bow.listed.unwrap_or("short bow"));
        }
        if blades.len() > 1 {
            self.doubt(arm.text, &format!("of his weapons, {} is used", quote(arm.text)));
        }
        true
    }

    /// Gives those of the spells that are named which we can play. A character who names none has his class's.
    pub(super) fn spells(&mut self) {
        let spells = || Library::built_in().powers().iter().filter(|it| it.when.is_magic());
        let (mut known, mut rest) = (Vec::<(&str, usize)>::new(), Vec::new());
        for text in listed(self.row, Field::Spells) {
            let named = fold(&split_brackets(text).0);
            match spells().find(|it| named.ends_with(&fold(&it.name))) {
                Some(spell) if let Some(again) = known.iter_mut().find(|it| it.0 == spell.name) => again.1 += 1,
                Some(spell) => known.push((&spell.name, 1)),
                None => rest.push(text),
            }
        }
        if !rest.is_empty() {
            let text = format!("spells: {}", rest.join(", "));
            if !self.is_character() {
                self.lack(rest[0], format!("{} are not played", quote(&text)));
            }
            self.notes.push(text);
        }
        if self.row.get(Field::Spells).is_none() || known.is_empty() && !self.is_character() {
            return;
        }
        let turns = self.reading.table.get("class").is_some_and(|it| it == "cleric")
            && known.iter().all(|it| it.0 != "turn undead");
        let written = |(name, uses): (&str, usize)| if uses > 1 { format!("{name} x{uses}") } else { name.to_owned() };
        let all = known.into_iter().map(written).chain(turns.then(|| "turn undead".to_owned()));
        if let Some(powers) = self.reading.table.entry("powers").or_insert(Vec::<String>::new().into()).as_array_mut() {
            powers.extend(all.map(Into::into));
        }
    }
}

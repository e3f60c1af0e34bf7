//! One entry of a list, as its author wrote it.

use affray_gate::limits;
use affray_gate::text::printable;
use affray_gate::words::{fold, quote, tidy};

use crate::class;
use crate::description::{Passage, Voice};
use crate::text::{is_blank, pattern, plain, spelt_number};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Name,
    Count,
    Ac,
    AscendingAc,
    HitDice,
    HitPoints,
    Attacks,
    Damage,
    Special,
    /// It is kept as a special ability, with its label.
    MagicResistance,
    Save,
    Morale,
    /// Any speeds.
    Move,
    /// A flier's, under its own heading.
    Fly,
    Thac0,
    AttackBonus,
    /// A character's weapons, armour and other things.
    Gear,
    Spells,
    /// One ability score, with its name.
    Score(&'static str),
    /// Prose, which is kept as passages.
    Description,
    /// What sort of creature it is.
    Kind,
    /// Under a label that means nothing to us. It keeps the label.
    Unknown,
    /// A key of a `[[combatant]]` table, which is taken as it is.
    Key(&'static str),
    /// Known, and of no use in a fight.
    Other,
}

const HEADINGS: [(Field, &str); 30] = [
    (Field::Thac0, "thac0 thaco"),
    (Field::AttackBonus, "ab bab attackbonus baseattackbonus"),
    (
        Field::Gear,
        "weapons weaponsmelee meleeweapons weaponsmissile missileweapons equipment gear inventory possessions",
    ),
    (Field::Spells, "spells spell spellsknown spellbook spellsprepared memorizedspells spellsmemorized"),
    (Field::Description, "description desc biography bio combat text flavor flavortext fluff lore"),
    (Field::Key("class"), "classname characterclass charclass"),
    (Field::Key("level"), "lvl"),
    (Field::Key("armor"), "armour"),
    (Field::Key("str"), "strength"),
    (Field::Key("dex"), "dexterity dx"),
    (Field::Score("Con"), "con constitution cn"),
    (Field::Score("Int"), "int intelligence in"),
    (Field::Score("Wis"), "wis wisdom ws"),
    (Field::Score("Cha"), "cha charisma ch"),
    (Field::Other, "xp alignment treasure"),
    (Field::Move, "mv mov move movement movementrate moverate speed spd"),
    (Field::Fly, "fly flying flight flyspeed"),
    (Field::MagicResistance, "mr magicresistance"),
    (Field::Save, "sv st save saves saveas savingthrow savingthrows jds"),
    (Field::Morale, "ml morale moral"),
    (Field::Kind, "type"),
    (Field::Name, "name monster monstername creature creaturename character charactername pc npc"),
    (Field::Count, "count qty quantity"),
    (Field::Ac, "ac dac armorclass armourclass descendingac acdescending acdesc"),
    (Field::AscendingAc, "aac ascendingac acascending acasc"),
    (Field::HitDice, "hd hitdice hitdie"),
    (Field::HitPoints, "hp hps htk hitpoints"),
    (
        Field::Attacks,
        "a at att atts atk atks attack attacks noofattacks noattacks numberofattacks numattacks meleeattacks ofattacks \
        noatt noofatt numatt attackcount attrd atkrd attacksround attacksperround",
    ),
    (Field::Damage, "d dg dm dam dmg damage damageattack damageperattack"),
    (
        Field::Special,
        "sa sd sq sp special specialattack specialqualities specials specialattacks specialdefenses specialdefences specialabilities specialdefense specialdefence abilities traits features note notes",
    ),
];
#[rustfmt::skip]
const SHOWN: [(Field, &str); 17] = [
    (Field::Thac0, "THAC0"), (Field::AttackBonus, "Attack bonus"), (Field::Gear, "Gear"), (Field::Spells, "Spells"),
    (Field::Count, "Count"), (Field::Ac, "AC"), (Field::AscendingAc, "AAC"), (Field::HitDice, "HD"), (Field::HitPoints, "hp"),
    (Field::Attacks, "Attacks"), (Field::Damage, "Damage"), (Field::Special, "Special"), (Field::Save, "Save"),
    (Field::Morale, "Morale"), (Field::Kind, "Type"), (Field::Move, "Move"), (Field::Fly, "Fly"),
];
const KEYS: [&str; 14] = [
    "side", "class", "level", "armor", "shield", "weapon", "missile", "armed", "tactic", "race", "str", "dex", "legs",
    "max_hp",
];

impl Field {
    /// The field that a heading or a label names.
    pub fn called(heading: &str) -> Option<Self> {
        let letters = |text: &str| fold(text).replace(|c: char| !c.is_alphanumeric(), "");
        let find = |word: &str| {
            let field = HEADINGS.iter().find(|row| row.1.split(' ').any(|it| it == word)).map(|row| row.0);
            field.or_else(|| KEYS.into_iter().find(|key| fold(key) == word).map(Self::Key))
        };
        // `Hit Dice (HD)` and `AC [AAC]` go by what is outside the brackets.
        (heading.len() < 60)
            .then(|| find(&letters(heading)).or_else(|| find(&letters(heading.split(['(', '[']).next()?))))?
    }
}

/// Whether a heading is of part of a figure, as `HD bonus` is. To pass over it would leave that figure wrong.
pub(crate) fn heads_a_part(heading: &str) -> bool {
    pattern!(r"^\s*(?:hd|hit[ _]?dice|dam|dmg|damage)[ _]?(?:mod|bonus|plus|adj|\+|[2-9])").is_match(heading)
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub line: usize,
    /// The row comes from a spreadsheet, which may have turned some figures into dates.
    pub from_sheet: bool,
    /// Why it cannot be used, if its format already knows.
    pub flaw: Option<String>,
    /// Its own words, if its format has any. Otherwise its fields stand for them.
    pub source: Option<String>,
    /// Some of those words, and what was assumed of them.
    pub doubts: Vec<(String, String)>,
    pub passages: Vec<Passage>,
    /// Some of its text was past a limit.
    pub is_clipped: bool,
    pub fields: Vec<(Field, String)>,
}

impl Row {
    pub fn at(line: usize) -> Self {
        Self { line, ..Self::default() }
    }

    pub fn describe(&mut self, text: &str, voice: Voice) {
        let within = text.floor_char_boundary(crate::limits::PROSE);
        self.is_clipped |= within < text.len();
        Passage::all_in(&text[..within], voice).into_iter().for_each(|it| self.add_passage(it));
    }

    pub fn add_passage(&mut self, passage: Passage) {
        match self.passages.len() {
            ..crate::limits::PASSAGES => self.passages.push(passage),
            _ => self.is_clipped = true,
        }
    }

    /// What stands under a key or a heading that means nothing to us may still hint at a power.
    pub fn overhear(&mut self, heading: &str, text: &str) {
        let heading = heading.replace('_', " ");
        if pattern!(r"^(?:damage |condition )?immun").is_match(&heading) && !is_blank(text.trim()) {
            self.put(Field::Special, &format!("immune to {text}"));
        } else if text.contains(char::is_alphabetic)
            && !pattern!(r"^(?:false|no|none|nil|n/a)$|^\S*[/\\]\S*$").is_match(text.trim())
        {
            self.describe(&format!("{heading}: {text}"), Voice::Hearsay);
        }
    }

    /// A monster may have a class too, which says how it saves. A character's hit dice only follow from his.
    pub fn is_a_character(&self) -> bool {
        let has = |field| self.get(field).is_some();
        has(Field::Key("class")) && (has(Field::Key("level")) || !has(Field::HitDice))
    }

    pub fn put(&mut self, field: Field, text: &str) {
        if field == Field::Description || field == Field::Unknown && text.len() > limits::NOTE_CHARS {
            return self.describe(text, Voice::Description);
        }
        if field == Field::MagicResistance {
            let is_ordinary =
                is_blank(text.trim()) || pattern!(r"^\s*(?:standard|normal|nil|none|\+?0%?$)").is_match(text);
            return self
                .put(Field::Special, &if is_ordinary { String::new() } else { format!("magic resistance {text}") });
        }
        let text = if matches!(field, Field::Attacks | Field::Move) && pattern!(r"^\s*(?:nil|none)\s*$").is_match(text)
        {
            "0"
        } else {
            text
        };
        let text = if field == Field::Name { tidy(&text.replace('*', "")) } else { plain(text) };
        if text.len() > 2 * limits::NOTE_CHARS {
            self.flaw = Some("one of its fields is far too long".into());
        } else if (!is_blank(&text) || field == Field::Key("armor") && text.eq_ignore_ascii_case("none"))
            && field != Field::Other
        {
            self.fields.push((field, text));
        }
    }

    /// Puts a name, and the count that may go with it: `6 x Gnoll`, `Six Gnolls`, `Gnoll (6)`, `Gnoll ×6`.
    pub fn put_name_and_count(&mut self, text: &str) {
        let classed = pattern!(r"^(.*?\S)\s*(?:\(([^()]+)\)|(?:,| -+| [–—]) ([^,]+))$").captures(text.trim());
        if let Some((name, class)) =
            classed.and_then(|it| Some((it.get(1)?.as_str(), it.get(2).or(it.get(3))?.as_str())))
            && class::is_one(class)
        {
            self.put(Field::Key("class"), class);
            return self.put(Field::Name, name);
        }
        let text = &*pattern!(r"^(?:a )?dozen ").replace(text.trim(), "12 ");
        let after = pattern!(r"^(.*?\S)(?:\s*\(\s*[x×]?\s*(\d+)\s*\)|\s+[x×]\s*(\d+)|[×,]\s*(\d+))$").captures(text);
        // A range or dice is how many appear in the wild, which is no count.
        let appearing = pattern!(r"^(.*?\S)\s*\(\d*\s*[-–d]\s*\d[-+d\d]*\)$").captures(text);
        let appearing = appearing.or_else(|| pattern!(r"^\d+[-–d]\d[-+\d]* (\D+)$").captures(text));
        if let Some(found) = after {
            self.put(Field::Name, &found[1]);
            self.put(Field::Count, found.iter().skip(2).flatten().next().map_or("", |count| count.as_str()));
        } else if let Some((count, name)) = leading_count(text) {
            self.put(Field::Name, name);
            self.put(Field::Count, &count);
        } else {
            self.put(Field::Name, appearing.as_ref().map_or(text, |found| &found[1]));
        }
    }

    /// Refuses the row if it has anything under a heading such as `HD bonus`, which holds only part of a figure.
    pub fn put_part(&mut self, heading: &str, text: &str) {
        if !is_blank(text.trim()) && text.trim() != "0" {
            let mend = "write it with the rest, as in HD 4+1 or damage 1d6+1/1d8";
            self.flaw.get_or_insert(format!("part of a figure is under {}: {mend}", quote(heading)));
        }
    }

    /// Takes out the texts of a field that pass a test.
    pub fn take(&mut self, field: Field, test: impl Fn(&str) -> bool) -> Vec<String> {
        self.fields.extract_if(.., |it| it.0 == field && test(&it.1)).map(|it| it.1).collect()
    }

    /// Replaces the text of a field.
    pub fn set(&mut self, field: Field, text: &str) {
        self.fields.retain(|it| it.0 != field);
        self.put(field, text);
    }

    /// What to show beside the monster.
    pub fn shown(&self) -> String {
        let named = |(field, text): &(Field, String)| match field {
            Field::Name | Field::Unknown => text.clone(),
            Field::Key(key) | Field::Score(key) => format!("{key} {text}"),
            _ => format!("{} {text}", SHOWN.iter().find(|it| it.0 == *field).map_or("", |it| it.1)),
        };
        let figures =
            self.source.clone().unwrap_or_else(|| self.fields.iter().map(named).collect::<Vec<_>>().join("; "));
        let text =
            [&*figures].into_iter().chain(self.passages.iter().map(|it| &*it.text)).collect::<Vec<_>>().join("\n");
        let text = &text[..text.floor_char_boundary(2 * limits::NOTE_CHARS)];
        text.trim().lines().map(printable).collect::<Vec<_>>().join("\n")
    }

    pub fn all(&self, field: Field) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(move |it| it.0 == field).map(|it| it.1.as_str())
    }

    pub fn get(&self, field: Field) -> Option<&str> {
        self.all(field).next()
    }

    pub fn keys(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.fields
            .iter()
            .filter_map(|(field, text)| if let Field::Key(key) = field { Some((*key, text.as_str())) } else { None })
    }

    /// What to call it in a message.
    pub fn label(&self) -> String {
        printable(
            &self
                .get(Field::Name)
                .or(self.get(Field::Key("class")))
                .unwrap_or("")
                .chars()
                .take(limits::NAME_CHARS)
                .collect::<String>(),
        )
    }
}

/// The count before a name, unless the number is part of it, as in `Two Headed Troll` and `One Eye`.
fn leading_count(text: &str) -> Option<(String, &str)> {
    let found = pattern!(r"^(\d+|[a-z]+)(\s*[x×]|)\s+(\D.*)$").captures(text)?;
    let (number, name) = (&found[1], found.get(3)?.as_str());
    let of_parts = pattern!(r"^(?:(?:head|ey|legg|to|finger|hand|tail|fac)ed |(?:arm|horn|wing|tooth)ed .*[^s]$)");
    let count = match spelt_number(number) {
        Some(count) => (count > 1).then(|| count.to_string()),
        None => number.starts_with(|c: char| c.is_ascii_digit()).then(|| number.to_owned()),
    };
    Some((count?, name)).filter(|_| !found[2].is_empty() || !of_parts.is_match(name))
}

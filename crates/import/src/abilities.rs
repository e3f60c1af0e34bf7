//! Special abilities, as powers and defences.
//!
//! An ability is understood only if every word of it is. `Poison` is a power, but `detects poison` is a note.

use affray_dice::Dice;
use affray_gate::text::plural;
use serde::Serialize;
use winnow::Parser;

use crate::Form;
use crate::attacks::{amount, stems};
use crate::text::{pattern, split};

#[derive(Clone, Debug, Default)]
pub(crate) struct Ability {
    pub text: String,
    /// The attacks that it goes with, from 1. With none, it is not tied to any.
    pub attacks: Vec<u8>,
    pub dice: Option<Dice>,
    /// It is done in place of the usual attacks, so it does not ride on them.
    pub is_instead: bool,
}

impl Ability {
    pub fn of(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }

    /// The abilities in a list. `immune to fire, cold` is two immunities.
    pub fn list(text: &str) -> Vec<Self> {
        let (mut abilities, text) = (Vec::new(), pattern!(r"\b(vs)\. ").replace_all(text, "$1 "));
        for clause in split(&text, &[";", ". "]) {
            let mut lead = "";
            for part in split(clause, &[","]) {
                let bracketed = pattern!(r"^(immunit(?:y|ies)|immune|resistances?) ?\((.*)\)$").captures(part);
                if let Some(found) = bracketed {
                    abilities
                        .extend(split(&found[2], &[","]).iter().map(|it| Self::of(&format!("{} to {it}", &found[1]))));
                    continue;
                }
                // With commas, `immune to fire, poison` could as well have a poison of its own.
                let is_harm = stems(part).any(|word| harm(&word).is_some())
                    && !pattern!(r"\d|\b(?:bite|sting|touch|gaze|breath|claw|immun|resist|half)").is_match(part);
                let text = pattern!(r"^(?:and|or) ").replace(part, "");
                abilities.push(Self::of(&if is_harm && !lead.is_empty() {
                    format!("{lead}{text}")
                } else {
                    part.to_owned()
                }));
                lead = pattern!(
                    r"(?:immun[a-z]+|resistant|resistance)(?: to|:) |(?:unaffected|unharmed|not affected) by "
                )
                .find(part)
                .map_or(lead, |it| it.as_str());
            }
        }
        abilities
    }
}

/// What a monster's abilities come to.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Powers {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub powers: Vec<Form>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    immune: Vec<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    resists: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    needs_plus: Option<u16>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hurt_by: Vec<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    magic_resistance: Option<u16>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tags: Vec<&'static str>,
}

/// An ability's words and figures.
struct Said<'a> {
    ability: &'a Ability,
    words: Vec<String>,
    dice: Option<Dice>,
    number: Option<u16>,
}

/// Words that any ability may have.
const COMMON: &str =
    "a an the of on to by with its or and vs versus attack special see below save saving throw x each per";
const ON_A_HIT: &str = "bite sting stinger touch claw tail beak tentacle hit cause if victim";

impl<'a> Said<'a> {
    /// `None` if it has dice for more than one thing, works only by chance, or is a bonus to the monster's own saves.
    fn of(ability: &'a Ability) -> Option<Self> {
        // The 2 of `2 x touch (energy drain)` counts attacks, and not levels.
        let text =
            pattern!(r"^(?:or )?\d+ ?(?:x |(bite|sting|touch|claw|tail|beak|tentacle))").replace(&ability.text, "$1");
        let text = pattern!(r"^mr\b").replace(&text, "magic resistance");
        let spaced = pattern!(r"(?-i)([a-z])([A-Z])").replace_all(&text, "$1 $2");

        let dice = pattern!(r"\d*d\d+(?: ?[-+] ?\d+\b)?|\d+-\d+");
        let is_own_save =
            ability.attacks.is_empty() && pattern!(r"^(?:saves? (?:at )?)?\+ ?\d.*\b(?:vs|versus)\b").is_match(&text);
        let is_by_chance = text.contains('%') && !pattern!("resist").is_match(&text);
        if is_own_save || is_by_chance || dice.find_iter(&spaced).count() > 1 {
            return None;
        }
        let written = dice.find(&spaced).and_then(|it| amount.parse(it.as_str()).ok());
        let rest = dice.replace_all(&spaced, " ");
        let number = pattern!(r"\d+").find(&rest).and_then(|it| it.as_str().parse().ok());
        Some(Self { ability, words: stems(&rest).collect(), dice: ability.dice.clone().or(written), number })
    }

    fn has(&self, beginnings: &str) -> bool {
        self.words.iter().any(|word| beginnings.split(' ').any(|it| word.starts_with(it)))
    }

    /// Whether the ability has a word with one of these beginnings, and all its other words are allowed or common.
    fn is(&self, beginnings: &str, others: &[&str]) -> bool {
        let is_allowed =
            |word: &&String| others.iter().chain([&COMMON]).flat_map(|it| it.split(' ')).any(|it| it == *word);
        self.has(beginnings)
            && self.words.iter().all(|word| is_allowed(&word) || beginnings.split(' ').any(|it| word.starts_with(it)))
    }

    fn kind(&self) -> Option<&'static str> {
        self.words.iter().find_map(|word| harm(word)).map(|names| names[0])
    }
}

const HARMS: [(&str, &[&str]); 13] = [
    ("fire flame flaming fiery heat steam", &["fire"]),
    ("cold frost ice icy", &["cold"]),
    ("lightning electricity electrical volt", &["lightning"]),
    ("acid", &["acid"]),
    ("poison ga gase", &["poison"]),
    ("disease", &["disease"]),
    ("fear", &["fear"]),
    ("drain", &["drain"]),
    ("sleep", &["asleep"]),
    ("charm", &["charmed"]),
    ("paralysi paralyzation paralysation hold", &["paralysed"]),
    ("petrification", &["petrified"]),
    ("mind mental", &["asleep", "charmed", "fear"]),
];

pub(crate) fn harm(word: &str) -> Option<&'static [&'static str]> {
    HARMS.iter().find(|(words, _)| words.split(' ').any(|it| it == word)).map(|it| it.1)
}

/// What a monster of this name breathes, if it is a dragon.
pub(crate) fn dragon(name: &str) -> Option<&'static str> {
    const COLOURS: [(&str, &str); 4] =
        [("white", "cold"), ("blue", "lightning"), ("green", "poison"), ("black", "acid")];
    let kind = stems(name).find_map(|word| COLOURS.iter().find(|(colour, _)| *colour == word));
    stems(name).any(|word| word == "dragon").then(|| kind.map_or("fire", |it| it.1))
}

impl Powers {
    /// What was assumed, if the ability is understood. `blows` names each attack that the monster makes.
    pub fn take(&mut self, ability: &Ability, blows: &[String], dragon: Option<&'static str>) -> Option<String> {
        let said = Said::of(ability)?;
        self.defence(&said).or_else(|| self.deed(&said, dragon)).or_else(|| self.rider(&said, blows))
    }

    pub fn tag(&mut self, text: &str) {
        let tag = |word: String| match word.as_str() {
            "human" | "humanoid" => Some("person"),
            _ => ["undead", "construct", "animal", "plant"].into_iter().find(|tag| *tag == word),
        };
        add(&mut self.tags, stems(text).filter_map(tag));
    }

    fn defence(&mut self, said: &Said<'_>) -> Option<String> {
        const WEAPONS: &str = "only hit harmed hurt damaged damage weapon better needed required need can be normal mundane non \
            immune immunity magic magical silver silvered enchanted fire";
        let harms = HARMS.map(|it| it.0).join(" ");
        let lists = [&harms[..], "energy effect affecting spell damage half from"];
        let is_proof = said.has("only better need requir hit") && said.has("weapon magic silver")
            || said.has("immun") && said.has("weapon mundane") && said.has("normal mundane non");
        if said.is("immun only better need requir hit", &[WEAPONS])
            && is_proof
            && !(said.has("immun") && said.has("fire"))
            && (said.has("normal mundane non magic silver") || said.number.is_some())
        {
            let plus = said.number.unwrap_or(1).clamp(1, 20);
            self.needs_plus = self.needs_plus.max(Some(plus));
            let other = ["silver", "fire"].into_iter().find(|kind| said.has(kind));
            add(&mut self.hurt_by, other);
            let other = other.map_or(String::new(), |kind| format!("{kind} or "));
            Some(format!("was taken to mean that only {other}a weapon of +{plus} hurts it"))
        } else if said.is("immun resist", &["magic"])
            && said.has("magic")
            && (said.has("immun") || said.number.is_some())
        {
            let percent = said.number.filter(|_| said.has("resist")).unwrap_or(100).min(100);
            self.magic_resistance = Some(percent);
            Some(format!("became {percent}% resistance to magic"))
        } else if said.is(if said.has("from") { "immun resist half" } else { "immun resist" }, &lists)
            && said.kind().is_some()
            && said.number.is_none()
        {
            let named: Vec<_> = said.words.iter().filter_map(|word| harm(word)).flatten().copied().collect();
            let (list, other, effect) = match said.has("immun") {
                true => (&mut self.immune, &mut self.resists, "no effect"),
                false => (&mut self.resists, &mut self.immune, "half effect"),
            };
            other.retain(|it| !named.contains(it));
            add(list, named.iter().copied());
            Some(format!("was taken to mean {effect} from: {}", named.join(", ")))
        } else if said.is("undead", &[]) {
            self.tag("undead");
            Some("lets it be turned".into())
        } else {
            None
        }
    }

    /// Reads an ability that is used in place of a blow, or that works by itself.
    fn deed(&mut self, said: &Said<'_>, dragon: Option<&'static str>) -> Option<String> {
        let damage = said.dice.as_ref().map(|dice| ("damage", dice.to_string()));
        let harms = HARMS[..5].iter().map(|it| it.0).collect::<Vec<_>>().join(" ");
        if said.is("regenerat", &["hp hit point round rd damage"]) {
            let heal = said.dice.as_ref().map(Dice::to_string).or(said.number.map(|it| it.max(1).to_string()));
            let how = format!("{}, but not of wounds from fire or acid", rate(heal.as_deref(), "3", "a round"));
            self.add("regeneration", &[], heal.map(|it| ("heal", it)), &how)
        } else if said.has("petrif stone") && said.is("gaze breath", &["petrification petrifying petrify turn stone"]) {
            let name = if said.has("gaze") { "petrifying gaze" } else { "petrifying breath" };
            self.add(name, &[], [], "a save against paralysis, or turn to stone")
        } else if said.has("paraly") && said.is("gaze sight", &["paralysi paralysing paralyzing"]) {
            let (name, when) =
                if said.has("gaze") { ("paralysing gaze", "round") } else { ("paralysing dread", "always") };
            let on = if said.has("gaze") { "target" } else { "enemies" };
            let keys =
                [("when", when), ("on", on), ("save", "paralysis"), ("condition", "paralysed"), ("rounds", "1d4")];
            self.add(name, &[], keys.map(|(key, text)| (key, text.to_owned())), "a save, or helpless for 1d4 rounds")
        } else if said.is("breath", &[&harms, "weapon dragon cone cloud line damage day time half for die"]) {
            let kind = said.kind();
            if kind == Some("poison") && damage.is_none() && (dragon.is_none() || said.has("die")) {
                return self.add("poison gas", &[], [], "a save against poison, or die");
            }
            let (damage, what) = match damage {
                Some(damage) => (Some(damage.clone()), damage.1),
                None if dragon.is_some() || kind.is_some() => (None, "its own hit points".to_owned()),
                None => return None,
            };
            let kind = kind.or(dragon).unwrap_or("fire");
            let reach = dragon.is_none().then(|| ("at_most", "1d2".to_owned()));
            let uses = said.number.filter(|&uses| said.has("day") && (1..=10).contains(&uses));
            let keys =
                [("like", "dragon fire".to_owned()), ("kind", kind.to_owned())].into_iter().chain(damage).chain(reach);
            let how = format!("{what} of {kind}, {} a day, halved by a save", plural(uses.unwrap_or(3), "time"));
            self.add("breath", &[], keys.chain(uses.map(|it| ("uses", it.to_string()))), &how)
        } else if said.has("rock boulder")
            && said.is("rock boulder", &["throw thrown throwing hurl hurling"])
            && (said.has("throw hurl") || said.ability.is_instead)
        {
            self.add("thrown rock", &[], damage, "two rocks, thrown before it closes")
        } else if said.has("tail") && said.is("spike", &["tail"]) {
            self.add("tail spikes", &[], damage, "four volleys of six")
        } else if said.is("charm", &["person gaze song"]) {
            let by = ["song", "gaze"].into_iter().find(|by| said.has(by));
            let name = &by.map_or("charm person".into(), |by| format!("charming {by}"));
            self.add(name, &[], [], "a save against spells, or stand aside")
        } else if said.is("web", &[]) {
            self.add("spider's web", &[], [], "thrown once, with a save")
        } else if said.is("fear", &["aura cause"]) && !said.has("fearless") {
            self.add("fear", &[], [], "those of up to 3 hit dice must save or flee")
        } else if said.is("stench", &["nauseating"]) {
            self.add("stench", &[], [], "a save against poison, or -10% to hit")
        } else {
            None
        }
    }

    /// What goes with a hit.
    fn rider(&mut self, said: &Said<'_>, blows: &[String]) -> Option<String> {
        let damage = said.dice.as_ref().map(|dice| ("damage", dice.to_string()));
        let last = blows.len().checked_sub(1).filter(|_| !said.ability.is_instead)?;
        // Where attacks have no names, the sting or the bite is listed last.
        let called = |noun: &str| {
            let named = (1..).zip(blows).filter(|it| stems(it.1).any(|word| word.starts_with(noun)));
            Some(named.map(|it| it.0).collect::<Vec<u8>>()).filter(|it| !it.is_empty())
        };
        let likeliest = called("sting")
            .filter(|_| said.has("poison venom"))
            .or_else(|| called("bite"))
            .unwrap_or(vec![last as u8 + 1]);
        let all: Vec<_> = (1..=blows.len() as u8).collect();
        let (on, bite): (&[u8], &[u8]) = match &said.ability.attacks[..] {
            [] => (&all, &likeliest),
            own => (own, own),
        };
        if said.has("poison") && said.is("sick", &["poison"]) {
            let keys =
                [("when", "hit"), ("save", "poison"), ("to_hit", "-10")].map(|(key, text)| (key, text.to_owned()));
            self.add("sickening poison", bite, keys, "a save against poison, or -10% to hit")
        } else if said.is(
            "poison venom",
            &[ON_A_HIT, "die death deadly damage at", if damage.is_some() { "for half" } else { "" }],
        ) {
            let signs = [(pattern!(r"-\d"), -5), (pattern!(r"\+ ?\d|\(\d\)"), 5)];
            let sign = signs.iter().find(|it| it.0.is_match(&said.ability.text)).map(|it| it.1);
            let bonus = sign.zip(said.number.filter(|&it| it <= 10));
            let bonus = bonus.map(|(sign, by)| ("save_bonus", (sign * i32::from(by)).to_string()));
            match damage {
                Some(damage) => self.add("weak poison", bite, [damage], "that damage, halved by a save"),
                None if said.number.is_some() && bonus.is_none() => None,
                None => self.add("deadly poison", bite, bonus, "a save against poison, or die"),
            }
        } else if said.is("paralys paralyz", &[ON_A_HIT]) {
            self.add("paralysing touch", on, [], "a save, or helpless for the rest of the fight")
        } else if said.is("petrif", &[ON_A_HIT]) {
            self.add("petrifying touch", on, [], "a save against paralysis, or turn to stone")
        } else if said.has("energy level") && said.is("drain", &[ON_A_HIT, "energy level life double one two"]) {
            let levels = said.number.or(said.has("double two").then_some(2)).map(|it| it.clamp(1, 10).to_string());
            let how = format!("{}, with no save", rate(levels.as_deref(), "1", "a hit"));
            self.add("level drain", on, levels.map(|it| ("drain", it)), &how)
        } else if said.has("blood") && said.is("drain suck", &["blood round"]) || said.is("constrict", &["round"]) {
            let name = if said.has("blood") { "blood drain" } else { "constriction" };
            self.add("coil", bite, [], "");
            self.add("tight grip", &[], [], "");
            self.add(name, &[], damage, "a hit gets a hold, which does damage in each round that it is kept")
        } else if blows.len() > 1 && said.is("hug rend", &["bear"]) {
            self.add("hug", &[], damage, "more damage when its first two attacks hit one victim")
        } else if said.is("swallow", &["whole"]) {
            self.add("swallow", bite, [], "one hit in four, for 3d6 a round")
        } else if said.is("charge", &[]) {
            self.add("charge", &[], damage, "more damage in its first round")
        } else if let Some(damage) = damage
            .filter(|_| !said.ability.attacks.is_empty() && said.is("fire flame heat cold acid lightning", &["damage"]))
        {
            let kind = said.kind()?;
            let keys = [("when", "hit".to_owned()), damage, ("kind", kind.to_owned())];
            self.add(kind, on, keys, "that damage with each hit")
        } else {
            None
        }
    }

    /// Adds a built-in power with some keys changed. A second mention only adds to the first.
    fn add(
        &mut self,
        name: &str,
        attacks: &[u8],
        keys: impl IntoIterator<Item = (&'static str, String)>,
        how: &str,
    ) -> Option<String> {
        let place = self.powers.iter().position(|row| row["name"] == name).unwrap_or(self.powers.len());
        let is_new = place == self.powers.len();
        self.powers.extend(is_new.then(|| Form::from_iter([("name".to_owned(), name.into())])));
        let row = &mut self.powers[place];
        if !attacks.is_empty() {
            let known =
                row.get("attack").and_then(|it| it.as_array()).into_iter().flatten().filter_map(|it| it.as_u64());
            let mut all: Vec<_> = known.chain(attacks.iter().map(|&it| it.into())).collect();
            all.sort_unstable();
            all.dedup();
            row.insert("attack".into(), all.into());
        }
        for (key, text) in keys {
            row.entry(key).or_insert(text.parse::<i32>().map_or(text.into(), Into::into));
        }
        let place = if let [only] = attacks { format!(", on attack {only}") } else { String::new() };
        Some(format!("became the power `{name}`{place}: {how}"))
    }
}

/// A rate in words. The usual figure is left out of the power, so that a later mention may still give one.
fn rate(given: Option<&str>, usual: &str, per: &str) -> String {
    given.map_or_else(|| format!("{usual} {per} unless a figure is given"), |figure| format!("{figure} {per}"))
}

fn add(list: &mut Vec<&'static str>, words: impl IntoIterator<Item = &'static str>) {
    for word in words {
        list.extend((!list.contains(&word)).then_some(word));
    }
}

//! A combatant in one line: `6 x monster 1, ac 6, d6`.
//!
//! A phrase becomes the same draft as a `[[combatant]]` table, and passes the same checks.

use std::ops::Range;
use std::sync::Arc;

use affray_dice::Dice;
use affray_fight::{Armoury, Calling, Class, Condition, Die, Modifier, Profile, Weapon};
use affray_gate::words::{fold, folds_alike, folds_to, nearest, quote};
use affray_gate::{Checked, Entry, Faults, Gate, Node, Problem, Source, Value};

use super::bestiary::{self, Bestiary};
use super::catalogue::Catalogue;
use super::rules::Chosen;
use super::{Sheet, armoury, include, keys, profile, value};
use crate::limits;

/// Words that take a value.
#[rustfmt::skip]
const VALUED: [&str; 47] = [
    "thac0", "attack bonus", "ab", "ml", "save as", "saves as",
    "powers", "spells", "save", "immune", "resists", "tags", "needs", "magic resistance", "max hp", "max_hp", "tactic",
    "rank", "morale", "str", "dex", "ac", "hp", "size", "legs", "weapon", "armor", "armour", "defense", "defence",
    "damage", "attacks", "missile", "name", "side", "target", "move", "movement", "mv", "speed", "fly", "flies", "flying",
    "cover", "distance", "arrives", "wakes",
];
const SILVER: &str = "silver";
const FLAGS: [&str; 7] = ["armed", "shield", "hidden", "leader", "wanted alive", "from behind", "out of reach"];

/// The keys that change no chance to hit or grapple.
#[rustfmt::skip]
const FOR_A_FIGHT: [&str; 27] = [
    "name", "side", "tactic", "target", "rank", "hidden", "leader", "powers", "extra_powers", "save", "save_as", "immune",
    "resists", "tags", "needs_plus", "magic_resistance", "weapon_kind", "wanted_alive", "morale", "move", "fly",
    "distance", "from_behind", "out_of_reach", "cover", "arrives", "wakes",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    pub count: usize,
    pub profile: Profile,
    /// Whether it gave an AC or armour. If not, the profile's AC means nothing.
    pub has_ac: bool,
}

pub fn read(text: &str, rules: &Chosen) -> Result<Checked<Phrase>, Faults> {
    Gate::check(&Source::new("the phrase", text), |gate| {
        let catalogue = Arc::new(Catalogue::under(rules.clone()));
        let written = draft(gate, &catalogue, bestiary::built_in())?;
        let draft = bestiary::built_in().fill_out(gate, &written, true)?;
        let fields = gate.fields(&draft, "the phrase", keys::COMBATANT)?;
        let calling = draft.text_of("class").and_then(|it| value::choice(it, "a class", value::callings()).ok()?);
        let stabs = calling.is_some_and(|it| rules.book.backstab_of(Class::Character(it, 1)).is_some());
        let idle = FOR_A_FIGHT.into_iter().filter(|&key| key != "from_behind" || !stabs);
        for key in idle.clone().filter(|key| written.get(key).is_some()) {
            fields.warn(key, Problem::new(format!("`{key}` is for a fight, and plays no part in this sum")));
        }
        let draft = idle.fold(draft.clone(), |draft, key| include::without_key(&draft, key));
        let sheet = Sheet::called(gate, &draft, "the phrase", &catalogue)?;
        sheet.warn_of_an_idle_thac0(gate);
        if sheet.count.get().is_some_and(|dice| dice.count() > 0) {
            sheet.count.fault(gate, Problem::new("a sum needs a number of them, and not dice"));
        }
        let (count, has_ac) =
            (sheet.count.get().map_or(1, |it| it.bonus() as usize), sheet.ac.is_given() || sheet.armor.is_given());
        Some(Phrase { count, profile: profile::compile(gate, &sheet)?, has_ac })
    })
}

/// Someone who is only attacked, so that the class may be left out: `6`, `AC 5 [14]` or `chain, shield`.
pub fn target(text: &str, rules: &Chosen) -> Result<Checked<Phrase>, Faults> {
    let first = text.split(',').next().unwrap_or(text).trim();
    let key = if value::parse_ac(first).is_ok() { "ac " } else { "" };
    read(text, rules).or_else(|whole| {
        let classless = read(&format!("monster 1, {key}{}", text.trim()), rules);
        classless.map_err(|classless| likelier(first, whole, classless))
    })
}

/// When a target passes neither with a class nor without, the faults of the reading that its first part suggests.
fn likelier(first: &str, whole: Faults, classless: Faults) -> Faults {
    let bestiary = bestiary::built_in();
    let armours: Vec<_> = armoury::built_in().armour.iter().map(|armour| armour.name.as_str()).collect();
    let is_ac = after("ac", first).is_some() || value::parse_ac(first).is_ok();
    let is_armour = nearest(armoury::split_plus(first).0, armours.iter().copied().chain(["shield"])).is_some();
    let beings = Calling::ALL.map(Calling::name).into_iter().chain(["monster"]).chain(bestiary.names());
    if bestiary.get(first).is_some() {
        whole
    } else if is_ac || is_armour || first.is_empty() {
        classless
    } else if first.contains(char::is_numeric) || nearest(first, beings).is_some() {
        whole
    } else {
        let problem = Problem::new(format!("{} is not an armour or a monster", quote(first)));
        Faults(vec![problem.help(format!("give an AC, such as 6, or one of: {}", armours.join(", "))).into()])
    }
}

/// The table that the gate's source, a phrase, stands for.
pub fn draft(gate: &Gate, catalogue: &Catalogue, bestiary: &Bestiary) -> Option<Node> {
    let text = &gate.source().text;
    let mut table = Parts { entries: Vec::new(), span: 0..0 };
    let mut start = 0;
    let mut has_class = false;
    let (head, rest) =
        text.split_at(monster_at_the_start(text, bestiary).unwrap_or(text.find(',').unwrap_or(text.len())));
    for (place, whole) in
        std::iter::once(head).chain(rest.split(',').skip(1)).enumerate().take_while(|_| !gate.has_too_many_faults())
    {
        let part = whole.trim();
        let from = start + whole.len() - whole.trim_start().len();
        (table.span, start) = (from..from + part.len(), start + whole.len() + 1);
        let read = match place {
            0 => table.class(part, bestiary).inspect(|()| has_class = true),
            _ if part.is_empty() => Ok(()),
            _ => table.part(part, catalogue),
        };
        read.unwrap_or_else(|problem| gate.fault(&table.span, problem));
    }
    has_class.then_some(Node::table(&(0..text.len()), table.entries))
}

struct Parts {
    entries: Vec<Entry>,
    /// Where the part that is being read lies in the phrase.
    span: Range<usize>,
}

impl Parts {
    fn put(&mut self, key: &str, value: Value) {
        self.entries.push(Entry::at(&self.span, key, value));
    }

    fn put_text(&mut self, key: &str, text: &str) {
        self.put(key, Value::Text(text.trim().to_owned()));
    }

    /// Adds to the list under a key.
    fn add<'a>(&mut self, key: &str, items: impl IntoIterator<Item = &'a str>) {
        let node = |text: &str| Node { value: Value::Text(text.trim().to_owned()), span: self.span.clone() };
        let nodes: Vec<_> = items.into_iter().map(node).collect();
        match self.entries.iter_mut().find(|entry| entry.key == key).map(|entry| &mut entry.node.value) {
            Some(Value::List(list)) => list.extend(nodes),
            _ => self.put(key, Value::List(nodes)),
        }
    }

    fn class(&mut self, part: &str, bestiary: &Bestiary) -> Result<(), Problem> {
        // A name may begin with a number, as `7 Headed Hydra` does.
        let (count, rest) = if bestiary.get(part).is_some() { ("", part) } else { counted(part) };
        let rest = &level_last(rest);
        let ends_the_word = |(place, c): &(usize, char)| match c {
            '-' => !rest[place + 1..].starts_with(char::is_alphabetic),
            _ => !(c.is_alphabetic() || c.is_whitespace() || *c == '/'),
        };
        let (class, figure) = rest.split_at(rest.char_indices().find(ends_the_word).map_or(rest.len(), |it| it.0));
        // With no level after it, `thief` is a monster in someone's bestiary.
        let others = value::OTHER_CALLINGS.into_iter().filter(|_| !figure.is_empty());
        let classes = Calling::ALL.map(Calling::name).into_iter().chain(["monster"]).map(|name| (name, name));
        let classes = classes.chain(
            others.map(|(name, calling)| (name, if value::people(name).is_some() { name } else { calling.name() })),
        );
        if !count.is_empty() {
            self.put_text("count", count);
        }
        let known = value::choice(class.trim(), "a class", classes);
        if known.is_err()
            && (bestiary.get(rest).is_some() || !class.trim().is_empty() && !rest.contains(char::is_numeric))
        {
            self.put_text("monster", rest);
            return Ok(());
        }
        let class = known.map_err(|problem| match class.trim() {
            "" => Problem::new("a phrase starts with a class").help("for example: fighter 5, str +10, chain"),
            _ => problem,
        })?;
        let (key, what, example) =
            if class == "monster" { ("hd", "hit dice", "4+1") } else { ("level", "a level", "5") };
        if figure.is_empty() {
            return Err(Problem::new(format!("a {class} needs {what}")).help(format!("for example: {class} {example}")));
        }
        if let Some(place) = figure.find(char::is_alphabetic).filter(|_| fold(figure) != value::BY_HIT_POINTS) {
            let (figure, more) = figure.split_at(place);
            let problem = Problem::new(format!("{} follows the class without a comma", quote(more)));
            return Err(problem.help(format!("put commas between the parts: {class} {}, …", figure.trim())));
        }
        if class != "monster" {
            self.put_text("class", class);
        }
        self.put_text(key, figure);
        Ok(())
    }

    /// Of two weapons, one is for melee and the other is the `missile`, in whichever order they come.
    fn weapon(&mut self, text: &str, weapon: &Weapon, armoury: &Armoury) -> Result<(), Problem> {
        let has = |key| self.entries.iter().any(|entry| entry.key == key);
        let (has_two, is_silver) = (has("missile"), has("weapon_kind"));
        let Some(earlier) = self.entries.iter_mut().find(|entry| entry.key == "weapon") else {
            self.put_text("weapon", text);
            return Ok(());
        };
        let first = armoury::weapon(armoury, value::text(&earlier.node)?)?.0;
        let pair = |melee: &Weapon, missile: &Weapon| !has_two && melee.melee.is_some() && missile.missile.is_some();
        if is_silver {
            return Err(Problem::new("`silver` would count for both weapons").help("give only one of them"));
        } else if pair(first, weapon) {
            self.put_text("missile", text);
        } else if pair(weapon, first) {
            "missile".clone_into(&mut earlier.key);
            self.put_text("weapon", text);
        } else {
            let problem = Problem::new(format!("{} is one weapon too many", quote(text)));
            return Err(problem.help("give one for melee, and one to throw or shoot"));
        }
        Ok(())
    }

    fn part(&mut self, part: &str, catalogue: &Catalogue) -> Result<(), Problem> {
        let armoury = &*catalogue.armoury;
        let folded = fold(part);
        let word = &part[..part.find(|c: char| !c.is_alphabetic()).unwrap_or(part.len())];
        let valued = VALUED.iter().find_map(|&word| Some((word, after(word, part)?)));
        let (name, plus) = armoury::split_plus(part);
        if FLAGS.iter().any(|flag| folds_to(flag, &folded)) {
            self.put(&folded, Value::Flag(true));
        } else if let Some((key, figure)) = figure_first(part) {
            self.put_text(key, figure);
        } else if folded == "neverwakes" {
            self.put("wakes", Value::Flag(false));
        } else if folded == "noshield" {
            self.put("shield", Value::Flag(false));
        } else if let Some(plus) = plus.filter(|_| fold(name) == "shield") {
            self.put("shield", Value::Flag(true));
            self.put_text("shield_plus", &plus.to_string());
        } else if let Some((rank, _)) = value::RANKS.iter().find(|(rank, _)| folded == format!("{rank}rank")) {
            self.put_text("rank", rank);
        } else if value::parse_condition(part).is_ok() {
            self.add("conditions", [part]);
        } else if value::RACES.iter().any(|(race, _)| *race == folded) {
            self.put_text("race", part);
        } else if value::parse_deed(part).is_ok() {
            self.put_text("tactic", part);
        } else if let Ok((weapon, _)) = armoury::weapon(armoury, part) {
            self.weapon(part, weapon, armoury)?;
        } else if armoury::armour(armoury, part).is_ok() {
            self.put_text("armor", part);
        } else if let Some(weapon) =
            after(SILVER, part).filter(|it| it.is_empty() || armoury::weapon(armoury, it).is_ok())
        {
            self.put_text("weapon_kind", SILVER);
            if !weapon.is_empty() {
                self.weapon(weapon, armoury::weapon(armoury, weapon)?.0, armoury)?;
            }
        } else if ["nopowers", "nospells"].contains(&folded.as_str()) {
            self.add("powers", []);
        } else if let Ok(power) = catalogue.powers.named(part) {
            // The spells that a character is given are all that are ready. Anything else is on top.
            let is_character = self.entries.iter().any(|entry| entry.key == "class");
            let is_a_spell = is_character && power.is_some_and(|power| power.when.is_magic());
            self.add(if is_a_spell { "powers" } else { "extra_powers" }, [part]);
        } else if let Some((word, rest)) = valued {
            let key = match word {
                "spells" => "powers",
                "ml" => "morale",
                "ab" | "attack bonus" => "attack_bonus",
                "save as" | "saves as" => "save_as",
                "needs" => "needs_plus",
                "weapon" => "weapon_plus",
                "armor" | "armour" => "armor_plus",
                "movement" | "mv" | "speed" => "move",
                "flies" | "flying" => "fly",
                word => word,
            };
            // Exceptional strength is written 18/76.
            match (key, rest.split('/').next().unwrap_or(rest).parse::<i32>()) {
                _ if rest.is_empty() => return Err(Problem::new(format!("`{word}` needs a value after it"))),
                ("str" | "dex", Ok(score @ 1..)) if !rest.starts_with('+') && catalogue.book().matrix.is_none() => {
                    return Err(profile::ability_score(key, score));
                }
                ("powers" | "immune" | "resists" | "tags", _) => {
                    self.add(key, after("to", rest).unwrap_or(rest).split('/'))
                }
                _ => self.put_text(key, rest),
            }
        } else if part.parse::<u32>().is_ok() {
            let problem = Problem::new(format!("{} does not say what it is", quote(part)));
            return Err(problem.help("put a word before it, such as ac, hp or damage"));
        } else if word.eq_ignore_ascii_case("d") || part.starts_with(|c: char| c.is_ascii_digit()) {
            self.put_text("damage", part);
        } else {
            return Err(unknown(part, word, catalogue));
        }
        Ok(())
    }
}

/// The key and the figure of `60 feet away` or `20% cover`.
fn figure_first(part: &str) -> Option<(&'static str, &str)> {
    let (figure, word) = part.rsplit_once(' ').filter(|_| part.starts_with(|c: char| c.is_ascii_digit()))?;
    let key = value::choice(word, "a key", [("away", "distance"), ("cover", "cover"), ("flying", "fly")]).ok()?;
    Some((key, figure))
}

/// The length of a monster's name that has commas in it, as `2 Newts, Giant` has.
fn monster_at_the_start(text: &str, bestiary: &Bestiary) -> Option<usize> {
    let ends: Vec<_> = text.match_indices(',').map(|it| it.0).chain([text.len()]).skip(1).take(4).collect();
    let is_a_monster = |name: &str| {
        name.len() < 4 * limits::NAME_CHARS && bestiary.get(name).or(bestiary.get(counted(name).1)).is_some()
    };
    ends.into_iter().rev().find(|&end| is_a_monster(text[..end].trim()))
}

/// The count that leads a part, if one does, and the rest.
fn counted(part: &str) -> (&str, &str) {
    // Dice may have spaces in them, as `1d4 + 1` has.
    let splits = part.match_indices(' ').take(3).map(|(at, _)| part.split_at(at));
    if let Some((dice, rest)) = splits.filter(|it| it.0.parse::<Dice>().is_ok_and(|it| it.count() > 0)).last() {
        return (dice, without_times(rest.trim_start()));
    }
    let (count, rest) = part.split_at(part.find(|c: char| !c.is_ascii_digit()).unwrap_or(part.len()));
    if count.is_empty() || after_ordinal(rest).is_some() {
        ("", part)
    } else {
        (count, without_times(rest.trim_start()))
    }
}

fn after_ordinal(text: &str) -> Option<&str> {
    let rest = ["st", "nd", "rd", "th"].iter().find_map(|ending| after(ending, text))?;
    after("level", rest.trim_start_matches('-'))
}

/// `5th level thief` and `level 5 thief`, as `thief 5`.
fn level_last(part: &str) -> String {
    let led = after("level", part);
    let text = led.unwrap_or(part);
    let (level, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let class = after_ordinal(rest).or(led.map(|_| rest)).filter(|_| !level.is_empty());
    class.map_or(part.to_owned(), |class| format!("{} {level}", class.trim()))
}

/// What follows a word at the start of a part.
fn after<'a>(word: &str, part: &'a str) -> Option<&'a str> {
    let (start, rest) = part.split_at_checked(word.len())?;
    let is_whole_word = start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphabetic);
    is_whole_word.then(|| rest.trim_start_matches([' ', '\t', ':', '=']))
}

/// Takes the `x` from `6 x orc`, but not from `2 xorn`.
fn without_times(text: &str) -> &str {
    let is_times = |rest: &&str| !rest.starts_with(char::is_alphabetic) || rest.contains(|c: char| c.is_numeric());
    text.strip_prefix(['×', '*']).or(text.strip_prefix(['x', 'X']).filter(is_times)).unwrap_or(text)
}

fn unknown(part: &str, word: &str, Catalogue { armoury, powers, .. }: &Catalogue) -> Problem {
    let words = (VALUED.into_iter().chain(FLAGS))
        .chain(Condition::ALL.map(Condition::name))
        .chain(value::RACES.map(|(race, _)| race))
        .chain(armoury.armour.iter().map(|armour| armour.name.as_str()))
        .chain(armoury.weapons.iter().map(|weapon| weapon.name.as_str()))
        .chain(powers.powers().iter().map(|power| power.name.as_str()));
    // The nearest word to `chain and shield` is `chain`, and that mend would lose the shield.
    let is_known = |text: &str| words.clone().any(|word| folds_alike(word, armoury::split_plus(text).0));
    let joints = [" and ", " with ", "&", "+", " "].into_iter().filter_map(|joint| part.split_once(joint));
    let mut pairs = joints.map(|(one, other)| (one.trim(), other.trim()));
    let parted =
        pairs.find(|(one, other)| is_known(one) && is_known(other)).map(|(one, other)| [one, other].join(", "));
    let help = match parted.as_deref().or_else(|| nearest(part, words.clone())).or_else(|| nearest(word, words)) {
        Some(meant) => format!("did you mean {}?", quote(meant)),
        None => "parts are such as: hp 8, ac 6, 1d8+1, weapon +1, armed, chain, dwarf, size +3, legs 4, prone".into(),
    };
    Problem::new(format!("cannot read {} as part of a combatant", quote(part))).help(help)
}

/// A percentage and its label, in either order: `-10`, `bless=+5`, `-10 darkness`.
/// On a d20, a bare figure of one digit is in points.
pub fn modifier(text: &str, die: Die) -> Result<Modifier, Problem> {
    let parts = |c: char| c.is_whitespace() || matches!(c, '=' | ':');
    let text = text.trim();
    let first = text.split_once(parts).map(|(figure, label)| (label, figure));
    let readings = [Some(("modifier", text)), text.rsplit_once(parts), first].into_iter().flatten();
    let mut readings = readings.filter_map(|(label, figure)| Some((label, value::parse_percent(figure).ok()?)));
    let (label, percent) = readings.next().ok_or_else(|| {
        Problem::new(format!("cannot read {} as a modifier", quote(text)))
            .help("write a percentage, as -10 or bless=+5")
    })?;
    let label = value::parse_name(label.trim_matches(parts))?;
    let percent =
        if die == Die::D20 && percent.abs() < 10 && !text.contains('%') { Die::POINT * percent } else { percent };
    Ok(Modifier { label, to_hit: percent, to_be_hit: 0, grapple: percent, to_save: 0 })
}

//! Attacks and their damage: `#AT 3; D 1-3/1-3/1-6`, or `2 claws (1d3), bite (1d6)`.
//!
//! Every piece of either list ends as a blow, as an ability, or as a reason to refuse.

mod alternatives;
mod blows;
mod named;
mod number;
mod pieces;
mod riders;
mod tokens;
mod unnamed;
mod words;

use affray_dice::Dice;
use affray_fight_text::limits;
use affray_gate::text::plural;
use affray_gate::words::quote;
use pieces::{Joint, List, Piece};
use riders::with_riders;

use crate::abilities::Ability;
use crate::text::pattern;

pub(crate) use tokens::amount;
use words::is_no_blow;
pub(crate) use words::{is_missile, is_natural, is_weapon, stems};

pub(crate) fn guessed_damage(blow: &str, dice: impl std::fmt::Display) -> String {
    format!("the damage of {} is not given, and was taken to be {dice}", quote(blow))
}

#[derive(Debug, Default)]
pub(crate) struct Attacks {
    /// Empty if the monster makes none.
    pub damage: Vec<Dice>,
    /// What each of those is called, if anything.
    pub names: Vec<String>,
    /// The attacks that name a weapon, and whether the others do too.
    pub weapons: Vec<String>,
    pub all_weapons: bool,
    pub shoots: bool,
    /// Nothing says what it does, and so it does 1d6.
    pub is_guessed: bool,
    /// Alternatives, and whatever goes with a hit.
    pub abilities: Vec<Ability>,
    /// Each doubt: the source's words, and what was assumed of them.
    pub doubts: Vec<(String, String)>,
}

pub(crate) fn read(attacks: Option<&str>, damage: Option<&str>) -> Result<Attacks, String> {
    let mut found = Attacks::default();
    let (number, named, damage) = found.split_number(attacks, damage)?;
    if number == Some(0) {
        let idle = damage.filter(|&it| it != "0").map(|it| format!("damage {it}, with no ordinary attack"));
        found.abilities.extend(idle.map(|text| Ability::of(&text)));
        return Ok(found);
    }
    let Some(written) = damage.or(named).map(quote) else { return Ok(found.by_default(number)) };
    let list = |text: Option<&str>, list| text.map_or(Ok(Vec::new()), |text| pieces::read(text, list).map(with_riders));
    let (mut named, listed) = (list(named, List::Attacks)?, list(damage, List::Damage)?);
    // Nobody shoots and strikes in one round.
    let strikes = named.first().is_some_and(|it| !is_missile(&it.name));
    named.iter_mut().filter(|it| strikes && is_missile(&it.name)).for_each(|it| it.joint = Joint::Or);
    let named = if listed.is_empty() { found.with_usual_dice(named) } else { named };
    let touches = number.or(named.first().and_then(|it| it.count)).unwrap_or(1);
    let blows = match named.is_empty() {
        true => found.unnamed(number, listed, &written)?,
        false => found.named(number, named, listed, &written)?,
    };
    let mut found = found.finish(blows, &written)?;
    if found.damage.is_empty() && !attacks.is_some_and(|text| pattern!(r"^none\b").is_match(text)) {
        // A touch that only poisons or rusts is still a blow. Damage that is told elsewhere is not known.
        let is_an_effect = |text: &&str| text.contains('(') || is_no_blow(text) || words::has_effect(text);
        let Some(effect) = damage.or(attacks.filter(is_an_effect)) else { return Ok(found.by_default(Some(touches))) };
        if pattern!(r"\b(?:var|as\b|by\b|depend|unchanged|same)|\d *d *\d|\)d\d|\?").is_match(effect) {
            return Err(not_dice(&written));
        }
        found.damage = vec![Dice::constant(0); touches.clamp(1, limits::ATTACKS)];
        found.names = vec![String::new(); found.damage.len()];
        found.doubt(effect, format!("its attack, {written}, has no dice, and was taken to do no damage"));
    }
    Ok(found)
}

fn usual_dice() -> Option<Dice> {
    "1d6".parse().ok()
}

fn not_dice(written: &str) -> String {
    format!("its damage, {written}, is not dice: give it some, or 0")
}

fn mismatch(attacks: usize, written: &str, kinds: usize) -> String {
    format!("it has {}, but its damage {written} lists {kinds}: say what each does", plural(attacks, "attack"))
}

impl Attacks {
    /// For a monster whose damage is not given at all.
    fn by_default(self, number: Option<usize>) -> Self {
        let damage = Vec::from_iter(usual_dice().into_iter().cycle().take(number.unwrap_or(1).min(limits::ATTACKS)));
        Self { names: vec![String::new(); damage.len()], damage, is_guessed: true, ..self }
    }

    /// In `sabre or lash (2d6)` the dice serve both. A `bite`, or a `claw (see below)`, does the usual 1d6.
    fn with_usual_dice(&mut self, mut named: Vec<Piece>) -> Vec<Piece> {
        let has_any = named.iter().any(|it| it.dice.is_some());
        for place in (0..named.len()).rev() {
            let next = named
                .get(place + 1)
                .filter(|it| it.joint == Joint::Or && (!is_no_blow(&it.name) || it.name.eq_ignore_ascii_case("spell")));
            let shared =
                next.filter(|it| !it.leads_with_dice && it.count == named[place].count).and_then(|it| it.dice.clone());
            let piece = &mut named[place];
            if piece.dice.is_some() || piece.by_weapon || is_no_blow(&piece.name) || words::has_effect(&piece.name) {
                continue;
            } else if shared.is_some() && piece.asides.is_empty() && piece.name != "weapon" {
                piece.dice = shared;
            } else if !has_any && is_natural(&piece.name) && !piece.asides.iter().any(|it| words::has_effect(&it.text))
            {
                piece.dice = usual_dice();
                self.doubt(&piece.text, guessed_damage(&piece.text, "1d6"));
            }
        }
        named
    }

    fn doubt(&mut self, text: &str, reason: impl Into<String>) {
        self.doubts.push((text.to_owned(), reason.into()));
    }
}

//! Attacks and their damage: `#AT 3; D 1-3/1-3/1-6`, or `2 claws (1d3), bite (1d6)`.
//!
//! Every piece of either list ends as a blow, as an ability, or as a reason to refuse.

mod pieces;
mod tokens;
mod words;

use affray_dice::Dice;
use affray_fight_text::input::armoury;
use affray_fight_text::limits;
use affray_gate::text::plural;
use affray_gate::words::quote;
use pieces::{Joint, List, Piece};
use words::{has_effect, is_conditional, is_missile, is_no_blow, likeness};

use crate::abilities::Ability;
use crate::text::{pattern, split_brackets};

pub(crate) use tokens::amount;
pub(crate) use words::stems;
pub(crate) use words::{is_natural, is_weapon};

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
    /// Alternatives, and whatever goes with a hit.
    pub abilities: Vec<Ability>,
    /// Some words, and what was assumed of them.
    pub doubts: Vec<(String, String)>,
}

pub(crate) fn read(attacks: Option<&str>, damage: Option<&str>) -> Result<Attacks, String> {
    let mut found = Attacks::default();
    let (number, named, damage) = found.parted(attacks, damage)?;
    if number == Some(0) {
        let idle = damage.filter(|&it| it != "0").map(|it| format!("damage {it}, with no ordinary attack"));
        found.abilities.extend(idle.map(|text| Ability::of(&text)));
        return Ok(found);
    }
    let written = quote(damage.or(named).ok_or("it has no damage")?);
    let list = |text: Option<&str>, list| text.map_or(Ok(Vec::new()), |text| pieces::read(text, list).map(with_riders));
    let (named, listed) = (list(named, List::Attacks)?, list(damage, List::Damage)?);
    let touches = number.or(named.first().and_then(|it| it.count)).unwrap_or(1);
    let blows = match named.is_empty() {
        true => found.unnamed(number, listed, &written)?,
        false => found.named(number, named, listed, &written)?,
    };
    let mut found = found.finish(blows, &written)?;
    if found.damage.is_empty() && !attacks.is_some_and(|text| pattern!(r"^none\b").is_match(text)) {
        // A touch that only poisons or rusts is still a blow. Damage that is told elsewhere is not known.
        let effect =
            damage.or(attacks.filter(|text| text.contains('(') || is_no_blow(text))).ok_or("it has no damage")?;
        if pattern!(r"\b(?:var|as\b|by\b|depend|unchanged|same)|\d *d *\d|\)d\d|\?").is_match(effect) {
            return Err(not_dice(&written));
        }
        found.damage = vec![Dice::constant(0); touches.clamp(1, limits::ATTACKS)];
        found.names = vec![String::new(); found.damage.len()];
        found.doubt(effect, format!("its attack, {written}, has no dice, and was taken to do no damage"));
    }
    Ok(found)
}

fn not_dice(written: &str) -> String {
    format!("its damage, {written}, is not dice: give it some, or 0")
}

/// The number of attacks, their names and their damage, as far as each is given.
type Parts<'a> = (Option<usize>, Option<&'a str>, Option<&'a str>);

impl Attacks {
    fn doubt(&mut self, text: &str, reason: impl Into<String>) {
        self.doubts.push((text.to_owned(), reason.into()));
    }

    /// A number may have either of the others after it: `3 (2 claws, bite)`, or `2 (1d4/1d6)`.
    fn parted<'a>(&mut self, attacks: Option<&'a str>, damage: Option<&'a str>) -> Result<Parts<'a>, String> {
        // `+4` is a bonus to hit, which these rules work out for themselves.
        let Some(text) = attacks.filter(|text| !pattern!(r"^[-+]\d+$").is_match(text)) else {
            return Ok((None, None, damage));
        };
        // As in `claw/claw/bite (1d4/1d4/1d8)`.
        let in_step = pattern!(r"^([^()]*[a-z][^()]*/[^()]*?) ?\(([-+\dd ]+(?:/[-+\dd ]+)+)\)$").captures(text);
        if let Some(found) = in_step.filter(|_| damage.is_none()) {
            return Ok((None, found.get(1).map(|it| it.as_str()), found.get(2).map(|it| it.as_str())));
        }
        let Some(found) = pattern!(r"^(\d+)(?:\.0)?(?: ?(-|/|to|or) ?(\d+))?\**(?: ?\((.*)\))?$").captures(text) else {
            return Ok((None, attacks, damage));
        };
        let figure = |place| found.get(place).and_then(|it| it.as_str().parse::<usize>().ok());
        let number = match (figure(1).unwrap_or(usize::MAX), found.get(2).map(|it| it.as_str()), figure(3)) {
            (number, None, _) => number,
            (blows, Some("/"), Some(rounds @ 1..=2)) => {
                let number = (blows / rounds).max(1);
                self.doubt(
                    text,
                    format!("{} in {} became {number} a round", plural(blows, "attack"), plural(rounds, "round")),
                );
                number
            }
            (first, Some("or"), _) => {
                self.doubt(text, format!("of {} attacks, the first figure was taken", quote(text)));
                first
            }
            _ => return Err(format!("#AT {} is not one number of attacks: choose one", quote(text))),
        };
        Ok(match (found.get(4).map(|it| it.as_str()), damage) {
            (Some(inside), None) if pattern!(r"^\d*d\d|^\d+-\d").is_match(inside) => (Some(number), None, Some(inside)),
            (inside, _) => (Some(number), inside, damage),
        })
    }

    /// Of each set of alternatives, the first that `serves`. The others are set aside.
    fn choose(&mut self, pieces: Vec<Piece>, serves: impl Fn(&Piece) -> bool) -> (Vec<Piece>, Vec<Piece>) {
        let mut slots: Vec<Vec<Vec<Piece>>> = Vec::new();
        for piece in pieces {
            let is_repeat = slots.iter().flatten().flatten().any(|it| !it.name.is_empty() && it.name == piece.name);
            let Some(slot) = slots.last_mut() else {
                slots.push(vec![vec![piece]]);
                continue;
            };
            let other = slot[1..].last().map(|other| &other[0]);
            // After `or 2 claws,` the other way of fighting goes on. After `or breath,` it is over.
            let goes_on = other.is_some_and(|it| piece.joint == Joint::With || is_repeat || it.count > Some(1));
            if let Some(other) = other.filter(|it| {
                piece.joint == Joint::Comma
                    && !goes_on
                    && !is_no_blow(&it.name)
                    && !piece.name.is_empty()
                    && it.name != "weapon"
            }) {
                self.doubt(
                    &piece.text,
                    format!(
                        "{} was taken to be made every round, and not only with {}",
                        quote(&piece.text),
                        quote(&other.text)
                    ),
                );
            }
            match (piece.joint, slot.last_mut()) {
                (Joint::Or, _) => slot.push(vec![piece]),
                (_, Some(other)) if goes_on => other.push(piece),
                _ => slots.push(vec![vec![piece]]),
            }
        }
        let (mut kept, mut others) = (Vec::new(), Vec::new());
        let is_served = slots.iter().any(|slot| slot[0].iter().any(&serves));
        for mut slot in slots {
            let place = slot.iter().position(|way| way.iter().any(&serves)).filter(|_| !is_served).unwrap_or(0);
            kept.extend(slot.remove(place));
            others.extend(slot.into_iter().flatten().map(|piece| Piece { joint: Joint::Or, ..piece }));
        }
        (kept, others)
    }

    /// With only a number of attacks, the damage says what they are.
    fn unnamed(&mut self, number: Option<usize>, mut listed: Vec<Piece>, written: &str) -> Result<Vec<Piece>, String> {
        // With one attack, all that follows `or` in `1-8 or 1-6/1-6` is the other way of fighting.
        if let Some(or) = listed.iter().position(|it| it.joint == Joint::Or)
            && number == Some(total(&listed[..or]))
        {
            listed[or + 1..].iter_mut().for_each(|it| it.joint = Joint::Or);
        }
        let (mut kept, others) = self.choose(listed, has_damage);
        // In `1d4/poison`, each of two attacks has its place.
        if written.contains('/') && number == Some(total(&kept)) && kept.iter().any(has_damage) {
            kept.iter_mut().filter(|it| !has_damage(it) && has_effect(&it.name)).for_each(make_harmless);
        }
        let (mut blows, mut idle): (Vec<_>, Vec<_>) = kept.into_iter().partition(has_damage);
        if number.is_none() && !blows.is_empty() {
            idle.extend(blows.extract_if(1.., |it| is_conditional(&split_brackets(&it.text).0)));
            for odd in
                blows[1..].iter().filter(|it| !it.name.is_empty() && !is_natural(&it.name) && !is_weapon(&it.name))
            {
                self.doubt(&odd.text, format!("{} was taken for another attack", quote(&odd.text)));
            }
        }
        if blows.len() == 2 && pattern!(r"^`[-+\dd]+, [-+\dd]+,? or [-+\dd]+`$").is_match(written) {
            self.doubt(&blows[1].text, format!("{written} was taken for two attacks, and not for a choice of three"));
        }
        spread_over_alike(&mut blows);
        self.set_aside(idle.into_iter().chain(others));
        match (number, &mut blows[..]) {
            (Some(number), [only]) if only.count.is_none() => only.count = Some(number),
            (Some(number), blows @ [_, ..]) if total(blows) != number => {
                return Err(mismatch(number, written, blows.len()));
            }
            _ => {}
        }
        Ok(blows)
    }

    /// Gives each named attack the damage of that name. Damage with no name goes by its place.
    fn named(
        &mut self,
        number: Option<usize>,
        named: Vec<Piece>,
        listed: Vec<Piece>,
        written: &str,
    ) -> Result<Vec<Piece>, String> {
        let has_listed_dice = listed.iter().any(|it| it.dice.is_some());
        let serves = |it: &Piece| {
            !is_no_blow(&it.name)
                && (has_damage(it)
                    || listed.iter().any(|own| own.dice.is_some() && (own.name.is_empty() || agreement(it, own) > 0)))
        };
        let (kept, mut others) = self.choose(named, serves);
        let (mut blows, idle): (Vec<_>, Vec<_>) = kept.into_iter().partition(|it| !is_no_blow(&it.name));
        check_named(number, &mut blows, idle.len(), has_listed_dice)?;
        others.extend(idle);

        let mut used = vec![false; listed.len()];
        let (mut matched, mut unmatched) = (Vec::new(), Vec::new());
        for (place, blow) in blows.iter_mut().enumerate() {
            match best(blow, &listed)? {
                Some(own) => {
                    used[own] = absorb(blow, &listed[own]);
                    matched.push(own);
                }
                None if blow.dice.is_none() => unmatched.push(place),
                None => {}
            }
        }
        if matched.len() == blows.len() {
            // They are made in the order of their damage, on which a seed depends.
            let mut ordered: Vec<(usize, Piece)> = matched.into_iter().zip(blows).collect();
            ordered.sort_by_key(|(own, _)| *own);
            blows = ordered.into_iter().map(|(_, blow)| blow).collect();
        }
        for other in &mut others {
            let own = best(other, &listed)
                .ok()
                .flatten()
                .filter(|&own| !used[own] && (unmatched.is_empty() || !listed[own].name.is_empty()));
            own.into_iter().for_each(|own| used[own] = absorb(other, &listed[own]));
        }
        let is_spare = |own: &usize| !used[*own] && listed[*own].dice.is_some() && !is_no_blow(&listed[*own].name);
        let (firsts, seconds): (Vec<_>, Vec<_>) =
            (0..listed.len()).filter(is_spare).partition(|&own| listed[own].joint != Joint::Or);
        let spare = if firsts.is_empty() { seconds.into_iter().take(1).collect() } else { firsts };
        let mut blows = self.share_out(blows, &unmatched, spare.iter().map(|&own| &listed[own]).collect(), written)?;
        spare.into_iter().filter(|_| !unmatched.is_empty()).for_each(|own| used[own] = true);

        let is_echo = |it: &Piece| {
            it.dice.is_none() && others.iter().chain(&blows).any(|named| likeness(&named.name, &it.name) > 0)
        };
        let unused: Vec<_> =
            listed.iter().zip(used).filter(|(it, used)| !used && !is_echo(it)).map(|it| it.0.clone()).collect();
        // Beside attacks that wound, a `sting (poison)` still needs its own roll to hit.
        if blows.iter().any(has_damage) {
            let is_touch = |it: &&mut Piece| {
                !has_damage(it) && is_natural(&it.name) && it.asides.iter().any(|it| has_effect(&it.text))
            };
            blows.iter_mut().filter(is_touch).for_each(make_harmless);
        }
        let (blows, idle): (Vec<_>, Vec<_>) = blows.into_iter().partition(has_damage);
        self.set_aside(idle.into_iter().chain(others).chain(unused));
        Ok(blows)
    }

    /// The spare damage is one figure for each of the unmatched attacks, one for each kind, or one for all.
    fn share_out(
        &mut self,
        blows: Vec<Piece>,
        unmatched: &[usize],
        spare: Vec<&Piece>,
        written: &str,
    ) -> Result<Vec<Piece>, String> {
        if unmatched.is_empty() || spare.is_empty() {
            return Ok(blows);
        }
        let attacks = unmatched.iter().fold(0usize, |sum, &place| sum.saturating_add(blows[place].count.unwrap_or(1)));
        let each: Vec<_> = spare
            .iter()
            .flat_map(|&it| std::iter::repeat_n(it, it.count.unwrap_or(1).min(limits::ATTACKS + 1)))
            .collect();
        let is_by_attack = each.len() == attacks;
        let mut figures = match spare.len() {
            _ if is_by_attack => each,
            kinds if kinds == unmatched.len() => spare,
            1 => {
                self.doubt(
                    &spare[0].text,
                    format!("its one figure for damage, {written}, was given to each of its attacks"),
                );
                vec![spare[0]; unmatched.len()]
            }
            kinds => return Err(mismatch(attacks, written, kinds)),
        }
        .into_iter();
        let mut shared = Vec::new();
        for (place, blow) in blows.into_iter().enumerate() {
            let (copies, count) = if is_by_attack { (blow.count.unwrap_or(1), None) } else { (1, blow.count) };
            if !unmatched.contains(&place) {
                shared.push(blow);
                continue;
            }
            for figure in figures.by_ref().take(copies) {
                if !blow.name.is_empty() && !figure.name.is_empty() && !is_weapon(&figure.name) {
                    self.doubt(
                        &figure.text,
                        format!(
                            "{} was given the damage {}, though the names differ",
                            quote(&blow.name),
                            quote(&figure.text)
                        ),
                    );
                }
                let mut copy = Piece { count, ..blow.clone() };
                absorb(&mut copy, figure);
                shared.push(copy);
            }
        }
        Ok(shared)
    }

    fn set_aside(&mut self, pieces: impl IntoIterator<Item = Piece>) {
        for piece in pieces {
            let lead = if piece.joint == Joint::Or { "or " } else { "" };
            let riders = piece.asides.iter().filter(|it| !piece.text.contains(&it.text));
            let text = riders.fold(format!("{lead}{}", piece.text), |text, rider| format!("{text} + {}", rider.text));
            let dice = piece.dice.filter(|_| !piece.leads_with_dice);
            self.abilities.push(Ability { dice, is_instead: piece.joint == Joint::Or, ..Ability::of(&text) });
        }
    }

    fn finish(mut self, blows: Vec<Piece>, written: &str) -> Result<Self, String> {
        if total(&blows) > limits::ATTACKS {
            return Err(format!("it has more than {} attacks", limits::ATTACKS));
        }
        for blow in &blows {
            let dice = self.dice_of(blow);
            let places = self.damage.len() + 1..=self.damage.len() + blow.count.unwrap_or(1);
            self.damage.extend(places.clone().map(|_| dice.clone()));
            self.names.extend(places.clone().map(|_| blow.name.clone()));
            self.doubt_the_rest(blow);
            let own: Vec<_> = places.map(|place| place as u8).collect();
            if has_effect(&blow.name) {
                self.abilities.push(Ability { attacks: own.clone(), ..Ability::of(&blow.name) });
            }
            for aside in &blow.asides {
                let attacks = if aside.is_for_all { (1..=total(&blows) as u8).collect() } else { own.clone() };
                let dice = aside.dice.clone().filter(|dice| dice.count() > 0);
                self.abilities.push(Ability { attacks, dice, ..Ability::of(&aside.text) });
            }
        }
        let is_armed = |blow: &&Piece| is_weapon(&blow.name) || blow.by_weapon && !is_natural(&blow.name);
        let name = |blow: &Piece| if blow.name.is_empty() { "by weapon".to_owned() } else { blow.name.clone() };
        self.weapons = blows.iter().filter(is_armed).map(name).collect();
        self.all_weapons = self.weapons.len() == blows.len();
        self.shoots = !blows.is_empty() && blows.iter().all(|blow| is_missile(&blow.name));
        if self.damage.is_empty() && self.abilities.is_empty() {
            return Err(not_dice(written));
        }
        Ok(self)
    }

    /// Owns up to whatever a blow's words say that its count and its dice do not.
    fn doubt_the_rest(&mut self, blow: &Piece) {
        let (text, count) = (quote(&blow.text), blow.count.unwrap_or(1));
        if let Some(other) = blow.other_count {
            self.doubt(&blow.text, format!("of {count} or {other} attacks, the first figure was taken"));
        }
        if is_conditional(&split_brackets(&blow.text).0) || blow.name.contains(char::is_numeric) {
            self.doubt(
                &blow.text,
                format!("of {text}, only the figures were read: {} in every round", plural(count, "attack")),
            );
        }
        if blow.dice.as_ref().is_some_and(|dice| dice.groups().len() > 1) {
            self.doubt(&blow.text, format!("the dice of {text} were taken together, as the damage of one hit"));
        }
    }

    /// Its own dice, or else its weapon's.
    fn dice_of(&mut self, blow: &Piece) -> Dice {
        if let Some(dice) = &blow.dice {
            if blow.bonus != 0 && !blow.by_weapon {
                self.doubt(
                    &blow.text,
                    format!(
                        "the {:+} in {} was left out: these rules work out the chance to hit",
                        blow.bonus,
                        quote(&blow.text)
                    ),
                );
            }
            return dice.clone();
        }
        let listed = armoury::listed_weapon(armoury::built_in(), &blow.name).ok();
        let listed = listed.and_then(|(weapon, _)| weapon.melee.as_ref().or(weapon.missile.as_ref()));
        let dice = format!("{}{:+}", listed.map_or("1d6".to_owned(), Dice::to_string), blow.bonus);
        let dice = dice.parse().unwrap_or_else(|_| Dice::constant(0));
        if listed.is_none() || blow.bonus != 0 {
            self.doubt(
                &blow.text,
                format!("the damage of {} is not given, and was taken to be {dice}", quote(&blow.text)),
            );
        }
        dice
    }
}

/// Attaches each `+ poison` to the piece before it, and each `or by weapon` to its dice.
fn with_riders(pieces: Vec<Piece>) -> Vec<Piece> {
    let mut joined: Vec<Piece> = Vec::new();
    let mut is_for_all = false;
    for mut piece in pieces {
        let is_blow = is_natural(&piece.name) && !piece.name.contains(' ') || is_weapon(&piece.name);
        let is_by_weapon = piece.name.eq_ignore_ascii_case("weapon")
            && piece.dice.is_none()
            && piece.count.is_none()
            && !piece.by_weapon;
        match (piece.joint, joined.last_mut()) {
            // As in `1d4 bite, all plus paralysis`.
            _ if piece.text.eq_ignore_ascii_case("all") => is_for_all = true,
            (Joint::Or, Some(last)) if is_by_weapon && last.dice.is_some() && !is_natural(&last.name) => {
                last.by_weapon = true
            }
            (Joint::Plus, Some(last)) if !is_blow || piece.text.contains('/') => {
                // In `1d6 + poison sting` the attack is named last.
                if let Some((effect, noun)) =
                    piece.text.rsplit_once(' ').filter(|it| last.name.is_empty() && is_natural(it.1))
                {
                    (last.name, piece.text) = (noun.to_owned(), effect.to_owned());
                }
                is_for_all |= piece.is_for_all;
                last.asides.push(Piece { is_for_all, ..piece });
            }
            _ => joined.push(piece),
        }
    }
    joined
}

/// What follows figures that are all alike is said of them all: `1-6/1-6 (bow)`, `1-3/1-3/1-3 + paralysis`.
fn spread_over_alike(blows: &mut [Piece]) {
    let [before @ .., last] = blows else { return };
    if !before.iter().all(|it| it.dice == last.dice && it.name.is_empty() && it.asides.is_empty()) {
        return;
    }
    if is_weapon(&last.name) {
        before.iter_mut().for_each(|it| it.name.clone_from(&last.name));
    } else if last.name.is_empty() && before.len() > 1 {
        last.asides.iter_mut().for_each(|aside| aside.is_for_all = true);
    }
}

fn has_damage(piece: &Piece) -> bool {
    piece.dice.is_some() && !is_no_blow(&piece.name) || piece.by_weapon || is_weapon(&piece.name)
}

/// Makes it a blow that has only its effect.
fn make_harmless(piece: &mut Piece) {
    piece.dice = Some(Dice::constant(0));
}

fn agreement(attack: &Piece, damage: &Piece) -> usize {
    let asides: usize = damage.asides.iter().map(|aside| likeness(&attack.name, &aside.text).min(1)).sum();
    match likeness(&attack.name, &damage.name) {
        0 => usize::from(is_weapon(&attack.name) && (damage.by_weapon || damage.name.eq_ignore_ascii_case("weapon"))),
        likeness => likeness + asides,
    }
}

/// The place of the damage that is named for this attack, if any is.
fn best(attack: &Piece, listed: &[Piece]) -> Result<Option<usize>, String> {
    let most = listed.iter().map(|it| agreement(attack, it)).max().filter(|&most| most > 0);
    let mut tied = listed.iter().enumerate().filter(|(_, it)| Some(agreement(attack, it)) == most);
    let Some((place, first)) = tied.next() else { return Ok(None) };
    match tied.find(|(_, it)| it.dice.is_some() && it.dice != first.dice && it.joint != Joint::Or) {
        Some((_, other)) => Err(format!(
            "{} could do {} or {}: say what each does",
            quote(&attack.text),
            quote(&first.text),
            quote(&other.text)
        )),
        None => Ok(Some(place)),
    }
}

/// Gives an attack what its damage says.
fn absorb(attack: &mut Piece, damage: &Piece) -> bool {
    if attack.dice.is_none() || attack.leads_with_dice {
        (attack.dice, attack.leads_with_dice) = (damage.dice.clone(), false);
        attack.text =
            if damage.name.is_empty() { format!("{} {}", attack.text, damage.text) } else { damage.text.clone() };
    }
    attack.by_weapon |= damage.by_weapon;
    attack.bonus = if attack.dice.is_none() { damage.bonus } else { attack.bonus };
    attack.asides.extend(damage.asides.iter().cloned());
    true
}

/// The named attacks must come to their number, and be ones that are made together.
fn check_named(number: Option<usize>, named: &mut [Piece], idle: usize, has_listed_dice: bool) -> Result<(), String> {
    if named.iter().any(|it| is_missile(&it.name)) && !named.iter().all(|it| is_missile(&it.name)) {
        return Err("it lists a missile weapon among its other attacks: write `or` before it".into());
    }
    if let Some(varying) = named.iter().find(|it| it.leads_with_dice && has_listed_dice) {
        return Err(format!("{} is not one number of attacks: choose one", quote(&varying.text)));
    }
    match (number, named) {
        (None, _) | (_, []) => {}
        (Some(_), [only]) if only.count.is_none() => only.count = number,
        (Some(number), named) if total(named) != number && total(named) + idle != number => {
            return Err(format!("it has {number} attacks, but names {}: say how many of each", total(named)));
        }
        _ => {}
    }
    Ok(())
}

fn total(pieces: &[Piece]) -> usize {
    pieces.iter().fold(0, |sum, it| sum.saturating_add(it.count.unwrap_or(1)))
}

fn mismatch(attacks: usize, written: &str, kinds: usize) -> String {
    format!("it has {}, but its damage {written} lists {kinds}: say what each does", plural(attacks, "attack"))
}

//! Matching named attacks with their damage: `2 claws, bite` with `1-3/1-3/1-6`.

use affray_fight_text::limits;
use affray_gate::words::quote;

use super::pieces::{Joint, Piece, has_damage, make_harmless, total};
use super::words::{has_effect, is_missile, is_natural, is_no_blow, is_weapon, likeness};
use super::{Attacks, mismatch};

impl Attacks {
    /// Gives each named attack the damage of that name. Damage with no name goes by its place.
    pub(super) fn named(
        &mut self,
        number: Option<usize>,
        named: Vec<Piece>,
        listed: Vec<Piece>,
        written: &str,
    ) -> Result<Vec<Piece>, String> {
        let has_listed_dice = listed.iter().any(|it| it.dice.is_some());
        let serves = |it: &Piece| {
            !is_no_blow(&it.name)
                && (has_damage(it) && it.dice.as_ref().is_none_or(|dice| dice.bounds().1 > 0)
                    || listed.iter().any(|own| own.dice.is_some() && (own.name.is_empty() || agreement(it, own) > 0)))
        };
        let (kept, mut others) = self.choose(named, serves);
        let (mut blows, idle): (Vec<_>, Vec<_>) = kept.into_iter().partition(|it| !is_no_blow(&it.name));
        check_count(number, &mut blows, idle.len(), has_listed_dice)?;
        others.extend(idle);

        let mut used = vec![false; listed.len()];
        let (mut matched, mut unmatched) = (Vec::new(), Vec::new());
        for (place, blow) in blows.iter_mut().enumerate() {
            match damage_named_for(blow, &listed)? {
                Some(own) => {
                    take_damage(blow, &listed[own]);
                    used[own] = true;
                    matched.push(own);
                }
                None if blow.dice.is_none() => unmatched.push(place),
                None => {}
            }
        }
        if matched.len() == blows.len() {
            // The blows are struck in the order in which their damage is listed.
            let mut ordered: Vec<(usize, Piece)> = matched.into_iter().zip(blows).collect();
            ordered.sort_by_key(|(own, _)| *own);
            blows = ordered.into_iter().map(|(_, blow)| blow).collect();
        }
        for other in &mut others {
            let is_free = |&own: &usize| !used[own] && (unmatched.is_empty() || !listed[own].name.is_empty());
            if let Some(own) = damage_named_for(other, &listed).ok().flatten().filter(is_free) {
                take_damage(other, &listed[own]);
                used[own] = true;
            }
        }
        let is_spare = |own: &usize| !used[*own] && listed[*own].dice.is_some() && !is_no_blow(&listed[*own].name);
        let (firsts, seconds): (Vec<_>, Vec<_>) =
            (0..listed.len()).filter(is_spare).partition(|&own| listed[own].joint != Joint::Or);
        let spare = if firsts.is_empty() { seconds.into_iter().take(1).collect() } else { firsts };
        let mut blows = self.share_out(blows, &unmatched, spare.iter().map(|&own| &listed[own]).collect(), written)?;
        spare.into_iter().filter(|_| !unmatched.is_empty()).for_each(|own| used[own] = true);

        let is_echo = |it: &Piece| {
            it.dice.is_none() && others.iter().chain(&blows).any(|named| likeness(&named.name, &it.name) > 0)
                || it.name.is_empty() && it.asides.is_empty() && blows.iter().any(|blow| blow.dice == it.dice)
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
                let reason = format!("its one figure for damage, {written}, was given to each of its attacks");
                self.doubt(&spare[0].text, reason);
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
                    let reason = format!(
                        "{} was given the damage {}, though the names differ",
                        quote(&blow.name),
                        quote(&figure.text)
                    );
                    self.doubt(&figure.text, reason);
                }
                let mut copy = Piece { count, ..blow.clone() };
                take_damage(&mut copy, figure);
                shared.push(copy);
            }
        }
        Ok(shared)
    }
}

/// How well the name of some damage fits an attack. 0 is not at all.
fn agreement(attack: &Piece, damage: &Piece) -> usize {
    let asides: usize = damage.asides.iter().map(|aside| likeness(&attack.name, &aside.text).min(1)).sum();
    match likeness(&attack.name, &damage.name) {
        0 => usize::from(is_weapon(&attack.name) && (damage.by_weapon || damage.name.eq_ignore_ascii_case("weapon"))),
        likeness => likeness + asides,
    }
}

/// The place of the damage that is named for this attack, if any is.
fn damage_named_for(attack: &Piece, listed: &[Piece]) -> Result<Option<usize>, String> {
    let most = listed.iter().map(|it| agreement(attack, it)).max().filter(|&most| most > 0);
    let mut tied = listed.iter().enumerate().filter(|(_, it)| Some(agreement(attack, it)) == most);
    let Some((place, first)) = tied.next() else { return Ok(None) };
    let differs = |(_, it): &(usize, &Piece)| it.dice.is_some() && it.dice != first.dice && it.joint != Joint::Or;
    let Some((_, other)) = tied.find(differs) else { return Ok(Some(place)) };
    let [attack, first, other] = [attack, first, other].map(|it| quote(&it.text));
    Err(format!("{attack} could do {first} or {other}: say what each does"))
}

/// Gives an attack what its damage says.
fn take_damage(attack: &mut Piece, damage: &Piece) {
    if attack.dice.is_none() || attack.leads_with_dice {
        (attack.dice, attack.leads_with_dice) = (damage.dice.clone(), false);
        attack.text =
            if damage.name.is_empty() { format!("{} {}", attack.text, damage.text) } else { damage.text.clone() };
    }
    attack.by_weapon |= damage.by_weapon;
    attack.bonus = if attack.dice.is_none() { damage.bonus } else { attack.bonus };
    attack.asides.extend(damage.asides.iter().cloned());
}

/// The named attacks must come to their number, and be ones that are made together.
fn check_count(number: Option<usize>, named: &mut [Piece], idle: usize, has_listed_dice: bool) -> Result<(), String> {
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

//! Attacks that are given only by their number and their damage: `#AT 3; D 1-3/1-3/1-6`.

use affray_gate::words::quote;

use super::pieces::{Joint, Piece, has_damage, make_harmless, total};
use super::words::{has_effect, is_conditional, is_natural, is_weapon};
use super::{Attacks, mismatch};
use crate::text::{pattern, split_brackets};

impl Attacks {
    pub(super) fn unnamed(
        &mut self,
        number: Option<usize>,
        mut listed: Vec<Piece>,
        written: &str,
    ) -> Result<Vec<Piece>, String> {
        // With one attack, all that follows `or` in `1-8 or 1-6/1-6` is the other way of fighting.
        if let Some(or) = listed.iter().position(|it| it.joint == Joint::Or)
            && number == Some(total(&listed[..or]))
        {
            listed[or + 1..].iter_mut().for_each(|it| it.joint = Joint::Or);
        }
        let (mut kept, others) = self.choose(listed, has_damage);
        // With two attacks, `1d4/poison` is one that wounds and one that only poisons.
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

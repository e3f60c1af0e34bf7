//! The chosen blows as dice, weapons and abilities.

use affray_dice::Dice;
use affray_fight_text::input::armoury;
use affray_fight_text::limits;
use affray_gate::text::plural;
use affray_gate::words::quote;

use super::pieces::{Piece, total};
use super::words::{has_effect, is_conditional, is_missile, is_natural, is_weapon};
use super::{Attacks, guessed_damage, not_dice};
use crate::abilities::Ability;
use crate::text::split_brackets;

impl Attacks {
    pub(super) fn finish(mut self, blows: Vec<Piece>, written: &str) -> Result<Self, String> {
        if total(&blows) > limits::ATTACKS {
            return Err(format!("it has more than {} attacks", limits::ATTACKS));
        }
        for blow in &blows {
            let dice = self.dice_of(blow);
            let places = self.damage.len() + 1..=self.damage.len() + blow.count.unwrap_or(1);
            self.damage.extend(places.clone().map(|_| dice.clone()));
            self.names.extend(places.clone().map(|_| blow.name.clone()));
            self.doubt_unread_words(blow);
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

    /// Tells the user of whatever a blow's words say beyond its count and its dice.
    fn doubt_unread_words(&mut self, blow: &Piece) {
        let (text, count) = (quote(&blow.text), blow.count.unwrap_or(1));
        if let Some(other) = blow.other_count {
            self.doubt(&blow.text, format!("of {count} or {other} attacks, the first figure was taken"));
        }
        if is_conditional(&split_brackets(&blow.text).0) || blow.name.contains(char::is_numeric) {
            let reason = format!("of {text}, only the figures were read: {} in every round", plural(count, "attack"));
            self.doubt(&blow.text, reason);
        }
        if blow.dice.as_ref().is_some_and(|dice| dice.groups().len() > 1) {
            self.doubt(&blow.text, format!("the dice of {text} were taken together, as the damage of one hit"));
        }
    }

    /// A blow's own dice, or else its weapon's.
    fn dice_of(&mut self, blow: &Piece) -> Dice {
        if let Some(dice) = &blow.dice {
            if blow.bonus != 0 && !blow.by_weapon {
                let reason = format!(
                    "the {:+} in {} was left out: these rules work out the chance to hit",
                    blow.bonus,
                    quote(&blow.text)
                );
                self.doubt(&blow.text, reason);
            }
            return dice.clone();
        }
        let listed = armoury::listed_weapon(armoury::built_in(), &blow.name).ok();
        let listed = listed.and_then(|(weapon, _)| weapon.melee.as_ref().or(weapon.missile.as_ref()));
        let dice = format!("{}{:+}", listed.map_or("1d6".to_owned(), Dice::to_string), blow.bonus);
        let dice = dice.parse().unwrap_or_else(|_| Dice::constant(0));
        if listed.is_none() || blow.bonus != 0 {
            self.doubt(&blow.text, guessed_damage(&blow.text, &dice));
        }
        dice
    }
}

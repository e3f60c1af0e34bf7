//! The powers that the rules could not play as written.

use crate::{Act, Damage, On, Power, Range, Stroke, When};

/// A key that makes no sense beside the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub key: &'static str,
    pub why: &'static str,
}

impl Power {
    /// The first thing wrong with it. A bare call for a save is not a flaw.
    pub fn flaw(&self) -> Option<Flaw> {
        let (on_hit, manoeuvre) = (self.when.rides_on().is_some(), self.when == When::Attack);
        let (wounds, heals) = (self.damage().is_some(), self.healing().is_some());
        let has_dice = matches!(self.damage(), Some(Damage::Dice(_))) || heals;
        let halves = self.save.is_some_and(|save| save.halves);
        let (lasting, several) = (!self.effects().is_empty(), self.on.is_several());
        let idle = self.does.is_empty() && self.save.is_none() && !self.shapes_blows();
        let is_harmless = matches!(self.stroke, Stroke::None | Stroke::Disarm);
        let regenerates = (self.when, self.on) == (When::Round, On::User) && heals;
        let of_act = |act: &Act| match act {
            Act::Damage(_) => Some((heals, "heal", "a power does damage or heals, not both")),
            Act::Slay => Some((heals, "heal", "a power slays or heals, not both")),
            Act::Seize => Some((self.on != On::Target, "seize", "a hold is on one enemy, so `on` must be `target`")),
            Act::Subdue => Some((!manoeuvre, "subdue", "only a manoeuvre subdues: give `when = \"attack\"`")),
            Act::Dispel if self.on.is_hostile() => {
                Some((true, "dispel", "give `on = \"allies\"`, `\"ally\"` or `\"self\"`"))
            }
            Act::Dispel => Some((!self.dispels(), "dispel", "a power that dispels does nothing else")),
            Act::Cure(_) | Act::Heal(_) | Act::Drain(_) | Act::Flee | Act::Turn(_) | Act::Lay(_) => None,
        };
        let of_aim = [
            (idle, "name", "this power does nothing: give it damage, healing, a condition or some other effect"),
            (!self.attacks.is_empty() && !on_hit, "attack", "only a `hit` or `shot` power goes with an attack"),
            (self.all_hit && self.attacks.len() < 2, "all_hit", "it needs two or more attacks, as `attack = [1, 2]`"),
            (self.at_most.is_some() && !several, "at_most", "it caps only a power on `enemies` or `allies`"),
            (self.hit_dice.is_some() && !several, "hit_dice", "it caps only a power on `enemies` or `allies`"),
            (self.at_most.is_some() && self.hit_dice.is_some(), "hit_dice", "give `at_most` or `hit_dice`, not both"),
            (self.area.is_some() && self.on != On::Enemies, "area", "only a power on `enemies` has an area"),
            (self.area.is_some() && self.range == Some(Range::Touch), "area", "a touch has no area"),
            (self.shots > 0 && !self.on.is_hostile(), "shots", "only a power on enemies rolls to hit"),
            (self.shots > Self::MAX_SHOTS, "shots", "a power has at most 30 shots"),
            (halves && !wounds, "saved", "there is no damage for a save to halve"),
        ];
        let of_the_rest = [
            (self.per_levels.is_some() && !has_dice, "per_levels", "there are no dice of damage or healing to repeat"),
            (self.slay_max_hd.is_some() && !self.does.contains(&Act::Slay), "slay_max_hd", "it needs `slay = true`"),
            (!self.stopped_by.is_empty() && !heals, "stopped_by", "only healing can be stopped"),
            (!self.stopped_by.is_empty() && self.on != On::User, "stopped_by", "only a power on `self` is stopped"),
            (self.rises.is_some() && !regenerates, "rises", "only one who heals himself every `round` can rise"),
            (self.rounds.is_some() && !lasting, "rounds", "this power lays nothing that could last"),
            (
                self.until_user_falls && !lasting,
                "until_user_falls",
                "only a condition, a modifier or `each_round` lasts",
            ),
            (
                manoeuvre && !self.is_stance(),
                "when",
                "a manoeuvre can only trade its user's percentages, or change his blows",
            ),
            (
                !manoeuvre && self.stroke != Stroke::Plain,
                "stroke",
                "only a manoeuvre has one: give `when = \"attack\"`",
            ),
            (
                !manoeuvre && self.damage_bonus != 0,
                "damage_bonus",
                "only a manoeuvre has one: give `when = \"attack\"`",
            ),
            (
                !manoeuvre && self.fighter_level > 0,
                "fighter_level",
                "only a manoeuvre has one: give `when = \"attack\"`",
            ),
            (is_harmless && self.damage_bonus != 0, "damage_bonus", "this stroke does no damage"),
            (is_harmless && self.does.contains(&Act::Subdue), "subdue", "this stroke does no damage"),
            (self.when == When::Always && self.uses.is_some(), "uses", "a power that is always on has no uses"),
            (self.worth > 0 && !self.when.is_deed(), "worth", "only a power that is used as a deed is kept for later"),
        ];
        let mut flaws = of_aim.into_iter().chain(self.does.iter().filter_map(of_act)).chain(of_the_rest);
        flaws.find(|flaw| flaw.0).map(|(_, key, why)| Flaw { key, why })
    }
}

//! A power as the keys that would give it.

use affray_fight::{Act, Damage, Effect, Power, Range, Stroke};
use affray_gate::Form;
use serde::Serialize;

use super::row::{OWN_HIT_POINTS, is_a_boon};
use crate::input::feet::TOUCH;
use crate::input::value::MODIFIER_FIGURES;

/// It leaves out whatever goes without saying. The pattern names every field, so that a new one is not forgotten.
pub fn write(power: &Power) -> Form {
    #[rustfmt::skip]
    let Power {
        name, when, attacks, all_hit, first_round, uses, chance, worth, on, range, area, at_most, hit_dice, max_hd,
        max_hd_over, only, except, shots, magic, save, kind, does, per_levels, stopped_by, rises, rounds,
        until_user_falls, fighter_level, stroke, damage_bonus, slay_max_hd,
    } = power;
    let mut row = Row(Form::new());
    row.put("name", name, true);
    row.put("when", when, true);
    row.put("attack", attacks, !attacks.is_empty());
    row.put("on", on, *on != when.usual_on() || on.is_hostile() && is_a_boon(power));
    row.put("range", TOUCH, *range == Some(Range::Touch));
    row.put("range", range.map(Range::feet), matches!(range, Some(Range::Feet(_))));
    row.put("area", area.map(|it| format!("{} {}", it.shape.name(), it.feet)), area.is_some());
    row.put("chance", chance, chance.0 != 100);
    row.put("magic", magic, *magic != when.is_magic());
    row.put("worth", worth, *worth > 0);
    row.put("fighter_level", fighter_level, *fighter_level > 0);
    row.put("stroke", stroke, *stroke != Stroke::Plain);
    row.put("damage_bonus", damage_bonus, *damage_bonus != 0);
    row.put("slay_max_hd", slay_max_hd, slay_max_hd.is_some());
    row.put("shots", shots, *shots > 0);
    for (key, count) in [("uses", uses), ("max_hd", max_hd), ("per_levels", per_levels), ("max_hd_over", max_hd_over)] {
        row.put(key, count, count.is_some());
    }
    for (key, dice) in [("at_most", at_most), ("hit_dice", hit_dice), ("rounds", rounds), ("rises", rises)] {
        row.put(key, dice, dice.is_some());
    }
    for (key, words) in [("only", only), ("except", except), ("stopped_by", stopped_by)] {
        row.put(key, words, !words.is_empty());
    }
    for (key, on) in [("all_hit", all_hit), ("first_round", first_round), ("until_user_falls", until_user_falls)] {
        row.put(key, true, *on);
    }
    if let Some(save) = save {
        row.put("save", save.kind, true);
        row.put("save_bonus", save.bonus, save.bonus != 0);
        row.put("save_per_level", save.per_level, save.per_level != 0);
        row.put("saved", "half", save.halves);
    }
    for act in does {
        match act {
            Act::Cure(names) => row.put("cures", names, true),
            Act::Damage(Damage::Dice(dice)) => row.put("damage", dice, true),
            Act::Damage(Damage::OwnHitPoints) => row.put("damage", OWN_HIT_POINTS, true),
            Act::Heal(dice) => row.put("heal", dice, true),
            Act::Dispel => row.put("dispel", true, true),
            Act::Slay => row.put("slay", true, true),
            Act::Drain(levels) => row.put("drain", levels, true),
            Act::Flee | Act::Turn(_) => row.put("flee", true, true),
            Act::Seize => row.put("seize", true, true),
            Act::Subdue => row.put("subdue", true, true),
            Act::Lay(effects) => row.put_effects(name, effects),
        }
    }
    row.put("kind", kind, kind.is_some());
    row.0
}

struct Row(Form);

impl Row {
    fn put(&mut self, key: &str, value: impl Serialize, needed: bool) {
        self.0.extend(serde_json::to_value(value).ok().filter(|_| needed).map(|value| (key.to_owned(), value)));
    }

    fn put_effects(&mut self, name: &str, effects: &[Effect]) {
        let mut conditions = Vec::new();
        for effect in effects {
            match effect {
                Effect::Condition(condition) => conditions.push(condition.name()),
                _ if effect.is_own_condition() && effect.name() != name => conditions.push(effect.name()),
                Effect::Modifier(it) => {
                    let figures = [it.to_hit, it.to_be_hit, it.grapple, it.to_save];
                    for (key, figure) in MODIFIER_FIGURES.into_iter().zip(figures) {
                        self.put(key, figure, figure != 0 || figures == [0; 4]);
                    }
                }
                Effect::Images(count) => self.put("images", count, true),
                Effect::Ongoing(ongoing) => self.put("each_round", &ongoing.damage, true),
            }
        }
        self.put("condition", &conditions, !conditions.is_empty());
    }
}

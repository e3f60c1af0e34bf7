//! A power as the keys that would give it.

use affray_fight::{Damage, Effect, Power};
use affray_gate::Form;
use serde::Serialize;

use super::row::{OWN_HIT_POINTS, is_a_boon};
use crate::input::value::MODIFIER_FIGURES;

/// It leaves out whatever goes without saying.
pub fn write(power: &Power) -> Form {
    let mut row = Row(Form::new());
    row.put("name", &power.name, true);
    row.put("when", power.when, true);
    row.put("attack", &power.attacks, !power.attacks.is_empty());
    row.put("on", power.on, power.on != power.when.usual_on() || power.on.is_hostile() && is_a_boon(power));
    row.put("chance", power.chance, power.chance != 100);
    row.put("magic", power.magic, power.magic != power.when.is_magic());
    for (key, count) in [("worth", power.worth), ("shots", power.shots.into()), ("drain", power.drain)] {
        row.put(key, count, count > 0);
    }
    for (key, count) in [("uses", power.uses), ("max_hd", power.max_hd), ("per_levels", power.per_levels)] {
        row.put(key, count, count.is_some());
    }
    for (key, dice) in
        [("at_most", &power.at_most), ("hit_dice", &power.hit_dice), ("heal", &power.heal), ("rounds", &power.rounds)]
    {
        row.put(key, dice, dice.is_some());
    }
    row.put("max_hd_over", power.max_hd_over, power.max_hd_over.is_some());
    row.put("rises", &power.rises, power.rises.is_some());
    for (key, words) in
        [("only", &power.only), ("except", &power.except), ("stopped_by", &power.stopped_by), ("cures", &power.cures)]
    {
        row.put(key, words, !words.is_empty());
    }
    for (key, on) in [
        ("all_hit", power.all_hit),
        ("first_round", power.first_round),
        ("slay", power.slay),
        ("flee", power.flee),
        ("seize", power.seize),
        ("subdue", power.subdue),
        ("until_user_falls", power.until_user_falls),
    ] {
        row.put(key, true, on);
    }
    if let Some(save) = power.save {
        row.put("save", save.kind, true);
        row.put("save_bonus", save.bonus, save.bonus != 0);
        row.put("save_per_level", save.per_level, save.per_level != 0);
        row.put("saved", "half", save.halves);
    }
    match &power.damage {
        Some(Damage::Dice(dice)) => row.put("damage", dice, true),
        own => row.put("damage", OWN_HIT_POINTS, own.is_some()),
    }
    row.put("kind", &power.kind, power.kind.is_some());
    row.put_effects(power);
    row.0
}

struct Row(Form);

impl Row {
    fn put(&mut self, key: &str, value: impl Serialize, needed: bool) {
        self.0.extend(serde_json::to_value(value).ok().filter(|_| needed).map(|value| (key.to_owned(), value)));
    }

    fn put_effects(&mut self, power: &Power) {
        let mut conditions = Vec::new();
        for effect in &power.effects {
            match effect {
                Effect::Condition(condition) => conditions.push(condition.name()),
                _ if effect.is_own_condition() && effect.name() != power.name => conditions.push(effect.name()),
                Effect::Modifier(it) => {
                    let figures = [it.to_hit, it.to_be_hit, it.grapple, it.to_save];
                    for (key, figure) in MODIFIER_FIGURES.into_iter().zip(figures) {
                        self.put(key, figure, figure != 0 || figures == [0; 4]);
                    }
                }
                Effect::Ongoing(ongoing) => self.put("each_round", &ongoing.damage, true),
            }
        }
        self.put("condition", &conditions, !conditions.is_empty());
    }
}

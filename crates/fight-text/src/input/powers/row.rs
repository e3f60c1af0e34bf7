//! One power's keys, once any that it inherits are among them.

use std::sync::Arc;

use affray_dice::Dice;
use affray_fight::{Act, Damage, Effect, Likelihood, Ongoing, Power, Save, When};
use affray_gate::words::folds_to;
use affray_gate::{Fields, Node, Problem};

use super::vocabulary::{self, Vocabulary};
use crate::input::{conditions, feet, value};
use crate::limits;

/// What `damage` says for a breath that does its user's own hit points.
pub(super) const OWN_HIT_POINTS: &str = "hp";

/// The most that a manoeuvre adds to a hit's damage, or takes off it.
const MOST_BONUS: i16 = 100;

/// `is_power` knows the names that `cures` may give.
pub(super) fn read(fields: &Fields<'_>, words: &Vocabulary, is_power: impl Fn(&str) -> bool) -> Option<Power> {
    let faults_before = fields.gate.fault_count();
    let flag = |key| fields.get(key, value::flag).unwrap_or(false);
    let levels = |key| fields.get(key, value::whole(1..=limits::LEVEL));
    let name = fields.need("name", "\"fiery breath\"", value::name).unwrap_or_default();
    let when =
        fields.need("when", "\"hit\"", value::one_of("a time for a power", value::whens())).unwrap_or(When::Item);
    let mut power = Power {
        name,
        when,
        attacks: fields.each("attack", value::whole(1..=limits::ATTACKS as u8)),
        all_hit: flag("all_hit"),
        first_round: flag("first_round"),
        uses: fields.get("uses", value::whole(0..=limits::USES)),
        chance: fields.get("chance", value::chance).map(Likelihood).unwrap_or_default(),
        worth: fields.get("worth", value::whole(0..=limits::LEVEL)).unwrap_or(0),
        fighter_level: fields.get("fighter_level", value::whole(0..=limits::LEVEL)).unwrap_or(0),
        on: fields.get("on", value::one_of("whom a power can reach", value::ons())).unwrap_or(when.usual_on()),
        range: fields.get("range", feet::range).flatten(),
        area: fields.get("area", feet::area).flatten(),
        at_most: fields.get("at_most", amount),
        hit_dice: fields.get("hit_dice", amount),
        max_hd: levels("max_hd"),
        max_hd_over: fields.get("max_hd_over", value::whole(0..=limits::LEVEL)),
        only: words.tags(fields, "only"),
        except: words.tags(fields, "except"),
        shots: fields.get("shots", value::whole(0..=Power::MAX_SHOTS)).unwrap_or(0),
        magic: fields.get("magic", value::flag).unwrap_or(when.is_magic()),
        save: save(fields),
        kind: fields.get("kind", |node| vocabulary::kind(value::text(node)?)),
        does: acts(fields, words.harms(fields, "cures", is_power)),
        per_levels: levels("per_levels"),
        slay_max_hd: levels("slay_max_hd"),
        stopped_by: words.kinds(fields, "stopped_by"),
        rises: fields.get("rises", duration),
        rounds: fields.get("rounds", duration),
        until_user_falls: flag("until_user_falls"),
        stroke: fields.get("stroke", value::one_of("a stroke", value::strokes())).unwrap_or_default(),
        damage_bonus: fields.get("damage_bonus", value::whole(-MOST_BONUS..=MOST_BONUS)).unwrap_or(0),
    };
    power.attacks.sort_unstable();
    power.attacks.dedup();
    let laid = effects(fields, &power);
    power.does.extend((!laid.is_empty()).then_some(Act::Lay(laid)));
    // A key that could not be read would be taken for one that is missing.
    if fields.gate.fault_count() > faults_before || fields.has_misspelt() {
        return None;
    }
    if !fields.has("on") && power.on.is_hostile() && is_a_boon(&power) {
        let problem = Problem::new("it only does good, but would reach an enemy").about(&power.name);
        fields.fault(
            "on",
            problem.help("add `on = \"ally\"`, `\"self\"` or `\"allies\"`").form_help("say whom it reaches"),
        );
        return None;
    }
    if let Some(flaw) = power.flaw() {
        fields.fault(flaw.key, Problem::new(flaw.why).about(&power.name));
        return None;
    }
    Some(power)
}

/// Whether all that it does is to heal, or to better someone's chances.
pub(super) fn is_a_boon(power: &Power) -> bool {
    let is_kind = |act: &Act| match act {
        Act::Cure(_) | Act::Dispel | Act::Heal(_) | Act::Subdue => true,
        Act::Damage(_) | Act::Slay | Act::Drain(_) | Act::Flee | Act::Turn(_) | Act::Seize => false,
        Act::Lay(effects) => effects.iter().all(Effect::is_a_boon),
    };
    power.does_something() && power.does.iter().all(is_kind)
}

/// All that it does but lay effects, in the order of [`Act`].
fn acts(fields: &Fields<'_>, cures: Vec<String>) -> Vec<Act> {
    let flag = |key, act| fields.get(key, value::flag)?.then_some(act);
    let acts = [
        (!cures.is_empty()).then_some(Act::Cure(cures)),
        flag("dispel", Act::Dispel),
        fields.get("damage", damage).map(Act::Damage),
        fields.get("heal", amount).map(Act::Heal),
        flag("slay", Act::Slay),
        fields.get("drain", value::whole(1..=limits::LEVEL)).map(Act::Drain),
        flag("flee", Act::Flee),
        flag("seize", Act::Seize),
        flag("subdue", Act::Subdue),
    ];
    acts.into_iter().flatten().collect()
}

fn save(fields: &Fields<'_>) -> Option<Save> {
    let kind = fields.get("save", value::one_of("a kind of saving throw", value::saves()));
    let [bonus, per_level] = ["save_bonus", "save_per_level"].map(|key| fields.get(key, value::percent).unwrap_or(0));
    let halves = fields.get("saved", value::one_of("what a save leaves", value::SAVED)).unwrap_or(false);
    for key in
        ["save_bonus", "save_per_level", "saved"].into_iter().filter(|key| fields.has(key) && !fields.has("save"))
    {
        fields.fault(key, Problem::new(format!("`{key}` needs a `save`")).help("say which kind, such as spell"));
    }
    Some(Save { kind: kind??, bonus, per_level, halves })
}

fn effects(fields: &Fields<'_>, power: &Power) -> Vec<Effect> {
    let modifier = value::modifier(fields, power.name.clone());
    let ongoing = fields.get("each_round", amount);
    let ongoing =
        ongoing.map(|damage| Ongoing { label: power.name.clone(), damage, kind: power.kind().map(str::to_owned) });
    let modifier = modifier.map(|it| Effect::Modifier(Arc::new(it)));
    conditions::laid(fields)
        .into_iter()
        .chain(modifier)
        .chain(ongoing.map(|it| Effect::Ongoing(Arc::new(it))))
        .chain(fields.get("images", value::whole(1..=limits::IMAGES)).map(Effect::Images))
        .collect()
}

fn damage(node: &Node) -> Result<Damage, Problem> {
    if folds_to(value::text(node)?, OWN_HIT_POINTS) { Ok(Damage::OwnHitPoints) } else { amount(node).map(Damage::Dice) }
}

/// A number or dice that can come to something.
fn amount(node: &Node) -> Result<Dice, Problem> {
    let dice = value::dice(node)?;
    if dice.bounds().1 < 1 {
        return Err(Problem::new(format!("{dice} never comes to anything")).help("give 1 or more, or dice such as 2d4"));
    }
    Ok(dice)
}

fn duration(node: &Node) -> Result<Dice, Problem> {
    let dice = amount(node)?;
    if dice.bounds().1 > limits::ROUNDS as i32 {
        let problem = Problem::new(format!("an effect lasts at most {} rounds", limits::ROUNDS));
        return Err(problem.help("leave it out for the rest of the fight"));
    }
    Ok(dice)
}

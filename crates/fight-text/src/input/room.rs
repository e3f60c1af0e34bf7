//! The keys of a keyed room: chances, dice for numbers, cues, traps and losses.

use std::collections::HashSet;
use std::sync::Arc;

use affray_dice::{Dice, Seeded};
use affray_fight::odds::day::Loss;
use affray_fight::{Combatant, Condition, Cue, Effect, Id, Power, Room, Share, Side, Trap};
use affray_gate::key::Shape::{self, Either, Figure, Flag, Named, Table, Text, Whole};
use affray_gate::key::{Key, key};
use affray_gate::words::{fold, fold_name, quote};
use affray_gate::{Fields, Gate, Node, Problem, Value};

use super::combatant::Group;
use super::house_rules::{BySide, by_side, of_sides};
use super::include::{with_key, without_key};
use super::keys::named;
use super::powers::keys::{LEVEL, POWER};
use super::powers::{Library, list};
use super::{Description, Sheet, script, value};
use crate::limits;

/// The keys of an encounter or a stage that are of its room.
pub(super) const KEYS: [&str; 3] = ["surprise", "alarm", "trap"];

/// The first round's noise is enough.
const USUAL_WAKING: Cue = Cue::Round(2);

pub(super) const COUNT: Shape = Either(&[Whole(1, limits::COMBATANTS as i64), Text]);
pub(super) const CUE: Shape = Either(&[Whole(1, limits::CUE as i64), Flag, Text]);
pub(super) const SURPRISE: Shape = Either(&[Flag, Figure, Named(&Figure)]);
pub(super) const TRAP: Shape = Table(TRAP_KEYS, &[]);

#[rustfmt::skip]
const TRAP_KEYS: &[Key] = &[
    key("name", Text, "What it is called."),
    key("catches", Figure, "How many of the party are in its way, at random: a number or dice. Without it, all."),
    key("chance", Figure, "The chance that it catches each of those, such as \"2 in 6\". Without it, it does."),
    named(POWER, "like"), key("level", LEVEL, "The level at which the power that it is `like` is cast."),
    named(POWER, "save"), named(POWER, "save_bonus"), named(POWER, "saved"), named(POWER, "damage"), named(POWER, "kind"),
    named(POWER, "slay"), named(POWER, "drain"), named(POWER, "condition"), named(POWER, "rounds"), named(POWER, "each_round"),
    named(POWER, "to_hit"), named(POWER, "to_be_hit"), named(POWER, "to_save"), named(POWER, "magic"),
];

/// A bare 1 is refused, since it may be meant as 1 in 6.
pub(super) fn chance(node: &Node) -> Result<Share, Problem> {
    let text = value::text(node)?;
    value::parse_share(text).filter(|_| text.trim() != "1").ok_or_else(|| {
        Problem::new(format!("{} is not a chance", quote(text)))
            .help("write it as \"2 in 6\", \"1/3\" or \"33%\"")
            .form_help("write it as 2 in 6, 1/3 or 33%")
    })
}

pub(super) fn surprise(node: &Node) -> Result<BySide<Share>, Problem> {
    if node.value == Value::Flag(false) { Ok(Vec::new()) } else { by_side(node, chance) }
}

/// `50%` of the party's hit points, or `2 fallen`.
pub(super) fn loss(node: &Node) -> Result<Loss, Problem> {
    let text = value::text(node)?.to_lowercase();
    let fallen = ["fallen", "dead", "down"].into_iter().find_map(|word| text.strip_suffix(word));
    let loss = match fallen {
        Some(count) => value::parse_whole(count, &(1..=limits::PARTY as u16)).ok().map(Loss::Fallen),
        None => value::parse_share(&text).filter(|it| it.part > 0 && it.of > 1).map(Loss::HitPoints),
    };
    loss.ok_or_else(|| {
        Problem::new(format!("{} is not a loss", quote(&text)))
            .help("write a share of the party's hit points, as \"50%\", or a number of it, as \"2 fallen\"")
            .form_help("write a share of the party's hit points, as 50%, or a number of it, as 2 fallen")
    })
}

/// A number, or dice that always bring someone.
pub(super) fn count(node: &Node) -> Result<Dice, Problem> {
    let most = limits::COMBATANTS as u16;
    let Some(dice) = value::dice(node).ok().filter(|dice| dice.count() > 0) else {
        return value::whole(1..=most)(node).map(Dice::constant);
    };
    match dice.bounds() {
        (..1, _) => Err(Problem::new(format!("{dice} may come to nobody"))
            .help("give dice that come to 1 or more; a stage that may not happen has a `chance`")),
        (_, top) if top > most.into() => Err(Problem::new(format!("{dice} may come to more than {most}"))),
        _ => Ok(dice),
    }
}

/// `3`, `round 3`, `alarm` or `alarm + 2`. False is never.
pub(super) fn cue(node: &Node) -> Result<Option<Cue>, Problem> {
    let text = value::text(node).map(str::to_lowercase).unwrap_or_default();
    if node.value == Value::Flag(false) || ["false", "never"].contains(&fold(&text).as_str()) {
        return Ok(None);
    }
    let words = text.split_whitespace().skip_while(|word| ["in", "at", "on", "the", "round"].contains(word));
    let text = Vec::from_iter(words).join(" ");
    let rounds = |text: &str, least| value::parse_whole(text, &(least..=limits::CUE)).ok();
    let cue = match text.strip_prefix("alarm") {
        Some("") => Some(Cue::Alarm(0)),
        Some(delay) => delay.trim().strip_prefix('+').and_then(|delay| rounds(delay, 0)).map(Cue::Alarm),
        None => rounds(&text, 1).map(Cue::Round),
    };
    cue.map(Some).ok_or_else(|| {
        Problem::new(format!("expected a round from 1 to {}, or the alarm", limits::CUE))
            .help("write 3, \"alarm\" or \"alarm + 2\"")
            .form_help("write 3, alarm or alarm + 2")
    })
}

/// Its side is settled with the whole fight in view.
pub(super) fn trap(room: &Fields<'_>, key: &str, library: &Library) -> Option<Trap> {
    let node = room.node(key)?;
    let fields = room.gate.fields(node, "the trap", TRAP_KEYS).filter(|it| !it.has_misspelt())?;
    let (catches, chance) = (fields.get("catches", count), fields.get("chance", chance));
    let row = ["catches", "chance", "level"].into_iter().fold(node.clone(), |row, key| without_key(&row, key));
    let row = if fields.has("name") || fields.has("like") {
        row
    } else {
        with_key(&row, "name", Value::Text(Trap::UNNAMED.into()))
    };
    let mut power = Arc::new(Power { shots: 0, until_user_falls: false, ..script::made_up(&fields, &row, library)? });
    if power.depends_on_level() {
        power = fields.need("level", "6", |it| list::at_level(&power, value::whole(1..=limits::LEVEL)(it)?))?;
    } else if fields.has("level") {
        fields.warn("level", Problem::new(format!("{} is the same at any level", quote(&power.name))));
    }
    if power.needs_a_user() {
        room.fault(key, Problem::new(format!("{} depends on who uses it, so it cannot be a trap", quote(&power.name))));
    }
    Some(Trap { power, side: Side(0), catches, chance })
}

impl Sheet {
    /// His cue. Being `asleep` with one is an ordinary sleep, and not a spell's.
    pub(super) fn cue(&self, gate: &Gate, combatant: &mut Combatant) {
        let sleeps = combatant.dozes() || combatant.profile.conditions.has(Condition::Asleep);
        if self.arrives.is_given() && sleeps {
            self.arrives.fault(gate, Problem::new("one who is asleep does not arrive").help("say when he `wakes`"));
        } else if self.arrives.get() == Some(&None) {
            self.arrives
                .fault(gate, Problem::new("one who never arrives is not in the fight").help("remove `arrives`"));
        } else if self.wakes.is_given() && !sleeps {
            self.wakes.fault(gate, Problem::new("he is not asleep").help("add `conditions = [\"asleep\"]`"));
        } else if self.wakes.get() == Some(&Some(Cue::Round(1))) {
            self.wakes.fault(gate, Problem::new("one who acts in round 1 is not asleep").help("write 2 or more"));
        }
        match self.wakes.value() {
            Some(cue) => doze(combatant, cue),
            None if combatant.dozes() => doze(combatant, Some(USUAL_WAKING)),
            None => combatant.cue = self.arrives.or_default(),
        }
    }

    /// Puts a number in place of any dice for its `count`.
    pub fn roll_count(&mut self, dice: &mut Seeded) {
        if let Some(written) = self.count.get().filter(|it| it.count() > 0) {
            let Ok(count) = written.total(|throw| affray_dice::Rolls::<()>::draw(dice, throw));
            self.count.set_as(Dice::constant(count as u16), count);
        }
    }
}

fn doze(combatant: &mut Combatant, cue: Option<Cue>) {
    combatant.profile.conditions.set(Condition::Asleep, false);
    combatant.profile.conditions.set(Condition::Dozing, true);
    combatant.cue = cue;
}

impl Description {
    /// Whoever begins a fight asleep is only dozing, unless it is taken up under way.
    pub(super) fn lighten_sleep<'a>(&self, combatants: impl Iterator<Item = &'a mut Combatant>) {
        let sleepers = combatants.filter(|it| it.profile.conditions.has(Condition::Asleep) && !self.state.is_given());
        sleepers.for_each(|it| doze(it, Some(USUAL_WAKING)));
    }

    /// `party` is the side that any trap is set for.
    pub(super) fn room(&self, gate: &Gate, groups: &[Group<'_>], sides: &[String], party: Side) -> Room {
        let firsts = groups.iter().scan(0, |next, group| Some(std::mem::replace(next, *next + group.copies.len())));
        let counts = firsts.zip(groups).filter_map(|(first, group)| {
            Some((Id(first as u16), group.sheet.count.value().filter(|dice| dice.count() > 0)?))
        });
        let waits = |it: &&Sheet| matches!(it.arrives.or_default().or(it.wakes.or_default()), Some(Cue::Alarm(_)));
        let side = |it: &Sheet| it.side.get().map(|side| fold_name(side));
        let criers = HashSet::<_>::from_iter(self.sheets().iter().filter(|it| !waits(it)).map(side));
        let is_uncalled = |it: &&Sheet| it.arrives.is_given() && !criers.contains(&side(it)) && !self.state.is_given();
        if let Some(sheet) = self.sheets().iter().filter(waits).find(is_uncalled) {
            let problem = Problem::new("he never comes, since nobody of his side is there to raise the alarm");
            sheet.arrives.warn(gate, problem.help("give him a round, or add a guard"));
        }
        if self.alarm.is_given() && !self.sheets().iter().any(|it| waits(&it)) {
            let problem = Problem::new("nobody would answer the alarm");
            self.alarm
                .warn(gate, problem.help("give someone `arrives = \"alarm\"`").form_help("have someone arrive at it"));
        }
        let lasts = |it: &Trap| it.power.effects().iter().any(|effect| matches!(effect, Effect::Ongoing(_)));
        if sides.len() == 1 && self.trap.get().is_some_and(lasts) {
            let problem = Problem::new("with no enemy no round is played, so `each_round` does nothing");
            self.trap.warn(gate, problem.help("put it all in `damage`"));
        }
        Room {
            counts: counts.collect(),
            surprise: self.surprise.check(gate, |chances| of_sides(chances, sides)).unwrap_or_default(),
            alarm: self.alarm.value(),
            trap: self.trap.value().map(|trap| Trap { side: party, ..trap }),
        }
    }
}

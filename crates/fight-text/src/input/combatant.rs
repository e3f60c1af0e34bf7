//! One `[[combatant]]` table, which may stand for a group.

use std::sync::Arc;

use affray_fight::{Class, Combatant, Deed, LastingEffect, Power, Profile, Side, Targeting};
use affray_gate::words::quote;
use affray_gate::{Fields, Gate, Node, Problem, Value};

use super::catalogue::Catalogue;
use super::powers::vocabulary;
use super::powers::{defences, list};
use super::value::{self, RANKS, deed};
use super::{keys, profile};
use crate::limits;

/// What is known of an entry. Its name and side can be used even if the rest has faults.
#[derive(Debug)]
pub struct Draft<'a> {
    pub fields: Fields<'a>,
    pub name: Option<String>,
    pub side: Option<String>,
    /// The hit points of each copy.
    pub copies: Vec<Option<i32>>,
    /// What each copy has in common. Its side and targeting are settled with the whole file in view.
    pub model: Option<Combatant>,
    /// The percent chance to stand, which goes towards its side's.
    pub morale: Option<u8>,
    /// Before their dice are multiplied by level.
    powers: Vec<Arc<Power>>,
}

impl Draft<'_> {
    /// One of the copies. Dragons of unlike hit points have unlike hit dice.
    pub(super) fn copy(&self, hp: Option<i32>) -> Option<Combatant> {
        let mut copy = Combatant { hp, ..self.model.clone()? };
        if let (Class::Monster(hit_dice), Some(full)) = (&mut copy.profile.class, copy.max_hp.or(hp))
            && self.fields.node("hd").is_some_and(value::follows_hit_points)
        {
            hit_dice.plus = full;
            list::give(&self.fields, &self.powers, &mut copy.profile);
        }
        Some(copy)
    }
}

pub fn read<'a>(gate: &'a Gate, node: &'a Node, catalogue: &Catalogue) -> Option<Draft<'a>> {
    let called = node.get("name").and_then(Node::scalar).map_or(String::new(), |name| format!(" {}", quote(name)));
    let fields = gate.fields(node, &format!("the combatant{called}"), keys::COMBATANT)?;
    let name = fields.need("name", "\"Brand\"", value::name);
    let side = fields.need("side", "\"party\"", value::name);
    let mut profile = profile::read(&fields, &catalogue.armoury);
    let powers = empower(&fields, catalogue, profile.as_mut());
    if !fields.has("ac") && !fields.has("armor") {
        let problem = fields.lack("armour class").form_help("choose armour, or give an AC; no armour is AC 9");
        fields.fault("ac", problem.help("add `ac = 6`, or `armor = \"chain\"`; `armor = \"none\"` is AC 9"));
    }
    let is_weaponless = !["damage", "weapon", "missile"].iter().any(|key| fields.has(key));
    // One who has only powers waits when none will serve.
    let waits = fields.has("tactic") || is_weaponless && powers.iter().any(|power| power.when.rides_on().is_none());
    let tactic = fields.get("tactic", deed).unwrap_or(if waits { Deed::Wait } else { Deed::Attack });
    if let Some(problem) = profile.as_ref().and_then(|profile| cannot(profile, tactic)) {
        // An unreadable `damage` or `weapon` has been reported already.
        let carries = profile.as_ref().is_some_and(|it| !it.melee.attacks.is_empty() || !it.missile.attacks.is_empty());
        if carries || is_weaponless {
            fields.fault("tactic", problem.about(name.as_deref().unwrap_or("this combatant")));
        }
    }
    let copies = copies(&fields);
    let max_hp = max_hp(&fields, &copies);
    let back_rank = fields.get("rank", |node| value::choice(value::text(node)?, "a rank", RANKS)).unwrap_or(false);
    let hidden = fields.get("hidden", value::flag).unwrap_or(false);
    let note = fields.get("note", value::note).filter(|note| !note.is_empty());
    let morale = fields.get("morale", value::morale);
    let leader = fields.get("leader", value::flag).unwrap_or(false);
    let spent = list::spent(&fields, &catalogue.powers, &powers);
    let effects = fields.rows("effects", limits::MODIFIERS).filter_map(|node| lasting_effect(gate, node)).collect();
    let model = profile.map(|profile| Combatant {
        name: String::new(),
        group: name.clone().unwrap_or_default(),
        side: Side(0),
        profile,
        hp: None,
        max_hp,
        tactic,
        targeting: Targeting::Random,
        back_rank,
        hidden,
        note,
        leader,
        wanted_alive: fields.get("wanted_alive", value::flag).unwrap_or(false),
        spent,
        effects,
    });
    Some(Draft { fields, name, side, copies, model, morale, powers })
}

fn lasting_effect(gate: &Gate, node: &Node) -> Option<LastingEffect> {
    let fields = gate.fields(node, "an effect", keys::LASTING_EFFECT)?;
    let kind = fields.get("kind", |node| vocabulary::kind(value::text(node)?));
    Some(LastingEffect { modifier: Arc::new(profile::modifier(&fields)?), kind: kind.map(Into::into) })
}

/// Gives a profile its powers and defences. Their faults are reported even if there is no profile.
fn empower(fields: &Fields<'_>, catalogue: &Catalogue, profile: Option<&mut Profile>) -> Vec<Arc<Power>> {
    let library = &catalogue.powers;
    let usual = profile.as_ref().filter(|_| catalogue.usual_powers).map_or(&[][..], |it| library.usual(it.class));
    let powers = list::read(fields, library, usual);
    let (defences, kind) = (defences::read(fields, library), defences::weapon_kind(fields));
    if let Some(profile) = profile {
        list::give(fields, &powers, profile);
        (profile.defences, profile.melee.kind, profile.missile.kind) = (defences, kind.clone(), kind);
    }
    powers
}

/// Why a combatant has not the means for this deed, if that is so.
pub(super) fn cannot(profile: &Profile, deed: Deed) -> Option<Problem> {
    let (help, form_help) = match deed {
        Deed::Shoot => (
            "give a `damage`, or a `weapon` that can be thrown or shot",
            "choose a weapon that can be thrown or shot, or give its damage",
        ),
        _ if profile.missile.attacks.is_empty() => (
            "give a `damage` or a `weapon`, or another `tactic`",
            "choose a weapon or give its damage, or choose another tactic",
        ),
        _ => ("give a melee `weapon`, or set `tactic = \"shoot\"`", "choose a melee weapon, or choose to shoot"),
    };
    let empty_handed = profile.arm(deed.reach()?).attacks.is_empty();
    let problem = Problem::new(format!("he is to {}, but has nothing to {0} with", deed.name()));
    empty_handed.then(|| problem.help(help).form_help(form_help))
}

fn copies(fields: &Fields<'_>) -> Vec<Option<i32>> {
    let count = fields.get("count", value::whole(1..=limits::COMBATANTS));
    let is_monster = fields.has("hd") || !fields.has("level");
    if !is_monster && !fields.has("hp") {
        let problem = fields.lack("`hp`").help("add a line such as `hp = 20`; only a monster's are rolled");
        fields.fault("hp", problem.form_help("give hit points; only a monster's are rolled"));
    }
    let hp = fields.each("hp", value::whole(1..=limits::HIT_POINTS));
    match fields.node("hp").map(|node| &node.value) {
        Some(Value::List(listed)) => {
            if listed.is_empty() || count.is_some_and(|count| count != listed.len()) {
                let problem =
                    Problem::new(format!("`hp` lists {}, but `count` is {}", listed.len(), count.unwrap_or(1)));
                fields.fault("hp", problem.help("give one figure for all, or one for each"));
            }
            hp.into_iter().map(Some).collect()
        }
        _ => vec![hp.first().copied(); count.unwrap_or(1)],
    }
}

fn max_hp(fields: &Fields<'_>, copies: &[Option<i32>]) -> Option<i32> {
    let most = fields.get("max_hp", value::whole(1..=limits::HIT_POINTS))?;
    if !fields.has("hp") {
        fields.fault("max_hp", Problem::new("`max_hp` can be given only with `hp`"));
    } else if copies.iter().any(|&hp| hp > Some(most)) {
        fields.fault("max_hp", Problem::new("`max_hp` cannot be less than `hp`"));
    }
    Some(most)
}

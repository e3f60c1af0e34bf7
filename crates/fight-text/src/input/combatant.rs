//! From a sheet to the combatants that it stands for.

use std::num::NonZeroU16;
use std::sync::Arc;

use affray_fight::{Class, Combatant, Deed, HitDice, Power, Profile, Reach, Side, Targeting};
use affray_gate::{Gate, Problem};

use super::powers::{defences, list};
use super::profile;
use super::sheet::{HitPoints, Sheet};

/// A sheet, as far as it can be compiled alone.
#[derive(Debug)]
pub struct Group<'a> {
    pub sheet: &'a Sheet,
    /// The hit points of each copy.
    pub copies: Vec<Option<i32>>,
    /// What each copy has in common. Its side and targeting are settled with the whole fight in view.
    model: Option<Combatant>,
    /// Before their dice are multiplied by level.
    powers: Vec<Arc<Power>>,
}

impl<'a> Group<'a> {
    pub fn of(gate: &Gate, sheet: &'a Sheet) -> Self {
        let name = sheet.place.need(gate, &sheet.name, "\"Brand\"");
        sheet.place.need(gate, &sheet.side, "\"party\"");
        let mut profile = profile::compile(gate, sheet);
        let powers = list::of(gate, sheet, profile.as_ref().map(|it| it.class));
        let defences = defences::compile(gate, sheet);
        if let Some(profile) = &mut profile {
            list::give(gate, sheet, &powers, profile);
            profile.defences = defences;
        }
        if !sheet.ac.is_given() && !sheet.armor.is_given() {
            let problem = sheet.place.lack("armour class").form_help("choose armour, or give an AC; no armour is AC 9");
            sheet.ac.fault(gate, problem.help("add `ac = 6`, or `armor = \"chain\"`; `armor = \"none\"` is AC 9"));
        }
        let tactic = tactic(gate, sheet, profile.as_ref(), &powers);
        let (copies, spent) = (copies(gate, sheet), list::spent(gate, sheet, &powers));
        let post = sheet.post(gate);
        let mut model = profile.map(|profile| Combatant {
            name: name.cloned().unwrap_or_default(),
            group: name.cloned().unwrap_or_default(),
            side: Side(0),
            profile,
            hp: None,
            max_hp: sheet.max_hp.value(),
            tactic,
            targeting: Targeting::default(),
            post,
            distance: sheet.distance.value(),
            cover: sheet.cover.or_default(),
            cue: None,
            hidden: sheet.hidden.or_default(),
            note: sheet.note.value().filter(|note| !note.is_empty()),
            incomplete: sheet.incomplete.value().filter(|why| !why.is_empty()),
            morale: sheet.morale.value(),
            leader: sheet.leader.or_default(),
            wanted_alive: sheet.wanted_alive.or_default(),
            spent,
            effects: sheet.effects.or_default(),
        });
        model.iter_mut().for_each(|model| sheet.cue(gate, model));
        Self { sheet, copies, model, powers }
    }

    /// The copy with these hit points. A dragon's hit dice, and so its powers, follow from them.
    pub(super) fn copy(&self, gate: &Gate, hp: Option<i32>) -> Option<Combatant> {
        let mut copy = Combatant { hp, ..self.model.clone()? };
        if let (Class::Monster(hit_dice), Some(full)) = (&mut copy.profile.class, copy.max_hp.or(hp))
            && self.sheet.hd.get() == Some(&None)
        {
            *hit_dice = profile::hit_dice_under(
                self.sheet.catalogue.book(),
                HitDice { dice: 0, per: NonZeroU16::MIN, plus: full },
            );
            list::give(gate, self.sheet, &self.powers, &mut copy.profile);
        }
        Some(copy)
    }
}

fn tactic(gate: &Gate, sheet: &Sheet, profile: Option<&Profile>, powers: &[Arc<Power>]) -> Deed {
    let is_weaponless = !(sheet.damage.is_given() || sheet.weapon.is_given() || sheet.missile.is_given());
    // One who has only powers waits when none will serve.
    let waits = sheet.tactic.is_given() || is_weaponless && powers.iter().any(|power| power.when.rides_on().is_none());
    let tactic = sheet.tactic.value().unwrap_or(if waits { Deed::Wait } else { Deed::Attack });
    // An unreadable `damage` or `weapon` has been reported already.
    let is_known = |it: &&Profile| is_weaponless || !it.melee.attacks.is_empty() || !it.missile.attacks.is_empty();
    if let Some(problem) = profile.filter(is_known).and_then(|profile| cannot(profile, tactic)) {
        sheet.tactic.fault(gate, problem.about(sheet.name.get().map_or("this combatant", String::as_str)));
    }
    tactic
}

/// Why a combatant has not the means for this deed, if that is so.
pub(super) fn cannot(profile: &Profile, deed: Deed) -> Option<Problem> {
    let (help, form_help) = match deed {
        Deed::Shoot => (
            "give a `damage`, or a `weapon` that can be thrown or shot",
            "choose a weapon that can be thrown or shot, or give its damage",
        ),
        _ if !profile.is_armed_for(Reach::Missile) => (
            "give a `damage` or a `weapon`, or another `tactic`",
            "choose a weapon or give its damage, or choose another tactic",
        ),
        _ => ("give a melee `weapon`, or set `tactic = \"shoot\"`", "choose a melee weapon, or choose to shoot"),
    };
    let reach = deed.reach()?;
    let verb = if reach == Reach::Melee { "attack" } else { "shoot" };
    let problem = Problem::new(format!("he is to {}, but has nothing to {verb} with", deed.name()));
    (!profile.is_armed_for(reach)).then(|| problem.help(help).form_help(form_help))
}

fn copies(gate: &Gate, Sheet { count, hp, max_hp, hd, level, place, .. }: &Sheet) -> Vec<Option<i32>> {
    let (is_rolled, count) =
        (count.get().is_some_and(|it| it.count() > 0), count.get().map(|it| it.bounds().1 as usize));
    if level.is_given() && !hd.is_given() && !hp.is_given() {
        let problem = place.lack("`hp`").help("add a line such as `hp = 20`; only a monster's are rolled");
        hp.fault(gate, problem.form_help("give hit points; only a monster's are rolled"));
    }
    if let Some(most) = max_hp.get() {
        if !hp.is_given() {
            max_hp.fault(gate, Problem::new("`max_hp` can be given only with `hp`"));
        } else if hp.get().is_some_and(|hp| hp.figures().iter().any(|hp| hp > most)) {
            max_hp.fault(gate, Problem::new("`max_hp` cannot be less than `hp`"));
        }
    }
    match hp.get() {
        Some(HitPoints::Each(listed)) => {
            if is_rolled && count != Some(listed.len()) {
                let problem =
                    Problem::new(format!("`hp` lists {}, but the dice may bring {}", listed.len(), count.unwrap_or(1)));
                hp.fault(gate, problem.help("give one figure for all, or as many as that"));
            } else if listed.is_empty() || count.is_some_and(|count| count != listed.len()) {
                let problem =
                    Problem::new(format!("`hp` lists {}, but `count` is {}", listed.len(), count.unwrap_or(1)));
                hp.fault(gate, problem.help("give one figure for all, or one for each"));
            }
            listed.iter().copied().map(Some).collect()
        }
        all => vec![all.map(|it| it.figures()[0]); count.unwrap_or(1)],
    }
}

//! Changing a combatant in mid-fight.

use std::sync::Arc;

use affray_dice::{Seeded, Silent};
use affray_fight::{
    Combatant, Declaration, Fate, Fight, GmAction, Id, Intervention, Latitude, Post, PowerRef, Profile, Side,
};
use affray_fight_text::input::value::Names;
use affray_fight_text::input::{Sheet, script};
use affray_fight_text::report::veiled::Passage;
use affray_gate::output::Line;
use affray_gate::{Checked, Form, Problem};

use super::round::Progress;
use super::setup::fit_for_table;
use super::{LiveFight, Record, refuse};
use crate::live::Refusal;

impl LiveFight {
    /// The sheet that [`Action::Edit`](super::Action::Edit) would replace.
    pub fn editable(&self, name: &str) -> Result<Sheet, Refusal> {
        Ok(self.sheet_to_edit(&self.fight(), self.just_one(&Names(vec![name.to_owned()]))?))
    }

    /// Without the place where he began, so that any place given in an edit is a move.
    fn sheet_to_edit(&self, fight: &Fight<'_>, who: Id) -> Sheet {
        let (mut sheet, post) = (self.sheet(fight, who), fight[who].place.post);
        if !self.encounter.ground.is_brawl() {
            sheet.distance.clear();
            sheet.from_behind.set_unless_default(post == Post::Round && !sheet.rank.is_given());
            sheet.out_of_reach.set_unless_default(post == Post::OutOfReach && !sheet.rank.is_given());
        }
        sheet
    }

    fn just_one(&self, who: &Names) -> Result<Id, Refusal> {
        match script::who(&self.encounter, who)?[..] {
            [one] => Ok(one),
            _ => Err(refuse(Problem::new("only one combatant can be edited at a time"))),
        }
    }

    /// Holds and effects stay as they are.
    pub(super) fn edit(&mut self, who: &Names, entry: &Form, record: &mut Record) -> Result<(), Refusal> {
        let (who, fight) = (self.just_one(who)?, self.fight());
        let (old, old_sheet, mut keeps_drain) = (self.encounter[who].clone(), self.sheet_to_edit(&fight, who), false);
        let (written, mut is_reposted) = (self.sheet(&fight, who), false);
        let settle = |sheet: &mut Sheet| {
            // A place that is left as it was shown is where he has got to, and no part of his entry.
            let posted = |it: &Sheet| (it.rank.value(), it.from_behind.or_default(), it.out_of_reach.or_default());
            is_reposted = posted(sheet) != posted(&old_sheet);
            if !is_reposted {
                (sheet.from_behind, sheet.out_of_reach) = (written.from_behind, written.out_of_reach);
            }
            // A level that is left as it was shown keeps its drain. Any other is taken as it is given.
            keeps_drain = fight.drained(who) > 0 && sheet.is_at(fight.class_of(who));
            if keeps_drain {
                sheet.set_level(old.profile.class);
            }
        };
        let Checked { value: (sheet, new), warnings } =
            self.entries.description.edit_of((&self.encounter, who, &old_sheet), entry, settle)?;
        let cues = |it: &Sheet| (it.arrives.value(), it.wakes.value());
        let is_recued = cues(&sheet) != cues(&old_sheet);
        if is_recued && new.cue.is_some() && !fight.awaits_cue(who) {
            return Err(refuse(Problem::new(format!(
                "{} is in the fight already, and has no cue to wait for",
                old.name
            ))));
        }
        if !keeps_drain {
            self.situation.forget_drain(who);
        }
        if new.side != old.side && self.members(old.side).count() == 1 {
            let problem = Problem::new(format!("{} is the last of that side", old.name));
            return Err(Refusal::Invalid(problem.help("have him leave the fight instead").at_field("side").into()));
        }

        self.situation.refit(who, &old.profile, &new.profile);
        let status = &mut self.situation.statuses[who.index()];
        if let Some(hp) =
            new.hp.filter(|_| (sheet.hp.get(), sheet.max_hp.get()) != (old_sheet.hp.get(), old_sheet.max_hp.get()))
        {
            status.max_hp = new.max_hp.unwrap_or(hp);
            // The entry of the fallen shows 1 hit point, which raises nobody.
            if hp != status.hp.max(1) {
                status.hp = hp;
                status.fate = if status.fate == Fate::Fallen { Fate::Standing } else { status.fate };
            }
        }
        let has_turned = new.side != old.side;
        // Feet are counted toward a side's own end, and the first side's is the other way.
        if (new.side == Side(0)) != (old.side == Side(0)) {
            status.place.feet = status.place.feet.saturating_neg();
        }
        self.hide(who, new.hidden);
        if new.name != old.name {
            self.make_known_as(who, &new.name);
        }
        self.refit_orders(who, &old, &new);
        self.encounter.combatants[who.index()] = new;
        fit_for_table(&self.encounter).map_err(refuse)?;
        self.restock(who);
        if is_recued {
            self.recue(who, record);
        }
        let (post, distance) =
            ((is_reposted || has_turned).then(|| self.encounter.posts()[who.index()]), sheet.distance.value());
        Arc::make_mut(&mut self.entries).edits.insert(who.0, sheet);
        self.warn_once(warnings, record);

        record.summary = Some(format!("the editing of {}", old.name));
        let line = Line::at(1).name(&self.encounter[who].name).faint(" is edited by the game master.");
        record.passages.push(Passage::of_figures(vec![who], vec![line]));
        self.reopen_choices();
        if self.encounter.ground.is_brawl() || post.is_none() && distance.is_none() {
            self.settle(record);
        } else {
            let action = GmAction::Move { post, distance };
            self.play(Progress::of_rulings([Intervention { on: vec![who], action, label: None }]), false, record);
        }
        Ok(())
    }

    /// Drops the declarations that the edit has made impossible or out of character.
    fn refit_orders(&mut self, who: Id, old: &Combatant, new: &Combatant) {
        let rethinks = new.side != old.side || new.tactic != old.tactic || new.targeting != old.targeting;
        for (id, status) in self.encounter.ids().zip(&mut self.situation.statuses) {
            if id == who && rethinks || status.foe.get() == Some(who) && new.side != old.side {
                status.foe = None.into();
            }
        }
        let fits = |order: &mut Declaration| {
            if order.who != who {
                return !(new.side != old.side && order.targets.contains(&who));
            }
            !(rethinks && order.latitude > Latitude::None) && refit(order, &old.profile, &new.profile)
        };
        self.orders.retain_mut(fits);
        self.encounter.scripts.values_mut().for_each(|script| script.declarations.retain_mut(fits));
    }

    /// Gives the uses that the new entry says are left.
    fn restock(&mut self, who: Id) {
        let (mut fight, combatant) = (self.fight(), &self.encounter[who]);
        for (place, power) in combatant.profile.powers.iter().enumerate() {
            let Some(uses) = power.uses else { continue };
            let left = uses.saturating_sub(combatant.spent.get(place).copied().unwrap_or(0));
            let action = GmAction::Uses { power: power.name.clone(), left };
            let Ok(()) =
                fight.intervene(&Intervention { on: vec![who], action, label: None }, &mut Seeded::new(0), &mut Silent);
        }
        self.situation = fight.situation().clone();
    }
}

/// Follows a power to its new place in the list. Returns whether the order can still be carried out.
fn refit(order: &mut Declaration, old: &Profile, new: &Profile) -> bool {
    if let Some(PowerRef::Own(place)) = order.power {
        order.power = old.powers.get(usize::from(place)).and_then(|power| new.power_called(&power.name));
        if order.power.is_none() {
            return false;
        }
    }
    let Some(attacks) = order.deed.reach().map(|reach| new.arm(reach).attacks.len()) else { return true };
    if order.targets.len() != attacks {
        order.targets.truncate(1);
    }
    attacks > 0
}

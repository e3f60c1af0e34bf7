//! Warnings of what means nothing under the chosen book.

use affray_fight::{Die, Effect, Encounter, GmAction, Modifier, Power, RuleBook, Script, score_of_morale};
use affray_gate::words::quote;
use affray_gate::{Gate, Node, Problem};

use crate::input::{Description, Sheet, keys};

impl Description {
    /// Each key is spoken of once, since every monster of an imported list may have it.
    pub(in crate::input) fn warn_of_idle_keys(&self, gate: &Gate, encounter: &Encounter) {
        let (book, sheets) = (&encounter.book, self.sheets());
        if let Some(sheet) = sheets.iter().find(|it| it.thac0.is_given() || it.attack_bonus.is_given()) {
            sheet.warn_of_an_idle_thac0(gate);
        }
        if let Some(sheet) = sheets.iter().find(|it| it.leader.or_default()).filter(|_| book.morale_on_2d6) {
            let problem = Problem::new(format!("a leader's fall calls for no roll under the {} book", book.name));
            sheet.leader.warn(gate, problem.help("morale is rolled at the first death, and when half are down"));
        }
        let is_no_score =
            |it: &&Sheet| it.morale.get().is_some_and(|&it| (13..=20).contains(&it) && score_of_morale(it).is_none());
        if let Some(sheet) = sheets.iter().find(is_no_score).filter(|_| book.morale_on_2d6) {
            let problem =
                Problem::new(format!("morale {0} is read as a {0}% chance to stand", sheet.morale.or_default()));
            sheet.morale.warn(gate, problem.help("a score on 2d6 is at most 12, which never runs"));
        }
        if book.matrix.is_some() && self.saves.is_given() {
            let problem =
                Problem::new(format!("`saves` plays no part under the {} book, which has its own", book.name));
            self.saves.warn(gate, problem.help("change them in a rule book: `affray new rules` prints one"));
        }
        for problem in percentages(encounter).filter_map(|(what, percent)| of_lost_percent(book, what, percent)) {
            self.rules.warn(gate, problem);
        }
    }
}

impl Sheet {
    pub(in crate::input) fn warn_of_an_idle_thac0(&self, gate: &Gate) {
        let slots = [&self.thac0, &self.attack_bonus].into_iter().filter(|slot| slot.is_given());
        for slot in slots.filter(|_| self.catalogue.book().matrix.is_none()) {
            let problem =
                Problem::new(format!("`{}` plays no part in percentile combat, which has its own sums", slot.key));
            let problem = problem.help("to fight with it, write `rules = \"d20\"`, or give --rules d20");
            slot.warn(gate, problem.form_help("to fight with it, choose the d20 rule book"));
        }
    }
}

/// The warning for a percentage that is no whole number of points on the book's die, and may have been meant as points.
pub fn of_lost_percent(book: &RuleBook, what: &str, percent: i32) -> Option<Problem> {
    let counted = book.die().counted(percent);
    (counted != percent).then(|| {
        let worth = match counted / Die::POINT {
            0 => "is less than a point on d20 and adds nothing".into(),
            points => format!("counts as {points:+} on d20"),
        };
        Problem::new(format!("{} has {percent:+}%, which {worth}", quote(what)))
            .help(format!("a point is 5%, so write {:+} for {percent:+}", Die::POINT * percent))
    })
}

/// A file that names no book may have been written for percentiles, where a bare `str = 10` is a bonus.
pub(in crate::input) fn warn_of_bare_bonuses(gate: &Gate, root: &Node, book: &RuleBook) {
    let abilities = keys::cast(root).flat_map(|it| ["str", "dex"].map(|key| Some((key, it.get(key)?)))).flatten();
    let mut bare = abilities.filter(|(_, node)| node.scalar().is_some_and(|it| ["5", "10", "15"].contains(&it)));
    if let Some((key, node)) = bare.next().filter(|_| book.matrix.is_some() && root.get(super::KEY).is_none()) {
        let figure = node.scalar().unwrap_or("");
        let problem = Problem::new(format!("{key} {figure} is read as a score under the {} book", book.name));
        let help = format!("if it is one, put `rules = \"d20\"` in this file; if it is a bonus, write \"+{figure}%\"");
        gate.warn(&node.span, problem.help(help));
    }
}

/// Every percentage that a sum on the book's die might take, with what it belongs to.
fn percentages(encounter: &Encounter) -> impl Iterator<Item = (&str, i32)> {
    fn of_modifier(it: &Modifier) -> [(&str, i32); 3] {
        [it.to_hit, it.to_be_hit, it.to_save].map(|percent| (it.label.as_str(), percent))
    }
    fn of_effect(effect: &Effect) -> impl Iterator<Item = (&str, i32)> {
        if let Effect::Modifier(it) = effect { Some(of_modifier(it)) } else { None }.into_iter().flatten()
    }
    fn of_power(power: &Power) -> impl Iterator<Item = (&str, i32)> {
        power.effects().iter().flat_map(of_effect).chain(power.save.map(|save| (power.name.as_str(), save.bonus)))
    }
    let entries = encounter.combatants.chunk_by(|a, b| a.group == b.group).map(|entry| &entry[0]);
    let own = entries.flat_map(|it| {
        let figures = [it.profile.defense, it.cover.into(), it.profile.defences.magic_resistance.into()];
        let modifiers = it.profile.modifiers.iter().chain(it.effects.iter().map(|lasting| &*lasting.modifier));
        let figures = figures.into_iter().map(|percent| (it.group.as_str(), percent));
        figures.chain(modifiers.flat_map(of_modifier)).chain(it.profile.powers.iter().flat_map(|it| of_power(it)))
    });
    let scripted = encounter.scripts.values().flat_map(Script::interventions).flat_map(|entry| match &entry.action {
        GmAction::Lay(effect, _) => Vec::from_iter(of_effect(effect)),
        GmAction::Power(power) => Vec::from_iter(of_power(power)),
        _ => Vec::new(),
    });
    own.chain(scripted).chain(encounter.common_powers.iter().flat_map(|it| of_power(it)))
}

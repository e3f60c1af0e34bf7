//! An adventure on paper: everyone's figures, and what their powers do.

use std::collections::BTreeMap;

use affray_fight::odds::day::Day;
use affray_fight::{Combatant, Encounter};
use affray_gate::output::Line;

use crate::report::{self, power_text};

pub fn sheet(day: &Day) -> Vec<Line> {
    let mut lines = vec![Line::heading(super::title(day))];
    let mut section = |encounter: &Encounter, who: &[Combatant], title: String, remarks: Vec<Line>| {
        lines.push(Line::blank());
        lines.extend(report::roster(&Encounter { title: Some(title), combatants: who.to_vec(), ..encounter.clone() }));
        lines.extend(remarks);
    };
    if let Some(first) = day.stages.first() {
        let mut party = Encounter {
            book: first.encounter.book.clone(),
            ..Encounter::plain(first.encounter.sides.clone(), Vec::new())
        };
        // Their speeds are worth printing if any stage has ground to cover.
        let mut grounds = day.stages.iter().map(|stage| &stage.encounter.ground);
        party.ground = grounds.find(|ground| !ground.is_brawl()).cloned().unwrap_or_default();
        section(&party, day.members(), "The party".into(), Vec::new());
    }
    for (number, stage) in (1..).zip(&day.stages) {
        let note = [report::ground(&stage.encounter)].into_iter().chain(stage.note.clone());
        let note = note.map(|note| Line::at(1).plain(note));
        let after = super::afterwards(stage).map(|text| Line::at(1).notice(text));
        let others = &stage.encounter.combatants[day.party..];
        section(&stage.encounter, others, format!("Stage {number}: {}", stage.name), note.chain(after).collect());
    }

    // One name can stand for unlike dice, at unlike levels.
    let mut powers = BTreeMap::<_, Vec<&str>>::new();
    for user in day.stages.iter().flat_map(|stage| &stage.encounter.combatants) {
        for power in &user.profile.powers {
            let users =
                powers.entry((&power.name, power_text::describe(&day.stages[0].encounter.book, power))).or_default();
            users.extend(Some(user.group.as_str()).filter(|user| !users.contains(user)));
        }
    }
    lines.extend([Line::blank(), Line::heading("Powers")].into_iter().filter(|_| !powers.is_empty()));
    for ((name, text), users) in powers {
        lines.push(Line::at(1).name(name).plain(format!(" ({}). {text}", users.join(", "))));
    }
    lines
}

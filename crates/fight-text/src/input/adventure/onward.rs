//! A stage for the party that an earlier fight has left, in place of the one that set out.

use affray_fight::Combatant;
use affray_gate::words::fold_name;
use affray_gate::{Problem, Slot};

use super::Adventure;
use crate::input::script::Ruling;
use crate::input::value::Names;
use crate::input::{Description, Sheet};

impl Adventure {
    /// A stage as an encounter of its own, with these in the party's place. Each sheet is of one combatant.
    /// Targets and scripts pass over whoever is gone.
    pub fn description_for(&self, stage: usize, party: &[Sheet]) -> Result<Description, Problem> {
        let mut description = self.description(stage)?.clone();
        let remnant = Remnant { members: self.day.members(), party };
        let groups: Vec<_> = remnant.members.chunk_by(|a, b| a.group == b.group).collect();
        let (set_out, others) = description.sheets().split_at(groups.len());
        // A survivor's sheet has lost its named `target` and its place on the ground, so he takes the adventure's.
        let party = party.iter().cloned().map(|mut sheet| {
            let place = groups.iter().position(|group| group.iter().any(|member| is_called(&sheet, &member.name)));
            let Some(first) = place.map(|place| set_out[place].clone()) else { return sheet };
            if !sheet.target.is_given() {
                sheet.target = first.target;
            }
            (sheet.distance, sheet.cover) = (first.distance, first.cover);
            if !sheet.rank.is_given() {
                (sheet.from_behind, sheet.out_of_reach) = (first.from_behind, first.out_of_reach);
            }
            sheet
        });
        let others = others.iter().cloned().map(|mut sheet| {
            if sheet.names_a_target() {
                remnant.recast(&mut sheet.target, false);
            }
            sheet
        });
        description.combatant.set(Vec::from_iter(party.chain(others)));

        description.round.edit(|rounds| {
            for round in rounds {
                round.gm.edit(|rulings| rulings.retain_mut(|it| remnant.recast(&mut it.who, false)));
                round.declare.edit(|orders| {
                    orders.iter_mut().for_each(|it| _ = remnant.recast(&mut it.target, true));
                    orders.retain_mut(|it| remnant.recast(&mut it.who, false));
                });
            }
        });
        // A ruling that was dropped with its victims may have laid a label, and a `clear` of that would now be refused.
        let can_clear = |label: &String| with_clears(&description, |other| other == label).encounter().is_ok();
        Ok(with_clears(&description, can_clear))
    }
}

/// The party as it set out, and as it is now.
struct Remnant<'a> {
    members: &'a [Combatant],
    party: &'a [Sheet],
}

impl Remnant<'_> {
    /// Those who are left of the member or group of this name. Any other name stands as it is.
    fn left_of(&self, name: &str) -> Vec<String> {
        let is_named = |it: &&Combatant| [&it.name, &it.group].into_iter().any(|own| fold_name(own) == fold_name(name));
        let named: Vec<_> = self.members.iter().filter(is_named).collect();
        if named.is_empty() {
            return vec![name.to_owned()];
        }
        let left = named.iter().filter(|member| self.party.iter().any(|sheet| is_called(sheet, &member.name)));
        left.map(|member| member.name.clone()).collect()
    }

    /// Mends a list of names, and says whether anyone is left in it. Targets may be one for each attack, so another
    /// stands in for one who is gone.
    fn recast(&self, names: &mut Slot<Names>, keeps_length: bool) -> bool {
        let left = Vec::from_iter(names.or_default().0.iter().map(|name| self.left_of(name)));
        let stand_in = Vec::from_iter(left.iter().flatten().take(keeps_length.into()).cloned());
        names.set_unless_default(Names(
            left.iter().flat_map(|it| if it.is_empty() { &stand_in } else { it }).cloned().collect(),
        ));
        names.is_given()
    }
}

fn is_called(sheet: &Sheet, name: &str) -> bool {
    sheet.name.get().is_some_and(|own| fold_name(own) == fold_name(name))
}

fn with_clears(description: &Description, is_kept: impl Fn(&String) -> bool) -> Description {
    let (mut description, is_kept) = (description.clone(), |it: &Ruling| it.clear.get().is_none_or(&is_kept));
    description.round.edit(|rounds| rounds.iter_mut().for_each(|round| round.gm.edit(|it| it.retain(is_kept))));
    description
}

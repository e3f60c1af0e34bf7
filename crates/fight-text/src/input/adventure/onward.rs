//! The rest of a day, for the party that play has left in place of the one that set out.

use std::collections::BTreeSet;

use affray_fight::odds::day::{DayGoal, PARTY};
use affray_fight::{Combatant, Encounter, Fight};
use affray_gate::words::fold_name;
use affray_gate::{Faults, Form, Gate, Problem, Slot, Source};

use super::Adventure;
use crate::input::encounter::Described;
use crate::input::script::Ruling;
use crate::input::value::Names;
use crate::input::{Description, Sheet};

impl Adventure {
    /// A day of the stages at these places. Without a `party`, it is the one that set out. `gone` were lost before it.
    pub fn onward(&self, places: &[usize], party: Option<&[Sheet]>, gone: usize) -> Result<Self, Faults> {
        let stages = places.iter().map(|&place| match party {
            Some(party) => self.description_for(place, party),
            None => self.description(place).cloned(),
        });
        self.with_stages(places, stages.collect::<Result<_, _>>()?, party.map(<[_]>::len), gone)
    }

    /// The same, when the first of them is this fight, which is under way. It has a sheet for each combatant.
    pub fn taken_up(&self, places: &[usize], mut fight: Description, gone: usize) -> Result<Self, Faults> {
        let side = fold_name(self.stage_at(0)?.encounter.side_name(PARTY));
        let is_member = |sheet: &Sheet| fold_name(&sheet.side.or_default()) == side && !self.is_a_helper(sheet);
        fight.combatant.edit(|sheets| sheets.sort_by_key(|sheet| !is_member(sheet)));
        let encounter = compiled(&fight)?;
        let (present, members) = (Fight::new(&encounter), fight.sheets().iter().filter(|sheet| is_member(sheet)));
        let party = encounter.ids().zip(members).map(|(who, sheet)| sheet.clone().for_the_next_fight(&present, who));
        let party = Vec::from_iter(party);
        let later = places.iter().skip(1).map(|&place| self.description_for(place, &party));
        let stages = std::iter::once(Ok(fight)).chain(later).collect::<Result<_, _>>()?;
        let mut rest = self.with_stages(places, stages, Some(party.len()), gone)?;
        rest.day.stages.iter_mut().take(1).for_each(|stage| (stage.chance, stage.way_round) = (None, Vec::new()));
        Ok(rest)
    }

    /// Each of `stages` begins with the party's `entries`, if they are not those that set out.
    fn with_stages(
        &self,
        places: &[usize],
        stages: Vec<Description>,
        entries: Option<usize>,
        gone: usize,
    ) -> Result<Self, Faults> {
        let mut rest = self.clone();
        (rest.day.stages, rest.scenarios, rest.day.gone) = (Vec::new(), Vec::new(), gone);
        for (&place, description) in places.iter().zip(stages) {
            let (mut stage, mut scenario) = (self.stage_at(place)?.clone(), self.scenarios[place].clone());
            stage.encounter = compiled(&description)?;
            scenario.described = Described { description, encounter: stage.encounter.clone() };
            rest.day.stages.push(stage);
            rest.scenarios.push(scenario);
        }
        let first = rest.day.stages.first().ok_or_else(|| Problem::new("every stage has been played"))?;
        if let Some(entries) = entries {
            let groups = first.encounter.combatants.chunk_by(|a, b| a.group == b.group);
            rest.day.party = groups.take(entries).flatten().count();
        }
        // A goal goes with those whom it names, and with its stage, whose number another may now have.
        let still = |old: &DayGoal| {
            let new = rest.goal(&old.text).ok()?;
            let times = BTreeSet::from_iter(new.ways.iter().map(|way| way.0.map(|place| places[place])));
            (times == old.ways.iter().map(|way| way.0).collect()).then_some(new)
        };
        rest.goals = self.goals.iter().filter_map(still).collect();
        Ok(rest)
    }

    /// Reads a party that was kept apart, with the day's book, arms and powers.
    pub fn party_of(&self, tables: &[Form]) -> Result<Vec<Sheet>, Faults> {
        let mut form = self.description(0)?.written();
        form.retain(|key, _| ["rules", "weapon", "armor", "power", "caster", "monster_powers"].contains(&key.as_str()));
        form.insert("combatant".into(), tables.iter().cloned().map(serde_json::Value::from).collect());
        let mut party = Description::of_unfinished_form(&form, 0)?.value.sheets().to_vec();
        let side = self.stage_at(0)?.encounter.side_name(PARTY);
        party.iter_mut().for_each(|sheet| sheet.side.set(side.to_owned()));
        Ok(party)
    }

    /// One whom a stage puts on the party's side helps in that stage only.
    pub fn is_a_helper(&self, sheet: &Sheet) -> bool {
        let mut others = self.day.stages.iter().flat_map(|stage| &stage.encounter.combatants[self.day.party..]);
        others.any(|it| it.side == PARTY && is_called(sheet, &it.name))
    }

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

/// Once its trap has been sprung, a stage may have nothing in it but the party.
fn compiled(description: &Description) -> Result<Encounter, Faults> {
    Ok(Gate::check(&Source::new("", ""), |gate| description.compile(gate, 1)).map_err(Faults::unplaced)?.value)
}

fn is_called(sheet: &Sheet, name: &str) -> bool {
    sheet.name.get().is_some_and(|own| fold_name(own) == fold_name(name))
}

fn with_clears(description: &Description, is_kept: impl Fn(&String) -> bool) -> Description {
    let (mut description, is_kept) = (description.clone(), |it: &Ruling| it.clear.get().is_none_or(&is_kept));
    description.round.edit(|rounds| rounds.iter_mut().for_each(|round| round.gm.edit(|it| it.retain(is_kept))));
    description
}

//! How a fight begins, and how others join it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use affray_dice::{Dice, Seeded};
use affray_fight::{Encounter, Event, Fight, Id, Side, Situation, State};
use affray_fight_text::input::encounter::{self, Described};
use affray_fight_text::input::value::Names;
use affray_fight_text::input::{Description, script};
use affray_fight_text::report::veiled::Passage;
use affray_fight_text::{doubts, report};
use affray_gate::output::Line;
use affray_gate::words::{look_alike, nearest, quote};
use affray_gate::{Checked, Fault, Faults, Form, Problem, Source};
use serde::Deserialize;
use serde_json::Value;

use super::entries::Entries;
use super::round::{Progress, Purpose};
use super::secrets::{Secrets, party};
use super::{LiveFight, Record, refuse};
use crate::live::{Change, Refusal};

/// More than a screen can show or a table can follow. `affray fight` runs larger ones.
const MOST_COMBATANTS: usize = 300;
/// In one round, so that no action keeps the server busy.
const MOST_DICE: u64 = 20_000;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    /// The text of an encounter file.
    pub file: Option<String>,
    /// Or its tables, where a combatant may also be a phrase.
    pub encounter: Option<Form>,
    /// Combatants, groups or sides who roll their own dice.
    pub by_hand: Names,
    /// The sides whose figures the players see. Unless given, only the party's.
    pub open: Option<Vec<String>>,
}

impl Setup {
    pub(super) fn read(&self) -> Result<Checked<Described>, Faults> {
        let checked = match (&self.file, &self.encounter) {
            (Some(text), None) => encounter::read(&Source::new("the file", text))?,
            (None, Some(form)) => Description::of_form(form)?,
            _ => return Err(Problem::new("a fight needs either a `file` or an `encounter`").into()),
        };
        fit_for_table(&checked.value.encounter)?;
        Ok(checked)
    }
}

pub(super) fn within_limit(combatants: usize) -> Result<(), Problem> {
    if combatants > MOST_COMBATANTS {
        let problem = Problem::new(format!("a live fight has at most {MOST_COMBATANTS} combatants"));
        return Err(problem.help("`affray fight` runs larger ones"));
    }
    Ok(())
}

pub(super) fn fit_for_table(encounter: &Encounter) -> Result<(), Problem> {
    within_limit(encounter.combatants.len())?;
    if encounter.dice_in_a_round() > MOST_DICE {
        return Err(Problem::new(format!("a round of a live fight throws at most {MOST_DICE} dice")));
    }
    Ok(())
}

/// A phrase that names no side is given one by its class, which may be wrong.
fn names_its_side(entry: &Value) -> bool {
    let phrase = entry.get("phrase").unwrap_or(entry).as_str().unwrap_or_default().to_lowercase();
    entry.get("side").is_some() || phrase.split(',').any(|part| part.trim().starts_with("side"))
}

impl LiveFight {
    pub(super) fn set_up(setup: Setup, seed: u64) -> Result<Change<Self>, Refusal> {
        let Checked { value: Described { mut description, mut encounter }, warnings } = setup.read()?;
        if !encounter.room.counts.is_empty() {
            // Numbers are rolled once, so that nobody is on the screen or in an export who is not there.
            let dice = &mut Seeded::new(Purpose::Count(0).seed(seed, 0));
            description.combatant.edit(|sheets| sheets.iter_mut().for_each(|sheet| sheet.roll_count(dice)));
            encounter = description.encounter()?;
        }
        let states = std::mem::take(&mut encounter.states);
        let by_hand = if setup.by_hand.0.is_empty() { Vec::new() } else { script::who(&encounter, &setup.by_hand)? };
        let mut table = Self {
            seed,
            entries: Arc::new(Entries {
                founders: description.sheets().len(),
                description,
                edits: BTreeMap::new(),
                is_old: false,
            }),
            secrets: Secrets::default(),
            encounter,
            situation: Situation::default(),
            played: 0,
            rounds_since_the_end: 0,
            orders: Vec::new(),
            told_once: BTreeSet::new(),
            by_hand: by_hand.into_iter().collect(),
            initiative_by_hand: BTreeSet::new(),
            throws: 0,
            progress: None,
            warned: BTreeSet::new(),
            said: report::Said::default(),
        };
        let open = match setup.open {
            Some(open) => open.iter().map(|name| table.side_called(name)).collect::<Result<_, _>>()?,
            None => Vec::from_iter(party(&table.encounter)),
        };
        open.into_iter().for_each(|side| table.show_figures(side, true));
        let mut record = Record::default();
        table.warn_once(warnings, &mut record);
        table.pin_distance(&mut record);
        table.muster(&states, &mut record);
        table.open_room(&mut record);
        Ok(Change { next: table, record })
    }

    /// A distance that is left to the dice is rolled once, so that the odds and every export have the same.
    fn pin_distance(&mut self, record: &mut Record) {
        if self.encounter.ground.fixed_distance().is_some() {
            return;
        }
        let Ok(feet) = self.encounter.ground.roll_distance(&mut Seeded::new(self.seed_for(Purpose::Distance)));
        self.encounter.ground.distance = Some(Dice::constant(feet));
        Arc::make_mut(&mut self.entries).description.distance.set(Dice::constant(feet));
        // The enemy may be hidden, and the players' picture shows the gap to any who are not.
        let lines = report::event(&self.encounter, &Event::Distance { feet });
        record.passages.push(Passage::of_figures(self.encounter.ids().collect(), lines));
    }

    /// Surprise and the trap are rolled once too. The trap is a ruling, so that the table's dice can roll its saves.
    fn open_room(&mut self, record: &mut Record) {
        let (mut fight, mut events, dice) = (self.fight(), Vec::new(), &mut Seeded::new(self.seed_for(Purpose::Room)));
        let Ok(trap) = fight.open(dice, &mut events).and_then(|()| fight.spring_trap(dice, &mut events));
        self.situation = fight.situation().clone();
        record.note(&self.encounter, &events, &[]);
        match trap {
            Some(trap) => self.play(Progress::of_rulings([trap]), false, record),
            None => self.settle(record),
        }
    }

    /// The newcomers pass the gate with everyone else, so that names, sides and targets agree.
    pub(super) fn reinforce(
        &mut self,
        entries: &[Value],
        new_side: Option<bool>,
        record: &mut Record,
    ) -> Result<(), Refusal> {
        if entries.is_empty() {
            return Err(refuse(Problem::new("nobody is named to join the fight")));
        }
        let entries_before = self.entries.description.sheets().len();
        within_limit(entries_before + entries.len()).map_err(refuse)?;
        let Checked { value: Described { description, encounter: larger }, warnings } = self
            .entries
            .description
            .joined_by(entries, &mut Seeded::new(self.seed_for(Purpose::Count(entries_before as u16))))?;

        let mut new_sides = larger.sides.iter().skip(self.encounter.sides.len());
        if let Some(problem) = new_sides.find_map(|name| self.doubt_of_new_side(name, new_side)) {
            return Err(Refusal::Invalid(problem.at_field("side").into()));
        }
        let rolls_its_own = |&side: &Side| self.members(side).all(|who| self.by_hand.contains(&who));
        let by_hand: Vec<_> = self.sides().filter(rolls_its_own).collect();
        let known = self.encounter.combatants.len();
        // An edit may have given someone a name that the description does not have.
        let is_taken =
            |name: &str| self.entries.edits.keys().any(|&who| self.encounter[Id(who)].name.eq_ignore_ascii_case(name));
        if let Some(namesake) = larger.combatants.iter().skip(known).find(|it| is_taken(&it.name)) {
            let problem = Problem::new(format!("{} is in the fight already", namesake.name));
            return Err(refuse(problem.help("give another name")));
        }
        self.forget_undone_secrets();
        self.encounter.combatants.extend(larger.combatants.into_iter().skip(known));
        (self.encounter.sides, self.encounter.house_rules) = (larger.sides, larger.house_rules);
        fit_for_table(&self.encounter).map_err(refuse)?;
        Arc::make_mut(&mut self.entries).description = description;
        self.warn_once(warnings, record);
        let newcomers = Vec::from_iter(self.encounter.ids().skip(known));
        record.summary = Some(format!("the arrival of {}", self.name_few(&newcomers)));
        for who in newcomers {
            if !names_its_side(&entries[self.entry_of(who) - entries_before]) {
                self.secrets.veiled.insert(who);
            }
            let newcomer = &self.encounter[who];
            self.by_hand.extend(by_hand.contains(&newcomer.side).then_some(who));
            let joins = Line::at(1).name(&newcomer.name).notice(" joins the fight.");
            record.passages.push(Passage::of_names(vec![who], joins));
        }
        self.reopen_choices();
        self.muster(&[], record);
        self.encounter.ids().skip(known).for_each(|who| self.recue(who, record));
        self.settle(record);
        Ok(())
    }

    /// Records these warnings and the encounter's doubts, except those that the game master has had already.
    pub(super) fn warn_once(&mut self, mut warnings: Vec<Fault>, record: &mut Record) {
        warnings.extend(doubts::of_encounter(&self.encounter).into_iter().map(Fault::from));
        let fresh = warnings.iter().filter(|warning| self.warned.insert(warning.problem.message.clone()));
        record.warn_of(fresh);
    }

    /// A mistyped side would be a third army, and fight its own friends.
    fn doubt_of_new_side(&self, name: &str, is_meant: Option<bool>) -> Option<Problem> {
        let sides = || self.encounter.sides.iter().map(String::as_str);
        let like = nearest(name, sides()).or_else(|| sides().find(|side| look_alike(name, side)));
        let mend = match like {
            Some(like) => format!("did you mean {}? If not,", quote(like)),
            None => format!("choose from: {}; or", Vec::from_iter(sides()).join(", ")),
        };
        let problem = Problem::new(format!("{} is not a side in this fight", quote(name)));
        (!is_meant.unwrap_or(like.is_none())).then(|| problem.help(format!("{mend} say that they are a new side")))
    }

    /// Has someone's cue count from the rounds that are played.
    pub(super) fn recue(&mut self, who: Id, record: &mut Record) {
        let (mut fight, mut events) = (self.fight(), Vec::new());
        if fight.awaits_cue(who) {
            fight.recue(who, self.played, &mut events);
            self.situation = fight.situation().clone();
            record.note(&self.encounter, &events, &[]);
        }
    }

    /// Gives a place in the situation, and hit points, to all who have none yet.
    fn muster(&mut self, states: &[State], record: &mut Record) {
        let newcomers: Vec<Id> = self.encounter.ids().skip(self.situation.statuses.len()).collect();
        if !states.is_empty() {
            self.situation = Fight::in_states(&self.encounter, states).situation().clone();
            self.orders = State::orders(states);
        }
        let (mut fight, mut events) = (self.fight(), Vec::new());
        for who in newcomers {
            let Ok(()) =
                fight.roll_hit_points(who, &mut Seeded::new(self.seed_for(Purpose::HitPoints(who))), &mut events);
        }
        self.situation = fight.situation().clone();
        record.note(&self.encounter, &events, &[]);
    }
}

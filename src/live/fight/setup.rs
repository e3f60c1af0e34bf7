//! How a fight begins, and how others join it.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::round::Use;
use super::{LiveFight, refuse};
use crate::dice::{Dice, Seeded};
use crate::input::outline::Outline;
use crate::input::{Checked, Faults, Problem, Source};
use crate::live::Refusal;
use crate::percentile::{Class, Encounter, Id, Position, Side, Word};
use crate::report::Line;
use crate::report::veiled::Passage;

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
    pub encounter: Option<Outline>,
    /// Combatants, groups or sides who roll their own dice.
    pub by_hand: Vec<String>,
    /// The sides whose figures the players see. Unless given, only the party's.
    pub open: Option<Vec<String>>,
}

impl Setup {
    pub(super) fn read(&self) -> Result<Checked<(Outline, Encounter)>, Faults> {
        let checked = match (&self.file, &self.encounter) {
            (Some(text), None) => Outline::of_file(&Source::new("the file", text))?,
            (None, Some(outline)) => spell_out(outline.clone())?.check()?,
            _ => return Err(Problem::new("a fight needs either a `file` or an `encounter`").into()),
        };
        fit_for_table(&checked.value.1)?;
        Ok(checked)
    }
}

pub(super) fn spell_out(outline: Outline) -> Result<Outline, Faults> {
    if outline.combatant.len() > MOST_COMBATANTS { Err(too_many().into()) } else { outline.spell_out() }
}

fn too_many() -> Problem {
    Problem::new(format!("a live fight has at most {MOST_COMBATANTS} combatants"))
        .help("`affray fight` runs larger ones")
}

fn fit_for_table(encounter: &Encounter) -> Result<(), Problem> {
    if encounter.combatants.len() > MOST_COMBATANTS {
        Err(too_many())
    } else if dice_in_a_round(encounter) > MOST_DICE {
        Err(Problem::new(format!("a round of a live fight throws at most {MOST_DICE} dice")))
    } else {
        Ok(())
    }
}

/// The most that any round can throw, which is a fair measure of its work.
pub(super) fn dice_in_a_round(encounter: &Encounter) -> u64 {
    let count = |dice: &Dice| 1 + dice.groups().iter().map(|group| u64::from(group.throw.count)).sum::<u64>();
    let attacks = encounter.combatants.iter().map(|combatant| {
        let [melee, missile] = [&combatant.profile.melee, &combatant.profile.missile];
        melee.attacks.iter().map(count).sum::<u64>().max(missile.attacks.iter().map(count).sum()).max(1)
    });
    let scripted = encounter.scripts.values().map(|script| {
        let entries = script.interventions().map(|entry| match &entry.word {
            Word::Damage(dice) | Word::Heal(dice) => count(dice),
            _ => 1,
        });
        entries.sum::<u64>()
    });
    attacks.sum::<u64>() + scripted.max().unwrap_or(0)
}

/// The side called `party`, or else the first with a character in it.
pub(super) fn party(encounter: &Encounter) -> Option<Side> {
    let sides = || encounter.combatants.iter().map(|it| (it.side, it.profile.class));
    let named = sides().find(|(side, _)| encounter.side_name(*side).eq_ignore_ascii_case("party"));
    named.or_else(|| sides().find(|(_, class)| matches!(class, Class::Character(..)))).map(|(side, _)| side)
}

impl LiveFight {
    pub(super) fn set_up(setup: Setup, seed: u64) -> Result<(Self, Vec<Passage>), Refusal> {
        let (outline, encounter) = setup.read()?.value;
        let by_hand = if setup.by_hand.is_empty() { Vec::new() } else { outline.who(&setup.by_hand.into())? };
        let mut table = Self {
            seed,
            founders: outline.combatant.len(),
            outline: Arc::new(outline),
            open: BTreeSet::from_iter(party(&encounter)),
            encounter,
            position: Position::default(),
            played: 0,
            routed: false,
            orders: Vec::new(),
            by_hand: by_hand.into_iter().collect(),
            throws: 0,
            progress: None,
        };
        if let Some(open) = setup.open {
            table.open = open.iter().map(|name| table.side_called(name)).collect::<Result<_, _>>()?;
        }
        let mut passages = table.muster();
        passages.extend(table.settle());
        Ok((table, passages))
    }

    /// The newcomers pass the gate with everyone else, so that names, sides and targets agree.
    pub(super) fn reinforce(&mut self, entries: &[Value]) -> Result<Vec<Passage>, Refusal> {
        if entries.is_empty() {
            return Err(refuse(Problem::new("nobody is named to join the fight")));
        }
        let mut outline = Outline::clone(&self.outline);
        outline.combatant.extend_from_slice(entries);
        let script = outline.rest.shift_remove("round");
        let (mut outline, larger) = Setup { encounter: Some(outline), ..Setup::default() }.read()?.value;
        outline.rest.extend(script.map(|script| ("round".to_owned(), script)));

        let known = self.encounter.combatants.len();
        self.encounter.combatants.extend(larger.combatants.into_iter().skip(known));
        (self.encounter.sides, self.encounter.house_rules) = (larger.sides, larger.house_rules);
        self.outline = Arc::new(outline);
        let mut passages = Vec::from_iter(self.encounter.ids().skip(known).map(|who| {
            Passage::of_names(vec![who], Line::at(1).name(&self.encounter[who].name).notice(" joins the fight."))
        }));
        passages.extend(self.muster());
        Ok(passages)
    }

    /// Gives a place in the position, and hit points, to all who have none yet.
    fn muster(&mut self) -> Vec<Passage> {
        let newcomers: Vec<Id> = self.encounter.ids().skip(self.position.statuses.len()).collect();
        let (mut fight, mut events) = (self.fight(), Vec::new());
        for who in newcomers {
            let Ok(()) = fight.roll_hit_points(who, &mut Seeded::new(self.seed_for(Use::HitPoints(who))), &mut events);
        }
        self.position = fight.position().clone();
        self.passages(&events)
    }
}

//! How a fight is cut into layers, and which of its states are the same but for names.

use std::ops::Range;

use super::TooLarge;
use crate::odds::queue;
use crate::{Features, Fight, Id, Packing, Phase, RoundStep, Script};

const MAX_LAYERS: usize = 50_000;

#[derive(Clone, Debug)]
pub(super) struct Layer<'e> {
    pub steps: Vec<RoundStep>,
    pub script: &'e Script,
    pub opens_round: bool,
    pub next: usize,
    /// Twins may be sorted after it: those before this place apart from the rest.
    pub sorts_twins: Option<usize>,
}

/// The opening, hit points and any trap; each round up to the last that is scripted; and then one round
/// that leads back to itself, so that the round number is no part of a state.
pub(super) fn layers<'e>(fight: &Fight<'e>) -> Result<Vec<Layer<'e>>, TooLarge> {
    let encounter = fight.encounter();
    let mut layers = Vec::new();
    let queued: Vec<bool> = encounter.ids().map(|who| queue::holds(fight, who)).collect();
    let (late, early): (Vec<Id>, Vec<Id>) = fight.board.tables.unrolled.iter().partition(|who| queued[who.index()]);
    let tables = &fight.board.tables;
    let opening = (tables.rolls_distance || tables.rolls_room).then_some((RoundStep::Opening, None));
    let trap = encounter.room.trap.as_ref().map(|_| (RoundStep::Trap, None));
    let hit_points = early.into_iter().map(|who| (RoundStep::HitPoints(who), Some(who.index() + 1)));
    for (step, sorts_twins) in opening.into_iter().chain(hit_points).chain(trap) {
        let (steps, next) = (vec![step], layers.len() + 1);
        layers.push(Layer { steps, script: Script::EMPTY, opens_round: false, next, sorts_twins });
    }
    let mut first = 0;
    let last_scripted = encounter.last_scripted_round();
    for round in 1..=last_scripted.min(encounter.max_rounds) + 1 {
        first = layers.len();
        let script = encounter.script(round);
        let mut steps = fight.steps(script, round > last_scripted);
        steps.splice(..0, (!late.is_empty()).then_some(RoundStep::Latecomers));
        for steps in cut(steps, fight.features().any_of(Features::SENSE), |who| {
            queued[who.index()] && encounter.ground.field.places() == Some(1)
        }) {
            let sorts_twins = match steps.last() {
                Some(RoundStep::Done(_, who)) => Some(who.index() + 1),
                _ => steps.contains(&RoundStep::CloseRound).then_some(0),
            };
            layers.push(Layer {
                steps,
                script,
                opens_round: layers.len() == first,
                next: layers.len() + 1,
                sorts_twins,
            });
        }
        if layers.len() > MAX_LAYERS {
            return Err(TooLarge);
        }
    }
    layers.last_mut().ok_or(TooLarge)?.next = first;
    Ok(layers)
}

/// Starts a new layer at each step that may roll, but keeps a late choice with its first blow. Those who come
/// `in_single_file` share their layers, since hardly more than one of them acts. So do all the declarations of a
/// fight that `has_choices`, since what friends have declared is weighed, and is no part of a state.
fn cut(steps: Vec<RoundStep>, has_choices: bool, in_single_file: impl Fn(Id) -> bool) -> Vec<Vec<RoundStep>> {
    let shared_phase = |step| match step {
        RoundStep::Turn(phase, who) | RoundStep::Blow(phase, who, _) => in_single_file(who).then_some(phase),
        _ => None,
    };
    let mut layers: Vec<Vec<RoundStep>> = Vec::new();
    let mut is_declaring = false;
    for step in steps {
        let joins = |layer: &[RoundStep]| match (layer.iter().rfind(|it| it.may_roll()), step) {
            (Some(&last), _) if shared_phase(last).is_some_and(|it| shared_phase(step) == Some(it)) => true,
            (Some(&RoundStep::Turn(Phase::Declaration, chooser)), RoundStep::Blow(_, who, 0)) => chooser == who,
            (rolled, _) => rolled.is_none() || !step.may_roll(),
        };
        match layers.last_mut() {
            Some(layer) if is_declaring || joins(layer) => layer.push(step),
            _ => layers.push(vec![step]),
        }
        match step {
            RoundStep::Scripted(_) | RoundStep::Open(Phase::Orders | Phase::Declaration) => is_declaring = has_choices,
            RoundStep::Close(Phase::Declaration) => is_declaring = false,
            _ => {}
        }
    }
    layers
}

/// Runs of combatants whom nothing in the fight can tell apart.
#[derive(Debug)]
pub(super) struct Twins(pub Vec<Range<usize>>);

impl Twins {
    pub fn of(fight: &Fight<'_>, packing: &Packing) -> Self {
        let encounter = fight.encounter();
        if !fight.is_free_for_all() || packing.words_each() > 1 || !fight.situation().effects.is_empty() {
            return Self(Vec::new());
        }
        let alike = |&one: &Id, &other: &Id| fight.are_twins(one, other);
        let ids: Vec<_> = encounter.ids().collect();
        Self(
            ids.chunk_by(alike)
                .filter(|run| run.len() > 1)
                .map(|run| run[0].index()..run[0].index() + run.len())
                .collect(),
        )
    }

    /// Those before the boundary have had their turn, so they are sorted apart from the others.
    #[inline]
    pub fn sort(&self, words: &mut [u64], boundary: usize) {
        for run in &self.0 {
            let (acted, waiting) = words[run.clone()].split_at_mut(boundary.clamp(run.start, run.end) - run.start);
            acted.sort_unstable();
            waiting.sort_unstable();
        }
    }
}

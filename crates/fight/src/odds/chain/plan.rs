//! How a fight is cut into layers, and which of its states are the same but for names.

use std::ops::Range;

use super::TooLarge;
use crate::{Fight, Id, Packing, Phase, RoundStep, Script};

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

/// Rolled hit points; each round up to the last that is scripted; and then one round
/// that leads back to itself, so that the round number is no part of a state.
pub(super) fn layers<'e>(fight: &Fight<'e>) -> Result<Vec<Layer<'e>>, TooLarge> {
    let encounter = fight.encounter();
    let mut layers = Vec::new();
    for who in encounter.ids().filter(|&who| encounter[who].hp.is_none()) {
        let (steps, next) = (vec![RoundStep::HitPoints(who)], layers.len() + 1);
        layers.push(Layer {
            steps,
            script: Script::EMPTY,
            opens_round: false,
            next,
            sorts_twins: Some(who.index() + 1),
        });
    }
    let mut first = 0;
    let last_scripted = encounter.scripts.last_key_value().map_or(0, |(&round, _)| round);
    for round in 1..=last_scripted.min(encounter.max_rounds) + 1 {
        first = layers.len();
        let script = encounter.script(round);
        for steps in cut(fight.steps(script)) {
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

/// Starts a new layer at each step that may roll, but keeps a late choice with its first blow.
fn cut(steps: Vec<RoundStep>) -> Vec<Vec<RoundStep>> {
    let mut layers: Vec<Vec<RoundStep>> = Vec::new();
    for step in steps {
        let joins = |layer: &[RoundStep]| match (layer.iter().rfind(|it| it.may_roll()), step) {
            (Some(&RoundStep::Turn(Phase::Declaration, chooser)), RoundStep::Blow(_, who, 0)) => chooser == who,
            (rolled, _) => rolled.is_none() || !step.may_roll(),
        };
        match layers.last_mut() {
            Some(layer) if joins(layer) => layer.push(step),
            _ => layers.push(vec![step]),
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

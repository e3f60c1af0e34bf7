//! The general exact method: a fight as a Markov chain.
//!
//! A round is cut into layers, each with at most one step that rolls. Every state that a layer
//! can start from is run once, through the referee's own steps, to find the moves out of it. Then
//! probability is pushed along those moves, round after round, because holds and misses make cycles.

mod census;
mod flow;
mod plan;

use affray_dice::{Exhaustive, Silent};
use plan::{Layer, Twins};

use super::exact::{Budget, TooLarge};
use super::states::States;
use crate::{Fight, Packing};

/// A chain of fewer states is explored in less time than a census takes.
const BEFORE_CENSUS: usize = 30_000;

/// A layer, and all that has been found out about it.
struct Explored<'e> {
    layer: Layer<'e>,
    states: States,
    /// For each state explored so far, where its moves end. A fight that is over has none.
    ends: Vec<u32>,
    moves: Vec<Move>,
}

/// Packed, since moves take most of a chain's memory.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Move {
    /// A state of the next layer.
    target: u32,
    chance: f64,
}

pub(super) struct Chain<'e> {
    fight: Fight<'e>,
    packing: Packing,
    twins: Twins,
    layers: Vec<Explored<'e>>,
    left: Budget,
    /// Once fewer states than this are left in the budget, it is time to ask whether the rest can fit.
    census_at: usize,
}

impl<'e> Chain<'e> {
    pub fn explore(start: &Fight<'e>, budget: Budget) -> Result<Self, TooLarge> {
        let mut packing = Packing::of(start).ok_or(TooLarge)?;
        let blank =
            |layer| Explored { layer, states: States::new(packing.words()), ends: Vec::new(), moves: Vec::new() };
        let layers = plan::layers(start)?.into_iter().map(blank).collect();
        let mut words = Vec::new();
        packing.pack(start, &mut words);
        let twins = Twins::of(start, &packing);
        let mut chain = Self {
            fight: start.clone(),
            packing,
            twins,
            layers,
            left: budget,
            census_at: budget.states.saturating_sub(BEFORE_CENSUS),
        };
        chain.layers[0].states.place_of(&words);

        let (mut rolls, mut place) = (Exhaustive::default(), 0);
        while chain.layers[place].ends.len() < chain.layers[place].states.len() {
            chain.explore_layer(place, &mut rolls)?;
            place = chain.layers[place].layer.next;
        }
        Ok(chain)
    }

    /// Finds the moves out of the states that have come into a layer since it was last explored.
    fn explore_layer(&mut self, place: usize, rolls: &mut Exhaustive) -> Result<(), TooLarge> {
        let layer = self.layers[place].layer.clone();
        let weight = self.weight();
        let (mut after, mut words) = (self.fight.clone(), Vec::new());
        for state in self.layers[place].ends.len()..self.layers[place].states.len() {
            if self.left.states < self.census_at {
                let budget = std::mem::take(&mut self.census_at) + BEFORE_CENSUS;
                if self.outgrows(budget) {
                    return Err(TooLarge);
                }
            }
            self.unpack(place, state);
            let mut more = !(layer.opens_round && self.fight.ending().is_some());
            while more {
                after.copy_from(&self.fight);
                layer.steps.iter().try_for_each(|&step| after.step(step, layer.script, rolls, &mut Silent))?;
                self.packing.pack(&after, &mut words);
                if let Some(boundary) = layer.sorts_twins {
                    self.twins.sort(&mut words, boundary);
                }
                let next = &mut self.layers[layer.next];
                let known = next.states.len();
                let target = next.states.place_of(&words);
                self.left.states =
                    self.left.states.checked_sub(weight * (next.states.len() - known)).ok_or(TooLarge)?;
                self.left.moves = self.left.moves.checked_sub(weight).ok_or(TooLarge)?;
                self.layers[place].add_move(target, rolls.probability());
                more = rolls.advance();
            }
            let explored = &mut self.layers[place];
            explored.ends.push(explored.moves.len() as u32);
        }
        Ok(())
    }

    /// How many times a state or a move counts against the budget.
    fn weight(&self) -> usize {
        (self.packing.words_each() * self.fight.encounter().combatants.len()).div_ceil(4)
    }

    fn unpack(&mut self, place: usize, state: usize) {
        let Explored { layer, states, .. } = &self.layers[place];
        self.packing.unpack(states.get(state), layer.script, &mut self.fight);
    }
}

impl Explored<'_> {
    /// Rolls that come to the same thing, as all killing blows do, usually come together.
    fn add_move(&mut self, target: u32, chance: f64) {
        let same_state = self.moves.len() > self.ends.last().map_or(0, |&end| end as usize);
        match self.moves.last_mut() {
            Some(last) if same_state && last.target == target => last.chance += chance,
            _ => self.moves.push(Move { target, chance }),
        }
    }
}

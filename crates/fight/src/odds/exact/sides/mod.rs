//! A fast path for two sides who only trade blows, where everyone can reach everyone.
//!
//! A *muster* is all of a situation but its hit points and its kept foes: who stands, who is routed, and each
//! side's nerve. Given that, what a round does to one side depends only on its own wounds and on whom the enemy was
//! fighting. So each muster has a table of chances, with a row for each way that one side can stand and a column for
//! each way that the other can, and a round works on the rows and then on the columns. No move is ever stored for a
//! whole state. Every move still comes from running the referee's steps.

mod flow;
mod half;
mod twins;

use affray_dice::{Exhaustive, Seeded, Silent};
use half::Half;
use twins::Twins;

use super::{Budget, TooLarge};
use crate::odds::states::States;
use crate::{Deed, Features, Fight, Id, Packing, Phase, RoundStep, Script, Situation, Status};

/// Under none of these does anyone heed hit points, but to choose among his enemies.
const SUPPORTED: Features = {
    use Features as F;
    F::WARDS.and(F::CRITICALS).and(F::SENSE).and(F::FIELD).and(F::FLIGHT).and(F::MORALE).and(F::AMBUSH)
};
/// Few fights are all over in less, so this many must be affordable before any chance is pushed.
const LIKELY_ROUNDS: u32 = 40;
/// The chances of a row lie side by side, so this many cost about as much as one in a chain.
const AT_ONCE: usize = 4;
/// In the middle of a round, one table may have this many times the states of the budget.
const MID_ROUND: usize = 8;
/// What it costs to set up a muster and a link, in runs of a step.
const MUSTER_COST: usize = 500;
const LINK_COST: usize = 20;

/// The one phase in which blows are struck, if this is a fight for the fast path.
pub(super) fn phase_of(fight: &Fight<'_>) -> Option<Phase> {
    let (encounter, board) = (fight.encounter(), &fight.board);
    let all = |deed| encounter.combatants.iter().all(|it| it.tactic == deed || it.tactic == Deed::Wait);
    let fits = fight.features().are_among(SUPPORTED)
        && encounter.sides.len() == 2
        && encounter.combatants.len() <= half::MOST_COMBATANTS
        && board.ranks().shape.is_a_melee
        && !board.tables.rolls_distance
        && fight.ending().is_none()
        && encounter.ids().all(|who| fight[who].is_standing() && fight[who].foe.get().is_none());
    let shoots = all(Deed::Shoot) && !board.has_ground();
    if all(Deed::Attack) { Some(Phase::Melee) } else { shoots.then_some(Phase::Missile) }.filter(|_| fits)
}

/// What is the same in every muster.
struct Round {
    phase: Phase,
    steps: Vec<RoundStep>,
    twins: [Twins; 2],
}

struct Muster<'e> {
    /// Everyone has 1 hit point, no foe and no deed, but has the gait that he would declare.
    fight: Fight<'e>,
    halves: [Half; 2],
    /// How many of each half's tolls have their links.
    linked: [usize; 2],
    links: Vec<Link>,
}

/// One way for a round to close, once its blows have taken such a toll of each side.
struct Link {
    tolls: [usize; 2],
    muster: usize,
    chance: f64,
    /// For each state with that toll, its place in the next muster.
    places: [Vec<u32>; 2],
}

/// Runs the referee's steps under every roll, within a budget.
struct Runner<'e> {
    rolls: Exhaustive,
    after: Fight<'e>,
    left: usize,
}

impl<'e> Runner<'e> {
    fn spend(&mut self, runs: usize) -> Result<(), TooLarge> {
        self.left = self.left.checked_sub(runs).ok_or(TooLarge)?;
        Ok(())
    }

    fn run(
        &mut self,
        start: &Fight<'e>,
        steps: &[RoundStep],
        mut note: impl FnMut(&Fight<'e>, f64),
    ) -> Result<(), TooLarge> {
        loop {
            self.spend(steps.len().div_ceil(3))?;
            self.after.copy_from(start);
            steps.iter().try_for_each(|&step| self.after.step(step, Script::EMPTY, &mut self.rolls, &mut Silent))?;
            note(&self.after, self.rolls.probability());
            if !self.rolls.advance() {
                return Ok(());
            }
        }
    }
}

/// A fight whose every move has been found.
pub(super) struct Sides<'e> {
    round: Round,
    packing: Packing,
    keys: States,
    musters: Vec<Muster<'e>>,
    /// The chance of each side's first states in the first muster.
    start: [Vec<f64>; 2],
    work: usize,
}

impl<'e> Sides<'e> {
    pub fn explore(fight: &Fight<'e>, phase: Phase, budget: Budget) -> Result<Self, TooLarge> {
        let (encounter, packing) = (fight.encounter(), Packing::of(fight).ok_or(TooLarge)?);
        let twins = [0, 1].map(|side| Twins::of(fight, side));
        let mut sides = Self {
            round: Round { phase, steps: fight.steps(Script::EMPTY, true), twins },
            keys: States::new(packing.words()),
            packing,
            musters: Vec::new(),
            start: Default::default(),
            work: AT_ONCE * budget.arithmetic(),
        };
        let (mut runner, mut first) =
            (Runner { rolls: Exhaustive::default(), after: fight.clone(), left: budget.moves / 4 }, fight.clone());
        rewrite(&mut first, |it| it.statuses.iter_mut().for_each(|it| (it.hp, it.is_unrolled) = (1, false)));
        sides.muster_of(&first);
        for side in 0..2 {
            sides.start[side] = sides.musters[0].halves[side].begin(fight, budget, &mut runner)?;
        }
        let rounds = LIKELY_ROUNDS.min(encounter.max_rounds) as usize;
        while let Some(place) = sides.musters.iter().position(Muster::is_unexplored) {
            sides.explore_muster(place, &mut runner)?;
            // Counting takes a look at every muster.
            runner.spend(sides.musters.len())?;
            let sum = |figure: fn(&Muster<'e>) -> usize| sides.musters.iter().map(figure).sum::<usize>();
            let [first, second] = &sides.musters[place].halves;
            let mid_round = (first.widest() * second.states().len()).max(first.endings().len() * second.widest());
            if mid_round > MID_ROUND * budget.states
                || sum(Muster::states) > 2 * budget.states
                || sum(Muster::work).saturating_mul(rounds) > sides.work
            {
                return Err(TooLarge);
            }
        }
        Ok(sides)
    }

    /// Finds the moves of the states that have come into a muster since it was last explored.
    fn explore_muster(&mut self, place: usize, runner: &mut Runner<'e>) -> Result<(), TooLarge> {
        let Muster { fight, halves, linked, .. } = &mut self.musters[place];
        halves.iter_mut().try_for_each(|half| half.explore(fight, runner))?;
        let counts = halves.each_ref().map(|half| half.tolls.len());
        let known = std::mem::replace(linked, counts);
        for tolls in (0..counts[0]).flat_map(|first| (0..counts[1]).map(move |second| [first, second])) {
            if tolls[0] >= known[0] || tolls[1] >= known[1] {
                self.link(place, tolls, runner)?;
            }
        }
        let (mut links, mut words) = (std::mem::take(&mut self.musters[place].links), Vec::new());
        for (link, side) in (0..links.len()).flat_map(|link| [(link, 0), (link, 1)]) {
            let Link { tolls, muster, places, .. } = &mut links[link];
            while self.musters[place].halves[side].ending(tolls[side], places[side].len(), &mut words) {
                let Muster { fight, halves, .. } = &mut self.musters[*muster];
                places[side].push(halves[side].admit(&mut words, fight));
                runner.spend(1)?;
            }
        }
        self.musters[place].links = links;
        Ok(())
    }

    /// Runs the rest of the round, from the close of the blows.
    fn link(&mut self, place: usize, tolls: [usize; 2], runner: &mut Runner<'e>) -> Result<(), TooLarge> {
        let close = RoundStep::Close(self.round.phase);
        let rest = Vec::from_iter(self.round.steps.iter().copied().skip_while(|&step| step != close));
        let Muster { fight, halves, .. } = &self.musters[place];
        let [firsts, seconds] = [0, 1].map(|side| halves[side].fallen(tolls[side], fight));
        let (mut felled, ways, musters) = (fight.clone(), firsts.len() * seconds.len(), self.musters.len());
        runner.spend(LINK_COST * ways)?;
        let mut links: Vec<Link> = Vec::new();
        for fallen in firsts.iter().flat_map(|first| seconds.iter().map(move |second| first | second)) {
            felled.copy_from(&self.musters[place].fight);
            rewrite(&mut felled, |it| half::each_of(fallen).for_each(|who| it.statuses[who].hp = 0));
            let mut are_alike = true;
            runner.run(&felled, &rest, |after, chance| {
                are_alike &= self.round.twins.iter().all(|twins| twins.are_still_alike(after));
                let (muster, chance) = (self.muster_of(after), chance / ways as f64);
                match links.iter_mut().find(|link| link.muster == muster) {
                    Some(link) => link.chance += chance,
                    None => links.push(Link { tolls, muster, chance, places: Default::default() }),
                }
            })?;
            if !are_alike || MUSTER_COST * (self.musters.len() - musters) > runner.left {
                return Err(TooLarge);
            }
        }
        self.musters[place].links.append(&mut links);
        runner.spend(MUSTER_COST * (self.musters.len() - musters))
    }

    /// Adds the muster if it is new.
    fn muster_of(&mut self, fight: &Fight<'e>) -> usize {
        let mut words = Vec::new();
        self.packing.pack(fight, &mut words);
        let place = self.keys.place_of(&words) as usize;
        if place == self.musters.len() {
            let mut fight = fight.clone();
            if fight.ending().is_none() {
                // One who runs is easier to hit. Whether he does owes nothing to the dice, so any will do.
                for step in declarations(&fight, |_| true) {
                    let Ok(()) = fight.step(step, Script::EMPTY, &mut Seeded::new(0), &mut Silent);
                }
                let forget = |it: &mut Status| (it.turn, it.foe) = Default::default();
                rewrite(&mut fight, |it| it.statuses.iter_mut().for_each(forget));
            }
            let halves = self.round.twins.each_ref().map(|twins| Half::of(&fight, twins, &self.round));
            self.musters.push(Muster { fight, halves, linked: [0; 2], links: Vec::new() });
        }
        place
    }
}

impl Muster<'_> {
    fn is_unexplored(&self) -> bool {
        self.fight.ending().is_none() && self.halves.iter().any(Half::is_unexplored)
    }

    fn states(&self) -> usize {
        self.halves[0].states().len() * self.halves[1].states().len()
    }

    /// That of one round.
    fn work(&self) -> usize {
        let [first, second] = &self.halves;
        let handed_on: usize = self.links.iter().map(|link| link.places[0].len() * link.places[1].len()).sum();
        first.work(second.states().len()) + second.work(first.endings().len()) + AT_ONCE * (self.states() + handed_on)
    }
}

/// The declaration phase, with turns only for some.
fn declarations(fight: &Fight<'_>, has_turn: impl Fn(Id) -> bool) -> Vec<RoundStep> {
    let choosers = fight.board.tables.lore.choosing_order.iter().filter(|&&who| fight[who].can_act() && has_turn(who));
    let turns = choosers.map(|&who| RoundStep::Turn(Phase::Declaration, who));
    [RoundStep::Open(Phase::Declaration)]
        .into_iter()
        .chain(turns)
        .chain([RoundStep::Close(Phase::Declaration)])
        .collect()
}

fn rewrite(fight: &mut Fight<'_>, write: impl FnOnce(&mut Situation)) {
    fight.board.rewrite(write, |_| None);
}

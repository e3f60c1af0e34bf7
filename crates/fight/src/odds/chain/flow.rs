//! Pushing probability through an explored chain.

use super::{Chain, Explored, Move, TooLarge};
use crate::Id;
use crate::odds::outcomes::starting_hp;
use crate::odds::{Method, Odds, Prospects};

/// Less than this in one state is dropped. With every state dropping it in every round, the
/// figures are still right to 10⁻¹¹.
const NEGLIGIBLE: f64 = 1e-22;
/// The work stops once less than this is still fighting.
const FINISHED: f64 = 1e-14;

impl Chain<'_> {
    /// A fight with few enough states can still go on too long for the `work` allowed.
    pub fn odds(mut self, mut work: usize) -> Result<Odds, TooLarge> {
        let encounter = self.fight.encounter();
        let states = self.layers.iter().map(|layer| layer.states.len()).sum();
        let mut odds = Odds::blank(encounter, Method::Chain { states });
        // For the layers that open a round: the chance that the fight ends in each state.
        let mut ended: Vec<Vec<f64>> = vec![Vec::new(); self.layers.len()];
        // `push` empties its source, so neither of these need ever be cleared.
        let widest = self.layers.iter().map(|layer| layer.states.len()).fold(1, usize::max);
        let (mut place, mut rounds, mut now, mut next) = (0, 0, vec![0.0; widest], vec![0.0; widest]);
        now[0] = 1.0;
        loop {
            let explored = &self.layers[place];
            let mass = &mut now[..explored.states.len()];
            if explored.layer.opens_round {
                ended[place].resize(mass.len(), 0.0);
                odds.count_rounds(rounds, explored.retire(mass, &mut ended[place], rounds == encounter.max_rounds));
                if mass.iter().sum::<f64>() < FINISHED {
                    break;
                }
                rounds += 1;
            }
            place = explored.layer.next;
            work = work.checked_sub(explored.push(mass, &mut next)).ok_or(TooLarge)?;
            std::mem::swap(&mut now, &mut next);
        }
        let mean_hp = |who| {
            Ok::<f64, TooLarge>(starting_hp(&self.fight, who)?.iter().map(|&(hp, chance)| hp as f64 * chance).sum())
        };
        let unrolled = self.fight.board.tables.unrolled.iter().map(|&who| Ok((who, mean_hp(who)?)));
        let unrolled: Vec<(Id, f64)> = unrolled.collect::<Result<_, TooLarge>>()?;
        for (place, chances) in ended.iter().enumerate() {
            for (state, &chance) in chances.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
                self.unpack(place, state);
                odds.count(&self.fight, chance);
                // One who never left his queue has been counted with a single hit point.
                for &(who, mean) in unrolled.iter().filter(|it| self.fight[it.0].is_unrolled) {
                    odds.combatants[who.index()].hp_left += chance * (mean - 1.0);
                }
            }
        }
        for run in self.twins.0 {
            let shared = Prospects::mean_of(&odds.combatants[run.clone()], false);
            odds.combatants[run].fill(shared);
        }
        Ok(odds.capped())
    }
}

impl Explored<'_> {
    /// Moves the chance of finished fights, or of all at the limit, into `ended`, and returns it.
    fn retire(&self, mass: &mut [f64], ended: &mut [f64], at_limit: bool) -> f64 {
        let (mut start, mut retired) = (0, 0.0);
        for ((mass, ended), &end) in mass.iter_mut().zip(ended).zip(&self.ends) {
            if std::mem::replace(&mut start, end) == end || at_limit {
                retired += *mass;
                *ended += std::mem::take(mass);
            }
        }
        retired
    }

    /// Empties `mass` into `next`, and returns the work done.
    #[inline(never)]
    fn push(&self, mass: &mut [f64], next: &mut [f64]) -> usize {
        let (mut start, mut work) = (0, mass.len());
        for (mass, &end) in mass.iter_mut().zip(&self.ends) {
            let (mass, moves) = (std::mem::take(mass), std::mem::replace(&mut start, end as usize)..end as usize);
            if mass > NEGLIGIBLE {
                work += moves.len();
                for &Move { target, chance } in &self.moves[moves] {
                    next[target as usize] += mass * chance;
                }
            }
        }
        work
    }
}

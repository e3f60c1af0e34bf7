//! Pushing probability through the musters.

use super::twins::Twins;
use super::{Muster, Sides, TooLarge};
use crate::odds::{Method, Odds, Prospects};

/// A table with less than this in it is dropped.
const NEGLIGIBLE: f64 = 1e-17;
/// The work stops once less than this is still fighting.
const FINISHED: f64 = 1e-13;

/// A muster's chances, with a row for each of the first side's states. It is empty if it has none.
type Table = Vec<f64>;

impl Sides<'_> {
    /// A fight that fits can still go on too long.
    pub fn odds(mut self) -> Result<Odds, TooLarge> {
        let (musters, start) = (&self.musters, &self.musters[0].fight);
        let mut odds =
            Odds::blank(start.encounter(), Method::Chain { states: musters.iter().map(Muster::states).sum() });
        let [mut now, mut next, mut ended] = [(); 3].map(|()| vec![Table::new(); musters.len()]);
        let (mut spare, last) = (Table::new(), start.encounter().max_rounds);
        now[0].resize(musters[0].states(), 0.0);
        for (row, first) in now[0].chunks_exact_mut(musters[0].width()).zip(&self.start[0]) {
            row.iter_mut().zip(&self.start[1]).for_each(|(cell, second)| *cell = first * second);
        }
        for round in 0..=last {
            let mut fighting = 0.0;
            for ((muster, table), ended) in musters.iter().zip(&mut now).zip(&mut ended) {
                let chance: f64 = table.iter().sum();
                if muster.fight.ending().is_some() || round == last {
                    odds.count_rounds(round, chance);
                    ended.resize(muster.states(), 0.0);
                    ended.iter_mut().zip(&*table).for_each(|(ended, chance)| *ended += chance);
                } else if chance > NEGLIGIBLE {
                    fighting += chance;
                    self.work = self.work.checked_sub(muster.work()).ok_or(TooLarge)?;
                    muster.fight_a_round(table, &mut spare);
                    muster.hand_on(&spare, musters, &mut next);
                }
                *table = Table::new();
            }
            if fighting < FINISHED {
                break;
            }
            std::mem::swap(&mut now, &mut next);
        }
        musters.iter().zip(&ended).for_each(|(muster, table)| muster.tell(table, &mut odds));
        for set in self.round.twins.iter().flat_map(|it| &it.sets).filter(|set| !Twins::have_names(start, set)) {
            let shared = Prospects::mean_of(&Vec::from_iter(set.iter().map(|who| odds.combatants[who.index()])), false);
            set.iter().for_each(|who| odds.combatants[who.index()] = shared);
        }
        Ok(odds.capped())
    }
}

impl Muster<'_> {
    fn width(&self) -> usize {
        self.halves[1].states().len()
    }

    /// Leaves in `turned` a row for each of the second side's endings.
    fn fight_a_round(&self, table: &mut Table, turned: &mut Table) {
        let ([first, second], width) = (&self.halves, self.width());
        first.suffer(width, table, turned);
        turned.clear();
        (0..width).for_each(|column| turned.extend(table[column..].iter().step_by(width)));
        second.suffer(first.endings().len(), turned, table);
    }

    fn hand_on(&self, turned: &[f64], musters: &[Self], tables: &mut [Table]) {
        let height = self.halves[0].endings().len();
        for link in &self.links {
            let (table, width) = (&mut tables[link.muster], musters[link.muster].width());
            table.resize(musters[link.muster].states(), 0.0);
            let places = |side: usize| self.halves[side].tolls[link.tolls[side]].states.iter().zip(&link.places[side]);
            for (&second, &column) in places(1) {
                let chances = &turned[second as usize * height..][..height];
                for (&first, &row) in places(0) {
                    table[row as usize * width + column as usize] += link.chance * chances[first as usize];
                }
            }
        }
    }

    /// Counts the fights that end in this muster.
    fn tell(&self, table: &[f64], odds: &mut Odds) {
        let (rows, mut columns) = (table.chunks_exact(self.width()), vec![0.0; self.width()]);
        rows.clone().for_each(|row| columns.iter_mut().zip(row).for_each(|(column, chance)| *column += chance));
        let chance = columns.iter().sum();
        odds.count(&self.fight, chance);
        for (half, chances) in self.halves.iter().zip([rows.map(|row| row.iter().sum()).collect(), columns]) {
            // Each has been counted with a single hit point.
            for (who, hp) in half.hp_left(&chances, &self.fight) {
                odds.combatants[who.index()].hp_left += hp - chance;
            }
        }
    }
}

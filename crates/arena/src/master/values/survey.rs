//! Making a book's repertoire: from every stance, solve the set for two ordinary monks in several states of health.
//!
//! The first pass plays only for a lead. The second stands on the values that follow from the first.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::playout::playout;
use super::repertoire::{Repertoire, Solved};
use super::{Outlook, Stakes};
use crate::master::Effort;
use crate::master::exchanges::{Exchanges, swapped};
use crate::master::oracle::Oracle;
use crate::master::set_game::{SetGame, Weighted, normalised};
use crate::{Book, Bout, Corner, Monk, Pair, Stance, State, UNITS_IN_A_SET};

/// The DPT left in the positions surveyed, for monks of DPT 280 and DPG 36. A rare stance gets only the first few.
const EVEN: [i32; 3] = [244, 46, 172];
const UNEVEN: [[i32; 2]; 5] = [[64, 244], [208, 244], [280, 244], [172, 280], [28, 64]];

pub(super) fn survey(book: Book, effort: Effort, progress: &(dyn Fn(u64, u64) + Sync)) -> Repertoire {
    let monk = Monk { name: String::new(), strength: 15, constitution: 14, dexterity: 16, intelligence: 11, level: 7 };
    let (bout, table) = (Bout { book, monks: Pair::from_fn(|_| monk.clone()) }, Exchanges::of(book));
    let unmirrored = |&start: &usize| table.mirrored_stances.get(start).is_none_or(|&it| start <= usize::from(it));
    let starts: Vec<_> = (0..=table.stances.len()).filter(unmirrored).collect();
    let done = AtomicU64::new(0);
    let pass = |stakes: Stakes<'_>, effort| {
        let solve = |&start: &usize| {
            let solved = solve(&stakes, &table, start, effort);
            progress(done.fetch_add(1, Ordering::Relaxed) + 1, starts.len() as u64 * 2);
            solved
        };
        Repertoire::new(&table, starts.par_iter().map(solve).collect())
    };
    let first = pass(Stakes::of_a_lead_alone(&bout), Effort(effort.0.div_ceil(4)));
    let outlook = Outlook::new(&bout, Arc::new(first), bout.start().dpt, None);
    pass(Stakes::new(&bout, Arc::new(outlook)).with_lead(Stakes::TIE_BREAK), effort)
}

fn solve(stakes: &Stakes<'_>, table: &Exchanges, start: usize, effort: Effort) -> Solved {
    let (bout, stance) = (stakes.bout, table.stances.get(start).copied());
    let place = table.place_of_stance(stance.unwrap_or_default());
    let is_common = stance.is_none_or(|it| it == Stance { range: it.range, ..Stance::default() });
    let effort = if is_common { Effort(5 * effort.0) } else { effort };
    let is_even = table.mirrored_stances[usize::from(place)] == place;
    let solve = |[challenger, incumbent]: [i32; 2]| {
        let dpt = Pair { challenger, incumbent };
        let half_strength = Pair::from_fn(|monk| bout.is_weakened_at(monk, dpt[monk]));
        let sets = u32::from(stance.is_some());
        let state = State { dpt, half_strength, stance: stance.unwrap_or_default(), sets, ..bout.start() };
        let game = SetGame::new(stakes.clone(), &state, UNITS_IN_A_SET);
        Oracle::new(&game, effort, Pair::default()).think(effort.work()).map(|plans| heaviest(plans, effort))
    };
    let (even, uneven) = match stance {
        None => (vec![280], &[[280, 244]][..]),
        Some(stance) => how_many(stance),
    };
    let mut solutions: Vec<_> = even.into_iter().map(|dpt| solve([dpt, dpt])).collect();
    if is_even {
        solutions.iter_mut().for_each(|it| it.incumbent = it.challenger.clone());
    }
    for &[own, other] in uneven {
        let solution = solve([own, other]);
        let mirror = if is_even { swapped(solution.clone()) } else { solve([other, own]) };
        solutions.extend([solution, mirror]);
    }
    let mixtures = Pair::from_fn(|monk| solutions.iter().map(|it| it[monk].clone()).collect::<Vec<_>>());
    let meeting = |meeting: usize| {
        let places = Pair { challenger: meeting / solutions.len(), incumbent: meeting % solutions.len() };
        playout(table, place, Pair::from_fn(|monk| &mixtures[monk][places[monk]]))
    };
    Solved { start, meetings: (0..solutions.len().pow(2)).into_par_iter().map(meeting).collect(), mixtures }
}

/// Most sets begin with both monks standing, and most others with one of them down.
fn how_many(stance: Stance) -> (Vec<i32>, &'static [[i32; 2]]) {
    let fallen = Corner::BOTH.into_iter().filter(|&monk| stance.is_down(monk)).count();
    let (even, uneven) = match (fallen, stance.hold) {
        (0, None) => (3, 5),
        (1, None) => (2, 1),
        _ => (1, 0),
    };
    (EVEN[..even].to_vec(), &UNEVEN[..uneven])
}

/// Drops the lightest plans, which are mostly the solver's noise.
fn heaviest(mut plans: Weighted, effort: Effort) -> Weighted {
    plans.sort_by(|a, b| b.1.total_cmp(&a.1));
    plans.truncate(plans.partition_point(|it| it.1 >= 5e-4).clamp(1, 20 + 6 * effort.0 as usize));
    plans.sort_by_key(|it| it.0);
    normalised(plans)
}

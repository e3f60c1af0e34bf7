//! How a side sizes up the fight: how long it will last, and whether it is safely won without a daily power.

use super::WASTED;
use super::targets::menace;
use crate::board::Board;
use crate::powers::victims::is_unseen;
use crate::{Footing, Id, Side, Status};

/// The margins, in standard deviations, above which a fight is safely won, and below which it is in doubt.
const SAFE: f32 = 2.4;
const IN_DOUBT: f32 = 1.3;
/// A fight is never expected to last longer.
const LONGEST: f32 = 20.0;

#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    /// The rounds until one side or the other is beaten.
    pub rounds: f32,
    /// The enemy's menace, all told.
    pub menace: f32,
    /// The worth of a hit point of damage to him.
    pub per_point: f32,
    margin: f32,
}

impl Outlook {
    /// Spells that friends have declared count as cast. Two sides grind each other down, so the one with more
    /// hit points times damage wins, and the more hits that takes, the less room there is for luck.
    pub fn of(board: &Board<'_>, side: Side) -> Self {
        let (mut own_hp, mut damage, mut aim, mut hits) = (0.0, 0.0, 0.0, 0.0);
        let (before, after) = board.active().around(side);
        let enemies =
            || before.iter().chain(after).copied().filter(|&it| !board[it].place.routed && !is_unseen(board, it));
        let any_enemy = enemies().next();
        for &who in board.active().side(side).iter().filter(|&&it| !board[it].place.routed) {
            own_hp += board[who].hp as f32;
            if let Some((reach, enemy)) =
                board.encounter[who].tactic.reach().zip(any_enemy).filter(|_| is_in_action(board, who))
            {
                let bite = board.tables.lore.bite(board.encounter, who, reach, enemy);
                (damage, hits) = (damage + bite.attacks * bite.damage, hits + bite.attacks);
                aim += bite.attacks * bite.damage * board[who].derived.aim[reach as usize] as f32;
            }
        }
        let (aim, hit) = ((aim / damage.max(1e-3)) as i32, damage / hits.max(1e-3));
        let (mut work, mut points, mut threat, mut all, mut is_odd) =
            (0.0, 0.0, 0.0, 0.0, board.ranks().shape.has_ledges);
        for enemy in enemies() {
            let (status, left) = (&board[enemy], (1.0 - board.load(enemy).powers).max(0.0));
            let hp = left * (status.hp as f32 + WASTED * hit);
            work += hp / (0.01 * f32::from(board.tables.die.to_hit(aim + status.derived.exposure))).max(1e-3);
            (points, all) = (points + hp, all + left * menace(board, enemy));
            // Those who wait will take the places of the fallen, so the harm does not dwindle as it would.
            threat += left * menace(board, enemy) * if is_in_action(board, enemy) { 1.0 } else { 0.5 };
            is_odd |= status.derived.blunts_weapons || board.repertoire(enemy).scars;
        }
        let rounds = work / damage.max(1e-3);
        let peril = (threat * (rounds + 1.0) / own_hp.max(1.0)).max(1e-6);
        let luck = (0.8 * (hit / points.max(hit) + (4.0 / own_hp.max(4.0)).min(1.0))).sqrt();
        // Where weapons may do nothing, this sum cannot be trusted.
        let margin = if is_odd || rounds > 2.0 * LONGEST { 0.0 } else { (1.0 - peril) / peril.sqrt() / luck.max(0.2) };
        // A side's hit points are not pooled in fact: a won fight may yet cost the life of one who is hurt.
        let is_in_peril = |&who: &Id| {
            let Status { hp, max_hp, place, .. } = board[who];
            let is_exposed = place.footing < Footing::Second || board.ranks().is_beset(side);
            is_exposed && 3 * hp <= 2 * max_hp && hp as f32 <= threat * (rounds + 1.0)
        };
        let margin = if board.active().side(side).iter().any(is_in_peril) { margin.min(SAFE) } else { margin };
        Self {
            rounds: rounds.min(own_hp / threat.max(1e-3)).clamp(1.5, LONGEST),
            menace: all,
            per_point: all / points.max(1.0),
            margin,
        }
    }

    pub fn is_safe(self) -> bool {
        self.margin > SAFE
    }

    pub fn is_in_doubt(self) -> bool {
        self.margin < IN_DOUBT
    }
}

fn is_in_action(board: &Board<'_>, who: Id) -> bool {
    let shoots = board.tables.builds[who.index()].has_a_bow || !board.tables.builds[who.index()].closes_or_stands;
    board[who].place.footing != Footing::Waiting || shoots
}

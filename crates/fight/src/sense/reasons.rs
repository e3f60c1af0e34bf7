//! Why someone chose as he did. It is read off the board, so a choice that a live table pinned has its reason too.

use serde::Serialize;

use super::ground::{self, Stance};
use super::powers::{self, Thrift};
use super::targets::{Prospect, menace};
use crate::board::Board;
use crate::phases::capture;
use crate::reach::Approach;
use crate::{Deed, Id, Post, Targeting};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "why", rename_all = "snake_case")]
pub enum Why {
    /// He was fighting this foe already.
    Keeps,
    /// His last foe is taken care of by friends.
    FoeIsCovered,
    /// His weapon is the one for this foe.
    Apt,
    /// Some of the others in reach are proof against him.
    CanHurt,
    /// A hit would spoil this foe's spell.
    Spoils,
    Wounded,
    Dangerous,
    /// The soonest felled, for the harm that he does.
    Easiest,
    Weakest,
    Nearest,
    /// A power does more than his weapon would.
    BetterThanWeapon,
    /// He keeps this power, since the fight is safely won.
    SafelyWon {
        power: String,
    },
    /// He keeps this power for the fights to come.
    ForLater {
        power: String,
    },
    /// His side out-shoots the enemy, and so holds its ground.
    OutShoots,
    /// He goes out to keep the enemy off the back rank.
    Screens,
    /// His side has too little hope of taking this foe alive, and fights on.
    NoCapture,
    /// His side cannot hurt what it faces.
    Hopeless,
}

/// The reasons for a choice of someone's own, before it is committed.
pub fn of(board: &Board<'_>, who: Id, deed: Deed, target: Option<Id>) -> Vec<Why> {
    let tactic = board.encounter[who].tactic;
    let chosen = match (deed, target) {
        (Deed::Use, _) => return Vec::from_iter(tactic.reach().map(|_| Why::BetterThanWeapon)),
        (Deed::Flee, _) => return Vec::from_iter((!board[who].place.routed).then_some(Why::Hopeless)),
        (Deed::Stand, None) => (tactic != Deed::Stand).then_some(Why::OutShoots),
        (Deed::Close, _) => {
            let is_in_front = board[who].place.post == Post::Front && board.tables.builds[who.index()].takes_thought;
            (is_in_front && ground::stance(board, board[who].derived.side) == Stance::Screens).then_some(Why::Screens)
        }
        (_, Some(target)) if capture::is_given_up(board, who, deed, target) => Some(Why::NoCapture),
        (_, Some(target)) => of_target(board, who, deed, target),
        (_, None) => None,
    };
    let kept = powers::kept(board, who).filter(|_| board.idleness(who).is_none()).map(|(power, thrift)| match thrift {
        Thrift::SafelyWon => Why::SafelyWon { power: power.name.clone() },
        Thrift::ForLater => Why::ForLater { power: power.name.clone() },
    });
    chosen.into_iter().chain(kept).collect()
}

fn of_target(board: &Board<'_>, who: Id, deed: Deed, target: Id) -> Option<Why> {
    let (reach, approach, (before, after)) =
        (deed.reach()?, Approach::of(board, who, deed), board.active().around(board[who].derived.side));
    let others: Vec<Id> = before
        .iter()
        .chain(after)
        .copied()
        .filter(|&it| it != target && approach.objection(board, it).is_none())
        .collect();
    let others: Vec<Id> = others.into_iter().filter(|&it| !board.encounter[it].hidden).collect();
    let (foe, prospect) = (board[who].foe.get(), |it: Id| Prospect::of(board, who, reach, it));
    Some(match board.encounter[who].targeting {
        _ if others.is_empty() => return None,
        Targeting::Random => return None,
        Targeting::Weakest => Why::Weakest,
        _ if foe == Some(target) => Why::Keeps,
        Targeting::Nearest => Why::Nearest,
        Targeting::Named { .. } => return None,
        _ if foe.is_some_and(|it| others.contains(&it) && prospect(it).share > 0.0) => Why::FoeIsCovered,
        _ if board.tables.lore.bite(board.encounter, who, reach, target).aptness > 1.0 => Why::Apt,
        _ if others.iter().any(|&it| prospect(it).share == 0.0) => Why::CanHurt,
        _ if prospect(target).spoils(board, target) > prospect(target).fells(board, target) => Why::Spoils,
        _ if board[target].hp < board[target].max_hp => Why::Wounded,
        _ if others.iter().any(|&it| 1.2 * menace(board, it) < menace(board, target)) => Why::Dangerous,
        _ => Why::Easiest,
    })
}

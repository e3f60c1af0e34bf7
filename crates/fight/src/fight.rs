//! A fight in progress, and what can be asked of it between rounds.

use std::ops::Index;

use affray_dice::{Log, Rolls, Silent};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::phases::grappling::Piles;
use crate::phases::morale::Flight;
use crate::phases::targeting::Shortlist;
use crate::phases::{declaration, gm, room, stalemate};
use crate::reach::{self, Catchment};
use crate::{
    Ask, Class, Declaration, Deed, Encounter, Event, Features, Id, Intervention, Objection, Power, PowerRef, Reach,
    SaveKind, Side, Situation, State, Status, Sum,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Won(Side),
    /// Nobody is left who is standing, untied and able to fight.
    AllFell,
    /// The last sides fled from each other.
    AllFled,
    /// The round limit was reached, or the sides can never meet.
    Stopped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub ending: Ending,
    pub rounds: u32,
}

/// One running of an encounter: its state, and room for the phases to work in without allocating.
#[derive(Clone, Debug)]
pub struct Fight<'e> {
    pub(crate) board: Board<'e>,
    pub(crate) shortlist: Shortlist,
    pub(crate) piles: Piles,
    pub(crate) flight: Flight,
}

impl<'e> Fight<'e> {
    /// The fight before its first round, and before [`Fight::roll_hit_points`]. One that is taken up under way is
    /// played as the table that it came from would play it.
    pub fn new(encounter: &'e Encounter) -> Self {
        match &encounter.states[..] {
            [] => Self::resume(encounter, Situation::default()),
            states => Self::in_states(encounter, states).with_orders(&State::orders(states)),
        }
    }

    /// Takes up a saved situation. Combatants beyond those in it join fresh.
    pub fn resume(encounter: &'e Encounter, situation: Situation) -> Self {
        let count = encounter.combatants.len();
        Self {
            board: Board::new(encounter, situation),
            shortlist: Shortlist::with_room(count),
            piles: Piles::with_room(count),
            flight: Flight::with_room(encounter),
        }
    }

    /// The fight as a live table plays it: these orders stand, and whoever picks a target keeps it.
    pub fn with_orders(&self, orders: &[Declaration]) -> Self {
        let encounter = self.encounter();
        let mut all: Vec<_> = encounter.ids().map(|who| Declaration::by_tactic(encounter, who)).collect();
        orders.iter().for_each(|order| all[order.who.index()].copy_from(order));
        Self::resume(encounter, Situation { orders: Some(all), ..self.situation().clone() })
    }

    /// Goes back to where `start`, a fight of the same encounter between rounds, stands.
    #[inline]
    pub fn reset_to(&mut self, start: &Self) {
        self.board.copy_from(&start.board);
    }

    /// Becomes a copy of another running of the same encounter, at any step.
    #[inline]
    pub(crate) fn copy_from(&mut self, other: &Self) {
        // The other two are only room to work in.
        let Self { board, piles, shortlist: _, flight: _ } = other;
        self.board.copy_from(board);
        self.piles.copy_from(piles);
    }

    /// Rolls a monster's hit points, if the encounter does not give them.
    #[inline]
    pub fn roll_hit_points<R: Rolls<Ask>>(
        &mut self,
        who: Id,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        gm::roll_hit_points(&mut self.board, who, rolls, log)
    }

    /// Rolls whatever the encounter leaves to the dice of the distance, the numbers and surprise.
    pub fn open<R: Rolls<Ask>>(&mut self, rolls: &mut R, log: &mut impl Log<Event>) -> Result<(), R::Stop> {
        room::open(&mut self.board, rolls, log)
    }

    /// Rolls for whom any trap catches, and gives that as an entry to apply.
    pub fn spring_trap<R: Rolls<Ask>>(
        &self,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<Option<Intervention>, R::Stop> {
        room::spring_trap(&self.board, rolls, log)
    }

    /// Whether someone has yet to arrive, or to wake.
    pub fn awaits_cue(&self, who: Id) -> bool {
        self.board.awaits_cue(who)
    }

    /// For one whose cue is new, after so many rounds.
    pub fn recue(&mut self, who: Id, played: u32, log: &mut impl Log<Event>) {
        room::recue(&mut self.board, who, played, log);
    }

    /// The rounds until someone arrives or wakes, if he has yet to and they are known.
    pub fn due(&self, who: Id) -> Option<u16> {
        self.board.power_state(who).due.filter(|_| self.board.awaits_cue(who))
    }

    /// Applies the game master's entry, between rounds.
    pub fn intervene<R: Rolls<Ask>>(
        &mut self,
        intervention: &Intervention,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        self.board.admit(Features::of_action(&intervention.action));
        gm::intervene(&mut self.board, intervention, rolls, log)
    }

    #[inline]
    pub fn encounter(&self) -> &'e Encounter {
        self.board.encounter
    }

    #[inline]
    pub fn situation(&self) -> &Situation {
        self.board.situation()
    }

    #[inline]
    pub(crate) fn features(&self) -> Features {
        self.board.features()
    }

    /// How the fight has ended, if at most one side has anyone active or the sides can never meet.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        self.board.ending()
    }

    /// In a round that has stopped for a roll, the sides whose turn it is. There are none before or after the turns.
    pub fn acting(&self) -> Vec<Side> {
        self.board.acting().filter(|_| self.situation().turns.is_under_way).collect()
    }

    pub fn can_act(&self, who: Id) -> bool {
        self[who].can_act()
    }

    pub fn holders_of(&self, victim: Id) -> impl Iterator<Item = Id> {
        self.board.holders_of(victim)
    }

    /// The sum for an attack, as things stand.
    pub fn to_hit(&self, attacker: Id, reach: Reach, target: Id) -> Sum {
        reach::blow_sum(&self.board, attacker, reach, target)
    }

    /// The sum for a saving throw, before a power adds anything.
    pub fn save(&self, who: Id, kind: SaveKind) -> Sum {
        self.board.save(who, kind)
    }

    /// What stands in the way of a deed on a target, before the game master's word outranks anything.
    pub fn objection(&self, who: Id, deed: Deed, target: Id) -> Option<Objection> {
        reach::objection(&self.board, who, deed, target)
    }

    /// Whom a power on several could fall on, friends included.
    pub fn caught_by(&self, user: Id, power: &Power) -> Vec<Id> {
        let catchment = Catchment::of(&self.board, user, power);
        self.encounter().ids().filter(|&who| catchment.holds(&self.board, who)).collect()
    }

    /// The feet from a side's front to the enemy's.
    pub fn gap(&self, side: Side) -> u16 {
        self.board.gap(side)
    }

    /// The feet from someone to the enemy's front, if there is one.
    pub fn gap_of(&self, who: Id) -> Option<u16> {
        self.board.gap_of(who)
    }

    pub fn is_in_range(&self, user: Id, power: &Power, target: Id) -> bool {
        reach::is_in_range(&self.board, user, power, target)
    }

    /// Feet a round, by his fastest means, hasted or slowed.
    pub fn pace(&self, who: Id) -> u16 {
        self.board.pace(who)
    }

    /// Whether it was stopped early, because nobody can get at anybody.
    pub fn is_stalemate(&self) -> bool {
        self.situation().stalled
    }

    /// Whether nobody could get at anybody under these orders. A scripted round never asks.
    pub fn would_stall(&self, orders: &[Declaration]) -> bool {
        let mut fight = self.with_orders(orders);
        if fight.board.ranks().shape.is_spread {
            stalemate::check(&mut fight.board, &mut fight.shortlist, &mut Silent);
        }
        fight.is_stalemate()
    }

    /// Why someone cannot declare this power or manoeuvre, if that is so.
    pub fn power_objection(&self, who: Id, power: PowerRef) -> Option<Objection> {
        declaration::disability(&self[who]).or_else(|| declaration::power_objection(&self.board, who, power))
    }

    /// `None` if there is no limit.
    pub fn uses_left(&self, who: Id, power: PowerRef) -> Option<u16> {
        self.board.uses_left(who, power)
    }

    /// The levels or hit dice that someone has lost.
    pub fn drained(&self, who: Id) -> u16 {
        self.board.power_state(who).drained
    }

    /// Less any levels drained.
    pub fn class_of(&self, who: Id) -> Class {
        self.board.class_of(who)
    }

    /// Under the house rule, a fallen character who is not yet dead.
    pub fn is_dying(&self, who: Id) -> bool {
        self.board.is_dying(who)
    }

    /// Turns an order into what is left of it after a round. Returns false if nothing is.
    pub fn carry_over(&self, order: &mut Declaration) -> bool {
        declaration::carry_over(&self.board, order)
    }
}

impl Index<Id> for Fight<'_> {
    type Output = Status;

    #[inline(always)]
    fn index(&self, id: Id) -> &Status {
        &self.board[id]
    }
}

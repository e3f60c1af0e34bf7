//! A fight's state as a few words, so that equal states can be found and merged.
//!
//! Effects are left out: the script alone decides which are in force at a given step.

use super::fight::ActiveEffect;
use super::status::Turn;
use super::{Conditions, Deed, Fate, Fight, GmAction, Id, Script, Status};

const HP_BITS: u32 = 24;
const ID_BITS: u32 = 6;

/// How one encounter's states are packed: a word for each combatant.
#[derive(Clone, Copy, Debug)]
pub struct Packing {
    /// Only healing can tell -5 hit points from 0, or care what the most is. It takes a second word.
    healing: bool,
    combatants: usize,
}

impl Packing {
    pub const MAX_COMBATANTS: usize = (1 << ID_BITS) - 1;

    /// `None` if there are too many combatants.
    pub fn of(fight: &Fight<'_>) -> Option<Self> {
        let mut interventions = fight.encounter.scripts.values().flat_map(Script::interventions);
        let healing = interventions.any(|it| matches!(it.action, GmAction::Heal(_)));
        let combatants = fight.encounter.combatants.len();
        (combatants <= Self::MAX_COMBATANTS).then_some(Self { healing, combatants })
    }

    pub fn words(self) -> usize {
        self.combatants * (1 + usize::from(self.healing))
    }

    /// The first words are the combatants', in order.
    #[inline]
    pub fn pack(self, fight: &Fight<'_>, words: &mut Vec<u64>) {
        let statuses = &fight.position.statuses;
        words.clear();
        words.extend(statuses.iter().map(|status| pack_status(status, fight.routed)));
        if self.healing {
            words.extend(
                statuses.iter().map(|status| u64::from(status.hp as u32) << 32 | u64::from(status.max_hp as u32)),
            );
        }
    }

    pub fn unpack(self, words: &[u64], effects: &[ActiveEffect], script: &Script, fight: &mut Fight<'_>) {
        for (place, status) in fight.position.statuses.iter_mut().enumerate() {
            (*status, fight.routed) = unpack_status(words[place]);
            if self.healing {
                let word = words[self.combatants + place];
                (status.hp, status.max_hp) = ((word >> 32) as i32, word as i32);
            }
        }
        effects.clone_into(&mut fight.position.effects);
        fight.take_stock();
        fight.take_stock_of_round(script);
    }
}

#[inline]
fn pack_status(status: &Status, routed: bool) -> u64 {
    let id = |id: Option<Id>| id.map_or(0, |id| u64::from(id.0) + 1);
    let turn = if status.fate.is_present() { status.turn } else { Turn::default() };
    // Being struck matters only to someone who meant to use his hands.
    let flags = [turn.scripted, turn.split, turn.struck && turn.deed.takes_both_hands(), turn.gripped, routed];
    let fields = [
        (status.hp.max(0) as u64, HP_BITS),
        (status.fate as u64, 2),
        (status.conditions.0.into(), 8),
        (id(status.holding), ID_BITS),
        (id(status.roped_by), ID_BITS),
        (turn.deed as u64, 3),
        (turn.target.0.into(), ID_BITS),
    ];
    let word = flags.into_iter().rev().fold(0, |word, flag| word << 1 | u64::from(flag));
    fields.into_iter().rev().fold(word, |word, (value, bits)| word << bits | value)
}

fn unpack_status(mut word: u64) -> (Status, bool) {
    let mut take = |bits: u32| {
        let value = word & ((1 << bits) - 1);
        word >>= bits;
        value as usize
    };
    let id = |value: usize| value.checked_sub(1).map(|id| Id(id as u16));
    let (hp, fate, conditions) = (take(HP_BITS) as i32, Fate::ALL[take(2)], Conditions(take(8) as u16));
    let (holding, roped_by) = (id(take(ID_BITS)), id(take(ID_BITS)));
    let (deed, target) = (Deed::ALL[take(3)], Id(take(ID_BITS) as u16));
    let [scripted, split, struck, gripped, routed] = [(); 5].map(|()| take(1) == 1);
    let turn = Turn { deed, target, scripted, split, struck, gripped };
    (Status { hp, max_hp: hp, fate, conditions, holding, roped_by, turn, ..Status::default() }, routed)
}

impl Fight<'_> {
    /// Works out what follows from the declarations so far.
    fn take_stock_of_round(&mut self, script: &Script) {
        (self.declared, self.felled) = (0, false);
        for place in 0..self.roster.len() {
            let who = self.roster[place];
            let Turn { deed, target, split, .. } = self[who].turn;
            self.declared |= 1 << deed as u8;
            self.felled |= self[who].hp <= 0;
            self.engage(deed, target);
            if split {
                self.engage_others(deed, script.targets_of(who));
            }
        }
        // A holder who has just fallen leaves a grappling phase that must still be closed.
        self.declared |= u8::from(self.holds > 0) << Deed::Hold as u8;
        self.form_piles();
    }

    /// Becomes a copy of another running of the same encounter, at any step.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.reset_to(other);
        (self.declared, self.felled) = (other.declared, other.felled);
        self.piles.clone_from(&other.piles);
    }
}

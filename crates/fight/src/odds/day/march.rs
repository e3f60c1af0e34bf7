//! One running of a day. The forecast and the replay both go through `March::stage`.

use affray_dice::{Log, Seeded, Silent};

use super::{Day, PARTY, Passage};
use crate::odds::goal;
use crate::phases::room;
use crate::{Carried, Encounter, Ending, Event, Fight, Outcome};

/// A day under way, with room to play it many times.
#[derive(Clone, Debug)]
pub(super) struct March<'d> {
    day: &'d Day,
    /// Each stage's start, and room to play it.
    fights: Vec<[Fight<'d>; 2]>,
    /// The same, for a party that has no other fight.
    alone: Vec<[Fight<'d>; 2]>,
    /// Empty until the first stage has begun.
    pub party: Vec<Carried>,
}

impl<'d> March<'d> {
    /// `encounters` are those of [`Day::with_foresight`].
    pub fn new(day: &'d Day, encounters: &'d [Encounter]) -> Self {
        let pair = |encounter| {
            let start = Fight::new(encounter);
            [start.clone(), start]
        };
        let alone = day.stages.iter().map(|stage| pair(&stage.encounter)).collect();
        Self { day, fights: encounters.iter().map(pair).collect(), alone, party: Vec::with_capacity(day.party) }
    }

    pub fn begin(&mut self) {
        self.party.clear();
    }

    /// Plays a stage and, if it is won, its interlude. `ended` is shown the fight between the two,
    /// and the party as it arrived. One that is not fought is won in no rounds, unless the party turns back.
    /// Each stage has dice of its own, so a change to one does not alter the luck of the others.
    pub fn stage<L: Log<Event>>(
        &mut self,
        place: usize,
        seed: u64,
        log: &mut L,
        ended: impl FnOnce(&Fight<'d>, &[Carried], (Passage, Outcome), &mut L),
    ) -> (Passage, Outcome) {
        let (stage, [start, fight]) = (&self.day.stages[place], &mut self.fights[place]);
        let dice = &mut Seeded::new(Seeded::nth_seed(seed, place as u64));
        fight.reset_to(start);
        let Ok(()) = fight.open(dice, log);
        for who in stage.encounter.ids().skip(self.party.len()) {
            let Ok(()) = fight.roll_hit_points(who, dice, log);
        }
        if self.party.is_empty() {
            self.party.extend(self.day.member_ids().map(|who| fight.carried(who)));
        } else {
            fight.bring_in(&self.party);
        }
        let passage = self.day.passage(place, &self.party, dice);
        let Ok(outcome) = match passage {
            Passage::Fought => room::trap(&mut fight.board, dice, log).and_then(|()| fight.play_on(0, dice, log)),
            Passage::Missed | Passage::Avoided => Ok(Outcome { ending: Ending::Won(PARTY), rounds: 0 }),
            Passage::TurnedBack => Ok(Outcome { ending: Ending::Stopped, rounds: 0 }),
        };
        ended(fight, &self.party, (passage, outcome), log);
        if outcome.ending == Ending::Won(PARTY) {
            let Ok(()) = fight.interlude(PARTY, &stage.after, dice, log);
        }
        for (who, member) in self.day.member_ids().zip(&mut self.party) {
            if place == 0 || !member.plight.lasts() {
                *member = fight.carried(who);
            }
        }
        (passage, outcome)
    }

    /// Whether a party that has had no other fight wins this one.
    pub fn wins_fresh(&mut self, place: usize, seed: u64) -> bool {
        let seed = Seeded::nth_seed(seed, place as u64);
        let [start, fight] = &mut self.alone[place];
        goal::play(fight, start, seed).ending == Ending::Won(PARTY)
    }
}

/// One stage of a day that is replayed.
#[derive(Clone, Debug)]
pub struct Leg {
    pub arriving: Vec<Carried>,
    pub passage: Passage,
    pub fight: Vec<Event>,
    pub outcome: Outcome,
    pub interlude: Vec<Event>,
    pub leaving: Vec<Carried>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that day is too long to tell: it may throw over {0} dice")]
pub struct TooLong(pub u64);

impl Day {
    /// The stages that the day of this seed reached, unless they could throw more than so many dice.
    pub fn replay(&self, seed: u64, most_dice: u64) -> Result<Vec<Leg>, TooLong> {
        let encounters = self.with_foresight();
        let (mut march, mut reached, mut dice) = (March::new(self, &encounters), 0, 0);
        for (place, stage) in self.stages.iter().enumerate() {
            let (_, outcome) = march.stage(place, seed, &mut Silent, |_, _, _, _| {});
            (reached, dice) = (place + 1, dice + u64::from(outcome.rounds) * stage.encounter.dice_in_a_round());
            if dice > most_dice {
                return Err(TooLong(most_dice));
            } else if outcome.ending != Ending::Won(PARTY) {
                break;
            }
        }
        march.begin();
        let legs = (0..reached).map(|place| {
            let (mut arriving, mut fight, mut interlude) = (Vec::new(), Vec::new(), Vec::new());
            let ended = |_: &Fight<'_>, party: &[Carried], _, events: &mut Vec<Event>| {
                (arriving, fight) = (party.to_vec(), std::mem::take(events));
            };
            let (passage, outcome) = march.stage(place, seed, &mut interlude, ended);
            fight.retain(|_| passage == Passage::Fought);
            Leg { arriving, passage, fight, outcome, interlude, leaving: march.party.clone() }
        });
        Ok(legs.collect())
    }
}

//! A situation, one combatant at a time, so that a file can take up a fight that is under way.

use crate::situation::{Nerve, PowerState};
use crate::{ActiveEffect, Declaration, Effect, Encounter, Fate, Fight, Id, Origin, Place, Rising, Situation, Status};

/// All that has happened to one combatant and that his own figures cannot say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct State {
    pub fate: Fate,
    /// Of the fallen, how far below 0 his hit points are.
    pub depth: i32,
    pub holding: Option<Id>,
    pub roped_by: Option<Id>,
    /// Without one, he is where he would begin.
    pub place: Option<Place>,
    /// The enemy whom he is fighting.
    pub foe: Option<Id>,
    /// His first round is over.
    pub entered: bool,
    /// Being slowed costs him the coming round.
    pub resting: bool,
    /// The rounds until he arrives or wakes.
    pub due: Option<u16>,
    pub lasting_wounds: i32,
    pub rising: Option<Rising>,
    pub slain_by: Option<Origin>,
    pub poisoned: bool,
    pub effects: Vec<ActiveEffect>,
    pub order: Option<Declaration>,
    /// His side's. The first of the side speaks for it.
    pub nerve: Nerve,
}

impl Situation {
    /// Everyone's state, under these standing orders. The patterns name every field, so that a new one is not forgotten.
    pub fn states(&self, encounter: &Encounter, orders: &[Declaration]) -> Vec<State> {
        let Self { statuses, effects, powers, nerves, orders: _, routed: _, begun: _, stalled: _, turns: _ } = self;
        let mut nerves = nerves.clone();
        let state = |(who, status): (Id, &Status)| {
            let Status {
                hp,
                fate,
                holding,
                roped_by,
                place,
                foe,
                conditions,
                max_hp: _,
                is_unrolled: _,
                turn: _,
                derived: _,
            } = *status;
            #[rustfmt::skip]
            let PowerState {
                lasting_wounds, rising, slain_by, poisoned, entered, resting, due,
                spent: _, drained: _, declared: _, seizes: _, pending: _,
            } = powers.get(who.index()).copied().unwrap_or_default();
            State {
                fate,
                depth: if fate == Fate::Fallen { -hp } else { 0 },
                holding,
                roped_by,
                place: (!encounter.ground.is_brawl()).then_some(place),
                foe: foe.get(),
                entered,
                resting,
                due,
                lasting_wounds,
                rising,
                slain_by,
                poisoned,
                effects: effects
                    .iter()
                    .filter(|laid| laid.on == who && laid.is_in_force(conditions))
                    .cloned()
                    .collect(),
                order: orders.iter().find(|order| order.who == who).cloned(),
                nerve: nerves.get_mut(encounter[who].side.index()).map(std::mem::take).unwrap_or_default(),
            }
        };
        encounter.ids().zip(statuses).map(state).collect()
    }
}

impl<'e> Fight<'e> {
    /// The fight as these states leave it, but for their orders.
    pub fn in_states(encounter: &'e Encounter, states: &[State]) -> Self {
        let mut situation = Self::resume(encounter, Situation::default()).situation().clone();
        for (who, state) in encounter.ids().zip(states) {
            #[rustfmt::skip]
            let State {
                fate, depth, holding, roped_by, place, foe, entered, resting, lasting_wounds, rising, slain_by, poisoned,
                due, nerve, ref effects, order: _,
            } = *state;
            let status = &mut situation.statuses[who.index()];
            (status.fate, status.holding, status.roped_by) = (fate, holding, roped_by);
            (status.place, status.foe) = (place.unwrap_or(status.place), foe.into());
            if fate == Fate::Fallen {
                status.hp = -depth;
            }
            for laid in effects {
                if let Effect::Condition(condition) = laid.effect {
                    status.conditions.set(condition, true);
                }
            }
            situation.effects.extend_from_slice(effects);
            let powers = &mut situation.powers[who.index()];
            *powers = PowerState { entered, resting, due, lasting_wounds, rising, slain_by, poisoned, ..*powers };
            if nerve != Nerve::default() {
                situation.nerves[encounter[who].side.index()] = nerve;
            }
        }
        Self::resume(encounter, situation)
    }
}

impl State {
    /// The standing orders among some states.
    pub fn orders(states: &[Self]) -> Vec<Declaration> {
        states.iter().filter_map(|state| state.order.clone()).collect()
    }
}

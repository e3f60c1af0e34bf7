//! All that play changes. It is stored data, so a new field needs a default.

use serde::{Deserialize, Serialize};

use crate::{Conditions, Declaration, Effect, Id, Origin, Power, PowerRef, Profile, Side, Status, When, is_default};

/// Enough to take a fight up again between rounds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Situation {
    pub statuses: Vec<Status>,
    pub effects: Vec<ActiveEffect>,
    /// One for each combatant, apart from `statuses` so that a fight without powers need not copy it.
    #[serde(default, skip_serializing_if = "untouched")]
    pub(crate) powers: Vec<PowerState>,
    /// One for each combatant, in a fight made by `Fight::with_orders`. A live table stores its own orders apart.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) orders: Option<Vec<Declaration>>,
    /// The last sides fled from each other.
    #[serde(default, skip_serializing_if = "is_default")]
    pub routed: bool,
    /// The round of an ambush is over.
    #[serde(default, skip_serializing_if = "is_default")]
    pub begun: bool,
    /// The sides can never meet. At a live table, the next word of the game master clears it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stalled: bool,
    /// One for each side.
    #[serde(default, skip_serializing_if = "untouched")]
    pub(crate) nerves: Vec<Nerve>,
    /// It lasts no longer than a round.
    #[serde(skip)]
    pub(crate) turns: Turns,
}

/// Whose turn it is, under a book whose sides take turns. Otherwise it is always everyone's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Turns {
    /// The turn that each side has in this round, counted from 0.
    pub of_sides: Vec<u8>,
    pub is_under_way: bool,
    pub now: u8,
    /// All have had theirs, and slow weapons strike in the same order.
    pub is_late: bool,
    /// Someone has moved in this round, so there may be new enemies in reach.
    pub has_moved: bool,
}

impl Turns {
    #[inline(always)]
    pub fn is_of(&self, side: Side) -> bool {
        self.of_sides[side.index()] == self.now
    }

    /// Allocates nothing.
    #[inline]
    pub fn copy_from(&mut self, Self { of_sides, is_under_way, now, is_late, has_moved }: &Self) {
        self.of_sides.copy_from_slice(of_sides);
        (self.is_under_way, self.now, self.is_late, self.has_moved) = (*is_under_way, *now, *is_late, *has_moved);
    }
}

fn untouched<T: Default + PartialEq>(all: &[T]) -> bool {
    all.iter().all(is_default)
}

/// An effect that a power or the game master has laid on someone.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ActiveEffect {
    pub on: Id,
    pub effect: Effect,
    pub rounds_left: Option<u16>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Option<Origin>,
    /// The kind of a power of the game master's, which has no origin to tell it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Option<Box<str>>,
    /// It ends when the origin's user is out of the fight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bound: bool,
    #[serde(skip)]
    pub(crate) age: Age,
}

/// Between rounds, every effect is `Running`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Age {
    /// It takes hold when this phase ends.
    Pending,
    /// It took hold in this round, which does not count against it.
    Fresh,
    #[default]
    Running,
    /// A manoeuvre's, which ends with the round, and with no event.
    Passing,
}

impl ActiveEffect {
    pub fn new(on: Id, effect: Effect, rounds_left: Option<u16>) -> Self {
        Self { on, effect, rounds_left, origin: None, kind: None, bound: false, age: Age::Running }
    }
}

/// What powers have cost one combatant, his own and his enemies'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PowerState {
    #[serde(skip_serializing_if = "is_default")]
    pub spent: Spent,
    #[serde(skip_serializing_if = "is_default")]
    pub drained: u16,
    /// Hit points lost to the kinds of harm that stop regeneration.
    #[serde(skip_serializing_if = "is_default")]
    pub lasting_wounds: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub rising: Option<Rising>,
    #[serde(skip_serializing_if = "is_default")]
    pub slain_by: Option<Origin>,
    /// Slain by poison of the game master's, which has no origin.
    #[serde(skip_serializing_if = "is_default")]
    pub poisoned: bool,
    /// The first round is over. Noted only where a power asks.
    #[serde(skip_serializing_if = "is_default")]
    pub entered: bool,
    /// Being slowed costs the coming round.
    #[serde(skip_serializing_if = "is_default")]
    pub resting: bool,
    /// The rounds until he arrives or wakes, once those are known.
    #[serde(skip_serializing_if = "is_default")]
    pub due: Option<u16>,

    // The rest lasts no longer than a round.
    /// The power or manoeuvre declared.
    #[serde(skip)]
    pub declared: Option<PowerRef>,
    /// The victim who is to be held once the grappling phase is over.
    #[serde(skip)]
    pub seizes: Option<Id>,
    #[serde(skip)]
    pub pending: Pending,
}

/// One who has fallen, but is regenerating.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rising {
    pub rounds_left: u16,
    /// The hit points regained so far, which he will stand up with.
    pub hp: i32,
}

/// What this phase has done so far, and will take hold when it ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pending {
    pub slain: bool,
    pub routed: bool,
    pub conditions: Conditions,
    pub drain: u16,
    /// Damage from blows to subdue.
    pub bruises: i32,
    /// A bit for each attack that has hit, of those that a power counts.
    pub hits: u32,
    /// Hit points as the phase began, for a power that does as much damage.
    pub opening_hp: i32,
}

/// The uses spent of each of a combatant's powers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<u16>", from = "Vec<u16>")]
pub(crate) struct Spent(pub [u16; Power::MAX_EACH]);

impl From<Spent> for Vec<u16> {
    fn from(Spent(uses): Spent) -> Self {
        uses[..uses.iter().rposition(|&spent| spent > 0).map_or(0, |last| last + 1)].to_vec()
    }
}

impl From<Vec<u16>> for Spent {
    fn from(uses: Vec<u16>) -> Self {
        Self(std::array::from_fn(|place| uses.get(place).copied().unwrap_or(0)))
    }
}

/// The shocks for which a side has already rolled its morale, and whether it loses the coming round to surprise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Nerve {
    pub first_fall: bool,
    pub half_strength: bool,
    pub leaders_fallen: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub surprised: bool,
}

impl Situation {
    /// For one whose level has been given afresh.
    pub fn forget_drain(&mut self, who: Id) {
        if let Some(state) = self.powers.get_mut(who.index()) {
            state.drained = 0;
        }
    }

    /// Follows an edit of someone's powers, matching them by name. What a power that is gone kept
    /// up goes with it, and a new one that is always on starts with the next round.
    pub fn refit(&mut self, who: Id, old: &Profile, new: &Profile) {
        let moved = |origin: Origin| match origin.power {
            PowerRef::Own(place) if origin.user == who => {
                Some(Origin { power: new.power_called(&old.powers.get(usize::from(place))?.name)?, ..origin })
            }
            _ => Some(origin),
        };
        self.effects.retain_mut(|effect| {
            let kept = effect.origin.and_then(moved);
            // The user is remembered, since the effect's name is secret if he is.
            effect.origin = kept.or(effect.origin.map(|origin| Origin { power: PowerRef::GONE, ..origin }));
            kept.is_some() || !effect.bound
        });
        self.powers.iter_mut().for_each(|state| state.slain_by = state.slain_by.and_then(moved));
        let Some(state) = self.powers.get_mut(who.index()) else { return };
        let before = |power: &Power| old.powers.iter().take(Power::MAX_EACH).position(|it| it.name == power.name);
        let spent = new.powers.iter().map(|power| before(power).map_or(0, |place| state.spent.0[place]));
        state.spent = Vec::from_iter(spent).into();
        state.entered &= new.powers.iter().all(|power| power.when != When::Always || before(power).is_some());
    }
}

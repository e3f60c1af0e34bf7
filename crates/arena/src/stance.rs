//! Where the monks are, who is down, and who holds whom.

use serde::{Deserialize, Serialize};

use crate::{Action, Corner, Kind, Order, Pair, Ring};

/// How long a fall or a hold lasts.
const UNITS: u8 = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "BoutRange"))]
#[serde(rename_all = "snake_case")]
pub enum Range {
    Arm,
    #[default]
    Kick,
    Out,
}

impl Range {
    pub fn suits(self, attack: Action) -> bool {
        matches!((self, attack.kind()), (Self::Arm, Kind::Strike) | (Self::Kick, Kind::Kick))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "BoutHold"))]
pub struct Hold {
    pub holder: Corner,
    /// Counting the coming unit.
    pub units_left: u8,
}

/// The default is how a bout starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Stance {
    pub range: Range,
    /// For how many more units each is on the ground.
    pub down: Pair<u8>,
    pub hold: Option<Hold>,
}

impl Stance {
    pub fn is_down(self, monk: Corner) -> bool {
        self.down[monk] > 0
    }

    pub fn is_holding(self, monk: Corner) -> bool {
        self.hold.is_some_and(|hold| hold.holder == monk)
    }

    /// Held, and not yet in the hold's last unit, when a held monk can strike again.
    pub fn is_pinned(self, monk: Corner) -> bool {
        self.hold.is_some_and(|hold| hold.holder != monk && hold.units_left > 1)
    }

    /// The range after both monks' jumps.
    pub fn range_after(self, orders: Pair<Order>, ring: Ring) -> Range {
        let jump = |monk| match orders[monk].actions() {
            _ if self.hold.is_some() || self.is_down(monk) => 0,
            [Action::JumpBack] => 1,
            [Action::JumpForward] => -1,
            _ => 0,
        };
        match self.range as i8 + jump(Corner::Challenger) + jump(Corner::Incumbent) {
            ..=0 => Range::Arm,
            2.. if ring == Ring::Open => Range::Out,
            _ => Range::Kick,
        }
    }

    /// A unit later, with `swept` monks newly down.
    pub(crate) fn next(self, range: Range, swept: Pair<bool>) -> Self {
        Self {
            range: if swept.challenger || swept.incumbent { Range::Kick } else { range },
            down: Pair::from_fn(|monk| if swept[monk] { UNITS } else { self.down[monk].saturating_sub(1) }),
            hold: self
                .hold
                .filter(|hold| hold.units_left > 1)
                .map(|hold| Hold { units_left: hold.units_left - 1, ..hold }),
        }
    }

    /// With a new hold of this monk's.
    pub fn held_by(self, holder: Corner) -> Self {
        Self { hold: Some(Hold { holder, units_left: UNITS }), ..self }
    }

    /// With the hold that these grabs make. If both monks grab, neither holds.
    pub fn after_grabs(self, grabbed: Pair<bool>) -> Self {
        let holder = Corner::BOTH.into_iter().find(|&monk| grabbed[monk] && !grabbed[!monk]);
        holder.map_or(self, |holder| self.held_by(holder))
    }
}

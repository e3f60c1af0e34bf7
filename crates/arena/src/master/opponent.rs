//! Computer opponents: the master, and weaker ones to learn against.

use affray_dice::Seeded;
use serde::{Deserialize, Serialize};

use super::{Master, habits, mirror};
use crate::{Corner, Force, Order, Question, Revealed, Set, State, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Style {
    Random,
    Tortoise,
    Tiger,
    Crane,
    /// The master on half of his sets, and one of the three animals on the rest.
    Adept,
    Master,
    /// Answers the habits that his opponent has shown.
    Mirror,
}

impl Style {
    pub const ALL: [Self; 7] =
        [Self::Random, Self::Tortoise, Self::Tiger, Self::Crane, Self::Adept, Self::Master, Self::Mirror];

    /// Whether he solves any of his sets, which takes a while.
    pub fn solves(self) -> bool {
        matches!(self, Self::Adept | Self::Master | Self::Mirror)
    }

    pub fn tries_changes(self) -> bool {
        matches!(self, Self::Master | Self::Mirror)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Tortoise => "tortoise",
            Self::Tiger => "tiger",
            Self::Crane => "crane",
            Self::Adept => "adept",
            Self::Master => "master",
            Self::Mirror => "mirror",
        }
    }

    /// A line for choosing by, which does not give the habits away.
    pub fn about(self) -> &'static str {
        match self {
            Self::Random => "writes any legal orders, with no plan",
            Self::Tortoise => "hides behind his blocks, and has habits to learn",
            Self::Tiger => "rushes in with his fists, and has habits to learn",
            Self::Crane => "keeps his distance and kicks, and has habits to learn",
            Self::Adept => "a master on some sets, and a creature of habit on others",
            Self::Master => "mixes his sets by game theory, and is hard to out-guess",
            Self::Mirror => "learns your habits from the sets that you have shown, and punishes them",
        }
    }
}

/// Nothing that an opponent is given holds an order that has not been read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opponent {
    pub style: Style,
    /// Never concedes.
    pub to_the_death: bool,
}

impl Opponent {
    /// The monk's next set, against a stranger.
    pub fn write(self, master: &Master, state: &State, monk: Corner, dice: &mut Seeded) -> Set {
        self.write_having_seen(&[], master, state, monk, dice)
    }

    /// The monk's next set, against one who has revealed these, the oldest first. It may be a concession.
    /// In live play, seed `dice` from the system, and show the seed to nobody.
    pub fn write_having_seen(
        self,
        seen: &[Revealed],
        master: &Master,
        state: &State,
        monk: Corner,
        dice: &mut Seeded,
    ) -> Set {
        if !self.to_the_death && self.style.solves() && master.gives_up(state, monk) {
            return Set(vec![Unit::Concede]);
        }
        let bout = master.bout();
        Set::of(match self.style {
            Style::Random => habits::at_random(bout, state, monk, &bout.book.orders(), dice),
            Style::Tortoise => habits::tortoise(bout, state, monk, dice),
            Style::Tiger => habits::tiger(bout, state, monk, dice),
            Style::Crane => habits::crane(bout, state, monk, dice),
            Style::Master => master.mixture(state, monk).draw(dice),
            Style::Mirror => mirror::write(master, state, monk, seen, dice),
            Style::Adept => {
                let animal = [Style::Tortoise, Style::Tiger, Style::Crane][dice.lot(3)];
                let style = if dice.lot(2) == 0 { Style::Master } else { animal };
                return Self { style, ..self }.write(master, state, monk, dice);
            }
        })
    }

    /// The change to try, if any. See [`Master::change`].
    pub fn change(
        self,
        master: &Master,
        at_start: &State,
        now: &State,
        monk: Corner,
        set: &Set,
        theirs: Order,
    ) -> Option<Order> {
        let tries = self.style.tries_changes() && master.bout().book.order_changes;
        tries.then(|| master.change(at_start, now, monk, set, theirs)).flatten()
    }

    /// A computer monk tries every grab and return blow. He concedes before a blow that would kill him, unless
    /// one of his own might still take the other with him. `state` is as the unit began.
    pub fn says_yes(self, master: &Master, state: &State, monk: Corner, question: Question) -> bool {
        let Question::Concede { damage, dpt_left, .. } = question else { return true };
        let heaviest = master.bout().monks[monk].damage(Force::Triple.multiplier(), state.half_strength[monk]);
        let has_a_blow_to_come = state.dpt[monk] <= state.dpt[!monk];
        !self.to_the_death && damage >= dpt_left && !(has_a_blow_to_come && state.dpt[!monk] <= heaviest)
    }
}

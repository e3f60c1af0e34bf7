//! What a monk is being asked.

use affray_arena::{Corner, Order, Pair, Question, State};
use serde::Serialize;

use super::advice::orders;
use super::unfold::SetInHand;
use super::{LiveBout, Phase, UnitPreview, When};

/// For the eyes of the monk who is asked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "BoutPrompt"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Prompt {
    /// Answer with [`Move::Seal`](super::Move::Seal).
    Write,
    /// Answer with [`Move::Change`](super::Move::Change).
    Change {
        /// The monk's order as it was read.
        keep: Alternative,
        against: Order,
        chance: u8,
        /// The legal changes, best first by this unit's damage alone. There may be none.
        choices: Vec<Alternative>,
    },
    /// Answer with [`Move::Answer`](super::Move::Answer).
    Decide(Question),
}

/// An order, and what it would come to if the opponent's stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Alternative {
    pub order: Order,
    #[serde(flatten)]
    pub forecast: UnitPreview,
}

impl LiveBout {
    /// Whether play is waiting for this monk. That much is public.
    pub fn waits_for(&self, monk: Corner) -> bool {
        match &self.phase {
            Phase::Writing(sealed) => self.post.as_ref().map_or(sealed[monk].is_none(), |post| post.mover() == monk),
            _ => self.open_unit().is_some_and(|it| it.undecided[monk] || it.asking.is_some_and(|(who, _)| who == monk)),
        }
    }

    pub fn prompt(&self, monk: Corner) -> Option<Prompt> {
        if !self.waits_for(monk) {
            return None;
        }
        let Phase::Unfolding(hand) = &self.phase else { return Some(Prompt::Write) };
        let unit = hand.open_unit.as_ref()?;
        if let Some((_, question)) = unit.asking {
            return Some(Prompt::Decide(question));
        }
        let against = unit.orders[!monk];
        let weigh = |order| Alternative {
            order,
            forecast: UnitPreview::of(&self.bout, &self.state, monk, Pair::facing(monk, order, against)),
        };
        let mut choices: Vec<_> = self.legal_changes(hand, monk).map(weigh).collect();
        choices.sort_by_key(|&Alternative { order, forecast }| {
            (forecast.takes, forecast.swept, -forecast.deals, !forecast.sweeps, order.actions().len())
        });
        let chance = self.bout.need_to_change(monk).chance();
        Some(Prompt::Change { keep: weigh(unit.orders[monk]), against, chance, choices })
    }

    fn legal_changes(&self, hand: &SetInHand, monk: Corner) -> impl Iterator<Item = Order> {
        let is_legal = move |&to: &Order| self.bout.check(&hand.start, monk, &hand.with_change(monk, Some(to))).is_ok();
        orders(self.bout.book).into_iter().filter(is_legal)
    }

    /// Whether a change could succeed, and make this unit go better in any way. One who wants to be asked in every unit
    /// may also care to move.
    pub(super) fn could_gain_by_a_change(
        &self,
        hand: &SetInHand,
        state: &State,
        monk: Corner,
        read: Pair<Order>,
    ) -> bool {
        let merits = |orders| {
            let UnitPreview { deals, takes, sweeps, swept } = UnitPreview::of(&self.bout, state, monk, orders);
            // Damage beyond a kill gains nothing.
            [deals.min(state.dpt[!monk]), -takes.min(state.dpt[monk]), sweeps.into(), -i32::from(swept)]
        };
        let range = |orders| state.stance.range_after(orders, self.bout.book.ring);
        let (kept, may_move) = (merits(read), self.instructions[monk].changes == When::Always);
        let mut changes = self.legal_changes(hand, monk).map(|to| Pair::facing(monk, to, read[!monk]));
        self.bout.need_to_change(monk).chance() > 0
            && changes.any(|orders| {
                std::iter::zip(merits(orders), kept).any(|(new, old)| new > old)
                    || may_move && range(orders) != range(read)
            })
    }
}

impl Prompt {
    /// The question, as the referee would put it.
    pub fn words(&self, opponent: &str) -> String {
        match self {
            Self::Write => "Write your next six orders.".into(),
            Self::Change { keep, against, chance, choices } => {
                let fate = match keep.forecast {
                    UnitPreview { swept: true, .. } => "you would be swept".into(),
                    UnitPreview { takes: 0, .. } => "you would not be hurt".into(),
                    UnitPreview { takes, .. } => format!("you would take {takes}"),
                };
                let offer = match choices.is_empty() {
                    true => "No change would leave your set legal.".into(),
                    false => format!("Try a change? It works {chance} times in 100, and failure is free."),
                };
                format!("Your {} meets {opponent}'s {against}: {fate}. {offer}", keep.order)
            }
            Self::Decide(Question::Concede { damage, dpt_left, .. }) => {
                let end = if damage >= dpt_left { ", which would kill you" } else { "" };
                format!("You have {dpt_left} DPT and are about to take {damage}{end}. Concede?")
            }
            Self::Decide(Question::Grab { chance }) => {
                format!("Try to grab {opponent}? A try works {chance} times in 100.")
            }
            Self::Decide(Question::ReturnBlow { chance }) => {
                format!("You are dying. Try a return blow? It works {chance} times in 100.")
            }
        }
    }
}

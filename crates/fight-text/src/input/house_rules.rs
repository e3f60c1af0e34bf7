//! An encounter's `[house_rules]`.

use std::sync::Arc;

use affray_fight::{HouseRules, Share, Side};
use affray_gate::key::Shape::{Either, Figure, Flag, Named, Text, Whole};
use affray_gate::words::quote;
use affray_gate::{Entry, Gate, Node, Problem, Value};

use super::catalogue::Catalogue;
use super::value::{self, side};

affray_gate::table! {
    pub struct Rules(catalogue: Arc<Catalogue>) {
        /// Nobody goes round a line, and a back rank may strike. It gives even a brawl its ranks.
        back_rank: bool = Flag, flag();
        /// How many can reach one target in melee, in place of a field's six.
        max_attackers: u16 = Whole(1, 1000), whole();
        /// The losses at which a side flees, such as "50%", or by side.
        flee_at: BySide<Share> = Either(&[Figure, Named(&Figure)]), one(|node| by_side(node, share));
        /// A back rank that melee cannot reach cannot strike or grapple either.
        back_rank_idle: bool = Flag, flag();
        /// The side that has the first round to itself.
        ambush: String = Text, text();
        /// A score on 2d6 or a percent chance to stand, or one for each side, in place of each member's own. False turns those off.
        morale: Morale = Either(&[Flag, Figure, Named(&Figure)]), one(morale);
        /// A hit on this roll or less does double damage. True is 5.
        critical: Option<u8> = Either(&[Flag, Figure]), one(on_or(5, value::chance));
        /// A fallen character dies only this far below 0. True is 10.
        dying: Option<u16> = Either(&[Flag, Whole(1, 1000)]), one(on_or(10, value::whole(1..=1000)));
    }
}

/// Figures, each for a side by its name, or for every side.
pub(super) type BySide<T> = Vec<(Option<String>, T)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Morale {
    /// Whether each rolls his own score.
    Own(bool),
    Figures(BySide<u8>),
}

fn morale(node: &Node) -> Result<Morale, Problem> {
    value::flag(node).map(Morale::Own).or_else(|_| by_side(node, value::morale).map(Morale::Figures))
}

impl Rules {
    /// The rules that name one fight's sides, and so do not travel with a party.
    pub(super) const OF_SIDES: [&str; 3] = ["ambush", "morale", "flee_at"];

    pub(super) fn compile(&self, gate: &Gate, sides: &[String]) -> HouseRules {
        if self.back_rank_idle.or_default() && !self.back_rank.or_default() {
            let problem = Problem::new("there is no back rank to be idle").help("turn on `back_rank` too");
            self.back_rank_idle.fault(gate, problem);
        }
        let morale = self.morale.check(gate, |morale| match morale {
            Morale::Own(_) => Ok(Vec::new()),
            Morale::Figures(figures) => of_sides(figures, sides),
        });
        HouseRules {
            back_rank: self.back_rank.or_default(),
            back_rank_idle: self.back_rank_idle.or_default(),
            max_attackers: self.max_attackers.value(),
            flee_at: self.flee_at.check(gate, |figures| of_sides(figures, sides)).unwrap_or_default(),
            morale: morale.unwrap_or_default(),
            ambush: self.ambush.check(gate, |name| side(name, sides)),
            critical: self.critical.or_default().filter(|&roll| roll > 0),
            dying: self.dying.or_default(),
        }
    }
}

/// A figure, or true for the usual one.
fn on_or<T>(usual: T, read: impl Fn(&Node) -> Result<T, Problem>) -> impl FnOnce(&Node) -> Result<Option<T>, Problem> {
    move |node| value::flag(node).map(|on| on.then_some(usual)).or_else(|_| read(node).map(Some))
}

pub(super) fn by_side<T>(node: &Node, read: impl Fn(&Node) -> Result<T, Problem>) -> Result<BySide<T>, Problem> {
    let Value::Table(entries) = &node.value else { return Ok(vec![(None, read(node)?)]) };
    entries.iter().map(|Entry { key, node, .. }| Ok((Some(key.clone()), read(node)?))).collect()
}

pub(super) fn of_sides<T: Copy>(figures: &BySide<T>, sides: &[String]) -> Result<Vec<(Side, T)>, Problem> {
    match &figures[..] {
        &[(None, figure)] => Ok((0..sides.len() as u16).map(|side| (Side(side), figure)).collect()),
        named => named.iter().map(|(name, it)| Ok((side(name.as_deref().unwrap_or(""), sides)?, *it))).collect(),
    }
}

fn share(node: &Node) -> Result<Share, Problem> {
    let text = value::text(node)?;
    value::parse_share(text).filter(|share| share.part > 0).ok_or_else(|| {
        Problem::new(format!("{} is not a share of a side", quote(text)))
            .help("write it as \"50%\", \"1/2\" or 0.5")
            .form_help("write it as 50%, 1/2 or 0.5")
    })
}

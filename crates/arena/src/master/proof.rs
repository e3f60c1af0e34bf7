//! The best reply to a mixture, by trying every plan in `f64`.
//!
//! A plan is a head and a tail. Against one opposing head, the 5,832 heads lead to only some dozens of
//! positions. So each tail is valued once from each of those, and a whole plan's value is a sum of
//! look-ups: heads against tails is a sparse matrix product.
//!
//! That product lets the replier take or decline each grab as if he could see what follows, so it is an upper
//! bound. The few plans that it does not rule out are valued again, with each choice made on the orders read so far.
//! An opponent's `/nograb` counts as read with its order, which can only widen the gap.

use std::collections::HashMap;

use rayon::prelude::*;

use super::Mixture;
use super::exchanges::Transition;
use super::set_game::{Plan, SetGame, share};
use super::wounds::Health;
use crate::{Corner, Pair};

/// The most orders that a book may allow for a proof. A tail is valued with each of them last, side by side.
pub(super) const MOST_ORDERS: usize = 18;
const REPLIES_KEPT: usize = 64;
const FAMILIES_IN_CACHE: usize = 16;

type Values = [f64; MOST_ORDERS];

/// Legal plans with the monk's share of a win, best first. `known` is a legal plan, and the better it is the quicker.
pub(super) fn best_replies_of_all(game: &SetGame<'_>, monk: Corner, to: &Mixture, known: Plan) -> Vec<(Plan, f64)> {
    let (first, end) = (game.units.start, game.units.end);
    let (mut opposing, known) = (game.plans_of(to), game.plan(game.orders(known)));
    opposing.sort_by_key(|it| it.0);
    let (stance, middle) = (game.table.place_of_stance(game.state.stance), first + game.units.len() / 2);
    let proof = Proof { game, monk, opposing: &opposing, stance, middle, last: end - 1 };
    let heads = proof.variations(game.plan([]), first..middle);
    let alike = opposing.par_chunk_by(|a, b| a.0.0[..middle] == b.0.0[..middle]);
    let families: Vec<_> = alike.map(|plans| proof.family(plans, &heads)).collect();
    let (tails, to_beat) = (proof.variations(heads[0], middle..proof.last), proof.share(known));
    let better = |&tail: &Plan| proof.better_with(tail, &heads, &families, to_beat);
    let mut best: Vec<_> = tails.par_iter().flat_map_iter(better).chain([(known, to_beat)]).collect();
    keep_best(&mut best);
    best
}

struct Proof<'a> {
    game: &'a SetGame<'a>,
    monk: Corner,
    /// In order, with their weights.
    opposing: &'a [(Plan, f64)],
    stance: u8,
    /// The tail's first unit, and its last.
    middle: usize,
    last: usize,
}

/// Opposing plans with one head, and all that the replier's heads can come to against it.
struct Family<'a> {
    plans: &'a [(Plan, f64)],
    /// Each refers only to earlier ones.
    nodes: Vec<Node>,
    node_of_head: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    /// Where the tail starts from.
    Middle {
        health: Health,
        stance: u8,
    },
    Grabs {
        health: Health,
        tries: Pair<u8>,
        free: u32,
        holds: Pair<u32>,
    },
}

/// Numbers nodes, each once.
#[derive(Default)]
struct Nodes {
    list: Vec<Node>,
    places: HashMap<Node, u32, foldhash::fast::FixedState>,
}

impl Proof<'_> {
    /// The plan with every choice of orders in these units.
    fn variations(&self, plan: Plan, units: std::ops::Range<usize>) -> Vec<Plan> {
        let orders = 0..self.game.table.trying as u8;
        units.fold(vec![plan], |plans, unit| {
            plans.into_iter().flat_map(|plan| orders.clone().map(move |order| plan.with(unit, order))).collect()
        })
    }

    fn family<'a>(&self, plans: &'a [(Plan, f64)], heads: &[Plan]) -> Family<'a> {
        let (mut nodes, first) = (Nodes::default(), self.game.units.start);
        let node =
            |&head: &Plan| self.node(&mut nodes, Pair::facing(self.monk, head, plans[0].0), first, 0, self.stance);
        let node_of_head = heads.iter().map(node).collect();
        Family { plans, nodes: nodes.list, node_of_head }
    }

    fn node(&self, nodes: &mut Nodes, plans: Pair<Plan>, unit: usize, health: Health, stance: u8) -> u32 {
        let node = if unit == self.middle {
            Node::Middle { health, stance }
        } else {
            let (step, health) = self.land(plans, unit, health, stance);
            let free = self.node(nodes, plans, unit + 1, health, step.stance);
            if step.grabs == Pair::default() {
                return free;
            }
            let holds = self.holds(step, free, |stance| self.node(nodes, plans, unit + 1, health, stance));
            Node::Grabs { health, tries: step.grabs, free, holds }
        };
        *nodes.places.entry(node).or_insert_with(|| {
            nodes.list.push(node);
            nodes.list.len() as u32 - 1
        })
    }

    /// The best plans over `to_beat` that end with this tail, whatever their last order.
    fn better_with(&self, tail: Plan, heads: &[Plan], families: &[Family<'_>], mut to_beat: f64) -> Vec<(Plan, f64)> {
        let mut bounds = vec![[0.0; MOST_ORDERS]; heads.len()];
        for families in families.chunks(FAMILIES_IN_CACHE) {
            let values: Vec<_> = families.iter().map(|family| self.values_of_nodes(tail, family)).collect();
            for (head, bound) in bounds.iter_mut().enumerate() {
                let terms = families.iter().zip(&values).map(|it| &it.1[it.0.node_of_head[head] as usize]);
                *bound = terms.fold(*bound, |sum, term| std::array::from_fn(|last| sum[last] + term[last]));
            }
        }
        let mut best = Vec::new();
        for (head, bounds) in heads.iter().zip(bounds) {
            let plan = Plan(std::array::from_fn(|unit| if unit < self.middle { head.0[unit] } else { tail.0[unit] }));
            let hopeful = (0..self.game.table.trying as u8).zip(bounds).filter(|it| it.1 > to_beat);
            let legal = hopeful.map(|it| plan.with(self.last, it.0)).filter(|&it| self.game.is_legal(self.monk, it));
            best.extend(legal.map(|plan| (plan, self.share(plan))).filter(|it| it.1 > to_beat));
            if best.len() > REPLIES_KEPT {
                keep_best(&mut best);
                to_beat = best[REPLIES_KEPT - 1].1;
            }
        }
        best
    }

    fn values_of_nodes(&self, tail: Plan, family: &Family<'_>) -> Vec<Values> {
        let mut values = Vec::<Values>::with_capacity(family.nodes.len());
        for &node in &family.nodes {
            values.push(match node {
                Node::Middle { health, stance } => family.plans.iter().fold([0.0; _], |sum, &(plan, weight)| {
                    let values = self.values(Pair::facing(self.monk, tail, plan), self.middle, health, stance);
                    std::array::from_fn(|last| sum[last] + weight * values[last])
                }),
                Node::Grabs { health, tries, free, holds } => {
                    let holds = holds.map(|node| &values[node as usize]);
                    self.each_after_grabs(health, tries, &values[free as usize], holds)
                }
            });
        }
        values
    }

    /// What a plan is worth, if each grab is taken or declined by what has been read.
    fn share(&self, plan: Plan) -> f64 {
        self.share_from(plan, self.opposing, self.game.units.start, 0, self.stance)
    }

    /// Summed by weight over opposing plans that agree up to this unit.
    fn share_from(&self, plan: Plan, opposing: &[(Plan, f64)], unit: usize, health: Health, stance: u8) -> f64 {
        if unit > self.last {
            let weight: f64 = opposing.iter().map(|it| it.1).sum();
            return weight * self.share_afterwards(health, stance);
        }
        let follow = |alike: &[(Plan, f64)]| {
            let (step, health) = self.land(Pair::facing(self.monk, plan, alike[0].0), unit, health, stance);
            let on = |stance| self.share_from(plan, alike, unit + 1, health, stance);
            let free = on(step.stance);
            self.after_grabs(self.fails(health, step.grabs), free, self.holds(step, free, on))
        };
        opposing.chunk_by(|a, b| a.0.0[unit] == b.0.0[unit]).map(follow).sum()
    }

    /// The monk's share from this unit on, with each of the book's orders last.
    fn values(&self, plans: Pair<Plan>, unit: usize, health: Health, stance: u8) -> Values {
        if unit == self.last {
            let mut values = [0.0; MOST_ORDERS];
            for (order, value) in (0..self.game.table.trying as u8).zip(&mut values) {
                let own = plans[self.monk].with(unit, order);
                let (step, health) = self.land(Pair::facing(self.monk, own, plans[!self.monk]), unit, health, stance);
                *value = self.share_afterwards(health, step.stance);
                if step.grabs != Pair::default() {
                    let end = |stance| self.share_afterwards(health, stance);
                    *value = self.after_grabs(self.fails(health, step.grabs), *value, self.holds(step, *value, end));
                }
            }
            return values;
        }
        let (step, health) = self.land(plans, unit, health, stance);
        let free = self.values(plans, unit + 1, health, step.stance);
        if step.grabs == Pair::default() {
            return free;
        }
        let holds = self.holds(step, free, |stance| self.values(plans, unit + 1, health, stance));
        self.each_after_grabs(health, step.grabs, &free, holds.as_ref())
    }

    #[inline(always)]
    fn share_afterwards(&self, health: Health, stance: u8) -> f64 {
        share(self.monk, self.game.value_afterwards(health, stance))
    }

    #[inline(always)]
    fn land(&self, plans: Pair<Plan>, unit: usize, health: Health, stance: u8) -> (Transition, Health) {
        let step = self.game.table.step(stance, plans.map(|plan| plan.0[unit]));
        (step, self.game.wounds.after(health, step.blows))
    }

    /// What follows if each monk gets a hold, or `free` for one who has no try.
    fn holds<T: Copy>(&self, step: Transition, free: T, mut follow: impl FnMut(u8) -> T) -> Pair<T> {
        let stances = self.game.table.after_grab[usize::from(step.stance)];
        Pair::from_fn(|monk| if step.grabs[monk] > 0 { follow(stances[monk]) } else { free })
    }

    fn fails(&self, health: Health, tries: Pair<u8>) -> Pair<f64> {
        let once = self.game.wounds.grab_fails(health);
        Pair::from_fn(|monk| (0..tries[monk]).map(|_| once[monk]).product())
    }

    fn each_after_grabs(&self, health: Health, tries: Pair<u8>, free: &Values, holds: Pair<&Values>) -> Values {
        let fails = self.fails(health, tries);
        std::array::from_fn(|last| self.after_grabs(fails, free[last], holds.map(|values| values[last])))
    }

    /// The opponent tries as he wrote, and the monk where it pays. Two successes cancel.
    #[inline(always)]
    fn after_grabs(&self, fails: Pair<f64>, free: f64, holds: Pair<f64>) -> f64 {
        let (own, theirs) = (self.monk, !self.monk);
        let choose = |if_not: f64, if_so: f64| if_not + (1.0 - fails[own]) * (if_so - if_not).max(0.0);
        fails[theirs] * choose(free, holds[own]) + (1.0 - fails[theirs]) * choose(holds[theirs], free)
    }
}

fn keep_best(plans: &mut Vec<(Plan, f64)>) {
    plans.sort_by(|a, b| b.1.total_cmp(&a.1));
    plans.truncate(REPLIES_KEPT);
}

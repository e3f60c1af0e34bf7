//! Standing orders, and the round that they add up to.

use affray_dice::Seeded;
use affray_fight::{Declaration, Deed, Event, Id, Latitude, Preview};
use affray_fight_text::input::script;
use affray_fight_text::report;
use affray_gate::{Checked, Form, Problem};

use super::round::Purpose;
use super::{LiveFight, Record, refuse};
use crate::live::Refusal;

/// Whether anyone would do more than wait.
pub(super) fn has_deeds(plan: &Preview) -> bool {
    plan.declarations.iter().any(|declaration| declaration.deed != Deed::Wait)
}

impl LiveFight {
    pub(super) fn is_scripted(&self, who: Id) -> bool {
        self.encounter.script(self.round()).declarations.iter().any(|declaration| declaration.who == who)
    }

    /// The round as declared: by its script, or else by standing order, or else by tactic.
    pub(super) fn plan(&self) -> Preview {
        let scripted = &self.encounter.script(self.round()).declarations;
        let standing = self.orders.iter().filter(|order| !self.is_scripted(order.who));
        let declarations = match self.outcome() {
            None => scripted.iter().chain(standing).cloned().collect(),
            Some(_) => self.encounter.ids().map(|who| self.order_after_the_end(who)).collect(),
        };
        self.fight().preview(declarations, &mut Seeded::new(self.seed_for(Purpose::Targets)))
    }

    /// Once the fight is decided, tying goes on. Any other deed must be ordered afresh, so that no captive is struck
    /// and no spell spent unasked.
    pub(super) fn order_after_the_end(&self, who: Id) -> Declaration {
        let once = self.encounter.script(self.round()).declarations.iter().filter(|_| self.told_once.contains(&who));
        let mut orders = once.chain(self.orders.iter().filter(|order| order.deed == Deed::Tie));
        match orders.find(|order| order.who == who) {
            Some(order) => Declaration { latitude: Latitude::None, ..order.clone() },
            None => Declaration::new(who, Deed::Wait, Vec::new()),
        }
    }

    /// The deed that the game master has ordered, as against one of the combatant's own choosing.
    pub(super) fn ordered_deed(&self, who: Id) -> Option<Deed> {
        let order = &self.orders[self.orders.binary_search_by_key(&who, |order| order.who).ok()?];
        (order.latitude < Latitude::Deed).then_some(order.deed)
    }

    fn order_once(&mut self, order: Declaration) {
        self.told_once.insert(order.who);
        put(&mut self.encounter.scripts.entry(self.played + 1).or_default().declarations, order);
    }

    /// Leaves these to themselves in the next round, whatever they were told or the script says.
    pub(super) fn withdraw_orders(&mut self, of: &[Id]) {
        self.orders.retain(|order| !of.contains(&order.who));
        self.told_once.retain(|who| !of.contains(who));
        if let Some(script) = self.encounter.scripts.get_mut(&(self.played + 1)) {
            script.declarations.retain(|scripted| !of.contains(&scripted.who));
        }
    }

    /// An order that the engine would overrule is refused, so that the game master can give another.
    pub(super) fn declare(&mut self, entry: &Form, record: &mut Record) -> Result<(), Refusal> {
        let Checked { value: mut declarations, warnings } =
            script::declarations(&mut self.encounter, &self.entries.description.catalogue, entry)?;
        record.warn_of(warnings);
        // An order to a whole group is for those of it who can obey.
        let fight = self.fight();
        if declarations.iter().any(|declaration| fight.can_act(declaration.who)) {
            declarations.retain(|declaration| fight.can_act(declaration.who));
        }
        let declared: Vec<_> = declarations.iter().map(|declaration| declaration.who).collect();
        record.summary = Some(self.sum_up_orders(&declarations));
        let is_over = self.outcome().is_some();
        for declaration in declarations {
            if declaration.deed == Deed::Use || is_over && declaration.deed != Deed::Tie {
                self.order_once(declaration);
            } else {
                self.withdraw_orders(&[declaration.who]);
                put(&mut self.orders, declaration);
            }
        }
        let plan = self.plan();
        for event in plan.overruled {
            if let Event::Overruled { who, target, objection } = event
                && declared.contains(&who)
            {
                let why = report::objection_text(
                    &self.encounter,
                    objection,
                    target.map_or("", |it| &self.encounter[it].name),
                );
                return Err(refuse(Problem::new(format!("{} cannot do that: {why}", self.encounter[who].name))));
            }
        }
        // The targets chosen for a power become part of its order, so that a later change does not choose again.
        let castings = plan.declarations.into_iter().filter(|it| it.deed == Deed::Use && declared.contains(&it.who));
        castings.for_each(|casting| self.order_once(casting));
        self.settle(record);
        Ok(())
    }

    /// On a field, a choice is good only for the places that it was made in. Each keeps his target if he still can.
    pub(super) fn reopen_choices(&mut self) {
        if !self.encounter.ground.is_brawl() {
            let (fight, mut orders) = (self.fight(), self.orders.clone());
            orders.retain_mut(|order| order.latitude < Latitude::Deed || fight.carry_over(order));
            self.orders = orders;
        }
    }

    /// Makes orders of the choices left to combatants, so that they stay put. A round that has begun keeps its own.
    pub(super) fn pin_choices(&mut self) {
        self.tell_engine_of_hidden();
        if self.progress.is_some() || self.outcome().is_some() {
            return;
        }
        for declaration in self.plan().declarations {
            if declaration.deed != Deed::Wait && !self.is_scripted(declaration.who) {
                put(&mut self.orders, declaration);
            }
        }
    }
}

/// Puts an order in a list that is sorted by `who`, in place of any other of his.
fn put(orders: &mut Vec<Declaration>, order: Declaration) {
    match orders.binary_search_by_key(&order.who, |order| order.who) {
        Ok(place) => orders[place] = order,
        Err(place) => orders.insert(place, order),
    }
}

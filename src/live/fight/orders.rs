//! Standing orders, and the round that they add up to.

use super::round::Purpose;
use super::{LiveFight, Record, refuse};
use crate::dice::Seeded;
use crate::input::Problem;
use crate::input::fight::outline::Table;
use crate::input::fight::script;
use crate::live::Refusal;
use crate::percentile::{Declaration, Deed, Event, Id, Latitude, Preview};
use crate::report;

impl LiveFight {
    pub(super) fn is_scripted(&self, who: Id) -> bool {
        self.encounter.script(self.round()).declarations.iter().any(|declaration| declaration.who == who)
    }

    /// The round as declared: by the file's script, or else by standing order, or else by tactic.
    pub(super) fn plan(&self) -> Preview {
        let scripted = &self.encounter.script(self.round()).declarations;
        let standing = self.orders.iter().filter(|order| !self.is_scripted(order.who));
        let declarations = scripted.iter().chain(standing).cloned().collect();
        self.fight().preview(declarations, &mut Seeded::new(self.seed_for(Purpose::Targets)))
    }

    /// The deed that the game master has ordered, as against one of the combatant's own choosing.
    pub(super) fn ordered_deed(&self, who: Id) -> Option<Deed> {
        let order = &self.orders[self.orders.binary_search_by_key(&who, |order| order.who).ok()?];
        (order.latitude < Latitude::Deed).then_some(order.deed)
    }

    fn order(&mut self, order: Declaration) {
        match self.orders.binary_search_by_key(&order.who, |order| order.who) {
            Ok(place) => self.orders[place] = order,
            Err(place) => self.orders.insert(place, order),
        }
    }

    /// Leaves these to themselves in the next round, whatever they were told or the script says.
    pub(super) fn withdraw_orders(&mut self, of: &[Id]) {
        self.orders.retain(|order| !of.contains(&order.who));
        if let Some(script) = self.encounter.scripts.get_mut(&(self.played + 1)) {
            script.declarations.retain(|scripted| !of.contains(&scripted.who));
        }
    }

    /// The engine would overrule a declaration that cannot stand. Here there is someone to ask again.
    pub(super) fn declare(&mut self, entry: &Table, record: &mut Record) -> Result<(), Refusal> {
        let mut declarations = script::declarations(&mut self.encounter, &self.outline.powers()?, entry)?;
        // An order to a whole group is for those of it who can obey.
        let fight = self.fight();
        if declarations.iter().any(|declaration| fight.can_act(declaration.who)) {
            declarations.retain(|declaration| fight.can_act(declaration.who));
        }
        let declared: Vec<_> = declarations.iter().map(|declaration| declaration.who).collect();
        record.summary = Some(self.sum_up_orders(&declarations));
        self.withdraw_orders(&declared);
        declarations.into_iter().for_each(|declaration| self.order(declaration));
        for event in self.plan().overruled {
            if let Event::Overruled { who, target, objection } = event
                && declared.contains(&who)
            {
                let why = report::fight::objection_text(objection, target.map_or("", |it| &self.encounter[it].name));
                return Err(refuse(Problem::new(format!("{} cannot do that: {why}", self.encounter[who].name))));
            }
        }
        self.settle(record);
        Ok(())
    }

    /// Makes orders of the choices left to combatants, so that they stay put. A round that has begun keeps its own.
    pub(super) fn pin_choices(&mut self) {
        if self.progress.is_some() || self.outcome().is_some() {
            return;
        }
        self.tell_engine_of_hidden();
        for declaration in self.plan().declarations {
            if declaration.deed != Deed::Wait && !self.is_scripted(declaration.who) {
                self.order(declaration);
            }
        }
    }
}

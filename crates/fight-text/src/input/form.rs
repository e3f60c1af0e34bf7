//! Encounters and combatants that come from a page or a script. A combatant may be a phrase, or have one among its keys.

use std::sync::Arc;

use affray_dice::Seeded;
use affray_fight::{Combatant, Encounter, Id};
use affray_gate::words::fold_name;
use affray_gate::{Checked, Entry, Faults, Form, Gate, Node, Problem, Value, map_faults};
use serde_json::{Value as Json, json};

use super::cast::{self, Cast};
use super::catalogue::Catalogue;
use super::combatant::Group;
use super::encounter::{self, Described};
use super::recruit::{Recruiter, Taken};
use super::{Description, Sheet, bestiary, keys, value};

impl Description {
    pub fn of_form(form: &Form) -> Result<Checked<Described>, Faults> {
        read_whole(form, 0, |gate, root| encounter::from_draft(gate, root, 2))
    }

    /// One that is still being built, whose last entries are `newcomers`. Each combatant is checked alone.
    pub fn of_unfinished_form(form: &Form, newcomers: usize) -> Result<Checked<Self>, Faults> {
        read_whole(form, newcomers, encounter::unfinished)
    }

    /// With more combatants. The encounter leaves out the script and the states, which may be long past.
    /// Any dice for their number are rolled.
    pub fn joined_by(&self, entries: &[Json], dice: &mut Seeded) -> Result<Checked<Described>, Faults> {
        let taken = Taken::of_names(self.sheets().iter().filter_map(|sheet| sheet.name.get().map(String::as_str)));
        self.read_later(self.sheets().len(), entries, taken, |gate, mut newcomers| {
            newcomers.iter_mut().for_each(|sheet| sheet.roll_count(dice));
            let mut description = self.clone();
            description.combatant.set([self.sheets(), &newcomers].concat());
            let mut bare = description.clone();
            bare.round.clear();
            bare.state.clear();
            Some(Described { description, encounter: bare.compile(gate, 2)? })
        })
    }

    /// A sheet in place of someone's `old` one, in a fight under way. `settle` may change it before it is compiled.
    pub fn edit_of(
        &self,
        (encounter, who, old): (&Encounter, Id, &Sheet),
        entry: &Form,
        settle: impl FnOnce(&mut Sheet),
    ) -> Result<Checked<(Sheet, Combatant)>, Faults> {
        self.read_later(who.index(), &[entry.clone().into()], Taken::default(), |gate, mut sheets| {
            let mut sheet = sheets.pop()?;
            settle(&mut sheet);
            let group = Group::of(gate, &sheet);
            let &[hp] = &group.copies[..] else {
                let problem = Problem::new("an edit cannot change how many there are");
                sheet.count.fault(gate, problem.help("bring in reinforcements"));
                return None;
            };
            let (new, side) = (group.copy(gate, hp)?, sheet.side.check(gate, |it| value::side(it, &encounter.sides))?);
            if encounter.ids().any(|other| other != who && fold_name(&encounter[other].name) == fold_name(&new.name)) {
                sheet.name.fault(gate, cast::namesakes(&new.name));
            }
            if encounter.ground.is_brawl() {
                sheet.check_for_a_brawl(gate, &encounter.house_rules);
            }
            // The old target may have a new name by now.
            let targeting = match sheet.target.get() == old.target.get() {
                true => encounter[who].targeting,
                false => sheet.target.check(gate, |names| Cast::of(encounter).targets(names, side)).unwrap_or_default(),
            };
            let morale = new.morale.filter(|_| self.has_own_morale());
            let combatant = Combatant { group: encounter[who].group.clone(), side, targeting, morale, ..new };
            Some((sheet, combatant))
        })
    }

    /// Reads entries whose faults are to be numbered from `first`.
    fn read_later<T>(
        &self,
        first: usize,
        entries: &[Json],
        taken: Taken,
        compile: impl FnOnce(&Gate, Vec<Sheet>) -> Option<T>,
    ) -> Result<Checked<T>, Faults> {
        let form = json!({ "combatant": ([&vec![Json::Null; first], entries].concat()) });
        read_named(&form, first, |gate, root, names| {
            let mut catalogue = Catalogue::clone(&self.catalogue);
            let tables = spelt(gate, keys::cast(root).skip(first), &catalogue, (taken, entries.len()), names)?;
            tables.iter().for_each(|table| catalogue.powers.learn_words(table));
            let catalogue = Arc::new(catalogue);
            compile(gate, tables.iter().map(|table| Sheet::of_draft(gate, table, &catalogue)).collect::<Option<_>>()?)
        })
    }
}

fn read_whole<T>(
    form: &Form,
    newcomers: usize,
    read: impl FnOnce(&Gate, &Node) -> Option<T>,
) -> Result<Checked<T>, Faults> {
    read_named(&form.clone().into(), 0, |gate, root, names| {
        let catalogue = Catalogue::of_draft(gate, root)?;
        let cast = spelt(gate, keys::cast(root), &catalogue, (Taken::default(), newcomers), names)?;
        let rest = root.entries().iter().filter(|entry| !keys::is_cast(entry)).cloned();
        read(gate, &Node::table(&root.span, rest.chain([Entry::at(&root.span, "combatant", Value::List(cast))])))
    })
}

/// A fault in a form has no line, so it names its combatant. `read` lists the names of the entries from `first` on.
fn read_named<T>(
    form: &Json,
    first: usize,
    read: impl FnOnce(&Gate, &Node, &mut Vec<String>) -> Option<T>,
) -> Result<Checked<T>, Faults> {
    let mut names = Vec::new();
    map_faults(Gate::form(form, |gate, root| read(gate, root, &mut names)), |fault| {
        let field = fault.field.as_ref().filter(|field| field.table.as_deref() == Some("combatant"));
        let name = field.and_then(|field| names.get(field.entry?.checked_sub(first)?));
        fault.naming(name.map(String::as_str))
    })
}

/// A whole table for each entry. More monsters called `Orc` among the newcomers become `Orc B`, but a second
/// character of one name is a slip, and is left to be refused.
fn spelt<'a>(
    gate: &Gate,
    entries: impl Iterator<Item = &'a Node>,
    catalogue: &Catalogue,
    (mut taken, newcomers): (Taken, usize),
    names: &mut Vec<String>,
) -> Option<Vec<Node>> {
    let recruiter = Recruiter { catalogue, bestiary: bestiary::built_in() };
    let filled = entries.map(|entry| recruiter.bestiary.fill_out(gate, entry, catalogue.usual_powers));
    let filled: Vec<_> = filled.collect::<Option<_>>()?;
    let mut unnamed = taken.clone().and(&filled);
    let tables: Vec<_> = filled.iter().map(|entry| recruiter.spell(gate, entry, &mut unnamed)).collect();
    let mut tables: Vec<_> = tables.into_iter().collect::<Option<_>>()?;
    let (old, new) = tables.split_at_mut(filled.len().saturating_sub(newcomers));
    taken = taken.and(&*old);
    new.iter_mut().filter(|table| table.get("hd").is_some()).for_each(|table| taken.set_apart(table));
    names.extend(tables.iter().map(|table| table.text_of("name").unwrap_or("").to_owned()));
    Some(tables)
}

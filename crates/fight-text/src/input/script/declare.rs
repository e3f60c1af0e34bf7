//! A `declare` entry: a deed, with any power or manoeuvre that goes with it.

use std::sync::Arc;

use affray_fight::{Combatant, Declaration, Deed, Id, On, Power, PowerRef, Reach, Stroke, When};
use affray_gate::key::Shape::{Choice, Many, Text};
use affray_gate::key::names;
use affray_gate::words::quote;
use affray_gate::{Gate, Problem};

use super::compiler::{Compiler, PowerEntry};
use crate::input::catalogue::Catalogue;
use crate::input::powers::keys::ONE_POWER;
use crate::input::powers::{Library, list};
use crate::input::value::{self, Names};
use crate::input::{combatant, ground};

affray_gate::table! {
    pub struct Declare(catalogue: Arc<Catalogue>) {
        /// A combatant, a group or a side, or a list of them.
        who: Names = Many(&Text), one(Names::read);
        /// The deed for this round.
        does: Deed = Choice(|| names(value::declared_deeds())),
            one(value::one_of("something that a combatant can do", value::declared_deeds()));
        /// The power to use: one of the combatant's own by name, or a row that is made up.
        power: PowerEntry = ONE_POWER, with(|it, key| PowerEntry::read(it, key, |row| catalogue.powers.row(it.gate, row)));
        /// A manoeuvre to go with the attack, such as "parry".
        manoeuvre | maneuver: PowerEntry = ONE_POWER,
            with(|it, key| PowerEntry::read(it, key, |row| catalogue.powers.row(it.gate, row)));
        /// One name, one for each attack, or all whom a power is to reach.
        target: Names = Many(&Text), one(Names::read);
    }
}

impl Declare {
    /// A power or a manoeuvre says what the deed is.
    fn deed(&self, gate: &Gate) -> Option<Deed> {
        let mut implied =
            [(&self.power, Deed::Use), (&self.manoeuvre, Deed::Attack)].into_iter().filter(|it| it.0.is_given());
        let deed = match implied.clone().next() {
            Some((_, deed)) if !self.does.is_given() => deed,
            _ => *self.place.need(gate, &self.does, "\"attack\"")?,
        };
        if let Some((slot, wanted)) = implied.find(|&(_, wanted)| wanted != with_hands(deed)) {
            let problem = format!("a {} goes with `{}`, not with `{}`", slot.key, wanted.name(), deed.name());
            slot.fault(gate, Problem::new(problem).help("declare one or the other"));
            return None;
        }
        if deed == Deed::Use {
            self.place.need(gate, &self.power, "\"sleep\"")?;
        }
        Some(deed)
    }
}

impl Compiler<'_> {
    pub(super) fn declarations(&mut self, entry: &Declare) -> Option<Vec<Declaration>> {
        let gate = self.gate;
        let (who, deed) = (self.who(&entry.place, &entry.who), entry.deed(gate));
        let targets = entry.target.check(gate, |names| match deed {
            Some(Deed::Use) => self.cast.everyone(names),
            _ => names.0.iter().map(|name| self.cast.one(name)).collect(),
        });
        let (who, deed, targets) = (who?, deed?, targets.unwrap_or_default());
        if self.is_brawl && deed.needs_ground() {
            entry.does.check(gate, |&deed| ground::deed_in_a_brawl(deed))?;
        }
        if deed == Deed::Use {
            entry.who.check(gate, |_| self.spend(who.len() * targets.len()))?;
        } else if let Some(&own) = who.iter().find(|id| targets.contains(id)) {
            entry.target.fault(gate, Problem::new(format!("{} cannot {} himself", self.cast.name(own), deed.name())));
        }
        let (known, wanted) = (self.known(&who), if deed == Deed::Use { &entry.power } else { &entry.manoeuvre });
        let declare = |(id, combatant): (Id, &Combatant)| {
            let power = match wanted.is_given() {
                true => Some(
                    wanted
                        .check(gate, |it| choose(self, it, &entry.catalogue.powers, with_hands(deed), combatant))??,
                ),
                false => None,
            };
            // On a field an archer has his fists, and anyone can back away.
            let has_fists = !self.is_brawl && !combatant.profile.arm(Reach::Melee).attacks.is_empty();
            let strikes_not = power.as_ref().is_some_and(|it| it.1.stroke == Stroke::None);
            let makes_do = strikes_not || deed == Deed::Withdraw || has_fists && deed.reach() == Some(Reach::Melee);
            if let Some(problem) = combatant::cannot(&combatant.profile, deed).filter(|_| !makes_do) {
                entry.does.fault(gate, problem.about(&combatant.group));
                return None;
            }
            let flaw = match &power {
                Some((_, power)) if deed == Deed::Use => misaimed(power, id, &targets),
                _ => miscounted(combatant, deed, &targets),
            };
            if let Some(problem) = flaw {
                entry.target.fault(gate, problem);
                return None;
            }
            Some(Declaration { power: power.map(|(place, _)| place), ..Declaration::new(id, deed, targets.clone()) })
        };
        known.into_iter().map(declare).collect()
    }
}

/// Whatever else he does while he strikes, a manoeuvre can go with it.
fn with_hands(deed: Deed) -> Deed {
    if deed.reach() == Some(Reach::Melee) { Deed::Attack } else { deed }
}

/// One of the combatant's own powers, a manoeuvre that anyone knows, or one that is made up.
/// `None` for a row whose faults are reported already.
fn choose(
    compiler: &mut Compiler<'_>,
    wanted: &PowerEntry,
    library: &Library,
    deed: Deed,
    Combatant { group, profile, .. }: &Combatant,
) -> Result<Option<(PowerRef, Arc<Power>)>, Problem> {
    let (own, power) = match wanted {
        PowerEntry::MadeUp(power) => (None, list::at_level(power, profile.class.level())?),
        PowerEntry::Named(name) => match (list::place(&profile.powers, name), library.find(name)) {
            (Some(place), _) => (Some(PowerRef::Own(place as u8)), profile.powers[place].clone()),
            (None, Ok(None)) => return Ok(None),
            (None, Ok(Some(power))) if deed == Deed::Attack || power.when == When::Attack => (None, power.clone()),
            (None, Err(problem)) if deed == Deed::Attack => return Err(problem),
            (None, _) => return Err(list::lacking(group, &profile.powers, name)),
        },
    };
    let name = quote(&power.name);
    match (deed, power.when) {
        (Deed::Use, When::Attack) => {
            Err(Problem::new(format!("{name} is a manoeuvre")).help("declare it as the `manoeuvre`"))
        }
        (Deed::Use, when) if !when.is_deed() => {
            Err(Problem::new(format!("{name} happens by itself, and is not declared")))
        }
        (Deed::Attack, when) if when != When::Attack => {
            Err(Problem::new(format!("{name} is not a manoeuvre")).help("declare it as the `power`"))
        }
        _ if let Some(problem) = list::untrained(&power, group, profile.class) => Err(problem),
        _ => Ok(Some((own.map_or_else(|| compiler.share(power.clone()), Ok)?, power))),
    }
}

/// Why a power cannot have these targets, if that is so.
fn misaimed(power: &Power, user: Id, targets: &[Id]) -> Option<Problem> {
    let name = quote(&power.name);
    match (power.on, targets) {
        (On::User, [other, ..]) if *other != user || targets.len() > 1 => {
            Some(Problem::new(format!("{name} reaches only its user")).help("name no target"))
        }
        (On::Target | On::Ally, [_, _, ..]) => {
            Some(Problem::new(format!("{name} reaches only one")).help("name one target"))
        }
        _ => None,
    }
}

/// Why a plain deed cannot have so many targets, if that is so.
fn miscounted(combatant: &Combatant, deed: Deed, targets: &[Id]) -> Option<Problem> {
    let takes_one = !matches!(deed, Deed::Wait | Deed::Flee);
    let attacks = deed.reach().map_or(usize::from(takes_one), |reach| combatant.profile.arm(reach).attacks.len());
    (targets.len() > attacks.min(1) && targets.len() != attacks).then(|| {
        let problem = Problem::new(format!("{} cannot {} {} targets", combatant.group, deed.name(), targets.len()));
        problem.help("name one target, or one for each attack; `wait` and `flee` take none")
    })
}

//! A `gm` entry: one thing that the game master does.

use std::sync::Arc;

use affray_dice::Dice;
use affray_fight::{Combatant, Effect, GmAction, Id, Intervention, Modifier, On, Post, Power};
use affray_gate::key::Shape::{Choice, Figure, Flag, Many, Text};
use affray_gate::key::names;
use affray_gate::words::quote;
use affray_gate::{Entry, Fields, Gate, Node, Problem, Slot};

use super::compiler::{Compiler, PowerEntry};
use crate::input::catalogue::Catalogue;
use crate::input::feet::{self, FEET};
use crate::input::powers::keys::{ANY_CONDITION, LEVEL, ONE_POWER, SAVE, SAVED, USES};
use crate::input::powers::{Library, list};
use crate::input::value::{self, MODIFIER_FIGURES, Names};
use crate::input::{conditions, ground};
use crate::limits;

/// An entry with any of these is a power that is written in place.
const OF_A_POWER: [&str; 4] = ["save", "save_bonus", "saved", "kind"];
const DEEDS: [&str; 7] = ["damage", "heal", "condition", "clear", "free", "leave", "rejoin"];
/// Either or both are one thing done.
const OF_A_MOVE: [&str; 2] = ["move", "distance"];

affray_gate::table! {
    pub struct Ruling(catalogue: Arc<Catalogue>) {
        /// A combatant, a group or a side, or a list of them.
        who: Names = Many(&Text), one(Names::read);
        /// Hit points lost: a number or dice.
        damage: Dice = Figure, with(plain(amount));
        /// Hit points regained: a number or dice.
        heal: Dice = Figure, with(plain(amount));
        /// A condition to lay on them. One of your own, such as "blinded", changes no figure.
        condition: Effect = ANY_CONDITION,
            with(|it, key| plain(conditions::one)(it, key).inspect(|laid| conditions::warn_if_own(it, laid)));
        /// A percentage added to the bearer's chance to hit.
        to_hit: i32 = Figure, with(plain(value::percent));
        /// A percentage added to the chance to hit the bearer.
        to_be_hit: i32 = Figure, with(plain(value::percent));
        /// A percentage added to the bearer's grappling.
        grapple: i32 = Figure, with(plain(value::percent));
        /// A percentage added to the bearer's saving throws.
        to_save: i32 = Figure, with(plain(value::percent));
        /// The kind of saving throw that it allows.
        save: () = SAVE.shape, kept();
        /// A percentage added to that saving throw.
        save_bonus: () = Figure, kept();
        /// The damage taken after a save: half, or none.
        saved: () = SAVED.shape, kept();
        /// What sort of harm it is, such as "fire", for those who are proof against it.
        kind: () = Text, kept();
        /// A power that happens to them at once: a name, or a row that is made up.
        power: PowerEntry = ONE_POWER, with(|it, key| PowerEntry::read(it, key, |row| made_up(it, row, &catalogue.powers)));
        /// The level at which that power is cast.
        level: u16 = LEVEL, whole();
        /// Sets how many uses they have left of that power, in place of its happening.
        uses: u16 = USES, whole();
        /// A condition, or a modifier's label, to end.
        clear: String = Text, one(value::name);
        /// Breaks any hold on them, and unties them.
        free: bool = Flag, one(only_true);
        /// Takes them out of the fight.
        leave: bool = Flag, one(only_true);
        /// Brings back those of them who have fled or left.
        rejoin: bool = Flag, one(only_true);
        /// Moves them: to the front, to the back, round behind the enemy's line, or out of reach.
        r#move: Post = Choice(|| names(value::posts())), one(value::one_of("a place to move to", value::posts()));
        /// Puts them so many feet from the enemy's front.
        distance: u16 = FEET, one(feet::feet);
        /// What the log calls it.
        label: String = Text, with(plain(value::name));
        /// How long a condition or a modifier lasts. Without it, until cleared.
        rounds: u16 = Figure, with(plain(value::whole(1..=limits::ROUNDS as u16)));
        /// Before the round, as is usual, or after it.
        when: bool = Choice(|| names(value::TIMES)), one(value::one_of("a time", value::TIMES));
    }
}

fn is_a_power(fields: &Fields<'_>) -> bool {
    OF_A_POWER.iter().any(|key| fields.has(key))
}

/// Reads a key, unless it belongs to a power that is written in place.
fn plain<T>(read: impl FnOnce(&Node) -> Result<T, Problem>) -> impl FnOnce(&Fields<'_>, &str) -> Option<T> {
    |fields, key| if is_a_power(fields) { None } else { fields.get(key, read) }
}

fn amount(node: &Node) -> Result<Dice, Problem> {
    let dice = value::dice(node)?;
    let problem = Problem::new(format!("{dice} is less than nothing"));
    let problem = problem.help("use `damage` or `heal`, with a positive figure").form_help("give a positive figure");
    if dice.bounds().1 < 0 { Err(problem) } else { Ok(dice) }
}

fn only_true(node: &Node) -> Result<bool, Problem> {
    if value::flag(node)? { Ok(true) } else { Err(Problem::new("it can only be true")) }
}

impl Ruling {
    pub(super) fn of_draft(gate: &Gate, node: &Node, what: &str, catalogue: &Arc<Catalogue>) -> Option<Self> {
        let fields = gate.fields(node, what, Self::KEYS)?;
        let count = |keys: &[&str]| keys.iter().filter(|key| fields.has(key)).count();
        let things = match is_a_power(&fields) {
            true => 1 + count(&["power", "clear", "free", "leave", "rejoin"]),
            false => count(&DEEDS) + count(&MODIFIER_FIGURES).min(1) + count(&["power"]),
        } + count(&OF_A_MOVE).min(1);
        if things != 1 {
            let help = "give one of damage, heal, condition, save, power, clear, free, leave, rejoin, move, or a modifier's figures";
            let problem = match things {
                0 => Problem::new("this does nothing").form_help("fill in one of its figures"),
                _ => Problem::new("a game master's entry does exactly one thing"),
            };
            return gate.pass(node, Err(problem.help(help)));
        }
        for key in ["uses", "level"].into_iter().filter(|key| fields.has(key) && !fields.has("power")) {
            fields.fault(key, Problem::new(format!("`{key}` goes only with a `power`")));
        }
        let mut ruling = Self::read(&fields, catalogue);
        if is_a_power(&fields) {
            ruling.power.imply(PowerEntry::MadeUp(written_in_place(&fields, &catalogue.powers)?));
        }
        Some(ruling)
    }

    /// The condition or the modifier that it lays.
    fn effect(&self, gate: &Gate) -> Option<Effect> {
        let figures = [&self.to_hit, &self.to_be_hit, &self.grapple, &self.to_save];
        if figures.iter().all(|figure| figure.get().is_none()) {
            return self.condition.value();
        }
        let [to_hit, to_be_hit, grapple, to_save] = figures.map(Slot::or_default);
        let label = self.place.need(gate, &self.label, "\"bless\"")?.clone();
        Some(Effect::Modifier(Arc::new(Modifier { label, to_hit, to_be_hit, grapple, to_save })))
    }

    /// A power with no user. It does not roll to hit, and nobody's fall ends it.
    fn power_alone(&self, gate: &Gate) -> Option<Arc<Power>> {
        let power = self.power.check(gate, |power| match power {
            PowerEntry::MadeUp(power) => Ok(Some(power)),
            PowerEntry::Named(name) => self.catalogue.powers.find(name),
        });
        let mut power = Arc::new(Power { shots: 0, until_user_falls: false, ..Power::clone(power??) });
        if power.depends_on_level() {
            self.place.need(gate, &self.level, "6")?;
            power = self.level.check(gate, |&level| list::at_level(&power, level))?;
        } else if self.level.is_given() {
            self.level.warn(gate, Problem::new(format!("{} is the same at any level", quote(&power.name))));
        }
        if power.needs_a_user() {
            let problem = Problem::new(format!("{} depends on who uses it", quote(&power.name)));
            self.power.fault(gate, problem.help("declare it as someone's deed"));
        }
        Some(power)
    }

    fn uses_left(&self, gate: &Gate, of: &Combatant) -> Option<GmAction> {
        let power = self.power.check(gate, |power| Ok(&of.profile.powers[power.place_among(of)?]))?;
        let Some(most) = power.uses else {
            self.uses.fault(gate, Problem::new(format!("{} has no limit on its uses", quote(&power.name))));
            return None;
        };
        let left = self.uses.check(gate, |uses| value::parse_whole(&uses.to_string(), &(0..=most)))?;
        Some(GmAction::Uses { power: power.name.clone(), left })
    }

    /// Damage that is only labelled `fire` reads as fire in the log, but no defence against fire applies to it.
    fn warn_of_a_kind(&self, gate: &Gate, victims: &[(Id, &Combatant)]) {
        let Some(label) = &self.label.get().map(|label| label.to_lowercase()) else { return };
        let would_matter = |Combatant { profile, .. }: &Combatant| {
            let stops_healing = profile.powers.iter().any(|power| power.stopped_by.contains(label));
            stops_healing || profile.defences.immune.contains(label) || profile.defences.resists.contains(label)
        };
        if let Some((_, victim)) = victims.iter().find(|(_, victim)| would_matter(victim)) {
            let problem =
                format!("this is only labelled {}, so to {} it is an ordinary wound", quote(label), victim.group);
            let problem = Problem::new(problem).help(format!("give `kind = \"{label}\"`"));
            self.label.warn(gate, problem.form_help("give it as the kind of harm"));
        }
    }
}

impl Compiler<'_> {
    pub(super) fn ruling(&mut self, ruling: &Ruling) -> Option<Intervention> {
        let (gate, on) = (self.gate, self.who(&ruling.place, &ruling.who));
        let victims = self.known(on.as_deref().unwrap_or_default());
        let action = match (ruling.power.is_given(), ruling.uses.is_given()) {
            (true, true) => {
                victims.iter().map(|(_, it)| ruling.uses_left(gate, it)).collect::<Option<Vec<_>>>()?.pop()?
            }
            (true, false) => GmAction::Power(ruling.power_alone(gate)?),
            (false, _) => None
                .or(ruling.damage.value().map(GmAction::Damage))
                .or(ruling.heal.value().map(GmAction::Heal))
                .or(ruling.effect(gate).map(|effect| GmAction::Lay(effect, ruling.rounds.value())))
                .or(ruling.clear.check(gate, |name| self.clearable(name)).map(GmAction::Clear))
                .or(self.movement(ruling))
                .or(ruling.free.get().and(Some(GmAction::Free)))
                .or(ruling.leave.get().and(Some(GmAction::Leave)))
                .or(ruling.rejoin.get().and(Some(GmAction::Rejoin)))?,
        };
        if ruling.rounds.get().is_some() && !matches!(action, GmAction::Lay(..)) {
            ruling.rounds.fault(gate, Problem::new("only a condition or a modifier lasts for `rounds`"));
        }
        match &action {
            GmAction::Damage(_) => ruling.warn_of_a_kind(gate, &victims),
            GmAction::Lay(effect, _) => self.labels.extend([effect.name().to_lowercase()]),
            GmAction::Power(power) => self.note_labels(power),
            _ => {}
        }
        Some(Intervention { on: on?, action, label: ruling.label.value() })
    }

    fn movement(&self, ruling: &Ruling) -> Option<GmAction> {
        let (post, distance) = (ruling.r#move.value(), ruling.distance.value());
        if self.is_brawl && post.is_some() {
            ruling.r#move.fault(self.gate, ground::nowhere_to("move"));
        } else if self.is_brawl && distance.is_some() {
            ruling.distance.fault(self.gate, ground::nowhere_to("distance"));
        }
        (post.is_some() || distance.is_some()).then_some(GmAction::Move { post, distance })
    }

    fn clearable(&self, name: &str) -> Result<String, Problem> {
        let mut lists = self.combatants.iter().flatten().map(|combatant| &combatant.profile.powers);
        match value::parse_condition(name) {
            Ok(condition) => Ok(condition.name().to_owned()),
            Err(_) if self.labels.contains(&name.to_lowercase()) => Ok(name.to_owned()),
            Err(_) => lists.find_map(|powers| Some(powers[list::place(powers, name)?].name.clone())).ok_or_else(|| {
                Problem::new(format!("{} is neither a condition nor a modifier laid earlier", quote(name)))
            }),
        }
    }
}

/// A call for a save, or harm of some kind, from the entry's own keys.
fn written_in_place(fields: &Fields<'_>, library: &Library) -> Option<Arc<Power>> {
    let keys = OF_A_POWER.into_iter().chain(["damage", "heal", "condition", "rounds"]).chain(MODIFIER_FIGURES);
    made_up(fields, &Node::table(&fields.place.span, keys.filter_map(|key| fields.entry(key))), library).map(Arc::new)
}

/// A ruling's own power row, which may leave out `name`, `when` and `on`.
pub(in crate::input) fn made_up(fields: &Fields<'_>, row: &Node, library: &Library) -> Option<Power> {
    let mut entries = row.entries().to_vec();
    let mut add = |key, text: &str| entries.push(Entry::text(&row.span, key, text));
    let name = row.text_of("name");
    let is_new = row.get("when").or(row.get("like")).is_none() && name.is_none_or(|it| library.find(it).is_err());
    if is_new {
        add("when", "item");
    }
    // It falls on those whom the entry names, friend or foe.
    let when = row.get("when").and_then(|node| value::one_of("a time", value::whens())(node).ok());
    if row.get("on").or(row.get("like")).is_none() && when.map_or(is_new, |when| when.usual_on() == On::Target) {
        add("on", "target");
    }
    if name.is_none() && row.get("like").is_none() {
        let called =
            [fields.node("label"), row.get("kind"), row.get("save")].into_iter().find_map(|node| node?.scalar());
        add("name", called.unwrap_or(Intervention::UNNAMED));
    }
    library.row(fields.gate, &Node::table(&row.span, entries))
}

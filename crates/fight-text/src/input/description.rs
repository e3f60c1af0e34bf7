//! A fight as it was written, typed. It can be edited, written again, and compiled to an [`Encounter`].

use std::sync::Arc;

use affray_dice::Dice;
use affray_fight::odds::goal;
use affray_fight::{Encounter, Field, RuleBook, SaveTable, Share, Trap};
use affray_gate::key::Shape::{Either, Figure, Flag, Many, Table, Text, Whole};
use affray_gate::words::{is_slip_for, look_alike, quote};
use affray_gate::{Faults, Gate, Node, Problem, Source, json, rolls};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::cast::Cast;
use super::catalogue::Catalogue;
use super::combatant::Group;
use super::ground::FIELD;
use super::house_rules::{BySide, Morale, Rules};
use super::keys::{ARMOURS, ROUNDS, WEAPONS};
use super::powers::keys::{CASTER_ROWS, POWER_ROWS, SAVES_FILE};
use super::powers::saves;
use super::rules::Chosen;
use super::rules::keys::RULES_FILE;
use super::script::{self, Round, StateRow};
use super::sheet::Sheet;
use super::{room, value};
use crate::limits;

affray_gate::table! {
    /// Every `monster` is filled out, and a party file is read in.
    pub struct Description(catalogue: Arc<Catalogue>) {
        /// What the fight is called.
        title: String = Text, one(value::name);
        /// The rule book: "percentile", "d20", "d20-ascending", a file relative to this one, or its table. Without it, percentile.
        rules: () = Either(&[Text, RULES_FILE]), kept();
        /// The ground: a name or a width in feet. Without it, open. In a brawl, anyone can reach anyone.
        field: Field = FIELD, one(|it| value::parse_field(value::text(it)?));
        /// The feet between the two fronts: a number, or dice such as "2d6x10". Without it, 0.
        distance: Dice = Figure, one(|it| value::parse_distance(value::text(it)?));
        /// The chance that a side is surprised, and loses the first round, such as "2 in 6": for each side, or by side.
        surprise: BySide<Share> = room::SURPRISE, one(room::surprise);
        /// The chance in each round that the alarm is raised, while someone is up to raise it. Without it, he does.
        alarm: Share = Figure, one(room::chance);
        /// What befalls the party before the first round. With one, there need be no enemy.
        trap | hazard: Trap = room::TRAP, with(|it, key| room::trap(it, key, &catalogue.powers));
        /// Replays the same dice every time.
        seed: u64 = rolls::SEED.shape, one(value::seed);
        /// The table's own dice: each throw's total, in the order asked for.
        rolls: Vec<Vec<i32>> = rolls::ROLLS.shape, each(|node| rolls::list(value::text(node)?));
        /// The fight is stopped after this many rounds.
        max_rounds: u32 = ROUNDS, whole();
        /// False plays without the powers of monsters and the usual lists of casters.
        monster_powers: () = Flag, kept();
        /// The fights that the first side must still face before a rest. Its casters keep something for them.
        fights_to_come: u16 = Whole(0, 1000), whole();
        /// False plays without anyone's own morale score.
        morale: bool = Flag, one(value::morale_switch);
        /// A party file, relative to this one, whose combatants come first.
        party: () = Text, kept();
        /// Scripted rounds.
        round | rounds: Vec<Round> = Many(&Table(Round::KEYS, &[])),
            tables(limits::ROUNDS as usize, |gate, it| Round::open(gate, it, "a round", catalogue));
        /// How each combatant stands, in a fight that is taken up under way.
        state: Vec<StateRow> = Many(&Table(StateRow::KEYS, &["who"])),
            tables(limits::COMBATANTS, |gate, it| StateRow::open(gate, it, "a state", catalogue));
        /// Rules that are not in the text, and are off unless given.
        house_rules: Rules = Table(Rules::KEYS, &[]),
            table(|gate, it| Rules::open(gate, it, "the house rules", catalogue));
        /// A file of more armour and weapons, relative to this one.
        armoury | armory: () = Text, kept();
        /// A file of more monsters, relative to this one.
        bestiary: () = Text, kept();
        /// A file of more powers and casters' lists, relative to this one.
        power_file: () = Text, kept();
        /// Other saving throws: a file relative to this one, or its rows.
        saves: Arc<SaveTable> = Either(&[Text, SAVES_FILE]), with(saves::read);
        /// Weapons to add to the armoury.
        weapon: () = WEAPONS.shape, kept();
        /// Armour to add to the armoury.
        armor | armour: () = ARMOURS.shape, kept();
        /// Powers, beside the built-in ones.
        power | powers: () = POWER_ROWS.shape, kept();
        /// What casters have ready, by level.
        caster | casters: () = CASTER_ROWS.shape, kept();
        /// Those who fight.
        combatant | combatants: Vec<Sheet> = Many(&Table(Sheet::KEYS, &["name|monster", "side"])),
            tables(limits::COMBATANTS, |gate, it| Sheet::of_draft(gate, it, catalogue));
    }
}

impl Description {
    /// From a draft that needs no party file or bestiary.
    pub(super) fn of_draft(gate: &Gate, root: &Node) -> Option<Self> {
        let fields = gate.fields(root, "an encounter", Self::KEYS)?;
        let (faults, catalogue) = (gate.fault_count(), Arc::new(Catalogue::of(root, &fields)));
        if fields.has("rules") && gate.fault_count() > faults {
            // Under the wrong book, good keys would be refused.
            return None;
        }
        let mut description = Self::read(&fields, &catalogue);
        if fields.node("rules").and_then(Node::scalar).is_some_and(|text| Chosen::named(text) == Ok(None)) {
            // A book's file is read in, so that the description needs no other.
            description.rules.set_as((), &catalogue.rules.written);
        }
        Some(description)
    }

    /// The same fight under another book. Each key keeps the meaning that it was read with.
    pub fn encounter_under(&self, book: &Arc<RuleBook>) -> Result<Encounter, Faults> {
        let catalogue =
            Arc::new(Catalogue { rules: Chosen::of_built_in(book.clone()), ..Catalogue::clone(&self.catalogue) });
        let mut other = Self { catalogue: catalogue.clone(), ..self.clone() };
        other.combatant.edit(|sheets| sheets.iter_mut().for_each(|sheet| sheet.catalogue = catalogue.clone()));
        other.encounter()
    }

    pub fn sheets(&self) -> &[Sheet] {
        self.combatant.items()
    }

    /// The text of its file.
    pub fn toml(&self) -> Result<String, Faults> {
        toml::to_string(self).map_err(|error| Problem::new(format!("cannot write the file: {error}")).into())
    }

    /// For one that has been edited, and so has no lines for its faults.
    pub fn encounter(&self) -> Result<Encounter, Faults> {
        let compiled = Gate::check(&Source::new("", ""), |gate| self.compile(gate, 2));
        Ok(compiled.map_err(Faults::unplaced)?.value)
    }

    /// `sides` is the fewest that it may have.
    pub(super) fn compile(&self, gate: &Gate, sides: usize) -> Option<Encounter> {
        let groups = self.groups(gate)?;
        let cast = Cast::of_groups(gate, &groups);
        if !self.combatant.is_given() {
            let help = "add a [[combatant]] table for each; `affray new fight` prints an example";
            let problem = self.place.lack("combatants").help(help).form_help("add some to each of two sides");
            self.combatant.fault(gate, problem);
        } else if cast.sides.len() < sides
            && !self.trap.is_given()
            && self.sheets().iter().all(|sheet| sheet.side.get().is_some())
        {
            let problem = Problem::new("a fight needs two sides")
                .help("give at least one combatant another `side`, or add enemies, as with --against \"8 orcs\"")
                .form_help("add someone to another side");
            match self.sheets().last() {
                Some(last) => last.side.fault(gate, problem),
                None => gate.fault_of("side", &self.place.span, problem),
            }
        }
        self.warn_of_like_sides(gate, &cast.sides);
        let mut combatants = cast.combatants(gate, &groups);
        if !self.has_own_morale() {
            combatants.iter_mut().flatten().for_each(|it| it.morale = None);
        }
        self.lighten_sleep(combatants.iter_mut().flatten());
        let house_rules = self.house_rules.get().map(|it| it.compile(gate, &cast.sides)).unwrap_or_default();
        let ground = self.ground();
        self.warn_of_an_idle_distance(gate);
        if ground.is_brawl() {
            self.sheets().iter().for_each(|sheet| sheet.check_for_a_brawl(gate, &house_rules));
        }
        let max_rounds = self.max_rounds.value().unwrap_or(Encounter::USUAL_MAX_ROUNDS);
        let mut compiler = script::Compiler::new(gate, &cast, &ground, combatants.iter().map(Option::as_ref).collect());
        let states = self.state.get().map(|rows| compiler.states(rows)).unwrap_or_default();
        let scripts = compiler.rounds(self.round.items(), max_rounds);
        let mut encounter = Encounter {
            title: self.title.value(),
            book: self.catalogue.book().clone(),
            ground,
            house_rules,
            max_rounds,
            fights_to_come: self.fights_to_come.or_default(),
            scripts,
            common_powers: compiler.common,
            saves: self.saves.value(),
            states,
            ..Encounter::plain(cast.sides, combatants.into_iter().collect::<Option<_>>()?)
        };
        encounter.room = self.room(gate, &groups, &encounter.sides, goal::party(&encounter));
        if encounter.dice_in_a_round() > limits::DICE {
            self.combatant.fault(gate, Problem::new(format!("a round throws at most {} dice", limits::DICE)));
        }
        self.warn_of_idle_morale(gate, &encounter);
        self.warn_of_idle_keys(gate, &encounter);
        Some(encounter)
    }

    /// The house rule outranks the key at the top.
    pub(super) fn has_own_morale(&self) -> bool {
        match self.house_rules.get().and_then(|rules| rules.morale.get()) {
            Some(&Morale::Own(is_on)) => is_on,
            _ => self.morale.value().unwrap_or(true),
        }
    }

    fn warn_of_idle_morale(&self, gate: &Gate, encounter: &Encounter) {
        if self.morale.value() == Some(false) && !encounter.house_rules.morale.is_empty() {
            let problem = Problem::new("a side that the house rules give a `morale` still rolls it");
            self.morale.warn(gate, problem.help("take that house rule out"));
        }
        let has_a_score = encounter.combatants.iter().any(|it| it.morale.is_some());
        if self.has_own_morale() && !has_a_score && encounter.house_rules.morale.is_empty() {
            for sheet in self.sheets().iter().filter(|sheet| sheet.leader.or_default()) {
                let problem = Problem::new("a leader's fall calls for no roll, because nobody has a `morale`");
                sheet.leader.warn(gate, problem.help("give his followers a score, such as 8"));
            }
        }
    }

    /// Checks each sheet alone. Whom they name is left for the whole encounter.
    pub(super) fn groups(&self, gate: &Gate) -> Option<Vec<Group<'_>>> {
        let mut count = 0;
        let groups = self.sheets().iter().take_while(|_| !gate.has_too_many_faults()).map(|sheet| {
            let group = Group::of(gate, sheet);
            count += group.copies.len();
            if count > limits::COMBATANTS {
                sheet.count.fault(gate, Problem::new(format!("a fight has at most {} combatants", limits::COMBATANTS)));
            }
            (count <= limits::COMBATANTS).then_some(group)
        });
        groups.collect()
    }

    /// A misspelt side is a third side, which would fight its own friends.
    fn warn_of_like_sides(&self, gate: &Gate, sides: &[String]) {
        /// A file with more sides than this means to have them.
        const MOST: usize = 20;
        for (place, side) in sides.iter().enumerate().filter(|_| sides.len() <= MOST) {
            let doubtful =
                |earlier: &&String| look_alike(side, earlier) || sides.len() > 2 && is_slip_for(side, earlier);
            if let Some(like) = sides[..place].iter().find(doubtful)
                && let Some(sheet) = self.sheets().iter().find(|sheet| sheet.side.get() == Some(side))
            {
                let problem =
                    Problem::new(format!("{} and {} are two sides, and will fight", quote(like), quote(side)));
                sheet.side.warn(gate, problem.help("if they are one side, spell them alike"));
            }
        }
    }

    /// Reads a sheet that was stored apart from it, with its catalogue.
    pub fn stored_sheet(&self, stored: &affray_gate::Form) -> Option<Sheet> {
        Sheet::of_draft(&Gate::lenient(), &json::table(stored), &self.catalogue)
    }
}

/// A description is stored with the keys of its file. A key that no longer reads keeps its words, and is refused only when it is next checked.
impl<'de> Deserialize<'de> for Description {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let root = json::table(&Deserialize::deserialize(deserializer)?);
        Self::of_draft(&Gate::lenient(), &root).ok_or_else(|| D::Error::custom("this is not an encounter"))
    }
}

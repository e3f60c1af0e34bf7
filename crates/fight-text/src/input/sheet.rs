//! A `[[combatant]]` entry, which may stand for a group. This is the one list of its keys.

use std::collections::BTreeMap;
use std::sync::Arc;

use affray_dice::Dice;
use affray_fight::{
    Armour, Calling, Class, Condition, Cue, Deed, Defences, Folk, HitDice, LastingEffect, Modifier, Post, Power,
    SaveKind, Weapon,
};
use affray_gate::key::Shape::{self, Choice, Either, Figure, Flag, Many, Named, Table, Text, Whole};
use affray_gate::key::names;
use affray_gate::words::quote;
use affray_gate::{Entry, Fields, Gate, Node, Problem, Value, json};
use serde::Serialize;

use super::catalogue::Catalogue;
use super::feet::{self, FEET};
use super::keys::{AC, LASTING_EFFECT, MODIFIER};
use super::powers::keys::{CONDITION, ONE_POWER, SAVE_CHANCES, USES, WORDS};
use super::powers::{defences, list, vocabulary};
use super::profile::Ability;
use super::rules::keys::{ATTACK_BONUS, THAC0};
use super::value::{self, Names, Speeds};
use super::{armoury, include, overlay, profile, room, rules, speed};
use crate::limits;

const PLUS: Shape = Whole(*value::PLUS.start() as i64, *value::PLUS.end() as i64);
const HIT_POINTS: Shape = Whole(1, limits::HIT_POINTS as i64);

affray_gate::table! {
    pub struct Sheet(catalogue: Arc<Catalogue>) {
        /// What the combatant is called. No two may be alike.
        name: String = Text, one(value::name);
        /// The side that it fights for.
        side: String = Text, one(value::name);
        /// Makes a numbered group of this many: a number, or dice such as "2d4".
        count: Dice = room::COUNT, one(room::count);
        /// A monster in the bestiary, whose figures stand unless they are given here.
        monster: () = Text, kept();
        /// A character's class, which needs a `level`. An elf is a fighter/mage, and a dwarf or a halfling is a fighter.
        class: Option<Calling> = Choice(|| names(value::callings())), one(value::one_of("a class", value::callings()));
        /// A character's level.
        level: u16 = Whole(0, limits::LEVEL as i64), whole();
        /// A monster's hit dice, such as 4, "4+1", "1/2", or "0+hp" for a dragon or golem.
        hd | hit_dice: Option<HitDice> = Figure, one(value::hit_dice);
        /// Hit points, or a list for a group. A monster's are otherwise rolled.
        hp | hit_points: HitPoints = Many(&HIT_POINTS), with(HitPoints::read);
        /// Full hit points, for one who starts wounded.
        max_hp: i32 = HIT_POINTS, whole();
        /// Descending armour class, in which 9 is unarmoured. It outranks `armor`.
        ac: i32 = AC, one(value::ac);
        /// Armour in the armoury, such as "chain" or "plate +1".
        armor | armour: Gear<Armour> = Text, one(|it| armoury::armour(&catalogue.armoury, value::text(it)?).map(gear));
        /// Whether a shield goes with the `armor`.
        shield: bool = Flag, flag();
        /// The shield's magic. It implies a shield.
        shield_plus: i32 = PLUS, whole();
        /// The armour's magic.
        armor_plus | armour_plus: i32 = PLUS, whole();
        /// A percentage off attackers' chances.
        defense | defence: i32 = Figure, one(value::percent);
        /// Dice for each attack, such as "1d3/1d3/1d6". It outranks the weapon's.
        damage: Vec<Dice> = Many(&Figure), one(value::attacks);
        /// Repeats the one attack this many times a round.
        attacks: usize = Whole(1, limits::ATTACKS as i64), whole();
        /// A weapon in the armoury, such as "spear" or "mace +1".
        weapon: Gear<Weapon> = Text, one(|it| armoury::weapon(&catalogue.armoury, value::text(it)?).map(gear));
        /// The weapon's magic.
        weapon_plus: i32 = PLUS, whole();
        /// A second weapon in the armoury, to throw or shoot.
        missile: Gear<Weapon> = Text, one(|it| armoury::weapon(&catalogue.armoury, value::text(it)?).map(gear));
        /// Whether it fights with a weapon, and not with teeth and claws.
        armed: bool = Flag, flag();
        /// A bonus to hit in melee, such as "+10%". Under the d20 book it may be a score, which adds to damage too.
        str: Ability = Figure, with(|it, key| profile::ability(it, key, catalogue.book()));
        /// A bonus to hit with missiles, such as "+5%". Under the d20 book it may be a score, which betters AC too.
        dex: Ability = Figure, with(|it, key| profile::ability(it, key, catalogue.book()));
        /// A character's people.
        race: Option<Folk> = Choice(|| names(value::RACES)), one(value::one_of("a race", value::RACES));
        /// Feet, or steps of 50 lb, beyond man-size, for grappling.
        size: i32 = Whole(0, 1000), whole();
        /// How many legs, for grappling.
        legs: u16 = Whole(0, 1000), whole();
        /// Feet a round, such as 40 or "120' (40')". Without it, the armour's, or 30 if none is named.
        r#move | mv | movement | speed: Speeds = Figure, with(speed::of_move);
        /// Feet a round in the air. False keeps a flier on the ground.
        fly: u16 = Either(&[Flag, Figure]), one(speed::of_fly);
        /// The conditions in force at the start.
        conditions: Vec<Condition> = Many(&CONDITION), each(value::condition);
        /// Standing modifiers.
        modifiers: Vec<Modifier> = Many(&Table(MODIFIER, &["label", "to_hit|to_be_hit|grapple|to_save"])),
            with(profile::modifiers);
        /// Modifiers that a cure can end, such as a curse.
        effects: Vec<LastingEffect> = Many(&Table(LASTING_EFFECT, &["label"])), with(profile::lasting_effects);
        /// Powers, such as "sleep x2", in the order they are considered.
        powers | spells: Vec<Arc<Power>> = Many(&ONE_POWER), with(|it, key| Some(catalogue.powers.list(it, key)));
        /// Powers on top of those of the monster or the class.
        extra_powers: Vec<Arc<Power>> = Many(&ONE_POWER), with(|it, key| Some(catalogue.powers.list(it, key)));
        /// The manoeuvre that goes with each of its melee attacks, such as "offensive blow".
        manoeuvre | maneuver: Vec<Arc<Power>> = ONE_POWER, with(|it, key| Some(catalogue.powers.list(it, key)));
        /// The uses of each power that are gone already.
        used: BTreeMap<String, u16> = Named(&USES), one(list::used);
        /// The percent chance to save, or one for each kind. Under the d20 book, a bare 1 to 20 is the roll needed.
        save | saves: BTreeMap<SaveKind, i32> = Either(&[Figure, Table(SAVE_CHANCES, &[])]), with(|it, key| defences::saves(it, key, catalogue.book()));
        /// The class and level that it saves as, such as "fighter 4" or "F4". `save` outranks it.
        save_as | saves_as: (Class, Option<Folk>) = Text, one(|it| value::parse_class_and_level(value::text(it)?));
        /// The kinds of harm, and the conditions, that do nothing to it.
        immune: Vec<String> = WORDS, with(|it, key| Some(catalogue.powers.words().harms(it, key, stops_all)));
        /// The kinds of harm, and the conditions, that are halved for it.
        resists: Vec<String> = WORDS, with(|it, key| Some(catalogue.powers.words().harms(it, key, stops_all)));
        /// The least magic weapon that hurts it.
        needs_plus: i32 = Whole(0, *value::PLUS.end() as i64), whole();
        /// The kinds, such as "silver", that get past `needs_plus` or an immunity to damage.
        hurt_by: Vec<String> = WORDS, with(|it, key| Some(catalogue.powers.words().kinds(it, key)));
        /// The percent chance that an enemy's magic fails on it.
        magic_resistance: u8 = Figure, one(value::chance);
        /// What it is, such as "undead" or "person", for the powers that ask.
        tags: Vec<String> = WORDS, with(|it, key| Some(vocabulary::words(it, key, vocabulary::tag)));
        /// What sort of harm its weapons do, such as "silver" or "fire".
        weapon_kind: String = Text, one(vocabulary::read_kind);
        /// A score on 2d6 or a chance, such as 8 or "60%". It is rolled when its side is shaken, but 12 never is.
        morale | ml: u8 = Figure, one(value::morale);
        /// Its enemies fight the others first, then wear it down and grapple.
        wanted_alive: bool = Flag, flag();
        /// A leader's fall calls for a morale roll.
        leader: bool = Flag, flag();
        /// The deed when no script says otherwise.
        tactic: Deed = Choice(|| names(value::deeds())), one(|it| value::parse_deed(value::text(it)?));
        /// "sensible", "random", "weakest", "nearest", or whom to go for first: an enemy, a group or a list.
        target: Names = Many(&Text), one(Names::read);
        /// Front or back. Without it, mages and those who mean to shoot stand behind.
        rank: Post = Choice(|| names(value::RANKS)), one(value::one_of("a rank", value::RANKS));
        /// Its own feet from the enemy, where that differs from its side's.
        distance: u16 = FEET, one(feet::feet);
        /// It comes at the enemy's back rank.
        from_behind: bool = Flag, flag();
        /// On a ledge or across a chasm: it neither gives nor takes a melee blow, except with a flier.
        out_of_reach: bool = Flag, flag();
        /// A percentage off missiles aimed at it.
        cover: u8 = Figure, one(value::chance);
        /// The round in which it first acts, or "alarm", or "alarm + 2". The fight waits for it.
        arrives: Option<Cue> = room::CUE, one(room::cue);
        /// The same for one who begins asleep, unless he is hurt sooner. Without it, 2. False is only when hurt.
        wakes: Option<Cue> = room::CUE, one(room::cue);
        /// Kept from the players' screens until revealed.
        hidden: bool = Flag, flag();
        /// An ability that is not simulated. The log prints it as a reminder.
        note: String = Text, one(value::note);
        /// Why a power may be missing. It is shown beside every figure until it is removed, or set to false.
        incomplete: String = Either(&[Flag, Text]), one(incomplete);
        /// Under the d20 book, its roll to hit AC 0, in place of the table's.
        thac0: i32 = THAC0, one(rules::thac0);
        /// The same for ascending AC: 19 less its `thac0`.
        attack_bonus: i32 = ATTACK_BONUS, whole();
    }
}

fn incomplete(node: &Node) -> Result<String, Problem> {
    value::flag(node)
        .map(|is_set| if is_set { "no reason is given" } else { "" }.to_owned())
        .or_else(|_| value::note(node))
}

fn stops_all(word: &str) -> bool {
    word == Defences::ALL_DAMAGE
}

/// A row of the armoury, and the magic plus that was written with its name.
pub type Gear<T> = (T, Option<i32>);

fn gear<T: Clone>((row, plus): (&T, Option<i32>)) -> Gear<T> {
    (row.clone(), plus)
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum HitPoints {
    All(i32),
    Each(Vec<i32>),
}

impl HitPoints {
    fn read(fields: &Fields<'_>, key: &str) -> Option<Self> {
        let (node, figures) = (fields.node(key)?, fields.each(key, value::whole(1..=limits::HIT_POINTS)));
        match &node.value {
            Value::List(items) => (items.len() == figures.len()).then_some(Self::Each(figures)),
            _ => figures.first().copied().map(Self::All),
        }
    }

    pub(super) fn figures(&self) -> &[i32] {
        match self {
            Self::All(all) => std::slice::from_ref(all),
            Self::Each(each) => each,
        }
    }
}

impl Sheet {
    pub fn of_draft(gate: &Gate, node: &Node, catalogue: &Arc<Catalogue>) -> Option<Self> {
        let called = node.text_of("name").map_or(String::new(), |name| format!(" {}", quote(name)));
        Self::called(gate, node, &format!("the combatant{called}"), catalogue)
    }

    /// `what` is what its faults call it. Its AC is kept descending, so that it reads the same under any book.
    pub(super) fn called(gate: &Gate, node: &Node, what: &str, catalogue: &Arc<Catalogue>) -> Option<Self> {
        let mut sheet = Self::open(gate, node, what, catalogue)?;
        if let Some(ac) = sheet
            .ac
            .value()
            .map(|ac| rules::descending(catalogue.book(), ac))
            .filter(|&ac| sheet.ac.value() != Some(ac))
        {
            sheet.ac.set(ac);
        }
        match node.text_of("class").and_then(value::people) {
            Some(folk) if !sheet.race.is_given() => sheet.race.imply(Some(folk)),
            Some(folk) if sheet.race.get().is_some_and(|race| *race != Some(folk)) => {
                sheet.race.fault(gate, Problem::new("its `class` is of another race").help("remove `race`"));
            }
            _ => {}
        }
        Some(sheet)
    }

    /// With some keys as someone typed them, and without those that they displace.
    pub(super) fn with(&self, gate: &Gate, keys: &[(&str, String)]) -> Option<Self> {
        let node = json::table(&self.written()).moved_to(&self.place.span);
        let typed = keys.iter().map(|(key, text)| Entry::text(&node.span, key, text)).collect();
        Self::of_draft(gate, &Node::table(&node.span, overlay::lay(node.entries().to_vec(), typed)), &self.catalogue)
    }

    /// Whether it has this level, or these hit dice.
    pub fn is_at(&self, class: Class) -> bool {
        match class {
            Class::Character(_, level) => self.level.get() == Some(&level),
            Class::Monster(hit_dice) => self.hd.get() == Some(&Some(hit_dice)),
        }
    }

    /// A manoeuvre goes with the level that it needed.
    pub fn set_level(&mut self, class: Class) {
        if self.manoeuvre.items().iter().any(|power| !power.is_for(class)) {
            self.manoeuvre.clear();
        }
        match class {
            Class::Character(_, level) => self.level.set(level),
            Class::Monster(hit_dice) => self.hd.set_as(Some(hit_dice), hit_dice.to_string()),
        }
    }

    /// Whether its `target` is an enemy, and not a way of choosing one.
    pub fn names_a_target(&self) -> bool {
        self.target.get().is_some_and(|names| !names.0.iter().all(|name| include::is_any_enemy(name)))
    }
}

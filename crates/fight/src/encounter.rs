//! What a fight is played from. Play only borrows it; an edit at a live table makes a new `Fight` of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use affray_dice::Dice;
use serde::{Deserialize, Serialize};

use crate::sum::Tally;
use crate::{
    Calling, Class, Column, Cue, Die, Gait, GmAction, Ground, Modifier, Post, Power, PowerRef, Profile, Reach, Reason,
    Room, RuleBook, SaveKind, SaveTable, Script, State, is_default,
};

/// A combatant's place in the encounter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(pub u16);

/// A side's place in its encounter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Side(pub u16);

impl Id {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl Side {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

listed! {
    /// What a combatant does with a round. As a standing order, it is a tactic.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    #[serde(rename_all = "snake_case")]
    pub enum Deed in CASES {
        #[default]
        Wait = "wait",
        Attack = "attack",
        Shoot = "shoot",
        Hold = "hold",
        /// Hold, and do the d3.
        Crush = "crush",
        Tie = "tie",
        /// Use a power, which a declaration names.
        Use = "use",
        /// Run toward the enemy.
        Close = "close",
        /// Attack whoever comes, with any spear set, and stay put.
        Stand = "stand",
        /// Attack, and back away at half a `move`.
        Withdraw = "withdraw",
        /// Run from the fight.
        Flee = "flee",
        /// Attack, and run down an enemy who flees.
        Chase = "chase",
    }
}

impl Deed {
    /// Those that can be a tactic.
    pub const ALL: [Self; 8] =
        [Self::Wait, Self::Attack, Self::Shoot, Self::Hold, Self::Crush, Self::Tie, Self::Stand, Self::Chase];

    #[inline]
    pub fn reach(self) -> Option<Reach> {
        match self.with_hands() {
            Self::Attack => Some(Reach::Melee),
            Self::Shoot => Some(Reach::Missile),
            _ => None,
        }
    }

    /// Whether it means nothing in a brawl.
    pub fn needs_ground(self) -> bool {
        self.moves() && self != Self::Flee
    }

    /// Whether it is about movement, and so needs no target.
    #[inline]
    pub(crate) fn moves(self) -> bool {
        self.with_hands() != self
    }

    /// What it comes to before the movement phase.
    #[inline]
    pub(crate) fn with_hands(self) -> Self {
        match self {
            Self::Stand | Self::Withdraw | Self::Chase => Self::Attack,
            Self::Close | Self::Flee => Self::Wait,
            _ => self,
        }
    }

    /// What it comes to in the movement phase.
    #[inline]
    pub(crate) fn with_feet(self) -> Gait {
        match self {
            Self::Attack => Gait::Steps,
            Self::Shoot | Self::Hold | Self::Crush | Self::Tie | Self::Use => Gait::Stays,
            Self::Wait | Self::Stand => Gait::Sets,
            Self::Close => Gait::Runs,
            Self::Withdraw => Gait::Withdraws,
            Self::Flee => Gait::Flees,
            Self::Chase => Gait::Chases,
        }
    }

    #[inline]
    pub fn grapples(self) -> bool {
        matches!(self, Self::Hold | Self::Crush)
    }

    #[inline]
    pub(crate) fn is_at_close_quarters(self) -> bool {
        self.with_hands() == Self::Attack || self.grapples()
    }

    #[inline]
    pub fn takes_both_hands(self) -> bool {
        matches!(self, Self::Hold | Self::Crush | Self::Tie)
    }
}

/// How a combatant chooses among the enemies that he can reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Targeting {
    /// As `sense::targets` has it.
    #[default]
    Sensible,
    /// Afresh in every round.
    Random,
    /// Fewest hit points now, of those whom friends have not taken care of.
    Weakest,
    /// As the mindless do: whoever is nearest, until he is out.
    Nearest,
    /// One enemy, or any of a group. When none of them can be reached, anyone.
    Named { first: Id, last: Id },
}

impl Targeting {
    /// Whether he also thinks about the ground: holding it, giving way, and leaving a hopeless fight.
    #[inline]
    pub fn takes_thought(self) -> bool {
        !matches!(self, Self::Random | Self::Nearest)
    }

    /// Whether he would rather do nothing than strike one whom he cannot hurt.
    #[inline]
    pub(crate) fn minds_wards(self) -> bool {
        matches!(self, Self::Sensible | Self::Weakest)
    }

    /// Whether he remembers his foe from round to round.
    #[inline]
    pub(crate) fn keeps_a_foe(self) -> bool {
        !matches!(self, Self::Random | Self::Weakest)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Combatant {
    pub name: String,
    /// The name of the entry that this is a copy of, or else `name`.
    pub group: String,
    pub side: Side,
    pub profile: Profile,
    /// `None` for a monster whose hit points are rolled in each fight.
    pub hp: Option<i32>,
    /// Full hit points, for one who starts wounded.
    pub max_hp: Option<i32>,
    pub tactic: Deed,
    pub targeting: Targeting,
    /// Without one, see [`Encounter::posts`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub post: Option<Post>,
    /// The feet from the enemy's front, where that is not his side's distance.
    #[serde(default, skip_serializing_if = "is_default")]
    pub distance: Option<u16>,
    /// A percentage off missiles aimed at him.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cover: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cue: Option<Cue>,
    /// Unknown to the players, and so picked last.
    pub hidden: bool,
    /// Abilities that the engine does not simulate.
    pub note: Option<String>,
    /// Why a power may be missing.
    pub incomplete: Option<String>,
    /// The percent chance that he stands, when his side is shaken. See [`Encounter::morale`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub morale: Option<u8>,
    /// A leader's fall calls for a morale roll.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leader: bool,
    /// Enemies who choose for themselves fight the others first, and then try for a capture.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wanted_alive: bool,
    /// The uses of each power that were spent before the fight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: Vec<u16>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<LastingEffect>,
}

/// A curse, a disease or the like, that someone brings to a fight. It can be cured there, as a standing modifier cannot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastingEffect {
    #[serde(flatten)]
    pub modifier: Arc<Modifier>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Option<Box<str>>,
}

impl Combatant {
    /// Alone, and left to choose for himself.
    pub fn plain(name: String, side: Side, profile: Profile, hp: Option<i32>, tactic: Deed) -> Self {
        let (group, targeting) = (name.clone(), Targeting::default());
        Self {
            name,
            group,
            side,
            profile,
            hp,
            max_hp: None,
            tactic,
            targeting,
            post: None,
            distance: None,
            cover: 0,
            cue: None,
            hidden: false,
            note: None,
            incomplete: None,
            morale: None,
            leader: false,
            wanted_alive: false,
            spent: Vec::new(),
            effects: Vec::new(),
        }
    }
}

/// A fraction of a side, or a chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    pub part: u32,
    pub of: u32,
}

impl Share {
    pub fn reached_by(self, some: usize, all: usize) -> bool {
        some as u64 * u64::from(self.of) >= all as u64 * u64::from(self.part)
    }
}

/// None of these is Mahler's, and all are off unless asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HouseRules {
    /// Nobody goes round a line, and a back rank may strike. It gives even a brawl its ranks.
    pub back_rank: bool,
    /// How many may attack one combatant in melee, in place of the field's six.
    pub max_attackers: Option<u16>,
    /// The sides that flee, each once this share of it has fallen.
    pub flee_at: Vec<(Side, Share)>,
    /// The side that has the first round to itself.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ambush: Option<Side>,
    /// The sides that have one percent chance to stand, in place of each member's own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub morale: Vec<(Side, u8)>,
    /// A hit on this roll or less does double damage.
    #[serde(default, skip_serializing_if = "is_default")]
    pub critical: Option<u8>,
    /// A fallen character is dying, and dies this far below 0 hit points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dying: Option<u16>,
    /// A back rank that melee cannot reach cannot strike or grapple either.
    #[serde(default, skip_serializing_if = "is_default")]
    pub back_rank_idle: bool,
}

/// A checked encounter: every [`Id`] and [`Side`] in it exists.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encounter {
    pub title: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub book: Arc<RuleBook>,
    pub sides: Vec<String>,
    pub combatants: Vec<Combatant>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ground: Ground,
    #[serde(default, skip_serializing_if = "is_default")]
    pub room: Room,
    pub house_rules: HouseRules,
    pub max_rounds: u32,
    /// The fights that the first side must still face before its powers come back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fights_to_come: u16,
    /// What is scripted, by round number.
    pub scripts: BTreeMap<u32, Script>,
    /// The powers that anyone may be declared to use: manoeuvres, and the game master's inventions.
    #[serde(default, skip_serializing_if = "is_default")]
    pub common_powers: Vec<Arc<Power>>,
    /// In place of the built-in table, under a book that has none of its own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub saves: Option<Arc<SaveTable>>,
    /// One for each combatant, if the fight is taken up under way. A saved game has a situation in their place.
    #[serde(skip)]
    pub states: Vec<State>,
}

impl Encounter {
    pub const USUAL_MAX_ROUNDS: u32 = 1000;

    /// A percentile brawl, with no title, script or house rule.
    pub fn plain(sides: Vec<String>, combatants: Vec<Combatant>) -> Self {
        Self {
            title: None,
            book: RuleBook::percentile().clone(),
            sides,
            combatants,
            ground: Ground::default(),
            room: Room::default(),
            house_rules: HouseRules::default(),
            max_rounds: Self::USUAL_MAX_ROUNDS,
            fights_to_come: 0,
            scripts: BTreeMap::new(),
            common_powers: Vec::new(),
            saves: None,
            states: Vec::new(),
        }
    }

    /// `None` if an edit has taken the power away.
    #[inline]
    pub fn power(&self, user: Id, power: PowerRef) -> Option<&Power> {
        match power {
            PowerRef::Own(place) => self[user].profile.powers.get(usize::from(place)),
            PowerRef::Common(place) => self.common_powers.get(usize::from(place)),
        }
        .map(Arc::as_ref)
    }

    /// The first term of a saving throw. `class` is the profile's, less any levels drained.
    pub fn save<T: Tally>(&self, profile: &Profile, class: Class, kind: SaveKind) -> T {
        let (mut sum, level) = (T::default(), class.level());
        if let Some(&own) = profile.defences.saves.get(&kind) {
            sum.add(self.book.die().counted(own), || Reason::OwnSave);
        } else if let Some(matrix) = &self.book.matrix {
            let number = matrix.row(class, profile.folk).saves[kind as usize];
            sum.add(Die::chance_of(number), || Reason::SaveMatrix { class: Column::of(class, profile.folk), level });
        } else {
            let (chance, class) = self.saves.as_deref().unwrap_or_else(|| SaveTable::built_in()).chance(class, kind);
            sum.add(chance, || Reason::SaveTable { class, level });
        }
        sum
    }

    #[inline]
    pub fn ids(&self) -> impl Iterator<Item = Id> + Clone + use<> {
        (0..self.combatants.len() as u16).map(Id)
    }

    #[inline]
    pub fn side_ids(&self) -> impl Iterator<Item = Side> + Clone + use<> {
        (0..self.sides.len() as u16).map(Side)
    }

    /// The most that any round can throw, which is a fair measure of its work.
    pub fn dice_in_a_round(&self) -> u64 {
        let count = |dice: &Dice| 1 + dice.count();
        let attacks = self.combatants.iter().map(|combatant| {
            let [melee, missile] = [&combatant.profile.melee, &combatant.profile.missile];
            let blows = melee.attacks.iter().map(count).sum::<u64>().max(missile.attacks.iter().map(count).sum());
            let powers = |deeds: bool| combatant.profile.powers.iter().filter(move |it| it.when.is_deed() == deeds);
            let dice = |power: &Arc<Power>| {
                let hits = power.when.rides_on().map_or(1, |reach| combatant.profile.arm(reach).attacks.len());
                hits as u64 * power.dice_in_a_use(self.combatants.len() as u64)
            };
            powers(true).map(dice).fold(blows.max(1), u64::max) + powers(false).map(dice).sum::<u64>()
        });
        let scripted = self.scripts.values().map(|script| {
            let entries = script.interventions().map(|entry| match &entry.action {
                GmAction::Damage(dice) | GmAction::Heal(dice) => count(dice),
                GmAction::Power(power) => power.dice_in_a_use(1) * entry.on.len() as u64,
                _ => 1,
            });
            entries.sum::<u64>()
        });
        let trap = self.room.trap.iter().map(|trap| trap.power.dice_in_a_use(1) * self.combatants.len() as u64);
        attacks.sum::<u64>() + scripted.chain(trap).max().unwrap_or(0)
    }

    /// Room for effects that is seldom outgrown, so that play need not allocate.
    pub(crate) fn likely_effects(&self) -> usize {
        let entries = self.scripts.values().flat_map(Script::interventions);
        let scripted = entries.filter(|it| matches!(it.action, GmAction::Lay(..) | GmAction::Power(_)));
        let mut powers = self.combatants.iter().flat_map(|it| &it.profile.powers).chain(&self.common_powers);
        let each = if powers.any(|power| !power.effects().is_empty()) { 6 } else { 0 };
        scripted.map(|entry| entry.on.len()).sum::<usize>() + each * self.combatants.len()
    }

    #[inline]
    pub(crate) fn fights_to_come(&self, side: Side) -> u16 {
        if side == Side(0) { self.fights_to_come } else { 0 }
    }

    /// The percent chance that he stands, unless he never rolls for it.
    #[inline]
    pub fn morale(&self, who: Id) -> Option<u8> {
        let of_side = self.house_rules.morale.iter().find(|it| it.0 == self[who].side);
        of_side.map(|it| it.1).or(self[who].morale).filter(|&chance| chance < 100)
    }

    /// Whether anyone may have to roll for morale. One who is alone has no loss to be shaken by.
    pub fn rolls_morale(&self) -> bool {
        let has_a_friend = |who: Id| self.ids().any(|other| other != who && self[other].side == self[who].side);
        self.ids().any(|who| self.morale(who).is_some() && has_a_friend(who))
    }

    pub fn side_name(&self, side: Side) -> &str {
        &self.sides[side.index()]
    }

    #[inline]
    pub fn last_scripted_round(&self) -> u32 {
        self.scripts.last_key_value().map_or(0, |(&round, _)| round)
    }

    #[inline]
    pub fn script(&self, round: u32) -> &Script {
        self.scripts.get(&round).unwrap_or(Script::EMPTY)
    }

    /// Where each stands as he joins the fight.
    pub fn posts(&self) -> Vec<Post> {
        let hangs_back =
            |it: &Combatant| it.tactic == Deed::Shoot || matches!(it.profile.class, Class::Character(Calling::Mage, _));
        let post = |it: &Combatant| match self.ground.is_brawl() {
            true if self.house_rules.back_rank && it.post == Some(Post::Back) => Post::Back,
            true => Post::Front,
            false => it.post.unwrap_or(if hangs_back(it) { Post::Back } else { Post::Front }),
        };
        let mut posts: Vec<_> = self.combatants.iter().map(post).collect();
        if !self.ground.is_brawl() {
            crate::sense::posts::fall_back(self, &mut posts);
        }
        posts
    }
}

impl std::ops::Index<Id> for Encounter {
    type Output = Combatant;

    #[inline]
    fn index(&self, id: Id) -> &Combatant {
        &self.combatants[id.index()]
    }
}

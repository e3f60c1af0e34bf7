//! A situation as a few words, so that equal states can be found and merged.
//!
//! The layout follows from the encounter: what a fight cannot change takes no bits, and is read back
//! from its first situation. What has no fixed size is given a number when it is first seen.

mod bits;

use bits::{Numbering, Reader, Writer};

use crate::situation::{Nerve, Turns};
use crate::status::{Hurt, Turn};
use crate::{
    ActiveEffect, Class, Conditions, Declaration, Deed, Fate, Features, Fight, Footing, Gait, Id, On, Place, Post,
    PowerState, Script, Situation, Status,
};

/// Every feature that the layout knows to make room for.
const SUPPORTED: Features = {
    use Features as F;
    let powers = F::POWERS.and(F::HINDRANCES).and(F::HASTE).and(F::SUBDUAL).and(F::CURES).and(F::WARDS);
    let powers = powers.and(F::INVISIBILITY).and(F::CONFUSION).and(F::ROOM);
    let house_rules = F::CRITICALS.and(F::DYING).and(F::AMBUSH).and(F::MORALE);
    let books = F::BOOK.and(F::INITIATIVE);
    F::PLAIN.and(powers).and(house_rules).and(books).and(F::ORDERS).and(F::CAPTURE).and(F::FIELD).and(F::SENSE)
};
/// No larger fight has few enough states.
const MAX_COMBATANTS: usize = 63;
const NUMBER_BITS: u32 = 28;
const DEED_BITS: u32 = Deed::CASES.len().next_power_of_two().ilog2();
const HURT_BITS: u32 = Hurt::ALL.len().next_power_of_two().ilog2();

const POST_BITS: u32 = Post::ALL.len().next_power_of_two().ilog2();
const FOOTING_BITS: u32 = Footing::ALL.len().next_power_of_two().ilog2();
const GAIT_BITS: u32 = Gait::ALL.len().next_power_of_two().ilog2();

/// How one fight's states are packed: the same number of words for each combatant, and then one for the rest.
#[derive(Clone, Debug)]
pub struct Packing {
    layout: Layout,
    start: Situation,
    /// Whether each combatant can be healed. If not, it does not matter what his full hit points are.
    healable: Vec<bool>,
    /// The depth below which the fallen are all alike, unless the game master heals.
    floor: i32,
    personal: Numbering<Personal>,
    shared: Numbering<Shared>,
    scratch: Personal,
}

/// The bits of each field. One that cannot change has none.
#[derive(Clone, Copy, Debug)]
struct Layout {
    hp: u32,
    fate: u32,
    max_hp: u32,
    id: u32,
    conditions: u32,
    holds: bool,
    orders: bool,
    hurt: bool,
    places: bool,
    foes: bool,
    personal: bool,
    shared: bool,
    words_each: usize,
}

/// The part of a combatant's state that has no fixed size.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Personal {
    powers: PowerState,
    effects: Vec<ActiveEffect>,
    order: Option<Declaration>,
}

/// The part of a situation that is no one combatant's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Shared {
    routed: bool,
    begun: bool,
    stalled: bool,
    nerves: Vec<Nerve>,
    turns: Turns,
}

impl Packing {
    /// `None` if the fight is too large, or has a feature that there is no room for.
    pub fn of(fight: &Fight<'_>) -> Option<Self> {
        let (encounter, features) = (fight.encounter(), fight.features());
        if encounter.combatants.len() > MAX_COMBATANTS || !features.are_among(SUPPORTED) {
            return None;
        }
        let anyone = features.any_of(Features::SCRIPTS | Features::ORDERS);
        let heals = |healer: Id, who: Id| {
            let mut cures =
                encounter[healer].profile.powers.iter().filter(|it| it.healing().is_some() || !it.cures().is_empty());
            cures.any(|cure| match cure.on {
                On::User => healer == who,
                on => on.is_hostile() != (encounter[healer].side == encounter[who].side),
            })
        };
        let has_healer = |who: Id| encounter.ids().any(|healer| heals(healer, who));
        let healable = encounter.ids().map(|who| features.any_of(Features::HEALING) && (anyone || has_healer(who)));
        let floor = match anyone && features.any_of(Features::HEALING) {
            true => i32::MIN,
            false => -i32::from(encounter.house_rules.dying.unwrap_or(0)),
        };
        Some(Self {
            layout: Layout::of(fight),
            start: fight.situation().clone(),
            healable: healable.collect(),
            floor,
            personal: Numbering::default(),
            shared: Numbering::default(),
            scratch: Personal::default(),
        })
    }

    pub fn words_each(&self) -> usize {
        self.layout.words_each
    }

    pub fn words(&self) -> usize {
        self.start.statuses.len() * self.layout.words_each + usize::from(self.layout.shared)
    }

    /// The first words are the combatants', in order.
    #[inline]
    pub fn pack(&mut self, fight: &Fight<'_>, words: &mut Vec<u64>) {
        if self.layout.is_plain() { self.pack_as::<false>(fight, words) } else { self.pack_as::<true>(fight, words) }
    }

    pub fn unpack(&self, words: &[u64], script: &Script, fight: &mut Fight<'_>) {
        match self.layout.is_plain() {
            true => self.unpack_as::<false>(words, script, fight),
            false => self.unpack_as::<true>(words, script, fight),
        }
    }

    /// Takes the hit points out of a combatant's first word, and leaves only whether there are any.
    pub fn take_hp(&self, word: &mut u64) -> i32 {
        let field = (1 << self.layout.hp) - 1;
        let hp = (*word & field) as i32;
        *word = *word & !field | u64::from(hp > 0);
        hp
    }

    /// Whether he would give way when badly hurt. A drain changes how soon that is.
    fn minds_wounds(fight: &Fight<'_>, place: usize) -> bool {
        fight.board.tables.any_relief
            && matches!(fight.encounter().combatants[place].profile.class, Class::Character(..))
    }

    /// Without `WIDE`, it is compiled for a plain layout alone.
    fn pack_as<const WIDE: bool>(&mut self, fight: &Fight<'_>, words: &mut Vec<u64>) {
        let (layout, features, situation) = (self.layout, fight.features(), fight.situation());
        words.clear();
        for (place, status) in situation.statuses.iter().enumerate() {
            let Status {
                hp,
                max_hp,
                fate,
                conditions,
                holding,
                roped_by,
                place: spot,
                foe,
                is_unrolled,
                turn,
                derived: _,
            } = *status;
            let Turn { deed, target, ordered, listed, struck, gripped, hurt } =
                if fate.is_present() { turn } else { Turn::default() };
            let id = |id: Option<Id>| id.map_or(0, |id| u64::from(id.0) + 1);
            let healable = WIDE && self.healable[place];
            let matters = fate.is_present() || fate == Fate::Awaited || healable;
            let mut out = Writer::<WIDE> { words, word: 0, used: 0 };
            // Until the phase ends, healing or mercy can tell how far below 0 someone is.
            let may_recover = fate.is_present() && (healable || WIDE && features.any_of(Features::SUBDUAL));
            out.put(u64::from(if may_recover { hp } else { hp.max(self.floor) } as u32), layout.hp);
            out.put(fate as u64, layout.fate);
            out.put(deed as u64, DEED_BITS);
            out.put(if deed == Deed::Wait && !spot.gait.has_an_aim() { 0 } else { target.0.into() }, layout.id);
            if WIDE && layout.max_hp > 0 {
                out.put(
                    if healable || matters && Self::minds_wounds(fight, place) { max_hp as u64 } else { 0 },
                    layout.max_hp,
                );
            }
            if layout.conditions > 0 {
                out.put(if matters { conditions.0.into() } else { 0 }, layout.conditions);
            }
            if layout.holds {
                out.put(id(holding), layout.id);
                out.put(id(roped_by), layout.id);
                // Being struck matters only to someone who meant to use his hands.
                out.put(u64::from(struck && deed.takes_both_hands()) << 1 | u64::from(gripped), 2);
            }
            if layout.foes {
                out.put(id(foe.get()), layout.id);
            }
            if layout.orders {
                out.put(u64::from(ordered) << 1 | u64::from(listed), 2);
            }
            if WIDE && layout.hurt {
                out.put(hurt as u64, HURT_BITS);
            }
            if WIDE && layout.places {
                let Place { feet, post, footing, routed, came, gait } = if matters { spot } else { Place::default() };
                out.put((feet as u16).into(), u16::BITS);
                out.put(post as u64, POST_BITS);
                out.put(footing as u64, FOOTING_BITS);
                out.put(came as u64, GAIT_BITS);
                out.put(gait as u64, GAIT_BITS);
                out.put(u64::from(routed) << 1 | u64::from(is_unrolled), 2);
            }
            if WIDE && layout.personal {
                self.scratch.read(fight, Id(place as u16), matters);
                out.put(self.personal.number(&self.scratch), NUMBER_BITS);
            }
            out.finish();
            debug_assert!(layout.conditions > 0 || conditions == self.start.statuses[place].conditions);
            debug_assert!(layout.holds || holding.or(roped_by).is_none());
            debug_assert!(layout.personal || situation.powers[place] == self.start.powers[place]);
        }
        if layout.shared {
            let Situation { routed, begun, stalled, nerves, turns, statuses: _, effects: _, powers: _, orders: _ } =
                situation;
            words.push(self.shared.number(&Shared {
                routed: *routed,
                begun: *begun,
                stalled: *stalled,
                nerves: nerves.clone(),
                turns: turns.clone(),
            }));
        }
    }

    fn unpack_as<const WIDE: bool>(&self, words: &[u64], script: &Script, fight: &mut Fight<'_>) {
        let layout = self.layout;
        let write = |situation: &mut Situation| {
            situation.effects.clear();
            for (place, words) in words.chunks_exact(layout.words_each).take(situation.statuses.len()).enumerate() {
                let mut bits = Reader::<WIDE> { words, used: 0 };
                situation.statuses[place] = layout.status(&mut bits, &self.start.statuses[place]);
                if WIDE && layout.personal {
                    let Personal { powers, effects, order } = &self.personal.all[bits.take(NUMBER_BITS) as usize];
                    situation.powers[place] = *powers;
                    situation.effects.extend_from_slice(effects);
                    situation.orders.iter_mut().zip(order).for_each(|(orders, order)| orders[place].copy_from(order));
                }
            }
            if let Some(&word) = words.last().filter(|_| layout.shared) {
                let Shared { routed, begun, stalled, nerves, turns } = &self.shared.all[word as usize];
                (situation.routed, situation.begun, situation.stalled) = (*routed, *begun, *stalled);
                situation.nerves.clone_from(nerves);
                situation.turns.copy_from(turns);
            }
        };
        fight.board.rewrite(write, |who| script.targets_of(who));
        fight.piles.form(&fight.board);
    }
}

impl Layout {
    fn of(fight: &Fight<'_>) -> Self {
        use Features as F;
        let (encounter, has) = (fight.encounter(), |features| fight.features().any_of(features));
        let most_hp = encounter.ids().map(|who| match (encounter[who].hp, encounter[who].profile.class) {
            (None, Class::Monster(hit_dice)) => hit_dice.most().max(fight[who].max_hp),
            _ => fight[who].max_hp.max(fight[who].hp),
        });
        let bits = |most: u32| u32::BITS - most.leading_zeros();
        let hp = bits(most_hp.fold(1, i32::max) as u32);
        let mut layout = Self {
            hp: if has(F::HEALING | F::DYING | F::SUBDUAL) { i32::BITS } else { hp },
            max_hp: if has(F::HEALING) || has(F::POWERS) && fight.board.tables.any_relief { hp } else { 0 },
            fate: bits(if has(F::ROOM) { Fate::Absent } else { Fate::Fled } as u32),
            id: bits(encounter.combatants.len() as u32),
            conditions: if has(F::CONFUSION | F::ROOM) {
                Conditions::BITS
            } else if has(F::EFFECTS | F::GRAPPLERS | F::STRAY_HOLDS | F::HINDRANCES) {
                Conditions::USUAL_BITS
            } else {
                0
            },
            holds: has(F::GRAPPLERS | F::STRAY_HOLDS | F::ORDERS),
            orders: has(F::SCRIPTS | F::ORDERS),
            hurt: has(F::POWERS | F::HINDRANCES),
            personal: has(F::EFFECTS | F::POWERS | F::HINDRANCES | F::ORDERS | F::ROOM),
            places: has(F::FIELD),
            foes: has(F::SENSE),
            shared: has(F::FLIGHT | F::MORALE | F::AMBUSH | F::FIELD | F::INITIATIVE),
            words_each: 0,
        };
        // Reading blank words is the one sure way to count those that the fields take.
        let mut blank = Reader::<true> { words: &[0; 8], used: 0 };
        layout.status(&mut blank, &Status::default());
        blank.take(if layout.personal { NUMBER_BITS } else { 0 });
        layout.words_each = 9 - blank.words.len();
        layout
    }

    /// One word each, with no healing, mercy, powers or field.
    #[inline]
    fn is_plain(self) -> bool {
        self.words_each == 1 && self.hp < i32::BITS && !self.hurt && !self.places && !self.personal
    }

    #[inline(always)]
    fn status<const WIDE: bool>(self, bits: &mut Reader<'_, WIDE>, start: &Status) -> Status {
        let id = |value: u64| value.checked_sub(1).map(|id| Id(id as u16));
        let (hp, fate) = (bits.take(self.hp) as i32, Fate::ALL[bits.take(self.fate) as usize]);
        let deed = Deed::CASES.get(bits.take(DEED_BITS) as usize).copied().unwrap_or_default();
        let turn = Turn { deed, target: Id(bits.take(self.id) as u16), ..Turn::default() };
        let mut status = Status {
            hp,
            max_hp: hp.max(start.max_hp),
            fate,
            turn,
            conditions: start.conditions,
            place: start.place,
            ..Status::default()
        };
        if WIDE && let max_hp @ 1.. = bits.take(self.max_hp) {
            status.max_hp = max_hp as i32;
        }
        if self.conditions > 0 {
            status.conditions = Conditions(bits.take(self.conditions) as u32);
        }
        let flags = |both: u64| (both & 2 != 0, both & 1 != 0);
        if self.holds {
            (status.holding, status.roped_by) = (id(bits.take(self.id)), id(bits.take(self.id)));
            (status.turn.struck, status.turn.gripped) = flags(bits.take(2));
        }
        if self.foes {
            status.foe = id(bits.take(self.id)).into();
        }
        if self.orders {
            (status.turn.ordered, status.turn.listed) = flags(bits.take(2));
        }
        if WIDE && self.hurt {
            status.turn.hurt = Hurt::ALL[bits.take(HURT_BITS) as usize];
        }
        if WIDE && self.places {
            let place = &mut status.place;
            (place.feet, place.post) = (bits.take(u16::BITS) as i16, Post::ALL[bits.take(POST_BITS) as usize]);
            place.footing = Footing::ALL[bits.take(FOOTING_BITS) as usize];
            [place.came, place.gait] = [(); 2].map(|()| Gait::ALL[bits.take(GAIT_BITS) as usize]);
            (place.routed, status.is_unrolled) = flags(bits.take(2));
        }
        status
    }
}

impl Personal {
    /// Leaves out what can no longer make a difference: everything, unless the combatant `matters`.
    fn read(&mut self, fight: &Fight<'_>, who: Id, matters: bool) {
        let (situation, curable) = (fight.situation(), fight.features().any_of(Features::CURES));
        self.powers = if matters { situation.powers[who.index()] } else { PowerState::default() };
        self.powers.slain_by = self.powers.slain_by.filter(|_| curable);
        self.effects.clear();
        let own = situation.effects.iter().filter(|active| active.on == who && matters);
        self.effects
            .extend(own.map(|it| ActiveEffect { origin: it.origin.filter(|_| it.bound || curable), ..it.clone() }));
        self.effects.sort_by(|a, b| a.effect.name().cmp(b.effect.name()));
        if let Some(order) = fight.board.order(who) {
            let idle = Declaration::by_tactic(fight.encounter(), who);
            self.order.get_or_insert_with(|| idle.clone()).copy_from(if matters { order } else { &idle });
        }
    }
}

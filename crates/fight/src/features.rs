//! Which of the rules a fight can call on, worked out once.
//!
//! A short cut names the features that it supports, and refuses a fight with any other. The
//! patterns here name every field, so a new one does not compile until it is given a feature.

use std::ops::{BitOr, BitOrAssign};

use crate::field::bearing;
use crate::{
    Act, Combatant, Condition, Conditions, Declaration, Deed, Defences, Effect, Encounter, GmAction, HouseRules, Power,
    PowerState, Profile, Reach, Room, RuleBook, Script, Situation, Status, Stroke, Targeting, When, to_hit,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(u32);

impl Features {
    /// Blows and missiles at random enemies, and nothing else.
    pub const NONE: Self = Self(0);

    pub const SCRIPTS: Self = Self(1);
    /// Someone means to grapple or tie.
    pub const GRAPPLERS: Self = Self(1 << 1);
    /// Someone may have a hold that his tactic would not have made.
    pub const STRAY_HOLDS: Self = Self(1 << 2);
    /// Conditions and modifiers come and go.
    pub const EFFECTS: Self = Self(1 << 3);
    /// Someone weighs one choice against another.
    pub const SENSE: Self = Self(1 << 4);
    /// A side flees at a set share of losses.
    pub const FLIGHT: Self = Self(1 << 5);
    pub const HEALING: Self = Self(1 << 6);

    pub const POWERS: Self = Self(1 << 7);
    /// Someone may be helpless, charmed, hasted, slowed or the like.
    pub const HINDRANCES: Self = Self(1 << 8);
    pub const HASTE: Self = Self(1 << 9);
    pub const SUBDUAL: Self = Self(1 << 10);
    pub const CURES: Self = Self(1 << 11);
    /// Some weapons do less to someone.
    pub const WARDS: Self = Self(1 << 12);
    pub const CRITICALS: Self = Self(1 << 13);
    pub const DYING: Self = Self(1 << 14);
    pub const AMBUSH: Self = Self(1 << 15);
    pub const MORALE: Self = Self(1 << 16);
    /// Ranks, width or distance have some bearing.
    pub const FIELD: Self = Self(1 << 17);
    /// Deeds and targets stand from round to round, as at a live table.
    pub const ORDERS: Self = Self(1 << 18);
    /// Someone is wanted alive.
    pub const CAPTURE: Self = Self(1 << 19);
    pub const INVISIBILITY: Self = Self(1 << 20);
    pub const CONFUSION: Self = Self(1 << 21);
    /// A blow is rolled on a d20, or does some least damage.
    pub const BOOK: Self = Self(1 << 22);
    /// The sides take turns.
    pub const INITIATIVE: Self = Self(1 << 23);

    /// Someone may be surprised, late, dozing or left out by the dice, or there is a trap.
    pub const ROOM: Self = Self(1 << 24);

    /// What the plain round supports. It is compiled without the rest.
    pub(crate) const PLAIN: Self = Self::SCRIPTS
        .and(Self::GRAPPLERS)
        .and(Self::STRAY_HOLDS)
        .and(Self::EFFECTS)
        .and(Self::FLIGHT)
        .and(Self::HEALING);

    /// Under these, nothing changes what is kept of powers, nerves or orders.
    pub(crate) const OF_WEAPONS: Self =
        Self::PLAIN.and(Self::FIELD).and(Self::SENSE).and(Self::BOOK).and(Self::INITIATIVE);

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn any_of(self, some: Self) -> bool {
        self.0 & some.0 != 0
    }

    #[inline]
    pub fn are_among(self, supported: Self) -> bool {
        self.0 & !supported.0 == 0
    }

    #[inline(always)]
    pub fn only(self, some: Self) -> Self {
        Self(self.0 & some.0)
    }

    fn when(self, applies: bool) -> Self {
        if applies { self } else { Self::NONE }
    }

    pub(crate) fn of(encounter: &Encounter, situation: &Situation) -> Self {
        // Common powers count only where something names them. All of the field is weighed in `bearing`.
        let Encounter {
            title: _,
            sides: _,
            max_rounds: _,
            fights_to_come: _,
            saves: _,
            states: _,
            common_powers: _,
            ground: _,
            room,
            book,
            combatants,
            house_rules,
            scripts,
        } = encounter;
        let scripts = scripts.values().map(|script| Self::of_script(encounter, script) | Self::SCRIPTS);
        let mut strengths = vec![0; encounter.sides.len()];
        combatants.iter().for_each(|it| strengths[it.side.index()] += 1);
        let each = combatants.iter().map(|it| {
            let stabs = to_hit::backstab(book, it.profile.class, it.profile.conditions, Reach::Melee).is_some();
            Self::of_combatant(it, combatants.len() - strengths[it.side.index()]) | Self::EFFECTS.when(stabs)
        });
        let fixed = each.chain(scripts).chain([
            Self::MORALE.when(encounter.rolls_morale()),
            Self::of_book(book),
            Self::of_room(room),
        ]);
        let field = Self::FIELD.when(bearing::on_fight(encounter, situation));
        fixed.fold(field | Self::of_house_rules(house_rules) | Self::of_situation(encounter, situation), Self::and)
    }

    fn of_book(book: &RuleBook) -> Self {
        // The rest are in the combatants' figures, or in sums that every path shares.
        #[rustfmt::skip]
        let RuleBook {
            matrix, least_damage, initiative, backstab,
            name: _, magic_damage: _, bands: _, ranges: _, two_handed_last: _, morale_on_2d6: _, turning: _,
        } = book;
        Self::BOOK.when(matrix.is_some() || *least_damage > 0 || backstab.is_some())
            | Self::INITIATIVE.when(initiative.is_some())
    }

    fn of_room(Room { counts, surprise, trap, alarm: _ }: &Room) -> Self {
        Self::ROOM.when(!counts.is_empty())
            | (Self::ROOM | Self::AMBUSH).when(!surprise.is_empty())
            | trap.as_ref().map_or(Self::NONE, |trap| Self::ROOM | Self::of_power(&trap.power))
    }

    fn of_house_rules(rules: &HouseRules) -> Self {
        #[rustfmt::skip]
        let HouseRules {
            flee_at, ambush, critical, dying, morale: _, back_rank: _, back_rank_idle: _, max_attackers: _,
        } = rules;
        Self::FLIGHT.when(!flee_at.is_empty())
            | Self::AMBUSH.when(ambush.is_some())
            | Self::CRITICALS.when(critical.is_some())
            | Self::DYING.when(dying.is_some())
    }

    fn of_combatant(combatant: &Combatant, enemies: usize) -> Self {
        #[rustfmt::skip]
        let Combatant {
            profile, tactic, targeting, wanted_alive, hidden, cue,
            name: _, group: _, side: _, hp: _, max_hp: _, note: _, incomplete: _, morale: _, leader: _, spent: _, effects: _,
            post: _, distance: _, cover: _,
        } = combatant;
        #[rustfmt::skip]
        let Profile {
            conditions, powers, defences,
            thac0: _, class: _, strength: _, dexterity: _, defense: _, ac: _, ac_empty_handed: _, armour_plus: _, mail: _,
            armed: _, melee: _, missile: _, folk: _, size: _, legs: _, modifiers: _, speed: _, fly: _,
        } = profile;
        let Defences { needs_plus, immune, resists, saves: _, hurt_by: _, magic_resistance: _, tags: _ } = defences;
        let own = Self::GRAPPLERS.when(tactic.takes_both_hands())
            | (Self::CAPTURE | Self::GRAPPLERS | Self::STRAY_HOLDS).when(*wanted_alive)
            | Self::SENSE.when(
                *targeting != Targeting::Random && enemies > 1 || *hidden || powers.iter().any(|it| it.when.is_deed()),
            )
            | Self::WARDS.when(*needs_plus > 0 || !immune.is_empty() || !resists.is_empty())
            | Self::ROOM.when(cue.is_some())
            | Self::of_conditions(*conditions);
        powers.iter().map(|power| Self::of_power(power)).fold(own, Self::and)
    }

    fn of_power(power: &Power) -> Self {
        let each = power.does.iter().map(|act| match act {
            Act::Damage(_) | Act::Slay | Act::Drain(_) | Act::Flee | Act::Turn(_) => Self::NONE,
            Act::Cure(_) => Self::HEALING | Self::CURES,
            Act::Dispel => Self::CURES,
            Act::Heal(_) => Self::HEALING,
            Act::Seize => Self::STRAY_HOLDS,
            Act::Subdue => Self::SUBDUAL.when(power.when == When::Attack),
            Act::Lay(effects) => effects.iter().map(Self::of_effect).fold(Self::NONE, Self::and),
        });
        let disarming = Self::of_effect(&Effect::Condition(Condition::Disarmed)).when(power.stroke == Stroke::Disarm);
        each.fold(Self::POWERS | disarming, Self::and)
    }

    fn of_effect(effect: &Effect) -> Self {
        Self::EFFECTS
            | match effect {
                Effect::Condition(condition) => Self::of_conditions(Conditions::of(&[*condition])),
                Effect::Modifier(_) => Self::NONE,
                Effect::Ongoing(_) | Effect::Images(_) => Self::POWERS,
            }
    }

    fn of_conditions(conditions: Conditions) -> Self {
        Self::HINDRANCES.when(conditions.0 & !Conditions::of(&Condition::ONLY_IN_GRAPPLING).0 != 0)
            | Self::HASTE.when(conditions.has(Condition::Hasted))
            | Self::INVISIBILITY.when(conditions.has(Condition::Invisible))
            | Self::ROOM.when(conditions.has(Condition::Dozing))
            | Self::CONFUSION.when(conditions.has(Condition::Confused))
    }

    pub(crate) fn of_script(encounter: &Encounter, script: &Script) -> Self {
        let actions = script.interventions().map(|intervention| Self::of_action(&intervention.action));
        actions.fold(Self::of_declarations(encounter, &script.declarations), Self::and)
    }

    fn of_declarations(encounter: &Encounter, declarations: &[Declaration]) -> Self {
        let each = declarations.iter().map(|declaration| {
            let power = declaration.power.and_then(|power| encounter.power(declaration.who, power));
            power.map_or(Self::POWERS.when(declaration.deed == Deed::Use), Self::of_power)
                | Self::GRAPPLERS.when(declaration.deed.takes_both_hands())
                | Self::STRAY_HOLDS.when(declaration.deed.grapples())
                | Self::FIELD.when(bearing::on_declaration(encounter, declaration))
        });
        each.fold(Self::NONE, Self::and)
    }

    pub(crate) fn of_action(action: &GmAction) -> Self {
        match action {
            GmAction::Damage(_) | GmAction::Free | GmAction::Leave => Self::NONE,
            GmAction::Heal(_) | GmAction::Rejoin => Self::HEALING,
            GmAction::Lay(effect, _) => Self::of_effect(effect),
            GmAction::Clear(_) => Self::EFFECTS,
            GmAction::Move { .. } => Self::FIELD,
            GmAction::Power(power) => Self::of_power(power),
            GmAction::Uses { .. } => Self::POWERS,
        }
    }

    fn of_situation(encounter: &Encounter, situation: &Situation) -> Self {
        let Situation { statuses, effects, powers, orders, nerves, routed: _, begun: _, stalled: _, turns: _ } =
            situation;
        let status = |status: &Status| {
            Self::STRAY_HOLDS.when(status.holding.is_some() || status.roped_by.is_some())
                | Self::ROOM.when(!status.fate.took_part())
                | Self::of_conditions(status.conditions)
        };
        let effects = effects.iter().map(|it| Self::of_effect(&it.effect) | Self::POWERS.when(it.origin.is_some()));
        let orders = orders.iter().map(|orders| Self::ORDERS | Self::SENSE | Self::of_declarations(encounter, orders));
        let marked = Self::POWERS.when(powers.iter().any(|state| *state != PowerState::default()))
            | (Self::ROOM | Self::AMBUSH).when(nerves.iter().any(|nerve| nerve.surprised));
        statuses.iter().map(status).chain(effects).chain(orders).fold(marked, Self::and)
    }
}

impl BitOr for Features {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.and(other)
    }
}

impl BitOrAssign for Features {
    fn bitor_assign(&mut self, other: Self) {
        *self = self.and(other);
    }
}

//! Between two fights: what a side mends, and what it carries on. None of this is Mahler's.

use affray_dice::{Dice, Log, Rolled, Rolls, Silent};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::powers::outcome::{self, Amount, Casting};
use crate::powers::victims;
use crate::{
    Ask, Condition, Conditions, Effect, Event, Fate, Features, Fight, Happening, Id, LastingEffect, On, Origin, Power,
    PowerEvent, PowerRef, PowerState, Side, Situation, When, reach,
};

/// How someone has come out of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Plight {
    Fit,
    Fled,
    Tied,
    /// Charmed, or helpless in a way that wears off.
    Helpless,
    /// He was never called to it, or it was not fought.
    Unmet,
    /// The dice left him out.
    Absent,
    Stone,
    Dying,
    Dead,
}

impl Plight {
    pub const COUNT: usize = Self::Dead as usize + 1;

    /// Whether it keeps someone out of the fights that follow.
    pub fn lasts(self) -> bool {
        matches!(self, Self::Absent | Self::Stone | Self::Dying | Self::Dead)
    }
}

/// What one combatant takes out of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Carried {
    pub plight: Plight,
    pub hp: i32,
    pub max_hp: i32,
    powers: PowerState,
}

impl Carried {
    pub fn drained(&self) -> u16 {
        self.powers.drained
    }

    /// The uses that are gone of each power.
    pub fn spent(&self) -> &[u16] {
        &self.powers.spent.0
    }
}

/// What a side does once it has won.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Interlude {
    pub cures: bool,
    pub rest: Option<Rest>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rest {
    /// Rolled for each. `None` heals every wound.
    pub heal: Option<Dice>,
    /// Spent uses come back, but for those of items and missiles.
    pub powers: bool,
}

impl Fight<'_> {
    pub fn plight(&self, who: Id) -> Plight {
        match self[who].fate {
            Fate::Fallen if self.is_dying(who) => Plight::Dying,
            Fate::Fallen => Plight::Dead,
            Fate::Awaited => Plight::Unmet,
            Fate::Absent => Plight::Absent,
            _ if is_stone(&self.board, who) => Plight::Stone,
            Fate::Tied => Plight::Tied,
            Fate::Fled => Plight::Fled,
            Fate::Standing if self[who].is_active() => Plight::Fit,
            Fate::Standing => Plight::Helpless,
        }
    }

    /// The modifiers that nothing in the fight would ever end. A second like one does not add up.
    pub fn lasting_effects(&self, who: Id) -> Vec<LastingEffect> {
        let mut lasting: Vec<LastingEffect> = Vec::new();
        for laid in self.situation().effects.iter().filter(|it| it.on == who && it.rounds_left.is_none() && !it.bound) {
            if let Effect::Modifier(modifier) = &laid.effect
                && laid.origin.is_none_or(|origin| origin.user != who)
                && lasting.iter().all(|known| known.modifier.label != modifier.label)
            {
                let cause = laid.origin.and_then(|origin| self.encounter().power(origin.user, origin.power));
                let kind = laid.kind.clone().or_else(|| cause?.kind().map(Into::into));
                lasting.push(LastingEffect { modifier: modifier.clone(), kind });
            }
        }
        lasting
    }

    pub fn carried(&self, who: Id) -> Carried {
        let PowerState { spent, drained, lasting_wounds, .. } = *self.board.power_state(who);
        let powers = PowerState { spent, drained, lasting_wounds, ..PowerState::default() };
        Carried { plight: self.plight(who), hp: self[who].hp, max_hp: self[who].max_hp, powers }
    }

    /// Before the first round, makes the first combatants as another fight left them. Those whose
    /// plight lasts are not there at all: they count as having fled, with no hit points.
    pub fn bring_in(&mut self, party: &[Carried]) {
        if party.iter().any(|member| member.drained() > 0) {
            self.board.admit(Features::POWERS);
        }
        let write = |situation: &mut Situation| {
            for ((status, powers), member) in situation.statuses.iter_mut().zip(&mut situation.powers).zip(party) {
                (status.hp, status.max_hp, *powers) = (member.hp, member.max_hp, member.powers);
                status.conditions.0 &= !Conditions::INACTIVE.0;
                status.conditions.set(Condition::Dozing, false);
                if member.plight.lasts() {
                    (status.fate, status.hp) = (Fate::Fled, 0);
                }
            }
        };
        self.board.rewrite(write, |_| None);
        self.board.dress(&mut Silent);
    }

    /// After a side has won: all that wears off does, and then come its cures and any rest.
    pub fn interlude<R: Rolls<Ask>, L: Log<Event>>(
        &mut self,
        side: Side,
        interlude: &Interlude,
        rolls: &mut R,
        log: &mut L,
    ) -> Result<(), R::Stop> {
        let encounter = self.encounter();
        let members: Vec<_> = encounter.ids().filter(|&who| encounter[who].side == side).collect();
        let mut camp = Camp { board: &mut self.board, members: &members, rolls, log };
        camp.stand_down();
        if interlude.cures {
            camp.use_cures()?;
        }
        interlude.rest.iter().try_for_each(|rest| camp.rest(rest))
    }
}

/// Petrified, with nothing to end it.
fn is_stone(board: &Board<'_>, who: Id) -> bool {
    let stone = Effect::Condition(Condition::Petrified);
    let mut laid = board.situation().effects.iter().filter(|it| it.on == who && it.effect == stone);
    board[who].conditions.has(Condition::Petrified) && laid.all(|it| it.rounds_left.is_none() && !it.bound)
}

listed! {
    /// The order in which cures are tried: the scarcest last.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    enum Remedy in ALL {
        /// It ends something, and so may raise someone who can then be healed.
        Antidote,
        Endless,
        Counted,
        Item,
    }
}

impl Remedy {
    fn of(power: &Power) -> Option<Self> {
        let can_be_used = power.when.is_deed() || power.when == When::Round && power.uses.is_none();
        match power.uses {
            _ if !can_be_used || power.on.is_hostile() || power.first_round => None,
            _ if power.healing().is_none() => (!power.cures().is_empty()).then_some(Self::Antidote),
            None => Some(Self::Endless),
            Some(_) if power.when == When::Item => Some(Self::Item),
            Some(_) => Some(Self::Counted),
        }
    }
}

struct Camp<'a, 'e, R, L> {
    board: &'a mut Board<'e>,
    members: &'a [Id],
    rolls: &'a mut R,
    log: &'a mut L,
}

impl<R: Rolls<Ask>, L: Log<Event>> Camp<'_, '_, R, L> {
    /// Holds end, ropes are cut, all gather in one place, and of all conditions only stone stays.
    fn stand_down(&mut self) {
        let stones: Vec<_> = self.members.iter().copied().filter(|&who| is_stone(self.board, who)).collect();
        let write = |situation: &mut Situation| {
            situation.effects.clear();
            for status in &mut situation.statuses {
                (status.holding, status.roped_by, status.turn, status.place, status.foe) = Default::default();
            }
            for who in self.members {
                let status = &mut situation.statuses[who.index()];
                status.conditions = Conditions::default();
                status.conditions.set(Condition::Petrified, stones.contains(who));
                if status.fate != Fate::Fallen && status.fate.took_part() && status.hp > 0 {
                    status.fate = Fate::Standing;
                }
            }
        };
        self.board.rewrite(write, |_| None);
    }

    fn use_cures(&mut self) -> Result<(), R::Stop> {
        let encounter = self.board.encounter;
        for remedy in Remedy::ALL {
            for &user in self.members {
                for (place, power) in (0..).zip(&encounter[user].profile.powers) {
                    if Remedy::of(power) == Some(remedy) && self.board[user].is_active() {
                        self.use_up(power, Origin { user, power: PowerRef::Own(place) })?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Uses one cure on the worst hurt, for as long as it lasts and does some good.
    fn use_up(&mut self, power: &Power, origin: Origin) -> Result<(), R::Stop> {
        let Origin { user, power: own } = origin;
        for _ in 0..self.board.uses_left(user, own).map_or(self.members.len(), usize::from) {
            let board = &*self.board;
            let patients = self.members.iter().copied().filter(|&who| is_worth_a_use(board, user, power, who));
            let Some(who) = victims::worst_hurt(board, patients) else { break };
            if power.uses.is_none() && power.healing().is_some() && self.heal_to(who, power) {
                continue;
            }
            let uses_left = self.board.spend(user, own);
            let on = (power.on == On::Ally).then_some(who);
            self.log.note(|| PowerEvent::event(Some(user), power, on, Happening::Used { uses_left }));
            Casting::new(self.board, power, Some(origin), self.rolls, self.log).aimed_at(who)?;
            self.board.settle(self.log);
        }
        Ok(())
    }

    /// A cure that never runs out heals all that it can, with no roll. Returns whether there was any.
    fn heal_to(&mut self, who: Id, power: &Power) -> bool {
        let wounds = victims::ceiling(self.board, power, who).saturating_sub(self.board[who].hp);
        let can_heal = wounds > 0 && (self.board[who].fate != Fate::Fallen || self.board.is_dying(who));
        if can_heal {
            self.heal(who, &power.name, wounds, || unrolled(wounds));
        }
        can_heal
    }

    fn rest(&mut self, rest: &Rest) -> Result<(), R::Stop> {
        for &who in self.members {
            if !self.board[who].is_active() && !self.board.is_dying(who) {
                continue;
            }
            let wounds = self.board[who].max_hp.saturating_sub(self.board[who].hp);
            match &rest.heal {
                _ if wounds <= 0 => {}
                None => self.heal(who, "rest", wounds, || unrolled(wounds)),
                Some(dice) if dice.bounds().1 <= 0 => {}
                Some(dice) => {
                    let amount = Amount::roll::<R, L>(dice, Ask::Intervention, self.rolls)?;
                    self.heal(who, "rest", amount.total, || amount.of(dice));
                }
            }
            for (place, power) in (0..).zip(&self.board.encounter[who].profile.powers) {
                let comes_back = rest.powers && !matches!(power.when, When::Item | When::Missile | When::Shot);
                if let Some(uses) = power.uses.filter(|_| comes_back) {
                    self.board.set_uses_left(who, PowerRef::Own(place), uses);
                }
            }
        }
        Ok(())
    }

    fn heal(&mut self, who: Id, label: &str, points: i32, rolled: impl FnOnce() -> Rolled) {
        let (revived, hp_left) = (self.board.heal(who, points, self.board[who].max_hp), self.board[who].hp);
        self.log.note(|| Event::Healed { who, label: Some(label.to_owned()), healing: rolled(), hp_left, revived });
        self.board.settle(self.log);
    }
}

fn unrolled(total: i32) -> Rolled {
    Rolled { dice: Dice::constant(u16::try_from(total).unwrap_or(u16::MAX)), throws: Vec::new(), total }
}

/// As in a fight, or for wounds so great that little of the healing would be wasted.
fn is_worth_a_use(board: &Board<'_>, user: Id, power: &Power, who: Id) -> bool {
    let wounds = i64::from(victims::ceiling(board, power, who)) - i64::from(board[who].hp);
    let is_needed = |heal: &Dice| {
        let (least, most) = heal.bounds();
        wounds > 0 && most > 0 && (power.uses.is_none() || 2 * wounds >= i64::from(least) + i64::from(most))
    };
    let heals = power.healing().is_some_and(is_needed) && outcome::ward(board, Some(user), power, who).is_none();
    (power.on != On::User || who == user)
        && reach::with_power(board, Some(user), power, who)
        && !(board[who].conditions.has(Condition::Petrified) && power.cures().is_empty())
        && (heals || victims::would_affect(board, user, power, who))
}

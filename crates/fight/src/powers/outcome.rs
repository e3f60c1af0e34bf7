//! One use of a power: the rolls that decide it, and what it does to each victim.

use affray_dice::{Dice, Log, Rolled, Rolls};

use super::{victims, wards};
use crate::board::Board;
use crate::sum::Tally;
use crate::{
    Act, ActiveEffect, Ask, Condition, Conditions, Damage, Effect, Event, Happening, Id, Ongoing, Origin, Power,
    PowerEvent, PowerRoll, Reason, Rising, Save, Turning, Verdict, Ward, When, reach,
};

/// A roll that is never less than 0.
#[derive(Clone, Debug, Default)]
pub struct Amount {
    pub total: i32,
    /// Kept only for a log that listens.
    throws: Vec<i32>,
}

impl Amount {
    #[inline]
    pub fn roll<R: Rolls<Ask>, L: Log<Event>>(dice: &Dice, ask: Ask, rolls: &mut R) -> Result<Self, R::Stop> {
        let mut throws = Vec::new();
        let total = dice.total(|throw| {
            let total = rolls.throw(ask, throw)?;
            if L::LISTENS {
                throws.push(total);
            }
            Ok(total)
        })?;
        Ok(Self { total: total.max(0), throws })
    }

    pub fn of(&self, dice: &Dice) -> Rolled {
        Rolled { dice: dice.clone(), throws: self.throws.clone(), total: self.total }
    }
}

pub struct Casting<'a, 'e, R, L> {
    board: &'a mut Board<'e>,
    power: &'a Power,
    /// `None` for the game master.
    origin: Option<Origin>,
    /// The damage or healing, rolled when it is first needed and then the same for all.
    amount: Option<Amount>,
    rolls: &'a mut R,
    log: &'a mut L,
}

impl<'a, 'e, R: Rolls<Ask>, L: Log<Event>> Casting<'a, 'e, R, L> {
    #[inline(always)]
    pub fn new(
        board: &'a mut Board<'e>,
        power: &'a Power,
        origin: Option<Origin>,
        rolls: &'a mut R,
        log: &'a mut L,
    ) -> Self {
        Self { board, power, origin, amount: None, rolls, log }
    }

    /// On its target, or on as many as it reaches if it is on several.
    #[inline(always)]
    pub fn aimed_at(&mut self, target: Id) -> Result<(), R::Stop> {
        match self.user() {
            Some(user) if self.power.on.is_several() => self.on_several(user),
            _ => self.on_one(target),
        }
    }

    fn on_several(&mut self, user: Id) -> Result<(), R::Stop> {
        let (power, ids) = (self.power, self.board.encounter.ids());
        let area = reach::Catchment::of(self.board, user, power);
        if power.hit_dice.is_some() {
            return self.on_the_weakest(|board, who| area.holds(board, who));
        }
        let mut pool = ids.clone().map(|who| usize::from(area.holds(self.board, who))).sum();
        let mut wanted = match &power.at_most {
            Some(dice) => self.reach(dice, PowerRoll::Count)? as usize,
            None => pool,
        };
        // Taking each with the right chance makes every group equally likely, and needs no list.
        for who in ids {
            if wanted == 0 || pool == 0 {
                break;
            } else if area.holds(self.board, who) {
                if self.rolls.happens(wanted, pool)? {
                    wanted -= 1;
                    self.on_one(who)?;
                }
                pool -= 1;
            }
        }
        Ok(())
    }

    /// On a list of victims that someone has named. Only a cap on hit dice still applies.
    pub fn on_each(&mut self, count: usize, nth: impl Fn(&Board<'_>, usize) -> Id) -> Result<(), R::Stop> {
        let (power, user) = (self.power, self.user());
        if power.hit_dice.is_some() {
            return self.on_the_weakest(|board, who| {
                (0..count).any(|place| nth(board, place) == who)
                    && reach::with_power(board, user, power, who)
                    && ward(board, user, power, who).is_none()
            });
        }
        for place in 0..count {
            let who = nth(self.board, place);
            if (0..place).any(|earlier| nth(self.board, earlier) == who) {
                continue;
            } else if reach::with_power(self.board, user, power, who) {
                self.on_one(who)?;
            } else if user.is_none() {
                self.tell(Some(who), |_| Happening::Unaffected { ward: Ward::OutOfReach });
            }
        }
        Ok(())
    }

    /// Lowest level first, and of those the most dangerous, for as long as the hit dice rolled hold out.
    fn on_the_weakest(&mut self, is_within: impl Fn(&Board<'_>, Id) -> bool) -> Result<(), R::Stop> {
        let (power, user, ids) = (self.power, self.user(), self.board.encounter.ids());
        let Some(dice) = &power.hit_dice else { return Ok(()) };
        let roll = if power.turning().is_some() { self.try_turning(&is_within)? } else { 0 };
        let is_open = |board: &Board<'_>, who: Id| {
            is_within(board, who)
                && (power.turning().is_none() || verdict(board, user, power, who).is_some_and(|it| it.needs() <= roll))
        };
        // A turning that succeeds reaches at least one.
        let levels = ids.filter(|&who| is_open(self.board, who)).map(|who| self.board.class_of(who).level());
        let Some(least) = power.turning().map_or(Some(0), |_| levels.min()) else { return Ok(()) };
        let mut left = self.reach(dice, PowerRoll::HitDice)?.max(least.into());
        let (mut level, rolled) = (1, left);
        while level <= left {
            let mut next = i32::MAX;
            for nth in 0..self.board.tables.lore.by_menace.len() {
                let who = self.board.tables.lore.by_menace[nth];
                let own = i32::from(self.board.class_of(who).level());
                if own < level || !is_open(self.board, who) || self.has_succumbed(who) {
                    continue;
                } else if own > level {
                    next = next.min(own);
                } else if own <= left {
                    left -= own;
                    self.on_one(who)?;
                }
            }
            level = next;
        }
        if left == rolled {
            self.tell(None, |_| Happening::Wasted);
        }
        Ok(())
    }

    /// One roll serves for all, and is made only if one of them needs it.
    #[cold]
    fn try_turning(&mut self, is_within: impl Fn(&Board<'_>, Id) -> bool) -> Result<u8, R::Stop> {
        let (power, user, ids) = (self.power, self.user(), self.board.encounter.ids());
        let judge = |board: &Board<'_>, who| verdict(board, user, power, who).filter(|_| is_within(board, who));
        let is_needed = ids.clone().any(|who| matches!(judge(self.board, who), Some(Verdict::Needs(_))));
        let ask = ask(self.origin, None, PowerRoll::Turning);
        let roll = is_needed.then(|| self.rolls.throw(ask, Turning::ROLL)).transpose()?.map(|total| total as u8);
        self.tell(None, |board| Happening::Turning {
            roll,
            undead: ids.filter_map(|it| Some((it, judge(board, it)?))).collect(),
        });
        Ok(roll.unwrap_or(0))
    }

    fn reach(&mut self, dice: &Dice, roll: PowerRoll) -> Result<i32, R::Stop> {
        let amount = self.roll(dice, None, roll)?;
        self.tell(None, |_| Happening::Reaches { rolled: amount.of(dice), hit_dice: roll == PowerRoll::HitDice });
        Ok(amount.total)
    }

    #[inline(always)]
    pub fn on_one(&mut self, victim: Id) -> Result<(), R::Stop> {
        if let Some(ward) = ward(self.board, self.user(), self.power, victim) {
            self.tell(Some(victim), |_| Happening::Unaffected { ward: ward.into() });
            return Ok(());
        }
        match self.user() {
            Some(user) if self.power.shots > 0 => self.shoot(user, victim),
            _ => self.resolve(victim),
        }
    }

    fn shoot(&mut self, user: Id, victim: Id) -> Result<(), R::Stop> {
        let chance = self.board.tables.die.to_hit(reach::shot_sum(self.board, user, victim));
        for _ in 0..self.power.shots {
            let (roll, hit) = self.check(victim, PowerRoll::Hit, chance)?;
            self.tell(Some(victim), |board| Happening::Shot {
                sum: reach::shot_sum(board, user, victim),
                chance,
                roll,
                hit,
            });
            if hit && self.board.has_images(victim) {
                self.tell(Some(victim), |_| Happening::HitAnImage);
                self.board.lose_an_image(victim, self.log);
            } else if hit {
                self.amount = None;
                self.resolve(victim)?;
            }
        }
        Ok(())
    }

    /// Magic resistance, the save, and then whatever they let through.
    fn resolve(&mut self, victim: Id) -> Result<(), R::Stop> {
        let (power, user) = (self.power, self.user());
        if self.has_succumbed(victim) {
            return Ok(());
        }
        let chance = resistance(self.board, power, victim);
        if chance > 0 {
            let (roll, resisted) = self.check(victim, PowerRoll::Resistance, chance)?;
            self.tell(Some(victim), |_| Happening::Resistance { chance, roll, resisted });
            if resisted {
                return Ok(());
            }
        }
        if let Some(save @ Save { kind, .. }) = power.save {
            let chance = self.board.tables.die.to_save(save_sum(self.board, user, save, victim));
            let (roll, saved) = self.check(victim, PowerRoll::Save(kind), chance)?;
            self.tell(Some(victim), |board| Happening::Save {
                kind,
                sum: save_sum(board, user, save, victim),
                chance,
                roll,
                saved,
            });
            if saved {
                return power.damage().filter(|_| save.halves).map_or(Ok(()), |it| self.damage(victim, it, true));
            }
        }
        power.does.iter().try_for_each(|act| self.apply(act, victim))
    }

    /// All but wounds, healing and cures take hold when the phase ends.
    #[inline]
    fn apply(&mut self, act: &Act, victim: Id) -> Result<(), R::Stop> {
        match act {
            Act::Cure(names) => self.cure(victim, names),
            Act::Damage(damage) => self.damage(victim, damage, false)?,
            Act::Heal(dice) => self.heal(victim, dice)?,
            Act::Dispel => {
                let user = self.user();
                self.board.lift_where(self.log, |board, it| it.on == victim && victims::dispels(board, user, it));
            }
            Act::Slay if !self.power.slays(self.board.class_of(victim).level()) => {}
            Act::Slay => {
                self.board.slay(victim, self.origin, self.power.kind());
                self.tell(Some(victim), |_| Happening::Slain);
            }
            &Act::Drain(levels) => {
                let pending = self.board.pending_mut(victim);
                pending.drain = pending.drain.saturating_add(levels);
                self.tell(Some(victim), |_| Happening::Drained { levels });
            }
            Act::Flee => {
                self.board.pending_mut(victim).routed = true;
                self.tell(Some(victim), |_| Happening::Routed);
            }
            Act::Turn(_) => {
                let is_destroyed = verdict(self.board, self.user(), self.power, victim) == Some(Verdict::Destroyed);
                self.apply(if is_destroyed { &Act::Slay } else { &Act::Flee }, victim)?;
            }
            Act::Seize => {
                if self.user().is_some_and(|user| user != victim && self.board.grip(user, victim)) {
                    self.tell(Some(victim), |_| Happening::Seized);
                }
            }
            // The blows that go with the manoeuvre do it.
            Act::Subdue => {}
            Act::Lay(effects) => self.lay(victim, effects)?,
        }
        Ok(())
    }

    /// One who has succumbed in this phase need not save again against the next claw.
    #[inline(always)]
    fn has_succumbed(&self, victim: Id) -> bool {
        let (power, pending) = (self.power, &self.board.power_state(victim).pending);
        let is_pending = |effect: &Effect| matches!(*effect, Effect::Condition(it) if pending.conditions.has(it));
        pending.slain && power.does.contains(&Act::Slay)
            || pending.conditions != Conditions::default()
                && matches!(&power.does[..], [Act::Lay(effects)] if effects.iter().all(is_pending))
    }

    fn damage(&mut self, victim: Id, damage: &Damage, saved: bool) -> Result<(), R::Stop> {
        if wards::stops_damage(self.power.kind(), &self.board.encounter[victim].profile.defences) {
            return Ok(());
        }
        let (dice, dealt) = match (damage, self.user()) {
            (Damage::Dice(dice), _) => (Some(dice), self.amount(dice, victim, PowerRoll::Damage)?),
            (Damage::OwnHitPoints, Some(user)) => {
                (None, self.board.power_state(user).pending.opening_hp.max(self.board[user].hp).max(0))
            }
            (Damage::OwnHitPoints, None) => return Ok(()),
        };
        let (resisted, taken, hp_left) = wound(self.board, victim, dealt >> u8::from(saved), self.power.kind());
        let damage = dice.filter(|_| L::LISTENS).zip(self.amount.as_ref()).map(|(dice, amount)| amount.of(dice));
        self.tell(Some(victim), |_| Happening::Damaged { damage, dealt, saved, resisted, taken, hp_left });
        Ok(())
    }

    fn heal(&mut self, victim: Id, dice: &Dice) -> Result<(), R::Stop> {
        let (points, before) = (self.amount(dice, victim, PowerRoll::Healing)?, self.board[victim].hp);
        let revived = self.board.heal(victim, points, victims::ceiling(self.board, self.power, victim));
        let (hp_left, amount) = (self.board[victim].hp, if L::LISTENS { self.amount.clone() } else { None });
        self.tell(Some(victim), |_| Happening::Healed {
            healing: amount.unwrap_or_default().of(dice),
            healed: hp_left - before,
            hp_left,
            revived,
        });
        Ok(())
    }

    /// Regeneration after a fall: the wait is rolled at once, he heals in each round of it, and then he stands.
    pub fn on_the_fallen(&mut self, who: Id) -> Result<(), R::Stop> {
        let (Some(wait), Some(heal)) = (&self.power.rises, self.power.healing()) else { return Ok(()) };
        let Some(Rising { rounds_left, hp }) = self.board.power_state(who).rising else {
            let rounds = self.roll(wait, Some(who), PowerRoll::Rounds)?;
            self.board.set_rising(who, Rising { rounds_left: rounds.total as u16, hp: 0 });
            self.tell(Some(who), |_| Happening::WillRise { rounds: rounds.of(wait) });
            return Ok(());
        };
        let hp = hp.saturating_add(self.amount(heal, who, PowerRoll::Healing)?);
        if rounds_left > 1 {
            self.board.set_rising(who, Rising { rounds_left: rounds_left - 1, hp });
        } else {
            self.board.heal(who, i32::MAX, hp.min(victims::ceiling(self.board, self.power, who)).max(1));
            self.tell(Some(who), |board| Happening::Revived { hp_left: board[who].hp });
        }
        Ok(())
    }

    fn cure(&mut self, victim: Id, names: &[String]) {
        let power = self.power;
        if victims::raises(self.board, power, victim) {
            self.board.heal(victim, i32::MAX, 1);
            self.tell(Some(victim), |board| Happening::Revived { hp_left: board[victim].hp });
        }
        self.board.lift_where(self.log, |board, active| active.on == victim && victims::cures(board, power, active));
        for condition in Condition::ALL.into_iter().filter(|it| wards::lists(names, it.name())) {
            self.board.end_condition(victim, condition, self.log);
        }
    }

    fn lay(&mut self, victim: Id, effects: &[Effect]) -> Result<(), R::Stop> {
        let (power, profile) = (self.power, &self.board.encounter[victim].profile);
        let rolled = power.rounds.as_ref().map(|dice| self.roll(dice, Some(victim), PowerRoll::Rounds)).transpose()?;
        let full = rolled.as_ref().map(|rolled| u16::try_from(rolled.total).unwrap_or(u16::MAX));
        for effect in effects {
            if wards::is_immune_to(profile, effect) {
                self.tell(Some(victim), |_| Happening::Unaffected {
                    ward: Ward::Immune(effect.kind().unwrap_or(effect.name()).into()),
                });
                continue;
            }
            let resists = |it: &Condition| wards::lists(&profile.defences.resists, it.name());
            let resisted = full.is_some() && matches!(effect, Effect::Condition(it) if resists(it));
            let rounds = full.map(|rounds| if resisted { rounds.div_ceil(2) } else { rounds });
            let bound = self.origin.is_some() && (power.until_user_falls || power.when == When::Always);
            self.board.lay_later(ActiveEffect {
                origin: self.origin,
                bound,
                kind: power
                    .kind()
                    .or(power.magic.then_some(Power::MAGIC))
                    .filter(|_| self.origin.is_none())
                    .map(Into::into),
                ..ActiveEffect::new(victim, effect.clone(), rounds)
            });
            self.tell(Some(victim), |_| {
                let rolled = rolled.as_ref().zip(power.rounds.as_ref()).map(|(amount, dice)| amount.of(dice));
                Happening::Laid { effect: effect.clone(), rolled, rounds, resisted }
            });
        }
        Ok(())
    }

    #[inline(always)]
    fn user(&self) -> Option<Id> {
        self.origin.map(|origin| origin.user)
    }

    #[inline(always)]
    fn roll(&mut self, dice: &Dice, on: Option<Id>, roll: PowerRoll) -> Result<Amount, R::Stop> {
        Amount::roll::<R, L>(dice, ask(self.origin, on, roll), self.rolls)
    }

    fn amount(&mut self, dice: &Dice, victim: Id, roll: PowerRoll) -> Result<i32, R::Stop> {
        if let Some(amount) = &self.amount {
            return Ok(amount.total);
        }
        let amount = self.roll(dice, Some(victim), roll)?;
        Ok(self.amount.insert(amount).total)
    }

    #[inline(always)]
    fn check(&mut self, victim: Id, roll: PowerRoll, chance: u8) -> Result<(Option<u8>, bool), R::Stop> {
        let check = self.rolls.check(ask(self.origin, Some(victim), roll), self.board.tables.die.need(chance))?;
        Ok((check.roll, check.success))
    }

    #[inline(always)]
    fn tell(&mut self, on: Option<Id>, what: impl FnOnce(&Board<'_>) -> Happening) {
        let by = self.user();
        self.log.note(|| PowerEvent::event(by, self.power, on, what(self.board)));
    }
}

#[inline(always)]
fn ask(origin: Option<Origin>, on: Option<Id>, roll: PowerRoll) -> Ask {
    Ask::Power { by: origin.map(|it| it.user), power: origin.map(|it| it.power), on, roll }
}

fn verdict(board: &Board<'_>, user: Option<Id>, power: &Power, undead: Id) -> Option<Verdict> {
    power.turning()?.verdict(board.class_of(user?).level(), &board.encounter[undead].profile)
}

/// Why a power can do nothing to someone as he now is, if that is so.
#[inline(always)]
pub fn ward<'a>(board: &Board<'_>, user: Option<Id>, power: &'a Power, victim: Id) -> Option<Ward<&'a str>> {
    if !power.is_selective() && !board.repertoire(victim).has_wards {
        return None;
    }
    let profile = |id: Id| &board.encounter[id].profile;
    wards::against_power(power, user.map(profile), profile(victim), || board.class_of(victim).level())
}

/// The chance that magic fails on someone. Nobody resists a friend's.
#[inline(always)]
pub fn resistance(board: &Board<'_>, power: &Power, victim: Id) -> u8 {
    let applies = power.magic && power.on.is_hostile();
    let own = || board.encounter[victim].profile.defences.magic_resistance.min(100);
    if applies { board.tables.die.counted(own().into()) as u8 } else { 0 }
}

#[inline(always)]
pub fn save_sum<T: Tally>(board: &Board<'_>, user: Option<Id>, save: Save, victim: Id) -> T {
    let mut sum: T = board.save(victim, save.kind);
    let die = board.tables.die;
    sum.add_any(die.counted(save.bonus), || Reason::SaveBonus);
    if let Some(user) = user.filter(|_| save.per_level != 0) {
        let levels = i32::from(board.class_of(user).level()) - i32::from(board.class_of(victim).level());
        sum.add_any(die.counted(save.per_level * levels), || Reason::LevelsOver { rate: save.per_level, levels });
    }
    sum
}

/// Returns whether the kind was resisted, the damage taken and the hit points left.
#[inline]
fn wound(board: &mut Board<'_>, victim: Id, damage: i32, kind: Option<&str>) -> (bool, i32, i32) {
    let resisted = wards::against_damage(kind, &board.encounter[victim].profile.defences).is_some_and(Ward::halves);
    let taken = damage >> u8::from(resisted);
    (resisted, taken, board.wound(victim, taken, kind))
}

/// One round of lasting damage.
pub fn ongoing<R: Rolls<Ask>, L: Log<Event>>(
    board: &mut Board<'_>,
    victim: Id,
    Ongoing { label, damage: dice, kind }: &Ongoing,
    origin: Option<Origin>,
    rolls: &mut R,
    log: &mut L,
) -> Result<(), R::Stop> {
    let amount = Amount::roll::<R, L>(dice, ask(origin, Some(victim), PowerRoll::Damage), rolls)?;
    let (resisted, taken, hp_left) = wound(board, victim, amount.total, kind.as_deref());
    log.note(|| {
        let what = Happening::Damaged {
            damage: Some(amount.of(dice)),
            dealt: amount.total,
            saved: false,
            resisted,
            taken,
            hp_left,
        };
        Event::Power(PowerEvent { by: origin.map(|it| it.user), power: label.clone(), on: Some(victim), what })
    });
    Ok(())
}

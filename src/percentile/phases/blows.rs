//! Weapons' attacks, in the missile, melee and haste phases.

use std::hint::{cold_path, select_unpredictable};

use crate::dice::{Check, Dice, Log, Need, Rolled, Rolls};
use crate::percentile::board::Board;
use crate::percentile::powers::{triggers, wards};
use crate::percentile::round::Phase;
use crate::percentile::status::Turn;
use crate::percentile::{Ask, Attack, Condition, Deed, Event, Features, Id, Reach, Script, Status, Ward, sum};

/// The dice of one attack.
struct Swing {
    check: Check,
    /// 0 after a miss.
    damage: i32,
    /// Kept only for a log that listens.
    throws: Vec<i32>,
}

/// One attack, and where it goes.
#[derive(Clone, Copy)]
struct Blow<'a> {
    attacker: Id,
    target: Id,
    reach: Reach,
    dice: &'a Dice,
}

impl Blow<'_> {
    /// A roll of `critical` or less is told apart from other hits.
    #[inline(always)]
    fn roll<R: Rolls<Ask>, L: Log<Event>>(
        self,
        (by, on): (&Status, &Status),
        critical: Option<u8>,
        rolls: &mut R,
    ) -> Result<Swing, R::Stop> {
        let Self { attacker, target, reach, dice } = self;
        let chance = sum::chance(by.derived.aim[reach as usize] + on.derived.exposure);
        let check = match critical {
            Some(critical) => rolls.check_closely(Ask::Hit { attacker, target }, chance, critical)?,
            None => rolls.check(Ask::Hit { attacker, target }, Need::AtMost(chance.into()))?,
        };
        let mut throws = Vec::new();
        let rolled = dice.total(|throw| {
            let total = rolls.throw_if(check.success, Ask::Damage { attacker, target }, throw)?;
            if L::LISTENS {
                throws.push(total);
            }
            Ok(total)
        })?;
        Ok(Swing { check, damage: select_unpredictable(check.success, rolled.max(0), 0), throws })
    }
}

/// A whole phase of a plain fight. It does what [`one`] does, without looking for what cannot be there.
#[inline(always)]
pub fn plain<R: Rolls<Ask>, L: Log<Event>>(
    board: &mut Board<'_>,
    deed: Deed,
    script: &Script,
    rolls: &mut R,
    log: &mut L,
) -> Result<(), R::Stop> {
    let phase = if deed == Deed::Shoot { Phase::Missile } else { Phase::Melee };
    if L::LISTENS {
        return (0..board.present().len())
            .try_for_each(|place| all(board, (phase, board.present()[place]), script, rolls, log));
    }
    let reach = if deed == Deed::Shoot { Reach::Missile } else { Reach::Melee };
    let spoils_grapples = spoils_grapples(board, phase);
    let (mut targets, present, attacks) = board.targets();
    for &attacker in present {
        let turn = targets.status(attacker).turn;
        let attacks = if turn.deed == deed { attacks[attacker.index()][reach as usize] } else { &[] };
        let Some((first, rest)) = attacks.split_first() else { continue };
        macro_rules! strike {
            ($target:expr, $dice:expr) => {{
                let target = $target;
                if targets.status(target).fate.is_present() {
                    let blow = Blow { attacker, target, reach, dice: $dice };
                    let swing = blow.roll::<R, L>((targets.status(attacker), targets.status(target)), None, rolls)?;
                    if spoils_grapples {
                        targets.note_struck(target, swing.check.success);
                    }
                    targets.wound(target, swing.damage);
                } else {
                    cold_path();
                }
            }};
        }
        strike!(turn.target, first);
        for (nth, dice) in (1..).zip(rest) {
            cold_path();
            strike!(nth_target(turn, nth, || script.targets_of(attacker).unwrap_or_default()), dice);
        }
    }
    Ok(())
}

#[inline(always)]
fn spoils_grapples(board: &Board<'_>, phase: Phase) -> bool {
    phase == Phase::Melee && board.is_due(Phase::Grappling)
}

#[inline(always)]
fn nth_target<'a>(turn: Turn, nth: usize, listed: impl FnOnce() -> &'a [Id]) -> Id {
    if turn.listed { listed().get(nth).copied().unwrap_or(turn.target) } else { turn.target }
}

/// The target of someone's nth attack. Only a script or an order can split them.
#[inline(always)]
pub fn target_of(board: &Board<'_>, who: Id, nth: usize, script: &Script) -> Id {
    nth_target(board[who].turn, nth, || listed_targets(board, who, script))
}

pub fn listed_targets<'a>(board: &'a Board<'_>, who: Id, script: &'a Script) -> &'a [Id] {
    script.targets_of(who).or_else(|| Some(&board.order(who)?.targets)).unwrap_or_default()
}

/// The reach at which someone strikes in this phase, if he does.
#[inline(always)]
fn reach_in(board: &Board<'_>, phase: Phase, who: Id) -> Option<Reach> {
    let status = &board[who];
    let in_time = phase != Phase::Haste || status.conditions.has(Condition::Quickened);
    status.turn.deed.reach().filter(|_| phase.has_blows_of(status.turn.deed) && in_time && status.can_act())
}

pub fn open_haste(board: &Board<'_>, log: &mut impl Log<Event>) {
    if board.present().iter().any(|&who| reach_in(board, Phase::Haste, who).is_some()) {
        log.note(|| Event::Haste);
    }
}

pub fn forget(board: &mut Board<'_>, phase: Phase, who: Id) {
    if phase.has_blows_of(board[who].turn.deed) {
        board.forget_deed(who);
    }
}

/// All of someone's attacks in a phase.
#[inline(always)]
pub fn all<R: Rolls<Ask>, L: Log<Event>>(
    board: &mut Board<'_>,
    (phase, who): (Phase, Id),
    script: &Script,
    rolls: &mut R,
    log: &mut L,
) -> Result<(), R::Stop> {
    let Some(reach) = reach_in(board, phase, who) else { return Ok(()) };
    for (nth, dice) in board.tables.attacks[who.index()][reach as usize].iter().enumerate() {
        let blow = Blow { attacker: who, target: target_of(board, who, nth, script), reach, dice };
        strike(board, blow, (phase, nth), script, rolls, log)?;
    }
    Ok(())
}

/// Someone's nth attack alone.
#[inline]
pub fn one<R: Rolls<Ask>, L: Log<Event>>(
    board: &mut Board<'_>,
    (phase, who, nth): (Phase, Id, usize),
    script: &Script,
    rolls: &mut R,
    log: &mut L,
) -> Result<(), R::Stop> {
    let Some(reach) = reach_in(board, phase, who) else { return Ok(()) };
    let Some(dice) = board.tables.attacks[who.index()][reach as usize].get(nth) else { return Ok(()) };
    let blow = Blow { attacker: who, target: target_of(board, who, nth, script), reach, dice };
    strike(board, blow, (phase, nth), script, rolls, log)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn strike<R: Rolls<Ask>, L: Log<Event>>(
    board: &mut Board<'_>,
    blow: Blow<'_>,
    (phase, nth): (Phase, usize),
    script: &Script,
    rolls: &mut R,
    log: &mut L,
) -> Result<(), R::Stop> {
    let (encounter, Blow { attacker, target, reach, dice }) = (board.encounter, blow);
    if !board[target].is_in_reach() {
        log.note(|| Event::Wasted { who: attacker, target });
        return Ok(());
    }
    let within = encounter.house_rules.critical;
    let Swing { check, damage, throws } = blow.roll::<R, L>((&board[attacker], &board[target]), within, rolls)?;
    let (hit, mut critical, mut ward) = (check.success, false, None);
    if hit {
        critical = within.is_some_and(|within| check.roll <= Some(within));
        let mut kind = None;
        if board.repertoire(target).is_guarded {
            ward = wards::against_weapon(&encounter[attacker].profile, reach, &encounter[target].profile);
            kind = encounter[attacker].profile.arm(reach).kind.as_deref();
        }
        let taken = Attack::adjusted(damage, critical, ward.map(wards::Found::halves));
        board.wound(target, taken, kind);
        if spoils_grapples(board, phase) {
            board.targets().0.note_struck(target, true);
        }
        if board.features().any_of(Features::SUBDUAL) && subdues(board, attacker) {
            let pending = board.pending_mut(target);
            pending.bruises = pending.bruises.saturating_add(taken);
        }
    }
    log.note(|| {
        let (sum, chance, hp_left) = (board.to_hit(attacker, reach, target), check.need.chance(), board[target].hp);
        let (damage, ward) = (hit.then(|| Rolled { dice: dice.clone(), throws, total: damage }), ward.map(Ward::from));
        Event::Attack(Attack {
            attacker,
            target,
            reach,
            sum,
            chance,
            roll: check.roll,
            hit,
            damage,
            hp_left,
            critical,
            ward,
        })
    });
    if hit && board.repertoire(attacker).riders(reach) != 0 && ward.is_none_or(wards::Found::halves) {
        triggers::on_hit(board, (attacker, reach, nth), target, script, rolls, log)?;
    }
    Ok(())
}

fn subdues(board: &Board<'_>, who: Id) -> bool {
    board.power_state(who).declared.and_then(|power| board.encounter.power(who, power)).is_some_and(|it| it.subdue)
}

//! What the game master rolls and enters between rounds.

use affray_dice::{Log, Rolls, Silent};

use crate::board::Board;
use crate::powers::outcome::{Amount, Casting};
use crate::powers::wards;
use crate::{
    ActiveEffect, Ask, Class, Condition, Effect, Event, Fate, GmAction, Happening, Id, Intervention, PowerEvent,
    Release, Ward,
};

#[inline]
pub fn roll_hit_points<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    who: Id,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<(), R::Stop> {
    let combatant = &board.encounter[who];
    if let (None, Class::Monster(hit_dice)) = (combatant.hp, combatant.profile.class)
        && board[who].fate != Fate::Absent
    {
        let hp = hit_dice.roll(rolls)?;
        board.set_hit_points(who, hp);
        log.note(|| Event::HitPoints { who, hp });
    }
    Ok(())
}

/// Sets the fronts apart, if the dice are to say how far.
#[inline]
pub fn roll_distance<R: Rolls<Ask>>(
    board: &mut Board<'_>,
    rolls: &mut R,
    log: &mut impl Log<Event>,
) -> Result<(), R::Stop> {
    if board.tables.rolls_distance {
        let feet = board.encounter.ground.roll_distance(rolls)?;
        log.note(|| Event::Distance { feet });
        board.deploy(feet);
        board.dress(&mut Silent);
    }
    Ok(())
}

pub fn intervene<R: Rolls<Ask>, L: Log<Event>>(
    board: &mut Board<'_>,
    Intervention { on, action, label }: &Intervention,
    rolls: &mut R,
    log: &mut L,
) -> Result<(), R::Stop> {
    let named = || on.iter().copied();
    let is_there = |board: &Board<'_>, who: Id| board[who].fate.took_part();
    match action {
        GmAction::Damage(dice) => {
            let damage = Amount::roll::<R, L>(dice, Ask::Intervention, rolls)?;
            for who in named() {
                if !is_there(board, who) {
                    continue;
                }
                let hp_left = board.wound(who, damage.total, None);
                log.note(|| Event::Damaged { who, label: label.clone(), damage: damage.of(dice), hp_left });
                if hp_left <= 0 && board[who].fate == Fate::Fled {
                    board.set_fate(who, Fate::Fallen);
                    log.note(|| Event::Fell { who });
                }
            }
        }
        GmAction::Heal(dice) => {
            let healing = Amount::roll::<R, L>(dice, Ask::Intervention, rolls)?;
            for who in named() {
                if !is_there(board, who) {
                    continue;
                }
                let (revived, hp_left) = (board.heal(who, healing.total, board[who].max_hp), board[who].hp);
                log.note(|| Event::Healed { who, label: label.clone(), healing: healing.of(dice), hp_left, revived });
            }
        }
        GmAction::Lay(effect, rounds) => named().for_each(|who| lay(board, who, effect, *rounds, log)),
        GmAction::Clear(name) => named().for_each(|who| clear(board, who, name, log)),
        GmAction::Free => named().for_each(|who| free(board, who, log)),
        GmAction::Leave => {
            for who in named() {
                match board[who].fate {
                    Fate::Standing | Fate::Tied => board.set_fate(who, Fate::Fled),
                    Fate::Awaited => board.leave_out(who),
                    Fate::Fallen | Fate::Fled | Fate::Absent => continue,
                }
                log.note(|| Event::Left { who });
            }
        }
        GmAction::Rejoin => {
            for who in named() {
                if board[who].fate == Fate::Awaited {
                    board.arrive(who, log);
                } else if board[who].fate == Fate::Fled && board[who].hp > 0 {
                    board.set_fate(who, Fate::Standing);
                    log.note(|| Event::Rejoined { who });
                }
            }
        }
        &GmAction::Move { post, distance } => board.put(on, post, distance, log),
        GmAction::Power(power) => Casting::new(board, power, None, rolls, log).on_each(on.len(), |_, nth| on[nth])?,
        GmAction::Uses { power, left } => {
            for who in named() {
                if let Some(power) = board.encounter[who].profile.power_called(power) {
                    board.set_uses_left(who, power, *left);
                }
            }
        }
    }
    board.settle(log);
    board.start_clocks();
    board.dress(log);
    Ok(())
}

fn lay(board: &mut Board<'_>, who: Id, effect: &Effect, rounds: Option<u16>, log: &mut impl Log<Event>) {
    if wards::is_immune_to(&board.encounter[who].profile, effect) {
        log.note(|| {
            let what = Happening::Unaffected { ward: Ward::Immune(effect.name().into()) };
            Event::Power(PowerEvent { by: None, power: Intervention::UNNAMED.into(), on: Some(who), what })
        });
    } else {
        log.note(|| Event::EffectBegan { who, effect: effect.clone(), rounds });
        board.lay(ActiveEffect::new(who, effect.clone(), rounds), log);
    }
}

fn clear(board: &mut Board<'_>, who: Id, name: &str, log: &mut impl Log<Event>) {
    board.lift_where(log, |_, active| active.on == who && active.effect.is_called(name));
    if let Some(condition) = Condition::ALL.into_iter().find(|condition| condition.name().eq_ignore_ascii_case(name)) {
        board.end_condition(who, condition, log);
    }
}

fn free(board: &mut Board<'_>, who: Id, log: &mut impl Log<Event>) {
    for holder in board.encounter.ids() {
        if board[holder].holding == Some(who) {
            board.release(holder, Release::GameMaster, log);
        }
    }
    if board[who].fate == Fate::Tied {
        board.set_fate(who, Fate::Standing);
        log.note(|| Event::Untied { who });
    }
}

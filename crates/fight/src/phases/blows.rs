//! Weapons' attacks, in the missile, melee and haste phases.

use std::hint::{cold_path, select_unpredictable};

use affray_dice::{Check, Dice, Log, Rolled, Rolls};

use super::strokes;
use crate::board::Board;
use crate::powers::{triggers, wards};
use crate::round::Phase;
use crate::status::Turn;
use crate::{
    Act, Ask, Attack, Condition, Conditions, Deed, Die, Event, Features, Gait, Id, Power, Reach, RuleBook, Script,
    Stroke, Ward, reach,
};

/// One attack, and where it goes.
#[derive(Clone, Copy)]
pub struct Blow<'a> {
    pub attacker: Id,
    pub target: Id,
    pub reach: Reach,
    /// Its place among the attacker's attacks.
    pub nth: usize,
    pub dice: &'a Dice,
}

/// How its dice fell.
pub struct Swing {
    check: Check,
    /// 0 after a miss.
    pub damage: i32,
    /// Kept only for a log that listens.
    throws: Vec<i32>,
}

/// What a rule book makes of a blow's dice.
#[derive(Clone, Copy, Debug)]
pub struct BlowDice {
    die: Die,
    least_damage: i32,
}

impl BlowDice {
    pub const PERCENTILE: Self = Self { die: Die::D100, least_damage: 0 };

    #[inline(always)]
    pub fn of(book: &RuleBook) -> Self {
        Self { die: book.die(), least_damage: book.least_damage.into() }
    }

    /// An attack with no dice, such as a touch that only paralyses, does just what it says.
    #[inline(always)]
    fn least_of(self, dice: &Dice) -> i32 {
        if dice.groups().is_empty() { 0 } else { self.least_damage }
    }
}

impl Blow<'_> {
    /// `sum` is the sum to hit. The best `critical` percent of rolls are told apart from other hits.
    #[inline(always)]
    pub fn roll<R: Rolls<Ask>, L: Log<Event>>(
        self,
        rules: BlowDice,
        sum: i32,
        critical: Option<u8>,
        rolls: &mut R,
    ) -> Result<Swing, R::Stop> {
        let (Self { attacker, target, dice, .. }, need) = (self, rules.die.need(rules.die.to_hit(sum)));
        let check = match critical {
            Some(critical) => rolls.check_closely(Ask::Hit { attacker, target }, need, critical)?,
            None => rolls.check(Ask::Hit { attacker, target }, need)?,
        };
        let mut throws = Vec::new();
        let rolled = dice.total(
            #[inline(always)]
            |throw| {
                let total = rolls.throw_if(check.success, Ask::Damage { attacker, target }, throw)?;
                if L::LISTENS {
                    throws.push(total);
                }
                Ok(total)
            },
        )?;
        Ok(Swing { check, damage: select_unpredictable(check.success, rolled.max(rules.least_of(dice)), 0), throws })
    }
}

/// Everyone's attacks in the missile or melee phase. It does what [`all`] does for each, but faster.
/// With `TURNS`, the sides take turns.
#[inline(always)]
pub fn exchange<const EXTRAS: bool, const TURNS: bool, R: Rolls<Ask>, L: Log<Event>>(
    board: &mut Board<'_>,
    phase: Phase,
    script: &Script,
    rolls: &mut R,
    log: &mut L,
) -> Result<(), R::Stop> {
    let mut place = 0;
    loop {
        if !L::LISTENS {
            place = trade::<EXTRAS, TURNS, R, L>(board, phase, place, rolls)?;
        }
        let Some(&who) = board.present().get(place) else { return Ok(()) };
        all(board, (phase, who), script, rolls, log)?;
        place += 1;
    }
}

/// Strikes from this place among those present, for as long as blows can only miss or wound.
/// Returns the place of the first whose attacks need a closer look.
#[inline(always)]
fn trade<const EXTRAS: bool, const TURNS: bool, R: Rolls<Ask>, L: Log<Event>>(
    board: &mut Board<'_>,
    phase: Phase,
    mut place: usize,
    rolls: &mut R,
) -> Result<usize, R::Stop> {
    let (deed, reach) =
        if phase == Phase::Missile { (Deed::Shoot, Reach::Missile) } else { (Deed::Attack, Reach::Melee) };
    let odd = if TURNS { Features::CRITICALS } else { Features::CRITICALS | Features::BOOK };
    if EXTRAS && (board.features().any_of(odd) || reach == Reach::Missile && board.has_ground()) {
        return Ok(place);
    }
    let encounter = board.encounter;
    let rules = if TURNS { BlowDice::of(&encounter.book) } else { BlowDice::PERCENTILE };
    let minds_slowness = TURNS && board.tables.any_slow && reach == Reach::Melee;
    let spoils_grapples = spoils_grapples(board, phase);
    let (mut targets, present, attacks, turns) = board.targets();
    while let Some(&attacker) = present.get(place) {
        let by = targets.status(attacker);
        let is_in_time = || !minds_slowness || encounter[attacker].profile.melee.slow == turns.is_late;
        if by.turn.deed == deed && (!TURNS || turns.is_of(by.derived.side) && is_in_time()) {
            let (target, on) = (by.turn.target, targets.status(by.turn.target));
            let Some(sum) = reach::plain_blow::<EXTRAS>(by, reach, on).filter(|_| !by.turn.listed) else {
                cold_path();
                break;
            };
            // An earlier turn may have subdued him, or taken his target away.
            if TURNS && (!by.is_standing() | (by.place.gap(on.place) > 0)) {
                break;
            }
            if EXTRAS && (by.derived.strikes_oddly | on.is_struck_oddly() | (by.place.came == Gait::Sets)) {
                break;
            }
            for (nth, dice) in attacks[attacker.index()][reach as usize].iter().enumerate() {
                let swing = Blow { attacker, target, reach, nth, dice }.roll::<R, L>(rules, sum, None, rolls)?;
                if spoils_grapples {
                    targets.note_struck(target, swing.check.success);
                }
                targets.wound(target, swing.damage);
            }
        }
        place += 1;
    }
    Ok(place)
}

#[inline(always)]
fn spoils_grapples(board: &Board<'_>, phase: Phase) -> bool {
    phase == Phase::Melee && board.is_due(Phase::Grappling)
}

/// The target of someone's nth attack. Only a script or an order can split them.
#[inline(always)]
pub fn target_of(board: &Board<'_>, who: Id, nth: usize, script: &Script) -> Id {
    let Turn { target, listed, .. } = board[who].turn;
    if listed { listed_targets(board, who, script).get(nth).copied().unwrap_or(target) } else { target }
}

pub fn listed_targets<'a>(board: &'a Board<'_>, who: Id, script: &'a Script) -> &'a [Id] {
    script.targets_of(who).or_else(|| Some(&board.order(who)?.targets)).unwrap_or_default()
}

/// The reach at which someone strikes in this phase, if at all.
#[inline(always)]
fn reach_in(board: &Board<'_>, phase: Phase, who: Id) -> Option<Reach> {
    let status = &board[who];
    let in_time = match phase {
        Phase::Haste => status.conditions.has(Condition::Hasted) && !status.conditions.has(Condition::Disarmed),
        _ => is_his_turn(board, phase, who),
    };
    status.turn.deed.reach().filter(|_| phase.has_blows_of(status.turn.deed) && in_time && status.can_act())
}

#[inline(always)]
fn is_his_turn(board: &Board<'_>, phase: Phase, who: Id) -> bool {
    !board.takes_turns() || if phase == Phase::Melee { board.strikes_now(who) } else { board.is_turn_of(who) }
}

pub fn open_haste(board: &Board<'_>, log: &mut impl Log<Event>) {
    let sum = |who: Id| reach::blow(board, who, reach_in(board, Phase::Haste, who)?, board[who].turn.target);
    if board.present().iter().any(|&who| sum(who).is_some()) {
        log.note(|| Event::Haste);
    }
}

pub fn forget(board: &mut Board<'_>, phase: Phase, who: Id) {
    // A chaser needs his target again.
    if phase.has_blows_of(board[who].turn.deed)
        && is_his_turn(board, phase, who)
        && board[who].place.gait != Gait::Chases
    {
        board.forget_deed(who);
    }
}

/// All of someone's attacks in a phase.
#[inline(never)]
pub fn all<R: Rolls<Ask>, L: Log<Event>>(
    board: &mut Board<'_>,
    (phase, who): (Phase, Id),
    script: &Script,
    rolls: &mut R,
    log: &mut L,
) -> Result<(), R::Stop> {
    let Some(reach) = reach_in(board, phase, who) else { return Ok(()) };
    for (nth, dice) in board.tables.attacks[who.index()][reach as usize].iter().enumerate() {
        let blow = Blow { attacker: who, target: target_of(board, who, nth, script), reach, nth, dice };
        strike(board, blow, phase, script, rolls, log)?;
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
    let blow = Blow { attacker: who, target: target_of(board, who, nth, script), reach, nth, dice };
    strike(board, blow, phase, script, rolls, log)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn strike<R: Rolls<Ask>, L: Log<Event>>(
    board: &mut Board<'_>,
    blow: Blow<'_>,
    phase: Phase,
    script: &Script,
    rolls: &mut R,
    log: &mut L,
) -> Result<(), R::Stop> {
    if board[blow.attacker].derived.strikes_oddly
        && let Some(manoeuvre) = board.declared_power(blow.attacker).filter(|it| it.shapes_blows())
    {
        return strike_with(board, (blow, manoeuvre), phase, script, rolls, log);
    }
    swing(board, (blow, None), phase, script, rolls, log)
}

/// A blow that a manoeuvre shapes.
#[cold]
#[inline(never)]
fn strike_with<R: Rolls<Ask>, L: Log<Event>>(
    board: &mut Board<'_>,
    (blow, manoeuvre): (Blow<'_>, &Power),
    phase: Phase,
    script: &Script,
    rolls: &mut R,
    log: &mut L,
) -> Result<(), R::Stop> {
    let nothing = Dice::constant(0);
    let dice = if manoeuvre.stroke == Stroke::Disarm { &nothing } else { blow.dice };
    let swept = strokes::swept(board, blow.attacker, blow.target).into_iter().flatten();
    for target in std::iter::once(blow.target).chain(swept) {
        swing(board, (Blow { target, dice, ..blow }, Some(manoeuvre)), phase, script, rolls, log)?;
    }
    Ok(())
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn swing<R: Rolls<Ask>, L: Log<Event>>(
    board: &mut Board<'_>,
    (blow, manoeuvre): (Blow<'_>, Option<&Power>),
    phase: Phase,
    script: &Script,
    rolls: &mut R,
    log: &mut L,
) -> Result<(), R::Stop> {
    let Blow { attacker, target, reach, .. } = blow;
    let Some(sum) = reach::blow(board, attacker, reach, target) else {
        log.note(|| Event::Wasted { who: attacker, target });
        return Ok(());
    };
    let swing =
        blow.roll::<R, L>(BlowDice::of(&board.encounter.book), sum, board.encounter.house_rules.critical, rolls)?;
    land(board, (blow, swing, manoeuvre), phase, script, rolls, log)
}

/// All that follows from a blow's dice.
#[cfg_attr(not(debug_assertions), inline(always))]
fn land<R: Rolls<Ask>, L: Log<Event>>(
    board: &mut Board<'_>,
    (blow, Swing { check, damage, throws }, manoeuvre): (Blow<'_>, Swing, Option<&Power>),
    phase: Phase,
    script: &Script,
    rolls: &mut R,
    log: &mut L,
) -> Result<(), R::Stop> {
    let (encounter, Blow { attacker, target, reach, dice, .. }) = (board.encounter, blow);
    let within = encounter.house_rules.critical;
    let (hit, mut critical) = (check.success, false);
    let is_an_image = board.has_images(target) && hit;
    let mut ward = is_an_image.then_some(Ward::Image);
    let disarming = manoeuvre.filter(|it| hit && it.stroke == Stroke::Disarm);
    let (wounds, bonus) = (hit && disarming.is_none(), manoeuvre.filter(|_| hit).map_or(0, |it| it.damage_bonus));
    let set = wounds && reach::is_set_against(&board[attacker], reach, &board[target]);
    let (is_unseen, least) = (board.backstab(attacker, reach).is_some(), BlowDice::of(&encounter.book).least_of(dice));
    let backstab = wounds && is_unseen;
    if hit && !is_an_image && spoils_grapples(board, phase) {
        board.targets().0.note_struck(target, true);
    }
    if wounds && !is_an_image {
        critical = within.zip(check.roll).is_some_and(|(within, roll)| check.need.rarity(roll) <= within);
        let mut kind = None;
        if board[target].derived.is_guarded {
            ward = wards::against_weapon(&encounter[attacker].profile, reach, &encounter[target].profile);
            kind = encounter[attacker].profile.arm(reach).kind.as_deref();
        }
        let taken = Attack::adjusted(damage, bonus, [critical, set, backstab], ward.map(Ward::halves), least);
        board.wound(target, taken, kind);
        if board.features().any_of(Features::SUBDUAL) && subdues(board, attacker) {
            let pending = board.pending_mut(target);
            pending.bruises = pending.bruises.saturating_add(taken);
        }
    }
    log.note(|| {
        let (sum, chance, hp_left) =
            (reach::blow_sum(board, attacker, reach, target), check.need.chance(), board[target].hp);
        let (damage, ward) =
            (wounds.then(|| Rolled { dice: dice.clone(), throws, total: damage }), ward.map(Ward::from));
        Event::Attack(Attack {
            attacker,
            target,
            reach,
            sum,
            chance,
            roll: check.roll,
            hit,
            damage,
            bonus,
            hp_left,
            critical,
            set,
            backstab,
            least,
            ward,
        })
    });
    if is_unseen {
        Conditions::BEHIND_UNSEEN.iter().for_each(|it| board.use_up(attacker, it));
    }
    if is_an_image {
        board.lose_an_image(target, log);
    } else if let Some(power) = disarming {
        strokes::disarm(board, (attacker, power), target, log);
    } else if hit && board[attacker].derived.strikes_oddly && ward.is_none_or(Ward::halves) {
        triggers::on_hit(board, blow, script, rolls, log)?;
    }
    Ok(())
}

fn subdues(board: &Board<'_>, who: Id) -> bool {
    board.declared_power(who).is_some_and(|it| it.does.contains(&Act::Subdue))
}

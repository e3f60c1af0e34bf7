//! The order of a round: play runs it, and the chain of exact odds records it.
//!
//! The fast paths for fights of nothing but blows (`Brawl`, and the exact `duel` and `sides`) have short rounds of
//! their own. Each refuses any feature that it does not list, and tests hold it equal to this one.

use affray_dice::{Log, Rolls};

use crate::phases::{blows, confusion, declaration, gm, initiative, movement, room, stalemate, upkeep};
use crate::powers::deeds;
use crate::{Ask, Deed, Event, Features, Fight, Id, Script, When};

listed! {
    /// A part of the round in which everyone has a turn. What it does takes hold when it closes.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Phase in ALL {
        /// The powers that are always on begin, for those new to the fight.
        Entrance,
        /// Standing orders that have a target claim it.
        Orders,
        Declaration,
        /// The dice may overturn what the confused have declared.
        Confusion,
        Breath,
        Missile,
        Melee,
        Grappling,
        Prayer,
        Spell,
        Item,
        Haste,
        /// Lasting damage, the powers of each round's end, and the dying.
        Upkeep,
    }
}

/// The smallest parts of a round. Exact odds merge equal states between them, because a whole round
/// has billions of paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundStep {
    /// Before the first round: the distance, the numbers and surprise; then hit points; then any trap.
    Opening,
    HitPoints(Id),
    Trap,
    /// The hit points of those in a queue whom an enemy could now strike. Only exact odds leave them so long.
    Latecomers,
    /// The script's nth entry before the round.
    Before(usize),
    /// The script's nth declaration.
    Scripted(usize),
    Open(Phase),
    /// All that someone does in a phase but strike.
    Turn(Phase, Id),
    /// Someone's nth attack.
    Blow(Phase, Id, usize),
    /// Forgets a deed that is done. Play can leave this out.
    Done(Phase, Id),
    Close(Phase),
    /// Each side rolls for its turn.
    Initiative,
    /// The nth turn begins: its main part, or its late one for slow weapons.
    BeginTurn {
        nth: u8,
        is_late: bool,
    },
    /// The movement of a turn, and the blows that it brings within reach.
    Advance,
    EndTurns,
    Movement,
    Alarm,
    CloseRound,
    After(usize),
    Morale,
    /// Those who are due arrive, or wake.
    Cues,
    /// Fills the gaps that were made after the movement phase.
    Dress,
    Stalemate,
}

/// Whatever goes through a round.
pub(crate) trait Driver {
    type Stop;

    fn features(&self) -> Features;

    /// Whether no script and no game master will speak in this round or any later.
    fn is_left_alone(&self) -> bool;

    fn step(&mut self, step: RoundStep) -> Result<(), Self::Stop>;

    /// Runs [`phase`], unless it can tell that nobody would do anything.
    fn phase(&mut self, phase: Phase) -> Result<(), Self::Stop>;

    /// Everyone's turn and blows, in file order.
    fn turns(&mut self, phase: Phase) -> Result<(), Self::Stop>;

    /// Runs [`by_turns`].
    fn by_turns(&mut self) -> Result<(), Self::Stop>;
}

#[inline(always)]
pub(crate) fn round<D: Driver>(driver: &mut D, script: &Script) -> Result<(), D::Stop> {
    for nth in 0..script.before.len() {
        driver.step(RoundStep::Before(nth))?;
    }
    driver.phase(Phase::Entrance)?;
    // The script speaks first, so that nobody else's choice can crowd it out.
    for nth in 0..script.declarations.len() {
        driver.step(RoundStep::Scripted(nth))?;
    }
    driver.phase(Phase::Orders)?;
    driver.phase(Phase::Declaration)?;
    driver.phase(Phase::Confusion)?;
    let has_field = driver.features().any_of(Features::FIELD);
    let takes_turns = driver.features().any_of(Features::INITIATIVE);
    if takes_turns {
        driver.by_turns()?;
    } else {
        driver.phase(Phase::Breath)?;
        driver.phase(Phase::Missile)?;
        driver.phase(Phase::Melee)?;
        driver.phase(Phase::Grappling)?;
        driver.phase(Phase::Prayer)?;
        driver.phase(Phase::Spell)?;
        driver.phase(Phase::Item)?;
        if has_field {
            driver.step(RoundStep::Movement)?;
        }
    }
    driver.phase(Phase::Haste)?;
    driver.phase(Phase::Upkeep)?;
    if has_field {
        driver.step(RoundStep::Dress)?;
    }
    let has_room = driver.features().any_of(Features::ROOM);
    if has_room {
        driver.step(RoundStep::Alarm)?;
    }
    driver.step(RoundStep::CloseRound)?;
    for nth in 0..script.after.len() {
        driver.step(RoundStep::After(nth))?;
    }
    if !takes_turns && driver.features().any_of(Features::FLIGHT | Features::MORALE) {
        driver.step(RoundStep::Morale)?;
    }
    if has_room {
        driver.step(RoundStep::Cues)?;
    }
    if has_field {
        driver.step(RoundStep::Dress)?;
    }
    if has_field && driver.is_left_alone() {
        driver.step(RoundStep::Stalemate)?;
    }
    Ok(())
}

/// The middle of a round in which the sides take turns. Grappling is Mahler's, so it comes once, for all together.
#[inline(always)]
pub(crate) fn by_turns<D: Driver>(driver: &mut D, (turns, any_slow): (u8, bool)) -> Result<(), D::Stop> {
    driver.step(RoundStep::Initiative)?;
    for nth in 0..turns {
        driver.step(RoundStep::BeginTurn { nth, is_late: false })?;
        if driver.features().any_of(Features::FLIGHT | Features::MORALE) {
            driver.step(RoundStep::Morale)?;
        }
        if driver.features().any_of(Features::FIELD) {
            driver.step(RoundStep::Advance)?;
        }
        for phase in [Phase::Breath, Phase::Missile, Phase::Prayer, Phase::Spell, Phase::Item] {
            driver.phase(phase)?;
        }
        driver.phase(Phase::Melee)?;
    }
    for nth in 0..if any_slow { turns } else { 0 } {
        driver.step(RoundStep::BeginTurn { nth, is_late: true })?;
        driver.phase(Phase::Melee)?;
    }
    driver.step(RoundStep::EndTurns)?;
    driver.phase(Phase::Grappling)
}

#[inline(always)]
pub(crate) fn phase<D: Driver>(driver: &mut D, phase: Phase) -> Result<(), D::Stop> {
    driver.step(RoundStep::Open(phase))?;
    driver.turns(phase)?;
    driver.step(RoundStep::Close(phase))
}

impl Fight<'_> {
    /// The most turns in a round, and whether slow weapons follow them.
    #[inline(always)]
    pub(crate) fn turns(&self) -> (u8, bool) {
        (initiative::most_turns(self.encounter()), self.board.tables.any_slow)
    }

    /// What each step does. Without `EXTRAS`, it supports only [`Features::PLAIN`].
    #[inline(always)]
    pub(crate) fn run<const EXTRAS: bool, R: Rolls<Ask>>(
        &mut self,
        step: RoundStep,
        script: &Script,
        rolls: &mut R,
        log: &mut impl Log<Event>,
    ) -> Result<(), R::Stop> {
        use Phase::*;
        use RoundStep::*;
        let Self { board, shortlist, piles, flight } = self;
        match step {
            Opening => room::open(board, rolls, log)?,
            Trap => room::trap(board, rolls, log)?,
            Alarm => room::alarm(board, rolls, log)?,
            Cues => room::cues(board, log),
            Latecomers => crate::odds::queue::roll_latecomers(board, rolls)?,
            HitPoints(who) => gm::roll_hit_points(board, who, rolls, log)?,
            Before(nth) => gm::intervene(board, &script.before[nth], rolls, log)?,
            After(nth) => gm::intervene(board, &script.after[nth], rolls, log)?,

            Turn(Entrance, who) => upkeep::enter(board, who, rolls, log)?,
            Close(Entrance) => upkeep::close_entrance(board, log),

            Scripted(nth) => declaration::by_script(board, shortlist, &script.declarations[nth], rolls, log)?,
            Open(Declaration) if EXTRAS && board.features().any_of(Features::SENSE) => {
                declaration::keep_foes(board, shortlist, rolls, log)?
            }
            Open(Orders | Declaration) => shortlist.forget(),
            Turn(Orders, who) if board.order(who).is_some_and(|order| !order.targets.is_empty()) => {
                declaration::unscripted(board, shortlist, who, rolls, log)?;
            }
            Turn(Declaration, who) if !EXTRAS => declaration::by_tactic(board, shortlist, who, rolls, log)?,
            Turn(Declaration, who) => declaration::unscripted(board, shortlist, who, rolls, log)?,
            Close(Declaration) if EXTRAS || !script.declarations.is_empty() => declaration::close(board, log),

            Turn(Confusion, who) => confusion::turn(board, who, rolls, log)?,
            Close(Confusion) => declaration::close(board, log),

            Initiative if EXTRAS => initiative::roll(board, rolls, log)?,
            BeginTurn { nth, is_late } if EXTRAS => initiative::begin_turn(board, nth, is_late, log),
            Advance if EXTRAS => initiative::advance(board, shortlist, script, rolls, log)?,
            EndTurns if EXTRAS => initiative::end_turns(board),
            // In a turn that sides share, all takes hold as its melee closes.
            Close(Breath | Missile | Prayer | Spell | Item) if EXTRAS && board.takes_turns() => {
                if !board.is_a_tie() {
                    board.settle(log);
                }
            }

            Open(Breath | Missile | Prayer | Spell | Item) if EXTRAS && board.agenda().needs_opening_hp => {
                deeds::open(board)
            }
            Turn(phase @ (Breath | Missile | Prayer | Spell | Item), who) if EXTRAS => {
                deeds::use_declared(board, phase, who, script, rolls, log)?;
            }

            Open(Haste) => blows::open_haste(board, log),
            Blow(phase, who, nth) => blows::one(board, (phase, who, nth), script, rolls, log)?,
            Done(phase, who) => blows::forget(board, phase, who),
            Close(Missile | Melee) if !EXTRAS => board.count_the_fallen::<false>(log),
            Close(Breath | Missile | Melee) => board.settle(log),

            Open(Grappling) => piles.open(board, log),
            Turn(Grappling, leader) => piles.grapple(board, leader, rolls, log)?,
            Close(Grappling) => piles.close(board, log),

            Turn(Upkeep, who) => upkeep::turn(board, who, rolls, log)?,
            Close(Prayer | Spell | Item | Haste | Upkeep) => upkeep::close_late_phase(board, log),

            CloseRound => {
                board.close_round::<EXTRAS>(log);
                if EXTRAS && board.features().any_of(Features::ORDERS) {
                    declaration::carry_orders_over(board);
                }
            }
            Morale => flight.check_morale(board, rolls, log)?,
            Movement if EXTRAS => _ = movement::phase(board, log),
            Dress if EXTRAS => board.dress(log),
            Stalemate if EXTRAS && board.ranks().shape.is_spread => stalemate::check(board, shortlist, log),
            Open(_) | Turn(..) | Close(_) | Movement | Dress | Stalemate => {}
            Initiative | BeginTurn { .. } | Advance | EndTurns => {}
        }
        Ok(())
    }
}

impl Phase {
    /// The phase in which such a power is used as a deed.
    #[inline]
    pub(crate) fn of_power(when: When) -> Option<Self> {
        match when {
            When::Breath => Some(Self::Breath),
            When::Missile => Some(Self::Missile),
            When::Prayer => Some(Self::Prayer),
            When::Spell => Some(Self::Spell),
            When::Item => Some(Self::Item),
            When::Hit | When::Shot | When::Hold | When::Round | When::Always | When::Attack => None,
        }
    }

    /// Whether one who has declared this deed strikes in this phase, given the chance.
    #[inline(always)]
    pub(crate) fn has_blows_of(self, deed: Deed) -> bool {
        matches!((self, deed), (Self::Missile | Self::Haste, Deed::Shoot) | (Self::Melee | Self::Haste, Deed::Attack))
    }
}

/// The phases that have something to do this round, so that play can skip the others.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Agenda {
    /// A bit for each deed that has been declared, and above those one for each phase.
    due: u32,
    /// Those that stay due from round to round.
    routine: u32,
    /// Declarations have left marks that the next round's will not overwrite.
    pub must_clear_turns: bool,
    /// Someone has been slowed.
    pub any_slowed: bool,
    /// Someone has been invisible.
    pub any_invisible: bool,
    /// Some damage has been made to last.
    pub any_ongoing: bool,
    /// Some effect has been bound to its user.
    pub any_bound: bool,
    /// A power is declared that does as much damage as its user has hit points.
    pub needs_opening_hp: bool,
    /// Someone has declared a move.
    pub any_moving: bool,
}

impl Agenda {
    const fn bit(phase: Phase) -> u32 {
        const { assert!(Deed::CASES.len() + Phase::ALL.len() <= u32::BITS as usize) };
        1 << (Deed::CASES.len() + phase as usize)
    }

    #[inline(always)]
    pub fn has(self, phase: Phase) -> bool {
        let deeds = match phase {
            Phase::Missile => 1 << Deed::Shoot as u32,
            Phase::Grappling => 1 << Deed::Hold as u32 | 1 << Deed::Crush as u32 | 1 << Deed::Tie as u32,
            _ => 0,
        };
        self.due & (deeds | Self::bit(phase)) != 0
    }

    /// Whether the phase is due for more than a plain shot or grapple.
    #[inline(always)]
    pub fn has_powers(self, phase: Phase) -> bool {
        self.due & Self::bit(phase) != 0
    }

    #[inline(always)]
    pub fn add_deed(&mut self, deed: Deed) {
        self.due |= 1 << deed as u32;
    }

    #[inline]
    pub fn add(&mut self, phase: Phase) {
        self.due |= Self::bit(phase);
    }

    pub fn every_round(&mut self, phase: Phase) {
        self.add(phase);
        self.routine |= Self::bit(phase);
    }

    #[inline(always)]
    pub fn start_round(&mut self) {
        (self.due, self.must_clear_turns, self.needs_opening_hp) = (self.routine, false, false);
        self.any_moving = false;
    }
}

//! The promised interface: a few opaque types, so that everything behind them can change.
#![warn(missing_docs)]

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use affray_arena::State;
use affray_arena_text::input::bout;
use affray_arena_text::referee;
use affray_dice::{Seeded, Silent};
use affray_fight::grapple::Contest;
use affray_fight::to_hit::{self, Posture};
use affray_fight::{Die, Fight, Profile, Reach, RuleBook, Sum, Watched, odds};
use affray_fight_text::input::Description;
use affray_fight_text::input::encounter::Described;
use affray_fight_text::input::ground::Asked;
use affray_fight_text::{input, limits, report};
use affray_gate::output::Line;
use affray_gate::{Faults, Problem, Source, value};
use affray_import::allowed_in;

/// Bad input. It displays every fault, a line each, with its place, cause and likely mend.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(Faults);

fn bad(faults: impl Into<Faults>) -> Error {
    Error(faults.into())
}

/// Dice, parsed from text such as `3d6-1`, `4d6kh3` or `2-8`.
///
/// ```
/// let dice: affray::Dice = "2-8".parse()?;
/// assert_eq!(dice.to_string(), "2d4");
/// assert!((2..=8).contains(&dice.roll(7)));
/// # Ok::<(), affray::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dice(affray_dice::Dice);

impl Dice {
    /// The total that `affray roll` gives for this seed.
    pub fn roll(&self, seed: u64) -> i64 {
        let Ok(rolled) = self.0.roll((), &mut Seeded::new(seed));
        rolled.total.into()
    }
}

impl FromStr for Dice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        value::parse_dice(text).map(Self).map_err(bad)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One combatant, parsed from a phrase such as `fighter 6, str +10, chain`.
///
/// Each chance is the whole number to roll, or less, on d100.
#[derive(Clone, Debug)]
pub struct Combatant(Profile);

impl Combatant {
    /// The chance to hit this armour class in melee.
    pub fn chance_to_hit(&self, ac: i8) -> u8 {
        Die::D100.to_hit(self.sum(Reach::Melee, ac).total)
    }

    /// The chance to hit this armour class with a missile.
    pub fn chance_to_shoot(&self, ac: i8) -> u8 {
        Die::D100.to_hit(self.sum(Reach::Missile, ac).total)
    }

    /// The same from so many feet, at one whose `cover` takes that percentage off. It is 0 beyond the weapon's range,
    /// which is a short bow's if the phrase names none.
    ///
    /// ```
    /// let archer: affray::Combatant = "fighter 5, sling".parse()?;
    /// assert_eq!(archer.chance_to_shoot_from(6, 100, 20), archer.chance_to_shoot(6) - 10 - 20);
    /// assert_eq!(archer.chance_to_shoot_from(6, 181, 0), 0);
    /// # Ok::<(), affray::Error>(())
    /// ```
    pub fn chance_to_shoot_from(&self, ac: i8, feet: u16, cover: u8) -> u8 {
        let (mut sum, ranges) = (self.sum(Reach::Missile, ac), self.0.missile.ranges);
        to_hit::of_range(&mut sum, RuleBook::percentile(), ranges, feet);
        to_hit::of_cover(&mut sum, Die::D100, cover);
        if feet > ranges.longest() { 0 } else { Die::D100.to_hit(sum.total) }
    }

    /// The chance that these grapplers, together, seize this combatant.
    pub fn chance_to_be_seized(&self, by: &[Self]) -> u8 {
        let team: Vec<_> = by.iter().map(|grappler| grappler.0.clone()).collect();
        if team.is_empty() { 0 } else { Contest::between(&team, &self.0, false).chance }
    }

    fn sum(&self, reach: Reach, ac: i8) -> Sum {
        to_hit::sum(
            RuleBook::percentile(),
            &self.0,
            reach,
            &Profile::plain(self.0.class, ac.into()),
            Posture::default(),
        )
    }
}

impl FromStr for Combatant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match input::phrase::read(text, &Default::default()).map_err(bad)?.value {
            phrase if phrase.count == 1 => Ok(Self(phrase.profile)),
            _ => Err(bad(Problem::new("a combatant is one, so his phrase takes no count"))),
        }
    }
}

/// An encounter, parsed from the text of its file, whose `rules` may choose the d20 book.
#[derive(Clone, Debug)]
pub struct Encounter(affray_fight::Encounter, Description);

impl Encounter {
    /// Reads an encounter file, and any file that it names.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(&allowed_in(Source::open(path.as_ref()).map_err(bad)?))
    }

    fn read(source: &std::sync::Arc<Source>) -> Result<Self, Error> {
        let Described { encounter, description } = input::encounter::read(source).map_err(bad)?.value;
        Ok(Self(encounter, description))
    }

    /// The same fight on other ground, as `--field` gives it: `open`, `room`, `corridor`, `doorway`, a width in feet,
    /// or `brawl`.
    ///
    /// ```
    /// let fight: affray::Encounter = r#"combatant = [
    ///     { monster = "ogre", side = "ogre" },
    ///     { monster = "kobold", side = "kobolds", count = 6 },
    /// ]"#.parse()?;
    /// let ogre_wins = |fight: &affray::Encounter| fight.odds(1).wins().next().map(|(_, chance)| chance);
    /// assert!(ogre_wins(&fight.with_field("doorway")?) > ogre_wins(&fight));
    /// assert!(fight.with_distance("2d6x10")?.fight(1).rounds() > 1);
    /// assert!(fight.with_field("0").is_err());
    /// # Ok::<(), affray::Error>(())
    /// ```
    pub fn with_field(&self, field: &str) -> Result<Self, Error> {
        self.on(&Asked { field: Some(input::value::parse_field(field).map_err(bad)?), ..Asked::default() })
    }

    /// The same fight begun so many feet apart, as `--distance` gives it: `60`, or dice such as `2d6x10`.
    pub fn with_distance(&self, distance: &str) -> Result<Self, Error> {
        self.on(&Asked { distance: Some(input::value::parse_distance(distance).map_err(bad)?), ..Asked::default() })
    }

    fn on(&self, asked: &Asked) -> Result<Self, Error> {
        let mut description = self.1.clone();
        description.move_to(asked);
        Ok(Self(description.encounter().map_err(bad)?, description))
    }

    /// Referees it, as `affray fight --seed` does. Once the log passes 200,000 events, later rounds
    /// are played but left out of it.
    pub fn fight(&self, seed: u64) -> FightRecord {
        let (mut fight, mut dice, mut events) = (Fight::new(&self.0), Seeded::new(seed), Vec::new());
        let Ok(watched) = fight.play_watched(&mut dice, &mut events, |events| events.len() <= limits::EVENTS);
        let mut log = report::opening(&self.0);
        log.extend(report::events(&self.0, &events));
        let Ok(outcome) = match watched {
            Watched::Ended(outcome) => Ok(outcome),
            Watched::Left { rounds } => {
                log.push(Line::blank().notice(format!("The log is too long to keep after round {rounds}.")));
                fight.play_on(rounds, &mut dice, &mut Silent)
            }
        };
        log.extend(report::closing(&fight, outcome, &report::Said::of(&events)));
        let winner = report::winner(outcome).map(|side| self.0.side_name(side).to_owned());
        FightRecord { winner, rounds: outcome.rounds, log }
    }

    /// Its odds: exact if that is quick, and otherwise simulated from this seed on all cores.
    pub fn odds(&self, seed: u64) -> Odds {
        let sampling = odds::Sampling { size: odds::Size::Trials(odds::usual_trials(&self.0)), seed };
        Odds { odds: odds::estimate(&Fight::new(&self.0), sampling, &odds::Unwatched), sides: self.0.sides.clone() }
    }
}

/// The odds of an encounter. Probabilities run from 0 to 1.
#[derive(Clone, Debug)]
pub struct Odds {
    odds: odds::Odds,
    sides: Vec<String>,
}

impl Odds {
    /// Each side's name, and the probability that it wins.
    pub fn wins(&self) -> impl Iterator<Item = (&str, f64)> {
        self.sides.iter().map(String::as_str).zip(self.odds.wins.iter().copied())
    }

    /// How many rounds the fight takes, on average.
    pub fn mean_rounds(&self) -> f64 {
        self.odds.mean_rounds()
    }

    /// How many fights were simulated, or `None` if the figures are exact.
    pub fn trials(&self) -> Option<u64> {
        self.odds.trials()
    }
}

impl FromStr for Encounter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(&Source::new("the encounter", text))
    }
}

/// A refereed fight. It displays as the referee's log.
#[derive(Clone, Debug)]
pub struct FightRecord {
    winner: Option<String>,
    rounds: u32,
    log: Vec<Line>,
}

impl FightRecord {
    /// The side that won, if any did.
    pub fn winner(&self) -> Option<&str> {
        self.winner.as_deref()
    }

    /// How many rounds it took.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }
}

impl fmt::Display for FightRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.log.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// One of the two monks in a bout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Corner {
    /// The monk who seeks the seat.
    Challenger,
    /// The monk who holds it.
    Incumbent,
}

/// A monks' bout, parsed from the text of a bout file.
#[derive(Clone, Debug)]
pub struct Bout(bout::BoutFile);

impl Bout {
    /// Reads a bout file, and any book that it names.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(&Source::open(path.as_ref()).map_err(bad)?)
    }

    fn read(source: &std::sync::Arc<Source>) -> Result<Self, Error> {
        Ok(Self(bout::read(source, None).map_err(bad)?.value))
    }

    /// Referees its written sets with the dice that it carries, or from `seed` if it has none.
    pub fn referee(&self, seed: u64) -> Result<BoutRecord, Error> {
        let (bout, roll_source) = (&self.0.bout, &self.0.roll_source);
        let played = referee::bout::play(&self.0, roll_source.rolls.as_deref(), roll_source.seed.unwrap_or(seed));
        played.halted.map_err(bad)?;
        let mut log = affray_arena_text::report::bout::opening(bout);
        log.extend(played.events.iter().flat_map(|event| affray_arena_text::report::bout::event(bout, event)));
        log.extend(affray_arena_text::report::bout::closing(bout, &played.state));
        Ok(BoutRecord { state: played.state, log })
    }
}

impl FromStr for Bout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(&Source::new("the bout", text))
    }
}

/// A refereed bout. It displays as the referee's log.
#[derive(Clone, Debug)]
pub struct BoutRecord {
    state: State,
    log: Vec<Line>,
}

impl BoutRecord {
    /// False if the written sets ran out first.
    pub fn is_finished(&self) -> bool {
        self.state.outcome.is_some()
    }

    /// The monk who won, if either did.
    pub fn winner(&self) -> Option<Corner> {
        self.state.outcome?.winner.map(|winner| match winner {
            affray_arena::Corner::Challenger => Corner::Challenger,
            affray_arena::Corner::Incumbent => Corner::Incumbent,
        })
    }

    /// The damage that a monk can still take. At 0 or less he is dead.
    pub fn dpt_left(&self, monk: Corner) -> i32 {
        match monk {
            Corner::Challenger => self.state.dpt.challenger,
            Corner::Incumbent => self.state.dpt.incumbent,
        }
    }
}

impl fmt::Display for BoutRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.log.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

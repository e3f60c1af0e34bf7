//! A fight and its odds, for scripts. These fields are promised.

use affray_dice::Interval;
use affray_fight::odds::{Method, Odds, Prospects};
use affray_fight::{Conditions, Encounter, Ending, Event, Fate, Fight, Id, Outcome};
use affray_gate::output::Told;
use serde::{Serialize, Serializer};

use super::field::GroundJson;
use super::{Said, house_rules, odds as words, winner};

/// An object whose keys are not known beforehand, in order.
#[derive(Debug)]
pub(super) struct Keyed<'a, T>(pub Vec<(&'a str, T)>);

impl<T: Serialize> Serialize for Keyed<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// Events refer to combatants by their place in `combatants`.
#[derive(Debug, Serialize)]
pub struct FightJson<'a> {
    seed: u64,
    rules: &'a str,
    outcome: Verdict<'a>,
    sides: &'a [String],
    combatants: Vec<Survivor<'a>>,
    ground: GroundJson,
    house_rules: Vec<String>,
    events: Vec<Told<'a, Event>>,
}

#[derive(Debug, Serialize)]
struct Verdict<'a> {
    winner: Option<&'a str>,
    rounds: u32,
    ending: &'static str,
    /// It was stopped early, because nobody could get at an enemy.
    stalemate: bool,
    /// The sides that gave up, because they could not hurt the enemy.
    hopeless: Vec<&'a str>,
}

#[derive(Debug, Serialize)]
struct Survivor<'a> {
    name: &'a str,
    side: &'a str,
    hp: i32,
    max_hp: i32,
    state: Fate,
    holding: Option<Id>,
    conditions: Conditions,
    dying: bool,
    drained: u16,
    uses_left: Keyed<'a, u16>,
}

pub fn json<'a>(fight: &Fight<'a>, outcome: Outcome, events: &'a [Event], seed: u64) -> FightJson<'a> {
    let encounter = fight.encounter();
    let ending = match outcome.ending {
        Ending::Won(_) => "won",
        Ending::AllFell => "all_fell",
        Ending::AllFled => "all_fled",
        Ending::Stopped => "stopped",
    };
    let combatants = encounter.ids().map(|who| {
        let (combatant, status) = (&encounter[who], &fight[who]);
        let uses = combatant.profile.powers.iter().filter_map(|power| {
            Some((power.name.as_str(), fight.uses_left(who, combatant.profile.power_called(&power.name)?)?))
        });
        Survivor {
            name: &combatant.name,
            side: encounter.side_name(combatant.side),
            hp: status.hp,
            max_hp: status.max_hp,
            state: status.fate,
            holding: status.holding,
            conditions: status.conditions,
            dying: fight.is_dying(who),
            drained: fight.drained(who),
            uses_left: Keyed(uses.collect()),
        }
    });
    FightJson {
        seed,
        rules: &encounter.book.name,
        outcome: Verdict {
            winner: winner(outcome).map(|side| encounter.side_name(side)),
            rounds: outcome.rounds,
            ending,
            stalemate: fight.is_stalemate(),
            hopeless: Said::of(events).hopeless(encounter, winner(outcome)),
        },
        sides: &encounter.sides,
        combatants: combatants.collect(),
        ground: GroundJson::of(encounter),
        house_rules: house_rules(encounter),
        events: events.iter().map(|it| Told::new(it, &super::event(encounter, it))).collect(),
    }
}

/// How a fight ends and how long it takes, without the detail.
#[derive(Debug, Serialize)]
pub struct Summary<'a> {
    method: &'static str,
    rules: &'a str,
    #[serde(flatten)]
    endings: Endings<'a, f64>,
    #[serde(flatten)]
    sampled: Option<Sampled<'a>>,
    ground: GroundJson,
}

#[derive(Debug, Serialize)]
struct Endings<'a, T> {
    wins: Keyed<'a, T>,
    all_fell: T,
    all_fled: T,
    stopped: T,
    /// Part of `stopped`.
    stalemate: T,
    no_winner: T,
    mean_rounds: T,
    /// By side, of those that have characters.
    character_dies: Keyed<'a, T>,
}

#[derive(Debug, Serialize)]
struct Sampled<'a> {
    trials: u64,
    seed: u64,
    intervals: Endings<'a, Option<Interval>>,
}

impl<'a> Summary<'a> {
    pub fn of(encounter: &'a Encounter, odds: &Odds) -> Self {
        let intervals = || Endings::of(encounter, odds, |chance| odds.interval(chance), odds.rounds_interval());
        let sampled = match odds.method {
            Method::Simulation { trials, seed } => Some(Sampled { trials, seed, intervals: intervals() }),
            _ => None,
        };
        let endings = Endings::of(encounter, odds, |chance| chance, odds.mean_rounds());
        Self {
            method: words::method_name(odds),
            rules: &encounter.book.name,
            endings,
            sampled,
            ground: GroundJson::of(encounter),
        }
    }
}

impl<'a, T> Endings<'a, T> {
    fn of(encounter: &'a Encounter, odds: &Odds, figure: impl Fn(f64) -> T, mean_rounds: T) -> Self {
        let deaths = words::deaths(encounter, odds).into_iter();
        Self {
            wins: Keyed(encounter.sides.iter().zip(&odds.wins).map(|(side, &it)| (&**side, figure(it))).collect()),
            all_fell: figure(odds.all_fell),
            all_fled: figure(odds.all_fled),
            stopped: figure(odds.stopped),
            stalemate: figure(odds.stalemate),
            no_winner: figure(odds.no_winner()),
            mean_rounds,
            character_dies: Keyed(deaths.map(|(side, it)| (encounter.side_name(side), figure(it))).collect()),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct OddsJson<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    deadlock: bool,
    rounds: Vec<Length>,
    combatants: Vec<CombatantOdds<'a>>,
    house_rules: Vec<String>,
    left_out: Vec<String>,
    incomplete: Option<String>,
}

#[derive(Debug, Serialize)]
struct Length {
    rounds: usize,
    probability: f64,
}

#[derive(Debug, Serialize)]
struct CombatantOdds<'a> {
    name: &'a str,
    side: &'a str,
    #[serde(flatten)]
    fates: Fates<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    intervals: Option<Fates<Option<Interval>>>,
}

#[derive(Debug, Serialize)]
struct Fates<T> {
    falls: T,
    captured: T,
    flees: T,
    mean_hp_left: T,
    dies: T,
    helpless: T,
    absent: T,
}

impl<T> Fates<T> {
    fn of(it: &Prospects, figure: impl Fn(f64) -> T, mean_hp_left: T) -> Self {
        let [falls, captured, flees, dies, helpless, absent] =
            [it.falls, it.captured, it.flees, it.dies(), it.helpless, it.absent].map(figure);
        Self { falls, captured, flees, mean_hp_left, dies, helpless, absent }
    }
}

impl<'a> OddsJson<'a> {
    pub fn of(encounter: &'a Encounter, odds: &Odds) -> Self {
        let rounds = odds.rounds.iter().enumerate().filter(|round| *round.1 > 0.0);
        let combatants = encounter.combatants.iter().zip(&odds.combatants).map(|(combatant, it)| CombatantOdds {
            name: &combatant.name,
            side: encounter.side_name(combatant.side),
            fates: Fates::of(it, |chance| chance, it.hp_left),
            intervals: odds.trials().map(|_| Fates::of(it, |chance| odds.interval(chance), odds.hp_interval(it))),
        });
        Self {
            summary: Summary::of(encounter, odds),
            deadlock: odds.method == Method::Deadlock,
            rounds: rounds.map(|(rounds, &probability)| Length { rounds, probability }).collect(),
            combatants: combatants.collect(),
            house_rules: house_rules(encounter),
            left_out: words::left_out(encounter),
            incomplete: super::caution([encounter]),
        }
    }
}

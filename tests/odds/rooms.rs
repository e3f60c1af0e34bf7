//! A room's chances and dice, against the plain fights that they stand for.

use affray_fight::Fight;
use affray_fight::odds::day::Forecast;
use affray_fight::odds::exact::{self, Budget};
use affray_fight::odds::{Odds, Unwatched};
use affray_fight_text::input::adventure::Adventure;
use affray_gate::Source;

use crate::odds::random::exact_and_simulated_agree;
use crate::odds::{assert_close, encounter};

const ANN: &str = "{ name = 'Ann', side = 'party', class = 'fighter', level = 4, hp = 5, ac = 4, damage = '1d4' }";
const GROUNDS: [&str; 3] = ["field = 'brawl'", "field = 'doorway'", "field = 'open'\nrules = 'd20'"];

fn file(top: &str, rats: &[&str]) -> String {
    let rat = |(nth, keys)| {
        format!("{{ name = 'Rat {nth}x', side = 'rats', hd = 1, hp = 2, ac = 7, damage = '1d3', {keys} }}")
    };
    format!("{top}\ncombatant = [{ANN}, {}]", Vec::from_iter(rats.iter().enumerate().map(rat)).join(", "))
}

fn odds(top: &str, rats: &[&str]) -> Odds {
    exact::odds(&Fight::new(&encounter(&file(top, rats))), Budget::FULL).unwrap()
}

#[track_caller]
fn assert_is_a_mixture(found: &Odds, parts: &[(f64, Odds)]) {
    let mean = |figure: fn(&Odds) -> f64| parts.iter().map(|(share, odds)| share * figure(odds)).sum::<f64>();
    assert_close(found.wins[0], mean(|it| it.wins[0]), 1e-9);
    assert_close(found.mean_rounds(), mean(Odds::mean_rounds), 1e-7);
}

#[test]
fn dice_for_a_count_are_the_mean_of_the_counts() {
    for top in GROUNDS {
        let each = [1, 2, 3].map(|count| (1.0 / 3.0, odds(top, &[&format!("count = {count}, morale = 7")])));
        let rolled = odds(top, &["count = '1d3', morale = 7"]);
        assert_is_a_mixture(&rolled, &each);
        assert_close(rolled.combatants[3].absent, 2.0 / 3.0, 1e-9);
    }
}

#[test]
fn surprise_is_an_ambush_so_many_times_in_six() {
    for top in GROUNDS {
        let with = |keys: &str| odds(&format!("{top}\n{keys}"), &["count = 2"]);
        let [rats, party] = ["rats", "party"].map(|side| with(&format!("house_rules.ambush = '{side}'")));
        assert_is_a_mixture(&with("surprise.party = '2 in 6'"), &[(1.0 / 3.0, rats.clone()), (2.0 / 3.0, with(""))]);
        // When both are surprised, only a round is lost.
        let each = with("surprise = '50%'");
        assert_close(each.wins[0], (rats.wins[0] + party.wins[0]) / 4.0 + with("").wins[0] / 2.0, 1e-9);
    }
}

#[test]
fn the_fight_waits_for_one_who_arrives() {
    for top in GROUNDS {
        let (late, prompt) = (odds(top, &["arrives = 3"]), odds(top, &["arrives = 1"]));
        assert_close(late.wins[0], prompt.wins[0], 1e-9);
        assert_close(late.mean_rounds(), prompt.mean_rounds() + 2.0, 1e-7);
    }
}

#[test]
fn one_who_arrives_is_one_who_left_and_rejoins() {
    let script = "round = [{ gm = [{ who = 'Rat 1x', leave = true }] }, { number = 2, gm = [{ who = 'Rat 1x', rejoin = true }] }]";
    // The first rat cannot fall in one round, so the scripted fight does not end before the second comes.
    let tough = |text: String| {
        let mut fight = encounter(&text);
        fight.combatants[1].hp = Some(5);
        exact::odds(&Fight::new(&fight), Budget::FULL).unwrap()
    };
    let scripted = tough(file(script, &["count = 1", "count = 1"]));
    assert_is_a_mixture(&tough(file("", &["count = 1", "arrives = 2"])), &[(1.0, scripted)]);
}

#[test]
fn the_alarm_needs_someone_to_raise_it() {
    // Ann hits AC 7 on 10 or more, and any hit fells the guard, who is surprised and never strikes.
    let guard = "{ name = 'Guard', side = 'rats', hd = 1, hp = 1, ac = 7, tactic = 'wait' }";
    let late = "{ name = 'Late', side = 'rats', hd = 1, hp = 1, ac = 7, tactic = 'wait', arrives = 'alarm + 1' }";
    let never_comes = |top: &str| {
        let text = format!("rules = 'd20'\nsurprise.rats = '6 in 6'\n{top}\ncombatant = [{ANN}, {guard}, {late}]");
        exact::odds(&Fight::new(&encounter(&text)), Budget::FULL).unwrap().combatants[2].absent
    };
    let (hit, miss) = (0.55, 0.45);
    assert_close(never_comes(""), hit + miss * hit, 1e-9);
    assert_close(never_comes("alarm = '1/3'"), hit + miss * hit / (1.0 - miss * 2.0 / 3.0), 1e-9);
}

#[test]
fn a_sleeper_is_struck_as_helpless_and_then_fights() {
    // She needs 10 less 4, and then it is an ordinary duel.
    let duel = |keys: &str| {
        let rat = format!("{{ name = 'Rat', side = 'rats', hd = 1, hp = 1, ac = 7, damage = '1d3', {keys} }}");
        let text = format!("rules = 'd20'\ncombatant = [{ANN}, {rat}]");
        exact::odds(&Fight::new(&encounter(&text)), Budget::FULL).unwrap()
    };
    let awake = duel("count = 1").wins[0];
    assert_close(duel("conditions = ['asleep']").wins[0], 0.75 + 0.25 * awake, 1e-9);
    assert_close(duel("conditions = ['asleep'], wakes = 3").wins[0], 1.0 - 0.0625 * (1.0 - awake), 1e-9);
    assert_close(duel("conditions = ['asleep'], wakes = false").wins[0], 1.0, 1e-9);
}

#[test]
fn a_trap_catches_so_many_by_its_chance() {
    let party = ANN.replace("hp = 5", "hp = 5, count = 3");
    let text = format!("trap = {{ damage = '1d6', catches = 2, chance = '1 in 2' }}\ncombatant = [{party}]");
    let odds = exact::odds(&Fight::new(&encounter(&text)), Budget::FULL).unwrap();
    assert_close(odds.combatants[2].falls, 2.0 / 3.0 * 0.5 * 2.0 / 6.0, 1e-9);
    assert_close(odds.character_dies[0], 0.75 * 2.0 / 6.0, 1e-9);
    assert_close(odds.wins[0], 1.0, 1e-9);
}

#[test]
fn exact_and_simulated_odds_agree_on_a_room_with_everything() {
    for top in GROUNDS {
        let top = format!("{top}\nsurprise = '1/3'\nalarm = '1/2'\ntrap = {{ damage = '1', save = 'breath' }}");
        let room = file(&top, &["count = '1d2'", "conditions = ['asleep'], wakes = 'alarm'", "arrives = 3"]);
        assert!(exact_and_simulated_agree(&room, Budget::FULL), "{top}");
    }
}

/// Two characters of 10 hit points, who cannot be cured.
fn day(top: &str, stages: &str) -> Forecast {
    let text = format!("party = ['2 x fighter 1, hp 10, ac 9, d6']\n{top}\nstage = [{stages}]");
    let adventure = Adventure::of_file(&Source::new("a test", &text)).unwrap().value;
    let mut forecast = Forecast::new(adventure.day(), adventure.goals(), 1);
    forecast.play(4000, &Unwatched);
    forecast
}

const DEADLY: &str = "trap.damage = 99";
/// It takes half of the party's hit points, 1 time in 3.
const HURTS: &str = "{ chance = '2 in 6', trap.damage = 5 }";

#[test]
fn a_stage_that_does_not_happen_is_won() {
    let forecast = day("", &format!("{{ chance = '1 in 6', {DEADLY} }}"));
    assert_close(forecast.completed().0.probability, 5.0 / 6.0, 0.02);
    let stage = forecast.stages().next().unwrap();
    assert_eq!((stage.fought, stage.won_fresh.probability), (stage.ends_here, 0.0));
}

#[test]
fn a_party_that_is_hurt_goes_round() {
    let with = |loss: &str| day("", &format!("{HURTS}, {{ way_round = '{loss}', {DEADLY} }}"));
    let forecast = with("50%");
    assert_close(forecast.completed().0.probability, 1.0 / 3.0, 0.025);
    assert_eq!(forecast.stages().nth(1).unwrap().avoided, forecast.completed().0);
    assert_eq!(with("51%").completed().0.probability, 0.0);
}

#[test]
fn turning_back_is_not_dying() {
    let forecast = day("turn_back = '1/2'\ngoal = 'reaches 2'", &format!("{HURTS}, {{ {DEADLY} }}"));
    assert_close(forecast.turned_back().0.probability, 1.0 / 3.0, 0.025);
    assert_close(forecast.turned_back().0.probability + forecast.defeated().0.probability, 1.0, 1e-12);
    assert_eq!([forecast.character_dies().0, forecast.main_chance()], [forecast.defeated().0; 2]);

    let one_falls = "{ trap = { damage = 10, catches = 1 } }, { trap.damage = 1 }";
    let turns_back = |loss: &str| day(&format!("turn_back = '{loss}'"), one_falls).turned_back().0.probability;
    assert_eq!(["1 fallen", "2 fallen", "50%"].map(turns_back), [1.0, 0.0, 1.0]);
}

use affray_arena::master::{Effort, Master, Mixture, Orders};
use affray_arena::{Book, Corner, Intent, Outcome, Pair, Set, State, UNITS_IN_A_SET};
use affray_arena_text::input::set;
use affray_dice::{Exhaustive, Silent};

use crate::master::assert_close;
use crate::master::sets::{every_plan, late_position};

const UNITS: usize = 2;

/// The monk's share from a state, as the referee plays it, choosing each grab when the unit has been read.
fn by_the_referee(
    master: &Master,
    state: State,
    unit: usize,
    own: Orders,
    theirs: &[(Orders, f64)],
    monk: Corner,
) -> f64 {
    let weight: f64 = theirs.iter().map(|it| it.1).sum();
    if state.outcome.is_some() || unit == UNITS {
        let afterwards = || master.prospects(&State { sets: state.sets + 1, units: 0, ..state }, monk);
        return weight * state.outcome.map_or_else(afterwards, |outcome: Outcome| outcome.share(monk));
    }
    let with = |alike: &[(Orders, f64)], grab| {
        let orders = Pair::from_fn(|corner| if corner == monk { own[unit] } else { alike[0].0[unit] });
        let (mut rolls, mut share) = (Exhaustive::default(), 0.0);
        loop {
            let (mut state, mut intents) = (state, orders.map(Intent::from));
            intents[monk].grab = grab;
            master.bout().unit(&mut state, orders, &mut intents, &mut rolls, &mut Silent).unwrap();
            share += rolls.probability() * by_the_referee(master, state, unit + 1, own, alike, monk);
            if !rolls.advance() {
                return share;
            }
        }
    };
    theirs.chunk_by(|a, b| a.0[unit] == b.0[unit]).map(|alike| with(alike, true).max(with(alike, false))).sum()
}

#[test]
fn a_proven_gap_is_what_the_best_of_all_replies_gains_at_the_referees_table() {
    let (bout, state) = late_position(Book::NOVICE);
    let master = Master::new(bout, Effort(1));
    let game = master.game(&state, UNITS);
    let solution = game.solve_with_proof(Effort(1), &game);
    let gain = |monk: Corner| {
        let mut theirs = Mixture::plans(&solution.mixtures[!monk]).to_vec();
        theirs.sort_by_key(|it| it.0);
        let replies = every_plan(&game, Book::NOVICE, UNITS).into_iter();
        let best =
            replies.map(|plan| by_the_referee(&master, state, 0, game.orders(plan), &theirs, monk)).fold(0.0, f64::max);
        best - if monk == Corner::Challenger { solution.value } else { 1.0 - solution.value }
    };
    assert!(solution.is_proven);
    assert_close(solution.gap, gain(Corner::Challenger).max(gain(Corner::Incumbent)), 1e-6);
}

#[test]
fn advice_that_declines_grabs_is_worth_what_the_referee_makes_of_its_sets() {
    let (bout, late) = late_position(Book::NOVICE);
    let state = State { dpt: Pair { challenger: 64, incumbent: 28 }, ..late };
    let master = Master::new(bout, Effort(1));
    let game = master.game(&state, UNITS).with_declines();
    let solution = game.solve_with_proof(Effort(1), &game);
    let played = |sets: Pair<&Set>| {
        let (mut rolls, mut share) = (Exhaustive::default(), 0.0);
        loop {
            let mut state = state;
            for unit in 0..UNITS as u8 {
                let mut intents = sets.map(|set| set.intent(unit).unwrap());
                if state.outcome.is_none() {
                    let orders = intents.map(|it| it.order);
                    master.bout().unit(&mut state, orders, &mut intents, &mut rolls, &mut Silent).unwrap();
                }
            }
            let afterwards = State { sets: state.sets + 1, units: 0, ..state };
            share += rolls.probability() * master.prospects(&afterwards, Corner::Challenger);
            if !rolls.advance() {
                return share;
            }
        }
    };
    let sets = solution.mixtures.as_ref().map(|mixture| Vec::from_iter(mixture.sets()));
    let against_all = |(challenger, weight): &(Set, f64)| {
        sets.incumbent.iter().map(|it| weight * it.1 * played(Pair { challenger, incumbent: &it.0 })).sum::<f64>()
    };
    assert!(sets.challenger.iter().chain(&sets.incumbent).any(|it| it.0.to_string().contains("/nograb")));
    assert_close(solution.value, sets.challenger.iter().map(against_all).sum(), 1e-5);
}

#[test]
fn each_set_of_a_mixture_with_declines_reads_back_as_a_plan_and_together_they_have_its_value() {
    let (bout, late) = late_position(Book::NOVICE);
    let state = State { dpt: Pair { challenger: 64, incumbent: 28 }, ..late };
    let master = Master::new(bout, Effort(1));
    let game = master.game(&state, UNITS_IN_A_SET).with_declines();
    let solution = game.solve_with_gap(Effort(1), &game);
    assert!(Corner::BOTH.iter().any(|&monk| solution.mixtures[monk].declines_a_grab()));
    for monk in Corner::BOTH {
        let worth = |(set, weight): (Set, f64)| {
            let plan = Mixture::only(&set::read(&set.to_string()).unwrap()).unwrap();
            weight * master.value_of(&state, Pair::facing(monk, &plan, &solution.mixtures[!monk]))
        };
        assert_close(solution.mixtures[monk].sets().map(worth).sum::<f64>(), solution.value, 1e-5);
    }
}

#[test]
fn a_declined_grab_is_valued_as_the_referee_plays_it() {
    let (bout, late) = late_position(Book::NOVICE);
    let state = State { dpt: Pair { challenger: 64, incumbent: 28 }, ..late };
    let master = Master::new(bout, Effort(1));
    let worth = |own: &str| {
        let sets = Pair { challenger: own, incumbent: "FK RP BF KH HK R" }.map(|text| set::read(text).unwrap());
        let (mut rolls, mut share) = (Exhaustive::default(), 0.0);
        loop {
            let mut state = state;
            for unit in 0..UNITS_IN_A_SET as u8 {
                let mut intents = sets.as_ref().map(|set| set.intent(unit).unwrap());
                if state.outcome.is_none() {
                    let orders = intents.map(|it| it.order);
                    master.bout().unit(&mut state, orders, &mut intents, &mut rolls, &mut Silent).unwrap();
                }
            }
            share += rolls.probability()
                * master.prospects(&State { sets: state.sets + 1, units: 0, ..state }, Corner::Challenger);
            if !rolls.advance() {
                break;
            }
        }
        let plans = sets.map(|set| Mixture::only(&set).unwrap());
        assert_close(master.value_of(&state, plans.as_ref()), share, 1e-5);
        share
    };
    let (tried, declined) =
        (worth("XBL XBL XBH XBH XBH R"), worth("XBL/nograb XBL/nograb XBH/nograb XBH/nograb XBH/nograb R"));
    assert!((tried - declined).abs() > 1e-4, "the grabs must matter: {tried} and {declined}");
}

//! Nothing panics or overflows, nothing said can drive a terminal, and what parses can be played.

use std::fmt::Display;
use std::sync::LazyLock;

use affray_arena_text::input::set;
use affray_dice::{Dice, Seeded, Silent};
use affray_fight::odds::Unwatched;
use affray_fight::odds::day::{Forecast, PARTY};
use affray_fight::{Ending, Fight, Watched};
use affray_fight_text::input::adventure::Adventure;
use affray_fight_text::input::value::parse_speed;
use affray_fight_text::input::{bestiary, encounter};
use affray_fight_text::report;
use affray_gate::Source;
use affray_import::AcOrder;

use crate::fuzz::mutate::fuzz;

fn assert_printable(said: impl Display) {
    let said = said.to_string();
    assert!(!said.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'), "{said:?}");
}

fn accepted<T>(result: Result<T, impl Display>) -> Option<T> {
    result.map_err(assert_printable).ok()
}

#[test]
fn dice_print_as_they_parse_and_roll_within_their_bounds() {
    let samples = ["3d6-1", "4d6kh3", "2-8", "d%", "9+2d6", "3d10x10", "2d20kl1 - 1d4 + 7", "1000d1000000", "5"];
    fuzz(3000, &samples, "D k kh kl", |text| {
        let Ok(dice) = text.parse::<Dice>() else { return accepted(text.parse::<affray::Dice>()).is_some() };
        assert_eq!(dice.to_string().parse::<Dice>().unwrap(), dice);
        let (Ok(rolled), (least, most)) = (dice.roll((), &mut Seeded::new(1)), dice.bounds());
        assert!((least..=most).contains(&rolled.total));
        true
    });
}

#[test]
fn a_range_cannot_ask_for_a_die_with_too_many_sides() {
    assert!("0-1000000".parse::<Dice>().is_err());
    assert!("1-1000000".parse::<Dice>().is_ok());
}

#[test]
fn phrases_give_chances() {
    let samples =
        ["fighter 6, str +10, chain", "monster 4+1, ac 5", "scout 3, dex +10%, short bow +1, leather", "monster 1/2"];
    fuzz(
        1000,
        &samples,
        "mage cleric dwarf hobbit plate shield prone invisible armed size legs move fly cover away",
        |text| {
            let Some(one) = accepted(text.parse::<affray::Combatant>()) else { return false };
            let team = vec![one.clone(); 3];
            let chances = [one.chance_to_hit(i8::MIN), one.chance_to_shoot(i8::MAX), one.chance_to_be_seized(&team)];
            assert!(chances.iter().all(|&chance| chance <= 100));
            true
        },
    );
}

#[test]
fn sets_print_as_they_parse() {
    fuzz(2000, &["FK+HB+MB SK>MB JF RP+KH R JB", "HK+MB, LB+KB, SK+HB, BF+MB, KH+LB, MB"], "fk r D", |text| {
        let read = set::read(text).map_err(assert_printable);
        read.inspect(|set| assert_eq!(&set::read(&set.to_string()).unwrap(), set)).is_ok()
    });
}

#[test]
fn what_is_imported_is_a_sound_bestiary() {
    let samples = [
        "Ogre: AC 5; HD 4+1; hp 19; #AT 1; D 1-10",
        "3 ghouls (AC 6 [13], HD 2* (9hp), Att 2 claws (1d3), bite (1d6), MV 90')",
        "Name,AC,HD,Attacks,Damage\nOrc,6,1-1,1,1d6\nBear,6,5+5,3,1-6/1-6/1-8\nRat,7,1/2,1,2-Jan",
        "Name;Class;Level;HP;AC;Damage\nBrand;fighter;4;22;4;1d8+1",
        r#"[{"name": "Orc", "ac": 6, "hd": "1", "damage": "1d6"}]"#,
    ];
    let more = [
        "Wyrm\nArmor Class: 1 (m)\nHit Dice: 9** (+8)\nNo. of Attacks: 2 claws, 1 bite or breath + hug\nDamage: 1d4 claw, 3d6 + poison bite, 2d6 hug\nSave As: Fighter: 9\nMorale: 8",
        "## Eel\n\n| | Small | Large |\n|---|---|---|\n| AC | 7 | 5 |\n| HD | 1½ | 4-6 |\n| Attacks | [2 × bite (1d4)] or gaze | weapon |",
        "<h2>Ape</h2><p><b>AC</b> 5; HD 3<br>Atk bite (d6); SA immune to fire, regenerates 2</p>",
        "Orc (F2): AC 6; hp 9; D 1-6. Guarded by two imps [AC 7, HD 1, DM 1d4] HP: 2, 7.",
        "Bear\nBlack Cave\nArmour Class: 7 6\nHit Dice: 3+3 6\nAttacks: 3 3\nDamage: 1-3 (x2)/1d6  1d8/1d8/1d12",
        "Name: Eel\nAC 7/6/5; HD 2/3/4 (8hp per HD); Att 1 × bite (1d4/1d6/1d8)\nA dozen rats: AC 7; HD 1 + 1d4; hp 3 (x12); D 1",
        r#"{"name": "Cat", "ac": {"descending": 6}, "hd": {"number": 4, "mod": 1}, "attacks": [{"type": "claw", "times": 2, "damage": "1d3"}]}"#,
    ];
    fuzz(
        900,
        &[&samples[..], &more].concat(),
        "or by weapon each THAC0 Mar special plus and x é AC HD Size:",
        |text| {
            let Some(list) = accepted(affray_import::read("list", text.as_bytes(), AcOrder::Unstated)) else {
                return false;
            };
            list.skipped
                .iter()
                .chain(&list.remarks)
                .for_each(|it| assert_printable(format!("{} {}", it.name, it.reason)));
            if !list.combatants.is_empty() {
                bestiary::merge(&Source::new("bestiary", &bestiary::write(&list.combatants)), &[]).unwrap();
            }
            !list.combatants.is_empty()
        },
    );
}

const BRAWL: &str = r#"max_rounds = 9
field = "brawl"
house_rules = { max_attackers = 2, back_rank = true, flee_at = "50%" }
combatant = [
  { name = "Ann", side = "a", class = "cleric", level = 6, hp = 34, max_hp = 40, ac = 3, damage = "1d8+1", str = 5 },
  { name = "Bo", side = "a", hd = "3+1", ac = 5, tactic = "tie", modifiers = [{ label = "luck", grapple = 5 }] },
  { name = "Cur", side = "b", count = 3, hd = "2", ac = 6, tactic = "crush", target = "weakest", defense = 5 },
  { name = "Dag", side = "c", hd = "4", ac = 2, damage = "1d3/2d4x2", tactic = "shoot", rank = "back" },
]
[[round]]
number = 2
declare = [{ who = "Ann", does = "attack", target = "Cur 3" }]
gm = [{ who = "b", damage = "1d4" }, { who = "a", heal = "2d6" }]"#;

const SORCERY: &str = r#"monster_powers = true
house_rules = { ambush = "b", morale = 60, critical = 5, dying = 10 }
power = [
  { name = "zap", when = "hit", attack = 1, chance = 50, save = "wand", saved = "half", damage = "2d6", kind = "fire", drain = 1 },
  { name = "fog", when = "spell", on = "enemies", at_most = "1d4", uses = 2, condition = "asleep", each_round = 1, rounds = "1d4" },
]
combatant = [
  { name = "Ann", side = "a", class = "mage", level = 9, hp = 30, ac = 3, damage = 2, extra_powers = ["fog"], used = { fog = 1 } },
  { name = "Bo", side = "b", count = 2, hd = 4, ac = 5, damage = "1d6", powers = ["zap", "coil", "regeneration"], save = 60, resists = ["fire"] },
]
[[round]]
number = 2
declare = [{ who = "Ann", power = "fog", target = "b" }, { who = "b", manoeuvre = "subdue" }]
gm = [{ who = "b", power = "fireball", level = 3 }, { who = "a", save = "spell", condition = "webbed", rounds = 2 }]"#;

const ROOM: &str = r#"distance = 20
surprise = { a = "2 in 6", b = "1/2" }
alarm = "50%"
trap = { name = "Gas", save = "poison", condition = "asleep", rounds = 2, damage = "1d3", catches = "1d2", chance = 0.5 }
combatant = [
  { name = "Ann", side = "a", class = "mage", level = 5, hp = 20, ac = 3, weapon = "dagger" },
  { name = "Cy", side = "a", class = "fighter", level = 5, hp = 30, ac = 3, weapon = "spear", arrives = 2 },
  { monster = "orc", side = "b", count = "2d3", morale = 7 },
  { monster = "troll", side = "b", conditions = ["asleep"], wakes = "alarm + 1" },
  { monster = "wolf", side = "b", count = 2, arrives = 4, from_behind = true },
]"#;

#[test]
fn rooms_play_alike_watched_or_not() {
    fuzz(400, &[ROOM], "alarm false never dozing wakes arrives", plays);
}

#[test]
fn encounters_play_alike_watched_or_not() {
    fuzz(400, &[BRAWL, BRAWL, include_str!("../../examples/orcs.toml")], "hold wait random monster orc", plays);
}

const FIELD: &str = r#"field = 10
distance = "2d6x10"
house_rules = { morale = 60 }
weapon = [{ name = "fork", melee = "1d6", missile = "1d4", range = [0, 20, 60], second_rank = true, set = true }]
power = [{ name = "pop", when = "spell", on = "enemies", range = 90, area = "radius 20", damage = "1d6", uses = 2 }]
combatant = [
  { name = "Ann", side = "a", class = "mage", level = 5, hp = 20, armor = "none", weapon = "sling", tactic = "shoot", powers = ["pop"], cover = 20 },
  { name = "Bo", side = "a", count = 4, hd = 2, ac = 5, weapon = "fork", tactic = "stand", move = "120' (40')" },
  { name = "Cur", side = "b", count = 7, hd = 1, ac = 6, damage = "1d6", tactic = "chase", move = 60, size = 2 },
  { name = "Dag", side = "b", hd = 2, ac = 6, damage = "1d4", fly = 80, distance = 200, from_behind = true },
  { name = "Eve", side = "c", hd = 1, ac = 7, weapon = "mace", missile = "long bow", out_of_reach = true },
]
state = [{ who = "Bo 1", feet = 5, post = "back", footing = "second", came = "stays" }, { who = "Cur 1", feet = -5, routed = true }]
[[round]]
number = 2
declare = [{ who = "Bo 2", does = "withdraw" }, { who = "Bo 3", does = "close", target = "Dag" }, { who = "Ann", does = "flee" }]
gm = [{ who = "Cur 2", move = "round", distance = 0 }, { who = "Eve", move = "front" }]"#;

#[test]
fn fields_that_are_read_can_be_played() {
    fuzz(600, &[FIELD], "open doorway brawl touch line cone back close run set rear aloft false 10000", plays);
}

#[test]
fn a_clubs_rule_book_that_is_read_can_be_played() {
    let fight = "rules = { base = 'd20', initiative = 'd8', backstab = 2, range_modifiers = [1, 0, -2], ranges = { sling = [9, 19, 29] }, \
          classes = { elf = [{ level = 1, attack_bonus = 1, saves = 14 }] }, monsters = [{ hd = 1, thac0 = 18 }], \
          scores = [{ score = 3, adds = -1 }], turning = { steps = [1, 2], needs = [7], flee = 1, reaches = '1d4' } }
        distance = 20
        combatant = [
          { name = 'A', side = 'a', class = 'elf', level = 2, hp = 7, ac = 4, str = 17, dex = '+1', weapon = 'flail +1', missile = 'sling' },
          { name = 'C', side = 'a', class = 'cleric', level = 2, hp = 7, ac = 4, damage = 1, save = 12, thac0 = 15 },
          { monster = 'zombie', side = 'b', count = 2, save_as = 'D4', ml = 8 },
        ]";
    fuzz(400, &[fight], "percentile ascending_ac false true thief from_behind 0+hp", plays);
}

#[test]
fn a_speed_that_is_read_reads_the_same_in_plain_figures() {
    let samples = ["90' (30') / 240’ (80’) flying", "30' Fly 80' (10')", "40 ft. (swim)", "120 a round"];
    fuzz(2000, &samples, "fly swim feet é", |text| {
        let Some(speeds) = accepted(parse_speed(text)) else { return false };
        let figures = [speeds.walk.map(|feet| feet.to_string()), speeds.fly.map(|feet| format!("fly {feet}"))];
        assert_eq!(parse_speed(&Vec::from_iter(figures.into_iter().flatten()).join(", ")), Ok(speeds), "{text}");
        true
    });
}

#[test]
fn powers_that_are_read_can_be_played() {
    let words = "always round hold shot breath item attack self ally allies hp charmed swallowed quickened slay seize heal shots";
    fuzz(800, &[SORCERY, SORCERY, include_str!("../../examples/wyrm.toml")], words, plays);
}

fn plays(text: &str) -> bool {
    let Some(file) = accepted(encounter::read(&Source::new("fight", text))) else { return false };
    let mut encounter = file.value.encounter;
    encounter.max_rounds = encounter.max_rounds.min(if encounter.combatants.len() > 50 { 2 } else { 20 });
    let (mut watched, mut silent, mut events) = (Fight::new(&encounter), Fight::new(&encounter), Vec::new());
    let Ok(outcome) = silent.play(&mut Seeded::new(1), &mut Silent);
    assert_eq!(watched.play_watched(&mut Seeded::new(1), &mut events, |_| true), Ok(Watched::Ended(outcome)));
    let hit_points = |fight: &Fight<'_>| encounter.ids().map(|who| fight[who].hp).collect::<Vec<_>>();
    assert_eq!(hit_points(&watched), hit_points(&silent));
    events.iter().take(200).flat_map(|it| report::event(&encounter, it)).for_each(assert_printable);
    true
}

const DAY: &str = r#"max_rounds = 9
house_rules = { dying = 10, morale = 60 }
goal = ["completed and nobody falls", "Crypt: any Ghoul flees", "reaches 2 and Ann stands"]
party = ["2 x fighter 4, hp 22, plate, long sword", "cleric 6, name Ann, hp 18, chain, mace"]
[[stage]]
name = "Gate"
field = "corridor"
distance = "1d6x10"
against = ["3 orcs", "mage 3, name Seer, hp 7, ac 9, dagger, wanted alive"]
rest = { heal = "1d3", powers = true }
[[stage]]
name = "Crypt"
cures = false
combatant = [{ monster = "ghoul", count = 2, hp = 9 }, { monster = "wight" }, { monster = "wolf", side = "party" }]
round = [{ number = 2, gm = [{ who = "Ann", damage = "1d4" }] }]"#;

#[test]
fn a_day_is_replayed_as_it_was_forecast() {
    let samples = [DAY, include_str!("../../examples/caves.toml")];
    fuzz(400, &samples, "troll medusa all true stages file dies captured alarm asleep", |text| {
        let Some(file) = accepted(Adventure::of_file(&Source::new("day", text))) else { return false };
        let mut day = file.value.day().clone();
        for encounter in day.stages.iter_mut().map(|stage| &mut stage.encounter) {
            encounter.max_rounds = encounter.max_rounds.min(if encounter.combatants.len() > 50 { 2 } else { 20 });
        }
        let mut forecast = Forecast::new(&day, &[file.value.goals(), &file.value.captures()].concat(), 1);
        forecast.play(3, &Unwatched);
        affray_fight_text::report::day::sheet(&day, None).lines().iter().for_each(assert_printable);
        let lost = forecast.stages().enumerate().filter_map(|(place, stage)| Some((stage.seed?, place + 1, false)));
        for (seed, reached, is_won) in lost.chain(forecast.completed().1.map(|seed| (seed, day.stages.len(), true))) {
            let Ok(legs) = day.replay(seed, 20_000) else { continue };
            assert_eq!((legs.len(), legs[legs.len() - 1].outcome.ending == Ending::Won(PARTY)), (reached, is_won));
            affray_fight_text::report::day::replay(&day, &legs).iter().for_each(assert_printable);
        }
        true
    });
}

#[test]
fn goals_that_are_read_can_be_judged() {
    static ADVENTURE: LazyLock<Adventure> =
        LazyLock::new(|| Adventure::of_file(&Source::new("day", DAY)).unwrap().value);
    let samples = [
        "completed and nobody in the party falls",
        "Gate: Seer taken alive",
        "ends at 2",
        "reaches 1",
        "2: Ghoul 2 dies",
    ];
    fuzz(600, &samples, "any character survives petrified captured win lose stopped Crypt Ann monsters", |text| {
        let Some(goal) = accepted(ADVENTURE.goal(text)) else { return false };
        let mut forecast = Forecast::new(ADVENTURE.day(), &[goal], 1);
        forecast.play(2, &Unwatched);
        assert!((0.0..=1.0).contains(&forecast.main_chance().probability));
        true
    });
}

#[test]
fn bouts_are_refereed() {
    let plain = include_str!("../../data/new-bout.toml").lines().map(|line| line.split('#').next().unwrap());
    fuzz(500, &[&plain.collect::<Vec<_>>().join("\n")], "printed novice rolls grabs", |text| {
        accepted(text.parse::<affray::Bout>().and_then(|bout| bout.referee(1))).map(assert_printable).is_some()
    });
}

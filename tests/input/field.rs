//! The ground, speeds, posts, ranges and areas, as files and phrases give them.

use affray_fight::{Area, Deed, Encounter, Field, Footing, Gait, GmAction, Id, Place, Post, Range, Ranges, Shape};
use affray_fight_text::input::adventure::Adventure;
use affray_fight_text::input::encounter::{self, Described};
use affray_fight_text::input::value::{Speeds, parse_speed};
use affray_fight_text::input::{Description, powers};
use affray_gate::{Checked, Faults, Source};
use serde_json::json;

const BRAND: Id = Id(0);

/// `top` is the top of the file, and `keys` are the fighter's.
fn try_read(top: &str, keys: &str) -> Result<Checked<Described>, Faults> {
    let usual = [("armor", "'chain'"), ("weapon", "'mace'")].into_iter().filter(|(key, _)| !keys.contains(key));
    let usual: String = usual.map(|(key, value)| format!("{key} = {value}\n")).collect();
    let text = format!(
        "{top}
        [[combatant]]
        name = 'Brand'\nside = 'party'\nclass = 'fighter'\nlevel = 5\nhp = 30\n{usual}{keys}
        [[combatant]]
        name = 'Imp'\nside = 'imps'\nhd = 1\nhp = 4\nac = 6\ndamage = '1d6'"
    );
    encounter::read(&Source::new("file", &text))
}

/// It reads with no warning, and means the same when it is written again.
#[track_caller]
fn read(top: &str, keys: &str) -> Encounter {
    let Checked { value, warnings } = try_read(top, keys).unwrap_or_else(|faults| panic!("{faults}"));
    assert_eq!(warnings, []);
    let again = encounter::read(&Source::new("again", &value.description.toml().unwrap()));
    assert_eq!(again.unwrap().value.encounter, value.encounter);
    value.encounter
}

fn phrase(parts: &str) -> affray_fight::Combatant {
    let form = json!({ "combatant": [format!("fighter 3, hp 9, ac 5, mace, {parts}"), "orc"] });
    let Checked { mut value, warnings } = Description::of_form(form.as_object().unwrap()).unwrap();
    assert_eq!(warnings, []);
    value.encounter.combatants.swap_remove(0)
}

#[test]
fn a_field_is_a_name_or_a_width_and_is_open_unless_given() {
    for (top, field) in [
        ("", Field::Open),
        ("field = 'Room'", Field::Walled(30)),
        ("field = 'corridor'", Field::Walled(10)),
        ("field = 'door way'", Field::Walled(5)),
        ("field = 'brawl'", Field::Brawl),
        ("field = 15", Field::Walled(15)),
        ("field = '15 ft.'", Field::Walled(15)),
        ("field = '15’'", Field::Walled(15)),
    ] {
        assert_eq!(read(top, "").ground.field, field, "{top}");
    }
}

#[test]
fn a_distance_is_a_number_or_dice() {
    for (written, bounds) in [("60", (60, 60)), ("\"60'\"", (60, 60)), ("'2d6 × 10 feet'", (20, 120))] {
        assert_eq!(read(&format!("distance = {written}"), "").ground.distance.unwrap().bounds(), bounds);
    }
    assert_eq!(read("distance = 0", ""), read("", ""));
}

#[test]
fn speeds_are_read_as_stat_blocks_give_them() {
    for (text, walk, fly) in [
        ("40", Some(40), None),
        ("0", Some(0), None),
        ("30 ft.", Some(30), None),
        ("120' (40')", Some(40), None),
        ("120’(40’)", Some(40), None),
        ("90' (30') / 240' (80') flying", Some(30), Some(80)),
        ("360' (120') flying", None, Some(120)),
        ("60' (20') / 120' (40') in water", Some(20), None),
        ("180' (60') swimming / 180' (60') gliding", Some(60), Some(60)),
        ("30' Fly 80'", Some(30), Some(80)),
        ("30 ft., fly 60 ft.", Some(30), Some(60)),
        ("40 walking 80 flying", Some(40), Some(80)),
        ("50 ft. (Fly)", None, Some(50)),
        // These brackets hold turning distances.
        ("60' (10')", Some(60), None),
        ("10' Fly 60' (20') Swim 60' (15')", Some(10), Some(60)),
        ("40' Fly 70' (20', and see below)", Some(40), Some(70)),
        ("20' Unarmored 30' Swim 40' (no armor)", Some(20), None),
        ("Swim 60'", Some(60), None),
    ] {
        assert_eq!(parse_speed(text), Ok(Speeds { walk, fly }), "{text}");
    }
    for text in
        ["", "slow", "-10", "7.5", "9\"", "30/80", "120' (50')", "30 fyl 80", "fly", "30 fly 0", "120 (40", "1,000"]
    {
        assert!(parse_speed(text).is_err(), "{text}");
    }
}

#[test]
fn armour_gives_the_speed_unless_one_is_given() {
    let scale = "armor = [{ name = 'scale', ac = 6 }, { name = 'mithril', ac = 2, move = 40 }]";
    for (keys, speeds) in [
        ("armor = 'none'", (40, 0)),
        ("armor = 'leather'", (40, 0)),
        ("armor = 'chain +2'", (30, 0)),
        ("armor = 'plate'", (20, 0)),
        ("ac = 3 # and no armor", (30, 0)),
        ("armor = 'scale'", (30, 0)),
        ("armor = 'mithril'", (40, 0)),
        ("armor = 'plate'\nMV = \"120' (40')\"", (40, 0)),
        ("fly = 80", (30, 80)),
        ("move = '20 fly 60'", (20, 60)),
        ("fly = false", (30, 0)),
        ("move = '120 a round'", (120, 0)),
    ] {
        let profile = &read(scale, keys)[BRAND].profile;
        assert_eq!((profile.speed, profile.fly), speeds, "{keys}");
    }
}

#[test]
fn weapons_have_princecons_ranges_and_lengths() {
    let arms = |name: &str| read("", &format!("weapon = '{name}'\ntactic = 'wait'"))[BRAND].profile.clone();
    for (names, ranges) in [
        (&["long bow", "heavy crossbow"][..], [60, 120, 360]),
        (&["short bow", "light crossbow"], [60, 120, 240]),
        (&["sling"], [0, 60, 180]),
        (&["dagger", "hand axe", "spear", "war hammer"], [0, 20, 60]),
        (&["stone"], [10, 25, 50]),
    ] {
        names.iter().for_each(|name| assert_eq!(arms(name).missile.ranges, Ranges(ranges), "{name}"));
    }
    let weapons = &affray_fight_text::input::armoury::built_in().weapons;
    let those = |is: fn(&&affray_fight::Weapon) -> bool| Vec::from_iter(weapons.iter().filter(is).map(|it| &*it.name));
    assert_eq!(those(|it| it.long), ["pike", "pole arm", "halberd", "spear"]);
    assert_eq!(those(|it| it.sets), ["pike", "spear"]);
    assert_eq!(arms("staff").melee.attacks[0].to_string(), "1d4");
}

#[test]
fn only_a_missile_beside_a_melee_weapon_is_spare() {
    let missile = |keys| read("", keys)[BRAND].profile.missile.clone();
    let sling = missile("weapon = 'spear'\nmissile = 'sling'");
    assert_eq!((sling.spare, sling.ranges), (true, Ranges([0, 60, 180])));
    assert!(!missile("weapon = 'spear'").spare);
}

#[test]
fn a_weapon_that_replaces_another_keeps_what_it_does_not_say() {
    let profile = |row: &str| {
        read(&format!("weapon = [{{ name = 'Spear', melee = 8, {row} }}]"), "weapon = 'spear'")[BRAND].profile.clone()
    };
    let kept = profile("missile = 8");
    assert_eq!((kept.missile.ranges, kept.melee.long, kept.melee.sets), (Ranges([0, 20, 60]), true, true));
    let own = profile("missile = 8, range = '10/20/30', second_rank = false");
    assert_eq!((own.missile.ranges, own.melee.long, own.melee.sets), (Ranges([10, 20, 30]), false, true));
}

#[test]
fn phrases_give_speeds_and_places() {
    for parts in ["move 40", "MV 120' (40')", "Mv 40'", "MV40’", "movement: 40 ft", "speed 40"] {
        assert_eq!(phrase(parts).profile.speed, 40, "{parts}");
    }
    for parts in ["fly 80", "flies 240' (80')", "240' (80') flying", "MV 90' (30') / 240' (80') flying"] {
        let profile = phrase(parts).profile;
        assert_eq!((profile.speed, profile.fly), (30, 80), "{parts}");
    }
    for parts in ["cover 20, distance 60", "20% cover, 60 feet away"] {
        assert_eq!((phrase(parts).cover, phrase(parts).distance), (20, Some(60)), "{parts}");
    }
    for (parts, post) in [
        ("From behind", Post::Round),
        ("out of reach", Post::OutOfReach),
        ("back rank", Post::Back),
        ("rank front", Post::Front),
    ] {
        assert_eq!(phrase(parts).post, Some(post), "{parts}");
    }
    assert_eq!(["set", "stand", "tactic chase"].map(|it| phrase(it).tactic), [Deed::Stand, Deed::Stand, Deed::Chase]);
}

#[test]
fn a_power_has_a_range_and_an_area() {
    let power = |keys: &str| {
        let base = "{ name = 'pop', when = 'spell', on = 'enemies', damage = 1, range = 90, area = 'line 5' }";
        let rows = format!("power = [{base}, {{ name = 'zap', like = 'pop', {keys} }}]");
        read(&rows, "powers = ['zap', 'pop']")[BRAND].profile.powers[0].clone()
    };
    for (area, shape, feet) in [
        ("radius 20", Shape::Radius, 20),
        ("20' radius", Shape::Radius, 20),
        ("20-foot Radius", Shape::Radius, 20),
        ("20 ft. in radius", Shape::Radius, 20),
        ("a line of 60", Shape::Line, 60),
        ("cone 80ft", Shape::Cone, 80),
        ("cloud: 50", Shape::Cloud, 50),
        ("10 across", Shape::Across, 10),
    ] {
        let power = power(&format!("area = \"{area}\""));
        assert_eq!((power.range, power.area), (Some(Range::Feet(90)), Some(Area { shape, feet })), "{area}");
        assert_eq!(powers::write(&power)["area"], format!("{} {feet}", shape.name()));
    }
    let line = Some(Area { shape: Shape::Line, feet: 5 });
    for (keys, range, area) in [
        ("range = 'any'", None, line),
        ("range = '0 ft', area = 'none'", Some(Range::Feet(0)), None),
        ("range = 'Touch'", Some(Range::Touch), None),
        ("on = 'target'", Some(Range::Feet(90)), None),
    ] {
        assert_eq!((power(keys).range, power(keys).area), (range, area), "{keys}");
    }
}

#[test]
fn scripts_and_states_are_read_and_taken_up_whole() {
    let top = "field = 15\ndistance = 30
        state = [{ who = 'Imp', feet = -20, post = 'round', footing = 'rear', routed = true, came = 'runs' }]
        round = [
          { declare = [{ who = 'Brand', does = 'close', target = 'Imp' }], gm = [{ who = 'Imp', move = 'out of reach' }] },
          { declare = [{ who = 'Brand', does = 'withdraw' }], gm = [{ who = 'Imp', move = 'back', distance = '30 ft' }] },
          { declare = [{ who = 'Brand', does = 'run' }], gm = [{ who = 'Imp', distance = 0 }] },
        ]";
    let encounter = read(top, "weapon = 'sling'\ntactic = 'shoot'");
    let moves = [(Some(Post::OutOfReach), None), (Some(Post::Back), Some(30)), (None, Some(0))];
    for ((script, deed), (post, distance)) in
        encounter.scripts.values().zip([Deed::Close, Deed::Withdraw, Deed::Flee]).zip(moves)
    {
        assert_eq!((script.declarations[0].deed, &script.before[0].action), (deed, &GmAction::Move { post, distance }));
    }
    let places = Vec::from_iter(encounter.states.iter().map(|state| state.place));
    assert_eq!(places, [None, Some(Place::new(-20, Post::Round, Footing::Rear, true, Gait::Runs))]);

    let mut description = try_read("", "weapon = 'sling'\ntactic = 'shoot'").unwrap().value.description;
    description.take_up(&encounter);
    assert_eq!(encounter::read(&Source::new("", &description.toml().unwrap())).unwrap().value.encounter, encounter);
}

#[test]
fn bad_ground_is_refused_once_with_its_cause() {
    let power = |keys| format!("power = [{{ name = 'zap', when = 'spell', damage = 1, {keys} }}]");
    let weapon = |keys| format!("weapon = [{{ name = 'dart', {keys} }}]");
    let brawl = |entry| format!("field = 'brawl'\nround = [{{ {entry} }}]");
    for (top, keys, words) in [
        ("field = 0", "", "from 1 to 10000"),
        ("field = -5", "", "from 1 to 10000"),
        ("field = 'coridor'", "", "did you mean `corridor`?"),
        ("field = 'swamp'", "", "a width in feet, or one of"),
        ("distance = -10", "", "is less than 0 feet"),
        ("distance = '1d6-3'", "", "can be less than 0 feet"),
        ("distance = 20000", "", "more than 10000 feet"),
        ("distance = '20 yards'", "", "is not a distance"),
        ("", "distance = -1", "from 0 to 10000"),
        ("", "fly = 0", "a flier needs a speed"),
        ("", "fly = true", "a flier needs a speed"),
        ("", "move = '30 fly 60'\nfly = 80", "another speed in the air"),
        ("", "move = '9\"'", "in inches"),
        ("", "cover = 120", "from 0 to 100"),
        ("", "from_behind = true\nout_of_reach = true", "two places"),
        ("", "rank = 'back'\nfrom_behind = true", "two places"),
        ("", "tactic = 'flee'", "is not a tactic"),
        ("", "weapon = 'sling'\ntactic = 'stand'", "nothing to attack with"),
        ("field = 'brawl'", "tactic = 'chase'", "`chase` needs ground"),
        (&brawl("declare = [{ who = 'Brand', does = 'close' }]"), "", "`close` needs ground"),
        (&brawl("gm = [{ who = 'Brand', move = 'back' }]"), "", "`move` needs ground"),
        ("round = [{ declare = [{ who = 'Brand', does = 'flee', target = 'Imp' }] }]", "", "take none"),
        ("round = [{ gm = [{ who = 'Brand', move = 'back', damage = 1 }] }]", "", "exactly one thing"),
        ("state = [{ who = 'Imp', routed = true }]", "", "has no `feet`"),
        (&power("area = 'radius 20'"), "", "only a power on `enemies`"),
        (&power("on = 'enemies', area = 'radius 0'"), "", "from 1 to 10000"),
        (&power("on = 'enemies', area = 'radius -20'"), "", "from 1 to 10000"),
        (&power("on = 'enemies', area = 20"), "", "give a shape and its feet"),
        (&power("on = 'enemies', area = '20 yards radius'"), "", "give a shape and its feet"),
        (&power("range = 'far'"), "", "`touch`"),
        (&weapon("missile = 1, range = [60, 30, 90]"), "", "from the nearest to the farthest"),
        (&weapon("missile = 1, range = 60"), "", "three figures"),
        (&weapon("melee = 1, range = [0, 20, 60]"), "", "goes only with `missile`"),
    ] {
        let Err(faults) = try_read(top, keys) else { panic!("{top} {keys} is read") };
        assert!(faults.0.len() == 1 && faults.0[0].place.is_some() && faults.to_string().contains(words), "{faults}");
    }
}

#[test]
fn what_may_not_be_meant_gets_a_warning() {
    for (top, keys, words) in [
        ("field = 'brawl'\ndistance = 30", "", "`distance` does nothing in a brawl"),
        ("field = 'brawl'", "distance = 30", "`distance` does nothing in a brawl"),
        ("field = 'brawl'", "cover = 20", "`cover` does nothing"),
        ("field = 'brawl'", "from_behind = true", "`from_behind` does nothing"),
        ("field = 'brawl'", "out_of_reach = true", "`out_of_reach` does nothing"),
        ("field = 'brawl'", "rank = 'back'", "protects nobody"),
        ("", "move = 120", "may be a turn's"),
        ("", "move = 12", "may be in inches"),
    ] {
        let warnings = try_read(top, keys).unwrap().warnings;
        assert!(warnings.len() == 1 && warnings[0].problem.message.contains(words), "{keys}: {warnings:?}");
    }
    read("", "rank = 'back'");
    read("field = 'brawl'\nhouse_rules = { back_rank = true }", "rank = 'back'\nmove = 40\nfly = 60");
}

#[test]
fn a_survivor_stands_in_the_next_stage_as_the_adventure_has_him() {
    let day = "party = ['fighter 3, name Ann, hp 9, ac 5, mace, cover 20, distance 30']
        stage = [{ against = ['orc'] }, { against = ['orc'], field = 'doorway', distance = 60 }]";
    let adventure = Adventure::of_file(&Source::new("day", day)).unwrap().value;
    let [first, second] = [0, 1].map(|stage| &adventure.day().stages[stage].encounter);
    let fight = affray_fight::Fight::new(first);
    let sheet = adventure.description(0).unwrap().sheets()[0].clone().for_the_next_fight(&fight, BRAND);
    assert!(!sheet.cover.is_given() && !sheet.distance.is_given());
    assert_eq!(&adventure.description_for(1, &[sheet]).unwrap().encounter().unwrap(), second);
}

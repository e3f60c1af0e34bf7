//! Every cell of the tables.

use affray_fight::to_hit::{self, Posture};
use affray_fight::{Die, Encounter, Profile, Ranges, Reach, SaveKind, Sum, Verdict};
use affray_fight_text::input::phrase;
use affray_fight_text::input::rules::{self, Chosen};
use affray_gate::Source;

fn profile(text: &str) -> Profile {
    let read = phrase::read(text, &Chosen::of_built_in(rules::d20().clone())).unwrap_or_else(|it| panic!("{it}"));
    assert!(read.warnings.is_empty(), "{text}");
    read.value.profile
}

fn needs(attacker: &Profile, reach: Reach, target: &Profile) -> i32 {
    let sum = to_hit::sum(rules::d20(), attacker, reach, target, Posture::default());
    Die::D20.needs(Die::D20.to_hit(sum.total)).unwrap().into()
}

#[track_caller]
fn assert_thac0(text: &str, thac0: i32) {
    let attacker = profile(text);
    for (ac, reach) in (-12..=12).flat_map(|ac| [(ac, Reach::Melee), (ac, Reach::Missile)]) {
        // A natural 20 always hits, and a natural 1 never does.
        assert_eq!(needs(&attacker, reach, &Profile::plain(attacker.class, ac)), (thac0 - ac).clamp(2, 20), "{text}");
    }
}

fn saves(text: &str) -> [i32; 5] {
    let (it, encounter) = (profile(text), Encounter { book: rules::d20().clone(), ..Encounter::plain(vec![], vec![]) });
    SaveKind::ALL.map(|kind| Die::number_for(encounter.save(&it, it.class, kind)))
}

const FIGHTER: &str =
    "1: 19; 12 13 14 15 16. 4: 17; 10 11 12 13 14. 7: 14; 8 9 10 10 12. 10: 12; 6 7 8 8 10. 13: 10; 4 5 6 5 8";

/// The THAC0 and the saves that hold at a level.
fn row(rows: &str, level: i32) -> (i32, [i32; 5]) {
    let figures = |row: &str| Vec::from_iter(row.split([':', ';', ' ']).filter_map(|it| it.parse::<i32>().ok()));
    let row = rows.split('.').map(figures).rfind(|row| row[0] <= level).unwrap();
    (row[1], row[2..].try_into().unwrap())
}

#[test]
fn every_class_hits_and_saves_by_its_rows() {
    let classes: [(&[&str], &str); 6] = [
        (&["fighter"], FIGHTER),
        (&["cleric"], "1: 19; 11 12 14 16 15. 5: 17; 9 10 12 14 12. 9: 14; 6 7 9 11 9. 13: 12; 3 5 7 8 7"),
        (&["mage", "magic-user"], "1: 19; 13 14 13 16 15. 6: 17; 11 12 11 14 12. 11: 14; 8 9 8 11 8"),
        (&["thief", "scout"], "1: 19; 13 14 13 16 15. 5: 17; 12 13 11 14 13. 9: 14; 10 11 9 12 10. 13: 12; 8 9 7 10 8"),
        (&["dwarf", "halfling"], "1: 19; 8 9 10 13 12. 4: 17; 6 7 8 10 10. 7: 14; 4 5 6 7 8. 10: 12; 2 3 4 4 6"),
        (
            &["elf", "fighter/mage"],
            "1: 19; 12 13 13 15 15. 4: 17; 10 11 11 13 12. 7: 14; 8 9 9 10 10. 10: 12; 6 7 8 8 8",
        ),
    ];
    for (names, rows) in classes {
        for (name, level) in names.iter().flat_map(|name| (1..=16).map(move |level| (name, level))) {
            let (text, (thac0, numbers)) = (format!("{name} {level}"), row(rows, level));
            assert_thac0(&text, thac0);
            assert_eq!(saves(&text), numbers, "{text}");
        }
    }
    assert_eq!(saves("fighter 4, dwarf"), saves("dwarf 4"));
}

#[test]
fn a_monster_hits_by_its_hit_dice_and_saves_as_a_fighter() {
    let thac0s = [19, 18, 17, 16, 15, 14, 13, 12, 12, 11, 11, 10, 10, 9, 9, 8, 8, 7, 7, 6, 6, 5, 5, 5, 5];
    for (dice, pair) in (1..).zip(thac0s.windows(2)) {
        assert_thac0(&format!("monster {dice}"), pair[0]);
        assert_thac0(&format!("monster {dice}-1, armed"), pair[0]);
        assert_thac0(&format!("monster {dice}+1"), pair[1]);
        assert_eq!(saves(&format!("monster {dice}+1")), row(FIGHTER, dice).1);
    }
    assert_thac0("monster 1/2", 19);
    assert_thac0("red dragon", 11);
}

#[test]
fn a_combatants_own_figures_outrank_the_tables() {
    assert_thac0("fighter 1, thac0 15", 15);
    assert_thac0("monster 9, attack bonus +2", 17);
    let sheet = |keys: &str| {
        let scene = format!("rules = 'd20'\nred A, monster 1, attack, {keys}\nblue B, monster 1, wait");
        let encounter = crate::rules::scene::encounter(&scene);
        let profile = &encounter.combatants[0].profile;
        SaveKind::ALL.map(|kind| Die::number_for(encounter.save(profile, profile.class, kind)))
    };
    assert_eq!(sheet("save = 11"), [11; 5]);
    assert_eq!(sheet("save = '60%'"), [9; 5]);
    assert_eq!(sheet("save = { poison = 8, spell = 20 }"), [8, 13, 14, 15, 20]);
    assert_eq!(sheet("save = { poison = 45, spell = 20 }"), [12, 13, 14, 15, 17]);
    assert_eq!(sheet("save_as = 'C5', save = { wand = 3 }"), [9, 3, 12, 14, 12]);
}

#[test]
fn scores_add_to_hits_damage_and_armour_class() {
    let (plain, bonuses) = (profile("fighter 4, ac 5"), [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3]);
    for (score, adds) in (3..=18).zip(bonuses) {
        let strong = profile(&format!("fighter 4, ac 5, spear, str {score}"));
        let deft = profile(&format!("fighter 4, ac 5, spear, dex {score}"));
        let reaches = |it| {
            [Reach::Melee, Reach::Missile].map(|reach| (needs(it, reach, &plain), it.arm(reach).attacks[0].bonus()))
        };
        assert_eq!(reaches(&strong), [(12 - adds, adds), (12, 0)]);
        assert_eq!(reaches(&deft), [(12, 0), (12 - adds, 0)]);
        assert_eq!([&strong, &deft].map(|it| needs(&plain, Reach::Melee, it)), [12, 12 + adds]);
    }
    assert_eq!(profile("fighter 4, mace, str +2"), profile("fighter 4, mace, str 17"));
    // A percentage is a point for each whole 5, and is only to hit.
    let lucky = profile("fighter 4, mace, str +10%");
    assert_eq!((needs(&lucky, Reach::Melee, &plain), lucky.melee.attacks[0].bonus()), (10, 0));
}

#[test]
fn missiles_are_at_plus_one_nothing_and_minus_one() {
    let weapons = [
        ("long bow", 70),
        ("short bow", 50),
        ("crossbow", 80),
        ("heavy crossbow", 80),
        ("spear", 20),
        ("hand axe", 10),
        ("dagger", 10),
    ];
    let ranges = weapons.map(|(name, short)| (name, [short, 2 * short, 3 * short]));
    for (name, [short, medium, long]) in ranges.into_iter().chain([("sling", [40, 80, 160])]) {
        let own = profile(&format!("fighter 1, {name}")).missile.ranges;
        assert_eq!(own, Ranges([short, medium, long]), "{name}");
        let term = |feet| {
            let mut sum = Sum::default();
            to_hit::of_range(&mut sum, rules::d20(), own, feet);
            sum.total / Die::POINT
        };
        assert_eq!([1, short, short + 1, medium, medium + 1, long].map(term), [1, 1, 0, 0, -1, -1], "{name}");
    }
}

#[test]
fn every_cell_of_the_turning_table() {
    let table = [
        "7 9 11 - - - - -",
        "T 7 9 11 - - - -",
        "T T 7 9 11 - - -",
        "D T T 7 9 11 - -",
        "D D T T 7 9 11 -",
        "D D D T T 7 9 11",
        "D D D D T T 7 9",
        "D D D D D T T 7",
        "D D D D D D T T",
        "D D D D D D D T",
        "D D D D D D D D",
    ];
    let turning = rules::d20().turning.as_ref().unwrap();
    let undead =
        ["1", "2", "2", "3", "4", "5", "6", "7", "8", "9", "10"].map(|hd| profile(&format!("monster {hd}, 1d4")));
    let ghoul = crate::rules::scene::encounter("red G, monster 2, attack, monster = 'ghoul'\nblue B, monster 1, wait");
    for (level, row) in (1..).zip(table) {
        let cell =
            |(place, it)| match turning.verdict(level, if place == 2 { &ghoul.combatants[0].profile } else { it }) {
                Some(Verdict::Needs(least)) => least.to_string(),
                Some(Verdict::Flees) => "T".into(),
                Some(Verdict::Destroyed) => "D".into(),
                None => "-".into(),
            };
        let last = row.rsplit(' ').next().unwrap();
        assert_eq!(Vec::from_iter(undead.iter().enumerate().map(cell)).join(" "), format!("{row} {last} {last} -"));
    }
}

#[test]
fn the_printed_book_reads_as_the_built_in_one() {
    let read = Chosen::of_file(&Source::new("club.toml", rules::D20_TEXT)).unwrap();
    assert!(read.warnings.is_empty());
    assert_eq!(read.value.book, *rules::d20());
}

//! The simulator's fast path, against the referee.

use affray_dice::{Seeded, Silent};
use affray_fight::Fight;

use crate::odds::{FIGHTS, at_random, encounter};

const BRAWL: &str = r#"max_rounds = 4
combatant = [
  { name = "Ogre", side = "b", hd = 2, hp = 7, ac = -3, damage = "2d4" },
  { name = "Orc", side = "b", hd = "1-1", count = 4, ac = 7, damage = "1d6-2" },
  { name = "Ann", side = "a", class = "fighter", level = 9, hp = 5, count = 2, ac = 6, damage = "1d8+1" },
  { name = "Mo", side = "a", class = "mage", level = 1, hp = 2, ac = 9, damage = "3d4kh1" },
]"#;

#[test]
fn a_seed_gives_the_referees_own_fight() {
    let even = "combatant = [{ name = 'A', side = 'a', hd = 1, ac = 9, damage = 4, tactic = 'shoot' },
                             { name = 'B', side = 'b', hd = 1, ac = 9, damage = 4, tactic = 'shoot' }]";
    let crowd = BRAWL
        .replace("max_rounds = 4", "field = 'open'")
        .replace("count = 4", "count = 14")
        .replace("\"mage", "\"cleric");
    let slow =
        crowd.replace("damage = \"2d4\"", "weapon = 'mattock'").replace("damage = \"1d8+1\"", "weapon = 'flail'");
    let fights = [BRAWL, &BRAWL.replace("max_rounds = 4", ""), even, &crowd, &slow];
    let under = |book| fights.map(|it| encounter(&format!("rules = '{book}'\n{}", at_random(it))));
    for encounter in ["percentile", "d20"].into_iter().flat_map(under) {
        let mut brawl = Fight::new(&encounter).brawl().unwrap();
        for seed in 0..300 {
            let mut fight = Fight::new(&encounter);
            assert_eq!(Ok(brawl.play(Seeded::new(seed))), fight.play(&mut Seeded::new(seed), &mut Silent));
            let standing = encounter.ids().filter(|&who| fight[who].is_standing());
            assert!(brawl.survivors().eq(standing.map(|who| (who, fight[who].hp))), "seed {seed}");
        }
    }
}

#[test]
fn any_other_feature_is_refused() {
    let others = ["house_rules = { critical = 5 }", "house_rules = { flee_at = '50%' }"]
        .map(|it| at_random(&format!("{it}\n{BRAWL}")));
    for text in FIGHTS.into_iter().chain([BRAWL]).chain(others.iter().map(String::as_str)) {
        assert!(Fight::new(&encounter(text)).brawl().is_none(), "{text}");
    }
}

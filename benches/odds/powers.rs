//! What a round with powers costs, beside a round of the same fight without them.

use affray_fight::Defences;
use affray_fight_text::input::encounter;
use affray_gate::Source;

use super::{Done, per_round, race, report};

const PARTY: &str = r#"
  { name = "Fighter", side = "party", class = "fighter", level = 6, hp = 36, ac = 2, damage = "1d8+2", count = 3 },
  { name = "Scout", side = "party", class = "scout", level = 5, hp = 20, ac = 6, damage = "1d6", tactic = "shoot" },
  { name = "Cleric", side = "party", class = "cleric", level = 5, hp = 24, ac = 3, damage = "1d6", powers = [CLERIC] },
  { name = "Mage", side = "party", class = "mage", level = 6, hp = 16, ac = 9, damage = "1d4", powers = [MAGE] },"#;
const PRAYERS: &str = r#""turn undead", "cure light wounds", "hold person", "bless""#;
const SPELLS: &str = r#""fireball", "sleep", "web", "magic missile""#;

const POWERS: &str = r#"power = [
  { name = "touch", when = "hit", save = "paralysis", condition = "paralysed", rounds = "2d4" },
  { name = "venom", when = "hit", save = "poison", slay = true },
  { name = "mending", when = "round", heal = 3, stopped_by = ["fire", "acid"] },
  { name = "flames", when = "breath", on = "enemies", at_most = 4, uses = 3, chance = 60, save = "breath", saved = "half", damage = "hp" },
]"#;
/// Each with whether the party casts.
const FOES: [(&str, &str, bool); 5] = [
    ("8 ghouls", r#"count = 8, hd = 2, ac = 6, damage = "1d3/1d3/1d6", powers = ["touch"]"#, false),
    ("4 spiders", r#"count = 4, hd = "4+4", ac = 4, damage = "2d4", powers = ["venom"]"#, false),
    ("3 trolls", r#"count = 3, hd = "6+3", ac = 4, damage = "1d4+1/1d4+1/2d6", powers = ["mending"]"#, false),
    ("a dragon", r#"hd = "0+50", ac = 2, damage = "1d8/1d8/3d10", powers = ["flames"]"#, false),
    ("casters and 24 orcs", r#"count = 24, hd = 1, ac = 6, damage = "1d6", tags = ["person"]"#, true),
];

pub fn rows() -> Done {
    for (name, foe, casting) in FOES {
        let (prayers, spells) = if casting { (PRAYERS, SPELLS) } else { ("", "") };
        let party = PARTY.replace("CLERIC", prayers).replace("MAGE", spells);
        let text =
            format!("field = 'brawl'\n{POWERS}\ncombatant = [{party}\n{{ name = 'Foe', side = 'foes', {foe} }}]");
        let with = encounter::read(&Source::new(name, &text))?.value.encounter;
        let mut without = with.clone();
        for combatant in &mut without.combatants {
            (combatant.profile.powers, combatant.profile.defences) = (Vec::new(), Defences::default());
        }
        let (with, without) = race(7, || per_round(&with), || per_round(&without))?;
        let figures = format!("{with:.0} ns a round; without powers {without:.0}; ratio {:.2}", with / without);
        report(name, &figures, "at most 2", with / without <= 2.0);
    }
    Ok(())
}

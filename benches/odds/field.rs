//! What a round on a field costs, beside a round of the same fight as a brawl.

use affray_fight::{Encounter, Ground};
use affray_fight_text::input::encounter;
use affray_gate::Source;

use super::{Done, at_random, per_round, race, report};

pub const GUARDS: &str = "{ name = 'Guard', side = 'party', hd = 1, hp = 5, ac = 6, damage = 'd6', count = 10 }";
pub const PARTY: &str = "
  { name = 'Fighter', side = 'party', class = 'fighter', level = 4, hp = 24, ac = 2, damage = '1d8+1', count = 3 },
  { name = 'Cleric', side = 'party', class = 'cleric', level = 4, hp = 18, ac = 3, damage = '1d6' },
  { name = 'Scout', side = 'party', class = 'scout', level = 4, hp = 14, ac = 7, damage = '1d6', tactic = 'TACTIC' },
  { name = 'Mage', side = 'party', class = 'mage', level = 4, hp = 10, ac = 9, damage = '1d4' }";

pub fn rows() -> Done {
    let (blades, bow) = (PARTY.replace("TACTIC", "attack"), PARTY.replace("TACTIC", "shoot"));
    for (name, ground, party, orcs) in [
        ("10 v 10, open", "monster_powers = false", GUARDS, 10),
        ("10 v 10, corridor", "monster_powers = false\nfield = 'corridor'", GUARDS, 10),
        ("6 v 18, no spells", "monster_powers = false", &blades, 18),
        ("6 v 18, open", "", &bow, 18),
        ("6 v 18, doorway", "field = 'doorway'", &bow, 18),
        ("6 v 18, at 120 feet", "distance = 120", &bow, 18),
    ] {
        let text = format!("{ground}\ncombatant = [{party}, {{ monster = 'orc', side = 'orcs', count = {orcs} }}]");
        let usual = encounter::read(&Source::new(name, &text))?.value.encounter;
        for (choice, field) in [("at random", at_random(&usual)), ("sensibly", usual)] {
            let brawl = Encounter { ground: Ground::default(), ..field.clone() };
            let (field, brawl) = race(5, || per_round(&field), || per_round(&brawl))?;
            let figures = format!("{choice}: {field:.0} ns a round; as a brawl {brawl:.0}; ratio {:.2}", field / brawl);
            report(name, &figures, "at most 2", field / brawl <= 2.0);
        }
    }
    Ok(())
}

//! What a round under the d20 book costs, beside a percentile round of the same fight.

use affray_fight_text::input::{encounter, rules};
use affray_gate::Source;

use super::field::{GUARDS, PARTY};
use super::{Done, at_random, per_round, race, report};

pub fn rows() -> Done {
    let (blades, bow) = (PARTY.replace("TACTIC", "attack"), PARTY.replace("TACTIC", "shoot"));
    for (name, top, party, orcs) in [
        ("10 v 10, bare brawl", "field = 'brawl'\nmorale = false", GUARDS, 10),
        ("10 v 10, open", "", GUARDS, 10),
        ("6 v 18, no spells", "monster_powers = false", &blades, 18),
        ("6 v 18, open", "", &bow, 18),
        ("6 v 18, at 120 feet", "distance = 120", &bow, 18),
    ] {
        let text = format!("{top}\ncombatant = [{party}, {{ monster = 'orc', side = 'orcs', count = {orcs} }}]");
        let usual = encounter::read(&Source::new(name, &text))?.value;
        let both = [usual.description.encounter_under(rules::d20())?, usual.encounter];
        for (choice, [d20, percentile]) in [("at random", both.each_ref().map(at_random)), ("sensibly", both)] {
            let (d20, percentile) = race(5, || per_round(&d20), || per_round(&percentile))?;
            let figures =
                format!("{choice}: {d20:.0} ns a round; percentile {percentile:.0}; ratio {:.2}", d20 / percentile);
            report(name, &figures, "at most 1.5", d20 / percentile <= 1.5);
        }
    }
    Ok(())
}

//! Generated masters, so that a lone player has a ladder to climb.

use affray_dice::Seeded;

use super::{Recruit, Standings};
use crate::Monk;
use crate::master::Style;

const NAMES: [&str; 24] = [
    "Anzo", "Bairu", "Chovan", "Daiko", "Enshi", "Fenmu", "Goran", "Haku", "Isen", "Joruk", "Kaido", "Lomei", "Mirun",
    "Norbu", "Orrin", "Pemba", "Quen", "Rinzo", "Suvan", "Tavo", "Ulmo", "Varo", "Wenzu", "Yaro",
];
const BYNAMES: [&str; 12] = [
    "the Still",
    "Ironpalm",
    "the Heron",
    "Reedstep",
    "the Elder",
    "Ashsleeve",
    "the Patient",
    "Stonebrow",
    "the Lame",
    "Nine Bells",
    "the Silent",
    "Rainwalker",
];

/// Scores centre on this at the lowest seat, and climb by [`SCORE_CLIMB`] to the highest.
const LOWEST_SCORE: usize = 13;
const SCORE_CLIMB: usize = 4;

/// One for each empty place. Scores and play both grow stronger higher up.
pub(super) fn for_vacancies(standings: &Standings, seed: u64) -> Vec<Recruit> {
    let mut dice = Seeded::new(seed);
    let mut names = unused_names(standings, &mut dice);
    let top = standings.seats.len().saturating_sub(1).max(1);
    let places =
        standings.seats.iter().enumerate().flat_map(|(rank, seat)| vec![(rank, seat); standings.vacancies(seat)]);
    let masters = places.zip(&mut names).map(|((rank, seat), name)| {
        let centre = LOWEST_SCORE + (SCORE_CLIMB * rank + top / 2) / top;
        let [strength, constitution, dexterity, intelligence] = [(); 4].map(|()| (centre + dice.lot(3) - 1) as u8);
        let style = match 3 * rank / top {
            0 => [Style::Tortoise, Style::Tiger, Style::Crane][dice.lot(3)],
            1 => Style::Adept,
            _ => Style::Master,
        };
        let monk = Monk { name, strength, constitution, dexterity, intelligence, level: seat.level };
        Recruit { monk, style: Some(style) }
    });
    masters.collect()
}

/// Without end, and with no name twice: once every pairing is used they come round again, numbered.
fn unused_names<'a>(standings: &'a Standings, dice: &mut Seeded) -> impl Iterator<Item = String> + use<'a> {
    let mut names = NAMES;
    (1..names.len()).for_each(|place| names.swap(place, dice.lot(place + 1)));
    let shift = dice.lot(BYNAMES.len());
    let all = (0..).map(move |nth: usize| {
        let (round, place) = (nth / NAMES.len(), nth % NAMES.len());
        let name = format!("{} {}", names[place], BYNAMES[(shift + round + place) % BYNAMES.len()]);
        match round / BYNAMES.len() {
            0 => name,
            earlier => format!("{name} {}", earlier + 1),
        }
    });
    all.filter(|name| standings.find(name).is_none())
}

//! The figures that go on paper. Each is the engine's own, from a fight that is set up and never played.

use affray_dice::Seeded;
use affray_fight::{
    Combatant, Conditions, Declaration, Deed, Die, Effect, Encounter, Fight, Id, Power, Reach, RuleBook, SaveKind,
    Side, Status, Verdict, Ward,
};

use super::Track;
use crate::report::{field, power_text, sums};

pub const REACHES: [Reach; 2] = [Reach::Melee, Reach::Missile];
/// In a cell that does not apply.
pub const NOTHING: &str = "–";

/// Each on a side of his own, in a brawl, awake and face to face. What is always on him counts, and no other power.
fn face_to_face(under: &Encounter, who: &[&Combatant]) -> Encounter {
    let plain = (0..).zip(who).map(|(side, it)| {
        let mut profile = it.profile.clone();
        let passing = it.profile.conditions.iter().filter(|&it| it.is_helpless() || Conditions::BEHIND_UNSEEN.has(it));
        passing.for_each(|condition| profile.conditions.set(condition, false));
        let powers = std::mem::take(&mut profile.powers);
        for effect in powers.iter().filter(|it| is_counted(it)).flat_map(|it| it.effects()) {
            match effect {
                Effect::Modifier(modifier) => profile.modifiers.push((**modifier).clone()),
                Effect::Condition(condition) => profile.conditions.set(*condition, true),
                Effect::Ongoing(_) | Effect::Images(_) => {}
            }
        }
        let alone = Combatant::plain(it.name.clone(), Side(side), profile, Some(1), Deed::Wait);
        Combatant { effects: it.effects.clone(), ..alone }
    });
    let sides = who.iter().map(|it| it.name.clone()).collect();
    Encounter { book: under.book.clone(), saves: under.saves.clone(), ..Encounter::plain(sides, plain.collect()) }
}

fn is_counted(power: &Power) -> bool {
    power.is_lasting_stance() && !power.first_round && power.rounds.is_none()
}

/// The damage of a round's attacks, if he makes any this way.
pub fn damage(book: &RuleBook, Combatant { profile, tactic, .. }: &Combatant, reach: Reach) -> Option<String> {
    let (melee, missile) = (&profile.melee, &profile.missile);
    // Plain `damage` serves at either reach, so that alone does not make him an archer.
    let has_own_ranges = missile.ranges != book.usual_ranges();
    let shoots = *tactic == Deed::Shoot || missile.spare || melee.attacks.is_empty() || has_own_ranges;
    let attacks = profile.arm(reach).attacks.iter().filter(|_| reach == Reach::Melee || shoots);
    attacks.map(ToString::to_string).reduce(|all, one| format!("{all}/{one}"))
}

/// `60/120/240`, if he shoots.
pub fn ranges(book: &RuleBook, who: &Combatant) -> Option<String> {
    damage(book, who, Reach::Missile).map(|_| field::ranges_text(who.profile.missile.ranges.0))
}

/// What one must roll to hit the other, if he attacks this way.
pub fn to_hit(under: &Encounter, by: &Combatant, reach: Reach, on: &Combatant) -> Option<String> {
    damage(&under.book, by, reach)?;
    let (pair, deed) = (face_to_face(under, &[by, on]), if reach == Reach::Melee { Deed::Attack } else { Deed::Shoot });
    let fight = Fight::new(&pair);
    let roll = sums::target(&pair.book, pair.book.die().to_hit(fight.to_hit(Id(0), reach, Id(1)).total));
    let aims = fight.preview(vec![Declaration::new(Id(0), deed, vec![Id(1)])], &mut Seeded::new(0)).aims;
    Some(match aims.into_iter().next().and_then(|aim| aim.ward) {
        None => roll,
        Some(Ward::Resists(_)) => format!("{roll}, half"),
        Some(_) => "no harm".into(),
    })
}

/// The same for a power, if it takes a roll to hit.
pub fn shot(under: &Encounter, by: &Combatant, power: &Power, on: &Combatant) -> Option<String> {
    let pair = (power.shots > 0).then(|| face_to_face(under, &[by, on]))?;
    let sum = Fight::new(&pair).prospect(Some(Id(0)), power, Id(1)).to_hit?;
    Some(sums::target(&pair.book, pair.book.die().to_hit(sum.total)))
}

/// In the order of [`SaveKind::ALL`].
pub fn saves(under: &Encounter, who: &Combatant) -> [String; SaveKind::ALL.len()] {
    let alone = face_to_face(under, &[who]);
    let fight = Fight::new(&alone);
    SaveKind::ALL.map(|kind| save(&alone.book, fight.save(Id(0), kind).total))
}

fn save(book: &RuleBook, total: i32) -> String {
    sums::target(book, book.die().to_save(total))
}

/// What a victim must roll to save against a power, or the user to turn him. It is `None` if he is proof against it.
pub fn against(under: &Encounter, user: Option<&Combatant>, power: &Power, victim: &Combatant) -> Option<String> {
    let pair = face_to_face(under, &Vec::from_iter([victim].into_iter().chain(user)));
    let prospect = Fight::new(&pair).prospect(user.map(|_| Id(1)), power, Id(0));
    if prospect.ward.is_some_and(|ward| ward != Ward::BeyondTurning) {
        return None;
    }
    Some(match (power.turning().zip(user), prospect.save) {
        (Some((table, user)), _) => match table.verdict(user.profile.class.level(), &victim.profile)? {
            Verdict::Needs(least) => format!("{least}+"),
            Verdict::Flees => "flees".into(),
            Verdict::Destroyed => "destroyed".into(),
        },
        (None, Some((_, sum))) => save(&pair.book, sum.total),
        (None, None) => "no save".into(),
    })
}

/// As his own sheet has it. Mahler keeps magic and Dexterity apart from it.
pub fn armour(book: &RuleBook, Combatant { profile, .. }: &Combatant) -> String {
    let magic = (profile.armour_plus != 0 && book.die() == Die::D100).then(|| format!(" ({:+})", profile.armour_plus));
    format!("{}{}", sums::armour(book, profile), magic.unwrap_or_default())
}

pub fn track(name: &str, status: &Status) -> Track {
    Track::new(name, status.hp, status.max_hp)
}

pub fn describe(book: &RuleBook, power: &Power) -> String {
    let counted = if is_counted(power) && !power.effects().is_empty() { " The figures allow for it." } else { "" };
    power_text::describe(book, power) + counted
}

/// The uses that he has left of his `nth` power, if they are limited.
pub fn uses(who: &Combatant, nth: usize) -> Option<u16> {
    Some(who.profile.powers.get(nth)?.uses?.saturating_sub(who.spent.get(nth).copied().unwrap_or(0)))
}

/// How to roll, and what range adds.
pub fn key(book: &RuleBook) -> Vec<String> {
    let roll = match book.die() {
        Die::D100 => "To hit or to save, roll the figure or less on d100.",
        Die::D20 => "To hit or to save, roll the figure or more on d20.",
    };
    let bands = book.bands.map(|(band, percent)| format!("{} {}", band.name(), sums::bonus(book, percent)));
    let left_out = "The figures include scores and magic arms, but not range, cover, position, manoeuvres or spells.";
    vec![format!("{roll} {left_out} A missile's three ranges are in feet, and add: {}.", bands.join(", "))]
}

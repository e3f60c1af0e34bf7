//! An adventure on paper, with all that is needed to run it.

use affray_dice::{Seeded, Silent};
use affray_fight::odds::day::{Day, PARTY, Stage};
use affray_fight::{Class, Combatant, Defences, Encounter, Fight, Power, Reach, RuleBook, SaveKind};
use affray_gate::output::{Table, list};

use crate::report::paper::figures::{self, NOTHING, REACHES};
use crate::report::paper::{Paper, Part, Section};
use crate::report::{self, field, power_text, sums};

/// Unless another is asked for, so that a sheet comes out the same each time.
const SEED: u64 = 1;
/// The characters whose columns fit across a page.
const ACROSS: usize = 8;
/// Of one kind on the party's side with one on another, in a stage. More would fill pages.
const MOST_PAIRINGS: usize = 500;

/// Those of one entry, who share their figures.
type Kind<'a> = &'a [Combatant];

/// Monsters' hit points are rolled from `seed`.
pub fn sheet(day: &Day, seed: Option<u64>) -> Paper {
    let seed = seed.unwrap_or(SEED);
    let mut paper = Paper { title: super::title(day), key: Vec::new(), sections: Vec::new() };
    let Some(Stage { encounter: first, .. }) = day.stages.first() else { return paper };
    paper.key.extend(report::book(&first.book).into_iter().chain(figures::key(&first.book)));
    paper.key.extend(day.stages.iter().any(|it| it.encounter.rolls_morale()).then(|| morale(&first.book)));
    paper.key.push(format!("Hit points that were left to the dice are rolled from seed {seed}."));
    paper.sections.push(Section { title: "The party".into(), parts: party(day, first, seed) });
    for (number, it) in (1..).zip(&day.stages) {
        let parts = stage(day, it, Seeded::nth_seed(seed, number));
        paper.sections.push(Section { title: format!("Stage {number}: {}", it.name), parts });
    }
    paper
}

fn morale(book: &RuleBook) -> String {
    let when = match book.morale_on_2d6 {
        true => "at a side's first death and when half are down; on 2d6, a roll over the score runs",
        false => "at a side's first fall, at half strength and at a leader's fall; a roll over the figure runs",
    };
    format!("Morale is rolled {when}.")
}

fn kinds(who: &[Combatant]) -> Vec<Kind<'_>> {
    who.chunk_by(|a, b| a.group == b.group).collect()
}

fn called(kind: Kind<'_>) -> &str {
    if kind.len() > 1 { &kind[0].group } else { &kind[0].name }
}

fn party(day: &Day, encounter: &Encounter, seed: u64) -> Vec<Part> {
    let mut parts = vec![roster(encounter, 0..day.party), hit_points(encounter, 0..day.party, seed)];
    parts.extend(abilities(&encounter.book, &kinds(day.members())));
    parts
}

fn stage(day: &Day, stage: &Stage, seed: u64) -> Vec<Part> {
    let encounter = &stage.encounter;
    let others = day.party..encounter.combatants.len();
    let mut parts = Vec::from_iter(stage.note.iter().map(Part::said));
    if !others.is_empty() {
        parts.push(Part::said(report::ground(encounter)));
        parts.extend(sides(encounter, &encounter.combatants[others.clone()]));
        parts.extend(report::house_rules(encounter).into_iter().map(Part::said));
        let scripted = list(encounter.scripts.keys().map(u32::to_string));
        parts
            .extend((!scripted.is_empty()).then(|| Part::labelled("Scripted rounds, which are in the file", scripted)));
        parts.push(roster(encounter, others.clone()));
        parts.extend(chances(encounter));
        parts.extend(abilities(&encounter.book, &kinds(&encounter.combatants[others.clone()])));
        parts.push(hit_points(encounter, others, seed));
    }
    parts.extend(super::afterwards(stage).map(Part::said));
    parts
}

/// Who is on which side, unless all are the one enemy.
fn sides(encounter: &Encounter, others: &[Combatant]) -> Vec<Part> {
    let is_plain = others.iter().all(|it| it.side != PARTY && it.side == others[0].side);
    let sides = encounter.side_ids().filter(|_| !is_plain).filter_map(|side| {
        let names = list(kinds(others).into_iter().filter(|it| it[0].side == side).map(|it| called(it).to_owned()));
        (!names.is_empty()).then(|| Part::labelled(format!("For {}", encounter.side_name(side)), names))
    });
    sides.collect()
}

/// A column that nobody needs is left out.
fn roster(encounter: &Encounter, who: std::ops::Range<usize>) -> Part {
    let (book, ids) = (&encounter.book, Vec::from_iter(encounter.ids().skip(who.start).take(who.len())));
    let rows = ids.chunk_by(|&a, &b| encounter[a].group == encounter[b].group).map(|ids| {
        let (it, profile) = (&encounter[ids[0]], &encounter[ids[0]].profile);
        let class = match profile.class {
            Class::Monster(dice) => format!("{dice} HD"),
            class => sums::class(book, class, profile.folk),
        };
        let figures = [
            Some(if ids.len() > 1 { format!("{} × {}", ids.len(), it.group) } else { it.name.clone() }),
            Some(class),
            Some(figures::armour(book, it)),
            Some(field::speed_text(profile.speed, profile.fly)),
            figures::damage(book, it, Reach::Melee),
            figures::damage(book, it, Reach::Missile)
                .zip(figures::ranges(book, it))
                .map(|(dice, feet)| format!("{dice}, {feet}")),
            encounter.morale(ids[0]).map(|chance| sums::morale(book, chance)),
        ];
        Vec::from_iter(figures.into_iter().chain(figures::saves(encounter, it).map(Some)))
    });
    let rows: Vec<_> = rows.collect();
    let titles =
        ["Who", "Is", "AC", "Move", "Melee", "Missile", "Morale"].into_iter().chain(SaveKind::ALL.map(SaveKind::name));
    let used: Vec<_> = titles.enumerate().filter(|(place, _)| rows.iter().any(|row| row[*place].is_some())).collect();
    let rows = rows.iter().map(|row| used.iter().map(|(place, _)| row[*place].as_deref().unwrap_or(NOTHING)));
    Part::Table { table: Table::new(used.iter().map(|(_, title)| title[..1].to_uppercase() + &title[1..])).with(rows) }
}

/// Every roll between the party and its enemies, with a column for each on the party's side.
fn chances(encounter: &Encounter) -> Vec<Part> {
    let (ours, theirs): (Vec<_>, Vec<_>) = kinds(&encounter.combatants).into_iter().partition(|it| it[0].side == PARTY);
    if ours.len() * theirs.len() > MOST_PAIRINGS {
        return vec![Part::said("There are too many kinds here for a table of chances: use the card for hitting.")];
    }
    let tables = ours.chunks(ACROSS).map(|ours| {
        let rows = theirs.iter().flat_map(|kind| rolls_with(encounter, kind, ours));
        Table::new(["Needed"].into_iter().chain(ours.iter().map(|it| called(it)))).with(rows)
    });
    tables.filter(|table| !table.rows.is_empty()).map(|table| Part::Table { table }).collect()
}

fn rolls_with(encounter: &Encounter, kind: Kind<'_>, ours: &[Kind<'_>]) -> Vec<Vec<String>> {
    let (enemy, name, mut rows) = (&kind[0], called(kind), Vec::new());
    let mut row = |label: String, cell: &dyn Fn(&Combatant) -> String| {
        let cells = Vec::from_iter(ours.iter().map(|it| cell(&it[0])));
        rows.extend(cells.iter().any(|it| it != NOTHING).then(|| [vec![label], cells].concat()));
    };
    for (reach, verb) in REACHES.into_iter().zip(["hit", "shoot"]) {
        row(format!("{name} to {verb}"), &|member| figures::to_hit(encounter, enemy, reach, member));
    }
    for power in enemy.profile.powers.iter().filter(|it| it.on.is_hostile() && it.save.is_some()) {
        row(format!("To save against {}", power.name), &|member| saving(encounter, Some(enemy), power, member));
    }
    for (reach, verb) in REACHES.into_iter().zip(["hit", "shoot"]) {
        row(format!("To {verb} {name}"), &|member| figures::to_hit(encounter, member, reach, enemy));
    }
    // These hang on who uses them, so the enemy's own row of saves does not give them.
    let by_level = |power: &Power| power.turning().is_some() || power.save.is_some_and(|it| it.per_level != 0);
    let mut seen = Vec::new();
    for power in ours.iter().flat_map(|it| &it[0].profile.powers).filter(|it| by_level(it)) {
        if seen.contains(&&power.name) {
            continue;
        }
        seen.push(&power.name);
        let label = match power.turning() {
            Some(_) => format!("To turn {name}, on 2d6"),
            None => format!("{name} to save against {}", power.name),
        };
        row(label, &|member| {
            let own = member.profile.powers.iter().find(|it| it.name == power.name);
            own.and_then(|it| figures::against(encounter, Some(member), it, enemy)).unwrap_or(NOTHING.into())
        });
    }
    rows
}

fn saving(encounter: &Encounter, user: Option<&Combatant>, power: &Power, victim: &Combatant) -> String {
    figures::against(encounter, user, power, victim).unwrap_or("immune".into())
}

/// What a roster has no column for, and then each power.
fn abilities(book: &RuleBook, kinds: &[Kind<'_>]) -> Vec<Part> {
    let mut parts = Vec::from_iter(kinds.iter().filter_map(|kind| {
        let facts = facts(book, &kind[0]);
        (!facts.is_empty()).then(|| Part::labelled(called(kind), facts.join("; ")))
    }));
    for &kind in kinds {
        for (nth, power) in kind[0].profile.powers.iter().enumerate() {
            // The boxes are one user's.
            let left = figures::uses(&kind[0], nth).filter(|_| kind.len() == 1);
            parts.push(figures::power(book, format!("{} ({})", power.name, called(kind)), power, left));
        }
    }
    parts
}

fn facts(book: &RuleBook, it: &Combatant) -> Vec<String> {
    let profile = &it.profile;
    let conditions = list(profile.conditions.iter().map(|it| it.name().to_owned()));
    let facts = [
        (!conditions.is_empty()).then(|| format!("at the start: {conditions}")),
        it.distance.map(|feet| format!("starts {} from the enemy", field::feet(feet))),
        (it.cover > 0).then(|| format!("cover, {} to missiles", sums::bonus(book, -i32::from(it.cover)))),
        profile.melee.slow.then(|| "strikes last".into()),
        it.hidden.then(|| "hidden".into()),
        it.leader.then(|| "a leader".into()),
        it.wanted_alive.then(|| "wanted alive".into()),
        profile.defences.tags.iter().find(|tag| *tag == "undead").cloned(),
    ];
    let defences = power_text::defences(book, &Defences { saves: Default::default(), ..profile.defences.clone() });
    let incomplete = it.incomplete.as_ref().map(|why| format!("incomplete: {why}"));
    facts.into_iter().flatten().chain(defences).chain(incomplete).chain(it.note.clone()).collect()
}

fn hit_points(encounter: &Encounter, who: std::ops::Range<usize>, seed: u64) -> Part {
    let (mut fight, mut dice) = (Fight::new(encounter), Seeded::new(seed));
    let tracks = encounter.ids().skip(who.start).take(who.len()).map(|id| {
        let Ok(()) = fight.roll_hit_points(id, &mut dice, &mut Silent);
        figures::track(&encounter[id].name, &fight[id])
    });
    Part::HitPoints { tracks: tracks.collect() }
}

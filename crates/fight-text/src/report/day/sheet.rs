//! An adventure on paper, with all that is needed to run it.

use affray_dice::{Seeded, Silent};
use affray_fight::odds::day::{Day, PARTY, Stage};
use affray_fight::{Class, Combatant, Defences, Encounter, Fight, Power, Reach, Room, RuleBook, SaveKind, to_hit};
use affray_gate::output::{Table, list};

use crate::report::paper::figures::{self, NOTHING, REACHES};
use crate::report::paper::{Paper, Part, Section};
use crate::report::{self, field, power_text, room, sums};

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
        paper.sections.push(Section { title: super::numbered(number, it), parts });
    }
    paper
}

fn morale(book: &RuleBook) -> String {
    let when = match book.morale_on_2d6 {
        true => "at a side's first death and when half are down; on 2d6, a roll over the score runs",
        false => "at a side's first fall, at half strength and at a leader's fall; one stands by making its percentage",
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
    parts.extend(room::turning_back(day).map(Part::said));
    parts.extend(abilities(&encounter.book, &kinds(day.members())));
    parts
}

fn stage(day: &Day, stage: &Stage, seed: u64) -> Vec<Part> {
    let encounter = &stage.encounter;
    let others = day.party..encounter.combatants.len();
    let mut parts = Vec::from_iter(stage.note.iter().map(Part::said));
    let ground = stage.has_an_enemy().then(|| report::ground(encounter));
    let setting =
        room::passage(stage).chain(ground).chain(room::lines(encounter)).chain(report::house_rules(encounter));
    parts.extend(setting.map(Part::said));
    let scripted = list(encounter.scripts.keys().map(u32::to_string));
    parts.extend((!scripted.is_empty()).then(|| Part::labelled("Scripted rounds, which are in the file", scripted)));
    parts.extend(sides(encounter, &encounter.combatants[others.clone()]));
    parts.extend((!others.is_empty()).then(|| roster(encounter, others.clone())));
    parts.extend(chances(encounter));
    parts.extend(abilities(&encounter.book, &kinds(&encounter.combatants[others.clone()])));
    parts.extend((!others.is_empty()).then(|| hit_points(encounter, others, seed)));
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
        let count = encounter.room.count_of(ids[0]).map_or(ids.len().to_string(), ToString::to_string);
        let figures = [
            Some(if ids.len() > 1 { format!("{count} × {}", it.group) } else { it.name.clone() }),
            Some(class),
            Some(figures::armour(book, it)),
            Some(field::speed_text(profile.speed, profile.fly)),
            figures::damage(book, it, Reach::Melee),
            figures::damage(book, it, Reach::Missile)
                .zip(figures::ranges(book, it))
                .map(|(dice, feet)| format!("{dice}, {feet}")),
            encounter
                .morale(ids[0])
                .map(|chance| sums::morale(book, chance))
                .or_else(|| (encounter[ids[0]].side != PARTY).then(|| "never runs".into())),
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
        let trap = encounter.room.trap.iter().filter(|it| it.side == PARTY);
        let trap = trap.filter_map(|it| saving(encounter, None, &it.power, ours));
        let rows = trap.chain(theirs.iter().flat_map(|kind| rolls_with(encounter, kind, ours)));
        Table::new(["Needed"].into_iter().chain(ours.iter().map(|it| called(it)))).with(rows)
    });
    tables.filter(|table| !table.rows.is_empty()).map(|table| Part::Table { table }).collect()
}

/// A cell for each of `ours`, unless it applies to none of them.
fn row(
    label: String,
    ours: &[Kind<'_>],
    blank: &str,
    cell: impl Fn(&Combatant) -> Option<String>,
) -> Option<Vec<String>> {
    let cells = Vec::from_iter(ours.iter().map(|it| cell(&it[0])));
    let applies = cells.iter().any(Option::is_some);
    applies.then(|| [label].into_iter().chain(cells.into_iter().map(|it| it.unwrap_or(blank.into()))).collect())
}

fn rolls_with(encounter: &Encounter, kind: Kind<'_>, ours: &[Kind<'_>]) -> Vec<Vec<String>> {
    let (enemy, name, mut rows) = (&kind[0], called(kind), Vec::new());
    let ways = REACHES.into_iter().zip(["hit", "shoot"]);
    for (reach, verb) in ways.clone() {
        rows.extend(row(format!("{name} to {verb}"), ours, NOTHING, |it| figures::to_hit(encounter, enemy, reach, it)));
    }
    let hostile = enemy.profile.powers.iter().filter(|it| it.on.is_hostile());
    for power in hostile {
        let shot = |it: &Combatant| figures::shot(encounter, enemy, power, it);
        rows.extend(row(format!("{name} to hit with {}", power.name), ours, NOTHING, shot));
        rows.extend(saving(encounter, Some(enemy), power, ours));
    }
    for (reach, verb) in ways {
        rows.extend(row(format!("To {verb} {name}"), ours, NOTHING, |it| figures::to_hit(encounter, it, reach, enemy)));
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
        rows.extend(row(label, ours, NOTHING, |member| {
            let own = member.profile.powers.iter().find(|it| it.name == power.name)?;
            figures::against(encounter, Some(member), own, enemy)
        }));
    }
    rows
}

fn saving(encounter: &Encounter, user: Option<&Combatant>, power: &Power, ours: &[Kind<'_>]) -> Option<Vec<String>> {
    let label = power.save.map(|_| format!("To save against {}", power.name))?;
    row(label, ours, "immune", |it| figures::against(encounter, user, power, it))
}

/// What a roster has no column for, and then each power.
fn abilities(book: &RuleBook, kinds: &[Kind<'_>]) -> Vec<Part> {
    let mut parts = Vec::from_iter(kinds.iter().filter_map(|kind| {
        let facts = facts(book, &kind[0]);
        (!facts.is_empty()).then(|| Part::labelled(called(kind), facts.join("; ")))
    }));
    let mut told = Vec::new();
    for &kind in kinds {
        for (nth, power) in kind[0].profile.powers.iter().enumerate() {
            // The boxes are one user's.
            let left = figures::uses(&kind[0], nth).filter(|_| kind.len() == 1);
            let text = if told.contains(&power) { "As above.".into() } else { figures::describe(book, power) };
            told.push(power);
            parts.push(Part::with_uses(format!("{} ({})", power.name, called(kind)), text, left));
        }
    }
    parts
}

fn facts(book: &RuleBook, it: &Combatant) -> Vec<String> {
    let profile = &it.profile;
    let conditions = list(profile.conditions.iter().map(|it| it.name().to_owned()));
    let is_open = profile.conditions.iter().any(|it| it.is_helpless());
    let open =
        if is_open { format!(", and meanwhile {} to be hit", sums::bonus(book, to_hit::HELD)) } else { String::new() };
    let facts = [
        (!conditions.is_empty()).then(|| format!("{conditions} at the start{open}")),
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
    let note = it.note.as_ref().map(|note| format!("left to you: {note}"));
    facts.into_iter().flatten().chain(defences).chain(incomplete).chain(note).collect()
}

fn hit_points(encounter: &Encounter, who: std::ops::Range<usize>, seed: u64) -> Part {
    // All whom the dice could bring get boxes.
    let all = Encounter { room: Room::default(), ..encounter.clone() };
    let (mut fight, mut dice) = (Fight::new(&all), Seeded::new(seed));
    let tracks = encounter.ids().skip(who.start).take(who.len()).map(|id| {
        let Ok(()) = fight.roll_hit_points(id, &mut dice, &mut Silent);
        figures::track(&encounter[id].name, &fight[id])
    });
    Part::HitPoints { tracks: tracks.collect() }
}

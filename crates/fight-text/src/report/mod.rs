//! A fight, as its referee tells it.

pub mod book_cards;
pub mod cards;
pub mod day;
pub mod digest;
mod events;
pub mod field;
mod json;
pub mod matters;
pub mod monster;
pub mod odds;
pub mod paper;
pub mod plot;
pub mod power_cards;
pub mod power_text;
pub mod powers;
pub mod ratings;
pub mod reasons;
pub mod room;
mod shared;
pub mod sums;
pub mod sweep;
pub mod veiled;

pub use events::{effect_text, event, events, objection_text, purpose, turn};
pub use field::ground;
pub use json::json;
pub use reasons::Said;

use std::collections::BTreeSet;

use affray_fight::{Class, Combatant, Condition, Encounter, Ending, Fate, Fight, Id, Outcome, RuleBook, Side};
use affray_gate::output::{Line, Table, list, plural, rolls};

/// Why a fight is stopped before its limit.
const STALEMATE: &str = "nobody can get at an enemy";

/// Who is fighting, under which house rules, and on what ground.
pub fn opening(encounter: &Encounter) -> Vec<Line> {
    roster(encounter).into_iter().chain(setting(encounter).map(|text| Line::at(1).plain(text))).collect()
}

/// The rule book, unless it is the usual one; the ground; and what the room leaves to the dice.
pub fn setting(encounter: &Encounter) -> impl Iterator<Item = String> + use<> {
    let is_a_trap_alone = encounter.sides.len() == 1 && encounter.room.trap.is_some();
    book(&encounter.book).into_iter().chain((!is_a_trap_alone).then(|| ground(encounter))).chain(room::lines(encounter))
}

/// It is said of every book but Mahler's.
pub fn book(book: &RuleBook) -> Option<String> {
    let order =
        book.initiative.map_or("all act at once".into(), |faces| format!("each side rolls d{faces} for its turn"));
    (*book != **RuleBook::percentile()).then(|| format!("Rule book: {}; {order}.", book.name))
}

fn roster(encounter: &Encounter) -> Vec<Line> {
    let columns = if encounter.ground.is_brawl() { 6 } else { 7 };
    let mut table = Table::new(["Side", "Who", "Is", "AC", "HP", "Tactic", "Move"].into_iter().take(columns));
    for (group, count) in room::entries(encounter) {
        let (first, profile) = (&group[0], &group[0].profile);
        let who = if group.len() > 1 { format!("{} × {count}", first.group) } else { first.name.clone() };
        let mut hp: Vec<_> = group.iter().map(|it| starting_hp(it.hp, profile.class)).collect();
        if hp.iter().all(|each| *each == hp[0]) {
            hp.truncate(1);
        }
        let attacks = first.tactic.reach().map_or(&[][..], |reach| &profile.arm(reach).attacks);
        let tactic =
            format!("{} {}", first.tactic.name(), Vec::from_iter(attacks.iter().map(ToString::to_string)).join("/"));
        let side = encounter.side_name(first.side).to_owned();
        let (book, plus) = (&encounter.book, profile.armour_plus);
        let magic = if plus == 0 || book.matrix.is_some() { String::new() } else { format!(" ({plus:+})") };
        let ac = format!("{}{magic}", sums::armour(book, profile));
        let class = sums::class(book, profile.class, profile.folk);
        let speed = field::speed_text(profile.speed, profile.fly);
        table.row([side, who, class, ac, hp.join(", "), tactic, speed].into_iter().take(columns));
    }
    let title = Line::heading(odds::title(encounter));
    let remarks = house_rules(encounter).into_iter().chain(notes(encounter)).map(|text| Line::at(1).notice(text));
    let powers = powers::in_play(encounter).map(|text| Line::at(1).plain(text));
    std::iter::once(title).chain(table.lines(1)).chain(powers).chain(remarks).collect()
}

fn starting_hp(given: Option<i32>, class: Class) -> String {
    match (given, class) {
        (Some(hp), _) => hp.to_string(),
        (None, Class::Monster(hit_dice)) if hit_dice.dice == 0 => hit_dice.plus.to_string(),
        (None, _) => "rolled".into(),
    }
}

pub fn house_rules(encounter: &Encounter) -> Vec<String> {
    let rules = &encounter.house_rules;
    let need = |chance| rolls::need(encounter.book.die().need(chance));
    let back_rank = rules.back_rank.then(|| "a back rank is out of melee while its front rank stands".to_owned());
    let cap = rules.max_attackers.map(|cap| format!("at most {cap} may attack one combatant in melee"));
    let flights = rules.flee_at.iter().map(|&(side, share)| {
        format!("{} will flee once {} have fallen", encounter.side_name(side), room::share(share))
    });
    let morale = rules.morale.iter().map(|&(side, chance)| {
        let side = encounter.side_name(side);
        match encounter.book.morale_on_2d6 {
            true => format!("{side} have a morale of {}", sums::morale(&encounter.book, chance)),
            false => format!(
                "{side} must roll {} to stand at the first loss, at half strength and at a leader's fall",
                need(chance)
            ),
        }
    });
    let others = [
        rules.back_rank_idle.then(|| "such a back rank cannot strike in melee either".to_owned()),
        rules.ambush.map(|side| format!("{} will have the first round to themselves", encounter.side_name(side))),
        rules.critical.map(|roll| format!("a hit on {} does double damage", need(roll))),
        rules.dying.map(|depth| format!("a fallen character loses 1 hp a round, and dies at -{depth}")),
    ];
    let rules = back_rank.into_iter().chain(cap).chain(flights).chain(morale).chain(others.into_iter().flatten());
    rules.map(|rule| format!("House rule: {rule}.")).collect()
}

/// The abilities that the engine leaves to the game master.
pub fn notes(encounter: &Encounter) -> impl Iterator<Item = String> {
    let groups = encounter.combatants.chunk_by(|a, b| a.group == b.group);
    groups.flat_map(|group| {
        let Combatant { group: name, incomplete, note, .. } = &group[0];
        let incomplete = incomplete.as_ref().map(|why| format!("{name} is incomplete: {why}."));
        incomplete.into_iter().chain(note.as_ref().map(|note| format!("Not simulated for {name}: {note}")))
    })
}

/// What stands beside any figure for these fights, while someone in them is incomplete.
pub fn caution<'a>(encounters: impl IntoIterator<Item = &'a Encounter>) -> Option<String> {
    let marked = encounters.into_iter().flat_map(|it| &it.combatants).filter(|it| it.incomplete.is_some());
    let names = BTreeSet::from_iter(marked.map(|it| it.group.as_str()));
    let more = if names.len() > 5 { " and others" } else { "" };
    (!names.is_empty()).then(|| {
        format!(
            "Incomplete: {}{more} may have a power that these figures leave out.",
            Vec::from_iter(names.into_iter().take(5)).join(", ")
        )
    })
}

pub fn verdict(encounter: &Encounter, outcome: Outcome) -> String {
    let after = plural(outcome.rounds, "round");
    match outcome.ending {
        Ending::Won(_) if encounter.sides.len() == 1 => "The party comes through.".into(),
        Ending::Won(side) => format!("Winner: {}, after {after}.", encounter.side_name(side)),
        Ending::AllFell => format!("No winner: nobody is left standing after {after}."),
        Ending::AllFled => format!("No winner: the last sides flee after {after}."),
        Ending::Stopped if outcome.rounds < encounter.max_rounds => format!("No winner: {STALEMATE}, after {after}."),
        Ending::Stopped => format!("No winner: stopped at the limit of {after}."),
    }
}

/// The same, with any side that gave up. It is not for the players.
pub fn reasoned_verdict(encounter: &Encounter, outcome: Outcome, said: &Said) -> String {
    let verdict = verdict(encounter, outcome);
    match &said.hopeless(encounter, winner(outcome))[..] {
        [] => verdict,
        sides => format!("{verdict} Gave up, {}: {}.", reasons::HOPELESS, list(sides.iter().map(ToString::to_string))),
    }
}

pub fn closing(fight: &Fight<'_>, outcome: Outcome, said: &Said) -> Vec<Line> {
    let encounter = fight.encounter();
    let mut table = Table::new(["Side", "Who", "HP", "State"]);
    for who in encounter.ids().filter(|&who| fight[who].fate != Fate::Absent) {
        let status = &fight[who];
        let hp = format!("{}/{}", status.hp, status.max_hp);
        table.row([encounter.side_name(encounter[who].side), &encounter[who].name, &hp, &state(fight, who)]);
    }
    [Line::blank(), Line::heading(reasoned_verdict(encounter, outcome, said))]
        .into_iter()
        .chain(table.lines(1))
        .collect()
}

fn state(fight: &Fight<'_>, who: Id) -> String {
    let status = &fight[who];
    let stricken = status.conditions.iter().find(|&it| it.is_helpless() || it == Condition::Charmed);
    let state = match status.fate {
        Fate::Standing => stricken.map_or(if status.is_held() { "held" } else { "standing" }, Condition::name),
        Fate::Fallen if fight.is_dying(who) => "dying",
        Fate::Fallen => "fallen",
        Fate::Tied => "tied",
        Fate::Fled => "fled",
        Fate::Awaited | Fate::Absent => "never came",
    };
    drained(state, fight.drained(who))
}

fn drained(state: &str, levels: u16) -> String {
    if levels == 0 { state.into() } else { format!("{state}, drained of {}", plural(levels, "level")) }
}

pub fn winner(outcome: Outcome) -> Option<Side> {
    if let Ending::Won(side) = outcome.ending { Some(side) } else { None }
}

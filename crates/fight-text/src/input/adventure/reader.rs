//! From an adventure's draft to its day.

use std::collections::HashSet;

use affray_dice::Dice;
use affray_fight::odds::day::{self, Day, Stage};
use affray_fight::{Combatant, Encounter, Interlude, Rest};
use affray_gate::words::{fold, fold_name, quote};
use affray_gate::{Entry, Fields, Gate, Node, Problem, Value, tidy, value};

use super::{Adventure, goal, keys};
use crate::input::bestiary::{self, Bestiary};
use crate::input::catalogue::Catalogue;
use crate::input::encounter::{self, Described};
use crate::input::ground::{self, Asked};
use crate::input::include::{self, NOWHERE, PARTY, Part, SWITCH, side_of, sided, with_key, without_key};
use crate::input::keys::ENCOUNTER;
use crate::input::recruit::{Recruiter, Taken};
use crate::input::room;
use crate::input::scenario::Scenario;
use crate::input::value::{parse_distance, parse_field};
use crate::limits;

const ENEMY: &str = "monsters";

/// The keys of an adventure that hold in every stage.
#[rustfmt::skip]
const SHARED: [&str; 15] = [
    "field", "distance", "max_rounds", "bestiary", "armoury", "power_file", "saves", "house_rules", "weapon", "armor",
    "power", "caster", "morale", "rules", "surprise",
];

pub(super) fn read(gate: &Gate, root: &Node, asked: &Asked) -> Option<Adventure> {
    let root = &Asked { rules: asked.rules.clone(), ..Asked::default() }.over_file(gate, root);
    let fields = gate.fields(root, "an adventure", keys::ADVENTURE)?;
    let (title, seed) = (fields.get("title", value::name), fields.get("seed", value::seed));
    let aim = fields.get("aim", aim);
    let tables: Vec<_> = fields.rows("stage", limits::STAGES).collect();
    if tables.is_empty() && !fields.has_misspelt() {
        let problem = fields.place.lack("stages").form_help("add one");
        fields.fault("stage", problem.help("add a [[stage]] table for each fight; `affray new day` prints an example"));
    }
    // Read here too, since every stage may have its own.
    fields.get("field", |it| parse_field(value::text(it)?));
    fields.get("distance", |it| parse_distance(value::text(it)?));
    let reader = Reader::new(&fields, root)?;

    let (mut stages, mut scenarios) = (Vec::<Stage>::new(), Vec::new());
    let (mut names, mut everyone) = (HashSet::new(), 0);
    for (place, table) in tables.iter().enumerate().take_while(|_| !gate.has_too_many_faults()) {
        let Some((stage, described)) = reader.stage(place, table, asked) else { continue };
        let fault =
            |key, message: String| gate.fault_of(key, &table.get(key).unwrap_or(table).span, Problem::new(message));
        if !names.insert(fold(&stage.name)) {
            fault("name", format!("two stages are called {}", quote(&stage.name)));
        }
        everyone += stage.encounter.combatants.len();
        if everyone > limits::COMBATANTS {
            fault("against", format!("a day has at most {} combatants, counting each stage's", limits::COMBATANTS));
            return None;
        }
        if stages.first().is_some_and(|first| reader.powers(&first.encounter).ne(reader.powers(&stage.encounter))) {
            let message = "the party has other powers here than in the first stage, from a file's casters' lists";
            fault("file", message.into());
        }
        scenarios.push(Scenario { source: gate.source().clone(), described });
        stages.push(stage);
    }
    let party = reader.size(&stages.first().filter(|_| stages.len() == tables.len())?.encounter);
    if party > limits::PARTY {
        fields.fault("party", Problem::new(format!("a day's party has at most {} in it", limits::PARTY)));
    }
    let Encounter { combatants, room, .. } = &stages[0].encounter;
    let is_late = |it: &&Combatant| it.cue.is_some() && !it.dozes();
    let rolled = room.counts.iter().filter(|it| it.0.index() < party).map(|it| &combatants[it.0.index()]);
    if let Some(member) = combatants[..party].iter().filter(is_late).chain(rolled).next() {
        let problem = Problem::new(format!("{} is of the party, which is all there all day", quote(&member.group)));
        fields.fault("party", problem.help("only a stage's own combatants have `arrives`, or dice for their `count`"));
    }
    let day = Day { title, party, stages, turn_back: fields.each("turn_back", room::loss), gone: 0 };
    let goals = fields.rows("goal", limits::GOALS).filter_map(|node| {
        let goal = value::text(node).and_then(|text| goal::read(text, &day));
        goal.map_err(|problem| gate.fault_of("goal", &node.span, problem.about("goal"))).ok()
    });
    let goals = goals.collect();
    Some(Adventure { day, goals, seed, aim, scenarios, written: tidy::table(root.entries(), keys::ADVENTURE) })
}

/// What every stage is read with.
struct Reader<'a> {
    gate: &'a Gate,
    /// The party, and the keys and rows that hold all day.
    common: Part,
    side: String,
    catalogue: Catalogue,
    bestiary: Bestiary,
    cures: bool,
}

impl<'a> Reader<'a> {
    fn new(fields: &Fields<'a>, root: &Node) -> Option<Self> {
        let gate = fields.gate;
        let powers = fields.get(SWITCH, value::flag).unwrap_or(true);
        let cures = fields.get("cures", value::flag).unwrap_or(true);
        let is_shared =
            |entry: &&Entry| ENCOUNTER.iter().any(|key| SHARED.contains(&key.name()) && key.is_spelt(&entry.key));
        let shared = Node::table(&root.span, root.entries().iter().filter(is_shared).cloned());
        let shared = with_key(&shared, SWITCH, Value::Flag(powers));

        let file = fields.node(PARTY).filter(|node| node.scalar().is_some());
        let rules = include::rules_of(gate, root)?;
        let from_file = file.map_or(Some(Part::default()), |node| {
            gate.include(node, |it| include::party_file(it, Some(powers), rules.as_ref()))
        });
        let (own, bestiary) = (Part::of(gate, &shared)?, bestiary::of(gate, &shared)?.into_owned());
        let common = from_file?.moved_to(&NOWHERE).and(own);
        let catalogue = Catalogue::of_draft(gate, &common.clone().draft(&root.span))?;
        let written =
            [if file.is_some() { Vec::new() } else { fields.items(PARTY) }, fields.items("combatant")].concat();
        let side = common.cast.iter().chain(written.iter().copied()).find_map(side_of).unwrap_or(PARTY).to_owned();

        let mut reader = Self { gate, common, side, catalogue, bestiary, cures };
        let more = reader.recruit(&written, &reader.side, &reader.common.cast)?;
        for table in more.iter().filter(|table| !reader.is_ours(table)) {
            let problem = Problem::new(format!("the party is the side {}", quote(&reader.side)));
            gate.fault_of("side", &table.span, problem.help("put its enemies in a [[stage]]"));
        }
        reader.check_alone(&more)?;
        // Combatants are ordered by their spans, so this puts the party before every stage's own.
        reader.common.cast.extend(more.iter().map(|table| table.moved_to(&NOWHERE)));
        if reader.common.cast.is_empty() {
            let problem =
                fields.place.lack("party").help("add `party = \"party.toml\"`, or a [[combatant]] table for each");
            fields.fault("combatant", problem.form_help("add someone to the party"));
            return None;
        }
        Some(reader)
    }

    fn check_alone(&self, party: &[Node]) -> Option<()> {
        let mut names: HashSet<_> = self.common.cast.iter().filter_map(name_of).collect();
        for table in party.iter().filter(|table| name_of(table).is_some_and(|name| !names.insert(name))) {
            let problem =
                Problem::new("two of the party have this name").help("rename one, or use `count` for a group");
            self.gate.fault_of("name", &table.get("name").unwrap_or(table).span, problem);
        }
        self.with_monsters_rows(Part { cast: party.to_vec(), ..self.common.clone() }).check_cast(self.gate)?;
        (self.gate.fault_count() == 0).then_some(())
    }

    fn with_monsters_rows(&self, mut part: Part) -> Part {
        let rows = self.bestiary.powers_for(&Part { cast: Vec::new(), ..part.clone() }.draft(&NOWHERE));
        part.rows.extend(rows.iter().flat_map(|entry| entry.node.items()).map(|row| ("power", row.clone())));
        part
    }

    fn is_ours(&self, table: &Node) -> bool {
        side_of(table).is_none_or(|side| fold_name(side) == fold_name(&self.side))
    }

    /// Whole tables for phrases and for tables that name a monster. No phrase takes a name that is in `known`.
    fn recruit(&self, written: &[&Node], side: &str, known: &[Node]) -> Option<Vec<Node>> {
        let recruiter = Recruiter { catalogue: &self.catalogue, bestiary: &self.bestiary };
        let is_phrase = |node: &Node| node.scalar().is_some() || node.get("phrase").is_some();
        let mut names = Taken::default().and(known).and(written.iter().copied().filter(|node| !is_phrase(node)));
        let written = written.iter().take(limits::COMBATANTS + 1).take_while(|_| !self.gate.has_too_many_faults());
        let tables = written.map(|&node| match is_phrase(node) {
            true => recruiter.enlist(self.gate, node, side, &mut names),
            false => self.bestiary.fill_out(self.gate, &sided(node, side), self.catalogue.usual_powers),
        });
        tables.collect::<Vec<_>>().into_iter().collect()
    }

    fn stage(&self, place: usize, table: &Node, asked: &Asked) -> Option<(Stage, Described)> {
        let fields = self.gate.fields(table, "a stage", keys::STAGE)?;
        let (note, name) = (fields.get("note", value::note), fields.get("name", value::name));
        let after = Interlude { cures: fields.get("cures", value::flag).unwrap_or(self.cures), rest: rest(&fields) };
        let (chance, way_round) = (fields.get("chance", room::chance), fields.each("way_round", room::loss));
        let file = fields.node("file").map_or(Some(Part::default()), |node| {
            self.gate.include(node, |gate| self.stage_file(gate)).map(|part| part.moved_to(&node.span))
        })?;
        let title = file.rest.iter().find(|entry| entry.key == "title").and_then(|it| value::name(&it.node).ok());
        let name = name.or(title).unwrap_or_else(|| format!("Stage {}", place + 1));

        let enemy = if fold_name(&self.side) == ENEMY { "enemies" } else { ENEMY };
        let side = file.cast.iter().find_map(side_of).unwrap_or(enemy);
        let known = [&self.common.cast[..], &file.cast].concat();
        let cast = self.recruit(&[fields.items("against"), fields.items("combatant")].concat(), side, &known)?;
        let is_alone = file.cast.iter().chain(&cast).all(|table| self.is_ours(table));
        if is_alone && !fields.has("trap") && file.rest.iter().all(|entry| entry.key != "trap") {
            if !fields.has_misspelt() {
                let problem = Problem::new(format!("{} has no enemy", quote(&name))).form_help("add a monster");
                fields.fault(
                    "against",
                    problem.help("add a line such as `against = [\"8 orcs\"]`, a `file` or a `trap`"),
                );
            }
            return None;
        }

        let rounds = Value::List(fields.items("round").into_iter().cloned().collect());
        let rounds = fields.has("round").then(|| Entry::at(&table.span, "round", rounds));
        let title = Some(Entry::text(&table.span, "title", &name));
        let own = ground::KEYS
            .into_iter()
            .chain(["max_rounds", "house_rules"])
            .chain(room::KEYS)
            .map(|key| fields.entry(key));
        let rest = own.chain([rounds, title]).flatten().collect();

        let mut common = self.common.clone();
        common.rest.retain(|entry| !(is_alone && entry.key == "surprise"));
        let draft = self.whole(common, file.and(Part { cast, rest, rows: Vec::new() }), table);
        let described = encounter::from_draft(self.gate, &asked.over(&draft), 2)?;
        Some((Stage { name, note, encounter: described.encounter.clone(), after, chance, way_round }, described))
    }

    /// The draft of the party against these. Whoever would go for an enemy who is not there chooses for himself.
    fn whole(&self, mut common: Part, stage: Part, table: &Node) -> Node {
        let enemies: Vec<_> = stage.cast.iter().filter_map(name_of).collect();
        let is_there =
            |name: &str| enemies.iter().any(|it| it == name || name.rsplit_once(' ').is_some_and(|one| one.0 == it));
        for member in &mut common.cast {
            let target = member.text_of("target");
            if target.is_some_and(|name| !include::is_any_enemy(name) && !is_there(&fold_name(name))) {
                *member = without_key(member, "target");
            }
        }
        self.with_monsters_rows(common.and(stage)).draft(&table.span)
    }

    /// An encounter without its own party: the side of the same name as ours, or with one of ours on it.
    fn stage_file(&self, gate: &Gate) -> Option<Part> {
        let root = include::under(gate, &gate.toml()?, Some(&self.catalogue.rules));
        let powers = self.catalogue.usual_powers;
        if let Some(switch) = root.get(SWITCH).filter(|_| bestiary::has_usual_powers(&root) != powers) {
            let problem = Problem::new(format!("the adventure's `{SWITCH} = {powers}` holds in every stage"));
            gate.warn(&switch.span, problem);
        }
        let mut part = Part::of(gate, &with_key(&root, SWITCH, Value::Flag(powers)))?;
        if let Some(state) = root.get("state") {
            gate.warn(&state.span, Problem::new("a stage begins afresh, so this file's `state` is left out"));
        }
        part.rest.retain(|entry| !["seed", "rolls", "state", "fights_to_come", "rules"].contains(&entry.key.as_str()));
        let members: HashSet<_> = self.common.cast.iter().filter_map(name_of).collect();
        let is_on_our_side = |table: &&Node| side_of(table).is_some() && self.is_ours(table);
        let is_like_ours = |table: &&Node| {
            name_of(table).is_some_and(|name| members.contains(&name))
                || side_of(table).map(fold_name) == Some(PARTY.into())
        };
        let stand_in = part.cast.iter().find(is_on_our_side).or_else(|| part.cast.iter().find(is_like_ours));
        let replaced = stand_in.and_then(side_of).map(fold_name);
        part.cast.retain(|table| replaced.is_none() || side_of(table).map(fold_name) != replaced);
        let sides: HashSet<_> = part.cast.iter().filter_map(side_of).map(fold_name).collect();
        if replaced.is_none() && sides.len() > 1 {
            let problem = Problem::new("no side of this file is the party's, so all of them are its enemies");
            gate.warn(&NOWHERE, problem.help(format!("call the side that the party replaces {}", quote(&self.side))));
        }

        // The file is checked now so that its faults point at its own lines. The first try drops its warnings, since
        // the rest of the stage may settle them.
        let mut common = self.common.moved_to(&NOWHERE);
        common.rest.retain(|entry| {
            !["house_rules", "surprise"].contains(&entry.key.as_str()) && !ground::KEYS.contains(&entry.key.as_str())
        });
        let draft = self.whole(common, part.clone(), &root);
        let check = |gate: &Gate| {
            if part.cast.is_empty() { Some(()) } else { encounter::from_draft(gate, &draft, 2).map(drop) }
        };
        match Gate::check(gate.source(), check) {
            Ok(_) => Some(part),
            Err(_) => check(gate).and(None),
        }
    }

    fn size(&self, encounter: &Encounter) -> usize {
        let entries = encounter.combatants.chunk_by(|a, b| a.group == b.group).take(self.common.cast.len());
        entries.flatten().filter(|it| it.side == day::PARTY).count()
    }

    /// The party's powers by name. Their uses are carried by place, so every stage must agree on these.
    fn powers<'e>(&self, encounter: &'e Encounter) -> impl Iterator<Item = &'e str> {
        let members = encounter.combatants.iter().take(self.size(encounter));
        members.flat_map(|member| &member.profile.powers).map(|power| power.name.as_str())
    }
}

fn name_of(table: &Node) -> Option<String> {
    table.text_of("name").map(fold_name)
}

/// A bare figure is a percentage too, so 0.75 is refused rather than guessed at.
fn aim(node: &Node) -> Result<f64, Problem> {
    let percent = value::text(node)?.trim_end_matches('%').trim().parse::<f64>().ok();
    let chance = percent.filter(|it| (1.0..=99.0).contains(it)).map(|it| it / 100.0);
    chance.ok_or_else(|| Problem::new("it must be a chance between 1% and 99%"))
}

fn rest(stage: &Fields<'_>) -> Option<Rest> {
    let node = stage.node("rest")?;
    if !matches!(node.value, Value::Table(_)) {
        let help = "write `rest = true`, or a part of one as `rest = { heal = \"1d6\", powers = true }`";
        let is_granted = stage.get("rest", |node| value::flag(node).map_err(|problem| problem.help(help)))?;
        return is_granted.then_some(Rest { heal: None, powers: true });
    }
    let fields = stage.gate.fields(node, "a rest", keys::REST)?;
    let heal = fields
        .get("heal", |node| if fold(value::text(node)?) == "all" { Ok(None) } else { value::dice(node).map(Some) });
    Some(Rest {
        heal: heal.unwrap_or(Some(Dice::constant(0))),
        powers: fields.get("powers", value::flag).unwrap_or(false),
    })
}

//! What a player is shown besides the bout itself.

use affray_arena::{Book, Corner, Guard, KickRun, UNITS_IN_A_SET};
use affray_arena_text::report::{self, cards};
use affray_gate::Faults;
use affray_gate::output::{Card, Line, Table, plural};
use affray_table::live::bout::{Alternative, Instructions, LiveBout, UnitPreview, Warning};

use super::command::{HABITS, WHENS};

const CHANGES_SHOWN: usize = 4;

/// Enough to write a first set.
pub fn primer(book: Book) -> Vec<Line> {
    let (single, mut lines) = (book.guard == Guard::Single, vec![Line::blank(), Line::heading("How to play")]);
    let example = if single { "FK MB JF RP KH R" } else { "FK+HB+MB SK+MB JF RP+KH BF+MB R" };
    let says = |text: &str| Line::at(1).plain(text);
    lines.push(says("Each monk secretly writes a set of six orders, and they are read in pairs."));
    lines.push(says("DPT is the damage that a monk can still take, and DPG that of his normal blow."));
    lines.push(says("Type yours on one line, such as: ").success(example));
    lines.extend(cards::arena(&book).last().into_iter().flat_map(|actions| actions.table.lines(2)));
    lines.push(says("Kicks work at kicking range. Strikes need arm's length: JF closes, JB opens."));
    if !single {
        lines.push(says("Join with +: a kick and two hand blocks, a strike and one, or two strikes."));
    }
    if !book.bare_kicks {
        lines.push(says("This book wants a block with every kick."));
    }
    lines.push(says(&format!("Every set but the first needs an R. One kick at most {} times running.", KickRun::MOST)));
    if usize::from(book.jump_backs_per_set) < UNITS_IN_A_SET {
        lines.push(says(&format!("This book allows {} a set.", plural(book.jump_backs_per_set, "JB"))));
    }
    lines
}

pub fn reminder() -> Line {
    Line::at(1).faint("At any time: help, table, advice, status, ask, concede, quit.")
}

pub fn help(book: Book) -> Vec<Line> {
    let mut commands = Table::new(["", ""]);
    commands.row(["table", "what each attack does against each action"]);
    commands.row(["advice", "what the master would write in your place"]);
    commands.row(["status", "how things stand"]);
    commands.row(["ask", "your standing instructions: which questions you are asked"]);
    commands.row(["concede", "give up the bout, and live"]);
    commands.row(["quit", "leave; whole sets are saved, and a part-read one is taken back"]);
    if book.order_changes {
        commands.row(["FK>MB", "in a set: an FK, with a try at changing it to MB"]);
    }
    [primer(book), vec![Line::heading("Commands")], commands.lines(1)].concat()
}

pub fn table(book: Book) -> Vec<Line> {
    cards::arena(&book).first().map(Card::lines).unwrap_or_default()
}

/// All that a monk should know before he writes.
pub fn status(live: &LiveBout) -> Vec<Line> {
    let (bout, state) = (live.bout(), live.state());
    let mut lines = report::bout::standing(bout, &state);
    if state != live.saved_state() {
        lines.pop();
        lines.push(Line::at(1).plain(format!("They are {}.", report::bout::range(state.stance.range))));
    }
    let perils = Corner::BOTH.into_iter().filter_map(|monk| live.peril(monk)).map(|peril| Line::at(1).harm(peril));
    [Line::blank()].into_iter().chain(lines).chain(perils).collect()
}

/// What is lost by leaving while a set is being read.
pub fn taken_back(live: &LiveBout) -> Vec<Line> {
    if Corner::BOTH.iter().any(|&monk| live.secret_set(monk).is_none()) {
        return Vec::new();
    }
    let set = live.saved_state().sets + 1;
    let words = [
        format!("Set {set} was cut short, and is taken back: none of its blows or rolls count."),
        "A bout file holds only whole sets, so both monks will write it afresh.".into(),
    ];
    words.map(|text| Line::at(1).notice(text)).into()
}

pub fn standing(standing: Instructions, book: Book) -> Vec<Line> {
    fn name<T: PartialEq>(names: &[(&'static str, T)], value: &T) -> &'static str {
        names.iter().find(|it| it.1 == *value).map_or("", |it| it.0)
    }
    let (whens, habits) = ("always, hurt, deadly, never", "always, ask, never");
    let mut table = Table::new(["Instruction", "Now", "May be", ""]);
    if book.order_changes {
        table.row(["changes", name(&WHENS, &standing.changes), whens, "when to offer a change"]);
    }
    table.row(["conceding", name(&WHENS, &standing.concede), whens, "when to offer to concede"]);
    table.row(["grabs", name(&HABITS, &standing.grabs), habits, "whether to try a grab"]);
    table.row(["returns", name(&HABITS, &standing.return_blows), habits, "whether to try a dying blow"]);
    let how = Line::at(1).faint("Type one, as in `grabs ask`. `ask never` stops offers to change or concede.");
    table.lines(1).into_iter().chain([how]).collect()
}

/// The best few changes, numbered.
pub fn changes(choices: &[Alternative]) -> Vec<Line> {
    let mut table = Table::new(["", "", ""]);
    for (number, Alternative { order, forecast }) in (1..).zip(choices.iter().take(CHANGES_SHOWN)) {
        let UnitPreview { deals, takes, sweeps, swept } = *forecast;
        let falls = [(sweeps, ", sweep him"), (swept, ", be swept")].map(|(so, words)| if so { words } else { "" });
        table.row([format!("{number}"), order.to_string(), format!("take {takes}, deal {deals}{}", falls.concat())]);
    }
    table.lines(2)
}

/// Neighbours that say the same share a line.
pub fn warnings(warnings: &[Warning]) -> Vec<Line> {
    let lines = warnings.chunk_by(|a, b| a.text == b.text).map(|alike| {
        let units: Vec<_> = alike.iter().map(|warning| warning.unit.to_string()).collect();
        let noun = if alike.len() == 1 { "Unit" } else { "Units" };
        Line::at(1).notice(format!("{noun} {}: {}", units.join(", "), alike[0].text))
    });
    lines.collect()
}

pub fn slips(Faults(faults): &Faults) -> Vec<Line> {
    let lines = faults.iter().map(|fault| {
        let help = fault.problem.help.as_ref().map_or(String::new(), |help| format!(" ({help})"));
        Line::at(1).harm(&fault.problem.message).plain(help)
    });
    lines.collect()
}

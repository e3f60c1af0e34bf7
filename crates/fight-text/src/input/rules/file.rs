//! A rule book's file: a base, and whatever differs from it.

use std::sync::Arc;

use affray_fight::{Column, Die, Matrix, Row, RuleBook, SaveKind, Turning};
use affray_gate::key::Key;
use affray_gate::{Fields, Gate, Node, Problem, Value};

use super::keys::{self, MOST_FACES, MOST_POINTS};
use crate::input::{armoury, feet, value};
use crate::limits;

const OF_THE_MATRIX: [&str; 4] = ["ascending_ac", "scores", "monsters", "classes"];

pub(super) fn read(gate: &Gate, root: &Node) -> Option<RuleBook> {
    let fields = gate.fields(root, "a rule book", keys::RULES)?;
    let base = fields.need("base", "\"d20\"", |node| super::built_in(value::text(node)?))?;
    let mut book = over(RuleBook::clone(&base), &fields);
    let changed = (book != *base).then(|| format!("{}, edited", base.name));
    book.name = fields.get("name", value::name).or(changed).unwrap_or(book.name);
    Some(book)
}

pub(super) fn over(mut book: RuleBook, fields: &Fields<'_>) -> RuleBook {
    let points = |node: &Node| value::whole(-MOST_POINTS..=MOST_POINTS)(node).map(|points| Die::POINT * points);
    set(&mut book.initiative, fields.get("initiative", |node| unless_off(node, faces)));
    set(&mut book.two_handed_last, fields.get("two_handed_last", value::flag));
    set(&mut book.least_damage, fields.get("least_damage", value::whole(0..=MOST_POINTS as u8)));
    set(&mut book.magic_damage, fields.get("magic_damage", value::flag));
    set(&mut book.morale_on_2d6, fields.get("morale_on_2d6", value::flag));
    set(&mut book.backstab, fields.get("backstab", |node| unless_off(node, points)));
    if let Some(percents) = fields.get("range_modifiers", |node| exactly::<_, 3>(node, points)) {
        book.bands.iter_mut().zip(percents).for_each(|(band, percent)| band.1 = percent);
    }
    if book.two_handed_last && book.initiative.is_none() && fields.has("two_handed_last") {
        fields.warn("two_handed_last", Problem::new("nobody is last when all act at once").help("give `initiative`"));
    }
    ranges(fields, &mut book);
    if let Some(node) = fields.node("turning") {
        book.turning = turning(fields, node, book.turning.as_deref()).map(Arc::new);
    }
    match &mut book.matrix {
        Some(matrix) => tables(fields, matrix),
        None => OF_THE_MATRIX.into_iter().filter(|key| fields.has(key)).for_each(|key| {
            fields.fault(key, Problem::new(format!("`{key}` is for the d20 book")).help("write `base = \"d20\"`"));
        }),
    }
    book
}

fn set<T>(old: &mut T, new: Option<T>) {
    new.into_iter().for_each(|new| *old = new);
}

/// A figure, or false for none.
fn unless_off<T>(node: &Node, read: impl Fn(&Node) -> Result<T, Problem>) -> Result<Option<T>, Problem> {
    read(node).map(Some).or_else(|problem| if value::flag(node) == Ok(false) { Ok(None) } else { Err(problem) })
}

/// `6`, `d6` or `1d6`.
fn faces(node: &Node) -> Result<u8, Problem> {
    let text = value::text(node)?.to_lowercase();
    let faces = text.strip_prefix("1d").or(text.strip_prefix('d')).unwrap_or(&text);
    value::parse_whole(faces, &(2..=MOST_FACES)).map_err(|problem| problem.help("give one die, such as 6, or false"))
}

fn exactly<T, const N: usize>(node: &Node, read: impl Fn(&Node) -> Result<T, Problem>) -> Result<[T; N], Problem> {
    let all: Vec<T> = node.items().iter().take(N + 1).map(read).collect::<Result<_, _>>()?;
    all.try_into().map_err(|_| Problem::new(format!("it must list {N} figures")))
}

fn ranges(fields: &Fields<'_>, book: &mut RuleBook) {
    let Some(node) = fields.node("ranges") else { return };
    if !matches!(node.value, Value::Table(_)) {
        return fields.fault(
            "ranges",
            Problem::new("expected weapons, each with its ranges").help("as `sling = [40, 80, 160]`"),
        );
    }
    for entry in node.entries().iter().take_while(|_| !fields.gate.has_too_many_faults()) {
        let missiles = armoury::built_in().weapons.iter().filter(|it| it.missile.is_some());
        let name =
            value::choice(&entry.key, "a missile in the armoury", missiles.map(|it| (it.name.as_str(), &it.name)));
        let row = name.and_then(|name| Ok((name.clone(), feet::ranges(&entry.node)?)));
        book.ranges.extend(fields.gate.pass(&entry.node, row));
    }
}

fn turning(book: &Fields<'_>, node: &Node, base: Option<&Turning>) -> Option<Turning> {
    if !matches!(node.value, Value::Table(_)) {
        let refuse = |_: &Node| Err(Problem::new("expected a table, or false").help("`affray new rules` prints one"));
        return book.get("turning", |node| unless_off(node, refuse))?;
    }
    let fields = book.gate.fields(node, "the table for turning", keys::TURNING)?;
    let list = |key, range: std::ops::RangeInclusive<u16>| {
        let figure = |node| fields.gate.pass(node, value::whole(range.clone())(node));
        fields.has(key).then(|| Vec::from_iter(fields.rows(key, limits::LEVEL.into()).filter_map(figure)))
    };
    let [steps, with_a_power] = ["steps", "steps_with_a_power"].map(|key| list(key, 1..=limits::LEVEL));
    let needs = list("needs", 2..=12).map(|all| all.into_iter().map(|it| it as u8).collect());
    let (flee, reaches) = (fields.get("flee", value::whole(0..=limits::LEVEL)), fields.get("reaches", value::dice));
    let whole = || {
        Some(Turning {
            steps_with_a_power: with_a_power.or(steps.clone()).or_else(|| Some(base?.steps_with_a_power.clone()))?,
            steps: steps.or_else(|| Some(base?.steps.clone()))?,
            needs: needs.or_else(|| Some(base?.needs.clone()))?,
            flee: flee.or_else(|| Some(base?.flee))?,
            reaches: reaches.or_else(|| Some(base?.reaches.clone()))?,
        })
    };
    whole().or_else(|| {
        fields.lacks("base to fill it out", "give `steps`, `needs`, `flee` and `reaches`");
        None
    })
}

fn tables(fields: &Fields<'_>, matrix: &mut Matrix) {
    set(&mut matrix.ascending_ac, fields.get("ascending_ac", value::flag));
    let adds =
        |row: &Fields<'_>, score| Some((score, row.need("adds", "1", value::whole(-MOST_POINTS..=MOST_POINTS))?));
    set(&mut matrix.scores, rising(fields, "scores", keys::SCORE, adds));
    set(&mut matrix.monsters, rising(fields, "monsters", keys::MONSTER, |row, hd| Some((hd, thac0(row)?))));
    let classes = fields.node("classes").and_then(|node| fields.gate.fields(node, "the classes", keys::CLASSES));
    for (classes, column) in classes.iter().flat_map(|classes| Column::ALL.map(|column| (classes, column))) {
        let row =
            |row: &Fields<'_>, level| Some(Row { level, thac0: thac0(row)?, saves: row.need("saves", "14", saves)? });
        matrix.classes.extend(rising(classes, column.name(), keys::ROW, row).map(|rows| (column, rows)));
    }
}

/// The rows under a key, if it is given. The first of a row's `keys` is the figure from which it holds.
fn rising<T>(
    fields: &Fields<'_>,
    key: &str,
    keys: &[Key],
    read: impl Fn(&Fields<'_>, u16) -> Option<T>,
) -> Option<Vec<T>> {
    let first = keys.first().filter(|_| fields.has(key))?.name();
    let row = |node| {
        let row = fields.gate.fields(node, &format!("a row of `{key}`"), keys)?;
        let from = row.need(first, "1", value::whole(1..=limits::LEVEL))?;
        Some((from, read(&row, from)?))
    };
    let rows = Vec::from_iter(fields.rows(key, limits::LEVEL.into()).map(row));
    let (from, rows): (Vec<u16>, Vec<T>) = rows.into_iter().collect::<Option<_>>()?;
    if from.is_empty() || !from.is_sorted_by(|a, b| a < b) {
        fields.fault(key, Problem::new(format!("`{key}` needs rows, each with a higher `{first}` than the last")));
    } else if first == "level" && from[0] > 1 {
        let problem =
            Problem::new(format!("the first row of `{key}` is for level {}, and serves all below it too", from[0]));
        fields.warn(key, problem.help("a list replaces the base's whole list, so begin it at level 1"));
    }
    Some(rows)
}

fn thac0(row: &Fields<'_>) -> Option<i32> {
    if row.has("thac0") && row.has("attack_bonus") {
        row.fault("attack_bonus", super::said_twice());
    }
    match row.has("attack_bonus") {
        true => row.get("attack_bonus", value::whole(-11..=29)).map(Matrix::flipped),
        false => row.need("thac0", "19", super::thac0),
    }
}

fn saves(node: &Node) -> Result<[i32; SaveKind::ALL.len()], Problem> {
    let number = |node: &Node| value::whole(1..=30)(node);
    if let [one] = node.items() { number(one).map(|all| SaveKind::ALL.map(|_| all)) } else { exactly(node, number) }
}

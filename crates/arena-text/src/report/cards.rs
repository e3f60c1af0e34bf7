//! The arena's reference cards, made from the data that the engine runs.

use affray_arena::{Action, Book};
use affray_gate::output::{Card, Table};

pub fn arena(book: &Book) -> Vec<Card> {
    let mut cells = Table::new(std::iter::once("").chain(Action::all().map(Action::code)));
    for attack in Action::all().filter(|action| action.is_attack()) {
        let row = Action::all().map(|against| char::from(book.cells.get(attack, against)).to_string());
        cells.row(std::iter::once(attack.to_string()).chain(row));
    }
    let key = [
        "The row is the attack; the column is the opponent's action. By John M. Seaton, in The Dragon #2.",
        "x stopped, * stopped and a grab may be tried, n normal, 2 double, 3 triple, o swept, - does not apply.",
    ];
    let amended = book.cells.amendments().map(|it| format!("This club's house rule, and not Seaton's: {it}"));
    let key = key.map(String::from).into_iter().chain(amended);
    let mut actions = Table::new(["Blocks", "Moves", "Strikes", "Kicks"]);
    let column = |from, to| Action::all().filter(move |action| (from..=to).contains(action)).collect::<Vec<_>>();
    let columns = [
        column(Action::HighBlock, Action::KneeBlock),
        column(Action::Rest, Action::Duck),
        column(Action::ReversePunch, Action::KnifeHand),
        column(Action::FrontKick, Action::Stamp),
    ];
    for row in 0..columns[0].len() {
        actions.row(
            columns.iter().map(|column| column.get(row).map_or(String::new(), |it| format!("{it:3} {}", it.name()))),
        );
    }
    let orders = [
        "An order is a move alone; a kick, KB or neither, with up to two hands of blocks; or a strike with a",
        "hand block or a second strike. An X-block takes both hands. Join actions with +, as in FK+HB+MB.",
        "Strikes need arm's length and kicks need kicking range, where a bout starts.",
        "Every set but the first needs an R. No kick may stand in four units running.",
    ];
    vec![Card::new("The arena's table", cells, key), Card::new("Actions", actions, orders)]
}

/// A book's switches, as its file would give them.
pub fn switches(book: Book) -> Vec<(String, String)> {
    let serde_json::Value::Object(switches) = serde_json::json!(book) else { return Vec::new() };
    let plain = |value: &serde_json::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let listed = |items: &Vec<_>| items.iter().map(plain).collect::<Vec<_>>().join("; ");
    switches.into_iter().map(|(name, value)| (name, value.as_array().map_or_else(|| plain(&value), listed))).collect()
}

pub fn books(books: &[(&str, Book)]) -> Card {
    let mut table = Table::new(std::iter::once("Switch").chain(books.iter().map(|book| book.0)));
    let columns: Vec<_> = books.iter().map(|book| switches(book.1)).collect();
    for (name, _) in columns.iter().max_by_key(|column| column.len()).into_iter().flatten() {
        let values = columns.iter().map(|column| column.iter().find(|it| it.0 == *name).map_or("", |it| &it.1));
        table.row(std::iter::once(name.as_str()).chain(values));
    }
    let notes = [
        "guard: against several actions, `best` takes the cell kindest to the defender; `stepped` takes the",
        "  worst, less a step for each block that stops the attack; `single` allows one action an order.",
        "ring: in a `tight` one, nobody gets beyond kicking range.",
        "wrong_range: with `rest`, a kick against a strike, or a strike against a kick, uses the R column.",
        "A club can also set bare_kicks, half_strength_below, change_roll and cells: see `affray new book`.",
        "`printed` adds only our rulings and a turn limit to Seaton's article. Other books are house rules.",
    ];
    Card::new("Rule books", table, notes)
}

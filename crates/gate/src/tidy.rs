//! A draft as the published schema would have it written.

use serde_json::Value as Json;

use crate::key::{Key, Shape};
use crate::words::{fold, folds_to};
use crate::{Entry, Form, Node, Value, json, value};

/// The largest whole number that a page's script reads exactly.
const EXACT: u64 = 1 << 53;

/// Each key in its usual spelling and order, and each value in its usual form. What cannot be read
/// stays as it was written, for the gate to refuse.
pub fn table(entries: &[Entry], keys: &[Key]) -> Form {
    let mut table = Form::new();
    for key in keys {
        let nodes = entries.iter().filter(|entry| key.is_spelt(&entry.key)).map(|entry| &entry.node);
        table.extend(merged(nodes, &key.shape).map(|value| (key.name().to_owned(), value)));
    }
    let unknown = entries.iter().filter(|entry| !keys.iter().any(|key| key.is_spelt(&entry.key)));
    table.extend(unknown.map(|entry| (entry.key.clone(), json::json(&entry.node))));
    table
}

/// One key's value in its usual form. A list of tables may be given under several spellings.
pub(crate) fn merged<'a>(mut nodes: impl Iterator<Item = &'a Node>, shape: &Shape) -> Option<Json> {
    let first = nodes.next()?;
    let Shape::Many(item @ Shape::Table(..)) = shape else { return Some(value(first, shape)) };
    let mut tables: Vec<_> = first.items().iter().chain(nodes.flat_map(Node::items)).collect();
    tables.sort_by_key(|node| node.span.start);
    Some(tables.into_iter().map(|node| value(node, item)).collect())
}

fn value(node: &Node, shape: &Shape) -> Json {
    fitted(node, shape).unwrap_or_else(|| json::json(node))
}

fn fitted(node: &Node, shape: &Shape) -> Option<Json> {
    let word_among = |words: &[&str]| {
        let typed = fold(node.scalar()?);
        words.iter().find(|word| folds_to(word, &typed)).map(|&word| word.into())
    };
    match (*shape, &node.value) {
        (Shape::Text, _) => node.scalar().map(Json::from),
        (Shape::Figure, _) => node.scalar().map(|_| json::json(node)),
        (Shape::Flag, _) => value::flag(node).ok().map(Json::from),
        (Shape::Whole(least, most), _) => value::whole(least..=most)(node).ok().map(Json::from),
        (Shape::Notation(_, read), _) => read(node).ok().map(Json::from),
        (Shape::Natural, _) => {
            value::seed(node).ok().map(|number| if number < EXACT { number.into() } else { number.to_string().into() })
        }
        (Shape::Word(word), _) => word_among(&[word]),
        (Shape::Choice(words), _) => word_among(&words()),
        (Shape::Many(item), Value::List(items)) => Some(items.iter().map(|node| value(node, item)).collect()),
        (Shape::Many(item), _) => fitted(node, item),
        (Shape::Either(shapes), _) => shapes.iter().find_map(|shape| fitted(node, shape)),
        (Shape::Table(keys, _), Value::Table(entries)) => Some(table(entries, keys).into()),
        (Shape::Named(each), Value::Table(entries)) => {
            Some(entries.iter().map(|entry| (entry.key.clone(), value(&entry.node, each))).collect())
        }
        (Shape::Table(..) | Shape::Named(_), _) => None,
    }
}

//! TOML into a draft.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use crate::words::quote;
use crate::{Entry, Gate, Node, Problem, Value, limits};

/// In a larger file, only the first fault of syntax is reported.
const RECOVERED_BYTES: usize = 100_000;

impl Gate {
    /// Reads the source as TOML.
    pub fn toml(&self) -> Option<Node> {
        let text = &self.source().text;
        if let Some((span, limit)) = excess(text) {
            self.fault(&span, Problem::new(limit));
            return None;
        }
        let forgiven = forgive(text);
        // Recovery keeps every error, and a large file of nonsense has millions.
        let (table, errors) = match (text.len() > RECOVERED_BYTES).then(|| DeTable::parse(&forgiven)) {
            Some(Ok(table)) => (table, Vec::new()),
            Some(Err(first)) => (Spanned::new(0..0, DeTable::new()), vec![first]),
            None => DeTable::parse_recoverable(&forgiven),
        };
        let mut last_line = 0;
        for error in errors.iter().take(limits::FAULTS + 1) {
            let span = error.span().unwrap_or(0..0);
            // One slip upsets the rest of its line.
            let line = self.source().place(span.start).0;
            if std::mem::replace(&mut last_line, line) != line {
                self.fault(&span, syntax_problem(error.message(), text.lines().nth(line - 1).unwrap_or("")));
            }
        }
        errors.is_empty().then(|| Node { value: table_value(table.into_inner(), text), span: 0..0 })
    }
}

/// A few bytes of text make hundreds in a tree, so its parts are counted before any is built.
fn excess(text: &str) -> Option<(Range<usize>, String)> {
    use TokenKind::*;
    let (mut tables, mut words, mut after_bracket) = (0, 0, false);
    toml_parser::Source::new(text).lex().find_map(|token| {
        // The two brackets of `[[combatant]]` open one table.
        after_bracket = token.kind() == LeftSquareBracket && !after_bracket;
        tables += usize::from(after_bracket || matches!(token.kind(), LeftCurlyBracket | Dot));
        words +=
            usize::from(matches!(token.kind(), Atom | BasicString | LiteralString | MlBasicString | MlLiteralString));
        let counts =
            [(tables, limits::TABLES, "tables and lists"), (words, limits::KEYS_AND_VALUES, "keys and values")];
        let (_, most, things) = counts.into_iter().find(|(count, most, _)| count > most)?;
        Some((token.span().start()..token.span().end(), format!("a file has at most {most} {things}")))
    })
}

fn syntax_problem(message: &str, line: &str) -> Problem {
    let problem = Problem::new(message);
    let value = line.split_once('=').map(|(_, value)| value.split('#').next().unwrap_or("").trim());
    match value {
        _ if line.contains(['“', '”', '‘', '’']) => {
            problem.help("use straight quotes (\"), not a word processor's curly ones")
        }
        _ if line.trim_start().starts_with("```") => problem.help("remove this line, which is Markdown's code fence"),
        _ if message.contains("duplicate") && line.trim_start().starts_with('[') => {
            problem.help("a table that repeats needs double brackets, as in [[combatant]]")
        }
        _ if message.contains("duplicate") => problem.help("remove one, or add the heading that should part them"),
        Some(value) if !value.is_empty() && !value.starts_with(['"', '\'', '[', '{']) => {
            problem.help(format!("put it in quotes: {}", quote(&format!("\"{value}\""))))
        }
        _ => problem.help("the file is TOML: `key = value`, with text in quotes; `affray new` prints examples"),
    }
}

/// Hints what TOML forbids and people write: `True`, and the `00` and `05` of percentile dice.
/// Nothing moves, so spans still fit the original.
fn forgive(text: &str) -> String {
    let mut mended = text.to_owned();
    let mut in_value = false;
    for token in toml_parser::Source::new(text).lex() {
        let span = token.span().start()..token.span().end();
        match (token.kind(), text.get(span.clone())) {
            (TokenKind::Atom, Some(word)) if in_value => {
                if word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false") {
                    mended.replace_range(span, &word.to_ascii_lowercase());
                } else if matches!(word.as_bytes(), [b'0', b'0'..=b'9']) {
                    mended.replace_range(span.start..span.start + 1, "+");
                }
                in_value = false;
            }
            (TokenKind::Equals | TokenKind::Comma | TokenKind::LeftSquareBracket, _) => in_value = true,
            (TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment, _) => {}
            _ => in_value = false,
        }
    }
    mended
}

fn table_value(table: DeTable<'_>, text: &str) -> Value {
    let entries = table.into_iter().map(|(key, value)| Entry {
        key_span: key.span(),
        key: key.into_inner().into_owned(),
        node: node(value, text),
    });
    Value::Table(entries.collect())
}

fn node(value: Spanned<DeValue<'_>>, text: &str) -> Node {
    let span = value.span();
    let written = text.get(span.clone()).unwrap_or("");
    let value = match value.into_inner() {
        DeValue::String(string) => Value::Text(string.into_owned()),
        DeValue::Integer(_) | DeValue::Float(_) => Value::Number(written.replace('_', "")),
        DeValue::Datetime(_) => Value::Text(written.to_owned()),
        DeValue::Boolean(flag) => Value::Flag(flag),
        DeValue::Array(items) => Value::List(items.into_iter().map(|item| node(item, text)).collect()),
        DeValue::Table(table) => table_value(table, text),
    };
    Node { value, span }
}

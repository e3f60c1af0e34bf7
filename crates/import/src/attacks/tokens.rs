//! The words and figures of an attack or its damage. Every character becomes part of a token.

use std::ops::Range;

use affray_dice::Dice;
use winnow::ascii::{Caseless, digit0, digit1, space0};
use winnow::combinator::{alt, not, opt, peek, preceded, repeat, terminated};
use winnow::error::ContextError;
use winnow::token::{any, one_of, take, take_while};
use winnow::{Parser, Result};

use crate::text::{depths, spelt_number};

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    /// Dice or a range, with any bonus.
    Dice(Dice),
    Number(u16),
    Word(&'a str),
    Times,
    Plus,
    Minus,
    /// A comma, semicolon or stroke.
    Comma,
    And,
    Or,
    Round(&'a str),
    Square(&'a str),
}

/// Each token, and where it stands.
pub fn read(text: &str) -> Vec<(Token<'_>, Range<usize>)> {
    let (mut tokens, mut rest) = (Vec::new(), text);
    loop {
        rest = rest.trim_start_matches([' ', '*', '†', ':', '"', '“', '”', '.']);
        let start = text.len() - rest.len();
        let Ok(token) = token(&mut rest) else { return tokens };
        tokens.push((token, start..text.len() - rest.len()));
    }
}

fn token<'a>(input: &mut &'a str) -> Result<Token<'a>> {
    let mark = any.verify_map(|c| match c {
        '+' => Some(Token::Plus),
        '-' => Some(Token::Minus),
        ',' | ';' | '/' => Some(Token::Comma),
        '&' => Some(Token::And),
        _ => None,
    });
    alt((
        // A time or a distance is no damage.
        (alt((amount.void(), digit1.void())), unit).take().map(Token::Word),
        Caseless("save or die").map(Token::Word),
        amount.map(Token::Dice),
        terminated(digit1.parse_to(), (opt(".0"), not(('.', digit1)))).map(Token::Number),
        (one_of(['x', 'X']), not(one_of(char::is_alphabetic))).value(Token::Times),
        brackets,
        word,
        mark,
        take(1usize).map(Token::Word),
    ))
    .parse_next(input)
}

fn word<'a>(input: &mut &'a str) -> Result<Token<'a>> {
    let letters = || take_while(1.., |c: char| c.is_alphabetic() || "'’".contains(c));
    let word = (letters(), repeat::<_, _, (), _, _>(0.., ('-', letters()))).take().parse_next(input)?;
    Ok(match word.to_lowercase().as_str() {
        "or" => Token::Or,
        "and" => Token::And,
        "plus" => Token::Plus,
        _ => spelt_number(word).map_or(Token::Word(word), |number| Token::Number(number as u16)),
    })
}

/// A pair of brackets, with all that is inside. One that is never closed takes in the rest of the text.
fn brackets<'a>(input: &mut &'a str) -> Result<Token<'a>> {
    let open = peek(one_of(['(', '['])).parse_next(input)?;
    let close = depths(input).skip(1).find(|&(_, c, depth)| depth == 0 && matches!(c, ')' | ']')).map(|it| it.0);
    let inside = &input[1..close.unwrap_or(input.len())];
    *input = close.map_or("", |close| &input[close + 1..]);
    Ok(if open == '(' { Token::Round(inside) } else { Token::Square(inside) })
}

fn keyword<'a>(words: &'static str) -> impl Parser<&'a str, &'a str, ContextError> {
    let is_one = move |word: &&str| {
        words.split(' ').any(|it| it.eq_ignore_ascii_case(word.trim_end_matches('s')) || it.eq_ignore_ascii_case(word))
    };
    preceded(space0, take_while(1.., char::is_alphabetic).verify(is_one))
}

fn unit(input: &mut &str) -> Result<()> {
    let each = opt((space0, alt(("/", Caseless("per")))));
    alt((one_of(['\'', '’', '%']).void(), (each, keyword("round rd turn hour day feet ft level minute")).void()))
        .parse_next(input)
}

fn throw<'a>(input: &mut &'a str) -> Result<&'a str> {
    (digit0, one_of(['d', 'D']), alt((digit1, "%"))).take().parse_next(input)
}

/// `2d6+1`, `d8`, `1-8+1`, `1 to 3` or `1d4x10`.
pub fn amount(input: &mut &str) -> Result<Dice> {
    let range = (digit1, space0, alt(("-", Caseless("to"))), space0, digit1, not(one_of(['d', 'D'])));
    let range = range.verify_map(|(low, _, _, _, high, ())| format!("{low}-{high}").parse::<Dice>().ok());
    let tenfold = opt(('x', digit1.verify(|by: &str| by.len() > 1)));
    let first = alt(((throw, tenfold).take().parse_to::<Dice>(), range)).parse_next(input)?;
    // In `1d6 + 2 points of Strength`, `1d6 + 1 Con`, `1d6 + 2d6 hug` and `1-6 + 2-12`, what is added is no bonus.
    let score = keyword("str strength con constitution dex dexterity int intelligence wis wisdom cha charisma");
    let of_something = (
        keyword("point pt"),
        not(alt((keyword("damage"), preceded(keyword("of"), keyword("damage"))))),
        space0,
        one_of(char::is_alphabetic),
    );
    let goes_on = alt((one_of(['d', 'D']).void(), ('-', digit1).void(), unit, of_something.void(), score.void()));
    let bonus = terminated(digit1, not(goes_on));
    let more_dice =
        terminated(throw, not(alt((unit, (space0, not(keyword("or and each")), one_of(char::is_alphabetic)).void()))));
    let term = (space0, alt(("+-", "+", "-")), space0, alt((more_dice, bonus)));
    let terms = repeat::<_, _, (), _, _>(0..=4, term).take();
    terms.verify_map(|terms: &str| format!("{first}{terms}").parse().ok()).parse_next(input)
}

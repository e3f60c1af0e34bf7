//! A list of attacks, or of their damage, cut into one piece for each.

use std::ops::Range;

use affray_dice::Dice;
use affray_gate::words::quote;

use super::tokens::{self, Token};
use super::words::{is_filler, is_natural, is_no_blow, is_weapon};
use crate::text::pattern;

/// How a piece is joined to the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Joint {
    #[default]
    Comma,
    /// By `and`, by brackets or by nothing, all of which bind closer than `or`.
    With,
    Or,
    Plus,
}

/// `2 x talon (1d6 + poison)`.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    pub joint: Joint,
    pub text: String,
    pub count: Option<usize>,
    /// The 4 of `2 or 4 x weapon`.
    pub other_count: Option<u16>,
    pub name: String,
    pub dice: Option<Dice>,
    /// Its dice stand where its count would, as in `1d4 blades`.
    pub leads_with_dice: bool,
    /// It adds `or by weapon`.
    pub by_weapon: bool,
    /// After a weapon's name, or to hit.
    pub bonus: i32,
    /// Remarks and effects that go with the piece, such as `poison`.
    pub asides: Vec<Piece>,
    /// Of an aside: it goes with every attack, and not just this one.
    pub is_for_all: bool,
    /// The piece's brackets have been read, so another word begins another piece.
    pub is_closed: bool,
}

/// Which of the two lists it is. In damage, a lone number is an amount and not a count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum List {
    Attacks,
    Damage,
}

pub fn read(text: &str, list: List) -> Result<Vec<Piece>, String> {
    Reader { text, list, depth: 0, pieces: Vec::new(), piece: Piece::default(), span: None }.read()
}

struct Reader<'a> {
    text: &'a str,
    list: List,
    depth: usize,
    pieces: Vec<Piece>,
    piece: Piece,
    /// Where the piece that is being read stands in the text, once it has a token.
    span: Option<Range<usize>>,
}

impl Reader<'_> {
    fn read(mut self) -> Result<Vec<Piece>, String> {
        let (tokens, spans): (Vec<_>, Vec<_>) = tokens::read(self.text).into_iter().unzip();
        let mut place = 0;
        while place < tokens.len() {
            let taken = self.take(&tokens[place..])?;
            if taken > 0 {
                let start = self.span.as_ref().map_or(spans[place].start, |span| span.start);
                self.span = Some(start..spans[place + taken - 1].end);
            }
            place += taken.max(1);
        }
        self.begin(Joint::Comma);
        Ok(self.pieces)
    }

    /// Ends the piece in hand. Of two joints together, as in `, or`, the second stands.
    fn begin(&mut self, joint: Joint) {
        // As in `1d4 claw, 1d6 bite, + paralysis`.
        let is_for_all = joint == Joint::Plus && self.span.is_none() && self.piece.joint == Joint::Comma;
        let piece = std::mem::replace(&mut self.piece, Piece { joint, is_for_all, ..Piece::default() });
        self.pieces.extend(self.span.take().map(|span| Piece { text: self.text[span].to_owned(), ..piece }));
    }

    /// Gives how many tokens the current piece took. 0 means that the first was a joint.
    fn take(&mut self, tokens: &[Token<'_>]) -> Result<usize, String> {
        use Token::*;
        let is_new = |token: &Token<'_>| matches!(token, Number(_)) || matches!(token, Word(word) if !is_filler(word));
        if self.piece.is_closed && is_new(&tokens[0]) {
            self.begin(Joint::With);
        }
        let (is_fresh, is_unnamed) = (self.span.is_none(), self.piece.name.is_empty());
        match tokens {
            [sign @ (Plus | Minus), Number(bonus), rest @ ..] if self.is_bonus(sign, rest) => {
                self.piece.bonus = if *sign == Plus { 1 } else { -1 } * i32::from(*bonus);
                let is_its_word = |token: &&Token<'_>| matches!(token, Word(word) if is_to_hit(word));
                return Ok(2 + rest.iter().take_while(is_its_word).count());
            }
            [Comma | And | Or | Plus, ..] => {
                self.begin(match tokens[0] {
                    And => Joint::With,
                    Or => Joint::Or,
                    Plus => Joint::Plus,
                    _ => Joint::Comma,
                });
                return Ok(0);
            }
            [Minus, ..] | [] => return Ok(0),
            [Times, Number(count), ..] if !is_fresh && self.piece.count.is_none() => {
                self.piece.count = Some((*count).into());
                return Ok(2);
            }
            [Times, ..] => {}
            [Number(count), Or, Number(other), ..] if is_fresh && self.list == List::Attacks => {
                (self.piece.count, self.piece.other_count) = (Some((*count).into()), Some(*other));
                return Ok(3);
            }
            [Round(inside), ..]
                if !is_fresh
                    && self.piece.count.is_none()
                    && let Some(count) = times(inside) =>
            {
                self.piece.count = Some(count);
            }
            [Number(count), rest @ ..] if is_fresh && (self.list == List::Attacks || counts(rest)) => {
                self.piece.count = Some((*count).into());
            }
            [Number(flat), rest @ ..]
                if self.list == List::Damage
                    && self.piece.dice.is_none()
                    && (is_unnamed || rest.is_empty())
                    && !(self.depth > 0 && rest.first().is_some_and(is_new)) =>
            {
                self.piece.dice = Some(affray_dice::Dice::constant(*flat));
            }
            [Number(number), ..] => self.add_word(&number.to_string()),
            [Dice(dice), rest @ ..] => {
                self.piece.leads_with_dice =
                    is_fresh && self.list == List::Attacks && matches!(rest, [Word(_) | Times, ..]);
                self.give(dice.clone())?;
            }
            [Word(word), ..] if is_filler(word) => {}
            [Word(word), ..] => self.add_word(word),
            [Square(inside), ..] if is_fresh => {
                let joint = self.piece.joint;
                let inner = self.inside(inside, self.list)?.into_iter().enumerate();
                self.pieces.extend(inner.map(|(nth, piece)| match piece.joint {
                    _ if nth == 0 => Piece { joint, ..piece },
                    Joint::Comma => Piece { joint: Joint::With, ..piece },
                    _ => piece,
                }));
                return Ok(0);
            }
            [Round(_), Dice(_), ..] if is_fresh => return Err(format!("cannot read {} as damage", quote(self.text))),
            // As in `claws (2) 1d3` and `claws (2) (1d3)`.
            [Round(inside), Dice(_) | Round(_), ..] if let Ok(count) = inside.parse() => self.piece.count = Some(count),
            [Round(inside) | Square(inside), ..] => self.brackets(inside)?,
        }
        Ok(1)
    }

    /// `+3 spear`, `mace +1` and `bite +2 melee` have a bonus, but `2 claws + 1 bite` has none.
    fn is_bonus(&self, sign: &Token<'_>, rest: &[Token<'_>]) -> bool {
        let names_more =
            matches!(rest.first(), Some(Token::Word(word)) if !is_to_hit(word)) || rest.first() == Some(&Token::Times);
        let is_before_name = self.piece.name.is_empty() && self.piece.dice.is_none() && *sign == Token::Plus;
        !self.piece.is_closed
            && (is_before_name
                || !names_more && self.span.is_some()
                || is_weapon(&self.piece.name)
                    && self.piece.dice.is_none()
                    && !matches!(rest.first(), Some(Token::Word(word)) if is_natural(word)))
    }

    fn add_word(&mut self, word: &str) {
        self.piece.name = format!("{} {word}", self.piece.name).trim_start().to_owned();
    }

    fn give(&mut self, dice: Dice) -> Result<(), String> {
        if self.piece.dice.replace(dice).is_some() {
            let mend = "write it as dice, with a / between attacks";
            return Err(format!("cannot tell what damage {} does: {mend}", quote(self.text)));
        }
        Ok(())
    }

    fn inside(&self, text: &str, list: List) -> Result<Vec<Piece>, String> {
        if self.depth > 3 {
            return Err(format!("{} has too many brackets", quote(self.text)));
        }
        Reader { text, list, depth: self.depth + 1, pieces: Vec::new(), piece: Piece::default(), span: None }.read()
    }

    /// Reads a piece's brackets, which hold its damage or a remark.
    fn brackets(&mut self, text: &str) -> Result<(), String> {
        let aside = |text: &str| Piece { text: text.to_owned(), name: text.to_owned(), ..Piece::default() };
        let mut inner = self.inside(text, List::Damage).unwrap_or_else(|_| vec![aside(text)]).into_iter();
        let Some(mut first) = inner.next() else { return Ok(()) };
        // In `bite (+3, 2d6)` the bonus to hit comes first.
        if pattern!(r"^[-+] ?\d+ ?,").is_match(text)
            && let Some(second) = inner.next()
        {
            first = second;
        }
        self.piece.is_closed = self.list == List::Attacks;
        let is_own = self.piece.dice.is_none() || self.piece.leads_with_dice;
        match first.dice.clone() {
            _ if first.joint == Joint::Or => {
                self.piece.asides.push(aside(text));
                return Ok(());
            }
            Some(dice) if is_own => self.give(dice)?,
            None if first.name.eq_ignore_ascii_case("weapon") => {
                (self.piece.by_weapon, self.piece.bonus) = (true, first.bonus)
            }
            None if first.name.is_empty() && first.bonus != 0 => self.piece.bonus = first.bonus,
            // As in `2-8 (morning star)`.
            None if is_weapon(&first.name) && ["", "weapon"].contains(&self.piece.name.to_lowercase().as_str()) => {
                self.piece.name.clone_from(&first.name);
            }
            _ if is_filler(text) => return Ok(()),
            _ => {
                self.piece.asides.push(aside(text));
                return Ok(());
            }
        }
        self.piece.by_weapon |= is_weapon(&first.name);
        self.piece.count = self.piece.count.or(first.count);
        self.piece.asides.extend((!first.name.is_empty() && !is_weapon(&first.name)).then(|| aside(&first.name)));
        self.piece.asides.extend(first.asides);
        let mut alike = 1;
        for piece in inner {
            match piece.joint {
                Joint::Or if piece.name.eq_ignore_ascii_case("weapon") => self.piece.by_weapon = true,
                Joint::Comma if piece.name.is_empty() && piece.dice == self.piece.dice => alike += 1,
                Joint::Comma if piece.name.is_empty() && piece.dice.is_some() => self.give(Dice::constant(0))?,
                _ => self.piece.asides.push(piece),
            }
        }
        self.piece.count = self.piece.count.or((alike > 1).then_some(alike));
        Ok(())
    }
}

/// The 3 of `x3`.
fn times(text: &str) -> Option<usize> {
    text.strip_prefix(['x', 'X'])?.trim().parse().ok()
}

fn is_to_hit(word: &str) -> bool {
    ["melee", "missile", "fire", "ranged", "to", "hit", "attack", "bonus"]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(word))
}

/// Whether a number that begins a piece of damage is a count, as in `2 x 1d4` and `2 claws 1d4`.
fn counts(rest: &[Token<'_>]) -> bool {
    let after_words = rest.iter().find(|token| !matches!(token, Token::Word(_)));
    match after_words {
        Some(Token::Round(inside)) => inside.contains(char::is_numeric),
        next => matches!(next, Some(Token::Times | Token::Dice(_))),
    }
}

pub(super) fn has_damage(piece: &Piece) -> bool {
    piece.dice.is_some() && !is_no_blow(&piece.name) || piece.by_weapon || is_weapon(&piece.name)
}

/// Makes a piece a blow that has only its effect.
pub(super) fn make_harmless(piece: &mut Piece) {
    piece.dice = Some(Dice::constant(0));
}

/// How many attacks the pieces come to.
pub(super) fn total(pieces: &[Piece]) -> usize {
    pieces.iter().fold(0, |sum, it| sum.saturating_add(it.count.unwrap_or(1)))
}

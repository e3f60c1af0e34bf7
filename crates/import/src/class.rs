//! A class and level, as lists abbreviate them: `F3`, `Ftr4`, `Magic-User: 2`, `5th level cleric`.

use affray_fight::Calling;
use affray_gate::words::fold;
use winnow::Parser;
use winnow::ascii::{Caseless, dec_uint, space0};
use winnow::combinator::{alt, opt};
use winnow::token::{one_of, take_while};

use crate::vocabulary::VOCABULARY;

pub(crate) fn calling(name: &str) -> Option<Calling> {
    let name = fold(name);
    let row = VOCABULARY.class.iter().find(|it| it.names.fits(&name))?;
    Calling::ALL.into_iter().find(|it| it.name() == row.is)
}

/// The class of ours that is most like one with this name, or with its last word: a paladin, or a `human thief`.
pub(crate) fn nearest(name: &str) -> Option<&'static str> {
    let names = [name, name.trim().rsplit(' ').next()?].map(fold);
    let of =
        |name: &String| VOCABULARY.class.iter().find(|it| it.kin.fits(name) || name.len() > 3 && it.names.fits(name));
    names.iter().find_map(of).map(|it| it.is.as_str())
}

/// Whether a text is a class of any game, with its level.
pub(crate) fn is_one(text: &str) -> bool {
    read(text).is_some() || named_level.parse(text.trim()).is_ok_and(|it| nearest(it.0).is_some())
}

/// The class and level, if they are the whole of the text. `C 14`, with a space, is a Constitution.
pub(crate) fn read(text: &str) -> Option<(Calling, u16)> {
    let (name, level) = named_level.parse(text.trim()).ok()?;
    let is_score = name.len() == 2 && name.ends_with(' ');
    Some((calling(name).filter(|_| !is_score)?, level))
}

/// Any name, with its level.
pub(crate) fn named_level<'a>(input: &mut &'a str) -> winnow::Result<(&'a str, u16)> {
    let name = || take_while(1.., |c: char| c.is_alphabetic() || "-/ ".contains(c));
    let ordinal = alt(("st", "nd", "rd", "th"));
    alt((
        (Caseless("level"), space0, dec_uint, space0, name()).map(|(_, _, level, _, name)| (name, level)),
        (dec_uint, ordinal, alt((' ', '-')), Caseless("level"), space0, name()).map(|(level, .., name)| (name, level)),
        (name(), opt((one_of([':', ',']), space0)), opt((Caseless("level"), space0)), dec_uint).map(
            |(name, _, _, level): (&str, _, _, _)| (name.trim_end_matches("level ").trim_end_matches("Level "), level),
        ),
    ))
    .parse_next(input)
}

//! A class and level, as lists abbreviate them: `F3`, `Ftr4`, `Magic-User: 2`, `5th level cleric`.

use affray_fight::Calling;
use affray_gate::words::fold;
use winnow::Parser;
use winnow::ascii::{Caseless, dec_uint, space0};
use winnow::combinator::{alt, opt};
use winnow::token::take_while;

const NAMES: [(Calling, &str); 5] = [
    (Calling::Fighter, "f ftr fighter fightingman"),
    (Calling::Cleric, "c cl clr cleric"),
    (Calling::Mage, "m mu mage magicuser wiz wizard"),
    (Calling::Scout, "t th thf thief scout r rogue"),
    (Calling::FighterMage, "f/mu f/m fighter/mage fighter/magicuser"),
];

pub(crate) fn calling(name: &str) -> Option<Calling> {
    let name = fold(name);
    NAMES.iter().find(|(_, names)| names.split(' ').any(|it| it == name)).map(|it| it.0)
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
        (name(), opt((':', space0)), dec_uint).map(|(name, _, level)| (name, level)),
    ))
    .parse_next(input)
}

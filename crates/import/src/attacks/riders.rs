//! What rides on a blow, as the poison of `bite + poison` does.

use super::pieces::{Joint, Piece};
use super::words::{is_natural, is_weapon};

/// Attaches each `+ poison` to the piece before it, and each `or by weapon` to its dice.
pub(super) fn with_riders(pieces: Vec<Piece>) -> Vec<Piece> {
    let mut joined: Vec<Piece> = Vec::new();
    let mut is_for_all = false;
    for mut piece in pieces {
        let is_blow = is_natural(&piece.name) && !piece.name.contains(' ') || is_weapon(&piece.name);
        let is_by_weapon = piece.name.eq_ignore_ascii_case("weapon")
            && piece.dice.is_none()
            && piece.count.is_none()
            && !piece.by_weapon;
        match (piece.joint, joined.last_mut()) {
            // As in `1d4 bite, all plus paralysis`.
            _ if piece.text.eq_ignore_ascii_case("all") => is_for_all = true,
            (Joint::Or, Some(last)) if is_by_weapon && last.dice.is_some() && !is_natural(&last.name) => {
                last.by_weapon = true
            }
            (Joint::Plus, Some(last)) if !is_blow || piece.text.contains('/') => {
                // In `1d6 + poison sting` the attack is named last.
                if let Some((effect, noun)) =
                    piece.text.rsplit_once(' ').filter(|it| last.name.is_empty() && is_natural(it.1))
                {
                    (last.name, piece.text) = (noun.to_owned(), effect.to_owned());
                }
                is_for_all |= piece.is_for_all;
                last.asides.push(Piece { is_for_all, ..piece });
            }
            _ => joined.push(piece),
        }
    }
    joined
}

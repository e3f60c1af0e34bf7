//! How a bout by link begins: with a challenge, made or taken up, or whole, to be watched.

use affray_arena::{Bout, Corner, Pair};
use affray_arena_text::input::bout;
use affray_gate::{Faults, Form, Problem, Source};
use serde::Serialize;
use serde_json::json;

use super::{BadLink, Challenge, Digest, Letter, Post};
use crate::live::bout::{Instructions, LiveBout, Record, Terms};
use crate::live::{Change, Game};

/// Two monks and a book, through the checks of any other bout.
pub(super) fn checked(
    book: &impl Serialize,
    corner: Corner,
    monk: &impl Serialize,
    other: &impl Serialize,
) -> Result<Bout, Faults> {
    Ok(bout::form(&json!({ "book": book, corner.name(): monk, (!corner).name(): other }))?.value.bout)
}

/// Holds the friend's corner until he answers.
fn stand_in() -> impl Serialize {
    json!({ "name": "a friend", "str": 1, "con": 1, "dex": 1, "int": 1, "level": 1 })
}

impl Challenge {
    /// The bout as far as it is known, once its figures have been checked.
    pub fn bout(&self) -> Result<Bout, BadLink> {
        let rival = self.rival.as_ref().map_or_else(|| json!(stand_in()), |monk| json!(monk));
        checked(&self.book, self.corner, &self.monk, &rival).or(Err(BadLink::Illegal))
    }
}

impl LiveBout {
    /// `key` is secret, and fresh from the system.
    pub fn challenge(book: &impl Serialize, monk: &Form, advice: bool, key: Digest) -> Result<Change<Self>, Faults> {
        let bout = checked(book, Corner::Challenger, monk, &stand_in())?;
        Self::send_challenge(bout, Corner::Challenger, false, advice, key)
    }

    /// The rematch of a bout by link is a new challenge, from the same corner.
    pub fn challenge_again(&self, key: Digest) -> Result<Change<Self>, Faults> {
        let post = self.post.as_ref().ok_or_else(|| Problem::new("only its players can fight this bout again"))?;
        Self::send_challenge(self.bout.clone(), post.own, true, self.terms.advice, key)
    }

    fn send_challenge(bout: Bout, own: Corner, again: bool, advice: bool, key: Digest) -> Result<Change<Self>, Faults> {
        let letter = Letter::Challenge(Challenge {
            nonce: Digest::of("nonce", &[&key.0]),
            corner: own,
            monk: bout.monks[own].clone(),
            rival: again.then(|| bout.monks[!own].clone()),
            book: json!(bout.book).as_object().cloned().unwrap_or_default(),
            advice,
        });
        let post = Post { sent: Some(letter.code()?), ..Post::new(&letter, own, own, key) };
        // The opening lines wait for the other monk.
        Ok(Change { record: Record::default(), ..Self::by_post(bout, advice, post) })
    }

    pub fn accept(challenge: &Challenge, monk: &Form, key: Digest) -> Result<Change<Self>, Faults> {
        let (opener, known) = (challenge.corner, challenge.bout()?);
        let post = Post::new(&Letter::Challenge(challenge.clone()), !opener, opener, key);
        Ok(Self::by_post(checked(&known.book, !opener, monk, &known.monks[opener])?, challenge.advice, post))
    }

    fn by_post(bout: Bout, advice: bool, post: Post) -> Change<Self> {
        let instructions = Pair::from_fn(|_| Instructions::AS_WRITTEN);
        Self { instructions, post: Some(post), ..Self::new(bout, 0) }.open(Terms { advice, ..Terms::default() })
    }

    /// The code of a link by which anyone can watch this bout.
    pub fn watch_code(&self) -> Result<String, Faults> {
        if !self.is_over() {
            return Err(Problem::new("a bout can be shared once it is over").into());
        }
        Ok(Letter::Watch(self.file()).code()?)
    }

    /// `name` is the digest of the letter that brought the file.
    pub fn watch(file: &str, name: Digest) -> Result<Change<Self>, Faults> {
        let played = bout::read(&Source::new("the link", file), None).and_then(|file| Self::resume(&file.value, 0));
        let (live, scenes) = played.ok().filter(|(live, _)| live.is_over()).ok_or(BadLink::Illegal)?;
        let mut first = Self { watched: Some(name), ..live }.open(Terms::default());
        first.record.scenes = scenes;
        Ok(first)
    }
}

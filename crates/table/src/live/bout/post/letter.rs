//! What a link says. Other copies of affray read and hash these, so any change needs a new version in `code.rs`.

use affray_arena::{Corner, Monk, Pair};
use affray_gate::Form;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Letter {
    /// Letter 0 of a bout.
    Challenge(Challenge),
    Move(Posted),
    /// A finished bout's file.
    Watch(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    /// Makes it unlike any other.
    pub nonce: Digest,
    /// The sender's.
    pub corner: Corner,
    pub monk: Monk,
    /// In a rematch, the monk whom he met before.
    pub rival: Option<Monk>,
    pub book: Form,
    pub advice: bool,
}

/// Whoever took up the challenge sends the odd numbers, and whoever made it the even.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Posted {
    /// The digest of the challenge.
    pub bout: Digest,
    pub number: usize,
    /// The digest of the letter before, and so of all before.
    pub after: Digest,
    /// In letter 1.
    pub monk: Option<Monk>,
    /// In each later odd letter.
    pub reveal: Option<Reveal>,
    pub next: Next,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reveal {
    pub orders: Orders,
    /// What the set left, so that two referees who disagree find out at once.
    pub dpt: Pair<i32>,
}

/// What the sender does about the coming set.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Next {
    Sealed(Digest),
    Open(Orders),
    Concede,
    /// The set that he reveals has ended the bout.
    End,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Orders {
    pub set: String,
    /// Salts the seal, and is its writer's half of the dice.
    pub secret: Digest,
}

/// A SHA-256, or 256 bits as hard to guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Digest(pub [u8; 32]);

impl Digest {
    /// Each part follows its length, so no two lists hash alike.
    pub(super) fn of(purpose: &str, parts: &[&[u8]]) -> Self {
        let mut hash = Sha256::new();
        for part in [purpose.as_bytes()].iter().chain(parts) {
            hash.update((part.len() as u64).to_be_bytes());
            hash.update(part);
        }
        Self(hash.finalize().into())
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        URL_SAFE_NO_PAD.encode(digest.0)
    }
}

impl TryFrom<String> for Digest {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        URL_SAFE_NO_PAD.decode(text).ok().and_then(|bytes| bytes.try_into().ok()).map(Self).ok_or("not a digest")
    }
}

impl Letter {
    pub fn digest(&self) -> Digest {
        Digest::of("letter", &[&self.json()])
    }

    /// Names its bout in every browser.
    pub fn bout(&self) -> Digest {
        if let Self::Move(posted) = self { posted.bout } else { self.digest() }
    }

    pub(super) fn number(&self) -> usize {
        if let Self::Move(posted) = self { posted.number } else { 0 }
    }
}

impl Orders {
    /// `after` ties it to one moment of one bout.
    pub(super) fn seal(&self, after: Digest) -> Digest {
        Digest::of("seal", &[&after.0, self.set.as_bytes(), &self.secret.0])
    }

    /// The seed of a set's dice.
    pub(super) fn dice(both: Pair<&Self>) -> u64 {
        let Digest(bytes) = Digest::of("dice", &[&both.challenger.secret.0, &both.incumbent.secret.0]);
        bytes.first_chunk().copied().map_or(0, u64::from_be_bytes) >> 11
    }
}

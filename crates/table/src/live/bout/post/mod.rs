//! A bout between two stores that share nothing but links. `docs/links.md` describes the protocol.
//!
//! Whoever took up the challenge seals each set. The other answers in the open, and the seal is then broken.

mod bad_link;
mod code;
mod letter;
mod opening;

pub use bad_link::BadLink;
pub use letter::{Challenge, Digest, Letter};

use affray_arena::{Corner, Pair, Set};
use affray_arena_text::report;
use affray_gate::{Faults, Problem};
use letter::{Next, Orders, Posted, Reveal};
use serde::{Deserialize, Serialize};

use super::{Action, LiveBout, Phase, Record, Scene, advice};
use crate::live::Game;

/// One player's side of the correspondence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Post {
    pub own: Corner,
    /// Who made the challenge.
    opener: Corner,
    /// His secrets all follow from this, so the same set written again after a restore makes the same link.
    key: Digest,
    /// The challenge's digest, which names the bout.
    bout: Digest,
    /// The digest of each letter, sent or received.
    letters: Vec<Digest>,
    /// The last that he wrote.
    orders: Option<Orders>,
    /// The other's seal on the coming set, and the history that it is tied to.
    seal: Option<(Digest, Digest)>,
    /// The code of the last letter, if that was his own.
    sent: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(super) struct PostView {
    /// The corner that is played here.
    corner: Corner,
    /// Until then, the other corner holds a stand-in.
    answered: bool,
    /// What to send, for the player's eyes only.
    code: Option<String>,
}

/// What a letter is to one copy of its bout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// It is the one that is awaited.
    Due,
    Seen,
    Own,
}

impl Post {
    fn new(challenge: &Letter, own: Corner, opener: Corner, key: Digest) -> Self {
        let bout = challenge.digest();
        Self { own, opener, key, bout, letters: vec![bout], orders: None, seal: None, sent: None }
    }

    fn sender(&self, number: usize) -> Corner {
        if number.is_multiple_of(2) { self.opener } else { !self.opener }
    }

    pub fn mover(&self) -> Corner {
        self.sender(self.letters.len())
    }

    fn last(&self) -> Digest {
        self.letters.last().copied().unwrap_or(self.bout)
    }

    fn is_answered(&self) -> bool {
        self.own != self.opener || self.letters.len() > 1
    }

    pub fn view(&self, corner: Option<Corner>) -> PostView {
        let code = self.sent.clone().filter(|_| corner == Some(self.own));
        PostView { corner: self.own, answered: self.is_answered(), code }
    }

    fn arrival(&self, letter: &Letter) -> Result<Arrival, BadLink> {
        let (number, is_own) = (letter.number(), self.sender(letter.number()) == self.own);
        match (self.letters.get(number), letter) {
            _ if letter.bout() != self.bout => Err(BadLink::OtherBout),
            (Some(&known), _) if known == letter.digest() => Ok(if is_own { Arrival::Own } else { Arrival::Seen }),
            (Some(_), _) if number == 1 && !is_own => Err(BadLink::Taken),
            (None, _) if is_own || number > self.letters.len() => Err(BadLink::Early),
            (None, Letter::Move(posted)) if posted.after == self.last() => Ok(Arrival::Due),
            _ => Err(BadLink::Forked),
        }
    }
}

impl LiveBout {
    /// Its name in links, if it is played or was sent by one.
    pub fn link_name(&self) -> Option<Digest> {
        self.post.as_ref().map(|post| post.bout).or(self.watched)
    }

    /// The corner that is played here, in a bout by link.
    pub fn own_corner(&self) -> Option<Corner> {
        self.post.as_ref().map(|post| post.own)
    }

    /// Whether the letter was written for this copy of the bout, and not by it.
    pub fn is_addressee(&self, letter: &Letter) -> bool {
        self.post.as_ref().is_none_or(|post| post.sender(letter.number()) != post.own)
    }

    pub fn arrival(&self, letter: &Letter) -> Result<Arrival, BadLink> {
        self.post.as_ref().ok_or(BadLink::OtherBout)?.arrival(letter)
    }

    /// Whose move it is, in a bout by link. Nothing answers the link that ends one, so its sender is always reminded.
    pub fn whose_move(&self) -> Option<String> {
        let post = self.post.as_ref()?;
        let friend = self.bout.name(!post.own);
        match (self.is_over(), post.mover() == post.own) {
            (true, _) => post.sent.as_ref().map(|_| format!("{friend} sees the end only by your last link")),
            (false, true) => Some("Your move".into()),
            (false, false) => Some(format!("Waiting for a link from {friend}")),
        }
    }

    /// A refused action may leave it half changed, so act on a copy.
    pub(super) fn correspond(&mut self, mut post: Post, action: &Action) -> Result<Record, Faults> {
        let (own, mut record) = (post.own, Record::default());
        match action {
            Action::Receive { link } => record = self.receive(&mut post, &Letter::read(link)?)?,
            _ if self.is_over() => return Err(Problem::new("the bout is over").into()),
            Action::Seal { .. } | Action::Concede if post.mover() != own => {
                return Err(Problem::new("it is not your move").help("wait for your friend's link").into());
            }
            Action::Seal { set } => self.write(&mut post, advice::read(set)?)?,
            Action::Concede => {
                record.scenes = self.give_up(own);
                self.send(&mut post, Next::Concede)?;
            }
            _ => {
                return Err(Problem::new("by link, every choice is written in the set, and a sealed set stands").into());
            }
        }
        self.post = Some(post);
        self.step += 1;
        Ok(record)
    }

    fn write(&mut self, post: &mut Post, set: Set) -> Result<(), Faults> {
        advice::check(&self.bout, &self.state, post.own, &set)?;
        let (text, after) = (set.to_string(), post.last());
        let orders = Orders { secret: Digest::of("secret", &[&post.key.0, &after.0, text.as_bytes()]), set: text };
        self.send(
            post,
            if post.own == post.opener { Next::Open(orders.clone()) } else { Next::Sealed(orders.seal(after)) },
        )?;
        post.orders = Some(orders);
        self.phase = Phase::Writing(Pair::facing(post.own, Some(set), None));
        Ok(())
    }

    fn send(&self, post: &mut Post, next: Next) -> Result<(), BadLink> {
        let (number, to_reveal) = (post.letters.len(), post.orders.take().filter(|_| post.own != post.opener));
        let letter = Letter::Move(Posted {
            bout: post.bout,
            number,
            after: post.last(),
            monk: (number == 1).then(|| self.bout.monks[post.own].clone()),
            reveal: to_reveal.map(|orders| Reveal { orders, dpt: self.state.dpt }),
            next,
        });
        post.letters.push(letter.digest());
        post.sent = Some(letter.code()?);
        Ok(())
    }

    fn receive(&mut self, post: &mut Post, letter: &Letter) -> Result<Record, BadLink> {
        let (friend, mut record) = (!post.own, Record::default());
        let (Arrival::Due, Letter::Move(posted)) = (post.arrival(letter)?, letter) else { return Ok(record) };
        if self.is_over() {
            return Err(BadLink::Illegal);
        }
        post.letters.push(letter.digest());
        post.sent = None;
        match (&posted.monk, &posted.reveal, post.seal.take()) {
            (Some(monk), None, None) if posted.number == 1 => {
                let bout = opening::checked(&self.bout.book, friend, monk, &self.bout.monks[post.own]);
                self.bout = bout.or(Err(BadLink::Illegal))?;
                self.state = self.bout.start();
                record.lines = report::bout::opening(&self.bout);
            }
            (None, Some(Reveal { orders, dpt }), Some((seal, after))) => {
                if orders.seal(after) != seal {
                    return Err(BadLink::Changed);
                }
                record.scenes = self.read_against(post, orders)?;
                if self.state.dpt != *dpt {
                    return Err(BadLink::Disagrees);
                }
            }
            (None, None, None) if friend == post.opener => {}
            _ => return Err(BadLink::Illegal),
        }
        match (&posted.next, self.is_over()) {
            (Next::End, true) => {}
            (Next::Concede, false) => record.scenes.extend(self.give_up(friend)),
            (Next::Sealed(seal), false) if friend != post.opener => post.seal = Some((*seal, posted.after)),
            (Next::Open(orders), false) if friend == post.opener => {
                record.scenes = self.read_against(post, orders)?;
                if self.is_over() {
                    self.send(post, Next::End)?;
                }
            }
            _ => return Err(BadLink::Illegal),
        }
        Ok(record)
    }

    /// Plays the friend's orders against the player's own, with dice from both secrets.
    fn read_against(&mut self, post: &Post, theirs: &Orders) -> Result<Vec<Scene>, BadLink> {
        let both = Pair::facing(post.own, post.orders.as_ref().ok_or(BadLink::Illegal)?, theirs);
        let legal =
            |monk| advice::read(&both[monk].set).ok().filter(|set| self.bout.check(&self.state, monk, set).is_ok());
        let sets = Pair::from_fn(legal).both().ok_or(BadLink::Illegal)?;
        self.seed = Orders::dice(both);
        Ok(self.read_out(sets, &mut &[][..]))
    }

    fn give_up(&mut self, monk: Corner) -> Vec<Scene> {
        self.yielding[monk] = true;
        self.unfold(&mut &[][..])
    }
}

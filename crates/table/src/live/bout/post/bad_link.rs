//! Why a link is refused, and what to do about it.

use affray_gate::{Faults, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLink {
    #[error("there is no bout's link here, or it has lost all that follows its #")]
    Missing,
    #[error("this link has been cut short")]
    Cut,
    #[error("this link has been damaged on its way")]
    Garbled,
    #[error("this link was made by another version of affray")]
    Version,
    #[error("this is too long for a link")]
    TooLong,
    #[error("this browser does not hold the bout that this link belongs to")]
    Unknown,
    #[error("this link belongs to another bout")]
    OtherBout,
    #[error("somebody has already answered this challenge, with another link")]
    Taken,
    #[error("this link tells another history of the bout than the one played here")]
    Forked,
    #[error("this link is from later in the bout than this browser has reached")]
    Early,
    #[error("the orders in this link are not the ones that your friend sealed")]
    Changed,
    #[error("this link makes a move that the rules do not allow")]
    Illegal,
    #[error("your friend's affray made something else of the last set")]
    Disagrees,
}

impl From<BadLink> for Faults {
    fn from(bad: BadLink) -> Self {
        use BadLink::*;
        let help = match bad {
            Missing | Cut | Garbled => "copy the whole message and paste it in the box, or ask for it to be sent again",
            Version | Disagrees => "both of you should bring affray up to date, and then open the link again",
            TooLong => "save the bout as a file, and send that",
            Unknown => {
                "copy the link, and paste it into affray in the browser where you play this bout: a messenger may \
                 have opened one of its own. If you have changed device, restore a backup here first"
            }
            OtherBout => "paste it under “Open a link” on the home page, which finds its bout",
            Taken => "a challenge is for one friend, so make a new one for this one",
            Forked => "a move that has been sent cannot be made again differently. Ask for the link that follows yours",
            Early => {
                "open it where you last played. If you have restored an old backup, open the links since then in \
                 order, and write the same sets as before: your own links come out the same"
            }
            Changed | Illegal => "nothing has been played. Ask for the link again, as affray made it",
        };
        Problem::new(bad.to_string()).help(help).into()
    }
}

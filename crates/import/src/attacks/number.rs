//! The number of attacks, parted from their names and their damage.

use affray_gate::text::plural;
use affray_gate::words::quote;

use super::Attacks;
use crate::text::pattern;

/// The number of attacks, their names and their damage, as far as each is given.
type Parts<'a> = (Option<usize>, Option<&'a str>, Option<&'a str>);

impl Attacks {
    /// The names or the damage may follow the number: `3 (2 claws, bite)`, or `2 (1d4/1d6)`.
    pub(super) fn split_number<'a>(
        &mut self,
        attacks: Option<&'a str>,
        damage: Option<&'a str>,
    ) -> Result<Parts<'a>, String> {
        // `+4` is a bonus to hit, which these rules work out for themselves.
        let Some(text) = attacks.filter(|text| !pattern!(r"^[-+]\d+$").is_match(text)) else {
            return Ok((None, None, damage));
        };
        // As in `claw/claw/bite (1d4/1d4/1d8)`.
        let in_step = pattern!(r"^([^()]*[a-z][^()]*/[^()]*?) ?\(([-+\dd ]+(?:/[-+\dd ]+)+)\)$").captures(text);
        if let Some(found) = in_step.filter(|_| damage.is_none()) {
            return Ok((None, found.get(1).map(|it| it.as_str()), found.get(2).map(|it| it.as_str())));
        }
        let Some(found) = pattern!(r"^(\d+)(?:\.0)?(?: ?(-|/|to|or) ?(\d+))?\**(?: ?\((.*)\))?$").captures(text) else {
            return Ok((None, attacks, damage));
        };
        let figure = |place| found.get(place).and_then(|it| it.as_str().parse::<usize>().ok());
        let number = match (figure(1).unwrap_or(usize::MAX), found.get(2).map(|it| it.as_str()), figure(3)) {
            (number, None, _) => number,
            (blows, Some("/"), Some(rounds @ 1..=2)) => {
                let number = (blows / rounds).max(1);
                let reason =
                    format!("{} in {} became {number} a round", plural(blows, "attack"), plural(rounds, "round"));
                self.doubt(text, reason);
                number
            }
            (first, Some("or"), _) => {
                self.doubt(text, format!("of {} attacks, the first figure was taken", quote(text)));
                first
            }
            _ => return Err(format!("#AT {} is not one number of attacks: choose one", quote(text))),
        };
        Ok(match (found.get(4).map(|it| it.as_str()), damage) {
            (Some(inside), None) if pattern!(r"^\d*d\d|^\d+-\d").is_match(inside) => (Some(number), None, Some(inside)),
            (inside, _) => (Some(number), inside, damage),
        })
    }
}

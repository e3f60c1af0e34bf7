//! Armour class, which older lists count down from 9 and newer ones up from 10.

use affray_gate::words::quote;

use crate::dates;
use crate::row::{Field, Row};
use crate::text::pattern;

/// The worst armour class on any descending scale.
const WORST: i32 = 10;
const UNARMOURED: i32 = 9;

/// What the game master says of a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AcOrder {
    /// Taken as descending. If the figures look ascending, the monsters are skipped.
    #[default]
    Unstated,
    Descending,
    /// With this AC for no armour, which is 10 in most games.
    Ascending(i32),
}

/// How a lone figure in one list is read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    order: AcOrder,
    looks_ascending: bool,
    /// Every figure is 10, which means no armour on either scale.
    all_tens: bool,
}

enum Written {
    Lone(i32),
    /// The descending one of `5 [14]`.
    Both(i32),
    Ascending(i32),
}

fn written(row: &Row) -> Result<Written, String> {
    let (text, ascending) = match (row.get(Field::Ac), row.get(Field::AscendingAc)) {
        (Some(text), _) => (text, false),
        (None, Some(text)) => (text, true),
        (None, None) => return Err("it has no armour class (AC)".into()),
    };
    if row.from_sheet && dates::read(text).is_some() {
        return Err(dates::lost("AC", text, ""));
    }
    let text = &text.replace(['*', '†', '‡'], "");
    let text = text.trim();
    let figures: Vec<i32> = pattern!(r"-?\d+").find_iter(text).filter_map(|it| it.as_str().parse().ok()).collect();
    let with_remark =
        pattern!(r"^\+?-?\d+(?:[.,]0+)?\s*(?:[(\[][a-z][^\d]*(?:\+\d[^\d]*)*[)\]]|[a-z][^\d]*)?$").is_match(text);
    match figures[..] {
        [ac] if text.starts_with('[') => Ok(Written::Ascending(ac)),
        [ac, ..] if with_remark && ascending => Ok(Written::Ascending(ac)),
        [ac, ..] if with_remark && row.get(Field::AscendingAc).is_some() => Ok(Written::Both(ac)),
        [ac, ..] if with_remark => Ok(Written::Lone(ac)),
        // The brackets hold the ascending figure, unless the first could not be a descending one.
        [a, b] if (19..=20).contains(&a.saturating_add(b)) && text.contains(['[', '(', '/']) && a.max(b) >= WORST => {
            Ok(Written::Both(if a <= WORST { a } else { b }))
        }
        [a, b] if a <= WORST && b >= WORST && text.contains('[') => Ok(Written::Both(a)),
        [ac, _, ..] if ac <= WORST && text.contains('[') && is_usual_first(text) => Ok(Written::Both(ac)),
        [ac, ..] if is_usual_first(text) => Ok(Written::Lone(ac)),
        // `14 (11)` is an ascending AC, and then the same without armour.
        [a, b] if a > b && b > WORST && text.ends_with(&format!("({b})")) => Ok(Written::Lone(a)),
        // A long remark may have figures of its own.
        [ac, ..] if pattern!(r"^-?\d+ ?\(\D[^)]{40}").is_match(text) => Ok(Written::Lone(ac)),
        [ac, ..] if pattern!(r"^-?\d+ ?\[\d+\] ?\(").is_match(text) => Ok(Written::Both(ac)),
        [_, _, ..] => Err(format!("AC {} gives more than one armour class: choose one", quote(text))),
        [] if is_always_hit(text) => Ok(Written::Both(UNARMOURED)),
        _ => Err(format!("cannot read {} as an armour class (AC)", quote(text))),
    }
}

pub(crate) fn is_always_hit(text: &str) -> bool {
    pattern!(r"^\D*(?:no hit roll|always (?:be )?hit)\D*$").is_match(text)
}

/// `7 or 5`, `5, 9 (human)`, `2 (belly 4)` and `0 (body), 7 (tentacles)` begin with the one that is usually attacked.
fn is_usual_first(text: &str) -> bool {
    let text = &pattern!(r" ?\[\d+\]").replace_all(text, "");
    pattern!(
        r"^-?\d+(?: ?\([a-z ]+\))?(?:[,;]| or) (?:-?\d+(?: ?\([a-z]|$)|see )|^-?\d+ ?\((?:-?\d+ [a-z]|[a-z ]+ -?\d+\)$)"
    )
    .is_match(text)
}

/// Why to distrust a row that gives both scales, if they tell of different armour.
pub(crate) fn disagreement(row: &Row) -> Option<String> {
    let figure = |field| row.get(field)?.parse::<i16>().ok().map(i32::from);
    let (down, up) = (figure(Field::Ac)?, figure(Field::AscendingAc)?);
    (!(19..=20).contains(&(down + up)))
        .then(|| format!("its AC, {down}, was taken, though its ascending AC, {up}, disagrees"))
}

/// What an armour class says beside its figure, if that could matter.
pub(crate) fn aside(text: &str) -> Option<String> {
    let words = text.trim_start_matches(|c: char| !c.is_alphabetic()).trim_end_matches([')', ']']);
    match words.split(')').next() {
        _ if is_usual_first(text) => Some(format!("AC {text}")),
        // Basic Fantasy's marks.
        mark if mark == Some("m") || text.contains('‡') => Some("only magic weapons hit".into()),
        mark if mark == Some("s") || text.contains('†') => Some("only silver or magic weapons hit".into()),
        _ if words.is_empty() || pattern!(r"plate|chain|leather|shield|armou?r|mail|hide|dex").is_match(words) => None,
        _ => Some(words.to_owned()),
    }
}

impl Scale {
    pub fn of(rows: &[Row], order: AcOrder) -> Self {
        let lone: Vec<_> = rows
            .iter()
            .filter_map(|row| if let Ok(Written::Lone(ac)) = written(row) { Some(ac) } else { None })
            .collect();
        let count = |test: fn(i32) -> bool| lone.iter().filter(|&&ac| test(ac)).count();
        let (high, tens, low) = (count(|ac| ac > WORST), count(|ac| ac == WORST), count(|ac| ac < WORST));
        Self { order, looks_ascending: high > 0 && high + tens >= low, all_tens: tens > 0 && tens == lone.len() }
    }

    /// An ascending AC as a descending one, or an attack bonus as a THAC0. Turning both alike keeps the roll to hit.
    pub fn flipped(self, figure: i32) -> i32 {
        let bare = if let AcOrder::Ascending(bare) = self.order { bare } else { WORST };
        UNARMOURED.saturating_sub(figure).saturating_add(bare)
    }

    pub fn read(self, row: &Row) -> Result<i32, String> {
        let ask = "import it with --ascending to convert it, or --descending to take it as it stands";
        match (written(row)?, self.order) {
            (Written::Both(ac), _) | (Written::Lone(ac), AcOrder::Descending) => Ok(ac),
            (Written::Lone(ac) | Written::Ascending(ac), AcOrder::Ascending(_)) => Ok(self.flipped(ac)),
            (Written::Ascending(ac), _) => {
                Err(format!("it gives only an ascending AC, {ac}: import it with --ascending to convert it"))
            }
            (Written::Lone(ac), _) if self.looks_ascending => {
                Err(format!("its AC is {ac}, in a list whose AC looks ascending: {ask}"))
            }
            (Written::Lone(ac), _) if ac > WORST => Err(format!("AC {ac} looks ascending: {ask}")),
            (Written::Lone(ac), _) => Ok(ac),
        }
    }

    pub fn note(self) -> Option<String> {
        match self.order {
            AcOrder::Ascending(bare) => {
                Some(format!("Ascending AC was converted, as {} less the figure given.", UNARMOURED + bare))
            }
            AcOrder::Unstated if self.all_tens => {
                Some("AC 10 was read as descending. If the list is ascending, say --ascending.".into())
            }
            _ => None,
        }
    }
}

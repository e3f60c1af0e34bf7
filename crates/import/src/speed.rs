//! Speeds, which lists give in feet a round, feet a turn or inches, and seldom say which.
//!
//! Each figure is put into feet a round, in the light of its whole list. The gate's reader then tells walking from flying.

use affray_fight_text::input::value::parse_speed;
use affray_gate::words::quote;
use regex_lite::{Captures, Regex};

use crate::dates;
use crate::row::{Field, Row};
use crate::text::pattern;

/// A turn's move is so many times a round's.
const ROUNDS: u32 = 3;
/// Few go so far on foot in a round, and most do in a turn.
pub(crate) const LIKE_A_TURN: u16 = 90;
/// Nothing flies faster, in inches.
const MOST_INCHES: u32 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unit {
    Unsaid,
    Inches,
    Feet,
    FeetARound,
    FeetATurn,
}

#[derive(Clone, Copy, Debug)]
struct Figure {
    size: u32,
    unit: Unit,
    /// The second of `120' (40')`: a round's move, or in some games the room that it needs to turn.
    bracketed: Option<u32>,
}

impl Figure {
    fn pattern() -> &'static Regex {
        pattern!(
            r#"(\d{1,5}) ?("|inches|'|f(?:ee|oo)?t\b\.?)?(?: ?(?:per|a|/) ?(turn|round|rd)\b)?(?: ?\( ?(\d{1,5}) ?(?:'|ft\.?)?(?:,[^()]*)?\))?"#
        )
    }

    fn of(found: &Captures<'_>) -> Self {
        let word = |nth| found.get(nth).map(|it| it.as_str());
        let unit = match (word(2), word(3)) {
            (Some("\"" | "inches"), _) => Unit::Inches,
            (_, Some("turn")) => Unit::FeetATurn,
            (_, Some(_)) => Unit::FeetARound,
            (Some(_), None) => Unit::Feet,
            (None, None) => Unit::Unsaid,
        };
        Self { size: found[1].parse().unwrap_or(0), unit, bracketed: word(4).and_then(|it| it.parse().ok()) }
    }

    fn is_bare(self) -> bool {
        self.unit == Unit::Unsaid && self.bracketed.is_none()
    }

    /// `None` if it has no brackets.
    fn is_a_turn_and_a_round(self) -> Option<bool> {
        self.bracketed.map(|round| self.size / ROUNDS == round)
    }
}

/// All that a row says of its speeds.
pub(crate) fn written(row: &Row) -> String {
    // Beside a figure, `Speed:` with only words is a book's heading for something else.
    let has_figure = |text: &str| text.contains(|c: char| c.is_ascii_digit());
    let moves = row.all(Field::Move).filter(|text| has_figure(text) || !row.all(Field::Move).any(has_figure));
    let flights = row.all(Field::Fly).filter(|text| *text != "0").map(|text| format!("fly {text}"));
    moves.map(str::to_owned).chain(flights).collect::<Vec<_>>().join(", ")
}

/// With plain marks, and words in place of the signs and short forms of the 1977 game.
fn spelt_out(text: &str) -> String {
    let text =
        text.to_lowercase().replace(['’', '‘', '′', '´'], "'").replace(['”', '“', '″'], "\"").replace("''", "\"");
    let text = pattern!(r"[.,]00?\b").replace_all(&text, "");
    let text = pattern!(r#"^(\d+")? ?/ ?(\d+")( ?[/(].*|$)"#).replace(&text, "$1, fly $2$3");
    let text = pattern!(r#"\((\d+")\)"#).replace_all(&text, ", burrow $1");
    let text = pattern!(r"\((?:mc:? ?)?[a-e]\)").replace_all(&text, "");
    let mut text = text.replace("//", ", swim ").replace('*', ", web ").replace('@', ", climb ");
    let short = [("fl", "fly"), ("sw", "swim"), ("br", "burrow"), ("cl", "climb"), ("jp", "jump"), ("wb", "web")];
    for (short, long) in short {
        text = text.replace(&format!("{short} "), &format!("{long} "));
    }
    text.trim_matches([',', ' ']).to_owned()
}

/// How one list means the figures that it does not explain.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    /// A figure with no unit is in inches.
    inches: bool,
    /// A figure in brackets is the room to turn, and no speed.
    turning: bool,
    /// A lone figure in feet is a turn's.
    by_turn: bool,
}

/// In feet a round.
#[derive(Debug, Default)]
pub(crate) struct Speeds {
    pub walk: Option<u16>,
    pub fly: Option<u16>,
    pub doubt: Option<String>,
}

impl Pace {
    /// Each monster's speed on foot has a vote.
    pub fn of(rows: &[Row]) -> Self {
        let texts = rows
            .iter()
            .map(|row| spelt_out(&written(row)))
            .filter(|text| pattern!(r"^\d+(?: ?[^a-z\d ]| ?[fi]| per |$)").is_match(text));
        let all: Vec<_> = texts.filter_map(|text| Some(Figure::of(&Figure::pattern().captures(&text)?))).collect();
        let mostly = |vote: &dyn Fn(Figure) -> Option<bool>| {
            let votes = all.iter().filter(|it| it.size > 0).filter_map(|&it| vote(it));
            votes.map(|aye| if aye { 1 } else { -1 }).reduce(|a, b| a + b).map(|margin| margin > 0)
        };
        let inches = mostly(&|it| it.is_bare().then_some(it.size < 25 && it.size % 10 != 0)) == Some(true);
        let is_lone = |it: Figure| it.bracketed.is_none() && it.unit == Unit::Feet || it.is_bare() && !inches;
        let in_pairs = mostly(&|it| it.is_a_turn_and_a_round());
        let fast = mostly(&|it| is_lone(it).then_some(it.size >= LIKE_A_TURN.into()));
        Self { inches, turning: in_pairs == Some(false), by_turn: in_pairs.or(fast) == Some(true) }
    }

    pub fn notes(self) -> impl Iterator<Item = String> {
        let notes = [
            self.inches.then_some("A speed with no unit was taken to be in inches: 12 is 40 feet a round."),
            self.turning.then_some("Of a speed such as `40' (10')`, the first figure was taken for feet a round."),
        ];
        notes.into_iter().flatten().map(str::to_owned)
    }

    /// Feet a round, and whether that took a lone figure for a turn's.
    fn feet(self, figure: Figure) -> Option<(u32, bool)> {
        let Figure { size, unit, bracketed } = figure;
        let (of_inches, is_far) = ((size * 10 + 1) / ROUNDS, size >= LIKE_A_TURN.into());
        let feet = match (unit, bracketed) {
            _ if size == 0 => 0,
            (Unit::Inches, _) => Some(of_inches).filter(|_| size <= MOST_INCHES)?,
            (Unit::FeetARound, _) => size,
            (Unit::FeetATurn, _) => (size / ROUNDS).max(1),
            (_, Some(round)) if size / ROUNDS == round && (!self.turning || is_far) => round,
            (Unit::Unsaid, _) if self.inches && size <= MOST_INCHES => of_inches,
            (_, Some(turn)) => Some(size).filter(|_| self.turning && (!is_far || turn <= 25))?,
            // As likely to be inches as feet.
            (Unit::Unsaid, None) if size > 3 && size % 5 != 0 => return None,
            _ if self.by_turn => return (size % 30 == 0).then_some((size / ROUNDS, true)),
            _ => size,
        };
        Some((feet, false))
    }

    pub fn read(self, row: &Row) -> Speeds {
        let text = written(row);
        let doubt = |why: &str| Some(format!("its speed, {}, {why}", quote(&text)));
        if text.is_empty() {
            return Speeds::default();
        }
        let (mut is_told, mut by_turn) = (!row.from_sheet || dates::read(&text).is_none(), false);
        let spelt = spelt_out(&text);
        let in_feet = Figure::pattern().replace_all(&spelt, |found: &Captures<'_>| {
            let feet = self.feet(Figure::of(found));
            (is_told, by_turn) = (is_told && feet.is_some(), by_turn || feet.is_some_and(|it| it.1));
            format!("{} ", feet.unwrap_or_default().0)
        });
        let is_split = pattern!(r"\d[.,]\d").is_match(&spelt);
        let Some(read) = parse_speed(&in_feet).ok().filter(|_| is_told && !is_split) else {
            let doubt = doubt("could not be told, and is not used: give it a `move`, and any `fly`, in feet a round");
            return Speeds { doubt, ..Speeds::default() };
        };
        let doubt = match (read.walk, read.fly) {
            _ if by_turn => doubt("was taken for feet a turn, and a third of it for a round's"),
            (Some(0), None) => doubt("is 0, so it never closes: give it a `move` if it swims or flies"),
            _ => None,
        };
        Speeds { walk: read.walk, fly: read.fly, doubt }
    }
}

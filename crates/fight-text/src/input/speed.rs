//! Speeds, as people and stat blocks write them.

use affray_fight::field::MAX_FEET;
use affray_gate::value::{flag, text};
use affray_gate::words::quote;
use affray_gate::{Fields, Node, Problem};

use super::feet::{FOOT_MARKS, FOOT_WORDS, feet_within, parse_feet};

/// Feet a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Speeds {
    pub walk: Option<u16>,
    pub fly: Option<u16>,
}

/// A turn's move is so many times a round's, in the lists that give both.
const ROUNDS_IN_A_TURN: u16 = 3;
/// Other lists bracket the feet that a creature needs to turn in, which are never more than this.
const WIDEST_TURN: u16 = 25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Way {
    Walk,
    Fly,
    /// It counts only for one who has no speed on foot.
    Other,
}

#[rustfmt::skip]
const WAYS: [(Way, &[&str]); 3] = [
    (Way::Fly, &["fly", "flying", "flies", "flight", "glide", "gliding"]),
    (Way::Walk, &["walk", "walking", "ground", "land"]),
    (Way::Other, &[
        "swim", "swimming", "water", "burrow", "burrowing", "climb", "climbing", "web", "webs", "form", "unarmored",
        "unarmoured", "mounted", "jump", "jumping",
    ]),
];

#[derive(Clone, Copy, Debug)]
struct Figure {
    feet: u16,
    bracketed: Option<u16>,
    way: Option<Way>,
}

/// `40`, `120' (40')`, `90' (30') / 240' (80') flying` or `30' Fly 80' (10')`.
///
/// Brackets hold the round's figure if each is a third of the one before it, and otherwise a turning distance.
pub fn parse_speed(text: &str) -> Result<Speeds, Problem> {
    let help = "give feet a round, as 40, 120' (40') or 30' fly 80'";
    let problem = |why: &str| Problem::new(format!("{} {why}", quote(text))).help(help);
    if text.contains(['"', '”', '″']) {
        return Err(problem("is in inches"));
    }
    let figures = figures(&text.to_lowercase()).ok_or_else(|| problem("is not a speed"))?;
    let by_turns =
        figures.iter().all(|it| it.bracketed.is_some_and(|round| round.checked_mul(ROUNDS_IN_A_TURN) == Some(it.feet)));
    if !by_turns && figures.iter().any(|it| it.bracketed.is_some_and(|turn| turn > WIDEST_TURN)) {
        return Err(problem("does not say which figure is the round's"));
    }
    let of = |way| {
        let figures = figures.iter().filter(move |it| it.way.unwrap_or(Way::Walk) == way);
        figures.map(|it| it.bracketed.filter(|_| by_turns).unwrap_or(it.feet))
    };
    let speeds = Speeds { walk: of(Way::Walk).chain(of(Way::Other)).next(), fly: of(Way::Fly).next() };
    if of(Way::Walk).count() > 1 {
        Err(problem("has two speeds on foot"))
    } else if speeds.fly == Some(0) {
        Err(no_flying_speed())
    } else {
        Ok(speeds)
    }
}

/// Each figure, with the way of going that is named before it or after it.
fn figures(text: &str) -> Option<Vec<Figure>> {
    let (mut all, mut rest) = (Vec::new(), text);
    // The words before each figure of the clause that is being read, and those after its last.
    let (mut clause, mut words) = (Vec::<Figure>::new(), vec![Vec::new()]);
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '.' || c == ':' || FOOT_MARKS.contains(&c));
        let run = |within: fn(char) -> bool| rest.split_at(rest.find(|c| !within(c)).unwrap_or(rest.len()));
        match rest.chars().next() {
            Some('0'..='9') => {
                let figure;
                (figure, rest) = run(|c| c.is_ascii_digit() || c == '.');
                clause.push(Figure { feet: parse_feet(figure).ok()?, bracketed: None, way: None });
                words.push(Vec::new());
            }
            Some('(' | '[') => {
                let inside;
                (inside, rest) = rest[1..].split_once([')', ']'])?;
                let last = clause.last_mut()?;
                last.bracketed = last.bracketed.or(leading_feet(inside.trim()));
                last.way = last.way.or(way_among(&Vec::from_iter(inside.split(|c: char| !c.is_alphabetic()))));
            }
            Some(letter) if letter.is_alphabetic() => {
                let word;
                (word, rest) = run(char::is_alphabetic);
                let is_idle = FOOT_WORDS.contains(&word) || ["mv", "move", "a", "per", "round"].contains(&word);
                words.last_mut()?.extend((!is_idle).then_some(word));
            }
            Some('/' | ',' | ';') | None => {
                let follow = words.last().is_some_and(|after| !after.is_empty());
                if clause.is_empty() || follow && !words[0].is_empty() {
                    return None;
                }
                for (figure, words) in clause.drain(..).zip(&words[usize::from(follow)..]) {
                    all.push(if words.is_empty() { figure } else { Figure { way: Some(way_among(words)?), ..figure } });
                }
                let Some(more) = rest.get(1..) else { return Some(all) };
                (rest, words) = (more, vec![Vec::new()]);
            }
            Some(_) => return None,
        }
    }
}

fn leading_feet(text: &str) -> Option<u16> {
    parse_feet(text.split(|c: char| !c.is_ascii_digit()).next()?).ok()
}

fn way_among(words: &[&str]) -> Option<Way> {
    WAYS.into_iter().find(|(_, names)| words.iter().any(|word| names.contains(word))).map(|(way, _)| way)
}

fn no_flying_speed() -> Problem {
    Problem::new("a flier needs a speed")
        .help("give feet a round, such as 80; `fly = false` keeps him on the ground")
        .form_help("give feet a round, such as 80, or leave it empty")
}

/// A combatant's `move`, which is easily confused with a turn's, or with one in inches.
pub(super) fn of_move(fields: &Fields<'_>, key: &str) -> Option<Speeds> {
    let (speeds, is_bare) = fields.get(key, |it| Ok((parse_speed(text(it)?)?, parse_feet(text(it)?).is_ok())))?;
    let doubt = match speeds.walk.filter(|_| is_bare) {
        Some(feet @ 90..) if feet % 30 == 0 => Some((feet, "a turn's")),
        Some(feet @ (6 | 9 | 12 | 18 | 24)) => Some((feet, "in inches")),
        _ => None,
    };
    if let Some((feet, meant)) = doubt {
        let problem = Problem::new(format!("move {feet} is read as feet a round, but may be {meant}"));
        fields.warn(key, problem.help(format!("an unarmoured man has 40; write `{feet} a round` if you mean it")));
    }
    Some(speeds)
}

/// A combatant's `fly`. False is 0, and grounds a monster that could fly.
pub(super) fn of_fly(node: &Node) -> Result<u16, Problem> {
    match flag(node) {
        Ok(flies) => (!flies).then_some(0).ok_or_else(no_flying_speed),
        Err(_) => {
            let written = text(node)?;
            let read = parse_speed(written).ok().and_then(|it| it.fly.xor(it.walk));
            Some(read.map_or_else(|| feet_within(written, 1..=MAX_FEET), Ok)?)
                .filter(|&it| it > 0)
                .ok_or_else(no_flying_speed)
        }
    }
}

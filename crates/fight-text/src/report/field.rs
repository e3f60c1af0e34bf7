//! The ground that a fight is fought on, and who moves over it.

use affray_fight::{Encounter, Field, Ground, Id, Post};
use affray_gate::output::list;
use serde::Serialize;

/// The ground's line names no more of those who do one thing.
const MOST_NAMED: usize = 6;
const NOBODY_BEHIND: &str = "nobody stands behind";

/// `1 foot`, `30 feet`.
pub fn feet(feet: u16) -> String {
    format!("{feet} {}", if feet == 1 { "foot" } else { "feet" })
}

/// `a corridor (10 feet wide, 3 abreast)`.
pub fn field_text(field: Field) -> String {
    match (field, field.places()) {
        (Field::Walled(width), Some(places)) => match field.name() {
            Some(name) => format!("a {name} ({} wide, {places} abreast)", feet(width)),
            None => format!("{} wide ({places} abreast)", feet(width)),
        },
        (Field::Brawl, _) => "a brawl, in which anyone can strike or shoot anyone".into(),
        _ => "in the open".into(),
    }
}

/// `at close quarters`, `2d6x10 feet apart`.
fn distance_text(ground: &Ground) -> String {
    match (ground.fixed_distance(), &ground.distance) {
        (None, Some(dice)) => format!("{dice} feet apart"),
        (Some(apart @ 1..), _) => format!("{} apart", feet(apart)),
        _ => "at close quarters".into(),
    }
}

/// `40`, or `30, fly 80`.
pub(super) fn speed_text(speed: u16, fly: u16) -> String {
    if fly == 0 { speed.to_string() } else { format!("{speed}, fly {fly}") }
}

/// `60/120/240`.
pub(super) fn ranges_text(ranges: [u16; 3]) -> String {
    ranges.map(|feet| feet.to_string()).join("/")
}

/// Where everyone begins. A side with nobody for the front has no back rank.
fn posts(encounter: &Encounter) -> Vec<Post> {
    let posts = encounter.posts();
    let given = |who: Id| {
        let place = encounter.states.get(who.index()).and_then(|it| it.place);
        place.map_or(posts[who.index()], |it| it.post)
    };
    let mut has_front = vec![false; encounter.sides.len()];
    // A flier shields nobody.
    let shields =
        |who: Id| given(who) == Post::Front && (encounter.ground.is_brawl() || encounter[who].profile.fly == 0);
    encounter.ids().for_each(|who| has_front[encounter[who].side.index()] |= shields(who));
    let post = |who| match given(who) {
        Post::Back if !has_front[encounter[who].side.index()] => Post::Front,
        post => post,
    };
    encounter.ids().map(post).collect()
}

/// The one line in which a report says what ground it assumed. It names the hidden too, so it is not for the players.
pub fn ground(encounter: &Encounter) -> String {
    let (ground, posts) = (&encounter.ground, posts(encounter));
    let clause = |is_one: &dyn Fn(Id) -> bool, [one, several]: [&str; 2]| {
        let all: Vec<_> = encounter.ids().filter(|&who| is_one(who)).map(|who| encounter[who].name.as_str()).collect();
        let mut runs = runs(&all);
        if runs.len() > MOST_NAMED {
            runs.splice(MOST_NAMED - 1.., ["others".to_owned()]);
        }
        (!all.is_empty()).then(|| format!("{} {}", list(runs), if all.len() == 1 { one } else { several }))
    };
    let at = |post: Post, verbs| clause(&|who| posts[who.index()] == post, verbs);
    let behind = at(Post::Back, ["stands behind", "stand behind"]);
    let parts = match ground.is_brawl() {
        true if behind.is_some() => vec![Some("a brawl, with no distance or walls".to_owned()), behind],
        true => vec![Some(field_text(ground.field))],
        false => vec![
            Some(format!("{}, {}", field_text(ground.field), distance_text(ground))),
            behind.or_else(|| Some(NOBODY_BEHIND.into())),
            at(Post::Round, ["comes from behind", "come from behind"]),
            at(Post::OutOfReach, ["is out of reach", "are out of reach"]),
            clause(&|who| encounter[who].distance.is_some(), ["has his own distance", "have their own distance"]),
            clause(&|who| encounter[who].cover > 0, ["has cover", "have cover"]),
        ],
    };
    format!("Ground: {}.", parts.into_iter().flatten().collect::<Vec<_>>().join("; "))
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct GroundJson {
    /// `open`, `room`, `corridor`, `doorway` or `brawl`, or `walled` for any other width.
    pub field: &'static str,
    pub width: Option<u16>,
    pub abreast: Option<u16>,
    /// Feet, or the dice for them.
    pub distance: String,
    pub behind: Vec<String>,
    pub text: String,
}

impl GroundJson {
    pub fn of(encounter: &Encounter) -> Self {
        let Ground { field, distance } = &encounter.ground;
        let behind = encounter.combatants.iter().zip(posts(encounter)).filter(|it| it.1 == Post::Back);
        let distance = distance.as_ref().filter(|_| *field != Field::Brawl);
        Self {
            field: field.name().unwrap_or("walled"),
            width: if let Field::Walled(width) = *field { Some(width) } else { None },
            abreast: field.places(),
            distance: distance.map_or("0".into(), ToString::to_string),
            behind: behind.map(|it| it.0.name.clone()).collect(),
            text: ground(encounter),
        }
    }

    /// For fights among people who are not named.
    pub fn for_anyone(ground: &Ground) -> Self {
        let json = Self::of(&Encounter { ground: ground.clone(), ..Encounter::plain(Vec::new(), Vec::new()) });
        Self { text: json.text.replace(NOBODY_BEHIND, "mages and those who mean to shoot stand behind"), ..json }
    }
}

/// `Brand and Orc 9 to 18`.
pub fn names(all: &[&str]) -> String {
    list(runs(all))
}

/// `Brand`, `Orc 1`, `3` and `9 to 18`: numbered namesakes are run together.
fn runs(all: &[&str]) -> Vec<String> {
    fn numbered(name: &str) -> Option<(&str, u32)> {
        let (stem, digits) = name.rsplit_once(' ')?;
        Some((stem, digits.parse().ok().filter(|number: &u32| number.to_string() == digits)?))
    }
    let stem = |name| numbered(name).map(|it| it.0);
    let number = |name| numbered(name).map_or(0, |it| u64::from(it.1));
    let mut runs = Vec::new();
    for namesakes in all.chunk_by(|a, b| stem(a).is_some() && stem(a) == stem(b)) {
        let first = runs.len();
        for run in namesakes.chunk_by(|a, b| number(a) + 1 == number(b)) {
            match run {
                [from, _, .., to] => runs.push(format!("{} to {}", number(from), number(to))),
                _ => runs.extend(run.iter().map(|name| number(name).to_string())),
            }
        }
        runs[first] = stem(namesakes[0]).map_or(namesakes[0].to_owned(), |stem| format!("{stem} {}", runs[first]));
    }
    runs
}

/// Where the game master has put someone.
pub(super) fn placed(post: Post, gap: u16) -> String {
    let post = match post {
        Post::Front => "to the front",
        Post::Back => "to the back rank",
        Post::Round => "round the enemy's line",
        Post::OutOfReach => "out of reach",
    };
    let gap = if gap == 0 { String::new() } else { format!(", {} from the enemy", feet(gap)) };
    format!(" is moved {post}{gap}.")
}

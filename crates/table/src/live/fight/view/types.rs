//! A fight's view as it is sent. What a role may not know is absent or null.

use affray_fight::Fate;
use affray_gate::output::Line;
use serde::{Serialize, Serializer};

use crate::live::fight::tools::RuleBookView;

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct FightView {
    /// The round in progress or next, or the last if the fight is over.
    pub round: u32,
    pub book: RuleBookView,
    /// Whose turn it is, while a round waits for a roll.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub turn: Option<String>,
    pub verdict: Option<String>,
    /// The fight is over, but someone is to cure or tie, so another round can be played.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub aftermath: bool,
    pub prompt: Option<RollPrompt>,
    /// A brawl has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub field: Option<FieldView>,
    pub sides: Vec<SideView>,
    pub grapples: Vec<GrappleView>,
    /// Who is open to each deed.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    #[cfg_attr(feature = "ts", ts(optional, as = "Option<std::collections::BTreeMap<String, Vec<String>>>"))]
    pub targets: Vec<(&'static str, Vec<String>)>,
    /// What keeps combatants from their targets. Those who stand alike share a list.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub obstacles: Vec<Vec<Obstacle>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub conditions: Option<Vec<&'static str>>,
    /// `conditions` has only those of the grappling table.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub all_conditions: Vec<&'static str>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub manoeuvres: Vec<String>,
    /// The ground as the fight began, house rules in force, and abilities that are left to the game master.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub reminders: Option<Vec<String>>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct FieldView {
    pub text: String,
    /// How many the walls leave room for. Open ground has no walls.
    pub abreast: Option<u16>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PlaceView {
    /// Feet along the line, from the first who is on it.
    pub at: i32,
    /// His side faces the line's far end, and all others face its start.
    pub faces_on: bool,
    /// Feet from the enemy's front, as a move would give them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub distance: Option<u16>,
    #[cfg_attr(feature = "ts", ts(type = "'front' | 'back' | 'round' | 'out_of_reach'"))]
    pub post: &'static str,
    #[cfg_attr(
        feature = "ts",
        ts(type = "'abreast' | 'rear' | 'loose' | 'aloft' | 'second' | 'waiting' | 'out_of_reach'")
    )]
    pub footing: &'static str,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub routed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub cover: Option<u8>,
}

/// One reason why a deed cannot be aimed at some targets.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Obstacle {
    pub why: &'static str,
    /// The game master's word outranks it.
    pub outranked: bool,
    /// Told to go for one of them, he closes on him.
    pub closes: bool,
    pub targets: Vec<String>,
}

/// The roll that the table must make.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct RollPrompt {
    /// A combatant, or for initiative a side.
    pub who: String,
    pub purpose: String,
    pub dice: String,
    pub least: i32,
    pub most: i32,
    pub chance: Option<u8>,
    /// The least roll, if it is on a d20.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub needs: Option<u8>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct SideView {
    pub name: String,
    /// Whether the players see its figures.
    pub open: bool,
    /// For the game master, where sides take turns: whether its initiative is typed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub initiative_by_hand: Option<bool>,
    pub combatants: Vec<CombatantView>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct CombatantView {
    pub name: String,
    #[cfg_attr(feature = "ts", ts(type = "'standing' | 'fallen' | 'tied' | 'fled' | 'awaited' | 'absent'"))]
    pub state: Fate,
    /// When he will arrive or wake, for the game master.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub cue: Option<String>,
    pub held: bool,
    pub holding: Option<String>,
    pub effects: Vec<EffectView>,
    /// Of one who is on a field.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub place: Option<PlaceView>,
    /// His list among the view's `obstacles`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub obstacles: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub figures: Option<Figures>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub powers: Vec<PowerView>,
    /// Those that he can declare beyond the view's own, which are for anyone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub manoeuvres: Vec<String>,
    pub plan: Option<Plan>,
    /// Each deed that the combatant has the means for, and at how many targets.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    #[cfg_attr(feature = "ts", ts(optional, as = "Option<std::collections::BTreeMap<String, usize>>"))]
    pub deeds: Vec<(&'static str, usize)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub hidden: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub by_hand: Option<bool>,
    /// The figures are secret, though the side's are shown.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub veiled: bool,
    /// What the players call him, if an undo has left that unlike `name`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub known_as: Option<String>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Figures {
    pub class: String,
    /// As the rule book shows it.
    pub ac: i32,
    pub hp: i32,
    pub max_hp: i32,
    /// The chance of each kind of save, before any bonus that a power gives.
    #[serde(serialize_with = "as_map")]
    #[cfg_attr(feature = "ts", ts(as = "std::collections::BTreeMap<String, u8>"))]
    pub saves: Vec<(&'static str, u8)>,
    /// The least roll for each, if it is on a d20.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    #[cfg_attr(feature = "ts", ts(optional, as = "Option<std::collections::BTreeMap<String, u8>>"))]
    pub saves_need: Vec<(&'static str, u8)>,
    /// Immunities and the like, in words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub defences: Vec<String>,
    /// Levels lost, which `class` allows for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub drained: Option<u16>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dying: bool,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PowerView {
    pub name: String,
    pub text: String,
    pub on: &'static str,
    /// Using it is a deed, which can be declared.
    pub deed: bool,
    /// Nothing is against declaring it now.
    pub ready: bool,
    pub uses: Option<u16>,
    pub left: Option<u16>,
    /// As things stand, it would catch friends.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub catches_friends: bool,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct EffectView {
    pub name: String,
    pub text: String,
    pub rounds: Option<u16>,
}

/// What a combatant will do this round.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Plan {
    pub does: &'static str,
    /// The power used, or the manoeuvre that goes with an attack.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub power: Option<String>,
    pub targets: Vec<String>,
    pub attacks: Vec<PlannedAttack>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub threats: Vec<ThreatView>,
    pub scripted: bool,
    /// The deed is not the combatant's own choice.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ordered: bool,
    /// A target is hidden, and so is missing from `targets`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unseen_target: bool,
    /// He spends this round running at the enemy, whatever he is to do then.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub closing: bool,
    /// What the ranks have against an order that the game master's word lets stand.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outranks: Vec<String>,
    /// For the game master, why he chose as he did.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<String>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct PlannedAttack {
    pub target: String,
    pub damage: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<u8>,
    /// The least roll, if it is on a d20.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sum: Option<String>,
    /// Why a hit would do less, or nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ward: Option<String>,
}

/// A power that is declared, or that a declared attack or hold could set off.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ThreatView {
    pub power: String,
    /// How many of `victims` it will reach, if that is to be rolled.
    pub reach: Option<String>,
    pub victims: Vec<VictimView>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct VictimView {
    pub name: String,
    /// Of the user's own side, and the power means harm.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub friend: bool,
    /// Why the power can do nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ward: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to_hit: Option<u8>,
    /// The least roll, if it is on a d20.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hit_needs: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resistance: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub save: Option<PlannedSave>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct PlannedSave {
    pub kind: &'static str,
    pub chance: u8,
    /// The least roll, if it is on a d20.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub needs: Option<u8>,
    pub sum: String,
}

/// The hold on someone, the rope, and this round's try at either.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct GrappleView {
    pub victim: String,
    pub holders: Vec<String>,
    pub attempt: Option<GrappleAttempt>,
    pub rope: Option<Rope>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct GrappleAttempt {
    pub by: Vec<String>,
    pub keeping: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub working: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warnings: Option<Vec<String>>,
}

/// Rounds of tying.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Rope {
    pub by: String,
    pub done: u8,
    pub of: u8,
}

/// One step of the log.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct FightTold {
    pub lines: Vec<Line>,
    /// If the step ends a round.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub digest: Option<RoundDigest>,
}

/// What a whole round changed.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct RoundDigest {
    pub round: u32,
    /// How many steps before this one the round began.
    pub earlier_steps: u32,
    pub lines: Vec<Line>,
}

/// Keeps the order, which is that of a page's lists.
fn as_map<V: Serialize, S: Serializer>(pairs: &[(&str, V)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

//! An encounter's `[house_rules]`.

use std::collections::HashMap;

use affray_fight::{HouseRules, Share, Side};
use affray_gate::words::{fold_name, quote};
use affray_gate::{Fields, Node, Problem, Value};

use super::combatant::Draft;
use super::{keys, value};

/// What `critical = true` and `dying = true` mean.
const USUAL_CRITICAL: u8 = 5;
const USUAL_DYING: u16 = 10;

pub(super) fn read(encounter: &Fields<'_>, sides: &[String], drafts: &[Draft<'_>]) -> HouseRules {
    let fields = encounter
        .node("house_rules")
        .and_then(|node| encounter.gate.fields(node, "the house rules", keys::HOUSE_RULES));
    let rules = fields.map_or_else(HouseRules::default, |fields| rules(&fields, sides, drafts));
    for (fields, model) in drafts.iter().filter_map(|draft| Some((&draft.fields, draft.model.as_ref()?))) {
        let idle = |key, what: &str, rule| {
            let problem = Problem::new(format!("{what} unless its house rule is on"));
            let problem = problem.help(format!("add `{rule}` under [house_rules]"));
            fields.warn(key, problem.form_help("turn it on among the house rules"));
        };
        if model.back_rank && !rules.back_rank {
            idle("rank", "a back rank protects nobody", "back_rank = true");
        }
        if model.leader && rules.morale.is_empty() {
            idle("leader", "a leader's fall calls for no morale roll", "morale = 8");
        }
    }
    rules
}

fn rules(fields: &Fields<'_>, sides: &[String], drafts: &[Draft<'_>]) -> HouseRules {
    let flag = |key| fields.get(key, value::flag).unwrap_or(false);
    if flag("back_rank_idle") && !flag("back_rank") {
        fields
            .fault("back_rank_idle", Problem::new("there is no back rank to be idle").help("turn on `back_rank` too"));
    }
    HouseRules {
        back_rank: flag("back_rank"),
        back_rank_idle: flag("back_rank_idle"),
        max_attackers: fields.get("max_attackers", value::whole(1..=1000)),
        flee_at: by_side(fields, "flee_at", sides, share),
        morale: morale(fields, sides, drafts),
        ambush: fields.get("ambush", |node| side(value::text(node)?, sides)),
        critical: fields.get("critical", on_or(USUAL_CRITICAL, value::chance)).flatten().filter(|&roll| roll > 0),
        dying: fields.get("dying", on_or(USUAL_DYING, value::whole(1..=1000))).flatten(),
    }
}

/// With `morale = true`, a side stands on its leader's own morale, or else on its members' mean.
fn morale(fields: &Fields<'_>, sides: &[String], drafts: &[Draft<'_>]) -> Vec<(Side, u8)> {
    match fields.node("morale").map(value::flag) {
        Some(Ok(true)) => {}
        Some(Ok(false)) => return Vec::new(),
        _ => return by_side(fields, "morale", sides, value::morale),
    }
    let mut scores: HashMap<_, Vec<_>> = HashMap::new();
    for draft in drafts {
        let leads = draft.model.as_ref().is_some_and(|model| model.leader);
        let own = draft.morale.map(|chance| std::iter::repeat_n((leads, usize::from(chance)), draft.copies.len()));
        scores.entry(draft.side.as_deref().map(fold_name)).or_default().extend(own.into_iter().flatten());
    }
    let of_side = |(name, side): (&String, u16)| {
        let scores = scores.get(&Some(fold_name(name)))?;
        let is_led = scores.iter().any(|score| score.0);
        let counted: Vec<_> = scores.iter().filter(|score| score.0 == is_led).map(|score| score.1).collect();
        Some((Side(side), counted.iter().sum::<usize>().checked_div(counted.len())? as u8))
    };
    let morale: Vec<_> = sides.iter().zip(0..).filter_map(of_side).collect();
    if morale.is_empty() {
        fields.fault(
            "morale",
            Problem::new("nobody has a `morale` of his own")
                .help("give a score on 2d6, such as 8, or a chance to stand, such as 60%"),
        );
    }
    morale
}

/// A figure, or true for the usual one.
fn on_or<T>(usual: T, read: impl Fn(&Node) -> Result<T, Problem>) -> impl FnOnce(&Node) -> Result<Option<T>, Problem> {
    move |node| value::flag(node).map(|on| on.then_some(usual)).or_else(|_| read(node).map(Some))
}

pub(super) fn side(name: &str, sides: &[String]) -> Result<Side, Problem> {
    value::choice(name, "a side in this fight", sides.iter().map(String::as_str).zip((0..).map(Side)))
}

/// One figure for every side, or a table of sides and their figures.
fn by_side<T: Copy>(
    fields: &Fields<'_>,
    key: &str,
    sides: &[String],
    read: impl Fn(&Node) -> Result<T, Problem>,
) -> Vec<(Side, T)> {
    let Some(Value::Table(entries)) = fields.node(key).map(|node| &node.value) else {
        let figure = fields.get(key, read);
        return (0..sides.len() as u16).filter_map(|side| Some((Side(side), figure?))).collect();
    };
    let figures = entries.iter().take_while(|_| !fields.gate.has_too_many_faults()).filter_map(|entry| {
        fields.gate.pass(&entry.node, side(&entry.key, sides)).zip(fields.gate.pass(&entry.node, read(&entry.node)))
    });
    figures.collect()
}

fn share(node: &Node) -> Result<Share, Problem> {
    let text = value::text(node)?;
    let number = |digits: &str| digits.trim().parse::<u32>().ok();
    let fraction = || {
        if let Some(percent) = text.strip_suffix('%') {
            Some((number(percent)?, 100))
        } else if let Some((part, of)) = text.split_once('/') {
            Some((number(part)?, number(of)?))
        } else {
            let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
            Some((number(&format!("{whole}{decimals}"))?, 10u32.checked_pow(decimals.len() as u32)?))
        }
    };
    fraction().filter(|&(part, of)| (1..=of).contains(&part)).map(|(part, of)| Share { part, of }).ok_or_else(|| {
        Problem::new(format!("{} is not a share of a side", quote(text)))
            .help("write it as \"50%\", \"1/2\" or 0.5")
            .form_help("write it as 50%, 1/2 or 0.5")
    })
}

//! An encounter's `[house_rules]`.

use super::combatant::Draft;
use super::{keys, value};
use crate::input::gate::words::quote;
use crate::input::gate::{Fields, Node, Problem, Value};
use crate::percentile::{HouseRules, Share, Side};

pub(super) fn read(encounter: &Fields<'_>, sides: &[String], drafts: &[Draft<'_>]) -> HouseRules {
    let fields = encounter
        .node("house_rules")
        .and_then(|node| encounter.gate.fields(node, "the house rules", keys::HOUSE_RULES));
    let rules = fields.map_or_else(HouseRules::default, |fields| HouseRules {
        back_rank: fields.get("back_rank", value::flag).unwrap_or(false),
        max_attackers: fields.get("max_attackers", value::whole(1..=1000)),
        flee_at: flee_at(&fields, sides),
        ..HouseRules::default()
    });
    for draft in drafts.iter().filter(|draft| !rules.back_rank && draft.model.as_ref().is_some_and(|it| it.back_rank)) {
        let problem = Problem::new("a back rank protects nobody unless its house rule is on");
        let problem = problem.help("add `back_rank = true` under [house_rules]");
        draft.fields.warn("rank", problem.form_help("turn it on among the house rules"));
    }
    rules
}

/// One share for every side, or a table of sides and their shares.
fn flee_at(fields: &Fields<'_>, sides: &[String]) -> Vec<(Side, Share)> {
    let named = sides.iter().map(String::as_str).zip((0..).map(Side));
    let Some(Value::Table(entries)) = fields.node("flee_at").map(|node| &node.value) else {
        return fields
            .get("flee_at", share)
            .map_or_else(Vec::new, |share| named.map(|(_, side)| (side, share)).collect());
    };
    let shares = entries.iter().take_while(|_| !fields.gate.is_swamped()).filter_map(|entry| {
        let side = fields.gate.pass(&entry.node, value::choice(&entry.key, "a side in this fight", named.clone()));
        side.zip(fields.gate.pass(&entry.node, share(&entry.node)))
    });
    shares.collect()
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

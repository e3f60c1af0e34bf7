//! Obsidian's statblocks: YAML in a fence, with the rest of the note as its description.

use serde_json::Value as Json;

use crate::description::Voice;
use crate::row::Row;
use crate::text::pattern;
use crate::{Found, json_list, limits, prose};

const FENCE: &str = "```statblock";
/// No stat block is longer, and YAML is slow to read if it is nested without end.
const LONGEST: usize = 20_000;

pub(crate) fn looks_like(text: &str) -> bool {
    text.lines().any(|line| line.trim_end() == FENCE)
}

pub(crate) fn read(text: &str) -> Found {
    let (mut found, mut line) = (Found::default(), 1);
    for (place, part) in text.split(FENCE).enumerate().take(limits::IMPORTED + 2) {
        let (yaml, after) = part.split_once("\n```").unwrap_or((part, ""));
        let mut row = Row::at(line);
        line += part.matches('\n').count();
        if place == 0 {
            continue;
        }
        match (yaml.len() <= LONGEST).then(|| serde_norway::from_str::<Json>(yaml)) {
            Some(Ok(Json::Object(fields))) => json_list::put_all(&mut row, &fields, &mut found.unused),
            Some(Err(error)) => row.flaw = Some(format!("its statblock is not valid YAML: {error}")),
            _ => row.flaw = Some("its statblock is not a short list of keys and values".into()),
        }
        if let Some(name) = pattern!(r"(?m)^name: *(.+)$").captures(yaml).filter(|_| row.flaw.is_some()) {
            row.put_name_and_count(&name[1]);
        }
        // The next note begins with its properties, or its title.
        let end = pattern!(r"(?m)^(?:---\s*$|# )").find(after).map_or(after.len(), |it| it.start());
        row.describe(&prose::without_markup(&after[..end]), Voice::Description);
        found.rows.push(row);
    }
    found
}

//! Checks on an encounter that is being built.

use serde::Serialize;
use ts_rs::TS;

use crate::input::fight::armoury;
use crate::input::fight::outline::Outline;
use crate::input::{Checked, Fault, Faults, Source};
use crate::live::fight::secrets::party;
use crate::live::fight::setup::{self, Setup};
use crate::percentile::{Calling, Deed};
use crate::report;

/// The words that a form can offer, under the keys that take them.
#[derive(Debug, Serialize, TS)]
pub struct Choices {
    class: Vec<&'static str>,
    tactic: Vec<&'static str>,
    rank: Vec<&'static str>,
    armor: Vec<&'static str>,
    weapon: Vec<&'static str>,
}

/// An unfinished encounter, with its phrases spelt out.
#[derive(Debug, Serialize, TS)]
#[ts(rename = "EncounterDraft")]
pub struct Draft {
    #[ts(type = "{ combatant: Record<string, any>[], [key: string]: any }")]
    encounter: Outline,
    warnings: Vec<String>,
}

/// A whole encounter, as its tables and as a file.
#[derive(Debug, Serialize, TS)]
#[ts(rename = "ReviewedEncounter")]
pub struct Reviewed {
    #[serde(flatten)]
    draft: Draft,
    file: String,
    sides: Vec<String>,
    /// The side whose figures the players see, unless the game master says otherwise.
    party: Option<String>,
    notes: Vec<String>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Upload {
    OneSide(Draft),
    Whole(Reviewed),
}

pub fn choices() -> Choices {
    let armoury = armoury::built_in();
    Choices {
        class: Calling::ALL.map(Calling::name).into(),
        tactic: Deed::ALL.map(Deed::name).into(),
        rank: vec!["front", "back"],
        armor: armoury.armour.iter().map(|armour| armour.name.as_str()).collect(),
        weapon: armoury.weapons.iter().map(|weapon| weapon.name.as_str()).collect(),
    }
}

/// Passes if each combatant does, taken alone.
pub fn draft(outline: Outline) -> Result<Draft, Faults> {
    setup::within_limit(outline.combatant.len())?;
    let encounter = outline.spell_out()?;
    Ok(Draft { warnings: in_words(&encounter.check_each()?.warnings), encounter })
}

pub fn encounter(setup: &Setup) -> Result<Reviewed, Faults> {
    let Checked { value: (outline, encounter), warnings } = setup.read()?;
    let luck = ["seed", "rolls"].into_iter().filter(|key| outline.rest.contains_key(*key));
    let luck = luck.map(|key| format!("The table has dice of its own, and ignores the file's {key}."));
    let scripts = encounter.scripts.len();
    let scripted = (scripts > 0).then(|| report::plural(scripts, "scripted round") + ".");
    Ok(Reviewed {
        file: outline.toml()?,
        party: party(&encounter).map(|side| encounter.side_name(side).to_owned()),
        notes: report::fight::house_rules(&encounter).into_iter().chain(scripted).chain(luck).collect(),
        sides: encounter.sides,
        draft: Draft { encounter: outline, warnings: in_words(&warnings) },
    })
}

/// A file's bytes, in any encoding that the command line reads. A file of one side is a party to build on.
pub fn upload(bytes: &[u8]) -> Result<Upload, Faults> {
    let source = Source::read("the file", bytes, None)?;
    let is_one_side = |outline: &Outline| {
        let mut sides = outline.combatant.iter().map(|table| table["side"].as_str().map(str::to_lowercase));
        sides.next().is_some_and(|first| sides.all(|side| side == first))
    };
    match Outline::of_unfinished_file(&source) {
        Ok(Checked { value: party, .. }) if is_one_side(&party) => draft(party).map(Upload::OneSide),
        _ => encounter(&Setup { file: Some(source.text.clone()), ..Setup::default() }).map(Upload::Whole),
    }
}

fn in_words(warnings: &[Fault]) -> Vec<String> {
    warnings.iter().map(Fault::to_string).collect()
}

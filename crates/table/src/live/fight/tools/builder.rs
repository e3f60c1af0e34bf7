//! Checks on an encounter that is being built.

use std::collections::BTreeSet;

use affray_fight::{Calling, Deed, Field, Power, When};
use affray_fight_text::doubts;
use affray_fight_text::input::encounter::{self, Described};
use affray_fight_text::input::powers::Library;
use affray_fight_text::input::{Description, Sheet, armoury, value};
use affray_fight_text::report;
use affray_gate::output::plural;
use affray_gate::words::fold_name;
use affray_gate::{Checked, Fault, Faults, Form, Source};
use serde::{Deserialize, Serialize};

use crate::live::fight::secrets::party;
use crate::live::fight::setup::{self, Setup};

/// The words that a form can offer, under the keys that take them.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Choices {
    class: Vec<&'static str>,
    tactic: Vec<&'static str>,
    /// Beside the enemies' names.
    target: Vec<&'static str>,
    rank: Vec<&'static str>,
    /// Each name, with the feet between its walls.
    field: Vec<(&'static str, Option<u16>)>,
    armor: Vec<&'static str>,
    weapon: Vec<&'static str>,
    /// All but the manoeuvres.
    power: BTreeSet<&'static str>,
    manoeuvre: Vec<&'static str>,
    kind: BTreeSet<&'static str>,
}

#[derive(Debug, Deserialize)]
pub struct Caster {
    class: String,
    level: u16,
}

/// As they would be written in `powers`.
#[derive(Debug, Serialize)]
pub struct UsualPowers {
    powers: Vec<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct DraftOptions {
    /// How many of the last combatants are newcomers. A monster among them whose name is taken gets a letter.
    new: usize,
}

/// An unfinished encounter, with its phrases spelt out.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "EncounterDraft"))]
pub struct Draft {
    #[cfg_attr(feature = "ts", ts(type = "{ combatant: Record<string, any>[], [key: string]: any }"))]
    encounter: Description,
    warnings: Vec<String>,
}

/// A whole encounter, as its tables and as a file.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "ReviewedEncounter"))]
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
    let (armoury, powers) = (armoury::built_in(), Library::built_in().powers());
    Choices {
        class: Calling::ALL.map(Calling::name).into_iter().chain(["thief", "elf", "dwarf", "halfling"]).collect(),
        tactic: Deed::ALL.map(Deed::name).into(),
        target: vec!["sensible", "random", "weakest", "nearest"],
        rank: vec!["front", "back"],
        field: Field::NAMED
            .map(|(name, field)| (name, if let Field::Walled(feet) = field { Some(feet) } else { None }))
            .into(),
        armor: armoury.armour.iter().map(|armour| armour.name.as_str()).collect(),
        weapon: armoury.weapons.iter().map(|weapon| weapon.name.as_str()).collect(),
        power: powers.iter().filter(|power| power.when != When::Attack).map(|power| power.name.as_str()).collect(),
        manoeuvre: powers.iter().filter(|it| it.when == When::Attack).map(|it| it.name.as_str()).collect(),
        kind: powers.iter().filter_map(|power| power.kind()).collect(),
    }
}

pub fn usual_powers(Caster { class, level }: Caster) -> UsualPowers {
    let library = Library::built_in();
    let class = value::parse_class_and_level(&format!("{class} {level}")).ok().filter(|_| level > 0);
    let usual = class.map_or(&[][..], |(class, _)| library.usual(class));
    let is_as_listed = |power: &Power| library.powers().iter().any(|row| **row == *power);
    let names = usual.iter().map(|power| match power.uses.filter(|_| !is_as_listed(power)) {
        Some(uses) => format!("{} x{uses}", power.name),
        None => power.name.clone(),
    });
    UsualPowers { powers: names.collect() }
}

/// Passes if each combatant does, taken alone.
pub fn draft(form: &Form, DraftOptions { new }: DraftOptions) -> Result<Draft, Faults> {
    let Checked { value: encounter, warnings } = Description::of_unfinished_form(form, new)?;
    setup::within_limit(encounter.sheets().len())?;
    Ok(Draft { warnings: in_words(&warnings), encounter })
}

pub fn encounter(setup: &Setup) -> Result<Reviewed, Faults> {
    let Checked { value: Described { description, encounter }, mut warnings } = setup.read()?;
    warnings.extend(doubts::of_encounter(&encounter).into_iter().map(Fault::from));
    let roll_source =
        description.seed.get().and(Some("seed")).into_iter().chain(description.rolls.get().and(Some("rolls")));
    let roll_source = roll_source.map(|key| format!("The table has dice of its own, and ignores the file's {key}."));
    let scripts = encounter.scripts.len();
    let scripted = (scripts > 0).then(|| plural(scripts, "scripted round") + ".");
    let rules = report::powers::in_play(&encounter).chain(report::house_rules(&encounter));
    Ok(Reviewed {
        file: description.toml()?,
        party: party(&encounter).map(|side| encounter.side_name(side).to_owned()),
        notes: report::setting(&encounter).chain(rules).chain(scripted).chain(roll_source).collect(),
        sides: encounter.sides,
        draft: Draft { encounter: description, warnings: in_words(&warnings) },
    })
}

/// A file's bytes, in any encoding that the command line reads. A file of one side is a party to build on.
pub fn upload(bytes: &[u8]) -> Result<Upload, Faults> {
    let source = &Source::read("the file", bytes, None)?;
    let is_one_side = |sheets: &[Sheet]| {
        sheets.chunk_by(|a, b| fold_name(&a.side.or_default()) == fold_name(&b.side.or_default())).count() == 1
    };
    match encounter::read_unfinished(source) {
        Ok(Checked { value: party, .. }) if is_one_side(party.sheets()) => {
            draft(&party.written(), DraftOptions::default()).map(Upload::OneSide)
        }
        _ => encounter(&Setup { file: Some(source.text.clone()), ..Setup::default() }).map(Upload::Whole),
    }
}

fn in_words(warnings: &[Fault]) -> Vec<String> {
    warnings.iter().map(Fault::to_string).collect()
}

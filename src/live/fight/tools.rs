//! What the pages ask outside any fight: the calculators, and checks on an encounter being built.

use serde::Deserialize;
use serde_json::{Value, json};

use super::setup::{self, Setup};
use crate::input::fight::armoury;
use crate::input::fight::outline::Outline;
use crate::input::fight::phrase::{self, Phrase};
use crate::input::{Checked, Fault, Faults, Problem, Source, limits};
use crate::percentile::grapple::Contest;
use crate::percentile::to_hit::{self, Posture};
use crate::percentile::{Calling, Deed, Reach};
use crate::referee::doubts::{self, Mends};
use crate::report;
use crate::report::fight::sums;

const CONTROLS: Mends = Mends { modifier: "give a modifier", missile: "tick Missile", melee: "untick Missile" };

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hit {
    attacker: String,
    /// A phrase, or only its details: `ac 6`, or even `6`.
    target: String,
    #[serde(default)]
    missile: bool,
    #[serde(default)]
    held: bool,
    #[serde(default)]
    modifiers: Vec<String>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grapple {
    attackers: Vec<String>,
    victim: String,
    #[serde(default)]
    holding: bool,
}

impl Hit {
    pub fn work_out(&self) -> Result<Value, Faults> {
        let mut warnings = Vec::new();
        let mut attacker = one(&self.attacker, "attacker", &mut warnings)?.profile;
        // The target's class plays no part in the sum, so it may be left out.
        let key = if self.target.trim().parse::<i32>().is_ok() { "ac " } else { "" };
        let classless = format!("monster 1, {key}{}", self.target);
        let target = one(&self.target, "target", &mut warnings)
            .or_else(|faults| one(&classless, "target", &mut warnings).or(Err(faults)))?;
        if !target.has_ac {
            return Err(Problem::new("the target has no armour class").help("add `ac 6` or `chain` to it").into());
        }
        attacker.modifiers = self.modifiers.iter().map(|text| phrase::modifier(text)).collect::<Result<_, _>>()?;
        let reach = if self.missile { Reach::Missile } else { Reach::Melee };
        warnings.extend(doubts::of_hit(&attacker, reach, &target.profile, CONTROLS).into_iter().map(in_words));
        let sum = to_hit::sum(&attacker, reach, &target.profile, Posture { held: self.held, empty_handed: false });
        let chance = to_hit::chance(&sum);
        let terms = sum.terms.iter().map(|term| format!("{:+} ({})", term.value, sums::reason(&term.reason)));
        let total = format!("{} in all{}", sum.total, sums::clamped(sum.total, chance));
        Ok(json!({ "chance": chance, "working": Vec::from_iter(terms.chain([total])), "warnings": warnings }))
    }
}

impl Grapple {
    pub fn work_out(&self) -> Result<Value, Faults> {
        let (mut team, mut warnings) = (Vec::new(), Vec::new());
        for text in &self.attackers {
            let Phrase { count, profile, .. } = read(text, "grappler", &mut warnings)?;
            team.extend(std::iter::repeat_n(profile, count));
            if team.len() > limits::COMBATANTS {
                return Err(Problem::new(format!("a pile-on has at most {} grapplers", limits::COMBATANTS)).into());
            }
        }
        if team.is_empty() {
            return Err(Problem::new("nobody is grappling").help("for example: fighter 6, str +10, chain").into());
        }
        let victim = one(&self.victim, "victim", &mut warnings)?.profile;
        let contest = Contest::between(&team, &victim, self.holding);
        let name = |who: usize| team[who].class.to_string();
        warnings.extend(doubts::of_grapple(&team, &victim, &contest).into_iter().map(in_words));
        let working = sums::contest(&contest, name, &victim.class.to_string());
        Ok(json!({ "chance": contest.chance, "working": working, "warnings": warnings }))
    }
}

fn in_words(doubt: Problem) -> String {
    Fault::from(doubt).to_string()
}

fn read(text: &str, role: &str, warnings: &mut Vec<String>) -> Result<Phrase, Faults> {
    let about = |fault: Fault| Fault::from(fault.problem.about(&format!("the {role}")));
    let checked = phrase::read(text).map_err(|faults| Faults(faults.0.into_iter().map(about).collect()))?;
    warnings.extend(checked.warnings.into_iter().map(|warning| about(warning).to_string()));
    Ok(checked.value)
}

fn one(text: &str, role: &str, warnings: &mut Vec<String>) -> Result<Phrase, Faults> {
    match read(text, role, warnings)? {
        Phrase { count: count @ 2.., .. } => {
            Err(Problem::new(format!("the {role} is one combatant, not {count}")).help("drop the count").into())
        }
        phrase => Ok(phrase),
    }
}

/// The words that a form can offer.
pub fn choices() -> Value {
    let armoury = armoury::built_in();
    json!({
        "class": Calling::ALL.map(Calling::name),
        "tactic": Deed::ALL.map(Deed::name),
        "rank": ["front", "back"],
        "armor": Vec::from_iter(armoury.armour.iter().map(|armour| &armour.name)),
        "weapon": Vec::from_iter(armoury.weapons.iter().map(|weapon| &weapon.name)),
    })
}

/// An unfinished encounter with its phrases spelt out, if each combatant passes on his own.
pub fn draft(outline: Outline) -> Result<Value, Faults> {
    let outline = setup::spell_out(outline)?;
    let warnings = Vec::from_iter(outline.check_each()?.warnings.iter().map(Fault::to_string));
    Ok(json!({ "encounter": outline, "warnings": warnings }))
}

/// A whole encounter, as its tables and as a file.
pub fn encounter(setup: &Setup) -> Result<Value, Faults> {
    let Checked { value: (outline, encounter), warnings } = setup.read()?;
    let luck = ["seed", "rolls"].into_iter().filter(|key| outline.rest.contains_key(*key));
    let luck = luck.map(|key| format!("The table has dice of its own, and ignores the file's {key}."));
    let scripted = (!encounter.scripts.is_empty()).then(|| report::plural(encounter.scripts.len(), "scripted round"));
    Ok(json!({
        "file": outline.toml()?,
        "encounter": outline,
        "party": super::secrets::party(&encounter).map(|side| encounter.side_name(side)),
        "sides": encounter.sides,
        "notes": Vec::from_iter(report::fight::house_rules(&encounter).into_iter().chain(scripted.map(|it| it + ".")).chain(luck)),
        "warnings": Vec::from_iter(warnings.iter().map(Fault::to_string)),
    }))
}

/// The same for a file's bytes, in any encoding that the command line reads. A file of one side
/// is a party to build on, and is answered as a draft.
pub fn upload(bytes: &[u8]) -> Result<Value, Faults> {
    let source = Source::read("the file", bytes, None)?;
    let is_one_side = |outline: &Outline| {
        let mut sides = outline.combatant.iter().map(|table| table["side"].as_str().map(str::to_lowercase));
        sides.next().is_some_and(|first| sides.all(|side| side == first))
    };
    match Outline::of_unfinished_file(&source) {
        Ok(Checked { value: party, .. }) if is_one_side(&party) => draft(party),
        _ => encounter(&Setup { file: Some(source.text.clone()), ..Setup::default() }),
    }
}

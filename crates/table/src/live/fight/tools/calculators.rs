//! The to-hit and grappling calculators.

use affray_fight::grapple::Contest;
use affray_fight::to_hit::{self, Posture};
use affray_fight::{Condition, Reach};
use affray_fight_text::doubts::{self, Hints};
use affray_fight_text::input::phrase::{self, Phrase};
use affray_fight_text::input::rules::Chosen;
use affray_fight_text::limits;
use affray_fight_text::report::sums;
use affray_gate::{Checked, Fault, Faults, Problem};
use serde::{Deserialize, Serialize};

const CONTROLS: Hints = Hints { modifier: "give a modifier", missile: "tick Missile", melee: "untick Missile" };

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hit {
    #[serde(default)]
    rules: serde_json::Value,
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
    #[serde(default)]
    rules: serde_json::Value,
    attackers: Vec<String>,
    victim: String,
    #[serde(default)]
    holding: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Calculation {
    pub chance: u8,
    /// The least roll, if it is on a d20.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub needs: Option<u8>,
    pub working: Vec<String>,
    pub warnings: Vec<String>,
}

impl Hit {
    pub fn work_out(&self) -> Result<Calculation, Faults> {
        let (rules, mut warnings) = (Chosen::of_json(&self.rules)?, Vec::new());
        let (book, die) = (&rules.book, rules.book.die());
        let mut attacker = Input::ATTACKER.one(phrase::read(&self.attacker, &rules), &mut warnings)?.profile;
        let target = Input::TARGET.one(phrase::target(&self.target, &rules), &mut warnings)?;
        if !target.has_ac {
            let problem = Problem::new("the target has no armour class").help("add `ac 6` or `chain` to it");
            return Err(problem.at_field(Input::TARGET.key).into());
        }
        let modifiers = self.modifiers.iter().map(|text| phrase::modifier(text, die));
        attacker.modifiers = modifiers.collect::<Result<_, _>>().map_err(|problem| problem.at_field("modifiers"))?;
        let reach = if self.missile { Reach::Missile } else { Reach::Melee };
        warnings.extend(doubts::of_hit(book, &attacker, reach, &target.profile, CONTROLS).into_iter().map(in_words));
        let held = self.held || target.profile.conditions.iter().any(Condition::is_helpless);
        let sum = to_hit::sum(book, &attacker, reach, &target.profile, Posture { held, ..Posture::default() });
        let chance = die.to_hit(sum.total);
        Ok(Calculation { chance, needs: die.needs(chance), working: sums::steps(book, &sum, chance), warnings })
    }
}

impl Grapple {
    pub fn work_out(&self) -> Result<Calculation, Faults> {
        let (rules, mut team, mut warnings) = (Chosen::of_json(&self.rules)?, Vec::new(), Vec::new());
        for text in &self.attackers {
            let Phrase { count, profile, .. } = Input::GRAPPLER.take(phrase::read(text, &rules), &mut warnings)?;
            team.extend(std::iter::repeat_n(profile, count));
            if team.len() > limits::COMBATANTS {
                let problem = Problem::new(format!("a pile-on has at most {} grapplers", limits::COMBATANTS));
                return Err(problem.at_field(Input::GRAPPLER.key).into());
            }
        }
        if team.is_empty() {
            let problem = Problem::new("nobody is grappling").help("for example: fighter 6, str +10, chain");
            return Err(problem.at_field(Input::GRAPPLER.key).into());
        }
        let victim = Input::VICTIM.one(phrase::read(&self.victim, &rules), &mut warnings)?.profile;
        let contest = Contest::between(&team, &victim, self.holding);
        warnings.extend(doubts::of_grapple(&team, &victim, &contest).into_iter().map(in_words));
        let working = sums::contest(&contest, |who| team[who].class.to_string(), &victim.class.to_string());
        Ok(Calculation { chance: contest.chance, needs: None, working, warnings })
    }
}

fn in_words(doubt: Problem) -> String {
    Fault::from(doubt).to_string()
}

/// A calculator's field that takes a phrase.
struct Input {
    key: &'static str,
    subject: &'static str,
}

impl Input {
    const ATTACKER: Self = Self { key: "attacker", subject: "the attacker" };
    const TARGET: Self = Self { key: "target", subject: "the target" };
    const GRAPPLER: Self = Self { key: "attackers", subject: "the grappler" };
    const VICTIM: Self = Self { key: "victim", subject: "the victim" };

    fn take(&self, read: Result<Checked<Phrase>, Faults>, warnings: &mut Vec<String>) -> Result<Phrase, Faults> {
        let placed = |fault: Fault| fault.problem.at_field(self.key).about(self.subject);
        let checked = read.map_err(|faults| Faults(faults.0.into_iter().map(placed).collect()))?;
        warnings.extend(checked.warnings.into_iter().map(|warning| placed(warning).to_string()));
        Ok(checked.value)
    }

    fn one(&self, read: Result<Checked<Phrase>, Faults>, warnings: &mut Vec<String>) -> Result<Phrase, Faults> {
        match self.take(read, warnings)? {
            Phrase { count: count @ 2.., .. } => {
                let problem = Problem::new(format!("{} is one combatant, not {count}", self.subject));
                Err(problem.help("drop the count").at_field(self.key).into())
            }
            phrase => Ok(phrase),
        }
    }
}

//! `affray grapple`

use affray_fight::grapple::Contest;
use affray_fight::{Die, Profile};
use affray_fight_text::input::phrase::{self, Phrase};
use affray_fight_text::input::rules::Chosen;
use affray_fight_text::report::sums;
use affray_fight_text::{doubts, limits};
use affray_gate::Problem;
use affray_gate::output::Line;
use clap::Args;
use serde::Serialize;

use super::console::{Console, Failure};
use super::roll_flags::OneRoll;
use super::rules_flag::RulesFlag;
use super::{Done, hit};

/// Work out a grapple or a pile-on, term by term
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  affray grapple \"scout 5, dex +10, rear\" \"2 x fighter 3\" --on \"monster 4+1, chain, armed\""
)]
pub struct Grapple {
    /// Each grappler, as in "fighter 6, str +10, chain" or "3 x monster 1"
    #[arg(required = true)]
    attackers: Vec<String>,
    /// The victim
    #[arg(long, value_name = "PHRASE")]
    on: String,
    /// They hold the victim already, and roll to keep the hold
    #[arg(long)]
    holding: bool,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    roll: OneRoll,
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    contest: Contest,
    roll: Option<u8>,
    success: Option<bool>,
    seed: Option<u64>,
}

/// A phrase for each grappler, with counts spelt out.
pub fn team(console: &mut Console, texts: &[String], rules: &Chosen) -> Result<Vec<Phrase>, Failure> {
    let mut team = Vec::new();
    for text in texts {
        let phrase = console.accept(phrase::read(text, rules))?;
        team.extend(std::iter::repeat_n(phrase.clone(), phrase.count));
        if team.len() > limits::COMBATANTS {
            return Err(Problem::new(format!("a pile-on has at most {} grapplers", limits::COMBATANTS)).into());
        }
    }
    Ok(team)
}

impl Grapple {
    pub fn run(self, console: &mut Console) -> Done {
        let rules = self.rules.chosen(console)?;
        let team: Vec<Profile> =
            team(console, &self.attackers, &rules)?.into_iter().map(|phrase| phrase.profile).collect();
        let victim = hit::one(console, &self.on, &rules, "victim")?.profile;
        let contest = Contest::between(&team, &victim, self.holding);
        let name = |who: usize| team[who].class.to_string();

        console.warn_of(doubts::of_grapple(&team, &victim, &contest));
        let rolled = self.roll.against(Die::D100.need(contest.chance), "the grapple", console)?;

        let (aim, success, failure) = match self.holding {
            true => ("to keep the hold", "The hold is kept.", "He breaks free."),
            false => ("to seize him", "Seized.", "No hold."),
        };
        let mut lines = vec![hit::headline(aim, Die::D100, contest.chance)];
        lines.extend(
            sums::contest(&contest, name, &victim.class.to_string()).iter().map(|step| Line::at(1).plain(step)),
        );
        lines.extend(hit::result(Die::D100, rolled, success, failure));
        let (roll, success) = rolled.unzip();
        console.answer(&Answer { contest, roll: roll.flatten(), success, seed: self.roll.seed }, lines)
    }
}

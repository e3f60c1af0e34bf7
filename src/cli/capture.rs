//! `affray capture`

use affray_fight::grapple::Contest;
use affray_fight::odds::capture;
use affray_gate::Problem;
use affray_gate::output::{Line, Table, chance, plural};
use clap::Args;
use serde_json::json;

use super::console::Console;
use super::rules_flag::RulesFlag;
use super::{Done, grapple, hit};

/// The exact chance that a team seizes, holds and ties a victim within so many rounds
#[derive(Debug, Args)]
#[command(
    after_help = "Example:\n  affray capture \"fighter 6, str +10\" \"2 x scout 4\" --on \"monster 4+1, armed\" --rounds 6"
)]
pub struct Capture {
    /// Each grappler, as in "fighter 6, str +10". One more helper is taken to have the rope
    #[arg(required = true)]
    attackers: Vec<String>,
    /// The victim
    #[arg(long, value_name = "PHRASE")]
    on: String,
    /// Within this many rounds
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=1000))]
    rounds: u32,
    /// While free, the victim attacks a grappler, and a hit spoils that one's grapple. Each needs an AC
    #[arg(long)]
    fights_back: bool,
    #[command(flatten)]
    rules: RulesFlag,
}

impl Capture {
    pub fn run(self, console: &mut Console) -> Done {
        let rules = self.rules.chosen(console)?;
        let phrases = grapple::team(console, &self.attackers, &rules)?;
        if self.fights_back && phrases.iter().any(|phrase| !phrase.has_ac) {
            return Err(Problem::new("a grappler has no armour class to be attacked at")
                .help("add `ac 6` or `chain` to each")
                .into());
        }
        let team: Vec<_> = phrases.into_iter().map(|phrase| phrase.profile).collect();
        let victim = hit::one(console, &self.on, &rules, "victim")?.profile;
        let tied = capture::by_round(&rules.book, &team, &victim, self.fights_back, self.rounds)
            .map_err(|error| Problem::new(error.to_string()).help("write it as an encounter, and use `affray odds`"))?;
        let [seize, keep] = [false, true].map(|keeping| Contest::between(&team, &victim, keeping).chance);
        let within = tied.last().copied().unwrap_or(0.0);
        // Certainty is out of reach, since 00 always fails.
        let percent = |tied: f64| chance::exact(tied.min(0.999_999));

        let mut table = Table::new(["By round", "Tied", ""]);
        for (round, &so_far) in (1..tied.len() + 1).zip(&tied).rev().step_by(tied.len().div_ceil(20)).rev() {
            table.row([round.to_string(), percent(so_far), chance::bar(so_far)]);
        }
        let left_out = match self.fights_back {
            true => "Left out: the damage of his blows, and anyone else in the fight.",
            false => "Left out: his blows (see --fights-back), and anyone else in the fight.",
        };
        let headline =
            Line::heading(format!("{} to have him tied within {}.", percent(within), plural(self.rounds, "round")));
        let steps = Line::at(1)
            .plain(format!("They seize him on {seize}, then must keep the hold on {keep} for two rounds running."));
        let lines = [headline, steps].into_iter().chain(table.lines(1)).chain([Line::blank().faint(left_out)]);
        let object = json!({
            "method": "exact",
            "rounds": self.rounds,
            "probability": within,
            "by_round": tied,
            "chance_to_seize": seize,
            "chance_to_keep": keep,
            "left_out": [left_out],
        });
        console.answer(&object, lines)
    }
}

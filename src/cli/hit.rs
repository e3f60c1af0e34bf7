//! `affray hit`

use affray_fight::to_hit::{self, Posture};
use affray_fight::{Condition, Modifier, Profile, Reach};
use affray_fight_text::doubts::{self, Hints};
use affray_fight_text::input::phrase::{self, Phrase};
use affray_fight_text::input::value;
use affray_fight_text::report::sums;
use affray_gate::Problem;
use affray_gate::output::{Line, rolls};
use clap::{ArgGroup, Args};
use serde_json::json;

use super::Done;
use super::console::{Console, Failure, for_flag};
use super::roll_flags::OneRoll;

const FLAGS: Hints =
    Hints { modifier: "give a --modifier", missile: "add --missile", melee: "drop --missile, --range and --cover" };

/// Work out a chance to hit, term by term
#[derive(Debug, Args)]
#[command(group = ArgGroup::new("target").required(true))]
#[command(
    after_help = "Example:\n  affray hit \"scout 4, dex +5\" --ac -1 --missile --modifier darkness=-10 --roll 37\n  affray hit \"fighter 3, long bow\" --ac 6 --range 150 --cover 20"
)]
pub struct Hit {
    /// The attacker, as in "fighter 5, str +10, weapon +1" or "monster 4+1, armed"
    attacker: String,
    /// The target's armour class, which descends from 9
    #[arg(long, group = "target", allow_hyphen_values = true, value_parser = |text: &str| value::parse_ac(text).map_err(for_flag))]
    ac: Option<i32>,
    /// The target in full, as in "fighter 3, chain +1, shield, defense +5"
    #[arg(long, group = "target", value_name = "PHRASE")]
    on: Option<String>,
    /// The attack is thrown or shot
    #[arg(long)]
    missile: bool,
    /// It is thrown or shot from this far, with his weapon's ranges
    #[arg(long, value_name = "FEET", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| value::parse_feet(text).map_err(for_flag))]
    range: Option<u16>,
    /// It is thrown or shot at one whose cover takes this percentage off
    #[arg(long, value_name = "PERCENT", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| value::parse_chance(text).map_err(for_flag))]
    cover: Option<u8>,
    /// The target is held or tied
    #[arg(long)]
    held: bool,
    /// A percentage, with or without a label: -10, bless=+5. May be repeated
    #[arg(long, allow_hyphen_values = true, value_parser = |text: &str| phrase::modifier(text).map_err(for_flag))]
    modifier: Vec<Modifier>,
    #[command(flatten)]
    roll: OneRoll,
}

/// A phrase where a count would make no sense.
pub fn one(console: &mut Console, text: &str, role: &str) -> Result<Phrase, Failure> {
    just_one(console.accept(phrase::read(text))?, role)
}

fn just_one(phrase: Phrase, role: &str) -> Result<Phrase, Failure> {
    if phrase.count > 1 {
        return Err(Problem::new(format!("the {role} is one combatant, not {}", phrase.count))
            .help("drop the count")
            .into());
    }
    Ok(phrase)
}

impl Hit {
    pub fn run(self, console: &mut Console) -> Done {
        let mut attacker = one(console, &self.attacker, "attacker")?.profile;
        let target = match (&self.on, self.ac) {
            (Some(text), _) => Some(just_one(console.accept(phrase::target(text))?, "target")?)
                .filter(|it| it.has_ac)
                .map(|it| it.profile),
            (None, ac) => ac.map(|ac| Profile::plain(attacker.class, ac)),
        };
        let target =
            target.ok_or_else(|| Problem::new("the target has no armour class").help("add `ac 6` or `chain` to it"))?;
        let is_shot = self.missile || self.range.is_some() || self.cover.is_some();
        let reach = if is_shot { Reach::Missile } else { Reach::Melee };
        console.warn_of(self.ac.and_then(value::ascending_ac));
        console.warn_of(doubts::of_hit(&attacker, reach, &target, FLAGS));
        if let Some(feet) = self.range {
            console.warn_of(doubts::of_range(&attacker, feet)?);
        }
        attacker.modifiers = self.modifier;
        let held = self.held || target.conditions.iter().any(Condition::is_helpless);
        let mut sum = to_hit::sum(&attacker, reach, &target, Posture { held, empty_handed: false });
        if let Some(feet) = self.range {
            to_hit::of_range(&mut sum, attacker.missile.ranges, feet);
        }
        to_hit::of_cover(&mut sum, self.cover.unwrap_or(0));
        let chance = to_hit::chance(&sum);
        let rolled = self.roll.against(chance, "the attack", console)?;

        let mut lines = vec![headline("to hit", chance)];
        lines.extend(sums::column(&sum, chance));
        lines.extend(result(rolled, "Hit.", "Miss."));
        let (roll, hit) = rolled.unzip();
        let answer = json!({ "chance": chance, "sum": sum, "roll": roll, "hit": hit, "seed": self.roll.seed });
        console.answer(&answer, lines)
    }
}

pub fn headline(what: &str, chance: u8) -> Line {
    match chance {
        0 => Line::heading(format!("No chance {what} (0%).")).plain(" Do not roll."),
        _ => Line::heading(format!("{chance}% {what}.")).plain(format!(" Roll {chance} or less on d100.")),
    }
}

pub fn result(rolled: Option<(Option<u8>, bool)>, success: &str, failure: &str) -> Option<Line> {
    let (roll, succeeded) = rolled?;
    let line = Line::of(roll.map_or(String::new(), |roll| format!("Rolled {}. ", rolls::d100(roll))));
    Some(if succeeded { line.success(success) } else { line.harm(failure) })
}

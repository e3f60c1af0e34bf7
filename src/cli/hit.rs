//! `affray hit`

use affray_fight::to_hit::{self, Posture};
use affray_fight::{Condition, Die, Profile, Reach};
use affray_fight_text::doubts::{self, Hints};
use affray_fight_text::input::phrase::{self, Phrase};
use affray_fight_text::input::rules::{self, Chosen};
use affray_fight_text::input::value;
use affray_fight_text::report::sums;
use affray_gate::Problem;
use affray_gate::output::{Line, rolls};
use clap::{ArgGroup, Args};
use serde_json::json;

use super::Done;
use super::console::{Console, Failure, for_flag};
use super::roll_flags::OneRoll;
use super::rules_flag::RulesFlag;

const FLAGS: Hints =
    Hints { modifier: "give a --modifier", missile: "add --missile", melee: "drop --missile, --range and --cover" };

/// Work out a chance to hit, term by term
#[derive(Debug, Args)]
#[command(group = ArgGroup::new("target").required(true))]
#[command(
    after_help = "Example:\n  affray hit \"scout 4, dex +5\" --ac -1 --missile --modifier darkness=-10 --roll 37\n  affray hit \"fighter 3, long bow\" --ac 6 --range 150 --cover 20\n  affray hit \"elf 2, str 17\" --ac 5 --rules d20"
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
    /// A percentage, with or without a label: -10, bless=+5. On a d20, -4 to +4 are points. May be repeated
    #[arg(long, allow_hyphen_values = true)]
    modifier: Vec<String>,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    roll: OneRoll,
}

/// A phrase where a count would make no sense.
pub fn one(console: &mut Console, text: &str, rules: &Chosen, role: &str) -> Result<Phrase, Failure> {
    just_one(console.accept(phrase::read(text, rules))?, role)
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
        let rules = self.rules.chosen(console)?;
        let (book, die) = (&rules.book, rules.book.die());
        let mut attacker = one(console, &self.attacker, &rules, "attacker")?.profile;
        let ac = self.ac.map(|ac| rules::descending(book, ac));
        let target = match (&self.on, ac) {
            (Some(text), _) => Some(just_one(console.accept(phrase::target(text, &rules))?, "target")?)
                .filter(|it| it.has_ac)
                .map(|it| it.profile),
            (None, ac) => ac.map(|ac| Profile::plain(attacker.class, ac)),
        };
        let target =
            target.ok_or_else(|| Problem::new("the target has no armour class").help("add `ac 6` or `chain` to it"))?;
        let is_shot = self.missile || self.range.is_some() || self.cover.is_some();
        let reach = if is_shot { Reach::Missile } else { Reach::Melee };
        console.warn_of(ac.and_then(value::ascending_ac));
        console.warn_of(doubts::of_hit(book, &attacker, reach, &target, FLAGS));
        if let Some(feet) = self.range {
            console.warn_of(doubts::of_range(&attacker, feet)?);
        }
        let modifiers =
            self.modifier.iter().map(|text| phrase::modifier(text, die).map_err(|it| it.about("--modifier")));
        attacker.modifiers = modifiers.collect::<Result<_, _>>()?;
        let percentages = attacker.modifiers.iter().map(|it| (it.label.as_str(), it.to_hit));
        let percentages = percentages.chain([("--cover", self.cover.unwrap_or(0).into()), ("defense", target.defense)]);
        console.warn_of(percentages.filter_map(|(what, percent)| rules::of_lost_percent(book, what, percent)));
        let held = self.held || target.conditions.iter().any(Condition::is_helpless);
        let mut sum = to_hit::sum(book, &attacker, reach, &target, Posture { held, empty_handed: false });
        if let Some(feet) = self.range {
            to_hit::of_range(&mut sum, book, attacker.missile.ranges, feet);
        }
        to_hit::of_cover(&mut sum, die, self.cover.unwrap_or(0));
        let chance = die.to_hit(sum.total);
        let rolled = self.roll.against(die.need(chance), "the attack", console)?;

        let mut lines = vec![headline("to hit", die, chance)];
        lines.extend(sums::column(book, &sum, chance));
        lines.extend(result(die, rolled, "Hit.", "Miss."));
        let (roll, hit) = rolled.unzip();
        let answer = json!({ "chance": chance, "needs": die.needs(chance), "rules": book.name, "sum": sum, "roll": roll, "hit": hit, "seed": self.roll.seed });
        console.answer(&answer, lines)
    }
}

pub fn headline(what: &str, die: Die, chance: u8) -> Line {
    let need = die.need(chance);
    match chance {
        0 => Line::heading(format!("No chance {what} (0%).")).plain(" Do not roll."),
        _ => Line::heading(format!("{chance}% {what}.")).plain(format!(
            " Roll {} on d{}.",
            rolls::need(need),
            need.sides()
        )),
    }
}

pub fn result(die: Die, rolled: Option<(Option<u8>, bool)>, success: &str, failure: &str) -> Option<Line> {
    let (roll, succeeded) = rolled?;
    let line = Line::of(roll.map_or(String::new(), |roll| format!("Rolled {}. ", sums::face(die, roll))));
    Some(if succeeded { line.success(success) } else { line.harm(failure) })
}

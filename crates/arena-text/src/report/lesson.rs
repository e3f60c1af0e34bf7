//! A lesson's goals in words.

use affray_arena::coach::lessons::Goal;
use affray_gate::output::plural;

pub fn goal(goal: Goal, opponent: &str) -> String {
    match goal {
        Goal::LandBlows(least) => format!("Land {}.", plural(least, "blow")),
        Goal::Deal(least) => format!("Deal {least} damage."),
        Goal::StayUnhurt => "Take no damage.".into(),
        Goal::Sweep => format!("Sweep {opponent} off his feet."),
        Goal::Hold => format!("Get a hold on {opponent}."),
        Goal::Weaken => format!("End the set with {opponent} at half strength."),
        Goal::StayStrong => "Stay at full strength yourself.".into(),
        Goal::GiveAwayAtMost(most) => format!("On average, take at most {most} more damage than you deal."),
    }
}

/// How near the pupil came, if there is a figure for it.
pub fn reached(goal: Goal, reached: i32) -> Option<String> {
    Some(match goal {
        Goal::LandBlows(_) => format!("You landed {reached}."),
        Goal::Deal(_) => format!("You dealt {reached}."),
        Goal::StayUnhurt if reached > 0 => format!("You took {reached}."),
        Goal::GiveAwayAtMost(_) if reached < 0 => format!("You dealt {} more.", -reached),
        Goal::GiveAwayAtMost(_) => format!("You took {reached} more."),
        _ => return None,
    })
}

//! What the game master can do.

use affray_dice::Silent;
use affray_fight::Ending;
use affray_fight_text::input::script;
use affray_fight_text::input::value::Names;
use affray_fight_text::report::veiled::Passage;
use affray_fight_text::{doubts, report};
use affray_gate::output::Line;
use affray_gate::{Checked, Fault, Form, Problem, rolls};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::orders::has_deeds;
use super::round::Progress;
use super::{LiveFight, Record, refuse};
use crate::live::Refusal;

/// Its forms have the keys of a file. They are typed as they are played, when their faults can be placed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "FightAction"))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Action {
    /// Plays the round as declared, up to the first roll that is made by hand.
    Round,
    /// Answers the prompt. With no total, the program makes this roll.
    Roll {
        #[cfg_attr(feature = "ts", ts(as = "Option<String>", optional))]
        total: Option<Value>,
    },
    /// The program makes the rest of this round's rolls, or this ruling's.
    Finish,
    /// A file's `declare` entry, which stands until it is changed.
    Declare(#[cfg_attr(feature = "ts", ts(type = "Declare"))] Form),
    /// Leaves the deed and its target to the combatant again.
    Undeclare {
        who: Names,
    },
    /// A file's `gm` entry, which happens at once.
    Gm(#[cfg_attr(feature = "ts", ts(type = "Ruling"))] Form),
    Reinforce {
        #[cfg_attr(feature = "ts", ts(type = "Array<string | Sheet>"))]
        combatants: Vec<Value>,
        /// Whether they may start a side. Unless it is given, they may if its name is like no other's.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "ts", ts(optional))]
        new_side: Option<bool>,
    },
    /// Replaces one combatant's table.
    Edit {
        who: Names,
        #[cfg_attr(feature = "ts", ts(type = "Sheet"))]
        combatant: Form,
    },
    Dice {
        who: Names,
        by_hand: bool,
    },
    /// Whether a side's initiative is typed, even if none of it has his own dice.
    Initiative {
        side: String,
        by_hand: bool,
    },
    Hide {
        who: Names,
        hidden: bool,
    },
    /// Gives the players the name that an undo has brought back.
    Unmask {
        who: Names,
    },
    /// Whether the players see a side's figures.
    Figures {
        side: String,
        open: bool,
    },
}

impl LiveFight {
    pub(super) fn apply(&mut self, action: &Action) -> Result<Record, Refusal> {
        // Any new word may break a stalemate, and the next round will tell.
        if matches!(
            action,
            Action::Declare(_)
                | Action::Undeclare { .. }
                | Action::Gm(_)
                | Action::Edit { .. }
                | Action::Reinforce { .. }
        ) {
            self.situation.stalled = false;
        }
        let (before, mut record) = (self.outcome(), Record::default());
        match (action, self.progress.clone()) {
            (Action::Hide { who, hidden }, _) => {
                script::who(&self.encounter, who)?.into_iter().for_each(|who| self.hide(who, *hidden));
                self.tell_engine_of_hidden();
            }
            (Action::Unmask { who }, _) => {
                for who in script::who(&self.encounter, who)? {
                    self.make_known_as(who, &self.encounter[who].name.clone());
                }
            }
            (Action::Figures { side, open }, _) => self.show_figures(self.side_called(side)?, *open),
            (Action::Roll { total }, Some(mut progress)) => {
                let answer = total.as_ref().map(|total| self.answer(total)).transpose().map_err(refuse)?;
                record.summary = Some(answer.map_or("the program's roll".into(), |it| format!("the roll of {it}")));
                progress.answers.push(answer);
                self.play(progress, false, &mut record);
            }
            (Action::Finish, Some(progress)) => {
                record.summary = Some(format!("the rest of {}", self.in_play(&progress)));
                self.play(progress, true, &mut record);
            }
            (Action::Roll { .. } | Action::Finish, None) => return Err(refuse(Problem::new("no roll is awaited"))),
            (_, Some(progress)) => {
                let problem = Problem::new(format!("{} is waiting for a roll", self.in_play(&progress)));
                return Err(refuse(problem.help("finish it, or undo to its start")));
            }
            (Action::Round | Action::Declare(_), None) if before.is_some_and(|it| it.ending == Ending::Stopped) => {
                return Err(refuse(match self.played < self.encounter.max_rounds {
                    true => Problem::new("nobody can get at an enemy").help("give an order, or move someone"),
                    false => Problem::new("the fight is over, at its limit of rounds"),
                }));
            }
            (Action::Round, None) if before.is_some() && !has_deeds(&self.plan()) => {
                let help = "order someone to cure or tie, bring in reinforcements, or undo";
                return Err(refuse(Problem::new("the fight is over").help(help)));
            }
            (Action::Round, None) => {
                let round = self.round();
                self.pin_choices();
                self.play(Progress::default(), false, &mut record);
                let part = if self.progress.is_some() { "the start of " } else { "" };
                record.summary = Some(format!("{part}round {round}"));
            }
            (Action::Declare(entry), None) => self.declare(entry, &mut record)?,
            (Action::Undeclare { who }, None) => {
                let named = script::who(&self.encounter, who)?;
                record.summary = Some(format!("the free choice given to {}", self.name_few(&named)));
                self.withdraw_orders(&named);
                self.pin_choices();
            }
            (Action::Edit { who, combatant }, None) => self.edit(who, combatant, &mut record)?,
            (Action::Gm(entry), None) => self.rule(entry, &mut record)?,
            (Action::Reinforce { combatants, new_side }, None) => self.reinforce(combatants, *new_side, &mut record)?,
            (Action::Initiative { .. }, None) if self.book().initiative.is_none() => {
                return Err(refuse(Problem::new(format!("the {} book has no initiative", self.book().name))));
            }
            (Action::Initiative { side, by_hand }, None) => {
                let side = self.side_called(side)?;
                record.summary = Some(format!("the choice of initiative dice for {}", self.encounter.side_name(side)));
                self.initiative_by_hand.remove(&side);
                self.initiative_by_hand.extend(by_hand.then_some(side));
            }
            (Action::Dice { who, by_hand }, None) => {
                let named = script::who(&self.encounter, who)?;
                record.summary = Some(format!("the choice of dice for {}", self.name_few(&named)));
                self.by_hand.retain(|who| !named.contains(who));
                self.by_hand.extend(named.into_iter().filter(|_| *by_hand));
            }
        }
        if let Some(outcome) = self.outcome().filter(|&outcome| Some(outcome) != before) {
            let winners =
                if let Ending::Won(side) = outcome.ending { self.members(side).collect() } else { Vec::new() };
            let verdict = Line::heading(report::verdict(&self.encounter, outcome));
            let reasoned = Line::heading(report::reasoned_verdict(&self.encounter, outcome, &self.said));
            record.passages.push(Passage::of_side(winners, verdict).with_reason(reasoned));
        }
        Ok(record)
    }

    fn in_play(&self, progress: &Progress) -> String {
        progress.ruling().map_or_else(|| format!("round {}", self.round()), |ruling| self.sum_up_ruling(ruling))
    }

    fn answer(&self, total: &Value) -> Result<i32, Problem> {
        let total = rolls::one(&total.as_str().map_or_else(|| total.to_string(), str::to_owned))?;
        match self.replay(&mut Silent).1 {
            Some(prompt) if !prompt.wanted.range().contains(&total) => {
                let (least, most) = prompt.wanted.range().into_inner();
                let problem = Problem::new(format!("those dice show {least} to {most}, not {total}"));
                Err(problem.help("give what the dice show, before anything is added"))
            }
            _ => Ok(total),
        }
    }

    fn rule(&mut self, entry: &Form, record: &mut Record) -> Result<(), Refusal> {
        let in_force = self.situation.effects.iter().map(|laid| laid.effect.name());
        let Checked { value: intervention, warnings } =
            script::intervention(&self.encounter, &self.entries.description.catalogue, in_force, entry)?;
        let doubts = doubts::of_ruling(&self.encounter, &self.plan().declarations, &intervention);
        record.warn_of(warnings.into_iter().chain(doubts.into_iter().map(Fault::from)));
        record.summary = Some(self.sum_up_ruling(&intervention));
        self.play(Progress::of_rulings([intervention]), false, record);
        Ok(())
    }
}

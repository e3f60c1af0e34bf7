//! How things stand, for one role. Every name and figure here is let through by its [`Sight`].

mod effects;
mod field;
mod grapples;
mod plan;
mod powers;
mod types;

use affray_dice::{Need, Silent, Wanted};
use affray_fight::{Ask, Condition, Cue, Deed, Ending, Fight, GmAction, Id, Objection, PowerRoll, Preview, SaveKind};
use affray_fight_text::report;
use affray_fight_text::report::veiled::{Mark, Sight};
use types::{CombatantView, Figures, PlaceView, RollPrompt, SideView};

use super::LiveFight;
use super::dice::Prompt;
use super::orders::has_deeds;
use super::round::Progress;
use crate::live::Role;

pub use types::{FightTold, FightView, RoundDigest};

pub(super) struct Viewer<'a> {
    table: &'a LiveFight,
    role: Role,
    /// In mid-round, as far as the round has gone.
    fight: Fight<'a>,
    /// Without the hidden, if that makes a difference.
    seen: Option<Fight<'a>>,
    prompt: Option<Prompt>,
    /// `None` once the fight is stopped at its limit.
    plan: Option<Preview>,
    is_over: bool,
    /// The effects whose makers are hidden from this role.
    secret_marks: Vec<Mark>,
}

impl<'a> Viewer<'a> {
    pub fn new(table: &'a LiveFight, role: Role) -> Self {
        let (fight, prompt) = table.replay(&mut Silent);
        let ending = table.outcome().map(|outcome| outcome.ending);
        let mut plan =
            (ending != Some(Ending::Stopped) || table.played < table.encounter.max_rounds).then(|| table.plan());
        if let Some(plan) = plan.as_mut().filter(|_| table.progress.as_ref().is_some_and(|it| it.ruling().is_none())) {
            plan.grapples = fight.grapples();
        }
        // In mid-round, the plan's sums are still those of the round's start.
        let marks = table.situation.effects.iter().chain(&fight.situation().effects).filter_map(Mark::in_force);
        let secret_marks = marks.filter(|mark| table.sight(role, mark.by) == Sight::Hidden).collect();
        let seen = field::without_the_hidden(table, role, &fight);
        Self { table, role, fight, seen, prompt, plan, is_over: ending.is_some(), secret_marks }
    }

    pub fn view(&self) -> FightView {
        let (table, encounter) = (self.table, &self.table.encounter);
        let (mut places, mut obstacles) = (self.places(), Vec::new());
        let mut combatant = |who: Id| {
            let own = self.for_gm(|| self.obstacles(who)).filter(|own| !own.is_empty());
            let list = own.map(|own| {
                obstacles.iter().position(|other| *other == own).unwrap_or_else(|| {
                    obstacles.push(own);
                    obstacles.len() - 1
                })
            });
            self.combatant(who, places[who.index()].take(), list)
        };
        let sides = table.sides().filter(|&side| table.knows_of(self.role, side)).map(|side| SideView {
            name: encounter.side_name(side).to_owned(),
            open: table.is_open(side),
            initiative_by_hand: table.book().initiative.and(self.for_gm(|| table.types_initiative(side))),
            combatants: table.members(side).filter_map(&mut combatant).collect(),
        });
        let rules = || {
            report::book(table.book()).into_iter().chain(report::house_rules(encounter)).chain(report::notes(encounter))
        };
        FightView {
            round: if self.is_over { table.played } else { table.round() },
            book: table.book().into(),
            turn: self.turn(),
            verdict: self.verdict(),
            aftermath: self.role == Role::Gm && self.is_over && self.plan.as_ref().is_some_and(has_deeds),
            prompt: self.prompt.and_then(|prompt| self.prompt(prompt)),
            field: self.field(),
            sides: sides.collect(),
            obstacles,
            grapples: encounter.ids().filter_map(|victim| self.grapple(victim)).collect(),
            targets: self.for_gm(|| self.targets()).unwrap_or_default(),
            conditions: self.for_gm(|| Condition::GRAPPLING.map(Condition::name).into()),
            all_conditions: self.for_gm(|| Condition::ALL.map(Condition::name).into()).unwrap_or_default(),
            manoeuvres: self.for_gm(|| self.manoeuvres()).unwrap_or_default(),
            reminders: self.for_gm(|| [report::ground(encounter)].into_iter().chain(rules()).collect()),
        }
    }

    fn for_gm<T>(&self, make: impl FnOnce() -> T) -> Option<T> {
        (self.role == Role::Gm).then(make)
    }

    /// The least that is known of any of these.
    fn sight(&self, all: impl IntoIterator<Item = Id>) -> Sight {
        all.into_iter().map(|who| self.table.sight(self.role, who)).min().unwrap_or(Sight::Open)
    }

    fn are_open(&self, all: impl IntoIterator<Item = Id>) -> bool {
        self.sight(all) == Sight::Open
    }

    fn name(&self, who: Id) -> Option<String> {
        (self.sight([who]) > Sight::Hidden).then(|| self.table.encounter[who].name.clone())
    }

    fn names(&self, all: impl IntoIterator<Item = Id>) -> Vec<String> {
        all.into_iter().filter_map(|who| self.name(who)).collect()
    }

    fn verdict(&self) -> Option<String> {
        let outcome = self.table.outcome()?;
        Some(match outcome.ending {
            Ending::Won(side) if !self.table.knows_of(self.role, side) => "The fight is over.".into(),
            _ if self.role == Role::Gm => report::reasoned_verdict(&self.table.encounter, outcome, &self.table.said),
            _ => report::verdict(&self.table.encounter, outcome),
        })
    }

    fn turn(&self) -> Option<String> {
        let (mut sides, is_late) = (self.fight.acting(), self.table.progress.as_ref()?.is_late);
        sides.retain(|&side| self.table.knows_of(self.role, side));
        (!sides.is_empty()).then(|| report::turn(&self.table.encounter, &sides, is_late))
    }

    fn targets(&self) -> Vec<(&'static str, Vec<String>)> {
        let (between_rounds, encounter) = (self.table.fight(), &self.table.encounter);
        // On a field, what stands in the way is for each combatant's `obstacles` to say.
        let allows = |objection| objection != Objection::TargetGone && !encounter.ground.is_brawl();
        let is_open =
            |deed, target| encounter.ids().any(|who| between_rounds.objection(who, deed, target).is_none_or(allows));
        let deeds = self
            .plain_deeds()
            .filter(|&deed| field::takes_a_target(deed))
            .map(|deed| (deed.name(), self.names(encounter.ids().filter(|&target| is_open(deed, target)))));
        deeds.collect()
    }

    fn prompt(&self, Prompt { ask, wanted }: Prompt) -> Option<RollPrompt> {
        let (least, most) = wanted.range().into_inner();
        let dice = match wanted {
            Wanted::Check(need) => format!("d{}", need.sides()),
            Wanted::Throw(throw) => throw.to_string(),
        };
        if let Ask::Initiative { side, .. } = ask {
            // It is the side's roll, and the first of the side may be hidden.
            let (encounter, is_open) = (&self.table.encounter, self.table.members(side).any(|it| self.are_open([it])));
            let (who, purpose) = (encounter.side_name(side).to_owned(), report::purpose(encounter, ask));
            return is_open.then_some(RollPrompt { who, purpose, dice, least, most, chance: None, needs: None });
        }
        let (roller, other) = ask.parties().filter(|&(roller, _)| self.are_open([roller]))?;
        let who = self.name(roller)?;
        let pile = self.attempt_on(other).filter(|_| matches!(ask, Ask::Grapple { .. }));
        // One morale roll may be for a whole side.
        let side = self.table.members(self.table.encounter[roller].side).filter(|_| matches!(ask, Ask::Morale { .. }));
        let involved = pile.into_iter().flat_map(grapples::team).chain(side).chain([other]);
        let (chance, needs) = match wanted {
            Wanted::Check(need) if self.are_open(involved) => (
                Some(need.chance()),
                self.table.book().die().needs(need.chance()).filter(|_| matches!(need, Need::AtLeast(_))),
            ),
            _ => (None, None),
        };
        let ruling = self.table.progress.as_ref().and_then(Progress::ruling).map(|ruling| &ruling.action);
        let purpose = match (self.sight([other]), ask, ruling) {
            (Sight::Hidden, ..) => format!("{who}'s roll"),
            (_, Ask::Power { roll: PowerRoll::Save(kind), .. }, Some(GmAction::Power(power))) => {
                let cause = if power.name == kind.name() { String::new() } else { format!(", for {}", power.name) };
                format!("{who}'s save against {}{cause}", kind.name())
            }
            _ => report::purpose(&self.table.encounter, ask),
        };
        Some(RollPrompt { who, purpose, dice, least, most, chance, needs })
    }

    fn combatant(&self, who: Id, place: Option<PlaceView>, obstacles: Option<usize>) -> Option<CombatantView> {
        let (name, status, open) = (self.name(who)?, &self.fight[who], self.are_open([who]));
        Some(CombatantView {
            state: status.fate,
            cue: self.for_gm(|| self.cue(who)).flatten(),
            held: status.is_held(),
            holding: status.holding.and_then(|victim| self.name(victim)),
            effects: self.effects(who),
            place,
            obstacles,
            figures: open.then(|| self.figures(who)),
            powers: if open { self.powers(who) } else { Vec::new() },
            manoeuvres: self.for_gm(|| self.manoeuvres_of(who)).unwrap_or_default(),
            plan: self.plan_of(who).filter(|_| open),
            deeds: self.for_gm(|| self.deeds(who)).unwrap_or_default(),
            hidden: self.for_gm(|| self.table.is_hidden(who)),
            by_hand: self.for_gm(|| self.table.by_hand.contains(&who)),
            veiled: self.role == Role::Gm && self.table.is_veiled_alone(who),
            known_as: self.for_gm(|| self.table.name_known_to_players(who).to_owned()).filter(|known| *known != name),
            name,
        })
    }

    fn cue(&self, who: Id) -> Option<String> {
        let (awaits, cue) = (self.fight.awaits_cue(who), self.table.encounter[who].cue);
        match self.fight.due(who) {
            Some(rounds) => Some(format!("acts in round {}", self.table.round() + u32::from(rounds))),
            None => (awaits && matches!(cue, Some(Cue::Alarm(_)))).then(|| "waits for the alarm".into()),
        }
    }

    fn figures(&self, who: Id) -> Figures {
        let (profile, status) = (&self.table.encounter[who].profile, &self.fight[who]);
        let book = &self.table.encounter.book;
        let saves = SaveKind::ALL.map(|kind| (kind.name(), book.die().to_save(self.fight.save(who, kind).total)));
        Figures {
            class: report::sums::class(book, self.fight.class_of(who), profile.folk),
            ac: report::sums::armour(book, profile),
            hp: status.hp,
            max_hp: status.max_hp,
            saves: saves.into(),
            saves_need: saves.iter().filter_map(|&(kind, chance)| Some((kind, book.die().needs(chance)?))).collect(),
            defences: report::power_text::defences(book, &profile.defences),
            drained: Some(self.fight.drained(who)).filter(|&levels| levels > 0),
            dying: self.fight.is_dying(who),
        }
    }

    fn deeds(&self, who: Id) -> Vec<(&'static str, usize)> {
        let profile = &self.table.encounter[who].profile;
        let is_brawl = self.table.encounter.ground.is_brawl();
        let means = self.plain_deeds().filter_map(|deed| match deed.reach() {
            // Only a field makes an archer use his fists.
            Some(reach) if is_brawl && !profile.is_armed_for(reach) => None,
            Some(reach) => Some((deed.name(), profile.arm(reach).attacks.len())).filter(|&(_, attacks)| attacks > 0),
            None => Some((deed.name(), usize::from(field::takes_a_target(deed)))),
        });
        means.collect()
    }

    /// Those that need no power, and that this ground allows.
    fn plain_deeds(&self) -> impl Iterator<Item = Deed> {
        let is_brawl = self.table.encounter.ground.is_brawl();
        Deed::CASES.into_iter().filter(move |&deed| deed != Deed::Use && !(is_brawl && deed.needs_ground()))
    }
}

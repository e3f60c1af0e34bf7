//! An encounter's `[[state]]` rows, which take up a fight that is under way.

use std::sync::Arc;

use affray_dice::Dice;
use affray_fight::{
    ActiveEffect, Combatant, Condition, Declaration, Effect, Fate, Footing, Gait, Id, Latitude, Modifier, Nerve,
    Ongoing, Origin, Place, Post, PowerRef, Rising, State,
};
use affray_gate::Problem;
use affray_gate::key::Shape::{self, Choice, Figure, Flag, Many, Table, Text, Whole};
use affray_gate::key::names;

use super::Declare;
use super::compiler::{Compiler, PowerEntry};
use crate::input::catalogue::Catalogue;
use crate::input::keys::MODIFIER;
use crate::input::powers::keys::{CONDITION, IMAGES, ONE_POWER};
use crate::input::powers::vocabulary;
use crate::input::profile;
use crate::input::value::{self, Names};
use crate::limits;

const POINTS: Shape = Whole(0, i32::MAX as i64 / 2);
const FEW: Shape = Whole(0, u16::MAX as i64);

affray_gate::table! {
    pub struct StateRow(catalogue: Arc<Catalogue>) {
        /// One combatant.
        who: String = Text, text();
        /// Whether he is still in the fight.
        fate: Fate = Choice(|| names(value::FATES)), one(value::one_of("a fate", value::FATES));
        /// How far below 0 hit points he lies, if he has fallen.
        below_zero: i32 = POINTS, whole();
        /// The victim that he has hold of.
        holding: String = Text, text();
        /// The enemy whom he is fighting, and will keep to.
        foe: String = Text, text();
        /// Whoever has spent one round tying him.
        roped_by: String = Text, text();
        /// His feet from the middle of the field, toward his own end. Without it, he is where he would begin.
        feet: i16 = Whole(i16::MIN as i64, i16::MAX as i64), whole();
        /// Where he means to be.
        post: Post = Choice(|| names(value::posts())), one(value::one_of("a post", value::posts()));
        /// What the ranks and the width leave him.
        footing: Footing = Choice(|| names(value::footings())), one(value::one_of("a footing", value::footings()));
        /// He will do nothing but run.
        routed: bool = Flag, flag();
        /// How he moved in the last round, which matters to a set spear.
        came: Gait = Choice(|| names(value::gaits())), one(value::one_of("a way of moving", value::gaits()));
        /// His first round is over, and the powers that go with it.
        entered: bool = Flag, flag();
        /// Being slowed costs him the coming round.
        resting: bool = Flag, flag();
        /// The rounds until he arrives or wakes.
        due_in: u16 = Whole(1, limits::CUE as i64 + 1), whole();
        /// His side loses the coming round to surprise.
        surprised: bool = Flag, flag();
        /// The hit points that he cannot regenerate.
        lasting_wounds: i32 = POINTS, whole();
        /// The rounds until he stands again.
        rises_in: u16 = FEW, whole();
        /// The hit points that he has regained while down.
        rises_with: i32 = POINTS, whole();
        /// The power that slew him, which a cure may undo.
        slain_by: Cause = Table(Cause::KEYS, &["by"]), table(|gate, it| Cause::open(gate, it, "a cause", catalogue));
        /// He was slain by poison of the game master's.
        poisoned: bool = Flag, flag();
        /// His standing order, which needs no `who`.
        order: Declare = Table(Declare::KEYS, &[]), table(|gate, it| Declare::open(gate, it, "a declaration", catalogue));
        /// How much of that order was his own choice.
        chose: Latitude = Choice(|| names(value::LATITUDES)), one(value::one_of("a choice", value::LATITUDES));
        /// His side has rolled its morale for its first loss.
        stood_first_fall: bool = Flag, flag();
        /// His side has rolled its morale for being at half strength.
        stood_half_strength: bool = Flag, flag();
        /// The fallen leaders that his side has rolled for.
        stood_leaders: u16 = FEW, whole();
        /// What has been laid on him.
        effects: Vec<EffectRow> = Many(&Table(EffectRow::KEYS, &[])),
            tables(limits::SCRIPTED, |gate, it| EffectRow::open(gate, it, "an effect", catalogue));
    }
}

affray_gate::table! {
    pub struct EffectRow(catalogue: Arc<Catalogue>) {
        /// The condition that it is.
        condition: Condition = CONDITION, one(value::condition);
        /// Or the modifier that it is.
        modifier: Modifier = Table(MODIFIER, &["label"]), table(profile::modifier_row);
        /// Or the images that are left.
        images: u8 = IMAGES, one(value::whole(1..=limits::IMAGES));
        /// Or its damage as each round ends.
        each_round: Dice = Figure, one(value::dice);
        /// What the log calls that damage.
        label: String = Text, one(value::name);
        /// What sort of harm it is.
        kind: String = Text, one(vocabulary::read_kind);
        /// The rounds that it has left. Without it, the rest of the fight.
        rounds: u16 = FEW, whole();
        /// It ends when the one who laid it is out of the fight.
        until_user_falls: bool = Flag, flag();
        /// The power that laid it.
        cause: Cause = Table(Cause::KEYS, &["by"]), table(|gate, it| Cause::open(gate, it, "a cause", catalogue));
    }
}

affray_gate::table! {
    pub struct Cause(catalogue: Arc<Catalogue>) {
        /// The one who used the power.
        by: String = Text, text();
        /// One of his powers by name, or a row that was made up. Without it, one that he no longer has.
        power: PowerEntry = ONE_POWER, with(|it, key| PowerEntry::read(it, key, |row| catalogue.powers.row(it.gate, row)));
    }
}

impl Compiler<'_> {
    /// One for each combatant.
    pub fn states(&mut self, rows: &[StateRow]) -> Vec<State> {
        let mut states = vec![None; self.combatants.len()];
        for row in rows {
            let Some(who) = row.place.need(self.gate, &row.who, "\"Brand\"").and(self.one(&row.who)) else { continue };
            if states[who.index()].replace(self.state(row, who)).is_some() {
                let problem = Problem::new(format!("{} has two states", self.cast.name(who)));
                row.who.fault(self.gate, problem.help("merge them"));
            }
        }
        let opening = |combatant: &Option<&Combatant>| {
            let (fate, due) = combatant.map(Combatant::opening).unwrap_or_default();
            State { fate, due, ..State::default() }
        };
        states.into_iter().zip(&self.combatants).map(|(state, it)| state.unwrap_or_else(|| opening(it))).collect()
    }

    fn state(&mut self, row: &StateRow, who: Id) -> State {
        let fate = row.fate.or_default();
        if fate == Fate::Fallen && self.combatants[who.index()].is_some_and(|it| it.hp.is_none()) {
            row.fate.fault(self.gate, Problem::new("one who has fallen needs an `hp` in his own entry"));
        }
        row.effects.check(self.gate, |effects| self.spend(effects.len()));
        let order = row.order.value().and_then(|mut order| {
            order.who.imply(Names(vec![row.who.or_default()]));
            Some(Declaration { latitude: row.chose.or_default(), ..self.declarations(&order)?.pop()? })
        });
        if row.post.is_given() || row.footing.is_given() || row.routed.is_given() || row.came.is_given() {
            row.place.need(self.gate, &row.feet, "0");
        }
        let at = |feet| {
            Place::new(
                feet,
                row.post.or_default(),
                row.footing.or_default(),
                row.routed.or_default(),
                row.came.or_default(),
            )
        };
        State {
            place: row.feet.value().map(at),
            fate,
            depth: row.below_zero.or_default(),
            holding: self.one(&row.holding),
            foe: self.one(&row.foe),
            roped_by: self.one(&row.roped_by),
            entered: row.entered.or_default(),
            resting: row.resting.or_default(),
            due: row.due_in.value(),
            lasting_wounds: row.lasting_wounds.or_default(),
            rising: row.rises_in.value().map(|rounds_left| Rising { rounds_left, hp: row.rises_with.or_default() }),
            slain_by: row.slain_by.get().and_then(|cause| self.origin(cause)),
            poisoned: row.poisoned.or_default(),
            effects: row.effects.items().iter().filter_map(|effect| self.effect(effect, who)).collect(),
            order,
            nerve: Nerve {
                first_fall: row.stood_first_fall.or_default(),
                half_strength: row.stood_half_strength.or_default(),
                leaders_fallen: row.stood_leaders.or_default(),
                surprised: row.surprised.or_default(),
            },
        }
    }

    fn effect(&mut self, row: &EffectRow, on: Id) -> Option<ActiveEffect> {
        let effect =
            match [row.condition.is_given(), row.modifier.is_given(), row.each_round.is_given(), row.images.is_given()]
            {
                [true, false, false, false] => Effect::Condition(row.condition.value()?),
                [false, true, false, false] => Effect::Modifier(Arc::new(row.modifier.value()?)),
                [false, false, false, true] => Effect::Images(row.images.value()?),
                [false, false, true, false] => Effect::Ongoing(Arc::new(Ongoing {
                    label: row.place.need(self.gate, &row.label, "\"burning\"")?.clone(),
                    damage: row.each_round.value()?,
                    kind: row.kind.value(),
                })),
                _ => {
                    let problem = Problem::new("an effect is exactly one thing");
                    self.gate.fault(
                        &row.place.span,
                        problem.help("give a `condition`, a `modifier`, `images` or `each_round`"),
                    );
                    return None;
                }
            };
        self.labels.insert(effect.name().to_lowercase());
        let mut laid = ActiveEffect::new(on, effect, row.rounds.value());
        laid.bound = row.until_user_falls.or_default();
        if laid.bound || row.cause.is_given() {
            laid.origin = Some(self.origin(row.place.need(self.gate, &row.cause, "{ by = \"Ghoul 1\" }")?)?);
        } else {
            laid.kind = row.kind.value().map(Into::into);
        }
        Some(laid)
    }

    fn origin(&mut self, cause: &Cause) -> Option<Origin> {
        let user = cause.place.need(self.gate, &cause.by, "\"Ghoul 1\"").and(self.one(&cause.by))?;
        let by = self.combatants[user.index()]?;
        let power = cause.power.check(self.gate, |power| match power {
            PowerEntry::MadeUp(power) => self.share(power.clone()),
            named => Ok(PowerRef::Own(named.place_among(by)? as u8)),
        });
        Some(Origin { user, power: power.unwrap_or(PowerRef::GONE) })
    }
}

//! The pages' types, written from the Rust ones.

use std::any::TypeId;
use std::collections::{BTreeSet, HashSet};

use affray_fight_text::input::Sheet;
use affray_fight_text::input::script::{Declare, Ruling};
use affray_gate::key::{Key, Shape};
use ts_rs::{Config, TS, TypeVisitor};

use crate::live::Game;
use crate::live::bout::LiveBout;
use crate::live::fight::{self, LiveFight};

/// What the pages are sent or send. Whatever these mention is declared too.
fn roots(types: &mut Types) {
    types.visit::<super::state::State>();
    types.visit::<super::state::Log>();
    types.visit::<affray_gate::FaultView>();
    types.visit::<affray_gate::output::Line>();
    types.visit::<super::cards::CardPages>();
    types.visit::<affray_fight_text::search::Found>();
    types.visit::<super::games::GameList>();
    types.visit::<super::games::Started>();
    types.visit::<crate::store::Restored>();
    types.visit::<affray_import::Import>();
    types.visit::<super::party::RolledParty>();

    types.visit::<super::workshop::DayOutlook>();
    types.visit::<super::workshop::DaySheet>();
    types.visit::<super::workshop::Balanced>();
    types.visit::<super::workshop::Rated>();
    types.visit::<super::workshop::Lines>();
    types.visit::<super::workshop::Camp>();
    types.visit::<super::workshop::OwnMonster>();
    types.visit::<super::workshop::Swings>();
    types.visit::<super::workshop::Visit>();

    types.visit::<<LiveFight as Game>::View>();
    types.visit::<<LiveFight as Game>::Told>();
    types.visit::<<LiveFight as Game>::Action>();
    types.visit::<fight::FightOdds>();
    types.visit::<fight::tools::Calculation>();
    types.visit::<fight::tools::CheckedRules>();
    types.visit::<fight::tools::Choices>();
    types.visit::<fight::tools::Draft>();
    types.visit::<fight::tools::Reviewed>();

    types.visit::<<LiveBout as Game>::View>();
    types.visit::<<LiveBout as Game>::Told>();
    types.visit::<<LiveBout as Game>::Action>();
    types.visit::<super::bout::CheckedSlip>();
    types.visit::<super::bout::BoutReference>();
    types.visit::<super::bout::ArenaOffers>();
    types.visit::<affray_arena_text::report::advice::AdviceView>();
    types.visit::<affray_arena_text::report::review::ReviewView>();
    types.visit::<super::bout::Rematch>();
    types.visit::<super::post::Opened>();
    types.visit::<super::review::Records>();
    types.visit::<super::surveys::Surveying>();
    types.visit::<super::lessons::Course>();
    types.visit::<super::lessons::LessonProgress>();
    types.visit::<super::lessons::MarkedAttempt>();
    types.visit::<super::season::PlayedSeason>();
    types.visit::<super::ladder::LadderView>();
    types.visit::<super::ladder::LadderHistory>();
    types.visit::<super::ladder::RecordedBout>();
}

struct Types {
    config: Config,
    seen: HashSet<TypeId>,
    declared: BTreeSet<(String, String)>,
}

impl TypeVisitor for Types {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        if T::output_path().is_some() {
            let text = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            self.declared.insert((T::ident(&self.config), text));
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

/// Each type's name and declaration.
pub fn declarations() -> BTreeSet<(String, String)> {
    let config = Config::new().with_large_int("number");
    let mut types = Types { config, seen: HashSet::new(), declared: BTreeSet::new() };
    roots(&mut types);
    for (name, keys) in [("Sheet", Sheet::KEYS), ("Declare", Declare::KEYS), ("Ruling", Ruling::KEYS)] {
        types.declared.insert((name.into(), format!("export type {name} = {};\n", of_shape(&Shape::Table(keys, &[])))));
    }
    types.declared
}

/// A form's field holds text, so any figure may be sent as text. A `null` is a key not given.
fn of_shape(shape: &Shape) -> String {
    let key = |key: &Key| format!("\n{}?: {} | null,", key.name(), of_shape(&key.shape));
    match *shape {
        Shape::Text | Shape::Word(_) | Shape::Choice(_) => "string".into(),
        Shape::Flag => "boolean".into(),
        Shape::Whole(..) | Shape::Notation(..) | Shape::Natural | Shape::Figure => "number | string".into(),
        Shape::Many(item) => format!("{0} | Array<{0}>", of_shape(item)),
        Shape::Either(shapes) => shapes
            .iter()
            .map(|it| if let Shape::Table(..) = it { "object".into() } else { of_shape(it) })
            .collect::<Vec<_>>()
            .join(" | "),
        Shape::Table(keys, _) => format!("{{{} }}", keys.iter().map(key).collect::<String>()),
        Shape::Named(each) => format!("Record<string, {}>", of_shape(each)),
    }
}

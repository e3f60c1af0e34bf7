//! Writes the pages' types from the Rust ones, and checks that `assets/js/types.d.ts` is current.

use std::any::{TypeId, type_name};
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use ts_rs::{Config, TS, TypeVisitor};

use crate::live::Game;
use crate::live::bout::LiveBout;
use crate::live::fight::{self, LiveFight};

const HEADER: &str = "// Written from the Rust types by `AFFRAY_WRITE_TYPES=1 cargo test --lib typescript`.\n";

/// What the pages are sent or send. Whatever these mention is declared too.
fn roots(types: &mut Types) {
    types.visit::<super::state::State>();
    types.visit::<super::state::Log>();
    types.visit::<crate::input::FaultView>();
    types.visit::<crate::report::Line>();
    types.visit::<super::cards::Sheets>();
    types.visit::<crate::referee::bestiary::Found>();
    types.visit::<super::games::GameList>();
    types.visit::<super::games::Started>();
    types.visit::<crate::store::Restored>();
    types.visit::<crate::import::Import>();

    types.visit::<super::workshop::DayOutlook>();
    types.visit::<super::workshop::DaySheet>();
    types.visit::<super::workshop::Balanced>();
    types.visit::<super::workshop::Rated>();
    types.visit::<super::workshop::Lines>();

    types.visit::<<LiveFight as Game>::View>();
    types.visit::<<LiveFight as Game>::Told>();
    types.visit::<fight::Forecast>();
    types.visit::<fight::tools::Calculation>();
    types.visit::<fight::tools::Choices>();
    types.visit::<fight::tools::Draft>();
    types.visit::<fight::tools::Reviewed>();

    types.visit::<<LiveBout as Game>::View>();
    types.visit::<<LiveBout as Game>::Told>();
    types.visit::<<LiveBout as Game>::Action>();
    types.visit::<super::bout::CheckedSlip>();
    types.visit::<super::bout::BoutReference>();
    types.visit::<super::bout::ArenaOffers>();
    types.visit::<crate::report::arena::advice::AdviceView>();
    types.visit::<crate::report::arena::review::ReviewView>();
    types.visit::<super::bout::Rematch>();
    types.visit::<super::review::Records>();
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
    declared: BTreeMap<String, String>,
}

impl TypeVisitor for Types {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if !self.seen.insert(TypeId::of::<T>()) {
            return;
        }
        if T::output_path().is_some() {
            let text = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            let clash = self.declared.insert(T::ident(&self.config), text.clone()).is_some_and(|other| other != text);
            assert!(!clash, "{} shares its name with another type: give it #[ts(rename)]", type_name::<T>());
        }
        T::visit_dependencies(self);
        T::visit_generics(self);
    }
}

#[test]
fn the_pages_types_are_current() {
    let config = Config::new().with_large_int("number");
    let mut types = Types { config, seen: HashSet::new(), declared: BTreeMap::new() };
    roots(&mut types);
    let text = [HEADER.to_owned()].into_iter().chain(types.declared.into_values()).collect::<Vec<_>>().join("\n");
    let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/js/types.d.ts");
    if std::env::var_os("AFFRAY_WRITE_TYPES").is_some() {
        std::fs::write(&path, &text).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap().lines().eq(text.lines()), "out of date: {HEADER}");
}

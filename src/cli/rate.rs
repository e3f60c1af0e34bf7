//! `affray rate`

use std::path::PathBuf;

use affray_fight::odds::Progress;
use affray_fight::odds::rating::{self, Scale};
use affray_fight::{Combatant, Encounter};
use affray_fight_text::input::rules::Chosen;
use affray_fight_text::input::{bestiary, include, vary};
use affray_fight_text::limits;
use affray_fight_text::report::field::GroundJson;
use affray_fight_text::report::ratings::{Rated, Ratings};
use affray_gate::output::sheet;
use affray_gate::{Gate, Problem};
use clap::Args;
use rayon::prelude::*;

use super::console::{self, Console, Failure, for_flag};
use super::ground::GroundFlags;
use super::method::{Bar, Threads};
use super::{Done, roll_flags};

/// Rate each monster of a bestiary by simulation, and tell how many of each a party can take
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  affray rate\n  affray rate party.toml --chance 90% --monster ghoul --monster ogre")]
pub struct Rate {
    /// A party file, to count monsters against
    #[arg(value_name = "PARTY_FILE")]
    party: Option<PathBuf>,
    /// Rate the monsters of this list, in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    bestiary: Option<PathBuf>,
    /// Rate only this monster. May be repeated
    #[arg(long, value_name = "NAME")]
    monster: Vec<String>,
    #[command(flatten)]
    ground: GroundFlags,
    /// The party's chance of winning that each count aims at, as 90% or 0.9; without it, 50%
    #[arg(long, requires = "party", value_parser = |text: &str| vary::chance(text).map_err(for_flag))]
    chance: Option<f64>,
    /// Simulate this many fights at each count that decides a figure
    #[arg(long, value_name = "N", default_value_t = rating::USUAL_TRIALS)]
    #[arg(value_parser = clap::value_parser!(u64).range(10..=limits::RATING_TRIALS))]
    trials: u64,
    /// Simulate from this seed, to get the same figures again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Rate {
    pub fn run(self, console: &mut Console) -> Done {
        let asked = self.ground.asked(console)?;
        let party = self.party.as_deref().map(|path| console.accept(include::party(&console::source(path)?, &asked)));
        let party = party.transpose()?;
        let rules =
            party.as_ref().map(|it| it.description.catalogue.rules.clone()).or(asked.rules.clone()).unwrap_or_default();
        let party = party.map(|it| it.encounter);
        console.warn_of(asked.doubt().filter(|_| party.is_none()));
        let ground = party.as_ref().map_or(asked.ground(), |party| party.ground.clone());
        if party.as_ref().is_some_and(|party| party.combatants.len() > limits::PARTY) {
            return Err(Problem::new(format!("a party to rate against has at most {} in it", limits::PARTY)).into());
        }
        let monsters = self.monsters(console, &rules)?;
        self.threads.start()?;
        let (trials, seed, wanted) = (self.trials, roll_flags::seed_or_new(self.seed)?, self.chance.unwrap_or(0.5));

        let bar = Bar::counting(monsters.len() as u64, "monsters");
        let parties =
            include::reference_parties(&rules)?.into_iter().map(|it| Encounter { ground: ground.clone(), ..it });
        let scale = Scale::new(&Vec::from_iter(parties), trials, seed);
        let rate = |monster: Combatant| {
            let worth = scale.worth(&monster);
            let count = party.as_ref().map(|party| rating::how_many(party, &monster, wanted, trials, seed));
            bar.advance(1);
            Rated { monster, worth, count }
        };
        let mut monsters: Vec<_> = monsters.into_par_iter().with_max_len(1).map(rate).collect();
        drop(bar);
        monsters.sort_by(|a, b| a.worth.hit_dice.total_cmp(&b.worth.hit_dice));
        let ground = party.as_ref().map_or_else(|| GroundJson::for_anyone(&ground), GroundJson::of);
        let ratings = Ratings { monsters, wanted: party.map(|_| wanted), book: rules.book, ground, trials, seed };
        if self.csv {
            console.verbatim(&sheet::csv(&ratings.table()))
        } else {
            console.answer(&ratings.json(), ratings.lines())
        }
    }

    fn monsters(&self, console: &mut Console, rules: &Chosen) -> Result<Vec<Combatant>, Failure> {
        let list = match &self.bestiary {
            Some(path) => console.accept(Gate::check(&console::source(path)?, bestiary::own_list))?,
            None => bestiary::built_in().clone(),
        };
        let list = if self.monster.is_empty() { list } else { list.only(&self.monster)? };
        if list.count() > limits::RATED {
            let problem = Problem::new(format!("at most {} monsters are rated at once", limits::RATED));
            return Err(problem.help("pick some with --monster, or split the list").into());
        }
        let mut monsters = Vec::new();
        for (name, monster) in list.each_monster(rules) {
            match monster {
                Ok(monster) => monsters.push(monster),
                Err(faults) if self.bestiary.is_none() => return Err(faults.into()),
                Err(faults) => {
                    console.warn_of(faults.0.into_iter().map(|it| it.about(&format!("{name} is not rated"))))
                }
            }
        }
        if monsters.is_empty() {
            return Err(Problem::new("there is no monster to rate")
                .help("`affray new bestiary` prints a list to start from")
                .into());
        }
        Ok(monsters)
    }
}

//! The names by which the players know those who have been renamed. An old name may be a secret, so
//! neither undo nor the log gives it back.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use affray_fight::Id;
use affray_gate::output::{Line, Span};
use serde::{Deserialize, Serialize};

use super::LiveFight;
use crate::live::Role;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Alias {
    pub of: Id,
    name: String,
    /// All that the log may have called him.
    others: BTreeSet<String>,
}

impl LiveFight {
    fn alias(&self, who: Id) -> Option<&Alias> {
        self.secrets.aliases.iter().find(|alias| alias.of == who)
    }

    pub(super) fn name_known_to_players(&self, who: Id) -> &str {
        self.alias(who).map_or(&self.encounter[who].name, |alias| &alias.name)
    }

    pub(super) fn name_known_to(&self, role: Role, who: Id) -> &str {
        match self.encounter.combatants.get(who.index()) {
            Some(_) if role != Role::Gm => self.name_known_to_players(who),
            combatant => combatant.map_or("", |it| &it.name),
        }
    }

    /// From now on the players know him by this name, in the past too.
    pub(super) fn make_known_as(&mut self, who: Id, name: &str) {
        let mut others = self.alias(who).map(|alias| alias.others.clone()).unwrap_or_default();
        others.extend([self.name_known_to_players(who), &self.encounter[who].name].map(str::to_owned));
        self.secrets.aliases.retain(|alias| alias.of != who);
        self.secrets.aliases.push(Alias { of: who, name: name.to_owned(), others });
    }

    /// The fight with the names that this role knows.
    pub(super) fn as_named_to(&self, role: Role) -> Cow<'_, Self> {
        let mut table = Cow::Borrowed(self);
        for who in self.encounter.ids().filter(|_| role != Role::Gm) {
            let known = self.name_known_to_players(who);
            if known != self.encounter[who].name {
                known.clone_into(&mut table.to_mut().encounter.combatants[who.index()].name);
            }
        }
        table
    }

    /// A line about these combatants, with the names that this role knows.
    pub(super) fn line_as_named_to(&self, role: Role, line: &Line, about: &[Id]) -> Line {
        let mut line = line.clone();
        if role == Role::Gm || about.iter().all(|&who| self.alias(who).is_none()) {
            return line;
        }
        // Everyone's names are listed, longest first, so that `Orc` is not found in `Orc B`.
        let mut names = Vec::new();
        for &who in about.iter().filter(|who| who.index() < self.encounter.combatants.len()) {
            let known = self.name_known_to_players(who);
            let others = self.alias(who).into_iter().flat_map(|alias| &alias.others);
            names.extend(others.map(String::as_str).chain([known]).map(|written| (written, known)));
        }
        names.sort_by_key(|(written, _)| Reverse(written.len()));
        for Span(_, text) in &mut line.spans {
            *text = with_words_replaced(text, &names);
        }
        line
    }
}

fn with_words_replaced(mut text: &str, pairs: &[(&str, &str)]) -> String {
    // A script with no spaces has no ends of words to look for.
    let is_of_a_word = |letter: char| letter.is_ascii_alphanumeric();
    let mut done = String::new();
    while let Some(letter) = text.chars().next() {
        let found = pairs.iter().find_map(|&(old, new)| {
            let rest = text.strip_prefix(old).filter(|rest| rest.len() < text.len())?;
            (!done.ends_with(is_of_a_word) && !rest.starts_with(is_of_a_word)).then_some((new, rest))
        });
        let (head, rest) = found.unwrap_or(text.split_at(letter.len_utf8()));
        done.push_str(head);
        text = rest;
    }
    done
}

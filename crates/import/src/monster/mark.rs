//! Every reason to fear that a monster lacks a power, and the mark that gives them.

use affray_gate::limits;
use affray_gate::text::printable;
use affray_gate::words::quote;
use serde_json::Value as Json;

use super::powers::Tally;
use super::{Monster, namesake};
use crate::abilities::Ability;
use crate::attacks::{is_natural, is_weapon};
use crate::description::{Sense, Voice};
use crate::text::pattern;
use crate::vocabulary::{Sign, VOCABULARY, words};

impl Monster<'_> {
    /// Notes what was not understood, and turns to a namesake. `unread` has the parts of its block that are not played.
    pub(super) fn own_up(&mut self, tally: &Tally, unread: &[&str]) {
        // A character's paragraphs are about his class.
        if self.is_character() {
            return;
        }
        let found_any = !tally.understood.is_empty();
        let has_prose = self.row.passages.iter().any(|it| matches!(it.voice, Voice::Description | Voice::Family));
        // Stars and `see below` are answered by whatever was found there.
        let is_answered = has_prose && found_any;
        let unread = unread.iter().copied().filter(|text| !(is_answered && VOCABULARY.pointers.are_in(&words(text))));
        let unclear = tally.mentions.iter().filter(|it| it.sense == Sense::Unclear && !tally.explains(it));
        let unclear: Vec<_> = unclear.filter(|it| it.sign.is_some_and(|sign| !sign.idle)).collect();
        for text in unread.clone().chain(unclear.iter().map(|it| it.text.as_str())) {
            self.lack(text, format!("{} was not understood", quote(text)));
        }
        if self.has_stars && !found_any {
            self.lack("*", "its stars mark special abilities, and none was found".into());
        }

        let is_lost = unread.count() > 0 || self.has_stars && !is_answered;
        namesake::borrow(self, tally, |sign: Option<&Sign>, is_exact| match sign {
            Some(sign) if unclear.iter().any(|it| it.is_of(sign)) => true,
            Some(sign) if tally.mentions.iter().any(|it| it.is_of(sign) && it.sense == Sense::Absent) => false,
            // A description that was read, and is silent on something deadly, outranks the namesake.
            Some(sign) if sign.deadly && is_answered => false,
            _ => is_lost && is_exact,
        });

        let mut powers = self.reading.table.get("powers").and_then(Json::as_array).into_iter().flatten();
        if tally.dragon.is_none() && powers.any(|it| it["name"] == "breath" && it.get("damage").is_none()) {
            self.lack("", "its breath has no dice, and was taken to do its own hit points".into());
        }
        let damage = self.reading.table.get("damage").and_then(Json::as_str);
        if damage.is_some_and(|it| it.split('/').all(|it| it == "0")) && !self.reading.table.contains_key("powers") {
            self.lack("", "its attack does no damage, and nothing else was found".into());
        }
    }

    pub(super) fn lack(&mut self, text: &str, reason: String) {
        self.doubt(text, &format!("{reason}, so it is marked as incomplete"));
        self.lacks.extend((!self.lacks.contains(&reason)).then_some(reason));
    }

    pub(super) fn mark(&mut self) {
        /// The mark is printed beside every figure, and the import's remarks have the rest.
        const MOST: usize = 3;
        let more = (self.lacks.len() > MOST).then(|| format!("and {} more", self.lacks.len() - MOST));
        // What was borrowed comes last, and matters most.
        let reasons: Vec<_> = self.lacks.iter().rev().take(MOST).rev().cloned().chain(more).collect();
        if !reasons.is_empty() {
            self.put("incomplete", printable(&reasons.join("; ")).chars().take(limits::NOTE_CHARS).collect::<String>());
        }
    }
}

/// Whether part of a stat block that is not played could change a fight. Another weapon or a keen nose does not.
pub(super) fn may_matter(ability: &Ability) -> bool {
    let name = ability.text.split('(').next().unwrap_or("").trim_matches(|c: char| !c.is_alphabetic());
    let is_another_blow = ability.is_instead && (ability.dice.is_some() || is_weapon(name) || is_natural(name));
    let only_names_a_blow = !name.contains(' ') && is_natural(name) && !ability.text.contains('(');
    // Such as treasure `C`, or `1d4/1d8` appearing.
    let is_a_code =
        ability.attacks.is_empty() && ability.dice.is_none() && !pattern!("[a-z]{4}").is_match(&ability.text);
    !is_a_code && !is_another_blow && !only_names_a_blow && !VOCABULARY.idle.are_in(&words(&ability.text))
}

//! A monster's powers, from its block, its paragraphs and its namesake; and whether that is all of them.

use affray_gate::words::quote;
use serde_json::Value as Json;

use super::{Monster, namesake};
use crate::abilities::{self, Ability, Powers};
use crate::attacks::{is_natural, is_weapon};
use crate::description::{self, Mention, Passage, Sense, Voice};
use crate::limits;
use crate::row::Field;
use crate::vocabulary::{Sign, VOCABULARY, words};

/// What has been made of an entry's words so far.
pub(super) struct Tally {
    powers: Powers,
    dragon: Option<&'static str>,
    /// The words of each ability that became a power.
    understood: Vec<String>,
    pub mentions: Vec<Mention>,
}

impl Tally {
    /// Whether the monster's own text has said that it has this, or that it has not.
    pub fn settles(&self, sign: &Sign) -> bool {
        self.understood.iter().any(|text| sign.covers(text))
            || self.mentions.iter().any(|it| it.is_of(sign) && it.settles())
    }
}

impl Monster<'_> {
    pub(super) fn powers(&mut self) {
        let row = self.row;
        let mut tally = Tally {
            powers: Powers::default(),
            dragon: abilities::dragon(&row.label()),
            understood: Vec::new(),
            mentions: Vec::new(),
        };
        row.all(Field::Kind).for_each(|kind| tally.powers.tag(kind));
        let mut abilities = std::mem::take(&mut self.abilities);
        abilities.extend(row.all(Field::Special).flat_map(Ability::list));
        let labelled = abilities.len();
        abilities.extend(row.all(Field::Unknown).map(Ability::of));

        if row.is_clipped || abilities.len() > limits::PASSAGES {
            abilities.truncate(limits::PASSAGES);
            self.lack("", "its text is too long to be read whole".into());
        }

        // What the block's own grammar cannot read is read as prose, along with the description.
        let is_plain = |it: &Ability| Powers::default().take(it, &self.blows, tally.dragon).is_some();
        let (plain, rest): (Vec<_>, Vec<_>) = abilities.into_iter().enumerate().partition(|it| is_plain(&it.1));
        let of_block = rest.iter().map(|it| Passage { text: it.1.text.clone(), voice: Voice::Block });
        tally.mentions = description::read(&of_block.chain(row.passages.iter().cloned()).collect::<Vec<_>>());

        let mut told = Vec::new();
        for (_, ability) in &plain {
            self.take_as_described(&mut tally, ability, &mut told);
        }
        self.take_mentions(&mut tally, &rest, told);

        let mut unread = Vec::new();
        for (passage, (place, ability)) in rest.iter().enumerate() {
            let mut own = tally.mentions.iter().filter(|it| it.passage == passage);
            let is_explained = |it: &Mention| it.settles() || it.sense == Sense::Unclear && is_known(&tally, it);
            if !own.any(is_explained) {
                self.notes.push(ability.text.clone());
                unread.extend((*place < labelled && may_matter(ability)).then_some(ability.text.as_str()));
            }
        }
        let found_any = !tally.understood.is_empty();
        self.put_powers(&tally.powers);
        self.own_up(&tally, &unread, found_any);
    }

    fn take(&mut self, tally: &mut Tally, ability: &Ability, source: &str) -> bool {
        let known = tally.powers.clone();
        let Some(assumed) = tally.powers.take(ability, &self.blows, tally.dragon) else { return false };
        if tally.powers != known {
            self.doubt(source.trim_start_matches("or "), &format!("{} {assumed}", quote(source)));
        }
        tally.understood.push(ability.text.clone());
        true
    }

    /// A paragraph outranks the bare word that stands for it: `+ poison` may be one that does not kill.
    fn take_as_described(&mut self, tally: &mut Tally, ability: &Ability, told: &mut Vec<&'static str>) {
        let is_bare = ability.dice.is_none() && !ability.text.contains(char::is_numeric);
        let sign = VOCABULARY.sign.iter().find(|sign| sign.covers(&ability.text) && !sign.defence && !sign.several);
        let described = sign.and_then(|sign| tally.mentions.iter().find(|it| it.is_of(sign) && it.settles()));
        told.extend(sign.map(|sign| sign.name.as_str()));
        match described.filter(|_| is_bare).map(|it| (&it.sense, it.text.clone())) {
            Some((Sense::Denied, _)) if ability.attacks.is_empty() => {}
            Some((Sense::Means(text), source)) => {
                let described = Ability { text: text.clone(), ..ability.clone() };
                _ = self.take(tally, &described, &source) || self.take(tally, ability, &ability.text);
            }
            _ => _ = self.take(tally, ability, &ability.text),
        }
    }

    /// Takes the most telling mention of each sign but those `told` of already. One that cannot be played is unclear.
    fn take_mentions(&mut self, tally: &mut Tally, of_block: &[(usize, Ability)], mut told: Vec<&'static str>) {
        for place in 0..tally.mentions.len() {
            let Mention { sign, sense, text, passage, is_loose, .. } = &tally.mentions[place];
            let (sign, source) = (*sign, text.clone());
            // Stars, or a namesake, bear out a loose sentence.
            let is_doubtful =
                *is_loose && !self.has_stars && sign.is_some_and(|it| it.deadly && !namesake::has(self.row, it));
            let name = sign.filter(|it| !it.several).map(|it| it.name.as_str());
            if name.is_some_and(|name| told.contains(&name)) {
                continue;
            }
            let means = match sense {
                Sense::Means(means) => means.clone(),
                Sense::Denied => String::new(),
                Sense::Absent | Sense::Unclear => continue,
            };
            let attacks = of_block.get(*passage).map(|it| it.1.attacks.clone()).unwrap_or_default();
            let is_had = tally.understood.iter().any(|it| it.contains(&means));
            if means.is_empty() || is_had || self.take(tally, &Ability { attacks, ..Ability::of(&means) }, &source) {
                told.extend(name);
                if is_doubtful && !is_had {
                    self.lack(&source, format!("{} was taken to give it {means}", quote(&source)));
                }
            } else {
                tally.mentions[place].sense = Sense::Unclear;
            }
        }
    }

    fn put_powers(&mut self, powers: &Powers) {
        if let Ok(Json::Object(keys)) = serde_json::to_value(powers) {
            self.reading.table.extend(keys);
        }
        if let Some(Json::Array(rows)) = self.reading.table.get_mut("powers") {
            rows.iter_mut()
                .filter(|row| row.as_object().is_some_and(|keys| keys.len() == 1))
                .for_each(|row| *row = row["name"].take());
        }
    }

    /// Borrows from a namesake where the text fails, and gives every reason to fear that something is missing.
    fn own_up(&mut self, tally: &Tally, unread: &[&str], found_any: bool) {
        let is_described = self.row.passages.iter().any(|it| matches!(it.voice, Voice::Description | Voice::Family));
        let unclear = tally.mentions.iter().filter(|it| it.sense == Sense::Unclear && !is_known(tally, it));
        let mut unclear: Vec<_> = unclear.filter_map(|it| Some((it.sign?, it.text.as_str()))).collect();
        // A character's paragraphs are about his class.
        unclear.retain(|it| !it.0.idle && !self.is_character());
        // `See below` is answered by whatever was found there.
        let is_answered = |text: &str| is_described && found_any && VOCABULARY.pointers.are_in(&words(text));
        let unread: Vec<_> = unread.iter().filter(|text| !is_answered(text) && !self.is_character()).collect();
        let is_starred = self.has_stars && !(found_any && is_described);

        let texts = unread.iter().map(|text| **text).chain(unclear.iter().map(|it| it.1));
        for text in texts.collect::<Vec<_>>() {
            self.lack(text, format!("{} was not understood", quote(text)));
        }
        if is_starred && !found_any {
            self.lack("*", "its stars mark special abilities, and none was found".into());
        }
        if !self.is_character() {
            // A description that was read, and is silent on something deadly, outranks the namesake.
            let is_lost = !unread.is_empty() || is_starred;
            let is_wanted = |sign: Option<&Sign>, is_exact: bool| match sign {
                Some(sign) if unclear.iter().any(|it| it.0.name == sign.name) => true,
                Some(sign) if tally.mentions.iter().any(|it| it.is_of(sign) && it.sense == Sense::Absent) => false,
                _ if !is_exact => false,
                Some(sign) if sign.deadly => is_lost && !(is_described && found_any),
                _ => is_lost,
            };
            namesake::borrow(self, tally, is_wanted);
        }
        let table = &self.reading.table;
        let is_harmless =
            table.get("damage").and_then(Json::as_str).is_some_and(|it| it.split('/').all(|it| it == "0"));
        if is_harmless && !table.contains_key("powers") {
            self.lack("", "its attack does no damage, and nothing else was found".into());
        }
    }
}

/// Whether a hint is only more talk of what the monster has been given, as `save or die` is of its poison.
fn is_known(tally: &Tally, mention: &Mention) -> bool {
    /// So few words are part of a stat block, and go with the parts beside them.
    const FEW: usize = 5;
    let Some(sign) = mention.sign else { return false };
    let mut echoed = VOCABULARY.sign.iter().filter(|it| sign.echoes.contains(&it.name) && tally.settles(it));
    let is_beside = |other: &Sign| tally.mentions.iter().any(|it| it.passage == mention.passage && it.is_of(other));
    tally.settles(sign) || echoed.any(|other| is_beside(other) || words(&mention.text).len() < FEW)
}

/// Whether part of a stat block that is not played could change a fight. Another weapon or a keen nose does not.
fn may_matter(ability: &Ability) -> bool {
    let name = ability.text.split('(').next().unwrap_or("").trim_matches(|c: char| !c.is_alphabetic());
    let is_another_blow = ability.is_instead && (ability.dice.is_some() || is_weapon(name) || is_natural(name));
    let only_names_a_blow = !name.contains(' ') && is_natural(name) && !ability.text.contains('(');
    !is_another_blow && !only_names_a_blow && !VOCABULARY.idle.are_in(&words(&ability.text))
}

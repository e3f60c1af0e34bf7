//! A monster's powers, from its block and its paragraphs.

use affray_gate::words::quote;
use serde_json::Value as Json;

use super::mark::may_matter;
use super::{Monster, namesake};
use crate::abilities::{self, Ability, Powers};
use crate::description::{self, Mention, Passage, Sense, Voice};
use crate::limits;
use crate::row::Field;
use crate::vocabulary::{Sign, VOCABULARY, words};

/// What has been made of an entry's words so far.
pub(super) struct Tally {
    powers: Powers,
    pub dragon: Option<&'static str>,
    /// The words of each ability that became a power.
    pub understood: Vec<String>,
    pub mentions: Vec<Mention>,
}

impl Tally {
    /// Whether the monster's own text has said that it has this, or that it has not.
    pub fn settles(&self, sign: &Sign) -> bool {
        self.understood.iter().any(|text| sign.covers(text))
            || self.mentions.iter().any(|it| it.is_of(sign) && it.settles())
    }

    /// Whether a hint is only more talk of what the monster has been given, as `save or die` is of its poison.
    pub fn explains(&self, mention: &Mention) -> bool {
        /// So few words are part of a stat block, and go with the parts beside them.
        const FEW: usize = 5;
        let Some(sign) = mention.sign else { return false };
        let mut echoed = VOCABULARY.sign.iter().filter(|it| sign.echoes.contains(&it.name) && self.settles(it));
        let is_beside = |other: &Sign| self.mentions.iter().any(|it| it.passage == mention.passage && it.is_of(other));
        let is_told = || self.mentions.iter().any(|it| it.is_of(sign) && it.settles());
        self.settles(sign) && (!mention.is_contrary() || is_told())
            || echoed.any(|other| is_beside(other) || words(&mention.text).len() < FEW)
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
            let is_explained = |it: &Mention| it.settles() || it.sense == Sense::Unclear && tally.explains(it);
            if !own.any(is_explained) {
                self.notes.push(ability.text.clone());
                unread.extend((*place < labelled && may_matter(ability)).then_some(ability.text.as_str()));
            }
        }
        self.put_powers(&tally.powers);
        self.own_up(&tally, &unread);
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
                if !self.take(tally, &described, &source) {
                    self.take(tally, ability, &ability.text);
                }
            }
            _ => _ = self.take(tally, ability, &ability.text),
        }
    }

    /// Takes the most telling mention of each sign but those `told` of already. One that cannot be played is unclear.
    fn take_mentions(&mut self, tally: &mut Tally, of_block: &[(usize, Ability)], mut told: Vec<&'static str>) {
        for place in 0..tally.mentions.len() {
            let Mention { sign, sense, text, passage, is_loose, .. } = &tally.mentions[place];
            let (sign, source) = (*sign, text.clone());
            // A namesake bears out a sentence or tells against it. With none, stars bear out a loose one.
            let is_borne_out = |sign| namesake::has(self.row, sign).unwrap_or(!*is_loose || self.has_stars);
            let is_doubtful = sign.is_some_and(|it| it.deadly && *passage >= of_block.len() && !is_borne_out(it));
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
            let is_had = tally.understood.contains(&means);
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
}

//! What the names of attacks mean.

use crate::text::pattern;

const WEAPONS: &str = "weapon wpn sword axe spear mace club dagger knife bow crossbow sling hammer flail halberd pike polearm lance \
    staff scimitar javelin trident whip morningstar cutlass rapier sabre saber glaive pick maul cudgel mattock dart arrow";
const NATURAL: &str = "claw bite horn hoof tail talon beak fist sting stinger tentacle gore butt kick touch fin tusk pincer paw \
    slam trample antler wing";
/// Attacks that need no roll to hit, and so are powers.
const NO_BLOW: &str = "breath gaze spell magic special charm song defensive below";
/// Words that add nothing to an attack's figures.
const FILLER: &str = "each ea per by as type point pt hp hit damage dmg of slashing piercing bludgeoning crushing attack the a all at for";

/// Each word, in lower case and in the singular.
pub fn stems(name: &str) -> impl Iterator<Item = String> {
    name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(|word| match word.to_lowercase() {
        word if word == "hooves" => "hoof".to_owned(),
        word if word.ends_with("ches") || word.ends_with("shes") => word[..word.len() - 2].to_owned(),
        word => word.strip_suffix('s').filter(|it| !it.ends_with('s') && !it.is_empty()).unwrap_or(&word).to_owned(),
    })
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

pub fn is_filler(text: &str) -> bool {
    stems(text).next().is_some() && !text.contains(char::is_numeric) && stems(text).all(|word| is_among(FILLER, &word))
}

pub fn is_natural(name: &str) -> bool {
    stems(name).last().is_some_and(|word| is_among(NATURAL, &word))
}

pub fn is_no_blow(name: &str) -> bool {
    stems(name).any(|word| is_among(NO_BLOW, &word)) && !is_weapon(name) && !is_natural(name)
}

pub fn is_missile(name: &str) -> bool {
    stems(name).any(|word| word.ends_with("bow") || is_among("sling arrow", &word))
}

/// Whether it tells when or how often an attack is made, which no figure of ours can: `per head`, `when charging`.
pub fn is_conditional(text: &str) -> bool {
    pattern!(
        r"\b(?:every|when|while|if|unless|until|up to|then|after|first|only|on|vs|versus|against)\b|\bper (?:head|hd|hit di|level|pack|turn|day|\d)"
    )
    .is_match(text)
}

/// Whether a name tells of an effect, as `poisonous bite` does.
pub fn has_effect(name: &str) -> bool {
    pattern!(r"poison|venom|paraly|petrif|drain|disease|save or die").is_match(name)
}

/// `longsword` and `battleaxe` are weapons, but a `tail spike` is no pike, nor a `tail club` a club.
pub fn is_weapon(name: &str) -> bool {
    let name = name.to_lowercase().replace("pole arm", "polearm").replace("morning star", "morningstar");
    let ends_as_one = |word: &str| ["sword", "axe", "bow", "hammer", "staff"].iter().any(|it| word.ends_with(it));
    !name.contains("tail")
        && !is_natural(&name)
        && stems(&name).any(|word| is_among(WEAPONS, &word) || ends_as_one(&word))
}

/// How well two names agree. The last word of the first, which is the noun, counts most.
pub fn likeness(attack: &str, damage: &str) -> usize {
    let within = |long: &str, short: &str| short.len() > 3 && (long.starts_with(short) || long.ends_with(short));
    let is_named = |word: &String| stems(damage).any(|it| it == *word || within(&it, word) || within(word, &it));
    stems(attack).filter(is_named).count() + usize::from(stems(attack).last().is_some_and(|noun| is_named(&noun)))
}

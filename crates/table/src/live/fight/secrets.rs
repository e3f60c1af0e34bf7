//! What the players may see. It is no part of a fight's history, so undo leaves it as it is.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use affray_fight::{Class, Encounter, Id, Side};
use affray_fight_text::report::veiled::Sight;
use serde::{Deserialize, Serialize};

use super::LiveFight;
use super::aliases::Alias;
use crate::live::Role;

/// It may name newcomers whose arrival has been undone, so that redoing it gives nothing away.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Secrets {
    /// The sides whose figures the players see.
    open: BTreeSet<Side>,
    /// Whom the game master has hidden, and whom he has shown. The rest are as their entries say.
    #[serde(default)]
    hidden: BTreeSet<Id>,
    #[serde(default)]
    shown: BTreeSet<Id>,
    /// Newcomers whose side was guessed. Their figures are secret until the game master shows that side's.
    #[serde(default)]
    pub veiled: BTreeSet<Id>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<Alias>,
}

/// The side called `party`, or else the only one with characters in it. Of two such, either might be the villains.
pub(super) fn party(encounter: &Encounter) -> Option<Side> {
    let mut sides = encounter.combatants.iter().map(|it| it.side);
    let characters = encounter.combatants.iter().filter(|it| matches!(it.profile.class, Class::Character(..)));
    let mut manned = BTreeSet::from_iter(characters.map(|it| it.side));
    let named = sides.find(|&side| encounter.side_name(side).eq_ignore_ascii_case("party"));
    named.or_else(|| manned.pop_first().filter(|_| manned.is_empty()))
}

impl LiveFight {
    pub(super) fn is_hidden(&self, who: Id) -> bool {
        let as_entered = || self.encounter.combatants.get(who.index()).is_none_or(|it| it.hidden);
        self.secrets.hidden.contains(&who) || !self.secrets.shown.contains(&who) && as_entered()
    }

    fn has_not_come(&self, who: Id) -> bool {
        self.situation.statuses.get(who.index()).is_some_and(|it| !it.fate.took_part())
    }

    pub(super) fn is_open(&self, side: Side) -> bool {
        self.secrets.open.contains(&side)
    }

    /// Whether this combatant's figures are secret though his side's are shown.
    pub(super) fn is_veiled_alone(&self, who: Id) -> bool {
        self.secrets.veiled.contains(&who) && self.is_open(self.encounter[who].side)
    }

    pub(super) fn sight(&self, role: Role, who: Id) -> Sight {
        match self.encounter.combatants.get(who.index()) {
            _ if role == Role::Gm => Sight::Open,
            Some(combatant) if self.has_not_come(who) && !self.is_open(combatant.side) => Sight::Hidden,
            Some(combatant) if !self.is_hidden(who) => {
                let open = self.is_open(combatant.side) && !self.secrets.veiled.contains(&who);
                if open { Sight::Open } else { Sight::Veiled }
            }
            _ => Sight::Hidden,
        }
    }

    /// A side is known of when any of its members is.
    pub(super) fn knows_of(&self, role: Role, side: Side) -> bool {
        self.members(side).any(|who| self.sight(role, who) > Sight::Hidden)
    }

    /// Changes whenever the log may read otherwise for this role. The hidden add nothing to it, so it cannot betray them.
    pub(super) fn fingerprint_of_sights(&self, role: Role) -> u64 {
        let mut hasher = DefaultHasher::new();
        if role != Role::Gm {
            let sights = self.encounter.ids().map(|who| (self.name_known_to_players(who), self.sight(role, who)));
            sights.filter(|&(_, sight)| sight > Sight::Hidden).for_each(|known| known.hash(&mut hasher));
        }
        hasher.finish()
    }

    pub(super) fn hide(&mut self, who: Id, hidden: bool) {
        let Secrets { hidden: unseen, shown, .. } = &mut self.secrets;
        let (into, out_of) = if hidden { (unseen, shown) } else { (shown, unseen) };
        into.insert(who);
        out_of.remove(&who);
    }

    pub(super) fn show_figures(&mut self, side: Side, open: bool) {
        let members = BTreeSet::from_iter(self.members(side));
        self.secrets.veiled.retain(|who| !members.contains(who));
        self.secrets.open.retain(|&other| other != side);
        self.secrets.open.extend(open.then_some(side));
    }

    /// Forgets what was said of those who had these places before an undo.
    pub(super) fn forget_undone_secrets(&mut self) {
        let (combatants, sides) = (self.encounter.combatants.len(), self.encounter.sides.len());
        let Secrets { open, hidden, shown, veiled, aliases } = &mut self.secrets;
        aliases.retain(|alias| alias.of.index() < combatants);
        [hidden, shown, veiled].into_iter().for_each(|some| some.retain(|who| who.index() < combatants));
        open.retain(|side| side.index() < sides);
    }

    /// Takes the secrets of the fight as it was before an undo or a redo.
    pub(super) fn keep_secrets_of(&mut self, left: &Self) {
        self.secrets = left.secrets.clone();
        // A fight of format 1 has its hiding in the entries themselves.
        for who in self.encounter.ids().take(left.encounter.combatants.len()) {
            if self.is_hidden(who) != left.is_hidden(who) {
                self.hide(who, left.is_hidden(who));
            }
        }
        self.tell_engine_of_hidden();
    }

    /// The plan passes over the hidden, but no order changes, so showing them again puts every target back.
    /// A round that has begun is played again from its start with each roll, and so must not hear of it.
    pub(super) fn tell_engine_of_hidden(&mut self) {
        if self.progress.is_some() {
            return;
        }
        for who in self.encounter.ids() {
            self.encounter.combatants[who.index()].hidden = self.is_hidden(who);
        }
    }
}

//! A round's declarations and chances, before any die is rolled.

use affray_dice::{Seeded, Silent};

use crate::grapple::Contest;
use crate::phases::{blows, declaration, strokes};
use crate::powers::{deeds, outcome, triggers, victims, wards};
use crate::round::Phase;
use crate::tables::places;
use crate::{
    Declaration, Deed, Event, Fight, Id, Latitude, On, Power, PowerRef, Reach, SaveKind, Script, Sum, Ward, When, Why,
    reach,
};

/// One attack, as it stands to be rolled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aim {
    pub attacker: Id,
    pub target: Id,
    /// Its place among the attacker's attacks. One that sweeps has several targets.
    pub nth: usize,
    pub sum: Sum,
    /// Why a hit would do less, or nothing.
    pub ward: Option<Ward>,
}

/// A power that has been declared, or that a declared attack or hold could set off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Threat {
    pub user: Id,
    pub power: PowerRef,
    /// All whom it could reach. If that is nobody in sight, the enemies whose wards are the reason.
    pub victims: Vec<(Id, Prospect)>,
    /// Its `at_most` or `hit_dice` will be rolled, so it may not reach them all.
    pub capped: bool,
}

/// What stands between a power and one victim.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prospect {
    /// If there is one, the power can do nothing, and nothing is rolled.
    pub ward: Option<Ward>,
    /// For each of its shots.
    pub to_hit: Option<Sum>,
    /// The chance that magic resistance stops it.
    pub resistance: Option<u8>,
    pub save: Option<(SaveKind, Sum)>,
}

/// What a round holds, supposing that nobody falls or is foiled before his turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Preview {
    /// One for each who can act, with his targets chosen. As a script, they replay this very round.
    pub declarations: Vec<Declaration>,
    pub aims: Vec<Aim>,
    /// Each pile, by its victim.
    pub grapples: Vec<(Id, Contest)>,
    pub powers: Vec<Threat>,
    /// An [`Event::Overruled`] for each declaration that could not stand.
    pub overruled: Vec<Event>,
    /// An [`Event::Allowed`] for each that stands only on the game master's word.
    pub allowed: Vec<Event>,
    /// Those who will run at the enemy, some of them on the way to doing as they were told.
    pub closing: Vec<Id>,
    /// The reasons for what combatants chose for themselves.
    pub reasons: Vec<(Id, Why)>,
}

impl Fight<'_> {
    /// Declares on a copy, as at a live table. Those who name a target have first claim on him.
    pub fn preview(&self, mut orders: Vec<Declaration>, lots: &mut Seeded) -> Preview {
        orders.sort_by_key(|order| order.who);
        let (mut fight, mut events) = (self.with_orders(&orders), Vec::new());
        let Fight { board, shortlist, .. } = &mut fight;
        for who in self.encounter().ids().filter(|&who| !self.board.power_state(who).entered) {
            triggers::take_stances(board, who, &mut Silent);
        }
        for order in orders.iter().filter(|order| !order.targets.is_empty()) {
            shortlist.forget();
            let Ok(()) = declaration::unscripted(board, shortlist, order.who, lots, &mut events);
        }
        let Ok(()) = fight.play_phase::<true, _>(Phase::Declaration, Script::EMPTY, lots, &mut events);

        let (mut declarations, mut aims, mut powers, mut closing) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for event in &events {
            let &Event::Declared { who, deed, .. } = event else { continue };
            let declaration = fight.declaration_of(who, deed);
            closing.extend((deed == Deed::Close).then_some(who));
            if let Some(reach) = declaration.deed.reach() {
                let and_swept = |target| {
                    [target].into_iter().chain(strokes::swept(&fight.board, who, target).into_iter().flatten())
                };
                let targets = fight.targets_of_blows(who).enumerate();
                let targets = targets.flat_map(|(nth, target)| and_swept(target).map(move |target| (nth, target)));
                let profile = |id: Id| &self.encounter()[id].profile;
                aims.extend(targets.map(|(nth, target)| Aim {
                    nth,
                    attacker: who,
                    target,
                    sum: fight.to_hit(who, reach, target),
                    ward: wards::against_weapon(profile(who), reach, profile(target)).map(Ward::from),
                }));
            }
            powers.extend(if fight[who].turn.deed == Deed::Wait { Vec::new() } else { fight.threats(&declaration) });
            declarations.push(declaration);
        }
        declarations.sort_by_key(|declaration| declaration.who);
        let allowed = events.extract_if(.., |event| matches!(event, Event::Allowed { .. })).collect();
        let reason =
            |event: &Event| if let Event::Chose { who, why, .. } = event { Some((*who, why.clone())) } else { None };
        let reasons = events.iter().filter_map(reason).collect();
        events.retain(|event| matches!(event, Event::Overruled { .. }));
        Preview { declarations, aims, grapples: fight.grapples(), powers, overruled: events, allowed, closing, reasons }
    }

    /// In a round that has been declared, each pile by its victim, less those who have been hit so far.
    pub fn grapples(&self) -> Vec<(Id, Contest)> {
        let (board, mut piles) = (&self.board, self.piles.clone());
        piles.form(board);
        let victims = self.encounter().ids().filter_map(|who| piles.led_by(board, who));
        victims.map(|victim| (victim, piles.contest(board, victim))).collect()
    }

    /// What stands between a power and a victim. The game master's own has no `user`.
    pub fn prospect(&self, user: Option<Id>, power: &Power, victim: Id) -> Prospect {
        let board = &self.board;
        if let Some(ward) = outcome::ward(board, user, power, victim) {
            return Prospect { ward: Some(ward.into()), ..Prospect::default() };
        }
        Prospect {
            ward: None,
            to_hit: user.filter(|_| power.shots > 0).map(|user| reach::shot_sum(board, user, victim)),
            resistance: Some(outcome::resistance(board, power, victim)).filter(|&chance| chance > 0),
            save: power.save.map(|save| (save.kind, outcome::save_sum(board, user, save, victim))),
        }
    }

    fn declaration_of(&self, who: Id, declared: Deed) -> Declaration {
        let (turn, order) = (self[who].turn, self.board.order(who));
        if let (Deed::Wait, power @ Some(_), Some(order)) = (turn.deed, self.board.power_state(who).declared, order) {
            // He dodges.
            let deed = if order.deed.reach() == Some(Reach::Melee) { order.deed } else { Deed::Attack };
            let latitude = order.latitude.min(Latitude::Deed);
            return Declaration { power, latitude, ..Declaration::new(who, deed, Vec::new()) };
        }
        // One who is told to wait stays put, where one who has no target would move.
        let stays = |order: &Declaration| {
            self.board.has_ground() && (order.deed, order.latitude) == (Deed::Wait, Latitude::None)
        };
        let Some(mut declaration) = order.filter(|order| declared != Deed::Wait || stays(order)).cloned() else {
            return Declaration { latitude: Latitude::Deed, ..Declaration::new(who, Deed::Wait, Vec::new()) };
        };
        let is_split = turn.listed && declaration.targets.iter().any(|&target| target != turn.target);
        declaration.targets.truncate(if is_split { usize::MAX } else { 1 });
        declaration
    }

    fn targets_of_blows(&self, who: Id) -> impl Iterator<Item = Id> {
        let attacks =
            self[who].turn.deed.reach().map_or(0, |reach| self.encounter()[who].profile.arm(reach).attacks.len());
        (0..attacks).map(move |nth| blows::target_of(&self.board, who, nth, Script::EMPTY))
    }

    fn threats(&self, &Declaration { who: user, deed, ref targets, power, .. }: &Declaration) -> Vec<Threat> {
        let (board, repertoire) = (&self.board, self.board.repertoire(user));
        let riders = match deed.reach() {
            Some(reach) => repertoire.riders(reach),
            None if deed.grapples() && self[user].holding.is_some() => repertoire.of_time(When::Hold),
            None => 0,
        };
        let riders = places(riders).map(PowerRef::Own).filter(|&rider| board.is_available(user, rider));
        let threats = power.filter(|_| deed == Deed::Use).into_iter().chain(riders).filter_map(|which| {
            let power = self.encounter().power(user, which)?;
            let named = deed == Deed::Use && self[user].turn.listed;
            let sets_it_off = |nth: usize| power.attacks.is_empty() || power.attacks.contains(&(nth as u8 + 1));
            let mut ids: Vec<Id> = match power.on {
                _ if named => targets.iter().copied().take(deeds::most_named(power)).collect(),
                On::Enemies | On::Allies => self.caught_by(user, power),
                On::Target if deed.reach().is_some() => {
                    self.targets_of_blows(user).enumerate().filter(|it| sets_it_off(it.0)).map(|it| it.1).collect()
                }
                On::Ally if deed != Deed::Use => Vec::new(),
                On::Target | On::Ally => vec![self[user].turn.target],
                On::User => vec![user],
            };
            if power.on == On::Enemies && ids.iter().all(|&it| !named && victims::is_unseen(board, it)) {
                let (before, after) = board.active().around(self.encounter()[user].side);
                ids.extend(
                    before.iter().chain(after).filter(|&&it| outcome::ward(board, Some(user), power, it).is_some()),
                );
            }
            ids.sort_unstable();
            ids.dedup();
            let victims = ids.into_iter().map(|victim| (victim, self.prospect(Some(user), power, victim))).collect();
            let capped = power.hit_dice.is_some() || power.at_most.is_some() && !named;
            Some(Threat { user, power: which, victims, capped })
        });
        threats.collect()
    }
}

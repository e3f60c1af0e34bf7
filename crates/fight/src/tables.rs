//! What is looked up in an encounter so often that it is worked out beforehand.

use std::cmp::Reverse;

use affray_dice::Dice;

use crate::field::Limits;
use crate::lineup::Lineup;
use crate::powers::wards;
use crate::sense::lore::{Lore, usual_hp};
use crate::to_hit::{self, Posture};
use crate::{
    Combatant, Condition, Conditions, Deed, Die, Encounter, Id, Post, Power, Profile, Ranges, Reach, RuleBook,
    SaveKind, Targeting, When,
};

/// In a larger fight, finding the powers that are of no use would cost more than it saves.
const MOST_TO_SIFT: usize = 100;

#[derive(Clone, Debug)]
pub struct Tables<'e> {
    pub die: Die,
    pub everyone: Lineup,
    /// Each combatant's attacks, by reach.
    pub attacks: Vec<[&'e [Dice]; 2]>,
    /// Those whose hit points are rolled.
    pub unrolled: Vec<Id>,
    pub repertoires: Vec<Repertoire>,
    pub halves: Vec<Halves>,
    pub limits: Limits,
    pub builds: Vec<Build>,
    /// The order in which each side fills its front.
    pub marching_order: Lineup,
    /// By side.
    pub marches_in_file_order: Vec<bool>,
    /// Each combatant's place in it.
    pub precedence: Vec<u16>,
    pub posts: Vec<Post>,
    pub lore: Lore,
    /// Someone who has fallen may rise.
    pub any_rising: bool,
    pub any_hidden: bool,
    /// Some character may give way to another.
    pub any_relief: bool,
    pub any_long: bool,
    pub any_slow: bool,
    /// A spear or a charge asks who ran.
    pub minds_runs: bool,
    pub rolls_distance: bool,
    /// For numbers, or for surprise.
    pub rolls_room: bool,
}

/// What the ranks, and the choice of targets, ask about one combatant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Build {
    pub places: u16,
    pub flies: bool,
    pub long: bool,
    pub has_a_bow: bool,
    pub is_from_behind: bool,
    /// Left to himself, he seeks out a melee.
    pub closes: bool,
    pub closes_or_stands: bool,
    /// Any enemy will do as well as another: he picks at random, or has only one.
    pub picks_blindly: bool,
    pub keeps_a_foe: bool,
    pub takes_thought: bool,
    /// He has powers, and waits only because he has no weapon.
    pub only_casts: bool,
}

impl Build {
    fn of(
        Combatant { profile, tactic, targeting, .. }: &Combatant,
        post: Post,
        (has_ground, usual_ranges): (bool, Ranges),
        enemies: usize,
    ) -> Self {
        Self {
            picks_blindly: *targeting == Targeting::Random || enemies == 1,
            keeps_a_foe: targeting.keeps_a_foe() && enemies > 1,
            takes_thought: targeting.takes_thought(),
            only_casts: targeting.takes_thought()
                && *tactic == Deed::Wait
                && !profile.powers.is_empty()
                && !profile.is_armed_for(Reach::Melee)
                && !profile.is_armed_for(Reach::Missile),
            places: profile.places(),
            flies: has_ground && profile.fly > 0,
            long: has_ground && profile.melee.long,
            // From the back rank, a dagger is thrown for want of anything better.
            has_a_bow: has_ground
                && (profile.missile.spare
                    || post == Post::Back && profile.missile.ranges != usual_ranges && targeting.takes_thought()),
            is_from_behind: has_ground && post == Post::Round,
            closes: tactic.is_at_close_quarters() && *tactic != Deed::Stand,
            closes_or_stands: tactic.is_at_close_quarters(),
        }
    }

    /// A flier takes no place in a front, unless he is keeping back.
    #[inline(always)]
    pub fn is_aloft(self, post: Post) -> bool {
        self.flies & (post == Post::Front)
    }
}

/// Those whom the game master put in front come first, and then those who mean to fight and have no long weapon.
/// Of equals, the toughest is first.
fn precedence(combatant: &Combatant) -> impl Ord {
    let Combatant { profile, post, tactic, group, .. } = combatant;
    (
        *post != Some(Post::Front),
        !tactic.is_at_close_quarters(),
        profile.melee.long,
        Reverse(toughness(combatant)),
        group,
    )
}

/// In proportion to how long someone would last against a man-at-arms.
pub fn toughness(combatant @ Combatant { profile, .. }: &Combatant) -> i64 {
    let exposure = (to_hit::PER_AC * (profile.ac - profile.armour_plus + 1) - profile.defense).max(1);
    1000 * i64::from(usual_hp(combatant)) / i64::from(exposure)
}

/// One combatant's halves of a to-hit sum, before any effect or drain.
#[derive(Clone, Copy, Debug)]
pub struct Halves {
    /// By reach.
    pub aim: [i32; 2],
    /// By whether held, and then whether empty-handed.
    exposure: [[i32; 2]; 2],
    /// What lasting modifiers add to every save.
    pub to_save: i32,
}

impl Halves {
    fn of(book: &RuleBook, profile: &Profile) -> Self {
        let aim = |reach| {
            let mut sum = 0;
            to_hit::aim(&mut sum, book, profile, profile.class, (reach, profile.arm(reach).plus), &profile.modifiers);
            sum
        };
        let exposure = |posture| {
            let mut sum = 0;
            to_hit::exposure(&mut sum, book.die(), profile, posture, Conditions::default(), &profile.modifiers);
            sum
        };
        Self {
            aim: [Reach::Melee, Reach::Missile].map(aim),
            exposure: [false, true]
                .map(|held| [false, true].map(|empty_handed| exposure(Posture { held, empty_handed }))),
            to_save: profile.modifiers.iter().map(|modifier| book.die().counted(modifier.to_save)).sum(),
        }
    }

    #[inline(always)]
    pub fn exposure(&self, posture: Posture, conditions: Conditions) -> i32 {
        self.exposure[usize::from(posture.is_open(conditions))][usize::from(posture.empty_handed)]
            + to_hit::INVISIBLE * i32::from(conditions.has(Condition::Invisible))
    }
}

/// One combatant's powers, sorted into sets that have a bit for each.
#[derive(Clone, Debug, Default)]
pub struct Repertoire {
    by_when: [u32; When::ALL.len()],
    /// The deeds and manoeuvres that could ever be worth choosing in this fight.
    pub choices: u32,
    /// Some power asks whether it is the first round.
    pub minds_entrance: bool,
    /// Such a power can wait for its user to arrive, since nothing else is rolled as he enters.
    pub charges: bool,
    /// Some weapon or power could do less, or nothing.
    pub has_wards: bool,
    /// Even a plain weapon does.
    pub blunts_weapons: bool,
    /// Some kinds of wound stop a power's healing.
    pub scars: bool,
    /// The place of a power that raises its fallen user.
    pub rises_by: Option<u8>,
    /// A weapon has a kind, or a hit carries a power.
    pub strikes_oddly: bool,
    /// The chances to save before modifiers, by kind, if anyone in the fight has a power.
    pub saves: Option<[i32; SaveKind::ALL.len()]>,
}

impl<'e> Tables<'e> {
    pub fn of(encounter: &'e Encounter) -> Self {
        let combatants = &encounter.combatants;
        let any_powers = combatants.iter().any(|it| !it.profile.powers.is_empty());
        let (everyone, has_ground) = (Lineup::of_everyone(encounter), !encounter.ground.is_brawl());
        let minds_runs = |it: &Combatant| it.profile.melee.sets || it.profile.powers.iter().any(|it| it.first_round);
        let is_placed = encounter.states.iter().any(|state| state.place.is_some());
        let attacks =
            |it: &'e Combatant| [Reach::Melee, Reach::Missile].map(|reach| &it.profile.arm(reach).attacks[..]);
        let marching_order = everyone.clone().sorted_by_key(|who| precedence(&encounter[who]));
        let halves: Vec<_> = combatants.iter().map(|it| Halves::of(&encounter.book, &it.profile)).collect();
        let posts = encounter.posts();
        let build = |(it, &post): (&Combatant, &Post)| {
            Build::of(
                it,
                post,
                (has_ground, encounter.book.usual_ranges()),
                combatants.len() - everyone.side(it.side).len(),
            )
        };
        let mut precedence = vec![0; combatants.len()];
        marching_order.all().iter().zip(0..).for_each(|(who, nth)| precedence[who.index()] = nth);
        let may_relieve =
            |it: &&Combatant| it.targeting.takes_thought() && matches!(it.profile.class, crate::Class::Character(..));
        Self {
            die: encounter.book.die(),
            any_slow: combatants.iter().any(|it| it.profile.melee.slow),
            precedence,
            lore: Lore::of(encounter, &halves),
            builds: combatants.iter().zip(&posts).map(build).collect(),
            posts,
            any_hidden: combatants.iter().any(|it| it.hidden),
            any_rising: combatants.iter().any(|it| it.profile.powers.iter().any(|power| power.rises.is_some())),
            any_relief: encounter.ground.field.places().is_some() && combatants.iter().filter(may_relieve).count() > 1,
            marches_in_file_order: encounter.side_ids().map(|side| marching_order.side(side).is_sorted()).collect(),
            marching_order,
            everyone,
            limits: Limits::of(encounter),

            any_long: has_ground && combatants.iter().any(|it| it.profile.melee.long),
            minds_runs: combatants.iter().any(minds_runs),
            rolls_distance: has_ground && !is_placed && encounter.ground.fixed_distance().is_none(),
            rolls_room: !encounter.room.counts.is_empty() || !encounter.room.surprise.is_empty(),
            attacks: combatants.iter().map(attacks).collect(),
            unrolled: encounter.ids().filter(|&who| encounter[who].hp.is_none()).collect(),
            repertoires: combatants.iter().map(|it| Repertoire::of(encounter, it, any_powers)).collect(),
            halves,
        }
    }
}

impl Repertoire {
    fn of(encounter: &Encounter, combatant: &Combatant, any_powers: bool) -> Self {
        let (profile, defences) = (&combatant.profile, &combatant.profile.defences);
        let save = |kind| encounter.save(profile, profile.class, kind);
        let mut repertoire = Self {
            has_wards: defences.needs_plus > 0 || !defences.immune.is_empty() || !defences.resists.is_empty(),
            blunts_weapons: defences.blunt_plain_weapons(),
            strikes_oddly: profile.melee.kind.is_some()
                || profile.missile.kind.is_some()
                || encounter.book.backstab_of(profile.class).is_some(),
            charges: profile.powers.iter().any(|it| it.first_round)
                && profile.powers.iter().all(|it| it.when != When::Always || it.is_lasting_stance()),
            saves: any_powers.then(|| SaveKind::ALL.map(save)),
            ..Self::default()
        };
        for (place, power) in profile.powers.iter().take(Power::MAX_EACH).enumerate() {
            let chosen =
                (power.when.is_deed() && power.serves_its_user() || power.when == When::Attack) && power.chance.0 > 0;
            repertoire.by_when[power.when as usize] |= 1 << place;
            repertoire.choices |= u32::from(chosen && may_affect(encounter, combatant, power)) << place;
            repertoire.minds_entrance |= power.first_round || power.when == When::Always;
            repertoire.scars |= !power.stopped_by.is_empty();
            repertoire.rises_by = repertoire.rises_by.or(power.rises.as_ref().map(|_| place as u8));
            repertoire.strikes_oddly |= power.when.rides_on().is_some();
        }
        repertoire
    }

    #[inline]
    pub fn of_time(&self, when: When) -> u32 {
        self.by_when[when as usize]
    }

    /// His prayers and spells.
    #[inline]
    pub fn magic(&self) -> u32 {
        self.of_time(When::Prayer) | self.of_time(When::Spell)
    }

    /// Those that a hit at this reach can set off.
    #[inline(always)]
    pub fn riders(&self, reach: Reach) -> u32 {
        self.of_time(if reach == Reach::Melee { When::Hit } else { When::Shot })
    }
}

/// False if no enemy could ever feel it, as when there are no undead to turn.
fn may_affect(encounter: &Encounter, user: &Combatant, power: &Power) -> bool {
    let mut enemies = encounter.combatants.iter().filter(|it| it.side != user.side);
    !power.on.is_hostile()
        || encounter.combatants.len() > MOST_TO_SIFT
        || enemies.any(|enemy| wards::against_power(power, Some(&user.profile), &enemy.profile, || 1).is_none())
}

/// The places in a set of powers, in order.
#[inline]
pub fn places(mut set: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let place = (set != 0).then_some(set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(place)
    })
}

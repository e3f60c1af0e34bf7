//! The practical limit: two equal sides that trade blows, with no other rule and no record kept.

#[derive(Clone, Copy, Debug)]
pub struct Brawl {
    /// At most 16.
    pub a_side: usize,
    pub hp: i32,
    pub chance: u64,
    pub die: u64,
}

/// wyrand: one addition and one wide multiplication a number.
struct Generator(u64);

impl Generator {
    fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_add(0xa076_1d64_78bd_642f);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0xe703_7ed1_a0b4_28db);
        let bits = (product >> 64) as u64 ^ product as u64;
        ((bits >> 32) * bound) >> 32
    }
}

/// The first side's wins and the rounds fought, so that none of the work can be skipped.
#[inline(never)]
pub fn run(brawl: Brawl, trials: u64) -> (u64, u64) {
    let (mut generator, mut wins, mut rounds) = (Generator(1), 0, 0);
    for _ in 0..trials {
        let (mut hp, mut alive) = ([[brawl.hp; 16]; 2], [brawl.a_side; 2]);
        while alive[0] > 0 && alive[1] > 0 {
            rounds += 1;
            for struck in [1, 0] {
                for _ in 0..alive[1 - struck] {
                    let victim = generator.below(alive[struck] as u64) as usize;
                    let lands = generator.below(100) < brawl.chance;
                    hp[struck][victim] -= i32::from(lands) * (1 + generator.below(brawl.die) as i32);
                }
            }
            for (hp, alive) in hp.iter_mut().zip(&mut alive) {
                *alive = (0..*alive).fold(0, |survivors, place| {
                    hp[survivors] = hp[place];
                    survivors + usize::from(hp[place] > 0)
                });
            }
        }
        wins += u64::from(alive[0] > 0);
    }
    (wins, rounds)
}

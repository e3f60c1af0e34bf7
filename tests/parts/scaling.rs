use affray_dice::seeded::{scale, scale_by_halves};

#[test]
fn both_ways_of_scaling_agree_on_each_side_of_a_face() {
    for bound in [1, 2, 6, 100, 1_000_003, u32::MAX] {
        for face in [1, bound.div_ceil(2), bound] {
            let edge = ((u128::from(face) << 64).div_ceil(bound.into()) - 1) as u64;
            for (bits, wanted) in [(edge, face - 1), (edge.wrapping_add(1), face % bound)] {
                assert_eq!([scale(bits, bound.into()), scale_by_halves(bits, bound)], [u64::from(wanted); 2]);
            }
        }
    }
}

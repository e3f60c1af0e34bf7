use affray_arena::Pair;
use affray_arena::master::values::small_game::{MOST_MOVES, solve};
use affray_dice::Seeded;

/// Weights that hold the other side to the value prove that it is the value.
#[test]
fn neither_side_has_a_better_reply() {
    let mut dice = Seeded::new(1);
    for _ in 0..500 {
        let (rows, columns, levels) = (1 + dice.lot(MOST_MOVES), 1 + dice.lot(MOST_MOVES), 2 + dice.lot(20));
        let cells: Vec<_> = (0..rows * columns).map(|_| dice.lot(levels) as f32 / levels as f32).collect();
        let (value, Pair { challenger, incumbent }) = solve(&cells, columns);
        let of_row = |row: &[f32]| row.iter().zip(incumbent).map(|(cell, weight)| cell * weight).sum::<f32>();
        let of_column = |column| (0..rows).map(|row| cells[row * columns + column] * challenger[row]).sum::<f32>();
        assert!(cells.chunks(columns).all(|row| of_row(row) < value + 1e-4), "{cells:?}");
        assert!((0..columns).all(|column| of_column(column) > value - 1e-4), "{cells:?}");
        assert!([challenger, incumbent].iter().all(|it| (it.iter().sum::<f32>() - 1.0).abs() < 1e-4));
    }
}

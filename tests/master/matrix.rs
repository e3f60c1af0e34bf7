use affray_arena::Pair;
use affray_arena::master::matrix::{Matrix, Strategies};
use affray_dice::Seeded;

use crate::master::{assert_close, value_by_linear_program};

fn solve(rows: &[&[f32]]) -> Strategies {
    Matrix::from_rows(rows.iter().map(|row| row.to_vec()).collect()).solve(&Pair::default(), 1000)
}

#[test]
fn games_of_known_value() {
    let games: [(&str, &[&[f32]], f64); 8] = [
        ("matching pennies", &[&[1.0, -1.0], &[-1.0, 1.0]], 0.0),
        ("odds and evens", &[&[-2.0, 3.0], &[3.0, -4.0]], 1.0 / 12.0),
        ("a saddle point", &[&[4.0, 1.0, -3.0], &[3.0, 2.0, 5.0], &[0.0, 1.0, 6.0]], 2.0),
        ("one cell", &[&[0.3]], 0.3),
        ("one row", &[&[0.9, 0.2, 0.5]], 0.2),
        ("one column", &[&[0.1], &[0.7]], 0.7),
        ("all alike", &[&[0.5, 0.5], &[0.5, 0.5]], 0.5),
        ("repeated moves", &[&[1.0, 0.0, 0.0], &[1.0, 0.0, 0.0], &[0.0, 1.0, 1.0]], 0.5),
    ];
    for (name, rows, value) in games {
        let solved = solve(rows);
        assert!((f64::from(solved.value) - value).abs() < 1e-3 && solved.gap < 1e-3, "{name}: {solved:?}");
    }
}

#[test]
fn weighted_scissors_has_its_known_mixture() {
    let solved = solve(&[&[0.0, -1.0, 2.0], &[1.0, 0.0, -3.0], &[-2.0, 3.0, 0.0]]);
    for (&weight, expected) in solved.weights.challenger.iter().zip([3.0 / 6.0, 2.0 / 6.0, 1.0 / 6.0]) {
        assert_close(weight, expected, 1e-3);
    }
}

#[test]
fn agrees_with_a_linear_program_and_owns_up_to_its_gap() {
    let mut dice = Seeded::new(4);
    let rows: Vec<Vec<f32>> = (0..25).map(|_| (0..30).map(|_| dice.fraction() as f32).collect()).collect();
    let (exact, matrix) = (value_by_linear_program(&rows), Matrix::from_rows(rows));
    let [hasty, patient] = [3, 3000].map(|iterations| matrix.solve(&Pair::default(), iterations));
    assert_close(patient.value, exact, 1e-4);
    assert_close(hasty.value, exact, hasty.gap.into());
    assert!(hasty.gap > 0.01 && patient.gap < 1e-3, "{} and {}", hasty.gap, patient.gap);
}

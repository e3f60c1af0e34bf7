//! The computer monk: games of known value, the referee as its twin, and a full linear program.

mod matrix;
mod play;
mod proof;
mod sets;
mod values;

use affray_arena::{Book, Bout, Monk, Order, Pair};
use microlp::{ComparisonOp, OptimizationDirection, Problem};

/// DPT 280 and DPG 36 each.
fn equals(book: Book) -> Bout {
    let monk = Monk { name: "Lin".into(), strength: 15, constitution: 14, dexterity: 16, intelligence: 11, level: 7 };
    Bout { book, monks: Pair::from_fn(|_| monk.clone()) }
}

fn orders(text: &str) -> Vec<Order> {
    text.split_whitespace().map(|order| order.parse().unwrap()).collect()
}

#[track_caller]
fn assert_close(found: impl Into<f64>, expected: f64, within: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}

/// The most that the row player can be sure of.
fn value_by_linear_program(rows: &[Vec<f32>]) -> f64 {
    let mut program = Problem::new(OptimizationDirection::Maximize);
    let value = program.add_var(1.0, (-10.0, 10.0));
    let weights: Vec<_> = rows.iter().map(|_| program.add_var(0.0, (0.0, 1.0))).collect();
    program.add_constraint(weights.iter().map(|&weight| (weight, 1.0)), ComparisonOp::Eq, 1.0);
    for column in 0..rows[0].len() {
        let payoff = weights.iter().zip(rows).map(|(&weight, row)| (weight, f64::from(row[column])));
        program.add_constraint([(value, -1.0)].into_iter().chain(payoff), ComparisonOp::Ge, 0.0);
    }
    program.solve().unwrap().into_solution().unwrap().objective()
}

//! Zero-sum games of a few moves a side, solved exactly by the simplex method.
//!
//! An outlook needs tens of thousands of them, so nothing here allocates.

use crate::Pair;

pub const MOST_MOVES: usize = 13;
/// Smaller differences are rounding.
const TINY: f64 = 1e-9;

/// The value to the challenger, and each side's weights. `cells` has a row for each of the challenger's moves.
pub fn solve(cells: &[f32], columns: usize) -> (f32, Pair<[f32; MOST_MOVES]>) {
    let rows = cells.len() / columns;
    let (low, high) = cells.iter().fold((f32::MAX, f32::MIN), |(low, high), &it| (low.min(it), high.max(it)));
    let mut weights = Pair::from_fn(|_| [0.0; MOST_MOVES]);
    if high - low < 1e-6 {
        (weights.challenger[0], weights.incumbent[0]) = (1.0, 1.0);
        return (f32::midpoint(low, high), weights);
    }
    // The payoffs are moved into 1 to 2, and bordered by the constraints' bounds and the objective.
    let mut tableau = [[0.0; MOST_MOVES + 1]; MOST_MOVES + 1];
    for (line, row) in tableau.iter_mut().zip(cells.chunks(columns)) {
        line.iter_mut().zip(row).for_each(|(to, &cell)| *to = 1.0 + f64::from((cell - low) / (high - low)));
        line[columns] = 1.0;
    }
    tableau[rows][..columns].fill(-1.0);
    // Labels under `rows` are the challenger's moves.
    let mut row_labels: [usize; MOST_MOVES] = std::array::from_fn(|row| row);
    let mut column_labels: [usize; MOST_MOVES] = std::array::from_fn(|column| rows + column);
    for _ in 0..8 * MOST_MOVES {
        let steepest = (0..columns).min_by(|&a, &b| tableau[rows][a].total_cmp(&tableau[rows][b]));
        let Some(column) = steepest.filter(|&column| tableau[rows][column] < -TINY) else { break };
        let ratios = (0..rows).filter(|&row| tableau[row][column] > TINY);
        let ratios = ratios.map(|row| (row, tableau[row][columns] / tableau[row][column]));
        let Some((row, _)) = ratios.min_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        pivot(&mut tableau[..=rows], row, column);
        std::mem::swap(&mut row_labels[row], &mut column_labels[column]);
    }
    let value = 1.0 / tableau[rows][columns];
    for (column, &label) in column_labels[..columns].iter().enumerate().filter(|it| *it.1 < rows) {
        weights.challenger[label] = (tableau[rows][column] * value) as f32;
    }
    for (row, &label) in row_labels[..rows].iter().enumerate().filter(|it| *it.1 >= rows) {
        weights.incumbent[label - rows] = (tableau[row][columns] * value) as f32;
    }
    (low + (value - 1.0) as f32 * (high - low), weights)
}

fn pivot(tableau: &mut [[f64; MOST_MOVES + 1]], row: usize, column: usize) {
    let inverse = 1.0 / tableau[row][column];
    tableau[row][column] = 1.0;
    let scaled = tableau[row].map(|cell| cell * inverse);
    for line in tableau.iter_mut() {
        let factor = std::mem::take(&mut line[column]);
        line.iter_mut().zip(scaled).for_each(|(cell, scaled)| *cell -= factor * scaled);
    }
    tableau[row] = scaled;
}

//! Ridge regression on sparse rows.
//!
//! It is written out, since a library's vector instructions round differently on each processor.

/// The columns of a row that are not 0, in rising order, each with its value.
pub(super) type Row = Vec<(usize, f64)>;

/// Some rows, prepared so that weights for any targets are quickly found.
pub(super) struct Ridge<'a> {
    rows: &'a [Row],
    /// The lower triangle of the Cholesky factor of the normal equations, row by row.
    factor: Vec<Vec<f64>>,
}

pub(super) fn predict(row: &Row, weights: &[f64]) -> f64 {
    row.iter().map(|&(column, value)| value * weights[column]).sum()
}

impl<'a> Ridge<'a> {
    /// Each column's penalty, which must be above 0, pulls its weight towards 0.
    pub fn new(rows: &'a [Row], penalties: &[f64]) -> Self {
        let mut factor: Vec<_> = (1..=penalties.len()).map(|length| vec![0.0; length]).collect();
        for row in rows {
            for (index, &(column, value)) in row.iter().enumerate() {
                let sums = &mut factor[column][..];
                for &(other, by) in &row[..=index] {
                    sums[other] += value * by;
                }
            }
        }
        for (index, &penalty) in penalties.iter().enumerate() {
            let (above, rest) = factor.split_at_mut(index);
            let own = &mut rest[0];
            for (column, other) in above.iter().enumerate() {
                own[column] = (own[column] - dot(&own[..column], other)) / other[column];
            }
            own[index] = ((own[index] - dot(&own[..index], own)).max(0.0) + penalty).sqrt();
        }
        Self { rows, factor }
    }

    /// The weights that best predict a target for each row.
    pub fn solve(&self, targets: &[f64]) -> Vec<f64> {
        let mut weights = vec![0.0; self.factor.len()];
        for (row, target) in self.rows.iter().zip(targets) {
            row.iter().for_each(|&(column, value)| weights[column] += value * target);
        }
        for (index, row) in self.factor.iter().enumerate() {
            weights[index] = (weights[index] - dot(&weights[..index], row)) / row[index];
        }
        for (index, row) in self.factor.iter().enumerate().rev() {
            let weight = weights[index] / row[index];
            weights[index] = weight;
            weights[..index].iter_mut().zip(row).for_each(|(it, by)| *it -= weight * by);
        }
        weights
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

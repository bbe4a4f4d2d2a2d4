//! Incomplete LU and Cholesky factorisations with no fill, known as ILU(0) and IC(0).
//!
//! Both go row by row, as in Saad's "Iterative Methods for Sparse Linear Systems", section 10.3. They are Gaussian
//! elimination, but that an update is dropped where the row has no entry. A table from each column to the current row's
//! entry finds those that are kept. Here the second row would gain -1/4 in its last column, and does not:
//!
//! ```text
//! | 4 1 1 |        | 4    1     1    |
//! | 1 4 . |   ->   | 1/4  15/4  .    |     L lies left of the diagonal, and has ones on it.
//! | 1 . 4 |        | 1/4  .     15/4 |
//! ```
//!
//! A row stops at a pivot that is zero or missing, as it does in rocSPARSE, and the rows after it go on.

use std::ops::Range;

use crate::scalar::with_fused_products;
use crate::sorted::Sorted;
use crate::{Pattern, Result, Scalar, filled, reserved};

#[derive(Clone, Copy)]
pub enum Method<T> {
    Lu(Option<Boost<T>>),
    /// It reads and writes only the lower triangle.
    Cholesky,
}

/// A pivot whose magnitude is within the tolerance is replaced with the value.
#[derive(Clone, Copy)]
pub struct Boost<T> {
    pub tolerance: f64,
    pub value: T,
}

/// The first row, of blocks, with each kind of bad pivot.
#[derive(Clone, Copy, Default)]
pub struct Pivots {
    /// It is zero or missing.
    pub zero: Option<usize>,
    /// It is within the tolerance, or would be the root of a negative number.
    pub singular: Option<usize>,
}

/// The largest differences on the pattern, relative to the matrix's largest value.
#[derive(Clone, Copy)]
pub struct Distances {
    /// Between the guess and the factors.
    pub correction: f64,
    /// Between the matrix and the factors' product.
    pub residual: f64,
}

pub fn factorise<T: Scalar>(pattern: &Pattern, values: &mut [T], method: Method<T>, tolerance: f64) -> Result<Pivots> {
    let matrix = Sorted::of(pattern)?;
    let pivots = matrix.update(values, &|values| {
        with_fused_products(
            #[inline(always)]
            || match method {
                Method::Lu(boost) => lu(&matrix, values, boost, tolerance),
                Method::Cholesky => cholesky(&matrix, values, tolerance),
            },
        )
    })?;
    let of_blocks = |row| row / pattern.block.size;
    Ok(Pivots { zero: pivots.zero.map(of_blocks), singular: pivots.singular.map(of_blocks) })
}

pub fn refine<T: Scalar>(pattern: &Pattern, values: &[T], factors: &mut [T]) -> Result<(Pivots, Distances)> {
    let mut exact = reserved(values.len())?;
    exact.extend_from_slice(values);
    let pivots = factorise(pattern, &mut exact, Method::Lu(None), 0.0)?;
    let correction = largest(exact.iter().zip(&*factors).map(|(&new, &old)| new - old));
    factors.copy_from_slice(&exact);

    let matrix = Sorted::of(pattern)?;
    exact.copy_from_slice(values);
    let arranged = matrix.arrange(factors)?;
    matrix.update(&mut exact, &|remainders| subtract_product(&matrix, &arranged, remainders))?;
    let scale = largest(values.iter().copied());
    Ok((pivots, Distances { correction: correction / scale, residual: largest(exact.into_iter()) / scale }))
}

#[inline(always)]
fn lu<T: Scalar>(matrix: &Sorted, values: &mut [T], boost: Option<Boost<T>>, tolerance: f64) -> Result<Pivots> {
    let mut pivots = Pivots::default();
    let mut table = Table::new(matrix)?;
    for (number, row) in matrix.rows.iter().enumerate() {
        let Some(diagonal) = row.diagonal() else {
            pivots.note(number, true, true);
            continue;
        };
        table.open(row.entries());
        for entry in row.left() {
            let above = matrix.rows[matrix.columns[entry] as usize - matrix.base];
            let pivot = above.diagonal().map_or(T::NOUGHT, |diagonal| values[diagonal]);
            if pivot == T::NOUGHT {
                break;
            }
            let multiplier = values[entry].over(pivot);
            values[entry] = multiplier;
            for source in above.right() {
                if let Some(target) = table.in_column_of(source) {
                    values[target] = values[target].plus_product(-multiplier, values[source]);
                }
            }
        }
        let magnitude = values[diagonal].magnitude();
        match boost {
            Some(boost) if magnitude <= boost.tolerance => values[diagonal] = boost.value,
            Some(_) => {}
            None => pivots.note(number, magnitude == 0.0, magnitude <= tolerance),
        }
    }
    Ok(pivots)
}

#[inline(always)]
fn cholesky<T: Scalar>(matrix: &Sorted, values: &mut [T], tolerance: f64) -> Result<Pivots> {
    let mut pivots = Pivots::default();
    let mut table = Table::new(matrix)?;
    for (number, row) in matrix.rows.iter().enumerate() {
        let Some(diagonal) = row.diagonal() else {
            pivots.note(number, true, true);
            continue;
        };
        table.open(row.left());
        let mut squares = T::NOUGHT;
        for entry in row.left() {
            let above = matrix.rows[matrix.columns[entry] as usize - matrix.base];
            let pivot = above.diagonal().map_or(T::NOUGHT, |diagonal| values[diagonal]);
            if pivot == T::NOUGHT {
                break;
            }
            let mut shared = T::NOUGHT;
            for theirs in above.left() {
                if let Some(ours) = table.in_column_of(theirs) {
                    shared = shared.plus_product(values[ours], values[theirs].conjugate());
                }
            }
            let value = (values[entry] - shared) * T::UNITY.over(pivot);
            values[entry] = value;
            squares = squares + T::from_real((value * value.conjugate()).magnitude());
        }
        let square = values[diagonal] - squares;
        values[diagonal] = T::from_real(square.magnitude().sqrt());
        let is_singular = square.as_real().is_some_and(|square| square <= tolerance * tolerance);
        pivots.note(number, values[diagonal] == T::NOUGHT, is_singular);
    }
    Ok(pivots)
}

/// Takes the product of the L and the U in `factors` from `remainders`, on the pattern.
fn subtract_product<T: Scalar>(matrix: &Sorted, factors: &[T], remainders: &mut [T]) -> Result<()> {
    let mut table = Table::new(matrix)?;
    for row in &matrix.rows {
        table.open(row.entries());
        let terms =
            row.left().map(|entry| (factors[entry], &matrix.rows[matrix.columns[entry] as usize - matrix.base]));
        for (multiplier, above) in terms.chain([(T::UNITY, row)]) {
            let upper = above.left().end..above.right().end;
            for (source, &factor) in upper.clone().zip(&factors[upper]) {
                if let Some(target) = table.in_column_of(source) {
                    remainders[target] = remainders[target] - multiplier * factor;
                }
            }
        }
    }
    Ok(())
}

/// A value that is not a number counts as the largest.
fn largest<T: Scalar>(values: impl Iterator<Item = T>) -> f64 {
    values.map(|value| value.magnitude().abs()).max_by(f64::total_cmp).unwrap_or(0.0)
}

impl Pivots {
    fn note(&mut self, row: usize, is_zero: bool, is_singular: bool) {
        if is_zero {
            self.zero.get_or_insert(row);
        }
        if is_zero || is_singular {
            self.singular.get_or_insert(row);
        }
    }
}

/// Finds the current row's entry in any column. Rows are opened in order, so earlier ones need not be wiped.
struct Table<'a> {
    columns: &'a [i32],
    /// For each column, one more than its latest entry, or zero.
    marks: Vec<u32>,
    start: usize,
}

impl<'a> Table<'a> {
    fn new(matrix: &'a Sorted) -> Result<Self> {
        Ok(Self { columns: &matrix.columns, marks: filled(matrix.rows.len() + matrix.base, 0)?, start: 0 })
    }

    #[inline(always)]
    fn open(&mut self, entries: Range<usize>) {
        self.start = entries.start;
        for entry in entries {
            self.marks[self.columns[entry] as usize] = entry as u32 + 1;
        }
    }

    #[inline(always)]
    fn in_column_of(&self, other_entry: usize) -> Option<usize> {
        let mark = self.marks[self.columns[other_entry] as usize] as usize;
        (mark > self.start).then(|| mark - 1)
    }
}

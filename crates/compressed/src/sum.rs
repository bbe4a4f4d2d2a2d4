//! `C = alpha A + beta B`, with indices of 32 bits.
//!
//! Two rows are merged. If the merged columns do not rise, then one of the rows is unsorted or repeats a column, and an
//! accumulator sums them instead.

use std::ops::Range;

use num_complex::{Complex32, Complex64};

use crate::accumulator::{Accumulator, Count, Listed};
use crate::number::{Index, Nothing, Number};
use crate::product::fill;
use crate::typed::{Row, Typed};
use crate::{Fault, Matrix, Precision, Result};

pub struct Sum<'a> {
    /// The number of columns.
    pub width: usize,
    pub terms: [Matrix<'a>; 2],
    pub result: Matrix<'a>,
}

impl Sum<'_> {
    /// Leaves the length of each of these rows for [`crate::counts_to_offsets`].
    pub fn count(&self, rows: Range<usize>) -> Result {
        let [a, b] = self.terms.map(Typed::<i32, Nothing>::new);
        for row in rows {
            let terms = [(Nothing, a.row(row)?), (Nothing, b.row(row)?)];
            let count = match merge(terms, self.width, |_, _, _| Ok(())) {
                Some(count) => count,
                None => accumulate(terms, self.width)?.count(),
            };
            self.result.offsets.set_integer(row + 1, count as i64)?;
        }
        Ok(())
    }

    pub fn fill(&self, precision: Precision, scalars: [Complex64; 2], rows: Range<usize>) -> Result {
        match precision {
            Precision::F32 => self.fill_with::<f32>(scalars, rows),
            Precision::F64 => self.fill_with::<f64>(scalars, rows),
            Precision::C32 => self.fill_with::<Complex32>(scalars, rows),
            Precision::C64 => self.fill_with::<Complex64>(scalars, rows),
        }
    }

    fn fill_with<T: Number>(&self, scalars: [Complex64; 2], rows: Range<usize>) -> Result {
        let [alpha, beta] = scalars.map(T::narrowed);
        let [a, b] = self.terms.map(Typed::<i32, T>::new);
        let result = Typed::<i32, T>::new(self.result);
        for row in rows {
            let terms = [(alpha, a.row(row)?), (beta, b.row(row)?)];
            let target = result.row(row)?;
            match merge(terms, self.width, |slot, column, value| target.set(slot, column, value)) {
                Some(count) if count == target.columns.len() => {}
                Some(_) => return Err(Fault::BadIndex),
                None => fill(target, &mut accumulate(terms, self.width)?)?,
            }
        }
        Ok(())
    }
}

/// Gives `store` each slot of the sum with its column and value, and returns how many there are.
#[inline(always)]
fn merge<T: Number>(
    terms: [(T, Row<i32, T>); 2],
    width: usize,
    store: impl Fn(usize, usize, T) -> Result,
) -> Option<usize> {
    let [(alpha, a), (beta, b)] = terms;
    let column_at =
        |row: &Row<i32, T>, i: usize| row.columns.get(i).map_or(usize::MAX, |column| column.get().position(row.base));
    let [mut i, mut j, mut slot, mut least] = [0; 4];
    while i < a.columns.len() || j < b.columns.len() {
        let left = column_at(&a, i);
        let right = column_at(&b, j);
        let column = left.min(right);
        if column < least || column >= width {
            return None;
        }
        let mut sum = T::zeroed();
        if left == column {
            sum = sum + alpha * a.values.get(i)?.get();
            i += 1;
        }
        if right == column {
            sum = sum + beta * b.values.get(j)?.get();
            j += 1;
        }
        store(slot, column, sum).ok()?;
        slot += 1;
        least = column + 1;
    }
    Some(slot)
}

#[cold]
fn accumulate<T: Number>(terms: [(T, Row<i32, T>); 2], width: usize) -> Result<Listed<T>> {
    let mut sum = Listed::new(width)?;
    for (factor, row) in terms {
        sum.add(factor, row)?;
    }
    Ok(sum)
}

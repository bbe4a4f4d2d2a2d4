//! `C = alpha A B + beta D`, by Gustavson's algorithm.
//!
//! Row `i` of the product is a sum of rows of `B`: each entry `A[i, k]` contributes `A[i, k]` times row `k`. So if row
//! 0 of `A` has a 2 in column 1 and a 3 in column 4, then row 0 of `A B` is twice row 1 of `B` plus three times row 4.
//! The rows are independent. They are summed once with no values, to count them, and again to fill them in.
//!
//! The inputs' columns may be in any order, and may repeat. The result's are sorted. An entry whose terms cancel is
//! kept.

use std::any::Any;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use num_complex::{Complex32, Complex64};

use crate::accumulator::{Accumulator, Count, Dense, Drain, Listed, Stamps};
use crate::array::at;
use crate::number::{Index, Nothing, Number};
use crate::typed::{Row, Typed};
use crate::{Fault, Matrix, Precision, Result};

/// A dense accumulator may have this many columns for each entry that could fall into it, and a few more.
const COLUMNS_PER_ENTRY: usize = 16;
const SPARE_COLUMNS: usize = 4096;

/// All the columns of all the matrices have one type.
pub struct Product<'a> {
    /// The number of columns of `C`.
    pub width: usize,
    pub alpha: Complex64,
    /// `A` and `B`.
    pub factors: Option<[Matrix<'a>; 2]>,
    pub beta: Complex64,
    pub addend: Option<Matrix<'a>>,
    pub result: Matrix<'a>,
}

/// What is found of a result whose offsets are known.
#[derive(Clone, Copy)]
pub enum Stage {
    Columns,
    ColumnsAndValues(Precision),
    /// Adds to the values of a result whose columns are known, after it has scaled them. A scale of zero clears them.
    Values {
        precision: Precision,
        scale: Complex64,
    },
}

/// The accumulators of one stage that no thread is using.
#[derive(Default)]
pub struct Workspaces(Mutex<Vec<Box<dyn Any + Send>>>);

impl Workspaces {
    fn with<T, A: Accumulator<T>>(&self, width: usize, work: impl FnOnce(&mut A) -> Result) -> Result {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = idle().pop().and_then(|workspace| workspace.downcast().ok());
        let mut workspace = kept.map_or_else(|| A::new(width).map(Box::new), Ok)?;
        // One that meets a fault is not empty, so it is not kept.
        work(&mut workspace)?;
        idle().push(workspace);
        Ok(())
    }
}

impl Product<'_> {
    /// Leaves the length of each of these rows for [`crate::counts_to_offsets`].
    pub fn count(&self, rows: Range<usize>, workspaces: &Workspaces) -> Result {
        match self.result.columns.element_bytes() {
            4 if self.is_narrow() => self.count_in::<i32, Stamps>(rows, workspaces),
            4 => self.count_in::<i32, Listed<Nothing>>(rows, workspaces),
            _ if self.is_narrow() => self.count_in::<i64, Stamps>(rows, workspaces),
            _ => self.count_in::<i64, Listed<Nothing>>(rows, workspaces),
        }
    }

    pub fn fill(&self, stage: Stage, rows: Range<usize>, workspaces: &Workspaces) -> Result {
        match stage {
            Stage::Columns => self.fill_with::<Nothing>(stage, rows, workspaces),
            Stage::ColumnsAndValues(precision) | Stage::Values { precision, .. } => match precision {
                Precision::F32 => self.fill_with::<f32>(stage, rows, workspaces),
                Precision::F64 => self.fill_with::<f64>(stage, rows, workspaces),
                Precision::C32 => self.fill_with::<Complex32>(stage, rows, workspaces),
                Precision::C64 => self.fill_with::<Complex64>(stage, rows, workspaces),
            },
        }
    }

    /// Whether an accumulator can afford an element for each column.
    fn is_narrow(&self) -> bool {
        let sources = [self.factors.map(|[_, b]| b), self.addend];
        let entries: usize = sources.iter().flatten().map(|matrix| matrix.columns.len()).sum();
        self.width <= entries.saturating_mul(COLUMNS_PER_ENTRY).saturating_add(SPARE_COLUMNS)
    }

    fn count_in<J: Index, A: Count>(&self, rows: Range<usize>, workspaces: &Workspaces) -> Result {
        let store = |row, sum: &mut A| self.result.offsets.set_integer(row + 1, sum.count() as i64);
        self.sum_rows::<J, Nothing, A>(rows, workspaces, store)
    }

    fn fill_with<T: Number>(&self, stage: Stage, rows: Range<usize>, workspaces: &Workspaces) -> Result {
        match self.result.columns.element_bytes() {
            4 if self.is_narrow() => self.fill_in::<i32, T, Dense<T>>(stage, rows, workspaces),
            4 => self.fill_in::<i32, T, Listed<T>>(stage, rows, workspaces),
            _ if self.is_narrow() => self.fill_in::<i64, T, Dense<T>>(stage, rows, workspaces),
            _ => self.fill_in::<i64, T, Listed<T>>(stage, rows, workspaces),
        }
    }

    fn fill_in<J: Index, T: Number, A: Drain<T>>(
        &self,
        stage: Stage,
        rows: Range<usize>,
        workspaces: &Workspaces,
    ) -> Result {
        let result = Typed::<J, T>::new(self.result);
        self.sum_rows::<J, T, A>(rows, workspaces, |row, sum| match stage {
            Stage::Columns | Stage::ColumnsAndValues(_) => fill(result.row(row)?, sum),
            Stage::Values { scale, .. } => update(result.row(row)?, scale, sum),
        })
    }

    /// Gives `store` each row's number and sum.
    fn sum_rows<J: Index, T: Number, A: Accumulator<T>>(
        &self,
        rows: Range<usize>,
        workspaces: &Workspaces,
        store: impl Fn(usize, &mut A) -> Result,
    ) -> Result {
        let factors = self.factors.map(|factors| factors.map(Typed::<J, T>::new));
        let addend = self.addend.map(Typed::<J, T>::new);
        let alpha = T::narrowed(self.alpha);
        let beta = T::narrowed(self.beta);
        workspaces.with(self.width, |sum: &mut A| {
            for row in rows {
                if let Some([a, b]) = &factors {
                    add_products(alpha, a.row(row)?, b, sum)?;
                }
                if let Some(addend) = &addend {
                    sum.add(beta, addend.row(row)?)?;
                }
                store(row, sum)?;
            }
            Ok(())
        })
    }
}

/// It is a function of its own so that its loops have all the registers.
#[inline(never)]
fn add_products<J: Index, T: Number>(
    alpha: T,
    row: Row<J, T>,
    b: &Typed<J, T>,
    sum: &mut impl Accumulator<T>,
) -> Result {
    for (column, value) in row.iter() {
        sum.add(alpha * value, b.row(column)?)?;
    }
    Ok(())
}

#[inline(never)]
pub(crate) fn fill<J: Index, T: Number>(target: Row<J, T>, sum: &mut impl Drain<T>) -> Result {
    let mut filled = 0;
    sum.drain(|column, value| {
        target.set(filled, column, value)?;
        filled += 1;
        Ok(())
    })?;
    if filled == target.columns.len() { Ok(()) } else { Err(Fault::BadIndex) }
}

fn update<J: Index, T: Number>(target: Row<J, T>, scale: Complex64, sum: &mut impl Drain<T>) -> Result {
    for value in target.values {
        value.set(if scale == Complex64::ZERO { T::zeroed() } else { T::narrowed(scale) * value.get() });
    }
    // If the row is as `fill` left it, each search ends at its first step.
    let mut next = 0;
    sum.drain(|column, term| {
        let is_wanted = |&slot: &usize| target.columns[slot].get().position(target.base) == column;
        let slot = (next..target.columns.len()).chain(0..next).find(is_wanted).ok_or(Fault::BadIndex)?;
        let value = at(target.values, slot)?;
        value.set(value.get() + term);
        next = slot + 1;
        Ok(())
    })
}

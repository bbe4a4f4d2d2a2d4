//! `C = alpha A B + beta D`, by Gustavson's algorithm.
//!
//! Row `i` of the product is a sum of rows of `B`: each entry `A[i, k]` contributes `A[i, k]` times row `k`. So if row 0
//! of `A` has a 2 in column 1 and a 3 in column 4, then row 0 of `A B` is twice row 1 of `B` plus three times row 4. The
//! rows are independent. They are summed once with no values, to count them, and again to fill them in.
//!
//! The inputs' columns may be in any order, and may repeat. The result's are sorted. An entry whose terms cancel is kept.

use std::any::Any;
use std::cell::Cell;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use num_complex::{Complex32, Complex64};

use crate::accumulator::{Accumulator, Dense, Listed, Row};
use crate::array::{at, within};
use crate::number::{Index, Nothing, Number};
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

#[derive(Clone, Copy)]
pub enum Stage {
    /// Leaves the length of each row for [`crate::counts_to_offsets`].
    Count,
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
    fn with<A: Any + Send>(&self, make: impl FnOnce() -> Result<A>, work: impl FnOnce(&mut A) -> Result) -> Result {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = idle().pop().and_then(|workspace| workspace.downcast().ok());
        let mut workspace = kept.map_or_else(|| make().map(Box::new), Ok)?;
        // One that meets a fault is not empty, so it is not kept.
        work(&mut workspace)?;
        idle().push(workspace);
        Ok(())
    }
}

/// A matrix whose types are known.
struct Typed<'a, J, T> {
    matrix: Matrix<'a>,
    columns: &'a [Cell<J>],
    values: &'a [Cell<T>],
}

impl<'a, J: Index, T: Number> Typed<'a, J, T> {
    fn new(matrix: Matrix<'a>) -> Self {
        Self { matrix, columns: matrix.columns.cells(), values: matrix.values.cells() }
    }

    #[inline(always)]
    fn row(&self, row: usize) -> Result<Row<'a, J, T>> {
        let entries = self.matrix.offset(row)?..self.matrix.offset(row.wrapping_add(1))?;
        let columns = within(self.columns, entries.clone())?;
        Ok(Row { columns, values: within(self.values, entries)?, base: self.matrix.base })
    }
}

impl Product<'_> {
    pub fn run(&self, stage: Stage, rows: Range<usize>, workspaces: &Workspaces) -> Result {
        match stage {
            Stage::Count | Stage::Columns => self.run_with::<Nothing>(stage, rows, workspaces),
            Stage::ColumnsAndValues(precision) | Stage::Values { precision, .. } => match precision {
                Precision::F32 => self.run_with::<f32>(stage, rows, workspaces),
                Precision::F64 => self.run_with::<f64>(stage, rows, workspaces),
                Precision::C32 => self.run_with::<Complex32>(stage, rows, workspaces),
                Precision::C64 => self.run_with::<Complex64>(stage, rows, workspaces),
            },
        }
    }

    fn run_with<T: Number>(&self, stage: Stage, rows: Range<usize>, workspaces: &Workspaces) -> Result {
        let sources = [self.factors.map(|[_, b]| b), self.addend];
        let entries: usize = sources.iter().flatten().map(|matrix| matrix.columns.len()).sum();
        if self.width <= entries.saturating_mul(COLUMNS_PER_ENTRY).saturating_add(SPARE_COLUMNS) {
            self.run_in::<T, Dense<T>>(stage, rows, workspaces)
        } else {
            self.run_in::<T, Listed<T>>(stage, rows, workspaces)
        }
    }

    fn run_in<T: Number, A: Accumulator<T>>(
        &self,
        stage: Stage,
        rows: Range<usize>,
        workspaces: &Workspaces,
    ) -> Result {
        let work = |accumulator: &mut A| match self.result.columns.element_bytes() {
            4 => self.sum_rows::<i32, T>(stage, rows, accumulator),
            _ => self.sum_rows::<i64, T>(stage, rows, accumulator),
        };
        workspaces.with(|| A::new(self.width), work)
    }

    fn sum_rows<J: Index, T: Number>(&self, stage: Stage, rows: Range<usize>, sum: &mut impl Accumulator<T>) -> Result {
        let factors = self.factors.map(|factors| factors.map(Typed::<J, T>::new));
        let addend = self.addend.map(Typed::<J, T>::new);
        let result = Typed::<J, T>::new(self.result);
        let alpha = T::narrowed(self.alpha);
        let beta = T::narrowed(self.beta);
        for row in rows {
            if let Some([a, b]) = &factors {
                let Row { columns, values, base } = a.row(row)?;
                for (column, value) in columns.iter().zip(values) {
                    sum.add(alpha * value.get(), b.row(column.get().position(base))?)?;
                }
            }
            if let Some(addend) = &addend {
                sum.add(beta, addend.row(row)?)?;
            }
            match stage {
                Stage::Count => self.result.offsets.set_integer(row + 1, sum.count() as i64)?,
                Stage::Columns | Stage::ColumnsAndValues(_) => fill(result.row(row)?, sum)?,
                Stage::Values { scale, .. } => update(result.row(row)?, scale, sum)?,
            }
        }
        Ok(())
    }
}

#[inline]
fn fill<J: Index, T: Number>(target: Row<J, T>, sum: &mut impl Accumulator<T>) -> Result {
    let mut filled = 0;
    sum.drain(|column, value| {
        at(target.columns, filled)?.set(J::with_base(column, target.base));
        at(target.values, filled)?.set(value);
        filled += 1;
        Ok(())
    })?;
    if filled == target.columns.len() { Ok(()) } else { Err(Fault::BadIndex) }
}

fn update<J: Index, T: Number>(target: Row<J, T>, scale: Complex64, sum: &mut impl Accumulator<T>) -> Result {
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

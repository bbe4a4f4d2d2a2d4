//! Drops the entries of a matrix that are at most a threshold, which is either given or a percentile of their
//! magnitudes.
//!
//! One call counts what is left, and another copies it. A percentile waits between the two in the program's buffer.

use rosehip_compressed::selection::select_magnitude;

use super::checks::*;
use super::filter::{Filter, Rule, real_part, require_tolerance};
use super::native::{Access, Job};
use super::offsets::report_empty;
use super::to_dense::column_major;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub enum Threshold {
    Given(Array),
    Percentile { percentage: Value, info: Id<MatInfo>, buffer: Array },
}

pub struct Pruning {
    /// It is absent if the source is dense.
    sparse: Option<Csr>,
    /// All the source's values. Those of a sparse matrix are one column.
    values: Dense,
    element: Datatype,
    threshold: Threshold,
}

impl Pruning {
    /// The arrays are the offsets, the columns and the values.
    pub fn of_sparse(sizes: [i64; 3], descr: Id<MatDescr>, arrays: [Array; 3], threshold: Threshold) -> Outcome<Self> {
        let [offsets, columns, values] = arrays;
        let count = sizes[2];
        require_sizes(&sizes)?;
        let sparse = Csr::new(sizes, offsets, columns, values, sorted_base(descr)?);
        require_offsets(&sparse)?;
        require_arrays(count, &[columns, values])?;
        Self::new(Some(sparse), column_major(values, count, 1, count)?, values.element, threshold)
    }

    pub fn of_dense(
        values: Array,
        [rows, columns, leading_dimension]: [i64; 3],
        threshold: Threshold,
    ) -> Outcome<Self> {
        let dense = column_major(values, rows, columns, leading_dimension)?;
        require_arrays(rows * columns, &[values])?;
        Self::new(None, dense, values.element, threshold)
    }

    fn new(sparse: Option<Csr>, values: Dense, element: Datatype, threshold: Threshold) -> Outcome<Self> {
        match threshold {
            Threshold::Given(threshold) => require_pointers(&[threshold])?,
            Threshold::Percentile { percentage, info, .. } => {
                let is_in_range = real_part(percentage, element).is_some_and(|share| (0.0..=100.0).contains(&share));
                require(is_in_range, Failure::InvalidValue)?;
                info.with(|_| ())?;
            }
        }
        Ok(Self { sparse, values, element, threshold })
    }

    pub fn target(&self, descr: Id<MatDescr>, [offsets, columns, values]: [Array; 3]) -> Outcome<Csr> {
        let [rows, width] = self.sparse.map_or([self.values.rows, self.values.columns], |csr| [csr.rows, csr.columns]);
        let target = Csr::new([rows, width, UNCOUNTED], offsets, columns, values, sorted_base(descr)?);
        require_offsets(&target)?;
        Ok(target)
    }

    pub fn count(&self, call: &Call, descr: Id<MatDescr>, offsets: Array, total: Array) -> Outcome {
        let target = self.target(descr, [offsets, ABSENT, ABSENT])?;
        if self.is_empty(&target) {
            return report_empty(call, target.rows, target.offsets, total);
        }
        require_pointers(&[total])?;
        let filter = self.filter(call)?;
        if let Threshold::Percentile { percentage, buffer, .. } = self.threshold {
            self.find_percentile(call, percentage, buffer.of(self.element))?;
        }
        filter.find_offsets(call, &target, total)
    }

    pub fn copy(&self, call: &Call, descr: Id<MatDescr>, arrays: [Array; 3]) -> Outcome {
        let target = self.target(descr, arrays)?;
        if self.is_empty(&target) {
            return Ok(());
        }
        let filter = self.filter(call)?;
        require_entries(call, &target, &arrays[1..])?;
        filter.copy(call, &target, Indices::default())
    }

    fn is_empty(&self, target: &Csr) -> bool {
        target.rows == 0 || target.columns == 0 || self.values.rows == 0
    }

    fn filter(&self, call: &Call) -> Outcome<Filter> {
        let threshold = match self.threshold {
            Threshold::Given(threshold) => call.scalar(threshold)?,
            Threshold::Percentile { buffer, .. } => {
                require_pointers(&[buffer])?;
                Value::on_device(buffer.address)
            }
        };
        let Some(sparse) = self.sparse else {
            return Ok(Filter::of_dense(self.values, self.element, Rule::Above(threshold)));
        };
        require_tolerance(threshold, self.element)?;
        Ok(Filter::of_sparse(sparse, self.element, Rule::NormalAndAbove(threshold)))
    }

    fn find_percentile(&self, call: &Call, percentage: Value, found: Array) -> Outcome {
        let Dense { rows, columns, column_stride, .. } = self.values;
        let count = rows * columns;
        // rocSPARSE works the rank out in the matrix's precision, and its rounding decides what is kept.
        let dropped = match self.element {
            Datatype::F32 => percentage.get::<f32>().map(|share| (count as f32 * (share / 100.0)).ceil() as i64),
            _ => percentage.get::<f64>().map(|share| (count as f64 * (share / 100.0)).ceil() as i64),
        };
        let rank = (dropped.unwrap_or(0) - 1).clamp(0, count - 1) as usize;
        let mut job = Job::new(call);
        let span = (columns - 1) * column_stride + rows;
        let values = job.operand(self.values.operand(self.element), span, self.element.bytes(), Access::Read)?;
        let found = job.array(found, 1, Access::Write)?;
        job.run("prune_by_percentage", &[((), 1)], move |task, (), _| {
            select_magnitude(task.array(values), rows as usize, column_stride as usize, rank, task.array(found))
        })
    }
}

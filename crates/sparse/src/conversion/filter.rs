//! Compresses the entries of a dense or sparse matrix that are large enough.

use bytemuck::{Pod, Zeroable};

use super::offsets::{count_rows, report_total};
use crate::prelude::*;

/// Which entries are kept.
#[derive(Clone, Copy)]
pub enum Rule {
    NotZero,
    Above(Value),
    /// rocSPARSE also drops a sparse matrix's entries that would not be normal numbers in single precision.
    NormalAndAbove(Value),
}

/// As in `kernels/conversion_filter.hip`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Source {
    /// A dense matrix has no offsets.
    sparse: Csr,
    dense: Dense,
    rule: i64,
    threshold: Value,
}

pub struct Filter {
    source: Source,
    rows: i64,
    element: Datatype,
}

impl Filter {
    pub fn of_dense(dense: Dense, element: Datatype, rule: Rule) -> Self {
        Self::new(Source { dense, ..Source::zeroed() }, dense.rows, element, rule)
    }

    pub fn of_sparse(sparse: Csr, element: Datatype, rule: Rule) -> Self {
        Self::new(Source { sparse, ..Source::zeroed() }, sparse.rows, element, rule)
    }

    fn new(source: Source, rows: i64, element: Datatype, rule: Rule) -> Self {
        let (rule, threshold) = match rule {
            Rule::NotZero => (0, Value::ZERO),
            Rule::Above(threshold) => (1, threshold),
            Rule::NormalAndAbove(threshold) => (2, threshold),
        };
        Self { source: Source { rule, threshold, ..source }, rows, element }
    }

    pub fn count(&self, call: &Call, lengths: Indices) -> Outcome {
        call.launch_each(self.kernel("count_kept"), self.rows, &[&self.source, &lengths])
    }

    /// Sets the target's offsets, and gives the program their total.
    pub fn find_offsets(&self, call: &Call, target: &Csr, total: Array) -> Outcome {
        report_total(call, total, |total| count_rows(call, target, total, |lengths| self.count(call, lengths)))
    }

    /// The target's offsets are known. `row_indices` may be null.
    pub fn copy(&self, call: &Call, target: &Csr, row_indices: Indices) -> Outcome {
        call.launch_each(self.kernel("copy_kept"), self.rows, &[&self.source, target, &row_indices])
    }

    fn kernel<'a>(&self, name: &'a str) -> Kernel<'a> {
        Kernel { module: "sparse/conversion_filter", name, variant: self.element.name() }
    }
}

/// Returns the real part of a number, if the host knows it.
pub fn real_part(number: Value, element: Datatype) -> Option<f64> {
    if element.real() == Datatype::F32 { number.get::<f32>().map(f64::from) } else { number.get() }
}

pub fn require_tolerance(tolerance: Value, element: Datatype) -> Outcome {
    require(!real_part(tolerance, element).is_some_and(|tolerance| tolerance < 0.0), Failure::InvalidValue)
}

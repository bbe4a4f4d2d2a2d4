//! The square matrix that a solver is given, in CSR, BSR or COO.

use rosehip_elimination::{self as elimination, Pattern};

use super::host::{HostArray, READ, Use};
use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct Square {
    /// It counts blocks, as `count` does.
    pub order: i64,
    pub count: i64,
    pub values: Array,
    /// The offsets, or COO's row indices.
    pub outer: Array,
    pub columns: Array,
    pub is_coo: bool,
    pub block: elimination::Block,
    pub properties: MatDescr,
}

#[derive(Clone, Copy)]
pub struct HostPattern {
    matrix: Square,
    outer: HostArray,
    columns: HostArray,
}

impl Square {
    /// Checks the arguments that describe it. An empty matrix needs no arrays.
    pub fn csr([order, count]: [i64; 2], properties: MatDescr, [values, outer, columns]: [Array; 3]) -> Outcome<Self> {
        properties.require_general()?;
        properties.require_sorted()?;
        require_sizes(&[order, count])?;
        require_arrays(order, &[outer])?;
        require_arrays(count.min(order), &[values, columns])?;
        let block = elimination::Block::SINGLE;
        Ok(Self { order, count, values, outer, columns, is_coo: false, block, properties })
    }

    pub fn of_blocks(self, size: i64, direction: Direction) -> Outcome<Self> {
        require(size > 0, Failure::InvalidSize)?;
        let block = elimination::Block { size: size as usize, is_by_columns: direction == Direction::Column };
        Ok(Self { block, ..self })
    }

    pub fn described_by(matrix: &SpMat) -> Outcome<Self> {
        require(matches!(matrix.format, Format::Csr | Format::Coo), Failure::NotImplemented)?;
        require(matrix.values.element.is_precision(), Failure::NotImplemented)?;
        matrix.require_usual_indices()?;
        let is_coo = matrix.format == Format::Coo;
        let &SpMat { rows, count, values, outer, inner, properties, .. } = matrix;
        // With no entries, COO needs no rows either.
        let checked_rows = if is_coo { rows.min(count) } else { rows };
        Ok(Self { order: rows, is_coo, ..Self::csr([checked_rows, count], properties, [values, outer, inner])? })
    }

    /// The number of rows of single values.
    pub fn unknowns(&self) -> i64 {
        self.order * self.block.size as i64
    }

    pub fn is_empty(&self) -> bool {
        self.order == 0
    }

    pub fn declare_pattern(&self, staging: &mut Staging) -> Outcome<HostPattern> {
        let outer_length = if self.is_coo { self.count } else { self.order.saturating_add(1) };
        let outer = HostArray::declare(staging, self.outer, outer_length, READ)?;
        let columns = HostArray::declare(staging, self.columns, self.count, READ)?;
        Ok(HostPattern { matrix: *self, outer, columns })
    }

    pub fn declare_values(&self, staging: &mut Staging, used: Use) -> Outcome<HostArray> {
        let length = self.count.saturating_mul(self.block.size.pow(2) as i64);
        HostArray::declare(staging, self.values, length, used)
    }
}

impl HostPattern {
    /// # Safety
    /// The caller is a task of the staging that declared it.
    pub unsafe fn with<R>(&self, work: impl FnOnce(&Pattern) -> elimination::Result<R>) -> elimination::Result<R> {
        let Square { order, is_coo, block, properties, .. } = self.matrix;
        let base = properties.base as i64;
        // SAFETY: as the caller promises. A matrix's indices have been checked to be of those types.
        let [outer, columns] = unsafe { [self.outer.indices(), self.columns.indices()] };
        if !is_coo {
            return work(&Pattern { offsets: outer, columns, base, block });
        }
        let offsets = elimination::offsets_of_rows(outer, order as usize, base)?;
        work(&Pattern { offsets: elimination::Indices::Wide(&offsets), columns, base, block })
    }
}

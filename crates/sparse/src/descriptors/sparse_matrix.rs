//! The descriptor of a sparse matrix in any format.

use std::sync::{Arc, Mutex};

use crate::prelude::*;

#[derive(Clone)]
pub struct SpMat {
    pub format: Format,
    /// In BSR these three count blocks.
    pub rows: i64,
    pub columns: i64,
    pub count: i64,
    /// The offsets, or COO's row indices, or the pairs of COO-AoS. ELL and Blocked-ELL have none.
    pub outer: Array,
    /// The column indices, or CSC's row indices.
    pub inner: Array,
    pub values: Array,
    pub properties: MatDescr,
    pub direction: Direction,
    /// The side of a block, or the rows of a slice.
    pub block_size: i64,
    /// ELL's and Blocked-ELL's width, or the number of Sliced-ELL's entries with their padding.
    pub width: i64,
    pub batch: Batch,
    /// A copy of the descriptor shares it.
    pub info: Arc<Mutex<MatInfo>>,
}

crate::object!(SpMat);

#[derive(Clone, Copy, Debug)]
pub struct Batch {
    pub count: i64,
    /// That of [`SpMat::outer`].
    pub offsets_stride: i64,
    pub entries_stride: i64,
}

impl SpMat {
    pub fn new(
        format: Format,
        [rows, columns, count]: [i64; 3],
        [outer, inner, values]: [Array; 3],
        base: Base,
    ) -> Self {
        Self {
            format,
            rows,
            columns,
            count,
            outer,
            inner,
            values,
            properties: MatDescr { base, ..MatDescr::default() },
            direction: Direction::Row,
            block_size: 1,
            width: 0,
            batch: Batch { count: 1, offsets_stride: 0, entries_stride: 0 },
            info: Arc::default(),
        }
    }

    /// A matrix that is not a batch serves for every member.
    pub fn member(&self, member: i64) -> Self {
        let member = if self.batch.count == 1 { 0 } else { member };
        let entries = member.wrapping_mul(self.batch.entries_stride);
        let outer = self.outer.offset(member.wrapping_mul(self.batch.offsets_stride));
        Self { outer, inner: self.inner.offset(entries), values: self.values.offset(entries), ..self.clone() }
    }

    pub fn base(&self) -> Base {
        self.properties.base
    }

    /// As in rocSPARSE, no operation takes indices of 16 bits, or offsets that are narrower than the indices.
    pub fn require_usual_indices(&self) -> Outcome {
        use Datatype::{I32, I64};
        require(
            matches!((self.outer.element, self.inner.element), (I32, I32) | (I64, I32 | I64)),
            Failure::NotImplemented,
        )
    }

    /// For CSR and BSR. For CSC it gives the transpose.
    pub fn csr(&self) -> Csr {
        let sizes = match self.format {
            Format::Csc => [self.columns, self.rows, self.count],
            _ => [self.rows, self.columns, self.count],
        };
        Csr::new(sizes, self.outer, self.inner, self.values, self.base())
    }

    /// For COO and COO-AoS.
    pub fn coo(&self) -> Coo {
        let coo = Coo::new([self.rows, self.columns, self.count], self.outer, self.inner, self.values, self.base());
        match self.format {
            Format::CooAos => Coo { step: 2, column_indices: coo.row_indices.offset(1), ..coo },
            _ => coo,
        }
    }

    pub fn block(&self) -> Block {
        Block::new(self.block_size, self.block_size, self.direction)
    }
}

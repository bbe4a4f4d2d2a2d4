//! One view of every format, and arrays of any type, as `kernels/products.h` lays them out.

use bytemuck::{NoUninit, Pod, Zeroable};

use crate::prelude::*;

/// What rocSPARSE's kernels skip, and so what may lie outside a matrix without failing the stream.
#[repr(i64)]
#[derive(Clone, Copy, Default, PartialEq, Eq, NoUninit)]
pub enum Padding {
    #[default]
    None,
    /// In COO as a factor, with no transpose.
    NegativeRows,
    /// In Sliced-ELL and Blocked-ELL.
    NegativeColumns,
    /// In ELL, on either side. Except in SDDMM, the first such column ends its row.
    OutsideColumns,
    /// In `bsrxmv`, a row that ends before it starts is empty.
    ReversedRows,
}

/// Where a matrix's entries are. Rows come in slices, within which their entries are interleaved. So CSR has slices of
/// one row, and ELL has one slice and no offsets. COO has no slices, and its `starts` are its row indices.
#[repr(C)]
#[derive(Clone, Copy, Default, NoUninit)]
pub struct Pattern {
    pub rows: i64,
    pub columns: i64,
    pub count: i64,
    pub slice: i64,
    /// As in [`Coo`].
    pub step: i64,
    pub starts: Indices,
    pub ends: Indices,
    pub indices: Indices,
    pub padding: Padding,
}

impl Pattern {
    pub fn ell([rows, columns]: [i64; 2], width: i64, indices: Indices) -> Self {
        Self {
            rows,
            columns,
            count: rows.saturating_mul(width),
            slice: rows.max(1),
            step: 1,
            indices,
            padding: Padding::OutsideColumns,
            ..Self::default()
        }
    }

    /// For CSC it gives the transpose.
    pub fn of(matrix: &SpMat) -> Self {
        let SpMat { rows, columns, block_size, width, .. } = *matrix;
        let indices = matrix.inner.indices(matrix.base());
        match matrix.format {
            Format::Csr | Format::Csc | Format::Bsr => matrix.csr().into(),
            Format::Coo | Format::CooAos => matrix.coo().into(),
            Format::Ell => Self::ell([rows, columns], width, indices),
            Format::BlockedEll => Self {
                padding: Padding::NegativeColumns,
                ..Self::ell([rows / block_size, columns / block_size], width / block_size, indices)
            },
            Format::SlicedEll => {
                Self { count: width, slice: block_size, padding: Padding::NegativeColumns, ..matrix.csr().into() }
            }
        }
    }

    pub fn is_coordinates(&self) -> bool {
        self.slice == 0
    }

    /// Whether it is plain CSR or BSR.
    pub fn is_compressed(&self) -> bool {
        self.slice == 1 && self.starts.address != 0 && self.padding == Padding::None
    }

    /// The threads of a kernel that has so many items for its entries, and must check the offsets too.
    pub fn with_offsets(&self, items: i64) -> i64 {
        if self.is_coordinates() { items } else { items.max(self.rows / self.slice) }
    }

    pub fn is_empty(&self) -> bool {
        self.rows == 0 || self.columns == 0 || self.count == 0
    }
}

impl From<Csr> for Pattern {
    fn from(Csr { rows, columns, count, offsets, indices, .. }: Csr) -> Self {
        Self {
            rows,
            columns,
            count,
            slice: 1,
            step: 1,
            starts: offsets,
            ends: offsets.offset(1),
            indices,
            padding: Padding::None,
        }
    }
}

impl From<Coo> for Pattern {
    fn from(Coo { rows, columns, count, step, row_indices, column_indices, .. }: Coo) -> Self {
        Self { rows, columns, count, step, starts: row_indices, indices: column_indices, ..Self::default() }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Stored {
    address: usize,
    element: i64,
}

impl From<Array> for Stored {
    fn from(array: Array) -> Self {
        Self { address: array.address, element: array.element as i64 }
    }
}

/// A dense factor, after its operation.
#[derive(Clone, Copy)]
pub struct Factor {
    pub view: Dense,
    pub element: Datatype,
    pub is_conjugated: bool,
}

impl Factor {
    /// The view is of the matrix as it is stored.
    pub fn new(view: Dense, element: Datatype, operation: Operation) -> Self {
        let is_conjugated = operation == Operation::ConjugateTranspose && element.is_complex();
        Self { view: view.after(operation), element, is_conjugated }
    }

    pub fn for_kernel(&self) -> [i64; 5] {
        let Dense { values, row_stride, column_stride, .. } = self.view;
        [values as i64, self.element as i64, row_stride, column_stride, self.is_conjugated.into()]
    }
}

/// Returns the logarithm of the number of lanes that should share a sum of so many terms.
pub fn lanes_log(terms: i64) -> i32 {
    const TERMS_PER_LANE: i64 = 4;
    (terms / TERMS_PER_LANE).clamp(1, 32).ilog2() as i32
}

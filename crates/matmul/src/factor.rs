//! A matrix that is read, of which only a triangle may be in memory.

use std::ops::Range;

use crate::Part;
use crate::microkernels::Lines;
use crate::number::Number;

/// What lies outside the stored triangle, and on the diagonal. The BLAS kernels number these in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Structure {
    General,
    Symmetric,
    Hermitian,
    Triangular,
    UnitTriangular,
}

/// One of its strides is 1. Unless it is general, it is square, and has the type of the sums.
#[derive(Clone, Copy, Debug)]
pub struct Factor {
    pub address: usize,
    pub row_stride: usize,
    pub column_stride: usize,
    pub is_conjugated: bool,
    pub structure: Structure,
    pub stored: Part,
}

impl Structure {
    pub fn is_triangular(self) -> bool {
        matches!(self, Self::Triangular | Self::UnitTriangular)
    }
}

impl Factor {
    pub fn transposed(self) -> Self {
        Self {
            row_stride: self.column_stride,
            column_stride: self.row_stride,
            stored: self.stored.transposed(),
            ..self
        }
    }

    /// The columns outside which these rows are zero.
    pub(crate) fn nonzero_columns(&self, rows: &Range<usize>, within: &Range<usize>) -> Range<usize> {
        let clip = |column: usize| column.clamp(within.start, within.end);
        match self.stored {
            Part::Lower if self.structure.is_triangular() => within.start..clip(rows.end),
            Part::Upper if self.structure.is_triangular() => clip(rows.start)..within.end,
            _ => within.clone(),
        }
    }

    /// A general matrix that agrees with this one on a block, if the block is all stored or all mirrored.
    pub(crate) fn general_on(&self, rows: &Range<usize>, columns: &Range<usize>) -> Option<Self> {
        let side = match self.stored {
            Part::All => return Some(*self),
            _ if columns.end <= rows.start => Part::Lower,
            _ if rows.end <= columns.start => Part::Upper,
            _ => return None,
        };
        let general = Self { structure: Structure::General, stored: Part::All, ..*self };
        match self.structure {
            _ if side == self.stored => Some(general),
            Structure::Symmetric => Some(general.transposed()),
            Structure::Hermitian => Some(Self { is_conjugated: !self.is_conjugated, ..general.transposed() }),
            _ => None,
        }
    }

    pub(crate) fn address_of(&self, row: usize, column: usize, element_bytes: usize) -> usize {
        self.address.wrapping_add((row * self.row_stride + column * self.column_stride).wrapping_mul(element_bytes))
    }

    /// Its rows, where they lie.
    pub(crate) fn rows<T>(&self) -> Lines<T> {
        let Self { address, row_stride, column_stride, is_conjugated, .. } = *self;
        Lines { start: address as *const T, line_stride: row_stride, depth_stride: column_stride, is_conjugated }
    }

    /// It is not yet conjugated, even if the whole factor is.
    ///
    /// # Safety
    /// The matrix is valid, holds values of `T`, and has this element.
    pub(crate) unsafe fn element<T: Number>(&self, row: usize, column: usize) -> T {
        // SAFETY: only the stored triangle is read.
        let read = |row, column| unsafe { *self.rows::<T>().at(row, column).start };
        match self.structure {
            Structure::UnitTriangular if row == column => T::one(),
            Structure::Hermitian if row == column => read(row, column).real_part().into(),
            _ if self.stored.rows(column, &(row..row + 1)).contains(&row) => read(row, column),
            Structure::Symmetric => read(column, row),
            Structure::Hermitian => read(column, row).conjugate(),
            _ => T::zero(),
        }
    }
}

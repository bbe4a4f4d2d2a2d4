//! The whole of a matrix, or one of its triangles.

use std::ops::Range;

/// A triangle includes the diagonal. The BLAS kernels number these in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    All,
    Upper,
    Lower,
}

impl Part {
    pub fn transposed(self) -> Self {
        match self {
            Self::All => Self::All,
            Self::Upper => Self::Lower,
            Self::Lower => Self::Upper,
        }
    }

    /// Those of these rows that it has in a column.
    pub(crate) fn rows(self, column: usize, rows: &Range<usize>) -> Range<usize> {
        match self {
            Self::All => rows.clone(),
            Self::Upper => rows.start..rows.end.min(column + 1),
            Self::Lower => rows.start.max(column)..rows.end,
        }
    }

    /// Whether it has any element of a block.
    pub(crate) fn touches(self, rows: &Range<usize>, columns: &Range<usize>) -> bool {
        match self {
            Self::All => true,
            Self::Upper => rows.start < columns.end,
            Self::Lower => columns.start < rows.end,
        }
    }
}

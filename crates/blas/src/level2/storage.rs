//! Every format of matrix as a band. `kernels/level2_band.h` has the kernels' side.
//!
//! All of BLAS's formats keep a column's elements together, so they differ only in which elements exist, and in where
//! each column would have its row 0. The element (i, j) lies at `offset + i + pitch * j + growth * j * (j + 1) / 2`:
//!
//! | Format | Offset | Pitch | Growth |
//! | --- | --- | --- | --- |
//! | Full | 0 | `lda` | 0 |
//! | Banded | The diagonals above the main one | `lda - 1` | 0 |
//! | Packed, upper | 0 | 0 | 1 |
//! | Packed, lower | 0 | `n` | -1 |
//!
//! A block of such a matrix is one too, which is all that a blocked solve needs.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::launch::Record;
use crate::prelude::*;

/// It holds the element (i, j) if `-above <= i - j <= below`. So a triangle with no diagonal has -1 for one of those.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Band {
    pub rows: Int,
    pub columns: Int,
    pub above: Int,
    pub below: Int,
}

impl Band {
    pub fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows, above: self.below, below: self.above }
    }

    pub fn is_dense(self) -> bool {
        self.above >= self.columns - 1 && self.below >= self.rows - 1
    }

    /// The most elements that a row has.
    pub fn row_length(self) -> Int {
        self.above.saturating_add(self.below).saturating_add(1).clamp(0, self.columns)
    }

    pub fn column_length(self) -> Int {
        self.transposed().row_length()
    }
}

/// A matrix for each member of a batch.
#[derive(Clone, Copy)]
pub struct Stored<T> {
    arrays: Arrays<T>,
    pitch: Int,
    growth: Int,
    pub band: Band,
}

impl<T: Copy> Stored<T> {
    pub fn general(a: Arrays<T>, m: Int, n: Int, lda: Int) -> Outcome<Self> {
        require(m >= 0 && n >= 0 && lda >= m.max(1), Failure::InvalidSize)?;
        Ok(Self { arrays: a, pitch: lda, growth: 0, band: Band { rows: m, columns: n, above: n, below: m } })
    }

    pub fn general_band(a: Arrays<T>, m: Int, n: Int, kl: Int, ku: Int, lda: Int) -> Outcome<Self> {
        require(m >= 0 && n >= 0 && kl >= 0 && ku >= 0 && lda > kl.saturating_add(ku), Failure::InvalidSize)?;
        let band = Band { rows: m, columns: n, above: ku.min(n), below: kl.min(m) };
        Ok(Self { arrays: a.offset(ku), pitch: lda - 1, growth: 0, band })
    }

    pub fn is_null(&self) -> bool {
        self.arrays.is_null()
    }

    /// Whether it has every element, and its columns are evenly spaced.
    pub fn is_plain(&self) -> bool {
        self.band.is_dense() && self.growth == 0
    }

    pub fn block(&self, rows: Range<Int>, columns: Range<Int>) -> Self {
        let j = columns.start;
        let earlier_growth = self.growth.wrapping_mul(j.wrapping_mul(j + 1) >> 1);
        let start = rows.start.wrapping_add(self.pitch.wrapping_mul(j)).wrapping_add(earlier_growth);
        let shift = rows.start - j;
        let band = Band {
            rows: rows.end - rows.start,
            columns: columns.end - j,
            above: self.band.above.saturating_add(shift),
            below: self.band.below.saturating_sub(shift),
        };
        Self { arrays: self.arrays.offset(start), pitch: self.pitch + self.growth * j, growth: self.growth, band }
    }

    pub fn for_kernel(&self) -> Record {
        Record::of(&[self.arrays.for_kernel(), &self.pitch, &self.growth, &self.band])
    }
}

/// How a triangle is stored.
#[derive(Clone, Copy)]
pub enum Format {
    Full { lda: Int },
    Banded { k: Int, lda: Int },
    Packed,
}

/// A triangular matrix, or the half of a symmetric or Hermitian one that is stored.
#[derive(Clone, Copy)]
pub struct Triangle<T> {
    pub stored: Stored<T>,
    pub is_upper: bool,
}

impl<T: Copy> Triangle<T> {
    pub fn new(a: Arrays<T>, uplo: Fill, n: Int, format: Format) -> Outcome<Self> {
        require(uplo != Fill::Full, Failure::InvalidValue)?;
        let is_upper = uplo == Fill::Upper;
        let mut stored = match format {
            Format::Full { lda } => Stored::general(a, n, n, lda)?,
            Format::Banded { k, lda } if is_upper => Stored::general_band(a, n, n, 0, k, lda)?,
            Format::Banded { k, lda } => Stored::general_band(a, n, n, k, 0, lda)?,
            Format::Packed if is_upper => Stored { pitch: 0, growth: 1, ..Stored::general(a, n, n, Int::MAX)? },
            Format::Packed => Stored { pitch: n, growth: -1, ..Stored::general(a, n, n, Int::MAX)? },
        };
        *(if is_upper { &mut stored.band.below } else { &mut stored.band.above }) = 0;
        Ok(Self { stored, is_upper })
    }

    pub fn order(&self) -> Int {
        self.stored.band.rows
    }

    pub fn without_diagonal(&self) -> Stored<T> {
        let mut stored = self.stored;
        *(if self.is_upper { &mut stored.band.below } else { &mut stored.band.above }) = -1;
        stored
    }

    /// What may be read of a triangular matrix.
    pub fn with(&self, diagonal: Diagonal) -> Stored<T> {
        if diagonal == Diagonal::Unit { self.without_diagonal() } else { self.stored }
    }
}

/// What the other half of a matrix is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    Plain,
    Hermitian,
}

/// A vector for each member of a batch. It starts at its first element, whichever way it runs.
#[derive(Clone, Copy)]
pub struct Strided<T> {
    arrays: Arrays<T>,
    increment: Int,
}

impl<T> Strided<T> {
    pub fn new(arrays: Arrays<T>, n: Int, increment: Int) -> Outcome<Self> {
        require(increment != 0, Failure::InvalidSize)?;
        let start = if increment < 0 { (1 - n).wrapping_mul(increment) } else { 0 };
        Ok(Self { arrays: arrays.offset(start), increment })
    }

    /// Vectors of `n` elements that lie one after another.
    pub fn packed(address: usize, n: Int) -> Self {
        Self { arrays: Arrays::strided(address, n), increment: 1 }
    }

    pub fn is_null(&self) -> bool {
        self.arrays.is_null()
    }

    pub fn is_contiguous(&self) -> bool {
        self.increment == 1
    }

    pub fn skip(self, elements: Int) -> Self {
        Self { arrays: self.arrays.offset(elements.wrapping_mul(self.increment)), ..self }
    }

    pub fn for_kernel(&self) -> Record {
        Record::of(&[self.arrays.for_kernel(), &self.increment])
    }
}

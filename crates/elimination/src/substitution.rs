//! Solves `op(A) X = B` by substitution, for one triangle of a matrix in compressed rows.
//!
//! A row of A is an equation, so its terms are gathered from the unknowns that have been found. A row of A is also a
//! column of the transpose, so there one unknown is found and then scattered to the equations that remain, and no
//! transpose is ever made:
//!
//! ```text
//! A = | a   |     A x = b:   x0 = b0 / a                  Aᵀ x = b:   x1 = b1 / d,  b0 -= c x1
//!     | c d |                x1 = (b1 - c x0) / d                     x0 = b0 / a
//! ```
//!
//! Several right-hand sides are interleaved in a panel, so that one pass over the matrix serves them all.

use crate::{Fault, Indices, Pattern, Result, Scalar, Sides, filled};

/// The most right-hand sides that share a pass.
pub const PANEL: usize = 8;
/// Fewer than this are solved sooner one by one.
const THINNEST_PANEL: usize = 3;

/// Which part of a matrix makes the system. Entries in the other triangle are ignored.
#[derive(Clone, Copy)]
pub struct Triangle {
    pub is_upper: bool,
    pub has_unit_diagonal: bool,
    pub transposes: bool,
    /// Only a transpose is conjugated.
    pub conjugates: bool,
}

pub fn solve<T: Scalar>(
    pattern: &Pattern,
    values: &[T],
    triangle: Triangle,
    mut sides: Sides<T>,
) -> Result<Option<usize>> {
    let system = System { pattern, values, triangle };
    let mut zero_pivot = None;
    let mut remaining = sides.columns();
    while remaining.len() >= THINNEST_PANEL {
        let width = remaining.len().min(PANEL);
        zero_pivot = system.solve_copy::<PANEL>(&mut sides, remaining.start, width)?;
        remaining.start += width;
    }
    for column in remaining {
        zero_pivot = match sides.start_in_place(column) {
            Some(unknowns) => system.solve_panel(unknowns)?,
            None => system.solve_copy::<1>(&mut sides, column, 1)?,
        };
    }
    Ok(zero_pivot.map(|row| row / pattern.block.size))
}

struct System<'a, T> {
    pattern: &'a Pattern<'a>,
    values: &'a [T],
    triangle: Triangle,
}

impl<T: Scalar> System<'_, T> {
    fn solve_copy<const WIDTH: usize>(
        &self,
        sides: &mut Sides<T>,
        first: usize,
        width: usize,
    ) -> Result<Option<usize>> {
        let mut panel = filled(sides.rows(), [T::NOUGHT; WIDTH])?;
        for (row, lanes) in panel.iter_mut().enumerate() {
            for (lane, value) in lanes[..width].iter_mut().enumerate() {
                *value = sides.given(row, first + lane);
            }
        }
        let zero_pivot = self.solve_panel(&mut panel)?;
        for (row, lanes) in panel.iter().enumerate() {
            for (lane, &value) in lanes[..width].iter().enumerate() {
                sides.store(row, first + lane, value);
            }
        }
        Ok(zero_pivot)
    }

    #[inline(never)]
    fn solve_panel<const WIDTH: usize>(&self, unknowns: &mut [[T; WIDTH]]) -> Result<Option<usize>> {
        let Self { pattern, values, triangle } = *self;
        match pattern.columns {
            _ if pattern.block.size > 1 => triangle.sweep(&Blocked { pattern: *pattern, values }, unknowns),
            Indices::Narrow(columns) => triangle.sweep(&Plain { pattern: *pattern, columns, values }, unknowns),
            Indices::Wide(columns) => triangle.sweep(&Plain { pattern: *pattern, columns, values }, unknowns),
        }
    }
}

impl Triangle {
    #[inline(never)]
    fn sweep<T: Scalar, const WIDTH: usize>(
        self,
        rows: &impl Rows<T>,
        unknowns: &mut [[T; WIDTH]],
    ) -> Result<Option<usize>> {
        let order = unknowns.len();
        let mut zero_pivot = usize::MAX;
        for step in 0..order {
            let row = if self.is_upper == self.transposes { step } else { order - 1 - step };
            let mut lanes = unknowns[row];
            let pivot = match self.transposes {
                false => self.gather(rows, row, &mut lanes, unknowns)?,
                true if self.has_unit_diagonal => T::UNITY,
                true => self.diagonal(rows, row)?,
            };
            if !self.has_unit_diagonal {
                if pivot == T::NOUGHT {
                    zero_pivot = zero_pivot.min(row);
                } else {
                    // The division waits for no unknown, so the processor does it ahead of time.
                    let inverse = T::UNITY.over(pivot);
                    lanes = lanes.map(|lane| lane * inverse);
                }
            }
            unknowns[row] = lanes;
            if self.transposes {
                self.scatter(rows, row, &lanes, unknowns)?;
            }
        }
        Ok((zero_pivot < order).then_some(zero_pivot))
    }

    /// Takes the row's known terms from its right-hand sides, and returns its diagonal.
    #[inline(always)]
    fn gather<T: Scalar, const WIDTH: usize>(
        self,
        rows: &impl Rows<T>,
        row: usize,
        lanes: &mut [T; WIDTH],
        unknowns: &[[T; WIDTH]],
    ) -> Result<T> {
        let mut diagonal = T::NOUGHT;
        rows.visit(row, self.is_upper, |column, value| {
            if self.is_inside(row, column) {
                subtract(lanes, value, unknowns.get(column as usize).ok_or(Fault::BadIndex)?);
            } else if column == row as i64 {
                diagonal = diagonal + value;
            }
            Ok(())
        })?;
        Ok(diagonal)
    }

    #[inline(always)]
    fn diagonal<T: Scalar>(self, rows: &impl Rows<T>, row: usize) -> Result<T> {
        let mut diagonal = T::NOUGHT;
        rows.visit(row, false, |column, value| {
            if column == row as i64 {
                diagonal = diagonal + value;
            }
            Ok(())
        })?;
        Ok(self.applied_to(diagonal))
    }

    #[inline(always)]
    fn scatter<T: Scalar, const WIDTH: usize>(
        self,
        rows: &impl Rows<T>,
        row: usize,
        found: &[T; WIDTH],
        unknowns: &mut [[T; WIDTH]],
    ) -> Result<()> {
        rows.visit(row, false, |column, value| {
            if self.is_inside(row, column) {
                subtract(unknowns.get_mut(column as usize).ok_or(Fault::BadIndex)?, self.applied_to(value), found);
            }
            Ok(())
        })
    }

    /// Whether an entry is in the triangle, and off its diagonal.
    #[inline(always)]
    fn is_inside(self, row: usize, column: i64) -> bool {
        // Flipping all bits reverses the order of numbers.
        let flip = -i64::from(self.is_upper);
        column ^ flip < row as i64 ^ flip
    }

    #[inline(always)]
    fn applied_to<T: Scalar>(self, value: T) -> T {
        if self.conjugates { value.conjugate() } else { value }
    }
}

#[inline(always)]
fn subtract<T: Scalar, const WIDTH: usize>(lanes: &mut [T; WIDTH], factor: T, terms: &[T; WIDTH]) {
    for (lane, &term) in lanes.iter_mut().zip(terms) {
        *lane = *lane - factor * term;
    }
}

/// A matrix as rows of single values.
trait Rows<T> {
    /// Calls `visit` with each column, from zero, and its value. An upper triangle asks for them backwards, since the
    /// term that waits for the newest unknown had best come last.
    fn visit(&self, row: usize, backwards: bool, visit: impl FnMut(i64, T) -> Result<()>) -> Result<()>;
}

struct Plain<'a, Index, T> {
    pattern: Pattern<'a>,
    columns: &'a [Index],
    values: &'a [T],
}

struct Blocked<'a, T> {
    pattern: Pattern<'a>,
    values: &'a [T],
}

impl<Index: Copy + Into<i64>, T: Copy> Rows<T> for Plain<'_, Index, T> {
    #[inline(always)]
    fn visit(&self, row: usize, backwards: bool, mut visit: impl FnMut(i64, T) -> Result<()>) -> Result<()> {
        let entries = self.pattern.entries(row)?;
        let mut entries = self.columns[entries.clone()].iter().zip(&self.values[entries]);
        let visit = |(&column, &value): (&Index, &T)| visit(column.into().wrapping_sub(self.pattern.base), value);
        if backwards { entries.rev().try_for_each(visit) } else { entries.try_for_each(visit) }
    }
}

impl<T: Copy> Rows<T> for Blocked<'_, T> {
    #[inline(always)]
    fn visit(&self, row: usize, _backwards: bool, mut visit: impl FnMut(i64, T) -> Result<()>) -> Result<()> {
        let block = self.pattern.block;
        for entry in self.pattern.entries(row / block.size)? {
            let first_column = (self.pattern.column(entry) as i64).saturating_mul(block.size as i64);
            for column in 0..block.size {
                let value = self.values[block.place(entry, row % block.size, column)];
                visit(first_column.saturating_add(column as i64), value)?;
            }
        }
        Ok(())
    }
}

//! Solves a tridiagonal system for many right-hand sides, by Gaussian elimination.
//!
//! Each step has two equations that start in its column: the one carried from the step before, and the matrix's next.
//! One becomes a row of U, and the other, less a multiple of it, is carried on. With pivoting, U takes the one that
//! starts with the larger value, and so may gain a second diagonal above its own.

use crate::{Result, Scalar, reserved};

/// The three have the same length, which is not zero. The first of `lower` and the last of `upper` are ignored.
#[derive(Clone, Copy)]
pub struct Tridiagonal<'a, T> {
    pub lower: &'a [T],
    pub diagonal: &'a [T],
    pub upper: &'a [T],
    pub pivots: bool,
}

struct Step<T> {
    /// Whether the next equation went to U in place of the carried one.
    swaps: bool,
    multiplier: T,
    inverse_pivot: T,
    /// The rest of U's row, divided by the pivot.
    right: [T; 2],
}

impl<T: Scalar> Tridiagonal<'_, T> {
    pub(crate) fn solve(&self, sides: &mut dyn Iterator<Item = &mut [T]>) -> Result<()> {
        let steps = self.factorise()?;
        for side in sides {
            let mut carried = side[0];
            for (row, step) in steps.iter().enumerate() {
                let next = side.get(row + 1).copied().unwrap_or(T::NOUGHT);
                let (kept, other) = if step.swaps { (next, carried) } else { (carried, next) };
                side[row] = kept * step.inverse_pivot;
                carried = other - step.multiplier * kept;
            }
            let mut found = [T::NOUGHT; 2];
            for (unknown, step) in side.iter_mut().zip(&steps).rev() {
                *unknown = *unknown - step.right[1] * found[1] - step.right[0] * found[0];
                found = [*unknown, found[0]];
            }
        }
        Ok(())
    }

    fn factorise(&self) -> Result<Vec<Step<T>>> {
        let order = self.diagonal.len();
        let above = |row: usize| if row + 1 < order { self.upper[row] } else { T::NOUGHT };
        let mut steps = reserved(order)?;
        let mut carried = [self.diagonal[0], above(0), T::NOUGHT];
        for row in 1..=order {
            let next = if row < order { [self.lower[row], self.diagonal[row], above(row)] } else { [T::NOUGHT; 3] };
            let swaps = self.pivots && next[0].magnitude() > carried[0].magnitude();
            let (kept, other) = if swaps { (next, carried) } else { (carried, next) };
            let multiplier = other[0].over(kept[0]);
            let inverse_pivot = T::UNITY.over(kept[0]);
            let right = [kept[1] * inverse_pivot, kept[2] * inverse_pivot];
            steps.push(Step { swaps, multiplier, inverse_pivot, right });
            carried = [other[1] - multiplier * kept[1], other[2] - multiplier * kept[2], T::NOUGHT];
        }
        Ok(steps)
    }
}

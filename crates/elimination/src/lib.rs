//! The sparse algorithms in which each row waits for earlier ones: triangular solves, incomplete factorisations,
//! tridiagonal systems and greedy colouring. They run on the calling thread, and know nothing of streams.
//!
//! No index is trusted: one that lies outside its array gives [`Fault::BadIndex`]. A row's columns may be in any order.
//! The generic code is reached through [`Precision`], so it is compiled here, optimised, whatever the caller's profile.

mod colouring;
mod dense;
mod incomplete;
mod pattern;
mod scalar;
mod sorted;
mod substitution;
mod tridiagonal;

use num_complex::{Complex32, Complex64};

pub use self::colouring::colour;
pub use self::dense::{Dense, Sides};
pub use self::incomplete::{Boost, Distances, Method, Pivots};
pub use self::pattern::{Block, Indices, Pattern, offsets_of_rows};
pub use self::scalar::Scalar;
pub use self::substitution::{PANEL, Triangle};
pub use self::tridiagonal::Tridiagonal;

pub type Result<T, E = Fault> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    BadIndex,
    OutOfMemory,
}

pub trait Precision: Scalar {
    /// Solves a triangular system. Returns the first row, of blocks, whose pivot is zero or missing and is taken as 1.
    fn substitute(pattern: &Pattern, values: &[Self], triangle: Triangle, sides: Sides<Self>) -> Result<Option<usize>>;

    /// Replaces the values with their factors, on the same pattern. A pivot is singular if it is within the tolerance.
    fn factorise(pattern: &Pattern, values: &mut [Self], method: Method<Self>, tolerance: f64) -> Result<Pivots>;

    /// Replaces a guess at the incomplete LU factors with the true ones.
    fn refine(pattern: &Pattern, values: &[Self], factors: &mut [Self]) -> Result<(Pivots, Distances)>;

    /// Replaces each right-hand side with its solution.
    fn solve_tridiagonal(matrix: Tridiagonal<Self>, sides: &mut dyn Iterator<Item = &mut [Self]>) -> Result<()>;
}

macro_rules! precisions {
    ($($scalar:ty),*) => {$(
        impl Precision for $scalar {
            fn substitute(
                pattern: &Pattern,
                values: &[Self],
                triangle: Triangle,
                sides: Sides<Self>,
            ) -> Result<Option<usize>> {
                substitution::solve(pattern, values, triangle, sides)
            }

            fn factorise(
                pattern: &Pattern,
                values: &mut [Self],
                method: Method<Self>,
                tolerance: f64,
            ) -> Result<Pivots> {
                incomplete::factorise(pattern, values, method, tolerance)
            }

            fn refine(pattern: &Pattern, values: &[Self], factors: &mut [Self]) -> Result<(Pivots, Distances)> {
                incomplete::refine(pattern, values, factors)
            }

            fn solve_tridiagonal(
                matrix: Tridiagonal<Self>,
                sides: &mut dyn Iterator<Item = &mut [Self]>,
            ) -> Result<()> {
                matrix.solve(sides)
            }
        }
    )*};
}

precisions!(f32, f64, Complex32, Complex64);

/// An empty vector with room for so many elements.
fn reserved<T>(length: usize) -> Result<Vec<T>> {
    let mut vector = Vec::new();
    vector.try_reserve_exact(length).map_err(|_| Fault::OutOfMemory)?;
    Ok(vector)
}

fn filled<T: Clone>(length: usize, value: T) -> Result<Vec<T>> {
    let mut vector = reserved(length)?;
    vector.resize(length, value);
    Ok(vector)
}

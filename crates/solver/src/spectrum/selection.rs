//! Which of a matrix's eigenvalues or singular values a program wants.

use std::ops::Range;

use crate::prelude::*;

#[derive(Clone, Copy)]
pub enum Selection<R> {
    All,
    /// The eigenvalues in `(lower, upper]`.
    Eigenvalues([R; 2]),
    /// The singular values in `[lower, upper)`.
    SingularValues([R; 2]),
    /// The places of the first and the last, counted from one.
    Indices([Int; 2]),
}

impl<R: RealNumber> Selection<R> {
    pub fn of_eigenvalues(range: rocblas_erange, interval: [R; 2], indices: [Int; 2]) -> Outcome<Self> {
        match range {
            rocblas_erange_all => Ok(Self::All),
            rocblas_erange_value => Ok(Self::Eigenvalues(interval)),
            rocblas_erange_index => Ok(Self::Indices(indices)),
            _ => Err(Failure::InvalidValue),
        }
    }

    pub fn of_singular_values(range: rocblas_srange, interval: [R; 2], indices: [Int; 2]) -> Outcome<Self> {
        match range {
            rocblas_srange_all => Ok(Self::All),
            rocblas_srange_value => Ok(Self::SingularValues(interval)),
            rocblas_srange_index => Ok(Self::Indices(indices)),
            _ => Err(Failure::InvalidValue),
        }
    }

    /// Whether it makes sense for a matrix that has `n` values. As in AMD's library, a bound may be a NaN.
    pub fn is_valid(self, n: Int) -> bool {
        let is_refused = match self {
            Self::All => false,
            Self::Eigenvalues([lower, upper]) => lower >= upper,
            Self::SingularValues([lower, upper]) => lower < R::ZERO || lower >= upper,
            Self::Indices([first, last]) => first < 1 || last < 0 || last > n || (n > 0 && first > last),
        };
        !is_refused
    }

    /// How many of `n` values the program must have room for.
    pub fn most(self, n: Int) -> Int {
        if let Self::Indices([first, last]) = self { (last - first + 1).max(0) } else { n }
    }

    /// Eigenvalues are in increasing order, and singular values in decreasing order.
    pub fn places(self, values: Vector<R>) -> Range<i32> {
        let count = |holds: &dyn Fn(R) -> bool| values.values().filter(|&value| holds(value)).count() as i32;
        let (first, length) = match self {
            Self::All => (0, values.length()),
            Self::Eigenvalues([lower, upper]) => {
                (count(&|value| value <= lower), count(&|value| lower < value && value <= upper))
            }
            Self::SingularValues([lower, upper]) => {
                (count(&|value| value >= upper), count(&|value| lower <= value && value < upper))
            }
            Self::Indices([_, last]) => {
                let length = self.most(0);
                ((last - length) as i32, length as i32)
            }
        };
        first..first + length
    }
}

//! The singular value decomposition, `A = U S V^H`.

use rosehip_lapack::spectral;

use super::{Reports, Selection, room};
use crate::prelude::*;

/// Which singular vectors of one side a program wants.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    None,
    /// One for each value that is selected.
    Thin,
    /// As `Thin`, but they replace `A`.
    OverA,
    /// A whole basis.
    Full,
}

/// `U` or `V`.
#[derive(Clone, Copy)]
pub struct Factor<T> {
    extent: Extent,
    arrays: Strided<T>,
    leading_dimension: Int,
}

/// Unless it is told otherwise, it finds every value, gives `V^H`, and destroys `A`.
pub struct Decomposition<T: Number> {
    size: [Int; 2],
    a: (Output<T>, Int),
    values: Strided<T::Real>,
    left: Factor<T>,
    right: Factor<T>,
    method: Method<T::Real>,
}

/// What a task needs to know besides its operands.
#[derive(Clone, Copy)]
struct Method<R> {
    extents: [Extent; 2],
    selection: Selection<R>,
    /// Whether the program wants `V`, and not `V^H`.
    has_right_in_columns: bool,
    keeps_a: bool,
}

impl Extent {
    pub const ANY: &[Self] = &[Self::None, Self::Thin, Self::OverA, Self::Full];
    pub const APART_FROM_A: &[Self] = &[Self::None, Self::Thin, Self::Full];
    pub const AT_MOST_THIN: &[Self] = &[Self::None, Self::Thin];

    pub fn among(allowed: &[Self], job: rocblas_svect) -> Outcome<Self> {
        let extent = match job {
            rocblas_svect_none => Self::None,
            rocblas_svect_singular => Self::Thin,
            rocblas_svect_overwrite => Self::OverA,
            rocblas_svect_all => Self::Full,
            _ => return Err(Failure::InvalidValue),
        };
        require(allowed.contains(&extent), Failure::InvalidValue).map(|()| extent)
    }

    /// The size of an array that has these vectors, of this length, as its columns.
    fn size(self, length: Int, selected: Int) -> [Int; 2] {
        match self {
            Self::None | Self::OverA => [0, 0],
            Self::Thin => [length, selected],
            Self::Full => [length, length],
        }
    }
}

impl<T> Factor<T> {
    pub fn new(extent: Extent, arrays: Strided<T>, leading_dimension: Int) -> Self {
        Self { extent, arrays, leading_dimension }
    }
}

impl<T: Number> Decomposition<T> {
    pub fn new(size: [Int; 2], a: Output<T>, lda: Int, s: Strided<T::Real>, [left, right]: [Factor<T>; 2]) -> Self {
        let extents = [left.extent, right.extent];
        let method = Method { extents, selection: Selection::All, has_right_in_columns: false, keeps_a: false };
        Self { size, a: (a, lda), values: s, left, right, method }
    }

    pub fn selecting(self, selection: Selection<T::Real>) -> Self {
        Self { method: Method { selection, ..self.method }, ..self }
    }

    pub fn with_right_in_columns(self) -> Self {
        Self { method: Method { has_right_in_columns: true, ..self.method }, ..self }
    }

    pub fn keeping_a(self) -> Self {
        Self { method: Method { keeps_a: true, ..self.method }, ..self }
    }

    pub fn solve(self, call: &Call, reports: Reports<T::Real>, count: BatchCount) -> Outcome {
        let Self { size: [m, n], a: (a, lda), values, left, right, method } = self;
        require(method.extents != [Extent::OverA; 2], Failure::InvalidValue)?;
        let selected = method.selection.most(m.min(n));
        let mut sizes = [left.extent.size(m, selected), right.extent.size(n, selected)];
        if !method.has_right_in_columns {
            sizes[1].reverse();
        }
        let factors = [(left, sizes[0]), (right, sizes[1])];
        let are_spaced = lda >= m && factors.iter().all(|(factor, [rows, _])| factor.leading_dimension >= 1.max(*rows));
        call.check(
            m >= 0 && n >= 0 && count >= 0 && are_spaced && method.selection.is_valid(m.min(n)) && reports.are_valid(),
            a.is_given(&[m, n])
                && values.is_given(&[selected])
                && factors.iter().all(|(factor, size)| factor.arrays.is_given(size))
                && reports.are_given(count),
        )?;

        let mut job = call.job("gesdd", count);
        let a = job.matrices(if method.keeps_a { Use::Read } else { Use::Updated }, a, [m, n], lda)?;
        let values = job.vectors(Use::Written, values, selected)?;
        let u = job.matrices(Use::Written, left.arrays, sizes[0], left.leading_dimension)?;
        let v = job.matrices(Use::Written, right.arrays, sizes[1], right.leading_dimension)?;
        reports.run(call, job, move |member| method.solve(a.of(member), values.of(member), u.of(member), v.of(member)))
    }
}

impl<R: RealNumber> Method<R> {
    /// LAPACK finds both sides or neither. The thin factor on the shorter side is a whole basis already.
    fn job(&self, [m, n]: [i32; 2]) -> u8 {
        match self.extents {
            [Extent::None, Extent::None] => b'N',
            [Extent::Full, _] if m > n => b'A',
            [_, Extent::Full] if n > m => b'A',
            _ => b'S',
        }
    }

    /// Returns `info`, and the number of values that are selected.
    fn solve<T>(&self, a: Matrix<T>, values: Vector<R>, u: Matrix<T>, v: Matrix<T>) -> Result<(i32, i32), Fault>
    where
        T: Number<RealPart = R>,
    {
        let size @ [m, n] = [a.rows(), a.columns()];
        if m.min(n) == 0 {
            return Ok((0, 0));
        }
        let job = self.job(size);
        let [left_size, right_size] = spectral::factor_sizes(job, size);
        let [spare_left, spare_right, spare_a] = &mut [None, None, None];
        let left = room(Some(u), left_size, spare_left)?;
        let right = room((!self.has_right_in_columns).then_some(v), right_size, spare_right)?;
        let remains = room(None, size, spare_a)?;
        let all_values = Buffer::new(m.min(n) as usize)?;
        let all_values = all_values.vector(m.min(n));
        let info = spectral::svd(job, [a, remains], all_values, [left, right])?;
        if !self.keeps_a {
            // A program that goes on using `A` would fail on AMD's library, so it should here too.
            a.copy_from(remains);
        }

        let places = self.selection.places(all_values);
        let found = places.end - places.start;
        values.part(0..found).copy_from(all_values.part(places.clone()));
        match self.extents[0] {
            Extent::None => {}
            Extent::Thin => u.with_columns(0..found).copy_from(left.with_columns(places.clone())),
            Extent::OverA => a.with_columns(0..found).copy_from(left.with_columns(places.clone())),
            Extent::Full => u.copy_from(left),
        }
        let (wanted, to) = match self.extents[1] {
            Extent::None => return Ok((info, found)),
            Extent::Thin => (right.with_rows(places), v),
            Extent::OverA => (right.with_rows(places), a),
            Extent::Full => (right, v),
        };
        if self.has_right_in_columns {
            spectral::copy_adjoint(wanted, to.with_columns(0..wanted.rows()));
        } else {
            to.with_rows(0..wanted.rows()).copy_from(wanted);
        }
        Ok((info, found))
    }
}

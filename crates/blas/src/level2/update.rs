//! Updates of rank one, `A += alpha x y'`, and of rank two, which add `(alpha x y')'` as well.

use super::launch::{Contiguous, Record, factor};
use super::storage::{Stored, Strided, Symmetry};
use super::tiling::Tiling;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub enum Kind {
    General {
        conjugates_y: bool,
    },
    /// Here y is x.
    RankOne(Symmetry),
    RankTwo(Symmetry),
}

pub struct Update<T> {
    pub kind: Kind,
    pub x: Strided<T>,
    pub y: Strided<T>,
    pub a: Stored<T>,
    pub count: BatchCount,
}

impl<T: Element> Update<T> {
    /// The matrix has rows and columns, and the batch has members. `Alpha` is `T` or its real type.
    pub fn run<Alpha: Element>(&self, stream: &Stream, alpha: Value<Alpha>) -> Outcome {
        let Self { kind, x, y, a, count } = *self;
        let alpha = factor::<T, _>(alpha);
        let contiguous = |vectors| Contiguous::of(stream, vectors, a.band.rows, count, &alpha);
        let is_rank_two = matches!(kind, Kind::RankTwo(_));
        let x = contiguous(x)?;
        let contiguous_y = is_rank_two.then(|| contiguous(y)).transpose()?;
        let y = contiguous_y.as_ref().map_or(y, |y| y.vectors);

        let is_hermitian = matches!(kind, Kind::RankOne(Symmetry::Hermitian) | Kind::RankTwo(Symmetry::Hermitian));
        let is_conjugated = is_hermitian || matches!(kind, Kind::General { conjugates_y: true });
        let flags = [i32::from(is_conjugated), i32::from(is_hermitian)];
        let update = Record::of(&[&alpha, &x.vectors.for_kernel(), &y.for_kernel(), &a.for_kernel(), &count, &flags]);
        let tiling = Tiling::strips_of_columns::<T>(stream, a.band, count);
        let name = if is_rank_two { "rank2" } else { "rank1" };
        let kernel = Kernel { module: "blas/level2_update", name, variant: T::NAME };
        tiling.launch(stream, count, |shape, tiling| shape.launch(stream, kernel, &[&update, tiling]))
    }
}

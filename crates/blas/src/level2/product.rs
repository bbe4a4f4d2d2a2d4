//! `y = alpha op(A) x + beta y`. `kernels/level2_product.h` says how the kernels share the work.

use super::launch::{Contiguous, Record, Shape, WAVE, factor, is_gpu, pieces, scratch};
use super::storage::{Stored, Strided, Symmetry, Triangle};
use super::tiling::Tiling;
use crate::prelude::*;

/// One thread is enough for an output with so few terms.
const SHORT: Int = 16;

/// The terms that come from the band.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Terms {
    Rows,
    Columns,
    Both,
}

/// The term that comes from a diagonal that the band leaves out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DiagonalTerm {
    None,
    Unit,
    Stored,
    RealPart,
}

/// A matrix as it multiplies a vector.
#[derive(Clone, Copy)]
pub struct Operator<T> {
    pub a: Stored<T>,
    terms: Terms,
    diagonal: DiagonalTerm,
    /// It applies to the terms from columns.
    is_conjugated: bool,
}

impl<T: Copy> Operator<T> {
    pub fn general(a: Stored<T>, operation: Operation) -> Self {
        let terms = if operation == Operation::None { Terms::Rows } else { Terms::Columns };
        Self { a, terms, diagonal: DiagonalTerm::None, is_conjugated: operation == Operation::ConjugateTranspose }
    }

    pub fn triangular(a: Triangle<T>, operation: Operation, diagonal: Diagonal) -> Self {
        let term = if diagonal == Diagonal::Unit { DiagonalTerm::Unit } else { DiagonalTerm::None };
        Self { diagonal: term, ..Self::general(a.with(diagonal), operation) }
    }

    pub fn symmetric(a: Triangle<T>, symmetry: Symmetry) -> Self {
        let is_conjugated = symmetry == Symmetry::Hermitian;
        let diagonal = if is_conjugated { DiagonalTerm::RealPart } else { DiagonalTerm::Stored };
        Self { a: a.without_diagonal(), terms: Terms::Both, diagonal, is_conjugated }
    }

    pub fn inputs(&self) -> Int {
        if self.terms == Terms::Columns { self.a.band.rows } else { self.a.band.columns }
    }

    pub fn outputs(&self) -> Int {
        if self.terms == Terms::Columns { self.a.band.columns } else { self.a.band.rows }
    }

    /// A CPU has to gather what threads read on their own, so there the columns must be short too.
    fn is_short(&self, stream: &Stream) -> bool {
        let has_short_columns = self.a.band.column_length() <= SHORT;
        match self.terms {
            Terms::Rows => self.a.band.row_length() <= SHORT && (has_short_columns || is_gpu(stream)),
            Terms::Columns | Terms::Both => has_short_columns,
        }
    }
}

/// Its matrix has rows and columns, and its batch has members.
#[derive(Clone, Copy)]
pub struct Product<In, Sum, Out> {
    pub alpha: Value<Sum>,
    pub operator: Operator<In>,
    pub x: Strided<In>,
    pub beta: Value<Sum>,
    pub y: Strided<Out>,
    pub count: BatchCount,
}

impl<In: Element, Sum: Element, Out: Element> Product<In, Sum, Out> {
    pub fn run(self, stream: &Stream) -> Outcome {
        let Self { alpha, operator, x, count, .. } = self;
        if alpha.is(Sum::ZERO) || operator.is_short(stream) {
            return self.launch(stream, "short", Shape::thread_for_each(operator.outputs(), count), &[]);
        }
        if operator.terms == Terms::Rows {
            return self.run_tiles(stream);
        }
        let x = Contiguous::of(stream, x, operator.inputs(), count, &factor::<Sum, _>(alpha))?;
        Self { x: x.vectors, ..self }.run_tiles(stream)
    }

    fn run_tiles(&self, stream: &Stream) -> Outcome {
        let Self { operator, count, .. } = *self;
        let band = operator.a.band;
        let (name, tiling) = match operator.terms {
            Terms::Rows => ("rows", Tiling::strips_of_rows::<Sum>(stream, band, count)),
            Terms::Columns => ("columns", Tiling::strips_of_columns::<Sum>(stream, band, count)),
            Terms::Both => ("both", Tiling::strips_of_rows::<Sum>(stream, band, count)),
        };
        let shape = tiling.shape(stream, count);
        if tiling.parts == 1 && operator.diagonal == DiagonalTerm::None && self.y.is_contiguous() {
            return self.launch(stream, name, shape, &[&tiling, &[0 as Int; 2]]);
        }

        let mut slots = tiling.parts;
        if operator.terms == Terms::Both {
            slots += tiling.strips.min(pieces(band.column_length(), tiling.strip_length) + 1);
        }
        let (sums, bytes) = scratch::<Sum>(stream, &[count, slots, operator.outputs()])?;
        if operator.terms == Terms::Both {
            // SAFETY: the scratch is the stream's until after this. A column has no sum from a strip that it misses.
            unsafe { stream.zero(sums.address(), bytes) }?;
        }
        let partials = [sums.address() as Int, slots];
        self.launch(stream, name, shape, &[&tiling, &partials])?;

        let waves = if is_gpu(stream) { (slots / 4).clamp(1, 32) } else { 1 };
        let shape = Shape { blocks: [pieces(operator.outputs(), WAVE), count], threads: [WAVE, waves] };
        self.launch(stream, "finish", shape, &[&partials])
    }

    fn launch(&self, stream: &Stream, name: &str, shape: Shape, more: &[&dyn Argument]) -> Outcome {
        let module = match size_of::<In>() {
            2 => "blas/level2_product_half",
            _ if In::IS_COMPLEX => "blas/level2_product_complex",
            _ => "blas/level2_product_real",
        };
        let product = Record::of(&[
            &self.alpha.for_kernel(),
            &self.operator.a.for_kernel(),
            &self.x.for_kernel(),
            &self.beta.for_kernel(),
            &self.y.for_kernel(),
            &self.count,
            &[self.operator.terms as i32, self.operator.diagonal as i32],
            &Int::from(self.operator.is_conjugated),
        ]);
        let kernel = Kernel { module, name, variant: &[In::NAME, "_", Out::NAME].concat() };
        shape.launch(stream, kernel, &[&[&product as &dyn Argument], more].concat())
    }
}

/// `x = op(A) x`.
pub fn multiply_in_place<T: Element>(stream: &Stream, operator: Operator<T>, x: Strided<T>, count: Int) -> Outcome {
    let alpha = Value::Known(T::ONE);
    let before = Contiguous::copy(stream, x, operator.inputs(), count, &factor::<T, _>(alpha))?;
    Product { alpha, operator, x: before.vectors, beta: Value::Known(T::ZERO), y: x, count }.run(stream)
}

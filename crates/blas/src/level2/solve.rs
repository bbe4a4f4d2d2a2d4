//! Solves `op(A) x = b` in place, for a triangular A.
//!
//! Substitution is serial, so it is kept to small triangles on the diagonal by recursive halving. If `op(A)` is lower:
//!
//! ```text
//! | L1    | | x1 |   | b1 |      solve L1 x1 = b1
//! | B  L2 | | x2 | = | b2 |      b2 -= B x1,  a product, which is parallel and has most of the elements
//!                                solve L2 x2 = b2
//! ```
//!
//! An upper one goes from the other end. In a band, only a corner of B has elements.

use std::ops::{Neg, Range};

use super::launch::{Record, Shape, WAVE, is_gpu, pieces};
use super::product::{Operator, Product};
use super::storage::{Stored, Strided, Triangle};
use crate::prelude::*;

/// The most elements in a row that one block takes. A GPU's launches cost more, and its blocks have more waves.
const CPU_LEAF: Int = 64;
const GPU_LEAF: Int = 256;
/// `kernels/level2_solve.hip` has room for no more.
const GPU_MAX_WAVES: Int = 16;

pub struct System<T> {
    a: Stored<T>,
    operation: Operation,
    /// Whether the first unknown is found first, as it is if `op(A)` is lower.
    is_forward: bool,
    x: Strided<T>,
    count: BatchCount,
}

impl<T: Element + Neg<Output = T>> System<T> {
    pub fn new(a: Triangle<T>, operation: Operation, diagonal: Diagonal, x: Strided<T>, count: BatchCount) -> Self {
        Self { a: a.with(diagonal), operation, is_forward: a.is_upper != (operation == Operation::None), x, count }
    }

    /// The matrix has rows, and the batch has members.
    pub fn solve(&self, stream: &Stream) -> Outcome {
        self.solve_for(stream, 0..self.a.band.rows)
    }

    fn solve_for(&self, stream: &Stream, unknowns: Range<Int>) -> Outcome {
        let leaf = if is_gpu(stream) { GPU_LEAF } else { CPU_LEAF };
        let triangle = self.a.block(unknowns.clone(), unknowns.clone());
        if triangle.band.row_length() <= leaf {
            return self.substitute(stream, triangle, self.x.skip(unknowns.start));
        }
        let middle = unknowns.start + pieces(triangle.band.rows, leaf) / 2 * leaf;
        let reach = triangle.band.above.max(triangle.band.below);
        let before_middle = unknowns.start.max(middle - reach)..middle;
        let after_middle = middle..unknowns.end.min(middle.saturating_add(reach));
        if self.is_forward {
            self.solve_for(stream, unknowns.start..middle)?;
            self.eliminate(stream, before_middle, after_middle)?;
            self.solve_for(stream, middle..unknowns.end)
        } else {
            self.solve_for(stream, middle..unknowns.end)?;
            self.eliminate(stream, after_middle, before_middle)?;
            self.solve_for(stream, unknowns.start..middle)
        }
    }

    /// Takes the terms of unknowns that have been found from the right-hand sides of some equations.
    fn eliminate(&self, stream: &Stream, found: Range<Int>, equations: Range<Int>) -> Outcome {
        let x = self.x.skip(found.start);
        let y = self.x.skip(equations.start);
        let block = match self.operation {
            Operation::None => self.a.block(equations, found),
            _ => self.a.block(found, equations),
        };
        let operator = Operator::general(block, self.operation);
        let alpha = Value::Known(-T::ONE);
        Product { alpha, operator, x, beta: Value::Known(T::ONE), y, count: self.count }.run(stream)
    }

    fn substitute(&self, stream: &Stream, triangle: Stored<T>, x: Strided<T>) -> Outcome {
        let flags = [i32::from(self.operation == Operation::ConjugateTranspose), i32::from(self.is_forward)];
        let system = Record::of(&[&triangle.for_kernel(), &x.for_kernel(), &self.count, &flags]);
        let name = if self.operation == Operation::None { "plain" } else { "transposed" };
        let kernel = Kernel { module: "blas/level2_solve", name, variant: T::NAME };
        let waves = if is_gpu(stream) { (triangle.band.rows / 4).clamp(1, GPU_MAX_WAVES) } else { 1 };
        Shape { blocks: [self.count, 1], threads: [WAVE, waves] }.launch(stream, kernel, &[&system])
    }
}

//! Gives a stream a triangular solve, with the right-hand sides spread over the device's workers.

use std::sync::Arc;

use rosehip_elimination::{self as elimination, PANEL, Precision, Triangle};

use super::analysis::{Findings, Job, require_policy};
use super::host::{self, HostScalar, READ, require_aligned};
use super::matrix::Square;
use crate::prelude::*;

/// The `alpha * B` and the X of `op(A) X = alpha * B`. Each column is one system's.
#[derive(Clone, Copy)]
pub struct Sides {
    alpha: Array,
    b: Dense,
    conjugates: bool,
    x: Dense,
}

impl Sides {
    /// B has been transposed already, if its operation asks for that.
    pub fn new(alpha: Array, b: Dense, b_operation: Operation, x: Dense) -> Self {
        Self { alpha, b, conjugates: b_operation == Operation::ConjugateTranspose, x }
    }

    pub fn of_vectors(alpha: Array, b: Array, x: Array, length: i64) -> Self {
        let column = |vector| Dense::new(vector, length, 1, length, Order::Column);
        Self::new(alpha, column(b), Operation::None, column(x))
    }

    /// The matrix that the operation makes of one that is stored by columns. The sizes are those after it.
    pub fn matrix(values: Array, [rows, columns, leading_dimension]: [i64; 3], operation: Operation) -> Outcome<Dense> {
        let (order, least) = if operation == Operation::None { (Order::Column, rows) } else { (Order::Row, columns) };
        require(leading_dimension >= least, Failure::InvalidSize)?;
        Ok(Dense::new(values, rows, columns, leading_dimension, order))
    }
}

impl Job {
    pub fn solve(
        &self,
        call: &Call,
        operation: Operation,
        sides: Sides,
        policy: rocsparse_solve_policy,
        buffer: Array,
    ) -> Outcome {
        require_policy(policy)?;
        if self.matrix.is_empty() {
            return Ok(());
        }
        require_pointers(&[buffer])?;
        solve(call, &self.matrix, operation, sides, Some(self.findings()?))
    }
}

/// The matrix is not empty, and the sides have as many rows.
pub fn solve(
    call: &Call,
    matrix: &Square,
    operation: Operation,
    sides: Sides,
    findings: Option<Arc<Findings>>,
) -> Outcome {
    let triangle = Triangle {
        is_upper: matrix.properties.fill == Fill::Upper,
        has_unit_diagonal: matrix.properties.diagonal == Diagonal::Unit,
        transposes: operation != Operation::None,
        conjugates: operation == Operation::ConjugateTranspose,
    };
    crate::with_precision!(matrix.values.element, E => solve_as::<E>(call, matrix, triangle, sides, findings))
}

fn solve_as<E: Element + Precision>(
    call: &Call,
    matrix: &Square,
    triangle: Triangle,
    sides: Sides,
    findings: Option<Arc<Findings>>,
) -> Outcome {
    let mut staging = call.stream.staging();
    let [b, x] = sides.declare(&mut staging, matrix.values.element)?;
    let alpha = HostScalar::declare(call, &mut staging, sides.alpha.of(matrix.values.element))?;
    let pattern = matrix.declare_pattern(&mut staging)?;
    let values = matrix.declare_values(&mut staging, READ)?;
    let base = matrix.properties.base;

    let count = sides.x.columns as usize;
    let width = count.div_ceil(staging.workers()).clamp(1, PANEL);
    host::run(staging, "sparse_triangular_solve", count.div_ceil(width), move |units| {
        let columns = units.start * width..count.min(units.end * width);
        // SAFETY: this task has declared them all, and no other unit has these columns.
        let zero_pivot = unsafe {
            let [b, x] = [on_host(&b, sides.b), on_host(&x, sides.x)];
            let sides = elimination::Sides::new(alpha.get(), sides.conjugates, b, x, sides.x.rows as usize, columns);
            pattern.with(|pattern| E::substitute(pattern, values.get(), triangle, sides))?
        };
        match &findings {
            // So it is in rocSPARSE, even if the analysis was for another type of diagonal.
            Some(findings) if triangle.has_unit_diagonal => findings.forget_zero(),
            Some(findings) => findings.note_zero(zero_pivot, base),
            None => {}
        }
        Ok(())
    })
}

impl Sides {
    /// Returns the operands of B and X.
    fn declare(&self, staging: &mut Staging, element: Datatype) -> Outcome<[Operand; 2]> {
        let Self { b, x, .. } = *self;
        for array in [b, x].map(|matrix| Array::new(matrix.values, element)) {
            require_pointers(&[array])?;
            require_aligned(array)?;
        }
        if bytemuck::bytes_of(&b) == bytemuck::bytes_of(&x) {
            return Ok([staging.declare(x.operand(element).updated())?; 2]);
        }
        Ok([staging.declare(b.operand(element))?, staging.declare(x.operand(element).written())?])
    }
}

/// # Safety
/// The caller is a task that has declared the operand.
unsafe fn on_host<E>(operand: &Operand, matrix: Dense) -> elimination::Dense<E> {
    // SAFETY: as the caller promises.
    let first = unsafe { operand.start(0) };
    elimination::Dense { first, row_stride: matrix.row_stride as usize, column_stride: matrix.column_stride as usize }
}

//! SpSV and SpSM: triangular solves by descriptors. They report no pivots, so their analyses only check arguments.

use super::BUFFER_BYTES;
use super::matrix::Square;
use super::substitution::{self, Sides};
use crate::prelude::*;

/// A solve whose arguments have been checked.
struct Problem {
    matrix: Square,
    operation: Operation,
    sides: Sides,
    is_empty: bool,
}

/// hipSPARSE's SpSV or SpSM descriptor. It remembers the buffer, which is null until an analysis.
#[derive(Clone, Copy, Default)]
struct SolveDescr {
    buffer: Array,
}

crate::object!(SolveDescr);

impl Problem {
    /// Each algorithm's enumeration has only the default, which is zero.
    fn new(
        operation: Operation,
        alpha: Array,
        a: Id<SpMat>,
        [b, x]: [DnMat; 2],
        b_operation: Operation,
        element: Datatype,
        algorithm: u32,
    ) -> Outcome<Self> {
        require_pointers(&[alpha])?;
        let a = a.get()?;
        require(algorithm == 0, Failure::InvalidValue)?;
        require([a.values, b.values, x.values].iter().all(|array| array.element == element), Failure::NotImplemented)?;
        let matrix = Square::described_by(&a)?;
        // As in rocSPARSE, the matrix alone gives the number of unknowns, and X the number of systems.
        let shaped = |view| Dense { rows: matrix.order, columns: x.columns, ..view };
        let sides = Sides::new(alpha, shaped(b.view().after(b_operation)), b_operation, shaped(x.view()));
        Ok(Self { matrix, operation, sides, is_empty: matrix.is_empty() || x.columns == 0 })
    }

    fn of_vectors(
        operation: Operation,
        alpha: Array,
        a: Id<SpMat>,
        [b, x]: [Id<DnVec>; 2],
        element: Datatype,
        algorithm: u32,
    ) -> Outcome<Self> {
        let column = |DnVec { size, values }| DnMat {
            rows: size,
            columns: 1,
            leading_dimension: size,
            values,
            order: Order::Column,
            batch_count: 1,
            batch_stride: 0,
        };
        Self::new(operation, alpha, a, [column(b.get()?), column(x.get()?)], Operation::None, element, algorithm)
    }

    fn of_matrices(
        [operation, b_operation]: [Operation; 2],
        alpha: Array,
        a: Id<SpMat>,
        [b, x]: [Id<DnMat>; 2],
        element: Datatype,
        algorithm: u32,
    ) -> Outcome<Self> {
        Self::new(operation, alpha, a, [b.get()?, x.get()?], b_operation, element, algorithm)
    }

    fn analyse(&self, buffer: Array) -> Outcome {
        require(self.is_empty || !buffer.is_null(), Failure::InvalidPointer)
    }

    fn solve(&self, call: &Call, buffer: Array) -> Outcome {
        if self.is_empty {
            return Ok(());
        }
        require_pointers(&[buffer])?;
        substitution::solve(call, &self.matrix, self.operation, self.sides, None)
    }

    /// SpSM's stages have the same numbers as SpSV's.
    fn take_stage(&self, call: &Call, stage: u32, size: Out<usize>, buffer: Array) -> Outcome {
        match rocsparse_spsv_stage(stage) {
            rocsparse_spsv_stage_buffer_size => Ok(size.set(BUFFER_BYTES)?),
            rocsparse_spsv_stage_preprocess => self.analyse(buffer),
            rocsparse_spsv_stage_compute => self.solve(call, buffer),
            _ => Err(Failure::InvalidValue),
        }
    }
}

#[sparse(roc = "spsv")]
fn spsv(
    call: &Call,
    operation: Operation,
    alpha: Scalar<Void>,
    a: ConstId<SpMat>,
    b: ConstId<DnVec>,
    x: Id<DnVec>,
    element: Datatype,
    algorithm: rocsparse_spsv_alg,
    stage: rocsparse_spsv_stage,
    size: Out<usize>,
    buffer: Output<Void>,
) -> Outcome {
    Problem::of_vectors(operation, alpha, a, [b, x], element, algorithm.0)?.take_stage(call, stage.0, size, buffer)
}

#[sparse(roc = "spsm")]
fn spsm(
    call: &Call,
    operation: Operation,
    b_operation: Operation,
    alpha: Scalar<Void>,
    a: ConstId<SpMat>,
    b: ConstId<DnMat>,
    x: Id<DnMat>,
    element: Datatype,
    algorithm: rocsparse_spsm_alg,
    stage: rocsparse_spsm_stage,
    size: Out<usize>,
    buffer: Output<Void>,
) -> Outcome {
    let problem = Problem::of_matrices([operation, b_operation], alpha, a, [b, x], element, algorithm.0)?;
    problem.take_stage(call, stage.0, size, buffer)
}

#[sparse(hip = "SpSV_createDescr")]
fn spsv_create(descr: Out<hipsparseSpSVDescr_t>) -> Outcome {
    require(!descr.is_null(), Failure::InvalidPointer)?;
    Ok(descr.set(hipsparseSpSVDescr_t(Id::add(SolveDescr::default())?.0))?)
}

#[sparse(hip = "SpSV_destroyDescr")]
fn spsv_destroy(descr: hipsparseSpSVDescr_t) -> Outcome {
    Id::<SolveDescr>::new(descr.0).destroy_unless_null()
}

#[sparse(hip = "SpSV_bufferSize")]
fn spsv_buffer_size(
    _call: &Call,
    operation: Operation,
    alpha: Scalar<Void>,
    a: ConstId<SpMat>,
    b: ConstId<DnVec>,
    x: Id<DnVec>,
    element: Datatype,
    algorithm: hipsparseSpSVAlg_t,
    _descr: hipsparseSpSVDescr_t,
    size: Out<usize>,
) -> Outcome {
    Problem::of_vectors(operation, alpha, a, [b, x], element, algorithm.0)?;
    Ok(size.set(BUFFER_BYTES)?)
}

#[sparse(hip = "SpSV_analysis")]
fn spsv_analysis(
    _call: &Call,
    operation: Operation,
    alpha: Scalar<Void>,
    a: ConstId<SpMat>,
    b: ConstId<DnVec>,
    x: Id<DnVec>,
    element: Datatype,
    algorithm: hipsparseSpSVAlg_t,
    descr: hipsparseSpSVDescr_t,
    buffer: Output<Void>,
) -> Outcome {
    Problem::of_vectors(operation, alpha, a, [b, x], element, algorithm.0)?.analyse(buffer)?;
    Id::<SolveDescr>::new(descr.0).with(|descr| descr.buffer = buffer)
}

#[sparse(hip = "SpSV_solve")]
fn spsv_solve(
    call: &Call,
    operation: Operation,
    alpha: Scalar<Void>,
    a: ConstId<SpMat>,
    b: ConstId<DnVec>,
    x: Id<DnVec>,
    element: Datatype,
    algorithm: hipsparseSpSVAlg_t,
    descr: hipsparseSpSVDescr_t,
) -> Outcome {
    let SolveDescr { buffer } = Id::new(descr.0).get()?;
    Problem::of_vectors(operation, alpha, a, [b, x], element, algorithm.0)?.solve(call, buffer)
}

#[sparse(hip = "SpSM_createDescr")]
fn spsm_create(descr: Out<hipsparseSpSMDescr_t>) -> Outcome {
    require(!descr.is_null(), Failure::InvalidPointer)?;
    Ok(descr.set(hipsparseSpSMDescr_t(Id::add(SolveDescr::default())?.0))?)
}

#[sparse(hip = "SpSM_destroyDescr")]
fn spsm_destroy(descr: hipsparseSpSMDescr_t) -> Outcome {
    Id::<SolveDescr>::new(descr.0).destroy_unless_null()
}

#[sparse(hip = "SpSM_bufferSize")]
fn spsm_buffer_size(
    _call: &Call,
    operation: Operation,
    b_operation: Operation,
    alpha: Scalar<Void>,
    a: ConstId<SpMat>,
    b: ConstId<DnMat>,
    x: Id<DnMat>,
    element: Datatype,
    algorithm: hipsparseSpSMAlg_t,
    descr: hipsparseSpSMDescr_t,
    size: Out<usize>,
) -> Outcome {
    Id::<SolveDescr>::new(descr.0).get()?;
    Problem::of_matrices([operation, b_operation], alpha, a, [b, x], element, algorithm.0)?;
    Ok(size.set(BUFFER_BYTES)?)
}

#[sparse(hip = "SpSM_analysis")]
fn spsm_analysis(
    _call: &Call,
    operation: Operation,
    b_operation: Operation,
    alpha: Scalar<Void>,
    a: ConstId<SpMat>,
    b: ConstId<DnMat>,
    x: Id<DnMat>,
    element: Datatype,
    algorithm: hipsparseSpSMAlg_t,
    descr: hipsparseSpSMDescr_t,
    buffer: Output<Void>,
) -> Outcome {
    require_pointers(&[buffer])?;
    Problem::of_matrices([operation, b_operation], alpha, a, [b, x], element, algorithm.0)?;
    Id::<SolveDescr>::new(descr.0).with(|descr| descr.buffer = buffer)
}

#[sparse(hip = "SpSM_solve")]
fn spsm_solve(
    call: &Call,
    operation: Operation,
    b_operation: Operation,
    alpha: Scalar<Void>,
    a: ConstId<SpMat>,
    b: ConstId<DnMat>,
    x: Id<DnMat>,
    element: Datatype,
    algorithm: hipsparseSpSMAlg_t,
    descr: hipsparseSpSMDescr_t,
    _buffer: Output<Void>,
) -> Outcome {
    let SolveDescr { buffer } = Id::new(descr.0).get()?;
    Problem::of_matrices([operation, b_operation], alpha, a, [b, x], element, algorithm.0)?.solve(call, buffer)
}

//! csritilu0: incomplete LU as the fixed point of Chow and Patel's iteration.
//!
//! rocSPARSE updates all entries at once, and so needs many sweeps. One sweep in order of rows is plain ILU(0), which
//! is the fixed point itself. So every algorithm converges here in its first iteration, and later ones change nothing.

use std::sync::{Arc, Mutex};

use bytemuck::{Pod, Zeroable};
use rosehip_elimination::{Distances, Pivots, Precision};

use super::analysis::{Findings, find_missing_pivot};
use super::host::{self, HostArray, READ};
use super::matrix::Square;
use crate::prelude::*;

/// What a computation leaves in the buffer, for its history.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Record {
    options: i64,
    iterations: i64,
    correction: f64,
    residual: f64,
}

fn has(options: Int, option: rocsparse_itilu0_option) -> bool {
    options & Int::from(option.0) != 0
}

fn require_settings(algorithm: rocsparse_itilu0_alg, settings: &[Int]) -> Outcome {
    let is_known = algorithm.0 <= rocsparse_itilu0_alg_sync_split_fusion.0;
    require(is_known && settings.iter().all(|&setting| setting >= 0), Failure::InvalidValue)
}

fn matrix([m, nnz]: [Int; 2], arrays: [Array; 3], base: Base) -> Outcome<Square> {
    let matrix = Square::csr([m, nnz], MatDescr { base, ..MatDescr::default() }, arrays)?;
    require(m == 0 || nnz > 0, Failure::ZeroPivot)?;
    Ok(matrix)
}

fn require_buffer(buffer: Array, bytes: usize) -> Outcome {
    require_pointers(&[buffer])?;
    require(bytes >= size_of::<Record>(), Failure::InvalidSize)
}

#[sparse(roc = "csritilu0_buffer_size")]
fn buffer_size(
    _call: &Call,
    algorithm: rocsparse_itilu0_alg,
    options: Int,
    iterations: Int,
    m: Int,
    nnz: Int,
    offsets: Input<Int>,
    columns: Input<Int>,
    base: Base,
    element: Datatype,
    size: Out<usize>,
) -> Outcome {
    require_settings(algorithm, &[options, iterations])?;
    // It has no values yet.
    let matrix = matrix([m, nnz], [columns, offsets, columns], base)?;
    require(element.is_precision(), Failure::NotImplemented)?;
    Ok(size.set(super::buffer_bytes(matrix.is_empty()))?)
}

#[sparse(roc = "csritilu0_preprocess")]
fn preprocess(
    call: &Call,
    algorithm: rocsparse_itilu0_alg,
    options: Int,
    iterations: Int,
    m: Int,
    nnz: Int,
    offsets: Input<Int>,
    columns: Input<Int>,
    base: Base,
    _element: Datatype,
    buffer_bytes: usize,
    buffer: Output<Void>,
) -> Outcome {
    require_settings(algorithm, &[options, iterations])?;
    let matrix = matrix([m, nnz], [columns, offsets, columns], base)?;
    if matrix.is_empty() {
        return Ok(());
    }
    require_buffer(buffer, buffer_bytes)?;
    let findings = Findings::new(None, None);
    find_missing_pivot(call, &matrix, findings.clone())?;
    call.zero(buffer, size_of::<Record>() as i64)?;
    call.stream.synchronize()?;
    require(findings.zero().is_none(), Failure::ZeroPivot)
}

#[sparse(roc = "?csritilu0_compute", deprecated)]
fn compute(
    call: &Call,
    algorithm: rocsparse_itilu0_alg,
    options: Int,
    iterations: Output<Int>,
    tolerance: Number<Real>,
    m: Int,
    nnz: Int,
    offsets: Input<Int>,
    columns: Input<Int>,
    values: Input<T>,
    factors: Output<T>,
    base: Base,
    buffer_bytes: usize,
    buffer: Output<Void>,
) -> Outcome {
    require_settings(algorithm, &[options])?;
    let limit: i32 = iterations.get_on_host()?;
    let tolerance = match values.element.real() {
        Datatype::F32 => tolerance.get::<f32>().map(f64::from),
        _ => tolerance.get(),
    };
    require(tolerance >= Some(0.0), Failure::InvalidValue)?;
    let matrix = matrix([m, nnz], [values, offsets, columns], base)?;
    require_arrays(nnz, &[factors])?;
    if matrix.is_empty() || limit <= 0 {
        return iterations.set_on_host(0);
    }
    require_buffer(buffer, buffer_bytes)?;

    let (pivots, Distances { correction, residual }) =
        crate::with_precision!(values.element, E => sweep::<E>(call, &matrix, factors))?;
    let stops = has(options, rocsparse_itilu0_option_stopping_criteria);
    let taken = if stops { 1 } else { limit };
    let record = Record { options, iterations: taken.into(), correction, residual };
    // SAFETY: the buffer has room, and the record outlives the wait.
    unsafe { call.stream.copy(buffer.address, &raw const record as usize, size_of::<Record>()) }?;
    call.stream.synchronize()?;
    iterations.set_on_host(taken)?;
    require(!stops || pivots.zero.is_none(), Failure::ZeroPivot)
}

#[sparse(roc = "?csritilu0_compute_ex")]
fn compute_ex(
    call: &Call,
    algorithm: rocsparse_itilu0_alg,
    options: Int,
    iterations: Output<Int>,
    _unchecked_iterations: Int,
    tolerance: Number<Real>,
    m: Int,
    nnz: Int,
    offsets: Input<Int>,
    columns: Input<Int>,
    values: Input<T>,
    factors: Output<T>,
    base: Base,
    buffer_bytes: usize,
    buffer: Output<Void>,
) -> Outcome {
    compute(
        call,
        algorithm,
        options,
        iterations,
        tolerance,
        m,
        nnz,
        offsets,
        columns,
        values,
        factors,
        base,
        buffer_bytes,
        buffer,
    )
}

/// It waits for the stream.
fn sweep<E: Element + Precision>(call: &Call, matrix: &Square, factors: Array) -> Outcome<(Pivots, Distances)> {
    let mut staging = call.stream.staging();
    let pattern = matrix.declare_pattern(&mut staging)?;
    let values = matrix.declare_values(&mut staging, READ)?;
    let factors = HostArray::declare(&mut staging, factors, matrix.count, Operand::updated)?;
    let found = Arc::new(Mutex::new(None));
    let result = found.clone();
    host::run(staging, "iterative_incomplete_lu", 1, move |_| {
        // SAFETY: this task has declared them all, and has one unit.
        let refined = unsafe { pattern.with(|pattern| E::refine(pattern, values.get(), factors.get_mut())) }?;
        *lock(&result) = Some(refined);
        Ok(())
    })?;
    call.stream.synchronize()?;
    lock(&found).ok_or(Failure::Internal)
}

/// `norms` gets each iteration's correction, and after those each one's residual, where the options asked for them.
#[sparse(roc = "?csritilu0_history")]
fn history(
    call: &Call,
    algorithm: rocsparse_itilu0_alg,
    iterations: Output<Int>,
    norms: Output<Real>,
    buffer_bytes: usize,
    buffer: Output<Void>,
) -> Outcome {
    require_settings(algorithm, &[])?;
    require_pointers(&[iterations, norms])?;
    if buffer_bytes == 0 {
        return iterations.set_on_host(0);
    }
    require_buffer(buffer, buffer_bytes)?;
    let record: Record = call.fetch(buffer.address)?;
    require(has(record.options, rocsparse_itilu0_option_convergence_history), Failure::Internal)?;
    let set = |place: i64, norm: f64| match norms.element {
        Datatype::F32 => norms.offset(place).set_on_host(norm as f32),
        _ => norms.offset(place).set_on_host(norm),
    };
    for iteration in 0..record.iterations {
        if has(record.options, rocsparse_itilu0_option_compute_nrm_correction) {
            set(iteration, if iteration == 0 { record.correction } else { 0.0 })?;
        }
        if has(record.options, rocsparse_itilu0_option_compute_nrm_residual) {
            set(record.iterations + iteration, record.residual)?;
        }
    }
    iterations.set_on_host(record.iterations as i32)
}

//! The operations that give one number for each member: dot, asum, nrm2, iamax and iamin.

use super::reduction::Destination;
use crate::options::Datatype::*;
use crate::prelude::*;

/// The kernel is a failure if there is none for the types, which rocBLAS finds out last.
fn of_two_vectors<T>(
    call: &Call,
    kernel: Outcome<Kernel>,
    n: Int,
    [(x, incx), (y, incy)]: [(Input<T>, Int); 2],
    results: Destination,
) -> Outcome {
    if results.is_empty() {
        return Ok(());
    }
    if n <= 0 {
        return results.zero(call);
    }
    require(!(x.is_null() || y.is_null() || results.is_null()), Failure::InvalidPointer)?;
    results.reduce(call, kernel?, n, &[x.vectors(n, incx), y.vectors(n, incy)])
}

fn of_one_vector<T>(
    call: &Call,
    kernel: Outcome<Kernel>,
    n: Int,
    x: Input<T>,
    incx: Int,
    results: Destination,
) -> Outcome {
    if n <= 0 || incx <= 0 || results.is_empty() {
        return results.zero(call);
    }
    require(!(x.is_null() || results.is_null()), Failure::InvalidPointer)?;
    results.reduce(call, kernel?, n, &[x.vectors(n, incx)])
}

fn product(name: &'static str, variant: &'static str) -> Outcome<Kernel<'static>> {
    Ok(Kernel { module: "blas/dot", name, variant })
}

#[blas(s, d, h, bfdot<bf16>, cdotu<Complex32>, zdotu<Complex64>)]
fn dot<T: Element>(
    call: &Call,
    n: Int,
    x: Input<T>,
    incx: Int,
    y: Input<T>,
    incy: Int,
    count: BatchCount,
    result: Results<T>,
) -> Outcome {
    let results = Destination::new(result, size_of::<T>(), count);
    of_two_vectors(call, product("dot", T::NAME), n, [(x, incx), (y, incy)], results)
}

#[blas(c, z)]
fn dotc<T: Element>(
    call: &Call,
    n: Int,
    x: Input<T>,
    incx: Int,
    y: Input<T>,
    incy: Int,
    count: BatchCount,
    result: Results<T>,
) -> Outcome {
    let results = Destination::new(result, size_of::<T>(), count);
    of_two_vectors(call, product("dotc", T::NAME), n, [(x, incx), (y, incy)], results)
}

/// Says which kernels take complex vectors.
trait ComplexProduct {
    const NAME: &str;
}

enum Plain {}
enum Conjugated {}

impl ComplexProduct for Plain {
    const NAME: &str = "dot";
}

impl ComplexProduct for Conjugated {
    const NAME: &str = "dotc";
}

#[blas(dot_ex<Plain>, dotc_ex<Conjugated>)]
fn dot_ex<P: ComplexProduct>(
    call: &Call,
    n: Int,
    x: Input<Void>,
    x_type: Datatype,
    incx: Int,
    y: Input<Void>,
    y_type: Datatype,
    incy: Int,
    count: BatchCount,
    result: Results<Void>,
    result_type: Datatype,
    execution_type: Datatype,
) -> Outcome {
    let kernel = match (x_type, y_type, result_type, execution_type) {
        (F16, F16, F16, F16 | F32) => product("dot", f16::NAME),
        (Bf16, Bf16, Bf16, F32) => product("dot", bf16::NAME),
        (F32, F32, F32, F32) => product("dot", f32::NAME),
        (F32, F32, F64, F64) => product("dot", "f32_in_f64"),
        (F64, F64, F64, F64) => product("dot", f64::NAME),
        (C32, C32, C32, C32) => product(P::NAME, Complex32::NAME),
        (C64, C64, C64, C64) => product(P::NAME, Complex64::NAME),
        _ => Err(Failure::NotImplemented),
    };
    of_two_vectors(call, kernel, n, [(x, incx), (y, incy)], Destination::new(result, result_type.bytes(), count))
}

fn norm(name: &'static str, variant: &'static str) -> Outcome<Kernel<'static>> {
    Ok(Kernel { module: "blas/norms", name, variant })
}

#[blas(s, d, scasum<Complex32>, dzasum<Complex64>)]
fn asum<T: Element>(
    call: &Call,
    n: Int,
    x: Input<T>,
    incx: Int,
    count: BatchCount,
    result: Results<T::Real>,
) -> Outcome {
    of_one_vector(call, norm("asum", T::NAME), n, x, incx, Destination::new(result, size_of::<T::Real>(), count))
}

#[blas(s, d, scnrm2<Complex32>, dznrm2<Complex64>)]
fn nrm2<T: Element>(
    call: &Call,
    n: Int,
    x: Input<T>,
    incx: Int,
    count: BatchCount,
    result: Results<T::Real>,
) -> Outcome {
    of_one_vector(call, norm("nrm2", T::NAME), n, x, incx, Destination::new(result, size_of::<T::Real>(), count))
}

#[blas]
fn nrm2_ex(
    call: &Call,
    n: Int,
    x: Input<Void>,
    x_type: Datatype,
    incx: Int,
    count: BatchCount,
    result: Results<Void>,
    result_type: Datatype,
    execution_type: Datatype,
) -> Outcome {
    let kernel = match (x_type, result_type, execution_type) {
        (F16, F16, F32) => norm("nrm2", f16::NAME),
        (Bf16, Bf16, F32) => norm("nrm2", bf16::NAME),
        (F32, F32, F32) => norm("nrm2", f32::NAME),
        (F64, F64, F64) => norm("nrm2", f64::NAME),
        (C32, F32, F32) => norm("nrm2", Complex32::NAME),
        (C64, F64, F64) => norm("nrm2", Complex64::NAME),
        _ => Err(Failure::NotImplemented),
    };
    of_one_vector(call, kernel, n, x, incx, Destination::new(result, result_type.bytes(), count))
}

#[blas(isamax<f32>, idamax<f64>, icamax<Complex32>, izamax<Complex64>)]
fn iamax<T: Element>(call: &Call, n: Int, x: Input<T>, incx: Int, count: BatchCount, result: Results<Int>) -> Outcome {
    let kernel = Kernel { module: "blas/extremes", name: "iamax", variant: T::NAME };
    of_one_vector(call, Ok(kernel), n, x, incx, Destination::new(result, call.int_bytes(), count))
}

#[blas(isamin<f32>, idamin<f64>, icamin<Complex32>, izamin<Complex64>)]
fn iamin<T: Element>(call: &Call, n: Int, x: Input<T>, incx: Int, count: BatchCount, result: Results<Int>) -> Outcome {
    let kernel = Kernel { module: "blas/extremes", name: "iamin", variant: T::NAME };
    of_one_vector(call, Ok(kernel), n, x, incx, Destination::new(result, call.int_bytes(), count))
}

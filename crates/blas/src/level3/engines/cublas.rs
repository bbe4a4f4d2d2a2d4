//! Passes a product or a solve to cuBLAS.
//!
//! A call may be made long after it was queued, when nothing else can stand in. So each function here first makes sure
//! that cuBLAS takes the case, and otherwise returns nothing, which leaves the work to our kernels.

use std::ffi::c_int;
use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::cublas_library::{Cublas, Handle};
use super::cublas_plans::{MatrixShape, Shape, Workspace, alignment_of};
use crate::level3::coefficient::{Bytes, Coefficient, ScalarType};
use crate::level3::matrix::{Batch, Factor, Part, Structure};
use crate::level3::precision::{Precision, Types};
use crate::level3::product::Product;
use crate::level3::solve::Solve;
use crate::prelude::*;

const DEFAULT_ALGORITHM: c_int = -1;
const MAX_KNOWN_CASES: usize = 1 << 14;

/// A batch as cuBLAS takes it.
#[derive(Clone, Copy)]
struct Matrix {
    address: usize,
    leading: c_int,
    /// A table has none.
    stride: Option<i64>,
}

#[derive(Clone, Copy)]
#[repr(C, align(16))]
struct Aligned(Bytes);

/// `alpha` and `beta`. They are always on the host, since cuBLAS reads the factors even if one on the device is zero.
#[derive(Clone, Copy)]
struct Scalars([Aligned; 2]);

impl Matrix {
    fn new(batch: &Batch, element: Datatype) -> Option<Self> {
        let Layout { address, is_table, stride, offset } = batch.layout();
        if address == 0 || (is_table != 0 && offset != 0) {
            return None;
        }
        let address = address.wrapping_add_signed(offset.wrapping_mul(element.bytes() as i64) as isize);
        Some(Self { address, leading: int(batch.leading_dimension)?, stride: (is_table == 0).then_some(stride) })
    }

    fn shape(&self, data_type: c_int) -> MatrixShape {
        let stride = self.stride.unwrap_or(0);
        MatrixShape { data_type, leading: self.leading, stride, alignment: alignment_of(self.address) }
    }

    /// Its integer kernels read words.
    fn has_whole_words(&self) -> bool {
        self.address.is_multiple_of(4) && self.leading % 4 == 0 && self.stride.is_some_and(|stride| stride % 4 == 0)
    }
}

impl Scalars {
    fn new(alpha: Coefficient, beta: Coefficient, scalar_type: ScalarType) -> Option<Self> {
        Some(Self([alpha.known()?, beta.known()?].map(|value| Aligned(scalar_type.encode(value)))))
    }
}

/// Whether scalars on the device should be fetched for its sake. AMD's library waits for them too.
pub fn wants_scalars(stream: &Stream) -> bool {
    stream.engine() == Engine::Cuda && Cublas::get().is_some()
}

fn int(size: Int) -> Option<c_int> {
    size.try_into().ok()
}

fn operation(factor: &Factor) -> c_int {
    c_int::from(factor.is_transposed) + c_int::from(factor.is_transposed && factor.is_conjugated)
}

fn fill(in_memory: Part) -> c_int {
    (in_memory == Part::Upper).into()
}

/// The `uplo`, `trans` and `diag` of a triangular factor.
fn triangle_options(factor: &Factor) -> [c_int; 3] {
    let in_memory = if factor.is_transposed { factor.stored.transposed() } else { factor.stored };
    [fill(in_memory), operation(factor), (factor.structure == Structure::UnitTriangular).into()]
}

/// A `cudaDataType`.
fn data_type(datatype: Datatype) -> c_int {
    match datatype {
        Datatype::F64 => 1,
        Datatype::F16 => 2,
        Datatype::I8 => 3,
        Datatype::C32 => 4,
        Datatype::C64 => 5,
        Datatype::I32 => 10,
        Datatype::Bf16 => 14,
        _ => 0,
    }
}

/// A `cublasComputeType_t`.
fn compute_type(scalar_type: ScalarType) -> c_int {
    match scalar_type {
        ScalarType::F16 => 64,
        ScalarType::F32 | ScalarType::C32 => 68,
        ScalarType::F64 | ScalarType::C64 => 70,
        ScalarType::I32 => 72,
    }
}

/// The `cudaDataType` of `alpha` and `beta`.
fn scalar_data_type(scalar_type: ScalarType) -> c_int {
    data_type(match scalar_type {
        ScalarType::F16 => Datatype::F16,
        ScalarType::F32 => Datatype::F32,
        ScalarType::F64 => Datatype::F64,
        ScalarType::C32 => Datatype::C32,
        ScalarType::C64 => Datatype::C64,
        ScalarType::I32 => Datatype::I32,
    })
}

/// Whether cuBLAS has met this case before, or else has loaded the code for it now.
fn has_code_for(stream: &Stream, case: impl Hash, issue: impl Fn(usize) -> bool) -> bool {
    static KNOWN: Mutex<FxHashSet<u64>> = Mutex::new(FxHashSet::with_hasher(FxBuildHasher));
    let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let case = FxBuildHasher.hash_one((stream.device(), case));
    if known().contains(&case) {
        return true;
    }
    if !stream.rehearse(issue) {
        return false;
    }
    let mut known = known();
    if known.len() == MAX_KNOWN_CASES {
        known.clear();
    }
    known.insert(case);
    true
}

fn case_of<const MATRICES: usize>(precision: Precision, options: impl Hash, matrices: [Matrix; MATRICES]) -> impl Hash {
    (options, matrices.map(|matrix| matrix.shape(precision as c_int)))
}

/// `case` is all that cuBLAS's choice of a kernel depends on. `call` is given the addresses of `alpha` and `beta`.
fn issue<F>(stream: &Stream, name: &'static str, case: impl Hash, scalars: Scalars, call: F) -> Option<Outcome>
where
    F: Fn(&Handle, [usize; 2]) -> c_int + Send + Sync + 'static,
{
    let cublas = Cublas::get()?;
    let device = stream.device();
    let issue = move |stream| {
        let addresses = scalars.0.each_ref().map(|value| std::ptr::from_ref(value) as usize);
        // SAFETY: the runtime gives a stream of the device, in its context.
        unsafe { cublas.on_stream(device, stream, |handle| call(handle, addresses)) }
    };
    let zero_scalars = scalars.0.map(|value| value.0 == Bytes::default());
    has_code_for(stream, (name, case, zero_scalars), &issue).then(|| stream.issue(name, issue).map_err(Failure::from))
}

pub fn multiply(stream: &Stream, product: &Product) -> Option<Outcome> {
    let cublas = Cublas::get().filter(|_| product.may_have_terms())?;
    if !product.is_in_place() {
        let copy = Product { beta: product.beta.one_unless_zero(), ..product.without_terms() };
        return Some(copy.run(stream).and_then(|()| Product { c: product.d, ..*product }.run(stream)));
    }
    let Types { input, output, .. } = Types::of(product.precision);
    let matrices = [
        Matrix::new(&product.a.batch, input)?,
        Matrix::new(&product.b.batch, input)?,
        Matrix::new(&product.d, output)?,
    ];
    let size = [int(product.m)?, int(product.n)?, int(product.k)?];
    let is_general = product.a.structure == Structure::General && product.b.structure == Structure::General;
    let is_single = product.count == 1 && matrices.iter().all(|matrix| matrix.stride.is_some());
    match (is_general, product.part) {
        (true, Part::All) => general(cublas, stream, product, size, matrices),
        (true, _) if is_single => rank_k(cublas, stream, product, size, matrices),
        (false, _) if is_single => structured(cublas, stream, product, size, matrices),
        _ => None,
    }
}

fn general(
    cublas: &'static Cublas,
    stream: &Stream,
    product: &Product,
    size: [c_int; 3],
    matrices: [Matrix; 3],
) -> Option<Outcome> {
    let [m, n, k] = size;
    let [a, b, c] = matrices;
    let Types { input, output, sum } = Types::of(product.precision);
    let is_taken = match product.precision {
        Precision::F32ToF64 | Precision::F32ViaF64 => false,
        Precision::I8ToI32 => {
            let is_along_depth = product.a.is_transposed && !product.b.is_transposed;
            is_along_depth && matrices.iter().all(Matrix::has_whole_words) && m % 4 == 0 && k % 4 == 0
        }
        _ => true,
    };
    let wants_half_sums = product.alpha.scalar_type == ScalarType::F16;
    let scalar_type = if wants_half_sums { ScalarType::F16 } else { ScalarType::of(sum).ok()? };
    let scalars = Scalars::new(product.alpha, product.beta, scalar_type).filter(|_| is_taken)?;
    let strides = match matrices.map(|matrix| matrix.stride) {
        [Some(a), Some(b), Some(c)] => Some([a, b, c]),
        [None, None, None] => None,
        _ => return None,
    };
    let count = int(product.count)?;
    let [op_a, op_b] = [&product.a, &product.b].map(operation);
    let [input, output] = [input, output].map(data_type);
    let compute = compute_type(scalar_type);
    let shape = Shape {
        device: stream.device(),
        size,
        count,
        operations: [op_a, op_b],
        compute_type: compute,
        scalar_type: scalar_data_type(scalar_type),
        matrices: [a.shape(input), b.shape(input), c.shape(output)],
    };
    let plan = cublas.lt.as_ref().filter(|_| strides.is_some()).and_then(|lt| Some((lt, lt.plan(shape)?)));
    let bytes = plan.as_ref().map_or(0, |(_, plan)| plan.workspace_bytes());
    let scratch = (bytes > 0).then(|| stream.scratch(bytes).ok()).flatten();
    let workspace = scratch.as_ref().map(|scratch| Workspace { address: scratch.address(), bytes }).unwrap_or_default();
    // SAFETY: the program vouches for the matrices.
    #[rustfmt::skip]
    let call = move |&Handle { raw: handle, stream }: &Handle, [alpha, beta]: [usize; 2]| unsafe {
        let planned = plan.as_ref().and_then(|(lt, plan)| {
            lt.multiply(plan, [handle, stream], [alpha, beta], [a.address, b.address, c.address], workspace)
        });
        if let Some(status) = planned {
            return status;
        }
        match strides {
            Some(_) if count == 1 => (cublas.gemm)(
                handle, op_a, op_b, m, n, k, alpha, a.address, input, a.leading, b.address, input, b.leading,
                beta, c.address, output, c.leading, compute, DEFAULT_ALGORITHM,
            ),
            Some([a_stride, b_stride, c_stride]) => (cublas.gemm_strided)(
                handle, op_a, op_b, m, n, k, alpha, a.address, input, a.leading, a_stride,
                b.address, input, b.leading, b_stride, beta, c.address, output, c.leading, c_stride,
                count, compute, DEFAULT_ALGORITHM,
            ),
            None => (cublas.gemm_batched)(
                handle, op_a, op_b, m, n, k, alpha, a.address, input, a.leading, b.address, input, b.leading,
                beta, c.address, output, c.leading, count, compute, DEFAULT_ALGORITHM,
            ),
        }
    };
    issue(stream, "gemm", (shape, strides.is_some()), scalars, call)
}

/// A triangle of a matrix times its own transpose.
fn rank_k(
    cublas: &Cublas,
    stream: &Stream,
    product: &Product,
    size: [c_int; 3],
    matrices: [Matrix; 3],
) -> Option<Outcome> {
    let Product { precision, a: left, b: right, alpha, beta, has_real_diagonal, .. } = *product;
    let [n, _, k] = size;
    let [a, _, c] = matrices;
    let is_mirror = left.batch.is_same_as(&right.batch) && left.is_transposed != right.is_transposed;
    let is_conjugated = left.is_conjugated || right.is_conjugated;
    let scalar_type = match Types::of(precision).sum {
        Datatype::C32 if has_real_diagonal => ScalarType::F32,
        Datatype::C64 if has_real_diagonal => ScalarType::F64,
        sum => ScalarType::of(sum).ok()?,
    };
    // `herkx` and `her2k` may be given one matrix twice, but `herk` cannot take their complex `alpha`.
    if !is_mirror || is_conjugated != has_real_diagonal || alpha.scalar_type != scalar_type {
        return None;
    }
    let function = if has_real_diagonal { cublas.herk.get(precision)? } else { cublas.syrk.get(precision)? };
    let scalars = Scalars::new(alpha, beta, scalar_type)?;
    let uplo = fill(product.part);
    let trans = operation(&left);
    let case = case_of(precision, [n, k, uplo, trans, has_real_diagonal.into()], [a, c]);
    // SAFETY: the program vouches for the matrices.
    issue(stream, "syrk", case, scalars, move |handle, [alpha, beta]| unsafe {
        function(handle.raw, uplo, trans, n, k, alpha, a.address, a.leading, beta, c.address, c.leading)
    })
}

/// A product with one symmetric, Hermitian or triangular factor.
fn structured(
    cublas: &Cublas,
    stream: &Stream,
    product: &Product,
    size: [c_int; 3],
    matrices: [Matrix; 3],
) -> Option<Outcome> {
    let Product { precision, alpha, beta, .. } = *product;
    let [m, n, _] = size;
    let [left, right, c] = matrices;
    let is_right = product.a.structure == Structure::General;
    let (square, a, b) = if is_right { (product.b, right, left) } else { (product.a, left, right) };
    let side = c_int::from(is_right);
    let [uplo, trans, diag] = triangle_options(&square);
    let scalar_type = ScalarType::of(Types::of(precision).sum).ok()?;
    let case = case_of(precision, [m, n, side, uplo, trans, diag, square.structure as c_int], [a, b, c]);
    if square.structure.is_triangular() {
        let trmm = cublas.trmm.get(precision).filter(|_| beta.is_zero())?;
        let scalars = Scalars::new(alpha, alpha, scalar_type)?;
        // SAFETY: the program vouches for the matrices.
        return issue(stream, "trmm", case, scalars, move |handle, [alpha, _]| unsafe {
            trmm(
                handle.raw, side, uplo, trans, diag, m, n, alpha, a.address, a.leading, b.address, b.leading,
                c.address, c.leading,
            )
        });
    }
    let function = if square.structure == Structure::Hermitian { &cublas.hemm } else { &cublas.symm }.get(precision)?;
    let scalars = Scalars::new(alpha, beta, scalar_type)?;
    // SAFETY: the program vouches for the matrices.
    issue(stream, "symm", case, scalars, move |handle, [alpha, beta]| unsafe {
        function(
            handle.raw, side, uplo, m, n, alpha, a.address, a.leading, b.address, b.leading, beta, c.address, c.leading,
        )
    })
}

pub fn solve(stream: &Stream, solve: &Solve) -> Option<Outcome> {
    let cublas = Cublas::get()?;
    let element = Types::of(solve.precision).input;
    let a = Matrix::new(&solve.a.batch, element)?;
    let b = Matrix::new(&solve.b, element)?;
    let [m, n, count] = [int(solve.m)?, int(solve.n)?, int(solve.count)?];
    let has_tables = match [a.stride, b.stride] {
        [None, None] => true,
        [Some(_), Some(_)] if count == 1 => false,
        _ => return None,
    };
    let single = cublas.trsm.get(solve.precision)?;
    let batched = cublas.trsm_batched.get(solve.precision)?;
    let side = c_int::from(!solve.is_left);
    let [uplo, trans, diag] = triangle_options(&solve.a);
    let scalars = Scalars::new(solve.alpha, solve.alpha, ScalarType::of(element).ok()?)?;
    let case = case_of(solve.precision, [m, n, count, side, uplo, trans, diag, has_tables.into()], [a, b]);
    // SAFETY: the program vouches for the matrices.
    issue(stream, "trsm", case, scalars, move |handle, [alpha, _]| unsafe {
        let handle = handle.raw;
        if has_tables {
            batched(handle, side, uplo, trans, diag, m, n, alpha, a.address, a.leading, b.address, b.leading, count)
        } else {
            single(handle, side, uplo, trans, diag, m, n, alpha, a.address, a.leading, b.address, b.leading)
        }
    })
}

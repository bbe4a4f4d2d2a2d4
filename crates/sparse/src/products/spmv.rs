//! The generic product of a sparse matrix and a vector.

use super::BUFFER_BYTES;
use super::arrays::require_kind;
use super::product::{Product, Sparse, is_uniform, is_widened, scalars};
use crate::prelude::*;

/// The operands of a call, which suit each other.
pub struct Problem {
    a: Sparse,
    kind: MatrixType,
    x: Array,
    y: Array,
}

/// The algorithm makes no difference here, but it must be one of the format's.
fn require_algorithm(algorithm: rocsparse_spmv_alg, format: Format) -> Outcome {
    let suits = match algorithm {
        rocsparse_spmv_alg_default => format != Format::BlockedEll,
        rocsparse_spmv_alg_coo | rocsparse_spmv_alg_coo_atomic => matches!(format, Format::Coo | Format::CooAos),
        rocsparse_spmv_alg_csr_adaptive
        | rocsparse_spmv_alg_csr_rowsplit
        | rocsparse_spmv_alg_csr_lrb
        | rocsparse_spmv_alg_csr_nnzsplit => matches!(format, Format::Csr | Format::Csc),
        rocsparse_spmv_alg_ell => format == Format::Ell,
        rocsparse_spmv_alg_bsr => format == Format::Bsr,
        rocsparse_spmv_alg_sell => format == Format::SlicedEll,
        _ => false,
    };
    require(suits, Failure::InvalidValue)
}

impl Problem {
    pub fn new(
        operation: Operation,
        matrix: Id<SpMat>,
        [x, y]: [Id<DnVec>; 2],
        compute: Datatype,
        algorithm: rocsparse_spmv_alg,
    ) -> Outcome<Self> {
        use Datatype::*;
        let matrix = matrix.get()?;
        let x = x.get()?.values;
        let y = y.get()?.values;
        require_algorithm(algorithm, matrix.format)?;
        let factors = [matrix.values.element, x.element];
        let has_narrower_matrix = x.element == compute && matches!(factors, [F32, F64 | C32] | [F64 | C32, C64]);
        let has_types = is_uniform(factors, compute) || is_widened(factors, compute) || has_narrower_matrix;
        require(has_types && y.element == compute, Failure::NotImplemented)?;
        match matrix.format {
            Format::Csr | Format::Csc => require_kind(&matrix.properties, matrix.rows, matrix.columns)?,
            _ => matrix.properties.require_general()?,
        }
        Ok(Self { a: Sparse::of(&matrix, operation)?, kind: matrix.properties.kind, x, y })
    }

    pub fn solve(&self, call: &Call, scalars: [Value; 2]) -> Outcome {
        self.a.require_arrays()?;
        require_arrays(self.a.pattern.count, &[self.x])?;
        require_arrays(self.a.shape()[0], &[self.y])?;
        Product::with_vector(self.a, self.x, self.y, scalars).run_as(call, self.kind)
    }
}

#[sparse(roc = "spmv", deprecated)]
fn spmv(
    call: &Call,
    operation: Operation,
    alpha: Scalar<Void>,
    matrix: ConstId<SpMat>,
    x: ConstId<DnVec>,
    beta: Scalar<Void>,
    y: Id<DnVec>,
    compute: Datatype,
    algorithm: rocsparse_spmv_alg,
    stage: rocsparse_spmv_stage,
    bytes: Out<usize>,
    buffer: Output<Void>,
) -> Outcome {
    require_pointers(&[alpha, beta])?;
    let problem = Problem::new(operation, matrix, [x, y], compute, algorithm)?;
    let has_pointers = call.library == Library::Hip || !(bytes.is_null() && buffer.is_null());
    require(has_pointers, Failure::InvalidPointer)?;
    match stage {
        rocsparse_spmv_stage_buffer_size => Ok(bytes.set(BUFFER_BYTES)?),
        rocsparse_spmv_stage_preprocess => Ok(()),
        rocsparse_spmv_stage_compute => problem.solve(call, scalars(call, alpha.of(compute), beta.of(compute))?),
        _ => Err(Failure::InvalidValue),
    }
}

fn in_rocsparse(algorithm: hipsparseSpMVAlg_t) -> Outcome<rocsparse_spmv_alg> {
    match algorithm {
        HIPSPARSE_SPMV_ALG_DEFAULT => Ok(rocsparse_spmv_alg_default),
        HIPSPARSE_SPMV_COO_ALG1 | HIPSPARSE_SPMV_COO_ALG2 => Ok(rocsparse_spmv_alg_coo),
        HIPSPARSE_SPMV_CSR_ALG1 | HIPSPARSE_SPMV_CSR_ALG2 => Ok(rocsparse_spmv_alg_csr_rowsplit),
        _ => Err(Failure::InvalidValue),
    }
}

#[sparse(hip = "SpMV_bufferSize")]
fn hip_buffer_size(
    call: &Call,
    operation: Operation,
    alpha: Scalar<Void>,
    matrix: ConstId<SpMat>,
    x: ConstId<DnVec>,
    beta: Scalar<Void>,
    y: Id<DnVec>,
    compute: Datatype,
    algorithm: hipsparseSpMVAlg_t,
    bytes: Out<usize>,
) -> Outcome {
    let stage = rocsparse_spmv_stage_buffer_size;
    spmv(call, operation, alpha, matrix, x, beta, y, compute, in_rocsparse(algorithm)?, stage, bytes, Array::default())
}

#[sparse(hip = "SpMV_preprocess")]
fn hip_preprocess(
    call: &Call,
    operation: Operation,
    alpha: Scalar<Void>,
    matrix: ConstId<SpMat>,
    x: ConstId<DnVec>,
    beta: Scalar<Void>,
    y: Id<DnVec>,
    compute: Datatype,
    algorithm: hipsparseSpMVAlg_t,
    buffer: Output<Void>,
) -> Outcome {
    let stage = rocsparse_spmv_stage_preprocess;
    spmv(call, operation, alpha, matrix, x, beta, y, compute, in_rocsparse(algorithm)?, stage, Out::NULL, buffer)
}

#[sparse(hip = "SpMV")]
fn hip_compute(
    call: &Call,
    operation: Operation,
    alpha: Scalar<Void>,
    matrix: ConstId<SpMat>,
    x: ConstId<DnVec>,
    beta: Scalar<Void>,
    y: Id<DnVec>,
    compute: Datatype,
    algorithm: hipsparseSpMVAlg_t,
    buffer: Output<Void>,
) -> Outcome {
    let stage = rocsparse_spmv_stage_compute;
    spmv(call, operation, alpha, matrix, x, beta, y, compute, in_rocsparse(algorithm)?, stage, Out::NULL, buffer)
}

//! The generic product of a sparse matrix and a dense one, in batches.

use super::BUFFER_BYTES;
use super::pattern::Factor;
use super::product::{Product, Sparse, is_uniform, is_widened, scalars};
use crate::prelude::*;

/// The algorithm makes no difference here, but it must be one of the format's.
fn require_algorithm(algorithm: rocsparse_spmm_alg, format: Format) -> Outcome {
    require(!matches!(format, Format::CooAos | Format::Ell | Format::SlicedEll), Failure::NotImplemented)?;
    let suits = match algorithm {
        rocsparse_spmm_alg_default => true,
        rocsparse_spmm_alg_coo_segmented | rocsparse_spmm_alg_coo_atomic | rocsparse_spmm_alg_coo_segmented_atomic => {
            format == Format::Coo
        }
        rocsparse_spmm_alg_csr
        | rocsparse_spmm_alg_csr_row_split
        | rocsparse_spmm_alg_csr_nnz_split
        | rocsparse_spmm_alg_csr_merge_path => matches!(format, Format::Csr | Format::Csc),
        rocsparse_spmm_alg_bell => format == Format::BlockedEll,
        rocsparse_spmm_alg_bsr => format == Format::Bsr,
        _ => false,
    };
    require(suits, Failure::InvalidValue)
}

/// As in rocSPARSE, the sizes are those of the sparse matrix and the columns of `C`, whatever the others say.
fn multiply(
    call: &Call,
    (a, a_operation): (&SpMat, Operation),
    (b, b_operation): (&DnMat, Operation),
    c: &DnMat,
    [alpha, beta]: [Value; 2],
) -> Outcome {
    let counts = [a.batch.count, b.batch_count];
    let is_batch = counts.contains(&c.batch_count) && counts.iter().all(|count| [1, c.batch_count].contains(count));
    require(is_batch, Failure::InvalidValue)?;
    for member in 0..c.batch_count {
        let sparse = Sparse::of(&a.member(member), a_operation)?;
        let [rows, depth] = sparse.shape();
        sparse.require_arrays()?;
        require_arrays(sparse.pattern.count.min(c.columns), &[b.values])?;
        require_arrays(rows.min(c.columns), &[c.values])?;
        let mut factor = Factor::new(b.member(member).view(), b.values.element, b_operation);
        factor.view = Dense { rows: depth, columns: c.columns, ..factor.view };
        let result = Dense { rows, ..c.member(member).view() };
        Product { a: sparse, b: factor, c: result, element: c.values.element, alpha, beta }.run(call)?;
    }
    Ok(())
}

#[sparse(roc = "spmm")]
fn spmm(
    call: &Call,
    a_operation: Operation,
    b_operation: Operation,
    alpha: Scalar<Void>,
    a: ConstId<SpMat>,
    b: ConstId<DnMat>,
    beta: Scalar<Void>,
    c: Id<DnMat>,
    compute: Datatype,
    algorithm: rocsparse_spmm_alg,
    stage: rocsparse_spmm_stage,
    bytes: Out<usize>,
    _buffer: Output<Void>,
) -> Outcome {
    require_pointers(&[alpha, beta])?;
    let a = a.get()?;
    let b = b.get()?;
    let c = c.get()?;
    let factors = [a.values.element, b.values.element];
    let has_types = is_uniform(factors, compute) || is_widened(factors, compute);
    require(has_types && c.values.element == compute, Failure::NotImplemented)?;
    require_algorithm(algorithm, a.format)?;
    a.properties.require_general()?;
    match stage {
        rocsparse_spmm_stage_buffer_size => Ok(bytes.set(BUFFER_BYTES)?),
        rocsparse_spmm_stage_preprocess => Ok(()),
        rocsparse_spmm_stage_compute => {
            let scalars = scalars(call, alpha.of(compute), beta.of(compute))?;
            multiply(call, (&a, a_operation), (&b, b_operation), &c, scalars)
        }
        _ => Err(Failure::InvalidValue),
    }
}

fn in_rocsparse(algorithm: hipsparseSpMMAlg_t) -> Outcome<rocsparse_spmm_alg> {
    match algorithm {
        HIPSPARSE_SPMM_ALG_DEFAULT => Ok(rocsparse_spmm_alg_default),
        HIPSPARSE_SPMM_COO_ALG1 | HIPSPARSE_SPMM_COO_ALG2 | HIPSPARSE_SPMM_COO_ALG3 | HIPSPARSE_SPMM_COO_ALG4 => {
            Ok(rocsparse_spmm_alg_coo_segmented)
        }
        HIPSPARSE_SPMM_CSR_ALG1 | HIPSPARSE_SPMM_CSR_ALG2 | HIPSPARSE_SPMM_CSR_ALG3 => Ok(rocsparse_spmm_alg_csr),
        HIPSPARSE_SPMM_BLOCKED_ELL_ALG1 => Ok(rocsparse_spmm_alg_bell),
        _ => Err(Failure::InvalidValue),
    }
}

#[sparse(hip = "SpMM_bufferSize")]
fn hip_buffer_size(
    call: &Call,
    a_operation: Operation,
    b_operation: Operation,
    alpha: Scalar<Void>,
    a: ConstId<SpMat>,
    b: ConstId<DnMat>,
    beta: Scalar<Void>,
    c: Id<DnMat>,
    compute: Datatype,
    algorithm: hipsparseSpMMAlg_t,
    bytes: Out<usize>,
) -> Outcome {
    let stage = rocsparse_spmm_stage_buffer_size;
    spmm(
        call,
        a_operation,
        b_operation,
        alpha,
        a,
        b,
        beta,
        c,
        compute,
        in_rocsparse(algorithm)?,
        stage,
        bytes,
        Array::default(),
    )
}

#[sparse(hip = "SpMM_preprocess")]
fn hip_preprocess(
    call: &Call,
    a_operation: Operation,
    b_operation: Operation,
    alpha: Scalar<Void>,
    a: ConstId<SpMat>,
    b: ConstId<DnMat>,
    beta: Scalar<Void>,
    c: Id<DnMat>,
    compute: Datatype,
    algorithm: hipsparseSpMMAlg_t,
    buffer: Output<Void>,
) -> Outcome {
    let stage = rocsparse_spmm_stage_preprocess;
    spmm(
        call,
        a_operation,
        b_operation,
        alpha,
        a,
        b,
        beta,
        c,
        compute,
        in_rocsparse(algorithm)?,
        stage,
        Out::NULL,
        buffer,
    )
}

#[sparse(hip = "SpMM")]
fn hip_compute(
    call: &Call,
    a_operation: Operation,
    b_operation: Operation,
    alpha: Scalar<Void>,
    a: ConstId<SpMat>,
    b: ConstId<DnMat>,
    beta: Scalar<Void>,
    c: Id<DnMat>,
    compute: Datatype,
    algorithm: hipsparseSpMMAlg_t,
    buffer: Output<Void>,
) -> Outcome {
    let stage = rocsparse_spmm_stage_compute;
    spmm(
        call,
        a_operation,
        b_operation,
        alpha,
        a,
        b,
        beta,
        c,
        compute,
        in_rocsparse(algorithm)?,
        stage,
        Out::NULL,
        buffer,
    )
}

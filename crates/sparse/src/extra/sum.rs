//! `C = alpha A + beta B`, as native code on the CPU and as kernels elsewhere.

use rosehip_compressed::sum::Sum;
use rosehip_compressed::{Chunks, counts_to_offsets};

use crate::conversion::TOKEN_BYTES;
use crate::conversion::checks::*;
use crate::conversion::native::{Access, Counting, DeclaredMatrix, DeclaredScalar, Job, Running};
use crate::conversion::offsets::{count_rows, report_empty, report_total};
use crate::prelude::*;

fn is_empty(a: &Csr, b: &Csr) -> bool {
    a.rows == 0 || a.columns == 0 || (a.count == 0 && b.count == 0)
}

/// The matrices are `A`, `B` and `C`.
fn on_host<'a>(task: &'a Running, matrices: [DeclaredMatrix; 3], width: i64) -> Sum<'a> {
    let [a, b, result] = matrices.map(|matrix| task.matrix(matrix));
    Sum { width: width as usize, terms: [a, b], result }
}

fn count(call: &Call, [a, b, c]: [Csr; 3], total: Array) -> Outcome {
    if call.stream.engine() != Engine::Cpu {
        let kernel = Kernel { module: "sparse/sum", name: "count_sum", variant: "indices" };
        return count_rows(call, &c, total, |lengths| call.launch_each(kernel, c.rows, &[&a, &b, &lengths]));
    }
    let mut job = Job::new(call);
    let pattern = [Access::Read, Access::Read, Access::Unused];
    let offsets = [Access::Write, Access::Unused, Access::Unused];
    let mut declare = |matrix, accesses| job.matrix(matrix, Datatype::U8, accesses);
    let matrices = [declare(&a, pattern)?, declare(&b, pattern)?, declare(&c, offsets)?];
    let total = job.array(total, 1, Access::Write)?;
    let chunks = Chunks::new(c.rows as usize, (a.count + b.count) as usize);
    job.run("csrgeam_nnz", &[(Counting::Rows, chunks.units()), (Counting::Offsets, 1)], move |task, phase, units| {
        let sum = on_host(task, matrices, c.columns);
        match phase {
            Counting::Rows => sum.count(chunks.items(units)),
            Counting::Offsets => counts_to_offsets(sum.result.offsets, sum.result.base, task.array(total)),
        }
    })
}

fn fill(call: &Call, [a, b, c]: [Csr; 3], element: Datatype, alpha: Value, beta: Value) -> Outcome {
    // A task declares the size of `C`, and only a wait can tell it.
    if call.stream.engine() != Engine::Cpu || call.stream.captures() {
        let kernel = Kernel { module: "sparse/sum", name: "add", variant: element.name() };
        return call.launch_each(kernel, c.rows, &[&alpha, &a, &beta, &b, &c]);
    }
    let c = counted(call, &c)?;
    let mut job = Job::new(call);
    let matrices = [
        job.matrix(&a, element, [Access::Read; 3])?,
        job.matrix(&b, element, [Access::Read; 3])?,
        job.matrix(&c, element, [Access::Read, Access::Write, Access::Write])?,
    ];
    let scalars = [DeclaredScalar::new(&mut job, alpha, element)?, DeclaredScalar::new(&mut job, beta, element)?];
    let chunks = Chunks::new(c.rows as usize, (a.count + b.count) as usize);
    job.run("csrgeam", &[((), chunks.units())], move |task, (), units| {
        let values = scalars.map(|scalar| scalar.read(task));
        on_host(task, matrices, c.columns).fill(scalars[0].precision, values, chunks.items(units))
    })
}

#[sparse(hip = "XcsrgeamNnz", roc = "csrgeam_nnz")]
fn csrgeam_nnz(
    call: &Call,
    m: Int,
    n: Int,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    descr_c: Id<MatDescr>,
    csr_row_ptr_c: Output<Int>,
    nnz_c: Output<Int>,
) -> Outcome {
    let a = Csr::new([m, n, nnz_a], csr_row_ptr_a, csr_col_ind_a, ABSENT, general_base(descr_a)?);
    let b = Csr::new([m, n, nnz_b], csr_row_ptr_b, csr_col_ind_b, ABSENT, general_base(descr_b)?);
    let c = Csr::new([m, n, UNCOUNTED], csr_row_ptr_c, ABSENT, ABSENT, general_base(descr_c)?);
    require_sizes(&[m, n, nnz_a, nnz_b])?;
    require_pointers(&[nnz_c])?;
    if is_empty(&a, &b) {
        return report_empty(call, m, c.offsets, nnz_c);
    }
    require_offsets(&c)?;
    require_entries(call, &a, &[csr_col_ind_a])?;
    require_entries(call, &b, &[csr_col_ind_b])?;
    report_total(call, nnz_c, |total| count(call, [a, b, c], total))
}

#[sparse(hip = "?csrgeam", roc = "?csrgeam")]
fn csrgeam(
    call: &Call,
    m: Int,
    n: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    beta: Scalar<T>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_val_b: Input<T>,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    descr_c: Id<MatDescr>,
    csr_val_c: Output<T>,
    #[spelled(hip = "int*")] csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Output<Int>,
) -> Outcome {
    let alpha = call.scalar(alpha)?;
    let beta = call.scalar(beta)?;
    let a = Csr::new([m, n, nnz_a], csr_row_ptr_a, csr_col_ind_a, csr_val_a, general_base(descr_a)?);
    let b = Csr::new([m, n, nnz_b], csr_row_ptr_b, csr_col_ind_b, csr_val_b, general_base(descr_b)?);
    let c = Csr::new([m, n, UNCOUNTED], csr_row_ptr_c, csr_col_ind_c, csr_val_c, general_base(descr_c)?);
    require_sizes(&[m, n, nnz_a, nnz_b])?;
    if is_empty(&a, &b) {
        return Ok(());
    }
    require_entries(call, &a, &[csr_val_a, csr_col_ind_a])?;
    require_entries(call, &b, &[csr_val_b, csr_col_ind_b])?;
    require_entries(call, &c, &[csr_val_c, csr_col_ind_c])?;
    fill(call, [a, b, c], csr_val_a.element, alpha, beta)
}

/// As in AMD's library, it checks nothing, since the size is always the same.
#[sparse(hip = "?csrgeam2_bufferSizeExt")]
fn hip_csrgeam2_buffer_size_ext(
    _call: &Call,
    _m: Int,
    _n: Int,
    _alpha: Scalar<T>,
    _descr_a: Id<MatDescr>,
    _nnz_a: Int,
    _csr_val_a: Input<T>,
    _csr_row_ptr_a: Input<Int>,
    _csr_col_ind_a: Input<Int>,
    _beta: Scalar<T>,
    _descr_b: Id<MatDescr>,
    _nnz_b: Int,
    _csr_val_b: Input<T>,
    _csr_row_ptr_b: Input<Int>,
    _csr_col_ind_b: Input<Int>,
    _descr_c: Id<MatDescr>,
    _csr_val_c: Input<T>,
    _csr_row_ptr_c: Input<Int>,
    _csr_col_ind_c: Input<Int>,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome {
    Ok(p_buffer_size_in_bytes.set(TOKEN_BYTES)?)
}

#[sparse(hip = "Xcsrgeam2Nnz")]
fn hip_csrgeam2_nnz(
    call: &Call,
    m: Int,
    n: Int,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    descr_c: Id<MatDescr>,
    csr_row_ptr_c: Output<Int>,
    nnz_total_dev_host_ptr: Output<Int>,
    _workspace: Output<Void>,
) -> Outcome {
    csrgeam_nnz(
        call,
        m,
        n,
        descr_a,
        nnz_a,
        csr_row_ptr_a,
        csr_col_ind_a,
        descr_b,
        nnz_b,
        csr_row_ptr_b,
        csr_col_ind_b,
        descr_c,
        csr_row_ptr_c,
        nnz_total_dev_host_ptr,
    )
}

#[sparse(hip = "?csrgeam2")]
fn hip_csrgeam2(
    call: &Call,
    m: Int,
    n: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    beta: Scalar<T>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_val_b: Input<T>,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    descr_c: Id<MatDescr>,
    csr_val_c: Output<T>,
    csr_row_ptr_c: Output<Int>,
    csr_col_ind_c: Output<Int>,
    _p_buffer: Output<Void>,
) -> Outcome {
    csrgeam(
        call,
        m,
        n,
        alpha,
        descr_a,
        nnz_a,
        csr_val_a,
        csr_row_ptr_a,
        csr_col_ind_a,
        beta,
        descr_b,
        nnz_b,
        csr_val_b,
        csr_row_ptr_b,
        csr_col_ind_b,
        descr_c,
        csr_val_c,
        csr_row_ptr_c,
        csr_col_ind_c,
    )
}

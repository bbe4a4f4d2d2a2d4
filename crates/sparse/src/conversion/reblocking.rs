//! From compressed rows to blocks, and from blocks of one size to another.

use rosehip_compressed::blocks::{self, Reblocking};
use rosehip_compressed::{Chunks, counts_to_offsets};

use super::TOKEN_BYTES;
use super::checks::*;
use super::native::{Access, Counting, DeclaredMatrix, Job, Running};
use super::offsets::{report_empty, report_total};
use crate::prelude::*;

const SINGLE: [i64; 2] = [1, 1];
/// rocSPARSE needs a buffer for blocks that are taller than this.
const TALLEST_WITHOUT_BUFFER: i64 = 32;

/// Each shape is the height and the width of a block.
#[derive(Clone, Copy)]
struct Change {
    source: Csr,
    source_shape: [i64; 2],
    result: Csr,
    result_shape: [i64; 2],
    direction: Direction,
}

impl Change {
    /// The arrays are the result's offsets, columns and values.
    fn new(direction: Direction, source: Csr, shapes: [[i64; 2]; 2], arrays: [Array; 3], base: Base) -> Self {
        let [source_shape, result_shape] = shapes;
        let blocks =
            |count: i64, axis: usize| (count * source_shape[axis] + result_shape[axis] - 1) / result_shape[axis];
        let sizes = [blocks(source.rows, 0), blocks(source.columns, 1), UNCOUNTED];
        let result = Csr::new(sizes, arrays[0], arrays[1], arrays[2], base);
        Self { source, source_shape, result, result_shape, direction }
    }

    fn is_empty(&self) -> bool {
        self.source.rows == 0 || self.source.columns == 0
    }

    fn chunks(&self, source: &Csr) -> Chunks {
        let numbers = source.count.saturating_mul(self.source_shape[0] * self.source_shape[1]);
        Chunks::new(self.result.rows as usize, numbers as usize)
    }

    fn on_host<'a>(&self, task: &'a Running, [source, result]: [DeclaredMatrix; 2]) -> Reblocking<'a> {
        let blocked = |matrix, [height, width]: [i64; 2]| blocks::Blocked {
            matrix: task.matrix(matrix),
            height: height as usize,
            width: width as usize,
        };
        Reblocking {
            source: blocked(source, self.source_shape),
            source_columns: self.source.columns as usize,
            result: blocked(result, self.result_shape),
            is_row_major: self.direction == Direction::Row,
        }
    }

    fn count(self, call: &Call, total: Array) -> Outcome {
        if self.is_empty() {
            return report_empty(call, self.result.rows, self.result.offsets, total);
        }
        require_offsets(&self.source)?;
        require_pointers(&[self.result.offsets.array(), total])?;
        let source = counted(call, &self.source)?;
        require_arrays(source.count, &[source.indices.array()])?;
        report_total(call, total, |total| {
            let mut job = Job::new(call);
            let matrices = [
                job.matrix(&source, Datatype::U8, [Access::Read, Access::Read, Access::Unused])?,
                job.matrix(&self.result, Datatype::U8, [Access::Write, Access::Unused, Access::Unused])?,
            ];
            let total = job.array(total, 1, Access::Write)?;
            let chunks = self.chunks(&source);
            let phases = [(Counting::Rows, chunks.units()), (Counting::Offsets, 1)];
            job.run("gebsr2gebsr_nnz", &phases, move |task, phase, units| {
                let change = self.on_host(task, matrices);
                let result = change.result.matrix;
                match phase {
                    Counting::Rows => change.count(chunks.items(units)),
                    Counting::Offsets => counts_to_offsets(result.offsets, result.base, task.array(total)),
                }
            })
        })
    }

    fn fill(self, call: &Call, element: Datatype) -> Outcome {
        if self.is_empty() {
            return Ok(());
        }
        require_pointers(&[self.source.offsets.array(), self.result.offsets.array()])?;
        let source = counted(call, &self.source)?;
        let result = counted(call, &self.result)?;
        for matrix in [&source, &result] {
            require_arrays(matrix.count, &[matrix.indices.array(), Array::new(matrix.values, element)])?;
        }
        if result.count == 0 {
            return Ok(());
        }
        let mut job = Job::new(call);
        let mut declare = |matrix: &Csr, [height, width]: [i64; 2], access| {
            let values =
                job.array(Array::new(matrix.values, element), matrix.count.saturating_mul(height * width), access)?;
            job.matrix_with(matrix, [Access::Read, access], values)
        };
        let matrices =
            [declare(&source, self.source_shape, Access::Read)?, declare(&result, self.result_shape, Access::Write)?];
        let chunks = self.chunks(&source);
        job.run("gebsr2gebsr", &[((), chunks.units())], move |task, (), units| {
            self.on_host(task, matrices).fill(chunks.items(units))
        })
    }
}

#[sparse(hip = "Xcsr2bsrNnz", roc = "csr2bsr_nnz")]
fn csr2bsr_nnz(
    call: &Call,
    dir: Direction,
    m: Int,
    n: Int,
    csr_descr: Id<MatDescr>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    block_dim: Int,
    bsr_descr: Id<MatDescr>,
    bsr_row_ptr: Output<Int>,
    bsr_nnz: Output<Int>,
) -> Outcome {
    let size = block_dim;
    csr2gebsr_nnz(
        call,
        dir,
        m,
        n,
        csr_descr,
        csr_row_ptr,
        csr_col_ind,
        bsr_descr,
        bsr_row_ptr,
        size,
        size,
        bsr_nnz,
        ABSENT,
    )
}

#[sparse(hip = "?csr2bsr", roc = "?csr2bsr")]
fn csr2bsr(
    call: &Call,
    dir: Direction,
    m: Int,
    n: Int,
    csr_descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    block_dim: Int,
    bsr_descr: Id<MatDescr>,
    bsr_val: Output<T>,
    bsr_row_ptr: Output<Int>,
    bsr_col_ind: Output<Int>,
) -> Outcome {
    csr2gebsr(
        call,
        dir,
        m,
        n,
        csr_descr,
        csr_val,
        csr_row_ptr,
        csr_col_ind,
        bsr_descr,
        bsr_val,
        bsr_row_ptr,
        bsr_col_ind,
        block_dim,
        block_dim,
        ABSENT,
    )
}

#[sparse(hip = "?csr2gebsr_bufferSize", roc = "?csr2gebsr_buffer_size")]
fn csr2gebsr_buffer_size(
    call: &Call,
    _dir: Direction,
    m: Int,
    n: Int,
    csr_descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    row_block_dim: Int,
    col_block_dim: Int,
    buffer_size: Out<usize>,
) -> Outcome {
    require_sizes(&[m, n])?;
    let source = Csr::new([m, n, UNCOUNTED], csr_row_ptr, csr_col_ind, csr_val, sorted_base(csr_descr)?);
    require_entries(call, &source, &[csr_val, csr_col_ind])?;
    require_block_sizes(&[row_block_dim, col_block_dim])?;
    Ok(buffer_size.set(TOKEN_BYTES)?)
}

#[sparse(hip = "Xcsr2gebsrNnz", roc = "csr2gebsr_nnz")]
fn csr2gebsr_nnz(
    call: &Call,
    dir: Direction,
    m: Int,
    n: Int,
    csr_descr: Id<MatDescr>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    bsr_descr: Id<MatDescr>,
    bsr_row_ptr: Output<Int>,
    row_block_dim: Int,
    col_block_dim: Int,
    bsr_nnz_devhost: Output<Int>,
    _temp_buffer: Output<Void>,
) -> Outcome {
    require_sizes(&[m, n])?;
    let source = Csr::new([m, n, UNCOUNTED], csr_row_ptr, csr_col_ind, ABSENT, sorted_base(csr_descr)?);
    let base = sorted_base(bsr_descr)?;
    let shape = [row_block_dim, col_block_dim];
    require_block_sizes(&shape)?;
    Change::new(dir, source, [SINGLE, shape], [bsr_row_ptr, ABSENT, ABSENT], base).count(call, bsr_nnz_devhost)
}

#[sparse(hip = "?csr2gebsr", roc = "?csr2gebsr")]
fn csr2gebsr(
    call: &Call,
    dir: Direction,
    m: Int,
    n: Int,
    csr_descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    bsr_descr: Id<MatDescr>,
    bsr_val: Output<T>,
    bsr_row_ptr: Output<Int>,
    bsr_col_ind: Output<Int>,
    row_block_dim: Int,
    col_block_dim: Int,
    _temp_buffer: Output<Void>,
) -> Outcome {
    require_sizes(&[m, n])?;
    let source = Csr::new([m, n, UNCOUNTED], csr_row_ptr, csr_col_ind, csr_val, sorted_base(csr_descr)?);
    let base = sorted_base(bsr_descr)?;
    let shape = [row_block_dim, col_block_dim];
    require_block_sizes(&shape)?;
    Change::new(dir, source, [SINGLE, shape], [bsr_row_ptr, bsr_col_ind, bsr_val], base).fill(call, csr_val.element)
}

#[sparse(hip = "?gebsr2gebsr_bufferSize", roc = "?gebsr2gebsr_buffer_size")]
fn gebsr2gebsr_buffer_size(
    _call: &Call,
    _dir: Direction,
    mb: Int,
    nb: Int,
    nnzb: Int,
    descr_a: Id<MatDescr>,
    bsr_val_a: Input<T>,
    bsr_row_ptr_a: Input<Int>,
    bsr_col_ind_a: Input<Int>,
    row_block_dim_a: Int,
    col_block_dim_a: Int,
    row_block_dim_c: Int,
    col_block_dim_c: Int,
    #[spelled(hip = "int*", roc = "size_t*")] buffer_size: Output<Void>,
    library: Library,
) -> Outcome {
    require_sizes(&[mb, nb, nnzb])?;
    require_block_sizes(&[row_block_dim_a, col_block_dim_a, row_block_dim_c, col_block_dim_c])?;
    general_base(descr_a)?;
    require_arrays(nnzb, &[bsr_val_a, bsr_col_ind_a])?;
    require_arrays(mb, &[bsr_row_ptr_a])?;
    match library {
        Library::Hip => buffer_size.set_on_host(TOKEN_BYTES as i32),
        Library::Roc => buffer_size.set_on_host(TOKEN_BYTES),
    }
}

#[sparse(hip = "Xgebsr2gebsrNnz", roc = "gebsr2gebsr_nnz")]
fn gebsr2gebsr_nnz(
    call: &Call,
    dir: Direction,
    mb: Int,
    nb: Int,
    nnzb: Int,
    descr_a: Id<MatDescr>,
    bsr_row_ptr_a: Input<Int>,
    bsr_col_ind_a: Input<Int>,
    row_block_dim_a: Int,
    col_block_dim_a: Int,
    descr_c: Id<MatDescr>,
    bsr_row_ptr_c: Output<Int>,
    row_block_dim_c: Int,
    col_block_dim_c: Int,
    nnz_total_dev_host_ptr: Output<Int>,
    temp_buffer: Output<Void>,
) -> Outcome {
    require_sizes(&[mb, nb, nnzb])?;
    let source = Csr::new([mb, nb, nnzb], bsr_row_ptr_a, bsr_col_ind_a, ABSENT, general_base(descr_a)?);
    require_entries(call, &source, &[bsr_col_ind_a])?;
    let shapes = [[row_block_dim_a, col_block_dim_a], [row_block_dim_c, col_block_dim_c]];
    require_block_sizes(shapes.as_flattened())?;
    let base = general_base(descr_c)?;
    require_pointers(&[nnz_total_dev_host_ptr])?;
    require_arrays(row_block_dim_c - TALLEST_WITHOUT_BUFFER, &[temp_buffer])?;
    Change::new(dir, source, shapes, [bsr_row_ptr_c, ABSENT, ABSENT], base).count(call, nnz_total_dev_host_ptr)
}

#[sparse(hip = "?gebsr2gebsr", roc = "?gebsr2gebsr")]
fn gebsr2gebsr(
    call: &Call,
    dir: Direction,
    mb: Int,
    nb: Int,
    nnzb: Int,
    descr_a: Id<MatDescr>,
    bsr_val_a: Input<T>,
    bsr_row_ptr_a: Input<Int>,
    bsr_col_ind_a: Input<Int>,
    row_block_dim_a: Int,
    col_block_dim_a: Int,
    descr_c: Id<MatDescr>,
    bsr_val_c: Output<T>,
    bsr_row_ptr_c: Output<Int>,
    bsr_col_ind_c: Output<Int>,
    row_block_dim_c: Int,
    col_block_dim_c: Int,
    temp_buffer: Output<Void>,
) -> Outcome {
    require_sizes(&[mb, nb, nnzb])?;
    let shapes = [[row_block_dim_a, col_block_dim_a], [row_block_dim_c, col_block_dim_c]];
    require_block_sizes(shapes.as_flattened())?;
    if mb == 0 || nb == 0 {
        return Ok(());
    }
    let source = Csr::new([mb, nb, nnzb], bsr_row_ptr_a, bsr_col_ind_a, bsr_val_a, general_base(descr_a)?);
    require_entries(call, &source, &[bsr_val_a, bsr_col_ind_a])?;
    let base = general_base(descr_c)?;
    require_arrays(row_block_dim_c - TALLEST_WITHOUT_BUFFER, &[temp_buffer])?;
    Change::new(dir, source, shapes, [bsr_row_ptr_c, bsr_col_ind_c, bsr_val_c], base).fill(call, bsr_val_a.element)
}

//! From blocks to compressed rows, and the padding of a last block.

use super::USUAL_TEAM_BITS;
use super::checks::*;
use super::offsets::leave_empty;
use crate::prelude::*;

fn kernel(name: &str, element: Datatype) -> Kernel<'_> {
    Kernel { module: "sparse/conversion_blocks", name, variant: element.name() }
}

#[sparse(hip = "?bsr2csr", roc = "?bsr2csr")]
fn bsr2csr(
    call: &Call,
    dir: Direction,
    mb: Int,
    nb: Int,
    bsr_descr: Id<MatDescr>,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    block_dim: Int,
    csr_descr: Id<MatDescr>,
    csr_val: Output<T>,
    csr_row_ptr: Output<Int>,
    csr_col_ind: Output<Int>,
) -> Outcome {
    gebsr2csr(
        call,
        dir,
        mb,
        nb,
        bsr_descr,
        bsr_val,
        bsr_row_ptr,
        bsr_col_ind,
        block_dim,
        block_dim,
        csr_descr,
        csr_val,
        csr_row_ptr,
        csr_col_ind,
    )
}

#[sparse(hip = "?gebsr2csr", roc = "?gebsr2csr")]
fn gebsr2csr(
    call: &Call,
    dir: Direction,
    mb: Int,
    nb: Int,
    bsr_descr: Id<MatDescr>,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    row_block_dim: Int,
    col_block_dim: Int,
    csr_descr: Id<MatDescr>,
    csr_val: Output<T>,
    csr_row_ptr: Output<Int>,
    csr_col_ind: Output<Int>,
) -> Outcome {
    require_sizes(&[mb, nb])?;
    let source = Csr::new([mb, nb, UNCOUNTED], bsr_row_ptr, bsr_col_ind, bsr_val, general_base(bsr_descr)?);
    let base = general_base(csr_descr)?;
    require_block_sizes(&[row_block_dim, col_block_dim])?;
    let sizes = [mb * row_block_dim, nb * col_block_dim, UNCOUNTED];
    require(sizes[0].max(sizes[1]) <= i32::MAX.into(), Failure::InvalidSize)?;
    let result = Csr::new(sizes, csr_row_ptr, csr_col_ind, csr_val, base);
    require_arrays(mb, &[bsr_row_ptr, csr_row_ptr])?;
    if mb == 0 || nb == 0 {
        return leave_empty(call, result.rows, result.offsets);
    }
    require_entries(call, &source, &[bsr_val, bsr_col_ind, csr_val, csr_col_ind])?;
    let block = Block::new(row_block_dim, col_block_dim, dir);
    let bits = USUAL_TEAM_BITS;
    call.launch_each(kernel("expand_blocks", bsr_val.element), result.rows << bits, &[&source, &block, &bits, &result])
}

#[sparse(roc = "?bsrpad_value")]
fn bsrpad_value(
    call: &Call,
    m: Int,
    mb: Int,
    nnzb: Int,
    block_dim: Int,
    value: Number<T>,
    bsr_descr: Id<MatDescr>,
    bsr_val: Output<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
) -> Outcome {
    require_sizes(&[m, mb, nnzb])?;
    require_block_sizes(&[block_dim])?;
    let matrix = Csr::new([mb, mb, nnzb], bsr_row_ptr, bsr_col_ind, bsr_val, bsr_descr.get()?.base);
    require_entries(call, &matrix, &[bsr_val, bsr_col_ind])?;
    require(m <= mb * block_dim && m > (mb - 1) * block_dim, Failure::InvalidSize)?;
    if nnzb == 0 || m == mb * block_dim {
        return Ok(());
    }
    let block = Block::new(block_dim, block_dim, Direction::Row);
    call.launch_each(kernel("pad_diagonal", bsr_val.element), BLOCK_THREADS, &[&matrix, &m, &block, &value])
}

//! Block tridiagonal systems, with no pivoting. The blocks of each of the three diagonals lie side by side.

use crate::prelude::*;

/// One of the equal blocks that lie side by side.
fn block<T: Copy>(blocks: Matrix<T>, width: i32, index: i32) -> Matrix<T> {
    blocks.with_columns(index * width..(index + 1) * width)
}

/// The sizes of the main diagonal's blocks together, and of those beside it.
fn sizes(order: Int, blocks: Int) -> [[Int; 2]; 2] {
    [blocks, (blocks - 1).max(0)].map(|blocks| [order, order * blocks])
}

#[rocsolver(s, d, c, z)]
fn geblttrf_npvt<T: Number>(
    call: &Call,
    order: Int,
    blocks: Int,
    a: Output<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    c: Output<T>,
    ldc: Int,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let [main, beside] = sizes(order, blocks);
    call.check(
        are_sizes(&[order, blocks, count]) && lda.min(ldb).min(ldc) >= order,
        a.is_given(&beside) && b.is_given(&main) && c.is_given(&beside) && info.is_given(&[count]),
    )?;
    let mut job = call.job("geblttrf", count);
    let a = job.matrices(Use::Read, a, beside, lda)?;
    let b = job.matrices(Use::Updated, b, main, ldb)?;
    let c = job.matrices(Use::Updated, c, beside, ldc)?;
    let info = job.integers(Use::Written, info, 1)?;
    let [order, blocks] = [narrow(order)?, narrow(blocks)?];
    job.run(move |member| {
        let [a, b, c] = [a, b, c].map(|matrices| move |index| block(matrices.of(member), order, index));
        let mut first_zero = 0;
        for index in 0..blocks {
            if index > 0 {
                routines::getrs_unpivoted(b(index - 1), c(index - 1));
                routines::gemm(*b"NN", -T::ONE, a(index - 1), c(index - 1), T::ONE, b(index));
            }
            let found = routines::getrf_unpivoted(b(index));
            if first_zero == 0 && found > 0 {
                first_zero = index * order + found;
            }
        }
        info.set(member, first_zero);
        Ok(())
    })
}

#[rocsolver(s, d, c, z)]
fn geblttrs_npvt<T: Number>(
    call: &Call,
    order: Int,
    blocks: Int,
    columns: Int,
    a: Output<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    c: Output<T>,
    ldc: Int,
    x: Output<T>,
    ldx: Int,
    count: BatchCount,
) -> Outcome {
    let [main, beside] = sizes(order, blocks);
    call.check(
        are_sizes(&[order, blocks, columns, count]) && lda.min(ldb).min(ldc).min(ldx) >= order,
        a.is_given(&beside) && b.is_given(&main) && c.is_given(&beside) && x.is_given(&[order, blocks, columns]),
    )?;
    let mut job = call.job("geblttrs", count);
    let a = job.matrices(Use::Read, a, beside, lda)?;
    let b = job.matrices(Use::Read, b, main, ldb)?;
    let c = job.matrices(Use::Read, c, beside, ldc)?;
    let x = job.matrices(Use::Updated, x, [order, columns * blocks], ldx)?;
    let [order, blocks, columns] = [narrow(order)?, narrow(blocks)?, narrow(columns)?];
    job.run(move |member| {
        let [a, b, c] = [a, b, c].map(|matrices| move |index| block(matrices.of(member), order, index));
        let x = |index| block(x.of(member), columns, index);
        for index in 0..blocks {
            if index > 0 {
                routines::gemm(*b"NN", -T::ONE, a(index - 1), x(index - 1), T::ONE, x(index));
            }
            routines::getrs_unpivoted(b(index), x(index));
        }
        for index in (1..blocks).rev() {
            routines::gemm(*b"NN", -T::ONE, c(index - 1), x(index), T::ONE, x(index - 1));
        }
        Ok(())
    })
}
